"""Time a view's tracks, drags and playback in Chromium, wherever the view is."""

import random
import statistics
import time
from dataclasses import dataclass
from functools import partial

import numpy as np
from playwright.sync_api import ElementHandle, Locator

import lab
from quiet import undisturbed

OURS = ".ll-stage svg, .ll-text"
TRACK = ".ll-slider [type=range]"
TIMELINE = ".ll-timeline [type=range]"
# The ring that turns a bowl. It moves every mark, so it is timed as well as the first handle.
TURNER = '[data-grab="look"]'
STEPS, CLICKS, ROUNDS, DRAGS = 4, 16, 3, 3
PAUSE_MS, FRAME_MS = 45, 1000 / 60
# How long we take a hand to rest on its target before it presses.
REST_MS = 100
PLAY_MS = 1000

PEERS = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from IPython.display import display

def label_peer():
    slider, label = ipywidgets.FloatSlider(50, step=1), ipywidgets.Label("50")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    display(ipywidgets.VBox([slider, label]).add_class("label-peer"))

def interact_peer():
    x, y = np.array([1, 2, 3]), np.array([3, 5, 7])
    def descend(rate):
        m, b, losses = -1, 4, []
        for _ in range(50):
            misses = m * x + b - y
            losses.append(np.mean(misses**2))
            m, b = m - rate * 2 * np.mean(misses * x), b - rate * 2 * np.mean(misses)
        _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
        left.scatter(x, y)
        left.plot(x, m * x + b)
        right.plot(losses)
        plt.show()
    slider = ipywidgets.FloatSlider(0.05, min=0.01, max=0.15, step=0.01)
    display(ipywidgets.interactive(descend, rate=slider).add_class("interact-peer"))
"""

# Waits for what is `watched` in a box to change, and for the end of the frame that shows it.
NEXT_PAINT = """async (box, watched) => {
    const isResult = ({target, addedNodes}) => (target.parentElement ?? target).closest(watched)
        || [target, ...addedNodes].some(node => node.matches?.(watched))
        || [...addedNodes].some(node => node.querySelector?.(watched));
    await new Promise((resolve, reject) => {
        setTimeout(reject, 5000, new Error(`${watched} did not change`));
        const observer = new MutationObserver(changes => {
            if (changes.some(isResult)) resolve(observer.disconnect());
        });
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        observer.observe(box, all);
    });
    await box.querySelector(watched).decode?.();
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
}"""

KEYS_TO_PAINT = f"""async (slider, [box, watched, pauses]) => {{
    const isAtStart = slider.min && slider.value === slider.min;
    const keys = isAtStart ? ['ArrowRight', 'ArrowLeft'] : ['ArrowLeft', 'ArrowRight'];
    const times = [];
    slider.focus();
    for (const [press, pause] of pauses.entries()) {{
        await new Promise(resolve => setTimeout(resolve, pause));
        const [start, painted] = [performance.now(), ({NEXT_PAINT})(box, watched)];
        slider.dispatchEvent(new KeyboardEvent('keydown', {{key: keys[press % 2]}}));
        await painted;
        times.push(performance.now() - start);
    }}
    return times;
}}"""

# An event's time stamp is from when the browser received the press, before the page heard of it.
WATCH_CLICKS = f"""(track, [view, watched]) => {{
    track.onpointerdown = ({{timeStamp}}) => {{
        track.clickTime = ({NEXT_PAINT})(view, watched).then(() => performance.now() - timeStamp);
    }};
}}"""
SHARE_OF_TRACK = "track => (track.value - track.min) / (track.max - track.min)"

# Notes the time of each display frame, whether the marks had changed for it, and whether it shows
# a new answer from Python, which brings the sentence and every panel. Also when the hand stopped.
WATCH_FRAMES = """view => {
    const frames = window.watchedFrames = [];
    let [moved, answered] = [false, false];
    const observer = new MutationObserver(() => moved = true);
    const all = {subtree: true, attributes: true, characterData: true};
    observer.observe(view.querySelector('.ll-stage'), all);
    view.addEventListener('answered', () => answered = true);
    view.onpointermove = () => window.lastMove = performance.now();
    requestAnimationFrame(function note(time) {
        frames.push([time, moved, answered]);
        moved = answered = false;
        if (window.watchedFrames === frames) requestAnimationFrame(note);
        else observer.disconnect();
    });
}"""


def key_times(box: Locator, watched: str, presses: int) -> list[float]:
    """Return the milliseconds of each arrow key, after one that is not timed."""
    given = [box.element_handle(), watched, _pauses(presses, PAUSE_MS)]
    return _slider_in_sight(box).evaluate(KEYS_TO_PAINT, given)[1:]


def click_times(view: Locator, rest_ms: float) -> list[float]:
    """Return the milliseconds of each click of a real mouse, which first rests on its target."""
    track, mouse, times = _slider_in_sight(view), view.page.mouse, []
    track.evaluate(WATCH_CLICKS, [view.element_handle(), OURS])
    for click, pause in enumerate(_pauses(CLICKS, rest_ms)):
        aside = 0.1 * click / CLICKS  # Each is at a new place: a view may remember the last few.
        share = 0.6 + aside if track.evaluate(SHARE_OF_TRACK) < 0.45 else 0.3 - aside
        box = track.bounding_box()
        assert box, "The track is not on the page."
        mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        time.sleep(pause / 1000)
        mouse.down()
        time.sleep(PAUSE_MS / 1000)  # Asking at once would keep the page from its work.
        times.append(track.evaluate("track => track.clickTime"))
        mouse.up()
    return times[1:]


def _slider_in_sight(box: Locator) -> ElementHandle:
    """Return the first slider that is not a timeline, if there is one."""
    box.page.bring_to_front()
    lab.centre(box)
    plain = box.locator(f".noUi-handle, {TRACK}:not({TIMELINE})")
    slider = (plain if plain.count() else box.locator(TIMELINE)).first.element_handle()
    lab.centre(slider)
    return slider


def _pauses(presses: int, least: float) -> list[float]:
    """A result waits for the display's next frame, so its time depends on when the press falls.

    After the first, one press falls in each equal part of a frame, at random within it and in a
    random order.
    """
    parts = random.sample(range(presses), presses)
    return [least, *(least + FRAME_MS * (part + random.random()) / presses for part in parts)]


@dataclass
class Peer:
    """A slider that is pressed by turns with a view, so that both meet the same load."""

    box: Locator
    watched: str
    presses: int


def step_and_clicks(view: Locator, peer: Peer) -> tuple[float, ...]:
    """Return the median milliseconds of an arrow key, a click, a hurried click and the peer."""
    _to_the_end(view)
    steps, clicks, peers = key_times(view, OURS, STEPS), [], []
    for _ in range(ROUNDS):
        peers += undisturbed(partial(key_times, peer.box, peer.watched, peer.presses))
        clicks += undisturbed(partial(click_times, view, REST_MS))
    hurried = undisturbed(partial(click_times, view, 0))
    return tuple(statistics.median(times) for times in (steps, clicks, hurried, peers))


def drags(view: Locator, round_trip: float) -> dict[str, tuple[float, float]]:
    """Return the medians of `drag_rates` for each handle, by what to add to the view's name."""

    def drag(words: str) -> tuple[float, float]:
        return drag_rates(view, _handles_to_drag(view)[words], round_trip)

    return {
        words: tuple(np.median([undisturbed(partial(drag, words)) for _ in range(DRAGS)], axis=0))
        for words in _handles_to_drag(view)
    }


def _handles_to_drag(view: Locator) -> dict[str, Locator]:
    """Make the view ready for a drag."""
    _reset(view)
    _to_the_end(view)
    if not view.locator("[data-grab]").count():  # A guess can be dragged only at the start.
        _reset(view)
    handles = {"": view.locator(f"[data-grab]:not({TURNER})"), ", turning": view.locator(TURNER)}
    return {words: handle.first for words, handle in handles.items() if handle.count()}


def drag_rates(view: Locator, handle: Locator, round_trip: float) -> tuple[float, float]:
    """Return the frames a second in which the whole picture moved, and the milliseconds beyond
    the round trip for which it went on after the hand had stopped.

    Chromium itself moves a finger once a frame. Playwright's mouse would be the bottleneck.
    """
    x, y = lab.centre(handle)
    view.evaluate(WATCH_FRAMES)
    gesture = {"x": x, "y": y, "xDistance": 55, "yDistance": -55, "speed": 60}
    view.page.context.new_cdp_session(view.page).send(
        "Input.synthesizeScrollGesture", gesture | {"gestureSourceType": "touch"}
    )
    lab.settled(view)
    frames, stopped = _watched_frames(view), view.page.evaluate("lastMove")
    whole = [when for when, _, answered in frames if answered]
    return _a_second(whole), max(0, whole[-1] - stopped - 1000 * round_trip)


def play_rate(view: Locator) -> float:
    lab.centre(view)
    view.evaluate(WATCH_FRAMES)
    view.get_by_role("button", name="Play", exact=True).click()
    view.page.wait_for_function("watchedFrames.some(([, moved]) => moved)", timeout=10_000)
    view.page.wait_for_timeout(PLAY_MS)
    frames = _watched_frames(view)
    _to_the_end(view)
    moved = [when for when, moved, _ in frames if moved]
    return _a_second([when for when, _, _ in frames if moved[0] <= when <= moved[-1]])


def _to_the_end(view: Locator) -> None:
    """The end of a timeline has the most to draw."""
    if view.locator(TIMELINE).count():
        view.locator(TIMELINE).press("End")
        lab.settled(view)


def _reset(view: Locator) -> None:
    view.dispatch_event("ll-reset")
    lab.settled(view)


def _watched_frames(view: Locator) -> list[list[float]]:
    return view.page.evaluate("() => { const f = watchedFrames; watchedFrames = null; return f }")


def _a_second(times: list[float]) -> float:
    return 1000 * (len(times) - 1) / (times[-1] - times[0])
