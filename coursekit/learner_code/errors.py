"""Say in plain words what a learner's code raised, and on which line."""

import ast
import inspect
import linecache
import re
import traceback
from dataclasses import is_dataclass
from types import CodeType

import numpy as np

from coursekit.learner_code.calling import has_blank
from coursekit.learner_code.limit import LongLoop, Stopped, is_learners
from coursekit.learner_code.source import LOOPS, Node, called_name, functions_in, walk
from lessons_lib.wording import listing

# A name for an error, and what it means.
Meaning = tuple[str, str]

ENDLESS, SLOW, MISFIT = "never ends", "too slow", "shapes do not fit"
_LONGEST = 400
_OF_PANDAS = """values iloc loc columns index to_numpy apply drop dropna fillna isna isnull abs pow
    median iterrows idxmin idxmax replace sample reset_index count diff shift unique"""

# Python and NumPy raise the same few types for everything, so only their words tell these apart.
# Each row has those words, a name, and what they mean. The first row that fits is taken.
_PLAIN_WORDS = [
    (r"bitwise_xor|for \^", "caret for power", "`^` is not a power in Python. Which sign is?"),
    ("builtin_function_or_method|'method'|'function'", "not called",
     "Is a function missing its `()`?"),
    (r"(ndarray|tuple|list)' object is not callable", "value called",
     "Round brackets call a function, and square ones pick an item. Which do you mean? If it is "
     "a function, has a variable taken its name?"),
    (r"(float|int)\w*' object is not callable", "value called",
     "A number is being called, as if it were a function. Is a `*` missing before a bracket, or "
     "has a variable taken a function's name?"),
    ("is not defined|cannot access local", "unknown name",
     "That name has no value there. Is it spelt as in the `def` line, and set before this one?"),
    ("mismatch in its core|not aligned", MISFIT,
     "The shapes do not fit: in a matrix product, the left side needs as many columns as the "
     "right side has rows. What is each `.shape`?"),
    ("could not be broadcast|match the broadcast shape", MISFIT,
     "The shapes do not fit: `+`, `-`, `*` and `/` pair numbers off. What is each `.shape`?"),
    ("out of bounds|out of range", "position out of range",
     "Positions run from 0 to one less than the length. Do yours?"),
    ("Cannot cast ufunc", "whole numbers",
     "An array of integers cannot take decimals. How was it made?"),
    ("slice indices must be", "position not whole",
     "The ends of a slice must be of type `int`. `/` always gives a float, even for 8 / 2. How "
     "do you get an `int`?"),
    ("only integers|must be integers|must be of integer", "position not whole",
     "Square brackets take positions, which are whole numbers, and neither values nor the names "
     "of columns. What is in yours?"),
    ("be interpreted as an integer", "count not whole", "A count must be an `int`. What is yours?"),
    ("to Python scalars|to a scalar index", "array for one number",
     "Something here takes one number, as `range` and the functions of `math` do, and is given "
     "a whole array. Which do you mean?"),
    (r"truth value.*\n.*\b(not|and|or)\b", "logic on arrays",
     "`not`, `and` and `or` take one True or False, and here meet an array. Which signs do the "
     "same to each item of an array?"),
    ("truth value", "array for one truth",
     "Python needs one True or False here, and has an array. Which item do you mean?"),
    ("NoneType", "None for a value",
     "A function with no `return` hands back `None`, as do `.append`, `.sort` and `shuffle`. "
     "Where does yours come from?"),
    ("multiply sequence|'(list|tuple)' (and|object has no)|concatenate (list|tuple)",
     "list for an array", "A list or a tuple does no arithmetic. Should it be an array?"),
    ("Expected 2D array", "flat for a table",
     "scikit-learn wants a table, with a column for each feature. Is yours flat?"),
    ("features, but .* is expecting", "row for a column",
     "scikit-learn reads each row as one case, and each column as one feature. What shape did "
     "you fit on, and what shape is this?"),
    ("estimator class instead|required positional argument: 'self'", "class for an object",
     "A step such as a scaler or a model must be made before it is used. Is a `()` missing?"),
    ("'OLS' object has no attribute", "not fitted",
     "What you have there is a model that is not yet fitted. Which method gives its results?"),
]  # fmt: skip


def raised_at(error: BaseException) -> str | None:
    """Return the learner's line that raised, or the head of the loop that was stopped."""
    places = _places(error)
    if isinstance(error, LongLoop):
        places = [(file, loop.lineno) for file, loop in _loops(error)[:1]]
    return (linecache.getline(*places[-1]).strip() or None) if places else None


def _places(error: BaseException) -> list[tuple[str, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames if line]
    return [place for place in places if is_learners(place[0])]


def _loops(error: BaseException) -> list[tuple[str, Node]]:
    """Return the loops that were running. Those that might never end come first."""
    loops = [
        (file, node)
        for file, line in dict.fromkeys(_places(error))
        for node in walk(*functions_in("".join(linecache.getlines(file))))
        if isinstance(node, LOOPS) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    return sorted(
        loops, key=lambda each: (not isinstance(each[1], ast.While), _is_counted(each[1]))
    )


def _is_counted(loop: Node) -> bool:
    return isinstance(loop, ast.For) and called_name(loop.iter) == "range"


def usual_cause(error: BaseException) -> Meaning | None:
    """Return a name for the error and what it means, if we know of one."""
    if isinstance(error, LongLoop):
        if (loops := _loops(error)) and _is_counted(loops[0][1]):
            return (
                SLOW,
                "It would finish, but is too slow for the check. Does it need so many passes?",
            )
        return ENDLESS, "It is very slow, or it loops without end. What makes it finish?"
    if isinstance(error, Stopped):
        return ENDLESS, str(error)
    if isinstance(error, AttributeError) and (found := _missing_attribute(error.obj, error.name)):
        return found
    if isinstance(error, NameError) and _joins_two_variables(error):
        return "product without a star", (
            "Python reads letters that touch as one name. If you mean a product, which sign "
            "multiplies? If not, where is that name given a value?"
        )  # fmt: skip
    if isinstance(error, TypeError) and (helper := _unfinished_helper(error)):
        return "unfinished helper", f"You use `{helper}`, which is not finished. Write that first."
    evidence = f"{_said(error)}\n{raised_at(error)}"
    fitting = ((name, plain) for words, name, plain in _PLAIN_WORDS if re.search(words, evidence))
    return next(fitting, None)


def _unfinished_helper(error: BaseException) -> str | None:
    """Return the name of another of the learner's functions, used here, that still has a blank."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    for frame in (frame for frame in frames if _is_a_def(frame.f_code)):
        for name in frame.f_code.co_names:
            helper = frame.f_globals.get(name)
            if inspect.isfunction(helper) and _is_a_def(helper.__code__) and has_blank(helper):
                return name
    return None


def _joins_two_variables(error: NameError) -> bool:
    """Tell whether the unknown name is like `mx`, where `m` and `x` are both known."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    name, known = error.name or "", frames[-1].f_locals if frames else {}
    return any(name[:cut] in known and name[cut:] in known for cut in range(1, len(name)))


def _missing_attribute(owner: object, name: str | None) -> Meaning | None:
    if isinstance(owner, np.ndarray) and name in _OF_PANDAS.split():
        return "written for pandas", (
            f"`.{name}` belongs to pandas, and what you have there is already a NumPy array. "
            "How do you do the same with an array, if it needs doing at all?"
        )  # fmt: skip
    if is_dataclass(owner):
        names = listing(f"`.{each}`" for each in dir(owner) if not each.startswith("_"))
        return "no such attribute", f"A {type(owner).__name__} has {names}. Which do you need?"
    return None


def describe(error: BaseException) -> str:
    line, (_, meaning) = raised_at(error), usual_cause(error) or ("", "")
    if isinstance(error, Stopped):
        where = f" at `{line}`" if line else ""
        return f"Your function had to be stopped{where}. {meaning}"
    who = f"Your line `{line}`" if line else "Your function"
    said = f"{who} raised {_said(error)} {meaning}".rstrip()
    if caller := _called_from(error):
        said += f" The fault is either in that helper, or in what `{caller}` hands to it."
    return said


def _called_from(error: BaseException) -> str | None:
    """Return the learner's line that called the helper that raised, if it was a helper."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames if _is_a_def(frame.f_code)]
    may_come_from_above = not isinstance(error, NameError)
    return linecache.getline(*places[-2]).strip() if places[1:] and may_come_from_above else None


def _is_a_def(code: CodeType) -> bool:
    """A cell, a comprehension and a decorator's wrapper have frames too."""
    is_a_wrapper = code.co_flags & inspect.CO_VARARGS
    return is_learners(code.co_filename) and code.co_name.isidentifier() and not is_a_wrapper


def _said(error: BaseException) -> str:
    # NumPy's own advice on an array's truth leads away from the cause.
    said = f"{type(error).__name__}: {error}".partition(" Use a.")[0][:_LONGEST].rstrip(". :")
    return said if said.endswith("?") else f"{said}."
