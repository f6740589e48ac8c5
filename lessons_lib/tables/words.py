"""Read a column as text, with one spelling for each category."""

import re
import unicodedata

import numpy as np

from lessons_lib.tables.cells import tidy
from lessons_lib.tables.column import Cells, Column
from lessons_lib.wording import some

_MOST_SPELLINGS = 1000  # A column with more is no category, and is left as it is.


def as_words(cells: Cells) -> Column:
    name, options, words = cells.name, cells.options, np.array(cells.text, dtype=object)
    column = Column(words, cells)
    gaps = cells.gaps & ~np.isin(words, list(options.keep - {""}))
    others = words[~gaps][:200]
    codes = [word for word in others if re.fullmatch("[A-Z]{2,5}", word)]
    if 2 * len(codes) > len(others) and "NA" in words[gaps]:
        gaps &= words != "NA"
        advice = f"If it means missing, pass {options.plus('missing', {name: ['NA']})}."
        column.notes.append(f"Check {name!r}: 'NA' was kept as a code like the others. {advice}")
    if len(lost := np.flatnonzero(gaps & (words != ""))):
        advice = f"If it is a category, pass {options.plus('keep', words[lost])}."
        column.notes.append(f"In {name!r}, {cells.named(lost)} was read as missing. {advice}")
    if len(words) <= _MOST_SPELLINGS:
        words = _one_spelling(np.array(list(map(tidy, words)), dtype=object), gaps, column)
    words[gaps] = None
    column.values = words[cells.codes]
    return column


def _one_spelling(words: np.ndarray, gaps: np.ndarray, column: Column) -> np.ndarray:
    """Flat and flat are one word. In a code such as mW or Aa, the case may be the point."""
    cells, options, merged = column.cells, column.cells.options, words.copy()
    usual: dict[str, str] = {}
    for i in np.argsort(-np.bincount(cells.codes), kind="stable"):
        if not gaps[i] and words[i] not in options.keep:
            key = unicodedata.normalize("NFKC", words[i]).casefold().removesuffix(".")
            merged[i] = usual.setdefault(key, words[i])
    are_words = any(len(set(filter(str.isalpha, key))) > 2 for key in usual)
    same, changed = options.ignore_case or are_words, np.flatnonzero(merged != words)
    if not len(changed) or options.ignore_case is False or (not same and len(usual) == 1):
        return words
    said = f"In {cells.name!r}, {cells.named(changed)} {'was read' if same else 'may be the same'} "
    said += f"as {some(map(repr, dict.fromkeys(merged[changed])), 8)}. If they differ, pass "
    if same:
        column.notes.append(f"{said}{options.plus('keep', words[changed][:8])}.")
    else:
        column.ask(f"{said}ignore_case=False. If not, pass ignore_case=True.")
    return merged
