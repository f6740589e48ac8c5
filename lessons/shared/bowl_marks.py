"""The bowl in three dimensions, above its contour map, and a pad that turns and tilts it."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded, round_ticks
from coursekit.figures.style import Axes
from coursekit.figures.wrapping import wrap
from coursekit.views import (
    Button,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Panel,
    Polygons,
    Values,
    background,
    segments,
)
from coursekit.views.background import Background
from lessons.shared.contours import ring
from lessons.shared.turning_box import OVERHEAD, Box, sin_cos
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import number

# In degrees. Turned 0° and tilted 90°, the bowl is its own map: m across, and b up.
TURNS, TILTS = (-90, 90), (8, 90)
FIRST_LOOK = {"turn": 25, "tilt": 22}
FROM_ABOVE = Button("Look from above", lambda _: {"turn": 0, "tilt": 90}, rewinds=False)

_GLASS = "#2f74a3"
_ROUND = np.exp(2j * np.pi * np.linspace(0, 1, 65))
# Each point costs time in every frame of a turn, and what is faint looks smooth with fewer.
_FAINT = np.exp(2j * np.pi * np.linspace(0, 1, 41))
_FAINTEST = _ROUND[:-1:2]
_FAR_ARC, _NEAR_ARC, _PROFILE = (np.linspace(-1, 1, points) for points in (33, 21, 25))
_OUTWARDS = np.linspace(0, 1, 6)
_RIBS = _ROUND[:-1:4, np.newaxis]


def bottom_of_cut(bowl: Bowl, b: float) -> tuple[float, float]:
    """Return the best m for a given b, and the loss there."""
    best_b, best_m = bowl.best
    m = float(best_m - (b - best_b) * bowl.hessian[0, 1] / bowl.hessian[1, 1])
    return m, float(bowl.loss((b, m)))


def stage_and_pad(title: str, height: int) -> Background:
    """Return a bare panel for the bowl, and one whose places are turns and tilts."""

    @background(2, height=height)
    def behind(stage: Axes, pad: Axes) -> None:
        narrow = style.is_narrow(stage)
        left, bottom, width, room = (5, 140, 410, 310) if narrow else (8.6, 2, 680, height - 32)
        style.put(stage, left, bottom, width, room)
        style.put(pad, *((170, 26, 230, 90) if narrow else (700, height / 2 - 100, 150, 170)))
        stage.set(xlim=(-width / 2, width / 2), ylim=(0, room))
        wrap(stage.set_title(title), width)
        stage.set_axis_off()
        pad.set(xlim=(-108, 108), ylim=(-8, 106) if narrow else (1, 97), facecolor="#f1f3f6")
        pad.set_title("from above", loc="center", size=11, weight="normal", color=style.GUIDE)
        pad.set_xlabel("from the side", color=style.GUIDE)
        pad.set(xticks=[], yticks=[])
        pad.spines[:].set(visible=True, color=style.CONTOUR)
        pad.plot([0, 0], TILTS, TURNS, [np.mean(TILTS)] * 2, color=style.CONTOUR, linewidth=1)
        place = (-0.36, 0.45) if narrow else (0.5, 1.2)
        pad.text(*place, "Drag to turn it", weight="bold", ha="center", transform=pad.transAxes)

    return behind


def look_from(turn: float, tilt: float) -> Values:
    """Return the values that change when the pad is clicked, or its ring is dragged."""
    return {"turn": float(np.clip(turn, *TURNS)), "tilt": float(np.clip(tilt, *TILTS))}


def pad_marks(pad: Panel, turn: float, tilt: float) -> dict[str, Mark]:
    return {"look": Handle(pad, turn, tilt, name="Turn and tilt the bowl", move=look_from, size=20)}


def without_crossed_levels(marks: dict[str, Mark], across: Array, up: Array) -> dict[str, Mark]:
    """Leave out each ring's number that a line through these places would strike out."""

    def is_crossed(label: Label) -> bool:
        aside, above = np.subtract(across, label.x), np.subtract(up, label.y)
        return bool(np.any((np.abs(aside) < 36) & (np.abs(above) < 14)))

    return {
        key: mark
        for key, mark in marks.items()
        if not (key.startswith("level") and isinstance(mark, Label) and is_crossed(mark))
    }


class Solid:
    """The bowl up to a rim at a round loss, which is at least `reach`."""

    def __init__(self, bowl: Bowl, reach: float) -> None:
        levels = round_ticks(bowl.least, reach, 8)
        self.bowl, self.levels, self.rim = bowl, levels[levels > bowl.least], float(levels[-1])
        self.centre = bowl.best[::-1]
        outline = ring(bowl, self.rim - bowl.least, points=65)
        # For m and for b: how far the rim is at 1 in the disc, less i times how far it is at i.
        self._ways = (outline[:, [0, 16]] - self.centre[:, np.newaxis]) @ (1, -1j)
        self.radii = np.sqrt((self.levels - bowl.least) / (self.rim - bowl.least))
        # The floor is set well below the bowl, which would otherwise hide its map.
        self.floor = bowl.least - 0.36 * (self.rim - bowl.least)
        self.ranges = [padded(outline[0], 0.04), padded(outline[1], 0.04), (self.floor, self.rim)]
        self.rings = self.over(np.outer(self.radii, _FAINT))[:2]

    def over(self, disc: ArrayLike) -> tuple[Array, Array, Array]:
        """Return m, b and the loss for complex numbers: 0 is the bottom, and size 1 the rim."""
        m, b = (
            middle + np.multiply(disc, way).real
            for middle, way in zip(self.centre, self._ways, strict=True)
        )
        return m, b, self.bowl.least + (self.rim - self.bowl.least) * np.abs(disc) ** 2

    def fullness(self, loss: Array) -> Array:
        """Return how far up the bowl a loss is: 0 at the bottom, and 1 at the rim."""
        return (loss - self.bowl.least) / (self.rim - self.bowl.least)

    def within(self, m: float, b: float) -> tuple[float, float]:
        """Return (m, b), pulled in to the rim if it lies beyond."""
        out = np.sqrt(self.bowl.excess((b, m)) / (self.rim - self.bowl.least))
        m, b = (self.centre + ((m, b) - self.centre) / max(out, 1)).tolist()
        return m, b


class Sight:
    """A solid as it is seen from one place, drawn as large as `ax` allows.

    From above, each ring has its number at the top, or with `numbers_below` at the bottom.
    """

    def __init__(
        self, ax: Panel, solid: Solid, turn: float, tilt: float, numbers_below: bool = False
    ) -> None:
        # A hair past the right angle, b is read on the left, as on a map.
        self.ax, self.solid, self._turn = ax, solid, 90.001 + turn
        from_above, from_the_side = sin_cos(tilt)
        # Seen from low down, it keeps one size as it turns. From above, it fills the room.
        spread = np.interp(tilt, (40, 90), (2**0.5, np.abs(sin_cos(turn)).sum()))
        depth, below, tall = from_above * spread, 40 + 16 * from_above, 0.62
        widest = min(350, (ax.box[2] - 120) / spread)  # Its numbers need room at the sides.
        side = min((ax.get_ylim()[1] - below - 4) / (depth + tall * from_the_side), widest)
        # From above, a whole name has to fit between the floor's numbers and the panel's edge.
        is_cramped = tilt > OVERHEAD and ax.box[2] - side < 260
        names = ("m", "b") if is_cramped else ("Slope m", "Intercept b")
        self.box = Box(
            ax, solid.ranges, (*names, solid.bowl.name), tilt=tilt, side=side,
            height=tall * side, base=below + side * depth / 2,
        )  # fmt: skip
        self.marks = self._floor() | self._bowl(numbers_below)

    def at(self, m: ArrayLike, b: ArrayLike, loss: ArrayLike | None = None) -> tuple[Array, Array]:
        """Return where points fall on the panel. Without a loss, they lie on the floor."""
        return self.box.project(self._turn, m, b, self.solid.floor if loss is None else loss)

    def on_floor(self, across: float, up: float) -> tuple[float, float]:
        return self.solid.within(*self.box.on_floor(self._turn, across, up))

    def post(self, m: float, b: float, colour: str) -> Line:
        """Return a dashed line from the floor up to the bowl."""
        top = self.at(m, b, self.solid.bowl.loss((b, m)))
        return segments(self.ax, *self.at(m, b), *top, colour, width=1.2, dashed=True)

    def _floor(self) -> dict[str, Mark]:
        solid, ax, marks = self.solid, self.ax, self.box.marks(self._turn)
        marks["floor"] = Polygons(ax, marks["floor"].x, marks["floor"].y, style.GUIDE, tint=0.05)
        del marks["floor grid"]
        rings = self.at(*solid.rings)
        marks["map"] = Polygons(ax, rings[0][-1], rings[1][-1], style.CONTOUR, tint=0.2, width=0)
        marks["map rings"] = Line(ax, *rings, style.GUIDE, width=1, opacity=0.7)
        marks["map star"] = Dots(ax, *self.at(*solid.centre), style.BEST, marker="*", size=12)
        marks["star post"] = self.post(solid.centre[0], solid.centre[1], style.BEST)
        return marks

    def _near_wall(self) -> tuple[complex, float]:
        """Return which way in the disc the bowl's outside faces us, and from how far out.

        There the picture folds over: its Jacobian, which is linear in the disc, changes sign.
        """
        m, b, _ = self.solid.over([0, 1, 1j])
        (x0, x1, x2), (y0, y1, y2) = self.at(m, b)
        rise = np.ptp(self.at(0, 0, [self.solid.bowl.least, self.solid.rim])[1])
        flat = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
        towards = 2 * rise * complex(x2 - x0, x0 - x1) / flat
        return np.exp(1j * np.angle(towards)), 1 / max(abs(towards), 1)

    def _bowl(self, numbers_below: bool) -> dict[str, Mark]:
        """Draw it as glass: the far wall shaded and thinly ruled, the near wall boldly."""
        solid, ax, (facing, fold) = self.solid, self.ax, self._near_wall()

        def seen(disc: ArrayLike) -> tuple[Array, Array]:
            return self.at(*solid.over(disc))

        circles = np.outer(solid.radii, _FAINTEST)
        across, up = seen(facing * (np.minimum(circles.real, fold) + 1j * circles.imag))
        marks: dict[str, Mark] = {
            "inside": Polygons(ax, across[-1], up[-1], "#ffffff", tint=0.85, width=0)
        }
        for i in range(len(circles)):  # The tints add up, so lower is darker.
            marks[f"shade {i}"] = Polygons(ax, across[i], up[i], _GLASS, tint=0.06, width=0)

        radii = solid.radii[:, np.newaxis]
        edge = np.arccos(np.minimum(fold / radii, 1))
        far = facing * radii * np.exp(1j * (np.pi + (np.pi - edge) * _FAR_ARC))
        near = facing * radii * np.exp(1j * edge * _NEAR_ARC)
        crossing = fold / np.maximum((_RIBS / facing).real, fold)
        near_ribs = (_RIBS * (crossing + (1 - crossing) * _OUTWARDS))[crossing[:, 0] < 1]
        profile = facing * (fold - 1j * np.sqrt(1 - fold**2) * _PROFILE)
        far_ribs, near = _RIBS * crossing * _OUTWARDS, near[solid.radii > fold]
        wall = np.append(near[-1:], profile)
        marks |= {
            "far ribs": Line(ax, *seen(far_ribs), style.GUIDE, width=0.7, opacity=0.3),
            "far rings": Line(ax, *seen(far), style.GUIDE, width=1, opacity=0.6),
            "wall": Polygons(ax, *seen(wall), _GLASS, tint=0.13, width=0),
            "near ribs": Line(ax, *seen(near_ribs), style.DATA, width=0.8, opacity=0.45),
            "near rings": Line(ax, *seen(near), style.DATA, width=1.3, opacity=0.7),
            "profile": Line(ax, *seen(profile), style.DATA, width=1.6),
            "rim": Line(ax, *seen(_ROUND), style.DATA, width=2.2),
            "star": Dots(ax, *seen(0), style.BEST, marker="*", size=19),
        }
        if self.box.tilt > OVERHEAD:
            across, up = seen(circles)
            for i, level in enumerate(solid.levels):
                end = up[i].argmin() if numbers_below else up[i].argmax()
                marks[f"level {i}"] = Label(
                    ax, across[i, end], up[i, end], style.DATA, text=number(level), align="center",
                    spare=True,
                )  # fmt: skip
            return without_crossed_levels(marks, *seen(_ROUND))  # The rim is a thick line.
        return marks
