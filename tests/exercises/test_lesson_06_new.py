"""Answers as learners write them, in other words than the checker's own."""


def by_pricing_houses(p, q, s, t, years):
    def price(age, size):
        return p * (age - 30) / s + q * (size - 2000) / t + 100

    return (price(0, 0) - price(years, 0)) / (price(years, 1) - price(years, 0))


RIGHT = [
    ("extra_size", by_pricing_houses),
    ("extra_size", lambda p, q, s, t, years: -years * t * p / (s * q)),
]
WRONG = [
    ("extra_size", "slopes read in raw units", lambda p, q, s, t, k: k * (-p / q)),
    ("extra_size", "left as a z-score", lambda p, q, s, t, k: k / s * (-p / q)),
    ("extra_size", "years taken for a z-score", lambda p, q, s, t, k: k * t * (-p / q)),
    (
        "extra_size",
        "multiplied by the standard deviations",
        lambda p, q, s, t, k: k * s / t * (-p / q),
    ),
]
