"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict


def soft_threshold_1(m, t):
    return m - np.clip(m, -t, t)


def soft_threshold_2(m, t):
    return [v - t if v > t else v + t if v < -t else 0 for v in m]


def deal_folds_1(ids, k):
    fold_of = {house: place % k for place, house in enumerate(sorted(set(ids)))}
    return [fold_of[house] for house in ids]


def deal_folds_2(ids, k):
    return (pd.Series(ids).rank(method="dense") - 1) % k


def cross_validated_rmse_1(x, y, fold):
    total = 0
    for number in range(max(fold) + 1):
        m, c = np.polyfit(x[fold != number], y[fold != number], 1)
        total += np.sum((y - m * x - c)[fold == number] ** 2)
    return (total / len(y)) ** 0.5


def cross_validated_rmse_2(x, y, fold):
    guess = cross_val_predict(LinearRegression(), x[:, None], y, cv=PredefinedSplit(fold))
    return np.sqrt(np.mean((y - guess) ** 2))


def ridge_params_1(Z, y, lam):
    X = np.column_stack([np.ones(len(y)), Z])
    charges = np.diag([0] + [lam] * Z.shape[1])
    return np.linalg.inv(X.T @ X / len(y) + charges) @ X.T @ y / len(y)


def ridge_params_2(Z, y, lam):
    n, p = Z.shape
    taller = np.vstack([Z, np.sqrt(n * lam) * np.eye(p)])
    return [y.mean(), *np.linalg.lstsq(taller, np.append(y - y.mean(), np.zeros(p)))[0]]


def lasso_cycle_1(Z, y, b, lam):
    for j in range(len(b)):
        b[j] = 0
        b[j] = soft_threshold_1(Z[:, j] @ (y - Z @ b) / len(y), lam / 2)
    return b


def lasso_cycle_2(Z, y, start, lam):
    b = list(start)
    for j, column in enumerate(Z.T):
        b[j] = soft_threshold_2([b[j] + np.mean(column * (y - y.mean() - Z @ b))], lam / 2)[0]
    return b
