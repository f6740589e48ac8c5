"""Round limits and steps that suit any data."""

import math

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

Range = tuple[float, float]


def padded(values: ArrayLike, share: float = 0.06) -> Range:
    """Return the range of the values, with a margin at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low or abs(high) or 1)
    return low - margin, high + margin


def rounded(low: float, high: float) -> Range:
    """Widen a range to round numbers."""
    ticks = MaxNLocator(12, steps=[1, 2, 5, 10]).tick_values(low, high)
    return float(f"{ticks[0]:.12g}"), float(f"{ticks[-1]:.12g}")


def round_step(size: float) -> float:
    """Return the largest power of ten that is at most `size`."""
    return 10.0 ** math.floor(math.log10(size))
