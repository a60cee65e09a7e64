"""Lesson 13f quotes what statsmodels and R print. R's table came from R 4.6.1."""

import re
from decimal import Decimal

import numpy as np
import pytest
import statsmodels.formula.api as smf

from tests.notebooks.test_notebooks import NOTEBOOKS, prose

FORMULA = "price ~ sqft_living + bedrooms"
TEXT = prose(NOTEBOOKS / "13f_tests_and_tables.ipynb")
STATSMODELS, R = re.findall(r"(?ms)^```text\n(.*?)\n```", TEXT)


@pytest.fixture(scope="module")
def fit(sales):
    return smf.ols(FORMULA, sales.head(100)).fit()


def test_statsmodels_prints_this_table(fit):
    def lines(table):
        undated = re.sub(r"(?m)^(Date|Time): +\S.*?  ", r"\1", table)
        return [line.rstrip() for line in undated.splitlines()]

    assert f'smf.ols("{FORMULA}", houses).fit().summary()' in TEXT
    assert lines(STATSMODELS) == lines(str(fit.summary()))


def test_every_number_in_the_table_from_r_agrees_with_statsmodels(fit):
    without_labels = re.sub(r"(?m)^Signif.*|[13]Q", "", R)
    printed = re.findall(r"-?\d+(?:\.\d+)?(?:e-\d+)?", without_labels)
    expected = [
        *np.quantile(fit.resid, [0, 0.25, 0.5, 0.75, 1]),
        *np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues]).ravel(),
        float(f"{fit.scale**0.5:.4g}"),  # R gives this one four significant digits
        *[fit.df_resid, fit.rsquared, fit.rsquared_adj],
        *[fit.fvalue, fit.df_model, fit.df_resid, fit.f_pvalue],
    ]
    assert FORMULA in R
    for text, value in zip(printed, expected, strict=True):
        last_digit = 10.0 ** Decimal(text).as_tuple().exponent
        assert abs(float(text) - value) <= 0.501 * last_digit, text
