import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import signal, stats

import linreg_course as lc
from linreg_course.experiments import lesson_13d_what_a_coefficient_can_say as causes
from linreg_course.experiments import lesson_13g_rows_that_are_not_independent as dependence


def test_switch_controls(sweep):
    widget = lc.experiments.switch_controls()
    for values, shown in sweep(widget):
        town = pd.DataFrame(causes.town(values["lottery"]))
        held = [name for name in causes.CONTROLS if values[name]]
        fit = sm.OLS(town["price"], sm.add_constant(town[["spend", *held]])).fit()
        assert shown["Coefficient of spend"] == round(fit.params["spend"], 2)
        assert shown["Margin"] == round(2 * fit.bse["spend"], 2)
        assert shown["R²"] == round(fit.rsquared, 3)
        sound = (values["area"] or values["lottery"]) and not (values["finish"] or values["tax"])
        assert ("contains" in widget.reading.note) == sound  # as the lesson says
        assert widget.reading.reached == (held == ["area", "view"] and not values["lottery"])


def test_best_of_noise(sweep):
    first, again = (
        stats.pearsonr(*causes.noise_tables(seed), axis=2) for seed in causes.SEEDS
    )  # a correlation has the same p-value as its slope
    limit, widget = 2 * stats.t.sf(2, causes.ROWS - 2), lc.experiments.best_of_noise()
    for values, shown in sweep(widget):
        best = first.pvalue[: values["count"], : values["tried"]].argmin(axis=1)
        r, p = (one[np.arange(len(best)), best] for one in (again if values["fresh"] else first))
        t = np.sign(r[-1]) * stats.t.isf(p[-1] / 2, causes.ROWS - 2)
        assert shown == {"Latest winner's t": round(t, 2), "False positives": np.sum(p < limit)}

    for tried, fresh in [(1, False), (20, False), (100, False), (20, True), (100, True)]:
        reading = widget.set(tried=tried, fresh=fresh, count=200)
        low, high = stats.binom.interval(0.95, 200, limit if fresh else 1 - (1 - limit) ** tried)
        assert low <= int(reading.numbers["False positives"].split()[0]) <= high
        assert reading.reached == fresh


def intervals(xs, ys, truth, **covariance):
    """What the experiments should show, from one statsmodels fit for each sample."""
    fits = [sm.OLS(y, np.vander(x, 2)).fit(**covariance) for x, y in zip(xs, ys, strict=True)]
    slopes, errors = np.array([(fit.params[0], fit.bse[0]) for fit in fits]).T
    coverage, margin = np.mean(np.abs(slopes - truth) <= 2 * errors), 2 * np.median(errors)
    return {"Coverage": f"{coverage:.1%}", "Median margin": f"±{margin:.2f}"}


def coverage(reading):
    return float(reading.numbers["Coverage"].rstrip("%"))


@pytest.fixture(scope="module")
def neighbours():
    return lc.experiments.alike_neighbours()


@pytest.fixture(scope="module")
def walks():
    return lc.experiments.longer_memory()


@pytest.mark.parametrize(("alike", "groups", "size", "kind", "low", "high"), [
    (0, 20, 10, "Usual", 92, 98),
    (50, 20, 5, "Usual", 70, 85),
    (50, 20, 20, "Usual", 40, 60),
    (100, 10, 2, "Usual", 70, 85),
    (50, 5, 10, "Clustered", 65, 85),
    (50, 50, 10, "Clustered", 92, 98),
])  # fmt: skip
def test_alike_neighbours(neighbours, alike, groups, size, kind, low, high):
    score, shared, own = (part[:, :groups, :size] for part in dependence.counties())
    y = 400 + 20 * score + np.sqrt(alike / 100) * shared + np.sqrt(1 - alike / 100) * own
    xs, ys = (part.reshape(200, -1) for part in np.broadcast_arrays(score, y))
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": np.arange(groups).repeat(size)}}
    reading = neighbours.set(alike=alike, groups=groups, size=size, kind=kind)
    assert reading.numbers == intervals(xs, ys, 20, **(clustered if kind == "Clustered" else {}))
    assert low <= coverage(reading) <= high  # as the lesson says
    assert reading.reached == (groups == 50)


@pytest.mark.parametrize(("memory", "months", "kind", "changes", "low", "high"), [
    (0, 50, "Usual", False, 92, 98),
    (0.7, 200, "Usual", False, 70, 80),
    (0.7, 200, "Newey-West", False, 87, 93),
    (1, 800, "Newey-West", False, 20, 55),
    (1, 800, "Usual", False, 0, 20),
    (1, 200, "Usual", True, 92, 98),
    (0.9, 50, "Newey-West", True, 85, 95),
])  # fmt: skip
def test_longer_memory(walks, memory, months, kind, changes, low, high):
    series = signal.lfilter([1], [1, -memory], dependence.histories()[0, ..., :months])
    xs, noise = np.diff(series) if changes else series
    windows = {"cov_type": "HAC", "cov_kwds": {"maxlags": {50: 7, 200: 14, 800: 28}[months]}}
    reading = walks.set(memory=memory, months=months, kind=kind, changes=changes)
    covariance = windows if kind == "Newey-West" else {}
    assert reading.numbers == intervals(xs, 5 * noise - 3 * xs, -3, **covariance)
    assert low <= coverage(reading) <= high  # as the lesson says
    assert reading.reached == (memory == 1 and changes)
