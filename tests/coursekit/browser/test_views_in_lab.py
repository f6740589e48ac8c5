"""What every view relies on, tried in JupyterLab: input, playback, and failing aloud."""

import re
from dataclasses import replace

import nbformat
import numpy as np
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import lab
from coursekit.views import Dots, Line, Scene, Slider, View, background
from coursekit.views.session import packed
from coursekit.views.widget import joined
from delay import delayed

LINE = "import lessons_lib as ll\nll.live.line.guess([1, 2, 3], [3, 5, 7], m=1, b=2)"
PLAYER = """
from coursekit.views import *
from coursekit.figures import style
figure, (ax,) = style.panels()
ax.set(xlim=(0, 1), ylim=(0, 1))
def draw(rate, step, y):
    marks = {"dot": Dots(ax, step / 10_000, y), "fails at 1": Dots(ax, 0, 1 / (rate - 1))}
    return Scene(marks, f"rate {rate} step {step} y {y:.1f}", {ax: lambda x, y: {"y": y}})
View(figure, draw, [RateSlider("rate", "Rate", 0.01, 1e-6, 1)], "A dot", state={"y": 0.9},
     timeline=Timeline(10_000, autoplay=True))
"""
SLIDE_UNTIL_HELD = """async (track, sign) => {
    for (let move = 0; move < 600 && sign.checkVisibility(); move++) {
        track.value = move % 2 ? track.min : track.max;
        track.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return !sign.checkVisibility() && sign.previousElementSibling.checkVisibility();
}"""
# Returns how often the tab's icon changed, in the last 60 of 120 frames of a drag.
SLIDE_AND_COUNT_ICONS = """async track => {
    let changes = 0;
    new MutationObserver(() => changes++)
        .observe(document.head, {subtree: true, attributeFilter: ["rel"]});
    for (let move = 0; move < 120; move++) {
        if (move === 60) changes = 0;
        track.value = move % 2 ? track.min : track.max;
        track.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return changes;
}"""
# With a move still unanswered, frames arrive all at once. Returns the display frame of each.
SHOW_A_BURST = """async count => {
    let [hear, tick, shownAt] = [null, 0, []];
    const transport = {gapMs: 40, send() {}, listen: onFrames => (hear = onFrames)};
    const link = connect(transport, {onFrame: () => shownAt.push(tick), onNotice() {}});
    link.send({kind: "drag"});
    hear(Array.from({length: count}, () => ({shapes: []})));
    for (; shownAt.length < count; tick++) await new Promise(requestAnimationFrame);
    return shownAt;
}"""


@pytest.fixture
def show(open_in_shared_tab, open_notebook, server, request):
    def show(*cells, own_tab=False, **options):
        name = re.sub(r"\W", "_", request.node.name) + ".ipynb"
        open_it = open_notebook if own_tab else open_in_shared_tab
        notebook = open_it(server.write(name, *cells), **options)
        return notebook, notebook.run_all()[0]

    return show


def text(view):
    return view.locator(".ll-text")


def gap_from_line(view, handle):
    """How many pixels the handle is above or below the drawn line."""
    path = view.locator('[data-mark="line"]').get_attribute("d")
    x0, y0, x1, y1 = map(float, path[1:].split())
    x, y = (float(handle.get_attribute(name)) for name in ("cx", "cy"))
    return abs(y - np.interp(x, [x0, x1], [y0, y1]))


def test_mouse_keyboard_touch_and_typing_all_move_the_line(show):
    notebook, view = show(LINE, own_tab=True, has_touch=True)
    lift, b = view.locator('[data-grab="lift"]'), lab.number_box(view, "Intercept")
    lab.drag(lift, 0, -40)
    expect(b).to_have_value(re.compile(r"^3\."))
    lab.type_value(view, "Intercept", 1.234)
    expect(text(view)).to_contain_text("1·x + 1.234.")
    lift.press("Shift+ArrowUp")
    expect(b).to_have_value(re.compile(r"^1\.[78]"))
    view.get_by_role("slider", name="Slope m").press("ArrowRight")
    expect(text(view)).to_contain_text("1.01·x")
    view.get_by_role("button", name="Reset").tap()
    expect(text(view)).to_contain_text("1·x + 2.")

    x, y = lab.centre(lift)
    screen = notebook.page.context.new_cdp_session(notebook.page)
    for kind, rise in [("Start", 0), ("Move", 20), ("Move", 40), ("End", None)]:
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(b).to_have_value(re.compile(r"^3\."))


def test_far_from_the_server_a_handle_keeps_its_line_and_a_drag_ends_where_it_stopped(
    browser, server
):
    path = server.write("far.ipynb", LINE)
    with (
        delayed(server.port, 0.15) as relay,
        lab.opened(browser, replace(server, port=relay.port), path) as notebook,
    ):
        (view,), mouse = notebook.run_all(), notebook.page.mouse
        tilt = view.locator('[data-grab="tilt"]')
        x, y = lab.centre(tilt)
        mouse.move(x, y)
        mouse.down()
        for rise in (60, -50, 80, -20, 50):
            mouse.move(x, y - rise, steps=4)
            notebook.page.evaluate("() => new Promise(requestAnimationFrame)")
            assert lab.centre(tilt)[1] == pytest.approx(y - rise, abs=1)
            assert gap_from_line(view, tilt) < 1
        mouse.up()
        notebook.page.wait_for_timeout(3000)
        assert lab.centre(tilt)[1] == pytest.approx(y - 50, abs=1)
        assert f"{lab.number_box(view, 'Slope').input_value()}·x" in lab.settled(view)

        slider = view.get_by_role("slider", name="Slope m")
        x, y = lab.centre(slider)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x - 60, y, steps=30)
        said = lab.settled(view)  # Before letting go.
        assert f"{lab.number_box(view, 'Slope').input_value()}·x" in said
        assert float(re.search("= (.*)·x", said)[1].replace("−", "-")) == pytest.approx(
            float(slider.input_value()), abs=0.01
        )
        mouse.up()


def test_playback_clicks_typed_rates_and_errors(show):
    notebook, view = show(PLAYER, reduced_motion="reduce")
    notebook.page.wait_for_timeout(1000)
    expect(text(view)).to_have_text("rate 0.01 step 10000 y 0.9", timeout=1)
    lab.type_value(view, "Rate", "0.0000149")
    expect(text(view)).to_contain_text("rate 1.49e-05")
    expect(lab.number_box(view, "Rate")).to_have_value("0.0000149")

    view.get_by_role("button", name="Play").click()
    expect(text(view)).to_have_text(re.compile(r"step \d{1,3} "))
    view.get_by_role("button", name="Pause").click()
    lab.type_value(view, "Step", 4321)
    view.get_by_role("button", name="forward one").click()
    expect(text(view)).to_contain_text("step 4322 ")
    view.locator(".ll-stage").click(position={"x": 400, "y": 160})
    expect(text(view)).to_contain_text("step 4322 y 0.5")

    view.get_by_role("slider", name="Rate").press("End")
    expect(text(view)).to_contain_text("ZeroDivisionError")
    view.get_by_role("button", name="Reset").click()
    expect(text(view)).to_have_text("rate 0.01 step 10000 y 0.9")


def test_it_plays_by_itself_unless_motion_is_reduced(show):
    _, view = show(PLAYER, reduced_motion="no-preference")
    expect(text(view)).to_have_text(re.compile(r"step \d{1,3} "))


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_view_whose_kernel_has_gone_says_so(show, ending):
    notebook, view = show(LINE)
    notebook.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}()")
    view.get_by_role("slider", name="Slope m").press("ArrowRight")
    expect(text(view)).to_contain_text(re.compile("Python (has stopped|is not answering)"))


def test_a_long_message_is_all_in_sight_in_a_small_window(show):
    cell = (
        "import lessons_lib as ll\ndef sse(y, y_pred):\n    return sum((y - y_pred) ^ 2)\n"
        "ll.live.error.parabola(sse, [1, 2, 3], [3, 5, 7])"
    )
    _, view = show(cell, viewport={"width": 1093, "height": 614})
    expect(text(view)).to_contain_text("“^” is not a power")
    lab.centre(view)
    words, box = view.locator(".ll-words").bounding_box(), text(view).bounding_box()
    assert 3 * 14 < words["height"] <= box["height"] + 1


def test_a_reloaded_page_shows_the_values_that_python_has(show):
    notebook, view = show(LINE, own_tab=True)
    lab.type_value(view, "Slope", 2.5)
    lab.settled(view)
    notebook.command("docmanager:save")
    notebook.page.reload()
    expect(text(view)).to_contain_text("2.5·x")
    expect(notebook.page.locator(".ll-still")).to_be_hidden()


def test_a_slow_drawing_leaves_no_backlog(show):
    slow = PLAYER.replace(
        "    marks =", "    import time; time.sleep(0.1); drawn.append(rate)\n    marks ="
    )
    notebook, view = show(
        f"drawn = []{slow}", "print(len(drawn), 'drawn')", reduced_motion="reduce"
    )
    slider = view.get_by_role("slider", name="Rate")
    slider.evaluate(
        """track => { for (let i = 0; i <= 300; i++) {
            track.value = -5 + i / 100;
            track.dispatchEvent(new Event('input'));
        } }"""
    )
    assert lab.settled(view).startswith("rate 0.01 ")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")
    expect(notebook.page.get_by_text(re.compile(r"^[2-5] drawn"))).to_be_visible()


def test_playback_never_makes_up_a_point(browser):
    script = joined("*.js").replace("export default", "const unused =").replace("export ", "")
    line = "{key: 'a', kind: 'line', glide: true, pieces: [Array(%d).fill(1)]}"
    with browser.new_page() as page:
        points = page.evaluate(
            f"""() => {{ {script}
                return between({{shapes: [{line % 240}]}}, {{shapes: [{line % 242}]}}, 1 - 1e-16)
            }}"""
        )["shapes"][0]["pieces"][0]
    assert points == [1] * 242


def test_jupyterlabs_busy_signs_hold_still_in_a_drag_and_then_come_back(show):
    notebook, view = show(LINE)
    signs = notebook.page.locator(".jp-Notebook-ExecutionIndicator:visible")
    real = signs.element_handle()
    held = view.get_by_role("slider").first.evaluate(SLIDE_UNTIL_HELD, real)
    assert held
    expect(notebook.page.locator(".ll-held-sign")).to_have_count(0)
    expect(signs).to_have_count(1)
    assert real.is_visible()


def test_the_tabs_icon_holds_still_in_a_drag_and_later_shows_a_running_cell(show):
    notebook, view = show(LINE, "import time; time.sleep(1)")
    assert view.get_by_role("slider").first.evaluate(SLIDE_AND_COUNT_ICONS) == 0
    expect(notebook.page.locator(".ll-held-sign")).to_have_count(0)
    notebook.page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(notebook.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("busy"))


@pytest.mark.parametrize(
    ("count", "shown_at"), [(10, [*range(10)]), (14, [0, 0, 0, 0, *range(1, 11)])]
)
def test_two_parcels_of_frames_are_shown_in_turn_and_no_more_are_kept(browser, count, shown_at):
    script = (joined("timeline.js") + joined("link.js")).replace("export ", "")
    with browser.new_page() as page:
        assert page.evaluate(f"() => {{ {script}; return ({SHOW_A_BURST})({count}) }}") == shown_at


def test_a_large_shape_reaches_the_browser_as_it_left_python(browser):
    behind = background()(lambda ax: ax.set(xlim=(0, 1), ylim=(0, 1)))

    def draw(seed):
        x, y = np.random.default_rng(seed).normal(size=(2, seed, 41))
        (ax,) = behind.panels
        # The lines fit in two bytes, and at times change their look. The dots reach too far.
        lines = Line(ax, x / 4, y / 4, width=1 + seed // 3)
        return Scene({"lines": lines, "dots": Dots(ax, 9 * x, y)}, "")

    view = View(behind, draw, [Slider("seed", "Seed", 1, 1, 9, 1)], "Scribbles")
    frames, expected = [view.answer({"kind": "show", "id": 0})], [view.shapes]
    for n in range(8):
        nudge = {"kind": "nudge", "name": "seed", "by": 1, "id": n + 1, "since": n}
        frames.append(view.answer(nudge))
        expected.append(view.shapes)
    assert frames[1]["shapes"] != expected[1]
    script = joined("timeline.js").replace("export ", "")
    with browser.new_page() as page:
        unpacked = page.evaluate(f"() => {{ {script}; return unpack({packed(frames)}) }}")
    assert [frame["shapes"] for frame in unpacked] == expected


def test_a_cell_run_fifty_times_leaks_nothing(show):
    census = (
        "import gc, ipywidgets, matplotlib.figure; gc.collect()\n"
        "print(len(ipywidgets.widgets.widget._instances), 'widgets,',"
        " sum(type(x) is matplotlib.figure.Figure for x in gc.get_objects()), 'figures')"
    )
    notebook, _ = show(LINE, census)
    counted = notebook.page.get_by_text(re.compile(r"^\d+ widgets"))
    widgets = counted.inner_text().split()[0]
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    for _ in range(49):
        notebook.command("notebook:run-cell")
    assert len(notebook.run_all()) == 1
    # IPython itself keeps the last three results, as _, __ and ___.
    expect(counted).to_have_text(re.compile(rf"^{widgets} widgets, [1-3] figures"))


def expect_the_still_picture(page):
    picture = page.get_by_role("img", name="A straight line over a scatter plot")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 800
    page.wait_for_timeout(2000)
    words = page.locator("body").inner_text()
    assert not re.search("model not found|Loading widget", words)
    assert words.count("To make the picture move") == 1


def test_without_a_kernel_the_still_picture_shows(show, open_notebook, server, browser):
    notebook, _ = show(LINE, own_tab=True)
    notebook.command("docmanager:save")
    notebook.shut_down_kernel()
    name = notebook.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    notebook.page.reload()
    expect_the_still_picture(notebook.page)

    saved = nbformat.read(server.folder / name, 4)
    saved.cells[0].source += "\n# Changed elsewhere, so no longer trusted."
    nbformat.write(saved, server.folder / "untrusted.ipynb")
    expect_the_still_picture(open_notebook("untrusted.ipynb").page)

    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content(HTMLExporter().from_notebook_node(saved)[0])
        expect_the_still_picture(page)


def test_the_advice_under_a_reopened_picture_makes_it_move(show):
    notebook, _ = show(*LINE.splitlines(), own_tab=True)
    page = notebook.page
    notebook.command("docmanager:save")
    notebook.shut_down_kernel()
    page.reload()
    notebook.wait_for_kernel()
    menu, item = re.search("choose (.+) ▸ (.+)[.]", page.locator(".ll-run").inner_text()).groups()
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()
    view = page.locator(".ll-view[data-ready]")
    lab.type_value(view, "Slope", 2.5)
    expect(text(view)).to_contain_text("ŷ = 2.5·x + 2")


def test_a_view_is_in_sight_after_shift_enter(open_notebook):
    page = open_notebook("00_start_here.ipynb").page
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".ll-view[data-ready]")).to_be_in_viewport(ratio=0.98, timeout=120_000)


def test_a_view_moves_however_long_its_script_took_to_load(open_notebook, server):
    """anywidget allows two seconds, which a slow computer can miss. Here it allows none."""
    notebook = open_notebook(server.write("slow.ipynb", LINE))
    notebook.page.evaluate(
        "() => { const after = AbortSignal.timeout.bind(AbortSignal);"
        "AbortSignal.timeout = () => after(0) }"
    )
    (view,) = notebook.run_all()
    lab.type_value(view, "Slope", 2.5)
    expect(view.locator(".ll-text")).to_contain_text("ŷ = 2.5·x + 2")
