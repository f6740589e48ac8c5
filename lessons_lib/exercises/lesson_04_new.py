"""Gradient descent: a line through the origin."""

import numpy as np

from lessons_lib import regression
from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array


def _auditors_slope(m: float, x: Array, y: Array, rate: float, steps: int) -> float:
    for _ in range(steps):
        m = m - rate * regression.gradient(m, 0, x, y)[0]
    return m


def _slope_and_short_run(rng: np.random.Generator) -> Case:
    """Few and small steps, so that the exact slope does not pass for the walk."""
    x, y = rng.uniform(0, 6, (2, rng.integers(4, 8))).round(1)
    return (
        round(rng.uniform(-5, 5), 1),
        x,
        y,
        round(rng.uniform(0.002, 0.01), 3),
        int(rng.integers(2, 7)),
    )


auditors_slope = Exercise(
    "auditors_slope",
    _auditors_slope,
    returns="one number, the slope",
    examples=[(0, [1, 2, 3], [3, 5, 7], 0.05, 2), (4, [1, 3], [6, 2], 0.02, 3)],
    random_case=_slope_and_short_run,
)


@auditors_slope.mistake_table
def _(m: float, x: Array, y: Array, rate: float, steps: int) -> Slips:
    def with_a_free_intercept() -> float:
        line = (m, 0.0)
        for _ in range(steps):
            line = regression.step(*line, x, y, rate)
        return line[0]

    return [
        ("intercept learns too", with_a_free_intercept,
         "Your b starts at 0, but then it moves. What does your line predict for no claims "
         "after the first step?"),
        ("gradient taken once", lambda: m - steps * rate * regression.gradient(m, 0, x, y)[0],
         "Every step uses the derivative at the start. Where should each one measure it?"),
        ("descent on SSE", lambda: _auditors_slope(m, x, y, rate * len(x), steps),
         "Your steps are n times too long. Did you add up where MSE takes the mean?"),
    ]  # fmt: skip
