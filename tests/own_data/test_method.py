"""The numbers of a report, against statsmodels and scikit-learn, and its choices."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics

import linreg_course as lc
from linreg_course.own_data import explaining


def oracle(X, y):
    return sm.OLS(y, sm.add_constant(X.astype(float))).fit()


def noise(n, seed=5):
    return np.random.default_rng(seed).normal(size=n)


def test_a_clean_table_gives_statsmodels_fit_and_robust_intervals(clean):
    before = clean.copy()
    report, expected = lc.analyze(clean, " Y "), oracle(clean[["a", "b", "c"]], clean["y"])
    assert report.fit.params.index.tolist() == ["intercept", "a", "b", "c"]
    np.testing.assert_allclose(report.fit.params, expected.params, rtol=1e-6)
    ends = report.coefficients.loc[["a", "b", "c"], ["95% low", "95% high"]]
    np.testing.assert_allclose(ends, expected.get_robustcov_results("HC3").conf_int()[1:], 1e-6)
    pd.testing.assert_frame_equal(clean, before)


def test_blanks_give_the_fit_of_the_complete_rows(clean, said):
    clean.loc[::4, "b"] = np.nan
    report, whole = lc.analyze(clean, "y"), clean.dropna()
    np.testing.assert_allclose(
        report.fit.params, oracle(whole[list("abc")], whole["y"]).params, 1e-6
    )
    assert "150 complete rows" in said(report) and len(report.held_out) == 200


def test_the_scores_are_those_of_the_held_out_rows_with_the_margin_of_a_mean(clean):
    report = lc.analyze(clean, "y")
    (actual, predicted), scores = report.held_out.to_numpy().T, report.scores.iloc[1]
    theirs = [metrics.mean_absolute_error, metrics.root_mean_squared_error, metrics.r2_score]
    np.testing.assert_allclose(scores.iloc[:3], [metric(actual, predicted) for metric in theirs])
    low, high = stats.ttest_1samp(np.abs(actual - predicted), 0).confidence_interval()
    assert scores["MAE ±"] == pytest.approx((high - low) / 2)
    assert 0.9 < scores["RMSE"] < 1.15  # the noise is 1, and no honest score is far below that


def test_the_order_of_the_rows_changes_nothing(messy):
    first, second = (lc.analyze(t, "y") for t in (messy, messy.sample(frac=1, random_state=0)))
    pd.testing.assert_frame_equal(first.scores, second.scores)
    pd.testing.assert_frame_equal(first.coefficients, second.coefficients)


def test_all_that_is_left_out_is_listed(messy, said):
    report = lc.analyze(messy, "y", ignore="C")
    assert report.rows_left_out.to_dict() == {
        1020: "the target is blank",
        1021: "the target is infinite",
    }
    reasons = {"c": "asked", "id": "an id", "name": "an id", "note": "an id", "rooms": "blank"}
    reasons |= {"same": "one value", "sparse": "blank", "empty": "blank"}
    assert report.columns_left_out.index.tolist() == list(reasons)
    assert all(word in report.columns_left_out[name] for name, word in reasons.items())
    assert {"zip: 98002", "sold (days)", "flag", "wait"} < set(report.fit.columns)
    assert "'ten'" in said(report)


@pytest.mark.parametrize("how", ["copies", "copies with ids", "id", "ignored id", "by"])
def test_related_rows_stay_on_one_side(clean, how):
    table = pd.concat([clean] * 3)
    if how == "copies with ids":
        table["id"] = np.arange(600)
    elif how != "copies":
        table["y"] += noise(600)
        table["house" if how == "by" else "HouseID"] = table.index
    options = {"by": {"by": "house"}, "ignored id": {"ignore": "house id"}}
    report = lc.analyze(table, "y", **options.get(how, {}))
    folds = report._trial.predictor.held_out["fold"].groupby(table.index.to_numpy())
    assert folds.nunique().tolist() == [1] * 200 and len(report.fit.residuals) == 600
    low, high = report.coefficients.loc["b", ["95% low", "95% high"]]
    assert high - low > 0.9 * np.ptp(oracle(clean[list("abc")], clean["y"]).conf_int().loc["b"])


def test_rows_that_match_by_chance_are_not_copies(said):
    x = np.random.default_rng(0).integers(3, size=(2, 900))
    report = lc.analyze(pd.DataFrame({"x": x[0], "y": x.sum(axis=0)}), "y")
    assert "(HC3)" in said(report) and "repeat an earlier" not in said(report)


LEAKS = {
    "units": lambda t: {"price_kg": (t["price"] * 2.2).round(3)},
    "logarithm": lambda t: {"log_price": np.log(t["price"])},
    "partly blank": lambda t: {"price2": t["price"].mask(t.index % 3 == 0)},
    "sum": lambda t: {"net price": t["price"] - 5 * noise(200), "tax": 5 * noise(200)},
    "product": lambda t: {"price/m": t["price"] / np.exp(noise(200)), "m": np.exp(noise(200))},
}


@pytest.mark.parametrize("kind", LEAKS)
def test_a_column_made_from_the_target_and_named_for_it_is_left_out(clean, kind):
    clean = clean.rename(columns={"y": "price"})
    table = clean.assign(**(added := LEAKS[kind](clean)))
    report, leak = lc.analyze(table, "price"), next(iter(added))
    assert "gives the target away" in report.columns_left_out[leak]
    assert report.scores["RMSE"].iloc[1] > 0.9
    kept = lc.analyze(table, "price", keep=leak)
    assert leak in kept.fit.columns and "gives the target away" in repr(kept.findings)


def test_a_column_that_only_predicts_very_well_stays_and_gets_a_second_score(clean):
    report = lc.analyze(clean.assign(reading=2 * clean["y"] + 0.01 * noise(200)), "y")
    assert report.columns_left_out.empty and "'reading' alone gives 'y'" in repr(report)
    assert report.coefficients.loc["reading", "coefficient"] == pytest.approx(0.5, abs=0.01)
    assert report.scores["RMSE"].iloc[1] < 0.02 and 0.9 < report.scores["RMSE"].iloc[2] < 1.15


def test_an_exact_law_is_fitted(clean):
    report = lc.analyze(clean.assign(y=3 * clean["b"] + 2000 * clean["c"]), "y")
    np.testing.assert_allclose(report.fit.params[["b", "c"]], [3, 2000])
    assert "more of 'a'" not in repr(report)


def test_overlap_stays_and_is_put_in_words(clean, said):
    table = clean.assign(twin=clean["b"] + 0.05 * noise(200))
    report, X = lc.analyze(table, "y"), table.drop(columns=["y", "twin"])
    factor = 1 / (1 - oracle(X, table["twin"]).rsquared)
    assert report.columns_left_out.empty and f"(VIF {factor:.0f})" in said(report)
    assert f"about {factor**0.5:.0f} times as wide" in said(report)


def test_a_whole_number_with_a_persons_name_in_its_title_is_an_input(clean):
    table = clean.assign(cost_per_patient=(1000 + 100 * clean.pop("b")).round().astype(int))
    assert lc.analyze(table, "y").fit.params["cost_per_patient"] == pytest.approx(-0.01, abs=0.002)


def test_logarithms_that_fit_far_better_give_percentages(clean):
    area, kind = np.exp(clean["b"]), clean["a"] > 0
    table = pd.DataFrame(
        {"area": area, "new": kind, "y": area**0.8 * np.exp(0.3 * kind + noise(200) / 9)}
    )
    slopes = oracle(pd.concat([np.log(area), kind], axis=1), np.log(table["y"])).params
    percentages = lc.analyze(table, "y").percentages
    expected = 100 * (np.array([1.1 ** slopes["b"], np.exp(slopes["a"])]) - 1)
    np.testing.assert_allclose(percentages["% change"], expected)
    assert percentages["for"].tolist() == ["10% more", "one unit more"]
    assert lc.analyze(clean, "y").percentages is None


def test_a_table_too_large_to_fit_whole_is_sampled_and_says_so(clean, said, monkeypatch):
    monkeypatch.setattr(explaining, "MAX_CELLS", 300)
    report = lc.analyze(clean, "y")
    used = clean.loc[report.fit.residuals.index]
    np.testing.assert_allclose(report.fit.params, oracle(used[list("abc")], used["y"]).params, 1e-6)
    assert 70 < len(used) < 130 and f"a random {len(used)} rows" in said(report)


@pytest.mark.parametrize("ready_made", [False, True])
def test_dummies_with_a_rare_reference_all_stay(clean, ready_made):
    table = clean.assign(kind=["a"] * 4 + ["b", "c"] * 98)
    dummies = pd.get_dummies(table, drop_first=True)
    assert lc.vif(dummies.drop(columns="y")).max() > 10
    report = lc.analyze(dummies if ready_made else table, "y")
    assert len(report.fit.columns) == 5


def test_a_row_of_leverage_one_is_named_and_gets_the_usual_interval(clean):
    table = clean.assign(once=clean.index == 7)
    report, expected = lc.analyze(table, "y"), oracle(table.drop(columns="y"), table["y"])
    assert "Such rows: 7." in " ".join(repr(report).split())
    ends = report.coefficients.loc["once", ["95% low", "95% high"]]
    np.testing.assert_allclose(ends, expected.conf_int().loc["once"], 1e-6)


def test_wide_noise_is_not_praised_and_gets_no_intervals(said):
    table = pd.DataFrame(noise((20, 60))).rename(columns={0: "y"})
    report = lc.analyze(table, "y")
    assert len(report.fit.columns) + len(report.columns_left_out) == 59
    assert "model removes" not in said(report) and "look too good" in said(report)
    assert report.coefficients["95% low"].isna().all()


def test_dates_in_any_order_switch_on_the_check_of_independence(clean):
    table = clean.assign(y=clean["y"] + noise(200).cumsum(), on=pd.date_range("2020", periods=200))
    for rows in (table, table.sample(frac=1, random_state=0)):
        assert lc.analyze(rows, "y").diagnosis["independent errors"].level == "problem"
    assert not lc.analyze(clean, "y").diagnosis.ordered


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t.assign(y="tall"), {}, "holds text"),
        (lambda t: t.assign(y=t["b"] > 0), {}, "two values"),
        (lambda t: t.assign(y=0.1), {}, "never changes"),
        (lambda t: t.assign(y=pd.Timestamp("2020")), {}, "holds dates"),
        (lambda t: t.head(9), {}, "9 rows"),
        (lambda t: t.head(0), {}, "0 rows"),
        (lambda t: t[["y"]], {}, "No column is left"),
        (lambda t: t.set_axis(list("aaby"), axis=1), {}, "More than one column"),
        (lambda t: t.rename(columns={"y": "price"}), {"target": "prise"}, "nearest: 'price'"),
        (lambda t: t.assign(g=t.index % 3), {"by": "g"}, "only 3 groups"),
        (lambda t: t, {"ignore": "y"}, "is the target"),
        (lambda t: t, {"ignore": "a", "keep": "a"}, "both"),
        (lambda t: t.assign(g=["x", "y"] * 100), {"time": "g"}, "order of time"),
        (lambda t: t, {"ignor": "a"}, "no option 'ignor'"),
        (lambda t: t.to_numpy(), {}, "must be a pandas DataFrame"),
        (lambda t: t.join(pd.DataFrame(np.eye(200, 500))), {}, "the limit is 500"),
    ],
)
def test_refusals_name_the_cause(clean, change, options, message):
    with pytest.raises(ValueError, match=message):
        lc.analyze(change(clean), **{"target": "y"} | options)


def test_the_figures_of_lesson_14():
    birds = lc.load_penguins().dropna()
    X = pd.get_dummies(birds.drop(columns="body_mass_g"), drop_first=True)
    report, slopes = (
        lc.analyze(lc.load_penguins(), "body_mass_g"),
        oracle(X, birds["body_mass_g"]).params,
    )
    for name, grams in [("flipper_length_mm", 18.5), ("bill_depth_mm", 60.8)]:
        assert round(slopes[name], 1) == round(report.fit.params[name], 1) == grams
