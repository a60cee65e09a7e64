"""Lesson 13g."""

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from .._support.inputs import Array
from .engine import Experiment, Pen, Reading, choice, ladder, slider, switch

SAMPLES, SHOWN = 200, 50
GROUPS, SIZES, SCHOOL_SLOPE = [5, 10, 20, 50], [2, 5, 10, 20], 20
MEMORIES, MONTHS, RATE_SLOPE = [0, 0.3, 0.5, 0.7, 0.9, 0.97, 1], [50, 200, 800], -3


def fit_samples(x: Array, y: Array) -> tuple[Array, Array, Array]:
    """With one sample in each row: the slopes, their usual standard errors, and the pulls."""
    dx, dy = x - x.mean(axis=1, keepdims=True), y - y.mean(axis=1, keepdims=True)
    s_xx = np.sum(dx**2, axis=1)
    slopes = np.sum(dx * dy, axis=1) / s_xx
    e = dy - slopes[:, None] * dx
    usual = np.sqrt(np.sum(e**2, axis=1) / (x.shape[1] - 2) / s_xx)
    return slopes, usual, dx * e / s_xx[:, None]


def interval_panel(ax: Axes, truth: float, reach: float) -> None:
    ax.set(title=f"The first {SHOWN} intervals", xlim=(truth - reach, truth + reach))
    ax.set_ylim(-5, SHOWN + 1)
    ax.axvline(truth, color=plots.BEST, lw=1.5)
    plots.label(plots.name_axes(ax, "Slope", "Sample"), "True slope", (truth, -2.5), plots.BEST)


def draw_intervals(
    pen: Pen, slopes: Array, errors: Array, truth: float
) -> tuple[float, dict[str, str]]:
    """Returns the coverage of all the samples, and the numbers to show."""
    caught = np.abs(slopes - truth) <= 2 * errors
    for rows, color in [(caught, plots.MUTED), (~caught, plots.RESIDUAL)]:
        at = np.flatnonzero(rows[:SHOWN])
        low, high = slopes[at] - 2 * errors[at], slopes[at] + 2 * errors[at]
        pen.segments(low, at + 1, high, at + 1, color, width=2)
    numbers = {"Coverage": f"{caught.mean():.1%}", "Median margin": f"±{2 * np.median(errors):.2f}"}
    return caught.mean(), numbers


def counties() -> tuple[Array, Array, Array]:
    """By sample, zip code and sale: the school score, the shared noise, and each sale's own."""
    random, shape = np.random.default_rng(6), (SAMPLES, GROUPS[-1])
    score, shared = random.normal(size=(2, *shape, 1))
    return 5 + 1.5 * score, 50 * shared, 50 * random.normal(size=(*shape, SIZES[-1]))


def alike_neighbours() -> Experiment:
    """Make the sales in a zip code more alike, and count the intervals that hold the truth."""
    score, shared, own = counties()
    left, right = axes = plots.panels(2, height=3.5)
    left.set(title="One sample: a column for each zip code", xlim=(0, 10), ylim=(250, 750))
    plots.name_axes(left, "School score", "Price (thousands of dollars)")
    interval_panel(right, SCHOOL_SLOPE, 35)

    def frame(sales: Pen, ranges: Pen, alike: int, groups: int, size: int, kind: str) -> Reading:
        share, n = alike / 100, groups * size
        noise = share**0.5 * shared[:, :groups] + (1 - share) ** 0.5 * own[:, :groups, :size]
        x = np.repeat(score[:, :groups, 0], size, axis=1)
        y = 400 + SCHOOL_SLOPE * x + noise.reshape(SAMPLES, n)
        slopes, errors, pulls = fit_samples(x, y)
        if kind == "Clustered":
            totals = pulls.reshape(SAMPLES, groups, size).sum(axis=2)
            errors = np.sqrt(np.sum(totals**2, axis=1) * groups / (groups - 1) * (n - 1) / (n - 2))
        sales.dots(x[0, :400], y[0, :400], size=4, opacity=0.6)
        sales.straight(SCHOOL_SLOPE, 400, plots.BEST, width=1.5)
        coverage, numbers = draw_intervals(ranges, slopes, errors, SCHOOL_SLOPE)
        note = "Purple intervals miss." + " Only 400 sales of the sample are shown." * (n > 400)
        return Reading(numbers, alike >= 50 and size >= 10 and coverage >= 0.92, note)

    return Experiment(
        axes,
        frame,
        title=f"{SAMPLES} samples, each with a 95% interval",
        goal="cover 92% or more, with at least 50% shared noise and 10 sales in each zip code.",
        controls={
            "alike": slider("Shared noise (%)", 0, 100, 10, value=0),
            "groups": ladder("Zip codes", GROUPS, 20),
            "size": ladder("Sales in each", SIZES, 10),
            "kind": choice("Standard error", ["Usual", "Clustered"]),
        },
    )


def histories() -> Array:
    """By memory, then interest rate or noise, then sample and month."""
    steps = np.random.default_rng(9).normal(size=(MONTHS[-1], 1, 2, SAMPLES))
    values, memory = steps.repeat(len(MEMORIES), axis=1), np.reshape(MEMORIES, (-1, 1, 1))
    for month in range(1, len(values)):
        values[month] += memory * values[month - 1]
    return np.moveaxis(values, 0, -1).copy()


def longer_memory() -> Experiment:
    """Give two series a longer memory, and count the intervals that hold the true slope."""
    made = dict(zip(MEMORIES, histories(), strict=True))
    left, right = axes = plots.panels(2, height=3.5)
    left.set(title="One sample, standardised", xlim=(0, 100), ylim=(-4, 12), yticks=[])
    plots.name_axes(left, "Time (% of the months)")
    interval_panel(right, RATE_SLOPE, 8)

    def frame(
        lines: Pen, ranges: Pen, memory: float, months: int, kind: str, changes: bool
    ) -> Reading:
        x, noise = np.diff(made[memory][..., :months]) if changes else made[memory][..., :months]
        slopes, errors, pulls = fit_samples(x, RATE_SLOPE * x + 5 * noise)
        lags, note = round(months**0.5), "Purple intervals miss."
        if kind == "Newey-West":
            so_far = np.pad(pulls, ((0, 0), (lags + 1, lags))).cumsum(axis=1)
            totals = so_far[:, lags + 1 :] - so_far[:, : -lags - 1]
            errors = np.sqrt(np.sum(totals**2, axis=1) / (lags + 1))
            note += f" Newey-West uses {lags} lags."
        for name, one, level, color in [
            ("Interest rate", x[0], 7.5, plots.DATA),
            ("Noise in the price", noise[0], -0.5, plots.RESIDUAL),
        ]:
            heights = level + (one - one.mean()) / one.std()
            lines.line(np.linspace(0, 100, len(one)), heights, color, width=1)
            lines.label(name + ": changes" * changes, 0, level + 3.8, color)
        coverage, numbers = draw_intervals(ranges, slopes, errors, RATE_SLOPE)
        return Reading(numbers, memory == 1 and coverage >= 0.9, note)

    return Experiment(
        axes,
        frame,
        title=f"{SAMPLES} samples, each with a 95% interval",
        goal="with a memory of 1, cover 90% or more.",
        controls={
            "memory": ladder("Memory", MEMORIES, 0.7),
            "months": ladder("Months", MONTHS, 200),
            "kind": choice("Standard error", ["Usual", "Newey-West"]),
            "changes": switch("Fit the changes"),
        },
    )
