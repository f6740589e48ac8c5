"""Helpers for the regression lessons. Start reading at `regression.py`."""

from typing import TYPE_CHECKING

from lessons_lib._lazy import import_on_use
from lessons_lib.descent import Bowl, Run, descend, rate_limit
from lessons_lib.regression import (
    Fit,
    Scaler,
    gradient,
    least_squares,
    matrix_gradient,
    mse,
    predict,
    scale_new,
    sse,
    standardize,
    step,
    unscale,
    with_ones,
    zscore,
)
from lessons_lib.wording import round_down

__all__ = [
    "Bowl",
    "Fit",
    "Run",
    "Scaler",
    "check",
    "descend",
    "gradient",
    "least_squares",
    "load",
    "matrix_gradient",
    "mse",
    "predict",
    "rate_limit",
    "read_table",
    "round_down",
    "scale_new",
    "show",
    "sse",
    "standardize",
    "step",
    "unscale",
    "with_ones",
    "zscore",
]

if TYPE_CHECKING:  # For editors. At run time these wait until they are used.
    from lessons_lib.datasets import load
    from lessons_lib.exercises import check
    from lessons_lib.plots.picture import show
    from lessons_lib.tables import read_table

__getattr__, __dir__ = import_on_use(
    __name__, check="exercises", load="datasets", read_table="tables", show="plots.picture"
)
