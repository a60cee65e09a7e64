"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import itertools
import math

import numpy as np
import pandas as pd


def slope_1(x, y):
    top = bottom = 0
    for i, j in itertools.combinations(range(len(x)), 2):
        top += (x[i] - x[j]) * (y[i] - y[j])
        bottom += (x[i] - x[j]) ** 2
    return top / bottom


def slope_2(x, y):
    return pd.Series(x).cov(pd.Series(y)) / pd.Series(x).var()


def intercept_1(x, y):
    return (sum(y) * sum(x * x) - sum(x) * sum(x * y)) / (len(x) * sum(x * x) - sum(x) ** 2)


def intercept_2(x, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y)[0][0]


def correlation_1(x, y):
    return np.mean((x - x.mean()) / x.std() * (y - y.mean()) / y.std())


def correlation_2(x, y):
    return math.copysign(math.sqrt(slope_1(x, y) * slope_1(y, x)), slope_1(x, y))


def price_new_1(areas, prices, new_areas):
    return [slope_1(areas, prices) * area + intercept_1(areas, prices) for area in new_areas]


def price_new_2(areas, prices, new_areas):
    return pd.Series(np.vander(new_areas, 2) @ np.linalg.pinv(np.vander(areas, 2)) @ prices)
