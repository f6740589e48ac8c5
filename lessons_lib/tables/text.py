"""Text files. The csv module splits the lines that need a look, and pandas parses the rest."""

import csv
import io
import re
from collections import defaultdict
from typing import NamedTuple

import charset_normalizer
import pandas as pd

from lessons_lib.tables.cells import kind, reading
from lessons_lib.tables.grid import Grid, spread
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError, numbered

# In order of preference: 50,5;100,25 splits evenly at the commas too.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_COMMON_GAPS = ["", "NA", "NaN", "nan", "N/A", "n/a", "?", "***", "#N/A"]
# With this as the decimal mark, pandas leaves every cell that has a real one to us.
_NO_MARK = "\x01"
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def decode(raw: bytes) -> str:
    match = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise TableError(
            "This file is not text that can be decoded. Open it in a spreadsheet program, "
            'choose Save As, and pick "CSV UTF-8".'
        )
    return str(match)


class TextGrid(Grid):
    def __init__(self, raw: bytes, options: Options, notes: list[str]) -> None:
        text = decode(raw).replace("\0", "")
        if (
            text.lstrip()[:20]
            .lower()
            .startswith(("<!doctype", "<html", "<?xml", "{", "[{", "%pdf"))
        ):
            raise TableError("This is a web page or a document, not a table. Save it as CSV.")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        lines = text.rstrip("\n").split("\n")
        declared = re.fullmatch(r'"?sep=([ -~\t])"?[,;\t ]*', lines[0])
        self.sep = sep = options.sep or (declared[1] if declared else _separator(lines))
        self.source = f"separated by {SEPARATORS.get(sep, repr(sep))}"
        if sep == " " and _gaps_are_wide(_sample(lines)):
            self.sep = sep = "\t"
            lines = [_WIDE_GAP.sub(sep, line.strip()) for line in lines]
        elif sep == " ":
            lines = list(map(_aligned, lines))
        for line in options.skip | ({1} if declared else set()):
            lines[line - 1 : line] = [""] * (line <= len(lines))

        records = _records(lines, sep, notes)
        filler = f'{sep} \t\xa0"'
        self.empty = {n for n, record in records.items() if not record.strip(filler)}
        self._records = {n: record for n, record in records.items() if n not in self.empty}
        self.widths = {
            n: len(_split(record, sep)) if sep == " " or '"' in record else record.count(sep) + 1
            for n, record in self._records.items()
        }

    def cells(self, line: int) -> list[str]:
        return [cell.strip() for cell in _split(self._records[line], self.sep)]

    def starting_with(self, *starts: str) -> set[int]:
        starts += tuple(f'"{start}' for start in starts)
        return {n for n, record in self._records.items() if record.startswith(starts)}

    def decimal_mark(self, lines: list[int]) -> str | None:
        sample = [cell for n in spread(lines) for cell in self.cells(n) if kind(cell) == "number"]
        marks = {reading(cell).mark for cell in sample} - {None}
        if not marks and self.sep == "," and any("." in cell for cell in sample):
            return "."  # Where points group thousands, commas do not separate cells.
        return marks.pop() if len(marks) == 1 else None

    def frame(self, lines: list[int], numeric: list[bool], mark: str | None) -> pd.DataFrame:
        columns = range(len(numeric))
        # pandas takes the width from the first row, so that is a row of our own.
        rows = [self.sep.join(map(str, columns)), *map(self._records.__getitem__, lines)]
        frame = pd.read_csv(
            io.BytesIO("\n".join(rows).encode()),
            sep=self.sep,
            header=0,
            names=columns,
            usecols=columns,
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            decimal=mark or _NO_MARK,
            dtype={j: object for j in columns if not numeric[j]},
            keep_default_na=False,
            na_values={j: _COMMON_GAPS for j in columns if numeric[j]},  # type: ignore[misc]
            low_memory=False,
        )
        return frame.set_axis(lines)


def _aligned(line: str) -> str:
    return line.replace("\t", " ").strip()


def _split(record: str, sep: str, strict: bool = False) -> list[str]:
    return next(csv.reader([record], delimiter=sep, skipinitialspace=True, strict=strict))


def _records(lines: list[str], sep: str, notes: list[str]) -> dict[int, str]:
    """Number the rows by their first lines. A quoted cell may hold line breaks."""
    if not any(line.count('"') % 2 for line in lines if '"' in line):
        return dict(enumerate(lines, 1))
    records, start = {}, 0
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        for _ in reader:
            records[start + 1] = record = "\n".join(lines[start : reader.line_num])
            if "\n" in record or reader.line_num == len(lines):
                _split(record, sep, strict=True)
            start = reader.line_num
    except csv.Error:
        raise TableError(
            f"Line {start + 1} opens a quotation mark that is never properly closed. "
            f"Mend it in the file, or pass skip=[{start + 1}]."
        ) from None
    if long := [n for n, record in records.items() if "\n" in record]:
        notes.append(f"A quoted cell runs on to the next line from {numbered('line', long)}.")
    return records


class _Trial(NamedTuple):
    """How well a separator does, judged on rows that it splits into equally many cells."""

    digits: int = 0  # how many end up in cells that are numbers or dates
    rows: int = 0
    has_header: bool = False


def _try(sample: list[str], sep: str) -> _Trial:
    by_width = defaultdict(list)
    for row in (_split(_aligned(line) if sep == " " else line, sep) for line in sample):
        if len(row) > 1:
            values = (cell for cell in row if kind(cell.strip()) in ("number", "date"))
            by_width[len(row)].append(sum(map(str.isdigit, "".join(values))))
    trials = (_Trial(sum(digits), len(digits), 0 in digits) for digits in by_width.values())
    return max(trials, default=_Trial())


def _sample(lines: list[str]) -> list[str]:
    near = lines if len(lines) < 2000 else lines[:20] + spread(lines, 30)
    filled = [line for line in near if line.strip()]
    filled = [line for line in filled if not line.startswith("#")] or filled
    return filled[:10] + spread(filled[10:], 20)


def _separator(lines: list[str]) -> str:
    sample = _sample(lines)
    trials = {sep: _try(sample, sep) for sep in SEPARATORS if any(sep in x for x in sample)}
    spaces = trials.pop(" ", _Trial())
    best = max(trials, key=lambda sep: trials[sep][:2], default=",")
    found = trials.get(best, _Trial())
    # Spaces also occur inside names and numbers, so they are the last resort.
    doubtful = 2 * found.rows <= spaces.rows or (best == "," and not found.has_header)
    return " " if doubtful and spaces.digits > found.digits else best


def _gaps_are_wide(sample: list[str]) -> bool:
    """In columns that are lined up, one space may be part of a name such as New York."""
    wide = _try([_WIDE_GAP.sub("\t", line.strip()) for line in sample], "\t")
    return wide.rows > _try(sample, " ").rows
