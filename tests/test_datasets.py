import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GroupShuffleSplit

import linreg_course as lc


def test_tables_match_their_published_totals(sales):
    assert (sales.shape, sales["price"].sum()) == ((21_613, 21), 11_672_925_008)
    assert (len(ames := lc.load_ames()), ames["price"].sum()) == (2_930, 529_732_456)
    assert (len(co2 := lc.load_co2()), co2["co2"].isna().sum()) == (2_284, 59)
    assert len(lc.load_penguins()) == 344


def test_editing_a_loaded_table_does_not_change_the_next():
    edited = lc.load_housing()
    edited.loc[0, "price"] = 0
    assert lc.load_housing().loc[0, "price"] == 221_900


@given(st.lists(st.integers(0, 30), min_size=4, unique=True), st.integers(0, 99))
def test_split_is_scikit_learns(ids, seed):
    table = pd.DataFrame({"id": ids + ids[:2]})
    splitter = GroupShuffleSplit(1, test_size=0.3, random_state=seed)
    expected = next(splitter.split(table, groups=table["id"]))
    for ours, theirs in zip(lc.split(table, by="id", seed=seed), expected, strict=True):
        np.testing.assert_array_equal(ours.index, theirs)


@pytest.mark.parametrize(
    "table, options, message",
    [
        ([1, 2], {}, "DataFrame"),
        (pd.DataFrame({"a": [1, 2]}), {"by": "b"}, "no column 'b'"),
        (pd.DataFrame({"a": [1, None]}), {"by": "a"}, "blanks"),
        (pd.DataFrame({"a": [1, 2]}), {"test_fraction": 30}, "between 0 and 1"),
        (pd.DataFrame({"a": [1]}), {}, "no rows to train on"),
    ],
)
def test_split_refuses(table, options, message):
    with pytest.raises(ValueError, match=message):
        lc.split(table, **options)


@pytest.mark.parametrize(
    "amount, long, short",
    [(999_600, "$999,600", "$1M"), (-0.2, "$0", "$0"), (-1234.6, "-$1,235", "-$1.23k")],
)
def test_dollars(amount, long, short):
    assert (lc.dollars(amount), lc.dollars(amount, short=True)) == (long, short)
