"""Finding groups and time. A column's values make it a candidate, and the misses decide."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .._support.inputs import Array, Codes, Data
from . import calendars, names
from .evidence import RoughFit, codes_of, is_constant_within, means_by, runs
from .roles import Choices, as_labels, as_numbers, kind_of
from .terms import has_many_labels

ENOUGH_TO_SEE = 30_000  # rows
MIN_GROUPS = 6  # for errors by group; fewer labels are simply held fixed
MIN_SERIES = 3  # but series side by side are groups sooner, as each has runs of its own
CLEAR = 3  # standard errors
SMALL_GAIN = 0.02  # of the noise; labels that remove less are not worth a column's slope


@dataclass
class Structure:
    numbered: list[str] = field(default_factory=list)  # columns of numbers that are labels
    group: str | None = None
    groups: Codes | None = None
    outer: str | None = None  # a column of larger groups, as schools are of classes
    clusters: Codes | None = None  # the largest groups: these must be counted and tested on
    time: list[str] = field(default_factory=list)  # empty for the order of the rows
    times: Codes | None = None
    series: bool = False  # whether the rows are a time series, to be tested on its future
    seasons: dict[str, pd.Series] = field(default_factory=dict)  # further labels to hold fixed

    def can_hold(self, rows: pd.DataFrame) -> bool:
        """Whether the group has enough repeats for each to be compared with itself."""
        return bool(self.group and 1.8 * rows[self.group].nunique() < len(rows))

    def rough_fit(self, rows: pd.DataFrame, y: Array) -> RoughFit:
        groups = codes_of(rows[self.group]) if self.can_hold(rows) else None
        return RoughFit(as_labels(rows, self.numbered), y, groups)


def find_structure(rows: pd.DataFrame, y: Array, choices: Choices) -> Structure:
    # In a long table, look at ten stretches of it, so that neighbours stay together.
    seen = np.arange(len(y)) % max(len(y) // 10, 1) < ENOUGH_TO_SEE // 10
    some, found = rows[seen], Structure(group=next(iter(choices.by), None))
    fit = _find_labels(found, some, y[seen], choices)
    _find_time(found, some, fit, choices)
    if found.time:
        found.times = codes_of(*(calendars.in_order(rows[name]) for name in found.time))
        found.seasons = _find_seasons(found, rows, seen, y[seen])
    if choices.ordered and not found.series:
        found.time, found.times, found.series = [], np.arange(len(y)), True
    elif not (found.time or found.group) and runs(fit.misses, np.arange(len(some))) > CLEAR:
        steps = [np.diff(y), *(np.diff(as_numbers(some[n])) for n in some if some[n].nunique() > 9)]
        if not any((step >= 0).all() or (step <= 0).all() for step in steps):
            found.times = np.arange(len(y))  # sorting alone did not make these runs
    if found.group:
        _find_outer(found, as_labels(some, found.numbered))
        found.groups, found.clusters = (  # each blank is a group of its own
            codes_of(rows[name], rows[name].isna().to_numpy() * np.arange(1, len(y) + 1))
            for name in (found.group, found.outer or found.group)
        )
    return found


def _find_outer(found: Structure, rows: pd.DataFrame) -> None:
    """Groups within groups. Dummies for the larger ones would hide any inputs of their own."""
    assert found.group
    amounts = [as_numbers(rows[name]) for name in rows if kind_of(rows[name]) == "amount"]
    for name in (name for name in rows if kind_of(rows[name]) == "label" and name != found.group):
        outer, inner = sorted([name, found.group], key=lambda name: rows[name].nunique())
        if (
            MIN_GROUPS <= rows[outer].nunique() < rows[inner].nunique()
            and is_constant_within(as_numbers(rows[outer]), codes_of(rows[inner]))
            and any(is_constant_within(x, codes_of(rows[outer])) for x in amounts)
        ):
            found.group, found.outer = inner, outer
            return


def _find_labels(found: Structure, rows: pd.DataFrame, y: Array, choices: Choices) -> RoughFit:
    """Numbers that are labels, and the group: too many labels for dummies, or with own inputs."""
    values = {name: as_numbers(column) for name, column in rows.items()}

    def finest(name: str) -> tuple[int, float]:  # once a shop is held fixed, its size is no label
        return -rows[name].nunique(), np.nanmax(np.abs(values[name]), initial=0)

    fit, taken = found.rough_fit(rows, y), [*choices.keep, *choices.time, *choices.by]
    for name in sorted((name for name in rows if name not in taken), key=finest):
        column, counts = rows[name], rows[name].value_counts()
        if (number := kind_of(column) != "label") and not _could_be_codes(column, counts, y):
            continue
        codes, many = codes_of(column), has_many_labels(column.astype("category"))
        has_inputs = len(counts) >= MIN_GROUPS and any(
            is_constant_within(values[other], codes)
            and not (number and _follows(values[other], values[name]))
            for other in rows
            if other != name
        )
        can_group = not (found.group or names.is_time(name) or name in choices.categories)
        is_group = can_group and (many or has_inputs)
        if not number:
            counts_as = is_group and (not many or names.is_id(name) or fit.gain(codes))
        elif found.can_hold(rows) and is_constant_within(values[name], codes_of(rows[found.group])):
            counts_as = len(counts) <= 5 and set(counts.index) == set(range(1, len(counts) + 1))
        else:
            by_luck = len(counts) / (len(rows) - len(counts))  # it must gain twice that
            least = 0 if has_inputs else max(SMALL_GAIN, by_luck)
            counted = is_group and has_inputs and np.ptp(counts.index) + 1 == len(counts)
            counts_as = counted or (
                (is_group or not many) and fit.gain(codes, column.fillna(0)) > least
            )
        if counts_as:
            found.numbered += [name] * number
            found.group = name if is_group else found.group
            fit = found.rough_fit(rows, y)
    return fit


def _follows(values: Array, x: Array) -> bool:
    """Whether these are close to a parabola in x, as its square or its logarithm is."""
    known = ~np.isnan(values + x)
    misses = values[known] - np.polynomial.Polynomial.fit(x[known], values[known], 2, full=True)[0](
        x[known]
    )
    return bool(misses.var() <= 0.05 * values[known].var())


def _could_be_codes(column: pd.Series, counts: pd.Series, y: Array) -> bool:
    if kind_of(column) == "date" or calendars.is_years(column):
        return False
    if len(counts) < 3 or (counts.index % 1).any() or (counts > 1).mean() < 0.8:
        return False
    # A measurement has common and rare values, and goes with the target. A shop's number does not.
    link = column.corr(pd.Series(y, column.index)) if np.ptp(y[column.notna()]) else 0
    return bool(counts.max() <= 5 * counts.median() or link**2 < 10 / len(counts))


def _find_time(found: Structure, rows: pd.DataFrame, fit: RoughFit, choices: Choices) -> None:
    """The candidate that is most like a series. A label with a row for each time is its group."""
    labels = [name for name in rows if kind_of(rows[name]) == "label" or name in found.numbered]
    labels = [found.group] if found.group else sorted(labels, key=lambda n: -rows[n].nunique())
    taken = [*choices.keep, *choices.categories, found.group]
    free, options = rows[[name for name in rows if name not in taken]], []
    for columns in [choices.time] if choices.time else calendars.candidates(free):
        times, first = codes_of(*(calendars.in_order(rows[n]) for n in columns)), rows[columns[0]]
        units = [n for n in labels if n not in columns and 1.8 * rows[n].nunique() < len(rows)]
        units = [name for name in units if _is_key(rows[[name, *columns]])]
        alone = _is_key(rows[columns])
        unit = units[0] if units and not alone else None
        dated = kind_of(first) == "date" or calendars.is_years(first) or names.is_time(columns[0])
        misses, curve = fit.misses, np.vander(times / (times.max() or 1), 4)
        if not dated:  # a bend in an amount would make runs too
            misses = misses - curve @ np.linalg.lstsq(curve, misses)[0]
        strength = runs(misses, times, codes_of(rows[unit]) if unit else None)
        regular = dated and (alone or unit) and calendars.is_regular(first)
        series = bool(choices.time or regular or strength > CLEAR)
        if series or kind_of(first) == "date":
            hints = dated + sum(map(names.is_time, columns))
            options.append((series, strength + CLEAR * hints, columns, unit or ""))
    if options:
        found.series, _, found.time, unit = max(options)
        days = [name for name in found.time if rows[name].nunique() == 31]
        found.numbered = [n for n in found.numbered if n not in [found.time[0], *days]]
        if unit and found.series and rows[unit].nunique() >= MIN_SERIES:
            found.group = unit


def _is_key(rows: pd.DataFrame) -> bool:
    """Whether these columns tell nearly all the rows apart, blanks aside."""
    return bool(rows.dropna().duplicated().mean() < 0.05)


def _find_seasons(
    found: Structure, rows: pd.DataFrame, seen: Data, y: Array
) -> dict[str, pd.Series]:
    """The parts of the calendar that shift the target or, in a panel, the times themselves."""
    assert found.times is not None
    (first, *parts), some, times = found.time, rows[seen], codes_of(found.times[seen])
    parts = [name for name in parts if name not in found.numbered and rows[name].nunique() != 31]
    options = calendars.cycles(rows[first]) | {name: rows[name] for name in parts}
    amounts = [as_numbers(some[n]) for n in some if kind_of(some[n]) == "amount" and n != first]
    if found.group:  # what never changes within a group cannot be confused with the time
        amounts = [x for x in amounts if not is_constant_within(x, codes_of(some[found.group]))]
    can_hold = amounts and not any(is_constant_within(x, times) for x in amounts)
    if can_hold and times.max() < min(120, len(times) / 3) and found.rough_fit(some, y).gain(times):
        periods = rows[first].map(calendars.written, na_action="ignore")
        return dict(as_labels(periods.to_frame(), [first]).items())
    # Rows at one time share its luck, so each time counts once as evidence of a season.
    plain = [
        name
        for name in some
        if kind_of(some[name]) != "label" and name not in parts + found.numbered
    ]
    means = (
        pd.DataFrame({name: as_numbers(some[name]) for name in plain}, range(len(y)))
        .groupby(times)
        .mean()
    )
    alone = times.max() + 1 > 0.95 * len(y)
    fit = found.rough_fit(some, y) if alone else RoughFit(means, means_by(y[:, None], times)[:, 0])
    firsts = slice(None) if alone else np.unique(times, return_index=True)[1]
    clear = [
        n
        for n, v in options.items()
        if v.nunique() > 1 and fit.gain(codes_of(v[seen].iloc[firsts]))
    ]
    return dict(as_labels(pd.DataFrame(options), clear)[clear].items())
