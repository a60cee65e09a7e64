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


def emptying_penalty_1(Z, y):
    return max(abs(2 * np.polyfit(column, y, 1)[0]) for column in Z.T)


def emptying_penalty_2(Z, y):
    return 2 * y.std() * pd.DataFrame(Z).corrwith(pd.Series(y)).abs().max()


def cross_validated_groups_1(group, y, fold):
    table, misses = pd.DataFrame({"group": group, "y": y}), []
    for number in set(fold):
        known, hidden = table[fold != number], table[fold == number]
        means = known.groupby("group")["y"].mean()
        misses.extend(hidden["y"] - hidden["group"].map(means).fillna(known["y"].mean()))
    return np.sqrt(np.mean(np.square(misses)))


def cross_validated_groups_2(group, y, fold):
    known = fold[:, None] != fold
    same = known & (group[:, None] == group)
    used = np.where(same.any(axis=1, keepdims=True), same, known)
    return np.sqrt(np.mean((y - used @ y / used.sum(axis=1)) ** 2))


def ridge_in_own_units_1(X, y, lam):
    ones = np.column_stack([np.ones(len(y)), X])
    return np.linalg.solve(ones.T @ ones + len(y) * lam * np.diag(ones.var(axis=0)), ones.T @ y)


def ridge_in_own_units_2(X, y, lam):
    level, *b = ridge_params_2((X - X.mean(axis=0)) / X.std(axis=0), y, lam)
    slopes = b / X.std(axis=0)
    return [level - np.mean(X @ slopes), *slopes]


def both_penalties_cycle_1(Z, y, b, lam1, lam2):
    for j in range(len(b)):
        b[j] = 0
        b[j] = soft_threshold_1(2 * Z[:, j] @ (y - Z @ b) / len(y), lam1) / (2 + 2 * lam2)
    return b


def both_penalties_cycle_2(Z, y, start, lam1, lam2):
    b = list(start)
    for j, column in enumerate(Z.T):
        m = b[j] + np.mean(column * (y - y.mean() - Z @ b))
        tries = [0, (m - lam1 / 2) / (1 + lam2), (m + lam1 / 2) / (1 + lam2)]
        b[j] = min(tries, key=lambda v, m=m: (m - v) ** 2 + lam1 * abs(v) + lam2 * v * v)
    return b
