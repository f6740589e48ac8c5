"""Time every live view of a built site in Chromium, against `interact` in JupyterLab."""

import argparse
from collections.abc import Container
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

import lab
import view_timing as timing
import visitor
from coursekit.course import NOTEBOOKS, lessons
from report import Column, Figures, Report, finish
from site_many_rows import serve_many_rows
from static_host import hosted

STEP, CLICK, PEER = Column("Step, ms"), Column("Click, ms"), Column("`interact`, ms")
HURRIED = Column("A hurried click, ms")
SPEED_UP = Column("Click, × faster than `interact`", 1, least=8)
WHOLE = Column("Whole picture, frames/s", least=55)
WINDOW = {"width": lab.LAPTOP[0], "height": lab.LAPTOP[1]}


def time_view(name: str, live: Locator, peer: timing.Peer, report: Report) -> None:
    live.page.bring_to_front()
    view, rows = visitor.awake(live), {name: Figures()}
    if view.locator(timing.TRACK).count():
        step, click, hurried, interact = timing.step_and_clicks(view, peer)
        rows[name] = {STEP: step, CLICK: click, HURRIED: hurried}
        rows[name] |= {PEER: interact, SPEED_UP: interact / click}
    for words, (whole, _) in timing.drags(view, 0).items():
        rows.setdefault(name + words, {})[WHOLE] = whole
    for row in rows.items():
        report.add(*row)


def time_lesson(page: Page, peer: timing.Peer, report: Report, left_out: Container[str]) -> None:
    for live in page.locator("ll-live").all():
        key = str(live.get_attribute("data-key"))
        if key not in left_out:
            with report.trying(f"`{key}`"):
                time_view(f"`{key}`", live, peer, report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a built site")
    parser.add_argument("lessons", nargs="*", default=["0", "1"], help="such as 01 04")
    parser.add_argument("--many-rows", action="store_true", help="give each view 100,000 rows")
    given = parser.parse_args()
    options: dict[str, Any] = {"viewport": WINDOW, "has_touch": True, "reduced_motion": "reduce"}
    if given.many_rows:
        options["service_workers"] = "block"  # It would fetch the lesson's own rows for itself.
    with (
        hosted(given.site.resolve()) as host,
        lab.chromium() as browser,
        lab.jupyterlab(NOTEBOOKS) as server,
        lab.opened(
            browser, server, server.write("p.ipynb", timing.PEERS, "interact_peer()")
        ) as notebook,
        browser.new_page(**options) as page,
    ):
        notebook.run_all()
        peer = timing.Peer(notebook.page.locator(".interact-peer"), "img", presses=3)
        report = Report("View", STEP, CLICK, HURRIED, PEER, SPEED_UP, WHOLE)
        left_out: dict[str, str] = {}
        for lesson in lessons(*given.lessons):
            with report.trying(f"Lesson {lesson.number}"):
                if given.many_rows:
                    left_out |= serve_many_rows(page, given.site, lesson)
                page.goto(f"{host.url}notebooks/{lesson.name}.html", timeout=120_000)
                time_lesson(page, peer, report, left_out)
    report.summarise()
    for key, reason in left_out.items():
        print(f"Not made on 100,000 rows: `{key}`. {reason}")
    finish(report)


if __name__ == "__main__":
    main()
