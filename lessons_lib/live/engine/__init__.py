"""What every live view is built from.

matplotlib draws what stands still, once. Python works out marks from the controls'
values; the browser lays them over that picture and does no mathematics of its own.
"""

from lessons_lib.live.engine.controls import (
    Button,
    Choice,
    RateSlider,
    Slider,
    Timeline,
    Toggle,
)
from lessons_lib.live.engine.marks import (
    Arrows,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Polygons,
    Scene,
    Values,
    segments,
)
from lessons_lib.live.engine.view import View

__all__ = [
    "Arrows",
    "Button",
    "Choice",
    "Dots",
    "Handle",
    "Label",
    "Line",
    "Mark",
    "Polygons",
    "RateSlider",
    "Scene",
    "Slider",
    "Timeline",
    "Toggle",
    "Values",
    "View",
    "segments",
]
