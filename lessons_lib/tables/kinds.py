"""Give each column its type.

pandas parses what looks plain, which is fast. Our rules then read a sample of each column, with
its extremes. Only where they disagree with pandas, or have a question, do they read all of it.
"""

import re
from ast import literal_eval

import numpy as np

from lessons_lib.tables.cells import reading
from lessons_lib.tables.column import Cells, Column
from lessons_lib.tables.dates import as_dates
from lessons_lib.tables.grid import COMMON_GAPS, Grid
from lessons_lib.tables.layout import Layout
from lessons_lib.tables.numbers import as_numbers
from lessons_lib.tables.options import Options, as_list
from lessons_lib.tables.words import as_words
from lessons_lib.wording import numbered

_PLAIN = {"number": r"[-+]?\d*[.,]?\d*([eE][-+]?\d+)?", "date": r"\d{4}-\d\d-\d\d([T ][\d:]+)?"}
_NINES = {float(f"{s}{'9' * n}.{'9' * d}") for s in "+-" for n in range(2, 10) for d in range(4)}


def read_columns(grid: Grid, layout: Layout, options: Options) -> dict[str, Column]:
    names, lines = layout.names, layout.lines
    options.check_names(names)
    sample = grid.sample(lines, 30)
    grid.learn_mark(sample.values())

    def cell(line: int, j: int) -> str:
        return "".join((sample.get(line) or grid.cells(line))[j : j + 1])  # A row may be short.

    def kind(j: int) -> str:
        cells = {cell(n, j) for n in sample}.difference(COMMON_GAPS)
        return next((k for k in _PLAIN if all(re.fullmatch(_PLAIN[k], c) for c in cells)), "text")

    def confirmed(j: int, values: np.ndarray) -> Column | None:
        if values.dtype.kind not in "ifM":
            return None
        fractions = np.rint(values) < values if values.dtype.kind == "f" else False
        ends = [values == np.fmin.reduce(values), values == np.fmax.reduce(values), fractions]
        rows = np.unique([*lines.searchsorted(list(sample)), *map(np.argmax, ends)])
        ours = _read(Cells(names[j], [cell(n, j) for n in lines[rows]], lines[rows], options), grid)
        if ours.question or ours.values.dtype.kind not in ("M" if kinds[j] == "date" else "if"):
            return None
        same = np.allclose(ours.values.astype(float), values[rows].astype(float), 1e-12, 0, True)
        return Column(_whole(values), ours.cells) if same else None

    kinds = {j: kind(j) for j in range(len(names))}
    raw, plain = grid.frame(lines, len(names), kinds), [j for j in kinds if kinds[j] != "text"]
    columns = {j: column for j in plain if (column := confirmed(j, raw.pop(j)))}
    if again := {j: "text" for j in plain if j not in columns}:
        raw |= grid.frame(lines, len(names), again)
    for j in list(raw):
        columns[j] = _read(Cells(names[j], raw.pop(j), lines, options), grid)
    return {name: columns[j] for j, name in enumerate(names)}


def _read(cells: Cells, grid: Grid) -> Column:
    name, options, text = cells.name, cells.options, cells.text
    if cells.gaps.all() and options.keep.isdisjoint(text):
        return Column(np.full(len(cells.codes), np.nan), cells)
    if name in options.text:
        return as_words(cells)
    if name not in options.numbers:
        if column := as_dates(cells):
            return column
        # Digits of one length, some with a zero in front, are labels such as postcodes.
        padded = next((c for c in text if c[:1] == "0" and c[2:] and c.isdecimal()), "")
        if padded and 2 * list(map(len, text)).count(len(padded)) > len(cells.words):
            column, advice = as_words(cells), f"If not, pass {options.plus('numbers', [name])}."
            column.notes.append(f"{name!r} was read as labels, such as {padded!r}. {advice}")
            return column
    return _without_codes(column) if (column := as_numbers(cells, grid)) else as_words(cells)


def _without_codes(column: Column) -> Column:
    """Apply `missing` to numbers, and ask about codes such as −999."""
    values, name, options = column.values, column.cells.name, column.cells.options
    if declared := [reading(str(code)).point for code in as_list(column.cells.given("missing"))]:
        values = np.where(np.isin(values, declared), np.nan, values)
    for code in {np.fmin.reduce(values), np.fmax.reduce(values)} & _NINES:
        rest, written = values[np.isfinite(values) & ~np.isin(values, list(_NINES))], f"{code:.12g}"
        far = len(rest) and (code < 0 <= rest.min() or abs(code) > 2 * np.abs(rest).max())
        if far and written not in options.keep:
            lines = numbered("line", column.cells.lines[values == code])
            missing = options.plus("missing", {name: [literal_eval(written)]})
            real = f"If it is real, pass {options.plus('keep', [written])}."
            said = f"In {name!r}, {written} on {lines} lies far from the rest. {real}"
            column.ask(f"{said} If it means 'no value', pass {missing}.")
    column.values = _whole(values)
    return column


def _whole(values: np.ndarray) -> np.ndarray:
    whole = values.dtype.kind == "f" and values[0].is_integer() and (values % 1 == 0).all()
    return values.astype(np.int64) if whole and abs(values).max() < 2**53 else values
