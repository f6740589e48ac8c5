"""Helpers for the regression lessons. Start reading at `regression.py`.

This file is the front door: each `ll.` name in a notebook is listed here, or is added by a lesson.
"""

import gc
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessons_lib.bowl import Bowl, rate_limit
from lessons_lib.descent import Run, descend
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
    "Versions",
    "check",
    "check_examples",
    "data_path",
    "descend",
    "gradient",
    "least_squares",
    "load",
    "matrix_gradient",
    "mse",
    "practice",
    "predict",
    "progress",
    "question",
    "question_names",
    "rate_limit",
    "read_table",
    "review",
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

# Libraries and figures make many lasting objects, and searching them for garbage at Python's
# usual rate takes over a tenth of a lesson's time. So in a notebook it first waits for as many
# new objects as a whole lesson makes.
if "ipykernel" in sys.modules:
    gc.set_threshold(400_000, 1, 1)  # The 1s keep old figures from piling up between searches.

# These are imported when they are first used, so that the mathematics needs NumPy alone.
_HOMES = {
    "Versions": "coursekit.homework.versions",
    "check": "coursekit.checking.catalogue",
    "check_examples": "coursekit.checking.examples",
    "data_path": "lessons_lib.datasets",
    "load": "lessons_lib.datasets",
    "practice": "coursekit.practice.in_a_notebook",
    "progress": "coursekit.learner_folder.progress",
    "question": "coursekit.practice.catalogue",
    "question_names": "coursekit.practice.catalogue",
    "read_table": "coursekit.tables.reading",
    "review": "coursekit.practice.in_a_notebook",
    "show": "coursekit.figures.picture",
}

if TYPE_CHECKING:  # An editor runs nothing, so it is told the same here.
    from coursekit.checking.catalogue import check
    from coursekit.checking.examples import check_examples
    from coursekit.figures.picture import show
    from coursekit.homework.versions import Versions
    from coursekit.learner_folder.progress import progress
    from coursekit.practice.catalogue import question, question_names
    from coursekit.practice.in_a_notebook import practice, review
    from coursekit.tables.reading import read_table
    from lessons.offered import *  # noqa: F403
    from lessons_lib import diagnostics as diagnostics
    from lessons_lib import live as live
    from lessons_lib import plots as plots
    from lessons_lib import stochastic as stochastic
    from lessons_lib import uncertainty as uncertainty
    from lessons_lib import validation as validation
    from lessons_lib.datasets import data_path, load


def _own_modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]


def _offered(within: str = "") -> dict[str, str]:
    from coursekit.lesson_folders import offered

    return offered(within)


def _from_a_lesson(name: str, within: str = "") -> Any:
    if name.startswith("_") or name not in _offered(within):
        module = f"{__name__}.{within}" if within else __name__
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return import_module(_offered(within)[name])


def __dir__() -> list[str]:
    return sorted([*__all__, *_own_modules(), *_offered()])


if not TYPE_CHECKING:  # Or an editor would accept any name at all.

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            return getattr(import_module(_HOMES[name]), name)
        if name in _own_modules():
            return import_module(f"{__name__}.{name}")
        return _from_a_lesson(name)
