"""Check a learner's function or result, and name their mistake where it is a known one.

A lesson's folder holds its exercises in `exercises.py` and what is to be derived in
`derivations.py`. A project's holds its goals in `goals.py`.
"""

import difflib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coursekit.checking.exercise import Exercise
from coursekit.checking.feedback import LATEST, Feedback
from coursekit.checking.judge import judge
from coursekit.lesson_folders import Folder, folders
from coursekit.notebooks.exercises import is_a_derivation
from lessons_lib.wording import listing

if TYPE_CHECKING:  # Goals need pandas, and wait until they are used. Exercises need NumPy alone.
    from coursekit.algebra import Derivation
    from coursekit.checking.goal import Goal


def catalogue() -> dict[str, Exercise]:
    """Return every exercise of the lessons, by name."""
    return _collect(folders(), "exercises", Exercise)


def goals() -> dict[str, "Goal"]:
    """Return every goal of the projects, by name."""
    from coursekit.checking.goal import Goal

    return _collect(folders(), "goals", Goal)


def derivations() -> dict[str, "Derivation"]:
    """Return every derivation of the lessons, by the name of its variable, as in `derive_dm`."""
    modules = filter(None, (folder.module("derivations") for folder in folders()))
    variables = (variable for module in modules for variable in vars(module).items())
    return {name: value for name, value in variables if is_a_derivation(name)}


def check(name: str, answer: object, *, sample: str | int | None = None) -> Feedback:
    """Say how an answer did.

    For an exercise it is a function, which is run on small and on random inputs. For a project's
    goal it is a result, which is judged on the rows that `data_path` gives for the same `sample`.
    For a derivation it is text, with a line for each step.
    """
    if not isinstance(name, str):
        raise ValueError('Give the name of the exercise first, in quotes: check("sse", sse).')
    LATEST[name] = _judged(name, answer, sample)
    return LATEST[name]


def _judged(name: str, answer: object, sample: str | int | None) -> Feedback:
    if is_a_derivation(name) and (derivation := derivations().get(name)):
        return derivation.judge(answer)
    if exercise := _called(name, "exercises", Exercise):
        return judge(exercise, answer)
    from coursekit.checking.goal import Goal

    if goal := _called(name, "goals", Goal):
        from lessons_lib.datasets import draw, load

        return goal.judge(answer, draw(goal.table, sample), load(goal.table))
    known = [*catalogue(), *goals(), *derivations()]
    near = difflib.get_close_matches(name.lower(), known, cutoff=0.5)
    offer = "The nearest names are" if near else "The exercises are"
    names = listing(map(repr, near or known))
    raise ValueError(f"No exercise is called {name!r}. {offer} {names}.")


def _called(name: str, file: str, kind: type[Any]) -> Any:
    """Importing every lesson is slow, so look only in those that may hold the name."""
    likely = [
        folder
        for folder in folders()
        if folder.is_the_teachers or name in _names_in(folder.path / f"{file}.py")
    ]
    return _collect(likely, file, kind).get(name)


@cache
def _names_in(path: Path) -> set[str]:
    """Return the words in quotes, as an exercise's name is, or after `def`, as a goal's is."""
    source = path.read_text("utf-8") if path.exists() else ""
    return set(re.findall(r'(?:"|def )(\w+)["(]', source))


def _collect(places: list[Folder], file: str, kind: type[Any]) -> dict[str, Any]:
    modules = (folder.module(file) for folder in places)
    return {
        value.name: value
        for module in filter(None, modules)
        for value in vars(module).values()
        if isinstance(value, kind)
    }
