"""Find the few rows that decide a fit: lesson 11's leverage and residuals, put to use.

A total, a code for "no value" and a slipped decimal point all look alike here. Suspects are set
aside together, since one can hide another, and then each is judged by what it does to the rest.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lessons_lib.inputs import Array
from lessons_lib.regression import Fit, least_squares, with_ones

FEW = 10
FALSE_ALARMS = 0.002  # of tables with normal noise


class Deciding(NamedTuple):
    rows: np.ndarray  # their places in X
    fit: Fit  # on the other rows


def deciding_rows(table: pd.DataFrame, target: pd.Series) -> Deciding | None:
    X, y = table.to_numpy(), target.to_numpy()
    few, fewest = min(FEW, max(1, len(y) // 4)), X.shape[1] + 3
    aside, suspects = np.zeros(len(y), dtype=bool), []
    for groups in (_far_above(sign * values, few) for values in (y, *X.T) for sign in (1, -1)):
        for rows in (rows[~aside[rows]] for rows in groups):
            if len(rows) and (~aside).sum() - len(rows) >= fewest:
                aside[rows] = True
                suspects.append(rows)
    for row in _worst_missed(X, y, ~aside, min(few, (~aside).sum() - fewest)):
        aside[row] = True
        suspects.append(np.array([row]))
    if not suspects:
        return None

    U, misses = _whitened(X, y, ~aside)
    freedom = (~aside).sum() - U.shape[1]
    noise = max(misses[~aside] @ misses[~aside] / freedom, 1e-6 * y[~aside].var())
    found = [rows for rows in suspects if _decides(U[rows], misses[rows], noise, freedom)]
    if not found:
        return None
    rows = np.sort(np.concatenate(found))
    rest = table.drop(index=table.index[rows])
    try:  # A level that only these rows have goes with them.
        fit = least_squares(rest.loc[:, rest.max() > rest.min()], target[rest.index])
    except ValueError:
        return None
    return Deciding(rows, fit)


def _far_above(values: Array, few: int) -> list[np.ndarray]:
    """Return the rows beyond a gap: as one group if they share codes, or else one by one."""
    different, counts = np.unique(values, return_counts=True)
    if len(different) < 5:
        return []
    # Each of these has a value for every place to cut that leaves four values below.
    steps, spans = np.diff(different), different[3:-1] - different[0]
    gaps, widest_below = steps[3:], np.maximum.accumulate(steps)[2:-1]
    above, codes = len(values) - counts.cumsum()[3:-1], np.arange(len(gaps), 0, -1)
    apart = (gaps >= 3 * widest_below) | (gaps > (0.1 + 10 / len(different)) * spans)
    repeated = (above > codes) | (len(values) > 2 * len(different))
    coded = apart & repeated & (codes <= 3) & (above > 1) & (above <= len(values) / 3)
    far = (above <= few) & (gaps > (1 + 10 / len(values)) * spans)  # Small tables have gaps.
    if not (coded | far).any():
        return []
    cut = (coded | far).argmax()
    rows = np.flatnonzero(values > different[3 + cut])
    return [rows] if coded[cut] else list(rows[:, np.newaxis])


def _whitened(X: Array, y: Array, used: np.ndarray) -> tuple[Array, Array]:
    """Fit the rows in use. Return U, whose rows' squares sum to leverages, and all residuals."""
    sd = X[used].std(axis=0)
    Z = with_ones((X - X[used].mean(axis=0)) / np.where(sd, sd, 1))
    _, stretches, axes = np.linalg.svd(np.linalg.qr(Z[used], mode="r"))
    U = Z @ (axes.T / np.maximum(stretches, 1e-300))[:, stretches > 1e-10 * stretches[0]]
    centred = y - y[used].mean()
    return U, centred - U @ (np.where(used, centred, 0) @ U)


def _worst_missed(X: Array, y: Array, used: np.ndarray, most: int) -> list[int]:
    """Take out the worst row again and again, as far as the last that noise cannot explain."""
    U, misses = _whitened(X, y, used)
    U, misses, rows = U[used], misses[used], np.flatnonzero(used)
    free, inverse = 1 - np.einsum("ij,ij->i", U, U), np.eye(U.shape[1])
    error, floor = misses @ misses, 1e-12 * len(rows) * y[used].var()
    worst: list[int] = []
    proved = 0
    for k in range(1, most + 1):
        # Without a row, the squared error falls by its residual squared, over 1 − its leverage.
        falls = np.where(free > 1e-8, misses**2 / np.maximum(free, 1e-8), 0)
        i = int(falls.argmax())
        if falls[i] <= floor:
            break
        worst.append(int(rows[i]))
        left, freedom = max(error - falls[i], floor), len(rows) - U.shape[1] - k
        if freedom / 2 * np.log(error / left) > np.log(k**2 * len(rows) / FALSE_ALARMS):
            proved = k
        direction = inverse @ U[i]
        pull, inverse = U @ direction, inverse + np.outer(direction, direction) / free[i]
        misses, free, error = misses + pull * misses[i] / free[i], free - pull**2 / free[i], left
        free[i] = 0
    return worst[:proved]


def _decides(U: Array, misses: Array, noise: float, freedom: int) -> bool:
    """Would these rows move the fit by two standard errors, swell its error, or hold it up?"""
    move = np.linalg.solve(np.eye(U.shape[1]) + U.T @ U, misses @ U)
    added = misses @ misses - move @ (misses @ U) - len(misses) * noise
    holds = len(misses) == 1 and np.sum(U**2) > 9  # Its leverage is above 0.9.
    return bool(move @ move > 4 * noise or added > max(freedom / 4, 9) * noise or holds)
