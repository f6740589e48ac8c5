"""Time every live view in real JupyterLab and Chromium, against peers in the same notebook."""

import argparse
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

import lab
import view_timing as timing
from coursekit.building.source import notebook_of
from coursekit.course import NOTEBOOKS, Lesson, lessons
from delay import Relay, delayed
from quiet import undisturbed
from report import Column, Figures, Report, finish
from view_calls import name_of, view_call, with_many_rows

ROUND_TRIP = 0.15
STEP, CLICK, LABEL = Column("Step, ms"), Column("Click, ms"), Column("A label, ms")
HURRIED = Column("A hurried click, ms")
LAG = Column("Click, × a label's time", 2, most=1.3)
SPEED_UP = Column("Click, × faster than `interact`", 1, more_is_better=True)
WHOLE, BACKLOG = Column("Whole picture, frames/s", least=45), Column("Backlog, ms", most=150)
PLAYBACK = Column("Playback, frames/s", least=50)
COLUMNS = STEP, CLICK, HURRIED, LABEL, LAG, SPEED_UP, WHOLE, BACKLOG, PLAYBACK

FOR_MANY_ROWS = f"""import contextlib, sys
sys.path.append({str(Path(__file__).resolve().parent)!r})
from view_calls import NotForManyRows, enlarged"""


def write_notebook(lesson: Lesson, server: lab.Server, many_rows: bool) -> dict[int, str]:
    """Write the solved lesson with the peers at its end. Return its views' names, by cell."""
    notebook, names = notebook_of(lesson, "solved"), {}
    if many_rows:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(FOR_MANY_ROWS))
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and (call := view_call(cell.source)):
            names[place] = f"{lesson.number} {name_of(call)}"
            if many_rows:
                # The view on its own data is then no longer the last line, so it is not shown.
                shown = f"display({with_many_rows(call)})"
                cell.source += f"\nwith contextlib.suppress(NotForManyRows): {shown}"
    notebook.cells += map(nbformat.v4.new_code_cell, [timing.PEERS, "label_peer()"])
    nbformat.write(notebook, server.folder / f"timed_{lesson.name}.ipynb")
    return names


def drags(view: Locator, relay: Relay) -> dict[str, Figures]:
    relay.round_trip = ROUND_TRIP
    try:
        rates = timing.drags(view, ROUND_TRIP)
    finally:
        relay.round_trip = 0
    return {words: {WHOLE: whole, BACKLOG: backlog} for words, (whole, backlog) in rates.items()}


@contextmanager
def just_below(view: Locator, peer: Locator) -> Iterator[None]:
    """What a frame costs JupyterLab depends on the cells in sight, so the peer must share them."""
    node = peer.element_handle()
    home = node.evaluate_handle("node => node.parentNode")
    view.evaluate("(view, node) => view.after(node)", node)
    try:
        yield
    finally:
        home.evaluate("(home, node) => home.append(node)", node)


def time_views(views: dict[str, Locator], relay: Relay, interact: float, report: Report) -> None:
    if not views:
        return
    label_box = next(iter(views.values())).page.locator(".label-peer")
    label = timing.Peer(label_box, ".widget-label", timing.CLICKS)
    for name, view in views.items():
        with report.trying(name):
            rows = {name: Figures()}
            if view.locator(timing.TRACK).count():
                with just_below(view, label_box):
                    step, click, hurried, peer = timing.step_and_clicks(view, label)
                rows[name] = {STEP: step, CLICK: click, HURRIED: hurried, LABEL: peer}
                rows[name] |= {LAG: click / peer, SPEED_UP: interact / click}
            if view.locator(timing.TIMELINE).count():
                rows[name][PLAYBACK] = undisturbed(partial(timing.play_rate, view))
            for words, dragged in drags(view, relay).items():
                rows.setdefault(name + words, {}).update(dragged)
            for row in rows.items():
                report.add(*row)


def views_in(notebook: lab.Notebook, names: dict[int, str]) -> dict[str, Locator]:
    views = {}
    for place, name in names.items():
        view = notebook.page.locator(".jp-Cell").nth(place).locator(".ll-view")
        if view.count():
            views[f"{name}, again" if name in views else name] = view
    return views


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["0", "1"], help="such as 01 04")
    parser.add_argument("--many-rows", action="store_true", help="give each view 100,000 rows")
    given, touch = parser.parse_args(), {"reduced_motion": "reduce", "has_touch": True}
    with (
        lab.jupyterlab(NOTEBOOKS) as server,
        delayed(server.port) as relay,
        lab.chromium() as browser,
    ):
        peer = server.write("peer.ipynb", timing.PEERS, "interact_peer()")
        with lab.opened(browser, replace(server, port=relay.port), peer, **touch) as notebook:
            notebook.run_all()
            notebook.page.set_default_timeout(30_000)
            peer_box = notebook.page.locator(".interact-peer")
            interact = statistics.median(timing.key_times(peer_box, "img", timing.CLICKS))
            print(f"`interact` takes {interact:.0f} ms.\n")
            report = Report("View", *COLUMNS)
            for lesson in lessons(*given.lessons):
                with report.trying(f"Lesson {lesson.number}"):
                    names = write_notebook(lesson, server, given.many_rows)
                    notebook.change_to(f"timed_{lesson.name}.ipynb")
                    notebook.run_all()
                    time_views(views_in(notebook, names), relay, interact, report)
    report.summarise()
    finish(report)


if __name__ == "__main__":
    main()
