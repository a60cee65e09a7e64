"""Time ``linreg-course analyze``, from start-up to the saved page, on tables of 20 columns.

    python -m tools.benchmarks.analysis [--rows 20000 250000 1000000]

The "numeric" table is clean. The "messy" one has an id that repeats, names, money as $1,234.50,
US dates with times, categories, a zip code, blanks and an exact repeat. The "overlap" one has nine
categories and two columns that are nearly equal, yet both needed.
Targets: 5 s for 20,000 rows; 30 s and 2,000 MB for a million.
"""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil


def numeric(n: int) -> pd.DataFrame:
    chance = np.random.default_rng(0)
    table = pd.DataFrame(chance.normal(size=(n, 19))).add_prefix("x")
    return table.assign(y=table @ np.linspace(-1, 2, 19) + chance.normal(size=n)).round(5)


def messy(n: int) -> pd.DataFrame:
    chance, table = np.random.default_rng(1), numeric(n).iloc[:, 7:]
    times = pd.to_datetime(1_600_000_000 + chance.integers(10**8, size=n), unit="s")
    return table.assign(
        x9=table["x9"].mask(chance.random(n) < 0.1),
        x10=(20_000 + 3000 * table["x10"]).map("${:,.2f}".format),
        name=np.char.add("Customer ", chance.integers(10 * n, size=n).astype(str)),
        both=table["x7"] + table["x8"],
        customer_id=chance.integers(n, size=n),
        sold=times.strftime("%m/%d/%Y %I:%M:%S %p"),
        region=chance.choice(["north", "south", "east", "west"], n),
        product=np.char.add("item ", chance.integers(12, size=n).astype(str)),
        zip=98000 + chance.geometric(0.08, n),
    ).round(5)


def overlap(n: int) -> pd.DataFrame:
    chance, table = np.random.default_rng(2), numeric(n).iloc[:, 10:]
    labels = {f"kind{i}": chance.choice(list("abcdefgh"), n) for i in range(9)}
    gap = chance.normal(size=n)
    return table.assign(**labels, twin=table["x10"] + gap / 100, y=table["y"] + gap).round(5)


def measure(file: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and the peak memory in MB."""
    options = [str(file), "--target", "y", "--out", str(file.with_suffix(".html"))]
    began, cpu, peak = time.perf_counter(), 0.0, 0
    command = [sys.executable, "-m", "linreg_course", "analyze", *options]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            cpu, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        sys.exit("The command failed.")
    return time.perf_counter() - began, cpu, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[20_000, 250_000, 1_000_000])
    print("table         rows  seconds  CPU seconds  peak MB  page kB")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for n in parser.parse_args().rows:
            for make in [numeric, messy, overlap]:
                make(n).to_csv(file, index=False)
                clock, cpu, peak = measure(file)
                size = file.with_suffix(".html").stat().st_size / 1e3
                print(f"{make.__name__:8} {n:9,} {clock:8.1f} {cpu:12.1f} {peak:8,.0f} {size:8.0f}")


if __name__ == "__main__":
    main()
