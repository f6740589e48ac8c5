"""A column before and after it is read."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.tables.cells import MISSING
from lessons_lib.tables.lines import Indices
from lessons_lib.tables.options import Options, as_list
from lessons_lib.wording import numbered, shortened, some


class Cells:
    """A column's different cells, so that each is looked at once. Row i holds text[codes[i]]."""

    def __init__(self, name: str, raw: Any, lines: Indices, options: Options) -> None:
        codes, found = pd.factorize(np.asarray(raw, dtype=object))
        self.name, self.lines, self.options = name, lines, options
        self.codes, self.text = codes.astype(np.int32), list(map(str.strip, found))
        if options.replace:
            self.text = [str(options.replace.get(cell, cell)) for cell in self.text]
        if declared := {str(word).strip().casefold() for word in as_list(self.given("missing"))}:
            self.text = ["" if cell.casefold() in declared else cell for cell in self.text]
        gaps = [cell[:1] in "?*#<nNeE" and bool(MISSING.fullmatch(cell)) for cell in self.text]
        self.gaps = np.array(gaps)
        self.words = np.flatnonzero(~self.gaps).tolist()  # those not read as numbers or dates

    def given(self, argument: str) -> Any:
        given = getattr(self.options, argument)
        return given.get(self.name) if isinstance(given, dict) else given

    def named(self, which: Any) -> str:
        """Quote the cells at these places in `text`, each with its lines."""
        first = [(shortened(self.text[i], 25), self.lines[self.codes == i]) for i in which[:8]]
        return some([*(f"{c!r} on {numbered('line', at)}" for c, at in first), *which[8:]], 8)

    def strays(self, unread: np.ndarray, wanted: str) -> list[str]:
        self.words = np.flatnonzero(unread & ~self.gaps).tolist()
        said = f"Check {self.name!r}: not a {wanted} like the rest, so read as missing"
        return [f"{said}: {self.named(self.words)}."] if self.words else []


@dataclass
class Column:
    values: np.ndarray  # one for each row; while there is a question, only a guess
    cells: Cells
    notes: list[str] = field(default_factory=list)
    question: str = ""  # what the file leaves open, with the argument that settles it
    urgent: bool = True  # If not, the `settled` column is of use, and only a fit has to ask.

    def ask(self, question: str, urgent: bool = True) -> None:
        if not (self.question and self.urgent):  # The answer to the first may settle the second.
            self.question, self.urgent = question, urgent

    def settled(self) -> "Column":
        """A guess is never handed out: such a column stays text, and its question is its note."""
        if not self.question or (not self.urgent and self.values.dtype.kind == "f"):
            return self
        text = pd.Series(self.cells.text).mask(self.cells.gaps).to_numpy(object)[self.cells.codes]
        note = f"Left open, which matters only if you use it. {self.question}"
        return Column(text, self.cells, [note])
