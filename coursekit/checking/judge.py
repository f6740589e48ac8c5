"""Judge an answer by what it does, and put the verdict into words."""

import contextlib
import inspect
import random
import warnings
from collections.abc import Iterator
from typing import cast

import numpy as np

from coursekit.checking.attempt import Attempt, agree
from coursekit.checking.comparing import numeric, written
from coursekit.checking.evidence import agreeing, evidence_of, only_suspect
from coursekit.checking.exercise import WRONG_SHAPE, Cause, Exercise
from coursekit.checking.feedback import LATEST, Feedback
from coursekit.checking.habits import SWAPPED
from coursekit.checking.matching import WRONG_FORM, Matcher
from coursekit.checking.objections import changed_input, objection
from coursekit.checking.slips import DOUBTFUL, slips
from coursekit.learner_code.calling import (
    EndlessList,
    Function,
    call,
    detached,
    has_blank,
    undecorated,
)
from coursekit.learner_code.errors import MISFIT, describe, raised_at, usual_cause
from coursekit.learner_code.limit import Limit, Stopped
from coursekit.learner_code.recording import Recording, Step

_NOT_STARTED = Feedback(
    "not started", "Not started. Put your own code in place of each `...`, then run the cell again."
)
_MOST_SLIPS = 3
# Enough to show the first passes of a loop that had to be stopped.
_LINES_OF_A_LONG_LOOP = 500
# These say what happened, and not why.
SYMPTOMS = {None, WRONG_SHAPE, MISFIT}


def judge(exercise: Exercise, answer: object) -> Feedback:
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"), _random_state_kept():
        if unusable := _unusable(exercise, answer):
            return _NOT_STARTED if has_blank(answer) else unusable
        attempt = Attempt(exercise, cast(Function, answer))
        if attempt.failed is not None:
            return _NOT_STARTED if has_blank(answer) else _explain(attempt, attempt.failed)
        if found := objection(attempt):
            return _wrong(*found)
        right = f"It gave the right result on all {len(attempt.cases)} inputs tried."
        return Feedback("correct", f"Correct. {right}")


@contextlib.contextmanager
def _random_state_kept() -> Iterator[None]:
    """A learner may draw from the generators that Python and NumPy keep for everybody."""
    pythons, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)  # noqa: NPY002


def _wrong(mistake: str, message: str) -> Feedback:
    return Feedback("wrong", f"Not yet. {message}", mistake)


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


def _explain(attempt: Attempt, failed: int) -> Feedback:
    error, outcome = attempt.calls[failed].error, _outcome(attempt, failed)
    if isinstance(error, EndlessList):
        return _wrong(WRONG_SHAPE, "You return a list that holds itself. What is added to it?")
    if memory := _remembers(attempt, failed):
        return _wrong("never reset", f"{memory}\n{outcome}")
    limit = Limit(attempt.exercise.seconds)
    if isinstance(error, Stopped):
        limit = Limit(0.1, _LINES_OF_A_LONG_LOOP)
    recording = Recording(undecorated(attempt.answer), attempt.cases[failed], limit)
    agreed = agreeing(attempt, failed, recording)

    causes = _causes(attempt, failed, recording)
    names = [cause.name for cause in causes if cause.name not in SYMPTOMS]
    evidence = evidence_of(recording, agreed, is_folded=bool(names) and not error)
    sentences = [*(cause.message for cause in causes if cause.message), outcome]
    suspect = None if error else only_suspect(attempt, failed, recording, agreed)
    last_resort = raised_at(error) if error else suspect.line if suspect else None
    if not (names or error):
        sentences.append(_what_to_do(recording, suspect))
    sentences += _failing_helpers(recording)
    names = names or [cause.name for cause in causes]
    return Feedback(
        "wrong",
        "Not yet. " + "\n".join(sentences) + str(evidence),
        mistake=" + ".join(dict.fromkeys(filter(None, names))) or None,
        line=next((cause.line for cause in causes if cause.line), last_resort),
        raised=type(error).__name__ if error else None,
        evidence=evidence,
    )


def _causes(attempt: Attempt, failed: int, recording: Recording) -> list[Cause]:
    """Return all that can truly be said. A cause with no message gives only its name."""
    made, seen = attempt.calls[failed], slips(attempt, recording)[:_MOST_SLIPS]
    sure = [slip for slip in seen if slip.name not in DOUBTFUL]
    if reordered := _reordered(attempt):
        return [reordered, *sure]
    if not any(each.error or each.result is not None for each in attempt.calls):
        return [_returned_nothing(attempt.exercise, made.printed)]
    # What an error usually means is said beside the error itself, so only its name is needed here.
    meaning = usual_cause(made.error) if made.error else None
    usual = [Cause(meaning[0], "")] if meaning else []
    if isinstance(made.error, Stopped):
        return usual + sure
    matcher = Matcher(attempt, failed)
    matched = [cause for cause in matcher.causes() if not meaning or cause.name != meaning[0]]
    if sure and attempt.exercise.rule:  # A rule must infer from one result what these have seen.
        return sure
    if any(cause.name not in SYMPTOMS for cause in matched):
        # What was seen in the lines is most often the same mistake, so it adds no name.
        extra = [Cause(None, slip.message, slip.line) for slip in sure]
        if overwritten := changed_input(attempt):
            extra.append(Cause(None, overwritten[1]))
        return _together(matched, extra, is_whole=not attempt.exercise.rule)

    if meaning and meaning[0] == "product without a star":  # To its author, `mx` uses m and x.
        seen = [slip for slip in seen if slip.name != "unused parameter"]
    seen += usual
    is_a_rerun = undecorated(attempt.answer) is attempt.answer and not attempt.exercise.rule
    if is_a_rerun and numeric(made.result) is not None and not agree([made], [recording.call]):
        said = "Run twice on one input, your function gave two results. What changes between calls?"
        seen.append(Cause("random result", said))
    if overwritten := changed_input(attempt):
        seen.append(Cause(*overwritten))
    return seen + (matched or matcher.what_else_is_true())


def _together(causes: list[Cause], extra: list[Cause], is_whole: bool) -> list[Cause]:
    """`is_whole` if they account for every result. Each message speaks as if it stood alone."""
    first, *others = causes
    if is_whole and all(cause.name in (WRONG_FORM, SWAPPED) for cause in causes):
        return [Cause(first.name, f"Your numbers are right. {first.message}"), *others]
    if not others:
        opening = "All is right but for one factor. " if first.name == "lost factor 2" else ""
        return [Cause(first.name, opening + first.message), *extra]
    numbered = [Cause(each.name, f"{i}. {each.message}") for i, each in enumerate(causes, 1)]
    opening = "More than one thing differs. Each is put as if it stood alone."
    return [Cause(None, opening), *numbered, *extra]


def _outcome(attempt: Attempt, failed: int) -> str:
    exercise, case, made = attempt.exercise, attempt.cases[failed], attempt.calls[failed]
    pairs = zip(exercise.parameters, case, strict=True)
    given = "For " + ", ".join(f"{name} = {written(value)}" for name, value in pairs)
    if made.error:
        return f"{describe(made.error)}\n{given}, it gave no result."
    if exercise.rule:  # Many results are right, so there is none to show.
        return f"{given}, you get {written(made.result)}."
    right = f"the right result is {written(attempt.expected[failed])}"
    aside = f"\n{exercise.aside(*case)}" if exercise.aside else ""
    return f"{given}, you get {written(made.result)}, and {right}.{aside}"


def _what_to_do(recording: Recording, suspect: Step | None) -> str:
    if suspect and len(recording.steps) > 1:
        return (
            f"Look at this line: `{suspect.line}`\nYour other lines agree with our solution, or "
            "only hand this one's value on. Is something in this line wrong, or missing from it?"
        )
    advice = "Read down the values below." if recording.steps else "Print the value of each step."
    return (
        f"{advice} Which is the first that is not what you meant? If they all are, your method "
        "differs from the one that is asked for: read the task again, and its first hint."
    )


def _failing_helpers(recording: Recording) -> list[str]:
    """A right answer fails if it calls the learner's wrong answer to an earlier exercise."""
    functions = list(dict.fromkeys(step.definition.name for step in recording.steps))
    helpers = functions[1:]  # The first is the answer itself.
    return [
        f"It calls your `{name}`, which failed its own check when you last ran that."
        for name in helpers
        if name in LATEST and LATEST[name].state == "wrong"
    ]


def _reordered(attempt: Attempt) -> Cause | None:
    """The learner has our parameters in another order, so each gets another's value."""
    code, ours = getattr(undecorated(attempt.answer), "__code__", None), attempt.exercise.parameters
    theirs = list(code.co_varnames[: len(ours)]) if code else ours
    if theirs == ours or sorted(theirs) != sorted(ours):
        return None
    return Cause(
        "swapped arguments",
        f"Your function takes ({', '.join(theirs)}), but the values arrive in the order "
        f"({', '.join(ours)}). Which one does each of your names get?",
    )


def _remembers(attempt: Attempt, failed: int) -> str | None:
    def is_right_afresh(i: int) -> bool:
        limit = Limit(attempt.exercise.seconds)
        return attempt.is_right(i, call(detached(attempt.answer), attempt.cases[i], limit))

    is_stopped = isinstance(attempt.calls[failed].error, Stopped)
    if failed and not is_stopped and all(map(is_right_afresh, range(failed, len(attempt.cases)))):
        return (
            "Your function is right the first time, but keeps something from one call to the "
            "next. Is a list or a total started outside it, and never reset?"
        )
    return None


def _returned_nothing(exercise: Exercise, printed: str) -> Cause:
    if printed:
        return Cause(
            "prints instead of returning",
            "Your function prints, but hands nothing back. `print` shows a value to you. "
            "Which word gives it to the code that called the function?",
        )
    return Cause(
        "no return",
        f"Your function hands nothing back, and should give {exercise.returns}. "
        "Does it reach a `return`, with a value after it?",
    )
