"""Answers as learners write them, in other words than the checker's own."""

import numpy as np
from sklearn.metrics import r2_score

import lessons_lib as ll


def squares(values):
    return sum(v * v for v in values)


def about_mean(values):
    return len(values) * np.var(values)


def z(x, ddof=0):
    return (x - np.mean(x)) / np.std(x, ddof=ddof)


def dropping(gone):
    def pull(x, y, i):
        rest = [np.delete(column, gone(x, i)) for column in (x, y)]
        return np.polyfit(x, y, 1)[0] - np.polyfit(*rest, 1)[0]

    return pull


RIGHT = [
    ("sst", about_mean),
    ("r_squared", r2_score),
    ("r_squared", lambda a, p: (about_mean(a) - squares(a - p)) / about_mean(a)),
    ("leverage", lambda x: [1 / len(x) + (v - x.mean()) ** 2 / about_mean(x) for v in x]),
    ("pull_on_slope", dropping(lambda x, i: i)),
]
WRONG = [
    ("sst", "not squared", lambda y: sum(y) - len(y) * np.mean(y)),
    ("sst", "absolute misses", lambda y: sum(abs(v - np.mean(y)) for v in y)),
    ("sst", "measured from zero", squares),
    ("sst", "only the mean squared", lambda y: sum(y) - len(y) * np.mean(y) ** 2),
    ("sst", "never added up", lambda y: np.square(np.mean(y) - y)),
    ("sst", "extra division by n", lambda y: np.var(y)),
    ("r_squared", "share left", lambda a, p: 1 - r2_score(a, p)),
    ("r_squared", "upside down", lambda a, p: 1 - about_mean(a) / squares(a - p)),
    ("r_squared", "misplaced brackets", lambda a, p: (1 - squares(a - p)) / about_mean(a)),
    ("r_squared", "MSE over SST", lambda a, p: 1 - np.mean((a - p) ** 2) / about_mean(a)),
    ("r_squared", "SSE over variance", lambda a, p: 1 - squares(a - p) / np.std(a) ** 2),
    ("r_squared", "baseline of zero", lambda a, p: 1 - squares(a - p) / squares(a)),
    (
        "r_squared",
        "mean of the predictions",
        lambda a, p: 1 - squares(a - p) / squares(a - p.mean()),
    ),
    ("r_squared", "spread of the predictions", lambda a, p: squares(p - a.mean()) / about_mean(a)),
    ("r_squared", "squared correlation", lambda a, p: np.mean(z(a) * z(p)) ** 2),
    ("r_squared", "squared again", lambda a, p: r2_score(a, p) ** 2),
    ("r_squared", "swapped arguments", lambda a, p: r2_score(p, a)),
    ("r_squared", "roots compared", lambda a, p: 1 - ll.mse(a, p) ** 0.5 / np.std(a)),
    ("r_squared", "difference", lambda a, p: about_mean(a) - squares(a - p)),
    ("r_squared", "per cent", lambda a, p: r2_score(a, p) * 100),
    ("leverage", "slope's part alone", lambda x: (x - x.mean()) ** 2 / about_mean(x)),
    ("leverage", "z not squared", lambda x: z(x) / len(x) + 1 / len(x)),
    ("leverage", "raw x", lambda x: (x * x + 1) / x.size),
    ("leverage", "centred only", lambda x: (np.square(x.mean() - x) + 1) / x.size),
    ("leverage", "no brackets", lambda x: z(x) * z(x) / x.size + 1),
    ("leverage", "sum squared", lambda x: np.square(z(x) + 1) / x.size),
    ("leverage", "sample deviation", lambda x: (z(x, ddof=1) ** 2 + 1) / x.size),
    ("leverage", "sum for mean", lambda x: z(x) ** 2 + 1),
    ("leverage", "tilt times x", lambda x: z(x) / x.size * x + 1 / x.size),
    ("leverage", "n squared", lambda x: (z(x) ** 2 + x.size) / x.size**2),
    ("leverage", "tilt not divided", lambda x: 1 / x.size + z(x) * z(x)),
    ("pull_on_slope", "value for row number", dropping(lambda x, i: x == i)),
    ("pull_on_slope", "later rows lost", dropping(lambda x, i: range(i, len(x)))),
    ("pull_on_slope", "counted from one", dropping(lambda x, i: i - 1)),
    ("pull_on_slope", "equal values lost", dropping(lambda x, i: x == x[i])),
    ("pull_on_slope", "no row left out", dropping(lambda x, i: [])),
]
