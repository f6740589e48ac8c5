"""A view: a still background, some controls, and a function from their values to a scene."""

from lessons_lib.live.engine.session import Explained, Session
from lessons_lib.plots.picture import Picture
from lessons_lib.plots.style import Figure


class View(Session):
    """Shows itself as the last line of a cell. It needs no browser, so tests can drive it.

    What showing it needs is imported only then: the `Session` beneath runs on NumPy alone.
    """

    @property
    def figure(self) -> Figure:
        return self.background.figure

    def still(self) -> dict[str, str]:
        """Return the present picture as a notebook output."""
        from lessons_lib.live.engine.still import painted

        with painted(self.figure, self.shapes):
            return Picture(self.figure, self.alt)._repr_mimebundle_()

    def _ipython_display_(self) -> None:
        from lessons_lib.live.engine.notebook import display_view

        if self.drawing.failure and not isinstance(self.drawing.failure, Explained):
            raise self.drawing.failure
        display_view(self, self.still())
