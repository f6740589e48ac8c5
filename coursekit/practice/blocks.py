"""What a question's givens and working are made of. Each block has a text form and an HTML one."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from coursekit.practice.writing import num

# A line should not end inside a formula, such as "ŷ = 2·x + 1", or a pair, such as "(4, −1)".
_PAIR = r"\(−?[\d.]+, −?[\d.]+\)"
_TERM = rf"(?:{_PAIR}|[^\s`])+"
_CODE_OR_FORMULA = re.compile(rf"`([^`\n]+)`|(?<![^\s`]){_TERM}(?: [=≈+−×/] {_TERM})+|{_PAIR}")
_FITS_A_PHONE = 24  # In characters.


class Block(Protocol):
    @property
    def text(self) -> str: ...

    def html(self) -> str: ...


def inline(text: str) -> str:
    """Keep text as text in a page. Only `code` in backticks, and line breaks, are marked up."""

    def marked_up(found: re.Match[str]) -> str:
        return f"<code>{found[1]}</code>" if found[1] else _held_together(found[0])

    return _CODE_OR_FORMULA.sub(marked_up, html.escape(text)).replace("\n", "<br>")


def _held_together(formula: str) -> str:
    """A formula that is too long for a line breaks before an equals sign, or else before a plus."""
    if len(formula) <= _FITS_A_PHONE:
        return formula.replace(" ", "&nbsp;")
    for signs in ("=≈", "+−"):
        first, *rest = re.split(rf" (?=[{signs}] )", formula)
        if rest:
            return " ".join(map(_held_together, [first, *rest]))
    return formula


@dataclass(frozen=True)
class Paragraph:
    text: str

    def html(self) -> str:
        return f"<p>{inline(self.text)}</p>"


@dataclass(frozen=True)
class Printout:
    """What a program printed, or its code. It keeps its columns, and scrolls sideways."""

    text: str

    def html(self) -> str:
        return _scrolling("Printout", f"<pre>{html.escape(self.text)}</pre>")


class Table:
    """Each heading with its numbers or words, which run down from it, or else `across`."""

    def __init__(self, columns: Mapping[str, Iterable[float | str]], across: bool = False) -> None:
        self.across = across
        self.cells = {
            heading: [cell if isinstance(cell, str) else num(cell) for cell in column]
            for heading, column in columns.items()
        }
        if len({len(column) for column in self.cells.values()}) != 1:
            raise ValueError(f"The columns of a table must be equally long: {self.cells}")

    @property
    def _rows(self) -> Sequence[Sequence[str]]:
        columns = [[heading, *column] for heading, column in self.cells.items()]
        return columns if self.across else list(zip(*columns, strict=True))

    @property
    def text(self) -> str:
        rows = self._rows
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("   ".join(map(str.rjust, row, widths)) for row in rows)

    def html(self) -> str:
        def cell(text: str, row: int, column: int) -> str:
            if (column if self.across else row) > 0:
                return f"<td>{inline(text)}</td>"
            return f'<th scope="{"row" if self.across else "col"}">{inline(text)}</th>'

        rows = [
            "".join(cell(text, row, column) for column, text in enumerate(texts))
            for row, texts in enumerate(self._rows)
        ]
        return _scrolling("Table", f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>")


def _scrolling(name: str, markup: str) -> str:
    """What may scroll must be within reach of the keyboard."""
    return f'<div class="ll-wide" role="group" aria-label="{name}" tabindex="0">{markup}</div>'


def as_blocks(items: str | Sequence[str | Block]) -> list[Block]:
    listed = [items] if isinstance(items, str) else items
    return [Paragraph(item) if isinstance(item, str) else item for item in listed]
