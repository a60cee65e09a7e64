"""An assignment's file, and the tests of an instructor's own questions."""

import json
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_course.app.cli import main
from linreg_course.checker.question import Number
from linreg_course.classroom import confinement
from linreg_course.classroom.assignment import load
from linreg_course.classroom.packing import pack, unpack
from linreg_course.classroom.sealing import reply_to, seal

EXAMPLE = Path(__file__).parents[2] / "docs/example"
TITLE, ASKED = 'title = "Homework 3"\n', '[questions]\n"03.slope" = 4\n'


@pytest.fixture
def loaded(tmp_path):
    def run(text):
        (tmp_path / "hw.toml").write_text(text, encoding="utf-8-sig")  # as Notepad may
        return load(tmp_path / "hw.toml")

    return run


def test_the_shortest_file_is_a_title_and_points(loaded):
    found = loaded(f"{TITLE}{ASKED}03.read_a_slope = 0.5")
    assert (found.key, found.due) == ("homework_3", None)
    assert found.points == {"03.slope": 4, "03.read_a_slope": 0.5}
    assert found.late_factor(None, True) == 1


@pytest.mark.parametrize(("text", "told"), [
    (ASKED, "needs a title"),
    (TITLE, r"needs the line \[questions\]"),
    (f"title = Homework\n{ASKED}", "not valid TOML.*line 1"),
    (f"title = 3\n{ASKED}", "`title` must be text"),
    (f'{TITLE}titel = "x"\n{ASKED}', "`titel` is not a setting. Did you mean `title`"),
    (f'{TITLE}key = "../x"\n{ASKED}', "`key` needs"),
    (f'{TITLE}key = "02_metrics"\n{ASKED}', "key of an exercise set"),
    (f'{TITLE}reveal = "all"\n{ASKED}', "diagnosis, verdict, nothing"),
    (f'{TITLE}{ASKED}"03.slop" = 1', 'Did you mean "03.slope"'),
    (f'{TITLE}{ASKED}"02.MSE" = 1', 'as "02.mse"'),
    (f"{TITLE}{ASKED}03.slope = 1", "twice"),
    *[(f'{TITLE}{ASKED}"02.mse" = {bad}', '"02.mse" needs its points')
      for bad in ["-1", '"2"', "true", "nan", "inf", "{points = 2}"]],
    (f'{TITLE}[questions]\n"02.mse" = 0', "no points at all"),
    (f"{TITLE}{ASKED}due = 2027-02-01", "`due` is below"),
    (f'{TITLE}due = "Monday"\n{ASKED}', "`due` must be a date"),
    (f"{TITLE}due = 2027-02-01 12:00:00\n{ASKED}", "needs a time zone"),
    (f'{TITLE}due = 2027-02-01\nzone = "Europe"\n{ASKED}', "no zone 'Europe'"),
    (f"{TITLE}late = 10\n{ASKED}", r"\[late\]"),
    (f"{TITLE}{ASKED}[late]\nper_day = 10", "Did you mean `percent_per_day`"),
    (f"{TITLE}{ASKED}[late]\npercent_per_day = 110", "from 0 to 100"),
    (f'{TITLE}{ASKED}"my.own" = 1', "own_questions ="),
    (f'{TITLE}own_questions = "none.py"\n{ASKED}', "no file of questions"),
    (f"{TITLE}own_questions = '{EXAMPLE / 'questions.py'}'\n{ASKED}worst_miss = 1",
     "`my.worst_miss`"),
    (f"{TITLE}own_questions = '{confinement.PACKAGE / 'a.py'}'\n{ASKED}", "code may read"),
])  # fmt: skip
def test_a_mistake_in_the_file_is_named(text, told, loaded):
    with pytest.raises(ValueError, match=f"hw.toml.*{told}"):
        loaded(text)


@pytest.mark.parametrize(("handed_in", "flagged", "kept"), [
    (None, False, 1),
    (None, True, 0.9),
    (datetime(2027, 2, 1, 23, 14, tzinfo=UTC), True, 1),  # 00:14 in Paris, within the grace
    (datetime(2027, 2, 1, 23, 15, tzinfo=UTC), False, 0.9),
    (datetime(2027, 2, 1, 23, 15), False, 1),
    (datetime(2027, 2, 3, 0, 15), False, 0.8),
    (datetime(2027, 3, 1), False, 0.5),
])  # fmt: skip
def test_the_late_policy(handed_in, flagged, kept):
    assert load(EXAMPLE / "homework3.toml").late_factor(handed_in, flagged) == kept


@pytest.mark.parametrize(("old", "new", "told"), [
    ("", "", None),
    ('"R²": RIGHT', '"R²": "No."', "One option must be RIGHT"),
    ("first.\": 75", "first.\": 135", "This mistake gives the right answer"),
    ('"(90 + 40 + 275) / 3"', "135", "an expression in quotes"),
    ('    unit="euros",\n', "", "line 10: ValueError: mean_miss needs the field `unit`"),
    ("further=", "farther=", "cannot have the field `farther`"),
    ('"doubled_prices"', '"mean_miss"', "two questions called mean_miss"),
    ("sheet = OwnSheet()", "sheet = OwnSheet(", "SyntaxError"),
    ("draw.whole(8, 19)", "np.random.randint(8, 19)", "changes from run to run"),
    ("(random.integers(200, 900, 6),", "(np.random.rand(6),", "must use the generator"),
    ('    """Both', '    # """Both', "docstring"),
    ("    further=[([7], [7]), ([-40, 20], [35, 21])],\n    random", "    # random", "`further`"),
    ("([7], [7])", "([], [])", "On case 7, the solution raised ValueError"),
    ("([7], [7])", "(print, [7])", "cannot be an input"),
    ("return np.max(", "return __import__('linreg_course').mae([1], [1]) + np.max(", "scratch"),
    ("return np.max(", "return 0 * np.max(", "a constant"),
    ('("np.abs", "")', '("np.abs", "abs")', "Add a case that catches this mistake"),
    ('("np.abs", "")', '("np.sum", "")', "does not contain 'np.sum'"),
])  # fmt: skip
def test_a_fault_in_an_own_question_is_found(old, new, told, tmp_path, capsys):
    code = (EXAMPLE / "questions.py").read_text("utf-8")
    assert old in code
    (path := tmp_path / "questions.py").write_text(code.replace(old, new), "utf-8")
    (toml := tmp_path / "hw.toml").write_bytes((EXAMPLE / "homework3.toml").read_bytes())
    for command in (["test-questions", path], ["assign", toml, "--out", tmp_path / "out"]):
        assert main(list(map(str, command))) == bool(told)
        assert (told or "") in "".join(capsys.readouterr())
    assert (tmp_path / "out").exists() == (not told)


@given(
    st.floats(-1e7, 1e7),
    st.sampled_from([0, 0.002, 0.01, 0.5, 500]),
    st.sampled_from([-1, 0, 1]) | st.floats(-3, 3),
)
def test_a_locked_number_accepts_nothing_that_the_grader_refuses(value, within, steps):
    texts = dict.fromkeys(["title", "ask", "hints", "why", "unit"], "")
    question = Number(id="my.x", working=repr(value), within=within, **texts)
    answer, sealed = value + steps * within, json.loads(json.dumps(seal(question, "verdict")))
    accepted = reply_to(sealed, answer) == ""
    assert accepted <= (abs(answer - value) <= within) and accepted >= (abs(steps) < 0.999)


def test_inputs_come_back_as_they_were_packed():
    table = pd.DataFrame(
        {
            "whole": [1, 2], 7: [0.5, np.nan], "text": ["a", None], "flag": [True, False],
            "nullable": pd.array([1, None]), "kind": pd.Categorical(["b", "a"], ["b", "a"], True),
            "day": pd.to_datetime(["2024-02-01", None]),
        },
        index=pd.Index(["x", "x"], name="row"),
    )  # fmt: skip
    values = [table, table[7], np.empty((0, 3)), np.int32([[1], [2]]), {(1, 2): {3}, "a": ["list"]}]
    back = unpack(json.loads(json.dumps(pack(values))))
    pd.testing.assert_frame_equal(back[0], table)
    pd.testing.assert_series_equal(back[1], table[7])
    for mine, original in zip(back[2:4], values[2:4], strict=True):
        np.testing.assert_array_equal(mine, original, strict=True)
    assert back[4] == values[4]


def test_a_question_that_needs_its_lessons_variables_cannot_be_set(tmp_path):
    (path := tmp_path / "a.toml").write_text('title = "A"\n[questions]\n"01.fair_miss" = 1')
    with pytest.raises(ValueError, match="uses the variables of its lesson"):
        load(path)
