"""Time the book in Chromium, from a plain local server that compresses nothing.

    python -m tools.benchmarks.book DIR

DIR holds a site made by ``linreg-course site``. Every third lesson page is timed, until its largest
text or picture is painted. A move is timed from a control's change to the painted picture.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Locator, Page

from tools import hosting

from .experiments import TIME_MOVES

FIRST = "01_baselines.html"
MOVES = 8
PAINTED = """() => new Promise((done) =>
    new PerformanceObserver((list) => done(list.getEntries().at(-1).startTime))
        .observe({ type: "largest-contentful-paint", buffered: true }))"""
ALL_PICTURES = """() => Promise.all([document.fonts.ready,
    ...[...document.images].map((picture) => ((picture.loading = "eager"), picture.decode()))])"""
WAKE = """async (box) => {
    box.scrollIntoView({ behavior: "instant" });
    box.querySelector(".still")?.click();
    for (let waits = 0; waits < 10_000 && !box.querySelector("progress").hidden; waits++)
        await new Promise((done) => setTimeout(done, 20));
    return box.matches(".alive");
}"""
GATHER = """async (names) => {
    const article = document.querySelector("article");
    article.replaceChildren();
    for (const name of names) {
        const page = new DOMParser().parseFromString(await (await fetch(name)).text(), "text/html");
        article.append(...page.querySelectorAll(".experiment, .question:has(input)"));
    }
    for (const code of article.querySelectorAll("textarea"))
        code.closest(".experiment").dataset.name = code.value.match(/experiments\\.(\\w+)/)[1];
    await import(document.querySelector("script[type=module]").src + "?again");
}"""


def lessons(site: hosting.Site) -> list[str]:
    return sorted(path.name for path in site.folder.glob("[0-9]*.html"))


def gather(page: Page, site: hosting.Site) -> None:
    """Put all that needs Python on one page, so that it has to start only once."""
    page.goto(f"{site.url}glossary.html")
    page.evaluate(GATHER, lessons(site))


def wake(box: Locator) -> float:
    """Touch an experiment's still picture. Returns the seconds until it is alive."""
    began = time.perf_counter()
    if not box.evaluate(WAKE):
        raise RuntimeError(f"{box.get_attribute('data-name')} failed: {box.inner_text()}")
    return time.perf_counter() - began


def megabytes(site: hosting.Site) -> float:
    """What the server has sent since this was last asked."""
    total = sum(size for *_, size in site.sent)
    site.sent.clear()
    return total / 1e6


def reading(site: hosting.Site) -> None:
    times, sizes = {}, {}
    with hosting.chromium() as browser:
        for name in lessons(site)[::3]:
            with hosting.visitor(browser) as context:  # with an empty cache
                (page := context.new_page()).goto(site.url + name)
                times[name] = page.evaluate(PAINTED) / 1000
                page.evaluate(ALL_PICTURES)
                sizes[name] = megabytes(site)
    for what, values, unit in [("Readable", times, "s"), ("With every picture", sizes, "MB")]:
        middle, worst = statistics.median(values.values()), max(values, key=values.__getitem__)
        print(f"{what}: median {middle:.2f} {unit}, most {values[worst]:.2f} {unit} ({worst})")


def experimenting(site: hosting.Site) -> None:
    """With a profile on disk, as readers have. A private window's cache holds no large file."""
    with tempfile.TemporaryDirectory() as profile, hosting.chromium() as browser:
        for visit in ["First", "Second"]:
            with hosting.visitor(browser, Path(profile)) as context:
                began = time.perf_counter()
                (page := context.new_page()).goto(site.url + FIRST)
                wake(page.locator(".experiment").first)
                seconds, size = time.perf_counter() - began, megabytes(site)
                print(f"{visit} visit, to a live experiment: {seconds:.1f} s, {size:.2f} MB")
                if visit == "Second":
                    page.evaluate(GATHER, lessons(site))
                    moving(page)


def moving(page: Page) -> None:
    print("\n| Experiment | Alive after (s) | Median move (ms) | Slowest (ms) |\n|---|--:|--:|--:|")
    every = []
    for box in page.locator(".experiment").all():
        name, seconds = box.get_attribute("data-name"), wake(box)
        every += (times := box.evaluate(TIME_MOVES, MOVES))
        box.evaluate("box => (box.hidden = true)")  # no real page has dozens that are alive
        print(f"| {name} | {seconds:.1f} | {statistics.median(times):.0f} | {max(times):.0f} |")
    middle, slow = statistics.median(every), sum(ms > 50 for ms in every)
    print(f"\n{len(every)} moves: median {middle:.0f} ms, slowest {max(every):.0f}; {slow} over 50")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="DIR")
    with hosting.host(parser.parse_args().folder.resolve()) as site:
        reading(site)
        experimenting(site)


if __name__ == "__main__":
    main()
