"""One slider that centres a feature and then scales it, while its bowl turns round."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import round_step
from coursekit.figures.style import Axes
from coursekit.figures.wrapping import wrap
from coursekit.views import (
    Dots,
    Label,
    Line,
    Mark,
    Panel,
    Polygons,
    Scene,
    Slider,
    View,
    background,
    segments,
)
from lessons.feature_scaling.figures import START_RING, Rescaling, Stage
from lessons.shared.line_marks import line_across
from lessons.shared.pairs import Labels, Pairs
from lessons.shared.run_marks import path_marks
from lessons_lib.inputs import Array
from lessons_lib.wording import count, number, plus, typed

# The ticks move, so they are marks, and the layout must leave room for them.
# These are the boxes of the data and of the map, as `style.put` takes them.
WIDE = (92, 52, 316, 328), (520, 52, 328, 328)
NARROW = (92, 346, 316, 126), (92, 52, 216, 216)


def round_the_bowl(
    x: ArrayLike, y: ArrayLike, labels: Labels | None = None, *, b: float | None = None
) -> View:
    """Take x from raw to z-scores, with a descent from the flat line at height `b`."""
    data = Pairs.of(x, y, labels)
    rescaling = Rescaling(data, b)

    @background(3, height=410)
    def behind(left: Axes, right: Axes, page: Axes) -> None:
        for ax, box in zip((left, right), NARROW if style.is_narrow(page) else WIDE, strict=True):
            style.put(ax, *box)
        width, height = page.figure.bbox.size
        page.set(position=(0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        page.set_axis_off()

        ruled = replace(data, labels=(f"{data.labels[0]}, by this ruler", data.labels[1]))
        ruled.scatter(left, "Each ruler gets its best line")
        # The map follows the bottom of the bowl: it is at (0, 0), and `Stage.reach` counts as 1.
        style.label(right, "The ravine turns into a round bowl", "Slope m", "Intercept b")
        right.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[], yticks=[])
        left.set_xticks([])
        wrap(left.yaxis.label, left.bbox.height + 34)
        left.xaxis.labelpad = right.xaxis.labelpad = 21
        raw = rescaling.at(0)
        digits = len(number(-abs(raw.best[0]) - raw.reach, 2))
        right.yaxis.set_label_coords(-min(14 + 9 * digits, 94) / right.bbox.width, 0.5)

    left, right, page = behind.panels

    def draw(progress: float) -> Scene:
        stage = rescaling.at(progress)
        path, best_b, best_m = stage.path, *stage.best
        feature = (np.array(data.x_range) - stage.shift) / stage.divisor
        sides = np.array([-stage.reach, stage.reach])
        marks = {
            **_data_marks(left, data, stage, path),
            **_map_marks(right, stage, path),
            **_ruler(page, left, "x", feature),
            **_ruler(page, right, "m", best_m + sides),
            **_ruler(page, right, "b", best_b + sides),
        }
        return Scene(marks, _describe(stage, progress))

    alt = (
        f"{data.labels[1]} against {data.labels[0]}, and a contour map of the loss on axes of "
        "equal scale. Centring the feature straightens the ravine. Scaling it then makes a round "
        "bowl, where descent reaches the bottom in one step."
    )
    slider = Slider("progress", "Raw (0), centred (1), scaled too (2)", 0, 0, 2, 0.01)
    return View(behind, draw, [slider], alt, lines=3)


def _data_marks(ax: Panel, data: Pairs, stage: Stage, path: Array) -> dict[str, Mark]:
    """Return the ruler's zero, the best line, and the line at the end of the path."""
    m = path[-1, 1] / stage.divisor
    b = path[-1, 0] - m * stage.shift
    best_m, best_b = float(data.fit.slopes[0]), data.fit.intercept
    (left, right), (bottom, top) = data.x_range, data.y_range
    marks: dict[str, Mark] = {
        "zero": Line(ax, stage.shift, data.y_range, style.GUIDE, width=1.5),
        "zero label": Label(ax, stage.shift, top, style.GUIDE, text="zero", offset=(5, 0)),
        "line": line_across(ax, m, b, width=5, opacity=0.6),
        "best": line_across(ax, best_m, best_b, style.BEST, dashed=True),
    }
    x = left + 0.72 * (right - left)
    ours, best = min(max(m * x + b, bottom), top), best_m * x + best_b
    side = 1 if ours > best + 0.02 * (top - bottom) else -1
    names = {"line": (f"step {len(path) - 1}", ours, side), "best": ("best line", best, -side)}
    for key, (text, y, up) in names.items():
        # Above a rising line there is room on the left, and below it on the right.
        offset = (-40 * up * np.sign(best_m), 16 * up)
        colour = marks[key].colour
        marks[f"{key} label"] = Label(ax, x, y, colour, text=text, align="center", offset=offset)
    return marks


def _map_marks(ax: Panel, stage: Stage, path: Array) -> dict[str, Mark]:
    # After its first steps the path runs straight along the ravine.
    drawn = np.vstack([path[:-1][:40], path[40:-1:40], path[-1:]])
    up, across = ((drawn - stage.best) / stage.reach).T
    # Cut each ring off along the bowl's own axes, out of sight, so that its sides keep their lie.
    turned = stage.rings / stage.reach
    rings = turned.clip(-2, 2) @ stage.axes
    is_seen = turned[..., 0].max(axis=1) < 1.5  # Or even its narrow way clears the map's corners.
    inner = rings[START_RING]
    return {
        "below the start": Polygons(ax, inner[:, 1], inner[:, 0], style.CONTOUR, tint=0.4),
        "contours": Line(ax, rings[is_seen, :, 1], rings[is_seen, :, 0], style.CONTOUR, width=1.2),
        **path_marks(ax, across, up),
        "start": Dots(ax, across[0], up[0], style.PATH, marker="s"),
        "bottom": Dots(ax, 0, 0, style.BEST, marker="*", size=19),
        "start label": Label(
            ax, across[0], up[0], style.PATH, text="start", align="right", offset=(-11, 0)
        ),
        "end label": Label(
            ax, across[-1], up[-1], style.PATH, text=f"step {len(path) - 1}", offset=(13, -7)
        ),
    }


def _ruler(page: Panel, ax: Panel, name: str, ends: Array) -> dict[str, Mark]:
    """Return round ticks for an axis that runs between `ends`. Only that of b is upright."""
    low, high = ends.tolist()
    most = 6 if name == "b" or len(number(max(-low, high), 2)) < 5 else 4
    power = round_step((high - low) / most)
    step = next(power * times for times in (1, 2, 5, 10) if high - low <= most * power * times)
    values = [step * k for k in range(math.ceil(low / step), math.ceil(high / step))]
    # The page's units are pixels, counted upwards from its foot.
    left, below_the_top, width, height = ax.box
    bottom = page.box[3] - below_the_top - height
    start, length = (bottom, height) if name == "b" else (left, width)
    places = [start + length * (value - low) / (high - low) for value in values]
    if name == "b":
        ticks = segments(page, left - 5, places, left, places, style.INK, width=1)
        spots = [(left - 8, place) for place in places]
    else:
        ticks = segments(page, places, bottom - 5, places, bottom, style.INK, width=1)
        spots = [(place, bottom - 17) for place in places]
    marks: dict[str, Mark] = {f"{name} ticks": ticks}
    for i, (value, (x, y)) in enumerate(zip(values, spots, strict=True)):
        marks[f"{name} tick {i}"] = Label(
            page, x, y, style.INK, text=number(value, 9), spare=True,
            align="right" if name == "b" else "center",
        )  # fmt: skip
    return marks


def _describe(stage: Stage, progress: float) -> str:
    feature = f"x {plus(-stage.shift, 3)}" if progress else "x"
    if progress > 1:
        feature = f"({feature}) / {number(stage.divisor, 3)}"
    name = {0.0: "Raw", 1.0: "Centred", 2.0: "Standardised"}.get(
        progress, "Centring" if progress < 1 else "Scaling"
    )
    ratio = number(stage.ratio, 3)
    shape = f"{ratio} times as curved across as along" if ratio != "1" else "round"
    steps = count(stage.steps_needed, "step")
    return (
        f"{name}: the feature is {feature}. The bowl is {shape}.\n"
        f"At α = {typed(float(f'{stage.rate:.3g}'))}, half its rate limit, descent covers 99% of "
        f"the way in {steps}.\n"
        f"The bottom, marked by the star, is at m = {number(stage.best[1])}, "
        f"b = {number(stage.best[0])}."
    )
