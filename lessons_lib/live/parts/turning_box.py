"""A box in three dimensions, seen from a little above and turned about its upright axis."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.inputs import Array
from lessons_lib.live.engine import Label, Line, Mark, Panel, Polygons
from lessons_lib.plots import style
from lessons_lib.plots.ranges import Range, round_ticks
from lessons_lib.wording import number

# Sizes are in the units of the flat axes, which are about a pixel each.
SIDE, HEIGHT = 370, 190
TILT = math.radians(15)

# Rows of this are the corners of the floor, in order round it, as shares of its sides.
CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


class Box:
    """Its floor is centred on (0, 0) of `ax`. It turns from −90° to 90°.

    At 0° the second axis runs from left to right, and at 90° the first does.
    """

    def __init__(self, ax: Panel, ranges: Sequence[Range], names: Sequence[str]) -> None:
        self.ax, self.names = ax, names
        self.low, self.high = np.array(ranges).T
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
            (np.asarray(values) - low) / (high - low)
            for values, low, high in zip((x1, x2, y), self.low, self.high, strict=True)
        )
        return _flatten(turn, *shares)

    def marks(self, turn: float) -> dict[str, Mark]:
        """Return the floor, the two far walls, and the three labelled axes."""
        ax, (along_1, along_2, heights) = self.ax, self._tick_shares
        near = 0 if turn >= 0 else 1  # The side of the floor on which the first axis is read.
        wall_1, wall_2 = np.array([[0, 0, 1], [near, 1 - near, 1 - near]])
        walls = np.array([[0, 1, 1, 0], [1, 2, 2, 1]])
        marks: dict[str, Mark] = {
            "floor": Polygons(
                ax, *_flatten(turn, CORNERS[:, 0], CORNERS[:, 1], 0), style.GUIDE, tint=0.16
            ),
            "floor grid": Line(
                ax, *_flatten(turn, *grid(along_1, along_2), 0), style.CONTOUR, width=1
            ),
            "walls": Polygons(
                ax, *_flatten(turn, wall_1[walls], wall_2[walls], [0, 0, 1, 1]), style.CONTOUR,
                tint=0,
            ),
            "wall grid": Line(
                ax, *_flatten(turn, wall_1, wall_2, heights[:, np.newaxis]), style.CONTOUR,
                width=1, opacity=0.7,
            ),
        }  # fmt: skip
        sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        outwards = 1 - 2 * near
        marks |= self._floor_axis(0, turn, near, (-cos * outwards, -sin * outwards))
        marks |= self._floor_axis(1, turn, 1, (sin, -cos))
        # The upright axis stands at the end of a wall, on whichever side the floor's axes leave.
        side = -outwards
        across, up = _flatten(turn, 0, near, np.append(heights, 1))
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
        across, up = _flatten(turn, side, shares, 0) if axis else _flatten(turn, shares, side, 0)
        texts = {f"tick {axis} {i}": number(tick) for i, tick in enumerate(self.ticks[axis])}
        texts[f"name {axis}"] = self.names[axis]
        marks: dict[str, Mark] = {}
        for (key, text), x, y in zip(texts.items(), across, up, strict=True):
            tick = key.startswith("tick")
            gap, colour = (5, style.GUIDE) if tick else (33, style.INK)
            offset = (outwards[0] * (1.4 * gap + 4.2 * len(text)), outwards[1] * (gap + 9))
            marks[key] = Label(
                self.ax, x, y, colour, text=text, align="center", offset=offset, spare=tick
            )
        return marks


def grid(first: Array, second: Array) -> tuple[Array, Array]:
    """Return the ends of lines across a unit square, at the given shares of its two sides."""
    lines = [[(a, a), (0, 1)] for a in first] + [[(0, 1), (b, b)] for b in second]
    ends = np.array(lines, dtype=float)
    return ends[:, 0], ends[:, 1]


def _flatten(
    turn: float, first: ArrayLike, second: ArrayLike, height: ArrayLike
) -> tuple[Array, Array]:
    """Project places given as shares of the box's sides. Upright lines stay upright."""
    u, v, w = np.broadcast_arrays(np.subtract(first, 0.5), np.subtract(second, 0.5), height)
    sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    depth = SIDE * (v * sin - u * cos)
    return SIDE * (u * sin + v * cos), depth * math.sin(TILT) + HEIGHT * w * math.cos(TILT)


def _ticks(low: float, high: float) -> Array:
    """Return round values short of the ends, where two axes' ticks would collide."""
    ticks = round_ticks(low, high, 5)
    margin = 0.08 * (high - low)
    return ticks[(low + margin < ticks) & (ticks < high - margin)]
