"""What a learner has done, read from the notebooks that they have saved."""

import html
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from lessons_lib.course import saved
from lessons_lib.course.bundled import bundled_folder
from lessons_lib.course.contents import OPTIONAL, place

State = Literal["untouched", "begun", "done"]
# In rising order. The shape says the same as the colour.
_LOOKS: dict[State, tuple[str, str]] = {
    "untouched": ("○", "#8a94a0"),
    "begun": ("◐", "#e07020"),
    "done": ("●", "#1a9e74"),
}
_RANK = list(_LOOKS).index
# It is no error, since lesson 00 should run wherever it is opened.
_NOT_HERE = (
    "No lesson is saved in this folder. Name the one that holds yours, as in "
    'll.progress("~/my-regression-lessons").'
)


@dataclass(frozen=True)
class LessonProgress:
    title: str
    file: str
    exercises: dict[str, State]
    saved_at: float = 0
    optional: bool = False

    def count(self, state: State) -> int:
        return list(self.exercises.values()).count(state)

    @property
    def state(self) -> State:
        states = set(self.exercises.values())
        return states.pop() if len(states) == 1 else "begun"


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: list[LessonProgress]

    @property
    def last_worked_on(self) -> LessonProgress | None:
        worked = [lesson for lesson in self.lessons if lesson.state != "untouched"]
        return max(reversed(worked), key=lambda lesson: lesson.saved_at, default=None)

    @property
    def next(self) -> LessonProgress | None:
        """The lesson last worked on or, if that is done, the first after it that is not."""
        at = self.lessons.index(self.last_worked_on) if self.last_worked_on else 0
        wanted = [
            lesson
            for lesson in self.lessons[at:] + self.lessons[:at]
            if lesson.state == "begun" or (lesson.state == "untouched" and not lesson.optional)
        ]
        return wanted[0] if wanted else None

    def _summary(self, next_lesson: str) -> str:
        if not self.lessons:
            return _NOT_HERE
        done = sum(lesson.count("done") for lesson in self.lessons)
        total = sum(len(lesson.exercises) for lesson in self.lessons)
        said = f"{done} of {total} exercises done."
        if not self.next:
            return f"{said} You have finished the course."
        return f"{said} {'Carry on' if self.last_worked_on else 'Begin'} with {next_lesson}"

    def __repr__(self) -> str:
        rows = [
            f"{''.join(_LOOKS[state][0] for state in lesson.exercises.values()):8} {lesson.title}"
            for lesson in self.lessons
        ]
        key = ", ".join(f"{sign} {state}" for state, (sign, _) in reversed(_LOOKS.items()))
        return "\n".join([self._summary(self.next.file if self.next else ""), *rows, key])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;padding:1px 10px;font-size:14px">{}</td>'.format
        rows = [
            cell(_link(lesson) + " (optional)" * lesson.optional)
            + cell(" ".join(_sign(state, f"{n}: {state}") for n, state in lesson.exercises.items()))
            + cell(f"{lesson.count('done')} of {len(lesson.exercises)}")
            for lesson in self.lessons
        ]
        return (
            f"<p><strong>{self._summary(_link(self.next) if self.next else '')}</strong></p>"
            f'<table style="margin:0"><tr>{"</tr><tr>".join(rows)}</tr></table>'
            f"<p>{_sign('done')} checked as correct &emsp; {_sign('begun')} begun &emsp; "
            f"{_sign('untouched')} untouched. Only saved work counts.</p>"
        )


def _link(lesson: LessonProgress) -> str:
    return f'<a href="{quote(lesson.file)}">{html.escape(lesson.title)}</a>'


def _sign(state: State, name: str = "") -> str:
    sign, colour = _LOOKS[state]
    named = f'role="img" title="{name}" aria-label="{name}"' if name else 'aria-hidden="true"'
    return f'<span {named} style="color:{colour};font:19px/1 DejaVu Sans,sans-serif">{sign}</span>'


def progress(folder: str | Path = ".") -> Progress:
    """Show what is done, begun and untouched in a folder's notebooks, and where to carry on."""
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        raise ValueError(f"There is no folder {str(folder)!r}. Name the one with your notebooks.")
    # The solved notebooks are not the learner's work.
    up = "../" * (folder.resolve().name == "solutions")
    mine, lessons = _notebooks(folder / up), []
    # On a hub the package may be handed out with the notebooks, and have no copies of its own.
    for path, ours in (_notebooks(bundled_folder("notebooks")) or mine).items():
        if not (names := [name for cell in ours.cells for name in cell.checks]):
            continue
        title = ours.cells[0].text.partition("\n")[0].lstrip("# ")
        # Work counts under any file name, so that a renamed notebook is found.
        tries = [
            LessonProgress(
                title,
                up + file.name,
                {name: _state(name, notebook, ours) for name in names},
                file.stat().st_mtime,
                path.stem in OPTIONAL,
            )
            for file, notebook in sorted(mine.items(), key=lambda item: item[0].name != path.name)
            if file.name == path.name
            or any(set(cell.checks) & set(names) for cell in notebook.cells)
        ]
        lessons += sorted(tries, key=lambda t: (-t.count("done"), -t.count("begun")))[:1]
    return Progress(lessons)


def _notebooks(folder: Path) -> dict[Path, saved.Notebook]:
    found = {}
    for path in sorted(folder.glob("*.ipynb"), key=lambda path: place(path.stem)):
        with suppress(OSError, ValueError):
            found[path] = saved.read(path.read_bytes())
    return found


def _state(name: str, notebook: saved.Notebook, ours: saved.Notebook) -> State:
    starters = {cell.text for cell in ours.cells if cell.untouched}
    states: list[State] = ["untouched"]
    worked = False
    for cell in (cell for cell in notebook.cells if cell.kind == "code"):
        edited = not (cell.untouched or cell.text in starters)
        if name in cell.checks:
            # A cell shows the result of its last check alone.
            if name == cell.checks[-1] and any(map(_says_correct, cell.saved.get("outputs", []))):
                states.append("done")
            elif edited or worked:
                states.append("begun")
        # In a project, the work comes in the open cells before its check.
        is_open = "work" in cell.saved.get("metadata", {}).get("tags", [])
        worked = not cell.checks and (worked or (edited and is_open))
    return max(states, key=_RANK)


def _says_correct(output: dict[str, Any]) -> bool:
    return "".join(output.get("data", {}).get("text/plain", "")).startswith("Correct.")
