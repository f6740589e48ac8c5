"""When a line misleads."""

import numpy as np

from lessons_lib import diagnostics
from lessons_lib.exercises.exercise import Case, Exercise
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


@sst.mistake("not squared", "Your misses cancel as you add them up. Is each one squared first?")
def _(y: Array) -> float:
    return np.sum(y - y.mean())


@sst.mistake("absolute misses", "You add up the sizes of the misses. What does SSE add up?")
def _(y: Array) -> float:
    return np.sum(np.abs(y - y.mean()))


@sst.mistake("measured from zero", "You square y itself. What does the baseline predict?")
def _(y: Array) -> float:
    return np.sum(y**2)


@sst.mistake("only the mean squared", "`**` acts before `-`. What should be inside the square?")
def _(y: Array) -> float:
    return np.sum(y - y.mean() ** 2)


@sst.mistake("never added up", "You give a square for each row. How do they become one score?")
def _(y: Array) -> Array:
    return (y - y.mean()) ** 2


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


@r_squared.mistake(
    "share left", "That is the share of the error that is left. What share has been removed?"
)
def _(y: Array, y_pred: Array) -> float:
    return sse(y, y_pred) / _sst(y)


@r_squared.mistake("upside down", "You divide by the line's error. R² is a share of which error?")
def _(y: Array, y_pred: Array) -> float:
    return 1 - _sst(y) / sse(y, y_pred)


@r_squared.mistake("misplaced brackets", "You take SSE from 1, then divide. Which comes first?")
def _(y: Array, y_pred: Array) -> float:
    return (1 - sse(y, y_pred)) / _sst(y)


@r_squared.mistake("MSE over SST", "You divide a mean by a sum. Can you make both the same kind?")
def _(y: Array, y_pred: Array) -> float:
    return 1 - sse(y, y_pred) / len(y) / _sst(y)


@r_squared.mistake("SSE over variance", "You divide a sum by a mean. Can both be the same kind?")
def _(y: Array, y_pred: Array) -> float:
    return 1 - sse(y, y_pred) / y.var()


@r_squared.mistake("baseline of zero", "Your baseline predicts 0. What should it predict?")
def _(y: Array, y_pred: Array) -> float:
    return 1 - sse(y, y_pred) / np.sum(y**2)


@r_squared.mistake(
    "mean of the predictions", "Your baseline is the mean of y_pred. Whose mean should it be?"
)
def _(y: Array, y_pred: Array) -> float:
    return 1 - sse(y, y_pred) / np.sum((y - y_pred.mean()) ** 2)


@r_squared.mistake(
    "spread of the predictions",
    "You measure how far the predictions lie from the mean, so wild ones would score well. "
    "Where do you compare each prediction with its own y?",
)
def _(y: Array, y_pred: Array) -> float:
    return np.sum((y_pred - y.mean()) ** 2) / _sst(y)


@r_squared.mistake(
    "squared correlation",
    "That is the squared correlation, which equals R² for the exact fit but not for every "
    "prediction. Would it notice if each prediction were 100 too high?",
)
def _(y: Array, y_pred: Array) -> float:
    return np.corrcoef(y, y_pred)[0, 1] ** 2


@r_squared.mistake("per cent", "That is in per cent. What would a perfect fit get as a share?")
def _(y: Array, y_pred: Array) -> float:
    return 100 * diagnostics.r_squared(y, y_pred)


@r_squared.mistake(
    "difference", "That is the error removed, in squared units. What share of the whole is it?"
)
def _(y: Array, y_pred: Array) -> float:
    return _sst(y) - sse(y, y_pred)


@r_squared.mistake(
    "roots compared", "You compare the roots of the two errors. Which errors does R² compare?"
)
def _(y: Array, y_pred: Array) -> float:
    return 1 - np.sqrt(sse(y, y_pred) / _sst(y))


@r_squared.mistake("squared again", "You square the share. Is the ² more than part of the name?")
def _(y: Array, y_pred: Array) -> float:
    return diagnostics.r_squared(y, y_pred) ** 2


leverage = Exercise(
    "leverage",
    lambda x: diagnostics.leverage(x),
    returns="one leverage for each value in x",
    examples=[([1, 3, 5],), ([2, 2, 4, 12],)],
    random_case=lambda rng: (_column(rng),),
    questions={"sum for mean": "Each point is one of n. Where does n come in?"},
)


@leverage.mistake(
    "slope's part alone", "A point at the mean gets 0 from you. Can it not still lift the line?"
)
def _(x: Array) -> Array:
    return zscore(x) ** 2 / len(x)


@leverage.mistake("z not squared", "Points on the left get less than those on the right. Why?")
def _(x: Array) -> Array:
    return (1 + zscore(x)) / len(x)


@leverage.mistake("raw x", "You use x itself. What measures the distance from the middle?")
def _(x: Array) -> Array:
    return (1 + x**2) / len(x)


@leverage.mistake("centred only", "Your result changes with the units of x. What removes them?")
def _(x: Array) -> Array:
    return (1 + (x - x.mean()) ** 2) / len(x)


@leverage.mistake("no brackets", "Only z² is divided by n. By how much does b rise?")
def _(x: Array) -> Array:
    return 1 + zscore(x) ** 2 / len(x)


@leverage.mistake(
    "tilt not divided", "Only the 1 is divided by n. By how much does the slope rise?"
)
def _(x: Array) -> Array:
    return zscore(x) ** 2 + 1 / len(x)


@leverage.mistake(
    "n squared",
    "You square the whole rise in the slope. What is a slope multiplied by, to give a height?",
)
def _(x: Array) -> Array:
    return (zscore(x) / len(x)) ** 2 + 1 / len(x)


@leverage.mistake(
    "tilt times x", "You multiply the rise in the slope by x. Which feature does this line use?"
)
def _(x: Array) -> Array:
    return (1 + zscore(x) * x) / len(x)


@leverage.mistake("sum squared", "You square 1 + z. Which part alone is multiplied by z?")
def _(x: Array) -> Array:
    return (1 + zscore(x)) ** 2 / len(x)


@leverage.mistake("sample deviation", "Your deviation divides by n − 1. What does a z-score use?")
def _(x: Array) -> Array:
    return (1 + ((x - x.mean()) / x.std(ddof=1)) ** 2) / len(x)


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


@pull_on_slope.mistake(
    "value for row number",
    "Both of your fits use every row, unless some x happens to equal i. Is i a value of x, "
    "or a row number?",
)
def _(x: Array, y: Array, i: int) -> float:
    return _slope(x, y) - _slope(x, y, x != i)


@pull_on_slope.mistake(
    "no row left out", "Your two slopes are always equal. Print `keep`: does it hold a `False`?"
)
def _(x: Array, y: Array, i: int) -> float:
    return 0.0


@pull_on_slope.mistake("later rows lost", "You drop row i and all after it. How many should go?")
def _(x: Array, y: Array, i: int) -> float:
    return _slope(x, y) - _slope(x, y, slice(i))


@pull_on_slope.mistake("counted from one", "You drop the row before. Where does Python count from?")
def _(x: Array, y: Array, i: int) -> float:
    return _pull_on_slope(x, y, i - 1)


@pull_on_slope.mistake(
    "equal values lost", "You drop every row with the same x as row i. How many should go?"
)
def _(x: Array, y: Array, i: int) -> float:
    return _slope(x, y) - _slope(x, y, x != x[i])
