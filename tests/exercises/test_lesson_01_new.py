import numpy as np

RIGHT = [
    ("for_fahrenheit", lambda m, b: np.polyfit([32, 212], [b, b + 100 * m], 1)),
    ("for_fahrenheit", lambda m, b: (5 * m / 9, m * (0 - 32) * 5 / 9 + b)),
]
WRONG = [
    ("for_fahrenheit", "sales converted", lambda m, b: (m * 9 / 5, 32 + b * 9 / 5)),
    ("for_fahrenheit", "slope multiplied", lambda m, b: (k := m * 9 / 5, b - k * 32)),
    ("for_fahrenheit", "intercept kept", lambda m, b: [5 * m / 9, b]),
    ("for_fahrenheit", "walked back at the old slope", lambda m, b: (5 * m / 9, -32 * m + b)),
]
