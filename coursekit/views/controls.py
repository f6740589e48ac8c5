"""The controls of a view. Each sets the value called `name`, and describes itself as data."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.views.marks import Values
from coursekit.views.typed import readings
from lessons_lib import wording


class Control:
    name: str
    label: str
    value: Any

    def clean(self, value: Any) -> Any:
        """Return the nearest value that this control can show."""
        return value

    def described(self) -> Values:
        """Return what the browser needs to build the control."""
        raise NotImplementedError

    def shown(self, value: Any) -> Any:
        """Return what the browser needs to make it show `value`."""
        return value


class Ranged(Control):
    """A track to slide along, beside a box to type in."""

    low: float
    high: float

    @property
    def whole(self) -> bool:
        return False

    def nudged(self, value: float, steps: int) -> float:
        raise NotImplementedError

    def place(self, value: float) -> float:
        """Return where a value lies on the track."""
        return float(value)

    def at(self, place: float) -> float:
        """Return the value for a place on the track."""
        raise NotImplementedError

    def kept(self, value: float) -> float:
        """Return a typed value to as many digits as are kept, which may be finer than a step."""
        return round(value) if self.whole else float(f"{value:.9g}")

    def written(self, value: float) -> str:
        return wording.number(value, 9)

    def read(self, text: str) -> tuple[float | None, str]:
        """Return the value that was typed, if any, and a remark unless it is plainly that."""
        meant, ends = readings(text), f"{self.written(self.low)} to {self.written(self.high)}"
        if not meant:
            return None, f"“{text[:30]}” is not a number. Type one from {ends}."
        possible = [
            value
            for value in meant
            if self.low <= value <= self.high and (value.is_integer() or not self.whole)
        ]
        asked = (possible or meant)[0]
        value = self.kept(min(max(asked, self.low), self.high))
        now = self.written(value)
        if not self.low <= asked <= self.high:
            return value, f"{text[:30]} is outside {ends}, so it is set to {now}."
        if len(possible) > 1:
            this, other = (wording.number(way, 9).replace(",", "") for way in possible)
            return value, f"{text} was read as {this}. If you meant {other}, type that."
        if value != asked:
            return value, f"{text[:30]} was rounded to {now}."
        return value, "" if asked == meant[0] else f"{text} was read as {now}."

    def described(self) -> Values:
        track = {"min": self.place(self.low), "max": self.place(self.high)}
        examples = [self.low, self.high, self.nudged(self.low, 1), self.nudged(self.high, -1)]
        return {
            "kind": "slider",
            "name": self.name,
            "label": self.label,
            "track": track | {"step": 1 if self.whole else "any"},
            "width": max(len(self.written(self.clean(value))) for value in examples),
        }

    def shown(self, value: float) -> Values:
        return {"place": self.place(value), "text": self.written(value)}


@dataclass
class Slider(Ranged):
    """Its values are whole numbers if `step` is an int."""

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float
    # How much finer than `step` a value that is set by a handle may be.
    extra_digits: int = 0

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int)

    def clean(self, value: float) -> float:
        decimals = max(0, self.extra_digits - math.floor(math.log10(self.step)))
        value = round(min(max(float(value), self.low), self.high), decimals) + 0.0
        return int(value) if self.whole else value

    def nudged(self, value: float, steps: int) -> float:
        return (round(value / self.step) + steps) * self.step

    def at(self, place: float) -> float:
        return self.nudged(place, 0) if self.low < place < self.high else place


@dataclass
class RateSlider(Ranged):
    """A logarithmic slider, to three significant digits, or four if they are typed."""

    name: str
    label: str
    value: float
    low: float
    high: float

    def clean(self, value: float) -> float:
        return float(f"{min(max(value, self.low), self.high):.3g}")

    def nudged(self, value: float, steps: int) -> float:
        return 10 ** ((round(50 * math.log10(value)) + steps) / 50)

    def place(self, value: float) -> float:
        return math.log10(value)

    def at(self, place: float) -> float:
        return 10**place

    def kept(self, value: float) -> float:
        return float(f"{value:.4g}")

    def written(self, value: float) -> str:
        return wording.typed(value)


@dataclass
class Timeline(Ranged):
    """Play, pause, step and scrub the value `step`, from `first` to `last`. It opens at the end."""

    last: int
    first: int = 0
    label: str = "Step"
    # Most happens early in a descent, so playback starts step by step and speeds up.
    accelerate: bool = True
    autoplay: bool = False

    name = "step"
    whole = True

    def __post_init__(self) -> None:
        self.low, self.high, self.value = self.first, self.last, self.last

    @cached_property
    def stops(self) -> list[int]:
        """The steps that playback passes through, at most a hundred of them."""
        span = self.last - self.first
        spaced = np.geomspace(15, span + 15, 100) - 15
        if not self.accelerate:
            spaced = np.linspace(0, span, 100)
        return (self.first + np.unique(spaced.round()).astype(int)).tolist()

    def clean(self, value: float) -> int:
        return int(min(max(value, self.first), self.last))

    def nudged(self, value: float, steps: int) -> float:
        return value + steps

    def place(self, value: float) -> float:
        return bisect_right(self.stops, value) - 1

    def at(self, place: float) -> float:
        return self.stops[round(place)]

    def described(self) -> Values:
        return super().described() | {"kind": "timeline", "autoplay": self.autoplay}


@dataclass
class Toggle(Control):
    name: str
    label: str
    value: bool

    def described(self) -> Values:
        return {"kind": "toggle", "name": self.name, "label": self.label}


@dataclass
class Choice(Control):
    name: str
    label: str
    value: str
    options: Sequence[str]

    def described(self) -> Values:
        options = list(self.options)
        return {"kind": "choice", "name": self.name, "label": self.label, "options": options}


@dataclass
class Button:
    """`press` takes the present values and returns those that change.

    It is dimmed while `is_spent` is true of them, which is when a press would do nothing.
    One that `rewinds` takes a timeline that is playing back to its start.
    """

    label: str
    press: Callable[[Values], Values]
    is_spent: Callable[[Values], bool] = lambda _: False
    rewinds: bool = True

    def described(self) -> Values:
        return {"kind": "button", "label": self.label, "rewinds": self.rewinds}
