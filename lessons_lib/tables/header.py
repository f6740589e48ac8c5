"""Find the line that names the columns, and the line on which the data start."""

import re
from itertools import pairwise
from typing import NamedTuple

from lessons_lib.tables.cells import CURRENCY, kind
from lessons_lib.tables.grid import Grid
from lessons_lib.tables.options import Options
from lessons_lib.tables.pattern import Pattern, is_remark
from lessons_lib.tables.report import TableError

_YEAR = re.compile(r"(?:1[89]|20)\d\d|2100")
_UNIT = re.compile(
    rf"|[(\[].*[)\]]|[-:=]+|{CURRENCY}|%|°.?|\S+/\S+|[kcmµ]?[gmlsWVAJN][23²³]?|h|min|ft|in|lbs?"
    "|hours|days|years?"
)
Rows = dict[int, list[str]]


class Header(NamedTuple):
    line: int  # 0 if there is none
    names: list[str]
    start: int  # Lines before this one are not data.


def find_header(grid: Grid, pattern: Pattern, options: Options) -> Header:
    top = {int(n): grid.cells(n) for n in grid.lines[grid.lines >= (options.header or 0)][:500]}
    if options.header and options.header not in grid.lines:
        raise TableError(f"header is {options.header}, but that line is empty or past the end.")
    line = _search(grid, pattern, top) if options.header is None else int(options.header)
    if not line:
        whole = (n for n in top if len(top[n]) >= pattern.width and not is_remark(top[n]))
        cases = (n for n in whole if any(pattern.under_values(top[n])))
        return Header(0, [], next(cases, min(top)))
    names, upper = grid.cells(line), top.get(line - 1, [])
    if names[0] == "#" and len(names) > pattern.width:
        names = names[1:]
    if not re.match(r"(?i)# (of|\w+s)\b", names[0]):  # There # means "number", not a comment.
        names[0] = names[0].removeprefix("# ")
    # In a header of two lines, the upper names the columns that the lower leaves blank.
    if not options.header and len(upper) == len(names) and sum(map(bool, upper)) > 1:
        stacked = [a or b for a, b in zip(names, upper, strict=True)]
        names = stacked if all(stacked) else names
    start = line + 1
    while start in top and start not in options.keep and _explains(top[start], pattern):
        start += 1
    return Header(line, names, start)


def _explains(cells: list[str], pattern: Pattern) -> bool:
    """Tell a row of units or descriptions from a case with no numbers, such as Ann,ill,ill."""
    words = [cell for cell in pattern.under_values(cells) if cell]
    nameless = len(words) == sum(map(bool, cells))
    units = any(map(_UNIT.fullmatch, words)) or nameless or len(set(words)) > 2
    return bool(re.fullmatch("[-:=]+", "".join(cells))) or (units and pattern.is_wordy(cells))


def _search(grid: Grid, pattern: Pattern, top: Rows) -> int:
    if not pattern.has_values:
        return max(list(top)[:20], key=lambda n: sum(map(bool, top[n])))
    fitting = (n for n in top if pattern.fitting(top[n]) and not is_remark(top[n]))
    first = next((n for n in top if pattern.is_data(top[n])), 0) or next(fitting, min(top))
    # In a narrow table, details such as 'Year, 2024' pass for data until a gap and a header.
    for before, n in pairwise([n for n in top if n >= first][:4]):
        if pattern.used > 3 or kind(top[before][0]) != "word":
            break
        if n > before + 1 and pattern.is_wordy(top[n]) and _different(top[n]) == pattern.used:
            return n
    named = _best_names(grid, {n: row for n, row in top.items() if n < first}, pattern)
    cells, below = top[first], list(grid.sample(grid.lines[grid.lines > first]).values())
    years = _years(cells, pattern)
    if 2 * sum(bool(_years(row, pattern)) for row in below) > len(below):
        years = []
    # Years name the columns if they run in order, and no line above has named them all.
    steps = {b - a for a, b in pairwise(years)}
    in_order = steps and (steps <= set(range(1, 11)) or steps <= set(range(-10, 0)))
    if in_order and _different(pattern.under_values(top.get(named, []))) < len(years):
        return first
    if named and not (years and named + 1 not in top):
        return named
    if years or pattern.misfits(cells) or _stands_out(cells, below):
        advice = f"If so, pass header={first}. If it is data, pass header=False."
        raise TableError(f"Does {grid.quote([first])} name the columns? {advice}")
    return 0


def _different(cells: list[str]) -> int:
    return len(set(cells) - {""})


def _best_names(grid: Grid, above: Rows, pattern: Pattern) -> int:
    """Choose the line that gives the most columns of values a name of their own."""

    def may_name(line: int, cells: list[str]) -> bool:
        if cells[0] == "#" or cells[0].startswith("# "):  # A comment must come last, and fit.
            placed = line == max(above) and 0 <= len(cells) - pattern.width <= (cells[0] == "#")
        else:
            placed = not is_remark(cells) and (any(cells[1:]) or pattern.used == 1)
        full = 2 * sum(map(bool, cells)) >= min(pattern.used, len(cells))
        return placed and full and pattern.misfits(cells) >= max(1, pattern.fitting(cells))

    rows = [(n, row) for n, row in above.items() if may_name(n, row)]
    # Split at its spaces, a sentence has more cells than the table.
    rows = [(n, row) for n, row in rows if _different(row) <= pattern.width + 1] or rows
    scores = {n: (_different(pattern.under_values(r)), pattern.is_wordy(r)) for n, r in rows}
    best = max(scores, key=lambda n: (scores[n], n), default=0)
    while best and scores.get(best - 1) == scores[best]:
        upper, lower = above[best - 1], above[best]
        units = all(map(_UNIT.fullmatch, pattern.under_values(lower)))
        if not units and (pattern.used < 3 or _different(upper) < _different(lower)):
            which = f"Does {grid.quote([best - 1])} or {grid.quote([best])} name the columns?"
            raise TableError(f"{which} Pass header={best - 1} or header={best}.")
        best -= 1
    return best


def _years(cells: list[str], pattern: Pattern) -> list[int]:
    """Return a row's numbers, if all of them are years."""
    numbers = [cell for cell in pattern.under_values(cells) if kind(cell) == "number"]
    return list(map(int, numbers)) if all(map(_YEAR.fullmatch, numbers)) else []


def _stands_out(cells: list[str], rows: list[list[str]]) -> bool:
    """Tell whether a row's numbers look like names: 0, 1, 2, or rising doses over decimals."""
    numbers = {j: cell for j, cell in enumerate(cells) if kind(cell) == "number"}
    if len(numbers) < 2 or not all(map(str.isdecimal, numbers.values())):
        return False
    whole = list(map(int, numbers.values()))
    below = [row[j].isdecimal() for row in rows for j in numbers if j < len(row)]
    counting = len(whole) > 2 and whole == list(range(len(whole)))
    return counting or (whole == sorted(set(whole)) and 5 * sum(below) < len(below))
