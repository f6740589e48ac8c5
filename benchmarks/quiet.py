"""On a virtual machine the host may lend our cores to others. A time taken then is taken again."""

import time
from collections.abc import Callable
from typing import TypeVar

import psutil

Result = TypeVar("Result")

# As a share of one core. The choice never depends on the result.
MOST_LENT, TRIES = 0.04, 3
# For each try, whether too much was lent.
disturbed: list[bool] = []


def undisturbed(measure: Callable[[], Result]) -> Result:
    """Return the first result for which we had our cores, or else the last."""
    for _ in range(TRIES):
        began, lent = time.perf_counter(), _seconds_lent()
        result = measure()
        disturbed.append(_seconds_lent() - lent > MOST_LENT * (time.perf_counter() - began))
        if not disturbed[-1]:
            break
    return result


def _seconds_lent() -> float:
    return getattr(psutil.cpu_times(), "steal", 0.0)  # Only Linux reports it.
