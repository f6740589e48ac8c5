"""What learners and teachers already have still runs.

The fixture holds the code cells of release 0.1.0's notebooks, and the examples of its docs. It
must never be edited to make these tests pass.
"""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lessons_lib as ll
from lesson_runner import run_cell
from lesson_source import CHECK, ROOT
from lessons_lib.checking.feedback import Feedback
from lessons_lib.checking.judge import judge
from lessons_lib.live.engine import View

RELEASE = json.loads((Path(__file__).parents[1] / "fixtures/release_0.1.0.json").read_text("utf-8"))
EXAMPLES = {f"released {page}": blocks for page, blocks in RELEASE["docs"].items()} | {
    page.name: blocks
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.mark.parametrize("edition", ["learner", "solved"])
@pytest.mark.parametrize("name", RELEASE["notebooks"])
def test_a_released_notebook_runs_and_its_answers_are_judged_as_before(name, edition):
    cells = [c if isinstance(c, str) else c[edition] for c in RELEASE["notebooks"][name]]
    namespace = {"__name__": "__main__"}
    shown = [item for cell in cells for item in run_cell(cell, namespace).shown]
    assert not [item.error for item in shown if isinstance(item, View) and item.error]
    correct = [item.state == "correct" for item in shown if isinstance(item, Feedback)]
    assert correct == [edition == "solved" for cell in cells if CHECK.search(cell)]


@pytest.mark.parametrize("page", EXAMPLES)
def test_each_example_in_the_docs_runs(page, tmp_path, monkeypatch):
    x = np.arange(30.0)
    people = {"height": 150 + x, "arm span": 148 + x + x % 3}
    sales = {"size": 40 + x, "kind": ["flat", "house"] * 15, "price": 90 + 2 * x + x % 5}
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(people).to_csv("our_class.csv", index=False)
    pd.DataFrame(sales).to_csv("sales.csv", index=False)
    # The examples for authors are additions to a lesson's file, so they get a fresh copy of one.
    namespace = runpy.run_path(str(ROOT / "lessons_lib/exercises/lesson_01.py")) | {"ll": ll}
    shown = [item for code in EXAMPLES[page] for item in run_cell(code, namespace).shown]
    if page.endswith("changing.md"):
        shown.append(namespace["guess"](x, 2 * x))
        assert judge(namespace["gap"], lambda m, a, b: m * b - m * a).state == "correct"
        assert judge(namespace["predict"], lambda m, b, x: m * m * x + b).mistake == "slope squared"
    for view in (item for item in shown if isinstance(item, View)):
        assert view.error == ""
        view.figure.draw_without_rendering()
