"""The arguments that settle what a file leaves open."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any, NamedTuple

from lessons_lib.tables.report import TableError, one_of


class Options(NamedTuple):
    """See `read_table` for what each means."""

    columns: Any = None
    sheet: str | None = None
    encoding: str | None = None
    sep: str | None = None
    header: int | None = None
    decimal: Any = None
    dayfirst: bool | None = None
    yearfirst: bool | None = None
    years_from: int | None = None
    missing: Any = ()
    replace: dict[str, Any] | None = None
    ignore_case: bool | None = None
    pad: bool = False
    text: frozenset[Any] = frozenset()
    numbers: frozenset[Any] = frozenset()
    keep: frozenset[Any] = frozenset()
    skip: frozenset[Any] = frozenset()

    @classmethod
    def of(cls, arguments: dict[str, Any]) -> "Options":
        for name, value in arguments.items():
            valid, wanted = _RULES.get(one_of(name, list(cls._fields), "argument"), (None, ""))
            if valid and value is not None and not valid(value):
                raise TableError(f"{name} is {value!r}. Give {wanted}.")
        sets: dict[str, Any] = {name: frozenset(as_list(arguments.get(name))) for name in _SETS}
        return cls(**arguments | sets)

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


_SETS = ("text", "numbers", "keep", "skip")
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
