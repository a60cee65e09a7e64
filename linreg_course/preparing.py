"""Before any fit: holding rows back for a fair test, and finding outliers."""

import math
import numbers

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._support.inputs import Data, as_groups, as_vector


def split(
    table: pd.DataFrame, by: Data = None, test_fraction: float = 0.3, seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split a table at random into ``(train, test)``. The same seed gives the same split.

    Rows that share a value in the column ``by`` stay on the same side, so that a house that was
    sold twice is never both learned from and tested on. Rows keep their order and their index.
    ``by`` may also be a list of columns, or a Series or an array with a label for each row.

    The test set is ``test_fraction`` of the groups. If their sizes differ so much that this would
    hold back far too many rows or too few, groups are chosen to come nearer to that share of rows.

    >>> train, test = split(pd.DataFrame({"id": [1, 1, 2, 3]}), by="id")
    >>> train["id"].tolist(), test["id"].tolist()
    ([1, 1, 2], [3])
    """
    if not isinstance(table, pd.DataFrame):
        raise ValueError("split needs a pandas DataFrame. Wrap the data in pd.DataFrame(...).")
    if not 0 < test_fraction < 1:
        raise ValueError(f"test_fraction must be between 0 and 1, not {test_fraction}.")
    groups = np.arange(len(table)) if by is None else as_groups(by, table)
    sizes = np.bincount(groups)
    if len(sizes) < 2 or (by is None and math.ceil(test_fraction * len(sizes)) == len(sizes)):
        raise ValueError("That would leave no rows to train on. Hold back less, or use more rows.")
    # RandomState shuffles as scikit-learn's GroupShuffleSplit does, and never changes its stream.
    shuffled = np.random.RandomState(seed).permutation(len(sizes))
    chosen, wanted = shuffled[: math.ceil(test_fraction * len(sizes))], test_fraction * len(table)
    leeway = max(3, min(wanted, len(table) - wanted) / 5)
    if len(chosen) == len(sizes) or abs(sizes[chosen].sum() - wanted) > leeway:
        chosen = shuffled[_nearest_share(sizes[shuffled], wanted)]
    held_back = np.isin(groups, chosen)
    return table[~held_back].copy(), table[held_back].copy()  # or pandas 2 warns of a new column


def _nearest_share(sizes: NDArray[np.intp], wanted: float) -> list[int]:
    """Take each group that still fits. One more group, or one alone, may come nearer yet."""
    taken, room = [], wanted
    for group, size in enumerate(sizes.tolist()):
        if size <= room:
            taken.append(group)
            room -= size
    left = np.setdiff1d(np.arange(len(sizes)), taken)
    smallest = int(left[sizes[left].argmin()])
    options = [
        each for each in (taken, [*taken, smallest], [smallest]) if 0 < len(each) < len(sizes)
    ]
    return min(options, key=lambda each: abs(sizes[each].sum() - wanted))


def tukey_fences(values: Data, k: float = 1.5) -> tuple[float, float]:
    """The limits beyond which a value is an outlier:  Q1 - k IQR  and  Q3 + k IQR.

    Q1 and Q3 are the lower and upper quartiles, and IQR = Q3 - Q1.

    >>> tukey_fences([200, 300, 400, 500, 1100])
    (0.0, 800.0)
    """
    if not (isinstance(k, numbers.Real) and 0 <= k < np.inf):
        raise ValueError(f"k must be a number, 0 or more, not {k!r}. The usual choice is 1.5.")
    q1, q3 = np.quantile(as_vector(values, "values"), [0.25, 0.75])
    iqr = q3 - q1
    return float(q1 - k * iqr), float(q3 + k * iqr)
