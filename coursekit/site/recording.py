"""Run a lesson as a learner would find it, and keep what its page needs."""

import ast
import contextlib
import io
import os
import pickle
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from types import ModuleType
from typing import Any
from unittest import mock

import matplotlib
from nbformat import NotebookNode

from coursekit.building.source import notebook_of
from coursekit.course import Lesson
from coursekit.figures import style
from coursekit.figures.picture import Picture
from coursekit.notebooks.code import read_code
from coursekit.notebooks.exercises import derivations_in, exercises_in
from coursekit.notebooks.running import Namespace, new_namespace, run_cell
from coursekit.practice.sets import QuestionSet
from coursekit.site import SiteError, portable
from coursekit.site.files import Files
from coursekit.site.in_page.cell import Cell, Makes
from coursekit.views import Panel, View
from coursekit.views.session import packed

LAYOUTS: dict[str, Callable[[], Any]] = {"wide": contextlib.nullcontext, "narrow": style.on_a_phone}

_MAKES_A_VIEW = re.compile(r"ll\.live\.([\w.]+)")
_MAKES_A_PICTURE = ("ll.plots.", "ll.show(")
_MAKES_PRACTICE = ("ll.practice(", "ll.review(")


@dataclass
class Recorded:
    """What becomes of one cell."""

    # The name under which a visitor's text is kept. An exercise's outlasts a rewording.
    key: str
    runs: bool = False
    view: dict[str, Any] = field(default_factory=dict)
    withholds: bool = False
    narrow_picture: bytes = b""
    practice: QuestionSet | None = None


@dataclass
class Recording:
    cells: dict[str, Recorded]  # By id.
    file: str


def record(lesson: Lesson, files: Files) -> Recording:
    if lesson.is_project:  # Its goals are judged with pandas.
        return Recording({}, "")
    # The same lesson should give the same files, so that visitors keep their copies.
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    matplotlib.use("agg")
    matplotlib.rcParams["svg.hashsalt"] = "course"
    recorder = _Recorder(lesson, files)
    opened, answered = notebook_of(lesson, "learner").cells, notebook_of(lesson, "solved").cells
    # Both have the same code cells, but without its solutions a lesson has less prose.
    solved = (cell.source for cell in answered if cell.cell_type == "code")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        for cell in opened:
            try:
                if cell.cell_type == "code":
                    recorder.code(cell, next(solved))
                else:  # A visitor may add a cell under it.
                    recorder.cells.append(Cell(cell.id))
            except Exception as error:
                raise SiteError(
                    f"This cell of {lesson.name} raised {error!r}:\n\n{cell.source}"
                ) from error
    return Recording(recorder.recorded, file_of(recorder.cells, lesson.number, files))


def file_of(cells: list[Cell], name: str, files: Files) -> str:
    """Save what a page's Python starts from, and return its address."""
    return files.add(f"live/{name}.bin", zlib.compress(pickle.dumps(cells, protocol=5)))


class _Recorder:
    def __init__(self, lesson: Lesson, files: Files) -> None:
        self.lesson, self.files = lesson, files
        self.namespace = new_namespace()
        self.makes: Makes = {}
        self.cells: list[Cell] = []
        self.recorded: dict[str, Recorded] = {}

    def code(self, cell: NotebookNode, solved: str) -> None:
        shown = ast.unparse(ast.parse(cell.source).body[-1])
        runs = all(portable.runs_there(code, self.makes) for code in (cell.source, solved))
        recorded = Recorded(self._key(cell, shown), runs)
        self.recorded[cell.id] = recorded

        run_cell(cell.source, self.namespace, show=False)
        self.cells.append(Cell(recorded.key, self._changes(cell.source)))
        if runs:
            self.cells[-1].code, self.cells[-1].check = cell.source, _check_in(cell.source)
        if _MAKES_A_VIEW.match(shown):
            self._view(self.cells[-1], recorded, shown)
        elif shown.startswith(_MAKES_A_PICTURE):
            self._narrow_picture(recorded, shown)
        elif shown.startswith(_MAKES_PRACTICE):
            # A copy with nothing looked up yet, since it goes to another process.
            recorded.practice = replace(eval(shown, self.namespace).questions)

    def _key(self, cell: NotebookNode, shown: str) -> str:
        """Visitors' browsers hold their answers under these keys, so the rule must not change."""
        if view := _MAKES_A_VIEW.match(shown):
            name = re.sub("[._]", "-", view[1])
            return self._unused(f"{self.lesson.number}-{name}")
        if exercises := exercises_in(cell.source) or derivations_in(cell.source):
            return exercises[0]
        return str(cell.id)

    def _unused(self, name: str) -> str:
        """Return the first of name, name-2, name-3… that no cell has as its key."""
        taken = {cell.key for cell in self.cells}
        if name not in taken:
            return name
        numbered = (f"{name}-{number}" for number in count(2))
        return next(key for key in numbered if key not in taken)

    def _narrow_picture(self, recorded: Recorded, expression: str) -> None:
        """The expression either returns its picture or displays it."""
        displayed: list[Picture] = []
        with style.on_a_phone(), mock.patch("IPython.display.display", displayed.append):
            picture: Picture = eval(expression, self.namespace) or displayed[0]
            recorded.narrow_picture = picture.png()

    def _changes(self, code: str) -> Makes:
        """Return what a page needs in order to follow the cell that has just been run."""
        changes = _functions_and_imports(code)
        for name, value in self.namespace.items():
            is_code = callable(value) or isinstance(value, ModuleType)
            has_source = is_code and isinstance(self.makes.get(name), str)
            if name.startswith("_") or name in changes or has_source:
                continue
            made = None if callable(value) else portable.variable(value)
            if name not in self.makes or made != self.makes[name]:
                changes[name] = made
        self.makes |= changes
        return changes

    def _view(self, cell: Cell, recorded: Recorded, expression: str) -> None:
        """Work out the view's arguments here. A learner's function stays a name."""
        tree, yours = ast.parse(expression, mode="eval"), []
        arguments: Namespace = {}

        def worked_out(node: ast.expr) -> ast.expr:
            value = eval(ast.unparse(node), self.namespace)
            if callable(value):
                yours.append(ast.unparse(node))
                return node
            name = f"_{len(arguments)}"
            arguments[name] = portable.argument(value)
            return ast.Name(name)

        call: Any = tree.body
        while isinstance(call.func.value, ast.Call):  # Such as `.opening_on(step=0)`.
            call = call.func.value
        call.args = [worked_out(node) for node in call.args]
        for keyword in call.keywords:
            keyword.value = worked_out(keyword.value)
        cell.view, cell.arguments = ast.unparse(tree), portable.pickled(arguments)

        setups = {}
        for name, layout in LAYOUTS.items():
            with layout():
                view: View = eval(expression, self.namespace)
                if not all(isinstance(panel, Panel) for panel in view.panels):
                    raise TypeError("A page has no matplotlib: give the view a @background.")
                cell.layouts[name] = view.background.layout()
                setups[name] = self._setup(view, f"live/{cell.key}-{name}")
        recorded.view, recorded.withholds = {"setups": setups, "yours": yours}, view.withholds

    def _setup(self, view: View, name: str) -> dict[str, Any]:
        setup = view.setup()
        setup |= {"background": self.files.add(f"{name}.svg", view.background.svg())}
        if view.timeline:
            setup["film"] = self.files.add(f"{name}.json", packed(view.film()).encode())
        if view.timeline and view.timeline.autoplay:  # It may open the front page.
            setup["drags"] = self.files.add(f"{name}-drags.json", packed(view.drags()).encode())
        setup["frame"]["took"] = 0
        return setup


def _functions_and_imports(source: str) -> Makes:
    """These go to a page as their source, which is run there."""
    found: Makes = {}
    for statement in read_code(source).statements:
        as_written = ast.get_source_segment(source, statement.tree) or ""
        if statement.signature:
            found[statement.signature[0]] = as_written
        elif statement.is_import:
            there = as_written if portable.runs_there(as_written, {}) else None
            found |= dict.fromkeys(sorted(statement.binds), there)
    return found


def _check_in(source: str) -> str:
    statements = (each.text for each in read_code(source).statements)
    return next((text for text in statements if exercises_in(text) or derivations_in(text)), "")
