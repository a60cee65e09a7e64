"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import numpy as np
import pandas as pd

import linreg_course as lc


def design_matrix_1(columns):
    return [[1, *row] for row in columns]


def design_matrix_2(columns):
    table = pd.DataFrame(columns)
    table.insert(0, "ones", 1)
    return table


def vector_gradient_1(X, y, b):
    totals = [0] * len(b)
    for row, price in zip(X, y, strict=True):
        too_high = sum(row * b) - price
        for j in range(len(b)):
            totals[j] += 2 * too_high * row[j]
    return [total / len(y) for total in totals]


def vector_gradient_2(X, y, b):
    """A nudge to each side is exact for a parabola, whatever its size."""
    return [
        (np.mean((y - X @ (b + h)) ** 2) - np.mean((y - X @ (b - h)) ** 2)) / 2
        for h in np.eye(len(b))
    ]


def normal_equations_1(columns, y):
    return np.linalg.pinv(np.insert(columns, 0, 1, axis=1)) @ y[:, None]


def normal_equations_2(columns, y):
    covariances = np.cov(columns.T, y)
    slopes = np.linalg.inv(covariances[:-1, :-1]) @ covariances[:-1, -1]
    return y.mean() - columns.mean(axis=0) @ slopes, *slopes


def dummies_1(labels, categories):
    table = np.zeros((len(labels), len(categories)))
    for i, label in enumerate(labels):
        table[i, categories.index(label)] = 1
    return table[:, 1:]


def dummies_2(labels, categories):
    categories.pop(0)
    return pd.DataFrame({name: pd.Series(labels).eq(name) for name in categories})


def price_new_houses_1(columns, y, new):
    return lc.fit_ols(columns, y).predict(new)


def price_new_houses_2(columns, y, new):
    centre, spread = columns.mean(axis=0), columns.std(axis=0, ddof=1)
    slopes = np.linalg.lstsq((columns - centre) / spread, y - y.mean())[0]
    return [y.mean() + (row - centre) / spread @ slopes for row in new]
