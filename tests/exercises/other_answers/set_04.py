"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math

import numpy as np
import pandas as pd


def cost_1(x, y, m, c):
    total = 0
    for area, price in zip(x, y, strict=True):
        total += (m * area + c - price) ** 2
    return total / len(x)


def cost_2(x, y, m, c):
    return math.dist(y, np.polyval([m, c], x)) ** 2 / y.size


def cost_curve_1(x, y, m, intercepts):
    left = y - m * x
    return left.var() + (intercepts - left.mean()) ** 2


def cost_curve_2(x, y, m, intercepts):
    return pd.Series({c: cost_1(x, y, m, c) for c in intercepts})


def best_slope_1(x, y, c):
    """The lowest point of the parabola through three costs."""
    left, middle, right = (cost_1(x, y, m, c) for m in (-1, 0, 1))
    return (left - right) / (2 * (left - 2 * middle + right))


def best_slope_2(x, y, c):
    return np.linalg.lstsq(x[:, None], y - c)[0]


def cheapest_slope_1(x, y, slopes, c):
    return slopes[np.argmin([cost_2(x, y, m, c) for m in slopes])]


def cheapest_slope_2(x, y, slopes, c):
    return min(slopes, key=lambda m: abs(m - best_slope_1(x, y, c)))


def one_cycle_1(x, y, m, c):
    m = best_slope_1(x, y, c)
    return [m, sum(price - m * area for area, price in zip(x, y, strict=True)) / len(x)]


def one_cycle_2(x, y, m, c):
    m += x @ (y - m * x - c) / (x @ x)
    c += np.mean(y - m * x - c)
    return np.array([m, c])
