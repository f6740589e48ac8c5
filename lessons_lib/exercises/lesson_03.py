"""Deriving the gradient."""

from collections.abc import Callable

import numpy as np

from lessons_lib import regression
from lessons_lib.checking.exercise import Exercise, Slips
from lessons_lib.exercises.shared import by_nudging, miscounted_rows, random_line_and_points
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


@slope_in_b.mistake_table
def _(m: float, b: float, x: Array, y: Array, h: float) -> Slips:
    return [
        ("nudged m", lambda: (_error(m + h, b, x, y) - _error(m, b, x, y)) / h,
         "You nudge m and hold b. Which one is this slope about?"),
        ("nudged both", lambda: (_error(m + h, b + h, x, y) - _error(m, b, x, y)) / h,
         "You nudge m as well as b. Which one should be held still?"),
        ("nudged nothing", lambda: 0,
         "Your slope is always 0. What differs after the nudge?"),
        ("nudged down", lambda: (_error(m, b - h, x, y) - _error(m, b, x, y)) / h,
         "You lower b, but divide as if you raised it. Which way is h?"),
        ("backward difference", lambda: _slope_in_b(m, b, x, y, -h),
         "That is a fair estimate, but it nudges b down. Which way does our formula nudge?"),
        ("nudged the error", lambda: 1,
         "Your slope is always 1. Do you nudge b, or the error itself?"),
        ("h for b", lambda: (_error(m, h, x, y) - _error(m, b, x, y)) / h,
         "You put h in place of b. Where is b after a nudge of h?"),
        ("rise alone", lambda: _slope_in_b(m, b, x, y, h) * h,
         "That is the rise in the error. Over what run did it happen?"),
        ("run over rise", lambda: 1 / _slope_in_b(m, b, x, y, h),
         "Your fraction is upside down. Which change belongs on top?"),
        ("rise from zero", lambda: _error(m, b + h, x, y) / h,
         "You divide the new error by h. How much did it change?"),
        ("no brackets", lambda: _error(m, b + h, x, y) - _error(m, b, x, y) / h,
         "Python divides before it subtracts. Where are brackets needed?"),
    ]  # fmt: skip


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


@point_slopes.mistake_table
def _(m: float, b: float, x: Array, y: Array) -> Slips:
    dm, db = _summed_slopes(m, b, x, y)
    return [
        ("b for 1", lambda: (dm, b * db),
         "Your ∂b is multiplied by b. If b rises by 1, how far does r go?"),
        ("inner slope alone", lambda: (_summed_slopes(m, b, x, y)[0], -1),
         "Your ∂b is the slope of r. What about that of r²?"),
        ("no slope in b", lambda: (_summed_slopes(m, b, x, y)[0], 0),
         "Your ∂b is always 0. Does lifting the line leave r alone?"),
        ("slopes added", lambda: (dm, -db - 1),
         "Your ∂b adds the two slopes of the chain. How does the chain rule join them?"),
    ]  # fmt: skip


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
    right = exercise.solution

    @exercise.mistake_table
    def _(m: float, b: float, x: Array, y: Array) -> Slips:
        _, db = right(m, b, x, y)
        each = -2 * _residuals(m, b, x, y) / divisor(x)
        return [
            ("lost x", lambda: (db, db),
             "Your ∂m is the same as your ∂b. How far does ŷ move when m rises by 1?"),
            ("m for x", lambda: (m * db, db),
             "Your ∂m is multiplied by m. How far does ŷ move when m rises by 1?"),
            ("product of sums", lambda: (np.sum(x) * db, db),
             "In ∂m you add up x and the residuals apart, and then multiply, so each x meets "
             "every residual. Which residual should it meet?"),
            ("product of means", lambda: (np.mean(x) * db, db),
             "In ∂m you use the mean of x for every point. Should each residual be multiplied by "
             "the mean, or by its own x?"),
            ("x outside the sum", lambda: (x * db, db),
             "Your ∂m has a value for each point. Is x inside the sum?"),
            ("still squared", lambda: _slopes(_residuals(m, b, x, y) ** 2, x, divisor(x)),
             "Your residuals are still squared. What is the slope of r²?"),
            ("lost sign", lambda: _slopes(np.abs(_residuals(m, b, x, y)), x, divisor(x)),
             "You drop each residual's sign. What then tells too high from too low?"),
            ("lost intercept", lambda: right(m, 0, x, y),
             "b plays no part in your residuals. What is the prediction?"),
            ("no brackets", lambda: right(m, -b, x, y),
             "Your residual adds b. How can you take away all of m·x + b?"),
            ("x times y alone",
             lambda: (-2 * np.sum(x * y - (m * x + b)) / divisor(x), right(m, b, x, y)[1]),
             "In ∂m, x multiplies only y. How can it multiply all of y − ŷ?"),
            ("predictions for residuals", lambda: _slopes(m * x + b, x, divisor(x)),
             "You use ŷ where the formula has r. What is r?"),
            ("not added up", lambda: (x * each, each),
             "You return slopes for each point. What does Σ do with them?"),
            ("one slope", lambda: right(m, b, x, y)[0],
             "You return ∂m alone. How does a function return two values?"),
        ]  # fmt: skip


_add_mistakes(gradient, len)
_add_mistakes(sse_gradient, lambda x: 1)


@gradient.mistake_table
def _(m: float, b: float, x: Array, y: Array) -> Slips:
    each = -2 * _residuals(m, b, x, y)
    return [
        ("n minus 1", lambda: _slopes(_residuals(m, b, x, y), x, len(x) - 1),
         "You divide by n − 1. What does MSE divide by?"),
        ("always 3", lambda: _slopes(_residuals(m, b, x, y), x, 3),
         "You always divide by 3. What if there are more points?"),
        ("y for residuals", lambda: _slopes(y, x, len(x)),
         "You use y where the formula has r. They were equal in the table, but are they for any "
         "line?"),
        ("slopes of each point", lambda: (x * each, each),
         "You return slopes for each point. How do they become one ∂m and one ∂b?"),
        *miscounted_rows(lambda times: _slopes(times * _residuals(m, b, x, y), x, len(x)), len(x), {
            "totals reset in the loop": "Only the last point counts. Does each pass of the loop "
                "add to the totals, or start them afresh?",
            "first point skipped": "The first point is left out. Where do indices start?",
            "last point skipped": "The last point is left out. Where does `range` stop?",
        }),
        ("divided inside the loop",
         lambda: _slopes(_residuals(m, b, x, y) / float(len(x)) ** np.arange(len(x), 0, -1), x),
         "You divide the running totals on every pass, so early points are divided many times. "
         "When should the division happen?"),
        ("every pair", lambda: _slopes(_residuals(m, b, x, y[:, np.newaxis]), x, len(x) ** 2),
         "You compare each y with every prediction, not only with its own. Is there a loop inside "
         "a loop, or has one array been reshaped into a column?"),
    ]  # fmt: skip
