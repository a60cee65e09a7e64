"""The steps from raw sales to a price, as scikit-learn parts that learn only in ``fit``."""

import re
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from .._support.inputs import Data, as_problem, as_table, check_positive, listed
from ..collinearity import removal_steps
from .features import FEATURES, house_features


def housing_pipeline() -> Pipeline:
    """An unfitted model that takes raw King County rows, or one house as a dict, to dollars.

    Once it is fitted, ``model[:-1].transform(rows)`` gives the standardised columns that the
    regression sees, and ``model[-1].coef_`` their coefficients in dollars.

    >>> from linreg_course import load_housing, r2, split
    >>> train, test = split(load_housing(), by="id")
    >>> model = housing_pipeline().fit(train, train["price"])
    >>> round(r2(test["price"], model.predict(test)), 2)
    0.77
    """
    steps = [
        ("features", FunctionTransformer(house_features, feature_names_out=_feature_names)),
        ("zip_groups", ZipGroups()),
        ("impute", SimpleImputer(strategy="median", keep_empty_features=True)),
        ("scale", StandardScaler()),  # LinearRegression is unreliable on unscaled columns
        ("drop_collinear", DropCollinear(threshold=10)),  # 5 would drop the area above ground too
        ("regression", LinearRegression()),
    ]
    return Pipeline(steps).set_output(transform="pandas")


class ZipGroups(TransformerMixin, BaseEstimator):
    """Replace a column of labels with dummy columns for groups of labels, in order of price.

    ``fit`` ranks the labels by their mean target and deals them into ``n_groups`` groups of equal
    size, as nearly as can be (one group a label, if there are fewer labels than that). Group 1,
    the cheapest, is the reference and has no column. A blank or unseen label goes to the middle
    group. A label is the same whether it comes as a number, as text or as a category.

    Attributes
    ----------
    groups_ : Series
        The group of each label that was seen in training.
    fallback_ : int
        The group of any other label.

    >>> houses = pd.DataFrame({"zipcode": [98001, 98004, 98103]})
    >>> grouper = ZipGroups(n_groups=3).fit(houses, [250, 900, 500])
    >>> grouper.transform(pd.DataFrame({"zipcode": [98001, 98004, 99999]}))
       zip_group_2  zip_group_3
    0          0.0          0.0
    1          0.0          1.0
    2          1.0          0.0
    """

    def __init__(self, column: str = "zipcode", n_groups: int = 10, prefix: str = "zip_group"):
        self.column = column
        self.n_groups = n_groups
        self.prefix = prefix

    def fit(self, X: pd.DataFrame, y: Data = None) -> Self:
        check_positive(self.n_groups, "n_groups", whole=True)
        if y is None:
            raise ValueError("ZipGroups ranks by the target. Call fit(X, y), on training rows.")
        _require(X, [self.column])
        validate_data(self, X, skip_check_array=True)  # records the names of the columns
        labels = X[self.column]
        _, target = as_problem(labels.notna(), y)  # checks y, and that its rows are those of X
        first_spelling = labels.astype(object).groupby(_keys(labels)).transform("first")
        means = pd.Series(target).groupby(first_spelling.infer_objects().to_numpy()).mean()
        if means.empty:
            raise ValueError(f"Column {self.column!r} is all blank, so there is nothing to group.")
        count = min(self.n_groups, len(means))
        place = means.rank(method="first").astype(int) - 1
        self.groups_ = (place * count // len(means) + 1).rename("group").rename_axis(self.column)
        self.fallback_ = (count + 1) // 2
        self._others = [name for name in X if name != self.column]
        self._dummies = {f"{self.prefix}_{number}": number for number in range(2, count + 1)}
        if taken := [name for name in self._dummies if name in self._others]:
            raise ValueError(f"X already has {listed(taken)}. Choose another prefix.")
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        check_is_fitted(self)
        _require(X, [*self._others, self.column])
        known = self.groups_.set_axis(_keys(self.groups_.index))
        group = known.reindex(_keys(X[self.column])).fillna(self.fallback_).to_numpy()
        dummies = {name: (group == number).astype(float) for name, number in self._dummies.items()}
        return X[self._others].assign(**dummies)

    def get_feature_names_out(self, input_features: Data = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array([*self._others, *self._dummies], dtype=object)


class DropCollinear(SelectorMixin, BaseEstimator):
    """``drop_collinear`` as a pipeline step: choose the columns in ``fit``, and keep to them.

    A constant column repeats the intercept, so it is dropped first, with a VIF of infinity.
    Like scikit-learn's own steps it returns an array, unless ``set_output`` asks for pandas.

    Attributes
    ----------
    dropped_ : Series
        The columns that were dropped, in order, each with its VIF at that moment.

    >>> X = pd.DataFrame({"a": [1, 2, 3, 4], "b": [2, 4, 6, 8], "c": [0, 1, 1, 0]})
    >>> DropCollinear().fit(X).get_feature_names_out().tolist()
    ['b', 'c']
    """

    def __init__(self, threshold: float = 5):
        self.threshold = threshold

    def fit(self, X: Data, y: Data = None) -> Self:
        table = as_table(X)
        validate_data(self, X)  # records the number and the names of the columns
        columns = pd.DataFrame(table.values, columns=table.names)
        constant = np.ptp(table.values, axis=0) == 0
        if constant.all():
            raise ValueError("Every column of X is constant. Use more rows, or other columns.")
        steps = removal_steps(columns.loc[:, ~constant], self.threshold)
        dropped = dict.fromkeys(columns.columns[constant], np.inf) | steps.to_dict()
        self.dropped_ = pd.Series(dropped, name=steps.name, dtype=float)
        self.support_ = ~columns.columns.isin(list(dropped))
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.support_


def _keys(labels: Data) -> NDArray[np.object_]:
    """One spelling for 2134, 2134.0 and " 02134". None for a blank."""
    codes, values = pd.factorize(labels)
    keys = [re.sub(r"^0*(\d+)(\.0*)?$", r"\1", str(value).strip()) or None for value in values]
    return np.array([*keys, None], dtype=object)[codes]  # a blank's code is -1: the last


def _feature_names(_step: FunctionTransformer, _names_in: Any) -> list[str]:
    return FEATURES


def _require(X: Data, columns: list[str]) -> None:
    if not isinstance(X, pd.DataFrame):
        raise ValueError("ZipGroups needs named columns. Give it a pandas DataFrame.")
    if missing := [name for name in columns if name not in X]:
        raise ValueError(f"X lacks {listed(missing)}. Add what is missing.")
