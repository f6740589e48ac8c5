"""What text files and workbooks have in common: numbered lines of cells."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeVar

import pandas as pd

T = TypeVar("T")


def spread(items: Sequence[T], most: int = 60) -> list[T]:
    """Return a sample from all along a sequence, or the whole of a short one."""
    count = min(most, len(items))
    return [items[i * (len(items) - 1) // max(count - 1, 1)] for i in range(count)]


class Grid(ABC):
    """Lines count from 1, as in an editor or a spreadsheet."""

    source: str  # in words: "separated by commas"
    widths: dict[int, int]  # for each line that is not empty, its number of cells
    empty: set[int]

    @abstractmethod
    def cells(self, line: int) -> list[str]:
        """Return one line's cells as text, without spaces round them."""

    @abstractmethod
    def hashed(self) -> set[int]:
        """Return the lines that start with #."""

    @abstractmethod
    def copies_of(self, line: int) -> set[int]:
        """Return the lines that are the same as this one."""

    @abstractmethod
    def decimal_mark(self, lines: list[int]) -> str | None:
        """Return the decimal mark that a sample of these lines proves for the whole file."""

    @abstractmethod
    def frame(self, lines: list[int], numeric: list[bool], mark: str | None) -> pd.DataFrame:
        """Return these lines as columns. Only cells that are beyond doubt become numbers."""
