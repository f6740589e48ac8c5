"""Turn a lesson's two notebooks into one page: the learner's cells with the solved outputs."""

import base64
import hashlib
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from address import Address
from lesson_source import Lesson
from website import SiteError

INLINE_PICTURE = re.compile(r'<img src="data:image/png;base64,([^"]+)"([^>]*)>')
FOR_NOTEBOOKS = re.compile(r'<style.*?</style>|<p class="ll-run".*?</p>', re.DOTALL)
NOTE = (
    "This page is for reading, and its pictures stand still. "
    "To move them and to have your exercises checked, run the lesson."
)


@dataclass(frozen=True)
class LessonPage:
    markdown: str
    aim: str
    cover: str  # An <img> tag, with its address from the top of the site.


def lesson_page(lesson: Lesson, address: Address | None, files: Path) -> LessonPage:
    """Return the page, and save its pictures and its download under `files`."""
    learner, solved = (nbformat.read(p, 4) for p in (lesson.learner_path, lesson.solved_path))
    cells = [cell for cell in learner.cells if cell.id != "cover"]
    if [cell.cell_type for cell in cells] != [cell.cell_type for cell in solved.cells]:
        raise SiteError(
            f"The two notebooks of {lesson.name} have different cells. "
            f"Run: python tools/build_notebooks.py {lesson.number}"
        )
    (files / "notebooks").mkdir(parents=True, exist_ok=True)
    (files / "notebooks" / lesson.learner_path.name).write_bytes(lesson.learner_path.read_bytes())

    parts, cover = [], ""
    for cell, ran in zip(cells, solved.cells, strict=True):
        if cell.cell_type == "markdown":
            parts.append(cell.source)
            continue
        parts.append(_code(cell))
        outputs, tags = _outputs(ran, files), cell.metadata.get("tags", [])
        # An open exercise has no output: the solved one's says "Correct".
        if outputs and cell.source == ran.source and "personal" not in tags:
            parts.append(raw_html(f'<div class="ll-output">{outputs}</div>'))
        if "cover" in tags:
            cover = re.findall(r"<img [^>]+>", outputs)[0].replace('src="../', 'src="')

    title, _, opening = parts[0].partition("\n")
    parts[:1] = [title, raw_html(_ways_in(lesson, address)), opening]
    return LessonPage("\n\n".join(parts), _first_aim(opening), cover)


def _first_aim(opening: str) -> str:
    """Return the first of the objectives with which a lesson opens, as a plain sentence."""
    bullet = re.search(r"^- (.+(?:\n  .+)*)", opening, re.MULTILINE)
    aim = re.sub(r"[$`*]|[;.]$", "", bullet[1]) if bullet else ""
    return aim and f"{aim[0].upper()}{aim[1:]}."


def lite_link(lesson: Lesson) -> str:
    return f"lite/lab/index.html?path={lesson.learner_path.name}"


def _ways_in(lesson: Lesson, address: Address | None) -> str:
    links = [f'<a href="../{lite_link(lesson)}">Run in your browser</a>']
    if address:
        links.append(f'<a href="{escape(address.binder(lesson.learner_path))}">Run on Binder</a>')
    links.append(f'<a href="{lesson.learner_path.name}" download>Download the notebook</a>')
    return (
        f'<div class="ll-ways no-search"><p class="ll-buttons">{"".join(links)}</p>'
        f'<p>{NOTE} <button type="button" class="ll-unfold">Unfold every answer</button></p></div>'
    )


def _code(cell: NotebookNode) -> str:
    block = f"``````python\n{cell.source}\n``````"
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        return f'<details class="ll-code">\n<summary>Code</summary>\n\n{block}\n\n</details>'
    return block


def _outputs(cell: NotebookNode, files: Path) -> str:
    shown: list[str] = []
    after_still = False
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        markup = data.get("text/html", "")
        if markup:
            markup = FOR_NOTEBOOKS.sub("", markup).replace("<th></th>", "<td></td>")
            shown.append(INLINE_PICTURE.sub(lambda tag: _picture(tag, files), markup))
        elif "image/png" in data:
            raise SiteError(
                f"This cell draws a figure with no text alternative:\n\n{cell.source}\n\n"
                'End it with ll.show(figure, "What the figure shows.").'
            )
        elif not after_still:  # What follows a view's still picture stands in for its widgets.
            shown.append(f"<pre>{escape(data['text/plain'].rstrip())}</pre>")
        after_still = 'class="ll-still"' in markup
    return "".join(shown)


def _picture(tag: re.Match[str], files: Path) -> str:
    """Save a picture as a file, and link to it, so that on a phone it can be enlarged."""
    png = base64.b64decode(tag[1])
    name = f"figures/{hashlib.sha256(png).hexdigest()[:12]}.png"
    (files / name).parent.mkdir(exist_ok=True)
    (files / name).write_bytes(png)
    return f'<a class="ll-picture" href="../{name}"><img src="../{name}"{tag[2]}></a>'


def raw_html(markup: str) -> str:
    return f"``````{{raw}} html\n{markup}\n``````"
