"""Marks for any view of a descent: its path on a map, its loss curve and its start."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.views import Dots, Handle, Label, Line, Mark, Panel, Values
from lessons.shared.trail import until_lost
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array

# Later steps lie too close together to be told apart.
DOTTED_STEPS = 40


def path_marks(
    ax: Panel, across: Array, up: Array, colour: str = style.PATH, key: str = "path"
) -> dict[str, Mark]:
    """Return a path on a map: the marks `key`, `key steps` and `key end`."""
    kept = until_lost(ax, across, up)
    dotted = min(kept, DOTTED_STEPS)
    # A path that is lost ends off the map, and so does its dot.
    return {
        key: Line(ax, across[:kept], up[:kept], colour, width=2),
        f"{key} steps": Dots(ax, across[:dotted], up[:dotted], colour, size=5, glide=False),
        f"{key} end": Dots(ax, across[kept - 1], up[kept - 1], colour, size=11),
    }


def loss_marks(
    ax: Panel, steps: ArrayLike, losses: Array, colour: str = style.PATH, key: str = "loss"
) -> dict[str, Mark]:
    """Return a loss curve, which may run off the top: the marks `key` and `key end`."""
    steps, losses = np.asarray(steps), np.fmin(losses, 1e6 * ax.get_ylim()[1])
    return {
        key: Line(ax, steps, losses, colour, width=2.5),
        f"{key} end": Dots(ax, steps[-1], losses[-1], colour, size=11),
    }


def loss_at(bowl: Bowl, weights: Array) -> float:
    """Return the loss of a learner's weights. `Bowl` would take a NaN for an overflow."""
    return np.nan if np.isnan(weights).any() else float(bowl.loss(weights))


def start_at(m: float, b: float) -> Values:
    """Return the values that change when a map of (m, b) is clicked."""
    return {"start": (m, b)}


def start_marks(ax: Panel, start: tuple[float, float], carries: tuple[str, ...]) -> dict[str, Mark]:
    """Return a labelled handle that sets the value `start`, a pair (m, b)."""
    return {
        "label of start": Label(
            ax, *start, style.PATH, text="start", align="center", offset=(0, 20)
        ),
        "start": Handle(
            ax,
            *start,
            style.PATH,
            name="The start of the descent",
            move=start_at,
            carries=("label of start", *carries),
        ),
    }


def broad(line: Mark) -> Line:
    """Redraw our run as a broad, pale road, so that a right answer is seen to stay on it."""
    return Line(line.ax, line.x, line.y, style.PATH, width=9, opacity=0.3)
