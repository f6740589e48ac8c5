"""An empty body is told from a begun one, however this Python compiles them."""

import pytest

from coursekit.learner_code.calling import has_blank


def function_with(*lines):
    names = {}
    exec("\n    ".join(["def answer(x):", *lines]), names)
    return names["answer"]


@pytest.mark.parametrize("docstring", [[], ['"""Return the error."""']])
@pytest.mark.parametrize(
    "body",
    [
        ["pass"],
        ["..."],
        ["pass", "..."],
        ["return"],
        ["y = ...", "return y"],
        ["return lambda: ..."],
    ],
)
def test_an_empty_body_or_a_blank_is_not_started(docstring, body):
    assert has_blank(function_with(*docstring, *body))


@pytest.mark.parametrize(
    "line",
    [
        "return 0",
        "return 0.0",
        "return False",
        "return ''",
        "return x",
        "x + 1",
        "return x[..., 0]",
    ],
)
def test_any_other_body_is_begun(line):
    assert not has_blank(function_with(line))


@pytest.mark.parametrize(("body", "is_named"), [("...", True), ("'text'", False)])
def test_an_answer_that_rests_on_an_unfinished_function_names_it(check, body, is_named):
    helper = f"def sse(y, y_pred):\n    return {body}\n"
    feedback = check(helper + "def mse(y, y_pred):\n    return sse(y, y_pred) / len(y)")
    assert feedback.state == "wrong"
    assert ("`sse`, which is not finished" in feedback.message) == is_named
