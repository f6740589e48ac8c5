"""Watching it learn."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.exercises.lesson_06 import Triple, heights, random_plane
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


@largest_gap.mistake("gap not shared out", "That is a plain distance. What is it a share of?")
def _(weights: Array, exact: Array) -> float:
    return np.max(np.abs(weights - exact))


@largest_gap.mistake(
    "share of the run's weight", "You divide by the run's weights. Which ones are the yardstick?"
)
def _(weights: Array, exact: Array) -> float:
    return _largest_gap(exact, weights)


@largest_gap.mistake(
    "signs kept", "Some of your shares are negative, so they never count as largest. Should they?"
)
def _(weights: Array, exact: Array) -> float:
    return np.max((weights - exact) / exact)


@largest_gap.mistake(
    "negative yardstick", "A negative exact weight makes your share negative. How can you stop it?"
)
def _(weights: Array, exact: Array) -> float:
    return np.max(np.abs(weights - exact) / exact)


@largest_gap.mistake("mean gap", "You average the shares. Could that hide one bad weight?")
def _(weights: Array, exact: Array) -> float:
    return np.abs((weights - exact) / exact).mean()


@largest_gap.mistake("smallest gap", "You report the closest weight. Which one holds the run up?")
def _(weights: Array, exact: Array) -> float:
    return np.min(np.abs((weights - exact) / exact))


@largest_gap.mistake("every gap", "You return a share for each weight. Which one is wanted?")
def _(weights: Array, exact: Array) -> Array:
    return np.abs((weights - exact) / exact)


@largest_gap.mistake("per cent", "You give a percentage. What is 1 in 100, as a plain share?")
def _(weights: Array, exact: Array) -> float:
    return 100 * _largest_gap(weights, exact)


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


@steps_to_reach.mistake("loss for step", "You return the loss. At which step did it occur?")
def _(losses: Array, goal: float) -> float:
    return losses[_steps_to_reach(losses, goal)]


@steps_to_reach.mistake("counted from one", "You are one step late. Which step is losses[0]?")
def _(losses: Array, goal: float) -> int:
    return _steps_to_reach(losses, goal) + 1


@steps_to_reach.mistake("one step early", "At your step the loss is still too high. What is next?")
def _(losses: Array, goal: float) -> int:
    return _steps_to_reach(losses, goal) - 1


@steps_to_reach.mistake("equal left out", "A loss equal to the goal has reached it. Does yours?")
def _(losses: Array, goal: float) -> int:
    return int(np.flatnonzero(losses < goal)[0])


@steps_to_reach.mistake(
    "last step for first", "You give the last step that is low enough. When should the search stop?"
)
def _(losses: Array, goal: float) -> int:
    return int(np.flatnonzero(losses <= goal)[-1])


@steps_to_reach.mistake(
    "steps counted", "You count the steps that are low enough. Which of them comes first?"
)
def _(losses: Array, goal: float) -> int:
    return int(np.sum(losses <= goal))


@steps_to_reach.mistake(
    "high steps counted",
    "You count every loss above the goal. What if the loss dips below it, and then rises again?",
)
def _(losses: Array, goal: float) -> int:
    return int(np.sum(losses > goal))


@steps_to_reach.mistake(
    "exact match wanted", "You look for a loss that equals the goal. What if a step jumps past it?"
)
def _(losses: Array, goal: float) -> int | None:
    return int(np.argmax(losses == goal)) if goal in losses else None


@steps_to_reach.mistake(
    "comparison reversed", "You look for a loss that is high enough. Which way does the loss go?"
)
def _(losses: Array, goal: float) -> int:
    return int(np.flatnonzero(losses >= goal)[0])


def _snapshot(k: int, m1s: Array, m2s: Array, bs: Array, x1: Array, x2: Array) -> Array:
    return heights(m1s[k], m2s[k], bs[k], x1, x2)


snapshot = Exercise(
    "snapshot",
    _snapshot,
    returns="one prediction for each house",
    examples=[(2, [0, 1, 2, 3], [0, 2, 3, 4], [0, 10, 15, 20], [1, 2], [3, 1])],
    random_case=_random_history,
)


def _wrong_moment(name: str, message: str, steps: Callable[[int], tuple[int, int]]) -> None:
    """List a mistake that reads the slopes and the intercept at the two `steps` for k."""

    @snapshot.mistake(name, message)
    def _(k: int, m1s: Array, m2s: Array, bs: Array, x1: Array, x2: Array) -> Array:
        slopes, intercept = steps(k)
        return heights(m1s[slopes], m2s[slopes], bs[intercept], x1, x2)


_wrong_moment(
    "final intercept",
    "Your predictions tilt as they did at step k, but sit as high as at the end of the run. "
    "Do all three weights come from the same moment?",
    lambda k: (k, -1),
)
_wrong_moment(
    "first intercept", "Your b is the one at the start. What was b at step k?", lambda k: (k, 0)
)
_wrong_moment(
    "intercept a step early",
    "Your b is one step behind your slopes. Which step is bs[0]?",
    lambda k: (k, k - 1),
)
_wrong_moment(
    "a step early", "These are the predictions one step before. Which step is bs[0]?",
    lambda k: (k - 1, k - 1),
)  # fmt: skip
_wrong_moment(
    "final weights", "These are the final predictions. Where does k come in?", lambda k: (-1, -1)
)


def _unscale_plane(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Triple:
    first, second = m1 / x1.std(), m2 / x2.std()
    return first, second, b - first * x1.mean() - second * x2.mean()


unscale_plane = Exercise(
    "unscale_plane",
    _unscale_plane,
    returns="three numbers: m1, m2 and b in the original units",
    parts=("m1", "m2", "b"),
    examples=[(6, 50, 300, [1, 5], [10, 30])],
    random_case=lambda rng: random_plane(rng, 2),
)


def _wrong_units(name: str, message: str, convert: Callable[..., tuple[Array, float]]) -> None:
    """List a mistaken way to `convert` (slopes, b, means, deviations, rows) to (slopes, b)."""

    @unscale_plane.mistake(name, message)
    def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
        features = np.array([x1, x2])
        return np.append(
            *convert(np.array([m1, m2]), b, features.mean(1), features.std(1), len(x1))
        )


_wrong_units(
    "left scaled",
    "These are still the weights for z-scores. How many years is one unit of z?",
    lambda m, b, mean, sd, n: (m, b),
)
_wrong_units(
    "intercept left scaled",
    "Your slopes are right, but b is still the height at the mean house. Where is b measured now?",
    lambda m, b, mean, sd, n: (m / sd, b),
)
_wrong_units(
    "old intercept lost",
    "Your slopes are right, but the old b plays no part. Which terms have neither x1 nor x2?",
    lambda m, b, mean, sd, n: (m / sd, -m / sd @ mean),
)
_wrong_units(
    "brackets lost in the shift",
    "Your b moves the right way for x1, and the wrong way for x2. Does the minus reach both terms?",
    lambda m, b, mean, sd, n: (m / sd, b - m / sd * mean @ (1, -1)),
)
_wrong_units(
    "first shift alone",
    "Your b makes up for centring x1, but not x2. How many features were centred?",
    lambda m, b, mean, sd, n: (m / sd, b - (m / sd * mean)[0]),
)
_wrong_units(
    "second shift alone",
    "Your b makes up for centring x2, but not x1. Does one correction overwrite the other?",
    lambda m, b, mean, sd, n: (m / sd, b - (m / sd * mean)[1]),
)
_wrong_units(
    "intercept twice",
    "You add the intercepts of two lines, so b is counted twice. How many has a plane?",
    lambda m, b, mean, sd, n: (m / sd, 2 * b - m / sd @ mean),
)
_wrong_units(
    "shift added",
    "Your slopes are right, but b moves the wrong way. What sign has the mean in a z-score?",
    lambda m, b, mean, sd, n: (m / sd, b + m / sd @ mean),
)
_wrong_units(
    "scaled slopes in the shift",
    "Your b multiplies a mean in years by a slope for z-scores. Which slope is per year?",
    lambda m, b, mean, sd, n: (m / sd, b - m @ mean),
)
_wrong_units(
    "divided twice",
    "Your b divides by each σ twice. Had you already overwritten m1 and m2?",
    lambda m, b, mean, sd, n: (m / sd, b - m / sd**2 @ mean),
)
_wrong_units(
    "multiplied by the deviation",
    "You multiply by σ. If a whole standard deviation adds m, what does one year add?",
    lambda m, b, mean, sd, n: (m * sd, b - m * sd @ mean),
)
_wrong_units(
    "variance for deviation",
    "You divide by the variances. What does a z-score divide by?",
    lambda m, b, mean, sd, n: (m / sd**2, b - m / sd**2 @ mean),
)
_wrong_units(
    "sample deviation",
    "Your standard deviations divide by n − 1. What did those of the z-scores divide by?",
    lambda m, b, mean, sd, n: (slopes := m / sd * np.sqrt(1 - 1 / n), b - slopes @ mean),
)


@unscale_plane.mistake(
    "intercept first", "You return b first. In which order did the weights arrive?"
)
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return np.roll(_unscale_plane(m1, m2, b, x1, x2), 1)
