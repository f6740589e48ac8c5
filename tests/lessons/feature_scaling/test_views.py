import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessons_lib as ll
from lessons.feature_scaling.figures import START_RING, Rescaling
from lessons.shared.pairs import Pairs

CLAIMS, PAYMENTS = ll.load("insurance")[["claims", "payment"]].to_numpy().T
FEATURES = {
    0: CLAIMS,
    1: CLAIMS - CLAIMS.mean(),
    1.5: (CLAIMS - CLAIMS.mean()) / CLAIMS.std() ** 0.5,
    2: (CLAIMS - CLAIMS.mean()) / CLAIMS.std(),
}


@pytest.fixture(scope="module")
def view():
    return ll.live.scaling.round_the_bowl(CLAIMS, PAYMENTS, b=200)


def read_off(view, ruler, mark):
    """Read a mark's position against the drawn tick labels, as a learner does."""
    marks, axis = view.scene.marks, int(ruler == "b")
    ticks = [tick for key, tick in marks.items() if key.startswith(f"{ruler} tick ")]
    values = [float(tick.text.replace("−", "-").replace(",", "")) for tick in ticks]
    places = [tick.ax.pixels(tick.x, tick.y)[0, 0, axis] for tick in ticks]
    pixels = marks[mark].ax.pixels(marks[mark].x, marks[mark].y)[..., axis]
    scale, zero = np.polyfit(places, values, 1)
    return (scale * pixels + zero).squeeze(), abs(scale)


def on_map(view, mark):
    return np.array([read_off(view, ruler, mark)[0] for ruler in "mb"])


@pytest.mark.parametrize("progress", FEATURES)
def test_the_map_shows_the_rescaled_bowl_at_equal_scale(view, progress):
    view.set(progress=progress)
    x = FEATURES[progress]
    assert read_off(view, "m", "bottom")[1] == pytest.approx(read_off(view, "b", "bottom")[1])
    assert on_map(view, "bottom") == pytest.approx(np.polyfit(x, PAYMENTS, 1))
    m, b = on_map(view, "below the start")
    losses = np.mean((PAYMENTS - np.outer(m, x) - b[:, None]) ** 2, axis=1)
    assert losses == pytest.approx(np.mean((PAYMENTS - 200) ** 2))


@pytest.mark.parametrize("progress", FEATURES)
def test_the_path_and_the_line_are_those_of_a_plain_loop(view, progress):
    view.set(progress=progress)
    x, (ms, bs) = FEATURES[progress], on_map(view, "path")
    rate = 1 / np.linalg.eigvalsh([[2 * np.mean(x**2), 2 * x.mean()], [2 * x.mean(), 2]]).max()
    path = [(0, 200)]
    for _ in range(int(view.scene.marks["end label"].text.split()[1])):
        m, b = path[-1]
        r = PAYMENTS - m * x - b
        path.append((m + rate * 2 * np.mean(x * r), b + rate * 2 * np.mean(r)))
    # Each of the first 40 steps is drawn, then every 40th, and the last.
    drawn = [row for k, row in enumerate(path) if k < 40 or k % 40 == 0 or k == len(path) - 1]
    assert np.c_[ms, bs] == pytest.approx(np.array(drawn), abs=1e-6)
    along = read_off(view, "x", "line")[0]
    assert view.scene.marks["line"].y == pytest.approx(ms[-1] * along + bs[-1])


@pytest.mark.parametrize(
    ("progress", "said"),
    [(0, "2,101 times as curved"), (1, "537 times as curved"), (2, "round.\nAt α = 0.5,")],
)
def test_the_text_gives_the_shape(view, progress, said):
    view.set(progress=progress)
    assert said in view.scene.text


def test_the_round_bowl_takes_one_step(view):
    view.set(progress=2)
    assert len(view.scene.marks["path"].x) == 2
    assert on_map(view, "path end") == pytest.approx(on_map(view, "bottom"))


@given(st.floats(-2, 2), st.floats(0.3, 3), st.floats(0, 2))
def test_the_steps_needed_are_the_first_to_cover_99_per_cent(shift, spread, progress):
    x, y = shift + spread * np.array([-1, 0, 2]), np.array([3, 1, 8])
    stage = Rescaling(Pairs.of(x, y)).at(progress)
    feature = (x - stage.shift) / stage.divisor
    run = ll.descend(feature, y, stage.rate, stage.steps_needed, stage.start)
    left = np.linalg.norm(run.weights - np.polyfit(feature, y, 1)[::-1], axis=1)
    assert left[-1] <= 0.01 * left[0] < left[-2]
    assert stage.path == pytest.approx(run.weights[: len(stage.path)], abs=1e-9)


@given(st.floats(-2000, 2000), st.floats(0.3, 30), st.floats(0, 2))
def test_the_rings_are_contours_of_the_loss(shift, spread, progress):
    x, y = shift + spread * np.array([-1, 0, 2]), np.array([3, 1, 8])
    stage = Rescaling(Pairs.of(x, y)).at(progress)
    with_ones = np.column_stack([np.ones(3), (x - stage.shift) / stage.divisor])
    ring = stage.rings[START_RING] @ stage.axes + stage.best
    losses = np.mean((y - np.vstack([stage.start, ring]) @ with_ones.T) ** 2, axis=1)
    assert losses[1:] == pytest.approx(losses[0])
    assert stage.ratio == pytest.approx(np.linalg.cond(with_ones) ** 2)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (np.arange(1990, 2020), 1e6 * np.sin(np.arange(30))),
        (1e-5 * np.arange(9), -1e-4 * np.arange(9)),
        (-1e6 + np.arange(4), [5, 5, 5, 5]),
        ([-1, 1], [0, 0]),
        (np.arange(100_000), np.sqrt(np.arange(100_000))),
    ],
)
def test_any_data_keep_the_start_in_sight_and_end_round(x, y):
    view = ll.live.scaling.round_the_bowl(x, y)
    for progress in np.linspace(0, 2, 9):
        view.set(progress=progress)
        assert view.error == ""
        start = view.scene.marks["start"]
        assert max(abs(start.x), abs(start.y)) < 1
    assert "The bowl is round." in view.scene.text


def test_a_constant_feature_is_refused():
    with pytest.raises(ValueError, match="constant"):
        ll.live.scaling.round_the_bowl([0.1, 0.1, 0.1], [1, 2, 3])


def test_only_the_stretched_map_has_unequal_scales():
    maps = [
        *ll.plots.scaling.ravine(CLAIMS, PAYMENTS).figure.axes,
        *ll.plots.scaling.three_bowls(CLAIMS, PAYMENTS).figure.axes,
    ]
    assert {ax.get_box_aspect() for ax in maps} == {1}
    stretches = [np.ptp(ax.get_ylim()) / np.ptp(ax.get_xlim()) for ax in maps]
    assert stretches == pytest.approx([32.577, 1, 1, 1, 1], rel=1e-4)


def test_columns_are_drawn_raw_and_as_z_scores():
    raw, scaled = ll.plots.scaling.common_scale({"a": [1, 3], "$b$": [70, 10]}).figure.axes
    assert raw.collections[0].get_offsets().tolist() == [[1, 0], [70, 1], [3, 0], [10, 1]]
    assert scaled.collections[0].get_offsets().tolist() == [[-1, 0], [1, 1], [1, 0], [-1, 1]]
    assert [tick.get_text() for tick in raw.get_yticklabels()] == ["a", r"\$b\$"]


def test_each_histogram_counts_its_own_column():
    axes = ll.plots.scaling.same_shape(CLAIMS).figure.axes
    for ax, column in zip(axes, [CLAIMS, FEATURES[2]], strict=True):
        counts, edges = np.histogram(column, bins=13)
        assert [bar.get_x() for bar in ax.patches] == pytest.approx(edges[:-1])
        assert [bar.get_height() for bar in ax.patches] == counts.tolist()
