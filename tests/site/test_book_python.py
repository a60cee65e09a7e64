"""What the book does with Python in the browser. It is slow to start, so this is one long visit."""

import json

from playwright.sync_api import expect

import linreg_course as lc
from linreg_course.checker.question import Number
from linreg_course.checker.sheet import find
from tools.benchmarks.book import TIME_MOVES, gather, wake


def test_one_python_serves_every_experiment_and_typed_answer(site, page, sales):
    gather(page, site)
    a_failed_download_is_explained_and_a_second_try_works(page, site)
    a_move_shows_the_right_numbers(page, sales)
    every_experiment_comes_alive_and_moves(page)
    a_reader_can_fix_the_function_that_an_experiment_uses(page)
    an_unforeseen_answer_is_marked(page)
    assert len(page.workers) == 1


def experiment(page, name):
    return page.locator(f".experiment[data-name={name}]").first


def a_failed_download_is_explained_and_a_second_try_works(page, site):
    box, folder = experiment(page, "one_guess"), site.folder
    site.folder = folder / "nothing here"
    try:
        box.locator(".still").click()
        expect(box.get_by_role("status")).to_contain_text("Check your connection", timeout=60_000)
    finally:
        site.folder = folder
    site.sent.clear()
    box.get_by_role("button").press("Enter")
    expect(box.locator("progress")).to_be_visible()
    box.locator(".lc-moving").wait_for()
    expect(box.get_by_role("slider")).to_be_focused()
    assert sum(size for *_, size in site.sent) < 38_500_000  # the page may take the rest of 40 MB


def a_move_shows_the_right_numbers(page, sales):
    wake(box := experiment(page, "one_guess"))
    box.get_by_role("textbox").fill("450k")
    page.keyboard.press("Enter")
    expect(box).to_contain_text(f"${(sales['price'] - 450_000).abs().mean():,.0f}")
    expect(box).to_contain_text("Goal reached")


def every_experiment_comes_alive_and_moves(page):
    boxes = page.locator(".experiment").all()
    assert {box.get_attribute("data-name") for box in boxes} == set(lc.experiments.__all__)
    for box in boxes:
        wake(box)
        assert box.evaluate(TIME_MOVES, 2), box.get_attribute("data-name")


def a_reader_can_fix_the_function_that_an_experiment_uses(page):
    box = experiment(page, "your_gradient")
    code, run = box.locator("textarea"), box.get_by_text("Run this code")
    *start, last = code.input_value().splitlines()
    name = last.partition("(")[2].rstrip(")")
    code.fill(f"def {name}(x, y, m, c)\n    pass\n{last}")
    run.click()
    expect(box.get_by_role("status")).to_contain_text("SyntaxError", timeout=180_000)
    right = "return -2 * (x * (y - m * x - c)).mean(), -2 * (y - m * x - c).mean()"
    code.fill("\n".join([*start, f"def {name}(x, y, m, c): {right}", last]))
    run.click()
    expect(box).to_contain_text("Goal reached", timeout=60_000)


def an_unforeseen_answer_is_marked(page):
    boxes = page.locator(".question").all()
    assert boxes
    for box in boxes[:: 1 + len(boxes) // 6]:
        question = find(**json.loads(box.get_attribute("data-asked")))
        assert isinstance(question, Number)
        tries = {"<b>lots": "not a number"}
        tries |= {f"{value:f}": why.replace("`", "") for why, value in question.mistakes.items()}
        for typed, reply in [*tries.items(), (f"{question.value:f} + 0", "✓ Correct")]:
            box.locator("input").fill(typed)
            page.keyboard.press("Enter")
            expect(box.locator(".lc-reply")).to_contain_text(reply, timeout=180_000)
            expect(box.locator("input")).to_have_value(typed)
