"""Still figures, one module for each topic: `ll.plots.line.scatter(x, y)`."""

from lessons_lib import import_on_use

__getattr__, __dir__ = import_on_use(__name__)
