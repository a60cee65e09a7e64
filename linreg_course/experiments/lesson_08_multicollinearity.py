"""Lesson 08."""

import numpy as np

from .. import dollars, fit_ols, load_housing, plots, split, vif
from .engine import Experiment, Pen, Reading, ladder, switch


def overlapping_columns() -> Experiment:
    """Make two columns more alike, and watch the coefficients and predictions of many samples."""
    random, samples, sizes = np.random.default_rng(8), 200, [50, 100, 200, 500, 1000, 2000, 5000]
    # Each sample's noise is fitted once, to a constant and two unrelated columns, shared and own.
    # Any pair of floors is a mixture of those two, so its fit is the same fit written another way.
    X = random.normal(size=(samples, 3, sizes[-1]))
    X[:, 0] = 1
    noise = 50_000 * random.normal(size=(samples, sizes[-1], 1))
    fits = {
        n: np.linalg.solve(X[..., :n] @ X[..., :n].swapaxes(1, 2), X[..., :n] @ noise[:, :n])
        for n in sizes
    }
    jitter = random.uniform(-0.25, 0.25, samples)

    left, right = axes = plots.panels(2, height=3.6)
    left.set(title="Their coefficients", xlim=(-350, 750), ylim=(-350, 750))
    left.axhline(0, color=plots.ZERO, lw=1)
    left.axvline(0, color=plots.ZERO, lw=1)
    plots.name_axes(left, "Downstairs ($ a sq ft)", "Upstairs ($ a sq ft)")
    right.set(title="Their prices for two houses", xlim=(-0.6, 1.6), ylim=(180_000, 620_000))
    right.set_xticks([0, 1], ["Ordinary: 1,200\ndown, 1,200 up", "Unusual: 1,200\ndown, 800 up"])
    right.grid(False, axis="x")
    plots.name_axes(right, y="Predicted price ($)")

    def frame(slopes: Pen, prices: Pen, r: float, n: int) -> Reading:
        level, shared, own = fits[n][..., 0].T
        up = 200 + own / (250 * np.sqrt(1 - r**2))
        down = 200 + shared / 250 - r * (up - 200)
        ordinary, unusual = (400_000 + level + 200 * down + more * up for more in [200, -200])
        slopes.dots(down, up, plots.MODEL, size=4, opacity=0.6)
        slopes.dots(200, 200, plots.BEST, size=7)
        slopes.segments(200, 200, 420, 420, plots.BEST, width=1)
        slopes.label("Truth", 420, 420, plots.BEST, (4, 6))
        prices.dots([jitter, 1 + jitter], [ordinary, unusual], plots.MODEL, size=4, opacity=0.5)
        prices.line([[-0.4, 0.4], [0.6, 1.4]], [[480_000], [400_000]], plots.BEST, width=1.5)
        numbers = {
            "Spread of downstairs coefficient": f"{dollars(down.std(ddof=1))} a sq ft",
            "Spread of ordinary price": dollars(ordinary.std(ddof=1)),
            "Spread of unusual price": dollars(unusual.std(ddof=1)),
        }
        absurd = np.sum((down < 0) | (up < 0))
        note = f"{absurd} of the {samples} fits gave a floor a negative price." if absurd else ""
        return Reading(numbers, r >= 0.99 and down.std(ddof=1) < 25, note)

    return Experiment(
        axes,
        frame,
        title=f"{samples} samples from one market, with a dot for each fit",
        goal="with r at 0.99, bring the coefficient's spread below $25.",
        controls={
            "r": ladder(
                "Correlation r", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995], 0.9
            ),
            "n": ladder("Sales in a sample", sizes, 100),
        },
    )


def drop_columns() -> Experiment:
    """Switch columns off one by one, and watch the VIFs of the rest and the R² for price."""
    names = ["sqft_living", "sqft_above", "sqft_living15", "grade", "bathrooms", "bedrooms"]
    names += ["floors", "yr_built", "lat"]
    rows = split(load_housing(), by="id")[0][[*names, "price"]]
    # VIF and R² depend only on the correlations, and these twenty rows have exactly the same ones.
    half = np.linalg.cholesky(rows.corr()).T
    X, y = np.hsplit(np.vstack([half, -half]), [len(names)])
    before, places = vif(X).to_numpy(), np.arange(len(names))

    ax = plots.name_axes(plots.panels(height=3.3), "VIF (grey: with all nine columns)")
    ax.barh(places, before, height=0.66, color=plots.MUTED, alpha=0.3)
    ax.axvline(5, color=plots.ZERO, lw=1, ls="--")
    plots.label(ax, "Threshold", (5, len(names) - 1))
    ax.set_yticks(places, names)
    ax.set(xlim=(0, 9.2), ylim=(len(names) - 0.5, -0.5))
    ax.grid(False, axis="y")

    def frame(pen: Pen, **keep: bool) -> Reading:
        kept = np.array([keep[name] for name in names])
        for place in places[~kept].tolist():
            pen.segments(0, place, before[place], place, plots.MUTED, width=1)
            pen.label("dropped", before[place], place)
        if not kept.any():
            numbers = {"Columns": "0", "Largest VIF": "none", "R² for price": "0.000"}
            return Reading(numbers, False, "With no columns, every house gets the mean price.")
        factors, score = vif(X[:, kept]).to_numpy(), fit_ols(X[:, kept], y[:, 0]).r2
        for place, factor in zip(places[kept].tolist(), factors, strict=True):
            color = plots.MODEL if factor > 5 else plots.DATA
            pen.boxes(0, place - 0.33, factor, place + 0.33, color)
            pen.label(f"{factor:.2f}", factor, place, color)
        numbers = {
            "Columns": f"{kept.sum()}",
            "Largest VIF": f"{factors.max():.2f}",
            "R² for price": f"{score:.3f}",
        }
        return Reading(numbers, reached=factors.max() < 5 and score >= 0.6495)

    return Experiment(
        ax,
        frame,
        title="Drop one column, and the other VIFs change",
        goal="get every VIF under 5, with an R² of at least 0.650.",
        controls={name: switch(name, on=True) for name in names},
    )
