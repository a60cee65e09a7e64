"""Lesson 01."""

import numpy as np

from .. import dollars, load_housing, mae, plots, residuals, split
from ..housing.scoreboard import group_means
from .engine import Experiment, Handle, Pen, Reading, choice, slider


def one_guess() -> Experiment:
    """Slide one guess for every house."""
    column = load_housing()["price"]
    price = column.to_numpy(float)
    ax = plots.histogram(column[column < 1_500_000], plots.panels(height=3.2), bins=60)
    ax.set_xlim(0, 1_500_000)
    best = mae(price, np.median(price))

    def frame(pen: Pen, guess: int) -> Reading:
        top = pen.ylim[1]
        pen.boxes(0, 0, guess, top, opacity=0.08)
        pen.segments(guess, 0, guess, top, plots.MODEL)
        pen.label("Your guess", guess, top, plots.MODEL)
        miss = mae(price, guess)
        numbers = {
            "Sold for less": f"{(price < guess).mean():.0%}",
            "Mean residual": dollars(residuals(price, guess).mean()),
            "Average miss": dollars(miss),
        }
        return Reading(numbers, reached=miss < best + 200)

    return Experiment(
        ax,
        frame,
        title="One guess for every house (sales up to $1.5M are drawn; all are scored)",
        goal="make the average miss as small as it can be.",
        controls={"guess": slider("Guess ($)", 0, 1_500_000, 10_000, value=800_000)},
        handles=[Handle(x="guess")],
    )


def group_by() -> Experiment:
    """Choose the column to group by, and compare the training sales with the test sales."""
    sides = split(load_housing(), by="id")
    columns = ["bedrooms", "condition", "view", "yr_built", "grade", "zipcode", "sqft_living", "id"]
    prices = [side["price"].to_numpy(float) for side in sides]
    guesses = {c: [group_means(sides[0], s, [c]).to_numpy() for s in sides] for c in columns}
    misses = {c: list(map(mae, prices, guesses[c])) for c in columns}
    groups = sides[0][columns].nunique()

    axes = plots.panels(2, height=3.5, sharex=True, sharey=True)
    for ax, name in zip(axes, ["training", "test"], strict=True):
        plots.line(1, 0, ax, color=plots.ZERO, span=(0, 2e6), lw=1)
        plots.label(ax, "Perfect", (1.7e6, 1.7e6), offset=(8, -2))
        ax.set(title=f"400 of the {name} sales", xlim=(0, 2.1e6), ylim=(0, 2.1e6))
        plots.name_axes(ax, "Predicted price ($)", "Actual price ($)").label_outer()

    def frame(*pens: Pen, column: str) -> Reading:
        for pen, guess, price in zip(pens, guesses[column], prices, strict=True):
            pen.dots(guess[:400], price[:400], size=4, opacity=0.6)
        on_train, on_test = misses[column]
        numbers = {
            "Groups": f"{groups[column]:,}",
            "Average miss, training": dollars(on_train),
            "Average miss, test": dollars(on_test),
        }
        too_good = on_train < 0.9 * on_test
        note = "Much better on the sales that it has seen: it is memorising." if too_good else ""
        return Reading(numbers, on_test == min(test for _, test in misses.values()), note)

    return Experiment(
        axes,
        frame,
        title="Every house in a group gets the same prediction",
        goal="find the column with the smallest miss on the test sales.",
        controls={"column": choice("Group by", columns)},
    )
