"""Time each lesson against a notebook with one plot, and `descend` against the textbook loop."""

import argparse
import compileall
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import nbformat
import numpy as np
from nbformat import NotebookNode

import lessons_lib as ll
from coursekit.building.plain_widgets import StillsClient
from coursekit.building.source import notebook_of
from coursekit.course import lessons
from lessons_lib.bundled import ROOT
from lessons_lib.inputs import Array
from quiet import undisturbed
from report import Column, Report, finish

SECONDS, RATIO = Column("Seconds", 1), Column("× one plot", 1, most=3)
MEGABYTES = Column("Peak MB", most=300)

ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 3]);"
# Linux keeps the peak for each process.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def run(cells: list[NotebookNode]) -> tuple[float, float]:
    """Return the seconds from starting a kernel to its last cell, and its peak megabytes."""
    notebook = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(PEAK)])
    times = [time.perf_counter()]
    StillsClient(  # With no store of widgets, nbclient's own client fails on plain sliders.
        notebook,
        store_widget_state=False,
        shutdown_kernel="immediate",
        on_cell_executed=lambda **_: times.append(time.perf_counter()),
    ).execute()
    return times[-1] - times[0], int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6


def time_lessons(names: list[str], runs: int) -> Report:
    """The peer goes before each run of a lesson. Its time is the median of its latest runs."""
    for package in ("coursekit", "lessons", "lessons_lib"):
        # pip compiles what it installs. A clone may have no bytecode, where the peer's has.
        compileall.compile_dir(ROOT / package, quiet=1)
    report = Report("Notebook", SECONDS, RATIO, MEGABYTES)
    peer = [nbformat.v4.new_code_cell(ONE_PLOT)]
    peer_times = [run(peer)[0] for _ in range(2)]
    for lesson in lessons(*names):
        with report.trying(lesson.number):
            times, peaks = [], []
            for _ in range(runs):
                peer_times.append(undisturbed(partial(run, peer))[0])
                seconds, peak = undisturbed(partial(run, notebook_of(lesson, "solved").cells))
                times.append(seconds)
                peaks.append(peak)
            seconds = statistics.median(times)
            ratio = seconds / statistics.median(peer_times[-runs - 2 :])
            report.add(lesson.number, {SECONDS: seconds, RATIO: ratio, MEGABYTES: max(peaks)})
    report.summarise()
    print(f"The notebook with one plot takes {statistics.median(peer_times):.2f} s.\n")
    return report


def textbook(X: Array, y: Array, rate: float, steps: int) -> Array:
    X, path = ll.with_ones(X), [np.zeros(X.shape[1] + 1)]
    for _ in range(steps):
        path.append(path[-1] + rate * 2 / len(y) * (X.T @ (y - X @ path[-1])))
    return np.array(path)


def median_seconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def time_descend() -> Report:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100_000, 10))
    problem = X, X @ rng.normal(size=10) + rng.normal(size=len(X)), 0.01, 1000
    ours, loop = (
        median_seconds(lambda: ll.descend(*problem)),
        median_seconds(lambda: textbook(*problem)),
    )
    tracemalloc.start()
    path = ll.descend(*problem).weights
    memory = tracemalloc.get_traced_memory()[1] / (X.nbytes + problem[1].nbytes + path.nbytes)
    tracemalloc.stop()
    gap = np.abs(path - textbook(*problem)).max()
    figures = {
        Column("× faster than the loop", least=20): loop / ours,
        Column("Largest gap between the paths, × 1e-12", 2, most=1000): gap * 1e12,
        Column("Peak memory, × the data and the path", 1): memory,
    }
    report = Report("Function", *figures)
    report.add("`descend`", figures)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as 01 04")
    parser.add_argument("--runs", type=int, default=3, help="take the median of so many")
    given = parser.parse_args()
    finish(time_lessons(given.lessons, given.runs), time_descend())


if __name__ == "__main__":
    main()
