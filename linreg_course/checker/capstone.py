"""The capstone's exam: the Ames sales that a model is given, and the marks for its predictions.

Anyone can load the real held-out prices, so they play no part. The houses to be priced are made up,
and their prices follow from the training rows alone. There is nothing to look up.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._support.inputs import Array
from .._support.money import dollars
from ..datasets import load_ames
from ..metrics import mae
from ..preparing import split


class Tier(NamedTuple):
    limit: int  # the largest MAE that earns it, in dollars
    idea: str  # one way to get there from the tier below


TIERS = (  # each is worth one more mark
    Tier(35_000, "start with a fit on `area` and `Overall.Qual`"),
    Tier(25_000, "fit log price on log area and quality, and add `Year.Built` and `Total.Bsmt.SF`"),
    Tier(21_000, "add `Overall.Cond`, `Garage.Cars` and log `Lot.Area` to a model of log price"),
    Tier(18_000, "add dummies for `Neighborhood`, along with `BsmtFin.SF.1` and `Fireplaces`"),
)
SLUMP = 0.8  # every price is multiplied by this, so a model that was fitted beforehand is far off
LUCKY = 160  # a seed with which models do about as well as on the real held-out sales
PARTS = {  # the areas that add up to another
    "area": ["X1st.Flr.SF", "X2nd.Flr.SF", "Low.Qual.Fin.SF"],
    "Total.Bsmt.SF": ["BsmtFin.SF.1", "BsmtFin.SF.2", "Bsmt.Unf.SF"],
}
LARGEST_LOG = 30  # no house costs so little, and no logarithm of a price is so large
LARGEST_PRICE = 1e9


@cache
def _exam() -> tuple[pd.DataFrame, pd.DataFrame, Array]:
    """The training rows, the houses to be priced, and their prices."""
    train, held_out = split(load_ames())
    houses = _made_up_houses(held_out.drop(columns="price"))
    return train, houses, _made_up_prices(train, houses)


def _made_up_houses(real: pd.DataFrame) -> pd.DataFrame:
    """Houses like the real ones, with other sizes and other numbers, in another order."""
    houses = real.copy()
    chance = np.random.RandomState(0)  # whose numbers are the same in every version of NumPy
    for names in [*PARTS.values(), ["Lot.Area"], ["Garage.Area"]]:
        factor = np.exp(chance.uniform(-0.1, 0.1, len(real)))
        houses[names] = real[names].mul(factor, axis=0).round().astype(real[names].dtypes)
    for total, names in PARTS.items():
        houses[total] = houses[names].sum(axis=1, skipna=False)
    houses["Order"] = real.groupby("Yr.Sold")["Order"].transform(chance.permutation)
    houses["PID"] += 1
    return houses.iloc[chance.permutation(len(real))].set_axis(real.index)


def _values(train: pd.DataFrame, houses: pd.DataFrame) -> Array:
    """The log price of each row of both tables, by ridge on every column and on bumps."""
    from scipy.spatial.distance import cdist  # in a browser, scipy is a large download

    both, known = pd.concat([train, houses]).drop(columns=["price", "Order", "PID"]), len(train)
    y = np.log(train["price"].to_numpy(dtype=float))
    numbers = both.select_dtypes("number").fillna(0)
    labels = pd.get_dummies(both.drop(columns=numbers.columns), dtype=float)
    Z = np.column_stack([numbers, np.log(both[["area", "Lot.Area"]])])
    Z = (Z - Z.mean(axis=0)) / Z.std(axis=0)
    places = Z * np.corrcoef(Z[:known].T, y)[-1, :-1]
    distances = cdist(places, places[:known:4], "sqeuclidean")
    X = np.column_stack([Z, labels, 7 * np.exp(-2 * distances / distances.mean())])
    X -= X[:known].mean(axis=0)
    b = np.linalg.solve(X[:known].T @ X[:known] + 10 * np.eye(X.shape[1]), X[:known].T @ y)
    return (y.mean() + X @ b).round(6)


def _made_up_prices(train: pd.DataFrame, houses: pd.DataFrame) -> Array:
    """Each house's value, with the luck of a training sale of about that value."""
    fitted, value = np.split(_values(train, houses), [len(train)])
    by_value = np.argsort(fitted, kind="stable")
    luck = (np.log(train["price"].to_numpy(dtype=float)) - fitted)[by_value]
    near = np.searchsorted(fitted[by_value], value)
    near += np.random.RandomState(LUCKY).randint(-20, 20, len(houses))
    return np.exp(value + luck[near.clip(0, len(train) - 1)]).round(-2)


def inputs() -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """The one ``(train, new_houses)`` that every model is given."""
    train, houses, _ = _exam()
    return [(train.assign(price=SLUMP * train["price"]), houses)]


def rate(results: list[Any]) -> tuple[int, str]:
    """Marks and a message for a model's results on ``inputs()``, which may be any JSON values."""
    train, _, actual = _exam()
    try:
        guesses = _as_prices(results[0], len(actual)) / SLUMP
    except ValueError as fault:
        return 0, str(fault)
    error = round(mae(actual, guesses), -2)
    score, marks = f"Your MAE is {dollars(error)}", sum(error <= tier.limit for tier in TIERS)
    if marks == len(TIERS):
        return marks, (
            f"{score}: tier {marks}, the top one. To go further, look up your worst training "
            "misses, and ask what those sales have in common."
        )
    reached = f"{score}: " + (f"tier {marks} of {len(TIERS)}." if marks else "no tier yet.")
    if 1.1 < (ratio := np.median(guesses / actual)) < 1.4:
        return marks, (
            f"{reached} Your typical prediction is {ratio - 1:.0%} too high. The prices in the "
            f"argument `train` are {1 - SLUMP:.0%} lower than the real ones. Is your model, or a "
            "part of it, fitted outside the function? Do all the fitting inside, on that argument."
        )
    if error > mae(actual, train["price"].mean()):
        return 0, (
            f"{reached} That is worse than guessing the mean. Check that the predictions are in "
            "dollars and in the order of `new_houses`, and that both tables are prepared in the "
            "same way."
        )
    limit, idea = TIERS[marks]
    return marks, f"{reached} Tier {marks + 1} needs {dollars(limit)} or less. One idea: {idea}."


def _as_prices(result: Any, count: int) -> Array:
    prices = _as_numbers(result, count)
    if blanks := int(np.isnan(prices).sum()):
        raise ValueError(
            f"Blanks (NaN) stand for {blanks} of your {count} predictions. A new house may have a "
            "blank in a column that had none in training, or a category that training lacks. Give "
            "each a fallback, and take no logarithm of 0."
        )
    if np.abs(prices).max() > LARGEST_PRICE:
        raise ValueError(
            "Some predictions are infinite, or run to billions. Use `np.exp` only on a model of "
            "log price, prepare both tables in the same way, and drop columns that repeat others."
        )
    if np.ptp(prices) < 1e-6:
        raise ValueError(
            "You give every house the same price. That constant is a baseline, and the tiers need "
            "a model that uses the columns of `new_houses`."
        )
    typical = np.median(prices)
    if 1 < typical < LARGEST_LOG:
        raise ValueError(
            f"Your typical prediction is {typical:.0f}, which looks like the logarithm of a "
            "price. Go back to dollars with `np.exp`."
        )
    if typical < 1000:
        raise ValueError(
            "Your predictions are far too small to be dollars. If you scaled the price, or put it "
            "in thousands, undo that before you return them."
        )
    return prices


def _as_numbers(result: Any, count: int) -> Array:
    wanted = f"Return one price for each of the {count} rows of `new_houses`"
    if isinstance(result, dict):  # a Series arrives as its labels and its values
        result = result.get("values")
    if isinstance(result, str):
        raise ValueError(f"You return text. {wanted}, as numbers.")
    if isinstance(result, int | float):
        raise ValueError(f"You return a single number. {wanted}.")
    if not isinstance(result, list):
        raise ValueError(f"{wanted}, in an array, a list or a Series: not a model or a table.")
    values = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in result]
    if any(isinstance(value, list | dict) for value in values):
        raise ValueError(f"Your result has the wrong shape. {wanted}, in one flat column.")
    if len(values) != count:
        advice = "Fill in their blanks, and drop none."
        if len(values) > count:
            advice = "Did you predict for `train`?"
        raise ValueError(f"Your result has length {len(values):,}. {wanted}. {advice}")
    if any(isinstance(value, str) for value in values):
        raise ValueError("Some predictions are text. Return plain numbers, without `lc.dollars`.")
    # JSON's whole numbers can be too large for a float.
    limit = 2 * LARGEST_PRICE
    return np.array([np.nan if v is None else min(max(v, -limit), limit) for v in values], float)
