"""The slopes of the error: found by nudging, drawn as an arrow, and by the learner's code."""

from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded, round_step
from coursekit.figures.style import Axes
from coursekit.learner_code.calling import Function
from coursekit.views import (
    Arrows,
    Dots,
    Guess,
    Label,
    Line,
    Mark,
    Panel,
    RateSlider,
    Scene,
    Slider,
    Values,
    View,
    background,
)
from lessons.shared.bowl_marks import bottom_of_cut
from lessons.shared.contours import contour_map, ring
from lessons.shared.line_marks import line_across, map_handle, place
from lessons.shared.line_words import B_LABEL, M_LABEL
from lessons.shared.pairs import Labels, Pairs
from lessons.shared.run_marks import loss_at
from lessons.shared.yours import as_floats, yours_or_ours
from lessons_lib import inputs, regression
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import number, round_down


class _Window:
    """A square of the (m, b) plane, with the best line in the middle and a start inside."""

    def __init__(self, data: Pairs, m: float, b: float) -> None:
        self.bowl = Bowl(data.x, data.y)
        start = np.array([inputs.as_number(m, "m"), inputs.as_number(b, "b")])
        best = self.bowl.best[::-1]
        self.reach = float(f"{2 * np.abs([best - start, best / 2]).max() or 1:.2g}")
        step = round_step(self.reach / 25)
        middles = np.round(best / step) * step
        self.sliders = [
            Slider(name, label, value, middle - self.reach, middle + self.reach, step, 1)
            for name, label, value, middle in zip(
                "mb", (M_LABEL, B_LABEL), start.tolist(), middles.tolist(), strict=True
            )
        ]
        self.across, self.up = ((slider.low, slider.high) for slider in self.sliders)
        # At this scale the downhill arrow always stops short of the valley floor.
        self.arrow_scale = round_down(0.8 / self.bowl.curvatures[0], 1)
        self._noise = 1e-12 * self.reach * self.bowl.curvatures[0]

    def error(self, m: ArrayLike, b: ArrayLike) -> Any:
        return self.bowl.loss(np.stack(np.broadcast_arrays(b, m), axis=-1))

    def slopes(self, m: float, b: float) -> Array:
        """Return (dm, db)."""
        return self.tidy(self.bowl.gradient((b, m))[::-1])

    def tidy(self, values: Any) -> Any:
        """Let what is zero but for rounding read as 0."""
        return np.where(np.abs(values) < self._noise, 0.0, values)[()]

    def draw_map(self, ax: Axes, title: str) -> None:
        contour_map(ax, self.bowl, self.across, self.up)
        ax.set_aspect("equal")  # On unequal scales, a right angle does not look like one.
        style.label(ax, title, M_LABEL, B_LABEL)

    def arrow(
        self, ax: Panel, m: float, b: float, slopes: Array, colour: str, **look: Any
    ) -> Arrows:
        dm, db = self.arrow_scale * slopes
        return Arrows(ax, [m, m + dm], [b, b + db], colour, **look)

    def name(self, arrow: Arrows, text: str, below: bool) -> Label:
        """Label an arrow by its tip, or at the map's edge. One too short to see gets no label."""
        x, y = np.asarray(arrow.x), np.asarray(arrow.y)
        seen = np.hypot(np.ptp(x), np.ptp(y)) > self.reach / 8
        tip = np.clip(x[1], *self.across), np.clip(y[1], *self.up)
        return Label(
            arrow.ax, *tip, arrow.colour, text=text if seen else "", align="center",
            offset=(0, -20 if below else 20),
        )  # fmt: skip


def _name_line(
    ax: Panel, x: float, m: float, b: float, text: str, colour: str, above: bool
) -> Label:
    """Label a line at `x`, with the text running away from it."""
    leftwards = above == (m > 0)
    return Label(
        ax, x, m * x + b, colour, text=text, align="right" if leftwards else "left",
        offset=(-8 if leftwards else 8, 12 if above else -12),
    )  # fmt: skip


def _name_in_sight(
    ax: Panel, x: float, m: float, b: float, text: str, colour: str, above: bool
) -> Label:
    """Label a line at `x`, or sooner if it has left the panel. By the floor, go above."""
    floor, ceiling = ax.get_ylim()
    room, height = 0.15 * (ceiling - floor), m * x + b
    if m:
        x = float(np.clip(height, floor, ceiling - room) - b) / m
    return _name_line(ax, x, m, b, text, colour, above or height < floor + room)


def _pair(slopes: Array) -> str:
    return f"({number(slopes[0], 5)}, {number(slopes[1], 5)})"


def nudge(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float = 0,
    b: float = 0,
    guess: bool = False,
) -> View:
    """Nudge m by Δ, with b held still, and see the rise over the run in MSE.

    With `guess`, the learner first marks the slope that a tiny nudge will give.
    """
    data = Pairs.of(x, y, labels)
    window = _Window(data, m, b)
    m_slider, reach = window.sliders[0], window.reach
    nudger = RateSlider("delta", "Nudge Δ", 0.375 * reach, reach / 4000, reach / 2)
    slopes = np.linspace(m_slider.low, m_slider.high + nudger.high, 101)
    top = window.error(window.across, b).max()
    best_m, _ = bottom_of_cut(window.bowl, b)

    @background(2, height=370, width_ratios=(2, 3))
    def behind(left: Axes, right: Axes) -> None:
        data.scatter(left, "Nudge the line…")
        right.plot(slopes, window.error(slopes, b), color=style.RESIDUAL)
        right.set(xlim=slopes[[0, -1]], ylim=(-0.08 * top, 1.05 * top))
        style.label(
            right, "…and see how the error changes", f"{M_LABEL}, with b = {number(b)}", "MSE"
        )

    left, right = behind.panels

    def draw(m: float, delta: float) -> Scene:
        before, after = window.error([m, m + delta], b)
        rise = window.tidy(after - before)
        chord, tangent = rise / delta, window.slopes(m, b)[0]
        down = 0.15 * reach * (1 if tangent < 0 else -1)
        middle, falls = data.x.mean(), rise < 0
        marks: dict[str, Mark] = {
            "line": line_across(left, m, b),
            "nudged line": line_across(left, m + delta, b, style.RIVAL, width=2),
            "m": _name_in_sight(left, middle, m, b, "m", style.OURS, above=False),
            "m + Δ": _name_in_sight(left, middle, m + delta, b, "m + Δ", style.RIVAL, above=True),
            "chord": line_across(right, chord, before - chord * m, style.RIVAL, width=2),
            "tangent": line_across(
                right, tangent, before - tangent * m, style.PATH, width=2, dashed=True
            ),
            "tangent label": _name_line(
                right, m + down, tangent, before - tangent * m, "tangent", style.PATH, above=False
            ),
            "step": Line(
                right, [m, m + delta, m + delta], [before, before, after], style.INK, width=1.5
            ),
            "before": Dots(right, m, before, size=13),
            "after": Dots(right, m + delta, after, style.RIVAL, marker="D", size=8),
            "run": Label(
                right, m + delta / 2, before, style.INK, text=f"run {number(delta)}",
                offset=(0, 19 if falls else -19),
            ),
            "rise": Label(
                right, m + delta, (before + after) / 2, style.INK, text=f"rise {number(rise)}",
                offset=(14, -2 if falls else 2),
            ),
        }  # fmt: skip
        is_gentle = abs(tangent) * reach < 0.35 * top
        if is_gentle:  # There is no room beneath it, so it is named over its higher end.
            end = np.clip(m + np.copysign(reach, tangent), *right.get_xlim())
            marks["tangent label"] = _name_line(
                right, end, tangent, before - tangent * m, "tangent", style.PATH, above=True
            )
        if abs(rise) < 0.06 * top and (is_gentle or not falls):
            # The lines would run through these, so they go inside the parabola.
            marks["run"] = _lifted(marks["run"], best_m, before, 42)
            marks["rise"] = _lifted(marks["rise"], best_m, before, 62)
        elif m + delta > m_slider.high and not falls:  # There is no room beside the rise.
            marks["rise"] = _lifted(marks["rise"], best_m, min((before + after) / 2, top), 0)
        elif falls:  # A rising chord would have its name among the rise and the run.
            marks["chord label"] = _name_line(
                right, m - down, chord, before - chord * m, "chord", style.RIVAL, above=False
            )
        return Scene(
            marks,
            f"From m = {number(m)} to {number(m + delta, 6)}, MSE goes from {number(before, 5)} to "
            f"{number(after, 5)}. Rise over run is {number(chord, 5)}.",
        )

    alt = (
        "MSE against the slope m is a parabola. A straight line joins two points on it, a nudge "
        "apart. As the nudge shrinks, that line turns into the dashed tangent."
    )
    view = View(behind, draw, [m_slider, nudger], alt, lines=1 + guess)
    return view.asking(_slope_guess(right, window, m, b, top)) if guess else view


def _lifted(label: Mark, m: float, error: float, pixels: float) -> Label:
    return replace(cast(Label, label), x=m, y=error, align="center", offset=(0, pixels))


def _slope_guess(ax: Panel, window: _Window, m: float, b: float, top: float) -> Guess:
    error, run = window.error(m, b), -0.3 * window.reach

    def verdict(_: Array, y: Array, values: Values) -> str:
        return (
            f"You guessed a slope of {number((y[0] - error) / run, 3)}, and the tangent's is "
            f"{number(window.slopes(m, b)[0], 3)}."
        )

    return Guess(
        ax,
        [(m + run, 0.2 * error + 0.8 * top)],
        "Drag the diamond to tilt the dashed line to where the chord will lie when Δ is tiny.",
        verdict,
        hides=["tangent"],
        along="y",
        outline=lambda _, y: ([m + run, m - run], [y[0], 2 * error - y[0]]),
        survives=["delta"],
    )


def arrow(x: ArrayLike, y: ArrayLike, *, m: float = 0, b: float = 0, guess: bool = False) -> View:
    """Move a point over the map of MSE, with its gradient and the two slices through it.

    With `guess`, the learner first marks the steepest way down.
    """
    window = _Window(Pairs.of(x, y), m, b)
    bowl, reach = window.bowl, window.reach
    ms, bs = np.linspace(*window.across, 41), np.linspace(*window.up, 41)
    highest = window.error(ms[[0, -1]], bs[[0, -1], np.newaxis]).max()
    stretch = 2  # No step is taken here, so the arrows can be long enough to read on a phone.
    scale = stretch * window.arrow_scale

    @background(3, height=410, width_ratios=(2, 1, 1), phone={"ratios": (7, 3)})
    def behind(on_map: Axes, along_m: Axes, along_b: Axes) -> None:
        title = "The gradient is an arrow" if guess else "The gradient points straight uphill"
        window.draw_map(on_map, title)
        # Slices measure from the ring's height: on the whole bowl's scale, tangents look level.
        top = (0.22 if style.is_narrow(along_m) else 0.5) * highest
        along_m.set(xlim=window.across, ylim=(-0.65 * top, top))
        along_b.set(xlim=window.up, ylim=along_m.get_ylim())
        style.label(along_m, "Slice with b held", M_LABEL, "MSE change")
        style.label(along_b, "Slice with m held", B_LABEL, "")
        along_b.tick_params(labelleft=False)

    on_map, along_m, along_b = behind.panels

    def tangent(ax: Panel, name: str, at: float, slope: float) -> dict[str, Mark]:
        top = ax.get_ylim()[1]
        # A steep tangent is cut short, or it would hide all of its slice.
        run = np.array([-1, 1]) / max(1 / (0.45 * reach), abs(slope) / (0.4 * top))
        return {
            f"{name} tangent": Line(ax, at + run, slope * run, style.PATH),
            f"{name} dot": Dots(ax, at, 0, size=12),
            f"{name} slope": Label(
                ax, np.mean(ax.get_xlim()), top, style.PATH, align="center",
                text=f"d{name} = {number(slope, 5)}",
            ),
        }  # fmt: skip

    def draw(m: float, b: float) -> Scene:
        error, slopes = window.error(m, b), window.slopes(m, b)
        uphill = window.arrow(on_map, m, b, stretch * slopes, style.PATH)
        downhill = window.arrow(on_map, m, b, -stretch * slopes, style.GUIDE, width=1.5)
        ring_m, ring_b = ring(bowl, bowl.excess((b, m)))
        moving: dict[str, Mark] = {
            "m cut": Line(on_map, window.across, [b, b], style.RESIDUAL, width=1),
            "b cut": Line(on_map, [m, m], window.up, style.RESIDUAL, width=1, dashed=True),
            "downhill": downhill,
            "uphill": uphill,
            "downhill label": window.name(downhill, "downhill", below=slopes[1] > 0),
            "uphill label": window.name(uphill, "gradient", below=slopes[1] <= 0),
        }
        m_slice, b_slice = window.error(ms, b) - error, window.error(m, bs) - error
        marks = {
            "contour": Line(on_map, ring_m, ring_b, style.DATA, width=1.5),
            **moving,
            "ring": Dots(on_map, m, b, size=17, hollow=True),  # It stays during a guess.
            "point": map_handle(on_map, m, b, "ring", *moving),
            "m slice": Line(along_m, ms, m_slice, style.RESIDUAL, width=2),
            "b slice": Line(along_b, bs, b_slice, style.RESIDUAL, width=2, dashed=True),
            **tangent(along_m, "m", m, slopes[0]),
            **tangent(along_b, "b", b, slopes[1]),
        }
        on_length = f"Arrows are drawn at {number(scale)} times their true length"
        if not slopes.any():
            on_length = "No way is downhill from here, so there are no arrows"
        elif scale * np.hypot(*slopes) < reach / 10:
            on_length += ", so these hardly leave the ring"
        return Scene(
            marks,
            f"At m = {number(m)}, b = {number(b)}, MSE is {number(window.tidy(error), 5)} and the "
            f"gradient is {_pair(slopes)}. {on_length}.",
            clicks={on_map: place},
        )

    alt = (
        "A contour map of MSE, and two slices through the bowl. The gradient is an arrow that "
        "points uphill, at a right angle to the contour. Its two parts are the slices' slopes."
    )
    view = View(behind, draw, window.sliders, alt)
    return view.asking(_downhill_guess(on_map, window, m, b)) if guess else view


def _downhill_guess(ax: Panel, window: _Window, m: float, b: float) -> Guess:
    def verdict(x: Array, y: Array, values: Values) -> str:
        marked, downhill = complex(x[0] - m, y[0] - b), -complex(*window.slopes(m, b))
        if not (marked and downhill):
            return ""
        return f"Your guess is {abs(np.angle(marked / downhill, deg=True)):.0f}° from downhill."

    slices = [f"{name} {part}" for name in "mb" for part in ("cut", "tangent", "slope")]
    return Guess(
        ax,
        [(m, b + 0.5 * window.reach)],
        "Drag the diamond until the dashed line points the steepest way down from the ring.",
        verdict,
        hides=["point", "uphill", "downhill", *slices],
        outline=lambda x, y: ([m, x[0]], [b, y[0]]),
    )


def yours(
    gradient: Function | None,
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float = 0,
    b: float = 0,
) -> View:
    """Draw the learner's own `gradient` over the right one, and a move against it."""
    data = Pairs.of(x, y, labels)
    window = _Window(data, m, b)
    function, whose = yours_or_ours(gradient, regression.gradient)
    owner = "ours" if function is regression.gradient else "yours"

    @background(2, height=400, phone={"ratios": (2, 1)})
    def behind(on_map: Axes, on_data: Axes) -> None:
        window.draw_map(on_map, "A move against the gradient…")
        data.scatter(on_data, "…should bring the line nearer the points")
        # Leave room for a move the wrong way.
        away = 2 * (m * data.x + b) - data.y
        on_data.set_ylim(padded(np.append(data.y, away)))

    on_map, on_data = behind.panels

    def draw(m: float, b: float) -> Scene:
        result = function(m, b, data.x, data.y)
        got = window.tidy(as_floats(result, "gradient", (2,)))
        expected = window.slopes(m, b)
        new_m, new_b = (m, b) - window.arrow_scale * got
        theirs = window.arrow(on_map, m, b, got, style.PATH, width=2.5)
        right = window.arrow(on_map, m, b, expected, style.GUIDE, width=9, opacity=0.4)
        at = data.x.mean()
        rises = new_m * at + new_b > m * at + b
        marks: dict[str, Mark] = {
            "right arrow": right,
            "arrow": theirs,
            "move": Line(on_map, [m, new_m], [b, new_b], style.RIVAL, width=2, dashed=True),
            "moved": Dots(on_map, new_m, new_b, style.RIVAL, marker="D", size=9),
            "right key": Label(
                on_map, window.across[1], window.up[1], style.GUIDE, align="right",
                text="thick: the right gradient", offset=(-8, -12),
            ),
            "key": Label(
                on_map, window.across[1], window.up[1], style.PATH, align="right",
                text=f"thin: {owner}", offset=(-8, -32),
            ),
            "point": map_handle(on_map, m, b, "right arrow", "arrow", "move", "moved", "line"),
            "line": line_across(on_data, m, b),
            "moved line": line_across(on_data, new_m, new_b, style.RIVAL, dashed=True),
            "before": _name_line(on_data, at, m, b, "before", style.OURS, above=not rises),
            "after": _name_line(on_data, at, new_m, new_b, "after", style.RIVAL, above=rises),
        }  # fmt: skip
        agrees = np.allclose(got, expected, atol=1e-6 * np.abs(expected).max())
        verdict = "which is right" if agrees else f"but the right one is {_pair(expected)}"
        before = window.tidy(window.error(m, b))
        after = window.tidy(loss_at(window.bowl, np.array([new_b, new_m])))
        return Scene(
            marks,
            f"{whose} It gives {_pair(got)}, {verdict}. A move against it takes MSE from "
            f"{number(before)} to {number(after)}{': uphill' if after > before else ''}.",
            clicks={on_map: place},
        )

    alt = (
        "The gradient as an arrow on the map of MSE, and a move in the opposite direction. "
        "If the gradient is right, that move brings the line nearer to the points."
    )
    return View(behind, draw, window.sliders, alt)
