"""A feature's slope alone, and beside another feature."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.plots import style
from lessons_lib.plots.pairs import Pairs, drawn_rows
from lessons_lib.plots.picture import Picture
from lessons_lib.plots.ranges import padded
from lessons_lib.regression import least_squares
from lessons_lib.wording import number


def signed(value: float, digits: int = 2) -> str:
    """Write a slope with its sign, since the sign is the point."""
    return ("+" if value > 0 else "") + number(value, digits)


def alone_and_beside(
    x: ArrayLike, other: ArrayLike, y: ArrayLike, labels: tuple[str, str], unit: str
) -> Picture:
    """Draw the fit on x alone, and the fit on both at each row's value of `other`, in `unit`."""
    data, other = Pairs.of(x, y, labels), inputs.as_target(other, x, "other", beside="x")
    both = least_squares(np.column_stack([data.x, other]), data.y)
    figure, (ax,) = style.panels(height=380)
    data.scatter(ax, "Hold the other feature fixed, and the slope changes")
    ends = np.array(data.x_range)
    ax.plot(ends, data.fit.predict(ends), color=style.RIVAL, linewidth=3)
    alone, beside = signed(data.fit.slopes[0]), signed(both.slopes[0])
    style.note(
        ax, ends[1], data.fit.predict(ends[1]), f"alone: {alone}", style.RIVAL,
        offset=(0, 7), ha="right", bbox=None,
    )  # fmt: skip
    for row in drawn_rows(len(other), 6).tolist():
        near = data.x[row] + 0.07 * np.ptp(ends) * np.array([-1, 1])
        heights = both.predict(np.column_stack([near, [other[row]] * 2]))
        ax.plot(near, heights, color=style.BEST, linestyle="--")
        name = f"{number(other[row])} {unit}"
        if other[row] == other.max():
            name += f" held fixed: {beside}"
        # Each name goes on the side away from the long line.
        above = data.y[row] > data.fit.predict(data.x[row])
        offset = (-14, 11) if above else (-14, -22)
        style.note(ax, data.x[row], data.y[row], name, style.BEST, offset=offset, bbox=None)
    ax.set(xlim=(ends[0], ends[1] + 0.06 * np.ptp(ends)), ylim=padded(data.y, 0.2))
    return Picture(
        figure,
        f"{labels[1]} against {labels[0]}. The line through all the points has slope {alone}. "
        f"With {unit} held fixed, a short line by each point has slope {beside}.",
    )
