import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessons_lib as ll
from coursekit.building.source import BLOCK
from coursekit.course import lessons
from lesson_runner import run
from lessons.gradient_descent.views.watch import REVEAL, watch
from lessons.shared.run_in_words import Progress

X, Y = np.array([1, 2, 3]), np.array([3, 5, 7])


def by_loop(m, b, rate, steps):
    """Rows of (m, b) for the three points, from the textbook loop."""
    path = [(m, b)]
    for _ in range(steps):
        errors = m * X + b - Y
        m, b = m - 2 * rate * np.mean(errors * X), b - 2 * rate * np.mean(errors)
        path.append((m, b))
    return np.array(path)


def opened(view):
    yield view
    view.reset()


@pytest.fixture(scope="module")
def _views():
    table = ll.load("insurance")
    return (
        watch(X, Y, rate=0.17, m=-1, b=4, steps=2000),
        watch(table.claims, table.payment, rate=1e-5, m=0, b=200, loss="sse"),
    )


@pytest.fixture
def three(_views):
    yield from opened(_views[0])


@pytest.fixture
def insurance(_views):
    yield from opened(_views[1])


def test_all_three_panels_show_the_same_step(three):
    three.set(step=7)
    marks, path = three.scene.marks, by_loop(-1, 4, 0.17, 7)
    assert np.c_[marks["path"].x, marks["path"].y] == pytest.approx(path)
    assert marks["line"].y == pytest.approx(path[-1, 0] * marks["line"].x + path[-1, 1])
    assert marks["loss"].y == pytest.approx([np.mean((m * X + b - Y) ** 2) for m, b in path])
    assert marks["traces"].y[0] == pytest.approx(4 - marks["traces"].x)


def test_the_insurance_run_ends_at_the_reference_values(insurance):
    marks = insurance.scene.marks
    end = marks["path end"].x, marks["path end"].y, marks["loss end"].y
    assert end == pytest.approx((3.4071723383619705, 20.302521479691976, 78799.76433960156), 1e-9)
    assert insurance.scene.text.startswith("Crawling")
    assert "m = 3.40717, b = 20.3025, SSE 78,799.8" in insurance.scene.text


def test_a_click_or_the_handle_moves_the_start(three):
    handle = three.scene.marks["start"]
    for move, start in [(handle.move, (3, 2)), (three.scene.clicks[handle.ax], (0.5, 5))]:
        three.set(**move(*start), step=1)
        path = three.scene.marks["path"]
        assert np.c_[path.x, path.y] == pytest.approx(by_loop(*start, 0.17, 1))


def test_the_map_of_the_three_points_has_equal_scales(three):
    ax = three.scene.marks["path"].ax
    across, up = np.ptp(ax.pixels([0, 1], [0, 1])[0], axis=0)
    assert across == pytest.approx(up)


@pytest.mark.parametrize(
    ("rate", "step", "word"),
    [
        (0.003, 2000, "Crawling"),
        (0.05, 100, "Converging"),
        (0.05, 2000, "Converged"),
        (0.17, 5, "Zigzagging"),
        (0.17, 100, "Converging"),
        (0.18, 2000, "Zigzagging"),
        (0.181, 1, "Diverged"),
        (1, 2000, "Diverged"),
    ],
)
def test_the_sentence_names_what_is_happening(three, rate, step, word):
    three.set(rate=rate, step=step)
    assert three.scene.text.startswith(word + ":")


def test_step_0_does_not_say_how_the_run_will_go(three):
    three.set(rate=0.19, step=0)
    assert three.scene.text.startswith("No step has been taken yet.\nStep 0 at α = 0.19: m = −1")


# By hand: the path sets out along (16, 6), and meets the valley floor near (0.4, 4.5).
@pytest.mark.parametrize(
    ("diamond", "said"),
    [
        ((0.5, 2.5), "a straight path, but"),
        ((-0.5, 1), "the wrong way"),
        ((0.4, 4.5), "found the bend"),
        ((1.4, 2.4), "right way. It turns near m = 0.4"),  # On the path, but far from the bend.
    ],
)
def test_a_guess_at_the_path_is_judged_by_its_bend(diamond, said):
    view = watch(X, Y, rate=0.05, m=-1, b=4, steps=2000, guess=True)
    view.set(guess=(diamond,), step=1)
    assert view.scene.hint == ""
    view.set(step=20)
    assert said in view.scene.hint


def test_a_step_that_closes_most_of_the_gap_is_no_crawl(insurance):
    insurance.set(start=(0, 20), rate=4e-6, step=1)
    assert insurance.scene.text.startswith("Converging")
    insurance.set(step=50)
    assert insurance.scene.text.startswith("Crawling")


def test_a_run_past_the_limit_has_diverged_even_while_its_loss_falls(insurance):
    insurance.set(start=(-0.47, 200), rate=1.5e-5, step=100)
    losses = insurance.scene.marks["loss"].y
    assert losses[-1] < losses[0]
    assert insurance.scene.text.startswith("Diverged")


def test_an_overflowed_run_says_so_and_keeps_its_first_swings(three):
    three.set(rate=1)
    assert "too large for the computer" in three.scene.text
    assert three.scene.marks["lost"].text == "line out of sight"
    assert three.scene.marks["path"].x[:2] == pytest.approx(by_loop(-1, 4, 1, 1)[:, 0])


def test_a_line_too_steep_to_draw_is_said_to_be_out_of_sight(insurance):
    insurance.set(rate=1.5e-5)
    assert "lost" in insurance.scene.marks
    assert "line" not in insurance.scene.marks


@given(st.floats(0.04, 0.175), st.integers(-4, 1), st.integers(2, 6))
def test_the_counts_of_steps_and_swings_match_a_plain_loop(rate, m, b):
    progress = Progress(ll.Bowl(X, Y), np.array([b, m]), rate, 2000)
    path = by_loop(m, b, rate, progress.arrival + 1)
    gaps = np.abs(path / (2, 1) - 1).max(axis=1)
    assert gaps[-2] <= 1.0001e-6
    assert gaps[-3] > 0.9999e-6
    moves = np.diff(path, axis=0)
    assert progress.swings == np.sum(np.sum(moves[1:] * moves[:-1], axis=1) < -1e-24)


def test_only_the_button_reveals_the_limit(insurance):
    slider = insurance.controls[0]
    assert (slider.low, slider.high) == pytest.approx((1e-8, 1e-4))
    insurance.set(rate=slider.high)
    assert "0.0000149" not in insurance.scene.text + insurance.alt
    assert "limit" not in insurance.scene.marks
    insurance.press(REVEAL)
    (label,) = (shape for shape in insurance.shapes if shape["key"] == "limit")
    assert label["text"] == "rate limit ≈ 0.0000149"
    assert label["pieces"]
    assert "just above 0.0000149" in insurance.scene.text


def test_the_lesson_keeps_the_insurance_limits_folded_away():
    unfolded = BLOCK.sub(
        lambda block: block[0] if block[1] == "quiz" else "",
        lessons("04")[0].source.read_text("utf-8"),
    )
    shown = [output.text() for _, output in run("04", "solved").cells]
    for limit in ("0.000014", "0.000015", "1.49e", "0.00094"):
        assert limit not in unfolded + str(shown)


@pytest.mark.parametrize(("shift", "scale"), [(0, 1e-5), (2000, -1e6), (-1e6, 1)])
def test_any_data_get_a_safe_rate_with_start_and_star_on_the_map(shift, scale):
    x = np.linspace(0, 20, 1000) + shift
    y = scale * (50 + x - shift + np.sin(7 * x))
    view = watch(x, y)
    assert view.error == ""
    assert not view.scene.text.startswith("Diverged")
    start = view.scene.marks["start"]
    for place in [(start.x, start.y), np.polyfit(x, y, 1)]:
        assert start.ax.holds(start.ax.pixels(*place))
    view.set(rate=view.controls[0].high)
    assert view.scene.text.startswith("Diverged")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"steps": 0}, "steps"), ({"steps": 2.5}, "steps"), ({"rate": -1}, "positive")],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        watch(X, Y, **options)


def test_each_loss_curve_is_its_own_runs():
    runs = {name: ll.descend(X, Y, rate, 3) for name, rate in [("Slow", 0.01), ("Fast", 0.1)]}
    for ax, rate in zip(ll.plots.descent.loss_curves(runs).figure.axes, (0.01, 0.1), strict=True):
        losses = [np.mean((m * X + b - Y) ** 2) for m, b in by_loop(0, 0, rate, 3)]
        assert ax.lines[0].get_ydata() == pytest.approx(losses)
        assert ax.get_title("left").endswith(f"α = {rate}")


def test_the_gap_is_the_loss_less_the_least_on_a_log_scale():
    # By hand: the best line through these is level at 1, with MSE 2.
    unfinished = ll.descend(X, [0, 3, 0], 0.01, 50)
    _, gap = ll.plots.descent.flat_is_not_finished(unfinished).figure.axes
    assert gap.get_yscale() == "log"
    assert gap.lines[0].get_ydata() == pytest.approx(unfinished.losses - 2)
    with pytest.raises(ValueError, match="has diverged"):
        ll.plots.descent.flat_is_not_finished(ll.descend(X, Y, 1, 50))
