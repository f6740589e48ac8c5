"""Watching it learn."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.exercises.shared import Triple, heights, random_weights_and_columns
from lessons_lib.inputs import Array


def _random_history(rng: np.random.Generator) -> Case:
    steps = rng.integers(4, 7)
    histories, features = rng.uniform(-5, 5, (3, steps)), rng.uniform(-9, 9, (2, 3))
    return int(rng.integers(1, steps - 1)), *histories.round(2), *features.round(2)


def _largest_gap(weights: Array, exact: Array) -> float:
    return np.max(np.abs((weights - exact) / exact))


largest_gap = Exercise(
    "largest_gap",
    _largest_gap,
    returns="one number",
    examples=[([90, -1, 21], [100, -4, 20]), ([90, 7, 10], [100, 5, 20])],
    random_case=lambda rng: tuple(rng.uniform(1, 9, (2, 4)).round(2) * rng.choice([-1, 1], 4)),
)


@largest_gap.mistake_table
def _(weights: Array, exact: Array) -> Slips:
    return [
        ("gap not shared out", lambda: np.max(np.abs(weights - exact)),
         "That is a plain distance. What is it a share of?"),
        ("share of the run's weight", lambda: _largest_gap(exact, weights),
         "You divide by the run's weights. Which ones are the yardstick?"),
        ("signs kept", lambda: np.max((weights - exact) / exact),
         "Some of your shares are negative, so they never count as largest. Should they?"),
        ("negative yardstick", lambda: np.max(np.abs(weights - exact) / exact),
         "A negative exact weight makes your share negative. How can you stop it?"),
        ("mean gap", lambda: np.abs((weights - exact) / exact).mean(),
         "You average the shares. Could that hide one bad weight?"),
        ("smallest gap", lambda: np.min(np.abs((weights - exact) / exact)),
         "You report the closest weight. Which one holds the run up?"),
        ("every gap", lambda: np.abs((weights - exact) / exact),
         "You return a share for each weight. Which one is wanted?"),
        ("per cent", lambda: 100 * _largest_gap(weights, exact),
         "You give a percentage. What is 1 in 100, as a plain share?"),
    ]  # fmt: skip


def _steps_to_reach(losses: Array, goal: float) -> int:
    return int(np.flatnonzero(losses <= goal)[0])


def _random_curve(rng: np.random.Generator) -> Case:
    losses = np.cumsum(rng.uniform(1, 9, 10).round())[::-1].copy()
    return losses, float(losses[rng.integers(2, 8)] + 0.5)


steps_to_reach = Exercise(
    "steps_to_reach",
    _steps_to_reach,
    returns="one whole number, a step",
    examples=[
        ([90, 40, 20, 12, 11, 10], 25),
        ([90, 40, 20, 12], 40),
        ([9, 7, 6], 9),
        ([9, 3, 6, 2], 4),
    ],
    random_case=_random_curve,
)


@steps_to_reach.mistake_table
def _(losses: Array, goal: float) -> Slips:
    return [
        ("loss for step", lambda: losses[_steps_to_reach(losses, goal)],
         "You return the loss. At which step did it occur?"),
        ("counted from one", lambda: _steps_to_reach(losses, goal) + 1,
         "You are one step late. Which step is losses[0]?"),
        ("one step early", lambda: _steps_to_reach(losses, goal) - 1,
         "At your step the loss is still too high. What is next?"),
        ("equal left out", lambda: int(np.flatnonzero(losses < goal)[0]),
         "A loss equal to the goal has reached it. Does yours?"),
        ("last step for first", lambda: int(np.flatnonzero(losses <= goal)[-1]),
         "You give the last step that is low enough. When should the search stop?"),
        ("steps counted", lambda: int(np.sum(losses <= goal)),
         "You count the steps that are low enough. Which of them comes first?"),
        ("high steps counted", lambda: int(np.sum(losses > goal)),
         "You count every loss above the goal. What if the loss dips below it, and then rises "
         "again?"),
        ("exact match wanted", lambda: int(np.argmax(losses == goal)) if goal in losses else None,
         "You look for a loss that equals the goal. What if a step jumps past it?"),
        ("comparison reversed", lambda: int(np.flatnonzero(losses >= goal)[0]),
         "You look for a loss that is high enough. Which way does the loss go?"),
    ]  # fmt: skip


def _snapshot(k: int, m1s: Array, m2s: Array, bs: Array, x1: Array, x2: Array) -> Array:
    return heights(m1s[k], m2s[k], bs[k], x1, x2)


snapshot = Exercise(
    "snapshot",
    _snapshot,
    returns="one prediction for each house",
    examples=[(2, [0, 1, 2, 3], [0, 2, 3, 4], [0, 10, 15, 20], [1, 2], [3, 1])],
    random_case=_random_history,
)


@snapshot.mistake_table
def _(k: int, m1s: Array, m2s: Array, bs: Array, x1: Array, x2: Array) -> Slips:
    return [
        ("final intercept", lambda: heights(m1s[k], m2s[k], bs[-1], x1, x2),
         "Your predictions tilt as they did at step k, but sit as high as at the end of the run. "
         "Do all three weights come from the same moment?"),
        ("first intercept", lambda: heights(m1s[k], m2s[k], bs[0], x1, x2),
         "Your b is the one at the start. What was b at step k?"),
        ("intercept a step early", lambda: heights(m1s[k], m2s[k], bs[k - 1], x1, x2),
         "Your b is one step behind your slopes. Which step is bs[0]?"),
        ("a step early", lambda: heights(m1s[k - 1], m2s[k - 1], bs[k - 1], x1, x2),
         "These are the predictions one step before. Which step is bs[0]?"),
        ("final weights", lambda: heights(m1s[-1], m2s[-1], bs[-1], x1, x2),
         "These are the final predictions. Where does k come in?"),
    ]  # fmt: skip


def _unscale_plane(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Triple:
    first, second = m1 / x1.std(), m2 / x2.std()
    return first, second, b - first * x1.mean() - second * x2.mean()


unscale_plane = Exercise(
    "unscale_plane",
    _unscale_plane,
    returns="three numbers: m1, m2 and b in the original units",
    parts=("m1", "m2", "b"),
    examples=[(6, 50, 300, [1, 5], [10, 30])],
    random_case=lambda rng: random_weights_and_columns(rng, 3, 2),
)


@unscale_plane.mistake_table
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Slips:
    m, features = np.array([m1, m2]), np.array([x1, x2])
    mean, sd, sample_sd = features.mean(1), features.std(1), features.std(1, ddof=1)
    return [
        ("left scaled", lambda: np.r_[m, b],
         "These are still the weights for z-scores. How many years is one unit of z?"),
        ("intercept left scaled", lambda: np.r_[m / sd, b],
         "Your slopes are right, but b is still the height at the mean house. Where is b measured "
         "now?"),
        ("old intercept lost", lambda: np.r_[m / sd, -m / sd @ mean],
         "Your slopes are right, but the old b plays no part. Which terms have neither x1 nor x2?"),
        ("brackets lost in the shift", lambda: np.r_[m / sd, b - m / sd * mean @ (1, -1)],
         "Your b moves the right way for x1, and the wrong way for x2. Does the minus reach both "
         "terms?"),
        ("first shift alone", lambda: np.r_[m / sd, b - (m / sd * mean)[0]],
         "Your b makes up for centring x1, but not x2. How many features were centred?"),
        ("second shift alone", lambda: np.r_[m / sd, b - (m / sd * mean)[1]],
         "Your b makes up for centring x2, but not x1. Does one correction overwrite the other?"),
        ("intercept twice", lambda: np.r_[m / sd, 2 * b - m / sd @ mean],
         "You add the intercepts of two lines, so b is counted twice. How many has a plane?"),
        ("shift added", lambda: np.r_[m / sd, b + m / sd @ mean],
         "Your slopes are right, but b moves the wrong way. What sign has the mean in a z-score?"),
        ("scaled slopes in the shift", lambda: np.r_[m / sd, b - m @ mean],
         "Your b multiplies a mean in years by a slope for z-scores. Which slope is per year?"),
        ("divided twice", lambda: np.r_[m / sd, b - m / sd**2 @ mean],
         "Your b divides by each σ twice. Had you already overwritten m1 and m2?"),
        ("multiplied by the deviation", lambda: np.r_[m * sd, b - m * sd @ mean],
         "You multiply by σ. If a whole standard deviation adds m, what does one year add?"),
        ("variance for deviation", lambda: np.r_[m / sd**2, b - m / sd**2 @ mean],
         "You divide by the variances. What does a z-score divide by?"),
        ("sample deviation",
         lambda: np.r_[m / sample_sd, b - m / sample_sd @ mean],
         "Your standard deviations divide by n − 1. What did those of the z-scores divide by?"),
        ("intercept first", lambda: np.roll(_unscale_plane(m1, m2, b, x1, x2), 1),
         "You return b first. In which order did the weights arrive?"),
    ]  # fmt: skip
