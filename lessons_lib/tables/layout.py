"""Decide which lines are rows of the table, and account for the others."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from lessons_lib.tables.cells import kind
from lessons_lib.tables.grid import Grid, spread
from lessons_lib.tables.header import Header, find_header
from lessons_lib.tables.options import Options
from lessons_lib.tables.pattern import Pattern
from lessons_lib.tables.report import TableError, numbered, quoted
from lessons_lib.wording import count


class Layout(NamedTuple):
    names: list[str]  # "" where the file gives none
    lines: list[int]
    numeric: list[bool]


def find_layout(grid: Grid, options: Options, notes: list[str]) -> Layout:
    def leave_out(lines: list[int], why: str) -> None:
        if lines:
            start = quoted(grid.cells(lines[0]))
            notes.append(f"Left out {numbered('line', lines)}, {why}: {start}.")

    if not grid.widths:
        raise TableError("The file is empty. Save or export it again.")
    every = list(grid.widths)
    pattern = Pattern.of(grid, every[bisect_right(every, options.header or 0) :] or every)
    header = find_header(grid, pattern, options)
    lines = every[bisect_left(every, header.start) :]
    top = every[: len(every) - len(lines)]
    leave_out([n for n in top if n < (header.line or header.start)], "above the table")
    leave_out([n for n in top if n > (header.line or header.start)], "as part of the header")

    below: list[int] = []
    while lines and lines[-1] not in options.keep and _is_footnote(grid, pattern, lines[-1]):
        below.append(lines.pop())
    if not lines or (header.line is None and len(lines) == 1):
        raise TableError("No rows of data were found. Is this the whole file?")
    names = _names(grid, pattern, header, lines)
    if header.line is None:
        notes.append(
            "No line names the columns, so they are called 'column 1' and so on. "
            f"If line {lines[0]} does name them, pass header={lines[0]}."
        )

    odd = [n for n, width in grid.widths.items() if width != len(names)]
    inside = range(lines[0], lines[-1] + 1)
    asides = _asides(grid, pattern, names, odd)
    if header.line:
        asides |= grid.copies_of(header.line)
    asides = {n for n in asides - options.keep if n in inside}
    leave_out(sorted(asides), "as a comment or heading")
    leave_out(below[::-1], "below the table")
    lines = [n for n in lines if n not in asides] if asides else lines
    if not lines:
        raise TableError("Every line under the header is a comment. Is this the whole file?")
    if gaps := sorted(n for n in grid.empty - options.skip if lines[0] < n < lines[-1]):
        notes.append(f"Left out {numbered('line', gaps)}, as empty.")
    after_gaps = {n + 1 for n in gaps} & grid.widths.keys()
    _refuse_second_table(grid, pattern, after_gaps - asides - options.keep, every[-1])
    _refuse_ragged_rows(grid, names, [n for n in odd if n in inside and n not in asides], options)
    kinds = [*pattern.kinds, *["word"] * len(names)][: len(names)]
    return Layout(names, lines, [usual == "number" for usual in kinds])


def _is_footnote(grid: Grid, pattern: Pattern, line: int) -> bool:
    cells = grid.cells(line)
    first, *rest = filled = [cell for cell in cells if cell] or [""]
    if first.startswith("# ") or (first.endswith(":") and len(filled) <= 2):
        return True
    if pattern.fitting(cells) or kind(first) in ("number", "missing") or not pattern.has_values:
        return False
    if len(cells) < len(pattern.kinds) or (line - 1 in grid.empty and len(filled) <= 2):
        return True
    # A lone name may be a row whose values are all missing. A lone sentence is a note.
    sentence = bool(re.search(r":| .* ", first))
    return not rest and pattern.used > 1 and (sentence or pattern.misfits(cells) > 0)


def _names(grid: Grid, pattern: Pattern, header: Header, lines: list[int]) -> list[str]:
    if header.line is None:
        return [""] * len(pattern.kinds)
    if len(header.names) == len(pattern.kinds) - 1 and pattern.kinds[-1] != "empty":
        # R leaves the column of row names out of the header.
        labels = [grid.cells(n)[0] for n in spread(lines)]
        distinct = pattern.kinds[0] == "word" and len(set(labels)) == len(labels)
        counted = labels[0] == "1" and labels[-1] == str(len(lines))
        if (counted or distinct) and "commas" not in grid.source:  # Or is 1,234 one cell?
            return ["", *header.names]
    return header.names


def _asides(grid: Grid, pattern: Pattern, names: list[str], odd: list[int]) -> set[int]:
    """Return the comments and headings that may lie among the rows."""

    def is_aside(cells: list[str]) -> bool:
        if cells[0].startswith("#") and kind(cells[0]) != "missing":
            named = pattern.kinds[0] == "word" and len(cells) == len(names)
            return not (named and pattern.is_data(cells))  # '#1 Pizza' is a name.
        return len(cells) == 1 < len(names) and kind(cells[0]) == "word"

    suspects = grid.hashed() | {n for n in odd if grid.widths[n] == 1}
    return {n for n in suspects if is_aside(grid.cells(n))}


def _refuse_second_table(grid: Grid, pattern: Pattern, lines: set[int], last: int) -> None:
    for n in sorted(lines):
        cells = grid.cells(n)
        if pattern.misfits(cells) and not pattern.fitting(cells) and sum(map(bool, cells)) > 1:
            raise TableError(
                f"A second table seems to start on line {n} ({quoted(cells)}). Pass header={n} "
                f"to read that one, skip=range({n}, {last + 1}) to read the first, or keep=[{n}] "
                "if it is one table."
            )


def _refuse_ragged_rows(grid: Grid, names: list[str], odd: list[int], options: Options) -> None:
    """A cell too many or too few may have pushed the rest into the wrong columns."""
    width = len(names)
    needed = max((j + 1 for j, name in enumerate(names) if name), default=width)
    if long := [n for n in odd if any(grid.cells(n)[width:])]:
        ragged, advice = long, "If a cell holds the separator, put that cell in quotes."
    elif not options.pad and (short := [n for n in odd if grid.widths[n] < needed]):
        ragged, advice = short, "If the missing cells are the last ones, pass pad=True."
    else:
        return
    first = ragged[0]
    leave = f" To leave such rows out, pass skip={ragged}." if len(ragged) <= 10 else ""
    raise TableError(
        f"The table has {count(width, 'column')}, {grid.source}, but line {first} "
        f"({quoted(grid.cells(first))}) has {count(grid.widths[first], 'cell')}. This affects "
        f"{numbered('line', ragged)}. {advice}{leave} If the separator is wrong, pass sep=."
    )
