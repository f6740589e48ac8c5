"""The notebooks and tables that ship with the package, and a learner's own folder of them."""
