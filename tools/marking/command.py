"""Mark a class, from the files handed in to the files for the teacher."""

import contextlib
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, as_completed
from importlib import import_module
from pathlib import Path

import psutil

from lessons_lib.wording import count, listing
from marking import MarkingError, output
from marking.assignment import Assignment, find_lesson
from marking.attention import Result, notices
from marking.limits import Patience
from marking.marker import Marks, Settings, mark
from marking.notebooks import Cell, read_cells
from marking.report import feedback_files, report
from marking.runner import Process
from marking.sandbox import Sandbox
from marking.submissions import gather

CONSENT = "--allow-unsandboxed"


def mark_class(
    lesson: str, source: Path, out: Path, *, consent: bool, seconds: float, column: str | None
) -> None:
    assignment = Assignment.of(find_lesson(lesson))
    if source.resolve() == out.resolve():
        raise MarkingError("The results need a folder of their own. Name another for OUT.")
    submissions = gather(source, out, assignment)
    if not submissions:
        raise MarkingError(f"There are no files in {source}.")
    sandbox = choose_sandbox((Path.home(), source, out), consent)
    record = output.open_folder(out, assignment.lesson.name)
    settings = Settings(assignment, sandbox, record.seed, Patience(seconds))

    marks = iter(mark_all([each.cells for each in submissions if not each.problem], settings))
    results = [
        Result(each, Marks() if each.problem else next(marks), feedback)
        for each, feedback in zip(submissions, feedback_files(submissions), strict=True)
    ]
    where = "in a sandbox" if sandbox.bubblewrap else "without a sandbox"
    footnote = f"Run {where}, on cases drawn with seed {record.seed}."
    files = report(assignment, results, column or assignment.lesson.title, footnote)
    for kept, new in output.write(out, record, files).items():
        print(f"Kept your {out / kept}. The new one is {out / new}.")
    _sum_up(results, out)


def choose_sandbox(private: tuple[Path, ...], consent: bool) -> Sandbox:
    reason = "bubblewrap is not installed" if sys.platform == "linux" else "this system has none"
    if program := shutil.which("bwrap"):
        try:
            Process(sandbox := Sandbox(program, private)).end()
            return sandbox
        except (MarkingError, OSError) as error:
            reason = f"bubblewrap does not work here ({error})"
    warning = (
        f"There is no sandbox: {reason}.\n"
        "Without one, students' code can read, change and send any file that you can."
    )
    if consent:
        print(warning)
    elif not (sys.stdin and sys.stdin.isatty()):
        raise MarkingError(f"{warning}\nNothing was run. To accept that, add {CONSENT}.")
    elif not _agrees(f"{warning}\nRun it all the same? [y/N] "):
        raise MarkingError("Nothing was run. docs/marking.md says how to get a sandbox.")
    return Sandbox(None)


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else min(os.cpu_count() or 1, 61)  # Windows's most


def mark_all(notebooks: list[list[Cell]], settings: Settings) -> list[Marks]:
    """The solved notebook goes first: if it fails, the fault is not the students'."""
    if not notebooks:
        return []
    import_module("matplotlib.font_manager")  # Makes the list of fonts that each process is given.
    solved = read_cells(settings.assignment.lesson.solved_path.read_bytes())
    pool = ProcessPoolExecutor(min(cores(), len(notebooks) + 1), initializer=_start_worker)
    try:
        trial, *jobs = (pool.submit(_mark, cells, settings) for cells in [solved, *notebooks])
        _show_progress(0, len(jobs))
        _require_full_marks(trial.result(), settings)
        for done, _ in enumerate(as_completed(jobs), 1):
            _show_progress(done, len(jobs))
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl+C reaches a worker only while it marks, which then ends its student's process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """If the command is killed, no student's loop may be left running."""
    if command := multiprocessing.parent_process():
        command.join()
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()
        os._exit(1)


_interrupted = False


def _mark(cells: list[Cell], settings: Settings) -> Marks:
    global _interrupted
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return Marks() if _interrupted else mark(cells, settings)
    except KeyboardInterrupt:
        _interrupted = True  # The pool has already queued more.
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _require_full_marks(marks: Marks, settings: Settings) -> None:
    failed = {name: v.message for name, v in marks.verdicts.items() if v.state != "correct"}
    if marks.problem or failed:
        why = marks.problem or f"It fails {listing(failed)}: {next(iter(failed.values()))}"
        raise MarkingError(
            f"The course's own solved notebook does not get full marks here, so none were given.\n"
            f"{why}\nIf you have changed the lesson, run: "
            f"python tools/build_notebooks.py {settings.assignment.lesson.number}\n"
            "If it ran out of time, raise --seconds."
        )


def _show_progress(done: int, total: int) -> None:
    line = f"Marked {done} of {total}"
    if sys.stdout.isatty():
        print(f"\r{line}", end="\n" * (done == total), flush=True)
    elif done == total or done % max(1, total // 10) == 0:
        print(line, flush=True)


def _sum_up(results: list[Result], out: Path) -> None:
    for result in results:
        if result.problem:
            print(f"Not marked: {result.submission.path}. {result.problem}")
    if others := [notice for notice in notices(results) if not notice.unmarked]:
        print(f"Among the marked notebooks, look at {count(len(others), 'thing')}.")
    print(f"Open {out / 'class.html'}. The marks are in {out / 'marks.csv'}.")
