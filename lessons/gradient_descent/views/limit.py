"""Guess the learning rate at which a run breaks, and then see how every rate would end."""

import math

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.style import Axes
from coursekit.views import (
    Dots,
    Guess,
    Label,
    Line,
    Mark,
    Polygons,
    Scene,
    Values,
    View,
    background,
)
from lessons.shared.pairs import Pairs
from lessons.shared.run_controls import last_step, starting_line
from lessons.shared.run_panels import short_ticks
from lessons_lib import inputs
from lessons_lib.bowl import Bowl, Loss
from lessons_lib.inputs import Array
from lessons_lib.wording import count, number, round_down, typed


def guess(
    x: ArrayLike,
    y: ArrayLike,
    *,
    rate: float,
    m: float | None = None,
    b: float | None = None,
    steps: int = 10_000,
    loss: Loss = "mse",
) -> View:
    """Mark the rate limit on an axis of rates, knowing only that a run at `rate` is safe."""
    data, last, rate = Pairs.of(x, y), last_step(steps), inputs.as_rate(rate)
    bowl, start = Bowl(data.x, data.y, loss), starting_line(data, m, b)[::-1]
    limit = bowl.rate_limit
    if rate >= limit:
        raise ValueError(f"rate must be one that works, but {typed(rate)} diverges. Lower it.")
    low = 10.0 ** (math.floor(math.log10(rate)) - 1)
    high = 10.0 ** (math.ceil(math.log10(limit)) + 3)
    top = 1.25 * bowl.loss(start) or 1.0

    def ends_at(rate: float) -> float:
        return float(np.fmin(bowl.loss(bowl.after(start, rate, last)), 2 * top))

    # The curve turns upwards only very close to the limit.
    rates = np.append(limit * (1 - np.geomspace(0.1, 1e-7, 30)), [limit, 1.01 * limit])
    rates = np.append(np.geomspace(low, rates[0], 60, endpoint=False), rates)
    losses = [ends_at(rate) for rate in rates]

    @background(height=350)
    def behind(ax: Axes) -> None:
        ax.set(xscale="log", xlim=(low, high), ylim=(0, top))
        ax.minorticks_off()
        title = f"The {bowl.name} after {count(last, 'step')}, for each learning rate"
        style.label(ax, title, "Learning rate α (log scale)", bowl.name)
        ax.xaxis.set_major_formatter(lambda value, _: typed(value))
        short_ticks(ax.yaxis)

    (ax,) = behind.panels
    safe = typed(round_down(limit))

    def draw() -> Scene:
        marks: dict[str, Mark] = {
            "true zone": Polygons(
                ax, [limit, high, high, limit], [0, 0, top, top], style.RESIDUAL, tint=0.1, width=0
            ),
            "true curve": Line(ax, rates, losses, style.PATH),
            "true limit": Label(
                ax, limit, 0.92 * top, style.RESIDUAL, text=f"diverges, past {safe}", offset=(10, 0)
            ),
            "run": Dots(ax, rate, ends_at(rate), style.PATH, size=13),
            "run label": Label(
                ax, rate, ends_at(rate), style.PATH, text="our run", align="right", offset=(4, 20)
            ),
        }
        return Scene(
            marks,
            f"The rate limit is just above {safe}, which is {number(limit / rate, 2)} times our "
            "rate. Every rate past that limit diverges.",
        )

    def verdict(rates: Array, _: Array, __: Values) -> str:
        ratio, yours = rates[0] / limit, f"Your guess, {typed(float(f'{rates[0]:.2g}'))}, was"
        if 1 / 1.5 < ratio < 1.5:
            return f"{yours} close."
        times = number(max(ratio, 1 / ratio), 2)
        return f"{yours} {times} times too {'large' if ratio > 1 else 'small'}."

    alt = (
        f"The {bowl.name} at the end of a run, against its learning rate. It falls as the rate "
        "grows, until at one rate it shoots up: every larger rate diverges."
    )
    return View(behind, draw, [], alt).asking(
        Guess(
            ax,
            [(high / 100, top / 2)],
            f"The dot is our run, at α = {typed(rate)}. "
            "Drag the diamond to the rate at which you expect it to break.",
            verdict,
            hides=("true",),
            along="x",
            outline=lambda x, _: ([x[0], x[0]], [0, 0.84 * top]),  # It stops below the label.
        )
    )
