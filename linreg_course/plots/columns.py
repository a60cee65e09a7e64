"""Figures for models with several columns, and for how those columns overlap."""

import itertools
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from ..inputs import Array, Data, Table, as_line_problem, as_problem, as_table, as_vector, listed
from ..linear import LinearModel
from ..money import dollars
from ..ols import fit_ols
from . import style
from .basics import line, scatter
from .style import label, name_axes, name_of, panels

GROUP_COLORS = [color for color in style.SERIES if color not in (style.MODEL, style.RESIDUAL)]
OUTLINE = [patheffects.withStroke(linewidth=4.5, foreground="white")]  # lifts a line off its dots


def matrix_product(X: Data, b: Data, ax: Axes | None = None, row: int = 0) -> Axes:
    """A small matrix times a vector, as grids of numbers, with the sum for ``row`` written out."""
    matrix, vector = as_table(X).values, as_vector(b, "b")
    n, width = matrix.shape
    if len(vector) != width:
        raise ValueError(f"b needs one number for each column of X: {width}, not {len(vector)}.")
    if not 0 <= row < n:
        raise ValueError(f"row must be from 0 to {n - 1}, not {row}.")
    product, depth = matrix @ vector, max(n, width)
    ax = ax or panels(height=1.4 + 0.36 * depth)
    _grid(ax, "X", matrix, 0, style.DATA, [row])
    _grid(ax, "b", vector[:, None], width + 1, style.MODEL, range(width))
    _grid(ax, "X @ b", product[:, None], width + 3, style.MODEL, [row])
    for left, sign in [(width, "@"), (width + 2, "=")]:
        ax.text(left + 0.5, min(n, width) / 2, sign, ha="center", va="center", size=13)
    terms = " + ".join(f"{x:g} × {weight:g}" for x, weight in zip(matrix[row], vector, strict=True))
    ax.text((width + 4) / 2, depth + 0.8, f"{terms} = {product[row]:g}", ha="center", size=11)
    ax.set(xlim=(-1, width + 5), ylim=(depth + 1, -0.8))
    ax.set_axis_off()
    return ax


def plane(model: LinearModel, X: Data, y: Data, ax: Any = None, turn: float = -130) -> Any:
    """A two-column model as a plane, with each row tied to it by its residual.

    ``ax`` must be three-dimensional. ``turn`` is the direction to look from, in degrees.
    """
    table, heights = as_problem(X, y)
    _need_two_columns(table, "X")
    predicted = np.asarray(model.predict(X))
    if ax is None:
        ax = plt.figure(figsize=(style.WIDTH, 4.8)).add_subplot(projection="3d")
    across, back = np.meshgrid(*(np.linspace(v.min(), v.max(), 9) for v in table.values.T))
    mesh = pd.DataFrame(np.column_stack([across.ravel(), back.ravel()]), columns=table.names)
    sheet = np.reshape(np.asarray(model.predict(mesh if table.named else mesh.to_numpy())), (9, 9))
    ax.plot_surface(across, back, sheet, color=style.MODEL, alpha=0.15, shade=False)
    ax.plot_wireframe(across, back, sheet, color=style.MODEL, lw=0.6)
    for (first, second), actual, guess in zip(table.values, heights, predicted, strict=True):
        ax.plot([first] * 2, [second] * 2, [guess, actual], color=style.RESIDUAL, lw=1.2)
    ax.plot(*table.values.T, heights, "o", color=style.DATA, ms=4.5, mew=0)

    name_axes(ax, *(style.COLUMN_LABELS.get(str(name), str(name)) for name in table.names))
    ax.set_zlabel(name_of(y), labelpad=12)
    if name_of(y).endswith(style.MONEY):
        ax.zaxis.set_major_formatter(lambda value, _position: dollars(value, short=True))
    ax.tick_params(axis="z", pad=6)
    ax.xaxis.labelpad = 10
    ax.locator_params(nbins=5)
    for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
        axis.set_pane_color("white")
    ax.view_init(elev=20, azim=turn)
    ax.set_box_aspect((1.5, 1.2, 1), zoom=1.05)
    return ax


def group_lines(x: Data, y: Data, groups: Data, ax: Axes | None = None, jitter: float = 0) -> Axes:
    """Points coloured by group, each group with its own named least squares line.

    Rows whose group is blank are left out. A group in which x never changes gets no line.
    """
    table, heights = as_line_problem(x, y)
    members = pd.Categorical(groups).remove_unused_categories()
    as_line_problem(x, pd.notna(groups))  # groups must be row for row with x too
    ax = ax or panels()
    for name, color in zip(members.categories, itertools.cycle(GROUP_COLORS)):
        across, up = table.values[members == name, 0], heights[members == name]
        scatter(across, up, ax, color, jitter)
        if np.ptp(across) > 0:
            intercept, slope = fit_ols(across, up).params
            span = across.min() - jitter, across.max() + jitter
            line(slope, intercept, ax, str(name), color, span, zorder=3, path_effects=OUTLINE)
            ax.texts[-1].set_bbox({"fc": "white", "lw": 0, "pad": 1.5})
    return name_axes(ax, name_of(x), name_of(y))


def correlation_map(X: Data, ax: Axes | None = None, threshold: float = 0.5) -> Axes:
    """A heat map of the correlation of each pair of columns, in bold beyond ±``threshold``."""
    import seaborn as sns  # slow to load, so only the figures that use it do

    table = as_table(X)
    if len(table.names) < 2:
        raise ValueError("A correlation needs two columns, but X has one. Add another.")
    if constant := [table.names[j] for j in np.flatnonzero(np.ptp(table.values, axis=0) == 0)]:
        raise ValueError(f"A constant column has no correlation: {listed(constant)}. Drop it.")
    # Each pair once: the upper triangle repeats the lower, and the diagonal is all ones.
    pairs = pd.DataFrame(table.values, columns=table.names).corr().iloc[1:, :-1]
    repeats = np.triu(np.ones(pairs.shape, dtype=bool), k=1)
    shades = LinearSegmentedColormap.from_list("correlation", [style.OTHER, "white", style.DATA])
    ax = ax or panels(height=min(2 + 0.36 * len(pairs), 7))
    scale = {"label": "Correlation", "ticks": [-1, -0.5, 0, 0.5, 1]}
    sns.heatmap(pairs, mask=repeats, vmin=-1, vmax=1, cmap=shades, lw=1, cbar_kws=scale, ax=ax)
    for down, along in np.argwhere(~repeats):
        r = pairs.iat[down, along]
        ax.text(
            along + 0.5,
            down + 0.5,
            f"{round(r, 2) + 0:.2f}".replace("-", "−"),
            ha="center",
            va="center",
            size=min(9.5, 100 / len(pairs)),
            weight="bold" if abs(r) > threshold else "normal",
            color="white" if r > 0.8 else "black",
        )
    ax.set_xticks(np.arange(len(pairs)) + 0.5, pairs.columns, rotation=35, ha="right")
    ax.set_yticks(np.arange(len(pairs)) + 0.5, pairs.index, rotation=0)
    ax.tick_params(length=0)
    ax.grid(False)
    return ax


def coefficient_cloud(estimates: Data, truth: Data, ax: Axes | None = None) -> Axes:
    """A dot for each fit's pair of coefficients, around a cross at the true pair."""
    table, centre = as_table(estimates, "estimates"), as_vector(truth, "truth")
    _need_two_columns(table, "estimates")
    if len(centre) != 2:
        raise ValueError(f"truth needs two numbers, one for each column, not {len(centre)}.")
    ax = scatter(table.values[:, 0], table.values[:, 1], ax, style.MODEL)
    ax.axhline(0, color=style.ZERO, lw=1)
    ax.axvline(0, color=style.ZERO, lw=1)
    ax.plot(centre[0], centre[1], "P", color=style.BEST, ms=8, mec="white", mew=0.8)
    label(ax, "Truth", (centre[0], centre[1]), style.BEST, (12, 10))
    return name_axes(ax, *map(str, table.names))


def _grid(ax: Axes, name: str, values: Array, left: int, color: str, lit: Sequence[int]) -> None:
    """A named block of numbers, with the rows in ``lit`` shaded."""
    ax.text(left + values.shape[1] / 2, -0.25, name, ha="center", size=11, color=color)
    for (down, along), value in np.ndenumerate(values):
        fill = (color, 0.22 if down in lit else 0)
        ax.add_patch(Rectangle((left + along, down), 1, 1, fc=fill, ec=style.MUTED))
        ax.text(left + along + 0.5, down + 0.5, f"{value:g}", ha="center", va="center", size=11)


def _need_two_columns(table: Table, name: str) -> None:
    if len(table.names) != 2:
        raise ValueError(f"{name} has {len(table.names)} columns, but this figure needs two.")
