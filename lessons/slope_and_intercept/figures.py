"""Figures for rise over run, and for a line that is followed beyond its data."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.picture import Picture
from lessons.shared.line_words import equation
from lessons.shared.pairs import Labels, Pairs
from lessons_lib.regression import predict
from lessons_lib.wording import number


def rise_over_run(*lines: tuple[float, float]) -> Picture:
    """Draw each (m, b) side by side, with its intercept and a step of run 2."""
    phone = {"height": 290 * len(lines)}
    figure, axes = style.panels(len(lines), height=335, sharey=True, phone=phone)
    x = np.array([-0.5, 6.5])
    for ax, (m, b) in zip(axes, lines, strict=True):
        low, high = predict(m, b, [1, 3])
        ax.grid(color=style.CONTOUR, linewidth=0.5)
        ax.axvline(0, color=style.GUIDE, linewidth=1)
        ax.axhline(0, color=style.GUIDE, linewidth=1)
        ax.plot(x, predict(m, b, x), color=style.OURS, linewidth=2.5)
        ax.plot([1, 3, 3], [low, low, high], color=style.INK, linestyle=":")
        ax.plot(0, b, "o", color=style.OURS, markersize=9)
        below = -15 if m >= 0 else 6
        style.note(ax, 2, low, "run 2", offset=(0, below), ha="center")
        style.note(ax, 3, (low + high) / 2, f"rise {number(high - low)}", offset=(6, -4))
        style.note(ax, 0, b, f"b = {number(b)}", style.OURS, offset=(7, -15 if m >= 0 else 9))
        ax.set(xlim=x, xticks=range(7), yticks=range(-1, 7), ylim=(-1, 6), aspect="equal")
        style.label(ax, f"m = {number(m)}, b = {number(b)}", "x", "ŷ" if ax is axes[0] else "")
    told = "; ".join(f"{equation(m, b)} rises {number(2 * m)}" for m, b in lines)
    return Picture(figure, f"Each line crosses x = 0 at its intercept b. Over a run of 2: {told}.")


def beyond_the_data(
    x: ArrayLike, y: ArrayLike, m: float, b: float, labels: Labels | None = None
) -> Picture:
    """Draw a line far past the last x, with two curves that the data cannot tell from it."""
    data = Pairs.of(x, y, labels)
    figure, (ax,) = style.panels()
    data.scatter(ax, "Beyond the data, any of these could be true")
    edge, span = data.x.max(), np.ptp(data.x)
    known, past = np.array([data.x.min(), edge]), np.linspace(edge, edge + 1.5 * span)
    end = edge + (3 if style.is_narrow(ax) else 2.1) * span
    ax.axvspan(edge, end, color=style.CONTOUR, alpha=0.2, linewidth=0)
    ax.plot(known, predict(m, b, known), color=style.OURS, linewidth=3)
    bend = 0.45 * m * (past - edge) ** 2 / np.ptp(past)
    for share, name in [(1, "steeper?"), (0, "still straight?"), (-1, "levelling off?")]:
        curve = predict(m, b, past) + share * bend
        colour = style.GUIDE if share else style.OURS
        ax.plot(past, curve, color=colour, linestyle=":")
        style.note(ax, past[-1], curve[-1], name, colour, offset=(6, -4), bbox=None)
    style.note(ax, edge, data.y.min(), f"no data past {number(edge)}", style.GUIDE, bbox=None)
    ax.autoscale(axis="y")
    ax.set_xlim(data.x_range[0], end)
    return Picture(
        figure,
        f"The data stop at {number(edge)}. Past that point the line, a curve that steepens and "
        "a curve that levels off move far apart, and no data can choose between them.",
    )
