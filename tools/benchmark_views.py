"""Time every live view in real JupyterLab and Chromium, against peers in the same notebook."""

import argparse
import ast
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

import nbformat
from playwright.sync_api import Locator

import lab
from delay import delayed
from lesson_source import NOTEBOOKS, Lesson, lessons

ROUNDS, PRESSES = 3, 9
OURS = ".ll-stage svg, .ll-text"
ROUND_TRIP = 0.15
LEAST_SPEED_UP, MOST_LAG, LEAST_FRAMES = 5, 1.3, 50

PEERS = """
import io, ipywidgets
from IPython.display import Image, display
from lessons_lib.live.engine.still import painted

def label_peer():
    slider, label = ipywidgets.FloatSlider(50, step=1), ipywidgets.Label("50")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    display(ipywidgets.VBox([slider, label]).add_class("label-peer"))

def interact_peer(make_view):
    def redraw(value):
        view, png = make_view(), io.BytesIO()
        view.figure.text(0, 0, value)
        with painted(view.figure, view.shapes):
            view.figure.savefig(png)
        display(Image(png.getvalue()))
    slider = ipywidgets.FloatSlider(50, step=1)
    display(ipywidgets.interactive(redraw, value=slider).add_class("interact-peer"))
"""

# From a key press on the slider until the frame that shows its result has been painted.
SLIDER_TO_PAINT = """async (box, [watched, key]) => {
    const start = performance.now();
    const isResult = ({target, addedNodes}) => (target.parentElement ?? target).closest(watched)
        || [target, ...addedNodes].some(node => node.matches?.(watched))
        || [...addedNodes].some(node => node.querySelector?.(watched));
    await new Promise((resolve, reject) => {
        setTimeout(reject, 10000, new Error(`${watched} did not change`));
        const observer = new MutationObserver(changes => {
            if (changes.some(isResult)) resolve(observer.disconnect());
        });
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        observer.observe(box, all);
        box.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key}));
    });
    await box.querySelector(watched).decode?.();
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""

# Notes the time of each display frame, and whether the marks had changed for it.
WATCH_FRAMES = """view => {
    let changed = false;
    const frames = window.watchedFrames = [];
    const observer = new MutationObserver(() => changed = true);
    observer.observe(view.querySelector('.ll-stage'), {subtree: true, attributes: true});
    requestAnimationFrame(function note(time) {
        frames.push([time, changed]);
        changed = false;
        if (window.watchedFrames === frames) requestAnimationFrame(note);
        else observer.disconnect();
    });
}"""


@dataclass
class Row:
    name: str
    ours: float | None = None
    label: float = 0
    interact: float = 0
    drag: tuple[float, ...] = ()
    play: tuple[float, ...] = ()

    def __str__(self) -> str:
        slider = ["–"] * 3
        if self.ours:
            ratios = self.interact / self.ours, self.ours / self.label
            slider = [f"{self.ours:.0f}", f"{ratios[0]:.1f}", f"{ratios[1]:.2f}"]
        rates = [" / ".join(f"{n:.0f}" for n in kind) or "–" for kind in (self.drag, self.play)]
        return f"| {' | '.join([self.name, *slider, *rates])} |"

    @property
    def on_target(self) -> bool:
        quick = not self.ours or self.ours <= min(
            self.interact / LEAST_SPEED_UP, MOST_LAG * self.label
        )
        return quick and all(rate >= LEAST_FRAMES for rate in self.drag + self.play)


def view_calls(lesson: Lesson) -> list[str]:
    cells = [cell.source for cell in lesson.notebook("solved").cells if cell.cell_type == "code"]
    last_lines = [ast.unparse(ast.parse(cell).body[-1]) for cell in cells]
    return [line for line in last_lines if line.startswith("ll.live.")]


def slider_to_paint(box: Locator, watched: str) -> float:
    handle = box.locator(".noUi-handle").first
    lab.centre(box)
    at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    keys = ["PageDown", "PageUp"] if at_top else ["PageUp", "PageDown"]
    times = []
    for press in range(PRESSES):
        # An uneven pause keeps the presses out of step with the display.
        box.page.wait_for_timeout(50 + 5 * press)
        times.append(box.evaluate(SLIDER_TO_PAINT, [watched, keys[press % 2]]))
    return statistics.median(times[2:])


def frames_a_second(view: Locator, count_all: bool) -> float:
    """Count from the first change to the last. In a drag only frames that changed count."""
    frames = view.page.evaluate("() => { const f = watchedFrames; watchedFrames = null; return f }")
    changes = [time for time, changed in frames if changed]
    shown = [t for t, changed in frames if changes[0] < t <= changes[-1] and (changed or count_all)]
    return 1000 * len(shown) / (changes[-1] - changes[0])


def drag_rate(view: Locator) -> float:
    """Chromium itself moves a finger once a frame. Playwright's mouse would be the bottleneck."""
    x, y = lab.centre(view.locator("[data-grab]").first)
    view.evaluate(WATCH_FRAMES)
    gesture = {"x": x, "y": y, "xDistance": 90, "yDistance": -90, "speed": 45}
    view.page.context.new_cdp_session(view.page).send(
        "Input.synthesizeScrollGesture", gesture | {"gestureSourceType": "touch"}
    )
    return frames_a_second(view, count_all=False)


def play_rate(view: Locator) -> float:
    lab.centre(view)
    view.evaluate(WATCH_FRAMES)
    view.get_by_role("button", name="Play", exact=True).click()
    view.page.wait_for_timeout(12_800)
    return frames_a_second(view, count_all=True)


def measure(
    lesson: Lesson, browser: lab.Browser, near: lab.Server, far: lab.Server
) -> Iterator[Row]:
    calls, notebook = view_calls(lesson), lesson.notebook("solved")
    peers = [PEERS, "label_peer()", *(f"interact_peer(lambda: {call})" for call in calls)]
    notebook.cells += map(nbformat.v4.new_code_cell, peers)
    nbformat.write(notebook, near.folder / f"timed_{lesson.name}.ipynb")
    rows: dict[int, Row] = {}
    for server in (near, far):
        path = f"timed_{lesson.name}.ipynb"
        if server is far and not any(row.drag or row.play for row in rows.values()):
            break
        with lab.opened(browser, server, path, reduced_motion="reduce", has_touch=True) as opened:
            for index, (view, call) in enumerate(zip(opened.run_all(), calls, strict=True)):
                if "Running your" in str(view.text_content()):
                    continue  # A learner's own code has no speed target.
                name = call.partition("(")[0].removeprefix("ll.live.")
                row = rows.setdefault(index, Row(f"{lesson.number} `{name}`"))
                if server is near and view.locator(".noUi-handle").count():
                    peer = opened.page.locator(".interact-peer").nth(index)
                    label = opened.page.locator(".label-peer")
                    # By turns, so that a busy moment costs both alike.
                    rounds = [
                        (slider_to_paint(label, ".widget-label"), slider_to_paint(view, OURS))
                        for _ in range(ROUNDS)
                    ]
                    row.label, row.ours = map(statistics.median, zip(*rounds, strict=True))
                    row.interact = slider_to_paint(peer, "img")
                if view.locator(".ll-timeline").count():
                    row.play += (play_rate(view),)
                if view.locator("[data-grab]").count():
                    row.drag += (drag_rate(view),)
    yield from rows.values()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["0", "1"], help="such as 01 04")
    chosen, missed = lessons(*parser.parse_args().lessons), []
    print("| View | Slider to paint, ms | × faster than `interact` | × a label's time |", end="")
    print(" Drag, frames/s | Playback, frames/s |\n|---|--:|--:|--:|--:|--:|")
    with (
        lab.jupyterlab(NOTEBOOKS) as server,
        delayed(server.port, ROUND_TRIP) as far_port,
        lab.chromium() as browser,
    ):
        for lesson in chosen:
            for row in measure(lesson, browser, server, replace(server, port=far_port)):
                print(row, flush=True)
                missed += [] if row.on_target else [row.name]
    sys.exit(f"Off target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
