"""Read a saved notebook, and tell the course's cells from the learner's.

A cell's id is the hash of the text that it shipped with, so no earlier copy is needed.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field
from typing import Any

COVER = "cover"
# Under this key, a notebook's metadata holds its `version`, and its `edition` if it is homework.
OURS = "regression_lessons"

_SHIPPED_ID = re.compile(rf"[0-9a-f]{{10}}x*|{COVER}")
_CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)
_PICTURE = re.compile(
    r"!\[.*\]\(attachment:cover\.png\)(\n\n\*Above is a still picture.*\*\*\.\*)?"
)


def id_for(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def is_id_of(name: str, text: str) -> bool:
    """Cells with the same text are told apart by an x for each repeat."""
    return name.rstrip("x") == id_for(text)


def version_of(texts: list[str]) -> str:
    return id_for(json.dumps(texts))


@dataclass(frozen=True, eq=False)
class Cell:
    id: str
    kind: str
    text: str
    # All of the cell, as the file has it.
    saved: dict[str, Any] = field(repr=False)

    @classmethod
    def of(cls, saved: dict[str, Any]) -> "Cell":
        return cls(str(saved.get("id")), saved["cell_type"], "".join(saved["source"]), saved)

    @property
    def shipped(self) -> bool:
        """Tell whether it began as one of ours. Jupyter gives new cells ids of another form."""
        return bool(_SHIPPED_ID.fullmatch(self.id))

    @property
    def untouched(self) -> bool:
        if self.id == COVER:
            return bool(_PICTURE.fullmatch(self.text))
        return is_id_of(self.id, self.text) or is_id_of(self.id, self.text.strip())

    @property
    def checks(self) -> list[str]:
        return _CHECK.findall(self.text) if self.kind == "code" else []


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    saved: dict[str, Any] = field(repr=False)

    @property
    def ours(self) -> dict[str, Any]:
        return dict(self.saved["metadata"].get(OURS, {}))

    @property
    def was_run(self) -> bool:
        return any(cell.saved.get("execution_count") for cell in self.cells)


def read(content: bytes) -> Notebook:
    """Raise ValueError for anything but a notebook of format 4."""
    try:
        saved = json.loads(content)
        notebook = Notebook([Cell.of(cell) for cell in saved["cells"]], saved)
        if saved["nbformat"] == 4 and isinstance(notebook.ours, dict):
            return notebook
    except (AttributeError, KeyError, RecursionError, TypeError):
        pass
    raise ValueError("It is not a notebook.")
