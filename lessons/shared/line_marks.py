"""A line over the data, and the sliders and handles that move it."""

import numpy as np

from coursekit.figures import style
from coursekit.views import Handle, Label, Line, Mark, Panel, Place, Slider, Values
from lessons.shared.pairs import Pairs


def line_across(ax: Place, m: float, b: float, colour: str = style.OURS, **look: object) -> Line:
    """Return ŷ = m·x + b from one side of the axes to the other."""
    x = np.array(ax.get_xlim())
    return Line(ax, x, m * x + b, colour, **look)  # type: ignore[arg-type]


def line_with_notice(ax: Panel, m: float, b: float) -> dict[str, Mark]:
    """Return the mark `line` and, if there is none of it to see, a label that says so."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    low, high = sorted([m * left + b, m * right + b])
    # A line that has blown up stands upright, and is soon too steep to be placed on the page.
    can_be_placed = high - low < 1e6 * (top - bottom)
    marks: dict[str, Mark] = {"line": line_across(ax, m, b)} if can_be_placed else {}
    if not (can_be_placed and low < top and high > bottom):
        middle, edge = (left + right) / 2, bottom if high <= bottom else top
        marks["lost"] = Label(ax, middle, edge, text="line out of sight", align="center")
    return marks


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


def place(m: float, b: float) -> Values:
    return {"m": m, "b": b}


def map_handle(ax: Panel, m: float, b: float, *carries: str) -> Handle:
    """Return the line as a point to drag over a map of (m, b)."""
    return Handle(ax, m, b, name="The line's place on the map", move=place, carries=carries)
