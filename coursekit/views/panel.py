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


class _Side:
    """It begins at the pixel `start`, and runs for `length` pixels from one limit to the other."""

    def __init__(self, start: float, length: float, limits: Range, scale: str, unit: float) -> None:
        self._start, self._scale, self._unit = start, scale, unit
        self._origin, end = self._even(limits).tolist()
        self._stretch = length / (end - self._origin)

    def pixels(self, values: ArrayLike) -> Any:
        return (self._even(values) - self._origin) * self._stretch + self._start

    def value(self, pixel: float) -> float:
        even = (pixel - self._start) / self._stretch + self._origin
        return float(SCALES[self._scale][1](even) * self._unit)

    def _even(self, values: ArrayLike) -> Any:
        # For a single number, NumPy is many times slower than plain Python.
        numbers = values if isinstance(values, float | int) else np.asarray(values, dtype=float)
        return numbers if self._scale == "linear" else SCALES[self._scale][0](numbers / self._unit)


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
        left, top, width, height = box
        self._across = _Side(left, width, **sides[0])
        self._up = _Side(top + height, -height, **sides[1])

    # These two have matplotlib's names, so that a mark's helper can take an Axes instead.
    def get_xlim(self) -> Range:
        return tuple(self.sides[0]["limits"])

    def get_ylim(self) -> Range:
        return tuple(self.sides[1]["limits"])

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Return points of the data as pixels, shaped (pieces, points, 2)."""
        points = np.empty((*(1, 1, *np.broadcast(x, y).shape)[-2:], 2))
        points[..., 0], points[..., 1] = self._across.pixels(x), self._up.pixels(y)
        return points

    def pixel(self, x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
        return np.asarray(self._across.pixels(x)).item(), np.asarray(self._up.pixels(y)).item()

    def data(self, x: float, y: float) -> tuple[float, float]:
        return self._across.value(x), self._up.value(y)

    def holds(self, points: Array, margin: float = 0) -> Any:
        within = (points >= self.low - margin) & (points <= self.high + margin)
        return within[..., 0] & within[..., 1]
