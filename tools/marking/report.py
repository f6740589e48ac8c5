"""The marks as tables and pages. Whatever a student wrote stays text in each."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from lessons_lib.wording import count
from marking.assignment import Assignment, Question
from marking.attention import Result, counted, notices
from marking.submissions import Submission
from marking.verdicts import Verdict

TABLES_AND_PAGE = ["marks.csv", "canvas.csv", "attention.csv", "class.html"]
BARS = 8


@dataclass(frozen=True)
class Bar:
    question: Question
    example: Verdict
    students: int


def feedback_files(submissions: list[Submission]) -> list[str]:
    """Name a file for each student's notebook, safely on any system and no two alike."""
    files: list[str] = []
    taken: Counter[str] = Counter()
    for each in submissions:
        words = re.findall(r"[^\W_]+", f"{each.student.name[-60:]} {each.student.number[:20]}")
        stem = "_".join(["for", *words])
        taken[stem.casefold()] += 1
        copy = taken[stem.casefold()]
        files.append(f"feedback/{stem}{f'-{copy}' if copy > 1 else ''}.html")
    return files


def report(
    assignment: Assignment, results: list[Result], column: str, footnote: str
) -> dict[str, bytes]:
    """Return the contents of each file. `column` is the assignment's name in Canvas."""
    names = [question.name for question in assignment.questions]
    marked, chosen = [r for r in results if not r.problem], counted(results)
    attention = notices(results)
    marks = [["file", "student", *names, "total"]] + [
        [*_who(r), *(int(r.marks.verdicts[n].state == "correct") for n in names), r.marks.total]
        for r in marked
    ]
    canvas: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
        ["Points Possible", "", "", "", "", len(names)],
        *([_who(r)[1], r.submission.student.canvas_id, "", "", "", r.marks.total] for r in chosen),
    ]
    problems = [["file", "student", "marked", "problem"]] + [
        [*_who(r), "no" if notice.unmarked else "yes", notice.text]
        for notice in attention
        for r in notice.results
    ]
    shared = {
        "title": assignment.lesson.title,
        "questions": assignment.questions,
        "counting": {r.feedback for r in chosen},
    }
    page = _page(
        "class.html",
        **shared,
        marked=marked,
        students=len(chosen),
        mean=sum(r.marks.total for r in chosen) / max(1, len(chosen)),
        unmarked=len(results) - len(marked),
        notices=attention,
        bars=commonest_mistakes(assignment, chosen),
        states={n: Counter(r.marks.verdicts[n].state for r in chosen) for n in names},
        has_samples=assignment.lesson.is_project,
        footnote=footnote,
    )
    contents = [_table(marks), _table(canvas), _table(problems), page]
    return dict(zip(TABLES_AND_PAGE, contents, strict=True)) | {
        r.feedback: _page("feedback.html", **shared, result=r) for r in marked
    }


def commonest_mistakes(assignment: Assignment, results: list[Result]) -> list[Bar]:
    """Wrong answers with no named mistake share a bar for each exercise."""
    bars = []
    for question in assignment.questions:
        alike = defaultdict(list)
        for verdict in (result.marks.verdicts[question.name] for result in results):
            if verdict.state == "wrong":
                alike[verdict.mistake].append(verdict)
        bars += [Bar(question, verdicts[0], len(verdicts)) for verdicts in alike.values()]
    return sorted(bars, key=lambda bar: (-bar.students, not bar.example.mistake))[:BARS]


def _who(result: Result) -> list[str]:
    return [str(result.submission.path), result.submission.student.name]


def _table(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    # Excel needs the byte order mark to read accents, and other readers are better without it.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _as_text(cell: object) -> object:
    """Keep a spreadsheet from taking text for a formula, also where it splits at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+@-])", r"\1'", cell) if isinstance(cell, str) else cell


def _prose(text: str) -> Markup:
    marked_up = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text)))
    return Markup(marked_up.replace("\n", "<br>"))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"prose": _prose, "of": count}


def _page(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")
