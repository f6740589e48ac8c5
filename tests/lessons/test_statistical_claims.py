"""Lessons 11 to 13: their own cells agree with statsmodels, and hold for other seeds."""

import re
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm

from lesson_runner import run_cell
from lesson_source import CHECK, lessons, solved

other_seeds = pytest.mark.parametrize("shift", [10, 20, 30, 40, 50])


@cache
def results(number, shift=0):
    """Run the lesson's computing, without its pictures, with `shift` added to every seed."""
    namespace = {}
    for cell in lessons(number)[0].source_cells():
        if cell.cell_type == "code" and "plt.subplots" not in cell.source:
            code = re.sub(r"(?<=default_rng\()(?=\d)", f"{shift} + ", solved(cell.source))
            code = re.sub(r"(?ms)^ll\.(live|plots)\..*", "pass", CHECK.sub("", code))
            run_cell(code, namespace)
    return type("Lesson", (), namespace)


def judge(X, y):
    return sm.OLS(y, sm.add_constant(np.asarray(X, float))).fit(method="qr")


def test_lesson11_agrees_with_statsmodels():
    lesson = results("11")
    influence = judge(lesson.claims, lesson.payments).get_influence()
    rows = range(len(lesson.claims))
    assert [lesson.rise_after_nudge(i) for i in rows] == pytest.approx(influence.hat_matrix_diag)
    pulls = [lesson.pull_on_slope(lesson.claims, lesson.payments, i) for i in rows]
    assert pulls == pytest.approx(influence.dfbeta[:, 1])
    assert lesson.real == pytest.approx(influence.params_not_obsi @ [1, 40])


@other_seeds
def test_lesson11_holds_for_other_seeds(shift):
    lesson = results("11", shift)
    assert lesson.junk_scores != results("11").junk_scores
    assert (np.diff(lesson.junk_scores) > 0).all()
    assert lesson.junk_scores[-1] > 0.92
    assert lesson.as_uneven <= 5


def test_lesson12_agrees_with_statsmodels():
    lesson = results("12")
    ames = judge(np.c_[lesson.bedrooms, lesson.size], lesson.price).params
    assert lesson.beside.weights == pytest.approx(ames)
    assert judge(lesson.extra_bedrooms, lesson.price).params[1] == pytest.approx(ames[1])
    columns = lesson.category_columns(lesson.species, lesson.levels)
    bills = judge(np.c_[lesson.length, columns], lesson.depth).params
    assert lesson.bills.weights == pytest.approx(bills)
    in_deviations = lesson.per_deviation(ames[1:], np.c_[lesson.bedrooms, lesson.size])
    assert lesson.scaled.slopes == pytest.approx(in_deviations)


@other_seeds
def test_lesson12_twins_hold_for_other_seeds(shift):
    fits = results("12", shift).twin_fits
    slopes = np.array([fit.slopes for fit in fits])
    assert np.ptp(slopes[:, 0]) > 4 * np.ptp(slopes.sum(axis=1))
    assert [fit.predict([1500, 1500]) for fit in fits] == pytest.approx([181_000] * 5, rel=0.04)


@other_seeds
def test_lesson12_town_holds_for_other_seeds(shift):
    town = results("12", shift)
    slope = town.first_coefficient
    assert slope(town.town_bedrooms, town.town_size) == pytest.approx(-30_000, abs=3000)
    assert abs(slope(town.town_bedrooms, town.town_size, town.quality)) < 2000
    assert abs(slope(town.new_wall, town.town_size)) < 4000


def test_lesson13_agrees_with_statsmodels():
    lesson = results("13")
    x, y = lesson.claims, lesson.payments
    assert [lesson.b_error, lesson.m_error] == pytest.approx(judge(x, y).bse)
    for i in range(len(x)):
        others = judge(np.delete(x, i), np.delete(y, i))
        low, high = others.get_prediction([1, x[i]]).conf_int(obs=True)[0]
        assert lesson.misses[i] == pytest.approx(y[i] - (low + high) / 2)
        assert lesson.margins[i] == pytest.approx((high - low) / 2, rel=1e-3)
    assert x[y - lesson.misses - lesson.growing_margins < 0].size


def test_lesson13_a_handful_of_rows_needs_much_more_than_two_standard_errors():
    few = judge(results("13").claims[:5], results("13").payments[:5])
    assert np.ptp(few.conf_int()[1]) / 2 > 3 * few.bse[1]


@other_seeds
def test_lesson13_bootstrap_holds_for_other_seeds(shift):
    lesson = results("13", shift)
    assert [lesson.slopes.std(), lesson.intercepts.std()] == pytest.approx([0.18, 4.9], rel=0.05)
    assert [lesson.low, lesson.high] == pytest.approx([3.14, 3.87], abs=0.04)
    assert [lesson.line_low, lesson.line_high] == pytest.approx([145, 171], abs=1.5)
    assert lesson.within_two == pytest.approx(0.95, abs=0.01)


@other_seeds
def test_lesson13_invented_world_holds_for_other_seeds(shift):
    lesson = results("13", shift)
    assert lesson.total.std() == pytest.approx(5, abs=0.05)
    assert lesson.mean_sse / 36**2 == pytest.approx(61, abs=0.8)
    assert lesson.even == pytest.approx((lesson.m_error, lesson.b_error), rel=0.07)
    assert lesson.funnel[0] > max(lesson.m_error, lesson.slopes.std())
    assert lesson.funnel[1] < 0.93 * lesson.b_error


def test_lesson13_intervals_fall_a_little_short_of_95_in_100():
    low, high = np.concatenate([results("13", shift).intervals for shift in range(10, 60, 10)]).T
    assert 0.89 < np.mean((low <= 3.4) & (high >= 3.4)) < 0.95
