"""Gradient descent, and the bowl that it walks down."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.inputs import Array
from lessons_lib.regression import Fit, solve
from lessons_lib.wording import SUBSCRIPTS, count, number, round_down, typed

Loss = Literal["mse", "sse"]
Status = Literal["converged", "unfinished", "diverged"]

MAX_STEPS = 2_000_000


def _divisor(loss: Loss, rows: int) -> int:
    if str(loss).lower() not in ("mse", "sse"):
        raise ValueError(f"loss must be 'mse' or 'sse', but it is {loss!r}.")
    return rows if loss.lower() == "mse" else 1


class Bowl:
    """The loss as a function of the weights (b, m₁, …).

    It is a quadratic, so its lowest point and its curvature say everything about it.
    Once they are known, nothing here needs the rows of the data again.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, loss: Loss = "mse") -> None:
        features, target = inputs.as_matrix(X), inputs.as_target(y, X)
        divisor = _divisor(loss, len(target))
        self.name = loss.upper()
        self.fit, R = solve(features, target, inputs.column_names(X))
        self.best = self.fit.weights
        residuals = target - features @ self.fit.slopes - self.fit.intercept
        self.least = float(residuals @ residuals / divisor)
        self._root = R / np.sqrt(divisor)
        self.hessian = 2 * self._root.T @ self._root
        # The bowl's own axes, one to a row, and its curvature along each: steepest first.
        _, stretches, self.axes = np.linalg.svd(self._root)
        self.curvatures = 2 * stretches**2
        self.rate_limit = float(2 / self.curvatures[0])
        # A weight of zero has no digits to agree on. Judge it by its effect on the predictions.
        spread = target.std() or abs(target[0]) or 1
        negligible = 1e-3 * spread * np.sqrt(len(target)) / np.linalg.norm(R, axis=0)
        self._tolerance = 1e-6 * np.maximum(np.abs(self.best), negligible)

    def excess(self, weights: ArrayLike) -> Any:
        """Return how far the loss is above its least, for one set of weights or each row."""
        with np.errstate(over="ignore", invalid="ignore"):
            excess = np.sum(((np.asarray(weights) - self.best) @ self._root.T) ** 2, axis=-1)
        return np.where(np.isnan(excess), np.inf, excess)[()]

    def loss(self, weights: ArrayLike) -> Any:
        return self.least + self.excess(weights)

    def gradient(self, weights: ArrayLike) -> Array:
        return (np.asarray(weights) - self.best) @ self.hessian

    def after(self, start: ArrayLike, rate: float, steps: ArrayLike) -> Array:
        """Return the weights after each number of `steps`, without taking those between.

        Along each axis of the bowl, a step multiplies the distance left by 1 − rate·curvature.
        """
        start = np.asarray(start, dtype=float)
        distances = self.axes @ (start - self.best)
        with np.errstate(over="ignore", invalid="ignore"):
            left = (1 - rate * self.curvatures) ** np.asarray(steps)[..., np.newaxis]
            return start - ((1 - left) * distances) @ self.axes

    def status(self, weights: ArrayLike, rate: float) -> Status:
        """Judge a run by its rate and its last weights; a flat or falling loss can mislead."""
        if rate >= self.rate_limit:
            return "diverged"
        arrived = np.all(np.abs(np.asarray(weights) - self.best) <= self._tolerance)
        return "converged" if arrived else "unfinished"


def rate_limit(X: ArrayLike, loss: Loss = "mse") -> float:
    """Return the learning rate above which gradient descent on X diverges.

    Each step multiplies the error along the steepest axis of the bowl by
    1 − rate·curvature, which must stay above −1. The target plays no part.
    """
    return Bowl(X, np.zeros(len(inputs.as_matrix(X))), loss).rate_limit


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A run of gradient descent. Row k of `weights` and `losses` is after k steps."""

    weights: Array
    losses: Array
    rate: float
    bowl: Bowl

    @property
    def status(self) -> Status:
        return self.bowl.status(self.weights[-1], self.rate)

    @property
    def fit(self) -> Fit:
        """The fit at the last step. A diverged run has none."""
        if self.status == "diverged":
            raise ValueError(f"This run has no fit. {self}")
        return Fit(float(self.weights[-1, 0]), self.weights[-1, 1:], self.bowl.fit.names)

    def __repr__(self) -> str:
        bowl, steps = self.bowl, count(len(self.weights) - 1, "step")
        if self.status == "diverged":
            return (
                "Diverged: each step overshoots by more than the last. On these features the rate "
                f"must stay below {typed(round_down(bowl.rate_limit))}. "
                "Lower it, or standardise the features if you have not."
            )
        loss = f"{bowl.name} {number(self.losses[-1], 7)}"
        if self.status == "converged":
            return f"Converged within {steps}: {self.fit}, with {loss}."
        j = int(np.argmax(np.abs(self.weights[-1] - bowl.best) / bowl._tolerance))
        name = "b" if j == 0 else "m" if len(bowl.best) == 2 else f"m{j}".translate(SUBSCRIPTS)
        return (
            f"Unfinished after {steps}: {loss}, where the least is {number(bowl.least, 7)}. "
            f"Furthest from the exact fit is {name}, at {number(self.weights[-1, j], 7)} "
            f"against {number(bowl.best[j], 7)}."
        )


def descend(
    X: ArrayLike,
    y: ArrayLike,
    rate: float,
    steps: int,
    start: ArrayLike | None = None,
    loss: Loss = "mse",
    *,
    m: ArrayLike | None = None,
    b: float | None = None,
) -> Run:
    """Run gradient descent from the slopes `m` and the intercept `b`, which are 0 unless given.

    `start` gives both as one vector of weights, (b, m₁, …). X is never rescaled.
    A run that diverges stops early, at the step where its loss overflows.
    """
    rate, asked = inputs.as_rate(rate), inputs.as_number(steps, "steps")
    if not (asked.is_integer() and 0 <= asked <= MAX_STEPS):
        raise ValueError(
            f"steps must be a whole number from 0 to the limit of {MAX_STEPS:,}, but it is "
            f"{number(asked)}. Standardised features need far fewer steps."
        )
    bowl = Bowl(X, y, loss)
    w = _first_weights(len(bowl.best) - 1, start, m, b)
    weights = np.empty((int(asked) + 1, len(w)))
    with np.errstate(over="ignore", invalid="ignore"):
        for k in range(len(weights)):
            weights[k] = w
            w = w - rate * bowl.gradient(w)
    losses = bowl.loss(weights)
    end = int(np.isinf(losses).argmax()) + 1 if np.isinf(losses).any() else len(losses)
    return Run(weights[:end], losses[:end], rate, bowl)


def _first_weights(
    features: int, start: ArrayLike | None, m: ArrayLike | None, b: float | None
) -> Array:
    if start is not None:
        if m is not None or b is not None:
            raise ValueError("Give the start once: as m and b, or as start, but not both.")
        w = inputs.as_vector(start, "start")
        if len(w) != features + 1:
            raise ValueError(
                f"start has {count(len(w), 'number')} but needs {features + 1}: "
                "b first, then a slope for each feature."
            )
        return w
    slopes = np.zeros(features) if m is None else inputs.as_vector(np.atleast_1d(m), "m")
    if len(slopes) != features:
        raise ValueError(
            f"m has {count(len(slopes), 'number')} but needs {features}: a slope for each feature."
        )
    return np.append(0.0 if b is None else inputs.as_number(b, "b"), slopes)
