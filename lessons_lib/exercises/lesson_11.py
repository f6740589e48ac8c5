"""When a line misleads."""

import numpy as np

from lessons_lib import diagnostics
from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array
from lessons_lib.regression import least_squares, sse, zscore


def _column(rng: np.random.Generator) -> Array:
    return rng.uniform(-9, 9, rng.integers(5, 9)).round(2)


def _sst(y: Array) -> float:
    return float(np.sum((y - y.mean()) ** 2))


sst = Exercise(
    "sst",
    _sst,
    returns="one number",
    examples=[([1, 2, 6],), ([3, 9, 4, 4],)],
    random_case=lambda rng: (_column(rng),),
    questions={"extra division by n": "Is SST a mean of squares, or a sum?"},
)


@sst.mistake_table
def _(y: Array) -> Slips:
    return [
        ("not squared", lambda: np.sum(y - y.mean()),
         "Your misses cancel as you add them up. Is each one squared first?"),
        ("absolute misses", lambda: np.sum(np.abs(y - y.mean())),
         "You add up the sizes of the misses. What does SSE add up?"),
        ("measured from zero", lambda: np.sum(y**2),
         "You square y itself. What does the baseline predict?"),
        ("only the mean squared", lambda: np.sum(y - y.mean() ** 2),
         "`**` acts before `-`. What should be inside the square?"),
        ("never added up", lambda: (y - y.mean()) ** 2,
         "You give a square for each row. How do they become one score?"),
    ]  # fmt: skip


def _targets_and_predictions(rng: np.random.Generator) -> Case:
    y = _column(rng)
    return y, (y + rng.normal(0, 3, len(y))).round(2)


r_squared = Exercise(
    "r_squared",
    diagnostics.r_squared,
    returns="one number",
    examples=[([1, 3, 5], [2, 3, 6]), ([1, 2, 6], [5, 4, 1])],
    random_case=_targets_and_predictions,
    questions={"wrong sign": "What should perfect predictions score?"},
)


@r_squared.mistake_table
def _(y: Array, y_pred: Array) -> Slips:
    return [
        ("share left", lambda: sse(y, y_pred) / _sst(y),
         "That is the share of the error that is left. What share has been removed?"),
        ("upside down", lambda: 1 - _sst(y) / sse(y, y_pred),
         "You divide by the line's error. R² is a share of which error?"),
        ("misplaced brackets", lambda: (1 - sse(y, y_pred)) / _sst(y),
         "You take SSE from 1, then divide. Which comes first?"),
        ("MSE over SST", lambda: 1 - sse(y, y_pred) / len(y) / _sst(y),
         "You divide a mean by a sum. Can you make both the same kind?"),
        ("SSE over variance", lambda: 1 - sse(y, y_pred) / y.var(),
         "You divide a sum by a mean. Can both be the same kind?"),
        ("baseline of zero", lambda: 1 - sse(y, y_pred) / np.sum(y**2),
         "Your baseline predicts 0. What should it predict?"),
        ("mean of the predictions", lambda: 1 - sse(y, y_pred) / np.sum((y - y_pred.mean()) ** 2),
         "Your baseline is the mean of y_pred. Whose mean should it be?"),
        ("spread of the predictions", lambda: np.sum((y_pred - y.mean()) ** 2) / _sst(y),
         "You measure how far the predictions lie from the mean, so wild ones would score well. "
         "Where do you compare each prediction with its own y?"),
        ("squared correlation", lambda: np.corrcoef(y, y_pred)[0, 1] ** 2,
         "That is the squared correlation, which equals R² for the exact fit but not for every "
         "prediction. Would it notice if each prediction were 100 too high?"),
        ("per cent", lambda: 100 * diagnostics.r_squared(y, y_pred),
         "That is in per cent. What would a perfect fit get as a share?"),
        ("difference", lambda: _sst(y) - sse(y, y_pred),
         "That is the error removed, in squared units. What share of the whole is it?"),
        ("roots compared", lambda: 1 - np.sqrt(sse(y, y_pred) / _sst(y)),
         "You compare the roots of the two errors. Which errors does R² compare?"),
        ("squared again", lambda: diagnostics.r_squared(y, y_pred) ** 2,
         "You square the share. Is the ² more than part of the name?"),
    ]  # fmt: skip


leverage = Exercise(
    "leverage",
    lambda x: diagnostics.leverage(x),
    returns="one leverage for each value in x",
    examples=[([1, 3, 5],), ([2, 2, 4, 12],)],
    random_case=lambda rng: (_column(rng),),
    questions={"sum for mean": "Each point is one of n. Where does n come in?"},
)


@leverage.mistake_table
def _(x: Array) -> Slips:
    return [
        ("slope's part alone", lambda: zscore(x) ** 2 / len(x),
         "A point at the mean gets 0 from you. Can it not still lift the line?"),
        ("z not squared", lambda: (1 + zscore(x)) / len(x),
         "Points on the left get less than those on the right. Why?"),
        ("raw x", lambda: (1 + x**2) / len(x),
         "You use x itself. What measures the distance from the middle?"),
        ("centred only", lambda: (1 + (x - x.mean()) ** 2) / len(x),
         "Your result changes with the units of x. What removes them?"),
        ("no brackets", lambda: 1 + zscore(x) ** 2 / len(x),
         "Only z² is divided by n. By how much does b rise?"),
        ("tilt not divided", lambda: zscore(x) ** 2 + 1 / len(x),
         "Only the 1 is divided by n. By how much does the slope rise?"),
        ("n squared", lambda: (zscore(x) / len(x)) ** 2 + 1 / len(x),
         "You square the whole rise in the slope. What is a slope multiplied by, to give a "
         "height?"),
        ("tilt times x", lambda: (1 + zscore(x) * x) / len(x),
         "You multiply the rise in the slope by x. Which feature does this line use?"),
        ("sum squared", lambda: (1 + zscore(x)) ** 2 / len(x),
         "You square 1 + z. Which part alone is multiplied by z?"),
        ("sample deviation", lambda: (1 + ((x - x.mean()) / x.std(ddof=1)) ** 2) / len(x),
         "Your deviation divides by n − 1. What does a z-score use?"),
    ]  # fmt: skip


def _slope(x: Array, y: Array, kept: np.ndarray | slice = slice(None)) -> float:
    return least_squares(x[kept], y[kept]).slopes[0]


def _pull_on_slope(x: Array, y: Array, i: int) -> float:
    return _slope(x, y) - _slope(x, y, np.arange(len(x)) != i)


def _points_and_a_row(rng: np.random.Generator) -> Case:
    x, y = _targets_and_predictions(rng)
    return x, y, int(rng.integers(2, len(x)))


pull_on_slope = Exercise(
    "pull_on_slope",
    _pull_on_slope,
    returns="one number",
    examples=[([10, 20, 30, 40], [10, 20, 30, 80], 3), ([1, 2, 4, 4, 8], [3, 1, 9, 5, 6], 2)],
    random_case=_points_and_a_row,
    questions={"wrong sign": "Should a point that steepens the line have a positive pull?"},
)


@pull_on_slope.mistake_table
def _(x: Array, y: Array, i: int) -> Slips:
    return [
        ("value for row number", lambda: _slope(x, y) - _slope(x, y, x != i),
         "Both of your fits use every row, unless some x happens to equal i. Is i a value of x, "
         "or a row number?"),
        ("no row left out", lambda: 0.0,
         "Your two slopes are always equal. Print `keep`: does it hold a `False`?"),
        ("later rows lost", lambda: _slope(x, y) - _slope(x, y, slice(i)),
         "You drop row i and all after it. How many should go?"),
        ("counted from one", lambda: _pull_on_slope(x, y, i - 1),
         "You drop the row before. Where does Python count from?"),
        ("equal values lost", lambda: _slope(x, y) - _slope(x, y, x != x[i]),
         "You drop every row with the same x as row i. How many should go?"),
    ]  # fmt: skip
