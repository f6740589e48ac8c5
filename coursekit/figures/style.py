"""The look of the course. One colour stands for one thing in every lesson.

matplotlib is imported when the first figure is made, so views can use these names without it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from lessons_lib.wording import number, scientific

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.axis import Axis as Axis
    from matplotlib.figure import Figure as Figure
else:
    Axes = Axis = Figure = object

# Each is dark enough to be read as text on white. Shape or a label always backs it up.
DATA = "#3d4752"
OURS = "#0068a8"  # the line or fit being tried
BEST = "#00785a"  # the exact fit: dashed, or a star on a map
RESIDUAL = "#c24e00"
PATH = "#8a3ab9"  # descent: its path, its loss curve and the gradient
RIVAL = "#8f6b00"  # a second run or fit, set against the first
NEW = "#c2185b"  # cases that the fit has not seen
GUESS = "#111111"  # what the learner marks: dashed, with diamonds
GUIDE = "#667080"  # helper lines and notes
CONTOUR = "#aab4c0"
INK = "#1c2026"

# Sizes are in CSS pixels. This width fits JupyterLab on a small laptop, file browser open.
DPI = 96
WIDTH = 860
PHONE_WIDTH = 420
TEXT = 14.7

_narrow = ContextVar("narrow", default=False)


@contextmanager
def on_a_phone() -> Iterator[None]:
    """Give every figure that is made in the block its narrow layout."""
    before = _narrow.set(True)
    try:
        yield
    finally:
        _narrow.reset(before)


@cache
def _figure_class() -> type[Figure]:
    import matplotlib.figure
    import matplotlib.style

    matplotlib.style.use("lessons_lib.plots.course")
    return matplotlib.figure.Figure


def panels(
    columns: int = 1,
    rows: int = 1,
    height: int = 340,
    width: int = WIDTH,
    phone: dict[str, Any] | None = None,
    **options: Any,
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its axes. pyplot never hears of it, so it cannot leak.

    `phone` may give the narrow layout its `height`, its rows' `ratios` and its panels' `order`.
    """
    figure = _figure_class()(figsize=(width / DPI, height / DPI), dpi=DPI, layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for ax in axes:
        # The ticks' numbers reach further out, and measuring a spine works out its ticks again.
        ax.spines[:].set_in_layout(False)
    stack_if_on_a_phone(figure, **phone or {})
    return figure, axes


def stack_if_on_a_phone(figure: Figure, **layout: Any) -> None:
    if _narrow.get():
        from coursekit.figures.phone import stack

        figure.set_dpi(DPI)
        stack(figure, PHONE_WIDTH, **layout)


def is_narrow(ax: Axes) -> bool:
    """Tell whether these axes are in a narrow layout. A view's `draw` cannot ask."""
    return round(ax.figure.bbox.width) == PHONE_WIDTH


def put(ax: Axes, left: float, bottom: float, width: float, height: float) -> None:
    """Place axes by hand, in pixels from the bottom left. The figure's layout is then yours."""
    figure: Any = ax.figure
    figure.set_layout_engine("none")
    across, up = figure.bbox.size
    ax.set_position((left / across, bottom / up, width / across, height / up))


def literal(text: object) -> str:
    """Keep matplotlib from reading a name such as $x$ as mathematics."""
    return str(text).replace("$", r"\$")


def label(ax: Axes, title: str, x: str, y: str) -> None:
    """Give the axes their point, their names and readable ticks. Set any log scale first."""
    # Without `y`, each pass measures the ticks again, to lift the title over an offset like 1e6.
    ax.set_title(literal(title), y=1)
    ax.set(xlabel=literal(x), ylabel=literal(y))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(partial(_tick, axis))
        axis.set_minor_formatter("")


def _tick(axis: Axis, value: float, _: int | None) -> str:
    low, high = sorted(axis.get_view_interval())
    if axis.get_scale() == "log" and (high > 1e8 or low < 1e-6):
        return scientific(value, 6)
    # Only on a linear axis is a tick that is tiny beside the range a rounded zero.
    is_zero = axis.get_scale() == "linear" and abs(value) < 1e-12 * (high - low)
    text = number(0 if is_zero else value, 9)
    looks_like_years = low > 1500 and high < 2200
    return text.replace(",", "") if looks_like_years else text


def note(ax: Axes, x: float, y: float, text: str, colour: str = INK, **options: Any) -> None:
    """Label something where it lies. `offset` is in points."""
    options.setdefault("bbox", {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1})
    offset = options.pop("offset", (6, 6))
    ax.annotate(literal(text), (x, y), offset, textcoords="offset points", color=colour, **options)
