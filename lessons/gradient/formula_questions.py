"""Practice for lesson 03, in which the answer is a typed formula."""

from coursekit.algebra import Setting
from coursekit.practice import Draw, Formula, Mistake, Variant, linear, num, question

HOW_TO_TYPE = "Type a formula as you would write it, such as `3/n sum(y r^2)`."
# The ways in which books scale a sum of squares, each with what it becomes when it is doubled.
SCALES = {"": "2", "(1/n) ": "(2/n)", "(1/(2n)) ": "(1/n)"}


def typed(printed: str) -> str:
    """Write a printed formula as it would be typed on a plain keyboard."""
    plain = {"−": "-", "·": " ", "Σ": "sum", "²": "^2", "₁": "1", "₂": "2"}
    return printed.translate(str.maketrans(plain))


def model(prediction: str, loss: str, numbers: str = "m b", columns: str = "x y") -> Setting:
    definitions = {"yhat": typed(prediction), "r": "y - yhat", "L": typed(loss)}
    return Setting(numbers, columns, definitions, loss="L", other_spellings={"ypred": "yhat"})


def told(prediction: str, loss: str) -> str:
    return f"The model, a residual and the loss are\nŷ = {prediction}\nr = y − ŷ\nL = {loss}"


def slope_of(by: str, answer: str, setting: Setting, *mistakes: Mistake) -> Formula:
    known = [mistake._replace(answer=typed(mistake.answer)) for mistake in mistakes]
    return Formula(f"d{typed(by)}", f"∂L/∂{by}", typed(answer), setting=setting, mistakes=known)


def chained(by: str, link: str, scale: str, result: str, weight: str = "") -> str:
    """Write out the chain rule. `link` is what the prediction gains for each unit of `by`."""
    return (
        f"Raising {by} by Δ adds {link}·Δ to a prediction, and takes as much from its residual. "
        f"So ∂r/∂{by} = −{link}. The slope of r² is 2r, and along the chain the two multiply:\n"
        f"∂L/∂{by} = {scale}Σ {weight}2r·(−{link}) = {result}"
    )


@question("Derive a slope for a model with no b", reread="Another model", minutes=3)
def slope_with_no_intercept(draw: Draw) -> Variant:
    scale, shift = draw.one_of(SCALES), draw.whole(-12, 12, but=[0])
    power, its_slope = draw.one_of([("x", ""), ("x²", "2·x·")])
    feature = f"({linear((1, power), shift)})"
    prediction, loss = f"m·{feature}", f"{scale}Σ r²"
    answer = f"−{SCALES[scale]} Σ({feature}·r)"
    as_for_a_line = Mistake(
        "as for a line",
        f"−{SCALES[scale]} Σ(x·r)",
        "That is for ŷ = m·x + b. What does m multiply here?",
    )
    by_x = Mistake(
        "slope for x",
        f"−{SCALES[scale]} Σ({its_slope}r)",
        "Did you differentiate the bracket with respect to x? It is m that is nudged, and x stays "
        "still. What does m multiply?",
    )
    setting = model(prediction, loss, numbers="m")
    return Variant(
        given=[f"This model has no b. {told(prediction, loss)}", HOW_TO_TYPE],
        parts=[slope_of("m", answer, setting, as_for_a_line, by_x)],
        working=chained("m", feature, scale, answer),
    )


@question("Derive the slopes of a weighted loss", reread="From one point to all of them", minutes=3)
def slopes_with_weights(draw: Draw) -> Variant:
    scale, shift = draw.one_of(SCALES), draw.whole(-15, 15, but=[0])
    feature = f"({linear((1, 'x'), shift)})"
    prediction, loss = f"m·{feature} + b", f"{scale}Σ w·r²"
    setting, front = model(prediction, loss, columns="x y w"), f"−{SCALES[scale]}"
    dm, db = f"{front} Σ(w·{feature}·r)", f"{front} Σ(w·r)"
    unweighted = "Each square is multiplied by its w. What does that do to its slope?"
    return Variant(
        given=[
            "Each point has a fixed number w, which says how much it counts.",
            told(prediction, loss),
            HOW_TO_TYPE,
        ],
        parts=[
            slope_of("m", dm, setting, Mistake("no w", f"{front} Σ({feature}·r)", unweighted)),
            slope_of("b", db, setting, Mistake("no w", f"{front} Σ(r)", unweighted)),
        ],
        working=[
            "A nudge does not change w, so w multiplies each rise, and so each slope.",
            chained("m", feature, scale, dm, weight="w·"),
            f"For b the second link is −1, so ∂L/∂b = {db}.",
        ],
    )


@question("Derive the slopes of a loss with a penalty", reread="The power rule", minutes=3)
def slopes_with_a_penalty(draw: Draw) -> Variant:
    scale, size = draw.one_of(SCALES), draw.number(0.5, 15, step=0.5, but=[1])
    prediction, loss = "m·x + b", f"{scale}Σ(r²) + {num(size)}·m²"
    setting, its_slope = model(prediction, loss), linear((2 * size, "m"))
    plain_dm, db = f"−{SCALES[scale]} Σ(x·r)", f"−{SCALES[scale]} Σ(r)"
    return Variant(
        given=[told(prediction, loss), f"The last term is a penalty for steepness. {HOW_TO_TYPE}"],
        parts=[
            slope_of("m", f"{plain_dm} + {its_slope}", setting,
                Mistake("no penalty", plain_dm, "Does the penalty change when m is nudged?"),
                Mistake("penalty's 2", f"{plain_dm} + {num(size)}·m", "What is the slope of m²?"),
                Mistake("kept a term", f"{plain_dm} + {num(size)}·m²", "That has the penalty "
                        "itself. What is its slope?"),
            ),
            slope_of("b", db, setting,
                Mistake("penalty for b", f"{db} + {its_slope}", "Does the penalty change when b is "
                        "nudged?"),
                Mistake("kept a term", f"{db} + {num(size)}·m²", "That keeps the penalty, which "
                        "stays still when b is nudged. What is the slope of a constant?"),
            ),
        ],
        working=[
            "The slope of a sum is the sum of the slopes, so take the two terms in turn. The "
            f"squares give {plain_dm}, by the chain rule. The slope of m² is 2m, so the penalty "
            f"gives {its_slope}.",
            f"∂L/∂m = {plain_dm} + {its_slope}",
            f"The penalty has no b in it, so it stays still when b is nudged: ∂L/∂b = {db}.",
        ],
    )  # fmt: skip


@question("Derive the slope for a second feature", reread="Another model", minutes=3)
def slope_for_a_second_feature(draw: Draw) -> Variant:
    scale, shift = draw.one_of(SCALES), draw.whole(-15, 15, but=[0])
    feature = f"({linear((1, 'x₂'), shift)})"
    prediction, loss = f"m₁·x₁ + m₂·{feature} + b", f"{scale}Σ r²"
    setting, front = model(prediction, loss, "m1 m2 b", "x1 x2 y"), f"−{SCALES[scale]}"
    answer = f"{front} Σ({feature}·r)"
    return Variant(
        given=[
            "This model is new, but the rules that you know are enough. Each point has two "
            "features, x₁ and x₂, such as a house's age and its size. Each feature has its own m.",
            told(prediction, loss),
            f"{HOW_TO_TYPE} For x₂, type `x2`.",
        ],
        parts=[
            slope_of("m₂", answer, setting,
                Mistake("other feature", f"{front} Σ(x₁·r)", "Which term of ŷ holds m₂?"),
                Mistake("part of the bracket", f"{front} Σ(x₂·r)", "What is the whole of the "
                        "thing that m₂ multiplies?"),
            ),
        ],
        working=[
            "The terms with m₁ and b stay still when m₂ is nudged.",
            chained("m₂", feature, scale, answer),
        ],
    )  # fmt: skip
