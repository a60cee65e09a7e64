"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import itertools

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict


def clustered_mean_error_1(y, group):
    return np.linalg.norm(pd.Series(y - y.mean()).groupby(group).sum()) / len(y)


def clustered_mean_error_2(y, group):
    e = y - np.mean(y)
    return (e @ (group[:, None] == group) @ e) ** 0.5 / len(y)


def future_miss_1(time, y, count):
    late = time >= sorted(time)[-count]
    return abs(y - np.polyval(np.polyfit(time[~late], y[~late], 1), time))[late].mean()


def future_miss_2(time, y, count):
    table = pd.DataFrame({"time": time, "y": y}).sort_values("time")
    past, future = table.head(-count), table.tail(count)
    slope = past["time"].cov(past["y"]) / past["time"].var()
    guess = past["y"].mean() + slope * (future["time"] - past["time"].mean())
    return (future["y"] - guess).abs().mean()


def new_group_miss_1(x, y, group):
    folds = LeaveOneGroupOut()
    guess = cross_val_predict(LinearRegression(), x[:, None], y, groups=group, cv=folds)
    return np.mean(abs(y - guess))


def new_group_miss_2(x, y, group):
    lines = {name: np.polyfit(x[group != name], y[group != name], 1) for name in set(group)}
    misses = [abs(b - np.polyval(lines[name], a)) for a, b, name in zip(x, y, group, strict=True)]
    return sum(misses) / len(misses)


def repeat_sales_growth_1(house, year, price):
    changes = pd.DataFrame({"u": year, "v": price}).groupby(house).diff().dropna()
    return changes["u"] @ changes["v"] / (changes["u"] @ changes["u"])


def repeat_sales_growth_2(house, year, price):
    top = bottom = 0
    for i, j in itertools.pairwise(range(len(house))):
        if house[i] == house[j]:
            top += (year[j] - year[i]) * (price[j] - price[i])
            bottom += (year[j] - year[i]) ** 2
    return top / bottom
