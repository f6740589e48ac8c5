"""Your own data, where a row with a gap still needs a prediction."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array

_GAP = -999


def _fill_gaps(X_train: Array, X_test: Array) -> Array:
    return np.where(X_test == _GAP, X_train.mean(axis=0, where=X_train != _GAP), X_test)


def _random_gappy_tables(rng: np.random.Generator) -> Case:
    columns = rng.integers(2, 4)
    tables = [rng.uniform(-20, 90, (rng.integers(4, 8), columns)).round() for _ in range(2)]
    for table in tables:
        for _ in range(2):
            table[rng.integers(len(table), size=columns), np.arange(columns)] = _GAP
    return tuple(tables)


fill_gaps = Exercise(
    "fill_gaps",
    _fill_gaps,
    returns="a table of the same shape as X_test",
    examples=[([[1, 10], [3, _GAP], [8, 30]], [[_GAP, 50], [9, _GAP]])],
    random_case=_random_gappy_tables,
)


@fill_gaps.mistake_table
def _(X_train: Array, X_test: Array) -> Slips:
    gaps = X_test == _GAP
    return [
        ("code in the mean", lambda: np.where(gaps, X_train.mean(axis=0), X_test),
         "Your means count each −999 as a measurement. Which values should go into them?"),
        ("means of the test rows", lambda: _fill_gaps(X_test, X_test),
         "Your means come from the test rows. What would you do when one new row arrives alone?"),
        ("means of all the rows", lambda: _fill_gaps(np.vstack([X_train, X_test]), X_test),
         "The test rows help to make your means. From which rows may anything be learnt?"),
        ("one mean for all", lambda: np.where(gaps, X_train[X_train != _GAP].mean(), X_test),
         "You fill every gap with one number. Should a size be averaged with an age?"),
    ]  # fmt: skip
