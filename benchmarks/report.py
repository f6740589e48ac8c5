"""Print a benchmark's figures as a Markdown table with a summary, and hold them to targets."""

import math
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from quiet import disturbed


@dataclass(frozen=True)
class Column:
    title: str
    decimals: int = 0
    least: float = -math.inf
    most: float = math.inf
    more_is_better: bool = False

    def written(self, value: float | None) -> str:
        return "–" if value is None else f"{value:,.{self.decimals}f}"

    @property
    def target(self) -> str:
        if self.least > -math.inf:
            return f"at least {self.least:,g}"
        return f"at most {self.most:,g}" if self.most < math.inf else "–"


Figures = dict[Column, float]


class Report:
    """Each row is printed when it is known, so a run that is cut short still tells something."""

    def __init__(self, subject: str, *columns: Column) -> None:
        self.columns = columns
        self.rows: list[tuple[str, Figures]] = []
        self.misses: list[str] = []
        _print_row(subject, *(column.title for column in columns))
        print("|---" + "|--:" * len(columns) + "|")

    def add(self, name: str, figures: Figures) -> None:
        self.rows.append((name, figures))
        _print_row(name, *(column.written(figures.get(column)) for column in self.columns))
        for column, value in figures.items():
            if column in self.columns and not column.least <= value <= column.most:
                self.misses.append(f"{name}: {column.title} is {column.written(value)}")

    @contextmanager
    def trying(self, name: str) -> Iterator[None]:
        """Count a failure in the block as a miss, and carry on."""
        try:
            yield
        except Exception as error:
            self.misses.append(f"{name} could not be timed: {' '.join(str(error).split())[:200]}")

    def summarise(self) -> None:
        print("\n| Figure | Count | Best | Median | Worst | Target |\n|---" + "|--:" * 5 + "|")
        for column in self.columns:
            found = [(figures[column], name) for name, figures in self.rows if column in figures]
            if found:
                found.sort(reverse=column.more_is_better or column.least > -math.inf)
                values = [value for value, _ in found]
                ends = map(column.written, (values[0], statistics.median(values), values[-1]))
                best, median, worst = ends
                worst += f" ({found[-1][1]})"
                _print_row(column.title, str(len(found)), best, median, worst, column.target)
        print()


def beside_a_peer(name: str, seconds: float, peer: str, its_seconds: float, most: float) -> Report:
    """Print a table of one row, whose target is `most` times the peer's time."""
    figures = {
        Column("Seconds", 1): seconds,
        Column(f"{peer}, seconds", 1): its_seconds,
        Column(f"Ratio (target: {most:g})", 2, most=most): seconds / its_seconds,
    }
    report = Report("What", *figures)
    report.add(name, figures)
    return report


def finish(*reports: Report) -> None:
    """Exit with an error if any target was missed."""
    if disturbed:
        print(f"The host took the cores during {sum(disturbed)} of {len(disturbed)} timings.")
    misses = [miss for report in reports for miss in report.misses]
    sys.exit("\n  ".join(["Off target:", *misses]) if misses else 0)


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
