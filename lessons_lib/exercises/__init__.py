"""Check a learner's function, and name their mistake where it is a known one.

Each `lesson_NN.py` holds one lesson's exercises and their known mistakes.
"""

import difflib
import pkgutil
from importlib import import_module

from lessons_lib.checking.exercise import Exercise
from lessons_lib.checking.feedback import Feedback
from lessons_lib.checking.judge import judge
from lessons_lib.wording import listing


def catalogue() -> dict[str, Exercise]:
    """Return every exercise of the course, by name."""
    lessons = [m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson_")]
    return {
        value.name: value
        for lesson in lessons
        for value in vars(import_module(f"{__name__}.{lesson}")).values()
        if isinstance(value, Exercise)
    }


def check(name: str, answer: object) -> Feedback:
    """Run `answer` on small and on random inputs, and say how it did."""
    exercises = catalogue()
    if not isinstance(name, str):
        raise ValueError('Give the name of the exercise first, in quotes: check("sse", sse).')
    if name not in exercises:
        near = difflib.get_close_matches(name.lower(), exercises, cutoff=0.5)
        offer = "The nearest names are" if near else "The exercises are"
        names = listing(map(repr, near or exercises))
        raise ValueError(f"No exercise is called {name!r}. {offer} {names}.")
    return judge(exercises[name], answer)
