"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import statistics

import numpy as np
import pandas as pd
from scipy import stats


def crossing_point_1(x, dummy, y):
    (m0, c0), (m1, c1) = (np.polyfit(x[dummy == d], y[dummy == d], 1) for d in (0, 1))
    return (c0 - c1) / (m1 - m0)


def crossing_point_2(x, dummy, y):
    X = np.c_[1 - dummy, (1 - dummy) * x, dummy, dummy * x]
    c0, m0, c1, m1 = np.linalg.lstsq(X, y, rcond=None)[0]
    return np.roots([m1 - m0, c1 - c0])[0]


def honest_t_1(X, y):
    (early, late), (y_early, y_late) = np.split(X, 2), np.split(y, 2)
    best = pd.DataFrame(early).corrwith(pd.Series(y_early)).abs().idxmax()
    line = stats.linregress(late[:, best], y_late)
    return line.slope / line.stderr


def honest_t_2(X, y):
    n = len(y) // 2
    best = max(X.T, key=lambda column: np.corrcoef(column[:n], y[:n])[0, 1] ** 2)
    r = np.corrcoef(best[n:], y[n:])[0, 1]
    return r * ((n - 2) / (1 - r * r)) ** 0.5


def category_f_1(group, y):
    means, k = pd.Series(y).groupby(group).transform("mean"), len(set(group))
    return ((means - y.mean()) ** 2).sum() / (k - 1) / (((y - means) ** 2).sum() / (len(y) - k))


def category_f_2(group, y):
    parts = [y[group == level] for level in set(group)]
    between = sum(len(part) * (part.mean() - y.mean()) ** 2 for part in parts)
    inside = sum(len(part) * part.var() for part in parts)
    return between * (len(y) - len(parts)) / inside / (len(parts) - 1)


def bias_of_each_1(x, Z, y):
    b = np.linalg.lstsq(np.c_[Z, x, np.ones(len(x))], y, rcond=None)[0]
    return b[:-2] * np.polyfit(x, Z, 1)[0]


def bias_of_each_2(x, Z, y):
    S = np.cov(np.c_[x, Z, y].T)
    b = np.linalg.solve(S[:-1, :-1], S[:-1, -1])[1:]
    slopes = [statistics.linear_regression(list(x), list(z)).slope for z in Z.T]
    return tuple(one * d for one, d in zip(b, slopes, strict=True))
