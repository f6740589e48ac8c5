"""Feature scaling: a change of unit that is not a z-score."""

from lessons_lib.checking.exercise import Exercise, Slips


def _in_fahrenheit(m: float, b: float) -> tuple[float, float]:
    return m / 1.8, b - 32 * m / 1.8


in_fahrenheit = Exercise(
    "in_fahrenheit",
    _in_fahrenheit,
    returns="two numbers: the slope and the intercept",
    parts=("slope", "intercept"),
    examples=[(9, 200), (-18, 50)],
    random_case=lambda rng: tuple(rng.uniform(-20, 20, 2).round(1).tolist()),
)


@in_fahrenheit.mistake_table
def _(m: float, b: float) -> Slips:
    return [
        ("intercept kept", lambda: (m / 1.8, b),
         "Your slope is right, but your intercept is still the sales at 0 °C. Is 0 °F the same "
         "weather?"),
        ("old slope in the shift", lambda: (m / 1.8, b - 32 * m),
         "Your slope is right, but your intercept multiplies 32 °F by a slope for Celsius. Which "
         "slope is per degree Fahrenheit?"),
        ("converted the other way", lambda: (1.8 * m, b + 32 * m),
         "You put 1.8·x + 32 into the line, which turns Celsius into Fahrenheit. Which of the two "
         "are you given, and which does the old line need?"),
        ("sales converted", lambda: (1.8 * m, 1.8 * b + 32),
         "You convert the prediction, as if sales were a temperature. Which letter in the line is "
         "the temperature?"),
    ]  # fmt: skip
