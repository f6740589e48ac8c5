"""Deriving the gradient, for a model that the lesson has not worked."""

import numpy as np

from lessons_lib.checking.exercise import Exercise, Slips
from lessons_lib.exercises.shared import random_line_and_points
from lessons_lib.inputs import Array


def _slope_in_c(m: float, c: float, x: Array, y: Array) -> float:
    return float(2 * m * np.mean(y - m * (x - c)))


slope_in_c = Exercise(
    "slope_in_c",
    _slope_in_c,
    returns="one number",
    examples=[(3, 1, [2, 3, 4], [4, 8, 15]), (5, 2, [3, 4, 6, 7], [4, 9, 17, 22])],
    random_case=random_line_and_points,
    questions={
        "wrong sign": "Raise c a little. Does the prediction rise or fall? And the residual?",
        "lost factor 2": "What does the power rule bring down from the square?",
    },
)


@slope_in_c.mistake_table
def _(m: float, c: float, x: Array, y: Array) -> Slips:
    r = y - m * (x - c)
    return [
        ("second link of b", lambda: -2 * np.mean(r),
         "That is the formula for b. Does raising c by 1 lift the line by 1?"),
        ("second link lost", lambda: 2 * np.mean(r),
         "You take the residual to move exactly as fast as c. What multiplies c in the model?"),
        ("second link of m", lambda: -2 * np.mean((x - c) * r),
         "That is the slope as m changes. How far does a residual move when c is nudged?"),
    ]  # fmt: skip
