"""From test results to words: for each assumption, what was found and what to do about it.

Two questions decide a level. Could chance explain the pattern, and is it large enough to matter?

                     small      large
    could be chance  fine       unclear
    hardly chance    minor      problem

The limits below are rules of thumb, not laws. "Fine" means that no fault was seen, not that
there is none.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import stdtr  # Student's t distribution

from .. import assumptions
from .._support.inputs import listed
from ..ols import Fit
from .patterns import Pattern, bends, runs, season, spreads

type Level = Literal["fine", "minor", "unclear", "problem", "not judged"]

LINEARITY = "linearity"
VARIANCE = "constant variance"
NORMALITY = "normal errors"
INDEPENDENCE = "independent errors"
INFLUENCE = "influential rows"
ASSUMPTIONS = (LINEARITY, VARIANCE, NORMALITY, INDEPENDENCE, INFLUENCE)

CHANCE = 0.01  # five checks at 1% each give a sound model a false alarm about one time in twenty
LARGE_BEND = 0.05  # as a share of the squared error
LARGE_SPREAD_RATIO = 1.5
LARGE_SKEWNESS = 1.0
LARGE_KURTOSIS = 2.0
LARGE_AUTOCORRELATION = 0.2
LARGE_COOK = 1.0  # half of this deserves a look
MIN_SPARE_ROWS = 5  # rows beyond the number of parameters
MANY_ROWS = 100  # spare rows; from here on, averages are usually near enough to normal


@dataclass(frozen=True)
class Finding:
    """What was found about one assumption. All the text is plain, and ready to show."""

    assumption: str
    level: Level
    verdict: str  # a few words
    statistic: str
    explanation: str
    remedy: str
    size: float | None = None  # what the level was judged on; for normal errors, the skewness
    p_value: float | None = None
    against: Hashable | None = None  # the column that shows it best; None for the fitted values
    along: pd.Series | None = field(default=None, repr=False, compare=False)  # or a mix of columns
    lag: int = 1  # how many rows apart the errors are linked


def judge(fit: Fit, ordered: bool = False) -> tuple[Finding, ...]:
    """A finding for each of ``ASSUMPTIONS``.

    >>> from linreg_course import fit_ols
    >>> judge(fit_ols(range(20), [x**2 for x in range(20)]))[0].verdict
    'Problem: the residuals bend'
    """
    perfect = assumptions.is_perfect(fit)
    if fit.degrees_of_freedom < MIN_SPARE_ROWS:
        n = len(fit.residuals)
        needed = n - fit.degrees_of_freedom + MIN_SPARE_ROWS
        why = f"This model needs at least {needed} rows to be checked, and has {n}."
        remedy = "Use more rows or fewer columns."
        return tuple(_not_judged(name, "too few rows", why, remedy) for name in ASSUMPTIONS)
    if perfect:
        why = "Every residual is zero, apart from rounding."
        remedy = "Check that the target was not worked out from the columns."
        return tuple(_not_judged(name, "the fit is perfect", why, remedy) for name in ASSUMPTIONS)
    return (
        _linearity(fit), _variance(fit), _normality(fit), _independence(fit, ordered),
        _influence(fit),
    )  # fmt: skip


def _linearity(fit: Fit) -> Finding:
    cubics, others = bends(fit)
    # A freer curve always fits a little better, so it is named only if it fits much better.
    weighed = [(each.share, each) for each in cubics] + [(e.share / 1.5, e) for e in others]
    real = [each for each in weighed if each[1].p_value < CHANCE] or weighed[: len(cubics)]
    nothing = 0.0, Pattern((), np.empty(0), 0.0, 1.0)
    bend = max(real, key=lambda each: round(each[0], 9), default=nothing)[1]
    share, names = bend.share, [repr(name) for name in bend.columns or ()]
    fault, what = "the residuals bend", "A curve in the fitted values"
    remedy = "Try the logarithm of the target, or add squares or products of columns."
    if len(names) == 1:
        what = f"A curve in the column {names[0]}"
        remedy = f"Add the square and cube of {names[0]}, or try its root or logarithm."
        remedy = remedy if bend in cubics else f"Try the logarithm of {names[0]}, or a spline."
    elif names:
        fault, what = "two columns interact", f"The product of {names[0]} and {names[1]}"
        remedy = "Add that product as a column: the slope of each depends on the other."
    finding = _graded(
        LINEARITY, share, share >= LARGE_BEND, bend.p_value,
        statistic=f"bend {share:.1%} of squared error", fault=fault, absent="no bend seen",
        explanation=(
            f"{what} would remove {share:.1%} of the squared error."
            if share > 0 else "No curve in the columns or the fitted values would fit better."
        ),
        harm="Predictions run too high in some ranges and too low in others.",
        remedy=f"{remedy} Then check again: a bend can make other checks fail too.",
    )  # fmt: skip
    return _shown(finding, bend)


def _variance(fit: Fit) -> Finding:
    found = spreads(fit) or [Pattern((), np.empty(0), 0.0, 1.0)]
    real = [each for each in found if each.p_value < CHANCE]
    spread = max(real, key=lambda each: each.ratio >= LARGE_SPREAD_RATIO, default=found[0])
    ratio = spread.ratio
    finding = _graded(
        VARIANCE, ratio, ratio >= LARGE_SPREAD_RATIO, spread.p_value,
        statistic=f"spread ratio {ratio:.2f}",
        fault="the spread is uneven", absent="no cone seen",
        explanation=(
            f"Misses are {ratio:.2f} times as large where we expect the largest "
            "as where we expect the smallest."
            if np.isfinite(ratio) else "Some rows are fitted exactly, while others are missed."
        ),
        harm="The usual standard errors are unreliable, and one range will not suit all rows.",
        remedy="Use robust (HC3) standard errors. A logarithm of the target may also even the "
        "spread, but it changes what the coefficients estimate.",
        if_minor="Still use robust standard errors for intervals.",
    )  # fmt: skip
    return _shown(finding, spread)


def _normality(fit: Fit) -> Finding:
    residuals = fit.residuals.to_numpy()[fit.leverage.to_numpy() < 1]
    if np.ptp(residuals) <= 1e-10 * np.abs(residuals).max():
        why = "Every row is missed by the same amount."
        return _not_judged(NORMALITY, "the residuals are all equal", why, "Fit an intercept.")
    test = assumptions.jarque_bera(residuals)
    skewness, kurtosis = test.skewness, test.excess_kurtosis
    lopsided = abs(skewness) >= LARGE_SKEWNESS
    many = fit.degrees_of_freedom >= MANY_ROWS
    return _graded(
        NORMALITY, skewness, lopsided or kurtosis >= LARGE_KURTOSIS, test.p_value,
        statistic=f"skew {_fixed(skewness)}, excess kurtosis {_fixed(kurtosis, 1)}",
        fault=(
            f"a long {'right' if skewness > 0 else 'left'} tail" if lopsided
            else "heavy tails" if kurtosis >= LARGE_KURTOSIS else "non-normal"
        ),
        absent="close to a normal shape",
        explanation="A normal curve has 0 for both skewness and excess kurtosis.",
        harm="A range for one prediction that assumes a normal curve will mislead. " + (
            "With this many rows, intervals for coefficients usually suffer little." if many
            else "With so few rows, so may the intervals and p-values of the coefficients."
        ),
        remedy="Look up the rows with the largest misses. For a long right tail in a positive "
        "target, fit its logarithm. Take ranges from the misses on held-out rows.",
    )  # fmt: skip


def _independence(fit: Fit, ordered: bool) -> Finding:
    if not ordered:
        return _not_judged(
            INDEPENDENCE, "the rows have no stated order",
            "Comparing each row with the one before means nothing in an arbitrary order.",
            "If the rows are in order of time, use the option 'ordered'. Ask too whether groups "
            "of rows share something that the model leaves out.",
        )  # fmt: skip
    test = runs(fit)
    lag, r, p_value = season(fit)
    neighbours = 2 * test.p_value < CHANCE and abs(test.autocorrelation) > r / 1.1
    if neighbours or 2 * p_value >= CHANCE:
        lag, r, p_value = 1, test.autocorrelation, test.p_value
    link = "errors come in runs" if r > 0 else "errors alternate"
    other = "before" if lag == 1 else f"{lag} rows before"
    finding = _graded(
        INDEPENDENCE, r, abs(r) >= LARGE_AUTOCORRELATION, 2 * p_value,  # we looked twice
        statistic=f"Durbin-Watson {test.statistic:.2f}" if lag == 1 else f"lag {lag}: {_fixed(r)}",
        fault=link if lag == 1 else f"errors repeat every {lag} rows",
        absent="no runs or seasons seen",
        explanation=f"Each residual has a correlation of {_fixed(r)} with the one {other}.",
        harm=f"The usual standard errors are likely to be too {'small' if r > 0 else 'large'}.",
        remedy="Add what neighbouring rows share, such as a trend, a season or the previous "
        "value, or use Newey-West standard errors. Test on later rows, not on random ones.",
    )  # fmt: skip
    return replace(finding, lag=lag)


def _influence(fit: Fit) -> Finding:
    """A far row pulls hard even when it is sound. It is a problem if it also misses too much."""
    leverage, rows = fit.leverage.to_numpy(), fit.residuals.index
    if (leverage == 1).any():
        return Finding(
            INFLUENCE, "problem", "Problem: one row decides a coefficient", "largest leverage 1.00",
            "The fit has to pass through any row of leverage 1, right or wrong. "
            f"Such rows: {listed(rows[leverage == 1].tolist())}.",
            "Collect more rows like these, merge categories that occur once, or drop the column.",
        )  # fmt: skip
    distances = np.nan_to_num(fit.cooks_distance.to_numpy())
    worst = int(np.argmax(distances.round(12)))
    cook, row = float(distances[worst]), listed(rows[[worst]].tolist())
    misses = np.abs(np.nan_to_num(fit.studentized_residuals.to_numpy()))
    p_values = (
        2 * len(rows) * stdtr(fit.degrees_of_freedom - 1, -misses[misses >= min(3, misses.max())])
    )
    outliers = int(np.sum(p_values < CHANCE))  # times n, because every row had its chance
    shift = np.sqrt(len(fit.params) * cook)
    explanation = (
        f"Row {row} pulls hardest. Leaving it out would move no coefficient "
        f"by more than {shift:.2f} standard errors."
    )
    if outliers:
        explanation += f" Rows whose miss is too large for a normal curve: {outliers:,}."
    level: Level
    if cook >= LARGE_COOK and 2 * stdtr(fit.degrees_of_freedom - 1, -misses[worst]) < CHANCE:
        level, verdict = "problem", "Problem: one row controls the fit"
    elif cook >= LARGE_COOK:
        level, verdict = "unclear", "Unclear: one far row controls the fit, but it may be right"
    elif cook >= LARGE_COOK / 2:
        level, verdict = "minor", "Minor: one row has a noticeable pull"
    elif outliers:
        level, verdict = "minor", "Minor: outliers, but no single row controls the fit"
    else:
        level, verdict = "fine", "Fine: no single row controls the fit"
    remedy = (
        f"Look up row {row}. Correct it if it is wrong; if not, compare fits with and without it."
    )
    return Finding(
        INFLUENCE, level, verdict, f"largest Cook's distance {cook:.2f}", explanation,
        "None needed." if level == "fine" else remedy, cook, min(1.0, float(p_values.min())),
    )  # fmt: skip


def _graded(
    assumption: str, size: float, large: bool, p_value: float, *,
    statistic: str, fault: str, absent: str, explanation: str, harm: str, remedy: str,
    if_minor: str = "None needed for most uses.",
) -> Finding:  # fmt: skip
    """Apply the table at the top of this file."""
    level: Level
    p_value = min(p_value, 1.0)
    if p_value < CHANCE and large:
        level, verdict, more = "problem", f"Problem: {fault}", harm
    elif p_value < CHANCE:
        level, verdict = "minor", f"Minor: {fault}, but only mildly"
        more, remedy = "The pattern is probably not luck, but it is small.", if_minor
    elif large:
        level, verdict = "unclear", "Unclear: too few rows to tell"
        more = "A pattern this large would matter, but chance could have made it."
        remedy = "Look at the plot, and collect more rows if you can."
    else:
        level, verdict, more, remedy = "fine", f"Fine: {absent}", "", "None needed."
    statistic += ", p < 0.001" if p_value < 0.001 else f", p = {p_value:.3f}"
    explanation = f"{explanation} {more}".strip()
    return Finding(assumption, level, verdict, statistic, explanation, remedy, size, p_value)


def _not_judged(assumption: str, reason: str, explanation: str, remedy: str) -> Finding:
    return Finding(assumption, "not judged", f"Not judged: {reason}", "none", explanation, remedy)


def _shown(finding: Finding, pattern: Pattern) -> Finding:
    """Tell the plot where the pattern can be seen."""
    names = pattern.columns
    if names is not None and len(names) < 2:
        return replace(finding, against=names[0] if names else None)
    name = " × ".join(map(str, names)) + ", centred" if names else "Mix of columns, quiet to noisy"
    return replace(finding, along=pd.Series(pattern.values, name=name))


def _fixed(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0:.{digits}f}"  # adding 0 turns -0.0 into 0.0
