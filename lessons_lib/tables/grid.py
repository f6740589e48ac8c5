"""Numbered lines of cells. The csv module splits those that need a look, and pandas the rest."""

import csv
import io
import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.tables import separator
from lessons_lib.tables.cells import is_sign, reading, spread
from lessons_lib.tables.lines import Indices, Lines
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError, numbered, refuse_past
from lessons_lib.tables.separator import split

_COMMON_GAPS = ["", "NA", "NaN", "nan", "N/A", "n/a", "?", "***", "#N/A"]
# A rank, an engine size and a month have their point in any language.
_LABEL = re.compile(r"\d+\.|[1-9]\.\d|(0\d|1[0-2])\.(19|20)\d\d")


class Grid:
    """Lines count from 1, as in an editor or a spreadsheet."""

    mark: str | None = None

    def __init__(self, data: bytes, options: Options, notes: list[str], sheet: str = "") -> None:
        if b"\r" in data or b"\0" in data:
            data = data.replace(b"\0", b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        refuse_past("lines", data.count(b"\n"))
        text = Lines(data)
        declared = re.fullmatch(r'"?sep=([ -~\t])"?[,;\t ]*', text[0])
        sep = "\t" if sheet else options.sep or (declared[1] if declared else separator.find(text))
        named = separator.SEPARATORS.get(sep, repr(sep))
        self.sheet, self.source = sheet, f"sheet {sheet!r}" if sheet else f"separated by {named}"
        if skip := options.skip | ({1} if declared else set()):
            text = Lines("" if n in skip else line for n, line in enumerate(text, 1))
        if sep == " ":
            sep = "\t" if separator.gaps_are_wide(text) else " "
            text = Lines(map(separator.with_spaces if sep == " " else separator.with_tabs, text))
        if b'"' in data and (text.counts('"') % 2).any():
            text = _unbroken(list(text), sep, options, notes)
        self.text, self.sep = text, sep

        # Each line's number of cells. An empty one has none, like those before and after the file.
        self.widths = np.r_[0, text.counts(sep) + 1, 0]
        for i in text.with_quoted(sep):
            self.widths[i + 1] = len(split(text[i], sep))
        self.widths[text.starting(f'[{re.escape(sep)} \t"]*\n') + 1] = 0
        self.lines = np.flatnonzero(self.widths)
        refuse_past("columns", self.widths.max())
        refuse_past("cells", self.widths.sum())

    def learn_mark(self, sample: Iterable[list[str]]) -> None:
        """Set the decimal mark that some rows prove for the whole of a text file."""
        cells = {c for row in sample for c in row if self.sep == "," or not _LABEL.fullmatch(c)}
        marks = {read.mark for read in map(reading, cells) if read.mark and is_sign(read.unit)}
        self.mark = marks.pop() if len(marks) == 1 and not self.sheet else None

    def cells(self, line: int) -> list[str]:
        return [cell.strip() for cell in split(self.text[line - 1], self.sep)] or [""]

    def sample(self, lines: Indices) -> dict[int, list[str]]:
        return {line: self.cells(line) for line in spread(lines)}

    def frame(self, lines: Indices, width: int, kinds: dict[int, Any]) -> pd.DataFrame:
        """Parse some columns: as text if their kind is `object`, else as numbers if pandas can."""
        # pandas takes the width from the first row, so that is a row of our own.
        text = self.text.joined(self.sep.join(map(str, range(width))), lines - 1)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(text),
                sep=self.sep,
                header=0,
                names=range(width),
                usecols=list(kinds),
                index_col=False,
                skipinitialspace=True,
                decimal="," if self.mark == "," != self.sep else ".",
                dtype={j: kind for j, kind in kinds.items() if kind},
                keep_default_na=False,
                na_values={j: _COMMON_GAPS for j, kind in kinds.items() if not kind},  # type: ignore[misc]
            )


def _unbroken(lines: list[str], sep: str, options: Options, notes: list[str]) -> Lines:
    """A quoted cell may hold line breaks. Put such a row whole on the first of its lines."""
    rows, start, broken = [""] * len(lines), 0, []
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        for _ in reader:
            rows[start] = " ".join(lines[start : reader.line_num])
            broken += [start + 1] * (reader.line_num > start + 1)
            if reader.line_num > start + 1 or reader.line_num == len(lines):
                split(rows[start], sep, strict=True)
            start = reader.line_num
    except csv.Error:
        raise TableError(
            f"Line {start + 1} opens a quotation mark that is never properly closed. Mend it in "
            f"the file. If the line is not data, pass {options.plus('skip', [start + 1])}."
        ) from None
    if broken:
        notes.append(f"A quoted cell runs on to the next line from {numbered('line', broken)}.")
    return Lines(rows)
