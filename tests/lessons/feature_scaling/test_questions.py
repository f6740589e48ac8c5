"""Each function answers the question of its name, from the givens as they are printed.

`tests/lessons/test_every_question.py` holds every variant's key to it.
"""

import statistics

import numpy as np

from coursekit.views import Polygons
from printed import column, label, marks, numbers, plots, prose
from printed_equations import slopes_and_intercept


def z_score_by_hand(variant):
    x = column(variant, "x").tolist()
    mean, sd = statistics.mean(x), statistics.pstdev(x)
    (value,) = numbers(label(variant, "z"))
    return {"mean": mean, "sd": sd, "z": statistics.NormalDist(mean, sd).zscore(value)}


def scale_a_new_value(variant):
    m, b = slopes_and_intercept(prose(variant))
    training = statistics.NormalDist(column(variant, "Mean")[0], column(variant, "sd")[0])
    z = training.zscore(numbers(prose(variant))[-1])
    return {"z": z, "prediction": m * z + b}


def unscale_a_line(variant):
    mean, sd, *_ = numbers(prose(variant))
    m, b = slopes_and_intercept(prose(variant))
    at_0, at_1 = (m * (x - mean) / sd + b for x in (0, 1))
    return {"m": at_1 - at_0, "b": at_0}


def raw_or_scaled_bowl(variant):
    """Tell each map by the shape of its innermost ring."""
    letters = {}
    for plot in plots(variant):
        assert plot.frame.same_scale
        ((x, y),) = marks(plot, Polygons)
        width, height = np.ptp(x[0]), np.ptp(y[0])
        if abs(np.corrcoef(x[0], y[0])[0, 1]) > 0.5:
            letters["raw"] = plot.frame.title
        elif max(width, height) > 1.9 * min(width, height):
            letters["centred"] = plot.frame.title
        elif np.isclose(width, height, rtol=0.01):
            letters["standardised"] = plot.frame.title
    assert len(letters) == 3
    return {name: letters[label(variant, name).split()[-2]] for name in ["first", "second"]}


def normalise_by_the_range(variant):
    low, high, mean, value = numbers(prose(variant))
    scaled, scaled_mean = np.interp([value, mean], [low, high], [0, 1])
    return {"min_max": scaled, "by_mean": scaled - scaled_mean}
