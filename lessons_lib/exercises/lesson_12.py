"""What a coefficient means."""

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.inputs import Array
from lessons_lib.regression import least_squares

slope_alone = Exercise(
    "slope_alone",
    lambda m1, m2, drift: m1 + m2 * drift,
    returns="one number",
    examples=[(-10, 3, 4), (2, 5, -3)],
    random_case=lambda rng: tuple(rng.uniform(-9, 9, 3).round(2).tolist()),
)


@slope_alone.mistake("other feature ignored", "That holds x₂ fixed. What if x₂ rises as well?")
def _(m1: float, m2: float, drift: float) -> float:
    return m1


@slope_alone.mistake("own part lost", "That is what x₂ brings. What does x₁ add by itself?")
def _(m1: float, m2: float, drift: float) -> float:
    return m2 * drift


@slope_alone.mistake("drift ignored", "You let x₂ rise by 1. By how much does it rise?")
def _(m1: float, m2: float, drift: float) -> float:
    return m1 + m2


@slope_alone.mistake("drift not priced", "The drift is in units of x₂. What is each of them worth?")
def _(m1: float, m2: float, drift: float) -> float:
    return m1 + drift


@slope_alone.mistake(
    "drift added",
    "You add the drift to the slopes, but it is in units of x₂. What is each of them worth?",
)
def _(m1: float, m2: float, drift: float) -> float:
    return m1 + m2 + drift


@slope_alone.mistake("drift taken away", "You subtract what x₂ brings. Does it rise or fall?")
def _(m1: float, m2: float, drift: float) -> float:
    return m1 - m2 * drift


@slope_alone.mistake("both drift", "You multiply both slopes by the drift. How far does x₁ rise?")
def _(m1: float, m2: float, drift: float) -> float:
    return (m1 + m2) * drift


def _expected(x: Array, other: Array) -> Array:
    return least_squares(other, x).predict(other)


leftover = Exercise(
    "leftover",
    lambda x, other: x - _expected(x, other),
    returns="one number for each value in x",
    examples=[([2, 5, 5], [10, 20, 30]), ([4, 1, 3, 0], [1, 2, 4, 5])],
    random_case=lambda rng: tuple(rng.uniform(0, 9, (2, rng.integers(4, 8))).round(2)),
    questions={"wrong sign": "Should more x than expected come out positive or negative?"},
)


@leftover.mistake("the expected part", "That is the part that `other` predicts. What is left of x?")
def _(x: Array, other: Array) -> Array:
    return _expected(x, other)


@leftover.mistake(
    "fit the wrong way round",
    "Your line predicts `other` from x. In `least_squares`, which comes first: the feature or "
    "the target?",
)
def _(x: Array, other: Array) -> Array:
    return x - least_squares(x, other).predict(other)


@leftover.mistake(
    "other predicted, x taken",
    "You compare x with a prediction of `other`. Which of the two should be the target?",
)
def _(x: Array, other: Array) -> Array:
    return x - least_squares(x, other).predict(x)


@leftover.mistake(
    "taken from other", "You take the expected x from `other`. Whose leftover is wanted?"
)
def _(x: Array, other: Array) -> Array:
    return other - _expected(x, other)


@leftover.mistake(
    "predicted from x", "You hand x to `predict`. Which feature was the line fitted on?"
)
def _(x: Array, other: Array) -> Array:
    return x - least_squares(other, x).predict(x)


@leftover.mistake("lost intercept", "You take away the slope's part alone. What else is in a line?")
def _(x: Array, other: Array) -> Array:
    return x - least_squares(other, x).slopes[0] * other


@leftover.mistake(
    "plain difference", "x and `other` have different units. What turns one into the other?"
)
def _(x: Array, other: Array) -> Array:
    return x - other


@leftover.mistake("only centred", "You expect the mean of x in every row. How could `other` help?")
def _(x: Array, other: Array) -> Array:
    return x - x.mean()


def _all_columns(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return np.column_stack([values == level for level in levels]).astype(float)


def _random_categories(rng: np.random.Generator) -> Case:
    levels = tuple(rng.permutation(["oak", "elm", "ash", "fir"])[: rng.integers(2, 5)].tolist())
    return rng.choice(levels, rng.integers(5, 9)), levels


category_columns = Exercise(
    "category_columns",
    lambda values, levels: _all_columns(values, levels)[:, 1:],
    returns="a table with a row for each value, and a column for each level but the first",
    examples=[
        (np.array(["a", "b", "c", "b"]), ("a", "b", "c")),
        (np.array(["c", "a", "b", "a"]), ("c", "b", "a")),
    ],
    random_case=_random_categories,
)


@category_columns.mistake(
    "a column for every level",
    "Your columns add up to 1 in every row, which repeats the column of ones. Which level "
    "needs no column?",
)
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return _all_columns(values, levels)


@category_columns.mistake("last level left out", "You skip the last level. Which is the reference?")
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return _all_columns(values, levels)[:, :-1]


@category_columns.mistake("rows for columns", "Each level has become a row. What is a row of X?")
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return _all_columns(values, levels[1:]).T


@category_columns.mistake(
    "penguins only",
    "No value matches either of your two columns. Do they use the penguins' names, or the "
    "`levels` that you are given?",
)
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return np.zeros((len(values), 2))


@category_columns.mistake(
    "levels numbered",
    "You number the levels 0, 1, 2, which puts them in order, at equal steps. How can each "
    "have a coefficient of its own?",
)
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return _all_columns(values, levels).argmax(axis=1)


@category_columns.mistake("ones and zeros swapped", "A match gets 0 from you. What should it get?")
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return 1 - _all_columns(values, levels[1:])


@category_columns.mistake(
    "levels from the values", "You find the levels for yourself. What order does `levels` ask for?"
)
def _(values: np.ndarray, levels: tuple[str, ...]) -> Array:
    return _all_columns(values, tuple(np.unique(values)))[:, 1:]


def _slopes_and_features(rng: np.random.Generator) -> Case:
    return rng.uniform(-9, 9, 3).round(2), rng.uniform(0, 9, (rng.integers(4, 8), 3)).round(1)


per_deviation = Exercise(
    "per_deviation",
    lambda slopes, X: slopes * X.std(axis=0),
    returns="one number for each slope",
    examples=[([6, 1], [[1, 10], [5, 30]]), ([2, -3], [[0, 1], [0, 7], [6, 1], [6, 7]])],
    random_case=_slopes_and_features,
)


@per_deviation.mistake(
    "divided by the deviation",
    "A feature that varies more gets a smaller result from you. If one unit adds m, what do "
    "ten units add?",
)
def _(slopes: Array, X: Array) -> Array:
    return slopes / X.std(axis=0)


@per_deviation.mistake("one deviation for all", "You pool the whole table. Which axis is a column?")
def _(slopes: Array, X: Array) -> Array:
    return slopes * X.std()


@per_deviation.mistake(
    "deviation of each row", "You take the deviation of each row. Is a feature a row or a column?"
)
def _(slopes: Array, X: Array) -> Array:
    return slopes * X.std(axis=1)


@per_deviation.mistake("variance", "You use the square of the deviation. What are its units?")
def _(slopes: Array, X: Array) -> Array:
    return slopes * X.var(axis=0)


@per_deviation.mistake("mean for deviation", "You multiply by the mean. What measures spread?")
def _(slopes: Array, X: Array) -> Array:
    return slopes * X.mean(axis=0)


@per_deviation.mistake(
    "sample deviation", "Your deviation divides by n − 1. What does a z-score use?"
)
def _(slopes: Array, X: Array) -> Array:
    return slopes * X.std(axis=0, ddof=1)
