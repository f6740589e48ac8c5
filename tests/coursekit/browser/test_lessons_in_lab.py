"""Run each untouched lesson in JupyterLab, and use every view as a learner would."""

import pytest
from playwright.sync_api import expect

import lab
from coursekit.course import lessons

# What is left of a 768-pixel window for the notebook, after the browser's own bars.
TALLEST = 560
# The same laptop, with its display scaled to 125%.
SMALLEST = {"width": 1093, "height": 614}

DRAWN = """view => [...view.querySelectorAll('[data-mark], .ll-text')]
    .map(node => node.outerHTML).join()"""
FAULTS = """view => {
    const text = view.querySelector('.ll-text'), room = text.firstChild;
    const words = [room, ...view.querySelectorAll('span, button, [type=text]')];
    const cut = node => node.scrollWidth > node.clientWidth + 1
        || node.getBoundingClientRect().right > view.getBoundingClientRect().right + 1;
    const labels = [...view.querySelectorAll('text')].filter(node => node.getAttribute('x') > -999);
    // A text's box has room above and below its letters.
    const covers = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 14;
    const leaves = (a, panel) => a.x < panel.x - 1 || a.x + a.width > panel.x + panel.width + 1;
    return [
        text.dataset.problem === 'true' && text.textContent,
        room.scrollHeight > room.clientHeight + 2 && `no room for: ${text.textContent}`,
        ...words.filter(cut).map(node => `cut short: ${node.value || node.textContent}`),
        ...words.filter(node => parseFloat(getComputedStyle(node).fontSize) < 14)
            .map(node => `too small: ${node.textContent}`),
        ...labels.flatMap((a, i) => labels.slice(0, i).filter(b => covers(a.getBBox(), b.getBBox()))
            .map(b => `${a.textContent} covers ${b.textContent}`)),
        ...labels.filter(node => leaves(node.getBBox(), node.parentNode.viewBox.baseVal))
            .map(node => `off its panel: ${node.textContent}`),
    ].filter(Boolean);
}"""


def expect_no_faults(view):
    lab.settled(view)
    lab.centre(view)  # A sentence that needs another line gets it a frame later.
    assert view.evaluate(FAULTS) == []


def changes(view, action):
    before = view.evaluate(DRAWN)
    action()
    expect_no_faults(view)
    assert view.evaluate(DRAWN) != before


def use(view):
    # Found once, since a locator searches the whole lesson at each use.
    node, reset = view.element_handle(), view.get_by_role("button", name="Reset").element_handle()
    expect_no_faults(node)
    for slider in view.get_by_role("slider").all():
        at_top = slider.evaluate("track => track.max - track.value < 1e-9")
        for key in ["Home", "End"] if at_top else ["End", "Home"]:
            changes(node, lambda slider=slider, key=key: slider.press(key))
        reset.click()
        lab.settled(node)
    for handle in view.locator("[data-grab]").all()[:3]:
        changes(node, lambda handle=handle: lab.drag(handle, 14, -14, steps=3))
    for control in view.locator(".ll-controls > button, [type=checkbox]").all()[:-1]:
        changes(node, control.click)
    if view.locator(".ll-timeline").count():
        view.locator(".ll-timeline [type=range]").press("Home")
        before = lab.settled(node)
        view.get_by_role("button", name="Play", exact=True).click()
        expect(view.locator(".ll-text")).not_to_have_text(before)
    reset.click()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: f"lesson{lesson.number}")
def test_every_view_fits_and_answers(open_in_shared_tab, lesson):
    notebook = open_in_shared_tab(lesson.learner_path.name, reduced_motion="reduce")
    page, views, complaints = notebook.page, notebook.run_all(), []
    page.on("console", lambda line: "NaN" in line.text and complaints.append(line.text))
    assert views or lesson.is_project
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    expect(page.locator(".ll-still:visible, mjx-merror")).to_have_count(0)
    for view in views:
        expect_no_faults(view.element_handle())
        assert view.bounding_box()["height"] <= TALLEST
        assert view.locator(".ll-stage img").bounding_box()["width"] == pytest.approx(860, abs=1)
    page.set_viewport_size(SMALLEST)
    for view in views:
        use(view)
    assert complaints == []
