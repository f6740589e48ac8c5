"""The bowl that gradient descent walks down: its bottom, its curvature and its rate limit."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.inputs import Array
from lessons_lib.regression import Fit, solve

Loss = Literal["mse", "sse"]
Status = Literal["converged", "unfinished", "diverged"]

SIX_DIGITS = 1e-6


class Bowl:
    """The loss as a function of the weights (b, m₁, …).

    It is a quadratic, so a lowest point and its curvature say everything about it. With dependent
    columns it is a valley with a level floor: it has a least loss, but no `best` weights.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, loss: Loss = "mse") -> None:
        features, target = inputs.as_matrix(X), inputs.as_target(y, X)
        self.name = str(loss).upper()
        if self.name not in ("MSE", "SSE"):
            raise ValueError(f"loss must be 'mse' or 'sse', but it is {loss!r}.")
        self._rows = len(target)
        self.divisor = self._rows if self.name == "MSE" else 1

        self.names = inputs.column_names(X)
        self._solution = solve(features, target, self.names)
        self.dependent = self._solution.dependent
        self._lowest = self._solution.fit.weights
        residuals = target - features @ self._lowest[1:] - self._lowest[0]
        self.least = float(residuals @ residuals / self.divisor)

        self._root = self._solution.root / np.sqrt(self.divisor)
        self.hessian = 2 * self._root.T @ self._root
        # The bowl's own axes, one to a row, and its curvature along each: steepest first.
        _, stretches, self.axes = np.linalg.svd(self._root, full_matrices=False)
        self.curvatures = 2 * stretches**2
        self.rate_limit = float(2 / self.curvatures[0])

        self._spread = target.std() or abs(target[0]) or 1

    @cached_property
    def _tolerance(self) -> Array:
        """A weight of zero has no digits to agree on. Judge it by its effect on the predictions."""
        column_sizes = np.linalg.norm(self._solution.root, axis=0) / np.sqrt(self._rows)
        negligible = 1e-3 * self._spread / column_sizes
        return SIX_DIGITS * np.maximum(np.abs(self._lowest), negligible)

    @property
    def fit(self) -> Fit:
        return self._solution.only_fit()

    @property
    def best(self) -> Array:
        self._solution.only_fit()
        return self._lowest

    def excess(self, weights: ArrayLike) -> Any:
        """Return how far the loss is above its least, for one set of weights or each row."""
        with np.errstate(over="ignore", invalid="ignore"):
            excess = np.sum(((np.asarray(weights) - self._lowest) @ self._root.T) ** 2, axis=-1)
        return np.where(np.isnan(excess), np.inf, excess)[()]

    def loss(self, weights: ArrayLike) -> Any:
        return self.least + self.excess(weights)

    def gradient(self, weights: ArrayLike) -> Array:
        return (np.asarray(weights) - self._lowest) @ self.hessian

    def after(self, start: ArrayLike, rate: float, steps: ArrayLike) -> Array:
        """Return the weights after each number of `steps`, without taking those between.

        Along each axis of the bowl, a step multiplies the distance left by 1 − rate·curvature.
        """
        start = np.asarray(start, dtype=float)
        distances = self.axes @ (start - self._lowest)
        with np.errstate(over="ignore", invalid="ignore"):
            left = (1 - rate * self.curvatures) ** np.asarray(steps)[..., np.newaxis]
            return start - ((1 - left) * distances) @ self.axes

    def status(self, weights: ArrayLike, rate: float) -> Status:
        """Judge a run by its rate and its last weights; a flat or falling loss can mislead."""
        if rate >= self.rate_limit:
            return "diverged"
        arrived = self._is_level_at(weights) if self.dependent else self.has_arrived(weights)
        return "converged" if arrived else "unfinished"

    def has_arrived(self, weights: ArrayLike) -> Any:
        """Tell whether one set of weights, or each row, is the best to six digits."""
        return self.gaps(weights).max(axis=-1) <= 1

    def gaps(self, weights: ArrayLike) -> Array:
        """Return each weight's distance from its best, in units of what counts as arrived."""
        return np.abs(np.asarray(weights) - self.best) / self._tolerance

    def _is_level_at(self, weights: ArrayLike) -> bool:
        """Tell whether the gradient of MSE has vanished.

        It is measured as if the features were z-scores. In their own units it is also tiny
        on the floor of a ravine, far from the lowest point.
        """
        gradient = self.gradient(weights) * self.divisor / self._rows
        db, dm = gradient[0], gradient[1:]
        scaler = self._solution.scaler
        scaled = np.append(db, (dm - scaler.mean * db) / scaler.sd)
        return bool(np.abs(scaled).max() <= SIX_DIGITS * self._spread)


def rate_limit(X: ArrayLike, loss: Loss = "mse") -> float:
    """Return the learning rate above which gradient descent on X diverges.

    Each step multiplies the error along the steepest axis of the bowl by
    1 − rate·curvature, which must stay above −1. The target plays no part.
    """
    return Bowl(X, np.zeros(len(inputs.as_matrix(X))), loss).rate_limit
