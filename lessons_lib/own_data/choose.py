"""Choose the columns and rows that can be fitted, and say what became of the rest."""

import difflib
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.tables.dates import look_like_dates
from lessons_lib.tables.report import TableError, numbered, some
from lessons_lib.wording import count

MOST_LEVELS = 50
_NAMES_A_ROW = re.compile(r"(?i)#|(?:.*[ _])?id|no\.?|nr\.?|index|idx|obs|serial|row[ _]?\w*")


def column_named(name: Any, names: list[str], role: str) -> str:
    if str(name) in names:
        return str(name)
    folded = {real.casefold(): real for real in names}
    near = difflib.get_close_matches(str(name).strip().casefold(), folded, n=1)
    guess = f" Did you mean {folded[near[0]]!r}?" if near else ""
    raise TableError(
        f"The {role} {name!r} was not found.{guess} Choose from {some(map(repr, names), 100)}."
    )


def choose(table: pd.DataFrame, target: Any, features: Any, notes: list[str]) -> pd.DataFrame:
    """Return the complete rows of the target, and then of the features that can be used."""
    names = list(table.columns)
    target = column_named(target, names, "target")
    _refuse_unfit_target(table[target])
    if features is None:
        chosen = [name for name in names if name != target]
    else:
        many = isinstance(features, Iterable) and not isinstance(features, str)
        asked = features if many else [features]
        chosen = list(dict.fromkeys(column_named(name, names, "feature") for name in asked))
    if target in chosen:
        raise TableError(
            f"{target!r} is both the target and a feature, so the fit would only copy it. "
            "Take it out of the features."
        )

    def usable(rows: pd.DataFrame) -> list[str]:
        faults = {name: _fault(rows[name].dropna(), features is None) for name in chosen}
        notes.extend(f"Left out {name!r}: {fault}." for name, fault in faults.items() if fault)
        return [name for name in chosen if not faults[name]]

    # A useless column must not cost rows, and losing rows can make a column useless.
    chosen = usable(table)
    while True:
        rows = table[[target, *chosen]].dropna()
        if len(rows) < 3 or (left := usable(rows)) == chosen:
            break
        chosen = left
    if not chosen:
        raise TableError("No feature is left to predict from. Name another column in features.")
    if len(rows) < len(table):
        gaps = table[rows.columns].isna().sum()
        where = some(f"{n:,} in {name!r}" for name, n in gaps.items() if n)
        lost = table.index.difference(rows.index)
        notes.append(
            f"Left out {count(len(lost), 'row')} with a missing value ({where}): "
            f"{numbered('row', lost)} of the table, counting from 0."
        )
    if len(rows) > 1 and rows[target].nunique() == 1:
        raise TableError(f"The target {target!r} is the same in every row. Choose one that varies.")
    notes.extend(
        f"Check {name!r}: it counts up by 1. If it only numbers the rows, take it out."
        for name in chosen
        if _counts_up(table[name])
    )
    return rows


def _refuse_unfit_target(column: pd.Series) -> None:
    values = column.dropna()
    if values.empty:
        raise TableError(f"The target {column.name!r} has no values. Choose another column.")
    if values.dtype.kind not in "iuf":
        holds = "dates" if values.dtype.kind == "M" else f"text, such as {values.iloc[0]!r}"
        raise TableError(
            f"The target {column.name!r} holds {holds}, but regression predicts a number. "
            "Choose a column of numbers."
        )


def _fault(values: pd.Series, unasked: bool) -> str | None:
    """Return why a column cannot be a feature, if it cannot."""
    if values.empty:
        return "it has no values"
    if (values == values.iloc[0]).all():
        return "it is the same in every row that can be used, so it explains nothing"
    if values.dtype.kind in "iuf":
        labelled = _NAMES_A_ROW.fullmatch(str(values.name)) and values.dtype.kind == "i"
        if (labelled and values.is_unique) or (unasked and _counts_up(values)):
            return "it only numbers the rows"
    elif values.dtype.kind != "M":
        levels = values.unique().tolist()
        if look_like_dates(levels):
            return "its dates are unclear. Pass dayfirst=True or False, or write them as 2024-12-31"
        if len(levels) > MOST_LEVELS:
            return f"it has {len(levels):,} different words, and the limit is {MOST_LEVELS}"
        if len(levels) > max(2, len(values) / 2):
            return (
                f"it has {len(levels)} different words in {len(values)} rows, so a fit would "
                "learn the rows by heart"
            )
    return None


def _counts_up(values: pd.Series) -> bool:
    if values.dtype.kind != "i" or len(values) < 3 or values.iloc[0] not in (0, 1):
        return False
    return bool((np.diff(values.to_numpy()) == 1).all())
