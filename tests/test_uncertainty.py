import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import linreg_course as lc
from linreg_course import robust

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
