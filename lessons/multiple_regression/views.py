"""A plane through a cloud of points, to tilt, lift and turn."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded, round_step, rounded
from coursekit.figures.style import Axes
from coursekit.views import (
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Polygons,
    Scene,
    Slider,
    View,
    background,
    segments,
)
from lessons.shared.cloud import PLAIN, Cloud, CloudLabels
from lessons.shared.pairs import drawn_rows
from lessons.shared.turning_box import CORNERS, Box, grid
from lessons_lib.inputs import Array
from lessons_lib.wording import number, plus

# The browser carries marks along straight lines until Python answers, which swells the box a
# little. Half a turn on a long track keeps that to a few per cent at 150 ms.
TURNS = (-90, 90)
TRACK_ENDS, TRACK_HEIGHT = (-370, 370), -116

MESH = grid(*[np.linspace(0, 1, 7)[1:-1]] * 2)


def through_cloud(
    x1: ArrayLike, x2: ArrayLike, y: ArrayLike, labels: CloudLabels = PLAIN, *, turn: float = 35
) -> View:
    """Fit a plane by eye. It is easiest on z-scores, where b is the height at the middle."""
    cloud = Cloud.of(x1, x2, y, labels)
    rows = drawn_rows(len(cloud.y), most=150)
    x1, x2, y = cloud.x1[rows], cloud.x2[rows], cloud.y[rows]
    sample = f" (random {len(y)} of {len(cloud.y):,} rows)" if len(y) < len(cloud.y) else ""

    @background(height=440, phone={"height": 480})
    def behind(ax: Axes) -> None:
        ax.set(xlim=(-425, 425), ylim=(-180 if style.is_narrow(ax) else -146, 259))
        ax.set_title(f"With two features, the predictions form a plane{sample}")
        ax.set_axis_off()
        _draw_track_and_key(ax)

    (ax,) = behind.panels
    box = Box(ax, [padded(cloud.x1, 0.15), padded(cloud.x2, 0.15), padded(cloud.y, 0.6)], labels)

    def draw(m1: float, m2: float, b: float, turn: float) -> Scene:
        def on_plane(first: Array, second: Array) -> tuple[Array, Array]:
            first = box.low[0] + first * (box.high[0] - box.low[0])
            second = box.low[1] + second * (box.high[1] - box.low[1])
            return box.project(turn, first, second, m1 * first + m2 * second + b)

        y_pred = m1 * x1 + m2 * x2 + b
        levels = np.array([np.full_like(y, box.low[2]), y_pred, y])
        (across, _, _), (floor, foot, point) = box.project(turn, x1, x2, levels)
        are_few = len(y) <= 12
        size = 13 if are_few else 6
        marks: dict[str, Mark] = box.marks(turn) | {
            "shadows": Dots(ax, across, floor, style.GUIDE, size=size / 2, opacity=0.7),
            "posts": segments(
                ax, across, floor, across, np.minimum(foot, point), style.GUIDE, width=1,
                dashed=are_few, opacity=1 if are_few else 0.3,  # Many dashes are slow to paint.
            ),
            "plane": Polygons(ax, *on_plane(*CORNERS.T), tint=0.2, width=2),
            "mesh": Line(ax, *on_plane(*MESH), width=1, opacity=0.35),
            "residuals": segments(ax, across, foot, across, point, style.RESIDUAL, width=size / 3),
            "predictions": Dots(ax, across, foot, size=0.75 * size, marker="s"),
            "points": Dots(ax, across, point, style.DATA, size=size),
        }  # fmt: skip
        place = np.interp(turn, TURNS, TRACK_ENDS)
        marks["turn label"] = Label(
            ax, place, TRACK_HEIGHT, text="◂ turn ▸", align="center", offset=(0, -20)
        )
        marks["turn"] = Handle(
            ax, place, TRACK_HEIGHT, name="Turn the box", along="x", carries=tuple(marks),
            move=lambda x, _: {"turn": np.interp(x, TRACK_ENDS, TURNS)},
        )  # fmt: skip
        return Scene(
            marks,
            f"ŷ = {number(m1)}·x₁ {plus(m2)}·x₂ {plus(b)} has RMSE "
            f"{number(cloud.bowl.loss((b, m1, m2)) ** 0.5)}. The least possible is "
            f"{number(cloud.bowl.least**0.5)}. Turned {number(round(turn))}°.",
        )

    alt = (
        f"A three-dimensional box with {labels[0]} and {labels[1]} on its floor and {labels[2]} "
        "as height. A tilted plane passes among the points, and an upright stick, the residual, "
        "joins each point to the plane."
    )
    turner = Slider("turn", "Turn (degrees)", turn, *TURNS, 1.0, extra_digits=1)
    return View(behind, draw, [*_weight_sliders(cloud), turner], alt, lines=1)


def _draw_track_and_key(ax: Axes) -> None:
    stops = np.linspace(*TRACK_ENDS, 3)
    ax.plot(stops, [TRACK_HEIGHT] * 3, "|-", color=style.CONTOUR, linewidth=3, markersize=11)
    key = [
        ("o", "recorded", style.DATA),
        ("s", "predicted", style.OURS),
        ("|", "residual", style.RESIDUAL),
    ]
    for row, (marker, text, colour) in enumerate(key):
        narrow = style.is_narrow(ax)
        x, height, gap = (260 * row - 340, -166, 26) if narrow else (330, -35 - 22 * row, 14)
        ax.plot(x, height, marker, color=colour, markersize=7, markeredgewidth=2.5)
        ax.text(x + gap, height, text, color=colour, va="center")


def _weight_sliders(cloud: Cloud) -> list[Slider]:
    """Return sliders that reach the best plane. They start at a poor one, through the middle."""
    _, *best = cloud.bowl.best
    rise, sliders, middle = float(np.ptp(cloud.y)) or 1.0, [], float(cloud.y.mean())
    b_ends = middle + 0.6 * rise * np.array([-1, 1])
    for name, label, x, m, share in [
        ("m1", "Slope m₁", cloud.x1, best[0], 0.1),
        ("m2", "Slope m₂", cloud.x2, best[1], 0.3),
    ]:
        steep = rise / np.ptp(x)
        reach, step = 1.25 * max(steep, abs(m)), round_step(steep / 40)
        start = round(share * steep / step) * step
        sliders.append(Slider(name, label, start, *rounded(-reach, reach), step))
        middle -= start * x.mean()
        b_ends += reach * abs(x.mean()) * np.array([-1, 1])
    step = round_step(rise / 100)
    start = round(middle / step) * step
    return [*sliders, Slider("b", "Intercept b", start, *rounded(*b_ends), step)]
