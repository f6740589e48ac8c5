"""Score a line: its residuals, their squares, and its place on the map of the error."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import rounded
from coursekit.figures.style import Axes
from coursekit.learner_code.calling import Function
from coursekit.views import (
    Dots,
    Guess,
    Label,
    Line,
    Mark,
    Panel,
    Polygons,
    Scene,
    Slider,
    Toggle,
    Values,
    View,
    background,
    segments,
)
from lessons.error_function.figures import labelled_map, round_levels, square_corners
from lessons.shared.bowl_marks import bottom_of_cut
from lessons.shared.contours import ring
from lessons.shared.line_marks import (
    line_across,
    line_handles,
    line_sliders,
    map_handle,
    place,
)
from lessons.shared.line_words import B_LABEL, M_LABEL, equation
from lessons.shared.pairs import Labels, Pairs
from lessons.shared.yours import as_floats, yours_or_ours
from lessons_lib import inputs, regression
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import number


def residuals(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float | None = None,
    b: float | None = None,
) -> View:
    """Move a line, and see its residuals as sticks."""
    data = Pairs.of(x, y, labels)

    @background(height=350)
    def behind(ax: Axes) -> None:
        data.scatter(ax, "A residual is the vertical gap from the line to a point")

    (ax,) = behind.panels
    shown_x, shown_y = data.drawn

    def draw(m: float, b: float) -> Scene:
        misses = data.y - (m * data.x + b)
        y_pred = m * shown_x + b
        marks = {
            "sticks": segments(ax, shown_x, y_pred, shown_x, shown_y, style.RESIDUAL, width=1.5),
            "line": line_across(ax, m, b),
            **line_handles(ax, data, m, b, carries=("line", "sticks")),
        }
        return Scene(
            marks,
            f"{equation(m, b)} has residuals from {number(misses.min())} to "
            f"{number(misses.max())}. Their mean is {number(misses.mean(), 3)}.",
        )

    alt = (
        "A line over a scatter plot, with a vertical stick from the line to each point. "
        "Each stick is a residual: positive above the line, and negative below it."
    )
    return View(behind, draw, line_sliders(data, m, b), alt, lines=1)


def _line_and_squares(
    ax: Panel, data: Pairs, m: float, b: float, also_carried: tuple[str, ...] = ()
) -> dict[str, Mark]:
    # The axes have different units, so a square on screen needs their pixels per unit.
    across, up = ax.box[2:] / np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    x, y = data.drawn
    corners = square_corners(x, y, m * x + b, stretch=up / across)
    return {
        "squares": Polygons(ax, *corners, style.RESIDUAL, tint=0.1, opacity=0.6),
        "line": line_across(ax, m, b),
        **line_handles(ax, data, m, b, carries=("line", "squares", *also_carried)),
    }


def parabola(
    sse: Function | None,
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float | None = None,
    b: float | None = None,
    guess_from: float | None = None,
) -> View:
    """Draw SSE against m by the learner's own `sse`, over the right curve.

    `guess_from` is another b. The learner sees its curve first, and marks where the bottom goes.
    """
    data = Pairs.of(x, y, labels)
    bowl = Bowl(data.x, data.y, "sse")
    function, whose = yours_or_ours(sse, regression.sse)
    owner = "our" if function is regression.sse else "your"
    m_slider, b_slider = line_sliders(data, m, b)
    slopes = np.linspace(m_slider.low, m_slider.high, 41)
    top = 1.5 * max(bowl.loss((b_slider.value, m_slider.value)), bowl.loss((b_slider.value, 0)))

    @background(2, height=370)
    def behind(left: Axes, right: Axes) -> None:
        data.scatter(left, "SSE is the total area of the squares")
        right.set(xlim=(m_slider.low, m_slider.high), ylim=(-0.06 * top, top))
        style.label(right, "Against m, it is a parabola", M_LABEL, "SSE")

    left, right = behind.panels

    def score(m: float, b: float) -> float:
        return float(as_floats(function(data.y, m * data.x + b), "sse", ()))

    @lru_cache(maxsize=8)
    def curves(b: float) -> tuple[list[float], list[float]]:
        return [score(m, b) for m in slopes], bowl.loss([(b, m) for m in slopes])

    old_b = None if guess_from is None else inputs.as_number(guess_from, "guess_from")
    # The key goes where no curve comes: low down, at the end that is further from the best slope.
    corner = slopes[np.abs(slopes - bowl.best[1]).argmax()]

    def draw(m: float, b: float) -> Scene:
        got, expected = score(m, b), bowl.loss((b, m))
        theirs, ours = curves(b)
        marks = {
            **({} if old_b is None else _old_curve(right, bowl, slopes, old_b)),
            "right curve": Line(right, slopes, ours, style.CONTOUR, width=10, opacity=0.7),
            "curve": Line(right, slopes, theirs, style.RESIDUAL, width=2.5),
            "dot": Dots(right, m, got, size=13),
            "right label": Label(
                right, corner, 0, style.GUIDE, text="thick: the right SSE", offset=(0, 29)
            ),
            "label": Label(
                right, corner, 0, style.RESIDUAL, text=f"thin: {owner} sse", offset=(0, 11)
            ),
            **_line_and_squares(left, data, m, b),
        }
        agrees = np.isclose(got, expected, atol=1e-9 * top)
        verdict = "which is right" if agrees else f"but the right SSE is {number(expected)}"
        return Scene(marks, f"{whose} For {equation(m, b)} it gives {number(got)}, {verdict}.")

    alt = (
        "One panel has a square on each residual of a line. The other has their total area, SSE, "
        "against the slope m: a parabola with one lowest point."
    )
    view = View(behind, draw, [m_slider, b_slider], alt)
    if old_b is None:
        return view
    return view.asking(_bottom_guess(right, bowl, old_b, view.values["b"]))


def _old_curve(ax: Panel, bowl: Bowl, slopes: Array, b: float) -> dict[str, Mark]:
    heights = bowl.loss(np.column_stack([np.full_like(slopes, b), slopes]))
    return {
        "old curve": Line(ax, slopes, heights, style.RIVAL, width=1.5, dashed=True),
        "old label": Label(
            ax, *bottom_of_cut(bowl, b), style.RIVAL, text=f"b = {number(b)}", offset=(22, -4)
        ),
    }


def _bottom_guess(ax: Panel, bowl: Bowl, old_b: float, b: float) -> Guess:
    old, new = bottom_of_cut(bowl, old_b), bottom_of_cut(bowl, b)

    def way(to: tuple[float, float]) -> str:
        across, down = (ax.pixels(*to) - ax.pixels(*old))[0, 0] / ax.box[2:]
        moves = [("right" if across > 0 else "left", across), ("down" if down > 0 else "up", down)]
        return " and ".join(word for word, share in moves if abs(share) > 0.025)

    def verdict(m: Array, sse: Array, _: Values) -> str:
        true, guessed = way(new), way((m[0], sse[0]))
        said = f"The true bottom moved {true}" if true else "The true bottom hardly moved"
        if guessed == true:
            return f"{said}, as you guessed."
        # A cell that is run again puts the diamond back, so one that has not moved is no guess.
        return f"{said}. You moved it {guessed}." if guessed else f"{said}."

    return Guess(
        ax,
        [old],
        f"The curve is for b = {number(old_b)}, but the line with the squares has b = {number(b)}. "
        f"Drag the diamond to where the bottom will be for b = {number(b)}.",
        verdict,
        # Lifting the line would change b, and so end the guess.
        hides=("right", "curve", "dot", "label", "lift"),
        survives=("m",),
        label_on_left=True,
    )


def on_the_map(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float | None = None,
    b: float | None = None,
) -> View:
    """Move a line, or its dot on the contour map, and try for the least SSE."""
    data = Pairs.of(x, y, labels)
    bowl = Bowl(data.x, data.y, "sse")
    best_b, best_m = bowl.best
    sliders = _closer_in(line_sliders(data, m, b), bowl)
    across, up = ((slider.low, slider.high) for slider in sliders)
    highest = max(bowl.loss((b, m)) for m in across for b in up)
    # Below this, the least SSE is rounding in a perfect fit.
    least = bowl.least if bowl.least > 1e-20 * highest else 0

    @background(2, height=390, phone={"height": 475, "ratios": (5, 6)})
    def behind(left: Axes, right: Axes) -> None:
        data.scatter(left, "The smaller the squares…")
        labelled_map(right, bowl, (across, up), round_levels(least, highest / 2))
        style.label(right, "…the lower in the bowl", M_LABEL, B_LABEL)

    left, right = behind.panels

    def remember(values: Values) -> Values:
        now = (values["b"], values["m"])
        return {"record": min(values["record"] or now, now, key=bowl.loss)}

    def draw(m: float, b: float, reveal: bool, record: tuple[float, float]) -> Scene:
        marks: dict[str, Mark] = {
            **_line_and_squares(left, data, m, b, also_carried=("dot",)),
            "dot": map_handle(right, m, b, "line", "squares", "lift", "tilt"),
            "record": Dots(right, *record[::-1], style.RIVAL, marker="X", size=11),
        }
        error, lowest = bowl.loss([(b, m), record])
        text = f"{equation(m, b)} has SSE {number(error, 7)}. "
        if reveal:
            best = line_across(left, best_m, best_b, style.BEST, dashed=True)
            star = Dots(right, best_m, best_b, style.BEST, marker="*", size=17)
            marks = {"best line": best, **marks, "star": star}
            text += (
                f"The best line (dashed, and the star) is {equation(best_m, best_b)}, "
                f"with SSE {number(least, 7)}. The cross is your best so far."
            )
        else:
            gap = f", {number(100 * (lowest / least - 1), 2)}% above" if least else ", against"
            text += (
                f"Your best so far (the cross) is {number(lowest, 7)}{gap} "
                f"the best possible, {number(least, 7)}."
            )
        return Scene(marks, text, clicks={right: place})

    alt = (
        "One panel has a line with a square on each residual. In the other, that line is one dot "
        "on a contour map of SSE. The squares shrink as the dot moves to inner rings."
    )
    controls = [*sliders, Toggle("reveal", "Show the best line", False)]
    return View(behind, draw, controls, alt, state={"record": None}, remember=remember)


def _closer_in(sliders: list[Slider], bowl: Bowl) -> list[Slider]:
    """Narrow m and b to a margin round the starting contour, so that the inner rings are large."""
    m, b = (slider.value for slider in sliders)
    reaches = 0.7 * np.ptp(ring(bowl, bowl.excess((b, m))), axis=1)
    narrowed = []
    for slider, best, reach in zip(sliders, bowl.best[::-1], reaches, strict=True):
        room = max(reach, (slider.high - slider.low) / 8)  # The start may be the best line.
        low, high = rounded(best - room, best + room)
        narrowed.append(replace(slider, low=max(low, slider.low), high=min(high, slider.high)))
    return narrowed
