"""Figures for bias and variance, for the folds of cross-validation, and for held-out errors."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.picture import Picture
from coursekit.figures.ranges import padded
from lessons.shared.pairs import Labels, Pairs
from lessons_lib import inputs
from lessons_lib.regression import least_squares
from lessons_lib.validation import powers
from lessons_lib.wording import listing, number

DRAWS, TRAINING_ROWS = 20, 30
HEADROOM = 1.7  # A learning curve's axis ends at this many times the highest training error.


def many_draws(x: ArrayLike, y: ArrayLike, labels: Labels, degrees: Sequence[int]) -> Picture:
    """For each degree, draw the polynomials that are fitted to many small draws of the rows."""
    data = Pairs.of(x, y, labels)
    grid = np.linspace(data.x.min(), data.x.max(), 200)
    rng = np.random.default_rng(0)
    draws = [rng.permutation(len(data.x))[:TRAINING_ROWS] for _ in range(DRAWS)]
    figure, axes = style.panels(len(degrees), height=330, sharex=True, sharey=True)
    for ax, degree in zip(axes, degrees, strict=True):
        ax.scatter(*data.drawn, s=10, color=style.DATA, alpha=0.35, linewidths=0)
        fits = [least_squares(powers(data.x[rows], degree), data.y[rows]) for rows in draws]
        curves = [np.column_stack([grid, fit.predict(powers(grid, degree))]) for fit in fits]
        ax.add_collection(LineCollection(curves, color=style.OURS, linewidth=1, alpha=0.55))
        ax.set(xlim=padded(data.x), ylim=padded(data.y, 0.2))
        style.label(ax, f"Degree {degree}", labels[0], labels[1] if ax is axes[0] else "")
    point = "Stiff curves share one error, and flexible ones disagree"
    figure.suptitle(f"{point} ({DRAWS} draws)", x=0.005, ha="left")
    return Picture(
        figure,
        f"Curves of degree {listing(map(str, degrees))}, each fitted to {DRAWS} draws of "
        f"{TRAINING_ROWS} rows. {point}.",
    )


def learning_curves(row_counts: ArrayLike, errors: Mapping[int, ArrayLike], unit: str) -> Picture:
    """Draw a panel for each degree, from its (training, held-out) RMSE at each number of rows."""
    counts = inputs.as_vector(row_counts, "row_counts")
    tables = {degree: inputs.as_matrix(pairs) for degree, pairs in errors.items()}
    top = HEADROOM * max(table[:, 0].max() for table in tables.values())
    figure, axes = style.panels(len(tables), height=330, sharey=True)
    told = []
    for ax, (degree, table) in zip(axes, tables.items(), strict=True):
        training, held_out = table.T
        ax.plot(counts, training, "o-", color=style.DATA)
        ax.plot(counts, held_out, "X-", color=style.NEW, markersize=9)
        style.note(
            ax, counts[-1], training[-1], "training", style.DATA, offset=(0, -20), ha="right"
        )
        style.note(ax, counts[-1], held_out[-1], "held-out", style.NEW, offset=(0, 11), ha="right")
        ax.set(xlim=padded(counts), ylim=(0, top))
        ax.locator_params(nbins=5, axis="x")
        title = f"Degree {degree}"
        if held_out[0] > top:
            title += f": held-out starts at {number(held_out[0], 2)}"
        style.label(ax, title, "Training rows", f"RMSE ({unit})" if ax is axes[0] else "")
        first, last = number(held_out[0], 2), number(held_out[-1], 2)
        told.append(f"At degree {degree} the held-out error goes from {first} to {last}.")
    point = "More rows help a flexible model far more than a stiff one"
    figure.suptitle(point, x=0.005, ha="left")
    return Picture(figure, f"{point}. {' '.join(told)}")


def dealt_folds(rows: int, folds: int) -> Picture:
    """Draw which rows each round of cross-validation holds out."""
    figure, (ax,) = style.panels(height=90 + 28 * folds)
    for k in range(folds):
        ax.add_patch(Rectangle((-0.5, k - 0.4), rows, 0.8, color=style.CONTOUR, alpha=0.2, lw=0))
        held = np.arange(rows) % folds == k
        for chosen, marker, colour in [(~held, "o", style.DATA), (held, "X", style.NEW)]:
            at = np.flatnonzero(chosen)
            size = 12 if marker == "X" else 6
            ax.plot(at, np.full(len(at), k), marker, color=colour, markersize=size, mew=0)
    ax.set(xlim=(-0.7, rows - 0.3), ylim=(folds - 0.4, -0.6), yticks=range(folds))
    point = "Each round fits the dots and predicts the crosses, so each row is predicted once"
    style.label(ax, point, "Row", "Fold held out")
    return Picture(figure, f"A grid of {rows} rows by {folds} rounds. {point}.")


def error_by_step(errors: ArrayLike, marked: tuple[int, ...], unit: str) -> Picture:
    """Draw the leave-one-out RMSE after each step of descent, with its value at some steps."""
    errors = inputs.as_vector(errors, "errors")
    figure, (ax,) = style.panels(height=290)
    ax.plot(errors, color=style.NEW, linewidth=2.5)
    for step in marked:
        ax.plot(step, errors[step], "o", color=style.NEW)
        style.note(ax, step, errors[step], number(errors[step]), style.NEW, offset=(4, 8))
    ax.set(ylim=(0, None), xlim=(0, 1.09 * len(errors)))
    ax.locator_params(nbins=5)
    point = "With more steps, the error on unseen rows falls and stays down"
    style.label(ax, point, "Step", f"Leave-one-out RMSE\n({unit})")
    told = "; ".join(f"{number(errors[step])} at step {step:,}" for step in marked)
    return Picture(figure, f"{point}: {told}.")
