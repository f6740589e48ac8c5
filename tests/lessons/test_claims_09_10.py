"""What lessons 09 and 10 say about chance holds for seeds that they do not show."""

import numpy as np
import pytest

import lessons_lib as ll
from lesson_runner import run

other_seeds = pytest.mark.parametrize("seed", range(1, 13))


class Names:
    def __init__(self, number):
        vars(self).update(run(number, "solved").namespace)


@pytest.fixture(scope="module")
def nine():
    return Names("09")


@pytest.fixture(scope="module")
def ten():
    return Names("10")


def gaps(view, name):
    return view.scene.marks[f"{name} gap"].y


@other_seeds
def test_lesson09_mini_batch_leads_the_race_and_momentum_wins_it(nine, seed):
    view = ll.live.faster.race(nine.sizes, nine.prices, seed=seed)
    plain, batches, momentum = (gaps(view, name) for name in ("plain", "mini-batch", "momentum"))
    assert batches[10] < min(plain[10], momentum[10])
    assert momentum[50] < batches[50] < plain[50]
    assert 27 <= np.argmax(momentum < batches) <= 35
    ends = {}
    for size in (2, 10, 20, 100):
        view.set(batch=size)
        ends[size] = gaps(view, "mini-batch")[-5:].mean()
    assert max(ends[10], ends[20]) < min(ends[2], ends[100]) / 2
    view.set(rate=0.35, beta=0.7, batch=10)
    assert not gaps(view, "mini-batch")[-1] < gaps(view, "mini-batch")[0]
    assert view.scene.text.count("diverges") == 2
    assert gaps(view, "momentum")[-1] < 1


def test_lesson09_no_rate_lets_plain_descent_beat_momentum(nine):
    view = ll.live.faster.race(nine.sizes, nine.prices)
    for rate in np.geomspace(0.002, 0.3, 60):
        view.set(rate=rate)
        assert gaps(view, "plain")[-1] > gaps(view, "momentum")[-1]
    view.set(rate=0.2)
    assert gaps(view, "plain")[-1] < gaps(view, "mini-batch")[-1]


@other_seeds
def test_lesson09_the_floor_falls_with_the_rate_and_with_larger_batches(nine, seed):
    high, low, decaying = (nine.mini_batch_gaps(r, 10, seed) for r in nine.schedules.values())
    assert np.mean(high[5:10]) == pytest.approx(np.mean(high[-5:]), rel=0.3)
    assert low[1] > 2 * high[1]
    assert high[-1] > 5 * low[-1] > 25 * decaying[-1]
    thirty, hundred = (np.mean(nine.mini_batch_gaps([0.1] * 20, k, seed)[-5:]) for k in (30, 100))
    assert np.mean(high[-5:]) > 2 * thirty > 4 * hundred
    for beta in (0, 0.65):
        path = ll.stochastic.momentum_path(nine.bowl, nine.start, 0.28, beta, 20)
        assert nine.bowl.excess(path[-1]) > decaying[-1]


@other_seeds
def test_lesson10_the_error_falls_then_rises_and_a_winners_score_flatters(ten, seed):
    residuals, inside = ten.experiment(seed)
    errors = {degree: ten.each_rmse(table) for degree, table in residuals.items()}
    assert min(errors, key=lambda degree: np.median(errors[degree])) == 2
    assert np.mean(errors[2] < errors[1]) > 0.85
    assert np.mean(errors[2] < errors[9]) > 0.95
    within = {d: np.median(ten.each_rmse(residuals[d], inside)) for d in (2, 9)}
    assert within[2] + 0.5 < within[9] < np.median(errors[9]) / 5

    claimed, real = ten.pick_and_check(residuals)
    assert np.median(claimed) < np.median(ten.each_rmse(residuals[2][:, :10]))
    assert np.median(real) > np.median(ten.each_rmse(residuals[2][:, 10:]))
    assert np.mean(claimed < real) > 0.6


def test_lesson10_ridge_tames_most_draws_but_not_all(ten):
    view, tamed, wild, baseline = (
        ll.live.overfit.curve(ten.x_rest, ten.y_rest, penalty=1),
        [],
        [],
        [],
    )
    for deal in range(200):
        view.set(deal=deal)
        tamed.append(view.scene.marks["held-out errors"].y[-1])
        wild.append(view.scene.marks["no penalty errors"].y[-1])
        baseline.append(view.scene.marks["baseline"].y[0])
    assert np.mean(np.less(tamed, wild)) > 0.9
    assert np.median(tamed) < 5.5 < 50 < np.median(wild)
    assert 0.03 < np.mean(np.greater(tamed, baseline)) < 0.2


def test_lesson10_other_splits_mostly_choose_a_low_degree_and_beat_the_baseline(ten):
    degrees, wins = [], []
    for seed in range(100):
        x, x_test, y, y_test = ll.validation.split(
            ten.horsepower, ten.mpg, 0.25, np.random.default_rng(seed)
        )
        degree, error = ten.choose_and_test(x[:30], x_test, y[:30], y_test)
        degrees.append(degree)
        wins.append(error < np.sqrt(np.mean((y_test - y[:30].mean()) ** 2)))
    assert np.bincount(degrees).argmax() == 2 < len(set(degrees))
    assert np.mean(wins) > 0.85


def test_lesson10_the_folded_answers_about_the_views_are_true(ten):
    assert all(
        abs(ten.prices - ten.by_fit)
        > abs(ten.prices - ll.least_squares(ten.features, ten.prices).predict(ten.features))
    )
    above = ten.y_rest > np.polyval(np.polyfit(ten.x_train, ten.y_train, 1), ten.x_rest)
    stretch = np.digitize(ten.x_rest, [70, 170])
    assert [above[stretch == k].mean() > 0.5 for k in range(3)] == [True, False, True]

    view, seen, unseen = ll.live.overfit.curve(ten.x_rest, ten.y_rest, penalty=1), [], []
    for penalty in (1e-14, 1e-5, 0.01, 1, 500):
        view.set(penalty=penalty)
        seen.append(view.scene.marks["training errors"].y[9])
        unseen.append(view.scene.marks["held-out errors"].y[9])
    assert seen == sorted(seen)
    assert max(unseen[1:4]) < 4.7 < 7 < min(unseen[0], unseen[4])
