"""Answers as learners write them, in other words than the checker's own."""


def spring_error(m, c, x, y):
    return sum((y - m * x + m * c) ** 2) / len(x)


def spring_misses(m, c, x, y):
    return y - m * x + m * c


RIGHT = [
    ("slope_in_c", lambda m, c, x, y: sum(2 * r * m for r in spring_misses(m, c, x, y)) / len(x)),
    ("slope_in_c", lambda m, c, *d: (spring_error(m, c + 1, *d) - spring_error(m, c - 1, *d)) / 2),
]
WRONG = [
    ("slope_in_c", "second link of b", lambda *a: (2 * spring_misses(*a) * -1).mean()),
    ("slope_in_c", "second link lost", lambda *a: (2 * spring_misses(*a)).mean()),
    ("slope_in_c", "second link of m", lambda *a: (2 * spring_misses(*a) * (a[1] - a[2])).mean()),
    ("slope_in_c", "wrong sign", lambda *a: (2 * spring_misses(*a) * -a[0]).mean()),
]
