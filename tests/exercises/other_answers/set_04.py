"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import itertools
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


def cost_with_counts_1(x, y, counts, m, c):
    return cost_1(np.repeat(x, counts.astype(int)), np.repeat(y, counts.astype(int)), m, c)


def cost_with_counts_2(x, y, counts, m, c):
    return np.average(np.square(np.polyval([m, c], x) - y), weights=counts)


def slope_through_1(x, y, a, b):
    return best_slope_1(x - a, y, b)


def slope_through_2(x, y, a, b):
    return np.linalg.lstsq((x - a)[:, None], y - b)[0]


def best_on_grid_1(x, y, slopes, intercepts):
    return min(itertools.product(slopes, intercepts), key=lambda pair: cost_2(x, y, *pair))


def best_on_grid_2(x, y, slopes, intercepts):
    costs = np.array([cost_curve_1(x, y, m, intercepts) for m in slopes])
    row, column = np.unravel_index(costs.argmin(), costs.shape)
    return [slopes[row], intercepts[column]]


def two_slope_cycle_1(u, v, y, p, q):
    p = best_slope_1(u, y - q * v, 0)
    return [p, best_slope_1(v, y - p * u, 0)]


def two_slope_cycle_2(u, v, y, p, q):
    p += u @ (y - p * u - q * v) / (u @ u)
    q += v @ (y - p * u - q * v) / (v @ v)
    return np.array([p, q])
