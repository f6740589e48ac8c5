"""Answers as learners write them, in other words than the checker's own."""

import numpy as np
from sklearn.impute import SimpleImputer


def imputed(source, table):
    return SimpleImputer(missing_values=-999).fit(source).transform(table)


def filled_by(mean_of):
    return lambda train, test: [
        [mean_of(train, j) if value == -999 else value for j, value in enumerate(row)]
        for row in test
    ]


RIGHT = [
    ("fill_gaps", imputed),
    ("fill_gaps", filled_by(lambda X, j: np.mean([v for v in X[:, j] if v != -999]))),
]
WRONG = [
    ("fill_gaps", "code in the mean", filled_by(lambda X, j: sum(X[:, j]) / len(X))),
    ("fill_gaps", "means of the test rows", lambda train, test: imputed(test, test)),
    ("fill_gaps", "means of all the rows", lambda train, test: imputed([*train, *test], test)),
    ("fill_gaps", "one mean for all", filled_by(lambda X, j: np.mean(X, where=X > -999))),
]
