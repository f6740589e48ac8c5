"""What a visitor can rely on in a live page: kept answers, no freezing, text that stays text."""

import re
import string
import time

import nbformat
import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import lab
import visitor
from coursekit.building.source import notebook_of
from coursekit.course import lessons
from coursekit.notebooks import saved

DESCENT = "notebooks/04_gradient_descent.html"
STEP = """def step(m, b, x, y, rate):
    dm, db = ll.gradient(m, b, x, y)
    return m {0} rate * dm, b {0} rate * db


ll.check("step", step)"""
LOOP = """def gradient_descent(m, b, x, y, rate, steps):
    for _ in range(steps):
        m, b = step(m, b, x, y, rate)
    return m, b


ll.check("gradient_descent", gradient_descent)"""
MARKUP = "<img src=x onerror=document.title='ran'>"
# All that a real browser does at Escape, in a full screen.
LEAVE_FULL_SCREEN = "document.exitFullscreen()"
PLACES = """() => [...document.querySelectorAll("article :is(h2, .ll-cell)")]
  .map(part => Math.round(part.getBoundingClientRect().height))"""


def live(page, key):
    return page.locator(f'll-live[data-key="{key}"]')


def opened(new_page, site, name=DESCENT, **options):
    page = new_page(**options)
    page.goto(site.url + name)
    return page


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "04_gradient_descent.ipynb"
    return nbformat.read(download.value.path(), 4)


def test_an_answer_is_checked_drawn_kept_and_downloaded(site, new_page):
    page = opened(new_page, site)
    step, loop = visitor.cell(page, "step"), visitor.cell(page, "gradient_descent")
    own = live(page, "04-own-step-beside-ours")
    visitor.write(step, STEP.format("+"))
    page.keyboard.press("Shift+Enter")
    assert re.match(r"Not yet.*wrong sign", visitor.shown(step), re.DOTALL)
    step.get_by_text("What your code did").click()
    assert re.search(r"return m \+ rate.*returns \(−2\.26667, −1\)", visitor.shown(step), re.DOTALL)
    expect(own).to_contain_text("Running your step")
    visitor.write(step, STEP.format("-"))
    visitor.write(loop, LOOP)

    page.reload()
    # What was typed is back, and none of it has been run.
    assert "Running our step" in lab.settled(visitor.awake(own))
    assert visitor.shown(loop) == ""
    assert visitor.run(loop).startswith("Correct.")
    visitor.cell(page, "04-own-step-beside-ours").get_by_role("button", name="Run").click()
    expect(own).to_contain_text("Running your step")

    # A view that has run this very code carries on with it.
    lab.type_value(visitor.awake(own), "Step", 7)
    expect(own).to_contain_text("This is step 7 ")
    page.reload()
    expect(visitor.awake(own)).to_contain_text(re.compile("Running your step.*This is step 7 "))

    ours = nbformat.read(lessons("04")[0].learner_path, 4)
    theirs = downloaded(page)
    nbformat.validate(theirs)
    pairs = zip(ours.cells, theirs.cells, strict=True)
    changed = {new.source: new.id == old.id for old, new in pairs if new != old}
    assert changed == {STEP.format("-"): True, LOOP: True}

    step.get_by_role("button", name="Start again").click()
    expect(step).to_contain_text("your code here")
    page.keyboard.press("ControlOrMeta+z")
    expect(step).to_contain_text("m - rate * dm")
    assert site.foreign == []


def test_every_key_reaches_the_editor(site, new_page):
    cell = visitor.cell(page := opened(new_page, site), "step")
    visitor.write(cell, "#")
    page.keyboard.type(string.punctuation + string.ascii_letters + string.digits)
    expect(cell).to_contain_text(string.punctuation + string.ascii_letters + string.digits)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()


def test_the_code_on_the_screen_is_the_code_that_runs(site, new_page):
    page = opened(new_page, site)
    step, mine = visitor.cell(page, "step"), visitor.added_cell(page)
    visitor.write(mine, "step(0, 0, x, y, 1)")
    visitor.write(step, "def step(*_) return 7")
    assert "the exercise step above, which Python cannot read" in visitor.run(mine)
    visitor.write(step, "def step(*_): return 7")
    step.get_by_role("button", name="Start again").click()
    assert visitor.run(mine) == "Ellipsis"
    step.locator(".cm-content").press("ControlOrMeta+z")
    assert visitor.run(mine) == "7"


def test_a_link_says_that_its_values_need_python(site, new_page):
    page = new_page()
    page.context.route("**/live/worker-*", lambda route: route.abort())
    page.goto(site.url + "views/04-descent-watch-2.html#rate=0.19")
    expect(page.locator("ll-live")).to_contain_text("the lesson's values, and not those chosen")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".ll-text")).to_contain_text(re.compile(r"Step [1-9]"))


def test_answers_outlast_a_release_that_rewords_one_exercise_and_drops_another(site, new_page):
    page = opened(new_page, site)
    visitor.write(visitor.cell(page, "step"), "mine = 1")
    visitor.write(visitor.cell(page, "downhill"), "mine = 2")
    cells = notebook_of(lessons("04")[0], "learner").cells
    (old,) = (cell for cell in cells if 'll.check("step"' in cell.source)
    new_id = saved.id_for(old.source.replace("your code here", "write it here"))

    def next_release(route):
        text = route.fetch().text().replace("your code here", "write it here")
        text = text.replace(old.id, new_id).replace('"key":"downhill"', '"key":"another"')
        route.fulfill(body=text, content_type="text/html; charset=utf-8")

    page.route("**/04_gradient_descent.*", next_release)
    page.reload()
    expect(visitor.cell(page, "step")).to_contain_text("mine = 1")
    expect(page.locator("ll-gap").last).to_contain_text("mine = 2")
    theirs = downloaded(page).cells
    assert [cell.source for cell in theirs if cell.id == new_id] == ["mine = 1"]
    assert theirs[-1].source == "mine = 2"


def test_two_tabs_share_their_answers(site, new_page):
    first = opened(new_page, site)
    second = first.context.new_page()
    second.goto(first.url)
    visitor.write(visitor.cell(first, "step"), "from_first = 1")
    visitor.write(visitor.cell(second, "downhill"), "from_second = 2")
    expect(visitor.cell(second, "step")).to_contain_text("from_first")
    assert {"from_first = 1", "from_second = 2"} <= {c.source for c in downloaded(first).cells}


def test_a_browser_that_keeps_nothing_is_named_and_still_downloads(site, new_page):
    page = new_page()
    page.add_init_script(
        "Storage.prototype.setItem = (name) => { if (name.includes('/')) throw 1 }"
    )
    page.goto(site.url + DESCENT)
    visitor.write(step := visitor.cell(page, "step"), "mine = 1")
    expect(step).to_contain_text("will not keep your answer")
    assert "mine = 1" in [cell.source for cell in downloaded(page).cells]


def test_endless_code_is_stopped_and_the_views_go_on(site, new_page):
    page = opened(new_page, site)
    step, watch = visitor.cell(page, "step"), live(page, "04-descent-watch-2")
    lab.type_value(visitor.awake(watch), "rate", 0.12)
    said = lab.settled(watch.locator(".ll-view"))

    visitor.write(step, STEP.format("-").replace("    dm,", "    while m < 1e9: pass\n    dm,"))
    assert "had to be stopped" in visitor.run(step)
    expect(live(page, "04-own-step-beside-ours")).to_contain_text("had to be stopped")

    visitor.write(step, "while True:\n    print('again')")
    page.keyboard.press("Shift+Enter")
    step.get_by_role("button", name="Stop").click()
    assert re.match("again\n.*You stopped it", visitor.shown(step), re.DOTALL)
    visitor.write(step, "x.sum()")
    assert "6" in visitor.run(step)
    assert lab.settled(visitor.awake(watch)) == said

    # Nothing in Python can interrupt this, and nobody presses Stop.
    page.clock.install()
    visitor.write(step, "9**9**9")
    page.keyboard.press("Shift+Enter")
    page.clock.fast_forward(31_000)
    assert "stopped after 30 seconds" in visitor.shown(step)


def test_what_is_typed_stays_text_and_errors_are_explained(site, new_page):
    page = opened(new_page, site)
    cell = visitor.cell(page, "step")
    crafted = (
        f"class A:\n    def _repr_html_(self): return {MARKUP!r}\n    __repr__ = _repr_html_\nA()"
    )
    for code, said in [
        (f"print({MARKUP!r})", MARKUP),
        (f"raise ValueError({MARKUP!r})", MARKUP),
        (crafted, MARKUP),
        ("def step(m)\n    return m", "could not read line 1"),
        ("import pandas", "needs a full notebook"),
        ("ll.live.descent.watch(x, y)", "needs a full notebook"),
        ("input()", "This cell stopped"),
        ("def f(): return f()\nf()", "RecursionError"),
    ]:
        visitor.write(cell, code)
        assert said in visitor.run(cell)
    visitor.write(cell, MARKUP)
    page.reload()
    expect(cell).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


@pytest.mark.parametrize("width", [1366, 390])
def test_the_page_plays_before_python_and_nothing_moves_when_it_comes(site, new_page, width):
    page, held = new_page(width=width), []
    page.route(re.compile(r"/live/(worker|editor)-"), lambda route: held.append(route))
    page.goto(site.url + DESCENT, wait_until="domcontentloaded")
    watch = live(page, "04-descent-watch-2")
    expect(watch.get_by_role("progressbar")).to_be_attached()
    page.wait_for_selector("html[data-ready]", state="attached")

    watch.get_by_role("button", name="Play").click()
    expect(watch).to_contain_text(re.compile(r"Step [1-9]\d"))
    watch.get_by_role("button", name="Pause").click()
    said, heights = lab.settled(watch.locator(".ll-view")), page.evaluate(PLACES)
    step = int(re.search(r"Step (\d+)", said)[1])

    for route in held:
        route.continue_()
    for each in page.locator("ll-live").all():
        visitor.awake(each)
    expect(page.locator(".ll-edit pre:not(.ll-output *)")).to_have_count(0)
    assert page.evaluate(PLACES) == heights
    # Python takes over at the step that playback had reached.
    watch.get_by_role("button", name="forward one").click()
    assert f"Step {step + 1} " in lab.settled(watch.locator(".ll-view"))


@pytest.mark.parametrize(
    ("file", "answer"),
    [
        ("worker-*", lambda route: route.abort()),
        ("numpy-*", lambda route: route.fulfill(status=404)),
        ("*/pyodide.asm.wasm", lambda route: route.fulfill(body="A proxy's page")),
        ("python_stdlib-*", lambda route: route.abort()),
    ],
    ids=["script", "numpy", "wasm", "library"],
)
def test_without_python_the_page_says_so_and_can_be_read(site, new_page, file, answer):
    page = new_page()
    page.context.route(f"**/live/{file}", answer)
    page.goto(site.url + DESCENT)
    expect(page.locator("ll-lesson")).to_contain_text("Python could not start")
    watch = live(page, "04-descent-watch-2")
    watch.get_by_role("slider", name="Step").press("End")
    expect(watch).to_contain_text("Converged")
    guess = visitor.cell(page, "04-limit-guess")
    guess.get_by_text("The result, as a still picture").click()
    expect(guess.locator(".ll-still img")).to_be_visible()
    assert "could not start" in visitor.run(visitor.cell(page, "step"))


def test_without_scripts_each_view_is_its_still_picture(site, new_page):
    page = opened(new_page, site, java_script_enabled=False)
    stills = page.locator("ll-live + * img").all()
    assert not any(still.is_visible() for still in stills)  # Each would answer a prediction.
    for fold in page.locator(".ll-result summary").all():
        fold.click()
    assert [still.is_visible() for still in stills] == [True] * 5
    page.goto(site.url + "notebooks/01_slope_and_intercept.html")
    assert page.locator("ll-live + * img").is_visible()


def test_the_next_lesson_fetches_nothing_again(site, browser):
    with browser.new_context() as context:  # With no routes, since they turn the cache off.
        page = context.new_page()
        site.sent.clear()
        for name in (DESCENT, "notebooks/05_feature_scaling.html"):
            page.goto(site.url + name)
            visitor.awake(page.locator("ll-live").first)
            visitor.kept(page)
    files = [name for name, _ in site.sent]
    assert any(name.endswith(".wasm") for name in files)
    assert [name for name in set(files) if files.count(name) > 1] == []
    assert visitor.bytes_until_live(site.sent) < 15e6


def test_a_double_tap_removes_a_point_and_a_change_of_layout_keeps_the_view(site, new_page):
    page = opened(
        new_page, site, "notebooks/11_when_a_line_misleads.html", width=390, has_touch=True
    )
    view = visitor.awake(last := page.locator("ll-live").last)
    view.get_by_role("button", name="Show the answer").tap()
    lab.settled(view)
    points = view.locator("[data-grab]")
    before, (x, y) = points.count(), lab.centre(points.first)
    finger, now = page.context.new_cdp_session(page), time.time()
    for k, (kind, at) in enumerate([("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": at, "timestamp": now + 0.06 * k}
        finger.send("Input.dispatchTouchEvent", touch)
    expect(points).to_have_count(before - 1)

    last.evaluate("live => live.scrollIntoView({behavior: 'instant', block: 'center'})")
    said = lab.settled(view)
    page.set_viewport_size({"width": 768, "height": 600})
    expect(last).to_have_attribute("data-layout", "wide")
    expect(last).to_be_in_viewport(ratio=0.5)
    assert lab.settled(visitor.awake(last)) == said


def test_the_front_page_plays_without_python(site, new_page):
    site.sent.clear()
    page = opened(new_page, site, "index.html")
    expect(page.locator("ll-live")).to_contain_text(re.compile(r"Step [1-5]\d:"))
    assert [name for name, _ in site.sent if "pyodide" in name] == []


def test_a_click_on_a_timeline_asks_python_for_one_frame(site, new_page):
    page = opened(new_page, site)
    view = visitor.awake(live(page, "04-descent-watch-2"))
    lab.type_value(view, "rate", 0.1234)  # No film of this run has been made.
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        window.asked = [];
        Worker.prototype.postMessage = function (request) {
            asked.push(...(JSON.parse(request[1]).messages ?? []).map(({kind}) => kind));
            post.call(this, request);
        };
    }""")
    view.get_by_role("slider", name="Step").click(delay=50)
    lab.settled(view)
    assert [kind for kind in page.evaluate("asked") if kind != "show"] == ["slide"]


def test_a_view_takes_its_values_to_its_own_page(site, new_page, faults_of):
    page = opened(new_page, site)
    view = visitor.awake(live(page, "04-descent-watch-2"))
    lab.type_value(view, "rate", 0.1234)
    lab.drag(view.locator("[data-grab]").first, 30, 40)
    lab.type_value(view, "Step", 7)
    said = lab.settled(view)
    live(page, "04-descent-watch-2").get_by_role("link", name="Open by itself").click()
    page.wait_for_url(re.compile(r"views/04-descent-watch-2\.html#step=7&rate=0\.1234&start="))
    view = visitor.awake(page.locator("ll-live"))
    assert lab.settled(view) == said
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    lab.type_value(view, "Step", 9)
    page.wait_for_url(re.compile("#step=9&"))
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(page.url)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert faults_of(page) == []

    embedding = page.get_by_role("textbox", name="To embed").input_value()
    page.route(
        "**/a-teachers-page", lambda route: route.fulfill(body=embedding, content_type="text/html")
    )
    page.goto(site.url + "a-teachers-page")
    expect(page.frame_locator("iframe").locator(".ll-text")).to_contain_text("Step 9 ")


def test_an_address_stays_text(site, new_page, faults_of):
    address = f"views/04-descent-watch-2.html#step=3&rate={MARKUP}&start=__import__('os')"
    page = opened(new_page, site, address, width=390, height=844)
    assert "Step 3 at α = 0.05" in lab.settled(visitor.awake(page.locator("ll-live")))
    expect(page.locator("ll-live > .ll-notice")).to_contain_text("“<img src=x onerror")
    expect(page.locator("ll-live > .ll-notice")).to_contain_text("is not a value for start")
    assert page.locator("img[src=x]").count() == 0
    assert faults_of(page) == []
    page.goto(page.url.partition("#")[0] + "#step=5")
    expect(page.locator(".ll-text")).to_contain_text("Step 5 ")


def test_every_view_is_listed_and_has_its_page(site):
    listed = re.findall(
        r'<a href="([\w-]+\.html)">', (site.folder / "views/index.html").read_text("utf-8")
    )
    cells = [cell for lesson in lessons() for cell in notebook_of(lesson, "learner").cells]
    views = [cell for cell in cells if cell.cell_type == "code" and "ll.live." in cell.source]
    assert sorted(f"views/{name}" for name in listed) == site.view_pages
    assert len(listed) == len(views)


def test_the_walkthrough_is_presented_with_its_views_alive(site, new_page, faults_of):
    page = opened(new_page, site, "notebooks/walkthrough.html")
    page.get_by_role("button", name="Present").click()
    slide = page.locator(".ll-screen > section:not([inert])")
    expect(slide).to_contain_text("Regression in 50 minutes")
    for _ in range(2):
        page.keyboard.press("PageDown")
    view = visitor.awake(slide.locator("ll-live"))
    before = lab.settled(view)
    lab.drag(view.locator("[data-grab]").first, 0, -60)
    after = lab.settled(view)
    assert after != before
    assert faults_of(page) == []
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Whose line is better?")
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Whose line is better?")).to_be_in_viewport()
    assert lab.settled(page.locator("article .ll-view").first) == after
    expect(page.locator(".bd-sidebar-secondary")).to_be_hidden()  # Its headings hold answers.

    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Present").click()
    page.get_by_label("Go to slide").focus()
    page.keyboard.type("14")
    expect(slide).to_contain_text("Why so slow?")
    page.get_by_label("Go to slide").select_option(index=2)
    expect(slide.locator(".ll-text")).to_have_text(before)
    expect(slide.locator(".ll-stage img")).to_have_css("filter", "none")
    box = lab.number_box(slide, "Slope")
    for escape in (lambda: page.keyboard.press("Escape"), lambda: page.evaluate(LEAVE_FULL_SCREEN)):
        box.click()
        page.keyboard.type("77")
        escape()
        expect(box).to_have_value("1")
        assert slide.is_visible()


def test_firefox_moves_a_view_and_checks_an_exercise(site, firefox):
    def find(selector):
        part = until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", part)
        return part

    until = WebDriverWait(firefox, 120, 0.05).until
    firefox.get(site.url + "notebooks/01_slope_and_intercept.html")
    before = find("ll-live .ll-text").text
    ring = find("ll-live[data-awake] [data-grab]")
    ActionChains(firefox, 20).click_and_hold(ring).move_by_offset(0, -40).release().perform()
    until(lambda _: find("ll-live .ll-text").text != before)

    cell = ".ll-cell:has([data-key=predict_one])"
    for formula, verdict in [("m * x / b", "Not yet."), ("m * x + b", "Correct.")]:
        keys = ActionChains(firefox, 20).click(find(f"{cell} .cm-line:nth-child(2)"))
        keys.send_keys(Keys.END).key_down(Keys.SHIFT).send_keys(Keys.HOME).key_up(Keys.SHIFT)
        keys.send_keys(f"return {formula}").key_down(Keys.SHIFT).send_keys(Keys.ENTER)
        keys.key_up(Keys.SHIFT).perform()
        until(lambda _, verdict=verdict: find(f"{cell} .ll-output").text.startswith(verdict))
