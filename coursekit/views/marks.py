"""The things that move in a view. Positions are in data units, sizes in pixels."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.views.panel import Panel

Values = dict[str, Any]
# A view that is given a finished figure names its panels by their axes.
Place = Panel | style.Axes
# From a place in data units to the values that change when it is dragged to, or clicked.
Move = Callable[[float, float], Values]


@dataclass(frozen=True, eq=False)
class Mark:
    ax: Place
    x: ArrayLike
    y: ArrayLike
    colour: str = style.OURS
    _: KW_ONLY
    opacity: float = 1
    # In playback a mark glides from one frame to the next, unless that would mislead.
    glide: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(Mark):
    """Joins its points in order. Each row of 2-D x and y is a line of its own."""

    width: float = 3
    dashed: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Polygons(Mark):
    """Each row of x and y holds the corners of one outlined, tinted shape."""

    tint: float = 0.15
    width: float = 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Arrows(Mark):
    """Each row of x and y is (tail, tip)."""

    width: float = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Mark):
    size: float = 10
    marker: Literal["o", "s", "^", "D", "*", "X"] = "o"
    hollow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Label(Mark):
    """One line of text, kept inside its panel. `offset` is (right, up).

    It moves up or down to keep clear of earlier labels, and of any mark that is a single dot.
    A `spare` one does not move, and is left out if it meets another label.
    """

    text: str
    align: Literal["left", "center", "right"] = "left"
    offset: tuple[float, float] = (0, 0)
    spare: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Handle(Dots):
    """A dot to drag, or to move with the arrow keys. `name` is what a screen reader says.

    The marks named in `carries` follow it in the browser, without waiting for Python.
    `remove` gives the values that change on Delete or a double click.
    """

    name: str
    move: Move
    along: Literal["x", "y", "xy"] = "xy"
    carries: tuple[str, ...] = ()
    remove: Callable[[], Values] | None = None
    size: float = 17
    hollow: bool = True


def segments(
    ax: Place, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: str, **look: Any
) -> Line:
    """Return separate sticks from each (x0, y0) to its (x1, y1)."""
    x, y = np.empty((2, *np.broadcast(x0, y0, x1, y1).shape, 2))
    x[..., 0], x[..., 1], y[..., 0], y[..., 1] = x0, x1, y0, y1
    return Line(ax, x, y, colour, **look)


@dataclass(frozen=True)
class Scene:
    """Named marks, later ones on top, and a sentence or two that says what they show.

    A `hint` on what to do follows the text, but not under a still picture.
    """

    marks: Mapping[str, Mark]
    text: str
    clicks: Mapping[Place, Move] = field(default_factory=dict)
    hint: str = ""
