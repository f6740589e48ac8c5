"""Have matplotlib lay out and draw a figure, going over it as few times as it can.

Each pass works out every tick and measures every text, which is most of the time that a lesson
takes to run. Left to itself, `savefig` makes one pass more than the picture needs.
"""

import io

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from coursekit.figures.style import DPI

# Pictures have twice the pixels that they are shown at, to stay sharp.
SHARP_DPI = 2 * DPI
# So many equal pixels in a row are part of a solid area. The commonest such colours stay exact.
_SOLID_RUN, _MOST_EXACT = 6, 64
_NO_ENGINE = {"figure.autolayout": False, "figure.constrained_layout.use": False}


def settle(figure: Figure) -> None:
    """Put the axes in their places, for good."""
    FigureCanvasAgg(figure)  # It keeps one renderer, which remembers the sizes of texts.
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    for ax in figure.axes:
        ax.apply_aspect()
        if ax.axison:
            _pin_name(ax.xaxis, ax)
            _pin_name(ax.yaxis, ax)
    # The engine "none" would still cost `savefig` its extra pass.
    with matplotlib.rc_context(_NO_ENGINE):  # type: ignore[arg-type]
        figure.set_layout_engine(None)


def _pin_name(axis: Axis, ax: Axes) -> None:
    """Or each drawing would measure every tick's number twice, only to find where the name goes."""
    axis.get_tightbbox()  # This puts the name in its place.
    to_the_axes = axis.label.get_transform() + ax.transAxes.inverted()
    axis.set_label_coords(*to_the_axes.transform(axis.label.get_position()))
    if not axis.get_offset_text().get_text():  # A factor such as 1e6 is placed by them too.
        for tick in axis.majorTicks:
            tick.label1.set_in_layout(False)


def svg(figure: Figure) -> bytes:
    figure.savefig(file := io.BytesIO(), format="svg", dpi=SHARP_DPI)
    return file.getvalue()


def png(figure: Figure) -> bytes:
    """Draw on white, and in 256 colours, to keep notebooks small."""
    canvas, dpi, colour = figure.canvas, figure.dpi, figure.get_facecolor()
    try:
        agg = FigureCanvasAgg(figure)
        figure.set(dpi=SHARP_DPI, facecolor="white")
        agg.draw()
    finally:
        figure.set(dpi=dpi, facecolor=colour)
        figure.set_canvas(canvas)
    _in_256_colours(np.asarray(agg.buffer_rgba())).save(file := io.BytesIO(), format="png")
    return file.getvalue()


def _in_256_colours(rgba: np.ndarray) -> Image.Image:
    """Keep the colours of solid areas exactly, and let Pillow choose those of the soft edges.

    Most pixels repeat the one before, so each run of them is dealt with once.
    """
    pixels = rgba.view(np.uint32).ravel()
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    colours, lengths = pixels[starts], np.diff(starts, append=len(pixels))
    solid, counts = np.unique(colours[lengths >= _SOLID_RUN], return_counts=True)
    exact = np.sort(solid[np.argsort(-counts, kind="stable")[:_MOST_EXACT]])
    is_soft = ~np.isin(colours, exact)

    indices, palette = np.searchsorted(exact, colours), _rgb(exact).ravel().tolist()
    if is_soft.any():
        soft = Image.fromarray(_rgb(colours[is_soft]))
        soft = soft.quantize(256 - len(exact), Image.Quantize.FASTOCTREE)
        indices[is_soft] = len(exact) + np.asarray(soft, dtype=int)[0]
        palette += soft.getpalette() or []
    image = Image.fromarray(np.repeat(indices.astype(np.uint8), lengths).reshape(rgba.shape[:2]))
    image.putpalette(palette[: 3 * 256])
    return image


def _rgb(colours: np.ndarray) -> np.ndarray:
    """Return packed colours as a picture with one row."""
    return colours.view(np.uint8).reshape(1, -1, 4)[..., :3]
