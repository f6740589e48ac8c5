"""Your own data."""

from typing import Any

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.inputs import Array

# An array of True and False.
Flags = Any


def _rows_to_keep(missing: Flags) -> Flags:
    return ~missing.any(axis=1)


def _random_gaps(rng: np.random.Generator) -> Case:
    return (rng.random((rng.integers(4, 8), 3)) < 0.3,)


rows_to_keep = Exercise(
    "rows_to_keep",
    _rows_to_keep,
    returns="one True or False for each row",
    examples=[(np.array([[False, False], [False, True], [True, True]]),)],
    random_case=_random_gaps,
)


@rows_to_keep.mistake(
    "keeps the gaps", "You mark the rows that have a gap. Are those the ones to keep?"
)
def _(missing: Flags) -> Flags:
    return missing.any(axis=1)


@rows_to_keep.mistake(
    "all for any", "You drop a row only if all of it is missing. How many gaps spoil a prediction?"
)
def _(missing: Flags) -> Flags:
    return ~missing.all(axis=1)


@rows_to_keep.mistake(
    "keeps the empty rows", "You keep only the rows with no values at all. Which rows can be used?"
)
def _(missing: Flags) -> Flags:
    return missing.all(axis=1)


@rows_to_keep.mistake(
    "columns for rows", "You give one answer for each column. Which axis runs along a row?"
)
def _(missing: Flags) -> Flags:
    return ~missing.any(axis=0)


@rows_to_keep.mistake(
    "gaps sought twice",
    "You keep every row. `missing` already holds True and False. Would `np.isnan` find "
    "anything in it?",
)
def _(missing: Flags) -> Flags:
    return ~np.isnan(missing).any(axis=1)


@rows_to_keep.mistake(
    "whole table", "You give one answer for the whole table. How can you ask row by row?"
)
def _(missing: Flags) -> Flags:
    return ~missing.any()


@rows_to_keep.mistake(
    "cell by cell", "You give an answer for each cell. How can a row's cells be combined?"
)
def _(missing: Flags) -> Flags:
    return ~missing


@rows_to_keep.mistake(
    "turned round a count",
    "You apply `~` to a count, which gives negative numbers. What gives True or False instead?",
)
def _(missing: Flags) -> Flags:
    return ~missing.sum(axis=1)


def _rmse(y: Array, y_pred: Array | float) -> float:
    return float(np.sqrt(np.mean((y - y_pred) ** 2)))


def _error_removed(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - _rmse(y_test, y_pred) / _rmse(y_test, y_train.mean())


def _random_test(rng: np.random.Generator) -> Case:
    y_test = rng.uniform(0, 20, rng.integers(3, 6)).round(1)
    return rng.uniform(0, 20, 7).round(1), y_test, (y_test + rng.normal(0, 5, len(y_test))).round(1)


error_removed = Exercise(
    "error_removed",
    _error_removed,
    returns="one number",
    examples=[([1, 2, 6], [5, 17], [4, 10]), ([2, 3, 10], [4, 7], [9, 5])],
    random_case=_random_test,
    questions={"wrong sign": "Should a fit that beats the baseline score above 0, or below?"},
)


@error_removed.mistake(
    "mean of the test rows",
    "Your baseline predicts the mean of the test rows. Could it have known that beforehand?",
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return _error_removed(y_test, y_test, y_pred)


@error_removed.mistake(
    "baseline on the training rows",
    "You score the baseline on the training rows. On which rows is the fit scored?",
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - _rmse(y_test, y_pred) / float(y_train.std())


@error_removed.mistake(
    "mean of the predictions", "Your baseline averages the fit's predictions. What should it use?"
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return _error_removed(y_pred, y_test, y_pred)


@error_removed.mistake(
    "prediction for error",
    "You divide by the baseline's prediction. How far does that prediction miss?",
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - _rmse(y_test, y_pred) / y_train.mean()


@error_removed.mistake("no root", "You compare two MSEs. What does the R in RMSE stand for?")
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - (1 - _error_removed(y_train, y_test, y_pred)) ** 2


@error_removed.mistake(
    "share that is left", "That is the share of the error that is left. How much has gone?"
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - _error_removed(y_train, y_test, y_pred)


@error_removed.mistake(
    "upside down", "You divide by the fit's error. The result is a share of which error?"
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - _rmse(y_test, y_train.mean()) / _rmse(y_test, y_pred)


@error_removed.mistake(
    "difference", "That is the error removed, in the units of y. What share of the whole is it?"
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return _rmse(y_test, y_train.mean()) - _rmse(y_test, y_pred)


@error_removed.mistake("brackets round the 1", "You subtract, then divide. Which comes first?")
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return (1 - _rmse(y_test, y_pred)) / _rmse(y_test, y_train.mean())


@error_removed.mistake("per cent", "That is in per cent. What would a perfect fit get as a share?")
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 100 * _error_removed(y_train, y_test, y_pred)


@error_removed.mistake(
    "absolute errors", "You average the sizes of the misses. What does RMSE do to each one first?"
)
def _(y_train: Array, y_test: Array, y_pred: Array) -> float:
    return 1 - np.abs(y_test - y_pred).mean() / np.abs(y_test - y_train.mean()).mean()


def _outside_range(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min(axis=0)) | (x_new > X.max(axis=0))


def _random_row(rng: np.random.Generator) -> Case:
    sizes = np.array([1, 10, 100])
    return sizes * rng.integers(0, 10, 3) * 1.0, sizes * rng.integers(2, 8, (5, 3)) * 1.0


_HOUSES = [[10, 1000], [20, 3000], [30, 2000]]
outside_range = Exercise(
    "outside_range",
    _outside_range,
    returns="one True or False for each feature",
    examples=[
        *((new, _HOUSES) for new in ([500, 2500], [15, 50], [10, 3000], [5, 4000])),
        ([15, 15], _HOUSES[:2]),
    ],
    random_case=_random_row,
)


@outside_range.mistake(
    "range of the whole table",
    "You hold every feature to the smallest and largest numbers in the whole table. "
    "Should an age be compared with a size?",
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min()) | (x_new > X.max())


@outside_range.mistake(
    "one low for all", "Each feature has its own high end now. Does it have its own low end?"
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min()) | (x_new > X.max(axis=0))


@outside_range.mistake(
    "one high for all", "Each feature has its own low end now. Does it have its own high end?"
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min(axis=0)) | (x_new > X.max())


@outside_range.mistake(
    "range of each row", "You take the range of each row. Which axis runs down a column?"
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min(axis=1)) | (x_new > X.max(axis=1))


@outside_range.mistake(
    "and for or",
    "You flag nothing. Does the range come from X? And can one value be too low and too "
    "high at once?",
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new < X.min(axis=0)) & (x_new > X.max(axis=0))


@outside_range.mistake(
    "flags the ends", "You flag a value that equals an end of the range. Have the data seen it?"
)
def _(x_new: Array, X: Array) -> Flags:
    return (x_new <= X.min(axis=0)) | (x_new >= X.max(axis=0))


@outside_range.mistake("flags the inside", "You flag the values that are safe. Which need a flag?")
def _(x_new: Array, X: Array) -> Flags:
    return ~_outside_range(x_new, X)
