"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import linreg_course as lc

ORDER = ["Po", "Fa", "TA", "Gd", "Ex"]


def price_by_pipeline_1(train, new):
    """No scaling, which changes no prediction, and the encoder's own kind of output."""
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["MS.SubClass"]),
        (SimpleImputer(strategy="constant"), ["Garage.Area"]),
        (SimpleImputer(strategy="median"), ["Lot.Frontage"]),
    )
    price = train.pop("price")
    return make_pipeline(prepare, LinearRegression()).fit(train, price).predict(new).tolist()


def price_by_pipeline_2(train, new):
    """By hand: a level for each kind, and the mean of those levels for a new kind."""
    fills = {"Lot.Frontage": train["Lot.Frontage"].median(), "Garage.Area": 0}
    dummies = pd.get_dummies(train["MS.SubClass"])
    X = np.column_stack([train[list(fills)].fillna(fills), dummies]).astype(float)
    b = np.linalg.lstsq(X, train["price"], rcond=None)[0]
    levels = new["MS.SubClass"].map(dict(zip(dummies, b[2:], strict=True))).fillna(b[2:].mean())
    return levels + new[list(fills)].fillna(fills) @ b[:2]


def quality_points_1(marks):
    return [ORDER.index(mark) + 1 if mark in ORDER else 0 for mark in marks]


def quality_points_2(marks):
    return pd.Categorical(marks, categories=ORDER).codes + 1


def honest_mae_1(prices, logs, ceiling):
    return sum(abs(math.e**g - p) for p, g in zip(prices, logs, strict=True)) / len(prices)


def honest_mae_2(prices, logs, ceiling):
    return lc.mae(prices, np.exp(logs))


def first_prices_1(train, new):
    for table in (train, new):
        table["area"] = np.log10(table["area"])
    return 10 ** LinearRegression().fit(train[list(new)], np.log10(train["price"])).predict(new)


def first_prices_2(train, new):
    X = np.array([[1, math.log(area), quality] for area, quality, _ in train.to_numpy()])
    c, power, step = np.linalg.solve(X.T @ X, X.T @ np.log(train["price"].to_numpy()))
    return math.exp(c) * new["area"] ** power * math.exp(step) ** new["Overall.Qual"]


def price_ames_1(train, new):
    """Lesson 10's pipeline, with the districts in groups."""

    def features(rows):
        names = ["Overall.Qual", "Overall.Cond", "Year.Built", "Year.Remod.Add", "Total.Bsmt.SF"]
        names += ["BsmtFin.SF.1", "Garage.Cars", "Fireplaces", "Bsmt.Full.Bath", "Neighborhood"]
        return rows[names].assign(
            area=np.log(rows["area"]),
            lot=np.log(rows["Lot.Area"]),
            kitchen=quality_points_1(rows["Kitchen.Qual"]),
            forced=(rows["Sale.Condition"] == "Abnorml").astype(int),
        )

    model = make_pipeline(
        FunctionTransformer(features),
        lc.ZipGroups("Neighborhood"),
        SimpleImputer(strategy="median"),
        StandardScaler(),
        LinearRegression(),
    )
    return np.exp(model.fit(train, np.log(train["price"])).predict(new))


def price_ames_2(train, new):
    """Every column of numbers, and dummies for three more."""
    labels = ["Neighborhood", "Kitchen.Qual", "Sale.Condition"]
    numbers = new.select_dtypes("number").columns.drop(["Order", "PID", "Garage.Yr.Blt"])
    X, X_new = (
        pd.get_dummies(rows[labels]).join(np.log1p(rows[numbers].fillna(0))).assign(one=1)
        for rows in (train, new)
    )
    b = np.linalg.lstsq(X.to_numpy(float), np.log(train["price"]), rcond=1e-10)[0]
    return np.exp(X_new.reindex(columns=X.columns, fill_value=0).to_numpy(float) @ b).tolist()
