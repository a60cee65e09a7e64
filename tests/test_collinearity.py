import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import linreg_course as lc


def oracle(X):
    fits = {name: sm.OLS(X[name], sm.add_constant(X.drop(columns=name))).fit() for name in X}
    return pd.Series({name: 1 / (1 - fit.rsquared) for name, fit in fits.items()})


@given(st.integers(0, 10_000), st.integers(2, 6))
def test_vif_and_removal_agree_with_one_regression_a_column(seed, p):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(3, size=(30, p)) @ random.normal(size=(p, p))).add_prefix("c")
    np.testing.assert_allclose(lc.vif(X), oracle(X), rtol=1e-6)
    kept = X
    while kept.shape[1] > 1 and (factors := oracle(kept)).max() > 5:
        kept = kept.drop(columns=factors.index[0] if len(factors) == 2 else factors.idxmax())
    pd.testing.assert_frame_equal(lc.drop_collinear(X), kept)


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1, 1e15, 1e200])
def test_unrelated_columns_have_vif_one_at_any_scale(scale):
    X = np.array([[11, 12, 13, 14], [11, 12, 12, 11]]).T
    for scales in [scale, [scale, 1]]:
        assert lc.vif(X * np.array(scales)).tolist() == pytest.approx([1, 1])


def test_exact_collinearity_spoils_only_its_own_columns(sales):
    X = sales.drop(columns=["id", "date", "price", "zipcode"])
    factors, without = lc.vif(X), lc.vif(X.drop(columns="sqft_living"))
    assert set(factors.index[np.isinf(factors)]) == {"sqft_living", "sqft_above", "sqft_basement"}
    assert round(factors["grade"], 4) == 3.4129
    assert (without.idxmax(), round(without.max(), 4)) == ("sqft_above", 4.9199)
    assert lc.removal_steps(X).to_dict() == {"sqft_living": np.inf}


@pytest.mark.parametrize(
    "X, threshold, message",
    [
        ({"a": [1, 2, 3], "k": [5, 5, 5]}, 5, "constant column.*'k'"),
        ({"a": [1, 2], "b": [2, 1]}, 5, "more rows"),
        ({"a": [1, 2, 3]}, 0.5, "at least 1"),
    ],
)
def test_refusals(X, threshold, message):
    with pytest.raises(ValueError, match=message):
        lc.drop_collinear(X, threshold)
