"""How much of the target a fit accounts for, and how hard each point can pull on it."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.inputs import Array
from lessons_lib.regression import scale_new, sse


def r_squared(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the share of the squared error of predicting the mean that y_pred removes."""
    error, y = sse(y, y_pred), inputs.as_vector(y, "y")
    if np.ptp(y) == 0:
        raise ValueError(
            "Every y is the same, so the mean is already perfect and R² has no value. "
            "Give a target that varies."
        )
    return 1 - error / float(np.sum((y - y.mean()) ** 2))


def leverage(x: ArrayLike, at: ArrayLike | None = None) -> Array:
    """Return (1 + z²) / n for each value of the feature x, or for the new values `at`."""
    x = inputs.as_vector(x, "x")
    return (1 + scale_new(x if at is None else at, x) ** 2) / len(x)
