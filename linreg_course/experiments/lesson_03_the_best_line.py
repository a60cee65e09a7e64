"""Lesson 03."""

import numpy as np

from .. import fit_ols, load_housing, mse, plots
from .engine import Experiment, Pen, Reading, choice, slider


def line_by_eye() -> Experiment:
    """Fit a line to eight points by eye, with the square of each residual drawn."""
    x, y = np.array([3, 6, 4, 5, 2, 7, 9, 10]), np.array([2, 4, 3, 7, 2, 6, 8, 9])
    ax = plots.name_axes(plots.panels(height=4), "x", "y")
    ax.set(aspect="equal", xlim=(-4, 16), ylim=(-0.5, 10.5), xticks=range(-4, 17, 2))

    def frame(pen: Pen, slope: float, intercept: float) -> Reading:
        guess = slope * x + intercept
        for corners in zip(x, y, x - (y - guess), guess, strict=True):
            pen.boxes(*corners, color=plots.RESIDUAL, opacity=0.2)  # singly, so that overlaps show
        pen.segments(x, y, x, guess, width=2)
        pen.straight(slope, intercept)
        pen.dots(x, y)
        error = mse(y, guess)
        numbers = {
            "Line": f"ŷ = {slope:z.2f}x {'−' if intercept < 0 else '+'} {abs(intercept):.1f}",
            "Total area of the squares": f"{8 * error:.1f}",
            "MSE": f"{error:.2f}",
        }
        return Reading(numbers, reached=error < 1.2)

    return Experiment(
        ax,
        frame,
        title="Shrink the squares",
        goal="bring the MSE below 1.20.",
        controls={
            "slope": slider("Slope m", -0.5, 2, 0.02, value=0.2),
            "intercept": slider("Intercept c", -4, 8, 0.1, value=3),
        },
    )


def guess_correlation() -> Experiment:
    """Guess the correlation of two housing columns, by matching their cloud with a made-up one."""
    sample = load_housing().query("price < 2e6").iloc[::70]
    pairs = {
        "Area and price": ("sqft_living", "price"),
        "Area, and area above ground": ("sqft_living", "sqft_above"),
        "Year built and price": ("yr_built", "price"),
        "Latitude and price": ("lat", "price"),
        "Zip code and longitude": ("zipcode", "long"),
    }
    columns = sample[sorted({name for pair in pairs.values() for name in pair})]
    z = {name: ((c - c.mean()) / c.std(ddof=0)).to_numpy() for name, c in columns.items()}
    # What a fit leaves over is uncorrelated with its input, so a mixture has an exact correlation.
    u, noise = np.random.default_rng(3).normal(size=(2, len(sample)))
    v = fit_ols(u, noise).residuals.to_numpy()
    u, v = (u - u.mean()) / u.std(), v / v.std()

    axes = plots.panels(2, height=3.6)
    for ax, name in zip(
        axes, [f"{len(sample)} real sales", "A made-up cloud with your r"], strict=True
    ):
        ax.set(title=name, xlim=(-3.2, 4.8), ylim=(-3.2, 4.8), xticks=[], yticks=[])
    plots.name_axes(axes[0], "First column", "Second column")

    def frame(real: Pen, made_up: Pen, pair: tuple[str, str], guess: float) -> Reading:
        real.dots(z[pair[0]], z[pair[1]], size=5, opacity=0.7)
        made_up.dots(u, guess * u + np.sqrt(1 - guess**2) * v, plots.MODEL, size=5, opacity=0.7)
        r = np.corrcoef(z[pair[0]], z[pair[1]])[0, 1]
        close = abs(guess - r) <= 0.05
        numbers = {"Your r": f"{guess:z.2f}", "Real r": f"{r:z.2f}" if close else "hidden"}
        return Reading(numbers, close, "You are close." if 0.05 < abs(guess - r) < 0.2 else "")

    return Experiment(
        axes,
        frame,
        title="How closely do they follow a line?",
        goal="come within 0.05 of the real correlation.",
        controls={
            "pair": choice("Columns", pairs),
            "guess": slider("Your r", -1, 1, 0.05, value=-0.25),  # far from every answer
        },
    )
