"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import statistics

import numpy as np
import pandas as pd
from statsmodels.stats.outliers_influence import variance_inflation_factor


def correlated_pairs_1(table, limit):
    names, found = list(table), []
    for i, later in enumerate(names):
        for earlier in names[:i]:
            r = statistics.correlation(table[later].tolist(), table[earlier].tolist())
            if r > limit or r < -limit:
                found.append([later, earlier])
    return found


def correlated_pairs_2(table, limit):
    squares = table.corr().stack() ** 2
    return {(a, b) for a, b in squares[squares > limit**2].index if a < b}


def vif_1(X, j):
    return np.linalg.inv(pd.DataFrame(X).corr())[j, j]


def vif_2(X, j):
    X -= X.mean(axis=0)
    others = X[:, [k for k in range(X.shape[1]) if k != j]]
    return X[:, j] @ X[:, j] / np.linalg.lstsq(others, X[:, j], rcond=None)[1]


def input_vifs_1(table, target):
    del table[target]
    design = np.column_stack([table, np.ones(len(table))])
    return {name: variance_inflation_factor(design, j) for j, name in enumerate(table)}


def input_vifs_2(table, target):
    X = table.loc[:, table.columns != target].to_numpy()
    return [vif_1(X, j) for j in range(X.shape[1])]


def prune_1(table, keep, threshold):
    factors = [(vif_1(table.to_numpy(), j), name) for j, name in enumerate(table) if name != keep]
    factor, name = max(factors, default=(1, None))
    return [name, *prune_1(table.drop(columns=name), keep, threshold)] if factor > threshold else []


def prune_2(table, keep, threshold):
    r, gone = table.corr(), []
    for _ in range(len(r) - 1):
        whole = np.linalg.det(r)
        shares = {n: whole / np.linalg.det(r.drop(index=n, columns=n)) for n in r if n != keep}
        worst = min(shares, key=shares.get)
        if shares[worst] < 1 / threshold:
            r = r.drop(index=worst, columns=worst)
            gone.append(worst)
    return tuple(gone)


def overlap_partners_1(table):
    r = table.corr()
    return {a: max(set(table) - {a}, key=lambda b: abs(r.loc[a, b])) for a in table}


def overlap_partners_2(table):
    return (table.corr() ** 2 - np.eye(table.shape[1])).idxmax()
