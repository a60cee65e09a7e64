"""Lesson 11."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from .. import conformal_intervals, dollars, fit_ols, load_housing, plots, split
from .._support.inputs import Array
from ..housing.scoreboard import EIGHT_COLUMNS, logarithms
from .engine import Experiment, Pen, Reading, choice, ladder, steps, switch

SAMPLES, SAMPLE_SIZES = 100, [25, 100, 400, 1600, 6400]
EDGES = [0, 1000, 1500, 2000, 3000, 4000, np.inf]
SIZES = ["Under 1,000", "1,000–1,499", "1,500–1,999", "2,000–2,999", "3,000–3,999", "4,000 or more"]


def markets() -> dict[str, tuple[Array, Array, float]]:
    """For each market: areas and prices, with one row a sample, and the true slope."""
    train, random = split(load_housing(), by="id")[0], np.random.default_rng(11)
    rows = random.integers(len(train), size=(SAMPLES, SAMPLE_SIZES[-1]))
    area, price = (train[name].to_numpy(float)[rows] for name in ["sqft_living", "price"])
    line, noise = 100_000 + 250 * area, random.normal(size=area.shape)
    whole = fit_ols(train["sqft_living"], train["price"])
    return {
        "Invented: a pipe": (area, line + 100_000 * noise, 250),
        "Invented: a cone": (area, line + 75 * area * noise, 250),
        "Real sales": (area, price, whole.params["sqft_living"]),
    }


def fit_each_row(x: Array, y: Array) -> list[Array]:
    """Slopes, intercepts, and the usual and robust 95% margins: ``fit_ols`` on all at once."""
    n, dx, dy = x.shape[1], x - x.mean(axis=1)[:, None], y - y.mean(axis=1)[:, None]
    weights = dx / np.sum(dx**2, axis=1)[:, None]
    slopes = np.sum(weights * dy, axis=1)
    e, leverage = dy - slopes[:, None] * dx, 1 / n + weights * dx
    variances = [np.sum(e**2, axis=1)[:, None] / (n - 2), (e / (1 - leverage)) ** 2]
    margins = [stdtrit(n - 2, 0.975) * np.sqrt(np.sum(weights**2 * v, axis=1)) for v in variances]
    return [slopes, y.mean(axis=1) - slopes * x.mean(axis=1), *margins]


def draw_samples() -> Experiment:
    """Draw sample after sample, and count the intervals that include the true slope."""
    drawn = markets()
    fits = {
        (name, n): fit_each_row(x[:, :n], y[:, :n])
        for name, (x, y, _) in drawn.items()
        for n in SAMPLE_SIZES
    }
    left, right = axes = plots.panels(2, height=3.9)
    left.set(title="Each line, and the latest sample", xlim=(0, 6500), ylim=(-1e5, 2.5e6))
    plots.name_axes(left, "Living area (sq ft)", "Price ($)").locator_params(axis="x", nbins=4)
    right.set(title="Each slope's 95% interval", xlim=(50, 550), ylim=(-8, SAMPLES + 2))
    plots.name_axes(right, "Slope ($ a sq ft)", "Sample")

    def frame(lines: Pen, ranges: Pen, market: str, n: int, robust: bool, count: int) -> Reading:
        x, y, truth = drawn[market]
        ranges.segments(truth, -8, truth, SAMPLES + 2, plots.BEST, width=1.5)
        ranges.label("True slope", truth, -4, plots.BEST)
        if count == 0:
            return Reading(
                {"Include the true slope": "0 of 0"}, False, "Press Step to draw a sample."
            )
        slopes, intercepts, usual, hc3 = (values[:count] for values in fits[market, n])
        margins, places = hc3 if robust else usual, np.arange(1, count + 1)
        caught = np.abs(slopes - truth) <= margins
        lines.dots(x[count - 1, :n][:200], y[count - 1, :n][:200], size=4, opacity=0.6)
        lines.straight(slopes, intercepts, plots.MUTED, width=1, opacity=0.5)
        lines.straight(slopes[-1], intercepts[-1])
        for rows, color in [(caught, plots.MUTED), (~caught, plots.RESIDUAL)]:
            ends = (slopes - margins)[rows], (slopes + margins)[rows]
            ranges.segments(ends[0], places[rows], ends[1], places[rows], color, width=1.8)
        numbers = {
            "Latest slope": f"{dollars(slopes[-1])} a sq ft",
            "Median margin": f"±${np.median(margins):.2f}",
            "Include the true slope": f"{caught.sum()} of {count}",
        }
        note = "Purple intervals miss." + " Only 200 sales of the sample are shown." * (n > 200)
        return Reading(numbers, market == "Real sales" and caught.sum() >= 90, note)

    return Experiment(
        axes,
        frame,
        title="One market, many samples",
        goal="with real sales, make 90 of the 100 intervals include the true slope.",
        controls={
            "market": choice("Market", list(drawn)),
            "n": ladder("Sales a sample", SAMPLE_SIZES, 100),
            "robust": switch("Robust errors (HC3)"),
            "count": steps("Samples drawn", SAMPLES, SAMPLES),
        },
    )


def coverage_by_size() -> Experiment:
    """Choose a kind of interval and a level, and see which sizes of house it fails to cover."""
    train, test = split(load_housing(), by="id")
    fitting, calibration = split(train, by="id", seed=1)
    textbook = fit_ols(train[EIGHT_COLUMNS], train["price"])
    known, new = (logarithms(fitting, rows, EIGHT_COLUMNS) for rows in (calibration, test))
    known_size, size = (np.digitize(rows["sqft_living"], EDGES) - 1 for rows in (calibration, test))
    sold, places, levels = calibration["price"], np.arange(len(SIZES)), [50, 70, 80, 90, 95, 99]

    def each_method(level: float) -> dict[str, pd.DataFrame]:
        parts = [
            conformal_intervals(
                sold[known_size == j], known[known_size == j], new[size == j], level
            )
            for j in places
        ]
        return {
            "Textbook, in dollars": textbook.intervals(test, level),
            "Conformal: one margin": conformal_intervals(sold, known, new, level, "difference"),
            "Conformal: one ratio": conformal_intervals(sold, known, new, level),
            "Conformal: ratio by size": pd.concat(parts).loc[test.index],
        }

    tables = {level: each_method(level / 100) for level in levels}
    price, area = test["price"].to_numpy(), test["sqft_living"].to_numpy()
    shown = np.unique([np.abs(area - target).argmin() for target in range(500, 6001, 100)])

    left, right = axes = plots.panels(2, height=3.7)
    left.set(title="A test house for each 100 sq ft", xlim=(300, 6200), ylim=(-6e5, 4e6))
    left.axhline(0, color=plots.ZERO, lw=1)
    plots.name_axes(left, "Living area (sq ft)", "Price ($)").locator_params(axis="x", nbins=4)
    right.set(title="All test sales, by sq ft", xlim=(0, 100), ylim=(len(SIZES) - 0.5, -1.1))
    right.set_yticks(places, SIZES)
    plots.name_axes(right, "Coverage (%)").grid(False, axis="y")

    def frame(houses: Pen, bars: Pen, method: str, level: int) -> Reading:
        _, low, high = tables[level][method].to_numpy().T
        inside = (low <= price) & (price <= high)
        shares = 100 * np.bincount(size, inside) / np.bincount(size)
        width = float(np.median(high - low))
        houses.segments(area[shown], low[shown], area[shown], high[shown], plots.MODEL, opacity=0.4)
        for rows, color in [(inside[shown], plots.DATA), (~inside[shown], plots.RESIDUAL)]:
            houses.dots(area[shown][rows], price[shown][rows], color, size=6)
        bars.boxes(0, places - 0.33, shares, places + 0.33, plots.DATA, 0.35)
        bars.segments(level, -1.1, level, len(SIZES), plots.ZERO, width=1.2, dashed=True)
        bars.label("Promised", level, -0.75, offset=(-6, 0))
        for place, share in enumerate(shares):
            bars.label(f"{share:.0f}%", 0, place)
        numbers = {
            "Overall coverage": f"{inside.mean():.1%}",
            "Worst size": f"{shares.min():.1f}%",
            "Median width": dollars(width, short=True),
        }
        note = "Purple dots sold outside their interval."
        return Reading(numbers, shares.min() >= 85 and width < 450_000, note)

    return Experiment(
        axes,
        frame,
        title="The coverage that each size of house really gets",
        goal="cover at least 85% of every size, with a median width under $450k.",
        controls={
            "method": choice("Interval", list(tables[90])),
            "level": ladder("Promised level (%)", levels, 90),
        },
    )
