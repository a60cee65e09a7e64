"""The 95% margin of each coefficient: the widest that the way the rows hang together calls for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtrit  # the tail of F, and the inverse of Student's t

from .._support.inputs import Array, Codes
from ..assumptions import is_perfect
from ..ols import Fit
from ..robust import totals, weights
from .evidence import means_by, runs

FEW_ROWS = 10  # behind a dummy: too few for their own misses to show how noisy they are
MANY_GROUPS = 300  # from here on, the usual clustered errors are as good as the jackknife
DRIFT = 2.3  # the memory of a series in which each value keeps 0.4 of the one before
FEW_STRETCHES = 20  # a series that forgets its past fewer times than this cannot be judged


@dataclass(frozen=True)
class Margins:
    sizes: pd.Series  # NaN where none can be trusted
    method: str  # "HC3", "clustered", "Newey-West", or the last two
    wandering: list[str]  # terms that drift over time, as the misses do


def margins(fit: Fit, groups: Codes | None, times: Codes | None) -> Margins:
    t = stdtrit(fit.degrees_of_freedom, 0.975)
    sizes, X = t * fit.robust_stderr, fit._parts.centred
    rare = [np.minimum(np.sum(x > x.min()), np.sum(x < x.max())) < FEW_ROWS for x in X.T]
    sizes = sizes.mask(
        sizes.isna() | (np.array([False, *rare]) & (t * fit.stderr > sizes)), t * fit.stderr
    )
    if is_perfect(fit):
        return Margins(sizes, "HC3", [])
    methods, wandering, e = [], [], fit.residuals.to_numpy()
    if groups is not None and groups.max() + 1 < len(groups):
        sizes, methods = _by_group(fit, groups), ["clustered"]
        if groups.max() < len(groups) / 2:  # what a group's rows share is allowed for already
            e = e - means_by(e[:, None], groups)[groups, 0]
    if times is not None and times.max() >= 3 and (runs(e, times) > 2 or _share_shocks(e, times)):
        w = weights(fit._parts, True)
        by_time = pd.DataFrame(totals(w, times), columns=sizes.index)
        # Once groups are allowed for, time matters only to terms that move alike in all of them.
        exposed = np.sum(by_time**2, axis=0) > 1.5 * np.vecdot(w.T, w.T) * bool(methods)
        if runs(e, times) <= 2:
            sizes = sizes.mask(exposed, np.maximum(sizes, _by_group(fit, times)))
            methods = ["clustered"]
        elif exposed.iloc[1:].any():
            memory = _memory(means_by(e[:, None], times)[:, 0])
            sizes = sizes.mask(exposed, np.maximum(sizes, _over_time(fit, times, memory)))
            if memory > max(DRIFT, len(by_time) / FEW_STRETCHES + 0.5) and not methods:
                slow = max(DRIFT, len(by_time) / FEW_STRETCHES / 3)
                moving = sizes.index[1:][by_time.std().iloc[1:] > 1e-12]
                wandering = [n for n in moving if _memory(by_time[n].to_numpy()) > slow]
            methods.append("Newey-West")
    sizes[wandering] = np.nan
    return Margins(sizes, " and ".join(methods) or "HC3", wandering)


def _by_group(fit: Fit, groups: Codes) -> pd.Series:
    """A term that rests on a few of the groups gets the t of those few."""
    count, say = int(groups.max()) + 1, totals(weights(fit._parts, True) ** 2, groups)
    effective = say.sum(axis=0) ** 2 / np.sum(say**2, axis=0)
    t = stdtrit(np.clip(1.5 * effective - 1, 1, count - 1), 0.975)
    return t * fit.clustered_stderr(groups, jackknife=count < MANY_GROUPS)


def _over_time(fit: Fit, times: Codes, memory: float) -> pd.Series:
    """Newey-West errors run small when the lags are a large share of the series, so allow for it.

    The allowances were set by simulation: see ``tools/benchmarks/truths.py``.
    """
    count, rows = times.max() + 1, len(times)
    lags = int(min(count / 2, max(2 * np.sqrt(count), 12 * memory - 12)))
    share = (lags + 1) / count
    allowance = np.sqrt(rows / fit.degrees_of_freedom) / (1 - share + share**2 / 3)
    return stdtrit(1.5 / share, 0.975) * allowance * fit.newey_west_stderr(lags, times)


def _memory(series: Array) -> float:
    """How many steps it takes to forget:  1 + 2 × the sum of the autocorrelations."""
    links = np.fft.irfft(np.abs(np.fft.rfft(series - series.mean(), 2 * len(series))) ** 2)
    links = links[: len(series)] / (links[0] or 1)
    positive = links[1 : np.argmax(links <= 0)]
    return float(max(1 + 2 * positive.sum(), (1 + links[1]) / (1 - links[1])))


def _share_shocks(e: Array, times: Codes) -> bool:
    """The F test of whether rows at the same time miss alike."""
    count, shared = int(times.max()) + 1, means_by(e[:, None], times)[times, 0]
    if count == len(e) or not (own := np.sum((e - shared) ** 2)):
        return count < len(e)
    ratio = (shared @ shared / (count - 1)) / (own / (len(e) - count))
    return bool(fdtrc(count - 1, len(e) - count, ratio) < 0.02)
