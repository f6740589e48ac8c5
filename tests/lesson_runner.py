"""Run a lesson's cells in this process, to reach the objects that nbval cannot see."""

import ast
import contextlib
import io
from dataclasses import dataclass, field
from functools import cache
from unittest import mock

import matplotlib.pyplot as plt

from lesson_source import QUOTED, lessons, solved

plt.switch_backend("agg")


@dataclass
class Output:
    printed: str
    shown: list

    def text(self):
        """What a reader would compare between two runs."""
        return self.printed, [
            (item.alt, item.scene.text, item.shapes) if hasattr(item, "scene") else repr(item)
            for item in self.shown
        ]


def run_cell(source, namespace):
    tree, printed, shown = ast.parse(source), io.StringIO(), []
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with (
        contextlib.redirect_stdout(printed),
        mock.patch("IPython.display.display", shown.append),
        mock.patch.object(plt, "show", lambda: plt.close("all")),  # As a notebook does.
    ):
        namespace["display"] = shown.append
        exec(compile(tree, "<cell>", "exec"), namespace)
        if last:
            shown.append(eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace))
    return Output(printed.getvalue(), [item for item in shown if item is not None])


@dataclass
class LessonRun:
    namespace: dict = field(default_factory=lambda: {"__name__": "__main__"})
    cells: list = field(default_factory=list)  # (cell, Output)

    def shown(self, kind):
        return [item for _, output in self.cells for item in output.shown if isinstance(item, kind)]


@cache
def run(number, edition):
    result = LessonRun()
    for cell in lessons(number)[0].notebook(edition).cells:
        if cell.cell_type == "code":
            result.cells.append((cell, run_cell(cell.source, result.namespace)))
    return result


def quoted_figures(number):
    """Return (figure as written, expression, value) for each figure that the prose quotes.

    An expression sees the solved notebook as it stands at that point, or else at its end.
    """
    namespace, figures = {"__name__": "__main__"}, []

    def value_of(expression):
        try:
            return eval(f"({expression})", namespace)
        except Exception as error:  # On other data it may have no value, and must still be listed.
            return error

    for cell in lessons(number)[0].source_cells():
        if cell.cell_type == "code":
            try:
                run_cell(solved(cell.source), namespace)
            except Exception as error:
                figures.append(
                    ("that it runs", f"the cell {cell.source[:40]!r}", RuntimeError(error))
                )
        else:
            figures += [
                (text, code, value_of(code)) for text, code in QUOTED.findall(cell.source) if code
            ]
    return [
        (text, code, value_of(code) if isinstance(v, NameError) else v) for text, code, v in figures
    ]
