"""Decide which lines are rows of the table, and account for the others."""

import re
from itertools import chain, count, takewhile
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.tables.cells import kind, tidy
from lessons_lib.tables.grid import Grid
from lessons_lib.tables.header import Header, find_header
from lessons_lib.tables.lines import Indices
from lessons_lib.tables.options import Options
from lessons_lib.tables.pattern import Pattern, is_remark
from lessons_lib.tables.report import TableError


class Layout(NamedTuple):
    names: list[str]
    unnamed: list[str]  # the names that we made up for blanks in a header
    lines: Indices


def find_layout(grid: Grid, options: Options, notes: list[str]) -> Layout:
    def leave_out(lines: Any, why: str) -> None:
        if len(lines):
            notes.append(f"Left out {grid.quote(lines)}, {why}.")

    if not len(every := grid.lines):
        raise TableError("The file is empty. Save or export it again.")
    under = every[every > (options.header or 0)]
    pattern = Pattern(grid.sample(under if len(under) else every).values())
    header = find_header(grid, pattern, options)
    top, lines = np.split(every, [every.searchsorted(header.start)])
    leave_out(top[top < (header.line or header.start)], "above the table")
    leave_out(top[top > (header.line or header.start)], "as part of the header")
    foot = takewhile(lambda n: n not in options.keep and _is_note(grid, pattern, n), lines[::-1])
    lines, below = np.split(lines, [len(lines) - len(list(foot))])
    given = _given_names(grid, pattern, header, lines)

    lone = lines[grid.widths[lines] == 1] if len(given) > 1 else []
    starts = ["#", grid.text[header.line - 1] + "\n"] if header.line else ["#"]
    suspects = {*lone, *(n + 1 for start in starts for n in grid.text.starting_with(start))}
    asides = {n for n in suspects if _is_aside(grid.cells(n), pattern, len(given))}
    aside = np.isin(lines, list(asides - options.keep))
    leave_out(lines[aside], "as a comment or heading")
    leave_out(below, "below the table")
    if len(lines := lines[~aside]) < (1 if header.line else 2):
        raise TableError("No rows of data were found. Is this the whole file?")
    if not header.line:
        advice = f"If line {lines[0]} does name them, pass header={lines[0]}."
        notes.append(f"No line names the columns, so they are 'column 1' and so on. {advice}")
    for n in lines[1:][grid.widths[lines[1:] - 1] == 0].tolist():
        if n not in options.keep and pattern.is_wordy(cells := grid.cells(n)) and any(cells[1:]):
            raise TableError(
                f"A second table seems to start on {grid.quote([n])}. To read it, pass header={n}. "
                f"To read the first, pass skip=range({n}, {every[-1] + 1}). "
                f"If they are one, pass {options.plus('keep', [n])}."
            )
    _refuse_ragged_rows(grid, given, lines[grid.widths[lines] != len(given)].tolist(), options)
    names = _distinct(given, notes)
    unnamed = [name for name, was in zip(names, given, strict=True) if not was and header.line]
    return Layout(names, unnamed, lines)


def _is_note(grid: Grid, pattern: Pattern, line: int) -> bool:
    cells = grid.cells(line)
    first, *rest = [cell for cell in cells if cell] or [""]
    if is_remark([first]) and (len(rest) < 2 or first[0] == "#"):
        return True
    if pattern.fitting(cells) or kind(first) in ("number", "missing") or not pattern.has_values:
        return False
    if len(cells) < pattern.width or (not grid.widths[line - 1] and len(rest) < 2):
        return True
    # A lone name may be a row whose values are all missing. A lone sentence is a note.
    sentence = bool(re.search(r":| .* ", first))
    return not rest and pattern.used > 1 and (sentence or pattern.misfits(cells) > 0)


def _is_aside(cells: list[str], pattern: Pattern, width: int) -> bool:
    """Tell a comment, a heading or the header again. #1002 with a full row of values is a case."""
    if len(cells) == 1 < width:
        return kind(cells[0]) == "word"
    return not (len(cells) == width and re.match(r"#\S", cells[0]) and pattern.fitting(cells))


def _given_names(grid: Grid, pattern: Pattern, header: Header, lines: Indices) -> list[str]:
    names = [re.sub(r"^Unnamed: \d+$", "", tidy(name)) for name in header.names]
    # R leaves the column of row names out of the header. Between commas, 1,234 might be one cell.
    if len(names) == pattern.width - 1 and pattern.kinds[-1] != "empty" and grid.sep != ",":
        labels = [row[0] for row in grid.sample(lines).values()]
        distinct = pattern.kinds[0] == "word" and len(set(labels)) == len(labels)
        if distinct or labels[:1] + labels[-1:] == ["1", str(len(lines))]:
            return ["", *names]
    return names or [""] * pattern.width


def _distinct(given: list[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for j, name in enumerate(given, 1):
        base = name or f"column {j}"
        choices = chain([base], (f"{base} ({copy})" for copy in count(2)))
        chosen = next(c for c in choices if c not in names and (c == name or c not in given))
        if name and chosen != name:
            notes.append(f"Column {j} repeats the name {name!r}, so it is called {chosen!r}.")
        names[chosen] = None
    return list(names)


def _refuse_ragged_rows(grid: Grid, names: list[str], odd: list[int], options: Options) -> None:
    """A cell too many or too few may have pushed the rest into the wrong columns."""
    needed = max((j + 1 for j, name in enumerate(names) if name), default=len(names))
    if long := [n for n in odd if any(grid.cells(n)[len(names) :])]:
        ragged, advice = long, "If a cell holds the separator, put that cell in quotes."
    elif not options.pad and (short := [n for n in odd if grid.widths[n] < needed]):
        ragged, advice = short, "If the missing cells are the last ones, pass pad=True."
    else:
        return
    if len(ragged) <= 10:
        advice += f" If such rows are not data, pass {options.plus('skip', ragged)}."
    raise TableError(
        f"The table is {len(names)} cells wide ({grid.source}), but not on {grid.quote(ragged)}. "
        f"{advice} If the separator or the header is wrong, pass sep= or header=."
    )
