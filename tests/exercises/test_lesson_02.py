"""Answers as learners write them, in other words than the checker's own."""

import math

import numpy as np
from sklearn import metrics

import lessons_lib as ll


def looped(ys, guesses, first=0, short=0):
    total = 0
    for i in range(first, len(ys) - short):
        total += (ys[i] - guesses[i]) ** 2
    return total


def returns_early(ys, guesses):
    total = 0
    for y, guess in zip(ys, guesses, strict=True):
        total += (y - guess) ** 2
        return total


def resets(ys, guesses):
    for y, guess in zip(ys, guesses, strict=True):
        total = 0
        total += (y - guess) ** 2
    return total


def keeps_dividing(ys, guesses):
    total = 0
    for y, guess in zip(ys, guesses, strict=True):
        total += (y - guess) ** 2
        total /= len(ys)
    return total


def in_place(ys, guesses):
    ys -= guesses
    return ys @ ys


RIGHT = [
    ("line_residuals", lambda m, b, xs, ys: [ys[i] - m * x - b for i, x in enumerate(xs)]),
    ("sse", looped),
    ("sse", lambda a, p: math.dist(a, p) ** 2),
    ("mse", metrics.mean_squared_error),
    ("mse", lambda a, p: looped(p, a) / len(a)),
    ("rmse", metrics.root_mean_squared_error),
]
WRONG_TOTALS = [
    ("no square", lambda a, p: sum(a) - sum(p)),
    ("square of the sum", lambda a, p: sum(p - a) ** 2),
    ("absolute error", lambda a, p: sum(abs(p - a))),
    ("caret for power", lambda a, p: sum((a[i] - p[i]) ^ 2 for i in range(len(a)))),
    ("doubled", lambda a, p: 2 * sum(a - p)),
    ("no brackets", lambda a, p: sum(a) - p @ p),
    ("difference of squares", lambda a, p: a @ a - p @ p),
    ("plus for minus", lambda a, p: looped(a, -p)),
    ("not added up", lambda a, p: np.square(p - a)),
    ("variance", lambda a, p: looped(a - a.mean(), p - p.mean())),
    ("return inside the loop", returns_early),
    ("total reset in the loop", resets),
    ("first point skipped", lambda a, p: looped(a, p, first=1)),
    ("last point skipped", lambda a, p: looped(a, p, short=1)),
    ("lost factor 2", lambda a, p: 0.5 * looped(a, p)),
]
WRONG = [
    ("line_residuals", "wrong sign", lambda m, b, x, y: b + x * m - y),
    ("line_residuals", "lost sign", lambda m, b, x, y: abs(b + x * m - y)),
    ("line_residuals", "squared too soon", lambda m, b, x, y: np.square(b + x * m - y)),
    ("line_residuals", "added up", lambda m, b, x, y: sum(y) - sum(b + x * m)),
    ("line_residuals", "averaged", lambda m, b, x, y: y.mean() - b - m * x.mean()),
    ("line_residuals", "predictions", lambda m, b, x, y: np.polyval([m, b], x)),
    ("line_residuals", "x for y", lambda m, b, x, y: (1 - m) * x - b),
    ("line_residuals", "x for prediction", lambda m, b, x, y: np.subtract(y, x)),
    ("line_residuals", "no brackets", lambda m, b, x, y: b + y - x * m),
    ("sse", "square root", math.dist),
    ("sse", "every pair", lambda a, p: sum((y - guess) ** 2 for y in a for guess in p)),
    ("sse", "extra division by n", metrics.mean_squared_error),
    ("sse", "changes its input", in_place),
    ("mse", "square root", metrics.root_mean_squared_error),
    ("mse", "every pair", lambda a, p: ((a - p.reshape(-1, 1)) ** 2).mean()),
    ("mse", "sum for mean", looped),
    ("mse", "always 63", lambda a, p: looped(a, p) / len(ll.load("insurance"))),
    ("mse", "n minus 1", lambda a, p: looped(a, p) / (a.size - 1)),
    ("mse", "square of the mean", lambda a, p: (a.mean() - p.mean()) ** 2),
    ("mse", "squares alone", lambda a, p: np.square(p - a)),
    ("mse", "divided inside the loop", keeps_dividing),
    ("rmse", "root before mean", metrics.mean_absolute_error),
    ("rmse", "no root", metrics.mean_squared_error),
    ("rmse", "root of the sum", math.dist),
    ("rmse", "divided after the root", lambda a, p: math.dist(a, p) / len(a)),
    ("rmse", "halved for root", lambda a, p: metrics.mean_squared_error(a, p) ** 1 / 2),
    ("rmse", "mean before square", lambda a, p: math.sqrt((p - a).mean() ** 2)),
    ("rmse", "no mean", lambda a, p: np.sqrt((a - p) ** 2)),
]


for mistake, total in WRONG_TOTALS:
    WRONG += [("sse", mistake, total), ("mse", mistake, lambda a, p, f=total: f(a, p) / len(a))]
