"""Present the walkthrough on a small projector."""

from playwright.sync_api import expect

import lab
from lesson_source import lessons

WIDTH, HEIGHT = 1280, 720


def test_every_slide_fits_and_its_sliders_are_alive(open_notebook):
    (walkthrough,) = lessons("walkthrough")
    size = {"width": WIDTH, "height": HEIGHT}
    notebook = open_notebook(walkthrough.learner_path.name, viewport=size)
    page, views, used = notebook.page, len(notebook.run_all()), 0
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    page.get_by_role("button", name="Deck").click()
    on_screen = page.locator(".jp-Cell.jp-deck-mod-onscreen")
    forward = page.locator(".jp-deck-mod-direction-forward")
    cells = walkthrough.notebook("learner").cells
    for heading in [c.source.splitlines()[0].lstrip("# ") for c in cells if c.source[0] == "#"]:
        expect(on_screen.first).to_contain_text(heading)
        for _ in range(on_screen.count() - 1):
            forward.click()
        page.wait_for_timeout(400)
        for cell in on_screen.filter(visible=True).all():
            box = cell.bounding_box()
            assert -1 <= box["y"] <= box["y"] + box["height"] <= HEIGHT + 1, heading
        for view in on_screen.locator(".ll-view").all():
            used += 1
            text = view.locator(".ll-text")
            assert text.evaluate("text => text.scrollHeight <= text.clientHeight + 2"), heading
            before = text.text_content()
            lab.drag(view.locator(".noUi-handle, [type=range]").first, 40, 0)
            expect(text).not_to_have_text(before)
        forward.click()
    assert used == views > 5
