import numpy as np
import pytest

import lessons_lib as ll
from coursekit.views.guess import SHOW

X, Y = np.array([1, 2, 3]), np.array([3, 5, 7])


def slope(line):
    return np.diff(line.y).item() / np.diff(line.x).item()


def direction(arrow):
    return np.diff([arrow.x, arrow.y]).ravel()


def test_the_chord_turns_onto_the_tangent_as_the_nudge_shrinks():
    view = ll.live.gradient.nudge(X, Y)
    view.set(delta=1)
    assert slope(view.scene.marks["chord"]) == pytest.approx(-18)
    assert view.scene.marks["step"].y == pytest.approx([83 / 3, 83 / 3, 29 / 3])
    assert view.scene.text.endswith("Rise over run is −18.")
    view.set(delta=0.001)
    assert slope(view.scene.marks["tangent"]) == pytest.approx(-68 / 3)
    assert slope(view.scene.marks["chord"]) == pytest.approx(-68 / 3, abs=0.005)


def test_the_arrow_and_both_tangents_show_the_gradient():
    view = ll.live.gradient.arrow(X, Y)
    marks = view.scene.marks
    assert "(−22.667, −10). Arrows are drawn at 0.14 times their true length." in view.scene.text
    assert direction(marks["uphill"]) == pytest.approx([-0.14 * 68 / 3, -1.4])
    assert direction(marks["downhill"]) == pytest.approx([0.14 * 68 / 3, 1.4])
    assert [slope(marks["m tangent"]), slope(marks["b tangent"])] == pytest.approx([-68 / 3, -10])


def test_arrows_that_are_too_short_to_see_are_explained():
    view = ll.live.gradient.arrow(X, Y, m=4.5, b=-1)
    view.set(m=2.6)
    assert view.scene.text.endswith("so these hardly leave the ring.")


def test_an_arrow_that_leaves_the_map_is_named_at_its_edge():
    view = ll.live.gradient.arrow(X, Y, m=4.5, b=-1)
    view.set(m=0)
    label = view.scene.marks["uphill label"]
    assert (label.text, label.x) == ("gradient", -3)


def test_the_slices_pass_through_the_point():
    view = ll.live.gradient.arrow(X, Y)
    view.set(**view.scene.marks["point"].move(3, -1))
    along_m, along_b = view.scene.marks["m slice"], view.scene.marks["b slice"]
    here = np.mean((Y - 3 * X + 1) ** 2)
    assert here + along_m.y == pytest.approx([np.mean((Y - m * X + 1) ** 2) for m in along_m.x])
    assert here + along_b.y == pytest.approx([np.mean((Y - 3 * X - b) ** 2) for b in along_b.x])


def test_at_the_star_the_sentence_speaks_of_no_arrows():
    view = ll.live.gradient.arrow(X, Y)
    view.set(m=2, b=1)
    assert view.scene.text.endswith("so there are no arrows.")


@pytest.mark.parametrize(("m", "b"), [(0, 0), (-1, 4), (5, -2)])
def test_on_screen_the_arrow_is_square_to_the_contour(m, b):
    view = ll.live.gradient.arrow(X, Y)
    view.set(m=m, b=b)
    arrow = view.scene.marks["uphill"]
    # At a contour, a small step along it leaves the error unchanged.
    tail, tip = view.figure.axes[0].transData.transform(np.transpose([arrow.x, arrow.y]))
    sideways = 1e-4 * (tip - tail)[::-1] * (1, -1)
    ends = view.figure.axes[0].transData.inverted().transform([tail + sideways, tail - sideways])
    one, other = (np.mean((Y - m * X - b) ** 2) for m, b in ends)
    assert one == pytest.approx(other, abs=1e-8)


def test_at_the_best_line_the_gradient_reads_zero():
    view = ll.live.gradient.arrow(X, Y)
    view.set(m=2, b=1)
    assert "MSE is 0 and the gradient is (0, 0)" in view.scene.text


def test_a_flipped_sign_is_seen_to_move_uphill():
    view = ll.live.gradient.yours(lambda *case: np.negative(ll.gradient(*case)), X, Y)
    marks = view.scene.marks
    assert direction(marks["arrow"]) == pytest.approx(-direction(marks["right arrow"]))
    assert slope(marks["moved line"]) == pytest.approx(-0.07 * 68 / 3)
    assert view.scene.text.startswith("Running your gradient. It gives (22.667, 10), but")
    assert view.scene.text.endswith("uphill.")


def test_our_gradient_runs_until_the_exercise_is_started():
    text = ll.live.gradient.yours(lambda m, b, x, y: ..., X, Y).scene.text
    assert text.startswith("Running our gradient")
    assert "which is right" in text
    assert "uphill" not in text


def test_a_wrong_shape_is_explained():
    view = ll.live.gradient.yours(lambda m, b, x, y: 1.0, X, Y)
    assert "returned one number, but should return a sequence of 2 numbers" in view.error


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e300])
def test_a_wild_gradient_still_draws(value):
    view = ll.live.gradient.yours(lambda m, b, x, y: (value, value), X, Y)
    assert view.error == ""
    assert "but the right one is (−22.667, −10)" in view.scene.text


@pytest.mark.parametrize("x_shift", [0, 2000])
@pytest.mark.parametrize("scale", [1e-4, -1e6])
def test_any_data_have_the_start_and_the_best_line_on_the_map(x_shift, scale):
    x, y = np.arange(20.0) + x_shift, scale * (50 + np.arange(20) + np.sin(np.arange(20)))
    view = ll.live.gradient.arrow(x, y)
    window = view.figure.axes[0].viewLim
    assert window.contains(0, 0)
    assert window.contains(*np.polyfit(x, y, 1))
    assert "which is right" in ll.live.gradient.yours(None, x, y).scene.text
    assert f"MSE is {ll.wording.number(np.mean(y**2), 5)} " in view.scene.text


def test_the_tangent_waits_for_a_guess_that_outlasts_the_shrinking_nudge():
    view = ll.live.gradient.nudge(X, Y, guess=True)
    diamond = view.scene.marks["guess 0"]
    view.set(**diamond.move(0, 83 / 3 - 10 * diamond.x), delta=0.001)
    assert slope(view.scene.marks["guess outline"]) == pytest.approx(-10)
    assert not [key for key in view.scene.marks if "tangent" in key]
    view.press(SHOW)
    assert "tangent" in view.scene.marks
    assert view.scene.hint == "You guessed a slope of −10, and the tangent's is −22.7."


# By hand, the gradient at (4.5, −1) is (46/3, 6). The star is at (2, 1).
@pytest.mark.parametrize(("at", "off"), [((4.5 - 4.6, -1 - 1.8), 0), ((2, 1), 60)])
def test_a_guess_at_the_way_down_is_scored_by_its_angle(at, off):
    view = ll.live.gradient.arrow(X, Y, m=4.5, b=-1, guess=True)
    shown = {key for key in view.scene.marks if not key.startswith("guess")}
    assert shown == {"contour", "ring", "m slice", "b slice", "m dot", "b dot"}
    view.set(guess=(at,))
    view.press(SHOW)
    assert view.scene.hint == f"Your guess is {off}° from downhill."
