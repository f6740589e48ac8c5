import numpy as np
import pytest

from lessons.gradient_descent.views.own_step import beside_ours

X, Y = [1, 2, 3], [3, 5, 7]


def moving(share):
    def step(m, b, x, y, rate):
        errors = m * x + b - y
        return m - share * rate * 2 * np.mean(errors * x), b - share * rate * 2 * np.mean(errors)

    return step


def opened(step):
    return beside_ours(step, X, Y, rate=0.01, m=0, b=0)


def test_a_flipped_sign_is_drawn_walking_uphill():
    view = opened(moving(-1))
    marks = view.scene.marks
    assert (marks["path"].x[1], marks["path"].y[1]) == pytest.approx((-0.68 / 3, -0.1))
    assert (marks["our path"].x[1], marks["our path"].y[1]) == pytest.approx((0.68 / 3, 0.1))
    assert np.all(np.diff(marks["loss"].y) > 0)
    assert view.scene.text.startswith("Running your step. It walks uphill")


def test_a_right_step_keeps_to_our_path_even_where_both_diverge():
    view = opened(moving(1))
    for rate in (0.0001, 0.17, 1):
        view.set(rate=rate)
        assert "It keeps to our path." in view.scene.text


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (moving(0.5), "It leaves our path"),
        (moving(0), "It never moves"),
        (lambda *_: (np.nan, np.inf), "Yours: m = not a number"),
        (lambda *_: ..., "Running our step until you run this cell with yours"),
    ],
)
def test_the_text_says_whose_step_ran_and_how(step, said):
    view = opened(step)
    assert view.error == ""
    assert said in view.scene.text


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (lambda m, b, x, y, rate: m, "returned one number"),
        (lambda m, b, x, y, rate: (x, b), "should return a sequence of 2 numbers"),
        (lambda m, b, x, y, rate: rate / m, "ZeroDivisionError"),
    ],
)
def test_a_broken_step_gets_words(step, said):
    assert said in opened(step).error
