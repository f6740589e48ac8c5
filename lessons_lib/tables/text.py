"""Text files. The csv module splits the lines that need a look, and pandas parses the rest."""

import csv
import io
import re
import warnings

import charset_normalizer
import numpy as np
import pandas as pd

from lessons_lib.tables import separator
from lessons_lib.tables.cells import is_sign, reading
from lessons_lib.tables.grid import Grid, spread
from lessons_lib.tables.lines import Lines
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError, numbered
from lessons_lib.tables.separator import split

_COMMON_GAPS = ["", "NA", "NaN", "nan", "N/A", "n/a", "?", "***", "#N/A"]
# With this as the decimal mark, pandas leaves every cell that has a real one to us.
_NO_MARK = "\x01"


def decode(raw: bytes) -> str:
    # The library's own ranking is made for prose, and takes a column of € or − for a mess.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = charset_normalizer.from_bytes(raw, cp_isolation=encodings, threshold=np.inf)
    match = max(matches, key=lambda match: match.multi_byte_usage, default=None)
    if match is None or (match.encoding == "cp1252" and match.chaos > 0.5):
        raise TableError(
            "This file is not text that can be decoded. Open it in a spreadsheet program, "
            'choose Save As, and pick "CSV UTF-8".'
        )
    return str(match)


class TextGrid(Grid):
    def __init__(self, raw: bytes, options: Options, notes: list[str]) -> None:
        text = decode(raw).replace("\0", "")
        if re.match(r'(?i)\s*(<!doctype|<html|<\?xml|%pdf|[\[\s]*\{\s*")', text):
            raise TableError("This is a web page or a document, not a table. Save it as CSV.")
        lines = Lines(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
        declared = re.fullmatch(r'"?sep=([ -~\t])"?[,;\t ]*', lines[0])
        sep = options.sep or (declared[1] if declared else separator.find_separator(lines))
        self.source = f"separated by {separator.SEPARATORS.get(sep, repr(sep))}"
        if skip := options.skip | ({1} if declared else set()):
            lines = Lines("\n".join("" if n in skip else line for n, line in enumerate(lines, 1)))
        if sep == " ":
            sep = "\t" if separator.gaps_are_wide(lines) else " "
            tidy = separator.with_spaces if sep == " " else separator.with_tabs
            lines = Lines("\n".join(map(tidy, lines)))
        if (lines.counts('"') % 2).any():
            lines = _unbroken(list(lines), sep, notes)

        widths = lines.counts(sep) + 1
        for i in range(len(lines)) if sep == " " else lines.with_quoted(sep):
            widths[i] = len(split(lines[i], sep))
        empty = lines.made_of(f'{sep} \t"')
        filled = np.delete(np.arange(len(lines)), empty)
        self.widths = dict(zip((filled + 1).tolist(), widths[filled].tolist(), strict=True))
        self.empty = set((empty + 1).tolist())
        self._lines, self._sep = lines, sep

    def cells(self, line: int) -> list[str]:
        return [cell.strip() for cell in split(self._lines[line - 1], self._sep)]

    def hashed(self) -> set[int]:
        return set((self._lines.starting_with("#") + 1).tolist())

    def copies_of(self, line: int) -> set[int]:
        return set((self._lines.starting_with(self._lines[line - 1] + "\n") + 1).tolist())

    def decimal_mark(self, lines: list[int]) -> str | None:
        sample = {cell: reading(cell) for n in spread(lines, 30) for cell in self.cells(n)}
        sample = {cell: read for cell, read in sample.items() if read.is_number}
        marks = {read.mark for read in sample.values() if is_sign(read.unit)} - {None}
        if not marks and self._sep == "," and any("." in cell for cell in sample):
            return "."  # Where points group thousands, commas do not separate cells.
        return marks.pop() if len(marks) == 1 else None

    def frame(self, lines: list[int], numeric: list[bool], mark: str | None) -> pd.DataFrame:
        columns, index = range(len(numeric)), np.fromiter(lines, np.intp, len(lines))
        # pandas takes the width from the first row, so that is a row of our own.
        text = self._lines.joined(self._sep.join(map(str, columns)), index - 1)
        # A stray word leaves a column part numbers and part text, which `columns` sorts out.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(text),
                sep=self._sep,
                header=0,
                names=columns,
                usecols=columns,
                index_col=False,
                skipinitialspace=True,
                decimal=mark or _NO_MARK,
                dtype={j: object for j in columns if not numeric[j]},
                keep_default_na=False,
                na_values={j: _COMMON_GAPS for j in columns if numeric[j]},  # type: ignore[misc]
            )
        return frame.set_axis(index)


def _unbroken(lines: list[str], sep: str, notes: list[str]) -> Lines:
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
            f"Line {start + 1} opens a quotation mark that is never properly closed. "
            f"Mend it in the file, or pass skip=[{start + 1}]."
        ) from None
    if broken:
        notes.append(f"A quoted cell runs on to the next line from {numbered('line', broken)}.")
    return Lines("\n".join(rows))
