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
