"""Answers as learners write them, in other words than the checker's own."""

import numpy as np


def slipped_and_fitted(x, i, slip):
    y = slip * (np.arange(len(x)) == i)
    return np.polyval(np.polyfit(x, y, 1), x[i])


RIGHT = [
    ("residual_after_slip", lambda x, i, slip: slip - slipped_and_fitted(x, i, slip)),
    ("residual_after_slip", lambda x, i, d: d - d * (1 + (x[i] - x.mean())**2 / x.var()) / len(x)),
]  # fmt: skip

WRONG = [
    ("residual_after_slip", "line stays put", lambda x, i, slip: (x[i] + slip) - x[i]),
    ("residual_after_slip", "rise of the line", slipped_and_fitted),
    ("residual_after_slip", "line only lifts", lambda x, i, slip: slip - slip / x.size),
]
