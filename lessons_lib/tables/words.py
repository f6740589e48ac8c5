"""Read a column's different cells as text, with one spelling for each category."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.tables.cells import MISSING, kind
from lessons_lib.tables.report import some

_NEARLY_A_NUMBER = re.compile(r"[^\dA-Za-z]{0,4}\d[\d., ]*\D{0,4}")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def as_words(
    name: str, cells: list[Any], counts: NDArray[Any], keep: Collection[Any]
) -> tuple[list[str | None], list[str]]:
    """Return each cell's category, or None if it is missing, and notes."""
    words, notes = [tidy(str(cell)) for cell in cells], []
    gaps = {word for word in words if MISSING.fullmatch(word) and word not in keep}
    others = set(words) - gaps
    if "NA" in gaps and others and all(re.fullmatch("[A-Z]{2,4}", word) for word in others):
        gaps.remove("NA")
        notes.append(
            f"Check {name!r}: 'NA' was kept as a code like the others. "
            "If it means missing, pass missing=['NA']."
        )
    if named := sorted(gaps - {""}):
        notes.append(
            f"In {name!r}, {some(map(repr, named))} was read as missing. "
            f"If it is a category, pass keep={named}."
        )

    usual: dict[str, str] = {}
    spelling = {}
    for i in np.argsort(-counts, kind="stable").tolist():
        if (word := words[i]) not in gaps:
            key = unicodedata.normalize("NFKC", word).casefold().removesuffix(".")
            spelling[word] = word if word in keep else usual.setdefault(key, word)
    if changed := [word for word, chosen in spelling.items() if word != chosen]:
        pairs = some(f"{word!r} as {spelling[word]!r}" for word in changed)
        notes.append(f"In {name!r}, read {pairs}. If they differ, pass keep={changed[:5]}.")

    numeric = [word for word in words[:200] if kind(word) == "number"]
    if 5 * len(numeric) > len(words[:200]):
        odd = next((word for word in words if word not in gaps and word not in numeric), words[-1])
        notes.append(
            f"Check {name!r}: it was read as text, because it mixes cells such as "
            f"{numeric[0]!r} and {odd!r}. If a word means missing, name it in missing=[…]."
        )
    elif len(others) > 2 and all(_NEARLY_A_NUMBER.fullmatch(word) for word in others):
        notes.append(
            f"Check {name!r}: it was read as text, because cells such as {min(others)!r} are not "
            "plain numbers in one unit."
        )
    return [spelling.get(word) for word in words], notes
