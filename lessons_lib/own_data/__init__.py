"""Take a learner's table from its file to numbers that can be fitted, in their full view."""

import inspect
import os
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from lessons_lib.datasets import load
from lessons_lib.own_data.choose import choose, column_named
from lessons_lib.own_data.features import Category, Dates, Feature, feature_of
from lessons_lib.own_data.holdout import hold_out, refuse_too_few_rows
from lessons_lib.own_data.study import Study
from lessons_lib.regression import least_squares
from lessons_lib.tables import TableError, read_table
from lessons_lib.tables.report import some
from lessons_lib.wording import count

MOST_COLUMNS = 100


@dataclass(frozen=True)
class Refusal:
    """Takes the place of a study that could not be made. Any use of it gives the reason.

    If `bring` raised instead, the notebook would keep the study of the file before, and later
    cells would report on that one.
    """

    reason: str

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise TableError(f"{self.reason}\nChange the cell that sets the path, and run it again.")


def bring(path: Any, target: Any, features: Any = None, **options: Any) -> Study | Refusal:
    """Read a file, or the penguins if `path` is None, and make it ready to fit.

    With no `features`, every other usable column is one. `options` go to `read_table`.
    """
    notes: list[str] = []
    try:
        table, reading = _read(path, options)
        for kinds, title in [("iuf", "Numbers"), ("M", "Dates"), ("OUT", "Text")]:
            if names := [repr(name) for name in table if table[name].dtype.kind in kinds]:
                print(f"{title}: {some(names, 30)}.")
        study = _prepare(table, reading, target, features, notes)
    except ValueError as error:
        if notes:
            print("\nSo far:", *notes, sep="\n- ")
        return Refusal(str(error))
    print(f"\nReady to predict {study}.", *notes, sep="\n- ")
    return study


def _read(path: Any, options: dict[str, Any]) -> tuple[pd.DataFrame, str]:
    if path is None:
        table = load("penguins")
        print(f"No file was given, so these are the course's {len(table)} penguins.")
        return table, "ll.load('penguins')"
    for name in options:
        column_named(name, list(inspect.signature(read_table).parameters)[1:], "argument")
    table = read_table(path, **options)
    arguments = [repr(os.fspath(path)), *(f"{name}={value!r}" for name, value in options.items())]
    return table, f"ll.read_table({', '.join(arguments)})"


def _prepare(table: pd.DataFrame, reading: str, target: Any, asked: Any, notes: list[str]) -> Study:
    rows = choose(table, target, asked, notes)
    y = rows.iloc[:, 0].astype(float)
    if len(rows) < 3:
        refuse_too_few_rows(len(rows), rows.shape[1])
    features = [feature_of(rows[name]) for name in rows.columns[1:]]
    notes += filter(None, map(_change, features))
    names = [name for feature in features for name in feature.columns]
    if len(names) > MOST_COLUMNS:
        raise TableError(
            f"The features make {len(names)} columns, and the limit is {MOST_COLUMNS}. "
            "Choose fewer."
        )
    if twice := [name for name in names if names.count(name) > 1]:
        raise TableError(f"Two columns would be called {twice[0]!r}. Rename one in the file.")
    refuse_too_few_rows(len(rows), len(names) + 1)
    columns = np.hstack([feature.encode(feature.places) for feature in features])
    X = pd.DataFrame(columns, index=rows.index, columns=names, copy=False)
    try:
        fit = least_squares(X, y)
    except ValueError as error:  # The learner has not met X yet.
        raise TableError(str(error).replace(" of X", "")) from None
    seed, parts = hold_out(X, y)
    notes.append(f"{len(parts[0]):,} rows are for training, and {len(parts[1]):,} for the test.")
    if len(parts[1]) < 10 or len(rows) < 5 * (len(names) + 1):
        notes.append(
            f"Check the size: {len(rows)} rows are few for {len(names) + 1} weights and a test. "
            "Other rows could give very different results."
        )
    return Study(table, reading, features, X, y, fit, seed, *parts)


def _change(feature: Feature) -> str | None:
    if isinstance(feature, Category):
        return (
            f"{feature.name!r} became {count(len(feature.columns), 'column')} of 0s and 1s, "
            f"with {feature.levels[0]!r} as the reference."
        )
    if isinstance(feature, Dates):
        return f"{feature.name!r} became the number of days from {feature.value(0)}."
    return None
