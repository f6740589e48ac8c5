"""Answers as learners write them, in other words than the checker's own."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import lessons_lib as ll


def squares_by_town(X, y, town):
    y_pred = cross_val_predict(LinearRegression(), X, y, groups=town, cv=LeaveOneGroupOut())
    return (y - y_pred) ** 2


def mean_of_towns(X, y, town):
    return np.sqrt(np.bincount(town, squares_by_town(X, y, town)) / np.bincount(town)).mean()


RIGHT = [("new_town_error", lambda X, y, town: squares_by_town(X, y, town).mean() ** 0.5)]
WRONG = [
    (
        "new_town_error",
        "training error",
        lambda X, y, town: np.std(y - LinearRegression().fit(X, y).predict(X)),
    ),
    (
        "new_town_error",
        "one row left out",
        lambda X, y, town: ll.validation.cross_validate(X, y, len(y)),
    ),
    (
        "new_town_error",
        "folds dealt like cards",
        lambda X, y, town: ll.validation.cross_validate(X, y, town.max() + 1),
    ),
    ("new_town_error", "mean of the towns' scores", mean_of_towns),
]
