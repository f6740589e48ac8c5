"""Each function answers the question of its name, from the givens as they are printed.

`tests/lessons/test_every_question.py` holds every variant's key to it.
"""

import numpy as np

from coursekit.views import Dots, Label, Line, Polygons
from printed import column, label, labelled, marks, numbers, plots, prose


def one_step(variant):
    m, b, dm, db, rate = numbers(prose(variant))
    return {"m": m - rate * dm, "b": b - rate * db}


def step_from_the_data(variant):
    m, b, rate = numbers(prose(variant))
    x, y = column(variant, "x"), column(variant, "y")

    def mse(m, b):
        return sum((y - m * x - b) ** 2) / len(x)

    # For a parabola, a central difference is exact.
    dm, db = (mse(m + 1, b) - mse(m - 1, b)) / 2, (mse(m, b + 1) - mse(m, b - 1)) / 2
    return {"dm": dm, "db": db, "m": m - rate * dm, "b": b - rate * db}


def two_steps(variant):
    (m, b, rate), x, y = numbers(prose(variant)), column(variant, "x"), column(variant, "y")

    def mse(m, b):
        return np.mean((y - m * x - b) ** 2)

    answers = {}
    for when in ["once", "twice"]:
        before = mse(m, b)
        dm, db = (mse(m + 1, b) - mse(m - 1, b)) / 2, (mse(m, b + 1) - mse(m, b - 1)) / 2
        m, b = m - rate * dm, b - rate * db
        assert mse(m, b) < before
        answers |= {f"m_{when}": m, f"b_{when}": b}
    return answers


def the_way_downhill(variant):
    """Take the arrow that goes inwards at a right angle to the ring that is drawn there."""
    (plot,) = plots(variant)
    assert plot.frame.same_scale
    star, dot = (complex(x, y) for x, y in marks(plot, Dots))
    ((x, y),) = marks(plot, Polygons)
    rings = x + 1j * y
    ring, corner = np.unravel_index(np.abs(rings - dot).argmin(), rings.shape)
    outline = rings[ring, :-1]
    along = outline[(corner + 1) % len(outline)] - outline[corner % len(outline) - 1]
    inwards = max([1j * along, -1j * along], key=lambda way: (way / (star - dot)).real)
    tips = labelled(plot)
    angles = {name: abs(np.angle((complex(*tip) - dot) / inwards)) for name, tip in tips.items()}
    best, second, *_ = sorted(angles, key=angles.get)
    assert angles[best] < 0.2 and angles[second] > 0.45
    return {"arrow": best}


def rates_and_curves(variant):
    (plot,) = plots(variant)
    curves = {  # A curve's letter stands on it.
        letter.text: losses
        for letter in plot.marks
        for _, losses in marks(plot, Line)
        if isinstance(letter, Label) and np.isclose(losses[letter.x], letter.y)
    }
    assert sorted(curves) == ["A", "B", "C"]
    fastest, slowest, rising = sorted(curves, key=lambda letter: curves[letter][-1])
    assert curves[rising][-1] > 3 * curves[rising][0]
    assert curves[slowest][0] > curves[slowest][-1] > 3 * curves[fastest][-1]
    by_rate = dict(zip(sorted(numbers(prose(variant))), [slowest, fastest, rising], strict=True))
    return {name: by_rate[numbers(label(variant, name))[0]] for name in ["first", "second"]}


def rate_for_the_other_loss(variant):
    n, rate = numbers(prose(variant))
    steepness = {"SSE": n, "MSE": 1}
    old, new = sorted(steepness, key=prose(variant).index)
    return {"rate": rate * steepness[old] / steepness[new]}
