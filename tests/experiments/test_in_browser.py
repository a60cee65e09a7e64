"""Experiments as a learner meets them: in real JupyterLab, with a mouse and a keyboard."""

import io
import json

import nbformat
import numpy as np
import pytest
from nbconvert import HTMLExporter
from PIL import Image, ImageColor
from playwright.sync_api import expect

from linreg_course import plots
from tools import live

pytestmark = pytest.mark.skipif(not live.CHROMIUM, reason="needs chromium or google-chrome on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with live.serve(tmp_path_factory.mktemp("work")) as server, live.browser() as page:
        yield page, server


def find(page, cell_text):
    cell = page.locator(".jp-CodeCell", has_text=cell_text)
    cell.evaluate("cell => cell.scrollIntoView()")
    experiment = cell.locator(".lc-experiment")
    experiment.locator(".lc-pointer > div").wait_for()
    experiment.evaluate("element => element.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(500)  # JupyterLab is still settling its scroll position
    return experiment


def painted(element, color):
    picture = np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), dtype=int)
    return np.abs(picture - ImageColor.getrgb(color)).max(axis=-1) < 25


def test_a_lesson_answers_the_keyboard_and_the_mouse_and_reopens_as_a_picture(lab):
    page, server = lab
    live.open_notebook(page, server, "02_metrics.ipynb")
    experiment = find(page, "experiments.move_one_sale")
    picture, price = experiment.locator("img"), experiment.locator(".widget-readout")
    output = page.locator(".jp-OutputArea-output", has=page.locator(".lc-experiment")).first
    assert output.evaluate("output => output.scrollWidth <= output.clientWidth")

    experiment.get_by_role("slider", name="House 10 sold for ($)").focus()
    for key in ["ArrowRight", "ArrowUp"]:
        page.keyboard.press(key)
    expect(price).to_have_text("440,000")
    expect(experiment.locator("dd").first).to_have_text("$141,045")  # $177,045 at $800,000
    before = picture.screenshot()

    # A fast drag, whose last place must arrive. The panel runs from -$100k up to $3.15M.
    panel = experiment.locator(".lc-pointer > div").bounding_box()
    across = panel["x"] + 0.92 * panel["width"]
    page.mouse.move(across, panel["y"] + panel["height"] * (3.15 - 0.44) / 3.25)
    page.mouse.down()
    page.mouse.move(across, panel["y"] + panel["height"] * (3.15 - 2.62) / 3.25, steps=60)
    page.mouse.up()
    expect(price).to_have_text("2,620,000")
    expect(experiment).to_contain_text("Goal reached")
    assert picture.screenshot() != before

    # The moving dot, drawn by the browser, must sit on the curve that matplotlib drew.
    dot = experiment.locator(".lc-moving > svg").last.locator("path").bounding_box()
    top_left = picture.bounding_box()
    curve = painted(picture, plots.MODEL)
    column = round(dot["x"] + dot["width"] / 2 - top_left["x"])
    either_side = [np.flatnonzero(curve[:, column + shift]).mean() for shift in (-9, 9)]
    dark = np.flatnonzero(painted(picture, plots.ZERO)[:, column])
    assert dark[np.abs(dark - np.mean(either_side)) < 12].mean() == pytest.approx(
        np.mean(either_side), abs=1.5
    )

    experiment.get_by_role("button", name="Reset").click()
    expect(price).to_have_text("400,000")

    live.save_and_close(page)
    saved = nbformat.read(server.folder / "02_metrics.ipynb", as_version=4)
    assert "widget-view" not in json.dumps(saved)
    cell = next(cell for cell in saved.cells if "experiments.move_one_sale" in cell.source)
    assert cell.outputs[0].data["image/png"][:60] in HTMLExporter().from_notebook_node(saved)[0]
    live.open_notebook(page, server, "02_metrics.ipynb", run=False)
    reopened = page.locator(".jp-CodeCell", has_text="experiments.move_one_sale")
    reopened.evaluate("cell => cell.scrollIntoView()")
    expect(reopened.locator(".jp-RenderedImage img")).to_be_visible()


def test_the_last_value_of_a_fast_slide_arrives(lab):
    page, server = lab
    live.open_cells(
        page, server, "slide.ipynb", ["import linreg_course as lc; lc.experiments.one_guess()"]
    )
    experiment = find(page, "one_guess")
    experiment.get_by_role("slider").hover()
    page.mouse.down()
    for across in [0, 1279, 0, 1279]:
        page.mouse.move(across, 300, steps=40)
    page.mouse.up()
    expect(experiment.locator("dd").nth(1)).to_have_text("−$959,912")  # 540,088 - 1,500,000


def test_the_descent_plays_pauses_and_steps(lab):
    page, server = lab
    live.open_cells(
        page, server, "play.ipynb", ["import linreg_course as lc; lc.experiments.learning_rate()"]
    )
    experiment = find(page, "learning_rate")
    step = experiment.locator(".widget-slider", has_text="Step").locator(".widget-readout")
    experiment.get_by_role("slider", name="Step").press("Home")
    expect(step).to_have_text("0")
    experiment.get_by_role("button", name="Step").click()
    expect(step).to_have_text("1")
    experiment.get_by_role("button", name="Play").click()
    expect(step).not_to_have_text("1")
    experiment.get_by_role("button", name="Pause").click()
    expect(experiment.get_by_role("button", name="Play")).to_be_visible()
    paused_at = step.inner_text()
    page.wait_for_timeout(1000)
    assert step.inner_text() == paused_at


def test_running_a_cell_fifty_times_leaves_one_experiment(lab):
    page, server = lab
    count = """import gc
while gc.collect(): pass
alive = lambda name: [thing for thing in gc.get_objects() if type(thing).__name__ == name]
print("alive:", len(alive("Figure")), sum(bool(w.comm) for w in alive("Pointer")))"""
    live.open_cells(
        page,
        server,
        "again.ipynb",
        ["import linreg_course as lc; lc.experiments.line_by_eye()", count],
    )
    page.evaluate(
        """async () => {
            for (const cell of [...Array(50).fill(0), 1]) {
                jupyterapp.shell.currentWidget.content.activeCellIndex = cell;
                await jupyterapp.commands.execute("notebook:run-cell");
            }
        }"""
    )
    expect(page.locator(".jp-OutputArea-output", has_text="alive:")).to_have_text("alive: 0 1")
