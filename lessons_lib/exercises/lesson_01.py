"""Slope and intercept."""

import numpy as np

from lessons_lib import regression
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.inputs import Array


def _slope(x1: float, y1: float, x2: float, y2: float) -> float:
    return (y2 - y1) / (x2 - x1)


slope = Exercise(
    "slope",
    _slope,
    returns="one number",
    examples=[(1, 2, 3, 8), (2, 9, 6, 7)],
    random_case=lambda rng: tuple(rng.uniform(-9, 9, 4).round(2).tolist()),
    questions={"wrong sign": "Do the rise and the run both go from point 1 to point 2?"},
)


@slope.mistake("run over rise", "Your fraction is upside down. Which change belongs on top?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return (x2 - x1) / (y2 - y1)


@slope.mistake("rise alone", "That is the rise. How far across did the line go to gain it?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return y2 - y1


@slope.mistake("rise times run", "You multiply the rise by the run. What does 'per' call for?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return (y2 - y1) * (x2 - x1)


@slope.mistake("rise from zero", "You use the second height. How much did the height change?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return y2 / (x2 - x1)


@slope.mistake("lost sign", "Your slope is never negative. What if the line falls?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return abs((y2 - y1) / (x2 - x1))


@slope.mistake("floor division", "`//` rounds down to a whole number. Which division does not?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return (y2 - y1) // (x2 - x1)


@slope.mistake("no brackets", "Python divides before it subtracts. Where are brackets needed?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return y2 - y1 / x2 - x1


@slope.mistake("no brackets on the rise", "Only y1 is being divided. How can you divide the rise?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return y2 - y1 / (x2 - x1)


@slope.mistake("no brackets on the run", "You divide by x2 alone. How can you divide by the run?")
def _(x1: float, y1: float, x2: float, y2: float) -> float:
    return (y2 - y1) / x2 - x1


def _random_line(rng: np.random.Generator) -> Case:
    m, b = rng.uniform(-5, 5, 2).round(2).tolist()
    return m, b, rng.uniform(-9, 9, rng.integers(4, 8)).round(2)


predict_one = Exercise(
    "predict_one",
    regression.predict,
    returns="one number",
    examples=[(2, 1, 3), (-3, 10, 4)],
    random_case=lambda rng: tuple(rng.uniform(-9, 9, 3).round(2).tolist()),
)
predict = Exercise(
    "predict",
    regression.predict,
    returns="one prediction for each value in x",
    examples=[(2, 1, [1, 2, 3]), (-3, 10, [0, 4])],
    random_case=_random_line,
)

for _exercise in (predict_one, predict):

    @_exercise.mistake("lost intercept", "b plays no part. What should the line give at x = 0?")
    def _(m: float, b: float, x: Array) -> Array:
        return m * x

    @_exercise.mistake("lost slope", "m plays no part. How much should each unit of x add?")
    def _(m: float, b: float, x: Array) -> Array:
        return x + b

    @_exercise.mistake("intercept subtracted", "You take b away. What should x = 0 give?")
    def _(m: float, b: float, x: Array) -> Array:
        return m * x - b

    @_exercise.mistake("slope added", "You add m once. How often should it count for x claims?")
    def _(m: float, b: float, x: Array) -> Array:
        return m + x + b

    @_exercise.mistake("intercept multiplied", "You multiply by b. What should x = 0 give?")
    def _(m: float, b: float, x: Array) -> Array:
        return m * x * b

    @_exercise.mistake("misplaced brackets", "m multiplies b as well as x. Should it?")
    def _(m: float, b: float, x: Array) -> Array:
        return m * (x + b)

    @_exercise.mistake("slope and intercept swapped", "b multiplies x. Which one is the slope?")
    def _(m: float, b: float, x: Array) -> Array:
        return b * x + m


@predict.mistake(
    "return inside the loop", "You give only the first prediction. When do you return?"
)
def _(m: float, b: float, x: Array) -> float:
    return m * x[0] + b


@predict.mistake("last prediction only", "Only the last prediction survives. Where do the rest go?")
def _(m: float, b: float, x: Array) -> float:
    return m * x[-1] + b


@predict.mistake(
    "positions for values",
    "You predict for the positions 0, 1, 2 and so on. What does x hold at each?",
)
def _(m: float, b: float, x: Array) -> Array:
    return m * np.arange(len(x), dtype=float) + b


@predict.mistake(
    "whole array in the loop",
    "Each pass of your loop predicts for all of x. Which value is that pass about?",
)
def _(m: float, b: float, x: Array) -> Array:
    return np.array([m * x + b for _ in x])


def _line_through(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    m = _slope(x1, y1, x2, y2)
    return m, y1 - m * x1


line_through = Exercise(
    "line_through",
    _line_through,
    returns="two numbers, m and b",
    parts=("m", "b"),
    examples=[(1, 5, 3, 9), (2, 9, 6, 7)],
    random_case=slope.random_case,
)


@line_through.mistake(
    "walked away from zero",
    "Your slope is right, but your line misses both points. To get from x1 back to x = 0 on a "
    "rising line, do you go up or down?",
)
def _(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    m = _slope(x1, y1, x2, y2)
    return m, y1 + m * x1


@line_through.mistake("height for intercept", "Your b is the height at x1. Where is b measured?")
def _(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    return _slope(x1, y1, x2, y2), y1


@line_through.mistake("mixed points", "b comes from y1 and x2. Do they belong to one point?")
def _(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    m = _slope(x1, y1, x2, y2)
    return m, y1 - m * x2
