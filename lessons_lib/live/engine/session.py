"""The running part of a view: a message comes in, and a frame goes out. It needs NumPy alone."""

import json
import re
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast

import numpy as np

from lessons_lib.live.engine.background import Background
from lessons_lib.live.engine.controls import Button, Control, Ranged, Timeline
from lessons_lib.live.engine.marks import Handle, Place, Scene, Values
from lessons_lib.live.engine.panel import Panel
from lessons_lib.live.engine.shapes import Shape, flat, shapes_of
from lessons_lib.plots import style


class Explained(Exception):
    """A failure inside a view whose message is written for the learner. Any other is a bug."""


@dataclass(frozen=True)
class Drawing:
    """After a failure it holds the last good picture, beside the `failure`."""

    scene: Scene = field(default_factory=lambda: Scene({}, ""))
    shapes: list[Shape] = field(default_factory=list)
    failure: Exception | None = None


class Session:
    """`draw` takes every value by name: one for each control, those in `state`, and `step` if
    there is a timeline. `remember` runs after each change, and returns more changes, such as a
    best score so far. `lines` of text are reserved under the picture.
    """

    def __init__(
        self,
        figure: Background | style.Figure,
        draw: Callable[..., Scene],
        controls: Sequence[Control | Button],
        alt: str,
        *,
        state: Values | None = None,
        timeline: Timeline | None = None,
        remember: Callable[[Values], Values] = lambda _: {},
        lines: int = 2,
    ) -> None:
        self.draw, self.controls, self.alt = draw, controls, alt
        self.timeline, self.remember, self.lines = timeline, remember, lines
        self._names: Sequence[Place]
        if isinstance(figure, Background):
            self.background, self._names = figure, figure.panels
        else:
            self.background, self._names = Background(lambda: figure, len(figure.axes)), figure.axes
        self._valued = {c.name: c for c in (timeline, *controls) if isinstance(c, Control)}
        self._start = {name: c.clean(c.value) for name, c in self._valued.items()} | (state or {})
        self.values: Values = self._start | remember(self._start)
        self._drawing: Drawing | None = None
        self._edition = 0  # A film is good for as long as this stays the same.

    @cached_property
    def panels(self) -> Mapping[Place, Panel]:
        self.background.layout()
        return dict(zip(self._names, self.background.panels, strict=True))

    @property
    def drawing(self) -> Drawing:
        return self._drawing or self._apply(dict)

    @property
    def scene(self) -> Scene:
        return self.drawing.scene

    @property
    def shapes(self) -> list[Shape]:
        return self.drawing.shapes

    @property
    def error(self) -> str:
        return explain(self.drawing.failure) if self.drawing.failure else ""

    def set(self, **changes: Any) -> None:
        """Change some values, and draw once."""
        self._check_names(changes)
        self._apply(lambda: self._cleaned(changes))

    def reset(self) -> None:
        self.set(**self._start)

    def press(self, label: str) -> None:
        button = next(c for c in self.controls if isinstance(c, Button) and c.label == label)
        self._apply(lambda: self._cleaned(button.press(dict(self.values))))

    def setup(self) -> Values:
        """Return all that the browser needs to build the view, but for its background picture."""
        return {
            "size": self.background.layout()["size"],
            "panels": [panel.box for panel in self.panels.values()],
            "alt": self.alt,
            "lines": self.lines,
            "textSize": style.TEXT,
            "controls": [c.described() for c in (self.timeline, *self.controls) if c],
            "frame": self.answer({"kind": "show", "carry": True}),
        }

    def answer(self, message: Values) -> Values:
        """Act on a message from the browser, and return the frame to show."""
        began, kind, more = time.perf_counter(), message["kind"], Values()
        if kind == "reset":
            self.reset()
        elif kind == "press":
            self.press(message["label"])
        elif kind == "type":
            more["remark"] = self._type(message["name"], message["text"])
        elif kind == "film":
            try:
                more["film"] = self.film()
            except Exception as error:
                self._drawing = replace(self.drawing, failure=error)
        elif kind != "show":
            self._apply(lambda: self._cleaned(self._changes(message)))
        if message.get("ahead") and not self.error:
            more["ahead"] = {message["ahead"]: self._next_frames(message["ahead"])}
        if message.get("carry") and not self.error:
            more["carries"] = self.carries(message.get("key"))
        return more | {
            **self._frame(self.values, self.drawing),
            "id": message.get("id"),
            "error": self.error,
            "clickable": [name in self.scene.clicks for name in self.panels],
            "edition": self._edition,
            "took": round(1000 * (time.perf_counter() - began), 1),
        }

    def film(self) -> list[Values]:
        """Return a frame for each stop of the timeline, for the browser to play by itself."""
        frames, before = [], Values()
        for step in self.timeline.stops if self.timeline else []:
            frame = self._preview({"step": step})
            shapes = {shape["key"]: shape for shape in frame["shapes"]}
            # A shape that has not changed is sent as its key alone.
            sent = [key if before.get(key) == shape else shape for key, shape in shapes.items()]
            frames.append(frame | {"shapes": sent})
            before = shapes
        return frames

    def carries(self, only: str | None = None) -> Values:
        """For each handle, tell how far the points that it carries move when it moves one pixel.

        That takes further drawings, so the browser asks for it only now and then.
        """
        nudge, marks, found = 0.01, self.scene.marks, Values()
        for name, handle in marks.items():
            if not (isinstance(handle, Handle) and handle.carries and only in (None, name)):
                continue
            panel = self.panels[handle.ax]
            for axis in handle.along:
                at = panel.pixels(handle.x, handle.y)[0, 0] + nudge * (np.array(["x", "y"]) == axis)
                rates = found.setdefault(name, {})[axis] = {}
                # If the nudged drawing fails, so will the drag, which then says why.
                with np.errstate(all="ignore"), suppress(Exception):
                    nudged = self.draw(**self.values | handle.move(*panel.data(*at))).marks
                    for key in set(handle.carries) & nudged.keys() & marks.keys():
                        on = self.panels[marks[key].ax]
                        before, after = (on.pixels(m[key].x, m[key].y) for m in (marks, nudged))
                        if before.shape == after.shape and np.isfinite(after - before).all():
                            rates[key] = flat(((after - before) / nudge).round(3))
        return found

    def _next_frames(self, name: str) -> dict[int, Values]:
        """Return the frames one step each way, so that the next step need not wait for us."""
        control, frames = self._ranged(name), {}
        for by in (-1, 1):
            with suppress(Exception):  # The step itself will say why.
                frames[by] = self._preview(
                    {name: control.clean(control.nudged(self.values[name], by))}
                )
        return frames

    def _preview(self, changes: Values) -> Values:
        values = self.values | changes
        values |= self.remember(values)
        return self._frame(values, self._drawn(values))

    def _frame(self, values: Values, drawing: Drawing) -> Values:
        return {
            "shapes": drawing.shapes,
            "text": f"{drawing.scene.text} {drawing.scene.hint}".rstrip(),
            "controls": {name: c.shown(values[name]) for name, c in self._valued.items()},
        }

    def _drawn(self, values: Values) -> Drawing:
        panels = self.panels  # They must be placed before `draw` can use them.
        with np.errstate(all="ignore"):
            scene = self.draw(**values)
            return Drawing(scene, shapes_of(scene.marks, panels))

    def _apply(self, change: Callable[[], Values]) -> Drawing:
        """Make a change. A failure is kept in `error`, since a callback's would go unseen."""
        self.background.layout()  # A failure here is the view's own, and is raised.
        try:
            with np.errstate(all="ignore"):
                changes = change()
            self._edition += bool(changes.keys() - {"step"})
            self.values |= changes
            self.values |= self.remember(self.values)
            self._drawing = self._drawn(self.values)
        except Exception as error:
            self._drawing = replace(self._drawing or Drawing(), failure=error)
        return self._drawing

    def _check_names(self, changes: Values) -> None:
        if unknown := changes.keys() - self.values.keys():
            raise ValueError(f"This view has {sorted(self.values)}, but not {sorted(unknown)}.")

    def _cleaned(self, changes: Values) -> Values:
        return {
            name: self._valued[name].clean(value) if name in self._valued else value
            for name, value in changes.items()
        }

    def _ranged(self, name: str) -> Ranged:
        return cast(Ranged, self._valued[name])

    def _type(self, name: str, text: str) -> str:
        value, remark = self._ranged(name).read(text)
        if value is not None:
            self._apply(lambda: {name: value})
        return remark and f"{self._ranged(name).label}: {remark}"

    def _changes(self, message: Values) -> Values:
        kind, name = message["kind"], message.get("name", "")
        if kind == "choose":
            return {name: message["value"]}
        if kind == "slide":
            return {name: self._ranged(name).at(message["place"])}
        if kind == "nudge":
            return {name: self._ranged(name).nudged(self.values[name], message["by"])}
        if kind == "click":
            place = self._names[message["panel"]]
            return self.scene.clicks[place](*self.panels[place].data(*message["at"]))
        handle = self.scene.marks.get(message["key"])
        if not isinstance(handle, Handle):  # It was removed while the message was on its way.
            return {}
        if kind == "remove":
            return handle.remove() if handle.remove else {}
        # The browser has the handle to a tenth of a pixel. Where it has not moved, keep its digits.
        panel = self.panels[handle.ax]
        still = np.abs(panel.pixels(handle.x, handle.y)[0, 0] - message["at"]) < 0.06
        was = np.ravel([handle.x, handle.y])
        return handle.move(*np.where(still, was, panel.data(*message["at"])).tolist())


def packed(message: Values | list[Values]) -> str:
    """Return one string, since ipywidgets would walk and copy every number, at both ends."""
    return json.dumps(message, separators=(",", ":"), default=lambda value: value.item())


def explain(error: Exception) -> str:
    if isinstance(error, Explained):
        said = re.sub("`(.*?)`", r"“\1”", str(error))
        return f"{said} Mend it, run its cell, then run this cell again."
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{Path(f.filename).name}, line {f.lineno}, in {f.name}: {f.line}" for f in frames]
    said = f"This could not be drawn ({type(error).__name__}: {error})."
    return "\n".join([f"{said} Try another value, or Reset. Traceback:", *trace])
