"""Multiple regression: trading one feature against another."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips


def _extra_size(m1: float, m2: float, sd_age: float, sd_size: float, years: float) -> float:
    return -(m1 * years / sd_age) / (m2 / sd_size)


def _random_trade(rng: np.random.Generator) -> Case:
    slopes = rng.uniform(1, 9, 2).round(1) * rng.choice([-1, 1], 2)
    return *slopes.tolist(), *rng.uniform(2, 30, 3).round(1).tolist()


extra_size = Exercise(
    "extra_size",
    _extra_size,
    returns="one number, in square feet",
    examples=[(-20, 50, 10, 700, 30), (6, 2, 4, 100, 1)],
    random_case=_random_trade,
    questions={"wrong sign": "If the years lower the price, must the size go up or down?"},
)


@extra_size.mistake_table
def _(m1: float, m2: float, sd_age: float, sd_size: float, years: float) -> Slips:
    return [
        ("slopes read in raw units", lambda: -m1 * years / m2,
         "You read m1 as dollars a year, and m2 as dollars a square foot. What is one unit of a "
         "z-score?"),
        ("left as a z-score", lambda: -m1 * years / sd_age / m2,
         "That is the change in the z-score of size. How many square feet is it?"),
        ("years taken for a z-score", lambda: -m1 * years / m2 * sd_size,
         "You multiply m1 by the years as they are. How many standard deviations of age are they?"),
        ("multiplied by the standard deviations", lambda: -m1 * sd_age * years / (m2 * sd_size),
         "You multiply each slope by its standard deviation. If a whole standard deviation adds "
         "m1, what does one year add?"),
    ]  # fmt: skip
