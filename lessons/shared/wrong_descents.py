"""Ways to go wrong in a descent, written once for a line, a plane and a matrix."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from coursekit.checking.exercise import Exercise, Mistake
from lessons_lib.inputs import Array

# The first weights, a column for each weight, the targets, the rate and the number of steps.
Problem = tuple[Array, Array, Array, float, int]


def _gradient(w: Array, X: Array, y: Array) -> Array:
    return -2 / len(y) * X.T @ (y - X @ w)


def _row_by_row(w: Array, X: Array, y: Array, rate: float, steps: int, share: bool) -> Array:
    for _ in range(steps):
        for row, target in zip(X, y, strict=True):
            w = w + 2 * rate * (target - row @ w) * row / (len(y) if share else 1)
    return w


def _never_reset(w: Array, X: Array, y: Array, rate: float, steps: int, share: bool) -> Array:
    total = np.zeros(len(w))
    for _ in range(steps):
        total = total / (len(y) if share else 1) + _gradient(w, X, y)
        w = w - rate * total
    return w


def _old_residuals(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    return w - steps * rate * _gradient(w, X, y)


def _same_for_all(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    for _ in range(steps):
        w = w + 2 * rate * np.mean(y - X @ w)
    return w


def _unmoved(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    return w


def _from_zero(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    w = np.zeros(len(w))
    for _ in range(steps):
        w = w - rate * _gradient(w, X, y)
    return w


def _exact(w: Array, X: Array, y: Array, rate: float, steps: int) -> Array:
    return np.linalg.pinv(X) @ y


_ROW_BY_ROW = (
    "Your result is what comes out if the weights move after every row, as in stochastic descent. "
    "Here a step uses all the rows at once. When is the gradient complete?"
)
_NEVER_RESET = (
    "Your result is what comes out if the totals for the gradient are never reset, so that each "
    "step adds to those of the step before. Where should they go back to 0?"
)
_WRONG_DESCENTS: list[tuple[str, Callable[..., Array], str]] = [
    ("a move after every row", partial(_row_by_row, share=False), _ROW_BY_ROW),
    ("a move after every row", partial(_row_by_row, share=True), _ROW_BY_ROW),
    ("never reset", partial(_never_reset, share=False), _NEVER_RESET),
    ("never reset", partial(_never_reset, share=True), _NEVER_RESET),
    ("stale gradient", _old_residuals,
     "Your result is what comes out if every step uses the gradient from the start, so that you "
     "walk in a straight line. How often must the predictions and the gradient be worked out?"),
    ("feature lost", _same_for_all,
     "Each slope moves as an intercept would, by the residuals alone. What multiplies each "
     "residual in the derivative for a slope?"),
    ("no move", _unmoved,
     "You return the values that you started from. Where do the new ones go, and which do you "
     "return?"),
    ("started from zero", _from_zero,
     "Your result is what comes out from a start at 0. Which start are you given?"),
    ("exact fit", _exact,
     "That is the best fit of all, where a long descent would end. Where does this one stand "
     "after the steps that are asked for?"),
]  # fmt: skip


def of_a_descent(exercise: Exercise, problem: Callable[..., Problem]) -> None:
    """`problem` turns the exercise's arguments into a `Problem`, in the order of its results."""
    example = exercise.cases[-1]
    right = exercise.solution(*example)

    def on_its_arguments(descent: Callable[..., Array]) -> Callable[..., Any]:
        return lambda *case: descent(*problem(*case)).reshape(-1 if np.ndim(right) else ())

    for name, descent, message in _WRONG_DESCENTS:
        wrong = on_its_arguments(descent)
        if not np.allclose(wrong(*example), right):  # In one step, no total needs a reset.
            exercise.habits.append(Mistake(name, message, wrong))
