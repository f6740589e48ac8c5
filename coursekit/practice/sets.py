"""Choose the questions of a sitting: one lesson's, a mixed set, a test, or those that are due."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from coursekit.course import Lesson, lessons
from coursekit.practice.catalogue import Skill, catalogue, lessons_named, skills_of
from coursekit.practice.draw import Draw
from coursekit.practice.record import Standing
from coursekit.settings_file import CourseError
from lessons_lib.wording import listing, numbered

MIXED_LENGTH = 8
REVIEW_LENGTH = 10
# A test asks once about every lesson, and then a second time from the start, up to this length.
TEST_LENGTH = 24

Kind = Literal["practice", "test", "review"]


@dataclass(frozen=True)
class QuestionSet:
    kind: Kind
    which: str | int = ""  # The lessons, as `ll.practice` takes them. Review is of them all.

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """All that may be asked, in the course's order."""
        if self.kind == "review":
            return catalogue()
        chosen = lessons_named(self.which)
        if found := {skill.name: skill for lesson in chosen for skill in skills_of(lesson)}:
            return found
        having = listing(lesson.number for lesson in lessons() if skills_of(lesson))
        named = numbered("lesson", [lesson.number for lesson in chosen])
        raise CourseError(f"There are no practice questions on {named}. There are on {having}.")

    @cached_property
    def lessons(self) -> list[Lesson]:
        return list(dict.fromkeys(skill.lesson for skill in self.skills.values()))

    @property
    def title(self) -> str:
        if self.kind == "review":
            return "Review"
        numbers = [lesson.number for lesson in self.lessons]
        named = numbered("lesson", numbers)
        if len(numbers) > 2 and "," not in str(self.which):
            named = f"lessons {numbers[0]} to {numbers[-1]}"
        if self.kind == "test":
            return f"A test of {named}"
        return f"{'Mixed practice' if len(numbers) > 1 else 'Practice'} on {named}"

    def due(self, record: Mapping[str, Standing], today: date) -> list[str]:
        """Return the skills that are due: first the missed, and then those that have waited."""
        names = [name for name in self.skills if name in record and record[name].due <= today]
        return sorted(names, key=lambda name: (record[name].box > 0, record[name].due))

    def plan(self, record: Mapping[str, Standing], today: date, draw: Draw) -> list[str]:
        if self.kind == "review":
            return draw.shuffled(self.due(record, today)[:REVIEW_LENGTH])
        if self.kind == "test":
            return self._test(draw)
        if len(self.lessons) == 1:
            return list(self.skills)
        names = draw.shuffled(self._mixed(record, today, draw))
        warm_up = min(names, key=lambda name: self.skills[name].question.minutes)
        return [warm_up, *(name for name in names if name != warm_up)]

    def minutes(self, names: list[str]) -> int:
        return max(1, round(sum(self.skills[name].question.minutes for name in names)))

    def _mixed(self, record: Mapping[str, Standing], today: date, draw: Draw) -> list[str]:
        """Take what is missed, due or new before the rest, and spread it over the lessons."""
        begun = {skill.lesson for name, skill in self.skills.items() if name in record}
        taken = [each for each in self.lessons if each in begun or not each.folder.optional]
        left = [
            s for s in draw.shuffled(self.skills.values()) if s.lesson in (taken or self.lessons)
        ]
        asked: Counter[Lesson] = Counter()

        def claim(skill: Skill) -> tuple[int, int]:
            standing = record.get(skill.name)
            is_missed = standing is not None and standing.box == 0
            is_due = standing is not None and standing.due <= today
            urgency = [is_missed, is_due, standing is None, True].index(True)
            return urgency, asked[skill.lesson]

        names: list[str] = []
        while left and len(names) < MIXED_LENGTH:
            left.remove(chosen := min(left, key=claim))
            asked[chosen.lesson] += 1
            names.append(chosen.name)
        return names

    def _test(self, draw: Draw) -> list[str]:
        """A test takes no notice of the record, so that its result is a fair sample."""
        piles = {lesson: draw.shuffled(skills_of(lesson)) for lesson in self.lessons}
        chosen = [pile.pop() for pile in piles.values()]
        core = [pile for lesson, pile in piles.items() if not lesson.folder.optional]
        core = core or list(piles.values())
        while any(core) and len(chosen) < TEST_LENGTH:
            for pile in filter(None, core):
                if len(chosen) < TEST_LENGTH:
                    chosen.append(pile.pop())
        return [name for name, skill in self.skills.items() if skill in chosen]
