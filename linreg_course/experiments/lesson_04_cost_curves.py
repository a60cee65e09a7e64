"""Lesson 04. Lesson 05 shares its 30 sales, their cost map and the path across it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .. import cyclic_search, dollars, fit_ols, load_housing, plots
from .._support.inputs import Array
from ..cost import Bowl
from .engine import Experiment, Handle, Pen, Reading, slider, steps, switch

CEILING = 1_129_575
SLOPES, INTERCEPTS = (0, 420), (-400_000, 500_000)


def linked_costs() -> Experiment:
    """One line, seen three ways: among the sales, on a cost curve and on the contour map."""
    area, price = capped_sales()
    x, y = area.to_numpy(float), price.to_numpy(float)
    bowl, slopes = Bowl.of(x[:, None], y), np.linspace(*SLOPES, 85)

    upper, lower, right = axes = three_panels()
    sales_panel(area, price, upper)
    plots.name_axes(lower, "Slope m ($)", "Cost J (billions)").set(xlim=SLOPES, ylim=(0, 400))
    plots.cost_contours(area, price, SLOPES, INTERCEPTS, right).set_title("Press or drag here")

    def frame(sold: Pen, curve: Pen, contours: Pen, slope: int, intercept: int) -> Reading:
        cost = float(bowl.cost(np.array([intercept, slope], float)))
        sold.segments(x, y, x, slope * x + intercept, width=1.2)
        sold.straight(slope, intercept)

        costs = bowl.cost(np.column_stack([np.full_like(slopes, intercept), slopes]))
        lowest = np.mean(x * (y - intercept)) / np.mean(x**2)
        curve.line(slopes, costs / 1e9, plots.RESIDUAL)
        curve.dots(lowest, bowl.cost(np.array([intercept, lowest])) / 1e9, plots.ZERO, size=7)
        curve.dots(slope, min(cost / 1e9, 400), plots.MODEL, size=11)
        if cost > 400e9:
            curve.label("Above the top", slope, 400, plots.MODEL, (-10, -12))

        contours.segments(SLOPES[0], intercept, SLOPES[1], intercept, width=1.6)
        contours.dots(lowest, intercept, plots.ZERO, size=7)
        draw_path(contours, np.array([[intercept, slope]], float))
        numbers = {
            "Line": line_text(intercept, slope),
            "Cost J": f"{cost / 1e9:,.1f} billion",
            "RMSE": rmse_text(cost),
            "Best slope for this c": f"{lowest:.1f}",
        }
        note = "The curve is the map cut along the purple line. The black dot is its lowest point."
        return Reading(numbers, intercept >= 200_000 and cost < 180_000**2, note)

    return Experiment(
        axes,
        frame,
        title="A line among the sales is a point on the curve, and a point on the map",
        goal="with an intercept of $200,000 or more, bring the RMSE below $180,000.",
        controls={
            "slope": slider("Slope m ($)", *SLOPES, 2, value=100),
            "intercept": slider("Intercept c ($)", *INTERCEPTS, 5000, value=-100_000),
        },
        handles=[Handle(x="slope", panel=1), Handle(x="slope", y="intercept", panel=2)],
    )


def step_through_cycles() -> Experiment:
    """The cyclic search, one move at a time, rounded as in the lesson's search by hand."""
    x, y = capped_sales()
    search, best = cyclic_search(x, y, 0.1, 1), fit_ols(x, y).params.iloc[0]
    path, errors = search.path[1:], np.sqrt(search.costs[1:])  # from the first best slope
    cycles, last = np.arange(1, len(path) + 1) / 2, len(path) - 1

    upper, lower, right = axes = three_panels()
    plots.name_axes(upper, y="RMSE ($)").set(xlim=(0, cycles[-1] + 1), ylim=(0, 200_000))
    plots.name_axes(lower, "Cycle", "Intercept c ($)").set(xlim=upper.get_xlim(), ylim=(-4e3, 7e4))
    lower.axhline(best, color=plots.BEST, lw=1, ls="--")
    plots.label(lower, "Best", (0, best), plots.BEST, (4, 2))
    plots.cost_contours(x, y, (200, 242), (-8000, 72_000), right, heights=False)

    def frame(error: Pen, intercept: Pen, contours: Pen, move: int) -> Reading:
        so_far, (c, m) = slice(move + 1), path[move]
        for pen, values in [(error, errors), (intercept, path[:, 0])]:
            pen.line(cycles[so_far], values[so_far])
            pen.dots(cycles[move], values[move], plots.MODEL)
        if move % 2:
            contours.line(m, contours.ylim, plots.RESIDUAL, width=1.2, dashed=True)
            note = f"The slope was held at {m:.1f}, and the intercept moved to suit it."
        else:
            contours.line(contours.xlim, c, plots.RESIDUAL, width=1.2, dashed=True)
            note = f"The intercept was held at {dollars(c)}, and the slope moved to suit it."
        if move == last:
            note = "Stopped: the next change of slope is so small that rounding removes it."
        draw_path(contours, path[so_far])
        numbers = {
            "Cycle": f"{move // 2 + 1}",
            "Line": line_text(c, m),
            "RMSE": dollars(errors[move]),
            "Intercept too low by": dollars(best - c),
        }
        return Reading(numbers, best - c < 1000, note)

    return Experiment(
        axes,
        frame,
        title="The search zigzags along the valley, long after the cost looks level",
        goal="bring the intercept within $1,000 of the best.",
        controls={"move": steps("Move", last, value=11)},
    )


def roll_downhill() -> Experiment:
    """Let a ball go on a curve with two valleys. It has no speed of its own: it only goes down."""
    curves = {
        False: np.polynomial.Polynomial([7, 1, -4, 0, 1]),
        True: np.polynomial.Polynomial([1, 0, 2]),
    }
    w, starts, last = np.linspace(-2.3, 2.3, 139), np.linspace(-2.2, 2.2, 89), 60
    rolls = {}  # for each curve, a row for each step and a column for each start
    for convex, curve in curves.items():
        places, tilt = [starts], curve.deriv()
        for _ in range(last):
            places.append(places[-1] - np.clip(0.035 * tilt(places[-1]), -0.06, 0.06))
        rolls[convex] = np.array(places)
    ax = plots.name_axes(plots.panels(height=3.5), "Parameter", "Cost J")
    ax.set(xlim=(-2.4, 2.4), ylim=(-1, 16))

    def frame(pen: Pen, start: float, convex: bool, step: int) -> Reading:
        curve, roll = curves[convex], rolls[convex][:, np.abs(starts - start).argmin()]
        trail, ends = roll[: step + 1], rolls[convex][-1]
        here, floor = curve(trail[-1]), curve(ends).min()
        pen.line(w, curve(w), plots.RESIDUAL)
        pen.dots(ends[0], floor, plots.BEST)
        pen.label("Global minimum", ends[0], floor, plots.BEST, (0, -18))
        draw_path(pen, np.column_stack([curve(trail), trail]), width=3)
        side = 1 if curve(start + 0.01) > curve(start) else -1
        pen.label("Start", start, curve(start), plots.MODEL, (-side * 12, 12))

        settled, deepest = abs(trail[-1] - roll[-1]) < 0.005, here - floor < 0.01
        note = "Still rolling."
        if settled:
            note = "At rest in the global minimum."
            if not deepest:
                note = "Stuck in a local minimum: from here, both ways lead up."
        numbers = {
            "Parameter": f"{trail[-1]:z.2f}",
            "Cost here": f"{here:.2f}",
            "Lowest cost": f"{floor:.2f}",
        }
        return Reading(numbers, settled and deepest and start > 0 and not convex, note)

    return Experiment(
        ax,
        frame,
        title="Press on the picture to choose where the ball starts",
        goal="with two valleys, reach the global minimum from a start above 0.",
        controls={
            "start": slider("Start at", -2.2, 2.2, 0.05, value=2.1),
            "step": steps("Time", last, value=last),
            "convex": switch("Convex curve"),
        },
        handles=[Handle(x="start")],
    )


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
