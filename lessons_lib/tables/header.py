"""Find the line that names the columns, and the line on which the data start."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from lessons_lib.tables.cells import CURRENCY, kind
from lessons_lib.tables.grid import Grid, spread
from lessons_lib.tables.options import Options
from lessons_lib.tables.pattern import Pattern
from lessons_lib.tables.report import TableError, quoted

_SEARCHED = 500
_YEAR = re.compile(r"(?:1[89]|20)\d\d|2100")
_UNIT = re.compile(
    rf"[(\[].*[)\]]|{CURRENCY}|%|°.?|\w+/\w+|[kcmµ]?[gmlsWVAJN][23²³]?|h|min|ft|in|lbs?|years?|days"
)


class Header(NamedTuple):
    line: int | None
    names: list[str]
    start: int  # Lines before this one are not data.


def find_header(grid: Grid, pattern: Pattern, options: Options) -> Header:
    lines = list(grid.widths)
    if options.header is False:
        return Header(None, [], next((n for n in lines if _opens_data(grid, pattern, n)), lines[0]))
    if options.header is not None and options.header not in grid.widths:
        raise TableError(f"header is {options.header}, but that line is empty or past the end.")
    line, start = (
        (options.header, options.header + 1) if options.header else _search(grid, pattern, lines)
    )
    if line is None:
        return Header(None, [], start)
    names = grid.cells(line)
    if names[0] == "#" and len(names) > len(pattern.kinds):
        names = names[1:]
    names[0] = names[0].removeprefix("# ")
    # In a header of two lines, the upper names the columns that the lower leaves blank.
    if line - 1 in grid.widths and not options.header:
        upper = grid.cells(line - 1)
        if len(upper) == len(names) and all(a or b for a, b in zip(names, upper, strict=True)):
            stacked = sum(map(bool, upper)) > 1
            names = [a or b * stacked for a, b in zip(names, upper, strict=True)]
    lower = grid.cells(start) if start in grid.widths and start not in options.keep else []
    ruled = bool(re.fullmatch("[-:=]+", "".join(lower)))
    return Header(line, names, start + (ruled or _is_units(lower, pattern)))


def _opens_data(grid: Grid, pattern: Pattern, line: int) -> bool:
    cells = grid.cells(line)
    return pattern.fitting(cells) > 0 and not cells[0].startswith("# ") and cells[0][-1:] != ":"


def _is_units(cells: list[str], pattern: Pattern) -> bool:
    """Under the names, a row of words with no numbers gives units or explains the columns."""
    return pattern.misfits(cells) > 0 and pattern.fitting(cells) == 0


def _search(grid: Grid, pattern: Pattern, lines: list[int]) -> tuple[int | None, int]:
    """Return the header's line, if there is one, and the first line after it."""
    top = lines[:_SEARCHED]
    if not pattern.has_values:
        line = max(top[:20], key=lambda n: sum(map(bool, grid.cells(n))))
        return line, line + 1
    first = next((n for n in top if pattern.is_data(grid.cells(n))), None)
    first = first or next((n for n in top if _opens_data(grid, pattern, n)), top[0])
    above = {n: grid.cells(n) for n in top if n < first}
    named = _best_names(above, pattern, first)
    if later := _after_details(grid, pattern, top[top.index(first) :][:4]):
        return later, later + 1
    if _is_years(grid, pattern, first, above[named] if named else []):
        return first, first + 1
    if named is None or (named + 1 in grid.empty and _years_only_here(grid, pattern, first)):
        _refuse_if_unsure(grid, pattern, first, above.get(first - 1, [""]))
    if named:
        return named, named + 1
    return None, next(n for n in top if n == first or _is_sparse_data(above[n], pattern))


def _after_details(grid: Grid, pattern: Pattern, lines: list[int]) -> int | None:
    """In a narrow table, details such as 'Year, 2024' pass for data until a gap and a header."""
    for before, n in pairwise(lines):
        if pattern.used > 3 or kind(grid.cells(before)[0]) != "word":
            return None
        cells = grid.cells(n)
        if (
            n - 1 in grid.empty
            and _is_units(cells, pattern)
            and _names_given(cells) == pattern.used
        ):
            return n
    return None


def _best_names(above: dict[int, list[str]], pattern: Pattern, first: int) -> int | None:
    """Choose the line with the most names and no numbers. Of two, the lower may hold units."""
    scores = {
        n: (_names_given(cells), not pattern.fitting(cells))
        for n, cells in above.items()
        if _may_name(n, cells, pattern, first)
    }
    best = max(scores, key=lambda n: (scores[n], n), default=None)
    if best is None or scores.get(best - 1) != scores[best] or above[best - 1][0][:1] == "#":
        return best
    if pattern.used > 2 or all(map(_UNIT.fullmatch, filter(None, above[best]))):
        return best - 1
    raise TableError(
        f"Line {best - 1} ({quoted(above[best - 1])}) and line {best} ({quoted(above[best])}) "
        f"could each name the columns. Pass header={best - 1} or header={best}."
    )


def _names_given(cells: list[str]) -> int:
    return len(set(cells) - {"", "#"}) + (cells[0] == "#")


def _may_name(line: int, cells: list[str], pattern: Pattern, first: int) -> bool:
    """A comment names the columns only if it comes last and has a word for each."""
    if cells[0] == "#" or cells[0].startswith("# "):
        fits = len(pattern.kinds) in (len(cells), len(cells) - (cells[0] == "#"))
        return fits and line == first - 1 and pattern.is_names(cells)
    return pattern.is_names(cells) and (
        sum(map(bool, cells)) > 1 or cells[0] == "" or pattern.used == 1
    )


def _is_sparse_data(cells: list[str], pattern: Pattern) -> bool:
    whole = len(cells) == len(pattern.kinds) and not cells[0].endswith(":")
    filled = any(cell for cell, _ in pattern.under_values(cells))
    return whole and filled and not pattern.misfits(cells)


def _years(cells: list[str], pattern: Pattern) -> list[int]:
    """Return a row's numbers, if all of them are years."""
    numbers = [cell for cell, _ in pattern.under_values(cells) if kind(cell) == "number"]
    return list(map(int, numbers)) if all(map(_YEAR.fullmatch, numbers)) else []


def _years_only_here(grid: Grid, pattern: Pattern, line: int) -> list[int]:
    years = _years(grid.cells(line), pattern)
    below = spread([n for n in grid.widths if n > line]) if years else []
    return (
        [] if 2 * sum(bool(_years(grid.cells(n), pattern)) for n in below) > len(below) else years
    )


def _is_years(grid: Grid, pattern: Pattern, line: int, upper: list[str]) -> bool:
    """Years name the columns if they run in order, and no line above has named them all."""
    years = _years_only_here(grid, pattern, line)
    steps = {b - a for a, b in pairwise(years)}
    in_order = steps and (steps <= set(range(1, 11)) or steps <= set(range(-10, 0)))
    pairs = zip_longest(grid.cells(line), upper, fillvalue="")
    names = {name for cell, name in pairs if name and _YEAR.fullmatch(cell)}
    return bool(in_order) and len(names) < len(years)


def _heads_columns(grid: Grid, pattern: Pattern, line: int) -> bool:
    """Tell whether a row's numbers look like names: 0, 1, 2, or rising doses over decimals."""
    columns = [j for j, cell in enumerate(grid.cells(line)) if kind(cell) == "number"]
    numbers = [grid.cells(line)[j] for j in columns]
    if len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
        return False
    if len(numbers) > 2 and list(map(int, numbers)) == list(range(len(numbers))):
        return True
    rows = [grid.cells(n) for n in spread([n for n in grid.widths if n > line])]
    below = [row[j] for row in rows for j in columns if j < len(row)]
    rising = all(int(a) < int(b) for a, b in pairwise(numbers))
    return rising and 5 * sum(map(str.isdecimal, below)) < len(below)


def _refuse_if_unsure(grid: Grid, pattern: Pattern, first: int, before: list[str]) -> None:
    cells = grid.cells(first)
    if 1 < len(before) != len(cells) and all(before) and not re.search("^#|:$", before[0]):
        raise TableError(
            f"Line {first - 1} ({quoted(before)}) has {len(before)} cells, but the rows below have "
            f"{len(cells)}. Do the numbers hold commas? If so, save the file with semicolons. "
            "If that line does not name the columns, pass header=False."
        )
    if (
        pattern.misfits(cells)
        or _heads_columns(grid, pattern, first)
        or _years_only_here(grid, pattern, first)
    ):
        raise TableError(
            f"Line {first} ({quoted(cells)}) could be column names or data. "
            f"Pass header={first} if it names the columns, or header=False if it is data."
        )
