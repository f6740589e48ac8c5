"""The arguments that settle what a file leaves open."""

import re
from collections.abc import Iterable
from numbers import Integral
from types import SimpleNamespace
from typing import Any

from lessons_lib.tables.report import TableError, one_of


class Options(SimpleNamespace):
    """The arguments of `read_table`, checked."""

    def __init__(self, defaults: dict[str, Any], given: dict[str, Any]) -> None:
        for name, value in given.items():
            valid, wanted = _RULES.get(one_of(name, list(defaults), "argument"), (None, ""))
            if valid and value is not None and not valid(value):
                raise TableError(f"{name} is {value!r}. Give {wanted}.")
        sets = {n: frozenset(as_list(given.get(n))) for n in ("text", "numbers", "keep", "skip")}
        super().__init__(**defaults | given | sets)

    def check_names(self, names: list[str]) -> None:
        by_column = [given for given in (self.decimal, self.missing) if isinstance(given, dict)]
        for name in self.text.union(self.numbers, as_list(self.columns), *by_column):
            one_of(name, names, "column")

    def plus(self, argument: str, more: Any) -> str:
        """Write an argument to paste, which keeps what it held before."""
        given = getattr(self, argument)
        if not isinstance(more, dict):
            return f"{argument}={sorted(given.union(more), key=lambda v: (isinstance(v, str), v))}"
        ((name, new),) = more.items()
        if argument == "missing" and not isinstance(given, dict) and given:
            return f"missing={[*as_list(given), *new]}"
        given = given if isinstance(given, dict) else {}
        new = [*as_list(given.get(name)), *new] if argument == "missing" else new
        return f"{argument}={given | {name: new}}"


def as_list(values: Any) -> list[Any]:
    """Accept one value where a list is expected."""
    many = isinstance(values, Iterable) and not isinstance(values, str)
    return list(values) if many else [] if values is None else [values]


def _is_line(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


_FLAG = (lambda flag: flag in (True, False), "True or False")
_RULES: dict[str, Any] = {
    "sep": (lambda sep: re.fullmatch(r"[\t !#-~]", str(sep)), 'one character, such as ";"'),
    "decimal": (lambda d: {*(d.values() if type(d) is dict else [d])} <= {*".,"}, '"." or ","'),
    # pandas counts lines from 0, so header=0 would mean one thing there and another here.
    "header": (lambda n: n is False or _is_line(n), "a line, counting from 1, or False for none"),
    "skip": (lambda lines: all(map(_is_line, as_list(lines))), "line numbers, counting from 1"),
    "replace": (lambda given: isinstance(given, dict), 'a dictionary, such as {"4+": 4}'),
    "years_from": (lambda year: year in range(1700, 2150), "a year, such as 1950"),
    **dict.fromkeys(["dayfirst", "yearfirst", "ignore_case", "pad"], _FLAG),
}
