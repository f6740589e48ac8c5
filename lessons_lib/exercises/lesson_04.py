"""Gradient descent."""

import numpy as np

from lessons_lib import regression
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.inputs import Array
from lessons_lib.learner_code import Function
from lessons_lib.regression import gradient
from lessons_lib.results import written

Line = tuple[float, float]

X, Y = [1, 2, 3], [3, 5, 7]
AGAINST_THE_GRADIENT = "The gradient points uphill. Which way should a step go?"


def _downhill(value: float, derivative: float, rate: float) -> float:
    return value - rate * derivative


downhill = Exercise(
    "downhill",
    _downhill,
    returns="one number",
    examples=[(5, 4, 0.1), (1, -6, 0.25)],
    random_case=lambda rng: (*rng.uniform(-9, 9, 2).round(2).tolist(), rng.integers(1, 40) / 100),
    origin=lambda value, *_: value,
    questions={
        "wrong sign": "If the derivative is positive, does raising the value raise the loss?",
        "extra factor 2": "The 2 of the power rule is already in the derivative. Is it needed?",
    },
)


@downhill.mistake("rate unused", "You move by the whole derivative. What is the rate for?")
def _(value: float, derivative: float, rate: float) -> float:
    return value - derivative


@downhill.mistake("derivative unused", "You always move by the rate. What says which way is down?")
def _(value: float, derivative: float, rate: float) -> float:
    return value - rate


@downhill.mistake("change alone", "That is the move itself. Where does the value end up after it?")
def _(value: float, derivative: float, rate: float) -> float:
    return -rate * derivative


@downhill.mistake("size of the move", "That is the rate times the derivative. What should it move?")
def _(value: float, derivative: float, rate: float) -> float:
    return rate * derivative


@downhill.mistake(
    "divided by the rate", "You divide by the rate. Should a smaller rate give a longer step?"
)
def _(value: float, derivative: float, rate: float) -> float:
    return value - derivative / rate


@downhill.mistake("rate scales the value", "The rate multiplies the value too. Should it?")
def _(value: float, derivative: float, rate: float) -> float:
    return (value - derivative) * rate


@downhill.mistake(
    "always lower", "You always lower the value. Which way is down if the derivative is negative?"
)
def _(value: float, derivative: float, rate: float) -> float:
    return value - rate * abs(derivative)


@downhill.mistake(
    "fixed stride", "Your steps all have one length. How should steepness change the length?"
)
def _(value: float, derivative: float, rate: float) -> float:
    return value - rate * np.sign(derivative)


@downhill.mistake(
    "taken from the move", "You take the value away from the move. Which one do you start from?"
)
def _(value: float, derivative: float, rate: float) -> float:
    return rate * derivative - value


def _random_step(rng: np.random.Generator) -> Case:
    m, b = rng.uniform(-3, 3, 2).round(2).tolist()
    x, y = rng.uniform(-3, 4, (2, rng.integers(4, 8))).round(1)
    return m, b, x, y, rng.integers(1, 6) / 100


def _gradient_at_the_start(m: float, b: float, x: Array, y: Array, rate: float) -> str:
    return f"The gradient of MSE at that m and b is {written(gradient(m, b, x, y))}."


def _one_step(name: str) -> Exercise:
    return Exercise(
        name,
        regression.step,
        returns="two numbers, the new m and the new b",
        parts=("m", "b"),
        # The whole numbers stay ints, as a learner types them, to show up an array of integers.
        examples=[(0, 0, X, Y, 0.1), (0.5, 2.5, [0, 1, 2, 5], [1, 4, 2, 9], 0.01)],
        random_case=_random_step,
        origin=lambda m, b, *_: (m, b),
        aside=_gradient_at_the_start,
        questions={
            "wrong sign": AGAINST_THE_GRADIENT,
            "lost factor 2": "Does your gradient keep the 2 from the power rule?",
            "sum for mean": "Is that the gradient of SSE, where this step is on MSE?",
        },
    )


def _m_first(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
    m = regression.step(m, b, x, y, rate)[0]
    return m, regression.step(m, b, x, y, rate)[1]


def _b_first(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
    b = regression.step(m, b, x, y, rate)[1]
    return regression.step(m, b, x, y, rate)[0], b


M_FIRST = (
    "m updated first",
    "m has already moved when you work out ∂b, so your two derivatives are taken at different "
    "places on the map. At which m and b should both be taken?",
)
B_FIRST = (
    "b updated first",
    "b has already moved when you work out ∂m, so your two derivatives are taken at different "
    "places on the map. At which m and b should both be taken?",
)

step, written_out_step = _one_step("step"), _one_step("written_out_step")

for _exercise in (step, written_out_step):
    _exercise.mistake(*M_FIRST)(_m_first)
    _exercise.mistake(*B_FIRST)(_b_first)

    @_exercise.mistake(
        "integer weights",
        "When m and b arrive as whole numbers, your step loses its decimals. An array made of "
        "integers can hold only integers. How can you keep m and b as floats?",
    )
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Array:
        weights = np.array([m, b])
        weights[:] = regression.step(m, b, x, y, rate)
        return weights

    @_exercise.mistake(
        "integer weights in place",
        "When m and b arrive as whole numbers, your array is one of integers, and `-=` cannot "
        "put decimals in it. How can you keep m and b as floats?",
    )
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Array:
        weights = np.array([m, b])
        weights -= rate * np.array(gradient(m, b, x, y))
        return weights

    @_exercise.mistake("no move", "m and b come back as they went in. Do you return the new ones?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return m, b

    @_exercise.mistake("only m moves", "Your b never changes. What moves it?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return regression.step(m, b, x, y, rate)[0], b

    @_exercise.mistake("only b moves", "Your m never changes. What moves it?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return m, regression.step(m, b, x, y, rate)[1]

    @_exercise.mistake("gradient returned", "That is the gradient. Where does it send m and b?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return gradient(m, b, x, y)

    @_exercise.mistake("change alone", "That is the move itself. Where do m and b end up?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Array:
        return -rate * np.array(gradient(m, b, x, y))

    @_exercise.mistake(
        "size of the move", "That is the rate times the gradient. What should it move?"
    )
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Array:
        return rate * np.array(gradient(m, b, x, y))

    @_exercise.mistake("rate unused", "You move by the whole gradient. What is the rate for?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return regression.step(m, b, x, y, 1)

    @_exercise.mistake("rate on m alone", "b moves by its whole derivative. What should scale it?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        dm, db = gradient(m, b, x, y)
        return m - rate * dm, b - db

    @_exercise.mistake("fixed rate", "Your rate is always 0.1. What if the caller gives another?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return regression.step(m, b, x, y, 0.1)

    @_exercise.mistake(
        "divided by the rate", "You divide by the rate. Should a smaller rate give a longer step?"
    )
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        return regression.step(m, b, x, y, 1 / rate)

    @_exercise.mistake("rate scales the value", "The rate multiplies m and b too. Should it?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Array:
        return rate * np.array(regression.step(m, b, x, y, 1))

    @_exercise.mistake(
        "crossed derivatives", "m moves by ∂b, and b by ∂m. In which order does the gradient come?"
    )
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        dm, db = gradient(m, b, x, y)
        return m - rate * db, b - rate * dm

    @_exercise.mistake("both move by ∂m", "m and b both move by ∂m. Which derivative is b's own?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        dm, _ = gradient(m, b, x, y)
        return m - rate * dm, b - rate * dm

    @_exercise.mistake("both move by ∂b", "m and b both move by ∂b. What has ∂m that ∂b lacks?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        _, db = gradient(m, b, x, y)
        return m - rate * db, b - rate * db

    @_exercise.mistake("b starts from m", "Your new b is worked out from m. Where should it start?")
    def _(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
        dm, db = gradient(m, b, x, y)
        return m - rate * dm, m - rate * db


def _looped(one_step: Function) -> Function:
    def loop(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
        for _ in range(steps):
            m, b = one_step(m, b, x, y, rate)
        return m, b

    return loop


_descend = _looped(regression.step)


def _after_one_step(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> str:
    return f"After the first step, m and b should be {written(regression.step(m, b, x, y, rate))}."


gradient_descent = Exercise(
    "gradient_descent",
    _descend,
    returns="two numbers, the last m and the last b",
    parts=("m", "b"),
    examples=[(0, 0, X, Y, 0.1, 2), (0.5, 2.5, [0, 1, 2, 5], [1, 4, 2, 9], 0.01, 6)],
    random_case=lambda rng: (*_random_step(rng), int(rng.integers(4, 12))),
    aside=_after_one_step,
)


@gradient_descent.mistake(
    "one step only",
    "You end up one step from the start. Is `return` inside the loop, or does every pass set "
    "out from the first m and b again?",
)
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return regression.step(m, b, x, y, rate)


@gradient_descent.mistake(
    "no move", "m and b come back as they went in. Do you keep what each step returns?"
)
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return m, b


@gradient_descent.mistake(
    "a step too few", "You stop one step early. How many numbers does your `range` give?"
)
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return _descend(m, b, x, y, rate, steps - 1)


@gradient_descent.mistake("a step too many", "You take one step extra. When does your loop stop?")
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return _descend(m, b, x, y, rate, steps + 1)


@gradient_descent.mistake(
    "a step for each row", "You take a step for each row. What sets how many?"
)
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return _descend(m, b, x, y, rate, len(x))


@gradient_descent.mistake(
    "stale gradient",
    "Every step uses the gradient from the start, so you walk in a straight line. "
    "How often must the gradient be worked out?",
)
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return regression.step(m, b, x, y, rate * steps)


@gradient_descent.mistake("start ignored", "You always start at 0, 0. What are m and b given for?")
def _(m: float, b: float, x: Array, y: Array, rate: float, steps: int) -> Line:
    return _descend(0, 0, x, y, rate, steps)


def _uphill(m: float, b: float, x: Array, y: Array, rate: float) -> Line:
    dm, db = gradient(m, b, x, y)
    return m + rate * dm, b + rate * db


def _wrong_step(name: str, message: str, one_step: Function) -> None:
    """Add a right loop round a wrong step. Repeated, a lost factor is no longer a plain factor."""
    gradient_descent.mistake(name, message)(_looped(one_step))


_wrong_step(*M_FIRST, _m_first)
_wrong_step(*B_FIRST, _b_first)
_wrong_step("wrong sign", f"Each of your steps climbs. {AGAINST_THE_GRADIENT}", _uphill)
_wrong_step(
    "lost factor 2",
    "Each step is half as long as it should be. Has a 2 gone missing?",
    lambda m, b, x, y, rate: regression.step(m, b, x, y, rate / 2),
)
_wrong_step(
    "sum for mean",
    "Each step is n times too long, for n rows. Do you add up where MSE takes the mean?",
    lambda m, b, x, y, rate: regression.step(m, b, x, y, rate * len(x)),
)
_wrong_step(
    "step taken for the gradient",
    "You treat what `step` returns as a gradient, and move against it. What does it return?",
    lambda m, b, x, y, rate: (m, b) - rate * np.array(regression.step(m, b, x, y, rate)),
)
_wrong_step(
    "step taken for the move",
    "You add what `step` returns to m and b. Does it return a move, or a whole new line?",
    lambda m, b, x, y, rate: np.add((m, b), regression.step(m, b, x, y, rate)),
)
_wrong_step(
    "swapped on each pass",
    "m and b trade places after each step. In which order does a step return them?",
    lambda *case: regression.step(*case)[::-1],
)
