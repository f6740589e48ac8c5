"""One set of questions as it is worked: each message from the browser gets a frame in reply.

A notebook and a page differ only in how messages travel, and in the `Home` of the record.
"""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from coursekit.practice import markup, record, report
from coursekit.practice.blocks import inline
from coursekit.practice.catalogue import Skill
from coursekit.practice.draw import Draw
from coursekit.practice.record import Damaged, Home, Newer, Standing
from coursekit.practice.sets import REVIEW_LENGTH, QuestionSet
from coursekit.practice.sitting import Sitting, new_seed
from coursekit.practice.variant import Variant

Values = dict[str, Any]
_MOST_REDRAWS = 20  # A teacher's question may have a single variant.


class Session:
    """Nothing is written until the learner answers, or asks for the working."""

    def __init__(
        self,
        questions: QuestionSet,
        home: Home,
        sitting: Sitting | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.questions, self.home, self.today = questions, home, today
        self.sitting = sitting or Sitting([], [])
        if not sitting:
            self._plan()

    @property
    def skill(self) -> Skill:
        return self.questions.skills[self.sitting.queue[0]]

    @property
    def variant(self) -> Variant:
        return self.skill.question.variant(self.sitting.seed)

    def answer(self, message: Values) -> Values:
        """`kind` is "show" or a button's action, and `turn` is what the browser has on screen."""
        try:
            # Another window may show the same set, and have moved it on.
            if message.get("turn") == self.sitting.seed and message["kind"] in self._buttons():
                self._act(message)
            frame = self._frame(message.get("turn"))
        except Exception as error:  # A fault in one question must not end the sitting.
            frame = self._failure(error, message.get("turn"))
        return frame | {"id": message.get("id"), "turn": self.sitting.seed}

    def _act(self, message: Values) -> None:
        match message["kind"]:
            case "check":
                self._check(message["typed"])
            case "working":
                self._count(passed=False)
                self.sitting.shows_working = True
            case "numbers":
                self.sitting.new_numbers()
                self._avoid_a_repeat()
            case "next":
                self.sitting.move_on()
                self._avoid_a_repeat()
            case "again":
                self._plan()

    def _avoid_a_repeat(self) -> None:
        """Some questions have only dozens of variants, so a new seed can give the same one."""
        sitting = self.sitting
        if not sitting.queue or self.skill.name not in sitting.last_seeds:
            return
        last = self.skill.question.variant(sitting.last_seeds[self.skill.name]).text
        for _ in range(_MOST_REDRAWS):
            if self.variant.text != last:
                return
            sitting.seed = new_seed()

    def _check(self, typed: dict[str, str]) -> None:
        outcomes = {verdict.outcome for verdict in self.variant.verdicts(typed).values()}
        self.sitting.typed, self.sitting.is_solved = typed, outcomes == {"right"}
        if self.sitting.is_solved or "wrong" in outcomes:
            self._count(passed=self.sitting.is_solved)

    def _count(self, passed: bool) -> None:
        if self.sitting.is_counted:
            return
        self.sitting.count(passed, repeats=self.questions.kind != "test")
        result = partial(
            record.with_result, name=self.skill.name, passed=passed, today=self.today()
        )
        try:
            self.home.change(result)
            self.sitting.notice = ""
        except (Damaged, Newer, OSError) as error:
            self.sitting.notice = self._not_kept(error)

    def _standings(self) -> dict[str, Standing]:
        try:
            return record.standings(self.home.read())
        except (Damaged, Newer, OSError) as error:
            self.sitting.notice = self._not_kept(error)
            return {}

    def _not_kept(self, error: Exception) -> str:
        start = f"You can practise, but results are not being kept. The record in {self.home.where}"
        if isinstance(error, OSError):
            return f"{start} cannot be used: {error.strerror or error}."
        if isinstance(error, Newer):
            return f"{start} was written by a newer version of the course. Update this one."
        return f"{start} is damaged, and has been left as it is. {self.home.to_start_again}"

    def _plan(self) -> None:
        self.sitting = Sitting([], [])
        names = self.questions.plan(self._standings(), self.today(), Draw(str(new_seed())))
        self.sitting.planned, self.sitting.queue = names, list(names)

    def _buttons(self) -> dict[str, str]:
        """Return each action that is open, with its label. The first is the main one."""
        sitting, kind = self.sitting, self.questions.kind
        if not sitting.queue:
            labels = {"practice": "Practise again", "test": "Take another test"}
            return {"again": labels.get(kind, "Look again for what is due")}
        buttons = {} if sitting.is_solved else {"check": "Check"}
        if sitting.is_counted:
            buttons["next"] = "Next question" if sitting.queue[1:] else "Finish"
        if not sitting.shows_working:
            buttons["working"] = "Show the working"
        if kind != "test":
            buttons["numbers"] = "New numbers"
        buttons.setdefault("next", "Skip")
        return buttons

    def _frame(self, on_screen: object) -> Values:
        """A picture is costly to send, so the `body` goes only to a browser that lacks it."""
        sitting, frame = self.sitting, Values()
        is_new = on_screen != sitting.seed
        if not sitting.queue:
            standings = self._standings()
            # Without a record, nothing can be said of when skills return.
            known = None if sitting.notice else standings
            frame["body"] = report.ending(self.questions, sitting, known, self.today(), self.home)
        else:
            variant = self.variant
            if is_new:
                frame["body"] = self._heading() + markup.form(variant, self.skill, sitting.seed)
            verdicts = variant.verdicts(sitting.typed) if sitting.typed else {}
            frame["verdicts"] = {name: markup.verdict(each) for name, each in verdicts.items()}
            frame["typed"], frame["isSolved"] = sitting.typed, sitting.is_solved
            if sitting.shows_working:
                frame["working"] = markup.working(variant, self.skill, self.home)
        return frame | {"buttons": self._buttons(), "notice": inline(sitting.notice)}

    def _heading(self) -> str:
        sitting = self.sitting
        total = sitting.number + len(sitting.queue) - 1
        place = f"Question {sitting.number} of {total}"
        if total > len(sitting.planned) and not sitting.is_repeat:
            place += f", with {total - len(sitting.planned)} to try again"
        notes = [self.questions.title, place]
        if sitting.number == 1:
            notes.append(f"{report.about(self.questions.minutes(sitting.planned))} in all")
            if self.questions.kind == "review" and len(sitting.planned) == REVIEW_LENGTH:
                notes.append(f"A review takes {REVIEW_LENGTH} skills at a time")
        if sitting.is_repeat:
            notes.append("Once more, with new numbers")
        elif self.questions.kind == "test" and self.skill.lesson.folder.optional:
            notes.append("Its lesson is optional, so you may skip it")
        return markup.heading(self.skill.question.title, *notes)

    def _failure(self, error: Exception, on_screen: object) -> Values:
        said = f"The fault is in this question, and is not yours: {type(error).__name__}: {error}"
        frame: Values = {"notice": inline(said), "buttons": self._buttons()}
        if on_screen != self.sitting.seed:
            frame["body"] = markup.heading("This question cannot be shown", self.questions.title)
            frame["buttons"] = {"next": "Skip"}
        return frame
