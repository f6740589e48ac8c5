"""Work through each lesson's page, with Python alive in it and every other host blocked."""

import json
import re
from pathlib import Path

import pytest

import lab
import lesson_runner
import visitor
from coursekit.building.source import notebook_of
from coursekit.course import lessons
from coursekit.notebooks.exercises import derivations_in, exercises_in
from coursekit.views import View

LIVE = [lesson for lesson in lessons() if not lesson.is_project]
# These need statsmodels or scikit-learn. Every other exercise must run in the page.
ELSEWHERE = {
    "product_t",
    "ols_slope",
    "sklearn_line",
    "ridge_pipeline",
    "split_patients",
    "forecast_error",
}
OVERHEAR = """const post = Worker.prototype.postMessage;
window.told = [];
Worker.prototype.postMessage = function (message) {
  if (message[0] === "answer") told.push(message[1]);
  post.call(this, message);
}"""
FAULTS_IN_THE_HAND = Path(__file__).with_name("in_hand.js").read_text("utf-8")
FAULTS_SIDEWAYS = """view => {
  const boxOf = (node) => node.getBoundingClientRect();
  const [whole, picture] = [boxOf(view), boxOf(view.querySelector(".ll-stage"))];
  const parts = view.querySelectorAll(".ll-controls :is(button, input, select), .ll-words");
  const fits = ({ left, right, bottom }) =>
    left >= picture.right && right <= innerWidth && bottom - whole.top <= innerHeight;
  return [...parts].filter((part) => !fits(boxOf(part))).map((part) => part.outerHTML);
}"""
PHONES = [{"width": 390, "height": 700}, {"width": 360, "height": 640}]
SIDEWAYS = {"width": 640, "height": 360}


def notebook_views(lesson, edition):
    # A run of our own, since these views are moved.
    return lesson_runner.fresh_run(lesson.number, edition).shown(View)


def moves(view):
    """Yield after each thing that a hand can do to the view."""
    if view.locator("[data-grab]").count():
        yield lab.drag(view.locator("[data-grab]").first, 23, -17, steps=2)
    for button in view.locator(".ll-controls > button:not(:last-child)").all():
        yield button.click()
    for track in view.locator("[type=range]").all():
        yield track.click(position={"x": 0.37 * track.bounding_box()["width"], "y": 10})
    for box in view.locator("[type=checkbox]").all():
        yield box.click()
    for choice in view.locator("select").all():
        yield choice.select_option(index=1)


def agrees_with(twin, live):
    """Move the view, tell the notebook's view the same, and return the sentences of both."""
    view, key = visitor.awake(live), live.get_attribute("data-key")

    def both():
        said = lab.settled(view)
        for told in map(json.loads, view.page.evaluate("told.splice(0)")):
            for message in told["messages"] * (told["key"] == key):
                twin.answer(message)
        frame = twin.answer({"kind": "show"})
        assert frame["error"] == ""
        return said, frame["text"]

    pairs = [both(), *(both() for _ in moves(view))]
    assert [page for page, _ in pairs] == [notebook for _, notebook in pairs], key
    assert len(set(pairs)) > 1, f"{key} did not move"


def check_cells(page, lesson):
    solved = {
        names[0]: cell.source
        for cell in notebook_of(lesson, "solved").cells
        if cell.cell_type == "code"
        and (names := exercises_in(cell.source) or derivations_in(cell.source))
    }
    keys = page.locator(".ll-edit > ll-run").evaluate_all("runs => runs.map(r => r.dataset.key)")
    assert solved.keys() - set(keys) <= ELSEWHERE
    if lesson.number.isdigit():
        page.get_by_role("button", name="Unfold every answer").click()
    for key in keys:
        cell = visitor.cell(page, key)
        before = visitor.shown(cell)
        if key in solved:
            assert re.search("Not (started|yet)", visitor.run(cell)), key
            visitor.write(cell, solved[key])
            verdict = visitor.run(cell)
            if derivations_in(solved[key]):  # Its lines come first, typeset.
                assert "Correct." in verdict, key
                assert cell.locator(".ll-output math").first.is_visible(), key
            else:
                assert verdict.startswith("Correct."), key
        else:
            assert visitor.run(cell) == before


@pytest.mark.parametrize("lesson", LIVE, ids=lambda lesson: f"lesson{lesson.number}")
def test_a_lesson_is_alive_on_a_laptop_and_a_phone(site, new_page, faults_of, lesson):
    page, errors = new_page(has_touch=True, reduced_motion="reduce"), []
    page.on("pageerror", errors.append)
    page.add_init_script(OVERHEAR)
    page.goto(f"{site.url}notebooks/{lesson.name}.html")
    lives = page.locator("ll-live").all()
    for twin, live in zip(notebook_views(lesson, "learner"), lives, strict=True):
        agrees_with(twin, live)

    check_cells(page, lesson)
    yours = [i for i, live in enumerate(lives) if live.evaluate("live => live.settings.yours[0]")]
    twins = notebook_views(lesson, "solved") if yours else []
    for i in yours:
        assert "Running your" in twins[i].scene.text or twins[i].withholds
        agrees_with(twins[i], lives[i])
    assert faults_of(page) == []

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONES[0])
    page.wait_for_function("!document.querySelector('ll-live[data-layout=wide]')")
    for live in lives:
        view = visitor.awake(live)
        for phone in PHONES:
            page.set_viewport_size(phone)
            assert view.evaluate(FAULTS_IN_THE_HAND) == [], (live.get_attribute("data-key"), phone)
        page.set_viewport_size(SIDEWAYS)
        assert view.evaluate(FAULTS_SIDEWAYS) == [], live.get_attribute("data-key")
        page.set_viewport_size(PHONES[-1])
        view.get_by_role("button", name="Reset").tap()
        lab.settled(view)
        before = view.locator(".ll-stage").inner_html()
        if view.locator("[data-grab]").count():
            visitor.swipe(view.locator("[data-grab]").first, 35, -25)
        else:
            control = view.locator("[type=range], [type=checkbox]").first
            control.tap(position={"x": 0.63 * control.bounding_box()["width"], "y": 20})
        lab.settled(view)
        assert view.locator(".ll-stage").inner_html() != before, live.get_attribute("data-key")
    assert faults_of(page) == []
    assert errors == site.foreign == []
