"""Practice for lesson 05."""

import numpy as np

from coursekit.practice import (
    Choice,
    Draw,
    Mistake,
    Number,
    Picture,
    Table,
    Variant,
    added,
    linear,
    num,
    nums,
    plus,
    question,
    require,
    term,
)
from lessons.shared.question_plots import contour_plot, line_hessian
from lessons.shared.question_stories import a_story, a_value

# Distances from a mean, whose standard deviation is 2, 4 or 5.
DISTANCES = [
    [-7, -1, 1, 7], [-3, -1, 0, 1, 3], [-6, -2, 0, 2, 6], [-5, -3, -1, 3, 6], [-5, -2, -1, 1, 7],
    [-3, -2, 0, 1, 1, 3], [-8, -4, -1, 2, 4, 7],
]  # fmt: skip
NOT_CENTRED = "That scales without centring. What is subtracted first?"
NOT_SCALED = "That is the distance from the mean. How many standard deviations is it?"


@question("Work out a z-score", reread="Mean and standard deviation", minutes=3)
def z_score_by_hand(draw: Draw) -> Variant:
    story = a_story(draw)
    distances = draw.sign() * np.array(draw.shuffled(draw.one_of(DISTANCES)), dtype=float)
    mean, sd, n = story.first.mean, float(distances.std()), len(distances)
    x = mean + distances
    require(x.min() > 0)
    value = draw.one_of(x[distances != 0])
    z = (value - mean) / sd
    return Variant(
        given=[
            f"{story.told(story.first)} Here are the feature's values. Standardise them, with the "
            "population standard deviation.",
            Table({"x": x}, across=True),
        ],
        parts=[
            Number("mean", "The mean", mean),
            Number("sd", "The standard deviation", sd, mistakes=[
                Mistake("variance", sd**2, "That is the variance. What is the last step?"),
                Mistake("sample", x.std(ddof=1), "That is the sample standard deviation. What "
                        "does the population one divide by?"),
                Mistake("no mean", sd * np.sqrt(n), "That is the root of the sum of the squares. "
                        "What comes before the root?"),
                Mistake("no squares", np.abs(distances).mean(), "That is the mean size of the "
                        "distances. What is done to each one first?"),
            ], follows=lambda mean: np.sqrt(np.mean((x - mean) ** 2))),
            Number("z", f"The z-score of {num(value)}", z,
                follows=lambda mean, sd: (value - mean) / sd, mistakes=[
                    Mistake("not centred", value / sd, NOT_CENTRED),
                    Mistake("not scaled", value - mean, NOT_SCALED),
                    Mistake("reversed", -z, "Is this value above the mean, or below it?"),
                ],
            ),
        ],
        working=[
            f"The mean is {num(x.sum())} / {n} = {num(mean)}, so the distances from it are "
            f"{nums(distances)}.",
            f"The variance is their mean square: ({added(distances**2)}) / {n} = {num(sd**2)}. "
            f"The standard deviation is its root, {num(sd)}.",
            f"z = ({num(value)} − {num(mean)}) / {num(sd)} = {num(z)}",
        ],
    )  # fmt: skip


@question("Scale a new value", reread="New data")
def scale_a_new_value(draw: Draw) -> Variant:
    story = a_story(draw)
    feature = draw.one_of(story.features)
    mean, sd, m, b = feature.mean, feature.sd, feature.slope_on_z, story.mean_target
    value = a_value(draw, feature)
    new_sd = sd + draw.one_of([-1, 1, 2])
    new_mean = value - np.sign(value - mean) * draw.whole(1, int(new_sd))
    z = (value - mean) / sd
    require(new_mean != mean)
    return Variant(
        given=[
            f"{story.told(feature)} The line was fitted to z-scores, and is "
            f"ŷ = {linear((m, 'z'), b)}. Some new rows arrive, and one has x = {num(value)}.",
            Table({"Rows": ["Training", "New"], "Mean": [mean, new_mean], "sd": [sd, new_sd]}),
        ],
        parts=[
            Number("z", "The z-score to give the line", z, mistakes=[
                Mistake("new ruler", (value - new_mean) / new_sd, "That measures it against the "
                        "other new rows. Which ruler does the line know?"),
                Mistake("not centred", value / sd, NOT_CENTRED),
                Mistake("not scaled", value - mean, NOT_SCALED),
            ]),
            Number("prediction", "The prediction", m * z + b, unit=story.unit,
                follows=lambda z: m * z + b, mistakes=[
                    Mistake("raw value", m * value + b, "That gives the line the value as it "
                            "is. What was the line fitted to?"),
                ],
            ),
        ],
        working=[
            "The training mean and standard deviation are part of the model. Those of the new "
            "rows play no part.",
            f"z = ({num(value)} − {num(mean)}) / {num(sd)} = {num(z)}\n"
            f"ŷ = {num(m)} × {term(z)} {plus(b)} = {num(m * z + b)} {story.unit}",
        ],
    )  # fmt: skip


@question("Take a line back to its units", reread="Back to the original units")
def unscale_a_line(draw: Draw) -> Variant:
    story = a_story(draw)
    feature = draw.one_of(story.features)
    mean, sd, m_z, b_z = feature.mean, feature.sd, feature.slope_on_z, story.mean_target
    m = m_z / sd
    return Variant(
        given=f"{story.told(feature)} The feature has mean {num(mean)} and standard deviation "
        f"{num(sd)}. On its z-scores the line is ŷ = {linear((m_z, 'z'), b_z)}. Write the same "
        f"line as ŷ = m·x + b, with x in {feature.unit}s.",
        parts=[
            Number("m", "The slope m", m, mistakes=[
                Mistake("multiplied", m_z * sd, f"The given slope is the change over "
                        f"{feature.amount(sd)}. Is the change over one larger, or smaller?"),
                Mistake("unchanged", m_z, "That is the change for a whole standard deviation. "
                        f"What is it for one {feature.unit}?"),
            ]),
            Number("b", "The intercept b", b_z - m * mean, follows=lambda m: b_z - m * mean,
                mistakes=[
                    Mistake("unchanged", b_z, "That is the prediction at the mean. What is it "
                            "at x = 0?"),
                    Mistake("added", b_z + m * mean, "From the mean, which way along the line "
                            "is x = 0?"),
                    Mistake("old slope", b_z - m_z * mean, "The mean is in the original units. "
                            "Which of the two slopes goes with those?"),
                ],
            ),
        ],
        working=[
            f"One unit of z is {feature.amount(sd)}, so m = {num(m_z)} / {num(sd)} = {num(m)}.",
            f"The line predicts {num(b_z)} at the mean. Walk back along it from there to x = 0:\n"
            f"b = {num(b_z)} − {term(m)} × {num(mean)} = {num(b_z - m * mean)}",
        ],
    )  # fmt: skip


@question("Tell a raw bowl from a scaled one", reread="What would make it round?", minutes=1)
def raw_or_scaled_bowl(draw: Draw) -> Variant:
    mean, sd = draw.sign() * draw.one_of([1.5, 2, 2.5]), draw.one_of([0.4, 0.5, 2])
    m, b = draw.whole(-3, 3, but=[0]), draw.whole(-4, 4)
    # Two values, one standard deviation each side of the mean, make the same bowl as any others.
    z = np.array([-1.0, 1.0])
    bowls: dict[str, tuple[np.ndarray, list[float]]] = {
        "raw": (mean + sd * z, [m, b]),
        "centred": (sd * z, [m, b + m * mean]),
        "standardised": (z, [m * sd, b + m * mean]),
    }
    letters = dict(zip(draw.shuffled(bowls), "ABC", strict=True))
    plots = []
    for kind, letter in letters.items():
        x, best = bowls[kind]
        across, up = ((middle - 4, middle + 4) for middle in best)
        plots.append(contour_plot(best, line_hessian(x), across, up, title=letter))
    seen = {
        "raw": "long ovals that lie at a slant",
        "centred": f"ovals that lie straight along the {'b' if sd > 1 else 'm'} axis",
        "standardised": "circles",
    }
    why = {
        "raw": "That bowl leans. What must the feature's mean be, for a bowl not to lean?",
        "centred": "That bowl does not lean, but nor is it round. What does each of those facts "
        "say about the feature?",
        "standardised": "That bowl is round. Which mean and standard deviation does that take?",
    }

    def which(name: str, kind: str) -> Choice:
        others = [Mistake(other, letters[other], why[other]) for other in bowls if other != kind]
        label = f"Which map is for the {kind} feature?"
        return Choice(name, label, letters[kind], order="ABC", mistakes=others)

    first, second, _ = draw.shuffled(bowls)
    alt = " ".join(f"Map {letter} has {seen[kind]}." for kind, letter in letters.items())
    return Variant(
        given=[
            f"A feature has mean {num(mean)} and standard deviation {num(sd)}. Here are maps of "
            "MSE for the raw feature, the centred one and the standardised one, in some order. "
            "The axes have equal scale.",
            Picture(*plots, alt=alt),
        ],
        parts=[which("first", first), which("second", second)],
        working=f"A mean other than 0 makes the bowl lean, so {letters['raw']} is raw. Centring "
        f"takes away the lean, but the standard deviation is still {num(sd)}, so the rings stay "
        f"oval: that is {letters['centred']}. With mean 0 and standard deviation 1 the rings are "
        f"circles, as in {letters['standardised']}.",
    )


@question("Normalise by the range", reread="Other ways to scale")
def normalise_by_the_range(draw: Draw) -> Variant:
    story = a_story(draw)
    feature = draw.one_of(story.features)
    width = draw.one_of(each for each in (8, 10, 20, 25, 40, 50) if 3 < each / feature.sd <= 5)
    mean = feature.mean
    low = mean - draw.whole(round(0.3 * width), round(0.6 * width))
    high, value = low + width, low + draw.whole(1, width - 1, but=[mean - low])
    require(low > 0)

    def normalised(name: str, label: str, zero: float, other: float) -> Number:
        return Number(name, f"{num(value)} after {label}", (value - zero) / width, mistakes=[
            Mistake("other method", (value - other) / width, "That is the other method. Which "
                    "value does this one turn into 0?"),
            Mistake("largest value", (value - zero) / high, "That divides by the largest value. "
                    "How wide is the range?"),
            Mistake("nothing subtracted", value / width, "That only divides. What is subtracted "
                    "first?"),
        ])  # fmt: skip

    return Variant(
        given=f"{story.told(feature)} The training values run from {num(low)} to {num(high)}, and "
        f"their mean is {num(mean)}. One case has the value {num(value)}. Scale it in both ways.",
        parts=[
            normalised("min_max", "min-max normalisation", low, mean),
            normalised("by_mean", "mean normalisation", mean, low),
        ],
        working=[
            f"Both divide by the range, which is {num(high)} − {num(low)} = {width}.",
            f"Min-max subtracts the smallest value: ({num(value)} − {num(low)}) / {width} = "
            f"{num((value - low) / width)}.\nMean normalisation subtracts the mean: "
            f"({num(value)} − {num(mean)}) / {width} = {num((value - mean) / width)}.",
        ],
    )
