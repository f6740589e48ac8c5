"""Practice for lesson 04."""

import numpy as np

from coursekit.figures import style
from coursekit.practice import (
    Choice,
    Draw,
    Mistake,
    Number,
    Picture,
    Plot,
    Table,
    Variant,
    added,
    num,
    nums,
    point,
    question,
    require,
    term,
)
from lessons.shared.question_plots import contour_plot, line_hessian
from lessons_lib import Bowl
from lessons_lib.inputs import Array
from lessons_lib.wording import listing

UPHILL = "That moves with the derivative, which is uphill. Which way does a step go?"
# Slips in a step on two points, each with the number of times the right move that it gives.
WRONG_MOVES = {
    "uphill": (-1, "That goes uphill. Check the derivative's sign, and which way a step goes."),
    "sum": (2, "The move is twice as long as it should be. Did you divide by n, and only once "
            "multiply by 2?"),
    "no 2": (0.5, "The move is half as long as it should be. Did you keep the 2 from the power "
             "rule, and only once divide by n?"),
}  # fmt: skip


def update(name: str, value: float, derivative: float, rate: float) -> str:
    """Write out one parameter's move."""
    return (
        f"{name} ← {num(value)} − {num(rate)} × {term(derivative)} = "
        f"{num(value - rate * derivative)}"
    )


@question("Take one step of descent", reread="One step by hand")
def one_step(draw: Draw) -> Variant:
    m, b = draw.whole(-4, 6, but=[0]), draw.whole(-5, 9, but=[0])
    dm, db = draw.whole(-40, 40, but=[0]), draw.whole(-12, 12, but=[0])
    rate = draw.one_of([0.01, 0.02, 0.05, 0.1])

    def moved(name: str, value: float, derivative: float) -> Number:
        return Number(name, f"{name} after the step", value - rate * derivative, mistakes=[
            Mistake("uphill", value + rate * derivative, UPHILL),
            Mistake("no rate", value - derivative, "That moves by the whole derivative. What "
                    "scales it first?"),
            Mistake("the move alone", -rate * derivative, "That is the move. Where does it "
                    "start from?"),
        ])  # fmt: skip

    return Variant(
        given=f"At m = {num(m)} and b = {num(b)}, ∂MSE/∂m is {num(dm)} and ∂MSE/∂b is {num(db)}. "
        f"Take one step of gradient descent, with the learning rate α = {num(rate)}.",
        parts=[moved("m", m, dm), moved("b", b, db)],
        working=[
            "Each number moves against its own derivative, by α times that derivative.",
            f"{update('m', m, dm, rate)}\n{update('b', b, db, rate)}",
        ],
    )


@question("Go from the data to a step", reread="One step in code", minutes=5)
def step_from_the_data(draw: Draw) -> Variant:
    # Σx divides by 3, and the residuals differ by threes, so both means are whole numbers.
    x = draw.one_of([np.array([1.0, 2, 3]), np.array([0.0, 1, 2]), np.array([1.0, 3, 5])])
    r = draw.one_of([-1, 1]) + 3 * draw.numbers(3, -1, 1)
    m, b, rate = draw.whole(1, 3), draw.whole(-2, 5), draw.one_of([0.01, 0.1])
    y = m * x + b + r
    dm, db = -2 * np.mean(x * r), -2 * np.mean(r)
    new_m, new_b = m - rate * dm, b - rate * db
    db_too_late = -2 * np.mean(y - (new_m * x + b))
    lost_sign = "Check the sign. The residual is y − ŷ, and the formula starts with a minus."
    summed = "That is the derivative of SSE. What does MSE divide by?"
    no_two = "Differentiating a square brings down a factor. Is it there?"
    products = " + ".join(f"{num(xi)} × {term(ri)}" for xi, ri in zip(x, r, strict=True))
    return Variant(
        given=[
            f"Descent on MSE starts at m = {m} and b = {num(b)}, with α = {num(rate)}. "
            "Take one step on these three points.",
            Table({"x": x, "y": y}, across=True),
        ],
        parts=[
            Number("dm", "∂MSE/∂m at the start", dm, mistakes=[
                Mistake("sign", -dm, lost_sign),
                Mistake("sum", 3 * dm, summed),
                Mistake("no 2", dm / 2, no_two),
                Mistake("no x", db, "For m, each residual is multiplied by something. By what?"),
            ]),
            Number("db", "∂MSE/∂b at the start", db, mistakes=[
                Mistake("sign", -db, lost_sign),
                Mistake("sum", 3 * db, summed),
                Mistake("no 2", db / 2, no_two),
                Mistake("one at a time", db_too_late, "That is the derivative after m has "
                        "moved. Measure both at the old line."),
            ]),
            Number("m", "m after the step", new_m, follows=lambda dm: m - rate * dm,
                   mistakes=[Mistake("uphill", m + rate * dm, UPHILL)]),
            Number("b", "b after the step", new_b, follows=lambda db: b - rate * db,
                   mistakes=[Mistake("uphill", b + rate * db, UPHILL)]),
        ],
        working=[
            f"The predictions ŷ are {nums(m * x + b)}. The residuals r = y − ŷ are {nums(r)}.",
            f"∂MSE/∂m = −(2/n)·Σx·r = −(2/3) × ({products}) = {num(dm)}\n"
            f"∂MSE/∂b = −(2/n)·Σr = −(2/3) × ({added(r)}) = {num(db)}",
            "Both derivatives are measured at the old line. Then both numbers move.",
            f"{update('m', m, dm, rate)}\n{update('b', b, db, rate)}",
        ],
    )  # fmt: skip


@question("Take two steps of descent", reread="The loop", minutes=5)
def two_steps(draw: Draw) -> Variant:
    x, y = np.sort(draw.numbers(2, -1, 3, but=[0], distinct=True)), draw.numbers(2, 1, 9)
    rate = 0.1

    def gradient(weights: np.ndarray) -> np.ndarray:
        r = y - (weights[0] * x + weights[1])
        return np.array([-2 * np.mean(x * r), -2 * np.mean(r)])

    def step(weights: np.ndarray, times: float = 1) -> np.ndarray:
        return weights - times * rate * gradient(weights)

    def written(number: int, old: np.ndarray) -> str:
        (m, b), (dm, db), new = old, gradient(old), step(old)
        return (
            f"Step {number}. The predictions are {nums(m * x + b)}, so the residuals are "
            f"{nums(y - m * x - b)}. Then ∂MSE/∂m = −2 × mean(x·r) = {num(dm)}, and "
            f"∂MSE/∂b = −2 × mean(r) = {num(db)}.\n"
            f"m ← {num(m)} − {rate} × {term(dm)} = {num(new[0])}\n"
            f"b ← {num(b)} − {rate} × {term(db)} = {num(new[1])}"
        )

    start = draw.numbers(2, 0, 2)
    once = step(start)
    twice, move = step(once), once - start

    def after_one(name: str, j: int) -> Number:
        return Number(f"{name}_once", f"{name} after one step", once[j], mistakes=[
            Mistake(slip, start[j] + times * move[j], message)
            for slip, (times, message) in WRONG_MOVES.items()
        ])  # fmt: skip

    def after_two(name: str, j: int) -> Number:
        return Number(f"{name}_twice", f"{name} after two steps", twice[j],
            follows=lambda m_once, b_once: step(np.array([m_once, b_once]))[j], mistakes=[
                Mistake("old gradient", once[j] + move[j], "That repeats the first move. The "
                        "line has changed, so what must be worked out again?"),
                Mistake("from the start", twice[j] - move[j], "That makes the second move from "
                        "the start. Where did the first step end?"),
                *(Mistake(slip, step(step(start, times), times)[j], message, is_carried=True)
                  for slip, (times, message) in WRONG_MOVES.items()),
            ],
        )  # fmt: skip

    return Variant(
        given=[
            "The line ŷ = m·x + b is to be fitted to these two points. Take two steps of descent "
            f"on MSE, from m = {num(start[0])} and b = {num(start[1])}, with α = {rate}.",
            Table({"x": x, "y": y}),
        ],
        parts=[after_one("m", 0), after_one("b", 1), after_two("m", 0), after_two("b", 1)],
        working=[written(1, start), written(2, once)],
    )


COMPASS = [
    "right", "up and right", "up", "up and left", "left", "down and left", "down", "down and right",
]  # fmt: skip


def heading(way: complex) -> str:
    return COMPASS[round(np.angle(way) / (np.pi / 4)) % len(COMPASS)]


@question("Find the next step on a map", reread="Walking downhill", minutes=1)
def the_way_downhill(draw: Draw) -> Variant:
    # A place or a direction on the map is the complex number m + b·i, which is easy to turn.
    hessian = np.array(line_hessian(draw.sign() * draw.numbers(3, 0, 3, distinct=True)))
    m, b = draw.whole(-2, 4), draw.whole(-2, 4)
    away = draw.number(2.4, 3, step=0.1) * np.exp(1j * np.radians(draw.number(0, 355, step=5)))
    uphill = complex(*hessian @ (away.real, away.imag))
    ways = {"step": -uphill, "star": -away, "uphill": uphill, "ring": 1j * draw.sign() * uphill}
    require(all(abs(np.angle(ways["star"] / ways[other])) > 0.6 for other in ["step", "ring"]))
    letters = dict(zip(draw.shuffled(ways), "ABCD", strict=True))

    start = (m + away.real, b + away.imag)
    across, up = ((middle - 3, middle + 3) for middle in (m + away.real / 2, b + away.imag / 2))
    plot = contour_plot((m, b), hessian, across, up, through=start)
    for kind, letter in letters.items():
        way = 1.1 * ways[kind] / abs(ways[kind])
        plot.arrow(start, (start[0] + way.real, start[1] + way.imag), letter)
    plot.dots(*start, style.OURS, size=10)
    arrows = "; ".join(f"{letter}, {heading(ways[kind])}" for kind, letter in letters.items())
    alt = (
        f"Oval contours round a star at {point(m, b)}. Four arrows leave a dot at about "
        f"({nums(start, 1)}): {arrows}. The contour there runs {heading(ways['ring'])}."
    )
    return Variant(
        given=[
            "This is a contour map of MSE, and the star is the best line. Gradient descent is "
            "at the dot.",
            Picture(plot, alt=alt),
        ],
        parts=[
            Choice("arrow", "Which way does its next step go?", letters["step"], order="ABCD",
                mistakes=[
                    Mistake("at the star", letters["star"], "That points at the star, which "
                            "descent cannot see. It feels only the slope where it stands."),
                    Mistake("uphill", letters["uphill"], "That is the gradient itself. Does it "
                            "lead to an inner ring, or to an outer one?"),
                    Mistake("along the ring", letters["ring"], "That runs along the contour, "
                            "where the loss stays the same."),
                ],
            ),
        ],
        working=f"A step goes the steepest way down. That crosses the contour at a right angle, "
        f"towards the inner rings: arrow {letters['step']}. Arrow {letters['uphill']} is the "
        f"gradient, which points uphill. Arrow {letters['star']} points at the star, but in a "
        "long valley the steepest way down seldom does.",
    )  # fmt: skip


def _loss_curves(runs: dict[str, Array]) -> Plot:
    """Draw runs of 30 steps from one start on one panel, so that a phone shows them together."""
    top = 30 * runs["A"][0]
    plot = Plot((0, 30), (0.1, top), "Step", "MSE", log_y=True)
    for letter, losses in runs.items():
        plot.curve(np.arange(len(losses)), losses, style.PATH)
        step = int(np.flatnonzero(losses < top / 3)[-1])  # Before a rising curve leaves the panel.
        plot.label(step, losses[step], letter, style.PATH, align="right", offset=(-6, 11))
    return plot


@question("Match loss curves to their rates", reread="A slider for the rate")
def rates_and_curves(draw: Draw) -> Variant:
    x = draw.numbers(4, -3, 5, distinct=True) * draw.one_of([1, 2, 5])
    x -= x.mean()
    bowl = Bowl(x, draw.number(1, 3, step=0.5) * x + draw.numbers(4, -2, 2))
    require(0.3 < bowl.least < 0.03 * bowl.loss([0, 0]))
    shares = {"crawls": draw.number(0.004, 0.01, step=0.001), "converges": 0.2, "diverges": 1.05}
    rates = {kind: float(f"{share * bowl.rate_limit:.2g}") for kind, share in shares.items()}
    require(rates["diverges"] > 1.02 * bowl.rate_limit)
    losses = {
        kind: bowl.loss(bowl.after([0, 0], rate, np.arange(31))) for kind, rate in rates.items()
    }
    letters = dict(zip(draw.shuffled(rates), "ABC", strict=True))
    plot = _loss_curves({letter: losses[kind] for kind, letter in letters.items()})
    seen = {
        "crawls": "falls a little, and steadily",
        "converges": "drops within a few steps, and then is nearly level",
        "diverges": "rises all the way",
    }
    why = {
        "crawls": "That loss falls slowly and has far to go, so its steps are short.",
        "converges": "That loss falls quickly, so its steps are long, but not too long.",
        "diverges": "That loss rises, so each step overshoots by more than the last.",
    }

    def which(name: str, kind: str) -> Choice:
        others = [Mistake(other, letters[other], why[other]) for other in rates if other != kind]
        label = f"Which run had α = {num(rates[kind])}?"
        return Choice(name, label, letters[kind], order="ABC", mistakes=others)

    first, second, _ = draw.shuffled(rates)
    described = " ".join(f"{letter} {seen[kind]}." for kind, letter in letters.items())
    return Variant(
        given=[
            "Three runs of descent had the same data and the same start. Their learning rates "
            f"were {listing(map(num, rates.values()))}, in some order. The loss is on a log scale.",
            Picture(plot, alt=f"Three loss curves. {described}"),
        ],
        parts=[which("first", first), which("second", second)],
        working=[
            f"Only a rate past the limit makes the loss rise, so {letters['diverges']} had the "
            f"largest, {num(rates['diverges'])}.",
            f"The other two rates are well under that. The smaller takes shorter steps, so "
            f"{letters['crawls']}, which crawls, had {num(rates['crawls'])}, and "
            f"{letters['converges']} had {num(rates['converges'])}.",
        ],
    )


@question("Carry a rate from one loss to the other", reread="A rate belongs to its loss", minutes=1)
def rate_for_the_other_loss(draw: Draw) -> Variant:
    n = draw.one_of([10, 20, 25, 40, 50, 100, 200])
    on_sse = draw.whole(1, 9) * draw.one_of([0.001, 0.0001])
    rates = {"SSE": on_sse, "MSE": n * on_sse}
    old, new = draw.shuffled(rates)
    operation = "×" if new == "MSE" else "/"
    return Variant(
        given=f"On a table of {n} rows, descent on {old} works well with α = {num(rates[old])}. "
        f"You change the loss to {new}.",
        parts=[
            Number("rate", "The rate that gives the same steps", rates[new], mistakes=[
                Mistake("same rate", rates[old], "The bottom of the bowl stays where it was, "
                        "but are its sides as steep?"),
                Mistake("wrong way", rates[old] ** 2 / rates[new], "That goes the wrong way. "
                        "Which loss has the larger gradient, and so needs the smaller rate?"),
            ]),
        ],
        working=[
            f"SSE is {n} times MSE, and so is its gradient. A step is the rate times the gradient, "
            f"so the rate for SSE must be {n} times smaller than the rate for MSE.",
            f"α = {num(rates[old])} {operation} {n} = {num(rates[new])}",
        ],
    )  # fmt: skip
