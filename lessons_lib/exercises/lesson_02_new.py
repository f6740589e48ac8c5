"""The error function: joining two scores."""

import numpy as np

from lessons_lib.checking.exercise import Case, Exercise, Slips


def _joint_rmse(rmse_1: float, n_1: int, rmse_2: float, n_2: int) -> float:
    return float(np.sqrt((n_1 * rmse_1**2 + n_2 * rmse_2**2) / (n_1 + n_2)))


def _two_reports(rng: np.random.Generator) -> Case:
    scores, sizes = rng.uniform(1, 50, 2).round(1).tolist(), rng.integers(2, 60, 2).tolist()
    return scores[0], sizes[0], scores[1], sizes[1]


joint_rmse = Exercise(
    "joint_rmse",
    _joint_rmse,
    returns="one number",
    examples=[(1, 5, 3, 3), (10, 2, 4, 6)],
    random_case=_two_reports,
)


@joint_rmse.mistake_table
def _(rmse_1: float, n_1: int, rmse_2: float, n_2: int) -> Slips:
    n = n_1 + n_2
    return [
        ("mean of the two", lambda: (rmse_1 + rmse_2) / 2,
         "You average the two RMSEs. Which score is a total, and so can be added?"),
        ("roots weighted", lambda: (n_1 * rmse_1 + n_2 * rmse_2) / n,
         "You allow for the sizes, but you average roots. What does RMSE take the mean of?"),
        ("sizes ignored", lambda: np.sqrt((rmse_1**2 + rmse_2**2) / 2),
         "Both offices count the same. Should they, if one has more regions?"),
        ("stopped at MSE", lambda: (n_1 * rmse_1**2 + n_2 * rmse_2**2) / n,
         "That is the MSE over all the regions. What brings it back to kronor?"),
    ]  # fmt: skip
