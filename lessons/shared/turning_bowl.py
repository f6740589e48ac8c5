"""The bowl of the error, to turn and tilt: with one cut through it, or with a descent down it."""

from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import round_step
from coursekit.views import Dots, Handle, Label, Line, Mark, Scene, Slider, Timeline, View
from lessons.shared.bowl_marks import (
    FIRST_LOOK,
    FROM_ABOVE,
    Sight,
    Solid,
    bottom_of_cut,
    look_from,
    pad_marks,
    stage_and_pad,
    without_crossed_levels,
)
from lessons.shared.pairs import Pairs
from lessons.shared.run_controls import describe, last_step, rate_slider, starting_line
from lessons.shared.run_in_words import Progress
from lessons.shared.run_marks import DOTTED_STEPS, path_marks, start_at
from lessons.shared.trail import steps_up_to
from lessons.shared.turning_box import OVERHEAD
from lessons_lib import inputs
from lessons_lib.bowl import Bowl, Loss
from lessons_lib.inputs import Array
from lessons_lib.wording import number

# Each side of the box is cut into so many. A step that stays within one cell is not drawn.
_CELLS = 60
# A run that diverges is followed only until its loss is so many times as high as the rim.
_FOLLOWED_TO = 2


def cut(x: ArrayLike, y: ArrayLike, *, b: float | None = None) -> View:
    """Turn the bowl of SSE, and move a cut through it along which b is held still."""
    data = Pairs.of(x, y)
    bowl = Bowl(data.x, data.y, "sse")
    b = float(bowl.best[0]) if b is None else inputs.as_number(b, "b")
    solid = _solid(data, bowl, bottom_of_cut(bowl, b)[1])
    behind = stage_and_pad("Over m and b, SSE is a bowl. Its rings make a map on the floor", 470)
    stage, pad = behind.panels
    sight = lru_cache(maxsize=1)(partial(Sight, stage, solid))

    def draw(b: float, turn: float, tilt: float) -> Scene:
        seen, (m, lowest) = sight(turn, tilt), bottom_of_cut(bowl, b)
        reach = np.sqrt(2 * max(solid.rim - lowest, 0) / bowl.hessian[1, 1])
        ms = m + reach * np.linspace(-1, 1, 41)
        curve = seen.at(ms, b, bowl.loss(np.column_stack([np.full_like(ms, b), ms])))
        bottom = seen.at(m, b, lowest)
        # From the side, the cut's end is up by the name of the upright axis.
        across, up = (curve[0][-1], curve[1][-1]) if tilt > OVERHEAD else bottom
        marks: dict[str, Mark] = without_crossed_levels(seen.marks, *curve) | {
            "cut on the map": Line(stage, *seen.at(ms[[0, -1]], b), style.RESIDUAL, width=2),
            "cut": Line(stage, *curve, style.RESIDUAL, width=3.5),
            "cut bottom": Dots(stage, *bottom, style.RESIDUAL, size=9),
            "cut label": Label(
                stage, across, up, style.RESIDUAL, text=f"b = {number(b)}", offset=(10, -10)
            ),
            **pad_marks(pad, turn, tilt),
        }
        text = (
            f"The cut at b = {number(b)} is lowest at m = {number(m, 3)}, where SSE is "
            f"{number(lowest)}. The star is the bottom of the bowl."
        )
        return Scene(marks, text, {pad: look_from})

    step = round_step(np.ptp(solid.ranges[1]) / 100)
    # Short of the rim, so that some of the cut is always left.
    ends = solid.centre[1] + 0.44 * np.ptp(solid.ranges[1]) * np.array([-1, 1])
    low, high = (step * np.round(ends / step)).tolist()
    alt = (
        "SSE over m and b, drawn as a bowl with level rings round it and one lowest point. "
        "The same rings on the floor below make a contour map. A cut with b held still is a "
        "parabola in the bowl, and a straight line on the map."
    )
    slider = Slider("b", "Hold b at", b, low, high, step)
    return View(behind, draw, [slider, FROM_ABOVE], alt, state=FIRST_LOOK, lines=1)


def _filled_in(ends: Array) -> Array:
    """Return places all along a line, since one long step can cross a number."""
    corners = np.arange(len(ends))
    return np.interp(np.linspace(0, corners[-1], 12 * len(ends)), corners, ends)


def descent(
    x: ArrayLike,
    y: ArrayLike,
    *,
    rate: float | None = None,
    m: float | None = None,
    b: float | None = None,
    steps: int = 10_000,
    loss: Loss = "mse",
) -> View:
    """Play gradient descent down the bowl, from the line (m, b)."""
    data, last = Pairs.of(x, y), last_step(steps)
    bowl, first = Bowl(data.x, data.y, loss), starting_line(data, m, b)
    solid = _solid(data, bowl, bowl.loss(first[::-1]))
    behind = stage_and_pad("Descent walks down the bowl, and its shadow crosses the map", 435)
    stage, pad = behind.panels
    starts_high = first[1] > bowl.best[0]
    sight = lru_cache(maxsize=1)(partial(Sight, stage, solid, numbers_below=starts_high))

    @lru_cache(maxsize=1)
    def progress(start: tuple[float, float], rate: float) -> Progress:
        return Progress(bowl, np.array(start[::-1]), rate, last)

    @lru_cache(maxsize=1)  # A turn changes none of this.
    def walked(start: tuple[float, float], rate: float, step: int) -> tuple[Array, str]:
        text = progress(start, rate).report(step, solid.rim)
        if start != first:
            text += f" Started from {describe(*start)}."
        return _worth_drawing(solid, bowl.after(start[::-1], rate, steps_up_to(step))), text

    def draw(rate: float, start: tuple[float, float], step: int, turn: float, tilt: float) -> Scene:
        seen, ((ms, bs, losses), text) = sight(turn, tilt), walked(start, rate, step)
        across, up = seen.at(ms, bs, losses)
        marks: dict[str, Mark] = seen.marks | {
            "shadow": Line(stage, *seen.at(ms, bs), style.PATH, width=2, opacity=0.55),
            "post": seen.post(ms[-1], bs[-1], style.PATH),
            **path_marks(stage, across, up),
            "path": Line(stage, across, up, style.PATH, width=3),
            "path end": Dots(stage, across[-1], up[-1], style.PATH, size=15),
            "start label": _start_label(seen, start),
            "start": Handle(
                stage, *seen.at(*start), style.PATH, name="The start of the descent, on the floor",
                move=lambda x, y: start_at(*seen.on_floor(x, y)), carries=("start label",),
            ),
            **pad_marks(pad, turn, tilt),
        }  # fmt: skip
        if tilt > OVERHEAD:
            marks = without_crossed_levels(marks, _filled_in(across), _filled_in(up))
        if solid.fullness(losses[-1]) > 1.01:
            corner = stage.get_xlim()[0], stage.get_ylim()[0]  # The path leaves by the top.
            marks["gone"] = Label(stage, *corner, style.PATH, text="It has left the bowl.")
        if solid.fullness(losses[-1]) > _FOLLOWED_TO:  # The run has gone on without its path.
            del marks["path end"], marks["post"]
        return Scene(marks, text, {pad: look_from})

    alt = (
        f"The bowl of {bowl.name} over m and b, with a dot for the line and its shadow on the "
        "contour map below. Step by step, gradient descent takes the dot down to the bottom."
    )
    slider, state = rate_slider(bowl, rate), {"start": first, **FIRST_LOOK}
    return View(behind, draw, [slider, FROM_ABOVE], alt, state=state, timeline=Timeline(last))


def _start_label(seen: Sight, start: tuple[float, float]) -> Label:
    """From the side a post rises out of the start, and from above the path leaves it sideways."""
    label = partial(Label, seen.ax, *seen.at(*start), style.PATH, text="start")
    if seen.box.tilt > OVERHEAD:
        return label(align="center", offset=(0, 20))
    return label(align="right", offset=(-14, 0))


def _worth_drawing(solid: Solid, weights: Array) -> Array:
    """Return m, b and the loss along a path, a row each, without steps too short to be seen."""
    path = np.column_stack([weights[:, ::-1], solid.bowl.loss(weights)])
    is_gone = solid.fullness(path[:, 2]) > _FOLLOWED_TO
    if is_gone[-1]:
        path = path[: is_gone.argmax() + 1]
    cells = np.floor(_CELLS * path / np.ptp(solid.ranges, axis=1))
    is_new = np.diff(cells, axis=0, prepend=np.nan).any(axis=1)
    is_new[:DOTTED_STEPS] = is_new[-1] = True
    return path[is_new].T


def _solid(data: Pairs, bowl: Bowl, holding: float) -> Solid:
    """Return a bowl that is deep enough to hold a given loss, and a poor level line too."""
    poor = bowl.loss((data.y.mean() + (data.y.std() or abs(data.y[0]) or 1), 0))
    return Solid(bowl, bowl.least + 1.3 * (max(holding, poor) - bowl.least))
