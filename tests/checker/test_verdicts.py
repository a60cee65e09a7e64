"""Verdicts on answers whose worth is known by hand, through the calls that a learner makes."""

import gc
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import linreg_course as lc
from linreg_course.checker.sheet import find
from linreg_course.checker.tutor import mark

pytestmark = pytest.mark.usefixtures("work_folder")


def typed(code, name):
    names = {"__name__": "__main__", "np": np, "pd": pd, "lc": lc}
    exec(code, names)
    return names[name]


def mse(y, p):
    return np.mean((y - p) ** 2)


@pytest.mark.parametrize(("answer", "score"), [
    (50, 1), (50.009, 1), (49.991, 1), (np.float32(50), 1), (Decimal(50), 1), (Fraction(50), 1),
    (50.011, 0), (49.989, 0), (-50, 0), ([50, 40], 0), ([], 0), (math.nan, 0), (10**400, 0),
    (pd.NA, 0), (None, 0),
], ids=lambda value: str(value)[:8])  # fmt: skip
def test_a_number_must_be_right_to_two_decimals(answer, score):
    assert lc.check("02.rmse_by_hand", answer).score == score


@pytest.mark.parametrize(("answer", "close"), [(49, True), (51, True), (47, False), (53, False)])
def test_only_a_near_miss_is_called_close(answer, close):
    message = lc.check("02.rmse_by_hand", answer).message
    assert f"You gave `{answer}`" in message
    assert ("That is close" in message, "check the unit" in message) == (close, not close)


@pytest.mark.parametrize("letter", ["c", "C", " c ", "(c)", "c."])
def test_a_letter_may_be_typed_in_any_usual_way(letter):
    assert lc.check("02.wide_gap", letter).message == "✓ Correct: 1 of 1 mark."


@pytest.mark.parametrize(("answer", "score"), [
    (lambda y, p: mse(y, p) * (1 + 1e-8), 2),
    (lambda y, p: mse(y, p) + 1e-10, 2),
    (lambda y, p: mse(y, p) * (1 + 1e-4), 0),
    (lambda y, p: mse(y, p) or 1e-4, 0),
    (lambda y, p: mse(y, p) or math.nan, 0),
    (lambda y, p: mse(y, p) if len(y) <= 3 else 0, 0),
    (lambda y, p: [mse(y, p), mse(y, p)], 0),
])  # fmt: skip
def test_only_rounding_error_is_forgiven(answer, score):
    assert lc.check("02.mse", answer).score == score


def test_a_function_may_overwrite_its_arguments():
    def in_place(y, p):
        y -= p
        return np.mean(y**2)

    assert [lc.check("02.mse", in_place).score for _ in range(2)] == [2, 2]


def test_a_seed_chooses_the_random_inputs():
    def message(seed):
        return lc.check("02.mse", lambda y, p: mse(y, p) + (len(y) > 4), seed=seed).message

    assert message(1) == message(1) != message(2)


@pytest.mark.parametrize(("question", "answer", "shown"), [
    ("02.mse", lambda y, p: mse(y, p) or 7, "`y_pred = [2, 4, 9]`, your function returned `7`"),
    ("02.mse", lambda y, p: 1_234_567.8, "returned `1234568`"),
    ("02.mse", lambda y, p: -0.0, "returned `0`"),
    ("02.mse", lambda y, p: math.nan, "returned `NaN`"),
    ("02.mse", lambda y, p: {"a": 1, "b": 2}, "returned `{'a': 1, 'b': 2}`"),
    ("02.mse", lambda y, p: mse, "returned `a function`"),
    ("02.mse", lambda y, p: np.arange(99), ", …]`"),
    ("02.mse", lambda y, p: np.zeros(10**6), "very large"),
    ("02.mse", lambda y, p: iter(int, 1), "very large"),
    ("09.impute", lambda train, new: new, "`new = Series([5, NaN, 0, 6])`"),
    ("09.impute", lambda train, new: new, "should return `[5, 3, 3, 6]`"),
    ("08.input_vifs", lambda table, target: 0, "`table = {'area': [1, 2, 3, 4, 5], 'rooms'"),
])  # fmt: skip
def test_the_first_failing_case_is_shown_as_it_was(question, answer, shown):
    assert shown in lc.check(question, answer).message


def fences(values, k):
    q1, q3 = np.quantile(values, [0.25, 0.75])
    return np.array([q1 - k * (q3 - q1), q3 + k * (q3 - q1)])


@pytest.mark.parametrize(("question", "answer", "advice"), [
    ("02.mse", lambda y, p: 7, "same result"),
    ("02.mse", lambda y, p: [mse(y, p), 1], "Return that one alone"),
    ("09.fences", lambda values, k: [*fences(values, k), 1], "extra value at the end"),
    ("09.fences", lambda values, k: [[fences(values, k)]], "wrong shape"),
    ("02.mse", lambda y, p: round(mse(y, p)), "rounded"),
    ("02.mse", lambda y, p: round(mse(y, p), 4), "rounded"),
    ("02.mse", lambda y, p: mse(y, p) + 7, "always 7 too high"),
    ("09.fences", lambda values, k: fences(values, k) + 7, "always 7 too high"),
    ("02.mse", lambda y, p: np.max(y - p) + 7, ""),
])  # fmt: skip
def test_general_advice_is_given_only_where_it_is_true(question, answer, advice):
    mistake = lc.check(question, answer, seed=0).mistake
    assert advice in mistake and bool(mistake) == bool(advice)


def test_a_mistake_is_named_even_where_plain_python_cannot_divide_by_zero():
    def one_fewer(y, p):
        return float(np.sum((y - p) ** 2)) / (len(y) - 1)

    assert "You divide by n − 1" in mark(find("02.mse"), one_fewer, 0).message


def test_an_error_is_not_put_down_to_a_mistake_that_would_give_a_number():
    def summed_or_failing(y, p):
        return np.sum((y - p) ** 2) + 0 * y[1]

    assert "add up" not in lc.check("02.mse", summed_or_failing).message


def test_a_function_that_prints_warns_or_exits_disturbs_nothing(capsys):
    def noisy(y, p):
        print(np.log(0 * y))
        return mse(y, p)

    assert lc.check("02.mse", noisy).score == 2
    leaving = typed("import sys\ndef mse(y, p): sys.exit()", "mse")
    assert "SystemExit" in lc.check("02.mse", leaving).message
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("body", "headline"), [
    ("return ...", "○ Not attempted"),
    ("raise NotImplementedError", "○ Not attempted"),
    ("return ... if len(y) == 1 else np.mean((y - p) ** 2)", "✗ Not yet"),
    ("return 1 / 0", "✗ Not yet"),
])  # fmt: skip
def test_not_attempted_is_not_wrong(body, headline):
    message = lc.check("02.mse", typed(f"def mse(y, p): {body}", "mse")).message
    assert message.startswith(f"{headline}: 0 of 2 marks.")
    assert ('lc.hint("02.mse")' in message) == (headline == "✗ Not yet")


@pytest.mark.parametrize(("question", "code", "borrowed"), [
    ("03.slope", "lambda x, y: np.polyfit(x, y, 1)[0]", "polyfit"),
    ("03.correlation", "lambda x, y: np.corrcoef(x, y)[0, 1]", "corrcoef"),
    ("03.correlation", "lambda x, y: pd.Series(x).corr(pd.Series(y))", "Series.corr"),
    ("03.correlation", "np.corrcoef", "corrcoef"),
])  # fmt: skip
def test_a_library_function_that_does_the_whole_job_is_named(question, code, borrowed):
    result = lc.check(question, typed(f"answer = {code}", "answer"))
    assert result.score == 0 and f"calls `{borrowed}`" in result.message


def test_a_learners_own_function_may_share_its_name_with_a_banned_one():
    code = """
def corr(x, y): return np.mean((x - x.mean()) * (y - y.mean())) / x.std() / y.std()
def correlation(x, y):
    print(lc.dollars(y[0]))
    return corr(x, y)
"""
    assert lc.check("03.correlation", typed(code, "correlation")).score == 2


def test_a_slip_costs_once_under_any_name_and_through_any_helper():
    code = """
def my_mse(y, p): return np.sum((y - p) ** 2)
def helper(y, p): return [my_mse(y, p) for _ in "a"][0]
def rmse(y, p): return helper(y, p) ** 0.5
"""
    rmse = typed(code, "rmse")
    assert lc.check("02.mse", rmse.__globals__["my_mse"]).score == 0
    assert lc.check("02.rmse", rmse).score == 2


def test_two_functions_that_only_call_each_other_do_not_both_earn_marks(request):
    gc.disable()  # Hypothesis has a hook on it, which cannot run at the limit of recursion
    request.addfinalizer(gc.enable)
    code = "def mse(y, p): return rmse(y, p) ** 2\ndef rmse(y, p): return mse(y, p) ** 0.5"
    assert lc.check("02.mse", typed(code, "mse")).score == 0


@pytest.mark.parametrize(("power", "score"), [(0.5, 2), (1, 0)])
def test_a_sound_helper_is_not_blamed(power, score):
    code = f"def mse(y, p): return np.mean((y - p) ** 2)\ndef rmse(y, p): return mse(y, p)**{power}"
    result = lc.check("02.rmse", typed(code, "rmse"))
    assert result.score == score and "another of your functions" not in result.message


def test_order_is_free_only_where_the_question_says_so():
    def pairs_backwards(table, limit):
        r, names = table.corr().abs(), list(table)[::-1]
        return [(a, b) for i, a in enumerate(names) for b in names[i + 1 :] if r[a][b] > limit]

    assert lc.check("08.correlated_pairs", pairs_backwards).score == 2
    assert lc.check("09.fences", fences).score == 2
    assert lc.check("09.fences", lambda values, k: fences(values, k)[::-1]).score == 0


def two_column_model(train, new_houses):
    return lc.fit_ols(train[["area", "Overall.Qual"]], train["price"]).predict(new_houses)


def test_part_marks_say_what_the_next_tier_needs_and_are_kept():
    message = lc.check("10.price_ames", two_column_model).message
    assert message.startswith("◐ Partly there: 1 of 4 marks.")
    assert "tier 1 of 4. Tier 2 needs $25,000 or less" in message and "lc.hint" in message
    failed = lc.check("10.price_ames", lambda train, new_houses: new_houses["garden"])
    assert failed.score == 0 and "KeyError" in failed.message
    assert lc.progress().table["marks"].sum() == 1


def test_a_capstone_that_half_ignores_its_training_rows_earns_nothing():
    stored = lc.split(lc.load_ames())[0]

    def blend(train, new_houses):
        return (two_column_model(train, new_houses) + two_column_model(stored, new_houses)) / 2

    result = lc.check("10.price_ames", blend)
    assert result.score == 0 and "fitted outside the function" in result.message


def test_each_hint_adds_one_and_each_question_counts_its_own():
    first, other, second, third = (repr(lc.hint(f"02.{q}")) for q in ("mse", "mae", "mse", "mse"))
    for text in (first, other):
        assert "Hint 1 of 2" in text and "Hint 2" not in text and "lc.solution" not in text
    assert "Hint 1 of 2" in second and "Hint 2 of 2" in second and "lc.solution" in second
    assert third == second


def test_progress_follows_a_learner_through_a_set():
    def metrics():
        return lc.progress().table.loc["02 Metrics"].tolist()

    assert "Next: lesson 00, Start here, in 00_start_here.ipynb" in repr(lc.progress())
    lc.check("02.mse", ...)
    assert metrics() == [0, 18, "not started"]
    lc.check("02.mse", lambda y, p: 7)
    assert metrics() == [0, 18, "9 to go"]
    lc.check("02.mse", mse)
    lc.check("02.wide_gap", "c")
    lc.check("02.mse", lambda y, p: 7)
    assert metrics() == [3, 18, "7 to go"]
    assert lc.progress().table["marks"].sum() == 3
