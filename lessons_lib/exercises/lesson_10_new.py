"""Testing on new data, where rows come in groups."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array
from lessons_lib.regression import least_squares
from lessons_lib.validation import rmse


def _misses_by_group(X: Array, y: Array, group: np.ndarray) -> list[Array]:
    masks = [group == each for each in np.unique(group)]
    return [y[held] - least_squares(X[~held], y[~held]).predict(X[held]) for held in masks]


def _new_town_error(X: Array, y: Array, town: np.ndarray) -> float:
    return rmse(np.concatenate(_misses_by_group(X, y, town)), 0)


def _random_towns(rng: np.random.Generator) -> Case:
    towns = rng.integers(3, 6)
    town = rng.permutation(np.repeat(np.arange(towns), rng.integers(3, 6, towns)))
    X = rng.uniform(1, 9, (len(town), rng.integers(1, 3))).round(1)
    y = 3 * X.sum(axis=1) + rng.uniform(0, 20, towns)[town] + rng.normal(0, 1, len(town))
    return X, y.round(1), town


new_town_error = Exercise(
    "new_town_error",
    _new_town_error,
    returns="one number",
    examples=[([[1], [2], [2], [3], [4]], [2, 3, 7, 9, 11], np.array([0, 0, 1, 1, 1]))],
    random_case=_random_towns,
)


@new_town_error.mistake_table
def _(X: Array, y: Array, town: np.ndarray) -> Slips:
    return [
        ("training error", lambda: rmse(y, least_squares(X, y).predict(X)),
         "Your fit has seen every row that it predicts. What will it have seen of a new town?"),
        ("one row left out", lambda: _new_town_error(X, y, np.arange(len(y))),
         "You hide one row at a time, so the fit still sees that row's neighbours. Will it have "
         "seen any in a new town?"),
        ("folds dealt like cards",
         lambda: _new_town_error(X, y, np.arange(len(y)) % len(np.unique(town))),
         "Your folds mix the towns, so the fit sees some sales from the town that it predicts. "
         "Which rows belong in one fold?"),
        ("mean of the towns' scores",
         lambda: np.mean([rmse(misses, 0) for misses in _misses_by_group(X, y, town)]),
         "You hold out the right rows, but average an RMSE for each town. How can you score all "
         "the predictions at once?"),
    ]  # fmt: skip
