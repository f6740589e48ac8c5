import numpy as np

import lessons_lib as ll


def slope_by_its_shrinking_gap(m, x, y, rate, steps):
    best = x @ y / (x @ x)
    return best + (m - best) * (1 - 2 * rate * np.mean(x * x)) ** steps


def slope_with_b_put_back(m, x, y, rate, steps):
    for _ in range(steps):
        m, _b = ll.step(m, 0, x, y, rate)
    return m


def slope_by_sums(m, x, y, rate, steps):
    for _ in range(steps):
        m += 2 * rate * x @ (y - m * x)
    return m


RIGHT = [
    ("auditors_slope", slope_by_its_shrinking_gap),
    ("auditors_slope", slope_with_b_put_back),
]
WRONG = [
    (
        "auditors_slope",
        "intercept learns too",
        lambda m, x, y, rate, steps: ll.descend(x, y, rate, steps, m=m).weights[-1, 1],
    ),
    (
        "auditors_slope",
        "gradient taken once",
        lambda m, x, y, rate, steps: m + 2 * steps * rate * np.mean(x * (y - m * x)),
    ),
    ("auditors_slope", "descent on SSE", slope_by_sums),
]
