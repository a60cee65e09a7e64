"""Lesson 02."""

import numpy as np
import pandas as pd

from .. import adjusted_r2, dollars, load_housing, mae, plots, r2, rmse, split
from ..housing.scoreboard import group_means
from .engine import Experiment, Handle, Pen, Reading, ladder, slider


def move_one_sale() -> Experiment:
    """Drag the price of one sale in ten, and watch MAE and RMSE."""
    sales = load_housing()
    ten = sales.head(10)
    guess, others = group_means(sales, ten, ["grade"]).to_numpy(), ten["price"].to_numpy()[:9]
    prices = np.arange(0, 3_000_001, 20_000)
    curves = pd.DataFrame(index=pd.Index(prices, name="Price of house 10 ($)"))
    for name, metric in [("MAE", mae), ("RMSE", rmse)]:
        curves[name] = [metric(np.append(others, price), guess) for price in prices]

    left, right = axes = plots.panels(2, height=3.5)
    houses = np.arange(1, 11)
    plots.misses(houses[:9], others, guess[:9], left)
    left.hlines(guess, houses - 0.35, houses + 0.35, plots.MODEL)
    left.set(title="Ten sales and their predictions", xticks=houses, ylim=(-1e5, 3.15e6))
    plots.name_axes(left, "House", "Price ($)")
    plots.curves(curves, right, "Error over all ten ($)").set_ylim(0)

    def frame(sold: Pen, errors: Pen, price: int) -> Reading:
        actual = np.append(others, price)
        absolute, root = mae(actual, guess), rmse(actual, guess)
        sold.segments(10, guess[9], 10, price)
        sold.dots(10, price, size=22, opacity=0.25)
        sold.dots(10, price)
        sold.label("Drag me", 10, price, plots.DATA, (-14, 16))
        errors.dots(price, [absolute, root], plots.ZERO)
        numbers = {
            "MAE": dollars(absolute),
            "RMSE": dollars(root),
            "RMSE ÷ MAE": f"{root / absolute:.2f}",
        }
        return Reading(numbers, reached=abs(root / absolute - 2) < 0.02)

    return Experiment(
        axes,
        frame,
        title="What one sale does to each metric",
        goal="find the price at which RMSE is twice MAE.",
        controls={"price": slider("House 10 sold for ($)", 0, 3_000_000, 20_000, value=400_000)},
        handles=[Handle(y="price")],
    )


def add_noise() -> Experiment:
    """Group the sales by coin tosses, and watch R² and adjusted R²."""
    train, test = (side[["price"]] for side in split(load_housing(), by="id"))
    random, sizes, most = np.random.default_rng(1), [100, 200, 500, 2000, 10_000], 8
    for side in (train, test):
        side["tosses"] = random.integers(0, 2**most, len(side))  # a binary digit for each coin

    def scores(n: int, coins: int) -> list[float]:
        few, unseen = (s.assign(group=s["tosses"] % 2**coins) for s in (train.head(n), test))
        guess, groups = group_means(few, few, ["group"]), few["group"].nunique()
        on_test = r2(unseen["price"], group_means(few, unseen, ["group"]))
        return [
            r2(few["price"], guess),
            adjusted_r2(few["price"], guess, groups - 1),
            on_test,
            groups,
        ]

    tables = {n: np.array([scores(n, coins) for coins in range(most + 1)]) for n in sizes}
    ax = plots.name_axes(plots.panels(height=3.4), "Coins tossed", "R²")
    ax.axhline(0, color=plots.ZERO, lw=1)
    ax.set(xlim=(-0.2, most + 1.4), xticks=range(most + 1), ylim=(-1.05, 1.05))
    names = ["Training R²", "Adjusted R²", "Test R²"]

    def frame(pen: Pen, coins: int, n: int) -> Reading:
        *now, groups = tables[n][coins]
        for j, (name, color) in enumerate(zip(names, plots.SERIES, strict=False)):
            pen.line(np.arange(coins + 1), tables[n][: coins + 1, j], color)
            pen.dots(coins, now[j], color)
            pen.label(
                name, coins, now[j], color, (10, 16 * (1 - sum(1 for v in now if v > now[j])))
            )
        numbers = {name: f"{value:z.2f}" for name, value in zip(names, now, strict=True)}
        return Reading({"Groups": f"{groups:.0f}", **numbers}, reached=now[0] > 0.7)

    return Experiment(
        ax,
        frame,
        title="A model built from coin tosses",
        goal="get the training R² above 0.7, with nothing but coins.",
        controls={
            "coins": slider("Coins", 0, most, 1, value=5),
            "n": ladder("Training sales", sizes, 500),
        },
    )
