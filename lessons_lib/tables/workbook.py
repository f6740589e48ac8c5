"""Workbooks, read by calamine."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lessons_lib.tables.cells import kind
from lessons_lib.tables.files import refuse_if_large
from lessons_lib.tables.grid import Grid, spread
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError
from lessons_lib.wording import listing

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_CELLS = 20_000_000

Rows = list[list[Any]]


class WorkbookGrid(Grid):
    def __init__(self, raw: bytes, options: Options, notes: list[str]) -> None:
        try:
            if raw.startswith(b"PK"):
                _check_size(raw)
            book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
            name, rows = _choose_sheet(book, options.sheet)
        except (CalamineError, zipfile.BadZipFile):
            raise TableError(
                "This file could not be opened as a workbook. If it is a zip archive, unpack "
                "it. If it has a password or is damaged, save a fresh copy without one."
            ) from None
        if others := [repr(other) for other in book.sheet_names if other != name]:
            notes.append(f"Not read: {listing(others)}. To choose a sheet, pass sheet=.")
        self.source = f"sheet {name!r}"
        self._rows = {
            n: list(map(_plain, row))
            for n, row in enumerate(rows, 1)
            if n not in options.skip and any(str(cell).strip() for cell in row)
        }
        self.widths = {n: len(row) for n, row in self._rows.items()}
        self.empty = set(range(1, len(rows) + 1)) - self._rows.keys()

    def cells(self, line: int) -> list[str]:
        return [str(cell).strip() for cell in self._rows[line]]

    def hashed(self) -> set[int]:
        return {n for n, row in self._rows.items() if str(row[0]).startswith("#")}

    def copies_of(self, line: int) -> set[int]:
        return {n for n, row in self._rows.items() if row == self._rows[line]}

    def decimal_mark(self, lines: list[int]) -> None:
        """A true number has no decimal mark, so it says nothing of those typed as text."""

    def frame(self, lines: list[int], numeric: list[bool], mark: str | None) -> pd.DataFrame:
        frame = pd.DataFrame([self._rows[n] for n in lines], index=lines, dtype=object)
        return frame.where(frame != "").infer_objects()


def _plain(cell: Any) -> str | float:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return cell if type(cell) is int else str(cell)


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        refuse_if_large(
            sum(part.file_size for part in archive.infolist()), "Unpacked, this file is"
        )
        # calamine holds every cell up to the furthest, so one stray cell can fill the memory.
        for name in archive.namelist():
            if name.startswith("xl/worksheets/sheet"):
                with archive.open(name) as sheet:
                    last = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', sheet.read(4000))
                if not last:
                    continue
                columns = sum(26**i * (letter - 64) for i, letter in enumerate(last[1][::-1]))
                if columns * int(last[2]) > MOST_CELLS:
                    raise TableError(
                        f"A sheet reaches to cell {(last[1] + last[2]).decode()}, past the limit "
                        f"of {MOST_CELLS:,} cells. Copy the table alone to a new workbook."
                    )


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> tuple[str, Rows]:
    def rows_of(name: str) -> Rows:
        # Newer versions warn of a change to merged cells, which are not used here.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return book.get_sheet_by_name(name).to_python(skip_empty_area=False)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        if str(wanted) not in names:
            raise TableError(
                f"No sheet is called {wanted!r}. The workbook has {listing(map(repr, names))}."
            )
        return str(wanted), rows_of(str(wanted))
    shown = {s.name: rows_of(s.name) for s in sheets if s.visible == SheetVisibleEnum.Visible}
    tables = [name for name, rows in shown.items() if _holds_a_table(rows)]
    tables = tables or [name for name, rows in shown.items() if rows]
    if len(tables) > 1:
        raise TableError(
            f"The sheets {listing(map(repr, tables))} could each be the table. "
            f"Choose one, such as sheet={tables[0]!r}."
        )
    return (tables[0], shown[tables[0]]) if tables else ("", [])


def _holds_a_table(rows: Rows) -> bool:
    filled = [row for row in rows if len(row) - row.count("") > 1]
    return sum(any(kind(str(cell)) == "number" for cell in row) for row in spread(filled)) > 1
