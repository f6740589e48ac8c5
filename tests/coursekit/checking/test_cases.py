"""Marking draws its own cases, and a right answer must pass whichever they are."""

from dataclasses import replace

from coursekit.checking.catalogue import catalogue
from coursekit.checking.judge import judge


def test_a_random_case_that_has_no_right_result_is_left_out():
    upright = replace(catalogue()["slope"], seed=86)
    assert sum(x1 == x2 for x1, _, x2, _ in upright.cases) == 1
    right = judge(upright, lambda x1, y1, x2, y2: (y1 - y2) / (x1 - x2))
    assert right.state == "correct"
    assert f"all {len(upright.cases) - 1} inputs" in right.message
    assert judge(upright, lambda x1, y1, x2, y2: (x2 - x1) / (y2 - y1)).mistake == "run over rise"
