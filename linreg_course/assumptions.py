"""Tests of the assumptions behind least squares.

Each gives a p-value, which says how easily chance alone could make such a pattern, and a size,
which says how strong the pattern is. With many rows, even a trivial pattern gets a tiny p-value.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, fdtrc, ndtr  # tail areas: chi-squared, F and normal

from ._support.inputs import Array, Data, as_vector, listed
from .ols import Fit, is_perfect
from .solver import EPSILON, centre, decompose, length


@dataclass(frozen=True, repr=False)
class Evidence:
    """What every test reports. Each kind adds its own measure of size."""

    statistic: float
    p_value: float

    def __repr__(self) -> str:
        values = {name: f"{round(value, 4) + 0:.4f}" for name, value in vars(self).items()}
        return f"{type(self).__name__}({', '.join(f'{k}={v}' for k, v in values.items())})"


@dataclass(frozen=True, repr=False)
class Curvature(Evidence):
    share: float  # of the squared error, that a bend would remove


@dataclass(frozen=True, repr=False)
class BreuschPagan(Evidence):
    spread_ratio: float  # the RMS residual where it is predicted to be large, over where small


@dataclass(frozen=True, repr=False)
class JarqueBera(Evidence):
    skewness: float  # 0 if symmetric; positive if the right tail is the longer
    excess_kurtosis: float  # 0 for the normal curve; positive if the tails are heavier


@dataclass(frozen=True, repr=False)
class DurbinWatson(Evidence):
    autocorrelation: float  # of each residual with the one before


def curvature(fit: Fit, column: Hashable = None) -> Curvature:
    """Would a bend help? Ramsey's RESET test adds ŷ² and ŷ³ to the model's columns.

    If these q columns remove a share s of the squared error and leave d degrees of freedom,
    F = (s / q) / ((1 - s) / d).  The p-value assumes normal errors of constant variance.
    Where no bend is possible, as when each group has its own mean, s is 0 and p is 1.
    Name a ``column`` to try its square and cube in place of ŷ's.

    >>> from linreg_course import fit_ols
    >>> curvature(fit_ols([1, 2, 3, 4, 5, 6, 7], [1, 5, 8, 17, 24, 37, 49]))
    Curvature(statistic=27.4604, p_value=0.0118, share=0.9482)
    """
    e = _residuals_of(fit)
    bends = _bends(fit, column)  # q rows, each of length 1 and at right angles to the model
    q, d = len(bends), fit.degrees_of_freedom - len(bends)
    if q == 0 or d < 1:
        return Curvature(0.0, 1.0, 0.0)
    share = min(float(np.sum((bends @ e) ** 2) / np.sum(e**2)), 1.0)
    statistic = (share / q) / ((1 - share) / d) if share < 1 else math.inf
    return Curvature(statistic, float(fdtrc(q, d, statistic)), share)


def breusch_pagan(fit: Fit) -> BreuschPagan:
    """Can the columns predict the size of a miss? Fit e² on them: the statistic is  n R².

    This is Koenker's form of the test, which does not need normal errors. The spread ratio is the
    RMS residual in the quarter of the rows with the largest predicted e², over that in the quarter
    with the smallest. Rows of leverage 1 are left out, since their residuals are forced to be 0.

    >>> from linreg_course import fit_ols
    >>> breusch_pagan(fit_ols([1, 1, 2, 2, 3, 3], [1, -1, 2, -2, 3, -3]))
    BreuschPagan(statistic=5.8776, p_value=0.0153, spread_ratio=3.0000)
    """
    e = _residuals_of(fit)
    free = fit.leverage.to_numpy() < 1
    squares = e[free] ** 2
    # A row of leverage 1 has a direction of the model to itself, and takes no part in the rest.
    basis = fit._basis if fit.has_intercept else decompose(fit.X.to_numpy()[free]).basis()
    rows = free if fit.has_intercept else np.ones(len(basis), bool)
    deviations = np.zeros(len(basis))
    deviations[rows] = squares - squares.mean()
    predicted = np.round(basis @ (deviations @ basis), 12)[rows]  # equal rows stay together
    if not (predicted.min() < 0 < predicted.max()):
        return BreuschPagan(0.0, 1.0, 1.0)
    n, r_squared = len(squares), float(np.sum(predicted**2) / np.sum(deviations**2))
    statistic = n * r_squared
    slopes = basis.shape[1] - 1 - np.sum(~rows)
    return BreuschPagan(
        statistic, float(chdtrc(slopes, statistic)), spread_ratio(squares, predicted)
    )


def spread_ratio(squares: Array, predicted: Array) -> float:
    """The RMS miss in the quarter of the rows predicted to be noisiest, over that in the quietest.

    >>> spread_ratio(np.array([1, 4, 4, 9]), np.array([-2, -1, 1, 2]))
    3.0
    """
    if not (predicted.min() < 0 < predicted.max()):  # predictions are deviations from the mean
        return 1.0
    low, high = np.quantile(predicted, [0.25, 0.75])
    noisy = squares[(predicted >= high) & (predicted > 0)].mean()
    quiet = squares[(predicted <= low) & (predicted < 0)].mean()
    return math.sqrt(noisy / quiet) if quiet > 1e-20 * noisy else math.inf


def jarque_bera(residuals: Data) -> JarqueBera:
    """Are the residuals bell-shaped?  JB = n (S² / 6 + K² / 24).

    With z the standardised residuals, the skewness S is the mean of z³, and the excess kurtosis K
    is the mean of z⁴, minus 3. The p-value is only rough below a few hundred rows.

    >>> jarque_bera([-1, -1, -1, -1, 4])
    JarqueBera(statistic=1.8880, p_value=0.3891, skewness=1.5000, excess_kurtosis=0.2500)
    """
    z = _scaled(centre(as_vector(residuals, "residuals"))[1])
    z /= z.std()
    skewness, kurtosis = float(np.mean(z**2 * z)), float(np.mean(z**2 * z**2)) - 3
    statistic = len(z) * (skewness**2 / 6 + kurtosis**2 / 24)
    return JarqueBera(statistic, float(chdtrc(2, statistic)), skewness, kurtosis)


def durbin_watson(residuals: Data | Fit) -> DurbinWatson:
    """Does each residual follow the one before?  d = Σ (eᵢ - eᵢ₋₁)² / Σ eᵢ².

    d is near 2 for independent errors, near 0 if they come in runs and near 4 if they alternate.
    It means nothing unless the rows are in a meaningful order, such as time.

    The p-value is two-sided, from a normal curve with the mean and variance that d has under
    independent normal errors. Those depend a little on the model's columns: with few rows, pass
    the fit itself in place of its residuals, and they are allowed for.

    >>> durbin_watson([1, 1, 1, -1, -1, -1])
    DurbinWatson(statistic=0.6667, p_value=0.1456, autocorrelation=0.5000)
    """
    if isinstance(residuals, Fit):
        e, basis = _residuals_of(residuals), residuals._basis
    else:
        e = _scaled(as_vector(residuals, "residuals"))
        basis = np.empty((len(e), 0))
    if len(e) - basis.shape[1] < 2:
        raise ValueError("Durbin-Watson needs at least 2 more rows than parameters. Use more rows.")
    total = np.sum(e**2)
    d = float(np.sum((e[1:] - e[:-1]) ** 2) / total)
    mean, variance = _durbin_watson_moments(basis)
    p_value = 2 * ndtr(-abs(d - mean) / math.sqrt(variance)) if variance > 1e-14 else 1
    return DurbinWatson(d, float(p_value), float(np.sum(e[1:] * e[:-1]) / total))


def _residuals_of(fit: Fit) -> Array:
    if is_perfect(fit):
        raise ValueError("The fit is perfect, so it has no errors to test. Is y among the columns?")
    return _scaled(fit.residuals.to_numpy())


def _scaled(e: Array) -> Array:
    """Residuals shrunk to at most 1. No test depends on their unit, and powers cannot overflow."""
    if not e.any():
        raise ValueError("The residuals do not vary, so there is nothing to test. Check the fit.")
    return e / np.abs(e).max()


def _bends(fit: Fit, column: Hashable) -> Array:
    """Whatever part of a cubic in a column, or in ŷ, the model does not have yet."""
    if column is None:
        x = fit.fitted.to_numpy()
        x = x * (np.ptp(x) > 1e-10 * np.ptp(fit.residuals))  # any less variation is rounding
    elif column in fit.columns:
        x = fit._parts.centred[:, fit.columns.index(column)]
    else:
        raise ValueError(f"The fit has no column {column!r}. Choose from {listed(fit.columns)}.")
    basis = fit._basis
    z = centre(x)[1]
    z /= float(length(z)) or 1
    powers = np.array([np.ones(len(z)), z, z * z, z * z * z])
    powers /= np.maximum(np.linalg.norm(powers, axis=1, keepdims=True), EPSILON)
    for _ in range(2):  # the second pass removes what rounding left behind in the first
        powers -= (powers @ basis) @ basis.T
    strengths, directions = np.linalg.eigh(powers @ powers.T)
    new = strengths > 1e-12
    return (directions[:, new] / np.sqrt(strengths[new])).T @ powers


def _durbin_watson_moments(basis: Array) -> tuple[float, float]:
    """The mean and variance of d = eᵀAe / eᵀe, from the traces of MA and (MA)², M = I - QQᵀ."""
    n, k = basis.shape
    steps = np.diff(basis, axis=0)
    a_times_basis = np.diff(steps, axis=0, prepend=0, append=0)  # up to its sign
    first = 2 * (n - 1) - np.sum(steps**2)
    second = 2 * (3 * n - 4) - 2 * np.sum(a_times_basis**2) + np.sum((steps.T @ steps) ** 2)
    mean = first / (n - k)
    return float(mean), float(2 * (second - first * mean) / ((n - k) * (n - k + 2)))
