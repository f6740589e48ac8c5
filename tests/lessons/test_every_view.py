"""Work every control of every view in every lesson, by the messages that a browser sends."""

import json
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Bbox

from coursekit.course import lessons
from coursekit.figures.picture import Picture
from coursekit.figures.style import TEXT
from coursekit.views import Button, Handle, View
from coursekit.views.session import packed
from lesson_runner import run


def name_of(lesson):
    return f"lesson{lesson.number}"


@pytest.fixture(params=[lesson for lesson in lessons() if not lesson.is_project], ids=name_of)
def views(request):
    views = run(request.param.number, "solved").shown(View)
    assert views
    starts = [dict(view.values) for view in views]
    yield views
    for view, start in zip(views, starts, strict=True):
        view.set(**start)


@cache
def length(text):
    return TextPath((0, 0), text.replace("$", r"\$"), TEXT).vertices[:, 0].max()


def ink(shape):
    """Return where a label's letters are, by the font's own outlines."""
    (x, y), wide = shape["pieces"][0], length(shape["text"])
    left = x - wide * {"left": 0, "center": 0.5, "right": 1}[shape["align"]]
    return Bbox.from_bounds(left, y - TEXT / 2, wide, TEXT)


def drawn(view, **message):
    frame = json.loads(packed(view.answer({"kind": "show"} | message)), parse_constant=pytest.fail)
    assert frame["error"] == ""
    assert frame["text"]
    assert any(shape["pieces"] for shape in frame["shapes"])
    labels = [(s["text"], ink(s)) for s in frame["shapes"] if "text" in s and s["pieces"]]
    notes = [("", Bbox.from_bounds(*box)) for panel in view.panels.values() for box in panel.notes]
    for (one, here), (other, there) in combinations(labels + notes, 2):
        assert not (one and here.overlaps(there)), (one, other, view.values)
    return frame["shapes"], frame["text"]


def settings(control, places=2):
    """Return the messages that take a control from one end to the other."""
    name = control.get("name")
    if "track" in control:
        along = np.linspace(control["track"]["min"], control["track"]["max"], places).tolist()
        return [{"kind": "slide", "name": name, "place": place} for place in along]
    values = control.get("options", [False, True] * (control["kind"] == "toggle"))
    return [{"kind": "choose", "name": name, "value": value} for value in values]


def controls(view):
    return list(filter(settings, view.setup()["controls"]))


def test_each_control_changes_the_view_and_reset_restores_it(views):
    for view in views:
        start = drawn(view)
        for control in controls(view):
            pictures = {str(drawn(view, **message)) for message in settings(control)}
            assert len(pictures) == len(settings(control)), control["label"]
            for message in settings(control, 19):
                drawn(view, **message)
            assert drawn(view, kind="reset") == start


def test_what_a_box_shows_can_be_typed_back_and_each_arrow_key_counts(views):
    for view in views:
        for control in (control for control in controls(view) if "track" in control):
            name = control["name"]
            for message in settings(control, 7):
                shown = view.answer(message)["controls"][name]
                frame = view.answer({"kind": "type", "name": name, "text": shown["text"]})
                assert frame["controls"][name] == shown
                by = 1 if message["place"] < control["track"]["max"] else -1
                before = view.values[name]
                view.answer({"kind": "nudge", "name": name, "by": by})
                assert np.sign(view.values[name] - before) == by, (name, before)


def test_a_frame_that_is_worked_out_ahead_changes_nothing_and_comes_true(views):
    for view in views:
        for control in (control for control in controls(view) if "track" in control):
            back = {"kind": "nudge", "name": control["name"], "by": -1}
            for move in [*settings(control, 5), back]:
                before = dict(view.values)
                (ahead,) = view.answer({"kind": "show", "id": "now", "ahead": [move]})["ahead"]
                assert view.values == before
                frame = view.answer(move | {"since": "now"}) | {"move": move}
                assert ahead == {part: frame[part] for part in ahead}


@pytest.mark.parametrize("end", [0, -1])
def test_all_controls_at_one_end_with_buttons_and_playback(views, end):
    for view in views:
        for control in controls(view):
            drawn(view, **settings(control)[end])
        if timeline := view.timeline:
            film = view.answer({"kind": "film"})["film"]
            steps = [film[k]["controls"]["step"]["text"] for k in (0, -1)]
            assert steps == [f"{timeline.first:,}", f"{timeline.last:,}"]
            json.loads(packed(film), parse_constant=pytest.fail)
        for button in (control for control in view.controls if isinstance(control, Button)):
            for _ in range(5):
                drawn(view, kind="press", label=button.label)


def test_handles_and_clicks_reach_every_corner(views):
    for view in views:
        start, panels = drawn(view), list(view.panels)
        handles = [(k, m.ax) for k, m in view.scene.marks.items() if isinstance(m, Handle)]
        actions = [({"kind": "drag", "key": key}, ax) for key, ax in handles[:4]]
        actions += [({"kind": "click", "panel": panels.index(ax)}, ax) for ax in view.scene.clicks]
        for message, ax in actions:
            left, top, width, height = view.panels[ax].box
            for at in [(x, y) for x in (left, left + width) for y in (top, top + height)]:
                assert drawn(view, **message, at=at, carry=True) != start
                view.reset()


@pytest.mark.parametrize("lesson", lessons(), ids=name_of)
def test_figure_text_is_large_enough_and_inside_the_figure(lesson):
    pictures = run(lesson.number, "solved").shown(View | Picture)
    assert pictures
    for shown in pictures:
        figure = shown.figure
        figure.draw_without_rendering()
        texts = [*figure.texts]
        for ax in figure.axes:
            texts += [child for child in ax.get_children() if isinstance(child, Text)]
            texts += [ax.xaxis.label, ax.yaxis.label]
        for text in (text for text in texts if text.get_text() and text.get_visible()):
            assert text.get_fontsize() >= 10.5, text
            assert figure.bbox.padded(1).count_contains(text.get_window_extent().corners()) == 4, (
                text
            )
