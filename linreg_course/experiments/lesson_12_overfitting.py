"""Lesson 12."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge, lasso_path
from sklearn.preprocessing import StandardScaler

from .. import dollars, load_housing, plots, rmse, split
from .._support.inputs import Array
from ..housing.scoreboard import EIGHT_COLUMNS
from .engine import Experiment, Handle, Pen, Reading, ladder, slider

DEGREES = np.arange(1, 13)
PENALTIES = [0, 0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100, 1000]


def few_and_others(rows: pd.DataFrame, n: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A sample of the sales, and the sales of every other house."""
    few = rows.sample(n, random_state=seed)
    return few, rows[~rows["id"].isin(few["id"])]


def degree_and_penalty() -> Experiment:
    """Bend a polynomial through 30 sales, and smooth it with a ridge penalty."""
    train, _ = split(load_housing(), by="id")
    few, others = few_and_others(train[train["sqft_living"].between(800, 4000)], 30, seed=0)
    area, grid, top = few["sqft_living"], np.linspace(800, 4000, 161), 400_000

    def powers(areas: pd.Series | Array) -> Array:
        return np.power.outer((np.asarray(areas) - area.mean()) / area.std(), DEGREES)

    scaler = StandardScaler().fit(powers(area))
    seen, unseen, along = (scaler.transform(powers(a)) for a in (area, others["sqft_living"], grid))
    curves, errors = {}, {penalty: np.empty((2, len(DEGREES))) for penalty in PENALTIES}
    for penalty in PENALTIES:
        for d in DEGREES:
            model = Ridge(len(few) * penalty, solver="svd").fit(seen[:, :d], few["price"])
            curves[int(d), penalty] = model.predict(along[:, :d])
            errors[penalty][0, d - 1] = rmse(few["price"], model.predict(seen[:, :d]))
            errors[penalty][1, d - 1] = rmse(others["price"], model.predict(unseen[:, :d]))

    left, right = axes = plots.panels(2, height=3.5, width_ratios=[3, 2])
    plots.scatter(area, few["price"], left).set(xlim=(750, 4050), ylim=(-2e5, 2.2e6))
    left.set(title="The 30 training sales", xticks=[1000, 2000, 3000, 4000])
    right.set(
        title="Every degree, at this λ", xlim=(0.5, 12.5), ylim=(0, top), xticks=[1, 4, 8, 12]
    )
    plots.name_axes(right, "Degree", "RMSE ($)")

    def frame(sold: Pen, scores: Pen, degree: int, penalty: float) -> Reading:
        sold.line(grid, curves[degree, penalty])
        _, held_out = now = errors[penalty][:, degree - 1]
        scores.segments(degree, 0, degree, top, plots.MUTED, width=1)
        for line, color in zip(errors[penalty], plots.SERIES, strict=False):
            scores.line(DEGREES, line, color)
            scores.dots(degree, line[degree - 1], color)
        ends = errors[penalty][:, 0]
        for name, end, color in zip(["Training", "Held out"], ends, plots.SERIES, strict=False):
            scores.label(name, 1, end, color, (2, 18 if end == ends.max() else -26))
        note = "The held-out error is off the top of the chart." if held_out > top else ""
        names = ["Training RMSE", "Held-out RMSE"]
        numbers = {name: dollars(error, short=True) for name, error in zip(names, now, strict=True)}
        return Reading(numbers, bool(degree == 12 and held_out < 245_000), note)

    return Experiment(
        axes,
        frame,
        title="A higher degree bends the curve, and a penalty smooths it",
        goal="at degree 12, get the held-out RMSE under $245k.",
        controls={
            "degree": slider("Degree", 1, 12, 1, value=9),
            "penalty": ladder("Penalty λ", PENALTIES, 0.0001),
        },
    )


def lasso_survivors() -> Experiment:
    """Raise the lasso's penalty, and watch eight columns leave the model."""
    train, _ = split(load_housing(), by="id")
    step, most = 10_000, 600_000
    penalties = np.arange(0, most + 1, step)

    def path(seed: int) -> tuple[Array, list[float]]:
        few, others = few_and_others(train, 300, seed)
        scaler, mean = StandardScaler().fit(few[EIGHT_COLUMNS]), few["price"].mean()
        seen, unseen = (scaler.transform(rows[EIGHT_COLUMNS]) for rows in (few, others))
        found = lasso_path(seen, few["price"] - mean, alphas=penalties[1:] / 2, tol=1e-12)[1]
        no_penalty = np.linalg.lstsq(seen, few["price"] - mean)[0]
        slopes = np.column_stack([no_penalty, found[:, ::-1]])  # found has the largest one first
        return slopes, [rmse(others["price"], mean + unseen @ b) for b in slopes.T]

    paths = {sample: path(seed=sample - 1) for sample in range(1, 6)}
    span, places = (-150_000, 300_000), np.arange(len(EIGHT_COLUMNS))
    left, right = axes = plots.panels(2, height=3.5, width_ratios=[5, 4])
    left.axhline(0, color=plots.ZERO, lw=1)
    left.set(title="One line for each column", xlim=(-step, most), ylim=span)
    left.locator_params(axis="x", nbins=4)
    plots.name_axes(left, "Penalty λ ($)", "Coefficient ($)")
    right.axvline(0, color=plots.ZERO, lw=1)
    right.set(title="At this λ (grey: at 0)", xlim=span, ylim=(7.6, -0.6))
    right.set_yticks(places, EIGHT_COLUMNS)
    right.set_xticks([0, 100_000, 200_000])
    plots.name_axes(right, "Coefficient ($)")

    def frame(lines: Pen, bars: Pen, penalty: int, sample: int) -> Reading:
        slopes, errors = paths[sample]
        at = penalty // step
        now, kept = slopes[:, at], slopes[:, at] != 0
        lines.line(penalties, slopes[~kept], plots.MUTED, width=1.4)
        lines.line(penalties, slopes[kept], width=1.8)
        lines.segments(penalty, span[0], penalty, span[1], plots.ZERO, width=1)
        lines.dots(penalty, now[kept], plots.MODEL)
        bars.boxes(0, places - 0.36, slopes[:, 0], places + 0.36, plots.MUTED, opacity=0.45)
        bars.boxes(0, places - 0.2, now, places + 0.2)
        numbers = {
            "Columns kept": f"{kept.sum()}",
            "Held-out RMSE": dollars(errors[at], short=True),
        }
        names = ", ".join(np.array(EIGHT_COLUMNS)[kept])
        note = f"Kept: {names}." if names else "Only the intercept is left: this is the mean model."
        return Reading(numbers, bool(kept.sum() == 4), note)

    return Experiment(
        axes,
        frame,
        title="The lasso removes columns one by one",
        goal="keep exactly four columns. Are they the same four in every sample?",
        controls={
            "penalty": slider("Penalty λ ($)", 0, most, step, value=40_000),
            "sample": slider("Sample of 300 sales", 1, len(paths), 1, value=1),
        },
        handles=[Handle(x="penalty")],
    )
