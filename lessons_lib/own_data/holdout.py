"""Find a split whose training rows can settle every weight."""

from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib import wording
from lessons_lib.regression import least_squares
from lessons_lib.tables.report import TableError, some
from lessons_lib.validation import split

TEST_SHARE = 0.2
_DEALS = 30


def refuse_too_few_rows(rows: int, weights: int) -> None:
    needed = next(n for n in count(3) if n - round(TEST_SHARE * n) >= weights)
    if rows < needed:
        raise TableError(
            f"With {wording.count(rows, 'complete row')}, there are too few to settle {weights} "
            f"weights and keep some rows back for a test. That takes at least {needed}. "
            "Add rows, or choose fewer features."
        )


def hold_out(X: pd.DataFrame, y: pd.Series) -> tuple[int, tuple[Any, Any, Any, Any]]:
    """Return a seed and its split. Deal again if, say, a rare level is only among the test rows."""
    for seed in range(_DEALS):
        parts = X_train, _, y_train, _ = split(X, y, TEST_SHARE, np.random.default_rng(seed))
        try:
            least_squares(X_train, y_train)
        except ValueError:
            continue
        if y_train.nunique() > 1:
            return seed, parts
    rare = [repr(name) for name in X if len(X) - X[name].value_counts().max() <= 2]
    raise TableError(
        "No rows can be kept back for a test, because some weights rest on a row or two"
        f"{f': those of {some(rare)}' if rare else ''}. Merge rare levels, or add rows."
    )
