"""Answers as learners write them, in other words than the checker's own."""


def rate_by_search(gentle, steep):
    """Narrow in on the rate whose worse factor is least, with no algebra."""
    low, high = 0, 2 / gentle
    for _ in range(100):
        thirds = low + (high - low) / 3, high - (high - low) / 3
        left, right = (max(abs(1 - a * gentle), abs(1 - a * steep)) for a in thirds)
        low, high = (low, thirds[1]) if left < right else (thirds[0], high)
    return low


RIGHT = [
    ("quickest_rate", rate_by_search),
    ("quickest_rate", lambda g, s: 1 / (g / 2 + s / 2)),
]
WRONG = [
    ("quickest_rate", "the limit", lambda g, s: min(2 / g, 2 / s)),
    ("quickest_rate", "steep axis alone", lambda g, s: s**-1),
    ("quickest_rate", "gentle axis alone", lambda g, s: g**-1),
    ("quickest_rate", "mean of two rates", lambda g, s: (g + s) / (2 * g * s)),
]
