"""Give each column its type.

pandas parses the numbers, which is fast. Our rules then read a sample of each column, with its
extremes. Only where they disagree with pandas, or have a question, do they read all of it.
"""

import re
from ast import literal_eval

import numpy as np

from lessons_lib.tables.cells import reading, spread
from lessons_lib.tables.column import Cells, Column
from lessons_lib.tables.dates import as_dates
from lessons_lib.tables.grid import Grid
from lessons_lib.tables.layout import Layout
from lessons_lib.tables.numbers import as_numbers
from lessons_lib.tables.options import Options, as_list
from lessons_lib.tables.report import numbered
from lessons_lib.tables.words import as_words

_NINES = {float(f"{s}{'9' * n}.{'9' * d}") for s in "+-" for n in range(2, 10) for d in range(4)}


def read_columns(grid: Grid, layout: Layout, options: Options) -> dict[str, Column]:
    names, lines = layout.names, layout.lines
    options.check_names(names)
    sample = grid.sample(lines)
    grid.learn_mark(sample.values())
    kinds = {j: None if numeric else object for j, numeric in enumerate(layout.numeric)}
    frame = grid.frame(lines, len(names), kinds)

    def confirmed(j: int, values: np.ndarray) -> Column | None:
        if values.dtype.kind not in "if" or np.isnan(low := np.fmin.reduce(values)):
            return None
        ends = [values == low, values == np.fmax.reduce(values), np.rint(values) < values]
        rows = np.unique([*lines.searchsorted(list(sample)), *map(np.argmax, ends)])
        text = [[*(sample.get(n) or grid.cells(n)), *[""] * len(names)][j] for n in lines[rows]]
        ours = _read(Cells(names[j], text, lines[rows], options), grid)
        if ours.question or ours.values.dtype.kind != "f":
            return None
        same = np.allclose(ours.values, values[rows], rtol=1e-12, atol=0, equal_nan=True)
        return Column(values, ours.cells) if same else None

    columns = {j: confirmed(j, frame.pop(j).to_numpy()) for j in kinds if not kinds[j]}
    if again := {j: object for j, column in columns.items() if not column}:
        frame = frame.join(grid.frame(lines, len(names), again))
    for j in list(frame):
        columns[j] = _read(Cells(names[j], frame.pop(j), lines, options), grid)
    return {name: _finished(columns[j], lines) for j, name in enumerate(names)}  # type: ignore[arg-type]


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
        padded = re.search(r"\n(0\d{2,})\n", "\n".join(["", *text, ""]))
        if padded and 2 * list(map(len, text)).count(len(padded[1])) > (~cells.gaps).sum():
            column, advice = as_words(cells), f"If not, pass {options.plus('numbers', [name])}."
            column.notes.append(f"{name!r} was read as labels, such as {padded[1]!r}. {advice}")
            return column
    if column := as_numbers(cells, grid):
        return column
    column, sample = as_words(cells), spread([cell for cell in text[:5000] if cell])
    if 5 * len(near := [c for c in sample if reading(c).is_number]) > len(sample):
        said = f"it has cells such as {near[0]!r}, but most are not numbers in one unit"
        column.notes.append(f"Check {name!r}: {said}, so it was read as text.")
    return column


def _finished(column: Column, lines: np.ndarray) -> Column:
    """Apply `missing` to numbers, ask about codes such as −999, and keep whole numbers whole."""
    values, name, options = column.values, column.cells.name, column.cells.options
    if values.dtype.kind not in "if":
        return column
    if declared := as_list(column.cells.given("missing")):
        values = np.where(
            np.isin(values, [reading(str(c)).point for c in declared]), np.nan, values
        )
    for code in {np.fmin.reduce(values), np.fmax.reduce(values)} & _NINES:
        rest, written = values[np.isfinite(values) & ~np.isin(values, list(_NINES))], f"{code:.12g}"
        far = len(rest) and (code < 0 <= rest.min() or abs(code) > 2 * np.abs(rest).max())
        if far and written not in options.keep:
            column.question = column.question or (
                f"In {name!r}, {written} on {numbered('line', lines[values == code])} lies far "
                f"from the rest. If it is real, pass {options.plus('keep', [written])}. If it "
                f"means 'no value', pass {options.plus('missing', {name: [literal_eval(written)]})}."
            )
    whole = float(values[0]).is_integer() and (values == np.rint(values)).all()
    column.values = values.astype(np.int64) if whole and abs(values).max() < 2**53 else values
    return column
