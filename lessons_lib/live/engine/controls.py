"""The controls of a view. Each sets the value called `name`, through a real ipywidget."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets
import numpy as np
import traitlets

from lessons_lib.live.engine.marks import Values

# With continuous_update, a slider snaps any typed or dragged-in value to its own step and
# sends that back, late. It stays off, and `sliders.js` sends the learner's moves instead.
_SLIDER = {"continuous_update": False}


# By default Python also repeats each move to the browser, ahead of the picture that it caused.
class _PlainSlider(ipywidgets.FloatSlider):
    value = traitlets.CFloat().tag(sync=True, echo_update=False)


class _LogSlider(ipywidgets.FloatLogSlider):
    value = traitlets.CFloat(1).tag(sync=True, echo_update=False)


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    value: Any

    def clean(self, value: Any) -> Any:
        """Return the nearest value that this control can show."""
        return value

    def widget(self) -> ipywidgets.ValueWidget:
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Control):
    """Its values are whole numbers if `step` is an int."""

    low: float
    high: float
    step: float
    # How much finer than `step` a typed or dragged value may be.
    extra_digits: int = 0

    @property
    def decimals(self) -> int:
        return max(0, self.extra_digits - math.floor(math.log10(self.step)))

    def clean(self, value: float) -> float:
        value = round(min(max(float(value), self.low), self.high), self.decimals) + 0.0
        return int(value) if isinstance(self.step, int) else value

    def widget(self) -> ipywidgets.FloatSlider:
        return _PlainSlider(
            self.value,
            min=self.low,
            max=self.high,
            step=self.step,
            description=self.label,
            readout_format=f".{self.decimals}f",
            **_SLIDER,
        )


@dataclass(frozen=True)
class RateSlider(Control):
    """A logarithmic slider, to three significant digits. Click its number to type one."""

    low: float
    high: float

    def clean(self, value: float) -> float:
        return float(f"{min(max(value, self.low), self.high):.3g}")

    def widget(self) -> ipywidgets.FloatLogSlider:
        return _LogSlider(
            self.value,
            min=math.log10(self.low),
            max=math.log10(self.high),
            step=0.02,
            description=self.label,
            readout_format=".3",  # With no letter, trailing zeros are dropped.
            **_SLIDER,
        )


@dataclass(frozen=True)
class Toggle(Control):
    def widget(self) -> ipywidgets.Checkbox:
        return ipywidgets.Checkbox(self.value, description=self.label, indent=False)


@dataclass(frozen=True)
class Choice(Control):
    options: Sequence[str]

    def widget(self) -> ipywidgets.Dropdown:
        return ipywidgets.Dropdown(options=self.options, value=self.value, description=self.label)


@dataclass(frozen=True)
class Button:
    """`press` takes the present values and returns those that change."""

    label: str
    press: Callable[[Values], Values]


@dataclass(frozen=True)
class Timeline:
    """Play, pause, step and scrub the value `step`, from `first` to `last`. It opens at the end."""

    last: int
    first: int = 0
    label: str = "Step"
    # Most happens early in a descent, so playback starts step by step and speeds up.
    accelerate: bool = True
    autoplay: bool = False

    @property
    def stops(self) -> list[int]:
        """The steps that playback passes through, at most a hundred of them."""
        span = self.last - self.first
        spaced = np.geomspace(15, span + 15, 100) - 15
        if not self.accelerate:
            spaced = np.linspace(0, span, 100)
        return (self.first + np.unique(spaced.round()).astype(int)).tolist()

    def clean(self, value: float) -> int:
        return int(min(max(value, self.first), self.last))
