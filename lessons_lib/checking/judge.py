"""Judge an answer by what it does. A mistake is named only if it fits every input tried."""

import inspect
from collections.abc import Sequence

import numpy as np

from lessons_lib.checking.comparing import numeric, same, shape_in_words, written
from lessons_lib.checking.exercise import Case, Exercise, Finding, Mistake
from lessons_lib.checking.feedback import Feedback
from lessons_lib.checking.general_mistakes import general_mistakes, row_count, wrong_factors
from lessons_lib.checking.learner_code import Call, Function, call, describe, has_blank
from lessons_lib.wording import listing


def judge(exercise: Exercise, answer: object) -> Feedback:
    feedback = _unusable(exercise, answer) or _try(exercise, answer)  # type: ignore[arg-type]
    if feedback.state != "correct" and has_blank(answer):
        advice = "Put your own code in place of each `...`, then run the cell again."
        return Feedback("not started", f"Not started. {advice}")
    return feedback


def _wrong(mistake: str | None, *lines: str) -> Feedback:
    return Feedback("wrong", "Not yet. " + "\n".join(filter(None, lines)), mistake)


def _unusable(exercise: Exercise, answer: object) -> Feedback | None:
    if not callable(answer):
        return _wrong(
            "not a function",
            f"The check needs your function, but was given {written(answer)}. "
            "Pass its name alone, with no brackets after it.",
        )
    try:
        inspect.signature(answer).bind(*exercise.parameters)
    except TypeError:
        wanted = ", ".join(exercise.parameters)
        return _wrong("wrong parameters", f"Your function must take ({wanted}). Does it?")
    except ValueError:  # Some built-in functions have no signature. Calling them will tell.
        pass
    return None


def _try(exercise: Exercise, answer: Function) -> Feedback:
    cases = exercise.cases
    calls = [call(answer, case) for case in cases]
    right = [call(exercise.solution, case) for case in cases]
    findings = [_broken_rule(exercise, *trial) for trial in zip(cases, calls, strict=True)]
    passed = [
        not (made.error or finding) and (bool(exercise.rule) or same(made.result, ours.result))
        for made, ours, finding in zip(calls, right, findings, strict=True)
    ]
    if all(passed):
        return _changed_input(exercise, cases, calls) or Feedback(
            "correct", f"Correct. It gave the right result on all {len(cases)} inputs tried."
        )

    first = passed.index(False)
    case, made, expected = cases[first], calls[first], right[first].result
    given = f"For {_arguments(exercise, case)}"
    if not made.error and all(each.result is None for each in calls):
        return _returned_nothing(exercise, made)
    finding = _reordered(exercise, answer) or (
        findings[first] if exercise.rule else _diagnose(exercise, cases, calls, right)
    )
    mistake, advice = finding or (None, "")
    if made.error:
        failure = f"{given}, your function stopped. {describe(made.error, answer)}"
        return _wrong(mistake, advice, failure)
    evidence = f"{given}, you get {written(made.result)}"
    evidence += "." if exercise.rule else f", and the right result is {written(expected)}."
    if "factor of n" in advice:
        evidence += f" Here n = {row_count(case)}."
    return _wrong(
        mistake,
        advice
        or f"{_right_parts(exercise, made.result, expected)}Work this case by hand, "
        "and print each value in your function to see where the two part.",
        evidence,
        exercise.aside(*case) if exercise.aside else "",
    )


def _reordered(exercise: Exercise, answer: Function) -> Finding | None:
    """The learner has our parameters in another order, so each gets another's value."""
    code, ours = getattr(answer, "__code__", None), exercise.parameters
    theirs = list(code.co_varnames[: len(ours)]) if code else ours
    if theirs == ours or sorted(theirs) != sorted(ours):
        return None
    return "swapped arguments", (
        f"Your function takes ({', '.join(theirs)}), but the values arrive in the order "
        f"({', '.join(ours)}). Which one does each of your names get?"
    )


def _arguments(exercise: Exercise, case: Case) -> str:
    pairs = zip(exercise.parameters, case, strict=True)
    return ", ".join(f"{name} = {written(value)}" for name, value in pairs)


def _broken_rule(exercise: Exercise, case: Case, made: Call) -> Finding | None:
    if exercise.rule is None or made.error:
        return None
    verdict = call(exercise.rule, (made.result, *case))
    if verdict.error:  # The rule could not even take the result apart.
        return _wrong_shape(exercise, made.result)
    return verdict.result


def _wrong_shape(exercise: Exercise, result: object) -> Finding:
    return "wrong shape", (
        f"You return {shape_in_words(result)}, but the result should be {exercise.returns}. "
        "What does each line produce, and does it use only the function's own parameters?"
    )


def _returned_nothing(exercise: Exercise, made: Call) -> Feedback:
    if made.printed:
        return _wrong(
            "prints instead of returning",
            "Your function prints, but hands nothing back. `print` shows a value to you. "
            "Which word gives it to the code that called the function?",
        )
    return _wrong(
        "no return",
        f"Your function hands nothing back, and should give {exercise.returns}. "
        "Does it reach a `return`?",
    )


def _changed_input(exercise: Exercise, cases: list[Case], calls: list[Call]) -> Feedback | None:
    for case, made in zip(cases, calls, strict=True):
        for name, before, after in zip(exercise.parameters, case, made.arguments, strict=True):
            if isinstance(before, np.ndarray) and not np.array_equal(before, after):
                return _wrong(
                    "changes its input",
                    f"Your result is right, but your function overwrites the caller's {name}: "
                    f"{written(before)} became {written(after)}. `-=` and its kin change an "
                    "array in place. Can you make a new one instead?",
                )
    return None


def _right_parts(exercise: Exercise, got: object, expected: Sequence[object]) -> str:
    values = numeric(got)
    if not exercise.parts or values is None or values.shape != (len(exercise.parts),):
        return ""
    wrong = [p for p, a, b in zip(exercise.parts, values, expected, strict=True) if not same(a, b)]
    return f"Look at your {listing(wrong)}. " if len(wrong) < len(values) else ""


def agree(ones: Sequence[Call], others: Sequence[Call]) -> bool:
    """Tell whether two functions did the same. Failing everywhere is no evidence of that."""
    return not all(made.error for made in ones) and all(
        type(a.error) is type(b.error) and (bool(a.error) or same(a.result, b.result))
        for a, b in zip(ones, others, strict=True)
    )


def _diagnose(
    exercise: Exercise, cases: list[Case], calls: list[Call], right: list[Call]
) -> Finding | None:
    """Try the simplest explanations first: one mistake, and only then two at once."""
    got, expected = [made.result for made in calls], [made.result for made in right]
    tried: list[tuple[Mistake, list[Call]]] = []

    def first_match(mistakes: Sequence[Mistake]) -> Finding | None:
        for mistake in mistakes:
            tried.append((mistake, [call(mistake.function, case) for case in cases]))
            if agree(calls, tried[-1][1]):
                return mistake.name, mistake.message
        return None

    with np.errstate(all="ignore"):
        if found := first_match(exercise.mistakes) or wrong_factors(exercise, cases, got, expected):
            return found
        if got[0] is not None and all(same(result, got[0]) for result in got):
            return "ignores its input", (
                "Your function returns the same result whatever it is given. Does it work from "
                "its parameters, or from fixed numbers or the notebook's variables?"
            )
        if found := first_match(list(general_mistakes(exercise))):
            return found
        for mistake, its_calls in tried:
            if also := wrong_factors(exercise, cases, got, [made.result for made in its_calls]):
                both = f"Two things are wrong. {mistake.message} Apart from that: {also[1]}"
                return f"{mistake.name} + {also[0]}", both
    for made, result in zip(calls, expected, strict=True):
        if made.error:
            break
        if shape_in_words(made.result) != shape_in_words(result):
            return _wrong_shape(exercise, made.result)
    return None
