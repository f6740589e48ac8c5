"""One run of gradient descent, seen three ways at once: on the data, on the map and as a loss."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.style import Axes
from coursekit.views import (
    Button,
    Guess,
    Label,
    Line,
    Mark,
    Panel,
    Scene,
    Timeline,
    Values,
    View,
    background,
)
from lessons.shared.line_marks import line_with_notice
from lessons.shared.pairs import Labels, Pairs
from lessons.shared.run_controls import describe, last_step, rate_slider, starting_line
from lessons.shared.run_in_words import Progress
from lessons.shared.run_marks import loss_marks, path_marks, start_at, start_marks
from lessons.shared.run_panels import highest_loss, loss_panel, map_panel, map_window, short_ticks
from lessons.shared.trail import steps_up_to
from lessons_lib.bowl import Bowl, Loss
from lessons_lib.inputs import Array
from lessons_lib.wording import round_down, typed

REVEAL = "Reveal the limit"
_HINT = "Click or tap the map to start somewhere else."
_MAP_ON_TOP = {"height": 468, "ratios": (15, 8), "order": (1, 0, 2)}

# The line is left behind, faintly, at these steps.
_TRACES = np.array([0, 1, 2, 3, 4, 5, 10, 30, 100, 300, 1000, 3000])
# As shares of the map: a bend that is too slight to count, and a guess that is near enough.
_STRAIGHT, _NEAR = 0.04, 0.08


def watch(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    rate: float | None = None,
    m: float | None = None,
    b: float | None = None,
    steps: int = 10_000,
    loss: Loss = "mse",
    guess: bool = False,
) -> View:
    """Play gradient descent from the line (m, b). The rate and the start can then be changed.

    With `guess`, the learner first marks where the path will go.
    """
    data, last = Pairs.of(x, y, labels), last_step(steps)
    bowl, first = Bowl(data.x, data.y, loss), starting_line(data, m, b)
    window = map_window(data, first)
    highest = highest_loss(bowl, window)

    @background(3, height=372, width_ratios=[1, 1.2, 1], phone=_MAP_ON_TOP)
    def behind(on_data: Axes, on_map: Axes, on_loss: Axes) -> None:
        titles = ["A step moves the line,", "its dot on the map,", "and the loss"]
        if style.is_narrow(on_map):
            titles = ["Its line", "Each step moves the dot on the map", "Its loss"]
        data.scatter(on_data, titles[0])
        short_ticks(on_data.yaxis)
        _draw_best_line(on_data, data)
        loss_panel(on_loss, bowl, last, highest, titles[2])
        map_panel(on_map, bowl, window, titles[1], shape=0.82)

    on_data, on_map, on_loss = behind.panels

    @lru_cache(maxsize=1)
    def progress(start: tuple[float, float], rate: float) -> Progress:
        return Progress(bowl, np.array(start[::-1]), rate, last)

    def draw(rate: float, start: tuple[float, float], step: int, revealed: bool) -> Scene:
        trail = steps_up_to(step)
        weights = bowl.after(start[::-1], rate, trail)
        (bs, ms), losses = weights.T, bowl.loss(weights)
        earlier = bowl.after(start[::-1], rate, _TRACES[step > _TRACES])
        marks = {
            **_line_marks(on_data, earlier, ms[-1], bs[-1]),
            "best line key": _best_line_key(on_data, data),
            **path_marks(on_map, ms, bs),
            **start_marks(on_map, start, ("path", "path steps", "path end", "line", "traces")),
            **loss_marks(on_loss, trail, losses),
        }
        # On a phone, each further line covers some of the controls.
        text = progress(start, rate).report(step, highest)
        if start != first:
            text += f"\nStarted from {describe(*start)}."
        if revealed:
            text += (
                f"\nThe rate limit for {bowl.name} is just above {_limit(bowl)}, from any start."
            )
            # On a phone, the end of the sentence may be off the screen.
            corner = on_map.get_xlim()[0], on_map.get_ylim()[0]
            marks["limit"] = Label(on_map, *corner, style.INK, text=f"rate limit ≈ {_limit(bowl)}")
        needs_hint = step in (0, last) and start == first and not revealed
        return Scene(marks, text, {on_map: start_at}, _HINT if needs_hint else "")

    alt = (
        f"Gradient descent in three linked panels: the line over {data.labels[1]} against "
        f"{data.labels[0]}, its path across the contour map of m and b, and its {bowl.name} at "
        "each step. With a safe learning rate, the path drops into the valley and follows it "
        "towards the best line while the loss falls."
    )
    reveal = Button(
        REVEAL, lambda _: {"revealed": True}, is_spent=lambda now: now["revealed"], rewinds=False
    )
    view = View(
        behind,
        draw,
        [rate_slider(bowl, rate), reveal],
        alt,
        state={"start": first, "revealed": False},
        timeline=Timeline(last),
        lines=3,
    )
    return view.asking(_path_guess(on_map, bowl, window, first, last)) if guess else view


def _path_guess(
    ax: Panel, bowl: Bowl, window: Array, start: tuple[float, float], last: int
) -> Guess:
    ends = np.array([start, bowl.best[::-1]])
    to_plane = (1, 1j) / np.ptp(window, axis=1)

    def verdict(m: Array, b: Array, values: Values) -> str:
        steps = steps_up_to(last)
        lines = bowl.after(start[::-1], values["rate"], steps)[:, ::-1]
        path = lines @ to_plane
        (first, best), diamond = ends @ to_plane, (m[0], b[0]) @ to_plane
        # How far each lies to one side of the straight way. The path's bend is its furthest.
        aside = np.imag((np.append(path, diamond) - first) * np.exp(-1j * np.angle(best - first)))
        bend = np.abs(aside[:-1]).argmax()
        if values["step"] < steps[bend]:
            return ""
        where = describe(lines[bend, 0], lines[bend, 1], digits=2)
        return _on_the_bend(aside[bend], aside[-1], abs(diamond - path[bend]), where)

    return Guess(
        ax,
        [tuple(ends.mean(axis=0))],
        "Drag the diamond to bend the dashed line into the path that you expect. Then press Play.",
        verdict,
        hides=("start",),  # Moving it would end the guess.
        outline=lambda m, b: (np.insert(ends[:, 0], 1, m), np.insert(ends[:, 1], 1, b)),
    )


def _on_the_bend(true_side: float, guessed_side: float, apart: float, where: str) -> str:
    if abs(guessed_side) < _STRAIGHT:
        but = "and so it is" if abs(true_side) < _STRAIGHT else "but it bends"
        return f"You guessed a straight path, {but}."
    if abs(true_side) < _STRAIGHT:
        return "You guessed a bend, but there is none."
    if true_side * guessed_side < 0:
        return "You bent your path the wrong way."
    if apart < _NEAR:
        return "You found the bend, at the valley floor."
    return f"You bent it the right way. It turns near {where}."


def _limit(bowl: Bowl) -> str:
    return typed(round_down(bowl.rate_limit))


def _draw_best_line(ax: Axes, data: Pairs) -> None:
    ends = np.array(data.x_range)
    ax.plot(ends, data.fit.predict(ends), color=style.BEST, linestyle="--", linewidth=1.5)


def _best_line_key(ax: Panel, data: Pairs) -> Label:
    """It goes in a corner that the line leaves empty. Beside the line, it would cover points."""
    side = ax.get_xlim()[0 if data.fit.slopes[0] >= 0 else 1]
    return Label(ax, side, ax.get_ylim()[1], style.BEST, text="- - best line")


def _line_marks(ax: Panel, earlier: Array, m: float, b: float) -> dict[str, Mark]:
    ends = np.array(ax.get_xlim())
    heights = earlier[:, 1:] * ends + earlier[:, :1]
    traces = Line(ax, ends, heights, width=1, opacity=0.35, glide=False)
    return {"traces": traces, **line_with_notice(ax, m, b)}
