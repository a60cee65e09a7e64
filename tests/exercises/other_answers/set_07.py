"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import numpy as np
import pandas as pd


def durbin_watson_1(e):
    top = 0
    for i in range(1, len(e)):
        top += (e[i] - e[i - 1]) ** 2
    return top / sum(miss * miss for miss in e)


def durbin_watson_2(e):
    return 2 - (2 * e[1:] @ e[:-1] + e[0] ** 2 + e[-1] ** 2) / (e @ e)


def leverage_1(x):
    X = np.vander(x, 2)
    return np.diag(X @ np.linalg.inv(X.T @ X) @ X.T)


def leverage_2(x):
    column = pd.Series(x)
    return (1 + ((column - column.mean()) / column.std(ddof=0)) ** 2) / len(column)


def runs_in_time_1(days, e):
    return durbin_watson_1([miss for _, miss in sorted(zip(days, e, strict=True))])


def runs_in_time_2(days, e):
    in_order = pd.Series(e, index=days).sort_index(ascending=False)
    return in_order.diff().pow(2).sum() / in_order.pow(2).sum()


def cooks_distances_1(x, y):
    """By the definition: fit again without each row."""
    X = np.vander(x, 2)
    fitted = X @ np.linalg.lstsq(X, y)[0]
    moved = []
    for i in range(len(x)):
        without = X @ np.linalg.lstsq(np.delete(X, i, axis=0), np.delete(y, i))[0]
        moved.append(sum((fitted - without) ** 2))
    return np.array(moved) * (len(x) - 2) / 2 / sum((y - fitted) ** 2)


def cooks_distances_2(x, y):
    m = np.corrcoef(x, y)[0, 1] * y.std() / x.std()
    e, h = y - m * x - (y.mean() - m * x.mean()), leverage_1(x)
    standardised = e / e.std(ddof=2) / np.sqrt(1 - h)
    return list(standardised**2 * h / (1 - h) / 2)
