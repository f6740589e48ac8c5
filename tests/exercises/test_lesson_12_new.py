"""Answers as learners write them, in other words than the checker's own."""

import numpy as np


def slopes_of(y, *columns):
    return np.linalg.lstsq(np.c_[*columns, np.ones(len(y))], y, rcond=None)[0]


def path_by_path(tutoring, income, homework, mark):
    direct, _, per_homework, _ = slopes_of(mark, tutoring, income, homework)
    return direct + per_homework * slopes_of(homework, tutoring, income)[0]


RIGHT = [
    ("tutoring_effect", path_by_path),
    ("tutoring_effect", lambda t, i, h, y: slopes_of(y, i, t)[1]),
]

WRONG = [
    ("tutoring_effect", "nothing held fixed", lambda t, i, h, y: np.polyfit(t, y, 1)[0]),
    ("tutoring_effect", "everything held fixed", lambda t, i, h, y: slopes_of(y, h, i, t)[2]),
    ("tutoring_effect", "mediator for confounder", lambda t, i, h, y: slopes_of(y, h, t)[1]),
    ("tutoring_effect", "the confounder's slope", lambda t, i, h, y: slopes_of(y, t, i)[1]),
]
