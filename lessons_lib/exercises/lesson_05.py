"""Feature scaling."""

import numpy as np

from lessons_lib import regression
from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array


def _column(rng: np.random.Generator) -> Array:
    return rng.uniform(-5, 20, rng.integers(4, 8)).round(1)


def _standard_deviation(x: Array) -> float:
    return float(np.std(x))


standard_deviation = Exercise(
    "standard_deviation",
    _standard_deviation,
    returns="one number",
    examples=[([1, 7],), ([1, 2, 6],)],
    random_case=lambda rng: (_column(rng),),
)


@standard_deviation.mistake_table
def _(x: Array) -> Slips:
    return [
        ("variance for deviation", lambda: float(np.var(x)),
         "That is the variance, in squared units. What undoes a square?"),
        ("sample deviation", lambda: float(np.std(x, ddof=1)),
         "You divide by n − 1, which gives the sample deviation. What does a mean divide by?"),
        ("sample variance", lambda: float(np.var(x, ddof=1)),
         "You divide by n − 1, and your result is in squared units. What does a mean divide by, "
         "and what undoes a square?"),
        ("squares summed", lambda: np.sqrt(len(x) * np.var(x)),
         "You add the squares up. Should more rows make the spread larger?"),
        ("root before mean", lambda: np.mean(np.abs(x - x.mean())),
         "You get the mean distance, as if nothing had been squared. Which comes last: the mean "
         "or the root?"),
        ("deviations cancel", lambda: 0,
         "You get 0, since the deviations above and below the mean cancel. Is each one squared "
         "before you take their mean?"),
        ("not centred", lambda: np.sqrt(np.mean(x**2)),
         "You square the values themselves. From where is the spread measured?"),
        ("divided after the root", lambda: np.std(x) / np.sqrt(len(x)),
         "You divide by n after taking the root. What belongs under the root?"),
        ("halved for root", lambda: np.var(x) / 2,
         "You halve the variance: `** 1 / 2` divides by 2. Where do brackets go?"),
    ]  # fmt: skip


def _zscore(x: Array) -> Array:
    return regression.zscore(x)


zscore = Exercise(
    "zscore",
    _zscore,
    returns="one z-score for each value in x",
    examples=[([1, 2, 3],), ([1, 2, 9],)],
    random_case=lambda rng: (_column(rng),),
    questions={"wrong sign": "Should a value above the mean have a positive or a negative score?"},
)
scale_new = Exercise(
    "scale_new",
    regression.scale_new,
    returns="one z-score for each value in x_new",
    examples=[([4, 6], [1, 2, 3]), ([0, 3, 10], [1, 2, 4, 9])],
    random_case=lambda rng: (_column(rng), _column(rng)),
    questions=zscore.questions,
)

# Each wrong formula takes the values to scale and the column that sets the scale.
_WRONG_SCORES = {
    "sample deviation": (
        "You divide by the sample deviation, which has n − 1 in place of n, as pandas and "
        "`statistics.stdev` do. Which one does this course use?",
        lambda x, by: (x - by.mean()) / by.std(ddof=1),
    ),
    "variance for deviation": (
        "You divide by the variance, which is in squared units. What has the same units as x?",
        lambda x, by: (x - by.mean()) / by.var(),
    ),
    "not scaled": (
        "Your values are centred, but still in their own units. What should count as one unit?",
        lambda x, by: x - by.mean(),
    ),
    "not centred": (
        "You scale without centring. What score should a value equal to the mean get?",
        lambda x, by: x / by.std(),
    ),
    "no brackets": (
        "Python divides before it subtracts, so only the mean is divided. Where do brackets go?",
        lambda x, by: x - by.mean() / by.std(),
    ),
    "scaled before centring": (
        "You divide first, and then take away a mean in the old units. Which comes first?",
        lambda x, by: x / by.std() - by.mean(),
    ),
    "multiplied by deviation": (
        "You multiply by the deviation. How do you count how many of them fit into a distance?",
        lambda x, by: (x - by.mean()) * by.std(),
    ),
    "mean added": (
        "You add the mean. What score should a value equal to the mean get?",
        lambda x, by: (x + by.mean()) / by.std(),
    ),
    "mean and deviation swapped": (
        "You subtract the deviation and divide by the mean. Which is the centre of the column?",
        lambda x, by: (x - by.std()) / by.mean(),
    ),
    "min-max scaling": (
        "That is min-max scaling, which starts from the smallest value. Where does a z-score "
        "start from, and in what units?",
        lambda x, by: (x - by.min()) / np.ptp(by),
    ),
    "lost sign": (
        "Your scores are never negative. How would you tell below the mean from above it?",
        lambda x, by: np.abs(x - by.mean()) / by.std(),
    ),
}
for _name, (_message, _formula) in _WRONG_SCORES.items():
    zscore.mistake(_name, _message)(lambda x, formula=_formula: formula(x, x))
    scale_new.mistake(_name, _message)(_formula)


@scale_new.mistake_table
def _(x_new: Array, x_train: Array) -> Slips:
    return [
        ("own statistics", lambda: (x_new - x_new.mean()) / x_new.std(),
         "You scale the new values by their own mean and deviation, so each score depends on "
         "which other values came with it. Whose mean and deviation was the line fitted with?"),
        ("own mean", lambda: (x_new - x_new.mean()) / x_train.std(),
         "You subtract the mean of the new values. Which value did z = 0 mean in training?"),
        ("own deviation", lambda: (x_new - x_train.mean()) / x_new.std(),
         "You divide by the deviation of the new values. How large was one unit of z in training?"),
        ("pooled statistics", lambda: regression.scale_new(x_new, np.r_[x_train, x_new]),
         "You take the mean and deviation of old and new values together, which moves the ruler. "
         "Which values were there when the line was fitted?"),
        ("training values scaled", lambda: regression.zscore(x_train),
         "Those are the training values' scores. Whose scores are wanted?"),
    ]  # fmt: skip


Line = tuple[float, float]

unscale = Exercise(
    "unscale",
    regression.unscale,
    returns="two numbers, m and b",
    parts=("m", "b"),
    examples=[(6, 20, 5, 2), (-8, 1, 3, 4)],
    random_case=lambda rng: tuple(rng.uniform([-9, -9, -9, 1], 9).round(2).tolist()),
)


@unscale.mistake_table
def _(m: float, b: float, mean: float, sd: float) -> Slips:
    return [
        ("still scaled", lambda: (m, b),
         "Your m and b are unchanged, so m is still per standard deviation. How much does ŷ rise "
         "for one unit of x?"),
        ("intercept unchanged", lambda: (m / sd, b),
         "Your slope is right, but b is still ŷ at the mean. What is ŷ at x = 0?"),
        ("slope unchanged", lambda: (m, b - m * mean / sd),
         "Your b is right, but m is still per standard deviation. What multiplies x?"),
        ("multiplied by deviation", lambda: (m * sd, b - m * sd * mean),
         "You multiply by sd. If ŷ rises by m over sd units of x, how much does it rise over one?"),
        ("unscaled like data", lambda: (m * sd + mean, b * sd + mean),
         "You turn m and b back as if they were z-scores, but they are not values of x. What do "
         "you get if you put z = (x − mean) / sd into m·z + b?"),
        ("walked away from zero", lambda: (m / sd, b + m * mean / sd),
         "Your slope is right. To get from the mean back to x = 0 on a rising line, do you go up "
         "or down?"),
        ("old slope in the intercept", lambda: (m / sd, b - m * mean),
         "Your b uses the slope per standard deviation, but the mean is in units of x. Which "
         "slope goes with it?"),
        ("divided twice", lambda: (m / sd, b - m * mean / sd**2),
         "In your b, the slope is divided by sd twice. Had you already overwritten m by then?"),
        ("intercept divided", lambda: (m / sd, (b - m * mean) / sd),
         "The old b is divided by sd too. In m·z + b, is b part of the fraction?"),
        ("slope left out of the intercept", lambda: (m / sd, b - mean / sd),
         "Your b moves by the same amount whatever the slope. Should it move at all for a flat "
         "line?"),
        ("old intercept lost", lambda: (m / sd, -m * mean / sd),
         "The old b plays no part. Which terms of the line have no x in them?"),
    ]  # fmt: skip


def _one_step(x: Array, y: Array) -> Line:
    return regression.step(0, 0, x, y, 0.5)


def _fit_by_scaling(x: Array, y: Array) -> Line:
    return regression.unscale(*_one_step(regression.zscore(x), y), x.mean(), x.std())


def _random_pairs(rng: np.random.Generator) -> Case:
    x = _column(rng)
    return x, (rng.uniform(-3, 3) * x + rng.uniform(0, 20, len(x))).round(1)


fit_by_scaling = Exercise(
    "fit_by_scaling",
    _fit_by_scaling,
    returns="two numbers, m and b",
    parts=("m", "b"),
    examples=[([1, 2, 3], [3, 5, 7]), ([0, 2, 7], [9, 4, 2])],
    random_case=_random_pairs,
)


@fit_by_scaling.mistake_table
def _(x: Array, y: Array) -> Slips:
    return [
        ("still scaled", lambda: _one_step(regression.zscore(x), y),
         "Your m and b are those of the line on z-scores: they come back unchanged. What mean and "
         "deviation does the way back need, and what is it given?"),
        ("mean of the z-scores",
         lambda: regression.unscale(*_one_step(regression.zscore(x), y), 0, x.std()),
         "Your slope is right, but b is ŷ at the mean of x. Whose mean is 0?"),
        ("deviation of the z-scores",
         lambda: regression.unscale(*_one_step(regression.zscore(x), y), x.mean(), 1),
         "Your slope is still per standard deviation. Whose deviation is 1?"),
        ("statistics of the target",
         lambda: regression.unscale(*_one_step(regression.zscore(x), y), y.mean(), y.std()),
         "You undo a scaling of y. Which column did you scale?"),
        ("step on the raw feature", lambda: _one_step(x, y),
         "Your step is taken on x itself. Which feature has a round bowl?"),
    ]  # fmt: skip
