"""What a coefficient means. The exercise to do on your own."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips
from lessons_lib.inputs import Array
from lessons_lib.regression import least_squares


def _first_slope(target: Array, *features: Array) -> float:
    return least_squares(np.column_stack(features), target).slopes[0]


def _pupils(rng: np.random.Generator) -> Case:
    income, *luck = rng.uniform(0, 6, (4, rng.integers(20, 40)))
    tutoring = 0.5 * income + luck[0]
    homework = tutoring + luck[1]
    mark = 20 + tutoring + 3 * income + 2 * homework + luck[2]
    return tuple(np.round([tutoring, income, homework, mark], 1))


tutoring_effect = Exercise(
    "tutoring_effect",
    lambda tutoring, income, homework, mark: _first_slope(mark, tutoring, income),
    returns="one number",
    examples=[([0, 1, 1, 2, 3], [1, 1, 3, 2, 4], [1, 3, 1, 2, 5], [45, 50, 52, 52, 65])],
    random_case=_pupils,
)


@tutoring_effect.mistake_table
def _(tutoring: Array, income: Array, homework: Array, mark: Array) -> Slips:
    return [
        ("nothing held fixed", lambda: _first_slope(mark, tutoring),
         "Alone, tutoring takes the credit for all that comes along with it. Which of those "
         "things does it not cause?"),
        ("everything held fixed", lambda: _first_slope(mark, tutoring, income, homework),
         "You compare pupils who do the same homework. If a pupil had another hour of tutoring, "
         "would the homework stay the same?"),
        ("mediator for confounder", lambda: _first_slope(mark, tutoring, homework),
         "You hold homework fixed, and let income come along. Which of the two comes before the "
         "tutoring, and which follows from it?"),
        ("the confounder's slope", lambda: _first_slope(mark, income, tutoring),
         "That is the right fit, but the coefficient of income. Which column is tutoring?"),
    ]  # fmt: skip
