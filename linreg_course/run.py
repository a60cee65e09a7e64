"""The history of a search for the best parameters."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from .inputs import Array
from .linear import LinearModel

Status = Literal["converged", "diverged", "stalled", "max_steps"]


@dataclass(frozen=True, eq=False, repr=False)
class Run(LinearModel):
    """Where a search went and how it ended. ``params`` and ``predict`` use its last step."""

    path: Array  # one row a step, the start first; columns are the intercept, then the slopes
    costs: Array  # the MSE on all the rows, at each point of the path
    status: Status

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def history(self) -> pd.DataFrame:
        """The path and the costs as one table."""
        table = pd.DataFrame(self.path, columns=self.params.index).rename_axis("step")
        table.insert(table.shape[1], "cost", self.costs, allow_duplicates=True)
        return table

    def __repr__(self) -> str:
        return f"{self.status} after {self.steps:,} steps: {self._equation()}"
