"""The error function."""

from collections.abc import Callable

import numpy as np

from lessons_lib import regression
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.inputs import Array


def random_line_and_points(rng: np.random.Generator) -> Case:
    """Return (m, b, x, y)."""
    m, b = rng.uniform(-5, 5, 2).round(2).tolist()
    return m, b, *_random_columns(rng)


def _random_columns(rng: np.random.Generator) -> Case:
    return tuple(rng.uniform(-9, 9, (2, rng.integers(4, 8))).round(2))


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


@line_residuals.mistake("lost sign", "No residual of yours is negative. What if a point lies low?")
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return np.abs(y - (m * x + b))


@line_residuals.mistake("squared too soon", "You square each miss. What is the miss itself?")
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return (y - (m * x + b)) ** 2


@line_residuals.mistake("added up", "You add the residuals up. Can you return them all?")
def _(m: float, b: float, x: Array, y: Array) -> float:
    return np.sum(y - (m * x + b))


@line_residuals.mistake("averaged", "That is the mean residual. Can you return them all?")
def _(m: float, b: float, x: Array, y: Array) -> float:
    return float(np.mean(y - (m * x + b)))


@line_residuals.mistake("predictions", "Those are the predictions. How far is each from its y?")
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return m * x + b


@line_residuals.mistake("x for y", "You compare the predictions with x. What do they predict?")
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return x - (m * x + b)


@line_residuals.mistake("x for prediction", "You take x from y. What does the line say y is?")
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return y - x


@line_residuals.mistake(
    "no brackets", "You take m·x from y, but then add b. How can you take away all of ŷ?"
)
def _(m: float, b: float, x: Array, y: Array) -> Array:
    return y - m * x + b


def _score(name: str, solution: Callable[[Array, Array], float], if_divided: str) -> Exercise:
    return Exercise(
        name,
        solution,
        returns="one number",
        # On floats `^` only raises an error. The integers let it be recognised by its result.
        examples=[([3, 5, 7], [2, 7, 4]), (np.array([1, 2, 3]), np.array([4, 5, 6]))],
        random_case=_random_columns,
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
    mistake = exercise.mistake

    @mistake("no square", "You add the residuals as they are, so they cancel. What stops that?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum(y - y_pred) / divisor(y)

    @mistake(
        "square of the sum",
        "You add the residuals and then square, so they have already cancelled. "
        "Which should happen first?",
    )
    def _(y: Array, y_pred: Array) -> float:
        return np.sum(y - y_pred) ** 2 / divisor(y)

    @mistake(
        "absolute error",
        "You add the sizes of the residuals, which is the absolute error. "
        "What is the area of a square with that side?",
    )
    def _(y: Array, y_pred: Array) -> float:
        return np.sum(np.abs(y - y_pred)) / divisor(y)

    @mistake("square root", "You end by taking a square root. Is there one in this formula?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sqrt(regression.sse(y, y_pred) / divisor(y))

    @mistake("caret for power", "In Python `^` is not a power. Which operator is?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum((y - y_pred) ^ 2) / divisor(y)  # type: ignore[operator]

    @mistake("doubled", "You double each residual. How does Python write 'to the power of 2'?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum((y - y_pred) * 2) / divisor(y)

    @mistake("no brackets", "Only the prediction is squared. How can you square the residual?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum(y - y_pred**2) / divisor(y)

    @mistake("difference of squares", "You square, and then subtract. Which should come first?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum(y**2 - y_pred**2) / divisor(y)

    @mistake("plus for minus", "You add y and its prediction. How do you find the gap between?")
    def _(y: Array, y_pred: Array) -> float:
        return np.sum((y + y_pred) ** 2) / divisor(y)

    @mistake("not added up", "You return a value for each point. How do they become one score?")
    def _(y: Array, y_pred: Array) -> Array:
        return (y - y_pred) ** 2 / divisor(y)

    @mistake(
        "variance",
        "You measure the residuals from their own mean, so a line that is too high everywhere "
        "loses nothing. What should they be measured from?",
    )
    def _(y: Array, y_pred: Array) -> float:
        return np.var(y - y_pred) * len(y) / divisor(y)

    @mistake(
        "every pair",
        "You compare each y with every prediction, not only with its own. Is there a loop "
        "inside a loop, or has one array been reshaped into a column?",
    )
    def _(y: Array, y_pred: Array) -> float:
        return np.sum((y[:, np.newaxis] - y_pred) ** 2) / divisor(y) ** 2

    @mistake("return inside the loop", "Only the first point counts. When does `return` run?")
    def _(y: Array, y_pred: Array) -> float:
        return (y[0] - y_pred[0]) ** 2 / divisor(y)

    @mistake(
        "total reset in the loop",
        "Only the last point counts. Does each pass of the loop add to the total, "
        "or start it afresh?",
    )
    def _(y: Array, y_pred: Array) -> float:
        return (y[-1] - y_pred[-1]) ** 2 / divisor(y)

    @mistake("first point skipped", "The first point is left out. Where does Python count from?")
    def _(y: Array, y_pred: Array) -> float:
        return regression.sse(y[1:], y_pred[1:]) / divisor(y)

    @mistake("last point skipped", "The last point is left out. Where does your `range` stop?")
    def _(y: Array, y_pred: Array) -> float:
        return regression.sse(y[:-1], y_pred[:-1]) / divisor(y)


_add_mistakes(sse, lambda y: 1)
_add_mistakes(mse, len)


@mse.mistake("n minus 1", "You divide by n − 1. How many squares are you taking the mean of?")
def _(y: Array, y_pred: Array) -> float:
    return regression.sse(y, y_pred) / (len(y) - 1)


@mse.mistake("always 63", "You always divide by 63. What if y has another length?")
def _(y: Array, y_pred: Array) -> float:
    return regression.sse(y, y_pred) / 63


@mse.mistake("square of the mean", "You square the mean residual. Which should happen first?")
def _(y: Array, y_pred: Array) -> float:
    return np.mean(y - y_pred) ** 2


@mse.mistake("squares alone", "You return every square. How do they become one mean?")
def _(y: Array, y_pred: Array) -> Array:
    return (y - y_pred) ** 2


@mse.mistake(
    "divided inside the loop",
    "You divide the running total on every pass, so early points are divided many times. "
    "When should the division happen?",
)
def _(y: Array, y_pred: Array) -> float:
    return np.sum((y - y_pred) ** 2 / float(len(y)) ** np.arange(len(y), 0, -1))


def _rmse(y: Array, y_pred: Array) -> float:
    return np.sqrt(regression.mse(y, y_pred))


rmse = _score("rmse", _rmse, if_divided="A mean already divides by n. Do you divide again?")


@rmse.mistake(
    "root before mean",
    "Each root undoes its own square, so you get the mean size of the residuals. "
    "In the formula, what stands under the root sign?",
)
def _(y: Array, y_pred: Array) -> float:
    return float(np.mean(np.abs(y - y_pred)))


@rmse.mistake("no root", "That is the MSE, in squared units. What brings the units back?")
def _(y: Array, y_pred: Array) -> float:
    return regression.mse(y, y_pred)


@rmse.mistake("root of the sum", "That is the root of SSE. What does the M in RMSE stand for?")
def _(y: Array, y_pred: Array) -> float:
    return np.sqrt(regression.sse(y, y_pred))


@rmse.mistake("divided after the root", "You divide by n outside the root. Where does it belong?")
def _(y: Array, y_pred: Array) -> float:
    return np.sqrt(regression.sse(y, y_pred)) / len(y)


@rmse.mistake(
    "halved for root", "That is half the MSE. If you wrote `** 1 / 2`, which does Python do first?"
)
def _(y: Array, y_pred: Array) -> float:
    return regression.mse(y, y_pred) / 2


@rmse.mistake(
    "mean before square",
    "You take the mean while the residuals can still cancel. What is it the mean of?",
)
def _(y: Array, y_pred: Array) -> float:
    return float(np.abs(np.mean(y - y_pred)))


@rmse.mistake("no mean", "You return a value for each point. Where has the mean gone?")
def _(y: Array, y_pred: Array) -> Array:
    return np.abs(y - y_pred)
