"""Answers as learners write them, in other words than the checker's own."""

import numpy as np
from sklearn.metrics import mean_absolute_error as mae
from sklearn.metrics import root_mean_squared_error as rmse

import lessons_lib as ll


def flat(y, value):
    return rmse(y, [value] * len(y))


def base(train, test):
    return flat(test, sum(train) / len(train))


def flags(row, lows, highs):
    return [not low <= value <= high for value, low, high in zip(row, lows, highs, strict=True)]


RIGHT = [
    ("rows_to_keep", lambda gaps: [True not in row for row in gaps]),
    ("rows_to_keep", lambda gaps: (~gaps).all(axis=1)),
    ("rows_to_keep", lambda gaps: gaps.sum(axis=1) == 0),
    ("error_removed", lambda a, y, p: (base(a, y) - rmse(y, p)) / base(a, y)),
    ("outside_range", lambda row, X: flags(row, map(min, X.T), map(max, X.T))),
]
WRONG = [
    ("rows_to_keep", "keeps the gaps", lambda gaps: [any(row) for row in gaps]),
    ("rows_to_keep", "all for any", lambda gaps: (~gaps).any(axis=1)),
    ("rows_to_keep", "keeps the empty rows", lambda gaps: [all(row) for row in gaps]),
    ("rows_to_keep", "columns for rows", lambda gaps: gaps.sum(axis=0) == 0),
    ("rows_to_keep", "whole table", lambda gaps: not np.any(gaps)),
    ("rows_to_keep", "cell by cell", lambda gaps: np.logical_not(gaps)),
    ("rows_to_keep", "turned round a count", lambda gaps: [~sum(row) for row in gaps]),
    ("rows_to_keep", "gaps sought twice", lambda gaps: np.isnan(gaps).sum(axis=1) == 0),
    ("error_removed", "mean of the test rows", lambda a, y, p: 1 - rmse(y, p) / np.std(y)),
    ("error_removed", "baseline on the training rows", lambda a, y, p: 1 - rmse(y, p) / base(a, a)),
    ("error_removed", "mean of the predictions", lambda a, y, p: 1 - rmse(y, p) / base(p, y)),
    ("error_removed", "no root", lambda a, y, p: 1 - ll.mse(y, p) / base(a, y) ** 2),
    ("error_removed", "share that is left", lambda a, y, p: rmse(y, p) / base(a, y)),
    ("error_removed", "upside down", lambda a, y, p: 1 - base(a, y) / rmse(y, p)),
    ("error_removed", "difference", lambda a, y, p: base(a, y) - rmse(y, p)),
    ("error_removed", "brackets round the 1", lambda a, y, p: (1 - rmse(y, p)) / base(a, y)),
    ("error_removed", "per cent", lambda a, y, p: 100 - 100 * rmse(y, p) / base(a, y)),
    ("error_removed", "absolute errors", lambda a, y, p: 1 - mae(y, p) / mae(y, 0 * y + a.mean())),
    ("error_removed", "wrong sign", lambda a, y, p: rmse(y, p) / base(a, y) - 1),
    ("error_removed", "prediction for error", lambda a, y, p: 1 - rmse(y, p) / np.mean(a)),
    ("outside_range", "range of the whole table", lambda r, X: r != r.clip(X.min(), X.max())),
    ("outside_range", "one low for all", lambda r, X: r != r.clip(X.min(), X.max(0))),
    ("outside_range", "one high for all", lambda r, X: r != r.clip(X.min(0), X.max())),
    ("outside_range", "range of each row", lambda r, X: r != r.clip(X.min(1), X.max(1))),
    ("outside_range", "and for or", lambda r, X: (r < X).all(0) & (r > X).all(0)),
    ("outside_range", "flags the ends", lambda r, X: (r <= X).all(0) | (r >= X).all(0)),
    ("outside_range", "flags the inside", lambda r, X: r == r.clip(X.min(0), X.max(0))),
]
