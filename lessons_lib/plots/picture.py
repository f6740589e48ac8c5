"""A figure with its text alternative."""

import base64
import html
import io
import sys
from dataclasses import dataclass
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from lessons_lib.plots.style import DPI


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself as the last line of a cell. `alt` states the figure's point."""

    figure: Figure
    alt: str

    def __post_init__(self) -> None:
        if not self.alt.strip():
            raise ValueError("alt is empty. Say in a sentence what the figure shows.")

    def __repr__(self) -> str:
        return self.alt

    def png(self) -> bytes:
        """Draw at twice the size, to stay sharp, and in 256 colours, to keep notebooks small."""
        drawn, packed = io.BytesIO(), io.BytesIO()
        self.figure.savefig(drawn, format="tiff", dpi=2 * DPI, facecolor="white")
        image = Image.open(drawn).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        # A palette entry is an average, which would leave the paper a shade off white.
        image.putpalette([255 if value > 252 else value for value in image.getpalette() or []])
        image.save(packed, format="png")
        return packed.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        # Front ends ignore alt text in image metadata, but keep it in HTML.
        png = base64.b64encode(self.png()).decode()
        width = round(self.figure.get_figwidth() * DPI)
        tag = (
            f'<img src="data:image/png;base64,{png}" alt="{html.escape(self.alt)}" '
            f'width="{width}" style="max-width:100%;height:auto">'
        )
        return {"text/html": tag, "image/png": png, "text/plain": self.alt}


def show(figure: Figure, alt: str) -> None:
    """Show a matplotlib figure, with a sentence for readers who cannot see it."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # Or the notebook would show it a second time, without the text.
    if figure.get_layout_engine() is None:
        figure.set_layout_engine("constrained")
    display(Picture(figure, alt))
