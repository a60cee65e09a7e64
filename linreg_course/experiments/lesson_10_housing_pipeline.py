"""Lesson 10."""

from typing import Any

import numpy as np
import pandas as pd

from .. import dollars, housing_pipeline, load_housing, plots, split
from .engine import Experiment, Pen, Reading, choice, ladder, leave_room, slider, switch

HOUSE: dict[str, Any] = {
    "date": "2015-05-01", "zipcode": 98115, "lat": 47.685, "long": -122.295,
    "sqft_living": 2347, "sqft_above": 1847, "sqft_basement": 500, "sqft_lot": 6000,
    "bedrooms": 4, "bathrooms": None, "floors": 2, "grade": 9, "condition": 3,
    "waterfront": 0, "view": 0, "yr_built": 1985, "yr_renovated": 0,
    "sqft_living15": 2000, "sqft_lot15": 6000,
}  # fmt: skip
PLACES = {
    "Seattle, 98115": 98115, "Auburn, 98002": 98002, "Kent, 98042": 98042,
    "Renton, 98056": 98056, "Redmond, 98052": 98052, "Bellevue, 98004": 98004,
}  # fmt: skip
# For each control: the name of its bar, and the values that it can take.
TERMS: dict[str, tuple[str, list[int]]] = {
    "zipcode": ("Place", list(PLACES.values())),
    "sqft_above": ("Area above ground", sorted([*range(500, 6001, 100), HOUSE["sqft_above"]])),
    "sqft_basement": ("Basement", list(range(0, 2001, 100))),
    "grade": ("Grade", list(range(3, 14))),
    "bedrooms": ("Bedrooms", list(range(1, 8))),  # 8 could be blanked as too many for the area
    "yr_built": ("Age", list(range(1900, 2016, 5))),
    "waterfront": ("Waterfront", [0, 1]),
}


def price_a_house() -> Experiment:
    """Describe a house, and see the pipeline build up its price term by term."""
    train = split(load_housing(), by="id")[0]
    model = housing_pipeline().fit(train, train["price"])
    start, (terms, rest) = model[-1].intercept_, _terms(model, train)
    sold = {name: train[name].to_numpy() for name in [*TERMS, "sqft_living", "price"]}

    names = ["The average sale", *(name for name, _ in TERMS.values()), "All the rest"]
    rows = np.arange(len(names) + 1)
    ax = leave_room(plots.panels(height=3.3), y=False)
    ax.set_yticks(rows, [*names, "This house"])
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.grid(False, axis="y")

    def frame(blank: Pen, **house: int) -> Reading:
        sizes = np.array([start, *(terms[name][house[name]] for name in TERMS), rest])
        ends = np.cumsum(sizes)
        worth = ends[-1]
        right = next(top for top in [1.1e6, 2.2e6, 4.4e6] if ends.max() < 0.86 * top)
        pen = blank.rescaled((min(0, 1.1 * ends.min()), right), "Price ($)")
        pen.segments(ends, rows[:-1], ends, rows[1:], plots.MUTED, width=1)
        pen.segments(0, -1, 0, len(rows), plots.ZERO, width=1)
        for row, size, end in zip(rows.tolist(), [*sizes, worth], [*ends, worth], strict=True):
            color = plots.MODEL if row else plots.MUTED
            pen.boxes(end - size, row - 0.33, end, row + 0.33, color, 1 if size >= 0 else 0.35)
            sign = "+" if size > 0 and 0 < row < rows[-1] else ""
            text = sign + dollars(size, short=True).replace("-", "−")
            pen.label(text, max(end - size, end), row, offset=(5, 0))

        area = house["sqft_above"] + house["sqft_basement"]
        alike = (sold["zipcode"] == house["zipcode"]) & (sold["waterfront"] == house["waterfront"])
        alike &= abs(sold["sqft_living"] - area) <= area / 4
        for name in ["grade", "bedrooms"]:
            alike &= abs(sold[name] - house[name]) <= 1
        numbers = {
            "Predicted price": dollars(worth),
            "Training sales like it": f"{alike.sum():,}",
            "Their median price": dollars(np.median(sold["price"][alike]))
            if alike.any()
            else "none",
        }
        notes = ["Below zero: a sum of terms has no lower limit."] if worth < 0 else []
        if not alike.any():
            notes.append("No training sale is like this one: it is extrapolation.")
        return Reading(numbers, worth < 0, " ".join(notes))

    return Experiment(
        ax,
        frame,
        title="From the mean price to this house (pale bars subtract)",
        goal="describe a house that the model prices below zero.",
        controls={
            "zipcode": choice("Place", PLACES),
            "sqft_above": ladder("Above (sq ft)", TERMS["sqft_above"][1], HOUSE["sqft_above"]),
            "sqft_basement": _slider("Basement (sq ft)", "sqft_basement"),
            "grade": _slider("Grade", "grade"),
            "bedrooms": _slider("Bedrooms", "bedrooms"),
            "yr_built": _slider("Year built", "yr_built"),
            "waterfront": switch("Waterfront"),
        },
    )


def _slider(label: str, name: str) -> Any:
    first, second, *_, last = TERMS[name][1]
    return slider(label, first, last, second - first, HOUSE[name])


def _terms(model: Any, train: pd.DataFrame) -> tuple[dict[str, dict[int, float]], float]:
    """Each control's term at each of its values, and the sum of the terms that no control moves.

    No two controls share a column of the model, so one trip through the pipeline finds them all.
    """
    settings = [(name, value) for name, (_, values) in TERMS.items() for value in values]
    houses = pd.DataFrame([HOUSE | {name: value} for name, value in settings])
    houses["sqft_living"] = houses["sqft_above"] + houses["sqft_basement"]
    middles = train.groupby("zipcode")[["lat", "long"]].median()
    moved = houses["zipcode"] != HOUSE["zipcode"]
    houses.loc[moved, ["lat", "long"]] = middles.loc[houses.loc[moved, "zipcode"]].to_numpy()

    table = model[:-1].transform(houses) * model[-1].coef_
    owners = dict.fromkeys(["lat", "long", *table.filter(like="zip_group")], "zipcode")
    table = table.rename(columns=owners | {"age": "yr_built"}).T.groupby(level=0).sum().T
    terms: dict[str, dict[int, float]] = {name: {} for name in TERMS}
    for row, (name, value) in enumerate(settings):
        terms[name][value] = table.at[row, name]
    return terms, table.drop(columns=list(TERMS)).iloc[0].sum()
