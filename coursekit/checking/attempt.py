"""Run an answer on an exercise's cases, and tell whether it is right."""

from collections.abc import Iterable, Sequence
from typing import Any

from coursekit.checking.comparing import same, shape_in_words
from coursekit.checking.exercise import WRONG_SHAPE, Case, Cause, Exercise
from coursekit.learner_code.calling import Call, Function, call, detached
from coursekit.learner_code.limit import Limit, Stopped, clock
from coursekit.learner_code.tracing import Tracer

# After so many seconds, a wrong answer gets no more cases than it takes to recognise a mistake.
_PATIENCE = 0.2
_ENOUGH_RANDOM_CASES = 2


class Attempt:
    """`failed` is the number of the first case that the answer gets wrong, or None."""

    def __init__(self, exercise: Exercise, answer: Function) -> None:
        self.exercise, self.answer = exercise, answer
        self.cases, self.expected = _cases_and_results(exercise)
        self.calls: list[Call] = []
        self.failed: int | None = None
        self._function, start = detached(answer), clock()
        for i, case in enumerate(self.cases):
            self.calls.append(made := self.run(case))
            is_stopped = isinstance(made.error, Stopped)
            if is_stopped or (self.failed is None and not self.is_right(i, made)):
                self.failed = i
            has_enough = len(self.calls) >= len(exercise.examples) + _ENOUGH_RANDOM_CASES
            is_slow = has_enough and clock() > start + _PATIENCE
            # A rule explains from one case alone.
            is_explained = exercise.rule and not exercise.mistakes
            if self.failed is not None and (is_stopped or is_slow or is_explained):
                break

    def run(self, case: Case, watcher: Tracer | None = None) -> Call:
        return call(self._function, case, Limit(self.exercise.seconds, watcher=watcher))

    def is_right(self, i: int, made: Call) -> bool:
        if made.error:
            return False
        if self.exercise.rule:
            return not self.broken_rule(i, made.result)
        return same(made.result, self.expected[i])

    def broken_rule(self, i: int, result: Any) -> Cause | None:
        if self.exercise.rule is None:
            return None
        verdict = call(self.exercise.rule, (result, *self.cases[i]))
        if verdict.error:  # The rule could not even take the result apart.
            return self.wrong_shape(result)
        return Cause(*verdict.result) if verdict.result else None

    def wrong_shape(self, result: object) -> Cause:
        wanted = self.exercise.returns
        return Cause(
            WRONG_SHAPE, f"You return {shape_in_words(result)}, but should return {wanted}."
        )


def _cases_and_results(exercise: Exercise) -> tuple[list[Case], list[Any]]:
    """Leave out a random case that has no right result, such as two points with one x."""
    cases, results = [], []
    for i, case in enumerate(exercise.cases):
        solved = call(exercise.solution, case)
        if i < len(exercise.examples) or not isinstance(solved.error, ArithmeticError):
            cases.append(case)
            results.append(solved.result)
    return cases, results


def agree(ones: Sequence[Call], others: Iterable[Call]) -> bool:
    """Tell whether two functions did the same. Failing everywhere is no evidence of that."""
    return not all(made.error for made in ones) and all(
        type(a.error) is type(b.error) and (bool(a.error) or same(a.result, b.result))
        for a, b in zip(ones, others, strict=False)
    )
