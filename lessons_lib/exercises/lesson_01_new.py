"""Slope and intercept: a change of units."""

from lessons_lib.checking.exercise import Exercise, Slips


def _for_fahrenheit(m: float, b: float) -> tuple[float, float]:
    return m / 1.8, b - 32 * m / 1.8


for_fahrenheit = Exercise(
    "for_fahrenheit",
    _for_fahrenheit,
    returns="two numbers, the new slope and the new intercept",
    parts=("m", "b"),
    examples=[(9, 200), (-18, 50)],
    random_case=lambda rng: tuple(rng.uniform(-20, 20, 2).round(2).tolist()),
)


@for_fahrenheit.mistake_table
def _(m: float, b: float) -> Slips:
    return [
        ("sales converted", lambda: (1.8 * m, 1.8 * b + 32),
         "You convert the predictions, as if sales were a temperature. Which axis has changed "
         "its units?"),
        ("slope multiplied", lambda: (1.8 * m, b - 32 * 1.8 * m),
         "Your new line is steeper. A Fahrenheit degree is the smaller one: should it add more "
         "sales, or fewer?"),
        ("intercept kept", lambda: (m / 1.8, b),
         "Your slope is right, but b is the prediction at 0 °C. Is 0 °F the same weather?"),
        ("walked back at the old slope", lambda: (m / 1.8, b - 32 * m),
         "Your slope is right, but you take off m for each of the 32 degrees. Which kind of "
         "degree are they?"),
    ]  # fmt: skip
