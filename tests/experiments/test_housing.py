"""The experiments of lessons 08 to 10, against statsmodels, NumPy and the pipeline itself."""

import functools

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import linreg_course as lc
from linreg_course.experiments.lesson_10_housing_pipeline import HOUSE


@pytest.fixture(scope="module")
def train(sales):
    return lc.split(sales, by="id")[0]


def test_overlapping_columns_follow_the_theory(sweep):
    widget = lc.experiments.overlapping_columns()
    for values, shown in sweep(widget):
        r, error = values["r"], 50_000 / np.sqrt(values["n"])
        inverse = np.linalg.inv(250**2 * np.array([[1, r], [r, 1]]))
        expected = [error * np.sqrt(inverse[0, 0])]
        for house in np.array([[200, 200], [200, -200]]):
            expected.append(error * np.sqrt(1 + house @ inverse @ house))
        assert list(shown.values()) == approx(expected, rel=0.2)
    assert widget.set(r=0.99, n=5000).reached
    assert not widget.set(n=2000).reached and not widget.set(r=0).reached


def test_overlapping_columns_are_real_fits():
    widget, random = lc.experiments.overlapping_columns(), np.random.default_rng(8)
    draws, noises = random.normal(size=(200, 3, 5000)), random.normal(size=(200, 5000))
    fits = []
    for (_, shared, own), noise in zip(draws[..., :100], noises[:, :100], strict=True):
        down, up = 1000 + 250 * shared, 1000 + 250 * (0.99 * shared + np.sqrt(1 - 0.99**2) * own)
        X = np.column_stack([np.ones(100), down, up])
        fits.append(np.linalg.lstsq(X, 200 * down + 200 * up + 50_000 * noise)[0])
    spreads = (fits @ np.array([[0, 1, 0], [1, 1200, 1200], [1, 1200, 800]]).T).std(0, ddof=1)
    reading = widget.set(r=0.99, n=100)
    assert [text.split()[0] for text in reading.numbers.values()] == [f"${s:,.0f}" for s in spreads]
    assert reading.note.startswith(f"{sum(min(fit[1:]) < 0 for fit in fits)} of")


def test_drop_columns(sweep, train):
    widget = lc.experiments.drop_columns()
    correlation = train[[*widget.controls, "price"]].corr()
    for values, shown in sweep(widget):
        if kept := [name for name in values if values[name]]:
            factors = np.linalg.inv(correlation.loc[kept, kept]).diagonal()
            r = correlation.loc[kept, "price"]
            score = r @ np.linalg.solve(correlation.loc[kept, kept], r)
            assert shown["Largest VIF"] == approx(factors.max(), abs=0.0051)
            assert shown["R² for price"] == approx(score, abs=0.00051)
    assert "mean price" in widget.set(**dict.fromkeys(values, False)).note
    for name in values:
        reading = widget.set(**{other: other != name for other in values})
        assert reading.reached == (name == "sqft_above")


def test_outlier_fence(sweep, train):
    widget, price = lc.experiments.outlier_fence(), train["price"]
    q1, q3 = price.quantile([0.25, 0.75])
    for values, shown in sweep(widget):
        fence = q3 + values["k"] * (q3 - q1)
        left = {"Drop": price[price <= fence], "Cap": price.clip(upper=fence)}[values["treatment"]]
        slope = np.polyfit(train.loc[left.index, "sqft_living"], left, 1)[0]
        assert shown["Upper fence"] == approx(fence, abs=0.51)
        assert shown["Sales beyond it"] == (price > fence).sum()
        assert shown["Slope after (orange)"] == approx(slope, abs=0.51)
    assert widget.set(k=4.1).reached and not widget.set(k=10).reached


def test_leaky_score(sweep, train):
    widget, noise = lc.experiments.leaky_score(), np.random.default_rng(0).normal(size=(2000, 2000))

    @functools.cache
    def rehearsal(n):
        few = train.sample(n, random_state=0).reset_index()
        y, (learn, exam) = few["price"].to_numpy(), (s.index for s in lc.split(few, by="id"))
        r = [stats.pearsonr(noise[seen], y[seen, None]).statistic for seen in [learn, few.index]]
        return y, learn, exam, np.abs(r)

    for values, shown in sweep(widget):
        y, learn, exam, strengths = rehearsal(values["n"])
        for name, strength in zip(["Honest R²", "R² with the leak"], strengths, strict=True):
            best = sm.add_constant(noise[:, np.argsort(-strength[: values["columns"]])[:20]])
            misses = y[exam] - sm.OLS(y[learn], best[learn]).fit().predict(best[exam])
            assert shown[name] == approx(1 - np.mean(misses**2) / y[exam].var(), abs=0.0051)
    assert widget.set(n=100, columns=1000).reached and not widget.set(n=2000).reached


def test_price_a_house_is_the_pipelines_prediction(sweep, train):
    widget, houses, prices = lc.experiments.price_a_house(), [], []
    assert widget.reading.numbers["Predicted price"] == "$662,376"  # the friend's, in lesson 10
    middles = train.groupby("zipcode")[["lat", "long"]].median()
    for values, shown in sweep(widget):
        area = values["sqft_above"] + values["sqft_basement"]
        place = {} if values["zipcode"] == 98115 else middles.loc[values["zipcode"]].to_dict()
        houses.append(HOUSE | values | place | {"sqft_living": area})
        prices.append(shown["Predicted price"])
        alike = train[train["zipcode"] == values["zipcode"]]
        alike = alike[
            (alike["waterfront"] == values["waterfront"])
            & alike["sqft_living"].between(0.75 * area, 1.25 * area)
            & alike["grade"].between(values["grade"] - 1, values["grade"] + 1)
            & alike["bedrooms"].between(values["bedrooms"] - 1, values["bedrooms"] + 1)
        ]
        median = "none" if alike.empty else approx(alike["price"].median(), abs=0.51)
        assert (shown["Training sales like it"], shown["Their median price"]) == (
            len(alike),
            median,
        )
        assert ("extrapolation" in widget.reading.note) == alike.empty
        assert ("Below zero" in widget.reading.note) == widget.reading.reached == (prices[-1] < 0)
    model = lc.housing_pipeline().fit(train, train["price"])
    assert prices == approx(model.predict(pd.DataFrame(houses)), abs=0.51)
    cottage = {"sqft_above": 900, "sqft_basement": 0, "grade": 5, "bedrooms": 3, "yr_built": 1960}
    reading = widget.set(zipcode=98002, waterfront=False, **cottage)
    assert reading.reached and reading.note == "Below zero: a sum of terms has no lower limit."
