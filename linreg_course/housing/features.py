"""Turning raw sales into columns that a line can use."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._support.inputs import Data, as_vector, listed

MEASURES = [
    "bedrooms", "bathrooms", "sqft_living", "sqft_lot", "floors", "waterfront", "view",
    "condition", "grade", "sqft_above", "sqft_basement", "lat", "long", "sqft_living15",
    "sqft_lot15",
]  # fmt: skip
RAW_COLUMNS = ["date", *MEASURES, "yr_built", "yr_renovated", "zipcode"]
FEATURES = [*MEASURES, "age", "renovated", "years_since_renovation", "zipcode"]
SMALLEST_BEDROOM = 70  # square feet: a room of 7 by 10


def house_features(rows: pd.DataFrame | pd.Series | Mapping[str, Any]) -> pd.DataFrame:
    """Fix King County sales and add new columns. Each row is handled alone, so nothing can leak.

    ``rows`` is a table like ``load_housing()``, or one house as a dict or a Series. Columns that
    are not needed, such as ``id`` and ``price``, are left out. Blanks stay blank.

    ====================== ================================================================
    bedrooms, bathrooms    blank if 0; bedrooms also if each would have under 70 square feet
    age                    year of sale - yr_built, and at least 0
    renovated              1 if yr_renovated is above 0, otherwise 0
    years_since_renovation year of sale - yr_renovated, and at least 0; 0 if never renovated
    ====================== ================================================================

    >>> from linreg_course import load_housing
    >>> house = house_features(load_housing().loc[1])  # built 1951, renovated 1991, sold 2014
    >>> house[["age", "renovated", "years_since_renovation"]]
        age  renovated  years_since_renovation
    1  63.0        1.0                    23.0
    """
    table = _as_sales(rows)
    table = table.assign(zipcode=_zip_codes(table["zipcode"]))
    year = _year_of_sale(table["date"])
    house = pd.DataFrame({name: _numbers(table[name]) for name in RAW_COLUMNS if name != "date"})

    too_many = house["bedrooms"] * SMALLEST_BEDROOM > house["sqft_living"]
    house["bedrooms"] = house["bedrooms"].mask((house["bedrooms"] == 0) | too_many)
    house["bathrooms"] = house["bathrooms"].mask(house["bathrooms"] == 0)

    renovation = house["yr_renovated"]
    house["age"] = (year - house["yr_built"]).clip(lower=0)
    house["renovated"] = (renovation > 0).astype(float).mask(renovation.isna())
    house["years_since_renovation"] = (year - renovation).clip(lower=0).mask(renovation <= 0, 0)
    return house[FEATURES].set_axis(table.index)


def _as_sales(rows: Data) -> pd.DataFrame:
    if isinstance(rows, Mapping):
        rows = pd.DataFrame(rows if any(np.ndim(value) for value in rows.values()) else [rows])
    elif isinstance(rows, pd.Series):
        rows = pd.DataFrame([rows])
    if not isinstance(rows, pd.DataFrame):
        raise ValueError("The houses need named columns. Give a DataFrame, or a dict for one.")
    if missing := [name for name in RAW_COLUMNS if name not in rows]:
        raise ValueError(
            f"The houses lack {listed(missing)}. Add what is missing; "
            "where a value is not known, leave it blank (None or NaN)."
        )
    if repeated := [name for name in RAW_COLUMNS if list(rows).count(name) > 1]:
        raise ValueError(f"There is more than one column called {listed(repeated)}. Keep one.")
    if rows.empty:
        raise ValueError("There are no houses. Check any filter that you applied.")
    return rows


def _numbers(column: pd.Series) -> pd.Series:
    """The column as floats, checked like any other input except that it may have blanks."""
    known = column.notna().to_numpy()
    filled = column if known.all() else column.astype(object).where(known, 0)
    return pd.Series(as_vector(filled, "rows")).where(known)


def _zip_codes(column: pd.Series) -> pd.Series:
    """Zip codes are labels, so they may well come as text or as categories."""
    if column.dtype.kind in "iuf":
        return column
    text = column.astype("string").str.strip().replace("", None)
    codes = pd.to_numeric(text, errors="coerce")
    if len(unread := text[codes.isna() & text.notna()]):
        raise ValueError(f"Column 'zipcode' holds {unread.iloc[0]!r}. Write codes like 98103.")
    return codes


def _year_of_sale(date: pd.Series) -> pd.Series:
    parsed = pd.to_datetime(date, format="ISO8601", errors="coerce")
    if len(unread := date[parsed.isna() & date.notna()]):
        raise ValueError(
            f"Column 'date' holds {unread.tolist()[0]!r}. Write dates like '2015-05-27'."
        )
    return pd.Series(parsed.dt.year.to_numpy(dtype=float))
