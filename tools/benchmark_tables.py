"""Measure `read_table` and lesson 14 on large tables. Prints Markdown; exits 1 on a missed target.

python tools/benchmark_tables.py
"""

import contextlib
import io
import multiprocessing
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lesson_source import lessons
from lessons_lib.tables import read_table

ROWS, COLUMNS = 100_000, 20
# Exact proportion is 10. The rest allows for caches and for the noise of a timing.
MOST_GROWTH = 12


class Result(NamedTuple):
    what: str
    value: float
    most: float
    unit: str = "×"

    @property
    def met(self) -> bool:
        return self.value <= self.most


def write_table(path: Path, rows: int, **form: Any) -> Path:
    """Write decimals, whole numbers, a category, a few gaps and a target: 20 columns."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 20, (rows, COLUMNS - 3)).round(3)).add_prefix("x")
    table["count"] = rng.integers(0, 500, rows)
    table["y"] = (table.sum(axis=1) + rng.normal(0, 30, rows)).round(2)
    table["kind"] = rng.choice(["north", "south", "east", "west"], rows)
    table.loc[rng.random(rows) < 0.01, "x0"] = np.nan
    table.to_csv(path, index=False, **form)
    return path


def quiet_read(path: Path) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        read_table(path)


def time_ratio(ours: Callable[[], object], theirs: Callable[[], object], repeats: int = 5) -> float:
    """Compare the best processor times of two functions, run by turns."""

    def seconds(action: Callable[[], object]) -> float:
        start = time.process_time()
        action()
        return time.process_time() - start

    best = np.min([(seconds(ours), seconds(theirs)) for _ in range(repeats)], axis=0)
    return float(best[0] / best[1])


def peak_allocated(path: Path) -> int:
    tracemalloc.start()
    quiet_read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _run_lesson(path: Path) -> float:
    import resource  # Windows lacks it, and needs it for nothing else here.

    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance()
    for cell in lessons("14")[0].notebook("solved").cells:
        if cell.cell_type == "code":
            code = cell.source.replace(
                "bring(path, target, features)", f"bring({str(path)!r}, 'y')"
            )
            with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
                shell.run_cell(code).raise_error()
    if len(shell.user_ns["data"].table) != ROWS:
        raise RuntimeError("The lesson did not read the large table.")
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def lesson_peak_megabytes(path: Path) -> float:
    """Run and show every cell of lesson 14 on this file, in a process of its own."""
    # A forked process would count this one's memory as its own.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(_run_lesson, (path,))


def measure(folder: Path) -> list[Result]:
    plain = write_table(folder / "plain.csv", ROWS)
    lesson = lesson_peak_megabytes(plain)
    european = write_table(folder / "european.csv", ROWS, sep=";", decimal=",")
    large = write_table(folder / "large.csv", 10 * ROWS)
    read = partial(quiet_read, plain)
    return [
        Result("Time against `pandas.read_csv`", time_ratio(read, lambda: pd.read_csv(plain)), 3),
        Result(
            "The same, with semicolons and decimal commas",
            time_ratio(
                lambda: quiet_read(european), lambda: pd.read_csv(european, sep=";", decimal=",")
            ),
            3,
        ),
        Result(
            "Time at ten times the rows",
            time_ratio(lambda: quiet_read(large), read, 3),
            MOST_GROWTH,
        ),
        Result(
            "Memory at ten times the rows",
            peak_allocated(large) / peak_allocated(plain),
            MOST_GROWTH,
        ),
        Result("Peak memory of the whole lesson", lesson, 1000, " MB"),
    ]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        results = measure(Path(folder))
    print(f"| {ROWS:,} rows by {COLUMNS} columns | Measured | At most | Met |\n|---|---|---|---|")
    for r in results:
        met = "yes" if r.met else "NO"
        print(f"| {r.what} | {r.value:.1f}{r.unit} | {r.most:,}{r.unit} | {met} |")
    return int(not all(result.met for result in results))


if __name__ == "__main__":
    sys.exit(main())
