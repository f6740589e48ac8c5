"""The learner's `step`, walking over the map beside ours."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.style import Axes
from coursekit.learner_code.calling import Function
from coursekit.views import Dots, Label, Mark, Scene, Timeline, View, background
from lessons.shared.pairs import Pairs
from lessons.shared.run_controls import describe, rate_slider, starting_line
from lessons.shared.run_marks import (
    broad,
    loss_at,
    loss_marks,
    path_marks,
    start_at,
    start_marks,
)
from lessons.shared.run_panels import highest_loss, loss_panel, map_panel, map_window
from lessons.shared.yours import as_floats, yours_or_ours
from lessons_lib import regression
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import number, typed

STEPS = 30


def beside_ours(
    step: Function | None,
    x: ArrayLike,
    y: ArrayLike,
    *,
    rate: float | None = None,
    m: float | None = None,
    b: float | None = None,
) -> View:
    """Run `step(m, b, x, y, rate)` and the course's own from one start, at one rate."""
    data = Pairs.of(x, y)
    bowl, first = Bowl(data.x, data.y), starting_line(data, m, b)
    theirs, whose = yours_or_ours(step, regression.step)
    started = theirs is not regression.step

    @background(2, height=350, phone={"height": 468, "ratios": (5, 3)})
    def behind(on_map: Axes, on_loss: Axes) -> None:
        window = map_window(data, first)
        loss_panel(on_loss, bowl, STEPS, 20 * highest_loss(bowl, window), "…and the loss falls")
        map_panel(on_map, bowl, window, "A right step heads downhill…", shape=1.27)

    on_map, on_loss = behind.panels

    @lru_cache(maxsize=1)
    def walk(start: tuple[float, float], rate: float) -> Array:
        """Return rows of (b, m). A walk that overflows stays where it did so."""
        m, b = map(float, start)
        path = [(b, m)]
        for _ in range(STEPS):
            if abs(m) < 1e50 and abs(b) < 1e50:
                m, b = as_floats(theirs(m, b, data.x, data.y, rate), "step", (2,)).tolist()
            path.append((b, m))
        return np.array(path)

    def draw(rate: float, start: tuple[float, float], step: int) -> Scene:
        steps = np.arange(step + 1)
        ours = bowl.after(start[::-1], rate, steps)
        yours = walk(start, rate)[steps] if started else ours
        our_losses, losses = bowl.loss(ours), bowl.loss(yours)
        marks: dict[str, Mark] = {
            "our path": broad(path_marks(on_map, ours[:, 1], ours[:, 0])["path"]),
            "our loss": broad(loss_marks(on_loss, steps, our_losses)["loss"]),
            "our end": Dots(on_map, ours[-1, 1], ours[-1, 0], style.PATH, size=18, opacity=0.4),
        }
        marks["our label"] = _name(marks["our path"], "ours", 18)
        marks["our loss label"] = _name(marks["our loss"], "ours", 28)
        colour = style.RIVAL if started else style.PATH
        marks |= path_marks(on_map, yours[:, 1], yours[:, 0], colour)
        marks |= loss_marks(on_loss, steps, losses, colour)
        marks |= start_marks(on_map, start, carries=())
        lines = [whose, f"Ours: {_state(ours[-1], our_losses[-1])}"]
        if started:
            marks["label"] = _name(marks["path"], "yours", -18)
            marks["loss label"] = _name(marks["loss"], "yours", -18)
            lines[0] += " " + _compare(yours, ours, losses, our_losses)
            lines.append(f"Yours: {_state(yours[-1], loss_at(bowl, yours[-1]))}")
        lines[0] += f" This is step {step} at α = {typed(rate)}."
        return Scene(marks, "\n".join(lines), {on_map: start_at})

    alt = (
        "Your step and ours, run from one start on a contour map, with their loss curves. "
        "A right step keeps to our path. One with a flipped sign climbs away from it."
    )
    controls = [rate_slider(bowl, rate)]
    return View(
        behind, draw, controls, alt, state={"start": first}, timeline=Timeline(STEPS), lines=3
    )


def _name(line: Mark, text: str, lift: int) -> Label:
    """Label a line at the last of its points that is in sight."""
    x, y = np.asarray(line.x), np.asarray(line.y)
    seen = (np.clip(x, *line.ax.get_xlim()) == x) & (np.clip(y, *line.ax.get_ylim()) == y)
    last = np.flatnonzero(seen).max(initial=0)
    return Label(line.ax, x[last], y[last], line.colour, text=text, offset=(10, lift))


def _state(weights: Array, loss: float) -> str:
    return f"{describe(weights[1], weights[0], 4)}, MSE {number(loss)}."


def _compare(yours: Array, ours: Array, losses: Array, our_losses: Array) -> str:
    if len(ours) == 1:
        return "Both are at the start."
    # Our own run may overflow, and then there is nothing to compare with.
    sound = np.abs(ours).max(axis=1) < 1e50
    apart = np.abs(yours - ours).max(axis=1) / np.abs(ours).max(axis=1)
    if not np.any(apart[sound] > 1e-6) and np.isfinite(yours[sound]).all():
        return "It keeps to our path."
    if np.all(yours == yours[0]):
        return "It never moves. Does it return the new m and b?"
    if losses[-1] > losses[0] >= our_losses[-1]:
        return "It walks uphill: your loss has risen, where ours has fallen."
    return "It leaves our path. Go to step 1 and compare the two."
