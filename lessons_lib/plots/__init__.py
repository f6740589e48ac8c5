"""Still figures, one module for each topic: `ll.plots.error.squares(…)`."""

from lessons_lib import import_on_use

__getattr__, __dir__ = import_on_use(__name__)
