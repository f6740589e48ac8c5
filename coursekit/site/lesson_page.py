"""Turn a lesson's two notebooks into one page: the learner's cells with the solved outputs."""

import re
from dataclasses import dataclass, field
from html import escape
from itertools import zip_longest

import nbformat
from nbformat import NotebookNode

from coursekit.building.address import Address
from coursekit.building.source import RIGHT, TASK, WRONG, notebook_of
from coursekit.course import Lesson
from coursekit.notebooks.exercises import derivations_in, exercises_in
from coursekit.notebooks.saved import COVER
from coursekit.site import SiteError
from coursekit.site.cell_markup import (
    code_block,
    editable,
    element,
    outputs_of,
    raw_html,
    with_view,
)
from coursekit.site.files import Files
from coursekit.site.practice_pages import live_practice
from coursekit.site.recording import Recorded, Recording

EDITABLE = (
    "Python runs inside this page, and every cell has been run for you. Edit any cell with a blue "
    "edge, or add one of your own, and press <b>Run</b> or <b>Shift+Enter</b>. Your code has "
    "NumPy. To draw plots or use pandas tables, it needs a full notebook."
)
NOT_EDITABLE = (
    "Every cell has been run for you. They need libraries that this page lacks, so they cannot be "
    "edited here. A cell that you add has NumPy alone."
)
KEPT = (
    'Your work is kept in this browser, and you can <a href="../work.html">save it to a file</a>.'
)
EXTRA = "<b>An extra.</b> The lesson is complete without the next cell, which"
SLIDES = "Page Down, Space or → moves on, Page Up or ← goes back, and Escape ends the show."
# A slide's heading may answer the question on the slide before.
NO_LIST_OF_HEADINGS = "---\nhtml_theme.sidebar_secondary.remove: true\n---"
PROJECT = "This page is for reading. A project needs pandas, and so a full notebook"
TO_RUN_A_DOWNLOAD = (
    "To run the download, you need Python and the course: "
    '<a href="../index.html#install-it">install it</a>, then open the file in JupyterLab.'
)


@dataclass(frozen=True)
class ShownView:
    recorded: Recorded
    still: str
    heading: str


@dataclass
class LessonPage:
    markdown: str = ""
    aim: str = ""
    cover: str = ""  # An <img> tag, with its address from the top of the site.
    # The element that starts this lesson's Python.
    python: str = ""
    views: list[ShownView] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)  # Those that can be done in the page.


def lesson_page(
    lesson: Lesson, recording: Recording, address: Address | None, files: Files
) -> LessonPage:
    """Return the page, and save its pictures and its download among the `files`."""
    learner, solved = (nbformat.read(p, 4) for p in (lesson.learner_path, lesson.solved_path))
    cells = [cell for cell in learner.cells if cell.id != COVER]
    ids = [cell.id for cell in notebook_of(lesson, "learner").cells]
    if ids != [cell.id for cell in cells] or len(_code_in(cells)) != len(_code_in(solved.cells)):
        raise SiteError(
            f"The notebooks of {lesson.name} are not those of its source. "
            f"Run: regression-course build {lesson.number}"
        )
    files.put(f"notebooks/{lesson.learner_path.name}", lesson.learner_path.read_bytes())

    page = LessonPage(python=element("ll-lesson", name=lesson.name, file=recording.file))
    elsewhere = _full_notebooks(lesson, address)
    parts: list[str] = []
    heading, has_editors = "", False
    pairs = zip(_code_in(cells), _code_in(solved.cells), strict=True)
    as_solved = {cell.id: ran for cell, ran in pairs}
    shown = [cell for cell in cells if not {"jupyter-only", "skip"} & _tags(cell)]
    gaps = {} if lesson.is_project or lesson.is_slides else _gaps(shown, recording)
    for cell in shown:
        recorded = recording.cells.get(cell.id, Recorded(""))
        if cell.cell_type == "markdown":
            if headings := re.findall(r"^##+ (.+)", cell.source, re.MULTILINE):
                heading = headings[-1]
            parts += _prose(cell, elsewhere)
        elif recorded.practice:
            parts.append(live_practice(recorded.practice))
        else:
            ran = as_solved[cell.id]
            outputs = outputs_of(ran, files, recorded.narrow_picture)
            if "cover" in _tags(cell):
                page.cover = re.findall(r"<img [^>]+>", outputs)[0].replace('src="../', 'src="')
            if recorded.view:
                page.views.append(ShownView(recorded, outputs, heading))
            if recorded.runs:
                page.exercises += exercises_in(cell.source)
            # An open exercise has no output: the solved one's says "Correct".
            is_open = cell.source != ran.source
            is_editable = recorded.runs and (is_open or outputs.startswith("<pre "))
            has_editors |= is_editable
            if note := _note_on(cell, recorded, is_open, elsewhere):
                parts[-1] = _before_its_task(note, parts[-1])
            parts += _cell(cell, "" if is_open else outputs, recorded, is_editable)
        if cell.id in gaps:
            parts.append(gaps[cell.id])

    title, _, opening = parts[0].partition("\n")
    ways_in = _ways_in(lesson, elsewhere, has_editors)
    parts[:1] = [title, raw_html(page.python + ways_in), opening]
    if lesson.is_slides:
        cover = page.cover.replace('src="', 'src="../')
        parts.insert(3, raw_html(f'<p class="ll-picture">{cover}</p>'))
        parts.insert(0, NO_LIST_OF_HEADINGS)
    page.markdown, page.aim = "\n\n".join(parts), _first_aim(opening)
    return page


def _code_in(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _gaps(cells: list[NotebookNode], recording: Recording) -> dict[str, str]:
    """Return the places where a visitor may add cells, by the id of the cell above each.

    Each lists the keys and ids of the cells since the last. None parts code from its introduction,
    and none comes before the first code, which has the imports.
    """
    gaps: dict[str, str] = {}
    since_the_last = []
    for cell, following in zip_longest(cells, cells[1:]):
        recorded = recording.cells.get(cell.id, Recorded(cell.id))
        since_the_last.append({"key": recorded.key, "id": cell.id})
        leads_into_code = following and following.cell_type == "code"
        if cell.cell_type == "code" or (gaps and not leads_into_code):
            gaps[cell.id] = raw_html(element("ll-gap", above=since_the_last))
            since_the_last = []
    return gaps


def _prose(cell: NotebookNode, elsewhere: str) -> list[str]:
    text = cell.source.replace(f"> {RIGHT}", f'> <span class="ll-right">{RIGHT}</span>')
    text = text.replace(f"> {WRONG}", f'> <span class="ll-wrong">{WRONG}</span>')
    if "full-notebook" not in _tags(cell):
        return [text]
    before_folds, fold, rest = text.partition("<details>")
    return [
        before_folds,
        _needs_more("The code that this passage asks for", elsewhere),
        fold + rest,
    ]


def _note_on(cell: NotebookNode, recorded: Recorded, is_open: bool, elsewhere: str) -> str:
    if "full-notebook" in _tags(cell):
        return _needs_more("Changing the next cell", elsewhere)
    if recorded.key and is_open and not recorded.runs:
        # With no check, it does not count towards a lesson's being done.
        return _needs_more("The next cell" if exercises_in(cell.source) else EXTRA, elsewhere)
    return ""


def _before_its_task(note: str, prose: str) -> str:
    """A visitor should learn that a task cannot be done here before they have read it."""
    place = max((task.start() for task in TASK.finditer(prose)), default=len(prose))
    return "\n\n".join([prose[:place], note, prose[place:]])


def _cell(cell: NotebookNode, outputs: str, recorded: Recorded, is_editable: bool) -> list[str]:
    folded = bool(cell.metadata.get("jupyter", {}).get("source_hidden"))
    if recorded.view:
        return with_view(cell.source, outputs, recorded, folded)
    if is_editable:
        label = f"the exercise {recorded.key}" if exercises_in(cell.source) else "a cell"
        settings = {
            "id": cell.id,
            "label": label,
            "isDerivation": bool(derivations_in(cell.source)),
        }
        return editable(cell.source, outputs, recorded.key, **settings)
    shown = [raw_html(f'<div class="ll-output">{outputs}</div>')] if outputs else []
    return [code_block(cell.source, folded), *shown]


def _first_aim(opening: str) -> str:
    """Return the first of the objectives with which a lesson opens, as a plain sentence."""
    bullet = re.search(r"^- (.+(?:\n  .+)*)", opening, re.MULTILINE)
    if not bullet:
        return ""
    aim = re.sub(r"[$`*]|[;.]$", "", bullet[1])
    return f"{aim[:1].upper()}{aim[1:]}."


def _full_notebooks(lesson: Lesson, address: Address | None) -> str:
    name = lesson.learner_path.name
    links = {"in JupyterLite": f"../lite/lab/index.html?path={name}"}
    if address:  # First, since the JupyterLite copy is only partly tested.
        links = {"on Binder": address.binder(lesson.learner_path), **links}
    ways = [f'<a href="{escape(link)}">open it {where}</a>' for where, link in links.items()]
    return f'{", ".join(ways)}, or <a class="ll-download" href="{name}" download>download it</a>'


def _needs_more(what: str, elsewhere: str) -> str:
    return raw_html(f'<p class="ll-more no-search">{what} needs a full notebook: {elsewhere}.</p>')


def _ways_in(lesson: Lesson, elsewhere: str, has_editors: bool) -> str:
    name = lesson.learner_path.name
    download = "Download the notebook"
    if lesson.number.isdigit():
        download += ", with your answers"
    first = '<button type="button" class="ll-unfold">Unfold every answer</button>'
    said = f"{EDITABLE if has_editors else NOT_EDITABLE} {KEPT}"
    if lesson.is_slides:
        first, said = '<button type="button" class="ll-present">Present</button>', SLIDES
    elif lesson.is_project:
        said = f"{PROJECT}: {elsewhere}."
    full_notebook = "" if lesson.is_project else f"For a full notebook, {elsewhere}. "
    return (
        f'<div class="ll-ways no-search"><p>{said}</p><p class="ll-buttons">{first}'
        f'<a class="ll-download" href="{name}" download>{download}</a></p>'
        f"<p>{full_notebook}{TO_RUN_A_DOWNLOAD}</p></div>"
    )
