"""Lines, their errors, feature scaling and the exact fit.

A vector of weights is ordered (b, m₁, m₂, …). Functions of one line take and return (m, b), as
in y = mx + b. Gradient descent is in `descent.py`.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.inputs import Array, Names
from lessons_lib.wording import SUBSCRIPTS, count, listing, number, plus

EPSILON = np.finfo(float).eps


def predict(m: float, b: float, x: ArrayLike) -> Any:
    """Return ŷ = m·x + b: a number for a number, an array for many."""
    y_pred = inputs.as_number(m, "m") * inputs.as_numbers(x, "x") + inputs.as_number(b, "b")
    return y_pred if y_pred.ndim else float(y_pred)


def sse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the sum of squared errors. One number may stand for every prediction."""
    return float(_squared_errors(y, y_pred).sum())


def mse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the mean squared error."""
    squares = _squared_errors(y, y_pred)
    return float(squares.sum()) / len(squares)


def _squared_errors(y: ArrayLike, y_pred: ArrayLike) -> Array:
    actual = inputs.as_vector(y, "y")
    if np.isscalar(y_pred):
        return (actual - inputs.as_number(y_pred, "y_pred")) ** 2
    return (actual - inputs.as_target(y_pred, y, "y_pred", beside="y")) ** 2


def gradient(m: float, b: float, x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """Return the slopes of MSE as m changes and as b changes: (dm, db)."""
    x, y = inputs.as_pairs(x, y)
    m, b, n = inputs.as_number(m, "m"), inputs.as_number(b, "b"), len(x)
    residuals = y - (m * x + b)
    return -2 * float((x * residuals).sum()) / n, -2 * float(residuals.sum()) / n


def step(m: float, b: float, x: ArrayLike, y: ArrayLike, rate: float) -> tuple[float, float]:
    """Return (m, b) after one step of gradient descent on MSE."""
    rate = inputs.as_rate(rate)
    dm, db = gradient(m, b, x, y)
    return float(m - rate * dm), float(b - rate * db)


def with_ones(X: ArrayLike) -> Array:
    """Return X with a column of ones before its features."""
    features = inputs.as_matrix(X)
    return np.column_stack([np.ones(len(features)), features])


def matrix_gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """Return the gradient of MSE, −(2/n)Xᵀr. Here alone, X includes its column of ones."""
    w, X, y = inputs.as_vector(w, "w"), inputs.as_matrix(X), inputs.as_target(y, X)
    if len(w) != X.shape[1]:
        raise ValueError(
            f"w has {count(len(w), 'weight')} but X has {count(X.shape[1], 'column')}. "
            "It needs one weight for each column, counting the column of ones."
        )
    return -2 / len(y) * X.T @ (y - X @ w)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted line, plane or hyperplane."""

    intercept: float
    slopes: Array
    names: Names = None

    @property
    def weights(self) -> Array:
        return np.append(self.intercept, self.slopes)

    def predict(self, X: ArrayLike) -> Any:
        """Return a number for one case, an array for many. Named columns are matched by name."""
        rows = inputs.as_new_rows(X, self.names, len(self.slopes))
        if rows.ndim < 2 and len(self.slopes) == 1:
            rows = rows[..., np.newaxis]
        y_pred = rows @ self.slopes + self.intercept
        return y_pred if y_pred.ndim else float(y_pred)

    def __repr__(self) -> str:
        numbered = [f"x{j + 1}".translate(SUBSCRIPTS) for j in range(len(self.slopes))]
        given = self.names or (numbered if len(numbered) > 1 else ["x"])
        names = [f"({name})" if " = " in str(name) else name for name in given]
        terms = (f"{plus(m, 6)}·{name}" for m, name in zip(self.slopes, names, strict=True))
        return f"ŷ = {number(self.intercept, 6)} {' '.join(terms)}"


@dataclass(frozen=True, eq=False)
class Scaler:
    """The mean and population standard deviation of each training feature."""

    mean: Array
    sd: Array
    names: Names = None

    def transform(self, X: ArrayLike) -> Array:
        """Return the z-scores of X, by the training mean and deviation."""
        rows = inputs.as_new_rows(X, self.names, len(self.mean))
        return ((rows - self.mean) / self.sd).reshape(rows.shape)

    def unscale(self, fit: Fit) -> Fit:
        """Return the fit that makes the same predictions from the original units."""
        if len(fit.slopes) != len(self.sd):
            raise ValueError(
                f"The fit has {count(len(fit.slopes), 'slope')} but the scaler has "
                f"{count(len(self.sd), 'feature')}. Use the scaler that made its z-scores."
            )
        slopes = fit.slopes
        if self.names and fit.names and set(self.names) == set(fit.names):
            slopes = slopes[[fit.names.index(name) for name in self.names]]
        slopes = slopes / self.sd
        return Fit(float(fit.intercept - slopes @ self.mean), slopes, self.names)


def standardize(X: ArrayLike) -> Scaler:
    """Return the scaler that gives each column of X mean 0 and deviation 1."""
    return _scaler(inputs.as_matrix(X), inputs.column_names(X))


def _scaler(X: Array, names: Names) -> Scaler:
    X = np.asfortranarray(X)  # Sums down a contiguous column are faster and more exact.
    low, high, mean = X.min(axis=0), X.max(axis=0), X.mean(axis=0)
    sd = X.std(axis=0, mean=mean[np.newaxis])
    # Rounding gives (0.1, 0.1, 0.1) a deviation of 1e-17, so sd == 0 would miss it.
    constant = (high - low <= 4 * EPSILON * np.maximum(-low, high)) | (sd == 0)
    if constant.any():
        j = int(constant.argmax())
        raise ValueError(
            f"Column {inputs.column_label(names, j)} of X is constant: every row holds "
            f"{number(X[0, j])}. It cannot be scaled or given a slope. Leave it out."
        )
    return Scaler(mean, sd, names)


def zscore(x: ArrayLike) -> Array:
    """Return how many standard deviations each value lies from the mean."""
    return standardize(x).transform(x)


def scale_new(x_new: ArrayLike, x_train: ArrayLike) -> Array:
    """Return the z-scores of new values, by the mean and deviation of the training values."""
    return standardize(x_train).transform(x_new)


def unscale(m: float, b: float, mean: ArrayLike, sd: ArrayLike) -> tuple[float, float]:
    """Return (m, b) in original units for a line that was fitted to z-scores."""
    m, b = inputs.as_number(m, "m"), inputs.as_number(b, "b")
    mean, sd = inputs.as_number(mean, "mean"), inputs.as_number(sd, "sd")
    if sd <= 0:
        raise ValueError(f"sd must be positive, but it is {sd:g}. Is the column constant?")
    return m / sd, b - m * mean / sd


def least_squares(X: ArrayLike, y: ArrayLike) -> Fit:
    """Return the fit with the least squared error.

    Solving the normal equations would lose twice as many digits as this does:
    centre, scale, and factorise the features as QR.
    """
    features, target = inputs.as_matrix(X), inputs.as_target(y, X)
    n, p = features.shape
    if n <= p:
        raise ValueError(
            f"X has {count(n, 'row')}, too few to settle {p + 1} weights. "
            "Add rows or leave out features. (Each feature is a column, each case a row.)"
        )
    return solve(features, target, inputs.column_names(X)).only_fit()


@dataclass(frozen=True, eq=False)
class Solution:
    """All that the QR factors of a table tell us."""

    fit: Fit  # No fit has less squared error. With dependent columns, others have as little.
    dependent: list[list[str]]  # Each set of such columns, as a message names them.
    scaler: Scaler
    R: Array  # That of the z-scores.
    rows: int

    @property
    def root(self) -> Array:
        """A small stand-in for X with its ones: root.T @ root is XᵀX."""
        root = np.zeros(np.add(self.R.shape, 1))
        root[0] = np.sqrt(self.rows) * np.append(1, self.scaler.mean)
        root[1:, 1:] = self.R * self.scaler.sd
        return root

    def only_fit(self) -> Fit:
        if self.dependent:
            raise ValueError(
                f"Columns {listing(self.dependent[0])} of X are dependent: one can be worked out "
                "from the rest, so no one set of slopes is best. Leave one of them out."
            )
        return self.fit


def solve(X: Array, y: Array, names: Names) -> Solution:
    (n, p), y_mean = X.shape, y.mean()
    # With y as a last column, R holds Qᵀy too, and Q itself is never needed.
    table = np.empty((n, p + 1), order="F")
    table[:, :p], table[:, p] = X, y - y_mean
    scaler = _scaler(table[:, :p], names)
    table[:, :p] -= scaler.mean
    table[:, :p] /= scaler.sd
    triangle = np.asarray(np.linalg.qr(table, mode="r"))
    R, Qty = triangle[:p, :p], triangle[:p, p]

    # Each row of `blends` mixes the columns. A blend that leaves only rounding error shows that
    # the columns in it are dependent.
    U, sizes, blends = np.linalg.svd(R, full_matrices=False)
    rounding = 100 * EPSILON * np.sqrt(n) * (1 + np.abs(scaler.mean) / scaler.sd)
    real = sizes > np.abs(blends) @ rounding
    if real.sum() == p or p == 1:
        slopes, dependent = np.linalg.solve(R, Qty), []
    else:
        slopes = (Qty @ U[:, real] / sizes[real]) @ blends[real]
        dependent = _dependent_sets(blends[real], names)

    return Solution(scaler.unscale(Fit(y_mean, slopes)), dependent, scaler, R, n)


def _dependent_sets(real_blends: Array, names: Names) -> list[list[str]]:
    """Name the columns that meet in the other blends, which come to nothing."""
    tied = np.abs(np.eye(real_blends.shape[1]) - real_blends.T @ real_blends) > 1e-8
    sets: list[list[str]] = []
    named = np.zeros(len(tied), dtype=bool)
    for j, partners in enumerate(tied):
        if partners.any() and not named[j]:
            named[partners] = True
            sets.append(
                [inputs.column_label(names, k) for k in np.union1d(j, np.flatnonzero(partners))]
            )
    return sets
