"""Time each experiment in real JupyterLab, from a control's change to the painted picture.

    python -m tools.benchmarks.experiments [NAME ...] [--quick] [--screenshots DIR]

The peer is the same picture made with ``interact``: a new matplotlib figure at every move, shown
by the inline back end. It is unpickled, not built again, and it shares our arithmetic.
--quick skips the peer, and runs every experiment in one kernel.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

import linreg_course as lc
from tools import live

MOVES = 15
TIME_MOVES = (Path(__file__).parent / "time_moves.js").read_text(encoding="utf-8")


def with_interact(name: str, sharpness: str) -> Any:
    """Runs in the kernel."""
    import cloudpickle
    import ipywidgets
    import matplotlib.pyplot as plt
    from matplotlib.transforms import Affine2D
    from matplotlib_inline.backend_inline import set_matplotlib_formats

    from linreg_course.experiments.engine import controls, still, widget

    with mock.patch.object(widget, "still", side_effect=lambda f, *_: still.snapshot(f)) as spy:
        ours = getattr(lc.experiments, name)()
    figure = spy.call_args.args[0]
    figure.set_dpi(100)
    backdrop, (width, height) = cloudpickle.dumps(figure), ours._size

    def stock(control: Any) -> Any:
        look = {"description": control.description, "value": control.value}
        if isinstance(control, controls.Slider):
            kind = ipywidgets.IntSlider if isinstance(control.step, int) else ipywidgets.FloatSlider
            return kind(min=control.min, max=control.max, step=control.step, **look)
        if isinstance(control, controls.Ladder):
            return ipywidgets.SelectionSlider(options=control.options, **look)
        if isinstance(control, controls.Menu):
            return ipywidgets.Dropdown(options=control.options, **look)
        return ipywidgets.Checkbox(**look)

    def draw(**values: Any) -> None:
        set_matplotlib_formats(sharpness)
        fresh = plt.figure(cloudpickle.loads(backdrop))
        pens = [pen.fresh() for pen in ours._blank_pens]
        reading = ours._frame(*pens, **values)
        from_page = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + fresh.transFigure
        for artist in still.artists(pens, from_page):
            fresh.add_artist(artist)
        plt.show()
        print("\n".join(reading.lines(ours.goal)))

    return ipywidgets.interactive(draw, **{key: stock(c) for key, c in ours.controls.items()})


def measure(page: Any, server: live.Server, name: str, screenshots: Path | None) -> list[float]:
    """Median milliseconds a move: ours, interact at our sharpness, and interact at half of it."""
    first = (
        f"import sys, linreg_course as lc\nsys.path.append({str(Path(__file__).parents[2])!r})\n"
    )
    first += "from tools.benchmarks.experiments import with_interact\n"
    calls = [f"with_interact({name!r}, {sharpness!r})" for sharpness in ["retina", "png"]]
    live.open_cells(page, server, f"{name}.ipynb", [first + f"lc.experiments.{name}()", *calls])
    return time_outputs(page, [f"{name}_{i}" for i in range(3)], screenshots)


def time_outputs(page: Any, names: list[str], screenshots: Path | None) -> list[float]:
    """Median milliseconds a move, for each cell of the open notebook."""
    medians = []
    for i, name in enumerate(names):
        shown = page.locator(".jp-CodeCell > .jp-Cell-outputWrapper").nth(i)
        shown.evaluate("element => element.scrollIntoView({block: 'center'})")
        shown.locator("img").wait_for()
        page.wait_for_timeout(700)
        before = shown.screenshot()
        times = shown.evaluate(TIME_MOVES, MOVES)
        if shown.screenshot() == before:
            sys.exit(f"{name}: the picture on the screen did not change.")
        if screenshots:
            page.screenshot(path=screenshots / f"{name}.png")
        medians.append(statistics.median(times))
    live.save_and_close(page)
    return medians


def quick(page: Any, server: live.Server, names: list[str], screenshots: Path | None) -> None:
    cells = [f"import linreg_course as lc\nlc.experiments.{name}()" for name in names]
    live.open_cells(page, server, "quick.ipynb", cells)
    times = time_outputs(page, names, screenshots)
    summary = [("median", statistics.median(times)), ("slowest", max(times))]
    for name, time in [*zip(names, times, strict=True), *summary]:
        print(f"{name:22} {time:7.1f} ms a move")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=lc.experiments.__all__)
    parser.add_argument("--screenshots", type=Path, metavar="DIR")
    parser.add_argument("--quick", action="store_true")
    options, rows = parser.parse_args(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        live.serve(Path(folder)) as server,
        live.browser() as page,
    ):
        if options.quick:
            return quick(page, server, options.names, options.screenshots)
        print(f"{'ms a move':22}    ours  interact  (ratio)  blurred interact  (ratio)")
        for name in options.names:
            ours, sharp, blurred = measure(page, server, name, options.screenshots)
            rows.append([ours, sharp, sharp / ours, blurred, blurred / ours])
            show(name, rows[-1])
    columns = list(zip(*rows, strict=True))
    show("median", [statistics.median(column) for column in columns])
    show("slowest of ours", max(rows))
    print(f"lowest ratios: {min(columns[2]):.1f} and {min(columns[4]):.1f}")


def show(name: str, row: list[float]) -> None:
    print("{:22} {:7.1f} {:9.0f} {:8.1f} {:17.0f} {:8.1f}".format(name, *row), flush=True)


if __name__ == "__main__":
    main()
