"""Say in words how a descent is getting on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.shared.run_controls import describe
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import count, number, typed

_NEVER = 10**9
# A path that doubles back fewer times than this is not remembered as a zigzag.
_FEWEST_SWINGS = 8
# Four rounds of so many tries find one step in a billion.
_TRIES = np.linspace(0, 1, 180, endpoint=False)


def _first_step(holds: Callable[[ArrayLike], Any], never: int) -> int:
    """Return the step from which something holds, or `never`.

    This is a bisection that tries many steps at once, since NumPy takes hardly longer for that.
    """
    low, high = 0, never
    while low < high:
        steps = low + (_TRIES * (high - low)).astype(np.int64)
        held = holds(steps)
        first = held.argmax() if held.any() else len(steps)
        if first < len(steps):
            high = int(steps[first])
        if first > 0:
            low = int(steps[first - 1]) + 1
    return low


def arrival(bowl: Bowl, start: Array, rate: float, never: int) -> int:
    """Return the step at which a run has converged, or `never` if it has not before that."""
    if rate >= bowl.rate_limit:
        return never
    return _first_step(lambda steps: bowl.has_arrived(bowl.after(start, rate, steps)), never)


@dataclass(frozen=True, eq=False)
class Progress:
    """A run from `start` = (b, m). It can crawl only if `last` steps are too few for it."""

    bowl: Bowl
    start: Array
    rate: float
    last: int

    def _doubles_back(self, steps: ArrayLike) -> Any:
        """Tell, for each step, whether the next turns more than a right angle from it."""
        shrink = 1 - self.rate * self.bowl.curvatures
        first_move = (1 - shrink) * (self.bowl.axes @ (self.start - self.bowl.best))
        moves = first_move * shrink ** np.asarray(steps)[..., np.newaxis]
        return moves**2 @ shrink < 0

    def _barely_gains(self, step: int) -> bool:
        weights = self.bowl.after(self.start, self.rate, [step, step + 1])
        gap, next_gap = np.linalg.norm(weights - self.bowl.best, axis=1)
        return bool(next_gap > 0.99 * gap)

    @cached_property
    def arrival(self) -> int:
        return arrival(self.bowl, self.start, self.rate, _NEVER)

    @cached_property
    def swings(self) -> int:
        """How many of its steps double back, before it settles, converges or ends."""
        end = min(self.arrival, self.last + 1)
        return _first_step(lambda steps: ~self._doubles_back(steps), end)

    def sentence(self, step: int) -> str:
        if self.rate >= self.bowl.rate_limit:
            return "Diverged: at this rate each step overshoots the valley by more than the last."
        if step >= self.arrival:
            zigzagged = self.swings >= _FEWEST_SWINGS
            swung = f", after zigzagging for {self.swings:,}" if zigzagged else ""
            return f"Converged: this is the best line. It took {self._steps()}{swung}."
        if self._doubles_back(step):
            doing = "Zigzagging: each step overshoots, by less than the last."
        elif self.arrival > self.last and self._barely_gains(step):
            doing = "Crawling: each step gains very little."
        else:
            doing = "Converging: each step closes part of the gap to the best line."
        return f"{doing} It needs {self._steps()} in all."

    def report(self, step: int, highest: float) -> str:
        """Say how the run is going and where it is. Step 0 gives nothing away.

        A loss above `highest` is off the picture, and gets fewer digits.
        """
        b, m = self.bowl.after(self.start, self.rate, step)
        loss, now = self.bowl.loss((b, m)), "the loss is too large for the computer to hold"
        if np.isfinite(loss):
            digits = 6 if loss < highest else 3
            # What is left of a perfect fit's loss is rounding noise.
            score = number(loss if loss > 1e-20 * highest else 0, digits)
            now = f"{describe(m, b, digits)}, {self.bowl.name} {score}"
        how = self.sentence(step) if step else "No step has been taken yet."
        return f"{how}\nStep {step:,} at α = {typed(self.rate)}: {now}."

    def _steps(self) -> str:
        if self.arrival == _NEVER:
            return "over a billion steps"
        if self.arrival <= self.last:
            return count(self.arrival, "step")
        return f"about {int(float(f'{self.arrival:.2g}')):,} steps"
