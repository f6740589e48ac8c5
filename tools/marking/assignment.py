"""What was set: a lesson's questions, read from its built notebook."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from lesson_source import Lesson, lessons
from lessons_lib.exercises import catalogue
from lessons_lib.wording import listing
from marking import MarkingError
from marking.code import Check, read_code
from marking.notebooks import Cell, read_cells


@dataclass(frozen=True)
class Question:
    check: Check
    section: str  # the heading that it stands under
    is_function: bool  # else it is a project's result

    @property
    def name(self) -> str:
        return self.check.name


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson
    questions: list[Question]
    starters: set[str]  # the gist of each code cell as it is handed out

    @classmethod
    def of(cls, lesson: Lesson) -> "Assignment":
        if not (lesson.learner_path.exists() and lesson.solved_path.exists()):
            raise MarkingError(
                f"{lesson.name} is not built. Run: python tools/build_notebooks.py {lesson.number}"
            )
        questions, starters, section = {}, set(), lesson.title
        for cell in read_cells(lesson.learner_path.read_bytes()):
            if not cell.is_code:
                section = [section, *re.findall(r"^##+ (.+)", cell.source, re.MULTILINE)][-1]
                continue
            code = read_code(cell.source)
            starters.add(code.gist)
            for check in code.checks:
                questions[check.name] = Question(check, section, check.name in catalogue())
        if not questions:
            raise MarkingError(f"{lesson.name} has no exercises to mark.")
        return cls(lesson, list(questions.values()), starters)

    def why_not(self, cells: list[Cell]) -> str:
        """Say why these cells are not this lesson, or nothing if they are."""
        ours = {question.name for question in self.questions}
        checked = _checked(cells)
        if checked & ours or _has_title(cells, self.lesson):
            return ""
        for other in lessons():
            if _has_title(cells, other) or (checked and checked & _checked_in(other)):
                return f"This is another notebook: {other.title}."
        bound = {
            name
            for cell in cells
            if cell.is_code
            for statement in read_code(cell.source).statements
            for name in statement.binds
        }
        if bound & {question.check.answer for question in self.questions}:
            return ""
        return "This notebook has none of the lesson's exercises."


def find_lesson(text: str) -> Lesson:
    """Take 04, 4, project_heights, or the name of one of a lesson's files."""
    name = PurePath(text.strip()).stem.lower()
    found = lessons(name.zfill(2)) if name else []
    if len(found) != 1:
        names = listing(each.number for each in found or lessons() if not each.is_slides)
        raise MarkingError(f"{text!r} does not name one lesson. Choose from {names}.")
    return found[0]


def _has_title(cells: list[Cell], lesson: Lesson) -> bool:
    heading = f"# {lesson.title}\n"
    return any(heading in f"{cell.source}\n" for cell in cells if not cell.is_code)


def _checked(cells: list[Cell]) -> set[str]:
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    return set(re.findall(r"""\bcheck\(\s*["'](\w+)""", code))


def _checked_in(lesson: Lesson) -> set[str]:
    return _checked([Cell(True, lesson.source.read_text("utf-8"))])
