"""Two models of a table that we have never seen: one to read, and one to predict with."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .._support.inputs import Array
from ..diagnosis.result import diagnose
from . import remarks
from .evidence import codes_of
from .explaining import explain
from .leaks import find_leaks
from .report import Report
from .roles import Choices, as_labels, as_list, as_numbers, kind_of, read_inputs, read_target
from .scores import Trial
from .source import load
from .structure import Structure, find_structure
from .words import Remark, named

Names = str | Iterable[str]


def analyze(
    table: Any,
    target: str,
    *,
    by: Names | None = None,
    time: Names = (),
    ignore: Names = (),
    keep: Names = (),
    categories: Names = (),
    ordered: bool = False,
    **reading: Any,
) -> Report:
    """Say what goes with ``target`` and how well it can be predicted, in words and pictures.

    The coefficients come from least squares on the complete rows. The predictions come from a more
    flexible model, scored on rows that it has not seen. Groups and time are found from the values.

    Parameters
    ----------
    table : DataFrame, or a CSV, TSV or xlsx file
    target : the column to predict. Case, spaces and underscores do not matter in any name.
    by : the column that says which rows belong together, such as a shop or a person
    time : the column of time, or several, such as ["year", "month"]
    ignore : columns to leave out
    keep : columns to use just as they are, and not as ids, groups, time or leaks
    categories : columns of numbers that are really labels
    ordered : True if the rows are in order of time, and no column says so
    reading : ``decimal``, ``dayfirst``, ``sheet`` and ``encoding``, as for ``read_table``

    >>> from linreg_course import load_penguins
    >>> report = analyze(load_penguins(), "Body mass g", ignore=["year", "island"])
    >>> len(report.fit.residuals), report.rows_left_out.index.tolist()
    (333, [3, 271])
    """
    options = {"by": by, "time": time, "ignore": ignore, "keep": keep, "categories": categories}
    listed = {option: [str(name) for name in as_list(given)] for option, given in options.items()}
    text, numbers = listed["categories"] + listed["ignore"], [str(target), *listed["keep"]]
    table, source = load(table, reading, numbers=numbers, text=text)
    choices = Choices.among(list(table), target, ordered, **listed)
    notes, y = table.attrs["notes"], read_target(table[choices.target])
    blank = table[choices.target].isna()[y.isna().to_numpy()]
    no_target = blank.map({True: "the target is blank", False: "the target is infinite"})
    table, y = (table[y.notna().to_numpy()], y.dropna()) if len(no_target) else (table, y)
    roles = dict.fromkeys(table, "left out") | {choices.target: "target"}
    rows, left_out = read_inputs(table, choices)
    del table

    leaks = find_leaks(rows, y.to_numpy(), choices.target)
    for leak in (leak for leak in leaks if leak.certain and leak.column not in choices.keep):
        left_out[leak.column] = f"It gives the target away. {leak.evidence}"
        del rows[leak.column]
    found = find_structure(rows, y.to_numpy(), choices)
    rows, copies = as_labels(rows, found.numbered), _link_copies(found, rows, y.to_numpy())
    rows = _without_ids(rows, found, choices, left_out)
    if list(rows) == [found.group]:  # then its labels are all that there is to compare
        found.group = found.groups = found.clusters = None

    shown = rows[[name for name in rows if name not in (found.group, found.outer)]].assign(
        **found.seasons
    )
    explanation = explain(shown.set_axis(y.index), y.to_numpy(), found, hold=found.group in rows)
    in_order = found.times is not None and (found.series or not found.time) and not found.group
    diagnosis = diagnose(explanation.fit, in_order or choices.ordered)

    future = found.series and bool(not choices.by or choices.time or choices.ordered)
    inputs = rows[
        list(rows if future or not choices.by else rows.columns.intersection(shown.columns))
    ]
    trial = Trial(
        inputs, y, found, future, [leak.column for leak in leaks if leak.column in inputs]
    )

    roles |= {name: kind_of(column) for name, column in rows.items()}
    roles |= dict.fromkeys(found.time * found.series, "time")
    roles |= dict.fromkeys(filter(None, [found.group, found.outer]), "group")
    said = [
        *remarks.on_leaks(leaks, list(rows)),
        *(Remark("data", _in_our_terms(note), "09") for note in notes),
        *remarks.on_rows(rows, found, explanation, copies),
    ]
    return Report(
        choices.target, diagnosis, no_target.rename("why"), pd.Series(roles, name="role"),
        source, explanation, trial, left_out | explanation.unused, said,
    )  # fmt: skip


def _in_our_terms(note: str) -> str:
    return note.replace("text=[", "categories=[").replace("numbers=[", "keep=[")


def _without_ids(
    rows: pd.DataFrame, found: Structure, choices: Choices, left_out: dict[str, str]
) -> pd.DataFrame:
    """The columns that can be inputs. The others are added to ``left_out``."""
    for name, column in rows.items():
        if name == found.group and not found.can_hold(rows):
            left_out.setdefault(name, "It is an id: it only says which rows belong together.")
        elif (
            name not in (found.group, *choices.keep)
            and kind_of(column) == "label"
            and column.nunique() > len(rows) / 2.5
        ):
            left_out.setdefault(name, f"Its {column.nunique():,} labels are too many to use.")
    if not (usable := [name for name in rows if name not in left_out]):
        reasons = "".join(f" {named([name])}: {why}" for name, why in list(left_out.items())[:5])
        raise ValueError(f"No column is left to predict {named([choices.target])} from.{reasons}")
    return rows[usable]


def _link_copies(found: Structure, rows: pd.DataFrame, y: Array) -> int:
    """Count rows that repeat another, where chance cannot explain it, and treat them as groups."""
    chance, (real, shuffled) = np.random.default_rng(0), np.zeros((2, len(y)), np.uint64)
    for values in [y, *(as_numbers(rows[name]) for name in rows)]:
        hashes = pd.util.hash_array(values)
        real = real * np.uint64(1_000_003) + hashes
        shuffled = shuffled * np.uint64(1_000_003) + chance.permutation(hashes)
    copies, by_chance = (int(pd.Index(each).duplicated().sum()) for each in (real, shuffled))
    if copies <= len(y) / 20 or 20 * by_chance > copies or found.group:
        return copies * (by_chance == 0)
    found.groups = found.clusters = codes_of(real)
    return copies
