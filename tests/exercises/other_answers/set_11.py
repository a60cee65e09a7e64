"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math
import statistics

import numpy as np
import pandas as pd


def interval_coverage_1(y, low, high):
    return sum(a <= price <= b for price, a, b in zip(y, low, high, strict=True)) / len(y)


def interval_coverage_2(y, low, high):
    return pd.Series(y).between(low, high).mean()


def slope_stderr_1(x, y):
    r = statistics.correlation(list(x), list(y))
    return math.sqrt((1 - r * r) / (len(x) - 2)) * y.std() / x.std()


def slope_stderr_2(x, y):
    X = np.column_stack([np.ones(len(x)), x])
    squares = np.linalg.lstsq(X, y, rcond=None)[1][0]
    return (squares / (len(x) - 2) * np.linalg.inv(X.T @ X)[1, 1]) ** 0.5


def bootstrap_stderr_1(x, y, draws):
    fits = [statistics.linear_regression(list(x[r]), list(y[r])) for r in draws.astype(int)]
    return statistics.stdev(fit.slope for fit in fits)


def bootstrap_stderr_2(x, y, draws):
    xs, ys = x[draws.astype(int)], y[draws.astype(int)]
    dx = xs - xs.mean(axis=1, keepdims=True)
    return pd.Series((dx * ys).sum(axis=1) / (dx * dx).sum(axis=1)).std()


def robust_slope_stderr_1(x, y):
    def slope(x, y):
        return np.cov(x, y)[0, 1] / np.var(x, ddof=1)

    without = [slope(np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    return math.sqrt(sum((other - slope(x, y)) ** 2 for other in without))


def robust_slope_stderr_2(x, y):
    X = np.column_stack([np.ones(len(x)), x])
    weights = np.linalg.pinv(X)
    hat = X @ weights
    return np.linalg.norm(weights[1] * (y - hat @ y) / (1 - np.diag(hat)))


def conformal_range_1(sold, guess, new, level):
    scores = sorted(max(a, b) / min(a, b) for a, b in zip(sold, guess, strict=True))
    q = scores[math.ceil(level * (len(scores) + 1)) - 1]
    return [new / q, new * q]


def conformal_range_2(sold, guess, new, level):
    scores = np.append(np.abs(np.log(sold / guess)), np.inf)
    return new * np.exp(np.array([-1, 1]) * np.quantile(scores, level, method="inverted_cdf"))


def misses_on_each_side_1(y, low, high):
    return [np.count_nonzero(gap > 0) / len(y) for gap in (low - y, y - high)]


def misses_on_each_side_2(y, low, high):
    return 1 - pd.Series(y).ge(low).mean(), 1 - pd.Series(y).le(high).mean()


def mean_price_stderr_1(x, y, new):
    X = np.column_stack([np.ones(len(x)), x - new])  # the intercept is now the height at `new`
    squares = np.linalg.lstsq(X, y, rcond=None)[1][0]
    return (squares / (len(x) - 2) * np.linalg.inv(X.T @ X)[0, 0]) ** 0.5


def mean_price_stderr_2(x, y, new):
    return slope_stderr_1(x, y) * math.sqrt(np.mean((x - new) ** 2))


def leave_one_out_stderr_1(x, y):
    others = [np.arange(len(x)) != i for i in range(len(x))]
    slopes = np.array([np.polyfit(x[rows], y[rows], 1)[0] for rows in others])
    return np.linalg.norm(slopes - np.polyfit(x, y, 1)[0])


def leave_one_out_stderr_2(x, y):
    return robust_slope_stderr_2(x, y)


def lowest_likely_price_1(sold, guess, new, level):
    prices = sorted((new * a / b for a, b in zip(sold, guess, strict=True)), reverse=True)
    return prices[math.ceil(level * (len(prices) + 1)) - 1]


def lowest_likely_price_2(sold, guess, new, level):
    scores = np.append(np.log(guess / sold), np.inf)
    return new * np.exp(-np.quantile(scores, level, method="inverted_cdf"))
