"""Run each untouched lesson in JupyterLab, and use every view as a learner would."""

import pytest
from playwright.sync_api import expect

import lab
from lesson_source import lessons

# What is left of a 768-pixel window for the notebook, after the browser's own bars.
TALLEST = 560

DRAWN = """view => [...view.querySelectorAll('[data-mark], .ll-text')]
    .map(node => node.outerHTML).join()"""
FAULTS = """view => {
    const text = view.querySelector('.ll-text');
    const words = view.querySelectorAll('.ll-text, .widget-label, .widget-readout, button, label');
    const cut = node => node.scrollWidth > node.clientWidth + 1 && node.clientWidth;
    return [
        text.dataset.problem === 'true' && text.textContent,
        text.scrollHeight > text.clientHeight + 2 && `no room for: ${text.textContent}`,
        ...[...words].filter(cut).map(node => `cut short: ${node.textContent}`),
        ...[...words].filter(node => parseFloat(getComputedStyle(node).fontSize) < 14)
            .map(node => `too small: ${node.textContent}`),
    ].filter(Boolean);
}"""


def changes(view, action):
    before = view.evaluate(DRAWN)
    action()
    view.page.wait_for_function(
        f"([view, before]) => ({DRAWN})(view) !== before",
        arg=[view.element_handle(), before],
        timeout=30_000,
    )
    assert view.evaluate(FAULTS) == []


def use(view):
    for slider in view.locator(".noUi-handle").all():
        assert slider.get_attribute("aria-label")
        ends = ["End", "Home"]
        if slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax"):
            ends.reverse()
        for key in ends:
            changes(view, lambda slider=slider, key=key: slider.press(key))
        view.get_by_role("button", name="Reset").click()
        view.page.wait_for_timeout(300)
    for handle in view.locator("[data-grab]").all()[:3]:
        changes(view, lambda handle=handle: lab.drag(handle, 14, -14, steps=3))
    if view.locator(".ll-timeline").count():
        changes(view, lambda: view.locator("[type=range]").press("Home"))
        changes(view, view.get_by_role("button", name="Play", exact=True).click)
        view.locator("[type=range]").press("End")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: f"lesson{lesson.number}")
def test_every_view_fits_and_answers(open_notebook, lesson):
    notebook = open_notebook(lesson.learner_path.name, reduced_motion="reduce")
    views = notebook.run_all()
    assert views
    expect(
        notebook.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    ).to_have_count(0)
    expect(notebook.page.locator(".ll-still:visible, mjx-merror")).to_have_count(0)
    for view in views:
        view.scroll_into_view_if_needed()
        height = view.bounding_box()["height"]
        assert height <= TALLEST
        assert view.locator(".ll-stage img").bounding_box()["width"] == pytest.approx(860, abs=1)
        assert view.evaluate(FAULTS) == []
        use(view)
        assert view.bounding_box()["height"] == pytest.approx(height, abs=0.1)
