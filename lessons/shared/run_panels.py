"""The panels for a run of descent: the map of its path, and its loss curve."""

import numpy as np

from coursekit.figures import style
from coursekit.figures.style import Axes, Axis
from lessons.shared.contours import contour_map
from lessons.shared.pairs import Pairs
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import number


def short_ticks(*axes: Axis) -> None:
    """Write 100k and 2M, where 100,000 and 2,000,000 would squeeze a narrow panel."""
    for axis in axes:
        low, high = axis.get_view_interval()
        if 1e4 <= max(-low, high) < 1e10:
            axis.set_major_formatter(lambda value, _: _short(value))


def _short(value: float) -> str:
    for unit, letter in [(1e6, "M"), (1e3, "k")]:
        if abs(value) >= unit:
            return number(value / unit, 6) + letter
    return number(value)


def map_window(data: Pairs, start: tuple[float, float]) -> Array:
    """Return the ranges of m and of b, a row each, around `start` = (m, b) and the best line."""
    best = data.fit.weights[::-1]
    least_reach = 0.3 * np.ptp([data.m_range, data.b_range], axis=1)
    reach = np.maximum(1.1 * np.abs(best - start), least_reach)
    return ((best + start) / 2)[:, np.newaxis] + np.outer(reach, (-1, 1))


def highest_loss(bowl: Bowl, window: Array) -> float:
    return float(bowl.loss([(b, m) for m in window[0] for b in window[1]]).max())


def map_panel(ax: Axes, bowl: Bowl, window: Array, title: str, shape: float) -> None:
    """Draw a map of (m, b), for a panel that is about `shape` times as wide as it is high.

    Its limits do not depend on the layout, so a start that is shared is in sight on any screen.
    """
    # Only equal scales show a step square to the contours. Use them where they cost little.
    spans = np.ptp(window, axis=1)
    if spans.max() < 3 * spans.min():
        sides = np.array([shape, 1])
        equal = (spans / sides).max() * sides
        window = window.mean(axis=1, keepdims=True) + np.outer(equal, (-0.5, 0.5))
        ax.set_aspect("equal")
    across, up = window
    ax.set(xlim=across, ylim=up)
    style.label(ax, title, "Slope m", "Intercept b")
    short_ticks(ax.xaxis, ax.yaxis)
    contour_map(ax, bowl, tuple(across), tuple(up))


def log_steps(ax: Axes, last: int) -> None:
    """Put steps 0 to `last` across, on a log scale that has room for step 0."""
    ax.set_xscale("function", functions=(lambda k: np.log1p(np.maximum(k, -0.9)), np.expm1))
    ticks = [10**power for power in range(1, len(str(last)))]
    if last < 100:
        ticks = [tick for tick in (1, 3, 10, 30) if tick <= last]
    ax.set_xticks([0, *(ticks if len(ticks) < 5 else ticks[1::2])])
    ax.set_xlim(-0.2, 1.3 * last)


def loss_panel(ax: Axes, bowl: Bowl, last: int, highest: float, title: str) -> None:
    """Prepare axes for loss curves of up to `last` steps, with the least loss as a dashed floor."""
    log_steps(ax, last)
    below = 2 if style.is_narrow(ax) else 1  # The floor's name takes more of a low panel.
    if bowl.least > 1e-9 * highest:
        ax.set_yscale("log")
        span = highest / bowl.least
        ax.set_ylim(bowl.least / span ** (0.1 * below), highest)
        ax.locator_params("y", subs=(1, 3) if span < 100 else (1,), numticks=7)
        floor = bowl.least
    else:  # A perfect fit has no loss, which a plain log scale cannot show.
        top = np.floor(np.log10(highest))
        ax.set_yscale("asinh", linear_width=10 ** (top - 5))
        ax.set_ylim(-2 * below**2 * 10 ** (top - 5), highest)
        ax.set_yticks([0, *10 ** (top - np.array([4, 2, 0]))])
        floor = 0
    ax.minorticks_off()
    ax.axhline(floor, color=style.BEST, linestyle="--", linewidth=1.5)
    style.note(ax, 0, floor, "least", style.BEST, offset=(0, -13), bbox=None)
    style.label(ax, title, "Step (log scale)", f"{bowl.name} (log scale)")
    short_ticks(ax.xaxis, ax.yaxis)
    if style.is_narrow(ax):
        ax.set_ylabel(f"{bowl.name} (log)")
        # "1,000" would crowd out every other tick.
        ax.xaxis.set_major_formatter(lambda value, _: _short(value))
