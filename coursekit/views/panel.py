"""One axes of a view as plain data: where it lies, and what its sides stand for."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures.ranges import Range
from lessons_lib.inputs import Array

# For each scale: a function that makes it even, and the inverse. matplotlib calls any
# hand-made scale "function". The only one that a view can follow is log(1 + value).
SCALES: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "linear": (np.positive, np.positive),
    "log": (lambda value: np.log(np.maximum(value, 1e-300)), np.exp),
    "function": (lambda value: np.log1p(np.maximum(value, -0.9)), np.expm1),
    "asinh": (np.arcsinh, np.sinh),
}


class Panel:
    """It is blank until it is placed. Pixels count from the top left of the picture."""

    def place(
        self, box: list[float], sides: list[dict[str, Any]], notes: list[list[float]]
    ) -> None:
        """`box` is (left, top, width, height), as is each of the `notes` written in the panel.

        Each of the two `sides` has its `limits`, its `scale`, and the `unit` of that scale.
        """
        self.box, self.sides, self.notes = box, sides, notes
        # A mark that a view keeps from one frame to the next is turned into pixels only once.
        self.drawn: WeakKeyDictionary[object, dict[str, Any]] = WeakKeyDictionary()
        self.low = np.array(box[:2])
        self.high = self.low + box[2:]
        ends = np.array([self._even(axis, side["limits"]) for axis, side in enumerate(sides)])
        self._stretch = np.multiply(box[2:], (1, -1)) / (ends[:, 1] - ends[:, 0])
        self._corner, self._origin = np.array([self.low[0], self.high[1]]), ends[:, 0]
        self._plain = np.column_stack([self._origin, self._stretch, self._corner]).tolist()

    # These two have matplotlib's names, so that a mark's helper can take an Axes instead.
    def get_xlim(self) -> Range:
        return tuple(self.sides[0]["limits"])

    def get_ylim(self) -> Range:
        return tuple(self.sides[1]["limits"])

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return points of the data as pixels, shaped (pieces, points, 2)."""
        points = np.empty((*(1, 1, *np.broadcast(x, y).shape)[-2:], 2))
        points[..., 0], points[..., 1] = self._even(0, x), self._even(1, y)
        return (points - self._origin) * self._stretch + self._corner

    def pixel(self, x: ArrayLike, y: ArrayLike) -> list[float]:
        """Return one point as a pixel. For a single point, NumPy is many times slower."""
        return [self._along(0, x), self._along(1, y)]

    def data(self, x: float, y: float) -> tuple[float, float]:
        even = ((x, y) - self._corner) / self._stretch + self._origin
        across, up = (
            float(SCALES[side["scale"]][1](value) * side["unit"])
            for side, value in zip(self.sides, even, strict=True)
        )
        return across, up

    def holds(self, points: Array, margin: float = 0) -> Any:
        within = (points >= self.low - margin) & (points <= self.high + margin)
        return within[..., 0] & within[..., 1]

    def _along(self, axis: int, value: ArrayLike) -> float:
        origin, stretch, corner = self._plain[axis]
        return float((np.asarray(self._even(axis, value)).item() - origin) * stretch + corner)

    def _even(self, axis: int, values: ArrayLike) -> Any:
        side = self.sides[axis]
        if side["scale"] == "linear":
            return values
        return SCALES[side["scale"]][0](np.divide(values, side["unit"]))
