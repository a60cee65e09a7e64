"""Ordinary least squares: the coefficients with the smallest MSE, and how far to trust them."""

import math
import numbers
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from . import robust
from ._support.inputs import (
    Array,
    Codes,
    Data,
    Table,
    as_groups,
    as_new_rows,
    as_problem,
    check_level,
    listed,
)
from .linear import LinearModel, interval_table
from .metrics import r2
from .solver import EPSILON, Decomposition, centre, decompose_centred, length, polish


@dataclass(frozen=True, eq=False, repr=False)
class Fit(LinearModel):
    """The result of ``fit_ols``. Values for each row are Series with the data's own index."""

    _y: Array
    _residuals: Array
    _rows: pd.Index | None
    _parts: Decomposition

    @cached_property
    def residuals(self) -> pd.Series:
        """Actual minus fitted."""
        return self._by_row(self._residuals, "residual")

    @cached_property
    def fitted(self) -> pd.Series:
        """The predictions for the rows that the model was fitted on."""
        return self._by_row(self._y - self._residuals, "fitted")

    @cached_property
    def X(self) -> pd.DataFrame:
        """The columns that the model was fitted on."""
        values = self._parts.centred + self._parts.means
        return pd.DataFrame(values, index=self._rows, columns=self.columns)

    @property
    def r2(self) -> float:
        """R² on the rows that the model was fitted on, against their mean."""
        return r2(self._y, self._y - self._residuals)

    @property
    def degrees_of_freedom(self) -> int:
        """Rows minus parameters: how many rows are left over to measure the noise."""
        return len(self._y) - len(self.columns) - self.has_intercept

    @cached_property
    def sigma(self) -> float:
        """The typical size of the noise:  √(sum of squared residuals / degrees of freedom)."""
        self._need_spare_rows(1, "Measuring the noise")
        return float(length(self._residuals)) / math.sqrt(self.degrees_of_freedom)

    @cached_property
    def stderr(self) -> pd.Series:
        """How much each parameter would vary between samples:  sigma / √Sxx × √VIF.

        That is sigma √diagonal((XᵀX)⁻¹). It assumes independent errors of constant variance.
        """
        s, parts = self.sigma, self._parts
        # Sxx is a column's length, squared. Overlap with other columns multiplies by its VIF.
        slopes = s / parts.lengths * np.sqrt(np.sum(parts.root**2, axis=1))
        intercept = s * np.sqrt(self._leverage_of(-parts.means[None]))  # the line's height at 0
        return self._by_term(np.append(intercept, slopes), "standard error")

    @cached_property
    def robust_stderr(self) -> pd.Series:
        """Standard errors that allow each row its own variance (HC3):  √Σ (w e / (1 - h))².

        e is a row's residual, h its leverage, and w the weight of its y in the parameter. The
        errors must still be independent. A row of leverage 1, such as the only one of its
        category, reveals nothing of its own noise: parameters that depend on it get NaN.

        >>> fit_ols([0, 0, 0, 1], [1, 2, 6, 9]).robust_stderr.round(4).tolist()
        [1.8708, nan]
        """
        self._need_spare_rows(1, "Measuring the noise")
        h = self.leverage.to_numpy()
        values = robust.hc3(self._parts, self._residuals, h, self.has_intercept)
        return self._by_term(values, "robust standard error")

    def clustered_stderr(self, groups: Data, jackknife: bool = False) -> pd.Series:
        """Standard errors that let the rows of a group move together:  √Σ (a group's Σ w e)².

        ``groups`` has a label for each row. With under about 50 groups this tends to be too
        small: then ask for the ``jackknife``, which leaves out each group in turn.
        """
        method = robust.jackknife if jackknife else robust.clustered
        values = method(self._parts, self._residuals, self._codes(groups), self.has_intercept)
        return self._by_term(values, "clustered standard error")

    def newey_west_stderr(self, lags: int, times: Data = None) -> pd.Series:
        """Standard errors that let rows up to ``lags`` steps apart in time move together.

        The rows are taken in order, unless ``times`` gives each row's time. Rows may share one.
        """
        codes = self._codes(np.arange(len(self._y)) if times is None else times)
        if not (isinstance(lags, numbers.Integral) and 0 <= lags <= codes.max()):
            raise ValueError(f"lags must be a whole number from 0 to {codes.max()}, not {lags!r}.")
        values = robust.newey_west(self._parts, self._residuals, codes, lags, self.has_intercept)
        return self._by_term(values, "Newey-West standard error")

    @cached_property
    def leverage(self) -> pd.Series:
        """How unusual each row's inputs are, from 0 to 1:  h = 1/n + (x - mean)² / Sxx.

        With several columns, that is diagonal(X (XᵀX)⁻¹ Xᵀ).
        """
        h = self._leverage_of(self._parts.centred)
        return self._by_row(np.where(h > 1 - 1e-10, 1.0, h), "leverage")

    @cached_property
    def cooks_distance(self) -> pd.Series:
        """How far all the predictions move if a row is left out:  e² / (k s²) × h / (1 - h)².

        e is the row's residual, h its leverage, s is sigma, and k the number of
        parameters. It is NaN where it is undefined: at leverage 1, and in a perfect fit.
        """
        e, s, h, k = self._residuals, self._noise, self.leverage.to_numpy(), len(self.params)
        return self._by_row((e / s) ** 2 / k * h / (1 - h) ** 2, "Cook's distance")

    @cached_property
    def studentized_residuals(self) -> pd.Series:
        """Each residual in units of the noise, as measured without that row (the external kind)."""
        self._need_spare_rows(2, "Studentising the residuals")
        r = self._residuals / (self._noise * np.sqrt(1 - self.leverage.to_numpy()))
        spare = self.degrees_of_freedom
        rest = spare - r**2  # zero when all the other rows fit perfectly
        with np.errstate(divide="ignore"):
            values = r * np.sqrt((spare - 1) / np.where(rest < 1e-12 * spare, 0, rest))
        return self._by_row(values, "studentized residual")

    def summary(self, robust: bool = False) -> pd.DataFrame:
        """One row a parameter: its value, standard error, t test against 0, and 95% interval.

        ``robust=True`` bases the table on ``robust_stderr``. The column names stay the same.
        """
        from scipy.special import stdtr, stdtrit  # Student's t distribution, and its inverse

        stderr = self.robust_stderr if robust else self.stderr
        t = self.params / stderr
        margin = stdtrit(self.degrees_of_freedom, 0.975) * stderr
        return pd.DataFrame(
            {
                "coefficient": self.params,
                "standard error": stderr,
                "t": t,
                "p": 2 * stdtr(self.degrees_of_freedom, -t.abs()),
                "95% low": self.params - margin,
                "95% high": self.params + margin,
            }
        )

    def intervals(self, X: Data, level: float = 0.9, kind: str = "prediction") -> pd.DataFrame:
        """The textbook ranges for new rows, with columns predicted, low and high.

        A "prediction" interval is for the target of one row:  ŷ ± t sigma √(1 + h).  A
        "confidence" interval is for the mean target of all such rows:  ŷ ± t sigma √h.  Here h is
        the row's leverage, and t comes from Student's distribution. Both assume a linear model
        with independent, normal errors of constant variance; ``conformal_intervals`` does not.

        >>> fit_ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).intervals(3).round(2)
           predicted   low  high
        0        4.0  1.69  6.31
        """
        from scipy.special import stdtrit

        check_level(level)
        if kind not in ("prediction", "confidence"):
            raise ValueError(f"kind must be 'prediction' or 'confidence', not {kind!r}.")
        table, _ = as_new_rows(X, self.columns, self._named)
        predicted = np.asarray(self.predict(table.values))
        h = self._leverage_of(table.values - self._parts.means)
        spread = self.sigma * np.sqrt(h + (kind == "prediction"))
        margin = stdtrit(self.degrees_of_freedom, (1 + float(level)) / 2) * spread
        return interval_table(predicted, predicted - margin, predicted + margin, table.rows)

    def __repr__(self) -> str:
        return f"Least squares on {len(self._y):,} rows: {self._equation()}"

    @cached_property
    def _noise(self) -> Array:
        """sigma for each row; NaN where a residual is forced to be zero, and so tells nothing."""
        perfect = self.sigma <= 4 * EPSILON * np.abs(self._y).max()
        return np.where((self.leverage.to_numpy() == 1) | perfect, np.nan, self.sigma)

    @cached_property
    def _basis(self) -> Array:
        return self._parts.basis(self.has_intercept)

    def _leverage_of(self, centred: Array) -> Array:
        rows = self._parts.whiten(centred)  # for one column, (x - mean) / √Sxx
        return self.has_intercept / len(self._y) + np.vecdot(rows, rows)

    def _codes(self, labels: Data) -> Codes:
        self._need_spare_rows(1, "Measuring the noise")
        if self._rows is None or not isinstance(labels, pd.Series | pd.DataFrame):
            labels = np.asarray(labels).reshape(len(labels), -1)
        codes = as_groups(labels, self.residuals.to_frame())
        if not codes.any():
            raise ValueError("Every row has the same group or time. It takes at least two.")
        return codes

    def _by_row(self, values: Array, name: str) -> pd.Series:
        return pd.Series(values, index=self._rows, name=name)

    def _need_spare_rows(self, count: int, task: str) -> None:
        if self.degrees_of_freedom < count:
            needed = len(self._y) - self.degrees_of_freedom + count
            raise ValueError(
                f"{task} needs at least {needed} rows for this model, but there are "
                f"{len(self._y)}. Use more rows or fewer columns."
            )


def is_perfect(fit: Fit) -> bool:
    """Whether the residuals are nothing but rounding error, and so have no pattern to test.

    >>> from linreg_course import fit_ols
    >>> is_perfect(fit_ols([1, 2, 3], [0.1, 0.2, 0.3]))
    True
    """
    if not isinstance(fit, Fit):
        raise ValueError(
            f"This needs the result of lc.fit_ols(X, y), but was given a {type(fit).__name__}."
        )
    fitted = fit.fitted.to_numpy()
    rounding = 1e-11 * np.ptp(fitted) + 8 * EPSILON * np.abs(fitted).max()
    return fit.degrees_of_freedom == 0 or bool(np.abs(fit.residuals).max() <= rounding)


def fit_ols(X: Data, y: Data, intercept: bool = True) -> Fit:
    """Find the coefficients b that make the MSE smallest: the solution of  XᵀX b = Xᵀy.

    Parameters
    ----------
    X : list, array, Series or DataFrame
        One column or several, one row an observation. Do not add a column of ones.
    y : list, array or Series
        The values to predict.
    intercept : bool
        False forces the fit through the origin.

    >>> fit = fit_ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    >>> fit
    Least squares on 5 rows: y = 2.2 + 0.6 * x
    >>> round(fit.predict(10), 6)
    8.2
    """
    table, target = as_problem(X, y)
    _need_rows(table, intercept)
    x_mean, dx = centre(table.values, intercept)  # deviations from the means, as in lesson 03
    y_mean, dy = centre(target, intercept)
    with np.errstate(all="ignore"):
        XtX, Xty = dx.T @ dx, dx.T @ dy  # for one column, these are Sxx and Sxy
    parts = decompose_centred(x_mean, dx, XtX, dy)
    _need_one_answer(table, parts, intercept)

    if parts.slopes is None:  # dividing each equation by a length stops any unit from dominating
        slopes = np.linalg.solve(XtX / parts.lengths[:, None], Xty / parts.lengths)
    else:  # rounding would spoil that line, so solver.py found the same slopes another way
        slopes = parts.slopes
    params = np.append(y_mean - x_mean @ slopes, slopes)  # the fit passes through the means
    residuals = dy - dx @ slopes

    params, residuals = polish(table.values, target, intercept, params, residuals, parts)
    return Fit(
        table.names, bool(intercept), table.named, params,
        target.copy(), residuals, table.rows, parts,
    )  # fmt: skip


def _need_rows(table: Table, intercept: bool) -> None:
    n, p = table.values.shape
    if n < p + intercept:
        raise ValueError(
            f"There are fewer rows ({n}) than parameters ({p + intercept}), so many fits are "
            "equally good. Use more rows or fewer columns."
        )


def _need_one_answer(table: Table, parts: Decomposition, intercept: bool) -> None:
    if parts.constant.any():
        names = listed([table.names[j] for j in np.flatnonzero(parts.constant)])
        raise ValueError(
            f"A constant column has no slope to find: {names}. Drop it"
            + ("; the intercept already does its job." if intercept else ".")
        )
    if parts.collinear.any():
        names = listed([table.names[j] for j in np.flatnonzero(parts.collinear)])
        raise ValueError(
            f"These columns are exactly collinear: {names}. One can be worked out from the "
            "others, so many fits are equally good. Drop one of them. "
            "(A full set of dummy columns does this too: leave one category out.)"
        )
