"""Turn marks into shapes in pixels. The browser and the still picture paint the same shapes."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle

from lessons_lib.inputs import Array
from lessons_lib.live.engine.marks import Arrows, Dots, Handle, Label, Line, Mark, Polygons
from lessons_lib.plots import style

Shape = dict[str, Any]

# Painters give up on coordinates much further outside a panel than this.
REACH = 5000


class Panel:
    """One laid-out axes, measured in pixels from the top left of the figure."""

    def __init__(self, ax: Axes) -> None:
        self._transform: Any = ax.transData.frozen()
        self._height = ax.figure.bbox.height
        # Plain arithmetic is quicker than matplotlib's transforms, which only log scales need.
        self._bends: Any = None if ax.transScale.is_affine else ax.transScale.frozen()
        straight = (ax.transLimits + ax.transAxes).get_matrix()
        self._scale = straight.diagonal()[:2] * (1, -1)
        self._shift = straight[:2, 2] * (1, -1) + (0, self._height)
        left, bottom, width, height = map(float, ax.bbox.bounds)
        self.box = [left, self._height - bottom - height, width, height]
        self._low = np.array(self.box[:2])
        self._high = self._low + self.box[2:]

    def pixels(self, mark: Mark) -> Array:
        """Return the mark's points, shaped (pieces, points, 2)."""
        points = np.empty((*(1, 1, *np.broadcast(mark.x, mark.y).shape)[-2:], 2))
        points[..., 0], points[..., 1] = mark.x, mark.y
        if self._bends:
            points = self._bends.transform(points.reshape(-1, 2)).reshape(points.shape)
        return points * self._scale + self._shift

    def data(self, x: float, y: float) -> tuple[float, float]:
        across, up = self._transform.inverted().transform((x, self._height - y))
        return float(across), float(up)

    def holds(self, points: Array, margin: float) -> Any:
        return ((points >= self._low - margin) & (points <= self._high + margin)).all(axis=-1)

    def clamp(self, points: Array) -> Array:
        return np.clip(points, self._low - REACH, self._high + REACH)

    def cut(self, lines: Array) -> Array:
        """Keep the stretch of each segment that is within reach, in its true direction."""
        if self.holds(lines, REACH).all():
            return lines
        ends = np.stack([lines[:, :-1], lines[:, 1:]], axis=2).reshape(-1, 2, 2)
        # Measure from the nearer end: digits are lost at the far one.
        ends = np.where((np.abs(ends).sum(-1).argmin(1) == 1)[:, None, None], ends[:, ::-1], ends)
        start, run = ends[:, :1], ends[:, 1:] - ends[:, :1]
        edges = (np.array([self._low - REACH, self._high + REACH]) - start) / run
        enter = np.maximum(edges.min(axis=1).max(axis=1), 0)
        leave = np.minimum(edges.max(axis=1).min(axis=1), 1)
        kept = start + run * np.stack([enter, leave], axis=1)[..., np.newaxis]
        return self.clamp(kept[(enter < leave) & np.isfinite(kept).all(axis=(1, 2))])


def shape_of(mark: Mark, panel: Panel) -> Shape:
    """Return the mark's `pieces`, each a flat list x, y, x, y, …, and how to paint them."""
    pixels = panel.pixels(mark)
    look: Shape = {"colour": mark.colour, "opacity": mark.opacity, "glide": mark.glide}
    if isinstance(mark, Line):
        pixels = panel.cut(pixels)
        look |= {"kind": "line", "width": mark.width, "dashed": mark.dashed}
    elif isinstance(mark, Arrows):
        pixels = panel.cut(_with_heads(pixels, 5 + 2.5 * mark.width))
        look |= {"kind": "line", "width": mark.width, "dashed": False}
    elif isinstance(mark, Polygons):
        pixels = panel.clamp(pixels[~np.isnan(pixels).any(axis=(1, 2))])
        look |= {"kind": "polygons", "width": mark.width, "tint": mark.tint}
    elif isinstance(mark, Dots):
        pixels = pixels[panel.holds(pixels, REACH)][np.newaxis]
        look |= {"kind": "dots", "size": mark.size, "marker": mark.marker, "hollow": mark.hollow}
        look["glyph"] = _glyph(mark.marker, mark.size)
        if isinstance(mark, Handle):
            look["handle"] = {
                "name": mark.name,
                "along": mark.along,
                "removable": bool(mark.remove),
            }
    elif isinstance(mark, Label):
        pixels = _place(mark, pixels, panel) if panel.holds(pixels, 1).all() else pixels[:0]
        look |= {"kind": "label", "text": mark.text, "align": mark.align}
    return look | {"pieces": flat(pixels.round(1))}


def flat(pixels: Array) -> list[list[float]]:
    return pixels.reshape(len(pixels), -1).tolist() if pixels.size else []


def _with_heads(arrows: Array, size: float) -> Array:
    tail, tip = (arrows[:, end] @ (1, 1j) for end in (0, 1))
    length = np.maximum(np.abs(tail - tip), 1e-9)
    back = (tail - tip) / length * np.minimum(size, 0.6 * length)
    points = np.stack([tail, tip, tip + back * np.exp(0.45j), tip, tip + back * np.exp(-0.45j)], 1)
    return np.stack([points.real, points.imag], axis=-1)


def _place(label: Label, anchor: Array, panel: Panel) -> Array:
    left, top, width, height = panel.box
    length = 0.56 * style.TEXT * len(label.text)
    before = length * {"left": 0, "center": 0.5, "right": 1}[label.align]
    low = (left + before + 3, top + 0.7 * style.TEXT)
    high = (left + width - (length - before) - 3, top + height - 0.7 * style.TEXT)
    return np.minimum(np.maximum(anchor + np.multiply(label.offset, (1, -1)), low), high)


@cache
def _glyph(marker: str, size: float) -> str:
    """Return the SVG path of one marker, relative to its centre."""
    if marker == "o":
        arc = f"a{size / 2} {size / 2} 0 1 0"
        return f"m{-size / 2} 0{arc} {size} 0{arc} {-size} 0z"
    outline = MarkerStyle(marker)
    corners = outline.get_transform().transform(np.asarray(outline.get_path().vertices)[:-1]) * (
        size,
        -size,
    )
    return "m" + " ".join(map(str, np.diff(corners, axis=0, prepend=0).round(2).flat)) + "z"
