"""The widgets of one displayed view, and the messages between them and the browser."""

import base64
import io
import json
import re
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lessons_lib.live.engine.controls import Button, Control, RateSlider, Slider
from lessons_lib.live.engine.marks import Handle, Values
from lessons_lib.live.engine.view import View, explain
from lessons_lib.plots import style

BROWSER = Path(__file__).parent / "browser"


def _joined(pattern: str) -> str:
    """Join the files, since anywidget loads one script and cannot follow relative imports."""
    joined = "\n".join(path.read_text("utf-8") for path in sorted(BROWSER.glob(pattern)))
    return re.sub(r"^import .*$", "", joined, flags=re.MULTILINE)


def _packed(message: Values) -> str:
    """Send one string, since ipywidgets would walk and copy every number, at both ends."""
    return json.dumps(message, separators=(",", ":"))


class Canvas(anywidget.AnyWidget):
    _esm = _joined("*.js")
    _css = _joined("*.css")

    setup = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True, to_json=lambda frame, _: _packed(frame))


class Session:
    """Keeps a view and its widgets in step."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._edition = 0
        self._pushing = False
        self.inputs: dict[str, ipywidgets.ValueWidget] = {}
        self.buttons: dict[str, ipywidgets.Button] = {}
        row = [self._widget(control) for control in view.controls]
        row.append(self._button("Reset", view.reset))
        self.canvas = Canvas(setup=self._setup())
        self.canvas.on_msg(
            lambda _, message, buffers: self.canvas.send(_packed(self.answer(message)))
        )
        self._row = ipywidgets.Box(row).add_class("ll-controls")
        self.box = ipywidgets.VBox([self.canvas, self._row]).add_class("ll-view")
        self._push()

    def _widget(self, control: Control | Button) -> ipywidgets.Widget:
        if isinstance(control, Button):
            return self._button(control.label, partial(self.view.press, control.label))

        def moved(change: Any) -> None:
            if not self._pushing:
                self.view.apply(lambda: {control.name: change.new}, carry=False)
                self._push(hurried=True)

        self.inputs[control.name] = widget = control.widget()
        widget.observe(moved, "value")
        return widget

    def _button(self, label: str, action: Any) -> ipywidgets.Button:
        def pressed(_: Any) -> None:
            action()
            self._push(pause=True)

        self.buttons[label] = button = ipywidgets.Button(description=label)
        button.on_click(pressed)
        return button

    def _setup(self) -> Values:
        view, svg = self.view, io.BytesIO()
        view.figure.savefig(svg, format="svg", dpi=2 * style.DPI)
        sliders = [c for c in view.controls if isinstance(c, Slider | RateSlider)]
        timeline = view.timeline and vars(view.timeline) | {"stops": view.timeline.stops}
        return {
            "background": "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode(),
            "size": [round(side) for side in view.figure.bbox.size],
            "panels": [panel.box for panel in view.panels.values()],
            "alt": view.alt,
            "lines": view.lines,
            "textSize": style.TEXT,
            "sliders": [self.inputs[slider.name].model_id for slider in sliders],
            "timeline": timeline,
        }

    def _push(self, same_film: bool = False, pause: bool = False, hurried: bool = False) -> None:
        view = self.view
        self._edition += not same_film
        self.canvas.frame = {
            "shapes": view.shapes,
            "text": view.scene.text,
            "error": view.error,
            "step": view.values.get("step"),
            "clickable": [ax in view.scene.clicks for ax in view.panels],
            "edition": self._edition,
            "pause": pause,
            "hurried": hurried,
        }
        self._pushing = True
        try:
            for control in view.controls:
                if isinstance(control, Control):
                    widget, value = self.inputs[control.name], view.values[control.name]
                    if control.clean(widget.value) != value:
                        widget.value = value
        finally:
            self._pushing = False

    def answer(self, message: Values) -> Values:
        """Act on a message from the browser. It sends the next only after this reply."""
        if message["kind"] == "film":
            try:
                return {"id": message["id"], "film": self.view.film(), "edition": self._edition}
            except Exception as error:
                self.view.error = explain(error)
                self._push(pause=True)
        elif message["kind"] != "ping":
            self.view.apply(lambda: self._changes(message))
            self._push(same_film=message["kind"] in ("step", "carry"))
        return {"id": message["id"]}

    def _changes(self, message: Values) -> Values:
        view, kind = self.view, message["kind"]
        if kind == "carry":
            return {}
        if kind == "step":
            return {"step": message["step"]}
        if kind == "click":
            ax = list(view.panels)[message["panel"]]
            return view.scene.clicks[ax](*view.panels[ax].data(*message["at"]))
        handle = view.scene.marks.get(message["key"])
        if not isinstance(handle, Handle):  # It was removed while the message was on its way.
            return {}
        if kind == "remove":
            return handle.remove() if handle.remove else {}
        return handle.move(*view.panels[handle.ax].data(*message["at"]))

    def close(self) -> None:
        for widget in (self.box, self._row, self.canvas, *self._row.children):
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()
