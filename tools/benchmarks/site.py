"""The site's lab in Chromium, from a local server that compresses nothing.

    python -m tools.benchmarks.site SITE [--quick] [--notebooks START ...]

SITE is a folder that ``linreg-course site`` built. The book has a benchmark of its own.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

import linreg_course as lc
from linreg_course.app.site.lab import notebooks
from tools import hosting

from .experiments import MOVES, TIME_MOVES

LESSON = "01_baselines.ipynb"


def visit(browser: Browser, site: hosting.Site, profile: Path) -> tuple[float, float, float]:
    """Seconds until the lesson shows and until its first experiment has moved, and megabytes."""
    with hosting.visitor(browser, profile) as context:
        page = context.new_page()
        site.sent.clear()
        began = time.perf_counter()
        hosting.open_in_lab(page, site.url, LESSON)
        readable = time.perf_counter() - began
        page.evaluate(
            """async () => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const shows = ({ model }) => model.sharedModel.source.includes("lc.experiments.");
                notebook.activeCellIndex = notebook.widgets.findIndex(shows);
                await jupyterapp.commands.execute("notebook:run-all-above");
                await jupyterapp.commands.execute("notebook:run-cell");
                await notebook.scrollToItem(notebook.activeCellIndex);
            }"""
        )
        picture = page.locator(".lc-moving").first
        before = picture.inner_html()
        page.locator(".jp-OutputArea [type=range]").first.press("End")
        changed = "old => document.querySelector('.lc-moving').innerHTML !== old"
        page.wait_for_function(changed, arg=before)
        return readable, time.perf_counter() - began, sum(size for *_, size in site.sent) / 1e6


def moves(page: Page, name: str) -> list[float]:
    """Milliseconds from each event until the new picture has been painted."""
    hosting.run_cells(
        page, hosting.code_cells(f"import linreg_course as lc\nlc.experiments.{name}()")
    )
    page.locator(".lc-moving").first.wait_for(state="attached")
    return page.locator(".jp-OutputArea").first.evaluate(TIME_MOVES, MOVES)


def run_all(browser: Browser, site: hosting.Site, name: str) -> float:
    """Seconds from asking for a notebook's address until its last cell has run, in a new Python."""
    with hosting.visitor(browser) as context:
        began = time.perf_counter()
        hosting.open_in_lab(page := context.new_page(), site.url, name)
        cells = hosting.run_cells(page)
        if errors := [out for cell in cells for out in cell.get("outputs", []) if "ename" in out]:
            raise RuntimeError(f"{name}: {json.dumps(errors[0]['evalue'])}")
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    about = "one visitor, every sixth experiment, and only the notebooks that are named"
    parser.add_argument("--quick", action="store_true", help=about)
    parser.add_argument("--notebooks", nargs="+", metavar="START", help="such as 12 or 13b")
    options = parser.parse_args()
    starts = tuple(options.notebooks or ([] if options.quick else [""]))

    with hosting.host(options.site.resolve()) as site, hosting.chromium() as browser:
        visits = []
        for _ in range(1 if options.quick else 5):
            with tempfile.TemporaryDirectory() as profile:
                visits.append([visit(browser, site, Path(profile)) for _ in range(2)])
        for which, found in zip(["First", "Second"], zip(*visits, strict=True), strict=True):
            readable, live, size = map(statistics.median, zip(*found, strict=True))
            print(
                f"{which} visit: readable in {readable:.1f} s, live in {live:.1f} s, {size:.2f} MB"
            )

        with hosting.visitor(browser) as context:
            hosting.open_in_lab(page := context.new_page(), site.url, "glossary.ipynb")
            names = lc.experiments.__all__
            times = {name: moves(page, name) for name in names[:: 6 if options.quick else 1]}
        every = [one for name in times for one in times[name]]
        slowest = max(times, key=lambda name: max(times[name]))
        print(
            f"{len(every)} moves in {len(times)} experiments: "
            f"median {statistics.median(every):.0f} ms, slowest {max(every):.0f} ms ({slowest}), "
            f"{sum(one > 50 for one in every)} over 50 ms"
        )

        for name in notebooks():
            if name.startswith(starts):
                print(f"{name}: {run_all(browser, site, name):.0f} s", flush=True)


if __name__ == "__main__":
    main()
