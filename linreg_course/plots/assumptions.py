"""Figures that check the assumptions of a fit.

In a very large table, a seeded sample of the dots is drawn, with the extremes kept. Trend lines
always use every row.
"""

import math
import re
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from .._support.inputs import Array, Data, as_vector, listed
from ..anscombe import QUARTET
from ..ols import Fit, fit_ols, is_perfect
from ..solver import centre, length
from . import style
from .basics import histogram, line, scatter
from .style import label, name_axes, panels

type Across = Hashable | pd.Series  # a column's name, other values, or None for ŷ

MAX_DOTS = 25_000
EXTREMES = 15  # rows kept at each end of each axis; many more would look like a clump


def residual_trend(
    fit: Fit, ax: Axes | None = None, against: Across = None, money: bool = False
) -> Axes:
    """Residuals against the fitted values or a column, with their mean in each band."""
    x, x_name = _across(fit, against, money)
    e = _residuals(fit)
    ax = _dots(x, e, ax)
    ax.axhline(0, color=style.ZERO, lw=1.2)
    _band_line(ax, *_band_means(x, e), "Mean of each band")
    return name_small_axes(ax, x_name, "Residual ($)" if money else "Residual")


def residual_spread(
    fit: Fit, ax: Axes | None = None, against: Across = None, money: bool = False
) -> Axes:
    """Residuals without their signs, with their root mean square (RMS) in each band."""
    x, x_name = _across(fit, against, money)
    sizes = np.abs(_residuals(fit))
    if (free := fit.leverage.to_numpy() < 1).any():  # the other residuals are forced to be 0
        x, sizes = x[free], sizes[free]
    ax = _dots(x, sizes, ax)
    unit = sizes.max() or 1
    middles, squares = _band_means(x, (sizes / unit) ** 2)
    _band_line(ax, middles, unit * np.sqrt(squares), "RMS of each band")
    ax.set_ylim(bottom=0)
    return name_small_axes(ax, x_name, "Size of the residual" + " ($)" * money)


def bell_histogram(residuals: Data, ax: Axes | None = None, reach: float = 5) -> Axes:
    """Standardised residuals within ``reach`` of zero, under the normal curve."""
    z = _standardised(residuals)
    edges = np.linspace(-reach, reach, int(np.clip(math.sqrt(len(z)), 10, 60)) + 1)
    ax = histogram(z, ax, color=style.RESIDUAL, bins=edges, counting="Rows")
    grid = np.linspace(-reach, reach, 201)
    bell = len(z) * (edges[1] - edges[0]) * np.exp(-(grid**2) / 2) / math.sqrt(2 * math.pi)
    ax.plot(grid, bell, color=style.ZERO, lw=1.2)
    label(ax, "Normal\ncurve", (grid[125], bell[125]), offset=(6, 2))
    ax.set_yticks([])
    return name_axes(ax, "Standardised residual")


def qq_plot(residuals: Data, ax: Axes | None = None) -> Axes:
    """Sorted standardised residuals, against where a normal curve would put them."""
    from scipy.special import ndtri  # the value that a given share of a normal curve lies below

    z = np.sort(_standardised(residuals))
    expected = ndtri((np.arange(len(z)) + 0.5) / len(z))
    if len(z) > MAX_DOTS:  # evenly spaced along the axis, so that the tails keep every row
        rows = np.unique(np.searchsorted(expected, np.linspace(expected[0], expected[-1], 5000)))
        expected, z = expected[rows], z[rows]
    ax = _dots(expected, z, ax)
    ax.lines[-1].set(alpha=0.8, markersize=max(3, ax.lines[-1].get_markersize()))
    line(1, 0, ax, color=style.ZERO, span=(expected[0], expected[-1]), lw=1.2)
    return name_axes(ax, "Expected if normal", "Standardised residual")


def lag_plot(residuals: Data, ax: Axes | None = None, lag: int = 1) -> Axes:
    """Each residual against the one before it, or the one ``lag`` rows before."""
    e = as_vector(residuals, "residuals")
    if not 0 < lag < len(e):
        raise ValueError("A lag plot needs at least 2 residuals, and a lag below their number.")
    ax = _dots(e[:-lag], e[lag:], ax)
    ax.axhline(0, color=style.ZERO, lw=1)
    ax.axvline(0, color=style.ZERO, lw=1)
    return name_small_axes(
        ax, "Previous residual" if lag == 1 else f"Residual {lag} rows before", "Residual"
    )


def residuals_in_order(residuals: Data, ax: Axes | None = None) -> Axes:
    """Residuals in the order of their rows."""
    e = as_vector(residuals, "residuals")
    ax = _dots(np.arange(len(e), dtype=float), e, ax)
    ax.axhline(0, color=style.ZERO, lw=1.2)
    return name_small_axes(ax, "Position in the table", "Residual")


def influence(fit: Fit, ax: Axes | None = None) -> Axes:
    """Each row's miss against its leverage, with the curves on which Cook's distance is 1."""
    if is_perfect(fit):
        return nothing_to_draw("The fit is perfect", ax)
    h = fit.leverage.to_numpy()
    cook = np.where(h == 1, np.inf, np.nan_to_num(fit.cooks_distance.to_numpy()))
    miss = fit.residuals.to_numpy() / fit.sigma / np.sqrt(np.where(h == 1, np.inf, 1 - h))
    worst = int(np.argmax(cook.round(12)))
    ax = _dots(h, miss, ax, keep=worst)
    right, top = 1.12 * h.max(), 1.3 * max(np.abs(miss).max(), 2.5)
    grid = np.linspace(right / 400, min(right, 1), 400)
    limit = np.sqrt(len(fit.params) * (1 - grid) / grid)
    if limit[-1] < top:
        top = max(top, 1.9 * limit[-1])  # room for the legend outside the curves
        ax.plot(grid, limit, "--", color=style.ZERO, lw=1, label="Cook's distance 1")
        ax.plot(grid, -limit, "--", color=style.ZERO, lw=1)
        _legend(ax, "lower right" if miss[worst] >= 0 else "upper right")
    ax.axhline(0, color=style.ZERO, lw=1.2)
    strong = cook > max(cook[worst] / 10, 0.01)
    ax.plot(h[strong], miss[strong], "o", ms=4, mew=0, color=style.RESIDUAL)
    ax.plot(h[worst], miss[worst], "o", ms=9, mfc="none", color=style.ZERO)
    side = 0 if h[worst] == 1 else -8 if h[worst] > right / 2 else 8
    row = plain(fit.residuals.index[worst], 20)
    label(ax, f"Row {row}", (h[worst], miss[worst]), offset=(side, 10 if h[worst] == 1 else 5))
    ax.texts[-1].set_bbox({"fc": "white", "lw": 0, "pad": 1.5})  # a curve may pass behind it
    ax.set(xlim=(0, right), ylim=(-top, top))
    return name_small_axes(ax, "Leverage", "Standardised residual")


def anscombe(axes: Any = None) -> Any:
    """Anscombe's four tables, each with its least squares line, on four axes."""
    axes = panels(2, 2, height=4.8, sharex=True, sharey=True) if axes is None else axes
    for ax, (name, (x, y)) in zip(np.ravel(axes), QUARTET.items(), strict=True):
        intercept, slope = fit_ols(x, y).params
        line(slope, intercept, scatter(x, y, ax), span=(2, 20), zorder=1.5)
        ax.set(title=name, xlabel="x", ylabel="y", xticks=[5, 10, 15, 20], ylim=(2, 14))
        ax.label_outer()
    return axes


def nothing_to_draw(reason: str, ax: Axes | None = None) -> Axes:
    """Blank axes that say why they are blank."""
    ax = ax or panels()
    ax.text(0.5, 0.5, reason, ha="center", va="center", transform=ax.transAxes)
    ax.set(xticks=[], yticks=[])
    return ax


def _residuals(fit: Fit) -> Array:
    """Magnified, the rounding errors of a perfect fit would look like a pattern."""
    return fit.residuals.to_numpy() * (not is_perfect(fit))


def _standardised(residuals: Data) -> Array:
    deviations = centre(as_vector(residuals, "residuals"))[1]
    return deviations / (float(length(deviations)) or 1) * math.sqrt(len(deviations))


def _across(fit: Fit, against: Across, money: bool) -> tuple[Array, str]:
    if against is None:
        return fit.fitted.to_numpy(), "Fitted value" + " ($)" * money
    if isinstance(against, pd.Series):
        return against.to_numpy(), plain(against.name, 44)
    if against not in fit.columns:
        raise ValueError(f"The fit has no column {against!r}. Choose from {listed(fit.columns)}.")
    column = fit.X.iloc[:, fit.columns.index(against)].to_numpy()
    return column, style.COLUMN_LABELS.get(str(against)) or plain(against, 36)


def plain(name: Hashable, width: int) -> str:
    """A user's name for a row or column: shortened to fit, and never read as a formula."""
    text = " ".join(str(name).removesuffix(" 00:00:00").split())
    text = text if len(text) <= width else text[: width - 1] + "…"
    return re.sub(r"(?<!\\)\$", r"\\$", text) if text.count("$") > 1 else text


def _dots(x: Array, y: Array, ax: Axes | None, keep: int = 0) -> Axes:
    if len(x) <= MAX_DOTS:
        return scatter(x, y, ax, style.RESIDUAL)
    sample = np.random.default_rng(0).choice(len(x), MAX_DOTS - 4 * EXTREMES - 1, replace=False)
    ends = [np.argpartition(values, EXTREMES)[:EXTREMES] for values in (x, -x, y, -y)]
    rows = np.unique(np.concatenate([sample, *ends, [keep]]))
    ax = scatter(x[rows], y[rows], ax, style.RESIDUAL)
    ax.set_title("sample and extremes", loc="right", fontsize=7.5)
    return ax


def _band_means(x: Array, y: Array) -> tuple[Array, Array]:
    """Cut x into bands of equal width, join those with few rows, and average x and y in each."""
    count = int(np.clip(math.sqrt(len(x)) / 2, 3, 24))
    enough = int(np.clip(len(x) / 15, 3, 20))
    position = np.round((x - x.min()) / (np.ptp(x) or 1) * count, 9)  # equal rows stay together
    slot = np.minimum(position.astype(int), count - 1)
    starts, held, left = [], 0, len(x)
    for i, rows in enumerate(np.bincount(slot).tolist()):
        if held >= enough and left >= enough:
            starts.append(i)
            held = 0
        held, left = held + rows, left - rows
    band = np.searchsorted(starts, slot, side="right")
    means = pd.DataFrame({"x": x, "y": y}).groupby(band).mean()
    return means["x"].to_numpy(), means["y"].to_numpy()


def _band_line(ax: Axes, x: Array, y: Array, name: str) -> None:
    if len(x) > 1:
        outline = [patheffects.withStroke(linewidth=3.6, foreground="white")]
        ax.plot(x, y, color=style.MODEL, path_effects=outline, label=name)
        ax.set_ymargin(0.16)  # room for the legend
        _legend(ax, "upper left")


def _legend(ax: Axes, where: Any) -> None:
    """In a cloud of dots, a label beside a line would hide the rows that it describes."""
    ax.legend(loc=where, fontsize=8.5, borderpad=0, borderaxespad=0.3, handlelength=1.6)


def name_small_axes(ax: Axes, x: str, y: str) -> Axes:
    """Label the axes, with few enough ticks for a small panel, and 2M in place of 2e6."""
    ax.locator_params(nbins=5)
    for axis, ends in [(ax.xaxis, ax.dataLim.intervalx), (ax.yaxis, ax.dataLim.intervaly)]:
        if 1e4 < np.ptp(ends) < 1e9 and np.abs(ends).max() < 100 * np.ptp(ends):
            axis.set_major_formatter(EngFormatter(sep=""))
    return name_axes(ax, x, y)
