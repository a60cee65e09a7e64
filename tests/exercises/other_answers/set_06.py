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
    """A step to each side is exact for a parabola, whatever its size."""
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


def room_size_matrix_1(area, bedrooms):
    return [[1, a, rooms, a / rooms] for a, rooms in zip(area, bedrooms, strict=True)]


def room_size_matrix_2(area, bedrooms):
    return pd.DataFrame({"ones": 1, "area": area, "bedrooms": bedrooms, "each": area / bedrooms})


def counted_gradient_1(X, y, b, counts):
    """By the definition: write out every sale."""
    rows = np.repeat(np.arange(len(y)), counts.astype(int))
    return vector_gradient_2(X[rows], y[rows], b)


def counted_gradient_2(X, y, b, counts):
    return [np.average(2 * column * (X @ b - y), weights=counts) for column in X.T]


def slopes_given_land_1(columns, y, land):
    return np.linalg.pinv(columns) @ (y - land)


def slopes_given_land_2(columns, y, land):
    """The normal equations with an intercept, without the equation for the intercept."""
    X = np.insert(columns, 0, 1, axis=1)
    products = X.T @ X
    return list(np.linalg.inv(products[1:, 1:]) @ ((X.T @ y)[1:] - land * products[1:, 0]))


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
