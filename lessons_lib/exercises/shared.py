"""What several lessons use: random cases, slips in a loop, and evidence for a wrong gradient."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.checking.comparing import written
from lessons_lib.checking.exercise import Case, Slips
from lessons_lib.inputs import Array

Triple = tuple[float, float, float]

NUDGE = 0.001


def random_weights_and_columns(rng: np.random.Generator, weights: int, columns: int) -> Case:
    """Return, say, m and b, and then x and y."""
    numbers = rng.uniform(-5, 5, weights).round(2).tolist()
    return *numbers, *rng.uniform(-9, 9, (columns, rng.integers(4, 8))).round(2)


def random_line_and_points(rng: np.random.Generator) -> Case:
    return random_weights_and_columns(rng, 2, 2)


def heights(m1: float, m2: float, b: float, x1: Array, x2: Array) -> Array:
    return m1 * x1 + m2 * x2 + b


def miscounted_steps(after: Callable[[int], Any], steps: int, said: dict[str, str]) -> Slips:
    """Slips in a loop of steps. `after(k)` is the right result of k steps."""
    taken = {"one step only": 1, "a step too few": steps - 1, "a step too many": steps + 1}
    return [(name, partial(after, taken[name]), message) for name, message in said.items()]


def miscounted_rows(total: Callable[[Array], Any], n: int, said: dict[str, str]) -> Slips:
    """Slips in a loop that adds up n rows. `total` is given how often each row counts."""
    rows = np.arange(n)
    times = {
        "return inside the loop": rows == 0,
        "total reset in the loop": rows == n - 1,
        "first point skipped": rows > 0,
        "last point skipped": rows < n - 1,
    }
    times["totals reset in the loop"] = times["total reset in the loop"]
    said = {"return inside the loop": "Only the first point counts. When does `return` run?"} | said
    return [(name, partial(total, times[name]), message) for name, message in said.items()]


def by_nudging(name: str, loss: Callable[[Array], float], weights: ArrayLike) -> str:
    here = np.asarray(weights, dtype=float)
    slopes = [(loss(here + h) - loss(here - h)) / (2 * NUDGE) for h in NUDGE * np.eye(len(here))]
    return (
        f"Nudging each in turn by {NUDGE} and watching {name} gives the "
        f"finite-difference estimate {written(tuple(np.round(slopes, 6)))}."
    )
