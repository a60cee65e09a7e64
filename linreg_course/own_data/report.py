"""The result of ``analyze``: its numbers, its words, and predictions for new rows."""

import os
import textwrap
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..diagnosis.result import Diagnosis
from ..ols import Fit
from . import page, remarks
from .explaining import Explanation
from .names import find
from .roles import by_kind, kind_of, prepare
from .scores import Trial
from .source import Source, load
from .words import Remark, counted, named


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """As the last line of a notebook cell, it shows itself in full."""

    target: str
    diagnosis: Diagnosis  # of ``fit``
    rows_left_out: pd.Series  # why, by the table's index
    roles: pd.Series  # what each column was taken to be
    _source: Source
    _explanation: Explanation
    _trial: Trial
    _columns_left_out: dict[str, str]
    _said: list[Remark]

    @property
    def fit(self) -> Fit:
        """The least squares fit behind ``coefficients``, in the data's own units."""
        return self._explanation.fit

    @property
    def columns_left_out(self) -> pd.Series:
        """Why each has no coefficient, by the column's name."""
        why = pd.Series(self._columns_left_out, name="why", dtype=object)
        return why.reindex(self.roles.index).dropna()

    @property
    def scores(self) -> pd.DataFrame:
        """Cross-validated MAE, RMSE and R², then their 95% margins: the baseline, and the model."""
        return self._trial.scores.copy()

    @property
    def held_out(self) -> pd.DataFrame:
        """The rows behind ``scores``: actual values, and those predicted without seeing them."""
        return self._trial.held_out.copy()

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Each term with its 95% interval, or NaN: amounts by their weight, and then labels."""
        table, terms = self._explanation.table(), self._explanation.terms
        spreads = self.fit._parts.lengths / np.sqrt(len(self.fit.residuals) - 1)
        table["standard deviation"] = pd.Series(spreads, self.fit.columns)
        column = pd.Series([t.column * (t.reference is not None) for t in terms])
        size = np.where(column == "", remarks.weight(table), table["coefficient"])
        count = column.map(column.value_counts()) * (column != "")
        return table.iloc[np.lexsort([-size, pd.factorize(column)[0], count])]

    @cached_property
    def percentages(self) -> pd.DataFrame | None:
        """The effects as percentages of the target, where logarithms fit far better. Else None."""
        if not (found := self._explanation.in_logarithms()):
            return None
        table = self._explanation.table(found[0]).loc[self.coefficients.index]
        logged = table.index.isin(found[1])
        table = 100 * np.expm1(table.mul(np.where(logged, np.log(1.1), 1), axis=0).clip(upper=99))
        labels = [term.name for term in self._explanation.terms if term.reference is not None]
        table = table.rename(columns={"coefficient": "% change"})
        return table.assign(
            **{
                "for": np.where(
                    logged,
                    "10% more",
                    np.where(table.index.isin(labels), "that label", "one unit more"),
                )
            }
        )

    @cached_property
    def findings(self) -> tuple[Remark, ...]:
        """All that the report says, apart from ``diagnosis``. Each has a text and a lesson."""
        about = self.coefficients, self.percentages, self._explanation, self.target
        *effects, caution = remarks.on_coefficients(*about)
        checks = remarks.on_checks(self.diagnosis, self.percentages is not None)
        rows, columns = len(self.rows_left_out), list(self.columns_left_out.index)
        parts = [f"{counted(rows, 'row')} with no target"] * bool(rows)
        parts += [f"{counted(len(columns), 'column')} ({named(columns, 5)})"] * bool(columns)
        left_out = [Remark("summary", f"Left out: {' and '.join(parts)}.", "09")] * bool(parts)
        return *effects, *self._trial.remarks(), *self._said, *checks, *left_out, caution

    @property
    def code(self) -> str:
        """A script in pandas and scikit-learn that gives the same predictions."""
        return self._source.script(
            self.target, by_kind(self._trial.kinds), self._trial.predictor.code
        )

    def predict(self, new_rows: Any) -> float | pd.Series:
        """Predict for raw rows: a DataFrame, a file, a list of dicts, or one dict for one number.

        Blanks are allowed. A label that the table did not have gives a warning.
        """
        rows = self._inputs(new_rows)
        predicted = pd.Series(self._trial.predictor.predict(rows), rows.index, name="predicted")
        return float(predicted.iloc[0]) if _is_one_row(new_rows) else predicted

    def intervals(self, new_rows: Any, level: float = 0.9) -> pd.DataFrame:
        """``predicted``, ``low`` and ``high`` for raw rows, from the misses on held-out ones."""
        return self._trial.predictor.intervals(self._inputs(new_rows), level)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write one web page. Only an earlier report on the same target is ever replaced."""
        return page.save(self, Path(path).expanduser())

    def show(self, *sections: str) -> None:
        """Display all of it, or some of: summary, coefficients, scores, data, checks, code."""
        from IPython.display import display

        for data, metadata in page.outputs(self, sections):
            display(data, metadata=metadata, raw=True)

    def _ipython_display_(self) -> None:
        self.show()

    def __repr__(self) -> str:
        lines = [page.title(self)]
        for remark in (remark for remark in self.findings if remark.section == "summary"):
            text, mark = f"{remark.text} (Lesson {remark.lesson})", "-!"[remark.warning] + " "
            lines += textwrap.wrap(text, 88, initial_indent=mark, subsequent_indent="  ")
        return "\n".join(lines)

    def _inputs(self, given: Any) -> pd.DataFrame:
        if isinstance(given, Mapping | list | pd.Series):
            given = pd.DataFrame([dict(given)] if _is_one_row(given) else given)
        unwanted = ["sheet", "encoding"] if isinstance(given, pd.DataFrame) else ["sheet"]
        amounts, labels, _ = columns = by_kind(self._trial.kinds)
        table = load(
            given, self._source.options | dict.fromkeys(unwanted), numbers=amounts, text=labels
        )[0]
        found = [find(name, table, "in the new rows") for name in self._trial.kinds]
        table, notes = table[found].set_axis(list(self._trial.kinds), axis=1), table.attrs["notes"]
        for name, kind in self._trial.kinds.items():
            if kind not in ("label", kind_of(table[name])) and table[name].notna().any():
                form = "dates such as 2024-01-31" if kind == "date" else "plain numbers"
                raise ValueError(
                    f"{named([name])} holds {named(table[name].dropna()[:1])}. Give {form}, or"
                    " blanks."
                )
        rows = prepare(table, *columns)
        for name in labels:
            known = {label: label for label in self._trial.rows[name].cat.categories}
            known = {" ".join(label.casefold().split()): label for label in known} | known
            spelled = {
                v: known.get(v, known.get(" ".join(v.casefold().split()), v))
                for v in rows[name].cat.categories
            }
            rows[name] = rows[name].astype(object).map(spelled).astype(object).astype("category")
            if new := [label for label in spelled.values() if label not in known]:
                text = (
                    f"The table had no {named(new)} in {named([name])}. Treated as a typical one."
                )
                warnings.warn(text, stacklevel=3)
        for note in notes:  # such as a word that was read as a blank, or a row of totals
            if note.startswith("Left out") or (
                "blank" in note and any(repr(n) in note for n in found)
            ):
                warnings.warn(note, stacklevel=3)
        return rows


def _is_one_row(given: Any) -> bool:
    scalars = isinstance(given, Mapping) and all(map(pd.api.types.is_scalar, given.values()))
    return scalars or isinstance(given, pd.Series)
