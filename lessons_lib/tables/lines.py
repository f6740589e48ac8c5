"""The lines of a text, kept in one piece so that NumPy can search all of them at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]

_BLOCK = 1 << 18  # bytes searched at a time: few enough to stay in the processor's cache


class Lines(Sequence[str]):
    def __init__(self, text: str) -> None:
        self._data = (text if text.endswith("\n") else text + "\n").encode()
        self._bytes = np.frombuffer(self._data, np.uint8)
        self._starts = np.r_[0, self._find("\n") + 1]
        self._first_bytes = self._bytes[self._starts[:-1]]

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: Any) -> Any:
        start, end = self._starts[index], self._starts[index + 1]
        return self._data[start : end - 1].decode()

    def _find(self, character: str) -> Indices:
        if character.encode() not in self._data:
            return np.empty(0, np.intp)
        found = [
            np.flatnonzero(self._bytes[start : start + _BLOCK] == ord(character)) + start
            for start in range(0, len(self._bytes), _BLOCK)
        ]
        return np.concatenate(found)

    def counts(self, character: str) -> Indices:
        """Return how often each line holds an ASCII character."""
        counts = np.zeros(len(self), np.intp)
        if character.encode() in self._data:
            step = 1 + _BLOCK * len(self) // len(self._data)
            for i in range(0, len(self), step):
                starts = self._starts[i : i + step + 1]
                found = np.flatnonzero(self._bytes[starts[0] : starts[-1]] == ord(character))
                counts[i : i + step] = np.diff(found.searchsorted(starts - starts[0]))
        return counts

    def with_quoted(self, character: str) -> Indices:
        """Return the lines in which the character may stand between quotation marks."""
        quotes = self._find('"')
        if not len(quotes) or (self.counts('"') % 2).any():
            return np.flatnonzero(self.counts('"'))
        before = self._find(character).searchsorted(quotes)
        opening = quotes[::2][before[::2] != before[1::2]]
        return np.unique(self._starts.searchsorted(opening, side="right") - 1)

    def starting_with(self, start: str) -> Indices:
        left = np.flatnonzero(self._first_bytes == start.encode()[0])
        for offset, byte in enumerate(start.encode()):
            left = left[self._bytes.take(self._starts[left] + offset, mode="clip") == byte]
        return left

    def made_of(self, characters: str) -> Indices:
        """Return the lines that hold nothing but these ASCII characters."""
        allowed = np.isin(np.arange(256), list(characters.encode()))
        left = np.flatnonzero(allowed[self._first_bytes] | (self._first_bytes == ord("\n")))
        found, offset = [left[:0]], 0
        while len(left):
            here = self._bytes[self._starts[left] + offset]
            found.append(left[here == ord("\n")])
            left, offset = left[allowed[here]], offset + 1
        return np.concatenate(found)

    def joined(self, first: str, indices: Indices) -> bytes:
        """Return some lines as one text, under a new first line."""
        runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
        whole = memoryview(self._data)
        parts = [whole[self._starts[run[0]] : self._starts[run[-1] + 1]] for run in runs]
        return b"".join([f"{first}\n".encode(), *parts])
