"""Faster descent: the best rate for a bowl."""

import numpy as np

from lessons_lib.checking.exercise import Exercise, Slips


def _quickest_rate(gentle: float, steep: float) -> float:
    return 2 / (gentle + steep)


quickest_rate = Exercise(
    "quickest_rate",
    _quickest_rate,
    returns="one number",
    examples=[(2, 8), (1, 19), (4, 4)],
    random_case=lambda rng: tuple(np.sort(rng.uniform(0.2, 30, 2)).round(1).tolist()),
)


@quickest_rate.mistake_table
def _(gentle: float, steep: float) -> Slips:
    return [
        ("the limit", lambda: 2 / steep,
         "That is the rate limit. What is the steep axis's factor there? Does it shrink anything?"),
        ("steep axis alone", lambda: 1 / steep,
         "That settles the steep axis in one step. Could it spare some speed for the gentle one?"),
        ("gentle axis alone", lambda: 1 / gentle,
         "That settles the gentle axis in one step. What is the steep axis's factor?"),
        ("mean of two rates", lambda: (1 / gentle + 1 / steep) / 2,
         "You average the rates that suit each axis. Are the two factors then equal in size?"),
    ]  # fmt: skip
