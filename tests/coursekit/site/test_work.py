"""The visitor's work: it is remembered, it is theirs to carry, and it can have cells of its own."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import expect

import visitor

DESCENT = "notebooks/04_gradient_descent.html"
LESSON = "04_gradient_descent"
DOWNHILL = "def downhill(value, derivative, rate):\n    return value {} rate * derivative"
STEP = """def step(m, b, x, y, rate):
    dm, db = ll.gradient(m, b, x, y)
    return downhill(m, dm, rate), downhill(b, db, rate)


ll.check("step", step)
print("after the check")"""
MARKUP = "<img src=x onerror=document.title='ran'>"
STORAGE = "() => ({ ...localStorage })"
NO_PYTHON = "window.Worker = class { postMessage() {} }"
SMALL_BUTTONS = """() => [...document.querySelectorAll("ll-run button, ll-gap button")]
  .filter(each => each.offsetHeight && Math.min(each.offsetHeight, each.offsetWidth) < 44)
  .map(each => each.textContent)"""
LOOK = """output => [output.innerText, ...[...output.querySelectorAll("code, details, math *")].map(
  part => [part.tagName, part.open, part.getBoundingClientRect().width.toFixed(1)])]"""


def without_python(new_page, **options):
    page = new_page(**options)
    page.add_init_script(NO_PYTHON)
    return page


def in_side_bar(page, title):
    return page.locator(".bd-sidenav a", has_text=title)


def added(page):
    return page.locator("ll-gap .ll-cell")


def notebook_from(page):
    for fold in page.get_by_role("button", name="About this page", expanded=False).all():
        fold.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    return notebook.cells


def load(page, content):
    """Choose a file on the page Your work, and return what the page says."""
    notice = page.locator("ll-work [role=status]")
    notice.evaluate("notice => notice.replaceChildren()")
    text = content if isinstance(content, str) else json.dumps(content)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "work.json")).write_text(text, "utf-8")
        page.locator("ll-work [type=file]").set_input_files(file)
        expect(notice).not_to_be_empty()
    return notice.inner_text()


def work(cells, **others):
    cells = {f"{LESSON}/{key}": item for key, item in cells.items()}
    return {
        "kind": "regression-lessons work",
        "format": 2,
        "cells": cells,
        "practice": None,
    } | others


def passed(key, text, message="Correct."):
    verdicts, code = [{"state": "correct", "message": message}], [{"key": key, "text": text}]
    result = {"text": "", "passed": [key], "verdicts": verdicts, "earnedBy": code}
    return {"text": text, "result": result}


def practised(last, due):
    return {"format": 1, "skills": {"read_a_line": {"box": 1, "last": last, "due": due}}}


def test_a_verdict_lasts_as_long_as_the_code_on_the_screen_that_earned_it(site, new_page):
    page = new_page()
    page.goto(site.url + DESCENT)
    downhill, step = visitor.cell(page, "downhill"), visitor.cell(page, "step")
    view = visitor.cell(page, "04-own-step-beside-ours")
    visitor.write(downhill, DOWNHILL.format("+"))  # Pasted over the check, and not run.
    visitor.write(step, STEP)
    assert "Not yet." in visitor.run(step)
    expect(view.locator(".ll-text")).to_contain_text("Running your step")
    view.get_by_role("slider", name="Step").press("End")
    expect(view.locator(".ll-text")).to_contain_text("uphill")
    visitor.write(downhill, DOWNHILL.format("-"))
    assert "Not yet." not in visitor.shown(step)
    assert visitor.run(downhill).startswith("Correct.")
    expect(view.locator(".ll-text")).to_contain_text("Both are at the start")
    view.get_by_role("slider", name="Step").press("End")
    expect(view.locator(".ll-text")).to_contain_text("keeps to our path")
    assert visitor.run(step).startswith("after the check\nCorrect.")

    # From here on, all is told without Python.
    page.add_init_script(NO_PYTHON)
    page.goto(site.url)
    expect(page.locator(".ll-cards li", has_text="04 ·")).to_contain_text("2 of")
    page.locator("article").get_by_role("link", name="Carry on with 04").click()
    expect(page.get_by_text("The next cell hands your function")).to_be_in_viewport()
    assert "Correct." in visitor.shown(step)
    visitor.write(downhill, f"# A remark.\n{DOWNHILL.format(' -  ')}\n")
    expect(in_side_bar(page, "04 ·")).to_contain_text("2 of")
    downhill.get_by_role("button", name="Start again").click()
    assert visitor.shown(downhill) == visitor.shown(step) == ""
    expect(in_side_bar(page, "04 ·")).to_contain_text("Begun")
    page.reload()
    downhill.get_by_role("button", name="Undo").click()
    assert all("Correct." in visitor.shown(cell) for cell in (downhill, step))


def test_another_right_answer_above_costs_no_pass_below(site, new_page):
    page = new_page()
    page.goto(site.url + DESCENT)
    downhill, step = visitor.cell(page, "downhill"), visitor.cell(page, "step")
    for cell, code in [(downhill, DOWNHILL.format("-")), (step, STEP)]:
        visitor.write(cell, code)
        assert "Correct." in visitor.run(cell)
    visitor.write(downhill, DOWNHILL.format("+ -1 *"))
    expect(step).to_contain_text("Code that this uses has changed")
    expect(step).not_to_contain_text("Correct.")
    assert "Correct." in visitor.run(downhill)
    expect(step).to_contain_text("Correct.")
    expect(step).not_to_contain_text("has changed")


def test_a_cell_is_added_run_removed_put_back_and_downloaded(site, new_page, faults_of):
    page = new_page(width=360, height=640, has_touch=True, color_scheme="dark")
    page.goto(site.url + "notebooks/08_matrix_form.html")
    gap = page.locator(
        "ll-gap", has=page.locator("xpath=self::*[preceding::p[contains(., 'X_ames')]]")
    )
    adders = gap.first.get_by_role("button", name="Add a cell")
    # The second goes below the first, and the third between them.
    for place, code in [(0, "sizes = [X_ames.shape[1]]"), (1, "sizes"), (1, "sizes.append(1)")]:
        adders.nth(place).press("Enter")
        expect(added(page).nth(place).locator(".cm-content")).to_be_focused()
        page.keyboard.insert_text(code)
    assert visitor.run(added(page).last) == "[8, 1]"
    added(page).nth(1).get_by_role("button", name="Remove").tap()
    assert visitor.run(added(page).last) == "[8]"
    assert faults_of(page) == page.evaluate(SMALL_BUTTONS) == []
    page.get_by_role("button", name="Put it back").tap()

    sources = [cell.source for cell in notebook_from(page)]
    first = sources.index("sizes = [X_ames.shape[1]]")
    assert "should find the same weights" in sources[first - 1]
    assert sources[first + 1 : first + 3] == ["sizes.append(1)", "sizes"]

    visitor.write(added(page).last, "print('so far')\nraise MemoryError")
    assert visitor.run(added(page).last).startswith("so far\n")
    expect(added(page).last).to_contain_text("all of Python's memory")
    page.reload()
    assert visitor.run(added(page).nth(1)) == ""
    expect(added(page)).to_have_count(3)


def test_a_file_takes_all_the_work_to_another_browser_and_runs_nothing(site, new_page, faults_of):
    first = without_python(new_page)
    first.goto(site.url + "work.html")
    cells = {
        "downhill": passed("downhill", DOWNHILL.format("-"), f"Correct. {MARKUP}"),
        "step": {"text": "step = 'theirs'"},
        "added-1": {"text": "mine = 1", "after": ["gone", "downhill"], "order": 0},
    }
    load(first, work(cells, practice=practised("2020-01-02", "2020-01-05")))
    with first.expect_download() as download:
        first.get_by_role("button", name="Save my work").click()
    saved = Path(download.value.path()).read_text("utf-8")

    page = new_page(width=360, color_scheme="dark")
    page.goto(site.url + DESCENT)
    visitor.write(step := visitor.cell(page, "step"), STEP)
    other = page.context.new_page()
    other.goto(site.url + "work.html")
    load(other, work({}, practice=practised("2020-01-01", "2999-01-01")))
    assert "both versions are kept" in load(other, saved)
    assert "had 3 of its cells already" in load(other, saved)
    expect(other.locator("ll-work")).to_contain_text("Review 1 skill")
    assert faults_of(other) == []

    expect(added(page).locator(".cm-content")).to_have_text(["mine = 1", "step = 'theirs'"])
    assert visitor.shown(visitor.cell(page, "downhill")) == f"Correct. {MARKUP}"
    assert page.locator("img[src=x]").count() == 0
    assert "came from a file" in visitor.run(step)
    step.get_by_role("button", name="Run that code too").click()
    assert "Correct." in visitor.shown(step)
    visitor.write(below := visitor.cell(page, "gradient_descent"), "callable(step)")
    assert visitor.run(below).startswith("True")
    assert [c.cell_type for c in notebook_from(page) if "'theirs'" in c.source] == ["markdown"]


def test_a_file_that_cannot_be_loaded_changes_nothing(site, new_page):
    page = without_python(new_page)
    page.goto(site.url + "work.html")
    load(page, good := work({"step": {"text": "kept = 1"}}))
    before = page.evaluate(STORAGE)
    too_much = {"downhill": {"text": "fits"}, "step": {"text": "x" * 6_000_000}}
    for content, said in [
        ("", "damaged or cut short"),
        (json.dumps(good)[:-9], "damaged or cut short"),
        ("null", "not a file of work"),
        ({"nbformat": 4, "cells": []}, "It is a notebook"),
        (" " * 10_000_001, "larger than 10 MB"),
        (good | {"format": 3}, "newer version"),
        (good | {"practice": {"format": 2}}, "newer version"),
        (good | {"practice": practised("2020-02-30", "2020-03-01")}, "It is damaged"),
        (work({"downhill": {"text": "sound"}, "step": {"text": 5}}), "It is damaged"),
        (work({"step": {"text": "", "result": {"passed": ["step"]}}}), "It is damaged"),
        (good | {"cells": {"01_cookery/soup": {"text": ""}}}, "another course"),
        (work(too_much), "storage is full"),
    ]:
        assert said in load(page, content)
        assert page.evaluate(STORAGE) == before


def test_what_other_releases_stored_is_shown_and_a_newer_one_is_left_alone(site, new_page):
    page = without_python(new_page)
    page.goto(site.url + "work.html")
    newer = f"{site.url}regression-lessons/{LESSON}/downhill"
    items = {
        "regression-lessons/04_gradient_descent/step": '{"text":"old = 2","ran":"old = 1"}',
        "regression-lessons/04_gradient_descent/new": '{"text":"in_a_new_cell = 1"}',
        "regression-lessons/04_gradient_descent/gradient_descent": "{}",
        newer: '{"format":3,"text":"later = 1"}',
    }
    page.evaluate("items => Object.assign(localStorage, items) && null", items)
    page.goto(site.url + DESCENT)
    expect(visitor.cell(page, "step")).to_contain_text("old = 2")
    expect(visitor.cell(page, "gradient_descent")).to_contain_text("your code here")
    expect(added(page).locator(".cm-content")).to_have_text(["in_a_new_cell = 1"])
    expect(in_side_bar(page, "04 ·")).to_contain_text("Begun")
    visitor.write(downhill := visitor.cell(page, "downhill"), "now = 1")
    expect(downhill).to_contain_text("A newer version")
    assert items.items() <= page.evaluate(STORAGE).items()
    with page.expect_download() as download:
        downhill.get_by_role("button", name="Save to a file").click()
    assert "now = 1" in Path(download.value.path()).read_text("utf-8")


def test_carrying_on_passes_over_a_finished_lesson_and_an_optional_one(site, new_page, faults_of):
    page = without_python(new_page, width=360, color_scheme="dark")
    page.goto(site.url + "work.html")
    outline = {lesson["name"]: lesson for lesson in page.evaluate("COURSE_OUTLINE")}
    cells = {
        f"08_matrix_form/{key}": passed(key, "pass") | {"at": 2}
        for key in outline["08_matrix_form"]["exercises"]
    }
    load(page, work({}) | {"cells": cells | {f"{LESSON}/step": {"text": "1", "at": 1}}})
    page.goto(site.url)
    assert faults_of(page) == []
    expect(in_side_bar(page, "08 ·")).to_contain_text("Done")
    carry_on = page.locator(".bd-docs-nav .ll-carry-on")
    expect(carry_on).to_have_attribute("href", f"{site.url}notebooks/10_testing_on_new_data.html")


def test_carrying_on_never_leads_to_what_has_passed(site, new_page):
    page = without_python(new_page)
    page.goto(site.url + "work.html")
    outline = {lesson["name"]: lesson for lesson in page.evaluate("COURSE_OUTLINE")}
    first, second, third, *_, last = outline[LESSON]["exercises"]
    for done, begun, place in [
        ([first], [], f"after-{first}"),
        ([second, first], [], f"after-{second}"),
        ([first, second], [third], f"cell-{third}"),
        ([first, last], [], f"cell-{second}"),
        ([first, "a_derivation"], [], "after-a_derivation"),
    ]:
        page.evaluate("localStorage.clear()")
        page.reload()
        cells = {key: passed(key, "pass") | {"at": at} for at, key in enumerate(done, 1)}
        load(page, work(cells | {key: {"text": "1", "at": 0} for key in begun}))
        address = page.locator("ll-work .ll-carry-on").get_attribute("href")
        assert address == f"{site.url}{DESCENT}#{place}"


def test_a_verdict_comes_back_as_it_was_after_a_reload_or_a_mended_helper(site, new_page):
    page = new_page()
    page.goto(site.url + "notebooks/03_gradient.html")
    helper, slope = page.locator(".ll-edit").first, visitor.cell(page, "slope_in_b")
    answer = (
        "def slope_in_b(m, b, x, y, h):\n    return (error(m, b + h, x, y) - error(m, b, x, y)) / h"
    )
    visitor.write(slope, answer)
    assert visitor.run(slope).startswith("Correct.")
    lessons_own = helper.locator("ll-run").evaluate("run => run.settings.starter")
    visitor.write(helper, lessons_own.replace("** 2", "** 4"))
    assert visitor.run(slope).startswith("Not yet.")
    derivation = page.locator(".ll-edit", has_text="dm_working")
    outputs = [cell.locator(".ll-output") for cell in (slope, derivation)]
    visitor.write(derivation, 'dm_working = "dMSE/dm = -2/n sum(r)"')
    visitor.run(derivation)
    looks = [output.evaluate(LOOK) for output in outputs]
    assert "DETAILS" in str(looks[0])
    assert "mfrac" in str(looks[1])
    page.add_init_script(NO_PYTHON)
    page.reload()
    assert [output.evaluate(LOOK) for output in outputs] == looks

    visitor.write(helper, f"{lessons_own}  # As it was.\n")
    assert visitor.shown(slope).startswith("Correct.")
    expect(in_side_bar(page, "03 ·")).to_contain_text("1 of")


def test_markup_in_a_file_can_neither_run_nor_fetch_anything(site, new_page):
    page = without_python(new_page)
    page.goto(site.url + "work.html")
    item = passed("step", "pass")
    item["result"]["markup"] = (
        f'{MARKUP}<script>1</script><style>*{{color:red}}</style><a href="x">A link.</a>'
        '<b id="x" onclick="1" style="background-image:url(x);position:fixed;color:red">Kept.</b>'
    )
    load(page, work({"step": item}))
    page.goto(site.url + DESCENT)
    shown = visitor.cell(page, "step").locator(".ll-copy").inner_html()
    assert shown == '<b style="color: red;">Kept.</b>'
