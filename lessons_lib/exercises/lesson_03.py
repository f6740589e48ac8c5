"""Deriving the gradient."""

from collections.abc import Callable

import numpy as np

from lessons_lib import regression
from lessons_lib.exercises.exercise import Exercise
from lessons_lib.exercises.lesson_02 import random_line_and_points
from lessons_lib.exercises.nudging import by_nudging
from lessons_lib.inputs import Array

Slopes = tuple[float, float]

_EXAMPLES = [(0, 0, [1, 2, 3], [3, 5, 7]), (3, 2, [0, 1, 2, 4], [4, 1, 9, 8])]


def _error(m: float, b: float, x: Array, y: Array) -> float:
    return regression.mse(y, m * x + b)


def _residuals(m: float, b: float, x: Array, y: Array) -> Array:
    return y - (m * x + b)


def _slope_in_b(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return (_error(m, b + h, x, y) - _error(m, b, x, y)) / h


slope_in_b = Exercise(
    "slope_in_b",
    _slope_in_b,
    returns="one number",
    examples=[(*example, h) for example, h in zip(_EXAMPLES, (0.1, 0.25), strict=True)],
    random_case=lambda rng: (*random_line_and_points(rng), round(rng.uniform(0.01, 0.9), 2)),
    questions={"wrong sign": "Is your rise the error after the nudge minus the error before?"},
)


@slope_in_b.mistake("nudged m", "You nudge m and hold b. Which one is this slope about?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return (_error(m + h, b, x, y) - _error(m, b, x, y)) / h


@slope_in_b.mistake("nudged both", "You nudge m as well as b. Which one should be held still?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return (_error(m + h, b + h, x, y) - _error(m, b, x, y)) / h


@slope_in_b.mistake("nudged nothing", "Your slope is always 0. What differs after the nudge?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return 0


@slope_in_b.mistake("nudged down", "You lower b, but divide as if you raised it. Which way is h?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return (_error(m, b - h, x, y) - _error(m, b, x, y)) / h


@slope_in_b.mistake(
    "backward difference",
    "That is a fair estimate, but it nudges b down. Which way does our formula nudge?",
)
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return _slope_in_b(m, b, x, y, -h)


@slope_in_b.mistake(
    "nudged the error", "Your slope is always 1. Do you nudge b, or the error itself?"
)
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return 1


@slope_in_b.mistake("h for b", "You put h in place of b. Where is b after a nudge of h?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return (_error(m, h, x, y) - _error(m, b, x, y)) / h


@slope_in_b.mistake("rise alone", "That is the rise in the error. Over what run did it happen?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return _slope_in_b(m, b, x, y, h) * h


@slope_in_b.mistake("run over rise", "Your fraction is upside down. Which change belongs on top?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return 1 / _slope_in_b(m, b, x, y, h)


@slope_in_b.mistake("rise from zero", "You divide the new error by h. How much did it change?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return _error(m, b + h, x, y) / h


@slope_in_b.mistake("no brackets", "Python divides before it subtracts. Where are brackets needed?")
def _(m: float, b: float, x: Array, y: Array, h: float) -> float:
    return _error(m, b + h, x, y) - _error(m, b, x, y) / h


def _slopes(terms: Array, x: Array, divisor: float = 1) -> Slopes:
    """Finish a gradient, with `terms` standing where the residuals belong."""
    return -2 * np.sum(x * terms) / divisor, -2 * np.sum(terms) / divisor


def _summed_slopes(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y), x)


def _by_nudging(name: str, divisor: Callable[[Array], int]) -> Callable[..., str]:
    """Return an aside that estimates the gradient from the error alone."""

    def aside(m: float, b: float, x: Array, y: Array) -> str:
        def loss(line: Array) -> float:
            return np.sum(_residuals(line[0], line[1], x, y) ** 2) / divisor(x)

        return by_nudging(name, loss, [m, b])

    return aside


_QUESTIONS = {
    "wrong sign": "The residual is y − ŷ. When the line is raised, does it go up or down?",
    "lost factor 2": "What does the power rule bring down from the square?",
    "extra factor 2": "The square brings down one 2. Where does your other one come from?",
}

point_slopes = Exercise(
    "point_slopes",
    _summed_slopes,
    returns="two numbers, ∂m and ∂b",
    parts=("∂m", "∂b"),
    examples=[(1, 2, 3, 9), (-2, 5, 4, -6)],
    random_case=lambda rng: tuple(rng.uniform(-9, 9, 4).round(2).tolist()),
    questions=_QUESTIONS,
    aside=_by_nudging("the squared residual", lambda x: 1),
)


@point_slopes.mistake("b for 1", "Your ∂b is multiplied by b. If b rises by 1, how far does r go?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    dm, db = _summed_slopes(m, b, x, y)
    return dm, b * db


@point_slopes.mistake("inner slope alone", "Your ∂b is the slope of r. What about that of r²?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _summed_slopes(m, b, x, y)[0], -1


@point_slopes.mistake("no slope in b", "Your ∂b is always 0. Does lifting the line leave r alone?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _summed_slopes(m, b, x, y)[0], 0


@point_slopes.mistake(
    "slopes added", "Your ∂b adds the two slopes of the chain. How does the chain rule join them?"
)
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    dm, db = _summed_slopes(m, b, x, y)
    return dm, -db - 1


gradient = Exercise(
    "gradient",
    regression.gradient,
    returns="two numbers, ∂m and ∂b",
    parts=("∂m", "∂b"),
    examples=_EXAMPLES,
    random_case=random_line_and_points,
    questions=_QUESTIONS
    | {"extra division by n": "A mean already divides by n. Do you divide again?"},
    aside=_by_nudging("MSE", len),
)
sse_gradient = Exercise(
    "sse_gradient",
    _summed_slopes,
    returns="two numbers, ∂m and ∂b",
    parts=("∂m", "∂b"),
    examples=_EXAMPLES,
    random_case=random_line_and_points,
    questions=_QUESTIONS | {"extra division by n": "That suits MSE. Does SSE divide by n?"},
    aside=_by_nudging("SSE", lambda x: 1),
)

for _exercise in (point_slopes, gradient, sse_gradient):

    @_exercise.mistake(
        "x in both", "Your ∂b is multiplied by x, as ∂m is. Does x multiply b in the prediction?"
    )
    def _(m: float, b: float, x: Array, y: Array, right: Exercise = _exercise) -> Slopes:
        dm, _ = right.solution(m, b, x, y)
        return dm, dm


def _add_mistakes(exercise: Exercise, divisor: Callable[[Array], int]) -> None:
    """Both gradients go wrong in the same ways. They differ in what the sums are divided by."""
    mistake, right = exercise.mistake, exercise.solution

    @mistake("lost x", "Your ∂m is the same as your ∂b. How far does ŷ move when m rises by 1?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        _, db = right(m, b, x, y)
        return db, db

    @mistake("m for x", "Your ∂m is multiplied by m. How far does ŷ move when m rises by 1?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        _, db = right(m, b, x, y)
        return m * db, db

    @mistake(
        "product of sums",
        "In ∂m you add up x and the residuals apart, and then multiply, so each x meets every "
        "residual. Which residual should it meet?",
    )
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        _, db = right(m, b, x, y)
        return np.sum(x) * db, db

    @mistake(
        "product of means",
        "In ∂m you use the mean of x for every point. Should each residual be multiplied by "
        "the mean, or by its own x?",
    )
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        _, db = right(m, b, x, y)
        return np.mean(x) * db, db

    @mistake("x outside the sum", "Your ∂m has a value for each point. Is x inside the sum?")
    def _(m: float, b: float, x: Array, y: Array) -> tuple[Array, float]:
        _, db = right(m, b, x, y)
        return x * db, db

    @mistake("still squared", "Your residuals are still squared. What is the slope of r²?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return _slopes(_residuals(m, b, x, y) ** 2, x, divisor(x))

    @mistake("lost sign", "You drop each residual's sign. What then tells too high from too low?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return _slopes(np.abs(_residuals(m, b, x, y)), x, divisor(x))

    @mistake("lost intercept", "b plays no part in your residuals. What is the prediction?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return right(m, 0, x, y)

    @mistake("no brackets", "Your residual adds b. How can you take away all of m·x + b?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return right(m, -b, x, y)

    @mistake("x times y alone", "In ∂m, x multiplies only y. How can it multiply all of y − ŷ?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return -2 * np.sum(x * y - (m * x + b)) / divisor(x), right(m, b, x, y)[1]

    @mistake("predictions for residuals", "You use ŷ where the formula has r. What is r?")
    def _(m: float, b: float, x: Array, y: Array) -> Slopes:
        return _slopes(m * x + b, x, divisor(x))

    @mistake("not added up", "You return slopes for each point. What does Σ do with them?")
    def _(m: float, b: float, x: Array, y: Array) -> tuple[Array, Array]:
        each = -2 * _residuals(m, b, x, y) / divisor(x)
        return x * each, each

    @mistake("one slope", "You return ∂m alone. How does a function return two values?")
    def _(m: float, b: float, x: Array, y: Array) -> float:
        return right(m, b, x, y)[0]


_add_mistakes(gradient, len)
_add_mistakes(sse_gradient, lambda x: 1)


@gradient.mistake("n minus 1", "You divide by n − 1. What does MSE divide by?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y), x, len(x) - 1)


@gradient.mistake("always 3", "You always divide by 3. What if there are more points?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y), x, 3)


@gradient.mistake(
    "y for residuals",
    "You use y where the formula has r. They were equal in the table, but are they for any line?",
)
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(y, x, len(x))


@gradient.mistake(
    "slopes of each point",
    "You return slopes for each point. How do they become one ∂m and one ∂b?",
)
def _(m: float, b: float, x: Array, y: Array) -> tuple[Array, Array]:
    each = -2 * _residuals(m, b, x, y)
    return x * each, each


@gradient.mistake("return inside the loop", "Only the first point counts. When does `return` run?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y)[0], x[0], len(x))


@gradient.mistake(
    "totals reset in the loop",
    "Only the last point counts. Does each pass of the loop add to the totals, "
    "or start them afresh?",
)
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y)[-1], x[-1], len(x))


@gradient.mistake("first point skipped", "The first point is left out. Where do indices start?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y)[1:], x[1:], len(x))


@gradient.mistake("last point skipped", "The last point is left out. Where does `range` stop?")
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y)[:-1], x[:-1], len(x))


@gradient.mistake(
    "divided inside the loop",
    "You divide the running totals on every pass, so early points are divided many times. "
    "When should the division happen?",
)
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y) / float(len(x)) ** np.arange(len(x), 0, -1), x)


@gradient.mistake(
    "every pair",
    "You compare each y with every prediction, not only with its own. Is there a loop inside "
    "a loop, or has one array been reshaped into a column?",
)
def _(m: float, b: float, x: Array, y: Array) -> Slopes:
    return _slopes(_residuals(m, b, x, y[:, np.newaxis]), x, len(x) ** 2)
