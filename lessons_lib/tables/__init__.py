"""Read a learner's own file. `docs/own-data.md` says what is understood.

A file becomes a `grid` of cells, `layout` finds the table in it, `columns` gives each column
its type, and `totals` finds the rows that only sum up others.
"""

import csv
import os
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from lessons_lib.tables.columns import Column, distinct_names, is_blank, read_column
from lessons_lib.tables.files import read_bytes
from lessons_lib.tables.layout import find_layout
from lessons_lib.tables.options import Options, as_set
from lessons_lib.tables.report import TableError, numbered, some
from lessons_lib.tables.text import TextGrid
from lessons_lib.tables.totals import find_totals
from lessons_lib.tables.workbook import SIGNATURES, WorkbookGrid
from lessons_lib.wording import count

__all__ = ["TableError", "read_table"]


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Iterable[str | float] = (),
    keep: Iterable[str | int] = (),
    skip: Iterable[int] = (),
    pad: bool = False,
) -> pd.DataFrame:
    """Read a text file or a workbook, and print what was read and what was left out.

    A message asks for an argument when the file leaves something open. Lines count from 1.

    sheet: the name of a workbook's sheet.
    sep: the character between cells; " " stands for any run of spaces and tabs.
    header: the line that names the columns, or False if none does.
    decimal: "." or ",".
    dayfirst: whether 01/02/2024 is in February.
    missing: further words or numbers that mean "no value".
    keep: words to take as they stand, and lines to keep as rows.
    skip: lines to leave out.
    pad: whether a short row lacks only its last cells.
    """
    sets = as_set(missing), as_set(keep), as_set(skip)
    options = Options(sheet, sep, header, decimal, dayfirst, *sets, pad)
    notes = []
    if options.skip:
        notes.append(f"Left out {numbered('line', sorted(options.skip))}, as asked.")
    raw = read_bytes(path)
    try:
        grid = (WorkbookGrid if raw.startswith(SIGNATURES) else TextGrid)(raw, options, notes)
        layout = find_layout(grid, options, notes)
        mark = decimal or grid.decimal_mark(layout.lines)
        frame = grid.frame(layout.lines, layout.numeric, mark)
    except (csv.Error, pd.errors.ParserError) as error:
        raise TableError(
            f"This file could not be split into cells ({error}). Save it as CSV."
        ) from None
    names = distinct_names(layout.names, notes)

    def read_columns() -> list[Column]:
        return [read_column(name, frame[j], mark, options) for j, name in enumerate(names)]

    columns = read_columns()
    totals, said = find_totals(columns, options.keep)
    if totals:
        frame = frame.drop(index=totals)
        columns = read_columns()
    notes += said + [note for column in columns for note in column.notes]

    table = pd.DataFrame(
        {name: c.values for name, c in zip(names, columns, strict=True)}, copy=False
    )
    table = _without_idle_columns(table, layout.names, notes).reset_index(drop=True)
    if gaps := [f"{n:,} in {name!r}" for name, n in table.isna().sum().items() if n]:
        notes.append(f"Missing values: {some(gaps, 8)}.")
    size = f"{count(len(table), 'row')} and {count(table.shape[1], 'column')}"
    source = grid.source + (", with decimal commas" if mark == "," else "")
    print(f"Read {size} from {Path(path).name!r} ({source}).", *notes, sep="\n- ")
    return table


def _without_idle_columns(table: pd.DataFrame, given: list[str], notes: list[str]) -> pd.DataFrame:
    """Leave out the unnamed columns that are empty or that only number the rows."""
    unnamed = [name for name, was in zip(table.columns, given, strict=True) if is_blank(was)]
    if empty := [name for name in unnamed if table[name].isna().all()]:
        notes.append(f"Left out {some(empty)}, as empty.")
        table = table.drop(columns=empty)
    if any(given) and table.shape[1] > 1 and table.columns[0] in unnamed:
        first = table.iloc[:, 0]
        if first.dtype.kind == "i" and first.is_unique and first.between(0, 2 * len(first)).all():
            notes.append(f"Left out {first.name}, which has no name and numbers the rows.")
            return table.iloc[:, 1:]
    return table
