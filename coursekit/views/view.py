"""A view: a still background, some controls, and a function from their values to a scene."""

from typing import Any, Self

from coursekit.figures.forgetting import HoldsAFigure
from coursekit.figures.picture import Picture
from coursekit.figures.style import Figure
from coursekit.views.controls import Button
from coursekit.views.failures import Explained
from coursekit.views.guess import SHOW, Guess, Points
from coursekit.views.marks import Scene, Values
from coursekit.views.session import Session
from coursekit.views.state import Drawing


class View(Session, HoldsAFigure):
    """Shows itself as the last line of a cell. It needs no browser, so tests can drive it.

    What showing it needs is imported only then: the `Session` beneath runs on NumPy alone.
    """

    # The values that the view was made with, if it opens on others.
    _result: Values | None = None

    @property
    def figure(self) -> Figure:
        return self.background.figure

    def opening_on(self, **values: Any) -> Self:
        """Open on these values, so as not to answer a prediction. The still keeps the result."""
        self._check_names(values)
        self._result = self._result or self.values
        self._start = self._start | self._cleaned(values)
        self.values, self._drawing = self._start | self.remember(self._start), None
        return self

    def asking(self, guess: Guess) -> Self:
        """Open with a guess to mark. A step of the timeline shows the answer, or else a button."""
        plain, timeline, asked_of = self.draw, self.timeline, dict(self.values)
        fixed = asked_of.keys() - {"step", *guess.survives}

        def draw(marked: Points | None, shown: bool, values: Values) -> Scene:
            scene = plain(**values)
            if marked is None or any(values[name] != asked_of[name] for name in fixed):
                return scene
            if shown or (timeline and values["step"] > timeline.first):
                return guess.answered(scene, marked, values)
            return guess.asked(scene, marked)

        self.draw = lambda guess, shown, **values: draw(guess, shown, values)
        self.values = self.values | {"guess": None, "shown": False}
        if not timeline:
            back_to_the_question = {name: asked_of[name] for name in fixed} | {"shown": True}
            show = Button(
                SHOW,
                lambda values: {} if values["shown"] else back_to_the_question,
                is_spent=lambda values: values["shown"],
            )
            self.controls = [show, *self.controls]
        at_start = {"step": timeline.first} if timeline else {}
        return self.opening_on(guess=tuple(guess.points), shown=False, **at_start)

    @property
    def withholds(self) -> bool:
        """Tell whether the still picture shows a result that the view does not yet."""
        return self._result is not None and self.values.items() >= self._start.items()

    @property
    def pictured(self) -> Drawing:
        """What the still picture shows."""
        if self.withholds and self._result and not self.error:
            return self._drawn(self._result)
        return self.drawing

    def setup(self) -> Values:
        # A text alternative describes the picture, and then gives its point.
        described = self.alt.partition(". ")[0] if self.withholds else self.alt
        return super().setup() | {"alt": described}

    def still(self) -> dict[str, str]:
        """Return the picture as a notebook output."""
        from coursekit.views.still import painted

        with painted(self.figure, self.pictured.shapes):
            return Picture(self.figure, self.alt)._repr_mimebundle_()

    def _ipython_display_(self) -> None:
        from coursekit.views.notebook import display_view

        if self.drawing.failure and not isinstance(self.drawing.failure, Explained):
            raise self.drawing.failure
        display_view(self, self.still(), self.error or self.pictured.scene.text, self.withholds)
