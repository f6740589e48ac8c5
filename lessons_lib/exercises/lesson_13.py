"""How sure are we?"""

from collections import Counter
from copy import deepcopy
from typing import Any

import numpy as np

from lessons_lib import uncertainty
from lessons_lib.checking.comparing import same
from lessons_lib.checking.exercise import Case, Exercise, Finding, Slips
from lessons_lib.inputs import Array
from lessons_lib.regression import least_squares

# With fewer rows than this, an honest resample may hold each of them once.
SURE_TO_REPEAT = 20
COMMON_SEEDS = (0, 1, 42)

WITHOUT_REPLACEMENT = "resampled without replacement"
APART = "x and y resampled apart"


def _rising_points(rng: np.random.Generator) -> tuple[Array, Array]:
    x = rng.permutation(rng.integers(30, 50)) + 1.0
    return x, (40 + 3 * x + rng.normal(0, 8, len(x))).round(2)


def _judge_resample(result: Any, x: Array, y: Array, rng: np.random.Generator) -> Finding | None:
    new_x, new_y = (np.asarray(part, float) for part in result)
    drawn, rows = Counter(zip(new_x, new_y, strict=True)), set(zip(x, y, strict=True))
    if len(new_x) != len(x):
        return "wrong size", (
            f"You draw {len(new_x)} rows from {len(x)}. The wobble of a fit depends on how many "
            "rows it has. How many should a stand-in for the data hold?"
        )
    if {pair[::-1] for pair in drawn} <= rows:
        return "swapped results", "Your results are in the other order. Which comes first: x or y?"
    if not (set(new_x) <= set(x) and set(new_y) <= set(y)):
        return "not from the data", (
            "You return values that are not in the data. Do you use the row numbers to pick "
            "from x and from y?"
        )
    if not set(drawn) <= rows:
        return APART, (
            "Some x has come back with another row's y, which breaks the link that the line "
            "measures. How can one draw serve for both?"
        )
    if len(x) < SURE_TO_REPEAT:
        return None
    if len(drawn) == len(x):
        return WITHOUT_REPLACEMENT, (
            "Every row comes back exactly once, so the fit would never change. After a row is "
            "drawn, can it be drawn again?"
        )
    if len(drawn) < len(x) / 3:
        return "few rows drawn", "You draw from only a few rows. Has every row the same chance?"
    for seed in COMMON_SEEDS:
        if same(new_x, x[np.random.default_rng(seed).integers(len(x), size=len(x))]):
            return "own generator", (
                "You start from a fixed seed, so every call would draw the same rows. Which "
                "generator were you given?"
            )
    for row, low, high in [("first", 1, len(x)), ("last", 0, len(x) - 1)]:
        if same(new_x, x[deepcopy(rng).integers(low, high, len(x))]):
            return f"{row} row never drawn", (
                f"The {row} row can never be drawn. Rows are numbered from 0 to n − 1. Which "
                "numbers can `rng.integers(n)` give?"
            )
    return None


resample = Exercise(
    "resample",
    uncertainty.resample,
    returns="two arrays, the x and the y of the drawn rows",
    examples=[([1, 2, 3, 4, 5], [10, 20, 30, 40, 50], np.random.default_rng(0))],
    random_case=lambda rng: (*_rising_points(rng), rng.spawn(1)[0]),
    rule=_judge_resample,
)


def _judge_slopes(
    result: Any, x: Array, y: Array, repeats: int, rng: np.random.Generator
) -> Finding | None:
    """Any way of drawing is right, so compare the slopes with ours as a heap, with wide margins."""
    slopes, fit = np.asarray(result, float), least_squares(x, y)
    if slopes.shape == (repeats, 1):
        return "slopes left in arrays", (
            "Each of your slopes is an array that holds one number. How do you take the first "
            "number out of `.slopes`?"
        )
    if slopes.size == 1:
        return "one slope", (
            "You give one number, not one for each repeat. Is `return` inside the loop, or does "
            "each pass overwrite the last?"
        )
    if slopes.shape != (repeats,):
        return "wrong shape", f"There should be {repeats} slopes. What does each pass add?"
    m, ours = fit.slopes[0], uncertainty.bootstrap(x, y, 400, rng)[0]
    if np.allclose(slopes, m):
        return WITHOUT_REPLACEMENT, (
            "Every slope is that of the original data. Do you fit the resample? And is it drawn "
            "with replacement, or only shuffled?"
        )
    if np.allclose(slopes, slopes[0]):
        return "one resample reused", (
            "You fit the same resample every time. Do you draw inside the loop, and from the "
            "generator that you were given?"
        )
    # Unrelated slopes change from one to the next by twice their variance, in mean square.
    if np.mean(np.diff(slopes) ** 2) < 0.8 * slopes.var():
        return "data overwritten", (
            "Each of your slopes stays near the one before, and they wander off as the rows "
            "dwindle. Does each pass draw from the original x and y, or from the last resample?"
        )
    if abs(slopes.mean()) < 0.1 * m and slopes.std() > 2 * ours.std():
        return APART, (
            "The data rise, but your slopes scatter about 0, as if x told nothing of y. Does "
            "each x keep its own y?"
        )
    if abs(slopes.mean() / fit.intercept - 1) < 0.1:
        return "intercepts", "Those are the intercepts. Which part of the fit is the slope?"
    if abs(slopes.mean() * m - 1) < 0.1:
        return "swapped arguments", "Your lines predict x from y. Which is the feature?"
    if abs(np.median(slopes) - m) > 0.7 * ours.std() or not 0.65 < slopes.std() / ours.std() < 1.4:
        return "not a bootstrap", (
            f"Your slopes have mean {slopes.mean():.3g} and deviation {slopes.std():.2g}, where "
            f"about {ours.mean():.3g} and {ours.std():.2g} are right. Is each resample as large "
            "as the data, and drawn from the original x and y?"
        )
    return None


bootstrap_slopes = Exercise(
    "bootstrap_slopes",
    lambda x, y, repeats, rng: uncertainty.bootstrap(x, y, repeats, rng)[0],
    returns="one slope for each repeat",
    # So many rows that resamples of resamples cannot dwindle to one x, which would stop the
    # learner's fit before we could name the mistake.
    examples=[
        (
            [*range(400)],
            [900 + 3 * i + 40 * (i % 7) for i in range(400)],
            100,
            np.random.default_rng(0),
        )
    ],
    random_case=lambda rng: (*_rising_points(rng), int(rng.integers(120, 160)), rng.spawn(1)[0]),
    rule=_judge_slopes,
)

middle_95 = Exercise(
    "middle_95",
    uncertainty.middle_95,
    returns="two numbers, low and high",
    parts=("low", "high"),
    examples=[([*range(0, 1001, 100)],), ([9, 1, 30, 4, 2],)],
    random_case=lambda rng: (rng.exponential(5, rng.integers(40, 90)).round(2),),
)


@middle_95.mistake_table
def _(values: Array) -> Slips:
    return [
        ("middle 90", lambda: np.percentile(values, [5, 95]),
         "You leave out 5% at each end. How much is that in all?"),
        ("one end only", lambda: np.percentile(values, [0, 95]),
         "All that you leave out is at the top. Is that the middle?"),
        ("uneven ends", lambda: np.percentile(values, [2.5, 95]),
         "You leave out 2.5% below and 5% above. What should each be?"),
        ("shares for percentages", lambda: np.percentile(values, [0.025, 0.975]),
         "Both ends are near the least value. Does `percentile` count to 1?"),
        ("two deviations", lambda: values.mean() + 2 * values.std() * np.array([-1, 1]),
         "Two deviations each way suit a bell shape, but not a lopsided heap. How can you count "
         "values instead?"),
    ]  # fmt: skip


def _each_way(y_pred: float, margin: float) -> tuple[float, float]:
    return y_pred - margin, y_pred + margin


def _random_prediction(rng: np.random.Generator) -> Case:
    return tuple(rng.uniform([-99, 1, 1], [99, 30, 9]).round(1).tolist())


new_case_interval = Exercise(
    "new_case_interval",
    lambda y_pred, s, line_error: _each_way(y_pred, 2 * np.hypot(s, line_error)),
    returns="two numbers, low and high",
    parts=("low", "high"),
    examples=[(100, 4, 3), (0, 12, 5)],
    random_case=_random_prediction,
)


@new_case_interval.mistake_table
def _(y_pred: float, s: float, line_error: float) -> Slips:
    return [
        ("interval for the mean", lambda: _each_way(y_pred, 2 * line_error),
         "That is the interval for the line: the mean of many cases. With endless data it would "
         "shrink to nothing. Would one new case then land exactly on the line?"),
        ("line taken as known", lambda: _each_way(y_pred, 2 * s),
         "You allow for the scatter alone. Do we know just where the line is?"),
        ("deviations added", lambda: _each_way(y_pred, 2 * (s + line_error)),
         "You add two deviations, but the errors often cancel. What adds instead?"),
        ("no square root", lambda: _each_way(y_pred, 2 * (s**2 + line_error**2)),
         "Your margin is in squared units. How do you get back to those of y?"),
        ("one standard error", lambda: _each_way(y_pred, np.hypot(s, line_error)),
         "You reach one standard error each way. How many make 95%?"),
        ("no squares", lambda: _each_way(y_pred, 2 * np.sqrt(s + line_error)),
         "You take the root of a plain sum. What should be added?"),
    ]  # fmt: skip
