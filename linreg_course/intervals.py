"""Ranges for predictions, measured from a model's misses on rows that it was not fitted on."""

import math

import numpy as np
import pandas as pd

from .inputs import Array, Data, as_pair, as_vector, check_level, index_of


def conformal_intervals(
    y_true: Data, y_pred: Data, new_pred: Data, level: float = 0.9, scale: str = "ratio"
) -> pd.DataFrame:
    """Split conformal intervals around ``new_pred``, with columns predicted, low and high.

    Score each of n calibration rows by its miss, and let q be the k-th smallest score, where
    k = (n + 1) level, rounded up. If a new row is drawn in the same way as those, the chance that
    its interval holds its target is at least ``level``, whatever the model. That is an average
    over rows and calibration sets: one kind of row, or one set, may get less.

    Parameters
    ----------
    y_true, y_pred : list, array or Series
        The calibration rows, which must have played no part in fitting or choosing the model.
    new_pred : number, list, array or Series
        The same model's predictions for the new rows.
    scale : "ratio" or "difference"
        "ratio" suits prices, whose misses grow with their size: the score is the larger of y / ŷ
        and ŷ / y, and the interval runs from ŷ / q to ŷ q. With "difference", the score is
        |y - ŷ| and the interval is ŷ ± q.

    >>> conformal_intervals([110, 80, 200, 100], [100, 100, 100, 100], 400, level=0.6)
       predicted    low   high
    0      400.0  320.0  500.0
    """
    check_level(level)
    actual, predicted = as_pair(y_true, y_pred)
    new = as_vector([new_pred] if np.isscalar(new_pred) else new_pred, "new_pred")
    if scale == "difference":
        q = _cutoff(np.abs(actual - predicted), level)
        return interval_table(new, new - q, new + q, index_of(new_pred))
    if scale != "ratio":
        raise ValueError(f"scale must be 'ratio' or 'difference', not {scale!r}.")
    for label, values in [("y_true", actual), ("y_pred", predicted), ("new_pred", new)]:
        if values.min() <= 0:
            raise ValueError(
                f"Ratios need values above zero, but {label} goes down to {values.min():,.6g}. "
                "Use scale='difference', or a model of the logarithm if the target is positive."
            )
    q = _cutoff(np.maximum(actual / predicted, predicted / actual), level)
    return interval_table(new, new / q, new * q, index_of(new_pred))


def interval_table(
    predicted: Array, low: Array, high: Array, rows: pd.Index | None
) -> pd.DataFrame:
    return pd.DataFrame({"predicted": predicted, "low": low, "high": high}, index=rows)


def _cutoff(scores: Array, level: float) -> float:
    share = float(level) * (1 - 1e-15)  # in floats 100 * 0.55 is just over 55, and would round up
    k = math.ceil((len(scores) + 1) * share)
    if k > len(scores):
        raise ValueError(
            f"A level of {level} needs at least {math.ceil(share / (1 - share)):,} calibration "
            f"rows, but there are {len(scores):,}. Use more rows or a lower level."
        )
    return float(np.partition(scores, k - 1)[k - 1])
