"""Panels that the practice questions of several lessons draw."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import Range, padded
from coursekit.practice import Plot
from coursekit.views import Polygons
from lessons.shared.line_words import B_LABEL, M_LABEL

_ANGLES = np.linspace(0, 2 * np.pi, 91)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
RINGS = 8


def scatter(
    x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y", title: str = ""
) -> Plot:
    """Return points, on axes that hold them all."""
    plot = Plot(padded(x, 0.1), padded(y, 0.1), x_label, y_label, title=title, grid=False)
    plot.dots(x, y, size=7)
    return plot


def residual_plot(
    fitted: ArrayLike, residuals: ArrayLike, title: str = "", x_label: str = "Prediction ŷ"
) -> Plot:
    """Return residuals about a dashed zero, which is half way up."""
    reach = 1.15 * float(np.abs(residuals).max())
    plot = Plot(padded(fitted), (-reach, reach), x_label, "Residual", title=title, grid=False)
    plot.line(0, 0, style.GUIDE, width=1.5, dashed=True)
    plot.dots(fitted, residuals, style.RESIDUAL, size=6)
    return plot


def contour_plot(
    best: Sequence[float],
    hessian: ArrayLike,
    across: Range,
    up: Range,
    labels: tuple[str, str] = (M_LABEL, B_LABEL),
    *,
    through: Sequence[float] | None = None,
    star: bool = True,
    title: str = "",
    same_scale: bool = True,
) -> Plot:
    """Return the contour map of a bowl, to put dots and arrows on.

    `best` and `hessian` are in the order (across, up). For a line's MSE with m across, the
    hessian is `line_hessian(x)`. One ring passes through the point `through`, if you give one.
    """
    plot = Plot(across, up, *labels, title=title, grid=False, same_scale=same_scale)
    curvatures, axes = np.linalg.eigh(np.asarray(hessian, dtype=float))

    def ring_size(points: ArrayLike) -> float:
        return float(np.sqrt(((np.subtract(points, best) @ axes) ** 2 @ curvatures).max()))

    gap = ring_size([(a, u) for a in across for u in up]) / RINGS
    if through is not None:
        gap = ring_size([through]) / max(1, round(ring_size([through]) / gap))
    sizes = gap * np.arange(1.0, RINGS + 3)[:, np.newaxis]
    x, y = (axes / np.sqrt(curvatures)) @ _CIRCLE
    plot.add(Polygons(plot, best[0] + sizes * x, best[1] + sizes * y, style.CONTOUR, tint=0))
    if star:
        plot.dots(best[0], best[1], style.BEST, marker="*", size=18)
    return plot


def line_hessian(x: ArrayLike) -> list[list[float]]:
    """Return the second derivatives of MSE with respect to (m, b)."""
    values = np.asarray(x, dtype=float)
    mean, mean_square = float(values.mean()), float((values**2).mean())
    return [[2 * mean_square, 2 * mean], [2 * mean, 2]]
