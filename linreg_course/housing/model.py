"""The course's best model of house prices: one ridge regression, on the columns of ``basis``."""

from typing import Self

import numpy as np
import pandas as pd
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.blas import dgemv, dsyrk
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from .._support.inputs import Array, Data, as_problem, check_positive, index_of
from .basis import HouseBasis, measurements

# One penalty for each block of columns, chosen by five-fold cross-validation inside the course's
# training rows.
PENALTIES = {
    "intercept": 0,
    "lines": 15,
    "splines": 80,
    "products": 30_000,
    "zip codes": 10,
    "narrow bumps": 1.3,
    "wide bumps": 0.4,
    "waterfront by place": 8,
    "sqft_living by place": 1000,
    "sqft_lot by place": 100,
    "sqft_living15 by place": 50,
    "grade by place": 200,
    "view by place": 60,
    "condition by place": 300,
    "age by place": 15,
    "house bumps": 3,
    "street bumps": 6,
}
WEIGHT_POWER = 0.75  # a miss of 10% is more dollars on an expensive house, so it counts more
MAX_SALES = 50_000  # fitting so many takes nearly 2 GB
BATCH = 2000  # rows whose columns are made at once


def housing_model() -> "HousingModel":
    """An unfitted model that takes raw King County rows, or one house as a dict, to dollars.

    It is linear in its coefficients b. With x the basis columns of a house, ``fit`` minimises

        sum of  weight (log price - x b)²  +  sum of  penalty b²

    where the weights go with price to the power 0.75, and ``predict`` gives  factor exp(x b).

    A blank input is filled with the median of the zip code, or of all the training rows. An unseen
    zip code adds nothing, which leaves the place to the map. No input, the date included, is
    followed further than a quarter of its training range beyond that range, and no price goes
    below half the lowest in training or above twice the highest.

    >>> from linreg_course import load_housing, r2, split
    >>> train, test = split(load_housing().head(3000), by="id")
    >>> model = housing_model().fit(train, train["price"])
    >>> r2(test["price"], model.predict(test)) > 0.85
    True
    """
    return HousingModel()


class HousingModel(RegressorMixin, BaseEstimator):
    """See ``housing_model``. ``penalty`` multiplies the penalty of every block.

    Attributes
    ----------
    coef_ : Series
        The coefficients, in log dollars, each labelled with the name of its block.
    factor_ : float
        What exp(predicted log price) is multiplied by. See ``way_back``.
    """

    def __init__(self, penalty: float = 1.0):
        self.penalty = penalty

    def fit(self, X: Data, y: Data) -> Self:
        check_positive(self.penalty, "penalty")
        house = measurements(X)
        rows = pd.Series(0, index=index_of(X) if isinstance(X, pd.DataFrame) else house.index)
        _, price = as_problem(rows, y)  # checks y, and that its rows are those of X
        if price.min() <= 0:
            raise ValueError("A price is zero or less, so it has no logarithm. Drop those rows.")
        if not 2 <= len(price) <= MAX_SALES:
            raise ValueError(f"Give between 2 and {MAX_SALES:,} sales to fit, not {len(price):,}.")
        self.basis_ = HouseBasis(house)
        blocks = self.basis_.blocks(house.head(1))
        names = [name for name, block in blocks.items() for _ in block.T]
        columns = np.empty((len(house), len(names)))
        for start in range(0, len(house), BATCH):
            columns[start : start + BATCH] = self._columns(house.iloc[start : start + BATCH])
        names += [name for name in self.basis_.houses for _ in range(len(house))]

        # Multiplying a row by the root of its weight multiplies its squared miss by the weight.
        weight = price**WEIGHT_POWER
        root = np.sqrt(weight / weight.mean())
        columns *= root[:, None]
        bumps = self.basis_.house_bumps(house).multiply(root[:, None]).tocsr()
        penalties = self.penalty * np.array([PENALTIES[name] for name in names])
        b, misses = _ridge(columns, bumps, np.log(price) * root, penalties)

        self.coef_ = pd.Series(b, index=names)
        self.factor_ = way_back(price, np.log(price) - misses / root)
        self.price_range_ = (price.min() / 2, price.max() * 2)
        return self

    def predict(self, X: Data) -> Array:
        check_is_fitted(self)
        house = measurements(X)
        small = self.coef_.index.isin(self.basis_.houses)
        b, c = self.coef_[~small].to_numpy(), self.coef_[small].to_numpy()
        batches = (house.iloc[start : start + BATCH] for start in range(0, len(house), BATCH))
        logs = [self._columns(rows) @ b + self.basis_.house_bumps(rows) @ c for rows in batches]
        return np.clip(self.factor_ * np.exp(np.concatenate(logs)), *self.price_range_)

    def _columns(self, house: pd.DataFrame) -> Array:
        return np.hstack(list(self.basis_.blocks(house).values()))


def way_back(price: Data, fitted_logs: Array) -> float:
    """The factor that gives  factor exp(fitted)  the least squared error in dollars.

    It is the slope of a line through the origin:  sum(guess price) / sum(guess²).

    >>> round(way_back([50, 200], np.log([100, 100])), 2)
    1.25
    """
    guess = np.exp(fitted_logs)
    return float(guess @ price / (guess @ guess))


def _ridge(X: Array, S: csr_array, y: Array, penalties: Array) -> tuple[Array, Array]:
    """The coefficients and the residuals of one ridge regression on the columns of X and of S.

    S is mostly zeros, and has too many columns for the normal equations to be written out. But
    whatever its coefficients c are, those of X follow from X's own normal equations. So we search
    for c alone, by conjugate gradients: a descent that chooses its own steps.
    """
    of_X, of_S = np.split(penalties, [X.shape[1]])
    # In a browser, NumPy's @ is very slow, so we ask SciPy for the large products.
    normal = cho_factor(dsyrk(1, X.T) + np.diag(of_X))  # X.T @ X, or the half of it that is read

    def fit_X(target: Array) -> tuple[Array, Array]:
        b = cho_solve(normal, dgemv(1, X.T, target), check_finite=False)  # X.T @ target
        return b, target - dgemv(1, X.T, b, trans=True)  # X @ b

    def left_side(c: Array) -> Array:
        return S.T @ fit_X(S @ c)[1] + of_S * c

    equations = LinearOperator((len(of_S), len(of_S)), left_side, dtype=float)
    c, _ = cg(equations, S.T @ fit_X(y)[1], rtol=1e-5)
    b, misses = fit_X(y - S @ c)
    return np.concatenate([b, c]), misses
