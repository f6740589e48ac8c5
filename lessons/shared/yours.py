"""Run a learner's own function inside a view."""

from typing import Any

import numpy as np

from coursekit.checking.comparing import numeric, shape_in_words
from coursekit.learner_code.calling import Function, call, has_blank
from coursekit.learner_code.errors import describe
from coursekit.learner_code.limit import Limit, Stopped
from coursekit.views import Explained
from lessons_lib.inputs import Array


def as_floats(result: object, name: str, shape: tuple[int, ...]) -> Array:
    """Return what the learner's function gave, if it is numbers of the right shape."""
    values = numeric(result)
    if values is None or values.shape != shape:
        raise Explained(
            f"Your {name} returned {shape_in_words(result)}, but should return "
            f"{shape_in_words(np.zeros(shape))}."
        )
    return values


def yours_or_ours(yours: Function | None, ours: Function) -> tuple[Function, str]:
    """Return the function that a view should run, and a sentence saying whose it is."""
    name = ours.__name__
    if yours is None or has_blank(yours):
        return ours, f"Running our {name} until you run this cell with yours."

    endless = ""

    def guarded(*arguments: Any) -> Any:
        nonlocal endless
        if endless:  # Or every move of a slider would wait for it again.
            raise Explained(endless)
        made = call(yours, arguments, Limit())
        if made.error:
            endless = describe(made.error) if isinstance(made.error, Stopped) else ""
            raise Explained(describe(made.error))
        if made.result is None:
            raise Explained(f"Your {name} returned nothing. Does it end with return?")
        return made.result

    return guarded, f"Running your {name}."
