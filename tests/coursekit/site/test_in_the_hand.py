"""What a finger can rely on, and what a link shows on a phone. For every view, see in_hand.js."""

import re
import time

import pytest
from playwright.sync_api import expect

import lab
import visitor

WATCH = "views/04-descent-watch-2.html"
SCROLL_TO = """(node, below) =>
  scrollBy({ top: node.getBoundingClientRect().top + below, behavior: "instant" })"""
UNTIL_AT_REST = """async () => {
  for (let before; before !== scrollY; await new Promise(done => setTimeout(done, 300)))
    before = scrollY;
}"""
CODE_THAT_IS_CUT_OFF = """() => [...document.querySelectorAll(".highlight > pre, .cm-scroller")]
  .filter(code => code.scrollWidth > code.clientWidth).map(code => code.textContent)"""
# No later timer fires, as if the reload had been quicker than them all.
RELOAD_ON_THE_ANSWER = """view => {
  window.setTimeout = () => 1;
  view.addEventListener("answered", () => location.reload());
}"""


@pytest.fixture
def phone(new_page):
    return new_page(width=360, height=640, has_touch=True)


def touch(page, *strokes):
    """Each stroke is a list of places, from where the finger lands to where it lifts."""
    finger, now = page.context.new_cdp_session(page), time.time()
    for stroke in strokes:
        for kind, at in [
            ("Start", stroke[:1]),
            *(("Move", [to]) for to in stroke[1:]),
            ("End", []),
        ]:
            now += 0.02  # However slow this computer is, the strokes follow closely.
            points = [{"x": x, "y": y} for x, y in at]
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now}
            finger.send("Input.dispatchTouchEvent", event)


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    page.get_by_role("button", name="Close").click()
    return link


def play_and_share(page):
    """Return the step in the link, and the step on the screen."""
    text = page.locator(".ll-text")
    before = text.text_content()
    page.get_by_role("button", name="Play").click()
    expect(text).not_to_have_text(before)
    expect(text).to_contain_text(re.compile(r"Step [1-9]"))
    link = shared_link(page)
    said = lab.settled(page.locator(".ll-view")).replace(",", "")
    return re.search(r"step=(\d+)", link)[1], re.search(r"Step (\d+)", said)[1]


def test_a_link_shows_a_picture_and_progress_and_shares_the_step_on_the_screen(site, phone):
    held = []
    phone.route("**/live/worker-*", lambda route: held.append(route))
    phone.goto(f"{site.url}{WATCH}#rate=0.1")
    expect(phone.locator(".ll-stage img")).to_be_visible()
    expect(phone.get_by_text("Starting Python")).to_be_in_viewport(ratio=1)

    phone.evaluate("location.hash = ''")
    shared, shown = play_and_share(phone)
    assert shared == shown
    for route in held:
        route.continue_()
    view = visitor.awake(phone.locator("ll-live"))
    # Play and the rate are in the first two rows, which `in_hand.js` sees together.
    play, rate = view.get_by_role("button", name="Play"), view.get_by_role("slider").last
    assert 0 < rate.bounding_box()["y"] - play.bounding_box()["y"] < 60
    lab.type_value(view, "Step", 0)
    lab.settled(view)
    shared, shown = play_and_share(phone)
    assert shared == shown

    # Turning a small tablet, which changes the layout, keeps the step that playback has reached.
    phone.get_by_role("button", name="Play").click()
    expect(view).not_to_contain_text(f"Step {shown} ")
    phone.set_viewport_size({"width": 960, "height": 600})
    expect(phone.locator("ll-live")).to_have_attribute("data-layout", "wide")
    said = lab.settled(visitor.awake(phone.locator("ll-live")))
    assert int(re.search(r"Step ([\d,]+)", said)[1].replace(",", "")) > int(shown)


def test_a_finger_can_scroll_from_a_track_and_tap_a_point_before_dragging_it(site, phone):
    phone.goto(site.url + "notebooks/01_slope_and_intercept.html")
    view = visitor.awake(phone.locator("ll-live").first)
    track = view.get_by_role("slider").first
    x, y = lab.centre(track)
    said, scrolled = lab.settled(view), phone.evaluate("scrollY")
    touch(phone, [(x + 60 + k, y - 12 * k) for k in range(6)])
    phone.wait_for_function("before => scrollY > before", arg=scrolled)
    assert lab.settled(view) == said
    phone.evaluate(UNTIL_AT_REST)
    view.evaluate(SCROLL_TO, 0)
    visitor.swipe(track, 80, 5)
    assert lab.settled(view) != said

    phone.goto(site.url + "views/11-influence-points.html")
    view = visitor.awake(phone.locator("ll-live"))
    view.get_by_role("button", name="Show the answer").tap()
    lab.settled(view)
    points = view.locator("[data-grab]")
    before, (x, y) = points.count(), lab.centre(points.last)
    touch(phone, [(x, y)], [(x, y), (x + 20, y - 10), (x + 40, y - 20)])
    lab.settled(view)
    assert points.count() == before
    assert lab.centre(points.last) == pytest.approx((x + 40, y - 20), abs=3)


def test_a_sign_shows_that_the_picture_covers_controls_and_a_tap_brings_them_out(site, phone):
    phone.goto(site.url + "notebooks/04_gradient_descent.html")
    view = visitor.awake(phone.locator("ll-live").first)
    said, picture = lab.settled(view), view.locator(".ll-pinned")
    sign = "node => getComputedStyle(node, '::after').content"
    view.evaluate(SCROLL_TO, 80)
    expect(picture).to_have_attribute("data-covers", "true")
    assert "controls" in picture.evaluate(sign)

    edge = picture.bounding_box()
    phone.touchscreen.tap(edge["x"] + 30, edge["y"] + edge["height"] - 10)
    expect(picture).to_have_attribute("data-covers", "false")
    assert picture.evaluate(sign) == "none"
    assert picture.bounding_box()["y"] == pytest.approx(0, abs=2)
    assert lab.settled(view) == said


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (844, 390)])
def test_a_rate_and_all_that_is_said_of_it_are_in_sight_together(site, new_page, width, height):
    phone = new_page(width=width, height=height, has_touch=True)
    phone.goto(site.url + "notebooks/04_gradient_descent.html")
    view = visitor.awake(phone.locator('ll-live[data-key="04-descent-watch-2"]'))
    lab.type_value(view, "rate", 0.17)
    lab.type_value(view, "Step", 10)
    view.get_by_role("button", name="Reveal the limit").tap()
    assert "The rate limit" in lab.settled(view)
    view.evaluate(SCROLL_TO, 0)
    for part in (".ll-stage", ".ll-controls", ".ll-words"):
        expect(view.locator(part)).to_be_in_viewport(ratio=0.99, timeout=5000)
    expect(view.locator(".ll-pinned")).not_to_have_attribute("data-covers", "true")


@pytest.mark.parametrize("place", ["#only-one-bottom > p", '[data-key="04-bowl-descent"] .ll-view'])
def test_turning_the_phone_there_and_back_keeps_the_place(site, new_page, place):
    phone = new_page(width=360, height=640, has_touch=True, is_mobile=True)
    phone.goto(site.url + "notebooks/04_gradient_descent.html")
    phone.wait_for_selector("html[data-ready][data-python=ready]")
    part = phone.locator(place).first
    part.evaluate("part => part.scrollIntoView({block: 'center', behavior: 'instant'})")
    for width, height in [(640, 360), (360, 640)] * 2:
        phone.evaluate(UNTIL_AT_REST)
        phone.set_viewport_size({"width": width, "height": height})
        phone.evaluate(UNTIL_AT_REST)
        expect(part).to_be_in_viewport(ratio=0.9, timeout=5000)


def test_a_typing_slip_leaves_its_box_in_sight(site, phone):
    phone.goto(site.url + "notebooks/01_slope_and_intercept.html")
    view = visitor.awake(phone.locator("ll-live").first)
    view.evaluate(SCROLL_TO, 0)
    lab.type_value(view, "Slope", "2..5")
    expect(view.get_by_role("alert")).to_contain_text("is not a number")
    phone.evaluate(UNTIL_AT_REST)
    assert view.bounding_box()["y"] == pytest.approx(0, abs=2)


def test_a_view_that_fits_the_screen_still_fits_when_its_answer_is_shown(site, phone):
    phone.goto(site.url + "notebooks/03_gradient.html")
    view = visitor.awake(phone.locator("ll-live").first)
    height = view.bounding_box()["height"]
    view.get_by_role("button", name="Show the answer").tap()
    assert "You guessed" in lab.settled(view)
    lab.settled(view)  # The sentence's box grows a frame after its words.
    assert view.bounding_box()["height"] == pytest.approx(height, abs=1)


def test_another_look_at_the_bowl_keeps_the_place_of_a_walk_that_is_playing(site, phone):
    phone.goto(site.url + "views/04-bowl-descent.html")
    view = visitor.awake(phone.locator("ll-live"))
    track = view.get_by_role("slider", name="Step")
    view.get_by_role("button", name="Play").tap()
    phone.wait_for_function("track => track.valueAsNumber > 12", arg=track.element_handle())
    before = int(track.input_value())
    view.get_by_role("button", name="Look from above").dispatch_event("click")
    expect(view.locator('[data-mark="level 0"]')).to_be_attached()
    assert int(track.input_value()) >= before


def test_a_timeline_and_its_steps_are_in_sight_together(site, new_page):
    phone = new_page(width=390, height=700, has_touch=True)
    phone.goto(site.url + "notebooks/04_gradient_descent.html")
    view = visitor.awake(phone.locator("ll-live").first)
    view.get_by_role("button", name="+1").tap()
    lab.settled(view)
    view.evaluate(SCROLL_TO, 0)
    for part in (".ll-pinned", ".ll-controls", ".ll-words"):
        expect(view.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_short_printout_wraps_and_a_tap_on_a_figure_stays_in_the_lesson(site, phone):
    phone.goto(site.url + "notebooks/07_watching_it_learn.html")
    printout = phone.locator(".ll-output pre", has_text="Unfinished after 500 steps")
    assert printout.evaluate("node => node.scrollWidth <= node.clientWidth")
    x, y = lab.centre(phone.locator(".ll-picture picture img").first)
    assert phone.evaluate("at => document.elementFromPoint(...at).closest('a')", [x, y]) is None


def test_a_finger_on_a_track_takes_the_keyboard_from_a_number_box(site, phone):
    phone.goto(site.url + "views/01-line-guess.html")
    view = visitor.awake(phone.locator("ll-live"))
    lab.type_value(view, "Slope", 2)
    visitor.swipe(view.get_by_role("slider").last, 60, 0)
    expect(view.get_by_role("slider").last).to_be_focused()


def test_a_reload_keeps_a_views_values_and_a_quizs_choices(site, phone):
    phone.goto(site.url + "notebooks/01_slope_and_intercept.html")
    view = visitor.awake(phone.locator("ll-live").first)
    at_first = lab.settled(view)
    lab.type_value(view, "Slope", 3.4)
    chosen = lab.settled(view)
    phone.get_by_text("An array holding 2, 4").tap()
    lab.centre(view)

    phone.reload()
    assert lab.settled(visitor.awake(phone.locator("ll-live").first)) == chosen != at_first
    expect(phone.locator("details[open]")).to_have_count(1)
    expect(phone.locator("details[open] .ll-right")).to_have_text("Right.")

    view.get_by_role("button", name="Reset").tap()
    lab.settled(view)
    phone.reload()
    assert lab.settled(visitor.awake(phone.locator("ll-live").first)) == at_first


@pytest.mark.parametrize("name", ["notebooks/01_slope_and_intercept", "views/01-line-guess"])
def test_a_reload_keeps_values_that_were_still_waiting_to_be_stored(site, phone, name):
    phone.goto(f"{site.url}{name}.html")
    view = visitor.awake(phone.locator("ll-live").first)
    phone.wait_for_timeout(500)  # For the values that it opened on to be stored.
    with phone.expect_navigation():
        view.evaluate(RELOAD_ON_THE_ANSWER)
        lab.type_value(view, "Slope", 3.4)
    assert "3.4·x" in lab.settled(visitor.awake(phone.locator("ll-live").first))


def test_the_front_page_can_be_dragged_without_python(site, phone):
    phone.emulate_media(reduced_motion="reduce")
    phone.goto(site.url + "index.html")
    view, ring = phone.locator(".ll-view"), phone.locator("[data-grab]")

    def miss():
        return int(re.search(r"point by ([\d,]+)", lab.settled(view))[1].replace(",", ""))

    least, (x, y) = miss(), lab.centre(ring)
    touch(phone, [(x, y), (x, y + 40), (x, y + 80)])
    assert miss() > 1.5 * least
    assert lab.centre(ring) == pytest.approx((x, y + 80), abs=4)
    play, track = view.get_by_role("button", name="Play"), view.locator(".ll-slider")
    assert play.bounding_box()["x"] + play.bounding_box()["width"] <= track.bounding_box()["x"]
    assert phone.workers == []


def test_a_lesson_opens_on_its_text_and_its_header_makes_way_for_a_view(site, phone):
    fetched = []
    phone.on("request", lambda request: fetched.append(request.url))
    phone.add_init_script("window.Worker = class { postMessage() {} }")
    phone.goto(site.url + "notebooks/03_gradient.html")
    assert [url for url in fetched if "search" in url.rpartition("/")[2]] == []
    expect(phone.get_by_text("The clerk who drew line B")).to_be_in_viewport(ratio=1)
    download = phone.get_by_role("link", name="Download the notebook")
    expect(download).to_be_hidden()
    phone.get_by_role("button", name="About this page").tap()
    expect(download).to_be_in_viewport()

    expect(phone.locator(".cm-editor").first).to_be_visible()
    assert phone.evaluate(CODE_THAT_IS_CUT_OFF) == []

    header, view = phone.locator(".bd-header-article"), phone.locator(".ll-view").first
    for below_its_top, is_in_sight in [(1200, False), (1000, True), (50, False), (-200, True)]:
        view.evaluate(SCROLL_TO, below_its_top)
        if is_in_sight:
            expect(header).to_be_in_viewport(ratio=1)
        else:
            expect(header).not_to_be_in_viewport(ratio=0.05)

    phone.locator(".bd-header-article .secondary-toggle").tap()
    phone.locator("dialog[open]").get_by_role("link", name="The chain rule").tap()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.get_by_role("heading", name="The chain rule")).to_be_in_viewport()


def test_the_colour_menu_closes_after_a_choice_a_second_tap_or_a_scroll(site, phone):
    phone.add_init_script("window.Worker = class { postMessage() {} }")
    phone.goto(site.url + "notebooks/03_gradient.html")
    icon, dark = (phone.get_by_role("button", name=name) for name in ("Color mode", "Dark"))
    # A click leaves its target hovered, as a tap does on a real phone.
    for close in (dark.click, icon.click, lambda: phone.evaluate("scrollTo(0, 900)")):
        icon.tap()
        expect(dark).to_be_visible()
        close()
        expect(dark).to_be_hidden()
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
