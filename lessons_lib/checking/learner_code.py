"""Call a learner's function safely, and tell whether they have started it."""

import contextlib
import copy
import dis
import inspect
import io
import re
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

Function = Callable[..., Any]

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}

# Python's own words for common slips, and what they mean.
_PLAIN_WORDS = {
    "bitwise_xor|for \\^": "`^` is not a power in Python. Which sign is?",
    "builtin_function_or_method|'method'|'function'": "Is a function missing its `()`?",
    "(float|int|ndarray)\\w*' object is not callable": (
        "Is a `*` missing, or has a variable taken a function's name?"
    ),
    "is not defined|cannot access local": "Is that name spelt right, and set before this line?",
    "could not be broadcast|mismatch in its core": "The shapes do not fit. What is each `.shape`?",
    "out of bounds|out of range": "Positions run from 0 to one less than the length. Do yours?",
    "Cannot cast ufunc": "An array of integers cannot take decimals. How was it made?",
    "only integers|must be integers": "Is that index a position, or one of the values?",
    "truth value of an array": "`if`, `and` and `or` need a single value. Is this an array?",
}


class _LastWords(io.TextIOBase):
    """Keeps only the end of what is printed, so an endless loop cannot fill the memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-1000:]
        return len(text)


@dataclass(frozen=True)
class Call:
    """What one call did. `arguments` are the copies that it was given, as it left them."""

    arguments: Sequence[Any]
    result: Any = None
    printed: str = ""
    error: BaseException | None = None


def call(function: Function, arguments: Sequence[Any]) -> Call:
    """Call `function` on copies of the arguments. Only an interrupt gets past."""
    copies, printed = copy.deepcopy(arguments), _LastWords()
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        try:
            result = function(*copies)
            if inspect.isgenerator(result) or isinstance(result, map):
                result = list(result)
            return Call(copies, result, printed.text)
        except (Exception, SystemExit) as error:
            return Call(copies, None, printed.text, error)


def has_blank(function: object) -> bool:
    """Tell whether the function still holds a `...`, or has no body at all."""
    code = getattr(function, "__code__", None)
    if code is None:
        return function is None or function is ...
    steps = list(dis.get_instructions(code))
    empty = all(s.opname in _DOES_NOTHING and s.argval in (None, 0) for s in steps)
    return (empty and 0 not in code.co_consts) or _holds_ellipsis(code)


def _holds_ellipsis(code: CodeType) -> bool:
    return any(c is ... or (isinstance(c, CodeType) and _holds_ellipsis(c)) for c in code.co_consts)


def describe(error: BaseException, function: object) -> str:
    """Say what was raised, and on which line of the learner's function."""
    said = f"{type(error).__name__}: {error}".rstrip(". :") + "."
    said += next((f" {plain}" for key, plain in _PLAIN_WORDS.items() if re.search(key, said)), "")
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    if not frames:
        return said
    line = f", `{frames[-1].line}`," if frames[-1].line else ""
    return f"Line {frames[-1].lineno} of your cell{line} raised {said}"
