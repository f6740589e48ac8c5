"""Turn what a learner passes into arrays of finite numbers, or say what is wrong with it."""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.wording import count, listing

Array = NDArray[np.float64]
Names = tuple[Hashable, ...] | None

# Squares and sums of squares of anything larger would overflow.
LARGEST = 1e150


def _row_labels(values: Any) -> Any:
    """Return the index of a pandas object. A plain array has none, and pairs by position."""
    if isinstance(values, Mapping):
        return next((v.index for v in values.values() if hasattr(v, "iloc")), None)
    return values.index if hasattr(values, "iloc") else None


def _refuse_other_rows(first: Any, second: Any, both: str) -> None:
    ours, theirs = _row_labels(first), _row_labels(second)
    if ours is None or theirs is None or ours.equals(theirs):
        return
    same = set(ours) == set(theirs)
    raise ValueError(
        f"{both} hold {'the same rows in different orders' if same else 'different rows'}, by "
        "their labels. Sort, filter or use dropna on the whole table, and then take both from it. "
        "If they do pair up as they stand, add .to_numpy() to drop the labels."
    )


def column_names(X: Any) -> Names:
    """Return the names in a DataFrame, a named Series or a dictionary."""
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        return tuple(getattr(X, "columns", X))
    return None if getattr(X, "name", None) is None else (X.name,)


def column_label(names: Names, index: int) -> str:
    return repr(names[index]) if names else str(index)


def as_numbers(values: Any, what: str) -> Array:
    """Return `values` as floats, in the shape they came in."""
    names, rows = column_names(values), getattr(values, "index", None)
    for column in values.values() if isinstance(values, Mapping) else ():
        _refuse_other_rows(values, column, f"The columns of {what}")
    try:
        if isinstance(values, Mapping):
            values = np.array([np.asarray(v).tolist() for v in values.values()], dtype=object).T
        cells = np.ma.filled(values.astype(float), np.nan) if np.ma.isMA(values) else values
        cells = np.asarray(cells)
    except ValueError:
        raise ValueError(f"The rows of {what} differ in length. Make them all the same.") from None
    if cells.size == 0:
        raise ValueError(f"{what} is empty. Give it at least one row of numbers.")
    if cells.ndim > 2:
        raise ValueError(f"{what} has {cells.ndim} dimensions. Give a vector or a table.")

    def refuse(position: tuple[int, ...], problem: str) -> ValueError:
        place = what
        if position and hasattr(values, "iloc"):
            place += f", in the row labelled {list(rows)[position[0]]!r}"  # type: ignore[arg-type]
        elif position:
            place += f", in row {position[0]} (counting from 0)"
        if len(position) == 2 or (position and names and len(names) == 1):
            place += f" of column {column_label(names, position[-1] if cells.ndim == 2 else 0)}"
        return ValueError(f"{place}{',' if position else ''} {problem}")

    if cells.dtype.kind not in "biuf":
        dates = cells.dtype.kind in "mM"
        for position, cell in np.ndenumerate(cells if dates else np.asarray(values, dtype=object)):
            if dates or not isinstance(cell, Real | Decimal | np.bool_):
                raise refuse(position, _not_a_number(cell))
    numbers = cells.astype(float, copy=False)
    if not (numbers.max() <= LARGEST and numbers.min() >= -LARGEST):
        position = tuple(np.argwhere(~(np.abs(numbers) <= LARGEST))[0].tolist())
        raise refuse(position, _not_a_number(numbers[position]))
    return numbers


def _not_a_number(cell: object) -> str:
    if isinstance(cell, str):
        return f"holds the text {str(cell)!r}. Turn it into a number, or leave it out."
    if str(cell) in ("None", "nan", "<NA>", "NaT"):
        return "has a missing value (NaN). Fill it in, or leave that row out."
    if isinstance(cell, float):
        size = "infinite" if np.isinf(cell) else f"too large to square ({cell:g})"
        return f"is {size}. Correct it, or leave that row out."
    return f"holds {cell}, which is not a real number. Turn it into one, or leave it out."


def as_number(value: ArrayLike, what: str) -> float:
    if isinstance(value, float | int) and abs(value) <= LARGEST:  # Loops ask this at every step.
        return float(value)
    numbers = as_numbers(value, what)
    if numbers.size != 1:
        raise ValueError(f"{what} must be one number, but it holds {numbers.size}.")
    return numbers.item()


def as_rate(rate: float) -> float:
    rate = as_number(rate, "The learning rate")
    if rate <= 0:
        raise ValueError(f"The learning rate must be positive, but it is {rate:g}. Try 0.01.")
    return rate


def as_vector(values: ArrayLike, what: str) -> Array:
    """Return one value per row. An (n, 1) column is flattened, so it cannot broadcast."""
    numbers = as_numbers(values, what)
    if numbers.ndim == 2 and numbers.shape[1] != 1:
        raise ValueError(f"{what} must be one column, but it has {numbers.shape[1]}.")
    return numbers.reshape(-1)


def as_matrix(X: ArrayLike) -> Array:
    """Return one row per case and one column per feature."""
    numbers = as_numbers(X, "X")
    return numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)


def as_target(y: Any, X: Any, what: str = "y", beside: str = "X") -> Array:
    """Return y as a vector, having checked that its rows pair up with those of X."""
    target, rows = as_vector(y, what), _count_rows(X)
    if rows != len(target):
        raise ValueError(
            f"{beside} has {count(rows, 'row')} but {what} has {len(target):,}. "
            "Their lengths must be equal: one row for each case."
        )
    _refuse_other_rows(X, y, f"{beside} and {what}")
    return target


def _count_rows(X: Any) -> int:
    return len(X) if getattr(X, "ndim", 0) else len(as_matrix(X))


def as_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return the x and y of a problem with one feature."""
    return as_vector(x, "x"), as_target(y, x, beside="x")


def as_new_rows(X: Any, names: Names, features: int) -> Array:
    """Return new cases with their columns in the order of training.

    With one feature a vector is many cases. With more it is a single case.
    """
    if names and hasattr(X, "iloc") and X.ndim == 1 and (features > 1 or names[0] in X.index):
        X = X.to_dict()
    given = column_names(X)
    if names and given and given != names:
        if missing := [name for name in names if name not in given]:
            raise ValueError(
                f"X lacks the column {listing(map(repr, missing))}. "
                f"It has {listing(map(repr, given))}."
            )
        X = {name: X[name] for name in names} if isinstance(X, Mapping) else X[list(names)]
    rows = as_numbers(X, "X")
    if isinstance(X, Mapping) and rows.shape == (features,) == (1,):
        return rows.reshape(())
    columns = 1 if rows.ndim == 0 or (rows.ndim == 1 and features == 1) else rows.shape[-1]
    if columns != features:
        raise ValueError(
            f"X has {count(columns, 'column')}, but training had {features}. "
            "Give one value for each feature, without the column of ones."
        )
    return rows
