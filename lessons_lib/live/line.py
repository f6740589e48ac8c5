"""A line to move over the data, by sliders or by its two handles."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.live.engine import (
    Handle,
    Label,
    Line,
    Mark,
    Panel,
    Place,
    Scene,
    Slider,
    Values,
    View,
    background,
)
from lessons_lib.plots import style
from lessons_lib.plots.line import equation
from lessons_lib.plots.pairs import Labels, Pairs
from lessons_lib.plots.style import Axes
from lessons_lib.wording import count


def line_across(ax: Place, m: float, b: float, colour: str = style.OURS, **look: object) -> Line:
    """Return ŷ = m·x + b from one side of the axes to the other."""
    x = np.array(ax.get_xlim())
    return Line(ax, x, m * x + b, colour, **look)  # type: ignore[arg-type]


def line_sliders(data: Pairs, m: float | None = None, b: float | None = None) -> list[Slider]:
    """Return sliders for m and b. Unless told otherwise, they start at a poor, gentle line."""
    m = 0.3 * float(data.fit.slopes[0]) if m is None else m
    b = float(data.y.mean() - m * data.left) if b is None else b
    m_step, b_step = data.steps
    (m_low, m_high), (b_low, b_high) = data.m_range, data.b_range
    return [
        Slider("m", "Slope m", m, min(m_low, m), max(m_high, m), m_step),
        Slider("b", "Intercept b", b, min(b_low, b), max(b_high, b), b_step, extra_digits=1),
    ]


def line_handles(
    ax: Panel, data: Pairs, m: float, b: float, carries: tuple[str, ...] = ("line",)
) -> dict[str, Mark]:
    """Return a handle that lifts the line, and one that tilts it about the first."""
    left = data.left
    right = left + 0.65 * (data.x.max() - left)
    pivot = m * left + b

    def lift(_: float, height: float) -> Values:
        return {"b": height - m * left}

    def tilt(_: float, height: float) -> Values:
        slope = float(np.clip((height - pivot) / (right - left), *data.m_range))
        return {"m": slope, "b": pivot - slope * left}

    places = {"lift": (left, lift, "tilt"), "tilt": (right, tilt, "lift")}
    return {
        key: Handle(
            ax, x, m * x + b, name=f"{key.title()} the line", move=move, along="y",
            carries=(*carries, other),
        )
        for key, (x, move, other) in places.items()
    }  # fmt: skip


def guess(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    m: float | None = None,
    b: float | None = None,
) -> View:
    """Fit a line by eye, starting from the given m and b."""
    data = Pairs.of(x, y, labels)

    @background(height=370)
    def behind(ax: Axes) -> None:
        data.scatter(ax, "The slope tilts a line, and the intercept lifts it")

    (ax,) = behind.panels

    def draw(m: float, b: float) -> Scene:
        residuals = data.y - (m * data.x + b)
        handles = line_handles(ax, data, m, b, carries=("line", "lift label", "tilt label"))
        marks: dict[str, Mark] = {"line": line_across(ax, m, b), **handles}
        for key, handle in handles.items():
            marks[f"{key} label"] = Label(
                ax, handle.x, handle.y, text=key, align="center", offset=(0, 22)
            )
        return Scene(
            marks,
            f"Your line is {equation(m, b)}. It has {count(int(np.sum(residuals > 0)), 'point')} "
            f"above it and {np.sum(residuals < 0):,} below.",
        )

    alt = (
        f"A straight line over a scatter plot of {data.labels[1]} against {data.labels[0]}. "
        "The slope m tilts the line and the intercept b lifts it."
    )
    return View(behind, draw, line_sliders(data, m, b), alt, lines=1)
