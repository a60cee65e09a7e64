"""The capstone's split, its tiers, and what it says about results that earn nothing."""

import json
import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_error

import linreg_course as lc
from linreg_course.checker import capstone
from linreg_course.checker.plain import plain
from linreg_course.exercises.set_10_housing_pipeline import first_prices, price_ames

pytestmark = pytest.mark.usefixtures("work_folder")
SALES = lc.load_ames()
TRAIN, HELD_OUT = lc.split(SALES)
ACTUAL = HELD_OUT["price"].to_numpy(dtype=float)
PRICES = capstone._exam()[2]
FAIR = np.asarray(first_prices(*capstone.inputs()[0]))
TWO = ["area", "Overall.Qual"]
FOUR = [*TWO, "Year.Built", "Total.Bsmt.SF"]
SEVEN = [*FOUR, "Overall.Cond", "Garage.Cars", "Lot.Area"]


def model(names, logs=True, districts=False):
    def predict(train, new_houses):
        def prepare(rows):
            X = rows[names].fillna(train[names].median())
            if logs:
                X = X.assign(**{n: np.log(X[n]) for n in ["area", "Lot.Area"] if n in names})
            places = sorted(set(train["Neighborhood"]))[1:] if districts else []
            return X.assign(**{place: (rows["Neighborhood"] == place) * 1 for place in places})

        fit = lc.fit_ols(prepare(train), np.log(train["price"]) if logs else train["price"])
        guesses = fit.predict(prepare(new_houses))
        return np.exp(guesses) if logs else guesses

    return predict


def check(answer):
    return lc.check("10.price_ames", answer)


def test_the_new_houses_have_no_prices_and_cannot_be_looked_up():
    ((train, new_houses),) = capstone.inputs()
    pd.testing.assert_frame_equal(train, TRAIN.assign(price=0.8 * TRAIN["price"]))
    assert len(new_houses) == 879 and new_houses.dtypes.equals(SALES.dtypes.drop("price"))
    assert new_houses.merge(SALES, on=["area", "Lot.Area"]).shape[0] < 5
    for total, parts in capstone.PARTS.items():
        assert (new_houses[total] - new_houses[parts].sum(axis=1)).abs().max() == 0


def test_the_real_held_out_prices_have_no_effect_on_the_exam(monkeypatch):
    monkeypatch.setattr(capstone, "split", lambda _: (TRAIN, HELD_OUT.assign(price=np.nan)))
    _, houses, prices = capstone._exam.__wrapped__()
    assert houses.equals(capstone.inputs()[0][1]) and (prices == PRICES).all()


def test_the_new_houses_hold_the_surprises_that_the_question_warns_of():
    train, new_houses = capstone.inputs()[0]
    assert (~new_houses["Neighborhood"].isin(train["Neighborhood"])).sum() == 1
    assert (new_houses.isna().any() & ~train.isna().any()).any()


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        (model(["area"], logs=False), 0),
        (model(TWO, logs=False), 1),
        (first_prices, 1),
        (model(FOUR), 2),
        (model(SEVEN), 3),
        (model([*SEVEN, "BsmtFin.SF.1", "Fireplaces"], districts=True), 4),
        (price_ames, 4),
    ],
)
def test_each_idea_reaches_its_tier_with_room_to_spare(answer, marks):
    error = mean_absolute_error(PRICES, answer(*capstone.inputs()[0]) / 0.8)
    real = mean_absolute_error(ACTUAL, answer(TRAIN, HELD_OUT))
    assert error == pytest.approx(real, rel=0.05)
    assert sum(real <= tier.limit for tier in capstone.TIERS) == marks
    result = check(answer)
    assert result.score == marks
    assert f"${round(error, -2):,.0f}:" in result.evidence
    assert (f"tier {marks}" if marks else "no tier") in result.evidence
    assert marks == 4 or capstone.TIERS[marks].idea in result.evidence
    assert all(abs(error / tier.limit - 1) > 0.02 for tier in capstone.TIERS)


@pytest.mark.parametrize(("miss", "marks"), [(18_040, 4), (18_060, 3), (35_040, 1), (35_060, 0)])
def test_the_mark_follows_the_error_that_is_shown(miss, marks):
    assert capstone.rate([plain(0.8 * (PRICES + miss))])[0] == marks


@pytest.mark.parametrize("form", [list, pd.Series, pd.DataFrame, np.round])
def test_any_container_of_prices_will_do(form):
    assert check(lambda train, new: form(first_prices(train, new))).score == 1


def test_a_fixed_ceiling_is_not_mistaken_for_ignoring_the_training_rows():
    def capped(train, new_houses):
        return price_ames(train.assign(price=train["price"].clip(upper=340_000)), new_houses)

    assert check(capped).score >= 3


def test_stored_prices_and_a_model_that_was_fitted_beforehand_earn_nothing():
    assert check(lambda train, new_houses: 0.8 * ACTUAL).score == 0
    result = check(lambda train, new_houses: price_ames(SALES, new_houses))
    assert result.score == 0 and "fitted outside the function" in result.evidence


OUTSIDE = """
def price_ames(train, new_houses):
    train, new_houses = (rows.assign(extra={}) for rows in (train, new_houses))
    return model([*SEVEN, "BsmtFin.SF.1", "Fireplaces", "extra"])(train, new_houses)
"""


def with_column(column, **outside):
    names = {"model": model, "SEVEN": SEVEN, **outside}
    exec(OUTSIDE.format(column), names)
    return check(names["price_ames"])


@pytest.mark.parametrize("key", ["PID", "Order", "Lot.Area"])
@pytest.mark.parametrize("form", [pd.Series, dict])
def test_a_column_made_from_the_prices_of_all_of_ames_is_named_as_a_leak(key, form):
    means = form(np.log(SALES["price"]).groupby(SALES[key]).mean())
    result = with_column(f"rows[{key!r}].map(means)", means=means)
    assert result.score <= (key == "Lot.Area") < with_column("rows['Wood.Deck.SF']").score
    assert "leak" in result.evidence and "`means`" in result.evidence


@pytest.mark.parametrize("key", ["Neighborhood", "Overall.Qual", "Year.Built", "area"])
def test_a_leaked_mean_for_each_group_does_no_better_than_one_from_the_training_rows(key):
    leaked, honest = (np.log(t["price"]).groupby(t[key]).mean() for t in (SALES, TRAIN))
    first, second = (with_column(f"rows[{key!r}].map(m)", m=m) for m in (leaked, honest))
    assert first.score <= second.score and "`m`" in first.evidence and "leak" in first.evidence


def test_a_price_per_square_foot_that_is_joined_by_row_label_is_a_leak():
    result = with_column("rate", rate=SALES["price"] / SALES["area"])
    assert result.score == 0 and "leak" in result.evidence


def test_a_typed_list_of_districts_and_the_training_table_are_no_leak():
    column = 'rows["Neighborhood"].isin(rich) * known["area"].median()'
    assert with_column(column, rich=["NoRidge", "NridgHt", "StoneBr"], known=TRAIN).score == 4


def test_loading_the_answers_is_refused():
    result = check(lambda train, new_houses: first_prices(lc.load_ames(), new_houses))
    assert result.score == 0 and "load_ames" in result.evidence and "leak" in result.mistake


def with_first(value):
    return lambda prices: [value, *prices[1:]]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p: p[1:], "length 878.*drop none"),
        (lambda p: np.resize(p, 2051), "predict for `train`"),
        (lambda p: [], "length 0"),
        (lambda p: np.column_stack([p, p]), "wrong shape"),
        (lambda p: [p], "wrong shape"),
        (lambda p: object(), "not a model"),
        (np.mean, "single number"),
        (with_first(math.nan), "Blanks .* 1 of"),
        (with_first(None), "Blanks .* 1 of"),
        (with_first(math.inf), "infinite"),
        (lambda p: "cheap", "text"),
        (lambda p: [lc.dollars(price) for price in p], "text"),
        (np.log, "logarithm of a price"),
        (np.log10, "logarithm of a price"),
        (lambda p: p / 1000, "thousands"),
        (lambda p: (p - p.mean()) / p.std(), "scaled the price"),
        (lambda p: np.full(len(p), p.mean()), "same price"),
        (np.sort, "order of `new_houses`"),
    ],
)
def test_a_result_that_earns_nothing_has_its_cause_named(spoil, cause):
    results = json.loads(json.dumps([plain(spoil(FAIR))]))
    marks, message = capstone.rate(results)
    assert marks == 0 and re.search(cause, message), message


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.sampled_from([0, 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["labels", "values", "type"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(JSON)
def test_any_json_is_rated_without_an_error(value):
    fair = FAIR.tolist()
    for result in (value, [value] * len(fair), {"values": [[value]] * len(fair)}):
        marks, message = capstone.rate([result])
        assert marks == 0 and message
    assert capstone.rate([[value, *fair[1:]]])[0] <= 1
