from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import linreg_course as lc
from linreg_course import robust
from linreg_course.housing.scoreboard import EIGHT_COLUMNS

problems = given(st.integers(0, 10_000), st.integers(1, 5), st.booleans(), st.sampled_from([0, 30]))


def cone(seed, p, overlap=0, n=25):
    """Columns that share ``overlap``, and a target whose noise grows with the first of them."""
    random = np.random.default_rng(seed)
    X = random.normal(1, size=(n, p)) + overlap * random.normal(size=(n, 1))
    return X, X @ random.normal(size=p) + X[:, 0] * random.normal(size=n)


def oracle(X, y, intercept=True, **options):
    return sm.OLS(y, sm.add_constant(X) if intercept else X).fit(**options)


@problems
def test_the_robust_summary_agrees_with_statsmodels(seed, p, intercept, overlap):
    X, y = cone(seed, p, overlap)
    fit, theirs = lc.fit_ols(X, y, intercept), oracle(X, y, intercept, cov_type="HC3", use_t=True)
    table = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, *theirs.conf_int().T]
    assert_allclose(fit.summary(robust=True), np.transpose(table), rtol=1e-7, atol=1e-10)
    assert fit.robust_stderr.index.equals(fit.stderr.index)


def test_robust_errors_add_up_over_blocks(monkeypatch):
    monkeypatch.setattr(robust, "BLOCK", 21)
    X, y = cone(0, 3)
    assert_allclose(lc.fit_ols(X, y).robust_stderr, oracle(X, y).HC3_se)


@pytest.mark.parametrize("x_unit, y_unit", [(1e-200, 1), (1e200, 1e200), (1, 1e-200)])
def test_robust_errors_follow_the_units(x_unit, y_unit):
    X, y = cone(0, 1)
    expected = oracle(X, y).HC3_se * [y_unit, y_unit / x_unit]
    assert_allclose(lc.fit_ols(X * x_unit, y * y_unit).robust_stderr, expected)


@problems
def test_a_category_of_one_row_loses_only_its_own_robust_error(seed, p, intercept, overlap):
    X, y = cone(seed, p, overlap)
    errors = lc.fit_ols(np.column_stack([X, np.arange(25) == 0]), y, intercept).robust_stderr
    assert np.isnan(errors.iloc[-1])
    assert_allclose(errors.iloc[:-1], oracle(X[1:], y[1:], intercept).HC3_se, rtol=1e-7)


def test_a_base_category_of_one_row_takes_every_comparison_with_it():
    X, y = cone(0, 1, n=9)
    table = pd.get_dummies(list("abbbbcccc"), drop_first=True).assign(x=X)
    missing = lc.fit_ols(table, y).summary(robust=True).isna()
    assert missing["p"].to_dict() == {"intercept": True, "b": True, "c": True, "x": False}
    assert not missing["coefficient"].any()


def test_a_row_too_far_out_to_measure_gives_no_false_robust_error():
    assert lc.fit_ols([1, 2, 3, 4, 1e9], [2, 4, 5, 4, 5]).robust_stderr.isna().all()


def test_robust_errors_of_a_perfect_fit():
    assert lc.fit_ols([1, 2, 3, 4], [3, 5, 7, 9]).robust_stderr.tolist() == pytest.approx([0, 0])
    with pytest.raises(ValueError, match="at least 3 rows"):
        lc.fit_ols([1, 2], [1, 3]).summary(robust=True)


@problems
def test_intervals_and_the_f_test_agree_with_statsmodels(seed, p, intercept, overlap):
    (X, y), level = cone(seed, p, overlap), 0.5 + seed % 50 / 100
    fit, theirs, new = lc.fit_ols(X, y, intercept), oracle(X, y, intercept), 3 * X[:4]
    expected = theirs.get_prediction(sm.add_constant(new) if intercept else new)
    for kind in ["confidence", "prediction"]:
        ends = expected.conf_int(obs=kind == "prediction", alpha=1 - level)
        table = np.column_stack([expected.predicted_mean, ends])
        assert_allclose(fit.intervals(new, level, kind), table, rtol=1e-7, atol=1e-9)
    test = lc.f_test(fit)
    assert_allclose([test.statistic, test.p_value], [theirs.fvalue, theirs.f_pvalue], rtol=1e-7)


def test_intervals_match_columns_by_name_and_keep_the_index():
    X, y = cone(0, 2)
    table = pd.DataFrame(X, columns=["a", "b"], index=range(100, 125))
    fit, expected = lc.fit_ols(table, y), oracle(X, y).get_prediction().conf_int(True, 0.1)
    ranges = fit.intervals(table[["b", "a"]].assign(spare="text"))
    assert ranges.index.equals(table.index)
    assert_allclose(ranges[["low", "high"]], expected)
    assert_allclose(fit.intervals({"b": X[0, 1], "a": X[0, 0]})[["low", "high"]], expected[:1])


def test_the_f_test_of_a_perfect_fit():
    test = lc.f_test(lc.fit_ols([1, 2, 3], [0.1, 0.2, 0.3]))
    assert (test.statistic, test.p_value) == (np.inf, 0)


def test_conformal_intervals_by_hand():
    # Misses 10, 20, 100, 0 and ratios 1.1, 1.25, 2, 1. At 60%, k = 5 * 0.6 = 3; at 61% it is 4.
    actual, new = [110, 80, 200, 100], pd.Series([400, 40], index=["a", "b"])
    ratio = lc.conformal_intervals(actual, 100, new, 0.6)
    assert ratio.T.to_dict("list") == {"a": [400, 320, 500], "b": [40, 32, 50]}
    for level, low in [(0.6, [380, 20]), (0.61, [300, -60])]:
        assert lc.conformal_intervals(actual, 100, new, level, "difference")["low"].tolist() == low


@pytest.mark.parametrize("n", [99, 100, 199])
def test_the_conformal_rank_is_exact_at_every_percentage(n):
    for percent in range(1, 100):
        ranges = lc.conformal_intervals(np.arange(1, n + 1), 0, 0, percent / 100, "difference")
        assert ranges["high"].item() == -(-(n + 1) * percent // 100)


@pytest.mark.parametrize("scale", ["ratio", "difference"])
def test_conformal_coverage_holds_for_a_poor_model_and_skewed_errors(scale):
    random, shares = np.random.default_rng(0), []
    for _ in range(1000):
        guess = random.uniform(1, 10, 114)
        actual = guess**2 * random.lognormal(size=114)
        ranges = lc.conformal_intervals(actual[:14], guess[:14], guess[14:], 0.75, scale)
        shares.append(np.mean((ranges["low"] <= actual[14:]) & (actual[14:] <= ranges["high"])))
    assert np.mean(shares) == pytest.approx(12 / 15, abs=0.012)  # the 11th score would give 0.73


LINE, NINE = lc.fit_ols([1, 2, 3], [1, 3, 2]), np.arange(1, 10)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: LINE.intervals(1, level=90), "0.9 for 90%, not 90"),
        (lambda: LINE.intervals(1, level="90%"), "between 0 and 1"),
        (lambda: LINE.intervals(1, kind="mean"), "'prediction' or 'confidence'"),
        (lambda: LINE.intervals([np.nan]), "blank"),
        (lambda: lc.fit_ols([1, 2], [1, 3]).intervals(1), "at least 3 rows"),
        (lambda: lc.f_test(lc.fit_ols([1, 2], [1, 3])), "at least 3 rows"),
        (lambda: lc.f_test(lc.fit_ols([1, 2, 3], [0.1] * 3)), "never changes"),
        (lambda: lc.f_test([1, 2, 3]), "result of lc.fit_ols"),
        (lambda: lc.conformal_intervals(NINE[1:], 1, 1), "at least 9 calibration rows.*are 8"),
        (lambda: lc.conformal_intervals(NINE, 1, 1, level=1), "between 0 and 1"),
        (lambda: lc.conformal_intervals(NINE, 1, 1, scale="log"), "'ratio' or 'difference'"),
        (lambda: lc.conformal_intervals(NINE - 1, 1, 1), "y_true goes down to 0"),
        (lambda: lc.conformal_intervals(NINE, 1, [5, -2]), "new_pred goes down to -2"),
        (lambda: lc.conformal_intervals(NINE, NINE[1:], 1), "different lengths"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.fixture(scope="module")
def lesson():
    """All that lesson 11 prints and labels. nbval keeps it true to the lesson's code."""
    parts = (Path(__file__).parents[1] / "notebooks").glob("11*.ipynb")
    cells = [cell for path in parts for cell in nbformat.read(path, 4).cells]
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    return "\n".join(out.get("text") or out.data["text/plain"] for out in outputs)


def test_the_lessons_standard_errors(sales, lesson):
    train = lc.split(sales, by="id")[0]
    area, price = train["sqft_living"].to_numpy(), train["price"].to_numpy()
    line = oracle(area, price)
    by_place = oracle(area, price, cov_type="cluster", cov_kwds={"groups": train["zipcode"]})
    assert f"SE by formula {line.bse[1]:.1f}" in lesson
    assert f"by hand: {line.HC3_se[1]:.2f}   helper: {line.HC3_se[1]:.2f}" in lesson
    for label, expected in [("bootstrap SE", line.HC3_se[1]), ("zip codes: SE", by_place.bse[1])]:
        assert float(lesson.split(label)[1].split()[0]) == pytest.approx(expected, rel=0.1)


def test_the_lessons_coverage_overall_and_by_size(sales, lesson):
    train, test = lc.split(sales, by="id")
    fitting, calibration = lc.split(train, by="id", seed=1)
    assert not set(calibration["id"]) & {*fitting["id"], *test["id"]}

    def size(rows):
        return np.digitize(rows["sqft_living"], [1000, 1500, 2000, 3000, 4000])

    def logs(rows):
        return rows[EIGHT_COLUMNS].assign(sqft_living=np.log(rows["sqft_living"]))

    def percentages(inside):
        shares = 100 * np.append(inside.mean(), inside.groupby(size(test)).mean())
        assert "Labels: " + "; ".join(f"{share:.0f}" for share in shares) in lesson
        return shares

    dollars = oracle(train[EIGHT_COLUMNS], train["price"])
    ends = dollars.get_prediction(sm.add_constant(test[EIGHT_COLUMNS])).conf_int(True, 0.1)
    textbook = percentages(test["price"].between(*ends.T))
    assert textbook.round().tolist() == [95, 97, 98, 99, 96, 85, 59]

    model = oracle(logs(fitting), np.log(fitting["price"]))
    known, new = (
        abs(np.log(rows["price"]) - model.predict(sm.add_constant(logs(rows))))
        for rows in (calibration, test)
    )
    cutoffs = known.groupby(size(calibration)).agg(
        lambda scores: np.quantile([*scores, np.inf], 0.9, method="inverted_cdf")
    )
    final = percentages(new <= cutoffs.to_numpy()[size(test)])
    assert 88 <= final[0] <= 92
    assert final.round().tolist() == [91, 91, 91, 90, 92, 92, 89]


@problems
def test_clustered_errors_agree_with_statsmodels(seed, p, intercept, overlap):
    X, y = cone(seed, p, overlap)
    groups = np.random.default_rng(seed).permutation(np.arange(25) ** 2 // 60)
    fit, whole = lc.fit_ols(X, y, intercept), oracle(X, y, intercept).params
    theirs = oracle(X, y, intercept, cov_type="cluster", cov_kwds={"groups": groups})
    assert_allclose(fit.clustered_stderr([f"shop {g}" for g in groups]), theirs.bse, rtol=1e-7)
    moves = [oracle(X[groups != g], y[groups != g], intercept).params - whole for g in set(groups)]
    expected = np.sqrt((len(moves) - 1) * np.mean(np.square(moves), axis=0))
    assert_allclose(fit.clustered_stderr(groups, jackknife=True), expected, rtol=1e-6)


def test_a_column_that_only_one_group_has_gets_no_jackknife_error():
    (X, y), groups = cone(0, 1), np.arange(25) // 5
    errors = lc.fit_ols(np.c_[X, groups == 0], y).clustered_stderr(groups, jackknife=True)
    assert errors.isna().tolist() == [False, False, True]


@given(st.integers(0, 10_000), st.integers(1, 4), st.booleans(), st.integers(0, 8))
def test_newey_west_errors_agree_with_statsmodels(seed, p, intercept, lags):
    X, y = cone(seed, p, n=30)
    theirs = oracle(X, y, intercept, cov_type="HAC", cov_kwds={"maxlags": lags}).bse
    assert_allclose(lc.fit_ols(X, y, intercept).newey_west_stderr(lags), theirs, rtol=1e-7)
    order = np.random.default_rng(seed).permutation(30)
    shuffled, days = lc.fit_ols(X[order], y[order], intercept), pd.date_range("2024", periods=30)
    assert_allclose(shuffled.newey_west_stderr(lags, days[order]), theirs, rtol=1e-7)
    shared = {"maxlags": lags, "time": np.arange(30) // 3, "use_correction": False}
    theirs = oracle(X, y, intercept, cov_type="hac-groupsum", cov_kwds=shared).bse
    assert_allclose(shuffled.newey_west_stderr(lags, order // 3), theirs, rtol=1e-7)


@pytest.mark.parametrize(("call", "message"), [
    (lambda fit: fit.clustered_stderr([1, 1, 1, 1]), "at least two"),
    (lambda fit: fit.clustered_stderr([1, 2]), "different lengths"),
    (lambda fit: fit.clustered_stderr([1, 1, None, 2]), "blanks"),
    (lambda fit: fit.clustered_stderr(pd.Series([1, 1, 2, 2], [3, 2, 1, 0])), "paired wrongly"),
    (lambda fit: fit.newey_west_stderr(4), "from 0 to 3"),
])  # fmt: skip
def test_bad_groups_and_lags_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(lc.fit_ols(pd.Series([1, 2, 3, 5]), [2, 1, 4, 4]))
