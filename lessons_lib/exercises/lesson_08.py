"""The matrix form."""

from functools import partial

import numpy as np

from lessons_lib import regression
from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.checking.learner_code import Function
from lessons_lib.exercises.shared import by_nudging, miscounted_steps
from lessons_lib.inputs import Array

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


@dot.mistake_table
def _(row: Array, w: Array) -> Slips:
    return [
        ("last product only", lambda: row[-1] * w[-1],
         "Only the last product survives. Does each pass add to the total, or replace it?"),
        ("first product only", lambda: row[0] * w[0],
         "Only the first product counts. Is `return` inside the loop?"),
        ("pairs added", lambda: np.sum(row + w),
         "You add each value to its weight. What does m·x do with the two?"),
        ("products not summed", lambda: row * w,
         "You return several products. How do they make one number?"),
        ("whole arrays in the loop", lambda: len(w) * row * w,
         "Each pass adds all the products, as an array. How do you pick out number j from each?"),
        ("sums multiplied", lambda: row.sum() * w.sum(),
         "Every value meets every weight. Which one weight belongs to each value?"),
        ("first pair skipped", lambda: _dot(row[1:], w[1:]),
         "The first pair is left out, and b with it. Where does j start?"),
        ("intercept added again", lambda: row @ w + w[0],
         "You add w[0] as well as its product. What is the 1 in the row for?"),
        ("total counted twice", lambda: float((row * w) @ 2.0 ** np.arange(len(w))[::-1]),
         "`+=` already keeps the old total. Do you add it on the right as well?"),
    ]  # fmt: skip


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


@matrix_gradient.mistake_table
def _(w: Array, X: Array, y: Array) -> Slips:
    r = y - X @ w
    return [
        ("no transpose", lambda: -2 / len(r) * X @ r,
         "You multiply the rows of X by the residuals. Which way must X lie for each of its "
         "columns to meet them?"),
        ("products not summed", lambda: -2 / len(r) * X.T * r,
         "`*` multiplies number by number, and leaves a whole table. Which operator also adds up?"),
        ("star without transpose", lambda: -2 / len(r) * X * r,
         "`X * r` tries to pair the residuals with the numbers along each row. Which operator "
         "takes dot products, and which way must X lie?"),
        ("summed to one number", lambda: -2 / len(r) * np.sum(X.T @ r),
         "You add all the partial derivatives into one number. How many should there be?"),
        ("averaged to one number", lambda: -2 * np.mean(X.T * r),
         "You average all the partial derivatives into one number. How many should there be?"),
        ("mean of the sums", lambda: -2 * np.mean(X.T @ r),
         "`@` has already added up the rows, so your mean runs over the weights and leaves one "
         "number. What should the sums be divided by?"),
        ("columns for rows", lambda: -2 / X.shape[1] * X.T @ r,
         "You divide by the number of weights. What does n count?"),
        ("cells for rows", lambda: -2 / X.size * X.T @ r,
         "You divide by the number of cells in X, which is what `.size` gives. What does n count?"),
        ("residuals squared", lambda: -2 / len(r) * X.T @ r**2,
         "Your residuals are squared, so they have lost their signs. What is left of r² once it "
         "is differentiated?"),
        ("intercept left out", lambda: -2 / len(r) * X.T[1:] @ r,
         "The derivative for b is missing. Which column of X gives it?"),
        ("intercept last", lambda: np.roll(-2 / len(r) * X.T @ r, -1),
         "The derivative for b comes last in your result. Where is b in w?"),
        ("column for vector", lambda: -2 / len(r) * X.T @ r[:, np.newaxis],
         "Your numbers are right, but they stand in a 2-D column. What shape does w have?"),
        ("target for residuals", lambda: -2 / len(y) * X.T @ y,
         "w plays no part in your result. What should Xᵀ multiply?"),
        ("predictions for residuals", lambda: -2 / len(y) * X.T @ (X @ w),
         "y plays no part in your result. What should Xᵀ multiply?"),
        ("star for predictions", lambda: -2 / len(y) * X.T @ (y - X * w),
         "`X * w` leaves a table of products. What adds each row into one ŷ?"),
        ("weights on the left", lambda: -2 / len(y) * X.T @ (y - w @ X),
         "`w @ X` pairs w with each column of X. What should w be paired with?"),
        ("no brackets", lambda: -2 / len(y) * X.T @ y - X @ w,
         "Xᵀ multiplies y alone, and Xw is subtracted afterwards. Where do brackets go?"),
        ("intercept added again", lambda: regression.matrix_gradient(w, X, y - w[0]),
         "Your predictions hold b twice. What does the column of ones do?"),
        ("column minus vector", lambda: -2 / len(y) * X.T @ (y - X @ w[:, np.newaxis]),
         "A column and a vector meet in your subtraction, and make a table of n × n residuals. "
         "What shapes are y and your predictions?"),
    ]  # fmt: skip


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


@matrix_descent.mistake_table
def _(X: Array, y: Array, rate: float, steps: int) -> Slips:
    zeros, one_step = np.zeros(X.shape[1]), partial(_descent, X, y, rate, 1)
    return [
        ("uphill", lambda: _descent(X, y, -rate, steps),
         "Your steps go the way that the gradient points. Does the loss rise or fall that way?"),
        ("lost rate", lambda: _descent(X, y, 1, steps),
         "You step by the whole gradient. What sets a step's size?"),
        ("divided by n again", lambda: _descent(X, y, rate / len(y), steps),
         "Your steps are n times too small. Is the gradient not a mean already?"),
        *miscounted_steps(partial(_descent, X, y, rate), steps, {
            "one step only": "You get no further than one step. Is there a loop, with the starting "
                "w before it and `return` after it?",
            "a step too few": "You stop one step early. Where does your range start?",
            "a step too many": "You take one extra step. Where does your range end?",
        }),
        ("stale gradient", lambda: steps * _descent(X, y, rate, 1),
         "Every step uses the first gradient. Is it still right once w has moved?"),
        ("weights never change", lambda: zeros,
         "Your weights stay at zero. Is each step's result stored back in w?"),
        ("step for weights",
         lambda: _repeat(lambda w: one_step(w) - w, zeros, steps),
         "Each pass replaces w by the step alone. Where does a step start from?"),
        ("start at ones", lambda: _descent(X, y, rate, steps, np.ones(X.shape[1])),
         "Your weights start at 1. Where were they to start?"),
        ("a weight for each row", lambda: _descent(X, y, rate, steps, np.zeros(len(X))),
         "You make a weight for each row of X. What does a weight belong to?"),
        ("integer weights",
         lambda: _repeat(lambda w: np.trunc(one_step(w)), zeros, steps),
         "Your w is an array of integers, which drops the decimals of whatever is stored in it. "
         "How can you start with an array of floats?"),
    ]  # fmt: skip


def _with_fixed_size(size: int) -> Function:
    return lambda X, y, rate, steps: _descent(X, y, rate, steps, np.zeros(size))


for _size, _word in [(2, "two"), (3, "three"), (4, "four")]:
    matrix_descent.mistake(
        f"always {_word} weights", f"You always make {_word} weights. What says how many X needs?"
    )(_with_fixed_size(_size))


matrix_mse = Exercise(
    "matrix_mse",
    _matrix_mse,
    returns="one number",
    examples=[([1, 2], *_THREE_POINTS), ([2, 1, -1], *_TWO_FEATURES), ([2, -1], *_SQUARE)],
    random_case=_weights_and_table,
)


@matrix_mse.mistake_table
def _(w: Array, X: Array, y: Array) -> Slips:
    return [
        ("column minus vector", lambda: np.mean(np.subtract.outer(y, X @ w) ** 2),
         "Every y is being compared with every prediction, and not just with its own. What shape "
         "are your residuals, and what shape should they be?"),
        ("star for predictions", lambda: float(np.mean((y - X * w) ** 2)),
         "`X * w` leaves a table of products. What adds each row into one ŷ?"),
        ("root taken", lambda: _matrix_mse(w, X, y) ** 0.5,
         "That is the RMSE. Does the MSE take a square root?"),
        ("mean before square", lambda: float(np.mean(y - X @ w) ** 2),
         "You square the mean residual, in which misses cancel. Which comes first?"),
    ]  # fmt: skip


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


@normal_equations.mistake_table
def _(X: Array, y: Array) -> Slips:
    return [
        ("divided by a matrix", lambda: (X.T @ y) / (X.T @ X),
         "`/` divides number by number, and cannot undo a matrix product. Which function can?"),
        ("reciprocals for inverse", lambda: (X.T @ X) ** -1 @ X.T @ y,
         "You take 1 over each number of XᵀX, which does not undo a matrix product. Which "
         "function solves A @ w = c?"),
        ("multiplied, not solved", lambda: X.T @ X @ X.T @ y,
         "You multiply Xᵀy by XᵀX. In the equation, what does XᵀX multiply?"),
        ("right side alone", lambda: X.T @ y,
         "That is Xᵀy, the right side of the equation. What stands between it and w?"),
        ("solved without transposes", lambda: np.linalg.solve(X, y),
         "You ask for Xw = y, a fit through every point, and that rarely exists. What multiplies "
         "both sides in the normal equations?"),
        ("bare target", lambda: np.linalg.solve(X.T @ X, y),
         "Your right side is y, with a number for each row. How many equations are there?"),
        ("transpose on the wrong side", lambda: np.linalg.solve(X @ X.T, X.T @ y),
         "XXᵀ has a row for each case, and is not the same as XᵀX. Which has one for each weight?"),
        ("star for product", lambda: np.linalg.solve(X.T * X, X.T @ y),
         "`X.T * X` multiplies number by number. Which operator takes dot products?"),
    ]  # fmt: skip
