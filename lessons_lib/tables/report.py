"""How the learner is told what was done to their table, or why nothing could be."""

from collections.abc import Iterable

from lessons_lib.wording import listing

MOST_NAMED = 5


class TableError(ValueError):
    """A fault in the learner's table or settings. A notebook shows its message alone."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def some(items: Iterable[object], most: int = MOST_NAMED) -> str:
    """List the first few items, and count the rest."""
    items = list(items)
    return listing(items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"])


def numbered(noun: str, numbers: Iterable[object]) -> str:
    """Write 'line 3' or 'lines 3, 4 and 9'."""
    numbers = list(numbers)
    return f"{noun}{'s' * (len(numbers) > 1)} {some(numbers)}"


def shortened(text: object, most: int = 50) -> str:
    text = str(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(cells: Iterable[str]) -> str:
    """Quote the start of a row."""
    return repr(shortened(", ".join(filter(None, cells))))
