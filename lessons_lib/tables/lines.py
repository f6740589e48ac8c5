"""The lines of a text, kept in one piece so that all of them can be searched at once."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


class Lines(Sequence[str]):
    def __init__(self, text: bytes | Iterable[str]) -> None:
        data = text if isinstance(text, bytes) else b"\n".join(map(str.encode, text))
        self._data = b"".join([b"\n", data, b"\n"])
        self._starts = self._find("\n") + 1

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: Any) -> Any:
        return self._data[self._starts[index] : self._starts[index + 1] - 1].decode()

    def _find(self, character: str) -> Indices:
        return np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord(character))

    def counts(self, character: str) -> Indices:
        """Return how often each line holds an ASCII character."""
        return np.diff(self._find(character).searchsorted(self._starts))

    def with_quoted(self, character: str) -> Indices:
        """Return the lines in which the character may stand between quotation marks."""
        if not len(quotes := self._find('"')) or (self.counts('"') % 2).any():
            return np.unique(self._starts.searchsorted(quotes, side="right") - 1)
        before = self._find(character).searchsorted(quotes)
        opening = quotes[::2][before[::2] != before[1::2]]
        return np.unique(self._starts.searchsorted(opening, side="right") - 1)

    def starting(self, pattern: str) -> Indices:
        found = re.finditer(f"\n(?={pattern})".encode(), self._data)
        return self._starts.searchsorted([match.end() for match in found])

    def joined(self, first: str, indices: Indices) -> bytes:
        """Return some lines as one text, under a new first line."""
        last = np.flatnonzero(np.diff(indices, append=-1) != 1)
        runs = self._starts[indices[np.r_[0, last[:-1] + 1]]], self._starts[indices[last] + 1]
        parts = (memoryview(self._data)[a:b] for a, b in zip(*runs, strict=True))
        return b"".join([f"{first}\n".encode(), *parts])
