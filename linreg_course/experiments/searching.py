"""What lessons 04 and 05 share: the 30 sales, the map of their cost, and a path across it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .. import dollars, load_housing, plots
from ..inputs import Array
from .engine import Pen

CEILING = 1_129_575
SLOPES, INTERCEPTS = (0, 420), (-400_000, 500_000)


def capped_sales(count: int | None = 30) -> tuple[pd.Series, pd.Series]:
    """The areas and the capped prices of the first sales, or of all of them."""
    sales = load_housing()[:count]
    return sales["sqft_living"], sales["price"].clip(upper=CEILING)


def three_panels() -> list[Axes]:
    """Two small panels on the left, one above the other, and a large one for the map."""
    blank = plots.panels(height=3.9)
    figure = blank.figure
    blank.remove()
    named = figure.subplot_mosaic("AC;BC", width_ratios=[2, 3])
    return [named[name] for name in "ABC"]


def sales_panel(x: pd.Series, y: pd.Series, ax: Axes, color: str = plots.DATA) -> Axes:
    plots.scatter(x, y, ax, color).set(xlim=(0, 5700), ylim=(-100_000, 1_400_000))
    ax.set(xticks=[0, 2000, 4000], yticks=[0, 500_000, 1_000_000])
    return ax


def draw_path(pen: Pen, path: Array, color: str = plots.MODEL, width: float = 1.8) -> None:
    """Rows of (intercept, slope), from a hollow dot at the start to a glowing one at the end."""
    c, m = path.T
    near = np.abs(m - m[0]) < 20 * np.ptp(pen.xlim)  # further out, the pen would bend the path
    pen.line(m[near], c[near], color, width, opacity=0.75)
    pen.dots(m, c, color, size=width + 3)
    pen.dots(m[0], c[0], color, size=12)
    pen.dots(m[0], c[0], "white", size=7)
    pen.dots(m[-1], c[-1], color, size=22, opacity=0.25)
    pen.dots(m[-1], c[-1], color, size=9)
    if not (pen.xlim[0] <= m[-1] <= pen.xlim[1] and pen.ylim[0] <= c[-1] <= pen.ylim[1]):
        pen.label("Off the map", pen.xlim[1], pen.ylim[0], color, (-6, 12))


def rmse_text(cost: float) -> str:
    """A cost as an RMSE in dollars, which stays readable when a descent explodes."""
    return dollars(np.sqrt(cost)) if cost < 1e18 else "over $1 billion"


def line_text(intercept: float, slope: float) -> str:
    if max(abs(intercept), abs(slope) * 1000) > 1e7:
        return "far off the map"
    return f"{slope:z,.1f}x {'−' if intercept < 0 else '+'} {abs(intercept):,.0f}"
