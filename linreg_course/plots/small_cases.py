"""Figures for examples that are small enough to work by hand."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .._support.inputs import Data, as_pair, as_vector
from . import style
from .basics import scatter
from .style import label, name_axes, panels


def misses(
    x: Data, y_true: Data, y_pred: Data, ax: Axes | None = None, squares: bool = False
) -> Axes:
    """A few rows, each tied to its prediction by its residual, or by the square of it."""
    ax = scatter(x, y_true, ax)
    across, (actual, predicted) = as_vector(x, "x"), as_pair(y_true, y_pred)
    ax.vlines(across, predicted, actual, color=style.RESIDUAL, lw=1.8, zorder=1.5)
    if squares:
        ax.set_aspect("equal")
        for left, base, miss in zip(across, predicted, actual - predicted, strict=True):
            ax.add_patch(Rectangle((left, base), -miss, miss, fc=style.RESIDUAL, alpha=0.25))
    return ax


def guesses(y_true: Data, y_pred: Data, ax: Axes | None = None) -> Axes:
    """A few houses side by side: a dot for each price (in thousands), and a bar for each guess."""
    actual, predicted = as_pair(y_true, y_pred)
    houses = np.arange(1, len(actual) + 1)
    ax = misses(houses, actual, predicted, ax)
    ax.hlines(predicted, houses - 0.3, houses + 0.3, color=style.MODEL, zorder=1.6)
    ax.set_xticks(houses)
    ax.margins(y=0.15)
    if ax is ax.figure.axes[0]:
        label(ax, "Actual", (len(houses), actual[-1]), style.DATA, (-1, 6))
        label(ax, "Predicted", (houses[0] + 0.3, predicted[0]), style.MODEL, (4, 0))
        name_axes(ax, y="Price (thousands of dollars)")
    return name_axes(ax, "House")


def miss_squares(residuals: Data, ax: Axes | None = None, slot: float | None = None) -> Axes:
    """A square for each residual, in a row, with its area written on it."""
    ax = ax or panels()
    sizes = np.abs(as_vector(residuals, "residuals"))
    slot = slot or sizes.max()
    widths = np.maximum(sizes, 0.2 * slot) + 0.18 * slot
    lefts = np.cumsum(widths) - widths
    for left, size in zip(lefts, sizes, strict=True):
        ax.add_patch(Rectangle((left, 0), size, size, fc=style.RESIDUAL, alpha=0.25))
        ax.plot([left, left], [0, size], color=style.RESIDUAL, solid_capstyle="butt")
        label(ax, f"{size**2:,.0f}", (left + size / 2, size), offset=(0, 3))
    ax.set(aspect="equal", xlim=(-0.1 * slot, 2.2 * slot), ylim=(0, 1.2 * slot))
    ax.set_xticks(lefts + sizes / 2, [str(i + 1) for i in range(len(sizes))])
    ax.grid(False, axis="x")
    return name_axes(ax, "House", "Size of the miss" if ax is ax.figure.axes[0] else None)


def deviations(x: Data, y: Data, ax: Axes | None = None) -> Axes:
    """Points around their two means, each labelled with the product of its deviations."""
    ax = scatter(x, y, ax)
    across, up = as_pair(x, y)
    middle = across.mean(), up.mean()
    for point in zip(across, up, strict=True):
        product = np.prod(np.subtract(point, middle))
        label(ax, f"{product:+.1f}".replace("-", "−"), point, style.DATA, (7, 0))
    ax.margins(0.12)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    for side, end in [(left, bottom), (right, top)]:
        ax.fill_between([middle[0], side], middle[1], end, color=style.DATA, alpha=0.07, lw=0)
    ax.axvline(middle[0], color=style.ZERO, lw=1)
    ax.axhline(middle[1], color=style.ZERO, lw=1)
    label(ax, "Mean of x", (middle[0], top), offset=(-4, -4))
    label(ax, "Mean of y", (right, middle[1]), offset=(-4, -4))
    label(ax, "Both above: dx·dy is positive", (middle[0], top), style.DATA, (8, -4))
    label(ax, "Both below: dx·dy is positive", (left, middle[1]), style.DATA, (8, -4))
    ax.set(xlim=(left, right), ylim=(bottom, top))
    return name_axes(ax, "x", "y")
