"""Descent on any number of features. No map can hold them all, so each weight is a bar."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures import style
from coursekit.figures.ranges import padded
from coursekit.figures.style import Axes
from coursekit.learner_code.calling import Function
from coursekit.views import (
    Dots,
    Guess,
    Label,
    Mark,
    Panel,
    Polygons,
    RateSlider,
    Scene,
    Slider,
    Timeline,
    Values,
    View,
    background,
)
from lessons.shared.pairs import drawn_rows
from lessons.shared.run_marks import broad, loss_at, loss_marks
from lessons.shared.run_panels import loss_panel, short_ticks
from lessons.shared.yours import as_floats, yours_or_ours
from lessons_lib import inputs, regression
from lessons_lib.bowl import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import count, number, round_down, typed

MOST_FEATURES = 12
STEPS = 100
# Weights this large have left every picture, and are soon to overflow.
LOST = 1e100
_COLOURS = {"ours": style.PATH, "yours": style.RIVAL}


@dataclass(frozen=True)
class _Problem:
    """`X` holds a column of ones, and then the z-scores of the features."""

    X: Array
    y: Array
    names: list[str]
    bowl: Bowl

    @classmethod
    def of(cls, features: ArrayLike, y: ArrayLike) -> "_Problem":
        z = regression.zscore(features)
        X, target = regression.with_ones(z), inputs.as_target(y, features)
        if X.shape[1] > MOST_FEATURES + 1:
            raise ValueError(
                f"There are {X.shape[1] - 1} features, and room to draw {MOST_FEATURES}. "
                "Leave some out."
            )
        names = inputs.column_names(features) or [f"x{j}" for j in range(1, X.shape[1])]
        return cls(X, target, ["b", *map(str, names)], Bowl(z, target))

    def weights_panel(self, ax: Axes, reach: ArrayLike, title: str) -> None:
        ax.axvline(0, color=style.GUIDE, linewidth=1)
        # In rows. A phone's are shallow, so the name over the first star needs more of them.
        headroom = max(0.9, 0.2 * len(self.names)) if style.is_narrow(ax) else 0.9
        ax.set(xlim=padded(np.append(reach, 0), 0.15), ylim=(len(self.names) - 0.4, -headroom))
        style.label(ax, title, "Weight, with features as z-scores", "")
        ax.set_yticks(range(len(self.names)), [style.literal(name) for name in self.names])
        short_ticks(ax.xaxis)


def _bars(ax: Panel, w: Array, colour: str, shift: float = 0, half: float = 0.3) -> Polygons:
    rows = np.arange(len(w))[:, np.newaxis] + shift
    ends = np.outer(w.clip(-LOST, LOST), [0, 1, 1, 0])
    return Polygons(ax, ends, rows + half * np.array([-1, -1, 1, 1]), colour, tint=0.6)


def _exact(ax: Panel, best: Array) -> dict[str, Mark]:
    return {
        "exact": Dots(ax, best, np.arange(len(best)), style.BEST, marker="*", size=16),
        "exact label": Label(
            ax, best[0], 0, style.BEST, text="exact fit", align="center", offset=(0, 20)
        ),
    }


def many_features(
    features: ArrayLike, y: ArrayLike, target: str = "y", *, guess: bool = False
) -> View:
    """Descend on the z-scores of the first few features. `target` names y and its unit.

    With `guess`, the learner first marks the prediction for the drawn row whose y is highest.
    """
    problem = _Problem.of(features, y)
    X, most = problem.X, len(problem.names) - 1
    rate = round_down(problem.bowl.rate_limit / 3, 1)
    bowls = {used: Bowl(X[:, 1 : used + 1], problem.y) for used in range(1, most + 1)}
    rows = drawn_rows(len(X))
    X_drawn, y_drawn = X[rows], problem.y[rows]
    top = int(y_drawn.argmax())

    @background(2, height=380)
    def behind(on_weights: Axes, on_cases: Axes) -> None:
        reach = np.concatenate([bowl.best for bowl in bowls.values()])
        problem.weights_panel(on_weights, reach, "One loop moves every weight")
        span = padded(np.append(y_drawn, 0))
        on_cases.plot(span, span, color=style.GUIDE, linestyle=":", linewidth=1.5)
        # The guess stands at the far right, and its label needs room beside it.
        on_cases.set(xlim=(span[0], span[1] + guess * 0.42 * np.ptp(span)), ylim=span)
        corner = span[1] - 0.08 * np.ptp(span)
        style.note(on_cases, corner, corner, "no error", style.GUIDE, offset=(-8, 2), ha="right")
        sample = f"\n(random {len(rows)} of {len(X):,} rows)" if len(rows) < len(X) else ""
        style.label(
            on_cases,
            "Dots move towards the diagonal",
            f"Real {target}{sample}",
            f"Predicted {target}",
        )
        short_ticks(on_cases.xaxis, on_cases.yaxis)

    on_weights, on_cases = behind.panels

    def draw(used: int, step: int) -> Scene:
        bowl = bowls[used]
        w = bowl.after(np.zeros(used + 1), rate, step)
        y_pred = X_drawn[:, : used + 1] @ w
        marks: dict[str, Mark] = {
            "weights": _bars(on_weights, w, style.OURS),
            **_exact(on_weights, bowl.best),
            "predictions": Dots(on_cases, y_drawn, y_pred, size=6, opacity=0.55),
        }
        if guess:
            marks["ringed"] = Dots(on_cases, y_drawn[top], y_pred[top], size=16, hollow=True)
        return Scene(
            marks,
            f"Using {count(used, 'feature')}, so {used + 1} weights, on {count(len(X), 'row')} at "
            f"α = {typed(rate)}.\nAfter {count(step, 'step')} the RMSE is "
            f"{number(bowl.loss(w) ** 0.5)}. The least with these features is "
            f"{number(bowl.least**0.5)}.",
        )

    alt = (
        f"Bars for {most + 1} weights grow to their exact values as descent runs. Meanwhile a "
        f"plot of predicted against real {target} rises from a flat row to lie along the diagonal."
    )
    controls = [Slider("used", "Number of features", most, 1, most, 1)] if most > 1 else []
    state = None if controls else {"used": 1}
    view = View(
        behind, draw, controls, alt, state=state, timeline=Timeline(STEPS), lines=3 if guess else 2
    )
    if not guess:
        return view
    predicted = X_drawn[top] @ problem.bowl.after(np.zeros(most + 1), rate, STEPS)
    return view.asking(_prediction_guess(on_cases, y_drawn[top], predicted))


def _prediction_guess(ax: Panel, real: float, predicted: float) -> Guess:
    def verdict(_: Array, y: Array, values: Values) -> str:
        said = f"\nYou guessed {_rough(y[0])}."
        if values["step"] < STEPS:
            return said
        return (
            f"{said} The model predicts {_rough(predicted)}, and the real value is {_rough(real)}."
        )

    return Guess(
        ax,
        [(real, real / 5)],
        "Drag the diamond up or down to where you expect the ringed dot to end. Then press Play.",
        verdict,
        along="y",
        outline=lambda x, _: (x, ax.get_ylim()),
    )


def _rough(value: float) -> str:
    return number(float(f"{value:.3g}"))


def own_gradient(matrix_gradient: Function | None, features: ArrayLike, y: ArrayLike) -> View:
    """Descend from zero on z-scores, by `matrix_gradient(w, X, y)` and by the course's own."""
    problem = _Problem.of(features, y)
    bowl, start = problem.bowl, np.zeros(len(problem.names))
    theirs, whose = yours_or_ours(matrix_gradient, regression.matrix_gradient)
    started = theirs is not regression.matrix_gradient

    @background(2, height=350)
    def behind(on_weights: Axes, on_loss: Axes) -> None:
        # Room on the wrong side of zero, for a gradient that points the wrong way.
        reach = np.append(bowl.best, -0.3 * bowl.best)
        problem.weights_panel(on_weights, reach, "A right gradient finds the stars,")
        loss_panel(
            on_loss, bowl, STEPS, 100 * (bowl.loss(start) or 1), "and the loss falls to its least"
        )

    on_weights, on_loss = behind.panels

    @lru_cache(maxsize=1)
    def your_run(rate: float) -> Array:
        weights = np.zeros((STEPS + 1, len(start)))
        for k, w in enumerate(weights[:-1]):
            gradient = as_floats(theirs(w, problem.X, problem.y), "matrix_gradient", w.shape)
            weights[k + 1 :] = w - rate * gradient
            if not np.abs(weights[k + 1]).max() < LOST:
                break
        return weights

    def draw(rate: float, step: int) -> Scene:
        steps = np.arange(step + 1)
        runs = {"ours": bowl.after(start, rate, steps)}
        if started:
            runs["yours"] = your_run(rate)[steps]
        losses = {name: bowl.loss(weights) for name, weights in runs.items()}
        marks: dict[str, Mark] = {}
        for name, weights in runs.items():
            marks |= _run_marks(on_weights, on_loss, name, weights, losses[name])
        marks |= _curve_labels(on_loss, losses)
        scores = ", ".join(f"{name} {number(loss_at(bowl, w[-1]))}" for name, w in runs.items())
        lines = [whose, f"MSE after {count(step, 'step')}: {scores}. Least: {number(bowl.least)}."]
        if started:
            lines[0] += " " + _verdict(your_run(rate), bowl, rate)
        if rate >= bowl.rate_limit:
            limit = typed(round_down(bowl.rate_limit))
            lines.append(f"Even a right gradient diverges here: α must stay below {limit}.")
        return Scene(marks | _exact(on_weights, bowl.best), "\n".join(lines))

    alt = (
        "Two descents, one by your matrix_gradient and one by ours, as bars of weights and as "
        "loss curves. With a right gradient the bars match, and the curves fall together."
    )
    first_rate, limit = round_down(bowl.rate_limit / 10, 1), bowl.rate_limit
    slider = RateSlider(
        "rate", "Learning rate α", first_rate, round_down(limit / 500, 1), round_down(2 * limit, 1)
    )
    return View(behind, draw, [slider], alt, timeline=Timeline(STEPS), lines=3)


def _run_marks(
    on_weights: Panel, on_loss: Panel, name: str, weights: Array, losses: Array
) -> dict[str, Mark]:
    """Ours lies above yours in each pair of bars, and its curve is broad enough to show beneath."""
    colour, side = _COLOURS[name], -1 if name == "ours" else 1
    steps = np.arange(len(losses))
    marks = loss_marks(on_loss, steps, losses, colour, key=f"{name} loss")
    if name == "ours":
        marks["ours loss"] = broad(marks["ours loss"])
    marks[f"{name} weights"] = _bars(
        on_weights, _last_sound(on_weights, weights), colour, 0.18 * side, 0.16
    )
    marks[f"{name} bar label"] = Label(on_weights, 0, 0.18 * side, colour, text=name, offset=(6, 0))
    return marks


def _last_sound(ax: Panel, weights: Array) -> Array:
    """Return the last weights, or earlier ones in the same swing if those are far off the axes.

    Beside a weight that has blown up, the others are only rounding error, of either sign.
    """
    swing = weights[(len(weights) - 1) % 2 :: 2]
    far = np.abs(swing).max(axis=1) > 1e9 * np.ptp(ax.get_xlim())
    return swing[far.argmax() if far.any() else -1]


def _curve_labels(ax: Panel, losses: dict[str, Array]) -> dict[str, Mark]:
    """Label the higher curve above and the lower below, at one early step where both show."""
    early = np.array([curve[: STEPS // 10] for curve in losses.values()])
    k = np.flatnonzero(early.max(axis=0) < ax.get_ylim()[1]).max(initial=0)
    yours_higher = early[-1, k] > 1.001 * early[0, k]
    marks: dict[str, Mark] = {}
    for name, curve in losses.items():
        up = 1 if (name == "yours") == yours_higher else -1
        right = up if curve[k] <= curve[0] else -up
        marks[f"{name} loss label"] = Label(
            ax, k, curve[k], _COLOURS[name], text=name, align="center", offset=(30 * right, 14 * up)
        )
    return marks


def _verdict(yours: Array, bowl: Bowl, rate: float) -> str:
    ours = bowl.after(yours[0], rate, np.arange(len(yours)))
    agree = np.abs(yours - ours).max(axis=1) <= 1e-6 * np.abs(ours).max(axis=1)
    if agree.all():
        return "It agrees with ours at every step."
    if np.isnan(yours[1]).any():
        return "It returns NaN, which is not a number."
    if bowl.loss(yours[1]) > bowl.loss(yours[0]) > bowl.loss(ours[1]):
        return "Its first step raises the loss, where ours lowers it."
    return f"It parts from ours at step {agree.argmin()}."
