"""How the predictions did on rows that were held out, and how firmly that can be said."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import stdtrit  # the inverse of Student's t distribution
from threadpoolctl import threadpool_limits

from .._support.inputs import Array
from ..robust import totals
from ..solver import centre
from .evidence import codes_of
from .roles import by_kind, kind_of
from .structure import Structure
from .words import Remark, counted, named, number

if TYPE_CHECKING:
    from .predicting import Predictor


MIN_GROUPS = 4  # so that some can be learned from and some tested on


@dataclass(frozen=True, eq=False)
class Trial:
    """The model that predicts, and its scores. It is fitted when it is first asked for."""

    rows: pd.DataFrame
    y: pd.Series
    found: Structure
    future: bool  # whether to test on later rows
    doubted: list[str]  # columns that may give the target away

    def __post_init__(self) -> None:
        groups = self.found.clusters
        if groups is not None and groups.max() + 1 < MIN_GROUPS and not self.future:
            raise ValueError(
                f"The rows form only {groups.max() + 1} groups, and a fair test needs {MIN_GROUPS}."
                " Use that column as a label instead (the option 'categories')."
            )

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {name: kind_of(column) for name, column in self.rows.items()}

    @cached_property
    def predictor(self) -> "Predictor":
        return self._train(self.rows)

    @cached_property
    def held_out(self) -> pd.DataFrame:
        held = self.predictor.held_out
        return held[["actual", "predicted"]].set_axis(self.y.index[held.index])

    @cached_property
    def scores(self) -> pd.DataFrame:
        """MAE, RMSE and R², then their 95% margins."""
        held = self.predictor.held_out
        guesses = {
            "Training mean (the baseline)": held["baseline"],
            "Linear model": held["predicted"],
        }
        if 0 < len(self.doubted) < self.rows.shape[1]:
            plainer = self._train(self.rows.drop(columns=self.doubted)).held_out
            if plainer.index.equals(held.index):
                guesses[f"Linear model without {named(self.doubted, 3)}"] = plainer["predicted"]
        scores = {name: self._without_each_unit(guess) for name, guess in guesses.items()}
        rows = {name: [*each[:, 0], *map(_margin, each)] for name, each in scores.items()}
        return pd.DataFrame(rows, ["MAE", "RMSE", "R²", "MAE ±", "RMSE ±", "R² ±"]).T

    def _train(self, rows: pd.DataFrame) -> "Predictor":
        from .predicting import train

        times = np.asarray(self.found.times, float) if self.future else None
        if times is not None:  # a row with no time is learned from, and never tested on
            times[self.rows[[n for n in self.found.time if n in self.rows]].isna().any(axis=1)] = 0
        rows = rows[[name for names in by_kind(self.kinds) for name in names if name in rows]]
        with threadpool_limits(1):  # NumPy and SciPy each bring threads, which would compete
            return train(rows, self.y.to_numpy(), self.found.clusters, times)

    def _without_each_unit(self, guess: pd.Series) -> Array:
        """MAE, RMSE and R² on all the held-out rows, then without each row, group or period."""
        held, groups = self.predictor.held_out, self.found.clusters
        units = (
            held["fold"] if self.future else held.index if groups is None else groups[held.index]
        )
        e, y = (held["actual"] - guess).to_numpy(), centre(held["actual"].to_numpy())[1]
        parts = totals(np.column_stack([np.ones(len(e)), abs(e), e**2, y, y**2]), codes_of(units))
        n, sizes, squares, ys, yy = (parts.sum(axis=0) - np.pad(parts, ((1, 0), (0, 0)))).T
        n, spread = np.where(n > 0, n, np.nan), yy - ys**2 / np.maximum(n, 1)
        r2 = 1 - squares / np.where(spread > 1e-12 * yy[0], spread, np.nan)
        return np.array([sizes / n, np.sqrt(np.maximum(squares, 0) / n), r2])

    def remarks(self) -> Iterator[Remark]:
        held, group, coverage = (
            self.predictor.held_out,
            self.found.outer or self.found.group,
            self.predictor.coverage,
        )
        base, mae = (self._without_each_unit(held[name])[0] for name in ("baseline", "predicted"))
        clearly_better = base[0] - mae[0] > _margin(base - mae) or 5 * mae[0] < base[0]
        tested_on = (
            "later rows" if self.future else f"values of {named([group])}" if group else "rows"
        )
        text = (
            f"On {tested_on} that it had not seen, the model missed {named([self.y.name])} by "
            f"{number(mae[0])} on average, plus or minus {number(_margin(mae))}. Always guessing "
            f"the mean missed by {number(base[0])}. "
        )
        if mae[0] >= base[0]:
            text += "So the model is no better than that guess."
        elif not clearly_better:
            text += "With so few rows, a gain of that size could be luck."
        else:
            text += f"So the model removes {min(1 - mae[0] / base[0], 0.99):.0%} of the miss."
        yield Remark("summary", text, "12b", warning=not clearly_better)
        yield Remark("scores", f"The model uses {', '.join(self.predictor.description)}.", "13")
        if not np.isnan(coverage):
            text = f"Ranges meant to hold 90% of new rows held {coverage:.0%} of the held-out ones."
            yield Remark("scores", text, "11d", warning=coverage < 0.8)
        squares = (held["actual"] - held["predicted"]).to_numpy() ** 2
        if len(squares) >= 30 and mae[0] > base[0] / 100 and squares.max() > 0.4 * squares.sum():
            text = (
                f"Row {named([self.held_out.index[squares.argmax()]])} makes up "
                f"{squares.max() / squares.sum():.0%} of the squared error over "
                f"{counted(len(squares), 'row')}, so RMSE and R² mostly describe it. Look it up."
            )
            yield Remark("scores", text, "02", warning=True)


def _margin(scores: Array) -> float:
    """The jackknife: the first score has all the units, and each other lacks one."""
    count = len(scores) - 1
    return float(stdtrit(count - 1, 0.975) * np.sqrt((count - 1) * np.var(scores[1:])))
