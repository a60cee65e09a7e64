"""A cause is asserted only where the learner's own code or calculation has shown it."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_course.checker import repair
from linreg_course.checker.card import Card
from linreg_course.checker.cause import in_calculation
from linreg_course.checker.judge import OWN_WORK, SAME_RESULTS
from linreg_course.checker.question import Number
from linreg_course.checker.sheet import find, sheet_for
from linreg_course.checker.steps import Working
from linreg_course.checker.tutor import assess, mark
from tests.exercises.notebook import checked, run

pytestmark = pytest.mark.usefixtures("work_folder")
IMPORTS = "import numpy as np, pandas as pd, linreg_course as lc\n"
FENCE = Number(
    id="09.fence", title="", ask="", hints=[], why="", unit="feet", working="9 + 1.5 * (9 - 5)",
    mistakes={"You start from the median.": 12},
)  # fmt: skip


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(repair, "SECONDS", 20)


def blind(number, place):
    path = Path(__file__).parents[1] / f"exercises/blind/round{number}.json"
    return json.loads(path.read_bytes())[place]


def reply(question_id, *lines, **mistakes):
    """With these mistakes in place of the question's own."""
    question, names = replace(find(question_id), mistakes=mistakes), {"__name__": "__main__"}
    heading = f"def {question.name}({', '.join(question.parameters)}):"
    run(IMPORTS + "\n    ".join([heading, *lines]), names)
    return assess(question, names[question.name], 0)


def test_a_listed_mistake_is_asserted_where_the_learner_takes_its_steps():
    code = "return np.mean(y_true - y_pred**2)"
    result = reply("02.mse", code, brackets=("(y_true - y_pred) ** 2", "y_true - y_pred**2"))
    assert result.mistake == "brackets" and SAME_RESULTS not in result.evidence


def test_the_same_results_from_other_steps_are_only_reported():
    code = "return y_true.mean() - y_pred @ y_pred / len(y_pred)"
    result = reply("02.mse", code, brackets=("(y_true - y_pred) ** 2", "y_true - y_pred**2"))
    assert result.mistake.startswith("brackets") and result.evidence.endswith(SAME_RESULTS)


def test_a_learner_who_takes_a_step_is_not_told_that_it_is_missing():
    lines = ["misses = y_true - y_pred", "np.abs(misses)", "return np.mean(misses)"]
    result = reply("02.mae", *lines, no_abs=("np.abs", ""))
    assert "never stores it" in result.mistake and "no_abs" not in result.message


def test_without_the_code_a_listed_mistake_is_only_reported():
    question = replace(find("02.mae"), mistakes={"no_abs": ("np.abs", "")})
    result = mark(question, lambda a, b: (a - b).mean(), 0)
    assert result.mistake == "no_abs" and result.evidence.endswith(SAME_RESULTS)


def test_the_one_step_with_a_wrong_value_is_named():
    result = reply("05.standardise", "return (x - x.mean()) / (x.max() - x.min())")
    x = next(find("05.standardise").cases(0))[0]
    assert "Look at `x.max() - x.min()`" in result.mistake
    assert f"it is `{x.max() - x.min():.5g}`, and ours is `{x.std():.5g}`" in result.mistake


def test_a_right_step_is_not_blamed_for_a_slip_after_it():
    fit = "fit = lc.fit_ols(X(train), np.log(train['price']))"
    X = "X = lambda t: np.column_stack([np.log(t['area']), t['Overall.Qual']])"
    result = reply("10.first_prices", X, fit, "return 10 ** fit.predict(X(new_houses))")
    assert "a power of `10` is not `np.exp`" in result.mistake and "`log`" not in result.mistake


def test_a_function_that_is_ruled_out_does_not_hide_a_slip():
    right, wrong = (reply("03.slope", f"return np.polyfit(x, y, 1)[{i}]") for i in (0, 1))
    assert right.score == wrong.score == 0 and right.mistake == OWN_WORK
    assert wrong.mistake.startswith(f"{OWN_WORK} Its results are wrong too. One small change")


def test_code_that_cannot_be_read_keeps_its_verdict():
    names = {}
    exec("def mae(a, b): return abs(a - b).max() + 1", names)
    assert assess(find("02.mae"), names["mae"], 0) == mark(find("02.mae"), names["mae"], 0)


def test_nothing_is_blamed_where_the_fault_is_outside_the_code_that_we_copy():
    names = {}
    wrap = "def broken(f): return functools.wraps(f)(lambda a, b: f(a, b) ** 3 + a[0])"
    code = "@broken\ndef mae(a, b): return 1 * abs(a - b).mean()"
    run(f"import functools\n{wrap}\n{code}", names)
    assert assess(find("02.mae"), names["mae"], 0).mistake == ""


def test_a_mistake_that_is_another_solution_adds_no_question():
    count = len(sheet_for("02").declared)
    result = reply("02.mae", "return np.mean((y_true - y_pred) ** 2)", mse=find("02.mse").reference)
    assert result.mistake == "mse" and len(sheet_for("02").declared) == count


def calculated(code, number):
    return in_calculation(FENCE, code, number, mark(FENCE, number, 0)).mistake


@pytest.mark.parametrize(("code", "number", "said"), [
    ("fence = 9 + 1.5 * 9 - 5", 17.5, "Check the brackets"),
    ("iqr = 9 + 5\nprint(iqr)\nfence = 9 + 1.5 * iqr", 30, "the `+` before `5` is the wrong"),
    ("fence = 9 + 1.5 * (30 - 3)", 49.5, "another number in place of `30 - 3`"),
    ("fence = 13", 13, "if a multiplication is left out"),
])  # fmt: skip
def test_the_slip_in_a_calculation_is_found(code, number, said):
    assert said in calculated(code, number)


def test_a_change_that_gives_the_right_number_by_chance_is_not_offered():
    assert FENCE.value == 6 + 1.5**2 * 4
    assert calculated("fence = 6 + 1.5 * 4", 12) == "You start from the median."


def test_only_arithmetic_that_gave_this_number_is_run_again(tmp_path):
    code = f"a = open({str(tmp_path / 'made')!r}, 'w')\nfence = 9 + 1.5 * 9 - 5"
    assert calculated(code, 1234) == "" and not (tmp_path / "made").exists()


def test_a_changed_power_cannot_take_hours():
    code = "fence = 10**2 + 7000**2 + 9000**2"
    assert "small change" not in calculated(code, 10**2 + 7000**2 + 9000**2)


def test_a_calculation_typed_on_a_card_is_examined_too():
    card = Card(FENCE, lambda _: "")
    card.act("answer", "9 + 1.5 * 9 - 5")
    assert "Check the brackets" in card.html()


SUMS = st.recursive(
    st.sampled_from(["a", "b", "2", "0.5"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(SUMS)
def test_watching_changes_no_result_and_a_steps_own_value_changes_none_either(text):
    working = Working(f"def f(a, b): return {text}", {}, [(3.0, 7.0)])
    assert working.results == [eval(text, {"a": 3.0, "b": 7.0})]
    for place in working.order:
        assert working.grafted(place, working.of(place)[0], (3.0, 7.0)) == working.results[0]


def test_a_range_that_stops_early_is_named_before_a_variable_that_works_by_luck():
    loop = "for f in range(fold.max()):\n        known = pd.Series(y[fold != f])"
    means = "    means = known.groupby(group[fold != f]).mean()"
    fill = "    guess[fold == f] = pd.Series(group[fold == f]).map(means).fillna(known.mean())"
    lines = ["guess = np.zeros(len(y))", loop, means, fill, "return lc.rmse(y, guess)"]
    assert "stops one too early" in reply("12.cross_validated_groups", *lines).mistake


def test_a_reversed_comparison_is_not_called_a_sign():
    result = reply("11.misses_on_each_side", "return np.mean(y > low), np.mean(y < high)")
    assert result.status == "wrong" and "wrong sign" not in result.mistake


def test_a_right_line_is_not_blamed_for_two_names_that_could_change_places():
    lines = ["dx = x - x.mean()", "dy = y - y.mean()", "return (dx * dy).sum() / (dy * dy).sum()"]
    mistake = reply("03.slope", *lines).mistake
    assert "dy * dy" in mistake and "dx = x" not in mistake


def test_the_rounds_of_a_loop_are_not_shown_as_one_value():
    columns = "[(new == k) * 1 for k in sorted(train.unique())[1:]]"
    mistake = reply("09.encode", f"return np.column_stack({columns})").mistake
    assert "`new`" in mistake and "[[" not in mistake


BUMPS = "cols = []", "for cx, cy in centres:"
SQUARED = "(where[:, 0] - cx) ** 2 + (where[:, 1] - cy) ** 2"


@pytest.mark.parametrize(("distance", "bump", "said"), [
    (SQUARED, "-(d / width) ** 2", "needs its square root"),  # and not `d / width**2`
    (f"np.sqrt({SQUARED})", "(-d / width) ** 2", "has the wrong sign"),  # and not `area / bump`
])  # fmt: skip
def test_a_change_that_only_cancels_an_earlier_slip_is_not_offered(distance, bump, said):
    loop = f"    d = {distance}", f"    cols.append(area * np.exp({bump}))"
    result = reply("13.local_slope_columns", *BUMPS, *loop, "return np.column_stack(cols)")
    assert said in result.mistake


def test_a_listed_mistake_gets_a_place_and_no_second_explanation():
    code = "return sum((y_true - y_pred) ** 2) / (len(y_true) - 1)"
    listed = lambda a, b: np.sum((a - b) ** 2 / (len(a) - 1))  # noqa: E731
    assert reply("02.mse", code, n=listed).mistake == (
        f"n A small change in `{code}` would make every case right."
    )


def test_an_elif_that_should_be_an_if_is_not_called_a_loop():
    limit = "{0} abs({1}) > limit:\n        {1} = limit * np.sign({1})".format
    lines = ["a, b = rate * dm, rate * dc", limit("if", "a"), limit("elif", "b")]
    mistake = reply("05.limited_update", *lines, "return m - a, c - b").mistake
    assert "skips the test `abs(b) > limit`" in mistake


def test_a_filter_that_does_not_belong_is_not_swapped_for_one_that_keeps_every_row():
    lines = ["ok = prices <= ceiling", "return lc.mae(prices[ok], np.exp(log_guesses[ok]))"]
    assert "all is needed" in reply("10.honest_mae", *lines).mistake


def test_a_number_that_belongs_in_the_calculation_is_not_blamed():
    assert "another number" not in calculated("fence = 9 + 1.5 * 9", 22.5)


def test_a_spreadsheets_power_sign_is_named():
    assert "written `**`" in calculated("fence = (9 - 5) ^ 2", 6)


def test_a_right_helper_is_not_blamed_for_what_it_is_given():
    code = "def mse(a, b): return sum((a - b) ** 2) / len(a)\ndef rmse(a, b): return mse(a, b[1:])"
    message = checked("02.rmse", code).message
    assert "also fails with our solutions" in message and "needs work" not in message


def test_a_count_that_works_by_being_large_enough_does_not_hide_the_slip():
    answer = blind(1, 257)
    assert "stops one too early" in checked(answer["id"], answer["code"]).mistake


def test_a_nan_is_not_taken_for_the_result_of_one_row():
    assert "row alone" not in reply("03.slope", "return np.nan * x[0] * y[0]").mistake


def test_a_number_from_the_question_is_not_taken_for_a_slip():
    assert mark(FENCE, 9, 0).mistake == ""


def test_a_power_of_minus_one_is_named_in_any_question():
    code = "return (columns.T @ columns) ** -1 @ columns.T @ (y - land)"
    assert "not the inverse of a matrix" in reply("06.slopes_given_land", code).mistake


def test_a_change_that_makes_a_value_zero_in_every_round_is_not_offered():
    answer = blind(13, 217)
    assert "`xm` needs" not in checked(answer["id"], answer["code"]).mistake
