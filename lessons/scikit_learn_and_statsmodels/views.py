"""Shuffle y and refit, while the slopes that luck alone can make pile up."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded
from coursekit.figures.style import Axes
from coursekit.views import (
    Button,
    Dots,
    Label,
    Mark,
    Polygons,
    Scene,
    Timeline,
    View,
    background,
)
from lessons.shared.line_marks import line_across
from lessons.shared.pairs import Labels, Pairs, drawn_rows
from lessons_lib.inputs import Array
from lessons_lib.wording import count, number

SHUFFLES, BARS_EACH_WAY, MAGNIFIED = 1000, 20, 10


def slopes(x: ArrayLike, y: ArrayLike, labels: Labels | None = None) -> View:
    """Play through a thousand shuffles. Shuffle 0 is the real data."""
    data = Pairs.of(x, y, labels)
    real, rows, centred = float(data.fit.slopes[0]), drawn_rows(len(data.x)), data.x - data.x.mean()

    @lru_cache(maxsize=2)
    def shuffled(seed: int) -> tuple[Array, list[Array]]:
        """Return the slopes, and the y to draw for each."""
        rng, found, heights = np.random.default_rng(seed), [real], [data.y[rows]]
        y_mean, spread = data.y.mean(), centred @ centred
        for _ in range(SHUFFLES):
            y = rng.permutation(data.y)
            found.append(centred @ (y - y_mean) / spread)
            heights.append(y[rows])
        return np.array(found), heights

    edges = _edges(abs(real), shuffled(0)[0][1:].std())
    top = 1.4 * np.histogram(shuffled(0)[0], edges)[0].max()
    corners = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]])

    @background(2, height=370)
    def behind(ax: Axes, bar_ax: Axes) -> None:
        ax.set(xlim=padded(data.x), ylim=padded(data.y, 0.15))
        style.label(ax, "Deal out y again, and refit", *data.labels)
        bar_ax.set(xlim=edges[[0, -1]], ylim=(0, top))
        bar_ax.locator_params(axis="x", nbins=6)
        bar_ax.vlines([real, -real], 0, 0.88 * top, color=style.BEST, linestyle="--")
        bar_ax.set_yticks(bar_ax.get_yticks()[bar_ax.get_yticks() <= top])
        style.label(bar_ax, "Slopes from luck alone", "Slope m", "Shuffles")

    ax, bar_ax = behind.panels

    def line(m: float, colour: str, **look: object) -> Mark:
        return line_across(ax, m, data.y.mean() - m * data.x.mean(), colour, **look)

    def draw(step: int, seed: int) -> Scene:
        found, heights = shuffled(seed)
        so_far = found[1 : step + 1]
        # A shuffle that ties with the real slope counts, whichever way the rounding falls.
        steep = np.abs(so_far) >= abs(real) * (1 - 1e-9)
        # Each shuffle is a fresh draw, so nothing may slide from one to the next.
        marks: dict[str, Mark] = {
            "points": Dots(ax, data.x[rows], heights[step], style.DATA, size=8, glide=False),
            "real": line(real, style.BEST, dashed=True, width=2),
            "real key": Label(
                ax, ax.get_xlim()[0], ax.get_ylim()[1], style.BEST, text="- - real line"
            ),
        }
        for name, m in [("real slope", real), ("its mirror", -real)]:
            marks[name] = Label(bar_ax, m, 0.93 * top, style.BEST, text=name, align="center")
        if not step:
            return Scene(marks, f"The real data have slope {number(real, 3)}.", hint="Press Play.")
        # On an axis with room for them all, the first few would be too low to see.
        times = MAGNIFIED if MAGNIFIED * np.histogram(so_far, edges)[0].max() < 0.7 * top else 1
        for name, chosen, colour, tint in [
            ("gentler", ~steep, style.GUIDE, 0.15),
            ("as steep", steep, style.OURS, 0.7),
        ]:
            counts = np.histogram(np.clip(so_far[chosen], *edges[[0, -1]]), edges)[0]
            marks[name] = Polygons(
                bar_ax, corners, np.outer(times * counts, [0, 1, 1, 0]), colour, tint=tint
            )
        colour = style.OURS if steep[-1] else style.GUIDE
        marks["line"] = line(found[step], colour, glide=False)
        marks["latest"] = Dots(
            bar_ax, np.clip(found[step], *edges[[0, -1]]), 0.02 * top, style.INK, marker="^",
            size=13, glide=False,
        )  # fmt: skip
        note = f"bars ×{times}" if times > 1 else ""
        marks["note"] = Label(bar_ax, edges[0], 0.8 * top, style.GUIDE, text=note)
        return Scene(
            marks,
            f"This shuffle has slope {number(found[step], 3)} (▲). As steep as the real line, "
            f"either way: {steep.sum():,} of {count(step, 'shuffle')}, or {steep.mean():.1%}.",
        )

    alt = (
        f"{data.labels[1]} against {data.labels[0]}, and a histogram for the slopes of shuffled "
        "data. They pile up around 0, and those at least as steep as the real slope are dark."
    )
    again = Button(
        "Shuffle afresh", lambda now: {"seed": now["seed"] + 1, "step": now["step"] or 1}
    )
    timeline = Timeline(SHUFFLES, label="Shuffle")
    return View(behind, draw, [again], alt, state={"seed": 0}, timeline=timeline, lines=1)


def _edges(real: float, spread: float) -> Array:
    """Where it can, an edge falls on the real slope, so that each bar is of one kind."""
    reach = max(4 * spread, 1.3 * real) or 1
    width = reach / BARS_EACH_WAY
    if real > width:
        width = real / round(real / width)
    bars = np.ceil(reach / width)
    return width * np.arange(-bars, bars + 1)
