"""Place labels inside their panels, and clear of one another and of single dots."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from coursekit.figures.style import TEXT
from coursekit.views.marks import Label, Place
from coursekit.views.panel import Panel

LINE = 1.15 * TEXT
GAP = 3  # Pixels, to each side of a label.
# Widths in DejaVu Sans, as shares of the text's size. Other characters are as wide as a digit.
_WIDTHS = {
    character: width
    for characters, width in [
        (" .,:;'|/ijlI", 0.32),
        ("frt()-!⁻⁰¹²³⁴⁵⁶⁷⁸⁹₁₂", 0.41),
        ("cksvxyz", 0.58),
        ("+−=×<>wABCDGHNOQRUVXZ", 0.82),
        ("mMW%…", 0.99),
    ]
    for character in characters
}


class _Taken(NamedTuple):
    left: float
    right: float
    middle: float
    # How far above or below that a label's own middle must be.
    clearance: float


def placed(
    labels: Mapping[str, Label],
    panels: Mapping[Place, Panel],
    dots: Iterable[tuple[float, float, float]] = (),
) -> dict[str, list[float]]:
    """Return the pixel (x, y) of each label that is to be drawn.

    Where there is room, they also keep off the `dots`, each given as (x, y, size) in pixels.
    """
    notes = (note for panel in panels.values() for note in panel.notes)
    texts = [_Taken(x - GAP, x + w + GAP, y + h / 2, LINE) for x, y, w, h in notes]
    spots = [_Taken(x - size / 2, x + size / 2, y, (size + TEXT) / 2) for x, y, size in dots]
    places = {}
    for key, label in sorted(labels.items(), key=lambda item: item[1].spare):
        panel = panels[label.ax]
        (left, top, width, height), length = panel.box, length_of(label.text)
        x, y = panel.pixel(label.x, label.y)
        if not (length and -1 <= x - left <= width + 1 and -1 <= y - top <= height + 1):
            continue
        before = length * {"left": 0, "center": 0.5, "right": 1}[label.align]
        start = min(max(x + label.offset[0] - before, left + GAP), left + width - length - GAP)
        highest, lowest = top + 0.7 * TEXT, top + height - 0.7 * TEXT
        y = min(max(y - label.offset[1], highest), lowest)
        for taken in [texts] if label.spare else [texts + spots, texts]:
            rivals = [each for each in taken if each.left < start + length and start < each.right]
            heights = [y] if label.spare else _heights_to_try(y, rivals)
            free = _first_free(heights, rivals, highest, lowest)
            if free is not None:
                texts.append(_Taken(start - GAP, start + length + GAP, free, LINE))
                places[key] = [round(start + before, 1), round(free, 1)]
                break
    return places


def _heights_to_try(wanted: float, rivals: list[_Taken]) -> list[float]:
    """Return the wanted height, and those just above and below each rival, the nearest first."""
    beside = [rival.middle + side * rival.clearance for rival in rivals for side in (-1, 1)]
    return [wanted, *sorted(beside, key=lambda height: abs(height - wanted))]


def _first_free(
    heights: list[float], rivals: list[_Taken], highest: float, lowest: float
) -> float | None:
    for height in heights:
        met = [rival for rival in rivals if abs(height - rival.middle) <= rival.clearance - 0.1]
        if highest <= height <= lowest and not met:
            return height
    return None


@lru_cache(maxsize=512)
def length_of(text: str) -> float:
    return TEXT * sum(_WIDTHS.get(character, 0.64) for character in text)
