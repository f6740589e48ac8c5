"""The arguments that settle what a file leaves open."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from lessons_lib.tables.report import TableError


@dataclass(frozen=True)
class Options:
    """See `read_table` for what each means."""

    sheet: str | None
    sep: str | None
    header: int | None
    decimal: str | None
    dayfirst: bool | None
    missing: frozenset[Any]
    keep: frozenset[Any]
    skip: frozenset[Any]
    pad: bool

    def __post_init__(self) -> None:
        one_character = isinstance(self.sep, str) and len(self.sep) == 1 and self.sep.isascii()
        if self.sep is not None and (not one_character or self.sep in '"\r\n'):
            raise TableError(f'sep is {self.sep!r}. Give one character, such as ";" or " ".')
        if self.decimal not in (None, ".", ","):
            raise TableError(f'decimal is {self.decimal!r}. Give "." or ",".')
        if self.dayfirst not in (None, True, False):
            raise TableError(f"dayfirst is {self.dayfirst!r}. Give True or False.")
        # pandas counts lines from 0, so header=0 would mean one thing there and another here.
        if self.header is not None and self.header is not False and not _is_line(self.header):
            raise TableError(
                f"header is {self.header!r}. Give the number of the line that holds the column "
                "names, counting from 1, or False if there are none."
            )
        if not all(map(_is_line, self.skip)):
            raise TableError("skip takes line numbers, counting from 1, such as skip=[7, 12].")


def _is_line(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def as_set(values: Any) -> frozenset[Any]:
    """Accept one value where a list is expected."""
    many = isinstance(values, Iterable) and not isinstance(values, str)
    return frozenset(values if many else [] if values is None else [values])
