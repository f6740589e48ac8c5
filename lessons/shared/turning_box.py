"""A box in three dimensions, seen from above at a slant and turned about its upright axis."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import Range, round_ticks
from coursekit.views import Label, Line, Mark, Panel, Polygons
from lessons_lib.inputs import Array
from lessons_lib.wording import number

# From nearer overhead than this, in degrees, the upright axis is too short to be read.
OVERHEAD = 70

# Rows of this are the corners of the floor, in order round it, as shares of its sides.
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


class Box:
    """Its floor is centred on (0, `base`) of `ax`, whose units are about a pixel each.

    Turned 0°, the second axis runs from left to right, and at 90° the first does.
    With a `tilt` of 0° it is seen from the side, and at 90° from straight above.
    """

    def __init__(
        self,
        ax: Panel,
        ranges: Sequence[Range],
        names: Sequence[str],
        *,
        tilt: float = 15,
        side: float = 370,
        height: float = 190,
        base: float = 0,
    ) -> None:
        self.ax, self.names = ax, names
        self.tilt, self.side, self.height, self.base = tilt, side, height, base
        self._ranges, (self.low, self.high) = ranges, np.array(ranges).T
        self.ticks = [_ticks(*ends) for ends in ranges]
        self._tick_shares = [
            (ticks - low) / (high - low)
            for ticks, (low, high) in zip(self.ticks, ranges, strict=True)
        ]

    def project(
        self, turn: float, x1: ArrayLike, x2: ArrayLike, y: ArrayLike
    ) -> tuple[Array, Array]:
        """Return where points, in the units of the data, fall on the flat axes."""
        shares = (
            np.subtract(values, low) / (high - low)
            for values, (low, high) in zip((x1, x2, y), self._ranges, strict=True)
        )
        return self._flat(turn, *shares)

    def on_floor(self, turn: float, across: float, up: float) -> Array:
        """Return the (x1, x2) of the floor that falls on a place of the flat axes."""
        sin, cos = sin_cos(turn)
        depth = (up - self.base) / sin_cos(self.tilt)[0]
        shares = np.array([across * sin - depth * cos, across * cos + depth * sin]) / self.side
        return self.low[:2] + (shares + 0.5) * (self.high - self.low)[:2]

    def marks(self, turn: float) -> dict[str, Mark]:
        """Return the floor, the two far walls, and the three labelled axes."""
        ax, (along_1, along_2, heights) = self.ax, self._tick_shares
        sin, cos = sin_cos(turn)
        near_1, near_2 = int(cos >= 0), int(sin < 0)  # The corner of the floor that is nearest.
        wall_1 = np.array([1 - near_1, 1 - near_1, near_1])
        wall_2 = np.array([near_2, 1 - near_2, 1 - near_2])
        walls = np.array([[0, 1, 1, 0], [1, 2, 2, 1]])
        marks: dict[str, Mark] = {
            "floor": Polygons(
                ax, *self._flat(turn, CORNERS[:, 0], CORNERS[:, 1], 0), style.GUIDE, tint=0.16
            ),
            "floor grid": Line(
                ax, *self._flat(turn, *grid(along_1, along_2), 0), style.CONTOUR, width=1
            ),
            "walls": Polygons(
                ax, *self._flat(turn, wall_1[walls], wall_2[walls], [0, 0, 1, 1]),
                style.CONTOUR, tint=0,
            ),
            "wall grid": Line(
                ax, *self._flat(turn, wall_1, wall_2, heights[:, np.newaxis]), style.CONTOUR,
                width=1, opacity=0.7,
            ),
        }  # fmt: skip
        out_1, out_2 = 2 * near_1 - 1, 2 * near_2 - 1
        marks |= self._floor_axis(0, turn, near_2, (cos * out_2, sin * out_2))
        marks |= self._floor_axis(1, turn, near_1, (sin * out_1, -cos * out_1))
        if self.tilt > OVERHEAD:
            return marks
        # The upright axis stands at the end of a wall, on whichever side the floor's axes leave.
        side = out_1 * out_2
        across, up = self._flat(turn, 1 - near_1, near_2, np.append(heights, 1))
        align: Literal["left", "right"] = "right" if side < 0 else "left"
        for i, tick in enumerate(self.ticks[2]):
            marks[f"tick 2 {i}"] = Label(
                ax, across[i], up[i], style.GUIDE, text=number(tick), align=align,
                offset=(8 * side, 0), spare=True,
            )  # fmt: skip
        marks["name 2"] = Label(
            ax, across[-1], up[-1], style.INK, text=self.names[2], align=align,
            offset=(8 * side, 22),
        )  # fmt: skip
        return marks

    def _floor_axis(
        self, axis: int, turn: float, side: int, outwards: tuple[float, float]
    ) -> dict[str, Mark]:
        """Write ticks along one near edge of the floor, and the axis's name beyond them."""
        shares = np.append(self._tick_shares[axis], 0.5)
        first, second = (np.array(side), shares) if axis else (shares, np.array(side))
        across, up = self._flat(turn, first, second, 0)
        texts = {f"tick {axis} {i}": number(tick) for i, tick in enumerate(self.ticks[axis])}
        name_key = f"name {axis}"
        texts[name_key] = self.names[axis]
        marks: dict[str, Mark] = {}
        for (key, text), x, y in zip(texts.items(), across, up, strict=True):
            tick = key != name_key
            gap, colour = (5, style.GUIDE) if tick else (33, style.INK)
            offset = (outwards[0] * (1.4 * gap + 4.2 * len(text)), outwards[1] * (gap + 9))
            marks[key] = Label(
                self.ax, x, y, colour, text=text, align="center", offset=offset, spare=tick
            )
        return marks

    def _flat(
        self, turn: float, first: ArrayLike, second: ArrayLike, height: ArrayLike
    ) -> tuple[Array, Array]:
        """Project places given as shares of the box's sides. Upright lines stay upright."""
        (sin, cos), (from_above, from_the_side) = sin_cos(turn), sin_cos(self.tilt)
        # The box's three edges as they fall on the picture, each as across + i·up.
        edge_1 = self.side * complex(sin, -cos * from_above)
        edge_2 = self.side * complex(cos, sin * from_above)
        upright = 1j * self.height * from_the_side
        corner = 1j * self.base - (edge_1 + edge_2) / 2
        places = corner + np.multiply(first, edge_1) + np.multiply(second, edge_2)
        places = places + np.multiply(height, upright)
        return places.real, places.imag


def grid(first: Array, second: Array) -> tuple[Array, Array]:
    """Return the ends of lines across a unit square, at the given shares of its two sides."""
    lines = [[(a, a), (0, 1)] for a in first] + [[(0, 1), (b, b)] for b in second]
    ends = np.array(lines, dtype=float)
    return ends[:, 0], ends[:, 1]


def sin_cos(degrees: float) -> tuple[float, float]:
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def _ticks(low: float, high: float) -> Array:
    """Return round values short of the ends, where two axes' ticks would collide."""
    ticks = round_ticks(low, high, 5)
    margin = 0.08 * (high - low)
    return ticks[(low + margin < ticks) & (ticks < high - margin)]
