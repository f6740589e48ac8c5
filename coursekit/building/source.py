"""Read a lesson's source, and write out its cells for the learner or solved.

`docs/changing.md` describes the markup.
"""

import re
from typing import Literal

from nbformat import NotebookNode, v4

from coursekit.building import homework, pointers
from coursekit.building.next_link import with_next_link
from coursekit.course import Lesson, course
from coursekit.notebooks import saved
from coursekit.notebooks.exercises import exercises_in, without_checks
from coursekit.settings_file import CourseError

Edition = Literal["learner", "homework", "solved"]

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
QUOTED = re.compile(r"@\{([^{}|]+?)(?:\s*\|\s*([^{}]+?))?\s*\}")
BLOCK = re.compile(r"^:::\{(\w+)\}[ \t]*(.*?)\n(.*?)^:::[ \t]*$", re.MULTILINE | re.DOTALL)
# Prose gets a new cell at a heading or the recall questions, and after a fold or ladder of hints.
CELL_BREAK = re.compile(
    r"^(?=##+ |\*\*Recall)|(?<=^:::\n)(?!\s*:::\{(?:hint|solution))", re.MULTILINE
)
OPTION = re.compile(r"^- \[([ x])\] (.+)\n((?:  .+\n?)+)", re.MULTILINE)
# What a quiz says under an option begins with one of these.
RIGHT, WRONG = "**Right.**", "**No.**"
TASK = re.compile(r"^\*\*(Your turn|Find the bug|On your own)\.\*\*\s*", re.MULTILINE)
SOLUTION_BLOCK = re.compile(r"^( *)# begin solution\n(.*?)^ *# end solution\n?", re.M | re.S)
SOLUTION_LINE = re.compile(r"^( *(?:return |[\w, .\[\]]+ [-+*/]?= )?).+  # solution$", re.M)


def source_cells(lesson: Lesson) -> list[NotebookNode]:
    # Imported here, since it is slow to load and only a lesson's source needs it.
    from jupytext import myst, reads

    text = pointers.with_practice_in_reach(with_next_link(lesson.text, lesson), lesson)
    try:
        written = reads(text, fmt="md:myst").cells
    except myst.MystMetadataParsingError as error:
        raise CourseError(f"A cell in {lesson.source} has faulty options. {error}") from None
    cells = []
    for cell in written:
        if cell.cell_type == "code":
            cells.append(cell)
        else:
            is_a_map = pointers.MAP in cell.metadata.get("tags", [])
            prose = pointers.true_map(cell.source, lesson) if is_a_map else cell.source
            parts = filter(str.strip, CELL_BREAK.split(pointers.mended(prose)))
            cells += [v4.new_markdown_cell(part, metadata={**cell.metadata}) for part in parts]
    return cells


def exercises_of(lesson: Lesson) -> list[str]:
    """Return the name in each check of the lesson's source, in order."""
    code = [cell.source for cell in source_cells(lesson) if cell.cell_type == "code"]
    return [name for source in code for name in exercises_in(solved(source))]


def notebook_of(lesson: Lesson, edition: Edition) -> NotebookNode:
    """Return the notebook, without outputs."""
    cells, last_code, work, ids = [], "", "", set()
    written = source_cells(lesson)
    if _leaves_out_solutions(edition):
        _keep_answers_back(written, lesson.is_project)
    for cell in written:
        if cell.cell_type == "code":
            # A worked solution shows its exercise, after any open cells that lead up to it.
            last_code = work + cell.source
            is_work = "work" in cell.metadata.get("tags", [])
            work = f"{last_code}\n\n" if is_work else ""
            if edition == "solved":
                cell.source = solved(cell.source)
            else:
                cell.source = cell.source.partition("\n")[0] if is_work else opened(cell.source)
        else:
            cell.source = _prose(cell.source, edition, last_code)
        if lesson.is_slides:
            _set_as_slide(cell)
        # By its id, an update tells whether a learner has edited a cell.
        cell.id = saved.id_for(cell.source)
        while cell.id in ids:
            cell.id += "x"
        ids.add(cell.id)
        if cell.source.strip():
            cells.append(cell)
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    version = {saved.OURS: {"version": saved.version_of([cell.source for cell in cells])}}
    extra = homework.METADATA if edition == "homework" else version
    return v4.new_notebook(cells=cells, metadata=metadata | extra)


def _leaves_out_solutions(edition: Edition) -> bool:
    return edition == "homework" or (edition == "learner" and not course().solutions)


def _keep_answers_back(cells: list[NotebookNode], is_project: bool) -> None:
    """Take out each fold that would give an exercise away, and leave its question."""
    solutions = [
        homework.to_be_written(solved(cell.source), opened(cell.source))
        for cell in cells
        if cell.cell_type == "code"
    ]
    under_an_exercise = False

    def keep(block: re.Match[str]) -> str:
        kind, title, body = block.groups()
        if kind == "hint" and homework.holds_a_whole(body, solutions):
            return ""
        if kind == "answer" and (under_an_exercise or homework.holds_a_part(body, solutions)):
            return f"**{title}**" if title.endswith("?") else ""
        return block[0]

    for cell in cells:
        # In a project, all that follows the first goal discusses the results.
        stays_under = is_project and under_an_exercise
        if cell.cell_type == "code":
            under_an_exercise = stays_under or solved(cell.source) != opened(cell.source)
        else:
            if cell.source.startswith("#"):
                under_an_exercise = stays_under
            cell.source = BLOCK.sub(keep, cell.source)


def _set_as_slide(cell: NotebookNode) -> None:
    """Each heading opens a slide, which holds the cells up to the next. Code is folded away."""
    if cell.cell_type == "code":
        cell.metadata["jupyter"] = {"source_hidden": True}
    if "skip" in cell.metadata.get("tags", []):
        cell.metadata["slideshow"] = {"slide_type": "skip"}
    elif cell.cell_type == "markdown" and cell.source.startswith("#"):
        cell.metadata["slideshow"] = {"slide_type": "slide"}


def solved(code: str) -> str:
    code = SOLUTION_BLOCK.sub(r"\2", code)
    code = re.sub(r"^.*  # bug\n", "", code, flags=re.MULTILINE)
    return re.sub(r"  # (solution|fix)$", "", code, flags=re.MULTILINE)


def opened(code: str) -> str:
    def blank(block: re.Match[str]) -> str:
        is_in_a_string = code[: block.start()].count('"""') % 2 == 1
        if is_in_a_string:  # The lines of a derivation.
            return f"{block[1]}...  # your lines here\n"
        returns = re.search(rf"^{block[1]}return\b", block[2], re.MULTILINE)
        return f"{block[1]}{'return ' if returns else '_ = '}...  # your code here\n"

    code = SOLUTION_LINE.sub(r"\1...", SOLUTION_BLOCK.sub(blank, code))
    code = re.sub(r"^.*  # fix\n", "", code, flags=re.MULTILINE)
    return re.sub(r"  # bug$", "", code, flags=re.MULTILINE)


def _prose(text: str, edition: Edition, last_code: str) -> str:
    hints = iter(range(1, 10))

    def expand(block: re.Match[str]) -> str:
        kind, title, body = block.groups()
        if kind == "hint":
            return _folded(f"Hint {next(hints)}", body)
        if kind == "answer":
            return _folded(title or "Answer", body)
        if kind == "quiz":
            return _quiz(title, body, edition)
        if kind != "solution":
            raise CourseError(f"Unknown block {kind!r}: use hint, solution, answer or quiz.")
        if _leaves_out_solutions(edition):
            return ""
        code = without_checks(solved(last_code)).strip()
        return _folded("Worked solution", f"```python\n{code}\n```\n\n{body}")

    text = BLOCK.sub(expand, QUOTED.sub(r"\1", text)).strip()
    if edition == "homework":
        return homework.without_pointers(text)
    return homework.without_solutions(text) if _leaves_out_solutions(edition) else text


def _folded(summary: str, body: str) -> str:
    from markdown_it import MarkdownIt

    # Markdown is not read inside a summary, so it is turned into HTML here.
    summary = MarkdownIt().renderInline(summary)
    return f"<details>\n<summary>{summary}</summary>\n\n{body.strip()}\n\n</details>\n"


def _quiz(question: str, body: str, edition: Edition) -> str:
    options = [
        f"{letter}. {option}\n"
        if edition == "homework"
        else _folded(
            f"{letter}. {option}",
            f"> {RIGHT if mark == 'x' else WRONG} {' '.join(why.split())}",
        )
        for letter, (mark, option, why) in zip("ABCDEF", OPTION.findall(body), strict=False)
    ]
    return f"**{question}**\n\n" + "\n".join(options)
