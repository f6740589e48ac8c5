"""Work the controls as people do, on the lessons' own views. Nothing here selects all first."""

import re

import pytest
from playwright.sync_api import expect

import lab
from coursekit.course import NOTEBOOKS

CELLS = {
    "line": "ll.live.line.guess(claims, payments, m=1, b=100)",
    "descent": "ll.live.descent.watch([1, 2, 3], [3, 5, 7], rate=0.17, m=-1, b=4, steps=2000)",
    "plane": "ll.live.plane.through_cloud(*z.T, houses['price'])",
    "replay": "ll.live.replay.predictions(run, houses['age'], houses['size'], houses['price'])",
    "fan": "ll.live.bootstrap.fan(claims, payments)",
    "points": "ll.live.influence.points([8, 8, 8, 8, 19], [6, 5, 7, 9, 12])",
    "named": "ll.live.own_data.what_if(ll.own_data.bring('named.csv', 'y'))",
}
DATA = """
import lessons_lib as ll, numpy as np, pandas as pd
claims, payments = ll.load("insurance").to_numpy().T
houses = ll.load("houses")
z = ll.zscore(houses[["age", "size"]].to_numpy())
run = ll.descend(z, houses["price"], 0.01, 500, start=(1, 1, 1))
table = pd.DataFrame({"$a$ <b>x": [0.5 * k % 7 for k in range(40)], "y": np.arange(40) ** 2})
table["kind"] = ["<i>p", "q"] * 20
table.to_csv("named.csv", index=False)
"""


@pytest.fixture(scope="module", params=["lab", "notebook"])
def notebook(browser, request):
    """JupyterLab and Notebook 7 listen for keys in different ways."""
    with (
        lab.jupyterlab(NOTEBOOKS, request.param) as server,
        lab.opened(browser, server, server.write("a.ipynb", DATA, *CELLS.values(), "1")) as it,
    ):
        it.run_all()
        yield it


@pytest.fixture
def fresh(notebook):
    def fresh(name):
        view = notebook.page.locator(".ll-view").nth(list(CELLS).index(name))
        lab.centre(view)
        view.get_by_role("button", name="Reset").click()
        lab.settled(view)
        return view

    return fresh


@pytest.fixture
def keyboard(notebook):
    return notebook.page.keyboard


def remark(view):
    return view.get_by_role("alert", include_hidden=True).inner_text()


def test_a_number_is_taken_on_leaving_its_box_and_reset_restores_it(fresh, keyboard):
    view = fresh("line")
    box, slider = lab.number_box(view, "Slope"), view.get_by_role("slider", name="Slope")
    box.click()
    keyboard.type("3.4")
    view.locator(".ll-text").click()
    assert "ŷ = 3.4·x + 100" in lab.settled(view)
    assert (box.input_value(), slider.input_value()) == ("3.4", "3.4")
    view.get_by_role("button", name="Reset").click()
    assert "ŷ = 1·x + 100" in lab.settled(view)
    assert (box.input_value(), slider.input_value()) == ("1", "1")


def test_reset_wins_over_a_number_that_is_still_being_typed(fresh, keyboard):
    view = fresh("line")
    lab.number_box(view, "Slope").click()
    keyboard.type("3.4")
    view.get_by_role("button", name="Reset").click()
    assert "ŷ = 1·x + 100" in lab.settled(view)
    assert lab.number_box(view, "Slope").input_value() == "1"


@pytest.mark.parametrize("clicks", [0, 1, 2])
def test_a_second_number_replaces_the_first(fresh, keyboard, clicks):
    view = fresh("descent")
    lab.type_value(view, "rate", 0.003)
    assert "α = 0.003:" in lab.settled(view)
    if clicks:
        lab.number_box(view, "rate").click(click_count=clicks)
    keyboard.type("0.1\n")
    assert "α = 0.1:" in lab.settled(view)
    assert (lab.number_box(view, "rate").input_value(), remark(view)) == ("0.1", "")


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_a_typed_step_is_shown_even_during_play(fresh, keyboard, key):
    view = fresh("replay")
    for step in (150, 37):
        lab.number_box(view, "Step").click()
        keyboard.type(str(step))
        keyboard.press(key)
        assert lab.settled(view).startswith(f"Step {step}:")
        view.get_by_role("button", name="Play").click()
        expect(view.locator(".ll-text")).not_to_contain_text(f"Step {step}:")


def test_weights_can_be_typed_as_they_are_printed(fresh):
    view = fresh("plane")
    for name, weight in [("m₁", "-22,043.36"), ("m₂", "55,561.99"), ("Intercept", "261,989.25")]:
        lab.type_value(view, name, weight)
    assert "has RMSE 4,656" in lab.settled(view)
    assert lab.number_box(view, "m₁").input_value() == "−22,043.36"
    assert lab.number_box(view, "Intercept").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize(
    ("typed", "shown", "said"),
    [
        ("−2.5", "−2.5", ""),
        ("3,5", "3.5", ""),
        ("", "1", ""),
        ("3..4", "1", "“3..4” is not a number"),
        ("<b>2", "1", "“<b>2” is not a number"),
        ("99", "7", "99 is outside −3 to 7, so it is set to 7"),
        ("3,414", "3.414", "3,414 was read as 3.414"),
    ],
)
def test_box_and_sentence_agree_whatever_is_typed(fresh, keyboard, typed, shown, said):
    view = fresh("line")
    lab.number_box(view, "Slope").click()
    keyboard.press("Backspace")
    keyboard.type(f"{typed}\n")
    assert f"ŷ = {shown}·x" in lab.settled(view)
    assert lab.number_box(view, "Slope").input_value() == shown
    assert said in remark(view) if said else remark(view) == ""


def test_the_keyboard_alone_works_every_control(fresh, keyboard):
    view = fresh("descent")
    view.locator("[data-grab]").focus()
    acts = [
        (["Tab", "Tab", "Enter", "Space"], "Step 1,998 at"),  # −1, twice.
        (["Tab", "Tab", "ArrowRight"], "Step 1,999 at"),
        (["Home", "ArrowRight", "ArrowRight"], "Step 2 at"),
        (["Tab", "4", "0", "Enter"], "Step 40 at"),
        (["ArrowUp"], "Step 41 at"),
        (["Tab", "End"], "α = 1:"),
        (["0", ".", "0", "5", "Tab"], "α = 0.05:"),  # Digits on a slider go to its box.
        (["Enter"], "The rate limit for MSE"),
        (["Tab", "Enter"], "Step 2,000 at α = 0.17:"),
    ]
    for keys, expected in acts:
        for key in keys:
            keyboard.press(key)
        assert expected in lab.settled(view), keys
        assert view.locator(":focus").count() == 1, keys


@pytest.mark.parametrize("control", ["[type=range]", "[type=text]", "[data-grab]", "button"])
def test_the_notebook_still_gets_its_own_keys(notebook, fresh, keyboard, control):
    view, page, panel = fresh("line"), notebook.page, "jupyterapp.shell.currentWidget"
    lab.drag(view.get_by_role("slider").first, 40, 0)
    before = lab.settled(view)
    view.locator(control).first.focus()

    page.evaluate("""() => addEventListener('keydown', event => {
        window.reached = !event.defaultPrevented && event.key }, {once: true})""")
    keyboard.press("PageDown")
    assert page.evaluate("reached") == "PageDown"
    assert lab.settled(view) == before

    page.evaluate(f"{panel}.model.dirty = true")
    keyboard.press("ControlOrMeta+s")
    page.wait_for_function(f"!{panel}.model.dirty", timeout=30_000)

    if control == "[type=text]":
        return  # There, Shift+Enter takes the number.
    old = view.element_handle()
    view.locator(control).first.focus()
    keyboard.press("Shift+Enter")
    page.wait_for_function(f"{panel}.content.activeCellIndex === 2", timeout=30_000)
    page.wait_for_function("old => !old.isConnected", arg=old)
    expect(page.locator(".ll-view[data-ready]")).to_have_count(len(CELLS))


@pytest.mark.parametrize("held", ["Shift", "ControlOrMeta", "Alt"])
def test_the_keys_that_run_a_cell_take_a_typed_number_and_lose_nothing(
    notebook, fresh, keyboard, held
):
    view = fresh("line")
    runs = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.execution_count)"
    before = notebook.page.evaluate(runs)
    lab.type_value(view, "Slope", 3.4)
    lab.number_box(view, "Intercept").click()
    keyboard.type("20")
    keyboard.press(f"{held}+Enter")
    assert "ŷ = 3.4·x + 20" in lab.settled(view)
    assert notebook.page.evaluate(runs) == before


def test_after_one_step_the_next_shows_before_python_answers(fresh):
    view = fresh("line")
    slider = view.get_by_role("slider", name="Slope")
    slider.press("ArrowRight")
    assert "ŷ = 1.01·x" in lab.settled(view)
    at_once = slider.evaluate("""track => {
        track.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        return track.closest('.ll-view').querySelector('.ll-text').textContent.replace(/\\s/g, ' ');
    }""")
    assert at_once == lab.settled(view)
    assert "ŷ = 1.02·x" in at_once


def test_a_button_pressed_during_play_starts_the_film_again(fresh):
    view = fresh("fan")
    lab.type_value(view, "Resample", 60)
    view.get_by_role("button", name="Play").click()
    expect(view.locator(".ll-text")).not_to_contain_text(re.compile("Resample (60|1,000) "))
    view.evaluate("""view => { const text = view.querySelector('.ll-text'); window.said = [];
        new MutationObserver(() => said.push(text.textContent))
            .observe(text, {subtree: true, characterData: true}) }""")
    view.get_by_role("button", name="Draw afresh").click()
    view.page.wait_for_function("said.some(text => text.startsWith('Resample 3 '))", timeout=30_000)
    assert not any(text.startswith("Resample 1,000") for text in view.page.evaluate("said"))


def test_a_point_moved_up_stays_in_its_column(fresh):
    view = fresh("points")
    view.get_by_role("button", name="Remove").click()
    lab.settled(view)
    for key in ["ArrowUp", "ArrowUp", "ArrowRight", "ArrowLeft"]:
        view.locator("[data-grab]").first.press(key)
        assert "the same x" in lab.settled(view)


def test_a_users_names_stay_text_and_a_list_is_worked_by_keys(fresh):
    view = fresh("named")
    expect(view.locator(".ll-slider span")).to_have_text("$a$ <b>x")
    before = lab.settled(view)
    view.get_by_role("combobox").press("ArrowDown")
    assert lab.settled(view) != before
    assert view.locator("option").all_inner_texts() == ["<i>p", "q"]
    view.get_by_role("button", name="Reset").click()
    assert lab.settled(view) == before
    assert view.get_by_role("combobox").input_value() == "<i>p"
