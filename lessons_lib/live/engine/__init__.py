"""What every live view is built from.

matplotlib draws what stands still, once. For each message from the browser, a `Session` works
out a frame of marks with NumPy alone. The script in `browser` lays them over that picture, and
between frames it only slides them along straight lines.
"""

from lessons_lib.live.engine.background import background
from lessons_lib.live.engine.controls import Button, Choice, RateSlider, Slider, Timeline, Toggle
from lessons_lib.live.engine.guess import Guess
from lessons_lib.live.engine.marks import (
    Arrows,
    Dots,
    Handle,
    Label,
    Line,
    Mark,
    Place,
    Polygons,
    Scene,
    Values,
    segments,
)
from lessons_lib.live.engine.panel import Panel
from lessons_lib.live.engine.session import Explained
from lessons_lib.live.engine.view import View

__all__ = [
    "Arrows",
    "Button",
    "Choice",
    "Dots",
    "Explained",
    "Guess",
    "Handle",
    "Label",
    "Line",
    "Mark",
    "Panel",
    "Place",
    "Polygons",
    "RateSlider",
    "Scene",
    "Slider",
    "Timeline",
    "Toggle",
    "Values",
    "View",
    "background",
    "segments",
]
