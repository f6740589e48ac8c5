"""Answers as learners write them, in other words than the checker's own."""

import math

import numpy as np


def from_covariances(count, s, line_error):
    return np.sqrt(np.sum(s**2 * np.eye(count) + line_error**2))


RIGHT = [
    ("total_bill_error", from_covariances),
    ("total_bill_error", lambda k, s, e: k * math.sqrt(s * s / k + e * e)),
]

WRONG = [
    ("total_bill_error", "a new line for each region", lambda k, s, e: (k * (s*s + e*e)) ** 0.5),
    ("total_bill_error", "nothing cancels", lambda k, s, e: math.hypot(k * s, k * e)),
    ("total_bill_error", "line's error counted once", lambda k, s, e: math.hypot(k**0.5 * s, e)),
    ("total_bill_error", "line taken as known", lambda k, s, e: math.sqrt(k * s * s)),
]  # fmt: skip
