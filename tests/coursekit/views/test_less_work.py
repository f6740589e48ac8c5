"""What is left out to save time must change nothing that is seen."""

import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from coursekit.figures import drawing, style
from coursekit.views import Dots, Handle, Label, Line, Scene, Slider, View, background
from coursekit.views.session import FRAMES_REMEMBERED


def dot_over_a_rail():
    behind = background()(lambda ax: ax.set(xlim=(0, 10), ylim=(0, 1)))
    (ax,) = behind.panels
    rail = Line(ax, [0, 10], [0.5, 0.5])

    def draw(k):
        return Scene({"rail": rail, "dot": Dots(ax, k, 0.5)}, f"k is {k}")

    return View(behind, draw, [Slider("k", "k", 2, 0, 10, 1)], "A dot")


def test_a_frame_names_the_shapes_that_the_browser_already_has():
    view = dot_over_a_rail()
    rail, _ = view.answer({"kind": "show", "id": 1})["shapes"]
    moved = view.answer({"kind": "nudge", "name": "k", "by": 1, "id": 2, "since": 1})
    assert moved["shapes"] == ["rail", {"key": "dot", "pieces": view.shapes[1]["pieces"]}]
    # Frame 2 may still be on its way, or be lost.
    assert view.answer({"kind": "show", "id": 3, "since": 1})["shapes"] == moved["shapes"]
    assert view.answer({"kind": "show", "id": 4, "since": 2})["shapes"] == ["rail", "dot"]
    for number in range(FRAMES_REMEMBERED):
        view.answer({"kind": "show", "id": 5 + number})
    assert view.answer({"kind": "show", "since": 4})["shapes"] == [rail, view.shapes[1]]


def test_a_frame_holds_only_the_parts_of_a_shape_that_changed():
    behind = background()(lambda ax: ax.set(xlim=(0, 10), ylim=(0, 1)))
    (ax,) = behind.panels

    def draw(k):
        mark = Label(ax, 5, 0.5, text=f"k is {k:g}") if k < 4 else Dots(ax, 5, 0.5)
        return Scene({"mark": mark}, "")

    view = View(behind, draw, [Slider("k", "k", 2, 0, 10, 1)], "A label, and then a dot")
    view.answer({"kind": "show", "id": 1})
    nudge = {"kind": "nudge", "name": "k", "by": 1, "since": 1}
    assert view.answer(nudge)["shapes"] == [{"key": "mark", "text": "k is 3"}]
    assert view.answer(nudge)["shapes"] == view.shapes  # Another kind of shape goes whole.


@pytest.mark.parametrize(("times", "drawings"), [(1, 1), (2, 3)])
def test_a_label_on_its_handle_is_carried_without_another_drawing(times, drawings):
    behind, drawn = background()(lambda ax: ax.set(xlim=(0, 10), ylim=(0, 10))), []
    (ax,) = behind.panels

    def draw(x, y):
        drawn.append(x)
        ring = Handle(ax, x, y, name="Ring", move=lambda x, y: {"x": x, "y": y}, carries=("name",))
        return Scene({"name": Label(ax, times * x, y, text="ring"), "ring": ring}, "")

    carries = View(behind, draw, [], "A ring", state={"x": 2, "y": 3}).carries()
    assert carries == {"ring": {"x": {"name": [[times, 0]]}, "y": {"name": [[0, 1]]}}}
    assert len(drawn) == drawings


def test_a_kept_mark_follows_its_panel_to_a_new_place():
    view = dot_over_a_rail()
    layout = view.background.layout()
    view.set(k=3)
    view.background.place(layout | {"panels": [layout["panels"][0] | {"box": [10, 0, 100, 40]}]})
    view.set(k=4)
    assert view.shapes[0]["pieces"] == [[10, 20, 110, 20]]


@pytest.mark.parametrize("size", [1e-7, 1, 123_456, 1e9])
def test_settling_leaves_every_word_where_matplotlib_would_put_it(size):
    def words(settle):
        figure, (ax, _) = style.panels(2)
        ax.set(xlim=(0, size), ylim=(-size, size), xlabel="Across", ylabel="Up")
        FigureCanvasAgg(figure)
        settle(figure)
        figure.draw_without_rendering()
        texts = [ax.xaxis.label, ax.yaxis.label, ax.xaxis.offsetText, *ax.get_yticklabels()[1:-1]]
        return np.array([text.get_window_extent().bounds for text in texts if text.get_text()])

    assert words(drawing.settle) == pytest.approx(words(lambda _: None), abs=0.01)


def test_a_picture_is_what_savefig_draws_and_leaves_its_figure_as_it_was():
    figure, (ax,) = style.panels()
    ax.scatter(*np.random.default_rng(0).random((2, 50)), color=style.OURS, alpha=0.5)
    ax.axhspan(0.2, 0.4, color=style.RESIDUAL)
    ax.plot(0.5, 0.9, "*", color=style.BEST, markersize=13)
    style.label(ax, "A title", "x", "y")
    canvas, plain = figure.canvas, io.BytesIO()
    ours = Image.open(io.BytesIO(drawing.png(figure))).convert("RGB")
    assert (figure.canvas, figure.dpi) == (canvas, style.DPI)
    figure.savefig(plain, dpi=2 * style.DPI)
    assert np.abs(np.asarray(ours, int) - Image.open(plain).convert("RGB")).mean() < 0.3
    # Each colour has a meaning, so even a small star must keep its own.
    assert {colour for _, colour in ours.getcolors()} >= {(255,) * 3, (194, 78, 0), (0, 120, 90)}


def test_no_pixel_of_a_many_coloured_picture_is_far_from_its_colour():
    figure, (ax,) = style.panels()
    rng = np.random.default_rng(0)
    for colour in (style.DATA, style.OURS, style.BEST, style.RESIDUAL, style.PATH):
        ax.plot(rng.random(8), color=colour)
    ax.plot(3, 0.5, "*", color=style.NEW, markersize=4)
    drawing.settle(figure)
    ours = Image.open(io.BytesIO(drawing.png(figure))).convert("RGB")
    figure.savefig(plain := io.BytesIO(), dpi=2 * style.DPI)
    assert np.abs(np.asarray(ours, int) - Image.open(plain).convert("RGB")).max() < 48
