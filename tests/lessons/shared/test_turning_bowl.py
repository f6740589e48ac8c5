import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessons_lib as ll
from lessons.shared.bowl_marks import TILTS, TURNS, Sight, Solid

X, Y = np.array([-1, 2, 3, 6]), np.array([3, 4, 9, 10])
looks = given(st.floats(*TURNS), st.floats(*TILTS))


def sse(m, b):
    return np.sum((Y - m * X - b) ** 2)


@pytest.fixture(scope="module")
def walk():
    return ll.live.bowl.descent(X, Y, rate=0.005, m=-1, b=6, steps=500, loss="sse")


@pytest.fixture(scope="module")
def sight(walk):
    solid = Solid(ll.Bowl(X, Y, "sse"), 300)
    return lambda turn, tilt: Sight(next(iter(walk.panels)), solid, turn, tilt)


def test_each_ring_joins_lines_of_its_own_loss():
    solid = Solid(ll.Bowl(X, Y, "sse"), 300)
    for radius, level in zip(solid.radii, solid.levels, strict=True):
        m, b, height = solid.over(radius * np.exp(1j * np.arange(5)))
        assert list(map(sse, m, b)) == pytest.approx([level] * 5)
        assert height == pytest.approx(level)


@looks
def test_the_box_stays_on_its_panel_and_its_floor_can_be_read_back(sight, turn, tilt):
    seen = sight(turn, tilt)
    for key in ("floor", "walls", "rim"):
        assert seen.ax.holds(seen.ax.pixels(seen.marks[key].x, seen.marks[key].y)).all()
    assert seen.on_floor(*seen.at(0.5, 2)) == pytest.approx((0.5, 2))


@given(st.floats(*TURNS), st.floats(TILTS[0], 30))
def test_no_part_of_the_bowl_shows_below_its_outline(sight, turn, tilt):
    seen = sight(turn, tilt)
    outline, order = seen.marks["profile"], np.argsort(seen.marks["profile"].x)
    disc = np.outer(np.linspace(0, 1, 60), np.exp(2j * np.pi * np.linspace(0, 1, 200))).ravel()
    across, up = seen.at(*seen.solid.over(disc))
    gaps = up - np.interp(across, outline.x[order], outline.y[order], -np.inf, -np.inf)
    assert gaps.min() == pytest.approx(0, abs=0.5)


def test_from_above_the_bowl_is_its_map_with_m_across_and_b_up():
    view = ll.live.bowl.cut(X, Y, b=2)
    view.press("Look from above")
    marks = view.scene.marks
    # The two have unequal numbers of corners. Once round an ellipse, the height is one wave,
    # so three corners of the map's ring give it at every corner of both.
    ring, rim = marks["map rings"].y[-1], marks["rim"].y
    first, quarter, half = ring[[0, len(ring) // 4, len(ring) // 2]]
    middle = (first + half) / 2
    for heights in (ring, rim):
        angles = np.linspace(0, 2 * np.pi, len(heights))
        wave = middle + (first - middle) * np.cos(angles) + (quarter - middle) * np.sin(angles)
        assert heights == pytest.approx(wave)
    assert np.ptp(marks["cut"].y) < 0.1 < marks["cut"].x[-1] - marks["cut"].x[0]
    view.set(b=3)
    assert view.scene.marks["cut"].y[0] > marks["cut"].y[0]


def test_the_cut_is_lowest_where_the_sentence_says():
    # By hand: Σx(y − 2) / Σx² = 72 / 50, which leaves an SSE of 118 − 72² / 50.
    assert "m = 1.44, where SSE is 14.32" in ll.live.bowl.cut(X, Y, b=2).scene.text


def test_the_path_is_the_plain_loops_each_step_above_its_shadow(walk):
    walk.reset()
    walk.set(step=4)
    m, b, losses = -1, 6, []
    for _ in range(5):
        losses.append(sse(m, b))
        r = Y - m * X - b
        m, b = m + 0.01 * X @ r, b + 0.01 * r.sum()
    path, shadow = (walk.scene.marks[key] for key in ("path", "shadow"))
    assert path.x == pytest.approx(shadow.x)
    assert np.corrcoef(path.y - shadow.y, losses)[0, 1] == pytest.approx(1, abs=1e-12)


def test_the_start_follows_its_ring_but_stays_under_the_rim(walk):
    walk.reset()
    ring = walk.scene.marks["start"]
    assert ring.move(ring.x, ring.y)["start"] == pytest.approx((-1, 6))
    walk.set(**ring.move(340, 400))
    assert "gone" not in walk.scene.marks
    walk.set(rate=walk.controls[0].high)
    assert walk.scene.text.startswith("Diverged")
    assert "gone" in walk.scene.marks


def test_no_dot_is_left_behind_by_a_run_that_has_diverged(walk):
    walk.reset()
    walk.set(rate=walk.controls[0].high, step=0)
    assert {"path end", "post"} <= walk.scene.marks.keys()
    walk.set(step=50)
    assert not {"path end", "post"} & walk.scene.marks.keys()


@pytest.mark.parametrize(("shift", "scale"), [(0, 1e-5), (2000, -1e6), (0, 0)])
@pytest.mark.parametrize("make", ["cut", "descent"])
def test_any_data_get_a_bowl_with_its_bottom_in_sight(make, shift, scale):
    view = getattr(ll.live.bowl, make)(X + shift, scale * Y)
    star = view.scene.marks["star"]
    assert view.error == ""
    assert star.ax.holds(star.ax.pixels(star.x, star.y))


def test_a_long_path_is_thinned_but_keeps_its_dotted_steps_and_its_end():
    view = ll.live.bowl.descent(X, Y, rate=0.00001, m=-1, b=6, steps=10_000, loss="sse")
    view.set(turn=0, tilt=90)  # From above, b goes up the picture in proportion.
    bs = ll.descend(X, Y, 0.00001, 10_000, m=-1, b=6, loss="sse").weights[:, 0]
    up = view.scene.marks["shadow"].y
    assert 45 < len(up) < 150
    shares = (up - up[0]) / (up[-1] - up[0])
    assert shares[:40] == pytest.approx((bs[:40] - bs[0]) / (bs[-1] - bs[0]), abs=1e-4)


def test_from_above_no_rings_number_lies_on_the_walk():
    view = ll.live.bowl.descent([1, 2, 3], [3, 5, 7], rate=0.05, m=-1, b=4)
    view.press("Look from above")

    def numbers(**changes):
        view.set(**changes)
        return {key: mark for key, mark in view.scene.marks.items() if key.startswith("level")}

    every = numbers(step=0)
    assert numbers(step=10_000).keys() == every.keys()
    # Start on the outermost number itself.
    outermost = max(every)
    view.set(**view.scene.marks["start"].move(every[outermost].x, every[outermost].y))
    assert outermost not in numbers(step=0)
