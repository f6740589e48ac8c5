"""The finite-difference estimate that is shown beside a wrong gradient."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.inputs import Array
from lessons_lib.results import written

NUDGE = 0.001


def by_nudging(name: str, loss: Callable[[Array], float], weights: ArrayLike) -> str:
    here = np.asarray(weights, dtype=float)
    slopes = [(loss(here + h) - loss(here - h)) / (2 * NUDGE) for h in NUDGE * np.eye(len(here))]
    return (
        f"Nudging each in turn by {NUDGE} and watching {name} gives the "
        f"finite-difference estimate {written(tuple(np.round(slopes, 6)))}."
    )
