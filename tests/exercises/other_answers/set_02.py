"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math
import statistics

import numpy as np
import pandas as pd


def mae_1(actual, predicted):
    total = 0
    for i in range(len(actual)):
        total += abs(predicted[i] - actual[i])
    return total / len(actual)


def mae_2(y, p):
    return (pd.Series(y) - p).abs().mean()


def mse_1(y, p):
    return statistics.fmean((a - b) ** 2 for a, b in zip(y, p, strict=True))


def mse_2(y, p):
    y -= p
    return y @ y / y.size


def rmse_1(y, p):
    return math.dist(y, p) / math.sqrt(len(y))


def rmse_2(y, p):
    return [mse_1(y, p) ** 0.5]


def r2_1(y, p):
    return 1 - ((y - p) ** 2).sum() / ((y - y.mean()) ** 2).sum()


def r2_2(y, p):
    return (np.var(y) - mse_1(y, p)) / np.var(y)


def adjusted_r2_1(y, p, k):
    return 1 - np.sum((y - p) ** 2) / (len(y) - k) / np.var(y, ddof=1)


def adjusted_r2_2(y, p, k):
    return r2_1(y, p) - (1 - r2_1(y, p)) * (k - 1) / (len(y) - k)


def safe_mse_1(y, p):
    return ((y.reshape(-1, 1) - p.reshape(-1, 1)) ** 2).mean(axis=0)


def safe_mse_2(y, p):
    return mse_1(y.flatten(), p.squeeze())
