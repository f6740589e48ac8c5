"""Find rows that only sum up other rows.

A label is not enough (Total is a company, and Max a pupil), nor is arithmetic (3 may follow 1
and 2). A row is left out when the match cannot be a coincidence. When it might be, we ask.
"""

import warnings
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from lessons_lib.inputs import Array
from lessons_lib.tables.column import Column
from lessons_lib.tables.grid import Grid
from lessons_lib.tables.lines import Indices
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError

_SUM = "total totals totale totaal totaux subtotal sum summe summa somme gesamt insgesamt"
_MEAN = "overall average avg mean moyenne mittelwert durchschnitt promedio"
_STATISTICS: dict[str, list[Any]] = {
    _SUM: [np.nansum],
    f"{_MEAN} all": [np.nanmean, np.nansum],
    "median": [np.nanmedian],
    "sd std stdev dev deviation": [np.nanstd, partial(np.nanstd, ddof=1)],
    "count n": [lambda rows, axis: np.isfinite(rows).sum(axis)],
    "min minimum lowest max maximum highest possible out": [np.nanmin, np.nanmax],
}
_NAMED = {word: functions for words, functions in _STATISTICS.items() for word in words.split()}
_NAMED["?"] = [np.nansum, np.nanmean, *_NAMED["sd"]]  # a blank label
_UNPUNCTUATED = str.maketrans(dict.fromkeys("-.,:;*?()[]", " "))
_UNITS = 10.0 ** np.arange(6, -12, -1)[:, np.newaxis]


def find_summaries(
    grid: Grid, columns: list[Column], lines: Indices, options: Options, notes: list[str]
) -> list[int]:
    """Return the lines to leave out."""
    judged = _judge(columns, options)
    found, asked = (sorted({*lines[list(rows)].tolist()} - options.keep) for rows in judged)
    if asked:
        raise TableError(
            f"Do totals, averages or the like stand on {grid.quote(asked)}? If so, pass "
            f"{options.plus('skip', asked)}. For real cases, pass {options.plus('keep', asked)}."
        )
    if found:
        advice = f"If that is wrong, pass {options.plus('keep', found[:12])}."
        notes.append(f"Left out {grid.quote(found)}, as totals or statistics. {advice}")
    return found


def _judge(columns: list[Column], options: Options) -> tuple[set[int], set[int]]:
    """Return the rows that surely are summaries, and those to ask about."""
    numeric = [column.values for column in columns if column.values.dtype.kind in "if"]
    if not numeric or (last := len(numeric[0]) - 1) < 2:
        return set(), set()
    labels = _labels(columns, options)
    sizes = [np.fmax.reduce(abs(values[1:-1][:1000])) for values in numeric]
    large = {row for row in (0, last) if (np.abs([v[row] for v in numeric]) > sizes).any()}
    if not (labels or large):
        return set(), set()
    table = np.array(numeric, dtype=float).T
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # Empty columns.
        sure, doubtful = _labelled(table, labels)
        sure = sure or _nested(table)
        for row in {0, last} - sure if last > 2 else ():
            # Rounding, weights or a filter can keep a real total or mean from matching.
            claims = set((f"{_MEAN} {_SUM} possible out" if row in large else _MEAN).split())
            lone = list(labels.values()).count(label := labels.get(row, "")) == 1
            adds_up = not sure and _chance(table[row], np.delete(table, row, 0), np.nansum) < 1
            if adds_up or (lone and claims.intersection(label.split())):
                doubtful.add(row)
    return sure, doubtful - sure


def _labels(columns: list[Column], options: Options) -> dict[int, str]:
    """Return the rows that a word such as Total or Mean singles out, with their labels."""
    labels: dict[int, str] = {}
    for column in columns:
        cells, n = column.cells, len(column.cells.codes)
        blank = np.flatnonzero(cells.gaps[cells.codes])
        names = column.values.dtype.kind == "O" and len(cells.words) + len(blank) == n
        if names and (blank >= n - 8).all():  # Only the foot lacks a name of its own.
            labels = dict.fromkeys(blank.tolist(), "?") | labels
        starts = [cells.text[i][:80] for i in cells.words]
        plain = "\n".join(starts).lower().translate(_UNPUNCTUATED)
        if not _NAMED.keys().isdisjoint(plain.split()):
            times, said = np.bincount(cells.codes), {}
            for i, words in zip(cells.words, map(str.split, plain.split("\n")), strict=True):
                if _NAMED.keys() & words and 2 * times[i] <= n:
                    said[i] = "" if cells.text[i] in options.keep else " ".join(words)
            rows = np.flatnonzero(np.isin(cells.codes, list(said)))
            labels |= {int(row): label for row in rows if (label := said[cells.codes[row]])}
    return dict(sorted(labels.items()))


def _labelled(table: Array, labels: dict[int, str]) -> tuple[set[int], set[int]]:
    """Return the rows that surely are what their label says, and all those that may be."""
    chances: dict[int, float] = {}
    group, start, following = table[:0], 0, [*labels, len(table)][1:]
    for tried, (row, label) in enumerate(labels.items()):
        # It may cover the rows above, those of the summary before it, those below, or all.
        above = table[start:row] if row > start else group
        groups = [above, group, table[row + 1 : following[tried]]]
        if not 0 < row < len(table) - 20:
            groups.append(np.delete(table[: row or None], list(chances if row else labels), 0))
        elif tried > 2 * len(chances) + 20:
            continue  # These words are names or ratings.
        named = [function for word in label.split() for function in _NAMED.get(word, [])]
        bare = label.split()[-1] in _SUM.split()
        if (chance := min(_chance(table[row], g, f, bare) for g in groups for f in named)) <= 1:
            chances[row], group, start = chance, above, row + 1
    # Among many rows with one label, the odd one matches by chance.
    times, matches = Counter(labels.values()), Counter(labels[row] for row in chances)
    rows = {row for row in chances if 2 * matches[labels[row]] >= times[labels[row]]}
    company = {row for row in rows if matches[labels[row]] > 2 or rows & {row - 1, row + 1}}
    # What follows a block of statistics at the foot is likely to be more of them.
    block = [row for row in rows if row - 1 in rows and row >= len(table) - 8]
    further = set(range(min(block, default=len(table)), len(table)))
    return company | {row for row in rows if chances[row] < 0.05}, rows | further


def _chance(row: Array, rows: Array, statistic: Any, bare: bool = False) -> float:
    """How likely is a real case to match this statistic so well? Infinity if it does not match."""
    summed, told = statistic is np.nansum, np.isfinite(row) & (row != 0)
    if len(rows) < (2 - bare if summed else 3):
        return np.inf
    # The place of each number's last digit: 0.1 for 21.7, and 100 for 600.
    unit = _UNITS[np.isclose(np.rint(row / _UNITS) * _UNITS, row, 1e-12, 0).argmax(axis=0), 0]
    close = told & np.isclose(statistic(rows, axis=0), row, 1e-9, np.minimum(unit, 1) / 2)
    most = 2 * close.sum() > told.sum()
    if not close.any() or statistic in (np.nanmin, np.nanmax):  # Ties are common.
        return 1 if most else np.inf
    if bare and len(rows) > 1:
        return 0  # A row of totals often has rates too, which do not add up.
    low, high = np.nanmin(rows[:, close], axis=0), np.nanmax(rows[:, close], axis=0)
    chance = float(np.fmin(1, unit[close] / (abs(row[close]) if summed else high - low)).prod())
    return chance if most or (summed and chance < 1e-3 and (low >= 0).all()) else np.inf


def _nested(table: Array) -> set[int]:
    """Find a grand total on top, then its groups, then their members: both add up to it."""

    def rows_adding_up(rows: Array) -> int:
        reached = np.isclose(rows.cumsum(axis=0), table[0], rtol=1e-9).all(axis=1)
        return int(reached.argmax()) + 1 if reached.any() else 0

    groups = table.shape[1] > 1 and (table[0] >= 1000).all() and rows_adding_up(table[1:31])
    nested = groups > 1 and rows_adding_up(table[1 + groups :]) > groups
    return set(range(1 + groups)) if nested else set()
