"""Notebooks as students might hand them in."""

import json
import re

from lesson_source import lessons
from marking.notebooks import read_cells

# Written without the course's solutions.
RIGHT = {
    "downhill": "def downhill(value, derivative, rate):\n    return -derivative * rate + value",
    "step": """def step(m, b, x, y, rate):
    miss = m * x + b - y
    return m - 2 * rate * (miss @ x) / len(x), b - 2 * rate * miss.sum() / len(x)""",
    "gradient_descent": """def gradient_descent(m, b, x, y, rate, steps):
    while steps:
        m, b, steps = *step(m, b, x, y, rate), steps - 1
    return m, b""",
}
UPHILL = "def downhill(value, derivative, rate):\n    return value + rate * derivative"


def code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def worked(lesson="04", *, solved=False, first=(), last=(), checks=True, **answers):
    """Return a lesson's notebook, with the cell of each named exercise replaced."""
    (found,) = lessons(lesson)
    notebook = json.loads((found.solved_path if solved else found.learner_path).read_bytes())
    for cell in notebook["cells"]:
        check = re.search(r'^ll\.check\("(\w+)".*', "".join(cell["source"]), re.MULTILINE)
        if cell["cell_type"] == "code" and check and check[1] in answers:
            cell["source"] = answers[check[1]] + f"\n\n\n{check[0]}" * checks
    notebook["cells"] = [*map(code_cell, first), *notebook["cells"], *map(code_cell, last)]
    return notebook


def on_sample(notebook, name):
    for cell in notebook["cells"]:
        cell["source"] = re.sub('(?m)^me = ""', lambda _: f"me = {name!r}", "".join(cell["source"]))
    return notebook


def saved(notebook):
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def cells(notebook):
    return read_cells(saved(notebook))
