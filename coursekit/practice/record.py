"""What a learner has practised, and when each skill is due. `docs/practice.md` gives the format.

Each skill lies in a box. A miss puts it in box 0, and a pass when it is due moves it one box on.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Protocol

FORMAT = 1
# For each box, the days from a pass until the skill is due again.
GAPS = (1, 3, 9, 27, 81)


class Damaged(Exception):
    """The text is not a record."""


class Newer(Exception):
    """A later release wrote the record, in a format that this one does not know."""


@dataclass(frozen=True)
class Standing:
    box: int
    last: date  # When it was last tried.
    due: date


def after(before: Standing | None, passed: bool, today: date) -> Standing:
    """Return a skill's standing after a first try at one of its variants."""
    if not passed:
        return Standing(0, today, today)
    if before and before.due > today:  # Passing early does not show that it has lasted.
        return Standing(before.box, today, before.due)
    if before and before.last == today:  # It was missed today, and is fresh in the mind.
        box = 0
    else:
        box = min((before.box if before else 0) + 1, len(GAPS) - 1)
    return Standing(box, today, today + timedelta(GAPS[box]))


def standings(text: str) -> dict[str, Standing]:
    """Read a record. No text at all is a record with nothing in it."""
    try:
        return {name: _standing(entry) for name, entry in _parsed(text)["skills"].items()}
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise Damaged from error


def with_result(text: str, name: str, passed: bool, today: date) -> str:
    """Return the record after one result. All else in it is kept, known to us or not."""
    now = after(standings(text).get(name), passed, today)
    record = _parsed(text)
    entry = record["skills"].setdefault(name, {})
    entry |= {"box": now.box, "last": now.last.isoformat(), "due": now.due.isoformat()}
    return json.dumps(record, indent=1) + "\n"


def _parsed(text: str) -> dict[str, Any]:
    record: Any = json.loads(text) if text else {"format": FORMAT, "skills": {}}
    if record["format"] > FORMAT:
        raise Newer
    if record["format"] != FORMAT:
        raise Damaged
    return record


def _standing(entry: dict[str, Any]) -> Standing:
    if type(entry["box"]) is not int or entry["box"] < 0:
        raise Damaged
    last, due = (date.fromisoformat(entry[which]) for which in ("last", "due"))
    return Standing(entry["box"], last, due)


class Home(Protocol):
    """Where practice is done, and its record is kept: a learner's folder, or their browser."""

    @property
    def where(self) -> str:
        """Ends the sentence "Your record is kept in …"."""

    @property
    def to_start_again(self) -> str:
        """A sentence for someone whose record is damaged."""

    @property
    def to_review(self) -> str:
        """A sentence of HTML that says how to see what is due."""

    def read(self) -> str: ...

    def change(self, changed: Callable[[str], str]) -> None:
        """Replace the record as it now stands by `changed(record)`, whole or not at all."""

    def link(self, notebook: str, heading: str) -> str:
        """Return the address of a heading in the lesson that has this notebook."""
