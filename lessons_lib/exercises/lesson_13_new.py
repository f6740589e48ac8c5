"""How sure are we? The exercise to do on your own."""

import numpy as np

from lessons_lib.checking.exercise import Exercise, Slips

total_bill_error = Exercise(
    "total_bill_error",
    lambda count, s, line_error: np.sqrt(count * s**2 + (count * line_error) ** 2),
    returns="one number",
    examples=[(4, 6, 4), (9, 4, 1)],
    random_case=lambda rng: (int(rng.integers(2, 60)), *rng.uniform(1, [50, 12]).round(1).tolist()),
)


@total_bill_error.mistake_table
def _(count: int, s: float, line_error: float) -> Slips:
    return [
        ("a new line for each region", lambda: np.sqrt(count) * np.hypot(s, line_error),
         "You let the line's errors partly cancel, as if each region had a line of its own. If "
         "the line is too high for one of them, what is it for the others?"),
        ("nothing cancels", lambda: count * np.hypot(s, line_error),
         "That is one region's error, times the count. Will all the regions be unlucky together?"),
        ("line's error counted once", lambda: np.sqrt(count * s**2 + line_error**2),
         "You count the line's error for one region only. How many predictions in the total "
         "carry it?"),
        ("line taken as known", lambda: np.sqrt(count) * s,
         "You allow for the scatter alone. Do we know just where the line is?"),
    ]  # fmt: skip
