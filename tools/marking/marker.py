"""Mark one notebook: run it statement by statement, and judge each answer where it appears.

An answer is whatever a check is given, or whatever has the exercise's name at the end of a cell.
So a moved or deleted check line, or an answer in an added cell, makes no difference. Any right
answer earns the mark; failing that, the student hears about their last attempt.
"""

import contextlib
import re
from dataclasses import dataclass, field

from marking import MarkingError
from marking.assignment import Assignment, Question
from marking.code import Check, Code, read_code
from marking.limits import Patience
from marking.notebooks import Cell
from marking.runner import GaveUp, Runner, Stopped
from marking.sandbox import Sandbox
from marking.verdicts import NOT_STARTED, Verdict, judge_function, judge_result

UNFINISHED = "had to be stopped"
ABSENT = Verdict("not started", "Not started. Your notebook does not have this exercise.")


@dataclass(frozen=True)
class Marks:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)  # errors in cells of the student's own
    is_solved_copy: bool = False
    problem: str = ""  # why there are no marks

    @property
    def total(self) -> int:
        return sum(verdict.state == "correct" for verdict in self.verdicts.values())


@dataclass(frozen=True)
class Settings:
    assignment: Assignment
    sandbox: Sandbox
    seed: int
    patience: Patience = field(default_factory=Patience)


def mark(cells: list[Cell], settings: Settings) -> Marks:
    with contextlib.closing(Runner(settings.sandbox, settings.patience)) as runner:
        try:
            return _Marker(cells, settings, runner).mark()
        except (GaveUp, MarkingError) as error:
            return Marks(problem=f"Marking could not be finished. {error}")
        except Exception as error:  # One strange file must not cost the class its marks.
            return Marks(problem=f"Marking could not be finished. {error!r}")


class _Marker:
    def __init__(self, cells: list[Cell], settings: Settings, runner: Runner) -> None:
        self.cells = [cell for cell in cells if cell.is_code]
        self.codes = [read_code(cell.source) for cell in self.cells]
        self.settings, self.runner = settings, runner
        self.questions = {question.name: question for question in settings.assignment.questions}
        self.verdicts = dict.fromkeys(self.questions, ABSENT)
        self.troubles: list[str] = []
        self.origins: dict[str, int] = {}  # for each name, the last cell that set it
        self.last_tried: dict[str, tuple[Check, int]] = {}
        self.passed_untouched: set[str] = set()

    def mark(self) -> Marks:
        for index, code in enumerate(self.codes):
            self._take_cell(index, code)
        for name, (check, index) in list(self.last_tried.items()):
            if self._may_have_changed(self.questions[name], check, index):
                self._try(check, len(self.codes), only_if_right=True)
        is_copy = 2 * len(self.passed_untouched) > len(self.questions)
        return Marks(self.verdicts, self.troubles, is_copy)

    def _is_starter(self, index: int) -> bool:
        return self.codes[index].gist in self.settings.assignment.starters

    def _is_untouched(self, index: int) -> bool:
        return self._is_starter(index) or self.cells[index].is_as_shipped

    def _take_cell(self, index: int, code: Code) -> None:
        if code.error:
            self._note(index, code.error)
            for name, question in self.questions.items():
                if re.search(rf"""(def +|check\(["']){name}\b|^{question.check.answer} *=""",
                             code.source, re.MULTILINE):  # fmt: skip
                    self._record(name, Verdict.failed(code.error, "syntax error"))
            return
        waiting: dict[str, Check] = {}
        for statement in code.statements:
            own = [q for q in self.questions.values() if q.check.answer in statement.binds]
            # A starter that was left blank must not replace an answer in a cell above it.
            answered = [q for q in own if self._was_set_by_student(q.check.answer)]
            if answered and self._is_untouched(index):
                continue
            if statement.needs_running:
                self.origins |= dict.fromkeys(statement.binds, index)
                waiting |= {question.name: question.check for question in own}
                if failure := self._run(index, statement.tree):
                    for question in own:
                        self._record(question.name, failure)
            for check in statement.checks:
                if check.name in self.questions:
                    self._try(check, index)
                    if check.answer == self.questions[check.name].check.answer:
                        waiting.pop(check.name, None)
        for check in waiting.values():
            self._try(check, index)

    def _was_set_by_student(self, name: str) -> bool:
        return name in self.origins and not self._is_untouched(self.origins[name])

    def _run(self, index: int, statement: object) -> Verdict | None:
        """Return the verdict on a statement that fails, if the student wrote it."""
        try:
            error = self.runner.ask("run", index + 1, self.codes[index].source, statement).get(
                "error"
            )
            failure = Verdict.failed(str(error)) if error else None
        except Stopped as stop:
            failure = _unfinished(stop)
        if failure is None or self._is_untouched(index):
            return None
        self._note(index, failure.message.removeprefix("Not yet. "))
        return failure

    def _note(self, index: int, trouble: str) -> None:
        self.troubles.append(f"Code cell {index + 1}: {trouble}")

    def _try(self, check: Check, index: int, only_if_right: bool = False) -> None:
        question = self.questions[check.name]
        if self.verdicts[check.name].state == "correct":
            return
        try:
            if question.is_function:
                verdict = judge_function(self.runner, check, self.settings.seed)
            else:
                verdict = judge_result(self.runner, check, question.check)
        except Stopped as stop:
            verdict = _unfinished(stop)
        verdict = verdict or NOT_STARTED
        origin = self.origins.get(check.answer)
        untouched = origin is not None and self._is_untouched(origin)
        if verdict.state == "correct":
            if origin is not None and untouched and not self._is_starter(origin):
                self.passed_untouched.add(check.name)
        elif untouched and (question.is_function or verdict.state == "not started"):
            verdict = NOT_STARTED  # A planted bug is not the student's mistake.
        if verdict.state == "correct" or not only_if_right:
            self._record(check.name, verdict)
        if not untouched:
            self.last_tried[check.name] = check, index

    def _record(self, name: str, verdict: Verdict) -> None:
        ranks = ["not started", "wrong", "correct"]
        if ranks.index(verdict.state) >= ranks.index(self.verdicts[name].state):
            self.verdicts[name] = verdict

    def _may_have_changed(self, question: Question, check: Check, index: int) -> bool:
        """Cells can be run in any order, so an answer may rest on one further down."""
        used = self.codes[self.origins.get(check.answer, index)].words
        later = [word for word in used if self.origins.get(word, 0) > index]
        missed = "NameError" in self.verdicts[question.name].message
        return question.is_function and any(missed or self._was_set_by_student(w) for w in later)


def _unfinished(stop: Stopped) -> Verdict:
    return Verdict.failed(f"Your code {stop}, and was not run any further.", UNFINISHED)
