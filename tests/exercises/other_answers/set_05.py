"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import math
import statistics

import numpy as np
import pandas as pd


def initialise_1(y, how="zeros", seed=0):
    starts = {
        "zeros": np.zeros(2),
        "random": np.random.default_rng(seed).standard_normal(2),
        "mean": [1 / 10, sum(y) / len(y)],
    }
    return starts[how]


def initialise_2(y, how, seed):
    m = c = 0
    if how == "random":
        generator = np.random.default_rng(seed)
        m, c = generator.normal(), generator.normal()
    elif how == "mean":
        m, c = 0.1, statistics.fmean(y)
    return m, c


def predict_1(x, m, c):
    return [c + area * m for area in x]


def predict_2(x, m, c):
    return pd.Series(np.polyval([m, c], x))


def line_cost_1(x, y, m, c):
    return math.dist(y, predict_1(x, m, c)) ** 2 / len(x)


def line_cost_2(x, y, m, c):
    total = 0
    for area, price in zip(x, y, strict=True):
        total += (m * area + c - price) ** 2
    return total / len(x)


def gradients_1(x, y, m, c):
    """A nudge to each side is exact for a parabola, whatever its size."""
    dm = (line_cost_2(x, y, m + 1, c) - line_cost_2(x, y, m - 1, c)) / 2
    dc = (line_cost_2(x, y, m, c + 1) - line_cost_2(x, y, m, c - 1)) / 2
    return [dm, dc]


def gradients_2(x, y, m, c):
    return 2 / len(x) * np.array([m * x @ x + c * x.sum() - x @ y, (m * x + c - y).sum()])


def update_1(m, c, dm, dc, rate):
    return np.array([m, c]) - rate * np.array([dm, dc])


def update_2(m, c, dm, dc, rate):
    m -= dm * rate
    c -= dc * rate
    return [m, c]


def standardise_1(x):
    return [(value - statistics.fmean(x)) / statistics.pstdev(x) for value in x]


def standardise_2(x):
    x -= x.mean()
    return x / np.linalg.norm(x) * math.sqrt(len(x))


def run_1(x, y, m, c, rate, max_steps, tolerance):
    line, costs = np.array([m, c], dtype=float), [line_cost_2(x, y, m, c)]
    while np.abs(tilt := gradients_2(x, y, *line)).max() > tolerance:
        if len(costs) > max_steps:
            return *line, "max_steps"
        line -= rate * tilt
        costs.append(line_cost_2(x, y, *line))
        if costs[-1] > costs[0]:
            return *line, "diverged"
    return *line, "converged"


def run_2(x, y, m, c, rate, max_steps, tolerance):
    status, first = "max_steps", line_cost_1(x, y, m, c)
    for _ in range(1, max_steps + 1):
        dm, dc = gradients_1(x, y, m, c)
        if -tolerance <= dm <= tolerance and -tolerance <= dc <= tolerance:
            status = "converged"
            break
        m, c = update_2(m, c, dm, dc, rate)
        if first < line_cost_1(x, y, m, c):
            status = "diverged"
            break
    return [m, c, status]


def descend_1(x, y, rate, steps):
    line = [0, 0]
    for _ in range(steps):
        line = update_1(*line, *gradients_1(x, y, *line), rate)
    return line


def descend_2(x, y, rate, steps):
    """Each step multiplies the gap to the best line by the same matrix."""
    X = np.vander(x, 2)
    best = np.linalg.pinv(X) @ y
    return best - np.linalg.matrix_power(np.eye(2) - 2 * rate / len(x) * X.T @ X, steps) @ best
