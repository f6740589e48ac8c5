"""Practice on the built site: at the end of a lesson, on the Review page, and in JupyterLite."""

import base64
import json

import pytest
from playwright.sync_api import expect

import lessons_lib as ll
import practising
import visitor
from coursekit.practice.catalogue import catalogue
from coursekit.practice.folder import RECORD
from coursekit.practice.record import standings
from coursekit.site.in_page.practice import Browser

LESSON, REVIEW = "notebooks/01_slope_and_intercept.html", "practice/review.html"
PHONE = {"width": 390, "height": 700, "has_touch": True, "is_mobile": True}
SMALLEST_TARGET = """set =>
  Math.min(...[...set.querySelectorAll("button, [type=text], .ll-options label")]
  .flatMap(node => [node.offsetWidth, node.offsetHeight]))"""
VARIANTS = """import hashlib
import lessons_lib as ll
for name in ll.question_names():
    variants = [ll.question(name, seed) for seed in (0, 1, 2, 2**40)]
    said = repr([(each.text, each.solution, each.key) for each in variants])
    print(name, hashlib.sha256(said.encode()).hexdigest()[:8])"""


def item(site):
    return f"{site.url}regression-lessons-practice"


def stored(page, site):
    return page.evaluate("name => localStorage.getItem(name)", item(site))


def opened(page, site, name):
    page.goto(site.url + name)
    return practising.ready(page.locator("ll-practice").first)


def with_record(page, site, text):
    page.goto(site.url + "_static/icon.svg")
    page.evaluate("pair => localStorage.setItem(...pair)", [item(site), text])


def all_due(names):
    entry = {"box": 1, "last": "2020-01-01", "due": "2020-01-04"}
    return json.dumps({"format": 1, "skills": dict.fromkeys(names, entry)})


def test_every_link_to_reread_reaches_its_heading(site):
    for lesson, question in catalogue().values():
        page, anchor = Browser().link(lesson.name, question.reread).split("#")
        text = (site.folder / "practice" / page).read_text("utf-8")
        assert f'<section id="{anchor}">' in text, question.name


def test_before_python_starts_a_lesson_shows_an_example(site, new_page):
    page = new_page()
    page.add_init_script("window.Worker = class { postMessage() {} }")
    page.goto(site.url + LESSON)
    first = ll.question(ll.question_names("01")[0], 0)
    expect(page.locator(".ll-example")).to_contain_text(first.given[0].text, use_inner_text=True)
    expect(page.locator("ll-practice")).to_contain_text("Starting Python")


def test_a_miss_in_a_lesson_is_reviewed_in_another_tab(site, new_page):
    page = new_page()
    live, (first, second, *_) = opened(page, site, LESSON), ll.question_names("01")
    expect(page.locator(".ll-example")).to_be_hidden()
    assert stored(page, site) is None
    said = practising.answer(live, practising.a_slip(practising.variant_on(live)))
    assert said[0].startswith("Not yet. That is run over rise")
    unheard_of = dict.fromkeys(practising.variant_on(live).key, "98765")
    assert "try again, or choose “Show the working”" in practising.answer(live, unheard_of)[0]
    practising.click(live, "Next question")
    asked = practising.variant_on(live).text
    live.get_by_role("textbox").first.fill("12")
    page.evaluate("sessionStorage.clear()")  # As when the browser is closed.
    page.reload()
    page.locator("ll-practice").scroll_into_view_if_needed()
    live = practising.ready(page.locator("ll-practice"))
    expect(live).to_contain_text("Question 2 of 5")
    assert practising.variant_on(live).text == asked
    expect(live.get_by_role("textbox").first).to_have_value("12")

    other = page.context.new_page()
    other.goto(site.url + "index.html")
    other.locator(".bd-sidenav").get_by_role("link", name="Review 1 due").click()
    review = practising.ready(other.locator("ll-practice"))
    assert practising.name_on(review) == first
    practising.answer(review, practising.variant_on(review).key)
    practising.press(review, "Enter")
    expect(review).to_contain_text("1 skill is due for review tomorrow")

    # An endless loop costs the page its Python, but not the question.
    page.bring_to_front()
    cell = visitor.cell(page, "slope")
    visitor.write(cell, "while True: pass")
    cell.get_by_role("button", name="Run", exact=True).click()
    cell.get_by_role("button", name="Stop").click()
    assert set(practising.answer(live, practising.variant_on(live).key)) == {"Correct."}
    record = standings(stored(page, site))
    assert [(record[name].due - record[name].last).days for name in (first, second)] == [1, 3]

    visitor.write(cell, VARIANTS)
    here = []
    exec(VARIANTS, {"print": lambda *words: here.append(" ".join(words))})
    assert visitor.run(cell).splitlines() == here
    assert site.foreign == []


def test_on_a_dark_phone(site, new_page, faults_of):
    page = new_page(color_scheme="dark", **PHONE)
    with_record(page, site, all_due(ll.question_names("04")))
    live = opened(page, site, REVIEW)
    for _ in ll.question_names("04"):
        practising.fill_in(live, practising.a_slip(practising.variant_on(live)))
        for button in ["Check", "Show the working"]:
            practising.click(live, button)
        assert live.evaluate(SMALLEST_TARGET) >= 44
        assert faults_of(page) == []
        practising.click(live, "Next question")
        expect(live.locator(".ll-heading")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("text", "said"),
    [('{"format": 2}', "newer version"), ("{", "is damaged")],
    ids=["newer", "cut"],
)
def test_a_record_that_cannot_be_read_is_left_alone(site, new_page, text, said):
    page = new_page()
    with_record(page, site, text)
    live = opened(page, site, LESSON)
    assert set(practising.answer(live, practising.variant_on(live).key)) == {"Correct."}
    expect(live.get_by_role("alert")).to_contain_text(said)
    assert stored(page, site) == text


def test_jupyterlite_keeps_a_record_among_its_files(lite_on_loopback, new_page):
    page, notebook = new_page(), "window.jupyterapp?.shell.currentWidget"
    page.goto(f"{lite_on_loopback}lab/index.html?path=00_start_here.ipynb")
    page.wait_for_function(f"{notebook}?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate(
        f"""async (source) => {{
          const {{ sharedModel }} = {notebook}.model;
          sharedModel.deleteCellRange(1, sharedModel.cells.length);
          sharedModel.insertCell(1, {{ cell_type: "code", source }});
          await jupyterapp.commands.execute("notebook:run-all-cells");
        }}""",
        'import lessons_lib as ll\nll.practice("01")',
    )
    live = practising.ready(page.locator(".jp-CodeCell").first)
    for _ in range(2):  # The second result replaces the file.
        practising.answer(live, practising.variant_on(live).key)
        expect(live.locator(".ll-verdict").last).to_have_text("Correct.")
        assert live.locator(".ll-trouble").inner_text() == ""
        practising.click(live, "Next question")
    fetch = "name => jupyterapp.serviceManager.contents.get(name, { content: true })"
    file = page.evaluate(fetch, RECORD)
    assert file["format"] == "base64"
    record = standings(base64.b64decode(file["content"]).decode())
    assert list(record) == ll.question_names("01")[:2]
