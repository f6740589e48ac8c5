"""Take an exercise out of its lesson, with what it needs to stand alone.

The lesson's `homework.toml` gives, under an exercise's name, the few lines that lead up to its
task. Where it gives none, the lesson's own text from the last heading is quoted, unless
it holds another task.
"""

import ast
import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from coursekit.building.source import TASK, notebook_of, solved, source_cells
from coursekit.checking.catalogue import catalogue
from coursekit.course import Lesson, lessons
from coursekit.homework.task import Task, needed_for, written_out
from coursekit.notebooks.code import Statement, read_code
from coursekit.notebooks.exercises import exercises_in
from coursekit.notebooks.names import words
from coursekit.settings_file import read_settings

SETTINGS = "homework.toml"
# Every homework with code opens with these.
ALWAYS_IMPORTED = {"np", "ll"}

_HEADING = re.compile(r"^#+ (.+)\n?", re.MULTILINE)
_FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)
_HINT = re.compile(r"<details>\n<summary>Hint \d.*?</details>", re.DOTALL)
_CODE_IN_PROSE = re.compile(r"`([^`\n]+)`")


@cache
def exercises_by_lesson() -> dict[Lesson, list[str]]:
    """A project's goals are left out, since each rests on all the work before it."""
    functions = catalogue()
    found = {}
    for lesson in lessons():
        if not (lesson.is_project or lesson.is_slides):
            names = [name for code in _solved_cells(lesson) for name in exercises_in(code)]
            found[lesson] = [name for name in dict.fromkeys(names) if name in functions]
    return found


def lesson_with(name: str) -> Lesson | None:
    return next((each for each, names in exercises_by_lesson().items() if name in names), None)


def prose_of_the_lessons() -> list[str]:
    cells = (cell for lesson in lessons() for cell in source_cells(lesson))
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def task_from(lesson: Lesson, name: str, all_set: Collection[str]) -> Task:
    """`all_set` names the homework's exercises. None of those is given, even if it is needed."""
    cells = _homework_cells(lesson)
    place = next(i for i, (kind, text) in enumerate(cells) if _checks(kind, text, name))
    starter = cells[place][1]
    kind, after = cells[place + 1] if place + 1 < len(cells) else ("", "")
    hints = "\n\n".join(_HINT.findall(after)) if kind == "markdown" else ""
    statement = _statement(lesson, name, cells[:place])

    code = _solved_cells(lesson)
    index = next(i for i, text in enumerate(code) if name in exercises_in(text))
    earlier = [each for text in code[:index] for each in _statements(text)]
    model, opened = read_code(code[index]), read_code(starter)
    called = (model.reads | opened.reads) - model.binds
    # The text may suggest trying something on the lesson's data. No answer is given for that.
    in_prose = words(" ".join(_CODE_IN_PROSE.findall(statement + hints)))
    mentioned = {word for word in in_prose if len(word) > 1}  # A letter is part of a formula.
    mentioned -= words(code[index]) | catalogue().keys()
    needed = needed_for(called | mentioned, earlier, but={*ALWAYS_IMPORTED, *all_set})
    builds_on = tuple(each for each in all_set if each in called)
    return Task(name, statement, starter, code[index], hints, written_out(needed), builds_on)


def _checks(kind: str, text: str, name: str) -> bool:
    return kind == "code" and name in exercises_in(text)


def _statement(lesson: Lesson, name: str, before: list[tuple[str, str]]) -> str:
    prose = _FOLD.sub("", "\n\n".join(text for kind, text in before if kind == "markdown"))
    *_, heading, section = ["", prose, *_HEADING.split(prose)[1:]]
    lead_up, task = section, ""
    if openings := list(TASK.finditer(section)):
        last = openings[-1]
        # Text that holds an earlier task leads up to that one.
        lead_up = section[: last.start()] if len(openings) == 1 else ""
        task = section[last.start() if last[1] == "Find the bug" else last.end() :]
    setting = _settings(lesson).get(name, lead_up)
    source = f"*This comes from lesson {lesson.number}, under “{heading.strip()}”.*"
    return "\n\n".join(filter(None, [source, setting.strip(), task.strip()]))


@cache
def _settings(lesson: Lesson) -> dict[str, str]:
    path = lesson.source.with_name(SETTINGS)
    if not path.is_file():
        return {}
    return read_settings(path, dict.fromkeys(exercises_by_lesson()[lesson], str))


@cache
def _homework_cells(lesson: Lesson) -> list[tuple[str, str]]:
    return [(cell.cell_type, cell.source) for cell in notebook_of(lesson, "homework").cells]


@cache
def _solved_cells(lesson: Lesson) -> list[str]:
    return [solved(cell.source) for cell in source_cells(lesson) if cell.cell_type == "code"]


def _statements(source: str) -> list[Statement]:
    """An import of several names is split, so that each can be taken alone."""
    code = read_code(source)
    found: list[Statement] = []
    for statement in code.statements:
        tree = statement.tree
        if isinstance(tree, ast.ImportFrom):
            parts = (ast.ImportFrom(tree.module, [alias], tree.level) for alias in tree.names)
            found += map(Statement.of, parts)
        else:
            found.append(replace(statement, text=ast.get_source_segment(code.source, tree) or ""))
    return found
