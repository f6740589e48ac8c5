"""The error function."""

from collections.abc import Callable

import numpy as np

from lessons_lib import regression, validation
from lessons_lib.checking.exercise import Exercise, Slips
from lessons_lib.exercises.shared import (
    miscounted_rows,
    random_line_and_points,
    random_weights_and_columns,
)
from lessons_lib.inputs import Array


def _line_residuals(m: float, b: float, x: Array, y: Array) -> Array:
    return y - regression.predict(m, b, x)


line_residuals = Exercise(
    "line_residuals",
    _line_residuals,
    returns="one residual for each point",
    examples=[(3, 1, [0, 1, 2], [3, 5, 6])],
    random_case=random_line_and_points,
    questions={"wrong sign": "A point above the line has a positive residual. Which comes first?"},
)


@line_residuals.mistake_table
def _(m: float, b: float, x: Array, y: Array) -> Slips:
    return [
        ("lost sign", lambda: np.abs(y - (m * x + b)),
         "No residual of yours is negative. What if a point lies low?"),
        ("squared too soon", lambda: (y - (m * x + b)) ** 2,
         "You square each miss. What is the miss itself?"),
        ("added up", lambda: np.sum(y - (m * x + b)),
         "You add the residuals up. Can you return them all?"),
        ("averaged", lambda: float(np.mean(y - (m * x + b))),
         "That is the mean residual. Can you return them all?"),
        ("predictions", lambda: m * x + b,
         "Those are the predictions. How far is each from its y?"),
        ("x for y", lambda: x - (m * x + b),
         "You compare the predictions with x. What do they predict?"),
        ("x for prediction", lambda: y - x,
         "You take x from y. What does the line say y is?"),
        ("no brackets", lambda: y - m * x + b,
         "You take m·x from y, but then add b. How can you take away all of ŷ?"),
    ]  # fmt: skip


def _score(name: str, solution: Callable[[Array, Array], float], if_divided: str) -> Exercise:
    return Exercise(
        name,
        solution,
        returns="one number",
        # On floats `^` only raises an error. The integers let it be recognised by its result.
        examples=[([3, 5, 7], [2, 7, 4]), (np.array([1, 2, 3]), np.array([4, 5, 6]))],
        random_case=lambda rng: random_weights_and_columns(rng, 0, 2),
        questions={
            "wrong sign": "Can a square, or a sum of squares, be negative?",
            "lost factor 2": "Some books halve the error. Does our formula?",
            "extra division by n": if_divided,
        },
    )


sse = _score(
    "sse", regression.sse, if_divided="That is the mean of the squares. What does Σ ask for?"
)
mse = _score("mse", regression.mse, if_divided="A mean already divides by n. Do you divide again?")


def _add_mistakes(exercise: Exercise, divisor: Callable[[Array], int]) -> None:
    """SSE and MSE go wrong in the same ways. They differ in what the total is divided by."""

    @exercise.mistake_table
    def _(y: Array, y_pred: Array) -> Slips:
        return [
            ("no square", lambda: np.sum(y - y_pred) / divisor(y),
             "You add the residuals as they are, so they cancel. What stops that?"),
            ("square of the sum", lambda: np.sum(y - y_pred) ** 2 / divisor(y),
             "You add the residuals and then square, so they have already cancelled. Which should "
             "happen first?"),
            ("absolute error", lambda: np.sum(np.abs(y - y_pred)) / divisor(y),
             "You add the sizes of the residuals, which is the absolute error. What is the area "
             "of a square with that side?"),
            ("square root", lambda: np.sqrt(regression.sse(y, y_pred) / divisor(y)),
             "You end by taking a square root. Is there one in this formula?"),
            ("caret for power", lambda: np.sum((y - y_pred) ^ 2) / divisor(y),  # type: ignore[operator]
             "In Python `^` is not a power. Which operator is?"),
            ("doubled", lambda: np.sum((y - y_pred) * 2) / divisor(y),
             "You double each residual. How does Python write 'to the power of 2'?"),
            ("no brackets", lambda: np.sum(y - y_pred**2) / divisor(y),
             "Only the prediction is squared. How can you square the residual?"),
            ("difference of squares", lambda: np.sum(y**2 - y_pred**2) / divisor(y),
             "You square, and then subtract. Which should come first?"),
            ("plus for minus", lambda: np.sum((y + y_pred) ** 2) / divisor(y),
             "You add y and its prediction. How do you find the gap between?"),
            ("not added up", lambda: (y - y_pred) ** 2 / divisor(y),
             "You return a value for each point. How do they become one score?"),
            ("variance", lambda: np.var(y - y_pred) * len(y) / divisor(y),
             "You measure the residuals from their own mean, so a line that is too high "
             "everywhere loses nothing. What should they be measured from?"),
            ("every pair", lambda: np.sum((y[:, np.newaxis] - y_pred) ** 2) / divisor(y) ** 2,
             "You compare each y with every prediction, not only with its own. Is there a loop "
             "inside a loop, or has one array been reshaped into a column?"),
            *miscounted_rows(lambda times: times @ (y - y_pred) ** 2 / divisor(y), len(y), {
                "total reset in the loop": "Only the last point counts. Does each pass of the loop "
                    "add to the total, or start it afresh?",
                "first point skipped": "The first point is left out. Where does Python count from?",
                "last point skipped": "The last point is left out. Where does your `range` stop?",
            }),
        ]  # fmt: skip


_add_mistakes(sse, lambda y: 1)
_add_mistakes(mse, len)


@mse.mistake_table
def _(y: Array, y_pred: Array) -> Slips:
    return [
        ("n minus 1", lambda: regression.sse(y, y_pred) / (len(y) - 1),
         "You divide by n − 1. How many squares are you taking the mean of?"),
        ("always 63", lambda: regression.sse(y, y_pred) / 63,
         "You always divide by 63. What if y has another length?"),
        ("square of the mean", lambda: np.mean(y - y_pred) ** 2,
         "You square the mean residual. Which should happen first?"),
        ("squares alone", lambda: (y - y_pred) ** 2,
         "You return every square. How do they become one mean?"),
        ("divided inside the loop",
         lambda: np.sum((y - y_pred) ** 2 / float(len(y)) ** np.arange(len(y), 0, -1)),
         "You divide the running total on every pass, so early points are divided many times. "
         "When should the division happen?"),
    ]  # fmt: skip


rmse = _score(
    "rmse", validation.rmse, if_divided="A mean already divides by n. Do you divide again?"
)


@rmse.mistake_table
def _(y: Array, y_pred: Array) -> Slips:
    return [
        ("root before mean", lambda: float(np.mean(np.abs(y - y_pred))),
         "Each root undoes its own square, so you get the mean size of the residuals. In the "
         "formula, what stands under the root sign?"),
        ("no root", lambda: regression.mse(y, y_pred),
         "That is the MSE, in squared units. What brings the units back?"),
        ("root of the sum", lambda: np.sqrt(regression.sse(y, y_pred)),
         "That is the root of SSE. What does the M in RMSE stand for?"),
        ("divided after the root", lambda: np.sqrt(regression.sse(y, y_pred)) / len(y),
         "You divide by n outside the root. Where does it belong?"),
        ("halved for root", lambda: regression.mse(y, y_pred) / 2,
         "That is half the MSE. If you wrote `** 1 / 2`, which does Python do first?"),
        ("mean before square", lambda: float(np.abs(np.mean(y - y_pred))),
         "You take the mean while the residuals can still cancel. What is it the mean of?"),
        ("no mean", lambda: np.abs(y - y_pred),
         "You return a value for each point. Where has the mean gone?"),
    ]  # fmt: skip
