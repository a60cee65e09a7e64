"""What each column is for, as far as the column alone and the user's choices can say."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._support.inputs import Array
from . import names
from .words import counted, named

MIN_ROWS = 10
MAX_COLUMNS = 500


@dataclass(frozen=True)
class Choices:
    """The options of ``analyze``, with each name spelled as the table spells it."""

    target: str
    by: list[str]
    time: list[str]
    ignore: list[str]
    keep: list[str]
    categories: list[str]
    ordered: bool

    @classmethod
    def among(
        cls, columns: list[str], target: object, ordered: bool, **given: list[str]
    ) -> "Choices":
        target = names.find(target, columns, "to predict")
        found = {k: [names.find(n, columns, f"for {k!r}") for n in given[k]] for k in given}
        if taken := [option for option in found if target in found[option]]:
            raise ValueError(f"{named([target])} is the target, so {taken[0]!r} cannot name it.")
        if both := [n for n in found["ignore"] if n in found["keep"] + found["categories"]]:
            raise ValueError(f"{named(both)} cannot be both ignored and used. Choose one.")
        if len(found["by"]) > 1:
            raise ValueError("Only one column can be the group. Choose the one with larger groups.")
        if (width := len(columns) - len(found["ignore"])) > MAX_COLUMNS:
            raise ValueError(
                f"The table has {width:,} columns, and the limit is {MAX_COLUMNS}. Ignore some."
            )
        return cls(target, ordered=bool(ordered), **found)


def as_list(wanted: object) -> list[object]:
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    return list(wanted) if several else [] if wanted is None else [wanted]  # type: ignore[call-overload]


def prepare(table, amounts, labels, dates):  # type: ignore[no-untyped-def]
    X = {}
    for name in amounts:  # a duration counts in days, and an infinity as a blank
        column = table[name]
        column = column / pd.Timedelta(days=1) if column.dtype.kind == "m" else column
        X[name] = pd.to_numeric(column).astype(float).replace([np.inf, -np.inf], np.nan)
    for name in labels:  # 98115, 98115.0 and "98115" are one label
        text = table[name].astype("category").map(lambda v: str(v).removesuffix(".0"), "ignore")
        X[name] = text.astype("category")
    for name in dates:
        X[name] = pd.to_datetime(table[name], utc=True).dt.tz_localize(None)
    return pd.DataFrame(X, index=table.index, copy=False)


def as_labels(rows: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    return rows.assign(**prepare(rows, [], names, []))


def kind_of(column: pd.Series) -> str:
    if column.dtype.kind in "biufm" or pd.api.types.infer_dtype(column) == "boolean":
        return "amount"
    return "date" if column.dtype.kind == "M" else "label"


def by_kind(kinds: dict[str, str]) -> list[list[str]]:
    """The last three arguments of ``prepare``."""
    return [[name for name in kinds if kinds[name] == kind] for kind in ("amount", "label", "date")]


def as_numbers(column: pd.Series) -> Array:
    """A prepared column as floats: days from 1970 for a date, and a code for a label."""
    if kind_of(column) == "label":
        return column.cat.codes.where(column.notna()).to_numpy(float)
    if kind_of(column) == "date":
        column = (column - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    return column.to_numpy(float)


def read_target(column: pd.Series) -> pd.Series:
    """The target as numbers, with NaN where it is unknown. Refuses one that a line cannot fit."""
    name = named([column.name])
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = pd.Series(np.asarray(column), column.index, name=column.name)
    if column.dtype.kind in "mM" or (kind_of(column) == "label" and column.notna().any()):
        what = {"M": "dates", "m": "durations"}.get(column.dtype.kind, "text")
        raise ValueError(
            f"{name} holds {what}, such as {named(column.dropna().unique()[:3])}, and linear "
            "regression predicts a number. Choose a column of numbers as the target."
        )
    y = prepare(column.to_frame(), [column.name], [], [])[column.name]
    known = y.dropna()
    if len(known) < MIN_ROWS:
        raise ValueError(
            f"{name} has a number in {counted(len(known), 'row')}. It takes at least {MIN_ROWS} "
            "to fit a model and still hold some back to test it. Collect more rows."
        )
    if known.min() == known.max():
        raise ValueError(f"{name} never changes, so there is nothing to predict. Choose another.")
    if not ((known > known.min()) & (known < known.max())).any():
        raise ValueError(
            f"{name} has only two values, so this is a yes-or-no question. That calls for "
            "logistic regression (see lesson 13c). Choose a target that is an amount."
        )
    return y


def read_inputs(table: pd.DataFrame, choices: Choices) -> tuple[pd.DataFrame, dict[str, str]]:
    """The prepared columns that may be of use, and why each of the others is not."""
    kinds, left_out = {}, dict.fromkeys(choices.ignore, "You asked to ignore it.")
    for name, column in table.drop(columns=choices.target).items():
        kind, distinct = kind_of(column), column.nunique()
        whole = column.dtype.kind in "iuf" and (column.dropna() % 1 == 0).all()
        free = name not in choices.keep + choices.time
        if name in choices.by + choices.categories or (free and whole and names.is_code(name)):
            kind = "label"
        most = 0.95 if kind == "label" and not names.is_id(name) else 1 - 1e-9
        naming = kind == "label" or (whole and names.is_counter(name))
        if distinct < 2:
            left_out.setdefault(name, "It has only one value." if distinct else "It is blank.")
        elif free and naming and name not in choices.by and distinct > most * column.count():
            left_out.setdefault(name, "It differs in (nearly) every row: an id, not a measurement.")
        elif name not in choices.ignore or name in choices.by + choices.time or names.is_id(name):
            kinds[name] = kind  # an ignored id still says which rows belong together
    if unusable := [name for name in choices.by + choices.time if name not in kinds]:
        raise ValueError(f"{named(unusable)} has only one value, so it is no group or time.")
    return prepare(table, *by_kind(kinds))[list(kinds)].reset_index(drop=True), left_out
