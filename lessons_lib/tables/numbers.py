"""Read a column as numbers, with one unit for all, and with the decimal mark that it proves."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from lessons_lib.tables.cells import NO_NUMBER, Reading, is_sign, reading, spread
from lessons_lib.tables.column import Cells, Column
from lessons_lib.tables.grid import Grid

_ONES = bytes.maketrans(b"23456789", b"11111111")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))
Shapes = dict[str, Reading]


def as_numbers(cells: Cells, grid: Grid) -> Column | None:
    """Return None unless at least half of the cells that hold anything are numbers."""
    name, text, options = cells.name, cells.text, cells.options
    sample = spread(cells.codes[~cells.gaps[cells.codes]])
    if 10 * sum(reading(text[i]).is_number for i in sample) < len(sample):
        return None
    # $4,820 and $9,370 both have the shape $1,110, so one reading of that serves for both.
    ones = "\n".join(text).encode().translate(_ONES).decode().split("\n")
    shape_of, found = pd.factorize(np.array(ones, dtype=object))
    counts = np.bincount(shape_of, np.bincount(cells.codes) * ~cells.gaps)
    shapes, units = {shape: reading(shape) for shape in found}, Counter[str]()
    for (shape, read), times in zip(shapes.items(), counts.tolist(), strict=True):
        units[read.unit if read.is_number else "?"] += 0 if NO_NUMBER.fullmatch(shape) else times
    unit, allowed = _unit(+units)
    if 2 * sum(units[u] for u in allowed) < max(units.total(), 1):
        return None
    shapes = {shape: read if read.unit in allowed else Reading() for shape, read in shapes.items()}
    point, comma = _values(text, shapes, shape_of)
    either = np.isfinite(point + comma) & (point != comma)
    mark = cells.given("decimal") or (_decimal_mark(shapes, unit, grid) if either.any() else ".")
    # Until a question is answered, the larger reading is the likelier.
    by_comma = mark == "," if mark else abs(comma) > abs(point)
    values = np.where(np.isnan(point) | (either & by_comma), comma, point)
    column = Column(values[cells.codes], cells, cells.strays(np.isnan(values), "number"))

    if near := [i for i in cells.words if re.match(r"[<>≤≥~$€£]? ?-?\d", text[i])]:
        gaps = options.plus("missing", {name: [text[i] for i in near[:30]]})
        said = f"In {name!r}, {cells.named(near)} could not be read like the rest."
        meant = f"Give its number, as in replace={{{text[near[0]]!r}: NUMBER}}."
        column.ask(f"{said} {meant} If it has none, pass {gaps}.", urgent=False)
    i = int((either if either.any() else np.isfinite(values)).argmax())
    if mark is None:
        # Between commas, a decimal comma for the whole file would spoil the other columns.
        narrow = (grid.sep == "," and "." in text[i]) or isinstance(options.decimal, dict)
        ways = [options.plus("decimal", {name: m}) if narrow else f'decimal="{m}"' for m in ".,"]
        column.ask(
            f"In {name!r}, {cells.named([i])} can be read in two ways. If it is {point[i]:.10g}, "
            f"pass {ways[0]}. If it is {comma[i]:.10g}, pass {ways[1]}."
        )
    elif unit or (either[i] and (mark == "," or "," in text[i])):
        column.notes.append(f"In {name!r}, {text[i]!r} was read as {values[i]:.10g}.")
    one_way = [np.flatnonzero(np.isnan(other) > np.isnan(values)) for other in (point, comma)]
    if len(fewer := min(one_way, key=len)):
        column.notes.append(f"Check {name!r}: the decimal mark changes at {cells.named(fewer)}.")
    return column


def _values(text: list[str], shapes: Shapes, shape_of: np.ndarray) -> np.ndarray:
    """Return each cell's two readings: its digits, signed and scaled as those of its shape are."""

    def digits(cells: list[str]) -> np.ndarray:
        kept = ("0" + "\n0".join(cells)).encode().translate(None, _NOT_DIGITS)
        return np.array(kept.split(b"\n"), dtype=object).astype(float)

    read = np.array([read[:2] for read in shapes.values()], dtype=float).T
    with np.errstate(all="ignore"):
        scales = np.where(read == 0, 1, np.rint(digits(list(shapes)) / read))
        values = digits(text) / scales[:, shape_of]
    # Exponents, long fractions and other scripts' digits do not scale like that.
    odd = np.array([bool(re.search(r"[eE][-+]?\d|(\d\D?){16}|[^\D01]", shape)) for shape in shapes])
    for i in np.flatnonzero((odd & ~np.isnan(read).all(axis=0))[shape_of]):
        values[:, i] = reading(text[i])[:2]
    return np.where(np.isinf(values), np.nan, values)


def _decimal_mark(shapes: Shapes, unit: str, grid: Grid) -> str | None:
    """Settle 1.250 or 1,250, by the column's own cells and then by the rest of the file."""
    # A workbook's true numbers say nothing of those typed as text.
    typed = (r for s, r in shapes.items() if not (grid.sheet and re.fullmatch(r"-?\d+\.\d+", s)))
    if proved := {read.mark for read in typed if read.mark}:
        return proved.pop() if len(proved) == 1 else None
    unsettled = "\n".join(s for s, r in shapes.items() if not r.mark and abs(r.point - r.comma) > 0)
    sign, other = ".," if "." in unsettled else ",."
    if other in unsettled:
        return None
    if grid.mark == other or (sign == "," and unit in ("$", "£", "¥", "₹")):
        return other
    # No program writes 650 and 1.250 in one column, unless that point groups thousands.
    bare = max((abs(read.point) for read in shapes.values() if read.point == read.comma), default=0)
    if bare >= 10 or (bare and re.search(r"(?m)0\D*$", unsettled)):
        return None
    money = unit not in ("", "%") and is_sign(unit)
    return sign if grid.mark == sign or (grid.sep == other and not money) else None


def _unit(units: Counter[str]) -> tuple[str, set[str]]:
    """Return the column's unit, and the units of the cells that agree with it."""
    found = [unit for unit, _ in units.most_common() if unit != "?"]
    # '5a' beside '5b' are names, and '2 kg' beside '500 g' do not compare.
    found = [unit for unit in found if is_sign(unit) or len(found) == 1] or [""]
    money = [unit for unit in found if unit not in ("", "%") and units[unit] >= units["%"]]
    # Accounts often mark only the first amount.
    return (money[0], {money[0], ""}) if money else (found[0], {found[0]})
