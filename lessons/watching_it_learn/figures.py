"""Figures for runs of descent on two features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from coursekit.figures import style
from coursekit.figures.picture import Picture
from lessons.shared.cloud import check_two_features
from lessons.shared.contours import contour_map
from lessons_lib.descent import Run
from lessons_lib.wording import SUPERSCRIPTS, count, listing, number, typed

SLOPES = (1, 2)


def power_of_ten(power: float) -> str:
    return "10" + f"{power:.0f}".translate(SUPERSCRIPTS)


def arrow_map(run: Run, every: int = 100) -> Picture:
    """Draw an arrow for each `every` steps on the map of (m₁, m₂), and the end close up."""
    check_two_features(run.bowl)
    steps = np.arange(0, len(run.weights), max(every, 1))
    if run.status == "diverged" or every < 1 or len(steps) < 4:
        raise ValueError(
            "This map needs a run that does not diverge, and is long enough for three arrows. "
            "Lower the rate, take more steps, or choose a smaller positive `every`."
        )
    figure, (whole, close) = style.panels(2, height=416, phone={"height": 780})
    _arrows(whole, run, steps)
    _arrows(close, run, steps[-3:])
    style.label(whole, "Each arrow is shorter than the last", "m₁", "m₂")
    style.label(
        close, "Close up, the run stops short", "m₁", "m₂" if style.is_narrow(close) else ""
    )
    _, best_m1, best_m2 = run.bowl.best
    style.note(close, best_m1, best_m2, "exact fit", style.BEST, offset=(4, 10), ha="center")
    figure.supxlabel(
        f"One arrow is {count(every, 'step')}. The contours show MSE with b held at its best "
        f"value, {number(run.bowl.best[0])}.",
        color=style.GUIDE,
        fontsize=11,
    )
    reached, best = (listing(map(number, w[1:])) for w in (run.weights[steps[-1]], run.bowl.best))
    return Picture(
        figure,
        f"A contour map of the two slopes, with an arrow for each {count(every, 'step')}. The "
        f"arrows shrink as they near the bottom. They end at {reached}; the exact fit is {best}.",
    )


def _arrows(ax: Axes, run: Run, steps: NDArray[np.integer]) -> None:
    """Map a window of equal scale round the given steps and the bottom of the bowl."""
    stops = run.weights[steps, 1:]
    shown = np.vstack([stops, run.bowl.best[1:]])
    middle, reach = (shown.min(axis=0) + shown.max(axis=0)) / 2, np.ptp(shown, axis=0).max()
    across, up = middle[:, np.newaxis] + reach * np.array([[-0.7, 0.7], [-0.62, 0.62]])
    contour_map(ax, run.bowl, tuple(across), tuple(up), SLOPES)
    ax.set_aspect("equal")
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.quiver(
        *stops[:-1].T, *np.diff(stops, axis=0).T, color=style.PATH, angles="xy",
        scale_units="xy", scale=1, width=0.008, zorder=5,
    )  # fmt: skip
    # Later stops lie too close together to label.
    for step, (m1, m2) in zip(steps[:3], stops, strict=False):
        ax.plot(m1, m2, "o", color=style.PATH, markersize=5)
        style.note(ax, m1, m2, f"step {step:,}", style.PATH, offset=(-8, -9), ha="right")


def side_by_side(scaled: Run, raw: Run) -> Picture:
    """Draw the loss curves of a run on z-scores and of one that diverges on raw features."""
    _require_diverged(raw)
    figure, (left, right) = style.panels(2, height=290)
    left.plot(scaled.losses, color=style.PATH, linewidth=2.5)
    style.label(left, f"Scaled, α = {typed(scaled.rate)}: the loss falls", "Step", "MSE")

    # A log axis overflows near the largest float, so the powers of ten are drawn instead.
    powers = np.log10(raw.losses[np.isfinite(raw.losses)])
    right.plot(powers, "o-", color=style.RIVAL, markersize=4)
    style.label(right, f"Raw, α = {typed(raw.rate)}: it explodes", "Step", "MSE (log scale)")
    right.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    right.yaxis.set_major_formatter(lambda power, _: power_of_ten(power))
    last = len(raw.losses) - 1
    end = f"overflows at step {last:,}" if np.isinf(raw.losses[-1]) else "diverges"
    style.note(right, len(powers) - 1, powers[-1], end, style.RIVAL, offset=(-14, -4), ha="right")
    return Picture(
        figure,
        f"On z-scores the MSE falls to {number(scaled.losses[-1])}. On raw features it climbs "
        f"along a straight line on a log scale, and {end}.",
    )


def _require_diverged(run: Run) -> None:
    if run.status != "diverged":
        raise ValueError(
            "This figure shows a run that diverges, and this one does not. Give it a rate above "
            f"{typed(run.bowl.rate_limit)}."
        )
