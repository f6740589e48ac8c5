"""Work every control of every view in every lesson, through its real widgets."""

import json

import pytest
from matplotlib.text import Text

from lesson_runner import run
from lesson_source import lessons
from lessons_lib.live.engine import Choice, Handle, RateSlider, Slider, Toggle, View
from lessons_lib.live.engine.canvas import Session
from lessons_lib.plots.picture import Picture


@pytest.fixture(params=lessons(), ids=lambda lesson: f"lesson{lesson.number}")
def lesson_run(request):
    return run(request.param.number, "solved")


@pytest.fixture
def sessions(lesson_run):
    sessions = [Session(view) for view in lesson_run.shown(View)]
    assert sessions
    yield sessions
    for session in sessions:
        session.view.reset()
        session.close()


def drawn(session):
    frame = session.canvas.frame
    assert frame["error"] == ""
    assert frame["text"]
    assert any(shape["pieces"] for shape in frame["shapes"])
    return json.dumps([frame["shapes"], frame["text"]], allow_nan=False)


def ends(control):
    if isinstance(control, Slider | RateSlider):
        return [control.low, control.high]
    if isinstance(control, Choice):
        return list(control.options)
    return [False, True] if isinstance(control, Toggle) else []


def test_each_control_changes_the_view_and_reset_restores_it(sessions):
    for session in sessions:
        start = drawn(session)
        for control in filter(ends, session.view.controls):
            pictures = set()
            for value in ends(control):
                session.inputs[control.name].value = value
                pictures.add(drawn(session))
            assert len(pictures) == len(ends(control)), control.label
            session.buttons["Reset"].click()
            assert drawn(session) == start


@pytest.mark.parametrize("end", [0, -1])
def test_all_controls_at_one_end_with_buttons_and_playback(sessions, end):
    for session in sessions:
        for control in filter(ends, session.view.controls):
            session.inputs[control.name].value = ends(control)[end]
        if timeline := session.view.timeline:
            film = session.answer({"kind": "film", "id": 1})["film"]
            assert [film[0]["step"], film[-1]["step"]] == [timeline.first, timeline.last]
            json.dumps(film, allow_nan=False)
        for button in session.buttons.values():
            button.click()
            drawn(session)


def test_handles_and_clicks_reach_every_corner(sessions):
    for session in sessions:
        view, start = session.view, drawn(session)
        panels = list(view.panels)
        handles = [(k, m.ax) for k, m in view.scene.marks.items() if isinstance(m, Handle)]
        actions = [({"kind": "drag", "key": key}, ax) for key, ax in handles[:4]]
        actions += [({"kind": "click", "panel": panels.index(ax)}, ax) for ax in view.scene.clicks]
        for message, ax in actions:
            left, top, width, height = view.panels[ax].box
            for at in [(x, y) for x in (left, left + width) for y in (top, top + height)]:
                session.answer({**message, "id": 1, "at": at})
                assert drawn(session) != start
                view.reset()


def test_figure_text_is_large_enough_and_inside_the_figure(lesson_run):
    for shown in lesson_run.shown(View | Picture):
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
