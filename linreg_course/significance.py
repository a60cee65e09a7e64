"""The test of a whole model. The t test of each coefficient is in ``Fit.summary``."""

import math
from dataclasses import dataclass

from scipy.special import fdtrc  # the tail area of the F distribution

from .diagnostics import Evidence, is_perfect
from .ols import Fit
from .solver import centre, length


@dataclass(frozen=True, repr=False)
class FTest(Evidence):
    """Its measure of size is the fit's own R²."""


def f_test(fit: Fit) -> FTest:
    """Could every slope be zero?  F = (R² / p) / ((1 - R²) / (n - p - 1)),  for p columns.

    The p-value assumes independent, normal errors of constant variance. A fit with no intercept
    is compared with predicting zero, and not with predicting the mean.

    >>> from linreg_course import fit_ols
    >>> f_test(fit_ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]))
    FTest(statistic=4.5000, p_value=0.1240)
    """
    perfect, p, noise = is_perfect(fit), len(fit.columns), fit.sigma
    fitted = fit.fitted.to_numpy()
    explained = float(length(centre(fitted)[1] if fit.has_intercept else fitted))
    if perfect and explained == 0:
        raise ValueError("y never changes, so there is nothing to explain. Check the target.")
    statistic = math.inf if perfect else (explained / noise) ** 2 / p
    return FTest(statistic, float(fdtrc(p, fit.degrees_of_freedom, statistic)))
