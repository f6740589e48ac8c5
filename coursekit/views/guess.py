"""A prediction that the learner marks on the picture, and then sees beside the truth."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from coursekit.figures.style import GUESS
from coursekit.views.marks import Dots, Handle, Label, Line, Mark, Place, Scene, Values
from lessons_lib.inputs import Array

Points = tuple[tuple[float, float], ...]
SHOW = "Show the answer"


@dataclass(frozen=True)
class Guess:
    """Diamonds that start at `points`. A view takes one with `View.asking`."""

    ax: Place
    points: Sequence[tuple[float, float]]
    # It stands in place of the view's own sentence, until the answer is shown.
    question: str
    # From the diamonds' x and y and the view's values, a sentence on how near they came.
    verdict: Callable[[Array, Array, Values], str]
    _: KW_ONLY
    # The marks that would give the answer away, by how their names begin.
    hides: Collection[str] = ()
    along: Literal["x", "y", "xy"] = "xy"
    # From the diamonds' x and y, the dashed line to draw: a path from a start, say, or a rule.
    outline: Callable[[Array, Array], tuple[ArrayLike, ArrayLike]] = lambda x, y: (x, y)
    # The values that can be changed without changing the question. Any other ends the guess.
    survives: Collection[str] = ()
    # For a view whose own marks gather above the diamond, where its label would stand.
    label_on_left: bool = False

    def asked(self, scene: Scene, points: Points) -> Scene:
        """Return the scene without its answer, and with diamonds to move."""

        def moved(i: int, x: float, y: float) -> Values:
            point = (
                x if "x" in self.along else points[i][0],
                y if "y" in self.along else points[i][1],
            )
            return {"guess": (*points[:i], point, *points[i + 1 :])}

        def clicked(x: float, y: float) -> Values:
            spans = np.ptp([self.ax.get_xlim(), self.ax.get_ylim()], axis=1)
            across, up = (np.subtract(points, (x, y)) / spans).T
            nearest = int(np.hypot(across, up).argmin())
            return moved(nearest, x, y)

        marks = {key: m for key, m in scene.marks.items() if not key.startswith(tuple(self.hides))}
        marks |= self._outlined(points)
        for i, point in enumerate(points):
            name = f"Your guess, point {i + 1}" if len(points) > 1 else "Your guess"
            marks[f"guess {i}"] = Handle(
                self.ax,
                *point,
                GUESS,
                name=name,
                move=lambda x, y, i=i: moved(i, x, y),  # type: ignore[misc]
                along=self.along,
                carries=("guess outline", "guess label"),
                marker="D",
                size=14,
            )
        return Scene(marks, self.question, {self.ax: clicked})

    def answered(self, scene: Scene, points: Points, values: Values) -> Scene:
        """Return the whole scene, with the guess fixed where it was left."""
        x, y = np.transpose(points)
        fixed = {"guess": Dots(self.ax, x, y, GUESS, marker="D", hollow=True, size=11)}
        marks = {**scene.marks, **self._outlined(points), **fixed}
        del marks["guess label"]  # The better the guess, the more of the answer it would cover.
        # Labels go last, so that the dashed line passes under them.
        marks = dict(sorted(marks.items(), key=lambda item: isinstance(item[1], Label)))
        return Scene(marks, scene.text, scene.clicks, self.verdict(x, y, values) or scene.hint)

    def _outlined(self, points: Points) -> dict[str, Mark]:
        x, y = np.transpose(points)
        across, up = map(np.asarray, self.outline(x, y))
        # The label stands above and to the right, unless the whole dashed line goes that way.
        is_in_the_way = (across.min(), up.min()) == (x[0], y[0]) and np.ptp(across) > 0
        label = Label(self.ax, x[0], y[0], GUESS, text="your guess", offset=(17, 17))
        if self.label_on_left or (is_in_the_way and len(points) == 1):
            label = replace(label, align="right", offset=(-14, 0))
        return {
            "guess outline": Line(self.ax, across, up, GUESS, width=2, dashed=True),
            "guess label": label,
        }
