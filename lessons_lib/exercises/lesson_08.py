"""The matrix form."""

import numpy as np

from lessons_lib import regression
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.exercises.nudging import by_nudging
from lessons_lib.inputs import Array
from lessons_lib.learner_code import Function

_THREE_POINTS = ([[1, 1], [1, 2], [1, 3]], [3, 5, 7])
_TWO_FEATURES = ([[1, 0, 1], [1, 2, 0], [1, 1, 3], [1, -1, 2]], [4, 1, 9, 2])
# With as many rows as columns, a mistake in the shapes runs, so that it can be recognised.
_SQUARE = ([[1, 2], [1, 5]], [3, 4])


def _table(rng: np.random.Generator) -> tuple[Array, Array]:
    rows, features = rng.integers((6, 1), (9, 5))
    X = regression.with_ones(rng.uniform(-2, 2, (rows, features)).round(1))
    return X, rng.uniform(-9, 9, rows).round(1)


def _weights_and_table(rng: np.random.Generator) -> Case:
    X, y = _table(rng)
    return rng.uniform(-3, 3, len(X.T)).round(1), X, y


def _dot(row: Array, w: Array) -> float:
    return float(row @ w)


dot = Exercise(
    "dot",
    _dot,
    returns="one number",
    examples=[([1, 3], [5, 2]), ([1, 2, 4], [10, 3, -2]), ([2, 3], [4, 1])],
    random_case=lambda rng: tuple(rng.uniform(-9, 9, (2, rng.integers(2, 8))).round(1)),
)


@dot.mistake(
    "last product only",
    "Only the last product survives. Does each pass add to the total, or replace it?",
)
def _(row: Array, w: Array) -> float:
    return row[-1] * w[-1]


@dot.mistake("first product only", "Only the first product counts. Is `return` inside the loop?")
def _(row: Array, w: Array) -> float:
    return row[0] * w[0]


@dot.mistake("pairs added", "You add each value to its weight. What does m·x do with the two?")
def _(row: Array, w: Array) -> float:
    return np.sum(row + w)


@dot.mistake("products not summed", "You return several products. How do they make one number?")
def _(row: Array, w: Array) -> Array:
    return row * w


@dot.mistake(
    "whole arrays in the loop",
    "Each pass adds all the products, as an array. How do you pick out number j from each?",
)
def _(row: Array, w: Array) -> Array:
    return len(w) * row * w


@dot.mistake(
    "sums multiplied", "Every value meets every weight. Which one weight belongs to each value?"
)
def _(row: Array, w: Array) -> float:
    return row.sum() * w.sum()


@dot.mistake("first pair skipped", "The first pair is left out, and b with it. Where does j start?")
def _(row: Array, w: Array) -> float:
    return _dot(row[1:], w[1:])


@dot.mistake(
    "intercept added again", "You add w[0] as well as its product. What is the 1 in the row for?"
)
def _(row: Array, w: Array) -> float:
    return row @ w + w[0]


@dot.mistake(
    "total counted twice", "`+=` already keeps the old total. Do you add it on the right as well?"
)
def _(row: Array, w: Array) -> float:
    return float((row * w) @ 2.0 ** np.arange(len(w))[::-1])


def _matrix_mse(w: Array, X: Array, y: Array) -> float:
    return float(np.mean((y - X @ w) ** 2))


def _by_nudging(w: Array, X: Array, y: Array) -> str:
    return by_nudging("MSE", lambda nudged: _matrix_mse(nudged, X, y), w)


matrix_gradient = Exercise(
    "matrix_gradient",
    regression.matrix_gradient,
    returns="one number for each weight, in an array of the same shape as w",
    examples=[([0, 0], *_THREE_POINTS), ([2, 1, -1], *_TWO_FEATURES), ([2, -1], *_SQUARE)],
    random_case=_weights_and_table,
    questions={
        "wrong sign": "Is your residual y − ŷ, and does the formula's minus sign appear once?",
        "lost factor 2": "What does differentiating a square bring down?",
        "sum for mean": "`@` adds up over the rows. What turns that sum into a mean?",
        "extra division by n": "`@` adds up over the rows. Do you divide by n more than once?",
    },
    aside=_by_nudging,
)
# Each wrong formula takes X and the residuals.
_WRONG_GRADIENTS: dict[str, tuple[str, Function]] = {
    "no transpose": (
        "You multiply the rows of X by the residuals. Which way must X lie for each of its "
        "columns to meet them?",
        lambda X, r: -2 / len(r) * X @ r,
    ),
    "products not summed": (
        "`*` multiplies number by number, and leaves a whole table. Which operator also adds up?",
        lambda X, r: -2 / len(r) * X.T * r,
    ),
    "star without transpose": (
        "`X * r` tries to pair the residuals with the numbers along each row. Which operator "
        "takes dot products, and which way must X lie?",
        lambda X, r: -2 / len(r) * X * r,
    ),
    "summed to one number": (
        "You add all the partial derivatives into one number. How many should there be?",
        lambda X, r: -2 / len(r) * np.sum(X.T @ r),
    ),
    "averaged to one number": (
        "You average all the partial derivatives into one number. How many should there be?",
        lambda X, r: -2 * np.mean(X.T * r),
    ),
    "mean of the sums": (
        "`@` has already added up the rows, so your mean runs over the weights and leaves one "
        "number. What should the sums be divided by?",
        lambda X, r: -2 * np.mean(X.T @ r),
    ),
    "columns for rows": (
        "You divide by the number of weights. What does n count?",
        lambda X, r: -2 / X.shape[1] * X.T @ r,
    ),
    "cells for rows": (
        "You divide by the number of cells in X, which is what `.size` gives. What does n count?",
        lambda X, r: -2 / X.size * X.T @ r,
    ),
    "residuals squared": (
        "Your residuals are squared, so they have lost their signs. What is left of r² once it is "
        "differentiated?",
        lambda X, r: -2 / len(r) * X.T @ r**2,
    ),
    "intercept left out": (
        "The derivative for b is missing. Which column of X gives it?",
        lambda X, r: -2 / len(r) * X.T[1:] @ r,
    ),
    "intercept last": (
        "The derivative for b comes last in your result. Where is b in w?",
        lambda X, r: np.roll(-2 / len(r) * X.T @ r, -1),
    ),
    "column for vector": (
        "Your numbers are right, but they stand in a 2-D column. What shape does w have?",
        lambda X, r: -2 / len(r) * X.T @ r[:, np.newaxis],
    ),
}
for _name, (_message, _formula) in _WRONG_GRADIENTS.items():
    matrix_gradient.mistake(_name, _message)(lambda w, X, y, f=_formula: f(X, y - X @ w))


@matrix_gradient.mistake(
    "target for residuals", "w plays no part in your result. What should Xᵀ multiply?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ y


@matrix_gradient.mistake(
    "predictions for residuals", "y plays no part in your result. What should Xᵀ multiply?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ (X @ w)


@matrix_gradient.mistake(
    "star for predictions", "`X * w` leaves a table of products. What adds each row into one ŷ?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ (y - X * w)


@matrix_gradient.mistake(
    "weights on the left", "`w @ X` pairs w with each column of X. What should w be paired with?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ (y - w @ X)


@matrix_gradient.mistake(
    "no brackets", "Xᵀ multiplies y alone, and Xw is subtracted afterwards. Where do brackets go?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ y - X @ w


@matrix_gradient.mistake(
    "intercept added again", "Your predictions hold b twice. What does the column of ones do?"
)
def _(w: Array, X: Array, y: Array) -> Array:
    return regression.matrix_gradient(w, X, y - w[0])


@matrix_gradient.mistake(
    "column minus vector",
    "A column and a vector meet in your subtraction, and make a table of n × n residuals. What "
    "shapes are y and your predictions?",
)
def _(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ (y - X @ w[:, np.newaxis])


def _repeat(update: Function, w: Array, steps: int) -> Array:
    for _ in range(steps):
        w = update(w)
    return w


def _descent(X: Array, y: Array, rate: float, steps: int, start: Array | None = None) -> Array:
    start = np.zeros(X.shape[1]) if start is None else start
    return _repeat(lambda w: w - rate * regression.matrix_gradient(w, X, y), start, steps)


def _matrix_descent(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, steps)


matrix_descent = Exercise(
    "matrix_descent",
    _matrix_descent,
    returns="one weight for each column of X",
    examples=[
        (*_THREE_POINTS, 0.1, 1),
        (*_THREE_POINTS, 0.1, 2),
        (*_TWO_FEATURES, 0.1, 3),
        (*_SQUARE, 0.01, 2),
    ],
    random_case=lambda rng: (*_table(rng), 0.05, int(rng.integers(2, 30))),
)


@matrix_descent.mistake(
    "uphill", "Your steps go the way that the gradient points. Does the loss rise or fall that way?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, -rate, steps)


@matrix_descent.mistake("lost rate", "You step by the whole gradient. What sets a step's size?")
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, 1, steps)


@matrix_descent.mistake(
    "divided by n again", "Your steps are n times too small. Is the gradient not a mean already?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate / len(y), steps)


@matrix_descent.mistake(
    "one step only",
    "You get no further than one step. Is there a loop, with the starting w before it and "
    "`return` after it?",
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, 1)


@matrix_descent.mistake("a step too few", "You stop one step early. Where does your range start?")
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, steps - 1)


@matrix_descent.mistake("a step too many", "You take one extra step. Where does your range end?")
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, steps + 1)


@matrix_descent.mistake(
    "stale gradient", "Every step uses the first gradient. Is it still right once w has moved?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return steps * _descent(X, y, rate, 1)


@matrix_descent.mistake(
    "weights never change", "Your weights stay at zero. Is each step's result stored back in w?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return np.zeros(X.shape[1])


@matrix_descent.mistake(
    "step for weights", "Each pass replaces w by the step alone. Where does a step start from?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _repeat(lambda w: _descent(X, y, rate, 1, w) - w, np.zeros(X.shape[1]), steps)


@matrix_descent.mistake("start at ones", "Your weights start at 1. Where were they to start?")
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, steps, np.ones(X.shape[1]))


@matrix_descent.mistake(
    "a weight for each row", "You make a weight for each row of X. What does a weight belong to?"
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _descent(X, y, rate, steps, np.zeros(len(X)))


def _with_fixed_size(size: int) -> Function:
    return lambda X, y, rate, steps: _descent(X, y, rate, steps, np.zeros(size))


for _size, _word in [(2, "two"), (3, "three"), (4, "four")]:
    matrix_descent.mistake(
        f"always {_word} weights", f"You always make {_word} weights. What says how many X needs?"
    )(_with_fixed_size(_size))


@matrix_descent.mistake(
    "integer weights",
    "Your w is an array of integers, which drops the decimals of whatever is stored in it. How "
    "can you start with an array of floats?",
)
def _(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _repeat(lambda w: np.trunc(_descent(X, y, rate, 1, w)), np.zeros(X.shape[1]), steps)


matrix_mse = Exercise(
    "matrix_mse",
    _matrix_mse,
    returns="one number",
    examples=[([1, 2], *_THREE_POINTS), ([2, 1, -1], *_TWO_FEATURES), ([2, -1], *_SQUARE)],
    random_case=_weights_and_table,
)


@matrix_mse.mistake(
    "column minus vector",
    "Every y is being compared with every prediction, and not just with its own. What shape are "
    "your residuals, and what shape should they be?",
)
def _(w: Array, X: Array, y: Array) -> float:
    return np.mean(np.subtract.outer(y, X @ w) ** 2)


@matrix_mse.mistake(
    "star for predictions", "`X * w` leaves a table of products. What adds each row into one ŷ?"
)
def _(w: Array, X: Array, y: Array) -> float:
    return float(np.mean((y - X * w) ** 2))


@matrix_mse.mistake("root taken", "That is the RMSE. Does the MSE take a square root?")
def _(w: Array, X: Array, y: Array) -> float:
    return _matrix_mse(w, X, y) ** 0.5


@matrix_mse.mistake(
    "mean before square", "You square the mean residual, in which misses cancel. Which comes first?"
)
def _(w: Array, X: Array, y: Array) -> float:
    return float(np.mean(y - X @ w) ** 2)


def _normal_equations(X: Array, y: Array) -> Array:
    return regression.least_squares(X[:, 1:], y).weights


normal_equations = Exercise(
    "normal_equations",
    _normal_equations,
    returns="one weight for each column of X",
    examples=[_THREE_POINTS, _TWO_FEATURES, _SQUARE],
    random_case=_table,
    questions=dict.fromkeys(
        ["wrong sign", "lost factor 2", "extra factor 2", "sum for mean", "extra division by n"],
        "The −2/n drops out of both sides. Is part of it still on one side?",
    ),
)
_WRONG_SOLUTIONS: dict[str, tuple[str, Function]] = {
    "divided by a matrix": (
        "`/` divides number by number, and cannot undo a matrix product. Which function can?",
        lambda X, y: (X.T @ y) / (X.T @ X),
    ),
    "reciprocals for inverse": (
        "You take 1 over each number of XᵀX, which does not undo a matrix product. Which function "
        "solves A @ w = c?",
        lambda X, y: (X.T @ X) ** -1 @ X.T @ y,
    ),
    "multiplied, not solved": (
        "You multiply Xᵀy by XᵀX. In the equation, what does XᵀX multiply?",
        lambda X, y: X.T @ X @ X.T @ y,
    ),
    "right side alone": (
        "That is Xᵀy, the right side of the equation. What stands between it and w?",
        lambda X, y: X.T @ y,
    ),
    "solved without transposes": (
        "You ask for Xw = y, a fit through every point, and that rarely exists. What multiplies "
        "both sides in the normal equations?",
        np.linalg.solve,
    ),
    "bare target": (
        "Your right side is y, with a number for each row. How many equations are there?",
        lambda X, y: np.linalg.solve(X.T @ X, y),
    ),
    "transpose on the wrong side": (
        "XXᵀ has a row for each case, and is not the same as XᵀX. Which has one for each weight?",
        lambda X, y: np.linalg.solve(X @ X.T, X.T @ y),
    ),
    "star for product": (
        "`X.T * X` multiplies number by number. Which operator takes dot products?",
        lambda X, y: np.linalg.solve(X.T * X, X.T @ y),
    ),
}
for _name, (_message, _formula) in _WRONG_SOLUTIONS.items():
    normal_equations.mistake(_name, _message)(_formula)
