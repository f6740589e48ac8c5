"""The matrix form: a model whose columns the learner must build."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array


def _fit_columns(y: Array, *columns: Array) -> Array:
    return np.linalg.lstsq(np.column_stack(columns), y, rcond=None)[0].astype(float)


def _stopping_weights(speeds: Array, distances: Array) -> Array:
    return _fit_columns(distances, speeds, speeds**2)


def _random_stops(rng: np.random.Generator) -> Case:
    speeds = rng.uniform(2, 30, rng.integers(5, 9)).round(1)
    return speeds, (speeds + 0.1 * speeds**2 + rng.uniform(0, 9, len(speeds))).round(1)


stopping_weights = Exercise(
    "stopping_weights",
    _stopping_weights,
    returns="two numbers: m1 and m2",
    parts=("m1", "m2"),
    examples=[([1, 2, 3, 4], [3, 9, 14, 25])],
    random_case=_random_stops,
)


@stopping_weights.mistake_table
def _(speeds: Array, distances: Array) -> Slips:
    ones, squares = np.ones(len(speeds)), speeds**2
    return [
        ("column of ones", lambda: _fit_columns(distances, ones, speeds, squares),
         "You fit three weights, and the first is an intercept. Does this model have one?"),
        ("intercept thrown away", lambda: _fit_columns(distances, ones, speeds, squares)[1:],
         "These slopes are best only beside an intercept, which you fit and then drop. Which "
         "columns should X have?"),
        ("straight line", lambda: _fit_columns(distances, ones, speeds),
         "That is the intercept and the slope of a straight line. What does each of this model's "
         "weights multiply?"),
        ("one weight at a time",
         lambda: np.r_[_fit_columns(distances, speeds), _fit_columns(distances, squares)],
         "You fit each weight alone, so each tries to explain the whole distance. How can they "
         "share one set of residuals?"),
    ]  # fmt: skip
