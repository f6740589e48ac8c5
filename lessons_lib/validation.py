"""Keep rows back from a fit, so that it can be judged on cases that it has not seen."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import inputs
from lessons_lib.wording import count


def split(
    X: ArrayLike, y: ArrayLike, test_share: float, rng: np.random.Generator
) -> tuple[Any, Any, Any, Any]:
    """Deal the rows at random into (X_train, X_test, y_train, y_test).

    The test set gets round(test_share·n) rows. A DataFrame or a Series stays one.
    """
    rows = len(inputs.as_target(y, X))
    share = inputs.as_number(test_share, "test_share")
    held = round(share * rows)
    if not 0 < share < 1:
        raise ValueError(f"test_share must lie between 0 and 1, but it is {share:g}. Try 0.2.")
    if held in (0, rows):
        raise ValueError(
            f"A test share of {share:g} of {count(rows, 'row')} leaves no row for "
            f"{'training' if held else 'testing'}. Bring it nearer to 0.5, or add rows."
        )
    if not isinstance(rng, np.random.Generator):
        raise ValueError("rng must be a random generator, such as np.random.default_rng(0).")
    order = rng.permutation(rows)
    test, train = order[:held], order[held:]
    return _take(X, train), _take(X, test), _take(y, train), _take(y, test)


def _take(values: Any, rows: np.ndarray) -> Any:
    return values.iloc[rows] if hasattr(values, "iloc") else inputs.as_numbers(values, "X")[rows]
