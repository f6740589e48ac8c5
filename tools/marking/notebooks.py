"""Read the cells of a notebook that anything may have happened to."""

import json
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from lessons_lib.course.saved import is_id_of


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    id: str = ""

    @property
    def is_as_shipped(self) -> bool:
        """A cell's id is the hash of the text that it was built with, in any release."""
        return is_id_of(self.id, self.source)


def read_cells(raw: bytes) -> list[Cell]:
    """Return the code and the prose, without outputs. Raise ValueError if there are none."""
    if not raw.strip():
        raise ValueError("The file is empty.")
    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if text.lstrip().startswith("<"):
        raise ValueError("The file is a web page, though it is named as a notebook.")
    try:
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell.get("source", "")).replace("\r\n", "\n"),
                str(cell.get("id", "")),
            )
            for cell in json.loads(text)["cells"]
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError("The file is damaged or cut short: it is not a whole notebook.") from None
