"""Answers as learners write them, in other words than the checker's own."""

import numpy as np


def moves(weights):
    return np.diff(weights, axis=0)


RIGHT = [
    ("last_gradient", lambda w, rate: moves(w)[-1] / -rate),
    ("last_gradient", lambda w, rate: [(column[-2] - column[-1]) / rate for column in w.T]),
]
WRONG = [
    ("last_gradient", "move for gradient", lambda w, rate: moves(w)[-1]),
    ("last_gradient", "rate left in", lambda w, rate: -moves(w)[-1]),
    ("last_gradient", "multiplied by the rate", lambda w, rate: -rate * moves(w)[-1]),
    ("last_gradient", "first step for last", lambda w, rate: moves(w)[0] / -rate),
]
