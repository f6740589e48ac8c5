import numpy as np
import pytest

import lessons_lib as ll

X, Y = np.array([1, 2, 3]), np.array([3, 6, 6])  # The best line is ŷ = 1.5·x + 2, with SSE 1.5.


def test_sticks_join_the_line_to_the_points():
    view = ll.live.error.residuals(X, Y, m=1, b=3)
    assert view.scene.marks["sticks"].y.tolist() == [[4, 3], [5, 6], [6, 6]]
    assert "from −1 to 1. Their mean is 0." in view.scene.text


def test_squares_stand_on_the_residuals_and_are_square_on_screen():
    view = ll.live.error.on_the_map(X, Y, m=1, b=2.5)
    squares = view.scene.marks["squares"]
    assert squares.x[:, 0].tolist() == [1, 2, 3]
    assert squares.y[:, :2].tolist() == [[3, 3.5], [6, 4.5], [6, 5.5]]
    width, height = np.ptp(squares.ax.pixels(squares.x, squares.y), axis=1).T
    assert width == pytest.approx(height)


def test_the_dot_and_the_line_move_each_other():
    view = ll.live.error.on_the_map(X, Y, m=1, b=2)
    view.set(**view.scene.marks["dot"].move(2, 1))
    line = view.scene.marks["line"]
    assert line.y == pytest.approx(2 * line.x + 1)
    view.set(**view.scene.marks["lift"].move(0, 3))
    assert (view.scene.marks["dot"].x, view.scene.marks["dot"].y) == (2, 3)


@pytest.mark.parametrize("key", ["lift", "tilt", "dot"])
def test_every_handle_carries_all_the_rest(key):
    view = ll.live.error.on_the_map(X, Y, m=1, b=2)
    assert {key, *view.carries()[key]["y"]} == {"line", "squares", "lift", "tilt", "dot"}


def test_the_best_so_far_is_kept_until_reset():
    view = ll.live.error.on_the_map(X, Y, m=1, b=2)
    view.set(m=2, b=1)
    view.set(m=0, b=0)
    assert (view.scene.marks["record"].x, view.scene.marks["record"].y) == (2, 1)
    assert "SSE 81. Your best so far (the cross) is 2, 33% above the best possible, 1.5." in (
        view.scene.text
    )
    view.reset()
    assert "(the cross) is 5," in view.scene.text


def test_the_best_line_is_hidden_until_asked_for():
    view = ll.live.error.on_the_map(X, Y)
    assert "star" not in view.scene.marks
    view.set(reveal=True)
    assert (view.scene.marks["star"].x, view.scene.marks["star"].y) == pytest.approx((1.5, 2))


def test_a_perfect_fit_is_not_compared_in_percent():
    view = ll.live.error.on_the_map(X, [3, 5, 7], m=2, b=0)
    assert view.scene.text.endswith("is 3, against the best possible, 0.")


def test_each_contour_and_its_label_lie_at_the_stated_error():
    ax = ll.live.error.on_the_map(X, Y).figure.axes[1]
    _tints, contours = ax.collections
    rings = [ring.T for ring in contours.get_segments()]
    errors = [((Y - np.outer(m, X) - b[:, None]) ** 2).sum(1) for m, b in rings]
    assert [np.ptp(error) for error in errors] == pytest.approx([0] * 6, abs=1e-9)
    assert ax.texts
    for label in ax.texts:
        m, b = label.xy
        assert float(label.get_text()) == pytest.approx(np.sum((Y - m * X - b) ** 2))


def test_the_parabola_is_drawn_by_the_learners_function_beside_the_right_one():
    view = ll.live.error.parabola(lambda y, guess: sum(abs(y - guess)), X, Y, m=0, b=1)
    theirs, right = view.scene.marks["curve"], view.scene.marks["right curve"]
    misses = Y - np.outer(right.x, X) - 1
    assert theirs.y == pytest.approx(np.abs(misses).sum(axis=1))
    assert right.y == pytest.approx((misses**2).sum(axis=1))
    assert view.scene.text.startswith("Running your sse.")
    assert "gives 12, but the right SSE is 54." in view.scene.text


def test_the_parabola_runs_our_sse_until_the_exercise_is_started():
    view = ll.live.error.parabola(lambda y, guess: ..., X, Y, m=0, b=1)
    assert view.scene.text.startswith("Running our sse")
    assert "gives 54, which is right." in view.scene.text


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda y, guess: y - guess, "a sequence of 3 numbers, but should return one number"),
        (lambda y, guess: "12", "returned text"),
        (lambda y, guess: y ^ 2, "raised TypeError"),
    ],
)
def test_an_unusable_sse_is_explained(answer, said):
    assert said in ll.live.error.parabola(answer, X, Y).error


@pytest.mark.parametrize("x_shift", [0, 2000])
@pytest.mark.parametrize("scale", [1e-4, -1e6])
def test_any_data_start_with_every_handle_in_view(x_shift, scale):
    x, y = np.arange(20.0) + x_shift, scale * (50 + np.arange(20) + np.sin(np.arange(20)))
    view = ll.live.error.on_the_map(x, y)
    for handle in map(view.scene.marks.get, ["lift", "tilt", "dot"]):
        assert handle.ax.holds(handle.ax.pixels(handle.x, handle.y))
    assert "which is right" in ll.live.error.parabola(None, x, y).scene.text


def test_still_squares_have_the_areas_written_on_them():
    ax = ll.plots.error.squares([4, 8, 12], [3, 1, 7], m=0.25, b=1).figure.axes[1]
    assert [np.ptp(patch.xy, axis=0).prod() for patch in ax.patches] == [1, 4, 9]
    assert [text.get_text() for text in ax.texts] == ["1", "4", "9"]


def test_cancelling_totals_each_side():
    assert "add up to 2 and those below to −2" in ll.plots.error.cancelling(X, Y, 0, 5).alt


def test_the_absolute_error_and_the_squared_error_of_a_perfect_fit():
    axes = ll.plots.error.absolute_against_square(X, [3, 5, 7]).figure.axes
    (m, absolute), (_, squared) = (ax.lines[0].get_xydata().T for ax in axes)
    assert absolute == pytest.approx(6 * abs(m - 2))
    assert squared == pytest.approx(14 * (m - 2) ** 2)


def test_a_guess_at_the_new_bottom_is_made_from_the_old_curve_alone():
    x, y = [1, 2, 3], [3, 5, 7]
    view = ll.live.error.parabola(None, x, y, m=0, b=3, guess_from=1)
    assert not {"curve", "right curve", "dot"} & view.scene.marks.keys()
    assert view.values["guess"][0] == pytest.approx((2, 0))
    view.press("Show the answer")
    assert view.scene.hint == "The true bottom moved left and up."
    # By hand: with b = 3 the best m is 16 / 14, and its SSE is 20 − 16² / 14.
    view.set(guess=((16 / 14, 20 - 256 / 14),))
    assert view.scene.hint == "The true bottom moved left and up, as you guessed."
    view.set(guess=((3, 0),))
    assert view.scene.hint == "The true bottom moved left and up. You moved it right."


@pytest.mark.parametrize(("m", "b"), [(0, 0), (2, 1), (1.9, 1.2)])
def test_the_map_holds_the_start_and_the_best_line(m, b):
    view = ll.live.error.on_the_map([1, 2, 3], [3, 5, 7], m=m, b=b)
    on_map = view.panels[view.scene.marks["dot"].ax]
    assert on_map.holds(on_map.pixels([m, 2], [b, 1]), 1).all()
