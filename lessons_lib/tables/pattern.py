"""What a row of data looks like in this file, learnt from a sample of its lines."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from lessons_lib.tables.cells import Kind, kind
from lessons_lib.tables.grid import Grid, spread

_VALUES = ("number", "measure", "date")


@dataclass(frozen=True)
class Pattern:
    kinds: list[Kind]  # the usual kind of each column

    @classmethod
    def of(cls, grid: Grid, lines: list[int]) -> "Pattern":
        sample = [grid.cells(n) for n in spread(lines)]
        sample = [row for row in sample if not row[0].startswith("# ")] or sample
        rows = [list(map(kind, row)) for row in sample]
        rows = [row for row in rows if any(k in _VALUES for k in row)] or rows
        # Wide rows count for more, or a few lines of export details could outvote a short table.
        widths = Counter(map(len, rows))
        width = max(widths, key=lambda width: width * widths[width])
        columns = zip(*(row for row in rows if len(row) == width), strict=True)
        return cls([_usual(column) for column in columns])

    @property
    def used(self) -> int:
        return len(self.kinds) - self.kinds.count("empty")

    @property
    def has_values(self) -> bool:
        return any(usual in _VALUES for usual in self.kinds)

    def under_values(self, cells: list[str]) -> list[tuple[str, Kind]]:
        """Return the cells that stand in columns of numbers or dates, with each column's kind."""
        pairs = zip_longest(cells[: len(self.kinds)], self.kinds, fillvalue="")
        return [(cell, usual) for cell, usual in pairs if usual in _VALUES]  # type: ignore[misc]

    def fitting(self, cells: list[str]) -> int:
        return sum(kind(cell) == usual for cell, usual in self.under_values(cells))

    def misfits(self, cells: list[str]) -> int:
        pairs = self.under_values(cells)
        return sum(kind(cell) not in (usual, "empty", "missing") for cell, usual in pairs)

    def is_data(self, cells: list[str]) -> bool:
        """Tell a row of the table from a title, a header, or a detail such as 'Rows:, 12'."""
        full = 2 * sum(map(bool, cells)) > self.used and not cells[0].endswith(":")
        comment = cells[0].startswith("# ")
        return full and not comment and self.fitting(cells) > self.misfits(cells)

    def is_names(self, cells: list[str]) -> bool:
        """Tell whether a row could name the columns."""
        wordy = self.misfits(cells) >= max(1, self.fitting(cells)) or not self.has_values
        return wordy and 2 * sum(map(bool, cells)) >= self.used and not cells[0].endswith(":")


def _usual(column: tuple[Kind, ...]) -> Kind:
    counts = Counter(k for k in column if k not in ("empty", "missing"))
    if not counts:
        return "missing" if "missing" in column else "empty"
    return max(counts, key=lambda k: (counts[k], k != "word"))
