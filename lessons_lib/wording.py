"""Numbers and lists as a learner reads them."""

import math
from collections.abc import Collection, Iterable
from decimal import ROUND_FLOOR, Context
from itertools import islice

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4) -> str:
    """Write a number to `digits` significant digits; whole units are never rounded away."""
    if math.isnan(value):
        return "not a number"
    sign, size = "−" if value < 0 else "", abs(value)
    if math.isinf(size):
        return sign + "infinity"
    if size == 0:
        return "0"
    if not 1e-6 <= size < 1e10:
        return sign + scientific(size, digits)
    text = f"{size:,.{max(0, digits - 1 - math.floor(math.log10(size)))}f}"
    return sign + (text.rstrip("0").rstrip(".") if "." in text else text)


def scientific(size: float, digits: int = 4) -> str:
    """Write a positive number as 2.5×10⁹, or 10⁹."""
    front, power = f"{size:.{digits - 1}e}".split("e")
    front = "" if float(front) == 1 else f"{float(front):.{digits}g}×"
    return f"{front}10{str(int(power)).translate(SUPERSCRIPTS)}"


def plus(value: float, digits: int = 4) -> str:
    """Write a later term of a sum: '+ 3' or '− 3'."""
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def typed(rate: float) -> str:
    """Write a learning rate as one would type it: 0.00001, or 1.95e-7."""
    return number(rate).replace(",", "") if rate >= 1e-6 else f"{rate:.4g}".replace("e-0", "e-")


def round_down(rate: float, digits: int = 3) -> float:
    """Round a rate limit towards zero, so that the printed rate is safe to use."""
    return float(Context(digits, ROUND_FLOOR).create_decimal(repr(float(rate))))


def listing(items: Iterable[object]) -> str:
    """Join items as 'a, b and c'."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def some(items: Iterable[object], most: int = 5) -> str:
    """List the first few items, and count the rest."""
    items = items if isinstance(items, Collection) else list(items)
    rest = [f"{len(items) - most:,} more"] * (len(items) > most)
    return listing([*islice(items, most), *rest])


def numbered(noun: str, numbers: Collection[object]) -> str:
    """Write 'line 3' or 'lines 3, 4 and 9'."""
    return f"{noun}{'s' * (len(numbers) > 1)} {some(numbers, 12)}"


def count(how_many: int, noun: str) -> str:
    """Write '1 row' or '1,200 rows'."""
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def shortened(text: object, most: int = 50) -> str:
    text = str(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
