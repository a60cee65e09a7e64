"""Time each helper beside its peer, through arrays and DataFrames, and check that they agree.

    python -m tools.benchmarks.helpers [--sizes 30 housing million] [--jobs fit VIF ...]

Each entry is the peer's time over ours, so above 1 means that ours is faster. A time is the best
of as many runs as fit in half a second, with ours and the peer's taken in turn.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import linreg_course as lc

from .peers import JOBS

SIZES = ["30", "housing", "million"]


def data(size: str) -> tuple[pd.DataFrame, pd.Series]:
    """Three columns of 30 sales; 16 of them all; or 12 made-up columns, two of which overlap."""
    if size == "million":
        random = np.random.default_rng(0)
        values = random.normal(size=(1_000_000, 12)) * 10.0 ** random.integers(0, 3, 12) + 50
        values[:, 1] = values[:, 0] + 0.3 * values[:, 0].std() * random.normal(size=len(values))
        X = pd.DataFrame(values).add_prefix("x")
        return X, X @ random.normal(size=12) + random.normal(0, 100, len(X))
    sales = lc.load_housing()
    if size == "30":
        return sales[["sqft_living", "sqft_above", "grade"]].head(30), sales["price"].head(30)
    X = sales.drop(columns=["id", "date", "price", "zipcode", "sqft_basement", "sqft_living"])
    return sales[["sqft_living"]].join(X), sales["price"]


def race(ours: Callable[[], Any], peer: Callable[[], Any]) -> tuple[float, float]:
    """The best seconds of each. Their answers must agree."""
    times: list[list[float]] = [[], []]
    answers = {}
    for _ in range(200):
        for side, call in enumerate([ours, peer]):
            if sum(times[side]) < 0.5 or (len(times[side]) < 3 and sum(times[side]) < 3):
                began = time.perf_counter()
                answers[side] = call()
                times[side].append(time.perf_counter() - began)
    mine, theirs = (np.ravel(np.asarray(answers[side], dtype=float)) for side in (0, 1))
    np.testing.assert_allclose(mine, theirs, rtol=1e-5, atol=1e-9 * np.abs(theirs).max())
    return min(times[0]), min(times[1])


def peak_memory(call: Callable[[], Any]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="*", default=SIZES, choices=SIZES)
    parser.add_argument("--jobs", nargs="*", default=list(JOBS), choices=list(JOBS))
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # the peers' own
    for size in options.sizes:
        X, y = data(size)
        arrays = np.ascontiguousarray(X, dtype=float), y.to_numpy(dtype=float)
        print(f"\n{size:24}{'arrays':>10}{'ours, ms':>10}{'DataFrames':>12}{'ours, ms':>10}")
        for name in options.jobs:
            pairs = [race(*JOBS[name](*inputs)) for inputs in (arrays, (X, y))]
            cells = [f"{peer / ours:9.1f}x{ours * 1000:10.3f}" for ours, peer in pairs]
            print(f"{name:24}" + "  ".join(cells), flush=True)
        for kind, inputs in [("arrays", arrays), ("DataFrames", (X, y))]:
            memory = map(peak_memory, JOBS["fit"](*inputs))
            print("Peak MB of a fit to {}: ours {:.2f}, the peer's {:.2f}".format(kind, *memory))


if __name__ == "__main__":
    main()
