"""``housing_model``, and the figures of lesson 13."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupShuffleSplit

import linreg_course as lc
from linreg_course.housing import basis
from linreg_course.housing.features import RAW_COLUMNS
from linreg_course.housing.model import MAX_SALES, PENALTIES

LESSON = "".join(
    (Path(__file__).parents[2] / f"notebooks/{stem}.ipynb").read_text(encoding="utf-8")
    for stem in ["13_a_better_model", "13b_maps_and_trees", "13c_logistic_regression"]
)


@pytest.fixture(scope="module")
def sides(sales):
    splitter = GroupShuffleSplit(1, test_size=0.3, random_state=0)
    return [sales.iloc[rows] for rows in next(splitter.split(sales, groups=sales["id"]))]


@pytest.fixture(scope="module")
def model(sides):
    return lc.housing_model().fit(sides[0].drop(columns="price"), sides[0]["price"])


@pytest.fixture(scope="module")
def few(sales):
    return sales.head(300)


@pytest.fixture(scope="module")
def house(sides):
    return sides[1].iloc[0][RAW_COLUMNS].to_dict()


def test_its_error_on_the_test_sales_is_the_lessons(model, sides):
    misses = sides[1]["price"] - model.predict(sides[1])
    error = np.sqrt(np.mean(misses**2))
    assert error < 98_000 and abs(misses.mean()) < 5_000
    assert f"$</span>{round(error, -3):,.0f}." in LESSON


def test_it_is_one_weighted_ridge_regression(few):
    ours, price = lc.housing_model().set_params(penalty=2).fit(few, few["price"]), few["price"]
    rows = basis.measurements(few)
    alike, street = np.hsplit(ours.basis_.house_bumps(rows).toarray(), 2)
    blocks = ours.basis_.blocks(rows) | {"house bumps": alike, "street bumps": street}
    del blocks["intercept"]
    X = np.hstack([block / np.sqrt(PENALTIES[name]) for name, block in blocks.items()])
    weight = price**0.75 / np.mean(price**0.75)
    guess = np.exp(Ridge(alpha=2).fit(X, np.log(price), sample_weight=weight).predict(X))
    np.testing.assert_allclose(ours.predict(few), sm.OLS(price, guess).fit().predict(), rtol=1e-5)


def test_house_bumps_agree_with_a_table_of_every_distance(few):
    rows = basis.measurements(few)
    alike = few[["grade", "view"]].join(np.log(few[["sqft_living", "sqft_lot"]]))
    alike["age"] = np.sqrt((few["date"].dt.year - few["yr_built"]).clip(lower=0))
    km = np.c_[few["long"] * 75, few["lat"] * 111]
    ours = np.hsplit(basis.HouseBasis(rows).house_bumps(rows).toarray(), 2)
    kinds = [np.c_[alike / alike.std(ddof=0) / 3, km / 2], km * 5]
    for block, points in zip(ours, kinds, strict=True):
        points = np.c_[points, few["waterfront"]]
        height = (1 - np.linalg.norm(points[:, None] - points, axis=2)).clip(0) ** 2
        expected = height / np.linalg.norm(height, axis=1, keepdims=True)
        assert np.count_nonzero(expected) > len(few)
        np.testing.assert_allclose(block, expected, atol=1e-9)


def test_it_never_reads_the_price_or_the_id_and_changes_nothing(few):
    rows = few.assign(price=few["price"].to_numpy()[::-1], id=0)
    before = rows.copy()
    misled = lc.housing_model().fit(rows, few["price"])
    blind = lc.housing_model().fit(few[RAW_COLUMNS], few["price"].tolist())
    np.testing.assert_allclose(misled.predict(rows), blind.predict(few[RAW_COLUMNS]))
    pd.testing.assert_frame_equal(rows, before)


def test_it_clones_and_pickles(model, few):
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).predict(few), model.predict(few))
    with pytest.raises(NotFittedError):
        clone(model).predict(few)


def test_a_house_gets_one_price_however_it_is_given(model, sides, house):
    price = model.predict(sides[1].head(2500))
    text_date = house | {"date": f"{house['date']:%Y-%m-%d}"}
    for form in [house, text_date, pd.Series(house), sides[1].iloc[[0, 0], ::-1]]:
        np.testing.assert_allclose(model.predict(form), price[0])
    np.testing.assert_allclose(model.predict(text_date | {"view": [house["view"]] * 2}), price[0])
    np.testing.assert_allclose(model.predict(sides[1].iloc[2499]), price[-1])


@pytest.mark.parametrize("change", [{"zipcode": 99999}, {"zipcode": None}, {"date": None}])
def test_the_map_stands_in_for_an_unseen_zip_code_and_so_on(model, sides, change):
    rows = sides[1].head(500)
    ratio = model.predict(rows.assign(**change)) / model.predict(rows)
    assert 0 < np.abs(np.log(ratio)).mean() < 0.05


def test_the_zip_code_stands_in_for_a_blank_place(model, sides):
    rows = sides[1].head(500)
    assert lc.r2(rows["price"], model.predict(rows.assign(lat=None, long=None))) > 0.8


@given(st.dictionaries(st.sampled_from(RAW_COLUMNS[1:]), st.none() | st.floats(-1e12, 1e12)))
def test_any_house_gets_a_price_of_a_possible_size(model, house, changes):
    assert 37_500 <= model.predict(house | changes).item() <= 15_400_000


def test_far_beyond_the_training_range_the_price_stops_moving(model, house):
    large, absurd = model.predict(house | {"sqft_lot": [1e9, 1e12], "date": "2090-01-01"})
    assert large == pytest.approx(absurd) and large < 5 * model.predict(house).item()


@pytest.mark.parametrize("n", [2, 20])
def test_a_few_rows_with_a_blank_column_are_enough(few, n):
    rows = few.head(n).assign(bathrooms=None, zipcode=None)
    guess = lc.housing_model().fit(rows, rows["price"]).predict(rows)
    assert lc.rmse(rows["price"], guess) <= rows["price"].std(ddof=0) + 0.01


def test_bad_input_is_refused_in_words(few):
    many = few.sample(MAX_SALES + 1, replace=True, random_state=0)
    for rows, price, words in [
        (few, few["price"] * 0, "no logarithm"),
        (few, few["price"].head(5), "different lengths"),
        (few, few["price"][::-1], "paired wrongly"),
        (few, few["price"].shift(), "blank"),
        (few.drop(columns="lat"), few["price"], "lack 'lat'"),
        (many, many["price"], "between 2 and 50,000"),
        (few.head(1), [221_900], "between 2 and 50,000"),
    ]:
        with pytest.raises(ValueError, match=words):
            lc.housing_model().fit(rows, price)
    with pytest.raises(ValueError, match="penalty must be"):
        lc.housing_model().set_params(penalty=0).fit(few, few["price"])


def test_the_lessons_logistic_regression_agrees_with_statsmodels(sides):
    x = np.log(sides[0]["sqft_living"])
    z = (x - x.mean()) / x.std(ddof=0)
    b = sm.Logit(sides[0]["price"] > 1e6, sm.add_constant(z)).fit(disp=False).params.to_numpy()
    even = np.exp(x.mean() - b[0] / b[1] * x.std(ddof=0))
    assert f"our descent:  {b.round(2)}" in LESSON
    assert f"about {round(even, -2):,.0f} square" in LESSON


def test_the_lessons_zip_code_step_agrees_with_statsmodels(sides):
    known, hidden = lc.split(sides[0], by="id", seed=1)
    table = lc.house_features(sides[0]).drop(columns="sqft_above")
    table[basis.AREAS] = np.log(table[basis.AREAS])
    X = pd.get_dummies(table.fillna(table.median()), columns=["zipcode"], dtype=float)
    fit = sm.OLS(np.log(known["price"]), X.loc[known.index]).fit()
    k = sm.OLS(known["price"], np.exp(fit.fittedvalues)).fit().params.item()
    misses = hidden["price"] - k * np.exp(fit.predict(X.loc[hidden.index]))
    assert "87 columns: RMSE $127k" in LESSON
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(127_000, rel=0.015)  # it has no penalty
