from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm

import linreg_course as lc
from linreg_course.experiments.lesson_11_uncertainty import markets
from linreg_course.housing.scoreboard import EIGHT_COLUMNS


def test_draw_samples(sweep, sales):
    drawn, train = markets(), lc.split(sales, by="id")[0]
    real_slope = np.polyfit(train["sqft_living"], train["price"], 1)[0]

    @cache
    def fits(market, n):
        x, y, _ = drawn[market]
        samples = zip(x[:, :n], y[:, :n], strict=True)
        return [sm.OLS(price, np.vander(area, 2)).fit() for area, price in samples]

    widget = lc.experiments.draw_samples()
    for values, shown in sweep(widget):
        these = fits(values["market"], values["n"])[: values["count"]]
        if not these:
            assert shown == {"Include the true slope": 0}
            continue
        t_star = np.ptp(these[0].conf_int()[0]) / 2 / these[0].bse[0]
        slopes = np.array([fit.params[0] for fit in these])
        margins = t_star * np.array([(f.HC3_se if values["robust"] else f.bse)[0] for f in these])
        truth = real_slope if values["market"] == "Real sales" else 250
        assert shown["Latest slope"] == round(slopes[-1])
        assert shown["Median margin"] == pytest.approx(np.median(margins), abs=0.0051)
        assert shown["Include the true slope"] == np.sum(np.abs(slopes - truth) <= margins)

    pipe, cone, real = drawn
    for market, n, robust, caught in [
        (pipe, 100, False, 98), (cone, 100, False, 77), (real, 100, False, 65),
        (real, 6400, False, 44), (real, 25, True, 77), (real, 6400, True, 91),
    ]:  # fmt: skip
        reading = widget.set(market=market, n=n, robust=robust, count=100)
        assert reading.numbers["Include the true slope"] == f"{caught} of 100"  # as the lesson says
        assert reading.reached == (caught == 91)


def test_coverage_by_size(sweep, sales):
    train, test = lc.split(sales, by="id")
    fitting, calibration = lc.split(train, by="id", seed=1)

    def design(rows, area=np.log):
        return sm.add_constant(rows[EIGHT_COLUMNS].assign(sqft_living=area(rows["sqft_living"])))

    def size(rows):
        return sum(rows["sqft_living"] >= edge for edge in [1000, 1500, 2000, 3000, 4000])

    def cutoff(scores, level):
        return sorted(scores)[-(-(len(scores) + 1) * level // 100) - 1]

    dollar = sm.OLS(train["price"], design(train, abs)).fit().get_prediction(design(test, abs))
    logs = sm.OLS(np.log(fitting["price"]), design(fitting)).fit()
    known, guess = (np.exp(logs.predict(design(rows))) for rows in (calibration, test))
    misses, ratios = abs(calibration["price"] - known), abs(np.log(calibration["price"] / known))

    def ends(method, level):
        if method.startswith("Textbook"):
            return dollar.conf_int(obs=True, alpha=1 - level / 100).T
        if method.endswith("margin"):
            return guess - cutoff(misses, level), guess + cutoff(misses, level)
        q = cutoff(ratios, level)
        if method.endswith("size"):
            q = size(test).map(ratios.groupby(size(calibration)).agg(cutoff, level))
        return guess / np.exp(q), guess * np.exp(q)

    widget = lc.experiments.coverage_by_size()
    for values, shown in sweep(widget):
        low, high = ends(**values)
        inside, width = 100 * test["price"].between(low, high), np.median(high - low)
        assert shown["Overall coverage"] == round(inside.mean(), 1)
        assert shown["Worst size"] == round(inside.groupby(size(test)).mean().min(), 1)
        unit = 1e3 if width < 1e6 else 1e6
        assert shown["Median width"] == pytest.approx(width / unit, rel=0.005)
    assert widget.set(method="Conformal: ratio by size", level=90).reached
    assert not widget.set(method="Conformal: one margin", level=99).reached
