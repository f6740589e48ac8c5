"""Watching it learn: reading the gradient off the record of a run."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array


def _last_gradient(weights: Array, rate: float) -> Array:
    return (weights[-2] - weights[-1]) / rate


def _random_record(rng: np.random.Generator) -> Case:
    shape = rng.integers((5, 2), (9, 5))
    return rng.uniform(-9, 9, shape).round(1), round(rng.uniform(0.01, 0.4), 2)


last_gradient = Exercise(
    "last_gradient",
    _last_gradient,
    returns="one number for each weight",
    examples=[([[0, 0], [8, -4], [12, -6], [14, -7]], 0.1)],
    random_case=_random_record,
    questions={"wrong sign": "Does a step move with the gradient, or against it?"},
)


@last_gradient.mistake_table
def _(weights: Array, rate: float) -> Slips:
    return [
        ("move for gradient", lambda: weights[-1] - weights[-2],
         "That is the last move. What did the step do to the gradient to get it?"),
        ("rate left in", lambda: weights[-2] - weights[-1],
         "That points the right way, but is only as long as the move. What else sets the length "
         "of a step?"),
        ("multiplied by the rate", lambda: (weights[-2] - weights[-1]) * rate,
         "You multiply by the rate, which the step has already done. How do you undo that?"),
        ("first step for last", lambda: _last_gradient(weights[:2], rate),
         "That is the gradient at the start. Which two rows does the last step join?"),
    ]  # fmt: skip
