"""Messy wrong answers, each under a line with its name and some words that the learner needs."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lessons_lib as ll
from coursekit.checking.catalogue import catalogue
from coursekit.checking.judge import judge
from lessons.shared import habits

ANSWERS = """
# wrong form + lost factor 2: a row, of shape (1, 2)
def matrix_descent(X, y, rate, steps):
    theta, target = np.zeros([1, X.shape[1]]), y.reshape(-1, 1)
    for _ in range(steps):
        theta = theta - rate * ((X @ theta.T - target) * X).mean(axis=0)
    return theta

# lost factor 2: half the loss
def matrix_gradient(w, X, y):
    return [np.mean((X @ w - y) * X[..., j]) for j in range(w.size)]

# lost factor 2: a step on half the MSE, as some books
def matrix_descent(X, y, rate, steps):
    w = np.zeros(len(X.T))
    for _ in range(steps):
        w -= rate / len(y) * X.T @ (X @ w - y)
    return w

# lost factor 2 + first row skipped: Do you count from 0?
def mse(y, y_pred):
    total = 0
    for i in range(1, len(y)):
        total += (y[i] - y_pred[i]) ** 2
    return total / (2 * len(y))

# position not whole: `cut` is the float 6
def forecast_error(X, y):
    cut = len(y) * 3 / 4
    return ll.mse(y[cut:], ll.least_squares(X[:cut], y[:cut]).predict(X[cut:])) ** 0.5

# product without a star: which sign multiplies?
def predict_one(m, b, x):
    return mx + b

# shapes do not fit: or in what `return solved(np.array([speeds, speeds**2]), distances)`
def solved(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)
def stopping_weights(speeds, distances):
    return solved(np.array([speeds, speeds**2]), distances)

# caret for power: mixes the bits
def joint_rmse(rmse_1, n_1, rmse_2, n_2):
    return ((n_1 * rmse_1^2 + n_2 * rmse_2^2) / (n_1 + n_2)) ** 0.5

# not fitted: not yet fitted
def product_t(x1, x2, y):
    import statsmodels.formula.api as smf
    return smf.ols("y ~ x1 * x2", {"x1": x1, "x2": x2, "y": y}).tvalues["x1:x2"]

# row for a column: each row as one case
def sklearn_line(x, y, x_new):
    from sklearn.linear_model import LinearRegression
    return LinearRegression().fit([x], [y]).predict([x_new])

# lost factor 2: a halved loss
def matrix_mse(w, X, y):
    return np.sum((X @ w - y) ** 2) / (2 * len(y))

# wrong form: Not yet. Your numbers are right. Your result is a column
def matrix_descent(X, y, rate, steps):
    w = np.zeros((X.shape[1], 1))
    for _ in range(steps):
        w -= rate * 2 / len(y) * X.T @ (X @ w - y.reshape(-1, 1))
    return w

# wrong form: is a column, of shape (3, 1), where it should be flat
def split(X, y, test_share, rng):
    test, train = np.split(rng.permutation(len(y)), [round(test_share * len(y))])
    return X[train], X[test], y[train, None], y[test, None]

# wrong form: Your numbers are right. You return more than is asked for
def gradient_descent(m, b, x, y, rate, steps):
    losses = []
    for _ in range(steps):
        m, b = ll.step(m, b, x, y, rate)
        losses.append(ll.mse(y, m * x + b))
    return m, b, losses

# wrong form: Your numbers are right. Your result is a dictionary
def unscale(m, b, mean, sd):
    return {"m": m / sd, "b": b - m * mean / sd}

# swapped results: Your numbers are right. The number that should come first is your last
def normal_equations(X, y):
    return np.linalg.lstsq(np.c_[X[:, 1:], X[:, 0]], y)[0]

# swapped results + lost factor 2: (db, dm)
def gradient(m, b, x, y):
    error = m * x + b - y
    return error.mean(), (error * x).mean()

# column meets vector: - y` is a table of 3 × 3
def matrix_gradient(w, X, y):
    miss = X @ np.array(w).reshape(-1, 1) - y
    return np.mean(X.T @ miss, axis=1) * 2 / len(y)

# wrong form: Your numbers are right. You return a whole history
def gradient_descent(m, b, x, y, rate, steps):
    path = [(m, b)]
    for _ in range(steps):
        path.append(ll.step(*path[-1], x, y, rate))
    return path

# wrong form: Your numbers are right. You return more than is asked for
def auditors_slope(m, x, y, rate, steps):
    for _ in range(steps):
        m -= rate * ll.gradient(m, 0, x, y)[0]
    return m, 0

# lost factor 2 + a move after every row: a step uses all the rows at once
def gradient_descent(m, b, x, y, rate, steps):
    for epoch in range(steps):
        for i in range(len(x)):
            error = m * x[i] + b - y[i]
            m -= rate * error * x[i]
            b -= rate * error
    return m, b

# never reset: the totals for the gradient are never reset
def gradient_descent(m, b, x, y, rate, steps):
    n, dm, db = len(x), 0, 0
    for _ in range(steps):
        for a, target in zip(x, y):
            dm += 2 * (m * a + b - target) * a / n
            db += 2 * (m * a + b - target) / n
        m, b = m - rate * dm, b - rate * db
    return m, b

# written for pandas: already a NumPy array
def r_squared(y, y_pred):
    return 1 - ((y.values - y_pred) ** 2).sum() / ((y - y.mean()) ** 2).sum()

# no such attribute: `.slopes`
def ols_slope(x, y):
    return ll.least_squares(x, y).coef_[0]

# parameter overwritten: `m = len(x)` overwrites `m`
def gradient(m, b, x, y):
    m = len(x)
    error = m * x + b - y
    return 2 / m * (error @ x), 2 / m * error.sum()

# notebook variable: `n` is not one of your function's parameters
n = 63
def mse(y, y_pred):
    return np.sum((y - y_pred) ** 2) / n

# notebook variable + unused parameter: never uses `rate`
alpha = 0.1
def downhill(value, derivative, rate):
    return value - alpha * derivative

# result thrown away: works out a result, and throws it away
def predict(m, b, x):
    found = np.array([])
    for value in x:
        np.append(found, m * value + b)
    return found

# return inside the loop: ends on the first pass
def sst(y):
    total = 0
    for value in y:
        total += (value - y.mean()) ** 2
        return total

# overwritten on each pass: sets `total` afresh
def sst(y):
    for value in y:
        total = 0
        total += (value - y.mean()) ** 2
    return total

# whole table at once: one number from a whole table
def matrix_gradient(w, X, y):
    return np.mean(X * (X @ w - y)[:, None]) + w

# whole numbers: stores decimals in an array of integers
def leverage(x):
    found = np.array([0] * len(x))
    for i in range(len(x)):
        found[i] = (1 + ll.zscore(x)[i] ** 2) / len(x) + 0.1
    return found

# not a copy: `y` and `x` are names for one array
def residual_after_slip(x, i, slip):
    x = x.astype(float)
    y = x
    y[i] += slip
    return y[i] - ll.least_squares(x, y).predict(x[i])

# never reset: keeps something from one call to the next
found = []
def predict(m, b, x):
    found.extend(m * x + b)
    return found

# random result: What changes between calls
def matrix_descent(X, y, rate, steps):
    w = np.random.default_rng().normal(size=X.shape[1])
    for _ in range(steps):
        w = w - rate * ll.matrix_gradient(w, X, y)
    return w

# our copy: That is our copy
sse = ll.sse

# our copy: That is our copy
def zscore(x):
    from lessons_lib import zscore as z
    return z(x)

# our copy: That is our copy
def normal_equations(X, y):
    return ll.least_squares(X[:, 1:], y).weights

# whole numbers: When x holds integers
def predict(m, b, x):
    out = np.zeros_like(x)
    out[:] = m * x + b
    return out
""".strip().split("\n\n")


@pytest.mark.parametrize("source", ANSWERS, ids=lambda source: source[2:].partition(":")[0])
def test_the_mistake_is_named(source, check):
    name, _, words = source[2:].partition("\n")[0].partition(": ")
    feedback = check(source)
    assert feedback.mistake == name
    assert words in feedback.message


def test_a_generator_that_is_seeded_again_is_shown(check):
    feedback = check("""
        def bootstrap_slopes(x, y, repeats, rng):
            found = []
            for _ in range(repeats):
                rows = rng.choice(len(x), len(x))
                found.append(ll.least_squares(x[rows], y[rows]).slopes[0])
                rng = np.random.default_rng(7)
            return found
    """)
    assert (feedback.mistake, feedback.line) == ("seeded again", "rng = np.random.default_rng(7)")
    assert "as large as the data" not in feedback.message


def test_one_line_gives_a_fit_the_habit_of_having_no_intercept():
    exercise = replace(catalogue()["leftover"], habits=[])
    habits.of_a_fit(exercise)
    feedback = judge(exercise, lambda x, other: x - other * (x @ other) / (other @ other))
    assert feedback.mistake == "no intercept"
    assert judge(exercise, exercise.solution).state == "correct"


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.floats(0.11, 0.4), st.sampled_from(["gradient", "plane_step", "unscale", "zscore"]))
def test_a_result_that_no_mistake_gives_gets_no_name(shift, name):
    solution = catalogue()[name].solution
    feedback = ll.check(name, lambda *case: np.sinh(np.divide(solution(*case), 99)) + shift)
    assert (feedback.state, feedback.mistake) == ("wrong", None)


@pytest.mark.parametrize(
    "source",
    [
        "def mse(y, y_pred):\n    return ll.sse(y, y_pred) / len(y)",
        "def sse(y, p):\n    print(ll.sse(y, p))\n    return sum((y - p) ** 2)",
        "def sse(y, p):\n    return ll.mse(y, p) * len(y)",
    ],
)
def test_building_on_our_functions_or_comparing_with_them_is_allowed(source, check):
    assert check(source).state == "correct"


def test_a_return_in_a_loop_that_may_have_one_pass_is_not_blamed(check):
    feedback = check(
        "def split_patients(clinic, number, day):\n"
        "    from sklearn.model_selection import GroupShuffleSplit\n"
        "    for train, test in GroupShuffleSplit(1, test_size=0.25).split(day, groups=day):\n"
        "        return train, test"
    )
    assert feedback.state == "wrong"
    assert "inside the loop" not in feedback.message


def test_a_stale_value_agrees_only_on_the_pass_where_it_is_right(check):
    feedback = check(
        "def gradient_descent(m, b, x, y, rate, steps):\n"
        "    misses = y - m * x - b\n"
        "    for _ in range(steps):\n"
        "        slope = -2 * np.mean(x * misses)\n"
        "        m, b = m - rate * slope, b + 2 * rate * np.mean(misses)\n"
        "    return m, b"
    )
    assert [row.agrees for row in feedback.evidence.rows if row.code == "slope"] == [True, False]
