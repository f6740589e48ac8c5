"""Put a learner's work into today's version of a lesson."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from lessons_lib.course.names import reads, sets
from lessons_lib.course.saved import COVER, Cell, id_for

# For each of the learner's cells that has one, the position of today's version of it.
Matches = dict[Cell, int]

_WORD = re.compile(r"\w+")
_EDITED = "*The course has changed here. Below is the earlier version, kept because you edited it.*"
_NEEDED = "# From the earlier version of this lesson, kept because a cell of yours needs it.\n"
_STARTER = (
    "<details>\n<summary>The starting code, as the course now has it. Your answer is below."
    "</summary>\n\n```python\n{}\n```\n\n</details>"
)


def merged(theirs: list[Cell], today: list[Cell]) -> list[dict[str, Any]] | None:
    """Return the cells to save, or None if `theirs` cannot be recognised as this lesson."""
    matches = _matches(theirs, today)
    if sum(cell.shipped for cell in matches) < len(today) / 4:
        return None
    # Each of today's cells is followed by the learner's own. The first list precedes them all.
    here = [[cell] for cell in today]
    after: list[list[Cell]] = [[] for _ in range(len(today) + 1)]
    at = -1
    for i, cell in enumerate(theirs):
        if cell in matches:
            at = matches[cell]
            here[at] = _reconciled(cell, today[at])
            continue
        if cell.shipped:
            # Go as late as may be, so that what replaced this cell cannot undo the learner's edit.
            at = max(at, next((matches[c] for c in theirs[i:] if c in matches), len(today)) - 1)
        if not cell.untouched:
            after[at + 1] += [_note(_EDITED), cell] if cell.shipped else [cell]
    cells = [*after[0], *(c for pair in zip(here, after[1:], strict=True) for p in pair for c in p)]
    _supply_names(cells, theirs)
    ids = {cell: today[at].id for cell, at in matches.items() if today[at] not in here[at]}
    return list(_with_ids(cells, ids | {cell: cell.id for cell in today}))


def _matches(theirs: list[Cell], today: list[Cell]) -> Matches:
    """Pair cells by id, then exercises by name, and then what is left by its likeness."""
    matches: Matches = {}
    free = dict(enumerate(today))
    # The cell that we shipped has the first claim, before any copy that the learner made.
    claimants = sorted(theirs, key=lambda cell: not cell.shipped)
    for alike in (lambda a, b: a.id == b.id, _same_exercise, _likeness):
        pairs = [(alike(c, free[at]), c, at) for c in claimants if c not in matches for at in free]
        for score, cell, at in sorted(pairs, key=lambda pair: -pair[0]):
            if score > 0.4 and cell not in matches and free.pop(at, None):
                matches[cell] = at
    return matches


def _same_exercise(cell: Cell, ours: Cell) -> bool:
    """A learner may have deleted the check from their answer, or pasted both into a new cell."""
    checked = set(cell.checks) & set(ours.checks)
    return bool(ours.checks) and bool(
        checked or (not cell.untouched and sets(cell) & sets(ours) & set(ours.checks))
    )


def _likeness(cell: Cell, ours: Cell) -> float:
    if not cell.shipped or cell.kind != ours.kind or ours.checks:
        return 0
    return SequenceMatcher(None, _WORD.findall(cell.text), _WORD.findall(ours.text)).ratio()


def _reconciled(cell: Cell, ours: Cell) -> list[Cell]:
    """Return what stands where `ours` would, given the learner's version of it."""
    if cell.untouched:
        # What has been run keeps its output.
        return [cell if cell.text == ours.text and cell.saved.get("outputs") else ours]
    if cell.id == ours.id != COVER:
        return [cell]
    if ours.checks:  # As code, today's starter would replace the answer.
        return [_note(_STARTER.format(ours.text)), cell]
    return [ours, _note(_EDITED), cell]


def _supply_names(cells: list[Cell], theirs: list[Cell]) -> None:
    """Where a learner's cell has lost a name, put the cell that used to set it just above."""
    needy = [(cell, i) for i, cell in enumerate(theirs) if not cell.untouched]
    for cell, was_at in needy:
        for name in sorted(reads(cell)):
            sources = [i for i in range(was_at) if name in sets(theirs[i])]
            if not sources or any(name in sets(above) for above in cells[: cells.index(cell)]):
                continue
            source = theirs[sources[-1]]
            if source.untouched:
                source = Cell.of(source.saved | {"id": "", "source": _NEEDED + source.text})
            else:
                cells.remove(source)
            cells.insert(cells.index(cell), source)
            needy.append((source, sources[-1]))


def _note(text: str) -> Cell:
    return Cell.of({"cell_type": "markdown", "id": "", "metadata": {}, "source": text})


def _with_ids(cells: list[Cell], ids: dict[Cell, str]) -> Iterator[dict[str, Any]]:
    """A cell that stands for one of today's takes its id. Any other is now the learner's."""
    taken = set(ids.values())
    for cell in cells:
        name = ids.get(cell)
        if not name:
            is_new = cell.shipped or not cell.saved.get("id")
            name = f"kept-{id_for(cell.text)}" if is_new else cell.id
            while name in taken:
                name = f"kept-{id_for(name)}"
            taken.add(name)
        yield cell.saved | {"id": name}
