"""Answers as learners write them, in other words than the checker's own."""

import numpy as np
import statsmodels.api as sm

import lessons_lib as ll


def by_two_equations(v, d):
    return np.linalg.solve([[sum(v**2), sum(v**3)], [sum(v**3), sum(v**4)]], [v @ d, v**2 @ d])


RIGHT = [
    ("stopping_weights", by_two_equations),
    ("stopping_weights", lambda v, d: tuple(sm.OLS(d, np.c_[v, v * v]).fit(method="qr").params)),
]
WRONG = [
    ("stopping_weights", "column of ones", lambda v, d: np.polyfit(v, d, 2)[::-1]),
    (
        "stopping_weights",
        "intercept thrown away",
        lambda v, d: ll.least_squares(np.c_[v, v * v], d).slopes,
    ),
    ("stopping_weights", "straight line", lambda v, d: np.polyfit(v, d, 1)[::-1]),
    (
        "stopping_weights",
        "one weight at a time",
        lambda v, d: (v @ d / sum(v**2), v**2 @ d / sum(v**4)),
    ),
]
