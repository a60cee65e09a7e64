"""Quick questions, practice and the map in real JupyterLab, by finger, mouse and keyboard."""

import json

import pytest
from playwright.sync_api import expect

from linreg_course.checker.sheet import find
from tools import live

pytestmark = pytest.mark.skipif(not live.CHROMIUM, reason="needs chromium or google-chrome on PATH")
expect.set_options(timeout=60_000)
CELLS = [
    'import linreg_course as lc; lc.ask("00.best_rate")',
    'lc.ask("00.first_price")',
    "lc.experiments.one_guess()",
    "lc.practice(1)",
    "lc.progress()",
]


@pytest.fixture
def lab(tmp_path):
    with live.serve(tmp_path) as server, live.browser() as first:
        page = first.context.browser.new_page(
            has_touch=True, viewport={"width": 900, "height": 2600}
        )
        yield page, server


def test_a_sitting(lab):
    page, server = lab
    file = server.folder / ".linreg-course/progress.json"
    live.open_cells(page, server, "sitting.ipynb", CELLS)
    choice, number, practice, course = (page.locator(".lc-panel").nth(i) for i in range(4))
    expect(page.locator(".lc-silent")).to_have_count(4)
    assert not file.exists()  # running a notebook records nothing

    choice.get_by_role("button", name="$20,000").tap()
    expect(choice.get_by_role("alert")).to_contain_text("Houses of one size differ")
    expect(choice.get_by_role("alert")).to_be_focused()
    page.keyboard.press(find("00.best_rate").solution[-2])  # the right letter
    expect(choice.get_by_role("alert")).to_contain_text("✓ Correct")

    number.get_by_role("button", name="Check").focus()
    page.keyboard.press("b")  # typing goes to the box, from anywhere in the question
    for text, reply in [("a bad one", "not a number"), ("500,000", "$250"), ("$480k", "Correct")]:
        expect(number.get_by_role("textbox")).to_be_focused()
        page.keyboard.type(text + "\n")
        expect(number.get_by_role("alert")).to_contain_text(reply)
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == len(CELLS)

    page.get_by_role("slider").focus()
    for _ in range(35):  # from 800,000 down to the median
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".lc-experiment")).to_contain_text("Goal reached")

    practice.get_by_role("button", name="Show the answer").dblclick()
    expect(practice.get_by_role("button", name="Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(practice).to_contain_text("Question 2 of 4")
    practice.get_by_role("button", name="Show the answer").press("Space")
    expect(practice).to_contain_text("This is taught in")

    tick = course.get_by_role("checkbox", name="03 The best line")
    tick.tap()
    expect(tick).to_be_checked()
    expect(course).to_contain_text("Next: exercises 03")
    stored = json.loads(file.read_bytes())
    assert stored["asked"] == ["00.best_rate", "00.first_price"] and len(stored["skills"]) == 2
    assert stored["goals"] == ["01.one_guess"] and stored["read"] == {"03": True}

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    course.locator("summary").nth(1).click()
    course.get_by_role("link", name="Calculate and read R²").click()
    heading = page.get_by_role("heading", name="R squared: how much better than the mean?")
    expect(heading).to_be_in_viewport()

    page.evaluate("jupyterapp.commands.execute('docmanager:open', {path: 'sitting.ipynb'})")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(
        """() => getComputedStyle(document.querySelector(".lc-panel"), "::before")
            .content.includes("Run this cell again")"""
    )

    live.open_notebook(page, server, "sitting.ipynb", run=False)
    folded = page.get_by_text("The cloud is thick")
    expect(folded).to_be_hidden()
    page.locator("summary", has_text="Show the answer").first.click()
    expect(folded).to_be_visible()
    expect(page.locator("summary", has_text="This map was saved on")).to_be_visible()
