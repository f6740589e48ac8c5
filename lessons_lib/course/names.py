"""Which of a notebook's variables a cell sets, and which it needs."""

import re
import symtable
import warnings
from collections.abc import Iterator
from functools import cache

from lessons_lib.course.saved import Cell


def sets(cell: Cell) -> set[str]:
    return _names(cell.text)[0] if cell.kind == "code" else set()


def reads(cell: Cell) -> set[str]:
    return _names(cell.text)[1] if cell.kind == "code" else set()


@cache
def _names(code: str) -> tuple[set[str], set[str]]:
    from IPython.core.inputtransformer2 import TransformerManager

    # What a magic such as %timeit runs is only text to Python, so each word of it may be a name.
    words = set(re.findall(r"\w+", code))
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(code)
            table = symtable.symtable(python, "cell", "exec")
    except (SyntaxError, ValueError):
        return set(), words
    made = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    # `rate *= 2` reads a name as well as setting it.
    needed = set(_globals(table)) | set(re.findall(r"(?m)^\s*(\w+)\s*[-+*/@]+=", code))
    return made, words if "get_ipython" in needed else needed


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals(child)
