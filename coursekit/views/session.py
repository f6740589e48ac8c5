"""A view's side of its talk with the browser: a message comes in, and a frame goes out."""

import json
import time
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import cast

import numpy as np

from coursekit.figures import style
from coursekit.views.controls import Button, Ranged
from coursekit.views.dragging import carried_by, dragged
from coursekit.views.marks import Handle, Scene, Values
from coursekit.views.shapes import Shape
from coursekit.views.state import Drawing, State

DRAG_STOPS = 60
# Enough for all the frames that can be on their way to a distant browser.
FRAMES_REMEMBERED = 24
_MANY_NUMBERS = 60
_MOST_IN_TWO_BYTES = 2**15 - 1


class Session(State):
    """It needs NumPy alone, so it also runs in a page of the site."""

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
        began, kind = time.perf_counter(), message["kind"]
        more = Values()  # What this frame holds besides what every frame does.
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
            more["ahead"] = self._frames_ahead(message["ahead"])
        if message.get("carry") and not self.error:
            more["carries"] = self.carries(message.get("key"))
        return more | {
            **self._frame(self.values, self.drawing),
            "shapes": self._news(message),
            "id": message.get("id"),
            "error": self.error,
            "clickable": [name in self.scene.clicks for name in self.panels],
            "spent": [
                c.label for c in self.controls if isinstance(c, Button) and c.is_spent(self.values)
            ],
            "edition": self._edition,
            "took": round(1000 * (time.perf_counter() - began), 1),
        }

    def film(self) -> list[Values]:
        """Return a frame for each stop of the timeline, for the browser to play by itself."""
        frames, before = [], list[Shape]()
        for step in self.timeline.stops if self.timeline else []:
            frame = self._preview({"step": step})
            frames.append(frame | {"shapes": _shortened(frame["shapes"], before)})
            before = frame["shapes"]
        return frames

    def drags(self) -> dict[str, list[Values]]:
        """For each handle, return frames with it at even places along its way across the panel.

        They stand in where there is no Python. A handle that is free both ways goes up and down.
        """
        recorded = {}
        for key, mark in self.scene.marks.items():
            if isinstance(mark, Handle):
                panel, axis = self.panels[mark.ax], 0 if mark.along == "x" else 1
                places = np.tile(panel.pixels(mark.x, mark.y)[0, 0], (DRAG_STOPS, 1))
                places[:, axis] = np.linspace(panel.low[axis], panel.high[axis], DRAG_STOPS)
                changes = (self._cleaned(dragged(mark, panel, at)) for at in places.tolist())
                recorded[key] = [self._preview(change) for change in changes]
        return recorded

    def carries(self, only: str | None = None) -> Values:
        """For each handle, tell how far the points that it carries move when it moves one pixel.

        That takes further drawings, so the browser asks for it only now and then.
        """

        def redraw(changes: Values) -> Scene:
            return self.draw(**self.values | changes)

        return {
            key: carried_by(mark, self.scene.marks, self.panels, redraw)
            for key, mark in self.scene.marks.items()
            if isinstance(mark, Handle) and mark.carries and only in (None, key)
        }

    @cached_property
    def _sent(self) -> dict[object, list[Shape]]:
        """The shapes of the latest frames, by their ids."""
        return {}

    def _news(self, message: Values) -> list[Shape | str]:
        """Return the shapes to send. `since` is the id of a frame that the browser has."""
        before = self._sent.get(message.get("since"), [])
        if "id" in message:
            self._sent[message["id"]] = self.shapes
        if len(self._sent) > FRAMES_REMEMBERED:
            del self._sent[next(iter(self._sent))]
        news = _shortened(self.shapes, before)
        return [_compact(shape) for shape in news] if before else news

    def _frames_ahead(self, moves: list[Values]) -> list[Values]:
        """Return the frames of moves that may come next, so that those need not wait for us."""
        frames = []
        for move in moves:
            with suppress(Exception):  # The move itself will say why.
                frame = self._preview(self._cleaned(self._changes(move)))
                shapes = [_compact(shape) for shape in _shortened(frame["shapes"], self.shapes)]
                frames.append(frame | {"move": move, "shapes": shapes})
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

    def _ranged(self, name: str) -> Ranged:
        return cast(Ranged, self._valued[name])

    def _type(self, name: str, text: str) -> str:
        value, remark = self._ranged(name).read(text)
        if value is not None:
            self._apply(lambda: {name: value})
        return f"{self._ranged(name).label}: {remark}" if remark else ""

    def _changes(self, message: Values) -> Values:
        kind, name = message["kind"], message.get("name", "")
        if kind == "choose":
            return {name: message["value"]}
        if kind == "slide":
            return {name: self._ranged(name).at(message["place"])}
        if kind == "nudge":
            return {name: self._ranged(name).nudged(self.values[name], message["by"])}
        if kind == "click":
            place = self._places[message["panel"]]
            return self.scene.clicks[place](*self.panels[place].data(*message["at"]))
        handle = self.scene.marks.get(message["key"])
        if not isinstance(handle, Handle):  # It was removed while the message was on its way.
            return {}
        if kind == "remove":
            return handle.remove() if handle.remove else {}
        return dragged(handle, self.panels[handle.ax], message["at"])


def _shortened(shapes: list[Shape], before: list[Shape]) -> list[Shape | str]:
    """Of a shape that the browser has, send only its key and the parts that have changed."""
    known = {shape["key"]: shape for shape in before}

    def shortened(shape: Shape) -> Shape | str:
        key = shape["key"]
        earlier = known.get(key, {})
        if earlier == shape:
            return key
        if earlier.keys() != shape.keys() or earlier["kind"] != shape["kind"]:
            return shape
        return {"key": key} | {part: now for part, now in shape.items() if now != earlier[part]}

    return [shortened(shape) for shape in shapes]


def _compact(shape: Shape | str) -> Shape | str:
    """Writing out thousands of decimals takes as long as drawing them, so they go as bytes.

    Each number is a count of tenths of a pixel, in two bytes. `unpack` in `timeline.js` reads it.
    """
    if isinstance(shape, str) or sum(map(len, shape.get("pieces", []))) < _MANY_NUMBERS:
        return shape
    tenths = np.rint(10 * np.array(shape["pieces"], dtype=float))
    if np.abs(tenths).max() > _MOST_IN_TWO_BYTES:  # It reaches far off the picture.
        return shape
    text = b64encode(tenths.astype("<i2").data).decode()
    return shape | {"pieces": {"count": len(tenths), "tenths": text}}


def packed(message: Values | list[Values]) -> str:
    """Return one string, since ipywidgets would walk and copy every number, at both ends."""
    return json.dumps(message, separators=(",", ":"), default=lambda value: value.item())
