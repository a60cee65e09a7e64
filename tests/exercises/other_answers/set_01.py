"""Right answers in other styles. NAME_1 and NAME_2 answer the question NAME."""

import statistics

import pandas as pd


def mean_model_1(prices):
    total = 0
    for price in prices:
        total += price
    return total / len(prices)


def mean_model_2(prices):
    return statistics.fmean(prices)


def baseline_miss_1(train, test):
    guess = sum(train) / len(train)
    return sum(max(price, guess) - min(price, guess) for price in test) / len(test)


def baseline_miss_2(train, test):
    return pd.Series(test).sub(statistics.fmean(train)).abs().mean()


def paired_residuals_1(actual, predicted):
    return [sold - guess for sold, guess in zip(actual, predicted, strict=True)]


def paired_residuals_2(actual, predicted):
    predicted.index = actual.index
    return actual - predicted


def grade_model_1(train, test):
    seen = {}
    for grade, price in zip(train["grade"], train["price"], strict=True):
        seen.setdefault(grade, []).append(price)
    return [statistics.fmean(seen.get(grade, train["price"])) for grade in test["grade"]]


def grade_model_2(train, test):
    means = train.groupby("grade").agg(guess=("price", "mean"))
    return test.join(means, on="grade")[["guess"]].fillna(train["price"].sum() / len(train))
