"""Lesson 07."""

import itertools
from collections.abc import Callable

import numpy as np
from scipy.special import ndtri  # the value that a given share of a normal curve lies below

from .. import (
    breusch_pagan,
    curvature,
    durbin_watson,
    fit_ols,
    jarque_bera,
    load_housing,
    plots,
    split,
)
from .._support.inputs import Array
from ..diagnosis.verdicts import INDEPENDENCE, LINEARITY, NORMALITY, VARIANCE
from ..ols import Fit
from .engine import Experiment, Handle, Pen, Reading, choice, ladder, leave_room, slider

TRANSFORMS: dict[str, Callable[[Array], Array]] = {
    "{}": lambda values: values,
    "{}²": np.square,
    "√{}": np.sqrt,
    "log {}": np.log,
}


def break_an_assumption() -> Experiment:
    """Break one assumption by degrees, and watch the plot and the test that reveal it."""
    left, right = axes = plots.panels(2, height=3.5)
    plots.name_axes(left, "x (the rows are in this order)", "y")
    left.set(title="A made-up table", xlim=(-0.3, 10.3), ylim=(-4, 20))
    leave_room(right).set_title("The plot that shows the problem")

    def frame(table: Pen, check: Pen, assumption: str, damage: int, n: int) -> Reading:
        x, y = _damaged_table(assumption, damage / 100, n)
        fit = fit_ols(x, y)
        intercept, slope = fit.params
        table.dots(x, y, size=5, opacity=0.75)
        table.straight(slope, intercept)
        _reveal(check, assumption, fit)
        numbers, p_value = _test(assumption, fit)
        numbers["p-value"] = f"{p_value:.3f}" if p_value >= 0.001 else "below 0.001"
        note = f"At 0.05, the test {'rejects' if p_value < 0.05 else 'does not reject'}."
        return Reading(numbers, damage >= 50 and p_value >= 0.05, note)

    return Experiment(
        axes,
        frame,
        title="One problem at a time",
        goal="do damage of 50% or more, without the test rejecting.",
        controls={
            "assumption": choice("Break", [LINEARITY, VARIANCE, NORMALITY, INDEPENDENCE]),
            "damage": slider("Damage (%)", 0, 100, 5, value=40),
            "n": ladder("Rows", [15, 30, 100, 300], 300),
        },
    )


def _damaged_table(assumption: str, damage: float, n: int) -> tuple[Array, Array]:
    """y = 2 + x + normal errors, with one assumption broken by a degree from 0 to 1."""
    random = np.random.default_rng(184)  # undamaged, its errors pass every test at every size
    x, errors = np.linspace(0, 10, n), random.normal(size=n)
    across = x / 5 - 1
    if assumption == LINEARITY:
        errors += 4 * damage * (across**2 - 1 / 3)
    elif assumption == VARIANCE:
        errors *= 1 + 0.95 * damage * across
    elif assumption == NORMALITY and damage:
        errors = np.exp(0.8 * damage * errors)
        errors = (errors - errors.mean()) / errors.std()
    elif assumption == INDEPENDENCE:
        kept = 0.9 * damage
        for i in range(1, n):
            errors[i] = kept * errors[i - 1] + (1 - kept**2) ** 0.5 * errors[i]
    return x, 2 + x + 1.5 * errors


def _reveal(pen: Pen, assumption: str, fit: Fit) -> None:
    e, fitted = fit.residuals.to_numpy(), fit.fitted.to_numpy()
    if assumption == NORMALITY:
        across, e = ndtri((np.arange(len(e)) + 0.5) / len(e)), np.sort(e / e.std())
        pen = pen.rescaled((-3.3, 3.3), "Expected if normal", (-4, 9), "Standardised residual")
    elif assumption == INDEPENDENCE:
        across, e = e[:-1], e[1:]
        pen = pen.rescaled((-6, 6), "Previous residual", (-6, 6), "Residual")
    else:
        across = fitted
        pen = pen.rescaled((0, 14), "Fitted value", (-9, 9), "Residual")
    pen.straight(assumption == NORMALITY, 0, plots.ZERO, width=1.2)
    pen.dots(across, e, plots.RESIDUAL, size=5, opacity=0.75)
    if assumption == LINEARITY:
        pen.line(*(values.reshape(5, -1).mean(axis=1) for values in (across, e)))


def _test(assumption: str, fit: Fit) -> tuple[dict[str, str], float]:
    """The test's statistic and the size of the fault, and then the p-value."""
    if assumption == LINEARITY:
        bend = curvature(fit)
        return {"RESET test": f"{bend.statistic:.2f}", "Bend": f"{bend.share:.1%}"}, bend.p_value
    if assumption == VARIANCE:
        cone = breusch_pagan(fit)
        sizes = {"Breusch-Pagan": cone.statistic, "Spread ratio": cone.spread_ratio}
        p_value = cone.p_value
    elif assumption == NORMALITY:
        shape = jarque_bera(fit.residuals.to_numpy())
        sizes, p_value = {"Jarque-Bera": shape.statistic, "Skewness": shape.skewness}, shape.p_value
    else:
        runs = durbin_watson(fit)
        sizes = {"Durbin-Watson": runs.statistic, "Autocorrelation": runs.autocorrelation}
        p_value = runs.p_value
    return {name: f"{value:z.2f}" for name, value in sizes.items()}, p_value


def choose_a_transform() -> Experiment:
    """Transform the area and the price of real houses, to straighten the bend and the cone."""
    train, _ = split(load_housing(), by="id")
    area, price = train["sqft_living"].to_numpy(float), train["price"].to_numpy(float)
    drawn = np.argsort(area, kind="stable")[30::60]  # evenly through the sizes
    bands = np.digitize(area, range(1000, 5001, 500))
    views = {}
    for x_name, y_name in itertools.product(TRANSFORMS, ["{}", "√{}", "log {}"]):
        x, y = TRANSFORMS[x_name](area / 1000), TRANSFORMS[y_name](price / 1000)
        fit = fit_ols(x, y)
        means = [np.bincount(bands, v) / np.bincount(bands) for v in (fit.fitted, fit.residuals)]
        sizes = curvature(fit).share, breusch_pagan(fit).spread_ratio
        views[x_name, y_name] = x[drawn], y[drawn], fit.params.to_numpy(), means, sizes

    axes = plots.panels(2, height=3.5)
    leave_room(axes[0]).set_title(f"{len(drawn)} of the training sales")
    leave_room(axes[1]).set_title("Residuals, with band means")

    def frame(sales: Pen, misses: Pen, area: str, price: str) -> Reading:
        x, y, (intercept, slope), means, (bend, ratio) = views[area, price]
        sales = sales.rescaled(_span(x), area.format("area"), _span(y), price.format("price"))
        sales.dots(x, y, size=5, opacity=0.7)
        sales.straight(slope, intercept)
        fitted = intercept + slope * x
        e = y - fitted
        misses = misses.rescaled(_span(fitted), "Fitted value", _span(np.append(e, -e)), "Residual")
        misses.straight(0, 0, plots.ZERO, width=1.2)
        misses.dots(fitted, e, plots.RESIDUAL, size=5, opacity=0.7)
        misses.line(means[0], means[1])
        numbers = {"Bend": f"{bend:.1%}", "Spread ratio": f"{ratio:.2f}"}
        note = "The lines and the numbers use all the training sales."
        if price != "{}":
            note += " With this target, the line no longer estimates the mean price."
        return Reading(numbers, bend < 0.01 and ratio < 1.2, note)

    return Experiment(
        axes,
        frame,
        title="Price (thousands of dollars) on area (thousands of sq ft)",
        goal="bring the bend below 1% and the spread ratio below 1.2.",
        controls={
            "area": choice("Input x", {name.format("area"): name for name in TRANSFORMS}),
            "price": choice("Target y", {name.format("price"): name for _, name in views}),
        },
    )


def _span(values: Array) -> tuple[float, float]:
    margin = 0.05 * np.ptp(values)
    return values.min() - margin, values.max() + margin


def drag_a_point() -> Experiment:
    """Drag one point among twelve others, and see how far it takes the line with it."""
    others = np.linspace(1, 8, 12)
    heights = 3 + 0.6 * others + np.random.default_rng(2).normal(size=12)
    intercept, slope = fit_ols(others, heights).params
    ax = plots.name_axes(plots.panels(height=3.7), "x", "y")
    ax.plot(others, heights, "o", color=plots.DATA, ms=5.5, mew=0)
    ax.axline((0, intercept), slope=slope, color=plots.MUTED, ls="--", label="Without your point")
    ax.plot([], [], color=plots.MODEL, label="With it")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, borderpad=0)
    ax.set(xlim=(-0.6, 30.6), ylim=(-1, 26))

    def frame(pen: Pen, x: float, y: float) -> Reading:
        across, up = np.append(others, x), np.append(heights, y)
        fit = fit_ols(across, up)
        (c, m), e = fit.params, fit.residuals.to_numpy()
        pen.segments(across, up, across, up - e, width=1.6)
        pen.straight(m, c)
        pen.dots(x, y, size=22, opacity=0.25)
        pen.dots(x, y)
        pen.label("Drag me", x, y, plots.DATA, (14 if x < 25 else -14, 14))
        cook, rank = fit.cooks_distance.iloc[-1], np.sum(np.abs(e[:-1]) > abs(e[-1]))
        numbers = {
            "Slope": f"{m:z.2f} (was {slope:.2f})",
            "Leverage": f"{fit.leverage.iloc[-1]:.2f}",
            "Residual": f"{e[-1]:z.2f}",
            "Cook's distance": f"{cook:.2f}",
        }
        return Reading(
            numbers, bool(cook > 1 and rank >= 3), f"Points with a larger miss: {rank} of 12."
        )

    return Experiment(
        ax,
        frame,
        title="How hard can one point pull?",
        goal="get Cook's distance above 1, while at least three other points have a larger miss.",
        controls={
            "x": slider("Its x", 0, 30, 0.25, value=6),
            "y": slider("Its y", 0, 25, 0.25, value=13),
        },
        handles=[Handle(x="x", y="y")],
    )
