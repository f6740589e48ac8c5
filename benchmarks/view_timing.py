"""Time a view's tracks, drags and playback in Chromium, wherever the view is."""

import random
import statistics
from dataclasses import dataclass
from functools import partial

import numpy as np
from playwright.sync_api import Locator

import lab
from quiet import undisturbed

OURS = ".ll-stage svg, .ll-text"
TRACK = ".ll-slider [type=range]"
TIMELINE = ".ll-timeline [type=range]"
# The ring that turns a bowl. It moves every mark, so it is timed as well as the first handle.
TURNER = '[data-grab="look"]'
STEPS, JUMPS, ROUNDS, DRAGS = 4, 16, 3, 3
PAUSE_MS, FRAME_MS = 45, 1000 / 60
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

# For each press: from the press on the slider until the frame that shows its result is painted.
# It works the first slider that is not a timeline, if there is one.
SLIDER_TO_PAINT = """async (box, [watched, jump, pauses]) => {
    const sliders = [...box.querySelectorAll('.noUi-handle, .ll-slider [type=range]')];
    const slider = sliders.find(one => !one.closest('.ll-timeline')) ?? sliders[0];
    const share = () => (slider.value - slider.min) / (slider.max - slider.min);
    const keys = share() === 0 ? ['ArrowRight', 'ArrowLeft'] : ['ArrowLeft', 'ArrowRight'];
    const isResult = ({target, addedNodes}) => (target.parentElement ?? target).closest(watched)
        || [target, ...addedNodes].some(node => node.matches?.(watched))
        || [...addedNodes].some(node => node.querySelector?.(watched));
    const times = [];
    slider.focus();
    for (const [press, pause] of pauses.entries()) {
        await new Promise(resolve => setTimeout(resolve, pause));
        const start = performance.now();
        await new Promise((resolve, reject) => {
            setTimeout(reject, 5000, new Error(`${watched} did not change`));
            const observer = new MutationObserver(changes => {
                if (changes.some(isResult)) resolve(observer.disconnect());
            });
            const all = {subtree: true, childList: true, attributes: true, characterData: true};
            observer.observe(box, all);
            if (jump) {  // A click on the track, at a new place: a view may remember the last few.
                const aside = 0.1 * press / pauses.length;
                const far = share() < 0.45 ? 0.6 + aside : 0.3 - aside;
                slider.value = +slider.min + far * (slider.max - slider.min);
                slider.dispatchEvent(new Event('input'));
            } else slider.dispatchEvent(new KeyboardEvent('keydown', {key: keys[press % 2]}));
        });
        await box.querySelector(watched).decode?.();
        await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - start);
    }
    return times;
}"""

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


def slider_times(box: Locator, watched: str, presses: int, jump: bool = False) -> list[float]:
    """Return the milliseconds of each press, after one that is not timed."""
    box.page.bring_to_front()
    lab.centre(box)
    return box.evaluate(SLIDER_TO_PAINT, [watched, jump, [PAUSE_MS, *_pauses(presses)]])[1:]


def _pauses(presses: int) -> list[float]:
    """A result waits for the display's next frame, so its time depends on when the press falls.

    One press falls in each equal part of a frame, at random within it and in a random order.
    """
    parts = random.sample(range(presses), presses)
    return [PAUSE_MS + FRAME_MS * (part + random.random()) / presses for part in parts]


@dataclass
class Peer:
    """A slider that is pressed by turns with a view, so that both meet the same load."""

    box: Locator
    watched: str
    presses: int


def step_and_clicks(view: Locator, peer: Peer) -> tuple[float, float, float]:
    """Return the median milliseconds of an arrow key, of a click on the track, and of the peer."""
    _to_the_end(view)
    steps, clicks, peers = slider_times(view, OURS, STEPS), [], []
    for _ in range(ROUNDS):
        peers += undisturbed(partial(slider_times, peer.box, peer.watched, peer.presses))
        clicks += undisturbed(partial(slider_times, view, OURS, JUMPS, jump=True))
    return statistics.median(steps), statistics.median(clicks), statistics.median(peers)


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
    whole = [time for time, _, answered in frames if answered]
    return _a_second(whole), max(0, whole[-1] - stopped - 1000 * round_trip)


def play_rate(view: Locator) -> float:
    lab.centre(view)
    view.evaluate(WATCH_FRAMES)
    view.get_by_role("button", name="Play", exact=True).click()
    view.page.wait_for_function("watchedFrames.some(([, moved]) => moved)", timeout=10_000)
    view.page.wait_for_timeout(PLAY_MS)
    frames = _watched_frames(view)
    _to_the_end(view)
    moved = [time for time, moved, _ in frames if moved]
    return _a_second([time for time, _, _ in frames if moved[0] <= time <= moved[-1]])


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
