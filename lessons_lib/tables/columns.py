"""Give each column its name and its type. Each different cell is looked at once."""

import re
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lessons_lib.tables.cells import kind, reading
from lessons_lib.tables.dates import as_dates, look_like_dates
from lessons_lib.tables.numbers import as_numbers
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import numbered, shortened, some
from lessons_lib.tables.words import as_words, tidy

_CODES_FOR_MISSING = (-9999, -999.9, -999, -99.99, -99.9, -99, -9.99, 9999, 99999)


class Column(NamedTuple):
    values: pd.Series
    # The cells that stayed text or could not be read, by line. A total's label is among them.
    words: pd.Series
    notes: list[str]


def distinct_names(given: list[str], notes: list[str]) -> list[str]:
    given = [tidy(name) if not is_blank(name) else "" for name in given]
    names: dict[str, None] = {}
    for j, name in enumerate(given, 1):
        chosen = base = name or f"column {j}"
        copies = count(2)
        while chosen in names or (chosen != name and chosen in given):
            chosen = f"{base} ({next(copies)})"
        if name and chosen != name:
            notes.append(f"Column {j} repeats the name {name!r}, so it is called {chosen!r}.")
        names[chosen] = None
    return list(names)


def is_blank(name: str) -> bool:
    return bool(re.fullmatch(r"|Unnamed: \d+", name))


def read_column(name: str, raw: pd.Series, mark: str | None, options: Options) -> Column:
    if raw.dtype.kind in "iuf" and not np.isinf(raw.to_numpy()).any():
        return _finish_numbers(name, raw, pd.Series(dtype=object), [], options)

    codes, found = pd.factorize(raw.to_numpy(dtype=object))
    cells = [_cell(cell) for cell in found]
    counts = np.bincount(codes[codes >= 0], minlength=len(cells))
    declared = {str(word).strip().casefold() for word in options.missing}
    cells = (
        ["" if str(cell).casefold() in declared else cell for cell in cells] if declared else cells
    )
    gaps = np.array([cell == "" or _is_gap(cell) for cell in cells], dtype=bool)
    present = np.flatnonzero(~gaps)
    real = [cells[i] for i in present]

    def by_line(values: Any, where: Any) -> pd.Series:
        each = pd.Series(values).set_axis(where).reindex(range(len(cells) + 1))
        return pd.Series(each.array.take(codes), index=raw.index)

    notes = []
    if not real and not any(cell in options.keep for cell in cells):
        return Column(pd.Series(np.nan, index=raw.index), pd.Series(dtype=object), [])
    if real and look_like_dates(real):
        dates = as_dates(real, options.dayfirst)
        if dates is not None and 2 * dates.count() > len(dates):
            values = by_line(dates, present)
            strays = raw[values.isna() & np.append(~gaps, False)[codes]]
            return Column(values, strays, _stray_notes(name, strays, "date"))
        if dates is None:
            notes.append(
                f"Check {name!r}: {real[0]!r} could have the day or the month first, so the "
                "dates were left as text. Pass dayfirst=True or dayfirst=False."
            )
    elif real and (read := as_numbers(name, real, counts[present], mark, bool(options.decimal))):
        values = by_line(np.where(np.isfinite(read[0]), read[0], np.nan), present)
        strays = raw[values.isna() & np.append(~gaps, False)[codes]]
        notes = read[1] + _stray_notes(name, strays, "number")
        if dashes := [cell for cell in cells if cell in ("-", "–", "—")]:
            notes.append(f"In {name!r}, {dashes[0]!r} was read as missing, not as zero.")
        return _finish_numbers(name, values, strays, notes, options)
    words, said = as_words(name, cells, counts, options.keep)
    values = by_line(words, range(len(cells)))
    return Column(values, values, notes + said)


def _cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.strip()
    return str(cell) if isinstance(cell, bool | np.bool_) else cell


def _is_gap(cell: Any) -> bool:
    return isinstance(cell, str) and not cell[-1].isdigit() and kind(cell) == "missing"


def _stray_notes(name: str, strays: pd.Series, wanted: str) -> list[str]:
    if strays.empty:
        return []
    named = some(f"{shortened(cell, 25)!r} on line {line}" for line, cell in strays.items())
    return [f"Check {name!r}: not a {wanted} like the rest, so read as missing: {named}."]


def _finish_numbers(
    name: str, values: pd.Series, strays: pd.Series, notes: list[str], options: Options
) -> Column:
    if options.missing:
        values = values.mask(values.isin([reading(code).point for code in options.missing]))
    numbers = values.to_numpy()
    for code in {np.fmin.reduce(numbers), np.fmax.reduce(numbers)} & set(_CODES_FOR_MISSING):
        rest = numbers[np.isfinite(numbers) & (numbers != code)]
        if len(rest) and np.abs(rest - code).min() > np.ptp(rest):
            notes = [
                *notes,
                f"Check {name!r}: {code:g}, on {numbered('line', values.index[numbers == code])}, "
                f"lies far from the rest. If it means missing, pass missing=[{code:g}].",
            ]
    whole = (
        numbers.dtype.kind == "f"
        and numbers[0].is_integer()
        and (numbers == np.rint(numbers)).all()
    )
    if whole and np.abs(numbers).max() < 2**53:
        values = values.astype(np.int64)
    return Column(values, strays, notes)
