"""Find rows that sum up other rows.

A label is not enough (Total is a company), nor is arithmetic (3 may follow 1 and 2). A row is
left out only on two kinds of evidence. With one, it stays and the learner is told.
"""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons_lib.tables.columns import Column
from lessons_lib.tables.report import numbered

Array = NDArray[np.float64]

_TOTAL = re.compile(r"(?i)\b(?:(?:sub)?tota(?:ls?|le|al|ux)|sum(?:me|ma)?|somme|(?:ins)?gesamt)\b")
_OVERALL = re.compile(r"(?i)(?:all|overall|average|avg|mean|moyenne|mittelwert)\W*")
_MOST_GROUPS = 30


def find_totals(columns: list[Column], keep: Collection[Any]) -> tuple[list[int], list[str]]:
    """Return the lines to leave out, and notes on those and on the doubtful ones."""
    numeric = [column.values for column in columns if column.values.dtype.kind in "iuf"]
    if not numeric or len(numeric[0]) < 3:
        return [], []
    lines = numeric[0].index
    table = np.array(numeric, dtype=float).T
    labelled = _labels(columns, lines[-3:])
    labels = dict(zip(lines.searchsorted(list(labelled)).tolist(), labelled.values(), strict=True))
    rows = _labelled_totals(table, labels) or _nested_totals(table)

    doubtful: list[int] = []
    last, tally = len(table) - 1, _tally(table)
    for row in (0, last):
        if not rows and row not in labels and _is_sum_of_the_rest(table[row], *tally):
            others = [c.values for c in columns if c.values.dtype.kind not in "iuf"]
            unnamed = others and all(c.isna().iloc[row] and c.count() == last for c in others)
            if unnamed:
                rows = [row]
            else:
                doubtful.append(row)

    def unsettled(found: Collection[int]) -> list[int]:
        return [int(lines[r]) for r in found if lines[r] not in keep and labels.get(r) not in keep]

    notes = []
    if totals := unsettled(rows):
        notes.append(
            f"Left out {numbered('line', totals)}, as a total or average of other rows. "
            f"If that is wrong, pass keep={totals[:10]}."
        )
    for found, why in [
        (
            sorted(labels.keys() - rows),
            "labelled like a total, but the other rows do not add up to it",
        ),
        (doubtful, "equal to the sum of the other rows, but not labelled as a total"),
    ]:
        if kept := unsettled(found):
            notes.append(
                f"Check {numbered('line', kept)}: {why}. It was kept. "
                f"To leave it out, pass skip={kept[:10]}."
            )
    return totals, notes


def _labels(columns: list[Column], last_lines: Collection[int]) -> dict[Any, str]:
    labels: dict[Any, str] = {}
    for words in (column.words for column in columns if len(column.words)):
        if totals := [word for word in pd.unique(np.asarray(words)) if _TOTAL.search(str(word))]:
            labels |= words[words.isin(totals)].to_dict()
        # 'Average' is a common rating, so it counts only once and at the foot of the table.
        for line, word in words.iloc[-3:].items():
            if line in last_lines and _OVERALL.fullmatch(str(word)) and (words == word).sum() == 1:
                labels[line] = word
    return labels


def _labelled_totals(table: Array, labels: dict[Any, str]) -> list[int]:
    """A total covers all the plain rows, or the run of them just above or below it."""
    if not labels:
        return []
    rows = sorted(labels)
    plain = np.delete(table, rows, axis=0)
    everything = _tally(plain)
    edges = [-1, *rows, len(table)]
    found = []
    for before, row, after in zip(edges, rows, edges[2:], strict=False):
        groups = [everything, _tally(table[before + 1 : row]), _tally(table[row + 1 : after])]
        averaged = not _TOTAL.search(str(labels[row]))
        if any(_sums_up(table[row], *group, averaged) for group in groups):
            found.append(row)
    # Among many rows called Total, the odd one adds up by chance.
    return found if 2 * len(found) >= len(rows) or len(rows) <= 3 else []


def _tally(rows: Array) -> tuple[Array, Array]:
    known = np.isfinite(rows)
    return rows.sum(axis=0, where=known), known.sum(axis=0)


def _sums_up(row: Array, sums: Array, counts: Array, averaged: bool) -> bool:
    """Most of the row must be sums or means, to within rounding. A rate may be neither."""
    told = np.isfinite(row) & (row != 0)
    is_sum = told & (counts > 0) & (np.abs(row - sums) <= 0.002 * np.abs(sums))
    if told.sum() < 2 and counts.max() < 2:
        return False
    means = sums / np.maximum(counts, 1)
    rounded = np.any([np.isclose(row, means.round(decimals)) for decimals in range(5)], axis=0)
    is_mean = told & (counts > 2) & rounded
    return bool((averaged or is_sum.any()) and 2 * (is_sum | is_mean).sum() > told.sum())


def _is_sum_of_the_rest(row: Array, sums: Array, counts: Array) -> bool:
    told = np.isfinite(row) & (row != 0)
    matches = told & (counts > 3) & np.isclose(2 * row, sums, rtol=1e-6, atol=0)
    return bool(2 * matches.sum() > told.sum())


def _nested_totals(table: Array) -> list[int]:
    """Find a grand total on top, then its groups, then their members: both add up to it."""
    if table.shape[1] < 2 or not (table[0] >= 1000).all():
        return []

    def rows_adding_up(rows: Array) -> int:
        reached = np.isclose(rows.cumsum(axis=0), table[0], rtol=1e-9).all(axis=1)
        return int(reached.argmax()) + 1 if reached.any() else 0

    groups = rows_adding_up(table[1 : 1 + _MOST_GROUPS])
    nested = groups > 1 and rows_adding_up(table[1 + groups :]) > groups
    return list(range(1 + groups)) if nested else []
