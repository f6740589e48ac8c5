"""When a line misleads. The exercise to do on your own."""

import numpy as np

from lessons_lib import diagnostics
from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array


def _row_and_slip(rng: np.random.Generator) -> Case:
    x = rng.uniform(-9, 9, rng.integers(5, 9)).round(2)
    return x, int(rng.integers(len(x))), round(rng.uniform(1, 99), 1)


residual_after_slip = Exercise(
    "residual_after_slip",
    lambda x, i, slip: slip * (1 - diagnostics.leverage(x)[i]),
    returns="one number",
    examples=[([1, 2, 3], 2, 12), ([2, 2, 4, 12], 0, 10)],
    random_case=_row_and_slip,
    questions={"wrong sign": "Is a point that was typed too high above the line, or below it?"},
)


@residual_after_slip.mistake_table
def _(x: Array, i: int, slip: float) -> Slips:
    return [
        ("line stays put", lambda: slip,
         "That is the distance from the old line. Does the new line stay where the old one was?"),
        ("rise of the line", lambda: slip * diagnostics.leverage(x)[i],
         "That is how far the line rises at the row. How far above the line does that leave the "
         "point?"),
        ("line only lifts", lambda: slip * (1 - 1 / len(x)),
         "You let the line lift, but not tilt. Does it matter how far out the row lies?"),
    ]  # fmt: skip
