"""Multiple regression."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.exercises.nudging import by_nudging
from lessons_lib.inputs import Array

Triple = tuple[float, float, float]


def random_plane(rng: np.random.Generator, columns: int) -> Case:
    """Return m1, m2 and b, and then some columns of one length."""
    weights = rng.uniform(-5, 5, 3).round(2).tolist()
    return *weights, *rng.uniform(-9, 9, (columns, rng.integers(4, 8))).round(2)


def heights(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return m1 * x1 + m2 * x2 + b


predict_plane = Exercise(
    "predict_plane",
    heights,
    returns="one prediction for each house",
    examples=[(2, 3, 5, [1, 2, 0], [4, 1, 2])],
    random_case=lambda rng: random_plane(rng, 2),
)


@predict_plane.mistake("lost intercept", "b plays no part. What should x1 = 0 and x2 = 0 give?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, m2, 0, x1, x2)


@predict_plane.mistake(
    "intercept twice", "You add b twice, as if adding two lines. How many intercepts has a plane?"
)
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, m2, 2 * b, x1, x2)


@predict_plane.mistake("second feature lost", "x2 plays no part. What should each unit of it add?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, 0, b, x1, x2)


@predict_plane.mistake("first feature twice", "Both slopes multiply x1. Which feature is m2 for?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, m2, b, x1, x1)


@predict_plane.mistake("one slope for both", "m1 multiplies both features. Where does m2 come in?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, m1, b, x1, x2)


@predict_plane.mistake("slopes crossed", "m1 multiplies x2, and m2 x1. Which belongs with which?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m2, m1, b, x1, x2)


@predict_plane.mistake("terms multiplied", "You multiply the two terms. How should they combine?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return m1 * x1 * m2 * x2 + b


@predict_plane.mistake("misplaced brackets", "m2 multiplies b as well as x2. Should it?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return heights(m1, m2, m2 * b, x1, x2)


@predict_plane.mistake("houses added up", "You add all the predictions together. Why one number?")
def _(m1: float, m2: float, b: float, x1: Array, x2: Array) -> float:
    return heights(m1, m2, b, x1, x2).sum()


def _slopes(residuals: Array, *partners: Array | float) -> Array:
    """Return −2 times the mean of each partner times the residuals."""
    return np.array([-2 * np.mean(partner * residuals) for partner in partners])


def _gradient(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array) -> Triple:
    return tuple(_slopes(y - heights(m1, m2, b, x1, x2), x1, x2, 1))


def _by_nudging(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array) -> str:
    def loss(weights: Array) -> float:
        first, second, intercept = weights
        return float(np.mean((y - heights(first, second, intercept, x1, x2)) ** 2))

    return by_nudging("MSE", loss, [m1, m2, b])


plane_gradient = Exercise(
    "plane_gradient",
    _gradient,
    returns="three numbers: dm1, dm2 and db",
    parts=("dm1", "dm2", "db"),
    examples=[(1, 2, 3, [1, 2, 3], [2, 0, 5], [9, 4, 21])],
    random_case=lambda rng: random_plane(rng, 3),
    questions={
        "wrong sign": "When a weight goes up, does the residual y − ŷ go up or down?",
        "lost factor 2": "What does the power rule bring down from r²?",
    },
    aside=_by_nudging,
)


def _wrong_gradient(name: str, message: str, rest: Callable[..., ArrayLike]) -> None:
    """List a mistake in dm2 and db, which `rest` works out from (residuals, x1, x2, m2, b)."""

    @plane_gradient.mistake(name, message)
    def _(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array) -> Array:
        residuals = y - heights(m1, m2, b, x1, x2)
        return np.append(_slopes(residuals, x1), rest(residuals, x1, x2, m2, b))


_wrong_gradient(
    "first feature twice",
    "Your dm2 is a copy of dm1. Which feature does m2 multiply in the prediction?",
    lambda r, x1, x2, m2, b: _slopes(r, x1, 1),
)
_wrong_gradient(
    "feature lost",
    "Your dm2 is the same as db. When m2 rises by 1, how much does a prediction rise?",
    lambda r, x1, x2, m2, b: _slopes(r, 1, 1),
)
_wrong_gradient(
    "slope for feature",
    "Your dm2 multiplies the residuals by m2. When m2 rises by 1, how much does m2 * x2 rise?",
    lambda r, x1, x2, m2, b: _slopes(r, m2, 1),
)
_wrong_gradient(
    "slope kept",
    "Your dm2 has a factor of m2 in it. When m2 rises by 1, how much does m2 * x2 rise?",
    lambda r, x1, x2, m2, b: _slopes(r, m2 * x2, 1),
)
_wrong_gradient(
    "intercept kept",
    "Your db has a factor of b in it. When b rises by 1, how much does a prediction rise?",
    lambda r, x1, x2, m2, b: _slopes(r, x2, b),
)
_wrong_gradient(
    "first feature in db",
    "Your db is a copy of dm1. Does anything multiply b in the prediction?",
    lambda r, x1, x2, m2, b: _slopes(r, x2, x1),
)
_wrong_gradient(
    "second feature in db",
    "Your db is a copy of dm2. Does anything multiply b in the prediction?",
    lambda r, x1, x2, m2, b: _slopes(r, x2, x2),
)
_wrong_gradient(
    "means multiplied",
    "Your dm2 multiplies two means. Which comes first for each house: the product or the mean?",
    lambda r, x1, x2, m2, b: _slopes(r, x2.mean(), 1),
)
_wrong_gradient(
    "residuals squared",
    "Your dm2 and db still square the residuals. What is the derivative of r²?",
    lambda r, x1, x2, m2, b: _slopes(r**2, x2, 1),
)


@plane_gradient.mistake(
    "a line for each feature",
    "Each slope has residuals of its own, from one feature. How many predictions has a house?",
)
def _(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array) -> Triple:
    return (
        _gradient(m1, 0, b, x1, x2, y)[0],
        _gradient(0, m2, b, x1, x2, y)[1],
        _gradient(m1, m2, b, x1, x2, y)[2],
    )


def _step(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array, rate: float) -> Triple:
    dm1, dm2, db = _gradient(m1, m2, b, x1, x2, y)
    return m1 - rate * dm1, m2 - rate * dm2, b - rate * db


plane_step = Exercise(
    "plane_step",
    _step,
    returns="three numbers: the new m1, m2 and b",
    parts=("m1", "m2", "b"),
    examples=[(*plane_gradient.examples[0], 0.1)],
    random_case=lambda rng: (*random_plane(rng, 3), round(rng.uniform(0.01, 0.2), 2)),
    origin=lambda m1, m2, b, *_: (m1, m2, b),
    questions={"wrong sign": "The gradient points uphill. Which way do you want to go?"},
)


def _wrong_step(name: str, message: str, update: Callable[[Array, Array, float], Array]) -> None:
    """List a mistaken `update` of (weights, gradient, rate)."""

    @plane_step.mistake(name, message)
    def _(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array, rate: float) -> Array:
        return update(np.array([m1, m2, b]), np.array(_gradient(m1, m2, b, x1, x2, y)), rate)


_wrong_step(
    "rate lost",
    "You subtract the whole gradient. What sets the length of a step?",
    lambda w, slopes, rate: w - slopes,
)
_wrong_step(
    "change alone",
    "You return how far the weights move. Where do they end up?",
    lambda w, slopes, rate: -rate * slopes,
)
_wrong_step(
    "gradient returned",
    "That is the gradient. Where does a step against it take the weights?",
    lambda w, slopes, rate: slopes,
)
_wrong_step(
    "no move",
    "The weights come back as they went in. Do you return the new values?",
    lambda w, slopes, rate: w,
)
_wrong_step(
    "misplaced brackets",
    "The rate multiplies each weight as well as its derivative. Should it?",
    lambda w, slopes, rate: (w - slopes) * rate,
)
_wrong_step(
    "intercept left behind",
    "The slopes move, but b does not. Which weights does descent learn?",
    lambda w, slopes, rate: w - rate * slopes * (1, 1, 0),
)
_wrong_step(
    "second slope left behind",
    "m1 and b move, but m2 does not. Which weights does descent learn?",
    lambda w, slopes, rate: w - rate * slopes * (1, 0, 1),
)
_wrong_step(
    "one derivative for both",
    "m2 moves by the same amount as m1. Which derivative is its own?",
    lambda w, slopes, rate: w - rate * slopes[[0, 0, 2]],
)
_wrong_step(
    "derivatives crossed",
    "m1 moves by dm2, and m2 by dm1. In which order does the gradient come?",
    lambda w, slopes, rate: w - rate * slopes[[1, 0, 2]],
)
_wrong_step(
    "intercept first",
    "You return b first. In which order did the weights arrive?",
    lambda w, slopes, rate: (w - rate * slopes)[[2, 0, 1]],
)


def _one_at_a_time(name: str, order: tuple[int, ...]) -> None:
    @plane_step.mistake(
        f"{name} moved first",
        f"You move {name}, and then take another derivative from the new place. At which point "
        "should all three be measured?",
    )
    def _(m1: float, m2: float, b: float, x1: Array, x2: Array, y: Array, rate: float) -> Array:
        w = np.array([m1, m2, b], dtype=float)
        for j in order:
            w[j] = _step(w[0], w[1], w[2], x1, x2, y, rate)[j]
        return w


_one_at_a_time("m1", (0, 1, 2))
_one_at_a_time("b", (2, 0, 1))


def _z(values: Array, by: Array, ddof: int = 0) -> Array:
    return (values - by.mean()) / by.std(ddof=ddof)


def _price_new(
    m1: float, m2: float, b: float, new_x1: Array, new_x2: Array, x1: Array, x2: Array
) -> Array:
    return heights(m1, m2, b, _z(new_x1, x1), _z(new_x2, x2))


price_new = Exercise(
    "price_new",
    _price_new,
    returns="one prediction for each new house",
    examples=[(2, 3, 100, [4, 7], [0, 30], [1, 1, 5, 5], [10, 30, 10, 30])],
    random_case=lambda rng: (*random_plane(rng, 2), *rng.uniform(-9, 9, (2, 9)).round(2)),
)


def _wrong_scaling(name: str, message: str, scale: Callable[..., tuple[Array, Array]]) -> None:
    """List a mistaken way to `scale` (new_x1, new_x2, x1, x2)."""

    @price_new.mistake(name, message)
    def _(m1: float, m2: float, b: float, *columns: Array) -> Array:
        return heights(m1, m2, b, *scale(*columns))


_wrong_scaling(
    "scaled by the wrong feature",
    "The new values of the second feature are measured against the first feature. Is a size "
    "large or small compared with ages, or compared with other sizes?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1), _z(new_x2, x1)),
)
_wrong_scaling(
    "features crossed",
    "Each new feature is measured against the other one. Which training values belong to which?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x2), _z(new_x2, x1)),
)
_wrong_scaling(
    "scaled by their own statistics",
    "The new houses are measured against each other. Whose mean and σ did the weights learn with?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, new_x1), _z(new_x2, new_x2)),
)
_wrong_scaling(
    "second feature scaled by its own statistics",
    "The new sizes are measured against each other. Whose mean and σ did m2 learn with?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1), _z(new_x2, new_x2)),
)
_wrong_scaling(
    "own mean left in",
    "You divide by the right σ, but centre the new sizes on their own mean. Which size had a "
    "z-score of 0 in training?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1), (new_x2 - new_x2.mean()) / x2.std()),
)
_wrong_scaling(
    "own deviation left in",
    "You subtract the right mean, but divide by the σ of the new sizes. How large was one unit "
    "of z in training?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1), (new_x2 - x2.mean()) / new_x2.std()),
)
_wrong_scaling(
    "not scaled",
    "The raw features go straight into the plane. In what units were the weights learnt?",
    lambda new_x1, new_x2, x1, x2: (new_x1, new_x2),
)
_wrong_scaling(
    "second feature not scaled",
    "The raw sizes go straight into the plane. In what units was m2 learnt?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1), new_x2),
)
_wrong_scaling(
    "sample deviation",
    "Your standard deviations divide by n − 1. What did those of the training z-scores divide by?",
    lambda new_x1, new_x2, x1, x2: (_z(new_x1, x1, ddof=1), _z(new_x2, x2, ddof=1)),
)
