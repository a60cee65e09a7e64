"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import statistics
from collections import Counter

import numpy as np
import pandas as pd


def fences_1(values, k):
    low, _, high = statistics.quantiles(values, n=4, method="inclusive")
    return [(1 + k) * low - k * high, (1 + k) * high - k * low]


def fences_2(values, k):
    quartiles = pd.Series(values).describe()[["25%", "75%"]]
    return quartiles + np.array([-k, k]) * np.ptp(quartiles.to_numpy())


def impute_1(train, new):
    middle = statistics.median(count for count in train if count > 0)
    return [count if count > 0 else middle for count in new]


def impute_2(train, new):
    new[new.isna() | (new == 0)] = np.nanquantile(train.replace(0, np.nan), 0.5)
    return new.to_frame()


def scale_1(train, new):
    for j in range(new.shape[1]):
        column = train[:, j].tolist()
        new[:, j] = [(x - statistics.fmean(column)) / statistics.pstdev(column) for x in new[:, j]]
    return new


def scale_2(train, new):
    known = pd.DataFrame(train)
    return pd.DataFrame(new).sub(known.mean()).div(known.var(ddof=0) ** 0.5)


def encode_1(train, new):
    counts, rows = Counter(train), []
    for roof in new:
        kind = roof if roof in counts else counts.most_common(1)[0][0]
        rows.append([int(kind == other) for other in sorted(counts)[1:]])
    return rows


def encode_2(train, new):
    columns = pd.get_dummies(train, drop_first=True).columns
    roofs = new.where(new.isin(train), train.mode()[0])
    return pd.get_dummies(roofs).reindex(columns=columns, fill_value=False)


def share_outside_1(train, new):
    low, high = fences_1(train, 1.5)
    return sum(not low <= value <= high for value in new) / len(new)


def share_outside_2(train, new):
    return 1 - pd.Series(new).between(*fences_2(train, 1.5)).mean()


def scale_by_quartiles_1(train, new):
    low, middle, high = statistics.quantiles(train, n=4, method="inclusive")
    return [(value - middle) / (high - low) for value in new]


def scale_by_quartiles_2(train, new):
    summary = pd.Series(train).describe()
    return pd.Series(new).sub(summary["50%"]).div(summary["75%"] - summary["25%"])
