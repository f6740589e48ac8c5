import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessons_lib as ll


@given(st.integers(5, 60), st.floats(0.15, 0.85), st.integers(0, 999))
def test_a_split_keeps_every_row_once_and_with_its_target(rows, share, seed):
    x = np.arange(rows)
    X_train, X_test, y_train, y_test = ll.validation.split(
        np.c_[x, -x], 10 * x, share, np.random.default_rng(seed)
    )
    assert abs(len(y_test) - share * rows) <= 0.5
    assert sorted([*y_train, *y_test]) == list(10 * x)
    assert list(10 * X_train[:, 0]) == list(y_train)
    assert list(-10 * X_test[:, 1]) == list(y_test)


def test_a_split_follows_the_seed_and_keeps_a_tables_names():
    ames = ll.load("ames")
    one, same, other = (
        ll.validation.split(ames[["size", "age"]], ames.price, 0.2, np.random.default_rng(seed))
        for seed in (1, 1, 2)
    )
    assert list(one[1].columns) == ["size", "age"]
    assert list(one[1].index) == list(same[3].index) != list(other[3].index)


@pytest.mark.parametrize(
    ("y", "share", "rng", "cause"),
    [
        ([1, 2], 0.5, np.random.default_rng(0), "lengths must be equal"),
        ([1, 2, 3], 20, np.random.default_rng(0), "between 0 and 1"),
        ([1, 2, 3], 0.1, np.random.default_rng(0), "no row for testing"),
        ([1, 2, 3], 0.9, np.random.default_rng(0), "no row for training"),
        ([1, 2, 3], 0.5, 0, "random generator"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(y, share, rng, cause):
    with pytest.raises(ValueError, match=cause):
        ll.validation.split([1, 2, 3], y, share, rng)
