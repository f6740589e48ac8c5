"""A view that follows a prediction keeps its answer back, while its still picture shows it."""

import numpy as np
import pytest

from coursekit.figures import style
from coursekit.views import Dots, Guess, Handle, Scene, Slider, View
from coursekit.views.guess import SHOW
from lessons.gradient_descent.views.watch import watch

X, Y, RUN = [1, 2, 3], [3, 5, 7], {"rate": 0.05, "m": -1, "b": 4, "steps": 2000}


def squares(**options):
    figure, (ax,) = style.panels(subplot_kw={"xlim": (0, 5), "ylim": (0, 25)})

    def draw(x):
        return Scene({"square": Dots(ax, x, x * x)}, f"Its square is {x * x}.")

    def verdict(x, y, values):
        return f"You were out by {y[0] - values['x'] ** 2:.0f}."

    guess = Guess(ax, [(3, 20)], "Where?", verdict, hides=["square"], along="y", **options)
    return View(figure, draw, [Slider("x", "x", 3, 0, 5, 1)], "A square. It is 9.").asking(guess)


@pytest.mark.parametrize(
    "withheld", [watch(X, Y, **RUN).opening_on(step=0), watch(X, Y, **RUN, guess=True)]
)
def test_a_timeline_opens_at_its_start_and_its_still_shows_the_end(withheld):
    plain = watch(X, Y, **RUN)
    assert withheld.values["step"] == 0
    assert withheld.still() == plain.still()
    assert "valley" in withheld.alt
    assert "valley" not in withheld.setup()["alt"]
    withheld.set(step=5)
    assert withheld.still() != plain.still()
    withheld.reset()
    assert withheld.values["step"] == 0


def test_a_guess_is_marked_unaided_and_then_fixed_beside_the_truth():
    view = squares()
    assert (view.scene.text, "square" in view.scene.marks) == ("Where?", False)
    at = next(iter(view.panels.values())).pixels(1, 12)[0, 0].tolist()
    view.answer({"kind": "click", "panel": 0, "at": at})
    assert np.allclose(view.values["guess"], [(3, 12)])
    frame = view.answer({"kind": "press", "label": SHOW})
    assert frame["text"] == "Its square is 9. You were out by 3."
    assert {"square", "guess"} <= view.scene.marks.keys()
    assert not any(isinstance(mark, Handle) for mark in view.scene.marks.values())


@pytest.mark.parametrize(("survives", "text"), [((), "Its square is 16."), (["x"], "Where?")])
def test_a_guess_ends_when_its_question_changes(survives, text):
    view = squares(survives=survives)
    view.set(x=4)
    assert view.scene.text == text


def test_the_button_that_shows_the_answer_is_spent_from_its_press_until_a_reset():
    view = squares()
    assert view.answer({"kind": "show"})["spent"] == []
    assert view.answer({"kind": "press", "label": SHOW})["spent"] == [SHOW]
    assert view.answer({"kind": "type", "name": "x", "text": "4"})["spent"] == [SHOW]
    view.press(SHOW)
    assert view.values["x"] == 4
    assert view.answer({"kind": "reset"})["spent"] == []


def test_opening_on_an_unknown_value_names_the_known_ones():
    with pytest.raises(ValueError, match=r"'step'.*but not \['steps'\]"):
        watch(X, Y).opening_on(steps=0)


def test_the_answer_can_still_be_shown_after_the_question_was_changed():
    view = squares()
    view.set(x=4)
    view.press(SHOW)
    assert view.scene.hint == "You were out by 11."
