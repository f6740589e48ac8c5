"""What is said at the end of a sitting: how it went, what to reread, and when skills return."""

from collections.abc import Mapping
from datetime import date

from coursekit.practice import markup
from coursekit.practice.blocks import inline
from coursekit.practice.catalogue import Skill
from coursekit.practice.record import Home, Standing
from coursekit.practice.sets import QuestionSet
from coursekit.practice.sitting import Sitting
from lessons_lib.wording import count

NOTHING_YET = (
    "A skill comes back here after you have practised it. Each lesson ends with its practice."
)


def about(minutes: int) -> str:
    """A longer estimate is not good to the minute."""
    return f"About {count(minutes if minutes < 13 else 5 * round(minutes / 5), 'minute')}"


def ending(
    questions: QuestionSet,
    sitting: Sitting,
    record: Mapping[str, Standing] | None,
    today: date,
    home: Home,
) -> str:
    """`record` is None if it cannot be read or written."""
    skills = [skill for name, skill in questions.skills.items() if name in sitting.planned]
    if not skills:
        title, rows = "There is no record to go by" if record is None else "Nothing is due", []
    elif questions.kind == "test":
        counted = [s for s in skills if s.name in sitting.results or not s.lesson.folder.optional]
        title, rows = _score(counted, sitting), _by_lesson(skills, sitting, home)
    else:
        title, rows = _score(skills, sitting), [_by_skill(each, sitting, home) for each in skills]
    listed = f'<ul class="ll-results">{"".join(rows)}</ul>' if rows else ""
    later = "" if record is None else _what_comes_next(questions, record, today, home)
    return markup.heading(title, questions.title) + listed + later


def _passed(skill: Skill, sitting: Sitting) -> bool:
    return sitting.results.get(skill.name, [False])[0]


def _score(skills: list[Skill], sitting: Sitting) -> str:
    if not sitting.results:
        return "You skipped every question"
    right = sum(_passed(skill, sitting) for skill in skills)
    return f"{right} of {len(skills)} right at the first try"


def _row(outcome: str, title: str, said: str, links: list[str]) -> str:
    # No full stop follows, since a heading may end in a question mark.
    reread = f" To reread: {'; '.join(links)}" if links else ""
    return f'<li data-outcome="{outcome}"><strong>{inline(title)}</strong><br>{said}{reread}</li>'


def _by_skill(skill: Skill, sitting: Sitting, home: Home) -> str:
    title, tries = skill.question.title, sitting.results.get(skill.name)
    if not tries:
        return _row("unclear", title, "Skipped.", [markup.link(skill, home)])
    if all(tries):
        return _row("right", title, "Right.", [])
    if tries[-1]:
        return _row("follows", title, "Missed, and then right with new numbers.", [])
    said = "Right, and then missed with new numbers." if tries[0] else "Missed."
    return _row("wrong", title, said, [markup.link(skill, home)])


def _by_lesson(skills: list[Skill], sitting: Sitting, home: Home) -> list[str]:
    rows = []
    for lesson in dict.fromkeys(skill.lesson for skill in skills):
        asked = [skill for skill in skills if skill.lesson == lesson]
        weak = [skill for skill in asked if not _passed(skill, sitting)]
        skipped = sum(skill.name not in sitting.results for skill in asked)
        sections = {skill.question.reread: markup.link(skill, home, False) for skill in weak}
        links = list(sections.values())
        if skipped < len(asked):
            said = f"{len(asked) - len(weak)} of {len(asked)} right"
            said += f", and {skipped} skipped." if skipped else "."
            rows.append(_row("wrong" if weak else "right", lesson.title, said, links))
        elif lesson.folder.optional:
            rows.append(_row("unclear", lesson.title, "Optional, and not counted.", []))
        else:
            rows.append(_row("unclear", lesson.title, "Skipped.", links))
    return rows


def what_is_due(questions: QuestionSet, record: Mapping[str, Standing], today: date) -> str:
    """Speak only of the set's own skills. The record may hold some that the course has dropped."""
    dates = [record[name].due for name in questions.skills if name in record]
    if not dates:
        return NOTHING_YET if questions.kind == "review" else ""
    first = max(min(dates), today)
    how_many, days = sum(due <= first for due in dates), (first - today).days
    when = {0: "now", 1: "tomorrow"}.get(days, f"in {days} days, on {first.day} {first:%B}")
    of_these = "" if questions.kind == "review" else f" from {_these(questions)}"
    verb = "is" if how_many == 1 else "are"
    return f"{count(how_many, 'skill')}{of_these} {verb} due for review {when}."


def _these(questions: QuestionSet) -> str:
    return "this lesson" if len(questions.lessons) == 1 else "these lessons"


def _what_comes_next(
    questions: QuestionSet, record: Mapping[str, Standing], today: date, home: Home
) -> str:
    said = inline(what_is_due(questions, record, today))
    if said and questions.kind != "review":
        said += f" {home.to_review}"
    kept = f'<p class="ll-quiet">{inline(f"Your record is kept in {home.where}.")}</p>'
    return f"<p>{said}</p>{kept if record else ''}"
