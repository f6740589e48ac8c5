"""Answers as learners write them, in other words than the checker's own."""

import lessons_lib as ll


def through_two_temperatures(m, b):
    """Water freezes at 0 °C or 32 °F, and −40 is the same on both scales."""
    slope = (b - (m * -40 + b)) / (32 + 40)
    return slope, m * -40 + b + 40 * slope


RIGHT = [
    ("in_fahrenheit", through_two_temperatures),
    ("in_fahrenheit", lambda m, b: ll.unscale(m, b, 32, 1.8)),
]
WRONG = [
    ("in_fahrenheit", "intercept kept", lambda m, b: [5 * m / 9, b]),
    ("in_fahrenheit", "old slope in the shift", lambda m, b: (5 * m / 9, m * -32 + b)),
    ("in_fahrenheit", "converted the other way", lambda m, b: (9 * m / 5, m * 32 + b)),
    ("in_fahrenheit", "sales converted", lambda m, b: (9 * m / 5, 32 + 9 * b / 5)),
]
