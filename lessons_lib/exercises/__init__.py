"""Check a learner's function or result, and name their mistake where it is a known one.

Each `lesson_NN.py` holds one lesson's exercises, and each `project_*.py` one project's goals.
"""

import difflib
import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Any

from lessons_lib.checking.exercise import Exercise
from lessons_lib.checking.feedback import Feedback
from lessons_lib.checking.judge import judge
from lessons_lib.wording import listing

if TYPE_CHECKING:  # Goals need pandas, and wait until they are used. Exercises need NumPy alone.
    from lessons_lib.checking.goal import Goal


def catalogue() -> dict[str, Exercise]:
    """Return every exercise of the lessons, by name."""
    return _collect("lesson_", Exercise)


def goals(project: str = "") -> dict[str, "Goal"]:
    """Return the goals of one project, or of them all, by name."""
    from lessons_lib.checking.goal import Goal

    return _collect(f"project_{project}", Goal)


def check(name: str, answer: object, *, sample: str | int | None = None) -> Feedback:
    """Say how an answer did.

    For an exercise it is a function, which is run on small and on random inputs. For a project's
    goal it is a result, which is judged on the rows that `data_path` gives for the same `sample`.
    """
    exercises = catalogue()
    if not isinstance(name, str):
        raise ValueError('Give the name of the exercise first, in quotes: check("sse", sse).')
    if name in exercises:
        return judge(exercises[name], answer)
    # Its own project first, since another may need a library that is slow to load.
    if goal := goals(name.partition("_")[0]).get(name) or goals().get(name):
        from lessons_lib.datasets import draw, load

        return goal.judge(answer, draw(goal.table, sample), load(goal.table))
    known = [*exercises, *goals()]
    near = difflib.get_close_matches(name.lower(), known, cutoff=0.5)
    offer = "The nearest names are" if near else "The exercises are"
    names = listing(map(repr, near or known))
    raise ValueError(f"No exercise is called {name!r}. {offer} {names}.")


def _collect(prefix: str, kind: type[Any]) -> dict[str, Any]:
    modules = [m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith(prefix)]
    return {
        value.name: value
        for module in modules
        for value in vars(import_module(f"{__name__}.{module}")).values()
        if isinstance(value, kind)
    }
