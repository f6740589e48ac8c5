"""Copies of the learner's notebooks for Colab, which open with a cell that installs the course.

`set_address.py` makes the folder, and from then on `build_notebooks.py` keeps it up to date.
"""

import re
import tomllib
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from address import COLAB, Address
from lesson_source import ROOT, Lesson

ADVICE = (
    "**On Colab,** run the next cell first, and again whenever Colab gives you a new session. "
    "To keep your work, choose **File ▸ Save a copy in Drive**."
)


def install_cell(repository: str) -> str:
    """Pip leaves alone what is there already. Colab has a notebook program of its own."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = (f'"{name}"' for name in project["dependencies"] if not name.startswith("jupyterlab"))
    return f'%pip install -q {" ".join(wanted)}\n%pip install -q --no-deps "git+{repository}"'


def colab_notebook(lesson: Lesson, address: Address) -> NotebookNode:
    notebook = nbformat.read(lesson.learner_path, 4)
    # The cover is an attachment, and its advice is about JupyterLab's menus.
    title, *rest = (cell for cell in notebook.cells if cell.id != "cover")
    advice = v4.new_markdown_cell(ADVICE, id="colab")
    install = v4.new_code_cell(install_cell(address.url), id="colab-install")
    notebook.cells = [title, advice, install, *rest]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(?<=\]\()\w+\.ipynb", lambda m: address.colab(m[0]), cell.source)
    return notebook


def write_for_colab(chosen: list[Lesson], address: Address, root: Path = ROOT) -> None:
    (root / COLAB).mkdir(exist_ok=True)
    for lesson in chosen:
        if not lesson.is_slides:
            text = nbformat.writes(colab_notebook(lesson, address)) + "\n"
            (root / COLAB / lesson.learner_path.name).write_text(text, "utf-8", newline="\n")
