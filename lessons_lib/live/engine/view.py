"""A view: a still background, some controls, and a function from their values to a scene."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lessons_lib.checking.learner_code import LearnerError
from lessons_lib.live.engine.controls import Button, Control, Timeline
from lessons_lib.live.engine.marks import Handle, Scene, Values
from lessons_lib.live.engine.shapes import Panel, Shape, flat, shape_of
from lessons_lib.live.engine.still import painted
from lessons_lib.plots.picture import Picture


class View:
    """Shows itself as the last line of a cell. It needs no browser, so tests can drive it.

    `draw` takes every value by name: one for each control, those in `state`, and
    `step` if there is a timeline. `remember` runs after each change, and returns more
    changes, such as a best score so far. `lines` of text are reserved under the picture.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., Scene],
        controls: Sequence[Control | Button],
        alt: str,
        *,
        state: Values | None = None,
        timeline: Timeline | None = None,
        remember: Callable[[Values], Values] = lambda _: {},
        lines: int = 2,
    ) -> None:
        self.figure, self.draw, self.controls, self.alt = figure, draw, controls, alt
        self.timeline, self.remember, self.lines = timeline, remember, lines
        # Marks are placed in pixels, so the axes must not move again.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        self.panels = {ax: Panel(ax) for ax in figure.axes}

        valued = [control for control in controls if isinstance(control, Control)]
        self._cleaners = {control.name: control.clean for control in valued}
        self._start = {control.name: control.value for control in valued} | (state or {})
        if timeline:
            self._cleaners["step"] = timeline.clean
            self._start["step"] = timeline.last
        self.values: Values = dict(self._start)
        self.scene = Scene({}, "")
        self.shapes: list[Shape] = []
        self.error = ""
        self.reset()

    def set(self, **changes: Any) -> None:
        """Change some values, and draw once."""
        if unknown := changes.keys() - self.values.keys():
            raise ValueError(f"This view has {sorted(self.values)}, but not {sorted(unknown)}.")
        self.apply(lambda: changes)

    def reset(self) -> None:
        self.set(**self._start)

    def press(self, label: str) -> None:
        button = next(c for c in self.controls if isinstance(c, Button) and c.label == label)
        self.apply(lambda: button.press(dict(self.values)))

    def apply(self, change: Callable[[], Values], carry: bool = True) -> None:
        """Make a change. A failure is kept in `error`, since a callback's would go unseen.

        Finding what the handles `carry` takes further drawings, which a slider need not wait for.
        """
        try:
            with np.errstate(all="ignore"):
                for name, value in change().items():
                    self.values[name] = self._cleaners.get(name, lambda same: same)(value)
                self.values |= self.remember(self.values)
                scene = self.draw(**self.values)
                self.scene, self.shapes, self.error = scene, self._shapes(scene), ""
                if carry:
                    self._add_carried_marks()
        except Exception as error:
            self.error = explain(error)

    def film(self) -> list[Values]:
        """Return a frame for each stop of the timeline, for the browser to play by itself."""
        frames = []
        before: dict[str, Shape] = {}
        for step in self.timeline.stops if self.timeline else []:
            with np.errstate(all="ignore"):
                scene = self.draw(**self.values | {"step": step})
                shapes = {shape["key"]: shape for shape in self._shapes(scene)}
            # A shape that has not changed is sent as its key alone.
            sent = [key if before.get(key) == shape else shape for key, shape in shapes.items()]
            frames.append({"step": step, "text": scene.text, "shapes": sent})
            before = shapes
        return frames

    def _shapes(self, scene: Scene) -> list[Shape]:
        order = list(self.panels)
        return [
            {"key": key, "panel": order.index(mark.ax), **shape_of(mark, self.panels[mark.ax])}
            for key, mark in scene.marks.items()
        ]

    def _add_carried_marks(self) -> None:
        """Tell the browser how far each carried point moves when its handle moves one pixel."""
        nudge = 0.01
        for shape, handle in zip(self.shapes, self.scene.marks.values(), strict=True):
            if not (isinstance(handle, Handle) and handle.carries and shape["pieces"]):
                continue
            panel = self.panels[handle.ax]
            shape["carries"] = {}
            for axis in handle.along:
                place = panel.pixels(handle)[0, 0] + nudge * np.array([axis == "x", axis == "y"])
                nudged = self.draw(**self.values | handle.move(*panel.data(*place))).marks
                rates = shape["carries"][axis] = {}
                for key in set(handle.carries) & nudged.keys() & self.scene.marks.keys():
                    on = self.panels[nudged[key].ax]
                    before, after = on.pixels(self.scene.marks[key]), on.pixels(nudged[key])
                    if before.shape == after.shape and np.isfinite(after - before).all():
                        rates[key] = flat(((after - before) / nudge).round(3))

    def still(self) -> dict[str, str]:
        """Return the present picture as a notebook output."""
        with painted(self.figure, self.shapes):
            return Picture(self.figure, self.alt)._repr_mimebundle_()

    def _ipython_display_(self) -> None:
        from lessons_lib.live.engine.notebook import display_view  # Widgets are slow to import.

        display_view(self)


def explain(error: Exception) -> str:
    if isinstance(error, LearnerError):
        return f"{error} Mend it, run its cell, then run this cell again."
    return (
        f"This could not be drawn ({type(error).__name__}: {error}). Try another value, or Reset."
    )
