"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math

import numpy as np
from scipy.special import expit


def prices_from_logs_1(price, fitted_logs, new_logs):
    top = sum(math.exp(f) * y for f, y in zip(fitted_logs, price, strict=True))
    bottom = sum(math.exp(2 * f) for f in fitted_logs)
    return [top / bottom * math.exp(value) for value in new_logs]


def prices_from_logs_2(price, fitted, new):
    guess = np.exp(fitted)
    return np.exp(new + np.log(np.average(price / guess, weights=guess**2)))


def tent_columns_1(x, knots):
    gap = knots[-1] - knots[-2]
    return [[max(0, 1 - abs(value - knot) / gap) for knot in knots] for value in x]


def tent_columns_2(x, knots):
    return np.column_stack([np.interp(x, knots, heights) for heights in np.eye(len(knots))])


def bump_columns_1(where, centres, width):
    return [[math.exp(-math.dist(house, centre) / width) for centre in centres] for house in where]


def bump_columns_2(where, centres, width):
    return 1 / np.exp(np.linalg.norm(where[:, None] - centres, axis=2) / width)


def logistic_step_1(X, y, b, rate):
    return b + rate * np.mean((y - expit(X @ b))[:, None] * X, axis=0)


def logistic_step_2(X, y, b, rate):
    new = b.copy()
    for row, answer in zip(X, y, strict=True):
        odds = math.exp(row @ b)
        new = new - rate * (odds / (1 + odds) - answer) * row / len(X)
    return new


def smeared_prices_1(price, fitted_logs, new_logs):
    ratios = [y / math.exp(f) for y, f in zip(price, fitted_logs, strict=True)]
    return [sum(ratios) / len(ratios) * math.exp(value) for value in new_logs]


def smeared_prices_2(price, fitted, new):
    return np.exp(new[:, None] + np.log(price) - fitted).mean(axis=1)


def hinge_columns_1(x, knots):
    return [[value, *(value - knot if value > knot else 0 for knot in knots)] for value in x]


def hinge_columns_2(x, knots):
    return np.array([x, *(x.clip(knot) - knot for knot in knots)]).T


def local_slope_columns_1(where, area, centres, width):
    return [
        [size * math.exp(-(math.dist(house, centre) ** 2) / width**2) for centre in centres]
        for house, size in zip(where, area, strict=True)
    ]


def local_slope_columns_2(where, area, centres, width):
    return np.diag(area) @ np.exp(-np.square((where[:, None] - centres) / width).sum(axis=2))


def boosting_step_1(x, y, guess, cut, rate):
    new = guess.copy()
    for group in [x > cut, x <= cut]:
        new[group] += rate * (y[group].mean() - guess[group].mean())
    return new


def boosting_step_2(x, y, guess, cut, rate):
    above = 1.0 * (x > cut)
    return guess + rate * np.polyval(np.polyfit(above, y - guess, 1), above)
