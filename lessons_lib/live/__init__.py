"""Live views, one module for each family: `ll.live.line.guess(x, y)`.

A view is a function from the values of its controls to marks. `parts` holds what several views
share, and `engine` does the rest.
"""

from lessons_lib import import_on_use

__getattr__, __dir__ = import_on_use(__name__)
