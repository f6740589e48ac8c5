import base64
import gc
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ipywidgets.widgets.widget import _instances as open_widgets
from matplotlib.figure import Figure
from PIL import Image

import lessons_lib as ll
from lessons_lib.live.engine import Dots, Label, Line, Scene, Slider, Timeline, View, notebook
from lessons_lib.live.engine.canvas import Session
from lessons_lib.live.engine.shapes import Panel, shape_of
from lessons_lib.plots import style

X, Y = [1, 2, 3], [3, 5, 7]


def unit_square():
    figure, (ax,) = style.panels()
    ax.set(xlim=(0, 1), ylim=(0, 1))
    return figure, ax


def test_an_error_is_shown_and_clears_on_recovery():
    figure, ax = unit_square()
    view = View(
        figure,
        lambda k: Scene({"dot": Dots(ax, 1 / k, 0.5)}, f"k is {k}"),
        [Slider("k", "k", 2, 0, 5, 1)],
        "A dot",
    )
    session = Session(view)
    session.inputs["k"].value = 0
    assert "ZeroDivisionError" in session.canvas.frame["error"]
    session.inputs["k"].value = 4
    assert (session.canvas.frame["error"], session.canvas.frame["text"]) == ("", "k is 4")


def test_a_drag_that_sets_two_sliders_draws_once():
    session = Session(ll.live.line.guess([2001, 2002, 2003], Y))
    frames, before = [], dict(session.view.values)
    session.canvas.observe(frames.append, "frame")
    session.answer({"kind": "drag", "key": "tilt", "at": [600, 60], "id": 1})
    after = {name: slider.value for name, slider in session.inputs.items()}
    assert len(frames) == 1
    assert after == session.view.values
    assert all(after[name] != before[name] for name in "mb")


def test_carried_marks_move_as_python_would_move_them():
    view = ll.live.line.guess(X, Y, m=1, b=2)
    before = {shape["key"]: shape for shape in view.shapes}
    view.set(m=1.5)
    after = {shape["key"]: np.array(shape["pieces"]) for shape in view.shapes}
    moved = after["tilt"][0, 1] - before["tilt"]["pieces"][0][1]
    carried = before["line"]["pieces"] + moved * np.array(before["tilt"]["carries"]["y"]["line"])
    assert carried == pytest.approx(after["line"], abs=0.3)


def test_the_still_picture_has_the_mark_where_the_browser_would():
    figure, ax = unit_square()
    view = View(
        figure, lambda: Scene({"dot": Dots(ax, 0.25, 0.75, "#ff0000")}, "A dot"), [], "A dot"
    )
    image = Image.open(io.BytesIO(base64.b64decode(view.still()["image/png"]))).convert("RGB")
    rows, columns = np.nonzero(np.abs(np.asarray(image, int) - (255, 0, 0)).max(axis=2) < 30)
    left, top, width, height = view.panels[ax].box
    expected = [left + width / 4, top + height / 4]
    assert [columns.mean() / 2, rows.mean() / 2] == pytest.approx(expected, abs=1)
    assert view.shapes[0]["pieces"] == [pytest.approx(expected, abs=0.1)]


_, AX = unit_square()


@given(st.floats(0.01, 1.5), st.floats(2, 250))
def test_a_line_to_a_far_point_keeps_its_direction(angle, power):
    panel, reach = Panel(AX), 10**power
    line = Line(AX, [0.5, 0.5 + reach * np.cos(angle)], [0.5, 0.5 + reach * np.sin(angle)])
    with np.errstate(all="ignore"):
        (piece,) = shape_of(line, panel)["pieces"]
    x, y = panel.data(*piece[2:])
    assert max(map(abs, piece)) < 10_000
    assert np.arctan2(y - 0.5, x - 0.5) == pytest.approx(angle, abs=1e-3)


def test_a_label_off_the_panel_is_not_drawn():
    assert shape_of(Label(AX, 2, 2, text="far"), Panel(AX))["pieces"] == []


@given(st.integers(1, 10**7), st.booleans())
def test_playback_runs_from_the_first_step_to_the_last(last, accelerate):
    stops = Timeline(last, accelerate=accelerate).stops
    assert (stops[0], stops[-1]) == (0, last)
    assert len(stops) <= 100
    assert stops == sorted(set(stops))


def test_showing_a_view_again_leaks_no_widgets_or_figures(monkeypatch):
    monkeypatch.setattr(notebook, "display", lambda *_, **__: None)

    def alive_after(runs):
        for _ in range(runs):
            ll.live.line.guess(X, Y)._ipython_display_()
        gc.collect()
        return len(open_widgets), sum(type(item) is Figure for item in gc.get_objects())

    assert alive_after(2) == alive_after(4)


def test_names_stay_text(monkeypatch):
    outputs = []
    monkeypatch.setattr(notebook, "display", lambda output, **_: outputs.append(output))
    ll.live.line.guess(X, Y, (r"$\broken$", '<b>"a"</b>'))._ipython_display_()
    assert "<b>" not in outputs[0]["text/html"]
    assert "&lt;b&gt;&quot;a&quot;" in outputs[0]["text/html"]


def test_what_handles_carry_is_sent_once_a_slider_rests():
    session = Session(ll.live.line.guess(X, Y))
    session.inputs["m"].value = 2
    assert session.canvas.frame["hurried"]
    session.answer({"kind": "carry", "id": 1})
    carriers = [shape["key"] for shape in session.canvas.frame["shapes"] if "carries" in shape]
    assert carriers == ["lift", "tilt"]
    assert session.view.values["m"] == 2


@pytest.mark.parametrize("scale", ["linear", "log", "asinh"])
def test_marks_land_where_matplotlib_would_put_them(scale):
    figure, (ax,) = style.panels()
    ax.set(yscale=scale, xlim=(5, -5), ylim=(1, 1000))
    x, y = ax.transData.transform((2, 30))
    assert Panel(ax).pixels(Dots(ax, 2, 30))[0, 0] == pytest.approx([x, figure.bbox.height - y])
