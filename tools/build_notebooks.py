"""Build the learner's notebooks and the solved ones from `notebooks/source`."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from address import recorded_address
from colab_copies import write_for_colab
from lesson_source import Edition, Lesson, lessons
from lessons_lib.live.engine.notebook import WIDGET
from plain_widgets import StillsClient

HOW_TO_RUN = (
    "*Above is a still picture from this lesson. To run the lesson, click the first code cell and "
    "press **Shift+Enter**, cell after cell, or choose **Run ▸ Run All Cells**.*"
)


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    metadata = notebook.metadata.copy()
    StillsClient(
        notebook,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    ).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget dies with its kernel, and its id would change with every build.
            output.get("data", {}).pop(WIDGET, None)
    return notebook


def solved_notebook(lesson: Lesson) -> NotebookNode:
    return execute(lesson.notebook("solved"), lesson.solved_path.parent)


def with_cover(lesson: Lesson, edition: Edition) -> NotebookNode:
    """Return an open notebook that starts with the picture of the cell tagged `cover`."""
    solved = nbformat.read(lesson.solved_path, 4)
    tagged = [cell for cell in solved.cells if "cover" in cell.metadata.get("tags", [])]
    if len(tagged) != 1:
        sys.exit(f"{lesson.source.name}: tag exactly one cell that draws a picture with 'cover'.")
    picture = next(o.data for o in tagged[0].outputs if "image/png" in o.get("data", {}))
    alt = picture["text/plain"].replace("[", "(").replace("]", ")")
    cover = nbformat.v4.new_markdown_cell(
        f"![{alt}](attachment:cover.png)" + ("" if lesson.is_slides else f"\n\n{HOW_TO_RUN}"),
        attachments={"cover.png": {"image/png": picture["image/png"]}},
        id="cover",
    )
    notebook = lesson.notebook(edition)
    notebook.cells.insert(1, cover)
    return notebook


def write_homework(chosen: list[Lesson], folder: Path) -> None:
    """Homework has no cover, since that is a picture from the solved notebook."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in chosen:
        path = folder / lesson.learner_path.name
        if lesson.is_slides:
            print(f"Left out {lesson.name}: the slides show answers.")
        elif path.exists():
            print(f"Kept {path}: it is already there. Remove it to get a new one.")
        else:
            nbformat.write(lesson.notebook("homework"), path)
            print(f"Wrote {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as 01 04; all of them by default")
    parser.add_argument(
        "--homework", type=Path, metavar="FOLDER", help="write notebooks without solutions there"
    )
    arguments = parser.parse_args()
    if not find_spec("jupytext"):
        sys.exit("Building needs jupytext. Run: python -m pip install jupytext")
    for prefix in arguments.lessons:
        if not lessons(prefix):
            parser.error(f"no file in notebooks/source starts with {prefix!r}")
    chosen = lessons(*arguments.lessons)
    if arguments.homework:
        write_homework(chosen, arguments.homework)
        return
    for lesson in chosen:
        nbformat.write(solved_notebook(lesson), lesson.solved_path)
        nbformat.write(with_cover(lesson, "learner"), lesson.learner_path)
        if address := recorded_address():
            write_for_colab([lesson], address)
        print(f"Built {lesson.name}")


if __name__ == "__main__":
    main()
