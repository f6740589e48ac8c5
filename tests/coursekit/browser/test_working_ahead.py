"""A click on a track is worked out before it comes. Here Python answers only when a test says."""

import json

import pytest

import lab
from coursekit.views import Dots, RateSlider, Scene, Slider, Timeline, View, background
from coursekit.views.session import packed
from coursekit.views.widget import joined

SCRIPT = joined("*.js").replace("export default", "const unused =").replace("export ", "")
MOUNT = f"""setup => {{ {SCRIPT}
    window.asked = [];
    const send = messages => asked.push(...messages);
    const listen = onFrames => window.hear = onFrames;
    mount(document.querySelector("main"), setup, {{gapMs: 0, send, listen}});
}}"""


class Stage:
    def __init__(self, page):
        behind = background()(lambda ax: ax.set(xlim=(0, 100), ylim=(0, 1)))

        def draw(across, rate, step):
            dot = Dots(behind.panels[0], across, rate)
            return Scene({"dot": dot}, f"across {across}, rate {rate}, step {step}")

        controls = [
            Slider("across", "Across", 0, 0, 100, 1),
            RateSlider("rate", "Rate", 1, 1e-4, 1),
        ]
        self.page, self.view = page, View(behind, draw, controls, "A dot", timeline=Timeline(50))
        page.set_content(f"<style>{joined('*.css')}</style><main></main>")
        page.evaluate(MOUNT, json.loads(packed(self.view.setup() | {"background": ""})))
        self.answer()

    def answer(self):
        """Wait for the oldest message that is unanswered, and answer it."""
        message = self.page.wait_for_function("asked.shift()", timeout=10_000).json_value()
        self.page.evaluate("frame => hear([frame])", json.loads(packed(self.view.answer(message))))

    def point(self, label, share):
        box = self.page.get_by_role("slider", name=label).bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def shown(self):
        self.page.evaluate("() => new Promise(requestAnimationFrame)")
        dot = self.page.locator("[data-mark=dot]").get_attribute("d")
        return self.page.locator(".ll-text").inner_text(), dot


@pytest.fixture
def stage(browser):
    with browser.new_page(has_touch=True) as page:
        yield Stage(page)


@pytest.mark.parametrize("label", ["Across", "Rate", "Step"])
def test_a_resting_mouse_changes_nothing_and_its_click_shows_before_python_answers(stage, label):
    start, values = stage.shown(), dict(stage.view.values)
    stage.page.mouse.move(*stage.point(label, 0.37))
    stage.answer()
    assert (stage.shown(), stage.view.values) == (start, values)
    stage.page.mouse.down()
    at_once = stage.shown()
    stage.answer()
    assert stage.shown() == at_once != start
    assert at_once[0] == stage.view.scene.text


def test_a_click_lands_where_the_browser_alone_would_have_put_it(stage):
    track, mouse = stage.page.get_by_role("slider", name="Across"), stage.page.mouse
    track.evaluate("t => t.parentNode.addEventListener('input', () => t.own = +t.value, true)")
    for share in (0.9, 0.1, 0.5, 0.999, 0.001):
        mouse.move(*stage.point("Across", share))
        stage.answer()
        mouse.down()
        mouse.up()
        stage.answer()
        assert stage.view.values["across"] == pytest.approx(track.evaluate("t => t.own"), abs=1)


def test_a_frame_that_comes_after_its_click_is_still_shown(stage):
    stage.page.mouse.move(*stage.point("Across", 0.5))
    stage.page.wait_for_function("asked.length")
    stage.page.mouse.down()
    stage.answer()
    assert stage.view.values["across"] == 0
    assert stage.shown()[0].startswith("across 50,")


def test_a_frame_is_dropped_once_something_else_has_changed(stage):
    stage.page.mouse.move(*stage.point("Across", 0.5))
    stage.answer()
    lab.number_box(stage.page, "Rate").fill("0.5")
    stage.page.keyboard.press("Enter")
    stage.answer()
    stage.page.mouse.down()
    assert stage.shown()[0] == "across 0, rate 0.5, step 50"
    stage.answer()
    assert stage.shown()[0] == "across 50, rate 0.5, step 50"


def test_a_drag_and_a_key_are_not_drawn_to_where_the_mouse_rested(stage):
    track, mouse = stage.page.get_by_role("slider", name="Across"), stage.page.mouse
    mouse.move(*stage.point("Across", 0.5))
    stage.answer()
    track.press("End")
    assert track.input_value() == "100"
    mouse.down()
    mouse.move(*stage.point("Across", 0.001))
    assert track.input_value() == "0"


def test_a_tap_is_worked_out_while_the_finger_is_down(stage):
    start, (x, y) = stage.shown(), stage.point("Across", 0.5)
    finger = stage.page.context.new_cdp_session(stage.page)
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    stage.answer()
    assert stage.shown() == start
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert stage.shown()[0].startswith("across 50,")
    assert stage.view.values["across"] == 0


@pytest.mark.parametrize("pixels", [10, 14, 40])
def test_a_finger_moves_the_thumb_however_short_its_drag(stage, pixels):
    track, (x, y) = stage.page.get_by_role("slider", name="Across"), stage.point("Across", 0.5)
    finger = stage.page.context.new_cdp_session(stage.page)
    for kind, place in [("Start", x), ("Move", x + pixels / 2), ("Move", x + pixels)]:
        points = [{"x": place, "y": y}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    stage.shown()
    travel = track.bounding_box()["width"] - 16  # Chromium's thumb takes up the rest.
    assert float(track.input_value()) == pytest.approx(50 + 100 * pixels / travel, abs=1)
