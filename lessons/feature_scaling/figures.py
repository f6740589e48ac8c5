"""What centring and scaling do to a bowl, and what they leave alone in the data."""

import cmath
import math

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.picture import Picture
from coursekit.figures.ranges import padded
from coursekit.figures.style import Axes
from lessons.shared.contours import M_AND_B
from lessons.shared.pairs import Pairs, drawn_rows
from lessons_lib import inputs
from lessons_lib.inputs import Array
from lessons_lib.regression import standardize, zscore
from lessons_lib.wording import count, listing, number

MOST_STEPS = 500
# The size of each contour, against the one through the start. Even spacing could not both
# close round the floor of a ravine and climb its walls.
RING_SIZES = 1.5 ** np.arange(-3, 11)
START_RING = 3
_ANGLES = np.linspace(0, 2 * np.pi, 61)
_CIRCLES = np.multiply.outer(RING_SIZES, np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]))


class Stage:
    """The bowl for the feature (x − shift) / divisor, and a descent at half its rate limit.

    With one feature, the bowl follows from that feature's `mean` and `sd`, and the `best` (b, m).
    A general `Bowl` would take a third of the time of each frame.
    """

    def __init__(
        self, shift: float, divisor: float, mean: float, sd: float, best: Array, start: Array
    ) -> None:
        self.shift, self.divisor, self.best, self.start = shift, divisor, best, start
        # The eigenvalues and eigenvectors of MSE's Hessian, 2·[[1, mean], [mean, mean_square]].
        mean_square = mean**2 + sd**2
        lean = complex(1 - mean_square, 2 * mean)
        steepest = 1 + mean_square + abs(lean)
        direction = cmath.sqrt(lean / abs(lean)) if lean else 1
        # The bowl's own axes, one to a row: across the ravine, and along it.
        self.axes = np.array([[direction.real, direction.imag], [-direction.imag, direction.real]])
        self.ratio = (steepest / (2 * sd)) ** 2
        self.rate = 1 / steepest
        self._across, self._along = (self.axes @ (start - best)).tolist()
        self._distance = math.hypot(self._across, self._along)
        # How far a map must extend from the bottom to show the start.
        self.reach = 1.25 * self._distance or 1

    @property
    def rings(self) -> Array:
        """The contours, shaped (rings, points, 2), measured from the bottom along `axes`."""
        elongation = math.sqrt(self.ratio)
        half_width = math.hypot(self._across, self._along / elongation)
        return _CIRCLES * (half_width, half_width * elongation)

    @property
    def path(self) -> Array:
        """At this rate the first step reaches the floor, and each takes 1 / ratio of the rest."""
        steps = np.arange(min(self.steps_needed, MOST_STEPS) + 1)
        covered = self._along * (1 - (1 - 1 / self.ratio) ** steps)
        moves = np.column_stack([self._across * (steps > 0), covered])
        return self.start - moves @ self.axes

    @property
    def steps_needed(self) -> int:
        """The steps that cover 99% of the way."""
        along, near = abs(self._along), 0.01 * self._distance
        if along * (1 - 1 / self.ratio) <= near:
            return 1
        return math.ceil(math.log(near / along) / math.log1p(-1 / self.ratio))


class Rescaling:
    """A feature on its way from raw (0), through centred (1), to standardised (2).

    Descent starts from the flat line at height `b`, which is the same line at every stage.
    """

    def __init__(self, data: Pairs, b: float | None = None) -> None:
        self._mean, self._sd = float(data.x.mean()), float(data.x.std())
        self._slope, self._y_mean = float(data.fit.slopes[0]), float(data.y.mean())
        b = self._y_mean + (data.y.std() or 1) if b is None else inputs.as_number(b, "b")
        self._start = np.array([b, 0.0])

    def at(self, progress: float) -> Stage:
        # With years as x, an even slide would change nothing until its last hundredth.
        to_go = max(1 - progress, 0) * math.asinh(self._mean / self._sd)
        mean = self._sd * math.sinh(to_go) if progress else self._mean
        shift, divisor = self._mean - mean, self._sd ** max(progress - 1, 0)
        best = np.array([self._y_mean - self._slope * mean, self._slope * divisor])
        return Stage(shift, divisor, mean / divisor, self._sd / divisor, best, self._start)


def _map(ax: Axes, stage: Stage, title: str, stretch: float = 1) -> None:
    """Draw the bowl and the path, with the m axis `stretch` times as magnified as the b axis."""
    from matplotlib.collections import LineCollection  # A page has no matplotlib.

    path, sides = stage.path, np.array([-stage.reach, stage.reach])
    b, m = stage.best
    rings = (stage.rings @ stage.axes + stage.best)[..., M_AND_B]
    ax.fill(*rings[START_RING].T, color=style.CONTOUR, alpha=0.4)
    ax.add_collection(LineCollection(list(rings), color=style.CONTOUR, linewidth=0.9))
    ax.plot(m, b, "*", color=style.BEST, markersize=13, zorder=4)
    ax.set(xlim=m + sides / stretch, ylim=b + sides)
    ax.set_box_aspect(1)
    ax.plot(path[:, 1], path[:, 0], color=style.PATH, linewidth=2.5)
    ax.plot(0, path[0, 0], "s", path[-1, 1], path[-1, 0], "o", color=style.PATH, markersize=6)
    style.note(ax, 0, path[0, 0], "start", style.PATH, offset=(0, 8), ha="center")
    style.note(ax, path[-1, 1], path[-1, 0], f"step {len(path) - 1}", style.PATH, offset=(9, -6))
    style.label(ax, title, "Slope m", "Intercept b")


def ravine(x: ArrayLike, y: ArrayLike, *, b: float | None = None) -> Picture:
    """Draw one bowl twice: stretched to fill its frame, and on axes of equal scale."""
    data = Pairs.of(x, y)
    stage = Rescaling(data, b).at(0)
    figure, (stretched, equal) = style.panels(2, height=350, phone={"height": 760})
    _map(stretched, stage, "Stretched, it looks like a bowl", math.sqrt(np.mean(data.x**2)))
    _map(equal, stage, "At equal scale, it is a ravine")
    return Picture(
        figure,
        "Two contour maps of the same loss. With the m axis stretched, the contours are plump "
        f"ovals. At equal scale they are {number(math.sqrt(stage.ratio), 2)} times as long as "
        "they are wide, and descent creeps along the floor between them.",
    )


def three_bowls(x: ArrayLike, y: ArrayLike, *, b: float | None = None) -> Picture:
    """Draw the bowl for the raw, the centred and the standardised feature."""
    rescaling = Rescaling(Pairs.of(x, y), b)
    figure, axes = style.panels(3, height=315, phone={"height": 1050})
    figure.suptitle("The rounder the bowl, the fewer steps cover 99% of the way")
    told = []
    for progress, name in enumerate(["Raw", "Centred", "Standardised"]):
        stage = rescaling.at(progress)
        told.append(f"{name}: {count(stage.steps_needed, 'step')}")
        _map(axes[progress], stage, told[-1])
    return Picture(
        figure,
        "Three contour maps at equal scale. Centring straightens the ravine, and scaling makes "
        f"it round, so fewer steps cover 99% of the way to the bottom. {'. '.join(told)}.",
    )


def common_scale(X: ArrayLike) -> Picture:
    """Draw every column along one axis, as it is and as z-scores."""
    table, scaler = inputs.as_matrix(X), standardize(X)
    names = [str(name) for name in scaler.names or range(1, table.shape[1] + 1)]
    table = table[drawn_rows(len(table))]
    height = 110 + 45 * len(names)
    figure, axes = style.panels(2, height=height, phone={"height": 2 * height - 40}, sharey=True)
    rows = np.broadcast_to(np.arange(len(names)), table.shape)
    for ax, values in zip(axes, [table, scaler.transform(table)], strict=True):
        ax.grid(axis="y", color=style.CONTOUR, linewidth=0.5)
        ax.scatter(values, rows, s=70, color=style.DATA, alpha=0.7, linewidths=0, zorder=3)
    style.label(axes[0], "Each column has a scale of its own", "Value, in the column's units", "")
    style.label(axes[1], "Their z-scores share one", "Standard deviations from the mean", "")
    axes[0].set_yticks(rows[0], [style.literal(name) for name in names])
    axes[0].set_ylim(len(names) - 0.5, -0.5)
    spans = listing(
        f"{name} from {number(column.min())} to {number(column.max())}"
        for name, column in zip(names, table.T, strict=True)
    )
    return Picture(figure, f"Dots on one axis: {spans}. As z-scores, all spread alike round 0.")


def same_shape(x: ArrayLike, label: str = "x") -> Picture:
    """Draw histograms of a column and of its z-scores, the second beside a Gaussian curve."""
    x = inputs.as_vector(x, "x")
    z, mean, sd = zscore(x), x.mean(), x.std()
    counts, edges = np.histogram(x, bins=13)
    z_edges, z_range = (edges - mean) / sd, np.array(padded([*z, -3, 3], 0.03))
    figure, (before, after) = style.panels(2, height=280, sharey=True)
    for ax, bins in [(before, edges), (after, z_edges)]:
        ax.bar(bins[:-1], counts, np.diff(bins), align="edge", color=style.DATA, edgecolor="white")
    along = np.linspace(z_range[0], z_range[1], 200)
    bell = len(x) * (z_edges[1] - z_edges[0]) * np.exp(-(along**2) / 2) / math.sqrt(2 * math.pi)
    after.plot(along, bell, color=style.RIVAL, linestyle="--")
    style.note(after, -1.3, 0.45 * bell.max(), "Gaussian", style.RIVAL, offset=(-3, 6), ha="right")
    before.set_xlim(*(mean + sd * z_range))
    after.set_xlim(*z_range)
    style.label(before, "The shape before standardising", label, "Number of rows")
    style.label(after, "The same shape after it", "z-score", "")
    return Picture(
        figure,
        f"Histograms of {label} and of its z-scores have the same bars. Only the numbers along "
        "the axis differ: the shape has come no nearer to a Gaussian bell.",
    )
