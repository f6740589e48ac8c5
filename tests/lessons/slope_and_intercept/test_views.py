import numpy as np
import pytest

import lessons_lib as ll

X, Y = [1, 2, 3], [3, 5, 7]


def test_the_line_is_drawn_where_the_sliders_say():
    view = ll.live.line.guess(X, Y)
    view.set(m=2, b=1.5)
    line = view.scene.marks["line"]
    assert line.y == pytest.approx(2 * line.x + 1.5)
    assert view.scene.text == "Your line is ŷ = 2·x + 1.5. It has 0 points above it and 3 below."


def test_a_line_that_leaves_the_picture_is_said_to_be_out_of_sight():
    view = ll.live.line.guess(*ll.load("insurance").to_numpy().T)
    assert "lost" not in view.scene.marks
    view.set(m=-1, b=-85)
    assert view.scene.marks["lost"].text == "line out of sight"


@pytest.mark.parametrize(
    ("y", "m", "b", "said"),
    [
        (Y, 2, 1, "You have found it"),
        ([0.3, 0.4, 0.5], 0.1, 0.2, "You have found it"),  # 0.1 + 0.2 is not quite 0.3.
        (Y, 2.01, 1, "It very nearly passes"),
        ([0.3, 0.6, 0.4], 0.1, 0.2, "1 point above it and 1 below"),
    ],
)
def test_the_sentence_says_when_the_line_is_exact(y, m, b, said):
    assert said in ll.live.line.guess(X, y, m=m, b=b).scene.text


def test_one_handle_sets_b_and_the_other_sets_m():
    view = ll.live.line.guess(X, Y, m=1, b=2)
    view.set(**view.scene.marks["lift"].move(0, 3))
    assert view.values == {"m": 1, "b": 3}
    tilt = view.scene.marks["tilt"]
    view.set(**tilt.move(tilt.x, 3 + 2 * tilt.x))
    assert view.values == {"m": 2, "b": 3}


@pytest.mark.parametrize("x_shift", [0, 2000, -1e6])
@pytest.mark.parametrize("scale", [1e-4, 1, -1e6])
def test_any_data_start_with_both_handles_in_view_and_the_best_line_in_reach(x_shift, scale):
    x = np.arange(20.0) + x_shift
    y = scale * (50 + np.arange(20) + np.sin(np.arange(20)))
    view = ll.live.line.guess(x, y)
    for key in ("lift", "tilt"):
        handle = view.scene.marks[key]
        assert min(handle.ax.get_ylim()) < handle.y < max(handle.ax.get_ylim())
    m, b = np.polyfit(x, y, 1)
    view.set(m=m, b=b)
    assert view.values["m"] * x + view.values["b"] == pytest.approx(m * x + b, abs=0.2 * abs(scale))
