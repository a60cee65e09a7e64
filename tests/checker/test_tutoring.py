"""Endless loops, whose numbers are shown, the forms of an answer, and mistakes nobody listed."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell

import linreg_course as lc
from linreg_course.checker import repair, tracing
from linreg_course.checker.calling import guarded
from linreg_course.checker.sheet import find
from linreg_course.checker.trial import Trial
from tests.exercises.notebook import checked, run

pytestmark = pytest.mark.usefixtures("work_folder")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(tracing, "SECONDS", 0.02)
    monkeypatch.setattr(tracing, "slowness", lambda: 1)


def body(heading, code):
    return f"def {heading}:\n    " + code.replace("\n", "\n    ")


@pytest.mark.parametrize("code", [
    "while True: pass",
    "n = 0\nwhile n < 1:\n    print('x' * 1000)",
    "while True:\n    try:\n        while True: pass\n    except: pass",
    "while True:\n    try:\n        while True: a = 1\n    finally: continue",
    "import contextlib as c\nwhile 1:\n    with c.suppress(BaseException):\n        while 1: a = 1",
    "rows = [1]\nfor row in rows: rows.append(row)",
    "def ones():\n    while True: yield 1\nreturn sum(ones())",
    "import itertools\nreturn [0 for n in itertools.count() if n < 0]",
])  # fmt: skip
def test_an_endless_loop_is_stopped_and_tracing_is_left_as_it_was(code, impatient):
    before = sys.gettrace()
    result = checked("02.mae", body("mae(a, b)", code))
    assert result.status == "wrong" and "endless loop on this line: `" in result.evidence
    assert sys.gettrace() is before and sys.exception() is None


def test_a_gradient_function_that_never_ends_is_stopped(impatient):
    def gradients(x, y, m, c):
        while m:
            c += 1

    trial = Trial(gradients, np.ones(2), np.ones(2))
    assert np.isnan(trial(np.ones(2))).all() and "endless loop" in trial.fault


def test_a_few_slow_rounds_are_not_an_endless_loop(impatient):
    code = "import time\nfor _ in a: time.sleep(0.01)\nreturn np.abs(a - b).mean()"
    assert checked("02.mae", body("mae(a, b)", code)).score == 2


@pytest.mark.parametrize(("slowness", "stopped"), [(1, True), (10_000, False)])
def test_a_slow_machine_gets_longer(slowness, stopped, monkeypatch):
    def slow():
        for _ in range(100):
            time.sleep(0.0005)

    monkeypatch.setattr(tracing, "slowness", lambda: slowness)
    with guarded(slow, seconds=0.01) as trace:
        slow()
    assert isinstance(trace.error, tracing.EndlessLoop) == stopped


@pytest.mark.parametrize("code", ["while True: a = 1", "rows = [1]\nfor r in rows: rows.append(r)"])
def test_an_endless_loop_gets_no_longer_on_a_slow_machine(code, monkeypatch):
    monkeypatch.setattr(tracing, "slowness", lambda: 1e9)
    monkeypatch.setattr(tracing, "SECONDS", 0.02)
    assert "endless loop" in checked("02.mae", body("mae(a, b)", code)).evidence


def test_one_long_pause_does_not_make_a_loop_endless(monkeypatch):
    def paused():
        n = 0
        while n < 100:
            n += 1
            clock[0] += 600 * (n == 60)

    clock = [0.0]
    monkeypatch.setattr(tracing, "time", SimpleNamespace(perf_counter=lambda: clock[0]))
    with guarded(paused, tracing.SECONDS) as trace:
        paused()
    assert trace.error is None


@pytest.mark.parametrize(("line", "score", "own"), [("", 0, "`10`"), ("** 0.5", 2, "`3.1623`")])
def test_the_result_shown_is_the_one_that_their_own_helper_gives(line, score, own):
    code = f"def mse(a, b): return np.sum((a - b) ** 2)\ndef rmse(a, b): return mse(a, b) {line}"
    result = checked("02.rmse", code)
    assert result.score == score and f"returned {own}" in result.evidence
    assert "3.3333" not in result.message


def test_the_capstone_shows_the_error_in_their_own_first_model():
    code = "def first_prices(a, b): return a.oops\ndef price_ames(a, b): return first_prices(a, b)"
    message = checked("10.price_ames", code).message
    assert "no attribute 'oops'" in message and "Your MAE" not in message


@pytest.mark.parametrize(("question", "answer", "right"), [
    ("01.mean_by_hand", "400", True),
    ("01.mean_by_hand", "4,00", False),
    ("01.mean_by_hand", "nan", False),
    ("01.residual_by_hand", " −70 ", True),
    ("00.first_price", "$480,000", True),
    ("03.slope_by_hand", "107,14", True),
    ("07.name_the_fault", "constant variance", True),
    ("07.name_the_fault", "b. Constant variance.", True),
    ("07.name_the_fault", "a. Constant variance.", False),
    ("07.name_the_fault", "Linearity", False),
    ("05.name_the_rate", 0.9, True),
    ("05.name_the_rate", "0.9", True),
    ("05.name_the_rate", 0.1, False),
])  # fmt: skip
def test_a_number_or_an_option_may_be_written_in_any_plain_way(question, answer, right):
    assert (lc.check(question, answer).status == "correct") == right


def test_only_untouched_code_is_not_attempted():
    stub = find("02.safe_mse").stub
    assert checked("02.safe_mse", f"{stub}  # a note").status == "not attempted"
    result = checked("02.safe_mse", stub.replace("misses**2", "misses * misses"))
    assert result.status == "wrong" and "It should return `0`" in result.evidence


def test_a_cell_with_a_syntax_error_is_not_marked_by_its_old_definition(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell, right = InteractiveShell(), "def mae(a, b):\n    return abs(a - b).mean()"
    for cell, score in [(right, 2), (right.replace(":", ""), 0), (right, 2), ("1 +", 2)]:
        shell.run_cell(cell, store_history=True)
        result = lc.check("02.mae", shell.user_ns["mae"])
        assert result.score == score and ("did not run" in result.message) == (score == 0)


CAPSTONE = "price_ames(train, new)"
FIT = "\nreturn lc.fit_ols(f(train), train['price']).predict(f(new))"


@pytest.mark.parametrize(("lesson", "heading", "code", "said"), [
    ("05", "predict(x, m, c)", "return (m * x + c)[:, None]", "shape (n, 1)"),
    ("08", "input_vifs(table, target)", "return lc.vif(table.drop(target))", "`drop(columns="),
    ("10", CAPSTONE, "return new['price']", "no `price` column"),
    ("10", CAPSTONE, "f = lambda rows: np.log(rows[['Fireplaces']])" + FIT, "logarithm of 0"),
    ("10", CAPSTONE, "return lc.housing_pipeline().fit(train, train['price'])", "King County"),
    ("02", "mae(a, b)", "return f'{np.abs(a - b).mean()}'", "You return text"),
    ("02", "mae(a, b)", "for p, q in zip(a, b):\n    return abs(p - q)", "inside the loop"),
    ("02", "mae(a, b)", "return abs(a[0] - b[0])", "first row alone"),
    ("02", "mse(a, b)", "return np.mean((a - b) ** 2) / len(a)", "`/ len(a)` does not belong"),
    ("03", "slope(x, y)", "return -np.cov(x, y)[0, 1] / x.var(ddof=1)", "sign"),
    ("05", "predict(x, m, c)", "return m * (x + c)", "Check the brackets"),
    ("05", "update(m, c, dm, dc, a)", "return (m - dm) * a, (c - dc) * a", "in two places"),
    ("05", "predict(x, m, c)", "return (m * x + c).astype(x.dtype)", "`astype` does not belong"),
    ("02", "mae(a, b)", "t = 0\nfor e in a - b: f = abs(e)\nt += f\nreturn t / len(a)", "inside"),
    ("11", "interval_coverage(y, a, b)", "return np.mean((y >= min(a)) & (y <= max(b)))", "`max`"),
    ("03", "intercept(x, y)", "return sum(y - slope(x, y) * x) / (len(x) - 1)", "`- 1` does not"),
    ("05", "update(m, c, dm, dc, a)", "return m - a * dm, 0", "first result is right"),
    ("04", "best_slope(x, y, c)", "return np.median(y)", "never uses its argument `x`"),
    ("03", "correlation(x, y)", "import scipy.stats as s\nreturn s.linregress(x, y)[2]", "calls"),
    ("03", "correlation(x, y)", "import statistics as s\nreturn s.correlation(x, y)", "calls"),
    ("03", "slope(x, y)", "return np.polynomial.Polynomial.fit(x, y, 1, []).coef[1]", "calls"),
])  # fmt: skip
def test_the_fault_is_named(lesson, heading, code, said):
    result = checked(f"{lesson}.{heading.partition('(')[0]}", body(heading, code))
    assert result.score == 0 and said in result.message, result


def test_the_search_for_a_repair_prints_nothing_and_leaves_a_loop_in_a_library(capfd, monkeypatch):
    monkeypatch.setattr(repair, "SECONDS", 0.2)
    checked("03.price_new", body("price_new(x, y, z)", "return np.polyfit(x - 1, y, 1)[0] * z * z"))
    assert capfd.readouterr() == ("", "")
    code = "import statistics as s\nreturn s.mean(map(abs, iter(int, 1)) if 0 else a)"
    assert checked("02.mae", body("mae(a, b)", code)).status == "wrong"


@pytest.mark.parametrize(("above", "code"), [
    ("", "import statistics as s, itertools as i\nreturn s.fmean(i.count() if 0 else a)"),
    ("from itertools import count\n", "return sum(count() if 0 else a)"),
    ("import itertools as it\n", "return max(it.cycle(a) if 0 else a)"),
])  # fmt: skip
def test_the_search_for_a_repair_starts_no_loop_that_it_could_not_stop(above, code):
    assert checked("02.mae", above + body("mae(a, b)", code)).status == "wrong"


def test_a_fitter_is_allowed_where_the_question_does_not_rule_it_out():
    code = body("price_new(x, y, new)", "return np.polyval(np.polyfit(x, y, 1), new)")
    assert checked("03.price_new", code).score == 3


@given(st.integers(3, 99))
def test_any_constant_factor_or_offset_is_stated_exactly(k):
    names = {"np": np, "k": k}
    run("scaled = lambda x, m, c: k * (m * x + c)\nmoved = lambda x, m, c: m * x + c - k", names)
    assert f"always {k} times" in lc.check("05.predict", names["scaled"], seed=k).mistake
    assert f"always {k} too low" in lc.check("05.predict", names["moved"], seed=k).mistake


def test_a_decimal_used_as_a_position_is_not_taken_for_an_unfinished_answer():
    result = lc.check("02.mse", lambda y, p: np.sort(y - p)[np.ceil(0.5)])
    assert "must be a whole number" in result.mistake and "`...`" not in result.mistake
