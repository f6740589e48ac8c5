"""A line to move over the data, by sliders or by its two handles."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.style import Axes
from coursekit.views import Label, Scene, View, background
from lessons.shared.line_marks import line_handles, line_sliders, line_with_notice
from lessons.shared.line_words import equation
from lessons.shared.pairs import Labels, Pairs
from lessons_lib.inputs import Array
from lessons_lib.wording import count

# As shares of the spread of y: a miss that is only rounding, and one too small to see.
_EXACT, _UNSEEN = 1e-9, 0.02
_LOST_RING = "A ring has left the picture, but the sliders still work."


def guess(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float | None = None,
    b: float | None = None,
) -> View:
    """Fit a line by eye, starting from the given m and b."""
    data = Pairs.of(x, y, labels)

    @background(height=370)
    def behind(ax: Axes) -> None:
        data.scatter(ax, "The slope tilts a line, and the intercept lifts it")
        ax.grid(color=style.CONTOUR, linewidth=0.6, alpha=0.6)  # For reading off heights.

    (ax,) = behind.panels

    def draw(m: float, b: float) -> Scene:
        residuals = data.y - (m * data.x + b)
        handles = line_handles(ax, data, m, b, carries=("line", "lift label", "tilt label"))
        marks = line_with_notice(ax, m, b) | handles
        for key, handle in handles.items():
            marks[f"{key} label"] = Label(
                ax, handle.x, handle.y, text=key, align="center", offset=(0, 22)
            )
        text = f"Your line is {equation(m, b)}. {_how_it_lies(residuals, data.y)}"
        floor, ceiling = ax.get_ylim()
        in_sight = all(floor <= np.asarray(ring.y) <= ceiling for ring in handles.values())
        return Scene(marks, text, hint="" if in_sight else _LOST_RING)

    alt = (
        f"A straight line over a scatter plot of {data.labels[1]} against {data.labels[0]}. "
        "The slope m tilts the line and the intercept b lifts it."
    )
    return View(behind, draw, line_sliders(data, m, b), alt, lines=1)


def _how_it_lies(residuals: Array, y: Array) -> str:
    spread, worst_miss = np.ptp(y), np.abs(residuals).max()
    if worst_miss <= _EXACT * spread:
        return "You have found it: it passes through every point."
    if worst_miss <= _UNSEEN * spread:
        return "It very nearly passes through every point."
    above, below = np.sum(residuals > _EXACT * spread), np.sum(residuals < -_EXACT * spread)
    return f"It has {count(int(above), 'point')} above it and {below:,} below."
