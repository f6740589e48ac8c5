"""Read a column's different cells as numbers, with one decimal mark and one unit for all."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.tables.cells import Reading, is_sign, reading
from lessons_lib.tables.grid import spread
from lessons_lib.tables.report import TableError
from lessons_lib.wording import number


def as_numbers(
    name: str, cells: list[Any], counts: NDArray[Any], mark: str | None, forced: bool
) -> tuple[NDArray[np.float64], list[str]] | None:
    """Return each cell's value, or NaN, and notes. Return None if most cells are not numbers.

    `mark` is the rest of the file's decimal mark. Unless `forced`, the column's own comes first.
    """
    sample = spread(cells, 200)
    if len(cells) > len(sample) and not any(reading(cell).is_number for cell in sample):
        return None
    readings = list(map(reading, cells))
    units: Counter[str] = Counter()
    for read, times in zip(readings, counts.tolist(), strict=True):
        units[read.unit] += times * read.is_number
    unit, allowed = _unit(+units)
    if (not unit and not units[""]) or 2 * sum(units[u] for u in allowed) < counts.sum():
        return None
    readings = [read if read.unit in allowed else Reading() for read in readings]

    point, comma = np.array([read[:2] for read in readings], dtype=float).T
    point_only = counts[np.isfinite(point) & np.isnan(comma)].sum()
    comma_only = counts[np.isfinite(comma) & np.isnan(point)].sum()
    if point_only != comma_only and not forced:
        mark = "." if point_only > comma_only else ","
    differ = np.flatnonzero((point != comma) & (np.isfinite(point) | np.isfinite(comma)))
    both = differ[np.isfinite(point + comma)[differ]]
    if mark is None and len(differ):
        i = both[0] if len(both) else None
        doubt = "some cells have decimal points and some decimal commas" if i is None else (
            f"{cells[i]!r} is {point[i]:.10g} if the decimal mark is a point, "
            f"and {comma[i]:.10g} if it is a comma"
        )  # fmt: skip
        raise TableError(f'In {name!r}, {doubt}. Pass decimal="." or decimal=",".')

    values = comma if mark == "," else point
    # Show one cell that could have been taken another way.
    example = both[0] if len(both) else None
    if unit:
        example = next(i for i, read in enumerate(readings) if read.unit == unit)
    elif example is None:
        example = next((i for i in np.flatnonzero(values < 0) if "(" in str(cells[i])), None)
    if example is None or not np.isfinite(values[example]):
        return values, []
    value = number(values[example], 12).replace(",", "")
    same = value.replace("−", "-") == str(cells[example]).rstrip("0").rstrip(".")
    return values, [] if same else [f"In {name!r}, {cells[example]!r} was read as {value}."]


def _unit(units: Counter[str]) -> tuple[str, set[str]]:
    """Return the column's unit, and the units of the cells that agree with it."""
    if len(units) > 1:  # '5a' beside '5b' are names, and '2 kg' beside '500 g' do not compare.
        units = Counter({unit: times for unit, times in units.items() if is_sign(unit)})
    currencies = [unit for unit, _ in units.most_common() if unit not in ("", "%")]
    if currencies and units["%"] <= units[currencies[0]]:
        return currencies[0], {currencies[0], ""}  # Accounts often mark only the first amount.
    usual = max(units, key=units.__getitem__, default="")
    return usual, {usual}
