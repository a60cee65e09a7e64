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


def start_from_ends_1(x, y):
    (x0, y0), *_, (x1, y1) = sorted(zip(x, y, strict=True))
    return [(y1 - y0) / (x1 - x0), (y0 * x1 - y1 * x0) / (x1 - x0)]


def start_from_ends_2(x, y):
    ends = (x == x.min()) | (x == x.max())
    return np.polyfit(x[ends], y[ends], 1)


def predict_in_dollars_1(square_feet, m, c):
    return [m * area + 1000 * c for area in square_feet]


def predict_in_dollars_2(square_feet, m, c):
    return pd.Series(np.polyval([m, c], square_feet / 1e3)) * 1e3


def uneven_cost_1(x, y, m, c, k):
    total = 0
    for area, price in zip(x, y, strict=True):
        guess = m * area + c
        total += (guess - price) ** 2 * (k if guess < price else 1)
    return total / len(x)


def uneven_cost_2(x, y, m, c, k):
    e = y - m * x - c
    return np.mean(e**2 + (k - 1) * e.clip(0) ** 2)


def uneven_gradients_1(x, y, m, c, k=1):
    h = 1e-5
    dm = uneven_cost_1(x, y, m + h, c, k) - uneven_cost_1(x, y, m - h, c, k)
    dc = uneven_cost_1(x, y, m, c + h, k) - uneven_cost_1(x, y, m, c - h, k)
    return [dm / (2 * h), dc / (2 * h)]


def uneven_gradients_2(x, y, m, c, k=1):
    over = m * x + c - y
    over[over < 0] *= k
    return 2 / len(x) * np.array([x @ over, over.sum()])


def limited_update_1(m, c, dm, dc, rate, limit):
    return [p - max(-limit, min(limit, rate * d)) for p, d in [(m, dm), (c, dc)]]


def limited_update_2(m, c, dm, dc, rate, limit):
    uphill = np.array([dm, dc])
    return [m, c] - np.sign(uphill) * np.minimum(rate * np.abs(uphill), limit)


def original_line_1(x, y, m_z, c_z):
    def price(area):
        z = (area - statistics.fmean(x)) / statistics.pstdev(x)
        return (m_z * z + c_z) * statistics.pstdev(y) + statistics.fmean(y)

    return price(1) - price(0), price(0)


def original_line_2(x, y, m_z, c_z):
    return np.polyfit(x, y.mean() + y.std() * (m_z * (x - x.mean()) / x.std() + c_z), 1)


def halving_run_1(x, y, m, c, rate, tries):
    line = np.array([m, c], dtype=float)
    while tries:
        uphill, tries = uneven_gradients_2(x, y, *line, 2), tries - 1
        if np.abs(uphill).max() <= 0.01:
            return *line, "converged"
        if uneven_cost_2(x, y, *(line - rate * uphill), 2) <= uneven_cost_2(x, y, *line, 2):
            line -= rate * uphill
        else:
            rate *= 0.5
    return *line, "max_steps"


def halving_run_2(x, y, m, c, rate, tries):
    status, lowest = "max_steps", uneven_cost_1(x, y, m, c, 2)
    for _ in range(tries):
        dm, dc = uneven_gradients_2(x, y, m, c, 2)
        if max(abs(dm), abs(dc)) < 0.01:
            status = "converged"
            break
        trial = update_2(m, c, dm, dc, rate)
        cost = uneven_cost_1(x, y, *trial, 2)
        if cost < lowest:
            (m, c), lowest = trial, cost
            continue
        rate /= 2
    return [m, c, status]
