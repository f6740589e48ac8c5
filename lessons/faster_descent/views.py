"""The curvature of the bowl in each direction, and a race of three kinds of descent."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded
from coursekit.figures.style import Axes
from coursekit.views import (
    Arrows,
    Button,
    Dots,
    Guess,
    Label,
    Line,
    Mark,
    Panel,
    RateSlider,
    Scene,
    Slider,
    Timeline,
    Values,
    View,
    background,
)
from lessons.faster_descent.figures import gap_panel
from lessons.shared.contours import contour_map, ring
from lessons.shared.pairs import Labels, Pairs, drawn_rows
from lessons.shared.trail import until_lost
from lessons_lib import inputs
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.stochastic import RowStream, momentum_path
from lessons_lib.wording import count, number, round_down

# With batches of one row these make 10,000 steps, which a moving slider can still wait for.
RACE_ROWS = 200
RACE_EPOCHS = 50
_MOST_POINTS = 500


def directions(x: ArrayLike, y: ArrayLike, *, guess: bool = False) -> View:
    """Walk from the bottom of the bowl in any direction, and see its curvature and gradient.

    With `guess`, the learner first marks a line along which the gradient points straight out.
    """
    bowl = Bowl(*inputs.as_pairs(x, y))
    b, m = bowl.best
    reach = np.sqrt(2 * (bowl.least or 1) / bowl.curvatures[0])
    window = 2.1 * reach * np.array([-1, 1])
    walked = np.linspace(window[0], window[1], 61)

    @background(2, height=390, phone={"ratios": (2, 1)})
    def behind(chart: Axes, cut: Axes) -> None:
        contour_map(chart, bowl, tuple(m + 1.1 * window), tuple(b + window))
        chart.set_aspect("equal")
        title = "Where do the arrows line up?" if guess else "Along an axis, the arrows line up"
        style.label(chart, title, "Slope m", "Intercept b")

        for curvature in bowl.curvatures:
            cut.plot(walked, curvature / 2 * walked**2, ":", color=style.GUIDE, linewidth=1.2)
        top = bowl.curvatures[0] / 2 * (1.5 * reach) ** 2
        cut.set(xlim=window, ylim=(-0.04 * top, top))
        style.label(
            cut, "Every slice is a parabola", "Distance from the best", "MSE above the least"
        )

    chart, cut = behind.panels
    axis_angles = np.degrees(np.arctan2(*bowl.axes.T)) % 180
    axes: dict[str, Mark] = {}
    for axis, name in zip(bowl.axes, ("steep axis", "gentle axis"), strict=True):
        db, dm = axis * np.sign(axis[0] or 1)
        axes[name] = Line(chart, m + 2 * window * dm, b + 2 * window * db, style.GUIDE, width=1.5)
        end = m - 1.6 * reach * dm, b - 1.6 * reach * db
        axes[f"{name} label"] = Label(chart, *end, style.GUIDE, text=name, align="center")

    def draw(angle: float) -> Scene:
        along = np.array([np.sin(np.radians(angle)), np.cos(np.radians(angle))])
        uphill = bowl.hessian @ along
        curvature = along @ uphill
        uphill /= np.linalg.norm(uphill)
        apart = np.degrees(np.arccos(min(1, along @ uphill)))
        d = bowl.best + reach * along
        tip, middle = d + 0.7 * reach * uphill, (bowl.best + d) / 2
        aside = (-14 * along[0], 14 * along[1])
        marks = {
            **axes,
            "d": Arrows(chart, [m, d[1]], [b, d[0]]),
            "gradient": Arrows(chart, [d[1], tip[1]], [d[0], tip[0]], style.PATH),
            "d label": Label(chart, middle[1], middle[0], text="d", align="center", offset=aside),
            "gradient label": Label(
                chart, tip[1], tip[0], style.PATH, text="gradient", align="center",
                offset=(0, np.copysign(14, uphill[0])),
            ),
            "slice": Line(cut, walked, curvature / 2 * walked**2),
            "height": Dots(cut, reach, curvature / 2 * reach**2),
        }  # fmt: skip
        verdict = (
            "The gradient points straight along d: this is an axis of the bowl."
            if apart < 0.5
            else f"The gradient points {apart:.0f}° away from d."
        )
        return Scene(
            marks, f"In the direction {angle:g}° the curvature is {number(curvature, 3)}. {verdict}"
        )

    def next_axis(values: Values) -> Values:
        return {"angle": axis_angles[np.argmin((axis_angles - values["angle"] - 0.1) % 180)]}

    alt = (
        "A contour map of the bowl, with an arrow d from its lowest point and the gradient at the "
        "arrow's tip. The two line up along two axes only, where the slice through the bowl has "
        f"curvature {number(bowl.curvatures[0], 3)} and {number(bowl.curvatures[1], 3)}."
    )
    controls: list[Slider | Button] = [
        Slider("angle", "Direction (degrees)", 90, 0, 180, 1.0, extra_digits=2),
        Button("Go to the next axis", next_axis),
    ]
    view = View(behind, draw, controls, alt, lines=1 + guess)

    def verdict(x: Array, y: Array, values: Values) -> str:
        off = (np.degrees(np.arctan2(y[0] - b, x[0] - m)) - axis_angles[0] + 45) % 90 - 45
        return f"Your line is {abs(off):.0f}° from the nearer axis."

    marked = Guess(
        chart,
        [(m - 1.6 * reach, b)],
        "Drag the diamond to turn the dashed line to where you expect the two arrows to line up.",
        verdict,
        hides=list(axes),
        outline=lambda x, y: ([2 * m - x[0], x[0]], [2 * b - y[0], y[0]]),
    )
    return view.asking(marked) if guess else view


class _Runner(NamedTuple):
    """A run: some of its `weights`, the `work` done to reach each, and one gap for each epoch."""

    work: Array
    weights: Array
    gaps: Array
    diverges: bool


_LOOKS: dict[str, tuple[str, Literal["o", "s", "^"], float]] = {
    "mini-batch": (style.RIVAL, "s", 1.3),
    "momentum": (style.OURS, "^", 2),
    "plain": (style.PATH, "o", 2.5),
}


def race(
    x: ArrayLike,
    y: ArrayLike,
    labels: Labels | None = None,
    *,
    rate: float | None = None,
    batch: int = 10,
    beta: float = 0.85,
    seed: int = 0,
) -> View:
    """Race plain, mini-batch and momentum descent, each reading the same number of rows."""
    data = Pairs.of(x, y, labels)
    rows = drawn_rows(len(data.x), RACE_ROWS)
    x, y, n = data.x[rows], data.y[rows], len(rows)
    bowl, stream = Bowl(x, y), RowStream(x, y, RACE_EPOCHS, np.random.default_rng(seed))
    # The start is far up the valley, and as far again in loss up its side.
    signs = np.where(bowl.axes[:, 0] < 0, -1, 1)
    side, valley = (signs * np.sqrt(2 * (y.var() or 1) / bowl.curvatures))[:, None] * bowl.axes
    start = bowl.best + valley - side
    first_gap, epochs = bowl.excess(start), np.arange(RACE_EPOCHS + 1.0)

    @background(2, height=360)
    def behind(chart: Axes, curves: Axes) -> None:
        across, up = np.c_[ring(bowl, 0.03 * first_gap), start[::-1], (start + 2 * side)[::-1]]
        contour_map(chart, bowl, padded(across, 0.1), padded(up), star=False)
        sample = f" ({n} random rows)" if n < len(data.x) else ""
        style.label(chart, f"Three ways down{sample}", "Slope m", "Intercept b")
        chart.plot(*start[::-1], "o", color=style.INK)
        style.note(chart, start[1], start[0], "start", offset=(0, -16), ha="center", bbox=None)
        gap_panel(curves, "Equal work, unequal progress")
        with_names = (1.65 if style.is_narrow(curves) else 1.42) * RACE_EPOCHS
        curves.set(xlim=(0, with_names), ylim=(1e-6 * first_gap, 4 * first_gap))
        curves.set_xticks(epochs[::10])

    chart, curves = behind.panels

    @lru_cache(maxsize=4)
    def on_all_rows(rate: float, beta: float) -> _Runner:
        if beta:
            path = momentum_path(bowl, start, rate, beta, RACE_EPOCHS)
        else:  # This needs no loop, so the slider answers sooner.
            path = bowl.after(start, rate, epochs)
        return _Runner(epochs, path, bowl.excess(path), rate >= (1 + beta) * bowl.rate_limit)

    @lru_cache(maxsize=2)
    def on_batches(rate: float, batch: int) -> _Runner:
        path = stream.mini_batch_path(start, rate, batch)
        work = np.arange(len(path)) * batch / n
        # One step's gap is mostly luck, so each epoch gives the mean of its steps.
        epoch = np.ceil(work).astype(int)
        gaps = np.bincount(epoch, bowl.excess(path)) / np.bincount(epoch)
        # Noisy steps have no one rate limit, so this run is also judged by where it ends.
        lost = rate >= bowl.rate_limit or gaps[-1] > 100 * first_gap
        drawn = np.linspace(0, len(path) - 1, min(len(path), _MOST_POINTS + 1)).round().astype(int)
        return _Runner(work[drawn], path[drawn], gaps, lost)

    def draw(rate: float, batch: int, beta: float, step: int) -> Scene:
        runners = {
            "plain": on_all_rows(rate, 0),
            "mini-batch": on_batches(rate, batch),
            "momentum": on_all_rows(rate, beta),
        }
        now = {name: _until(runner, step) for name, runner in runners.items()}
        marks: dict[str, Mark] = {}
        for name in _LOOKS:
            marks |= _runner_marks(chart, curves, name, now[name])
        marks["best"] = Dots(chart, bowl.best[1], bowl.best[0], style.BEST, size=18, marker="*")
        marks |= _name_labels(curves, step, {name: r.gaps[-1] for name, r in now.items()})
        if step == 0:
            settings = f"α = {number(rate)}, batches of {count(batch, 'row')} and β = {beta:g}"
            return Scene(marks, f"All three stand at the start, with {settings}.")
        gaps = ", ".join(f"{name} {_standing(runner, first_gap)}" for name, runner in now.items())
        return Scene(
            marks,
            f"After {count(step, 'epoch')}, plain and momentum have taken {count(step, 'step')} "
            f"each, and mini-batch {step * n // batch:,}. "
            f"MSE above the least, averaged over the latest epoch: {gaps}.",
        )

    limit = bowl.rate_limit
    controls = [
        RateSlider(
            "rate",
            "Rate α",
            round_down(0.2 * limit, 1) if rate is None else inputs.as_rate(rate),
            *(round_down(limit * k, 1) for k in (0.01, 3)),
        ),
        Slider("batch", "Batch size", batch, 1, n, 1),
        Slider("beta", "Momentum β", beta, 0, 0.99, 0.01),
    ]
    alt = (
        f"Three descents fit {data.labels[1]} to {data.labels[0]}, on one contour map and with "
        "equal work. At a safe rate, plain descent crawls along the valley, mini-batch descent "
        "arrives early and then jitters, and momentum swings from side to side as it gathers speed."
    )
    timeline = Timeline(RACE_EPOCHS, label="Epoch", accelerate=False)
    return View(behind, draw, controls, alt, timeline=timeline)


def _until(runner: _Runner, epoch: int) -> _Runner:
    kept = np.searchsorted(runner.work, epoch, side="right")
    return runner._replace(weights=runner.weights[:kept], gaps=runner.gaps[: epoch + 1])


def _standing(runner: _Runner, first_gap: float) -> str:
    if runner.diverges:
        return "diverges"
    return number(runner.gaps[-1], 3) if runner.gaps[-1] > 1e-15 * first_gap else "0"


def _runner_marks(chart: Panel, curves: Panel, name: str, runner: _Runner) -> dict[str, Mark]:
    colour, marker, width = _LOOKS[name]
    b, m = runner.weights.T
    kept = until_lost(chart, m, b)
    low, high = curves.get_ylim()
    epochs, gaps = np.arange(len(runner.gaps)), np.clip(runner.gaps, low, 1e3 * high)
    return {
        name: Line(chart, m[:kept], b[:kept], colour, width=width),
        f"{name} end": Dots(chart, m[kept - 1], b[kept - 1], colour, size=12, marker=marker),
        f"{name} gap": Line(curves, epochs, gaps, colour, width=2.5),
        f"{name} gap end": Dots(curves, epochs[-1], gaps[-1], colour, size=12, marker=marker),
    }


def _name_labels(curves: Panel, epoch: int, gaps: dict[str, float]) -> dict[str, Mark]:
    """Name each curve at its end, moving names apart where they would overlap."""
    low, high = np.log10(curves.get_ylim())
    room = 0.065 * (high - low)
    marks: dict[str, Mark] = {}
    height = low - room / 2
    for below, name in enumerate(sorted(gaps, key=gaps.__getitem__)):
        ceiling = high - room * (len(gaps) - below - 0.5)
        height = min(max(np.log10(gaps[name]), height + room), ceiling)
        marks[f"{name} name"] = Label(
            curves, epoch, 10**height, _LOOKS[name][0], text=name, offset=(11, 0)
        )
    return marks
