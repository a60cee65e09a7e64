"""Every input check of the mathematics: whatever comes in leaves as finite float64, or is refused.

Working in float64 from the start also keeps small integer types from overflowing when squared.
"""

import decimal
import numbers
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Codes = NDArray[np.intp]  # for each row, the number of its group: 0, 1, 2, ...
type Data = Any  # a list, an array, a Series or a DataFrame of numbers

MAX_COLUMNS = 5_000  # time grows with the cube of the number of columns
MAX_RESULT = 100_000_000  # numbers in a cost surface or in the history of a search: 800 MB


class Table(NamedTuple):
    """Checked input columns."""

    values: Array  # one row an observation, one column a variable
    names: list[Hashable]  # made up as x, or x1, x2, ..., when the input had none
    named: bool
    rows: pd.Index | None  # the pandas index, if there was one


def listed(names: Sequence[Hashable]) -> str:
    """Names for a message: the first twelve, and how many more."""
    more = f" and {len(names) - 12} more" if len(names) > 12 else ""
    return ", ".join(repr(name) for name in names[:12]) + more


def index_of(data: Data) -> pd.Index | None:
    return data.index if isinstance(data, pd.Series | pd.DataFrame) else None


def as_vector(data: Data, label: str) -> Array:
    """One column of numbers, with shape (n,) even if it came as (n, 1)."""
    values = _as_array(data, label)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{label} must be one column of numbers, but has shape {values.shape}.")
    if isinstance(data, pd.DataFrame):
        data = data.iloc[:, 0]
    if isinstance(data, pd.Series) and data.name is not None:
        label = f"{label} (column {data.name!r})"
    if len(values) == 0:
        raise ValueError(f"{label} has no rows. Check any filter that you applied.")
    if isinstance(getattr(data, "dtype", None), pd.CategoricalDtype):
        raise ValueError(f"{label} holds categories. Turn it into dummy columns, or leave it out.")
    if values.dtype.kind not in "biuf":
        values = _numbers_only(values, label)
    values = values.astype(np.float64, copy=False)
    if not np.isfinite(values).all():
        bad = np.flatnonzero(~np.isfinite(values))
        raise ValueError(
            f"{label} is blank (NaN) or infinite in {len(bad):,} of {len(values):,} rows, "
            f"first at position {bad[0]}. Fill those in, or drop those rows."
        )
    return values


def as_table(X: Data, label: str = "X") -> Table:
    """Any number of columns, with shape (n, p). A flat list or a Series is one column."""
    X = pd.DataFrame(X) if isinstance(X, Mapping) else _with_its_names(X)
    raw = _as_array(X, label)
    if raw.ndim not in (1, 2):
        raise ValueError(f"{label} must have rows and columns, but has shape {raw.shape}.")
    raw = raw[:, None] if raw.ndim == 1 else raw
    p = raw.shape[1]
    if not 1 <= p <= MAX_COLUMNS:
        raise ValueError(f"{label} has {p:,} columns; it needs between 1 and {MAX_COLUMNS:,}.")
    given = _names_of(X)
    names: list[Hashable] = given or (["x"] if p == 1 else [f"x{j + 1}" for j in range(p)])
    if len(set(names)) < p:
        repeated = [name for name in dict.fromkeys(names) if names.count(name) > 1]
        raise ValueError(f"{label} has more than one column called {listed(repeated)}. Keep one.")
    if not (len(raw) and raw.dtype.kind in "biuf" and np.isfinite(raw).all()):
        raw = np.array([_column(X, raw, j, label, name) for j, name in enumerate(names)]).T
    return Table(raw.astype(np.float64, copy=False), names, bool(given), index_of(X))


def as_pair(y_true: Data, y_pred: Data) -> tuple[Array, Array]:
    """Actual and predicted values, row for row. A single prediction stands for every row."""
    actual = as_vector(y_true, "y_true")
    if np.isscalar(y_pred):
        return actual, np.broadcast_to(as_vector([y_pred], "y_pred"), actual.shape)
    predicted = as_vector(y_pred, "y_pred")
    _check_rows(y_true, y_pred, len(actual), len(predicted), "y_true and y_pred")
    return actual, predicted


def as_problem(X: Data, y: Data) -> tuple[Table, Array]:
    """The columns to predict from and the target, row for row."""
    table, target = as_table(X), as_vector(y, "y")
    _check_rows(X, y, len(table.values), len(target), "X and y")
    if "intercept" in table.names:
        raise ValueError("X has a column called 'intercept'. Drop it: the fit adds its own.")
    return table._replace(rows=index_of(y) if table.rows is None else table.rows), target


def as_line_problem(x: Data, y: Data) -> tuple[Table, Array]:
    """As ``as_problem``, for the helpers that work on one slope and one intercept."""
    table, target = as_problem(x, y)
    if len(table.names) != 1:
        raise ValueError(f"x must be a single column, but has {len(table.names)}.")
    return table, target


def as_new_rows(X: Data, fitted: Sequence[Hashable], named: bool) -> tuple[Table, bool]:
    """Rows to predict, with their columns in the fitted order; and whether X was one bare row."""
    X = _with_its_names(X)
    if isinstance(X, Mapping):
        X = pd.DataFrame(X) if any(np.ndim(value) for value in X.values()) else pd.Series(X)
    if isinstance(X, pd.Series):
        one_row = len(fitted) > 1 or (named and fitted[0] in X.index and X.name != fitted[0])
        X = X.to_frame().T if one_row else X
    else:
        dimensions = X.ndim if isinstance(X, pd.DataFrame) else _as_array(X, "X").ndim
        one_row = dimensions == 0 or (dimensions == 1 and len(fitted) > 1)
        X = np.reshape(_as_array(X, "X"), (1, -1)) if one_row else X
    if named and (given := _names_of(X)) and given != list(fitted):
        if missing := [name for name in fitted if name not in given]:
            raise ValueError(f"X lacks {listed(missing)}, which the model was fitted on.")
        X = X[list(fitted)] if isinstance(X, pd.DataFrame) else X
    table = as_table(X)
    if len(table.names) != len(fitted):
        raise ValueError(f"The model needs {len(fitted)} columns, but X has {len(table.names)}.")
    return table, one_row


def as_groups(by: Data, table: pd.DataFrame) -> Codes:
    """A number from 0 for each row of ``table``, from its columns ``by`` or from labels."""
    if isinstance(by, pd.Series | pd.DataFrame | pd.Index | np.ndarray | pd.Categorical):
        _check_rows(table, by, len(table), len(by), "The table and by")
        labels = pd.DataFrame(by)
    else:
        names = by if isinstance(by, list) else [by]
        if missing := [name for name in names if name not in table]:
            raise ValueError(f"The table has no column {listed(missing)} to group its rows by.")
        labels = table[names]
    groups = np.arange(len(table))
    for place, (name, column) in enumerate(labels.items()):
        codes, values = pd.factorize(column, sort=True)
        if (codes < 0).any():
            raise ValueError(f"Column {name!r} has blanks. Fill them in: every row needs a group.")
        groups = pd.factorize(groups * len(values) + codes, sort=True)[0] if place else codes
    return groups


def check_positive(value: float, label: str, whole: bool = False) -> None:
    kind, noun = (numbers.Integral, "whole number") if whole else (numbers.Real, "number")
    if not (isinstance(value, kind) and 0 < value < np.inf):
        raise ValueError(f"{label} must be a {noun} above zero, not {value!r}.")


def check_level(level: float) -> None:
    if not (isinstance(level, numbers.Real) and 0 < level < 1):
        raise ValueError(f"level must be between 0 and 1, such as 0.9 for 90%, not {level!r}.")


def check_size(count: int, what: str) -> None:
    if count > MAX_RESULT:
        raise ValueError(f"{what} needs {count:,} numbers; the limit is {MAX_RESULT:,}. Use fewer.")


def _with_its_names(X: Data) -> Data:
    """Another library's table (Polars, Arrow, a structured array) as a pandas one."""
    if isinstance(X, pd.DataFrame | pd.Series):
        return X
    fields = getattr(getattr(X, "dtype", None), "names", None)
    names = getattr(X, "column_names", getattr(X, "columns", fields))
    if names is None:
        return X
    try:
        return pd.DataFrame({name: np.atleast_1d(X[name]) for name in names})
    except (TypeError, LookupError):
        kind = type(X).__name__
        raise ValueError(f"Cannot read a {kind} by column. Make it a pandas DataFrame.") from None


def _names_of(X: Data) -> list[Hashable]:
    if isinstance(X, pd.DataFrame):
        return X.columns.tolist()
    return [X.name] if isinstance(X, pd.Series) and X.name is not None else []


def _as_array(data: Data, label: str) -> NDArray[Any]:
    if isinstance(data, np.ma.MaskedArray):
        return np.ma.filled(data.astype(np.float64), np.nan)
    if isinstance(data, pd.Series | pd.DataFrame):
        kinds = set(data.dtypes) if isinstance(data, pd.DataFrame) else {data.dtype}
        if all(kind.kind in "biuf" for kind in kinds):
            return data.to_numpy(dtype=np.float64)
        return data.to_numpy(dtype=object)
    try:
        values = np.asarray(data)
    except ValueError:
        raise ValueError(f"The rows of {label} differ in length. Make them equal.") from None
    # NumPy turns [1, "a"] into text throughout, which would put the blame on the 1.
    return np.asarray(data, dtype=object) if values.dtype.kind in "SU" else values


def _column(X: Data, raw: NDArray[Any], j: int, label: str, name: Hashable) -> Array:
    column = X.iloc[:, j] if isinstance(X, pd.DataFrame) else X
    if isinstance(column, pd.Series):
        return as_vector(column.rename(name), label)
    return as_vector(raw[:, j], f"{label} (column {name!r})")


def _numbers_only(values: NDArray[Any], label: str) -> Array:
    values = np.where(pd.isna(values), np.nan, np.array(list(values), dtype=object))
    for value in values:
        if isinstance(value, np.timedelta64) or not isinstance(
            value, numbers.Real | np.bool_ | decimal.Decimal
        ):
            raise ValueError(
                f"{label} holds {value!r}, which is not a plain number. "
                "Convert it to numbers (dummy columns, for categories), or leave it out."
            )
    return values.astype(np.float64)


def _check_rows(first: Data, second: Data, n_first: int, n_second: int, both: str) -> None:
    if n_first != n_second:
        raise ValueError(
            f"{both} have different lengths ({n_first:,} and {n_second:,}). "
            "Take both from the same rows."
        )
    one, other = index_of(first), index_of(second)
    if one is not None and other is not None and not one.equals(other):
        raise ValueError(
            f"{both} have different pandas indexes, so their rows would be paired wrongly. "
            "Take both from the same rows in the same order, or use .to_numpy() on one "
            "if you are sure that the order matches."
        )
