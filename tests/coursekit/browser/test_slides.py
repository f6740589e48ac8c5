"""Present the walkthrough as a teacher would, in a JupyterLab with a new user's settings."""

import sys
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from playwright.sync_api import expect

import lab
from coursekit.building.source import notebook_of
from coursekit.course import NOTEBOOKS, lessons
from lessons_lib.bundled import ROOT

(WALKTHROUGH,) = lessons("walkthrough")
CELLS = notebook_of(WALKTHROUGH, "learner").cells
HEADINGS = [cell.source.split("\n")[0].lstrip("# ") for cell in CELLS if cell.source[0] == "#"]
# The title has the cover. Any other heading that stands alone is over a picture.
PICTURED = [i == 0 or f"## {h}" in [c.source for c in CELLS] for i, h in enumerate(HEADINGS)]
PROJECTOR = (1024, 768)

FAULTS = """slide => {
    const faults = [], foot = document.querySelector('.ll-show nav').getBoundingClientRect().top;
    const parts = 'h1, h2, p, mjx-math, img, input, button, label, .ll-text > *';
    for (const part of slide.querySelectorAll(parts)) {
        const box = part.getBoundingClientRect(), name = part.outerHTML.slice(0, 60);
        if (box.width < 2 || box.height < 2) continue;
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > foot + 1)
            faults.push(`cut off: ${name}`);
        if (part.matches('.ll-text > *') && part.scrollHeight > part.clientHeight + 2)
            faults.push(`no room for: ${part.textContent}`);
    }
    const { width, height } = slide.getBoundingClientRect();
    if (width < 0.9 * innerWidth && height < 0.9 * innerHeight) faults.push('too small');
    return faults;
}"""


class Show:
    def __init__(self, page, full_screen=False):
        if not full_screen:  # A window leaves it in its own time, and till then cannot be resized.
            page.evaluate("() => { document.documentElement.requestFullscreen = undefined }")
        self.page = page
        self.dialog = page.get_by_role("dialog", name="Slide show")
        self.slide = page.locator(".ll-screen > section:visible")

    def start(self):
        self.page.get_by_role("button", name="Present").click()
        expect(self.slide.locator("h1")).to_be_visible()
        # Prose is rendered after the show opens.
        expect(self.page.locator(".ll-screen > section:not(:has(h1, h2))")).to_have_count(0)
        return self

    def end(self):
        self.page.keyboard.press("Escape")
        expect(self.page.locator(".ll-show")).to_have_count(0)

    def place(self):
        """Return the number, from 0, of the slide that is in sight now."""
        return HEADINGS.index(self.slide.locator("h1, h2").inner_text().strip())

    def press(self, key):
        """Return how far the key moved the show."""
        before = self.place()
        self.page.keyboard.press(key)
        return self.place() - before

    def go_to(self, minute):
        place = next(i for i, heading in enumerate(HEADINGS) if heading.startswith(minute))
        self.dialog.get_by_label("Go to slide").select_option(index=place)
        assert self.place() == place


@pytest.fixture(scope="module")
def server(browser):
    with mock.patch.dict(lab._SETTINGS, clear=True), lab.jupyterlab(NOTEBOOKS) as server:
        yield server


@pytest.fixture(scope="module")
def notebook(browser, server):
    with lab.opened(browser, server, WALKTHROUGH.learner_path.name) as notebook:
        notebook.run_all()
        yield notebook


@pytest.fixture
def show(notebook, request):
    width, height = getattr(request, "param", PROJECTOR)
    notebook.page.set_viewport_size({"width": width, "height": height})
    show = Show(notebook.page).start()
    yield show
    show.end()


def test_the_installed_presenter_is_the_present_source():
    installed = Path(sys.prefix, "share/jupyter/labextensions/regression-lessons-presenter")
    for source in (ROOT / "coursekit/presenter").iterdir():
        copy = installed / source.name
        same = copy.exists() and copy.read_bytes() == source.read_bytes()
        assert same, "Run: python -m pip install -e ."


@pytest.mark.parametrize(
    ("on", "back"),
    [
        ("PageDown", "PageUp"),
        ("ArrowRight", "ArrowLeft"),
        ("ArrowDown", "ArrowUp"),
        ("Space", "PageUp"),
    ],
)
def test_it_opens_on_the_title_and_the_keys_reach_every_slide(show, on, back):
    assert show.place() == 0
    for key, step in [(on, 1), (back, -1)]:
        assert [show.press(key) for _ in HEADINGS] == [step] * (len(HEADINGS) - 1) + [0]


def test_home_end_and_the_buttons_in_the_corner(show):
    assert show.press("End") == len(HEADINGS) - 1
    assert show.press("Home") == 1 - len(HEADINGS)
    for name, place in [("Next slide", 1), ("Next slide", 2), ("Previous slide", 1)]:
        show.dialog.get_by_role("button", name=name).click()
        assert show.place() == place
    assert show.press("Space") == 1
    show.dialog.get_by_role("button", name="End the show").click()
    expect(show.dialog).to_have_count(0)


@pytest.mark.parametrize("show", [PROJECTOR, (1366, 768), (1920, 1080)], indirect=True, ids=str)
def test_every_slide_is_whole_and_has_its_picture(show):
    assert sum(PICTURED) == 10
    for heading, pictured in zip(HEADINGS, PICTURED, strict=True):
        expect(show.slide.locator("img:visible"), heading).to_have_count(int(pictured))
        expect(show.slide, heading).not_to_contain_text("$")  # The mathematics is typeset.
        expect(show.slide, heading).not_to_contain_text("To present")
        expect(show.slide.locator(".ll-still:visible, mjx-merror")).to_have_count(0)
        for picture in show.slide.locator("img:visible").all():
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        show.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert show.slide.evaluate(FAULTS) == [], heading
        show.press("PageDown")


def test_every_view_moves_and_a_clicker_goes_on_from_it(show):
    moved = 0
    for _ in HEADINGS[1:]:
        if show.slide.locator(".ll-view").count():
            text = show.slide.locator(".ll-text")
            before = text.text_content()
            slider = show.slide.get_by_role("slider").last
            if slider.count():
                slider.focus()
                at_top = slider.evaluate("slider => slider.value === slider.max && !!slider.max")
                assert show.press("Home" if at_top else "End") == 0
            else:
                lab.drag(show.slide.locator("[data-grab]"), 40, 0)
                show.slide.get_by_role("button", name="Show the answer").click()
            expect(text).not_to_have_text(before)
            moved += 1
        assert show.press("PageDown") == 1
    assert moved == 8


def test_a_ring_follows_the_pointer_on_a_scaled_slide(show):
    show.go_to("0:21")
    ring = show.slide.locator("[data-grab]").first
    show.slide.get_by_role("button", name="Reset").click()
    expect(show.slide.locator(".ll-text")).to_contain_text("m = 4.5, b = −1")
    x, y = lab.centre(ring)
    lab.drag(ring, -90, -60)
    expect(show.slide.locator(".ll-text")).not_to_contain_text("m = 4.5, b = −1")
    show.page.wait_for_function(
        """([ring, x, y]) => {
            const box = ring.getBoundingClientRect();
            return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 5;
        }""",
        arg=[ring.element_handle(), x - 90, y - 60],
    )


BOX = "input:not([type=range], [type=checkbox])"


@pytest.mark.parametrize(
    ("minute", "control", "keeps_arrows"),
    [
        ("0:26", "input[type=range]", True),
        ("0:26", BOX, True),
        ("0:21", "[data-grab]", True),
        ("0:26", "button:text-is('Reset')", False),
        ("0:13", "input[type=checkbox]", False),
    ],
    ids=["slider", "box", "ring", "button", "checkbox"],
)
def test_a_clicked_control_keeps_only_the_keys_it_uses(show, minute, control, keeps_arrows):
    arrow = 0 if keeps_arrows else 1
    keys = {"PageDown": 1, "PageUp": -1, "Space": 1, "ArrowRight": arrow, "ArrowLeft": -arrow}
    for key, step in keys.items():
        show.go_to(minute)
        show.slide.locator(control).first.click()
        assert show.press(key) == step, key
    show.go_to(minute)
    show.slide.locator(control).first.click()
    show.slide.locator("h2").click()
    assert show.press("ArrowRight") == 1


def test_a_new_show_asks_again_and_escape_first_puts_a_number_back(show):
    show.go_to("0:31")
    text = show.slide.locator(".ll-text")
    expect(text).to_contain_text("Drag the diamond")
    show.slide.get_by_role("button", name="Show the answer").click()
    expect(text).not_to_contain_text("Drag the diamond")
    show.end()
    show.start().page.keyboard.type("13")
    expect(text).to_contain_text("Drag the diamond")

    show.go_to("0:26")
    lab.number_box(show.slide, "rate").click()
    assert [show.press(key) for key in ("7", "Escape")] == [0, 0]
    expect(lab.number_box(show.slide, "rate")).to_have_value("0.05")


def test_page_up_leaves_a_slider_where_it_was(show):
    show.go_to("0:46")
    show.slide.locator("input[type=range]").press("Home")
    expect(show.slide.locator(".ll-text")).to_contain_text("Step 0:")
    assert (show.press("PageUp"), show.press("PageDown")) == (-1, 1)
    assert show.slide.locator("input[type=range]").input_value() == "0"


def test_space_belongs_to_a_number_being_typed_and_to_a_control_reached_by_tab(show):
    show.go_to("0:26")
    show.slide.locator(BOX).first.click()
    assert [show.press(key) for key in ("1", "Space", "Enter", "Space")] == [0, 0, 0, 1]

    show.go_to("0:13")
    checkbox = show.slide.get_by_role("checkbox")
    checkbox.press("Shift+Tab")
    show.press("Tab")
    before = checkbox.is_checked()
    assert show.press("Space") == 0
    expect(checkbox).to_be_checked(checked=not before)


def test_the_question_about_news_does_not_cover_the_show(show):
    question = show.page.get_by_text("official Jupyter news")
    expect(question).to_be_visible()
    assert show.page.evaluate(
        "([x, y]) => !!document.elementFromPoint(x, y).closest('.ll-show')", lab.centre(question)
    )


def test_escape_returns_to_that_slide_in_the_notebook_and_the_file_is_unchanged(notebook):
    def saved():  # What a save writes. A real one could collide with an autosave.
        return notebook.page.evaluate("jupyterapp.shell.currentWidget.model.toString()")

    before, show = saved(), Show(notebook.page).start()
    # In a notebook these fold a heading, change a cell's type, add a cell and delete one.
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft", "r", "b", "d", "d", "Shift+Enter"]:
        show.press(key)
    show.slide.locator("h2").dblclick()
    show.go_to("0:26")
    show.slide.locator("input[type=range]").first.click()
    show.end()
    expect(notebook.page.get_by_role("heading", name="0:26")).to_be_in_viewport()
    expect(notebook.page.locator(".jp-Notebook .ll-view")).to_have_count(8)
    assert saved() == before


def test_slide_types_decide_what_is_shown_and_cells_not_yet_run_say_so(open_notebook, server):
    def cell(kind, source, slide_type):
        return kind(source, metadata={"slideshow": {"slide_type": slide_type}})

    prose, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    path = server.folder / server.write("types.ipynb")
    made = nbformat.read(path, 4)
    made.cells = [
        cell(prose, "# First", "slide"),
        cell(prose, "For the speaker", "notes"),
        cell(code, "print('Setting up')", "skip"),
        cell(code, "6 * 7", "fragment"),
        cell(prose, "## Second", "subslide"),
    ]
    nbformat.write(made, path)
    notebook = open_notebook(path.name)
    show = Show(notebook.page).start()
    advice = "area => getComputedStyle(area, '::before').content"
    assert "Run All Cells" in show.slide.locator(".jp-OutputArea").evaluate(advice)
    show.end()
    notebook.run_all()
    show.start()
    expect(show.slide).to_have_text("First 42", use_inner_text=True)
    assert "Run All Cells" not in show.slide.locator(".jp-OutputArea").evaluate(advice)
    notebook.page.keyboard.press("PageDown")
    assert show.slide.inner_text().strip() == "Second"


def test_a_notebook_without_slides_has_no_button(open_notebook, server):
    page = open_notebook(server.write("plain.ipynb", "1 + 1")).page
    expect(page.get_by_role("button", name="Restart the kernel").first).to_be_visible()
    assert page.get_by_role("button", name="Present").count() == 0


HOLD_IDLE_WORK = """
const ask = requestIdleCallback, released = new Promise(done => window.release = done);
window.requestIdleCallback = (...request) => void released.then(() => ask(...request));
"""


def test_a_show_started_before_the_far_cells_are_built_gets_their_pictures(browser, server):
    with browser.new_context() as context:
        page, cells = context.new_page(), "jupyterapp.shell.currentWidget.content.widgets"
        page.add_init_script(HOLD_IDLE_WORK)
        lab.Notebook(page, server, f"solutions/{WALKTHROUGH.solved_path.name}")
        Show(page).start()
        assert page.evaluate(f"{cells}.some(cell => cell.isPlaceholder())")
        page.evaluate("release()")
        page.wait_for_function(f"!{cells}.some(cell => cell.isPlaceholder())")
        expect(page.locator(".ll-show img")).to_have_count(sum(PICTURED[1:]))


def test_it_takes_the_full_screen_and_ends_with_it(open_notebook):
    page = open_notebook(f"solutions/{WALKTHROUGH.solved_path.name}").page
    show = Show(page, full_screen=True).start()
    assert page.evaluate("!!document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")  # All that a real browser does at Escape.
    expect(show.dialog).to_have_count(0)
