"""A lesson's id may end in a letter, as 13d does. It must never be taken for lesson 13."""

import csv

import nbformat
import pytest

import linreg_course as lc
from linreg_course._support.locations import NOTEBOOKS
from linreg_course.app.cli import main
from linreg_course.checker import progress
from linreg_course.checker.sheet import find, sheet_for
from linreg_course.classroom import handout
from linreg_course.classroom.assignment import load
from linreg_course.classroom.submissions import collect

SHEETS = [sheet_for("13d"), sheet_for("13g")]
HOMEWORK = """title = "Causes"
[questions]
"13d.pool_without_bias" = 2
"13g.future_miss" = 3
"13d.praise_and_blame" = 4
"""


def graded(folder, *options):
    out = folder / "out"
    assert main(["grade", str(folder / "in"), "--out", str(out), "--unconfined", *options]) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hand_in(folder, name, content):
    (path := folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


@pytest.mark.usefixtures("work_folder")
def test_a_learners_work_is_saved_under_the_right_lesson():
    assert lc.check("13d.pool_without_bias", -10).score == 1
    lc.ask("13g.three_streets").screen.act("answer", "7.5")
    practice = lc.practice("13d").screen
    practice.act("answer", "123456789" if hasattr(practice.card.question, "value") else "a")
    experiment = lc.experiments.switch_controls()
    experiment.set(area=True)
    experiment._screen._handle_custom_msg({"control": "view", "position": True}, [])

    history = progress.load()[0]
    assert history.asked == {"13g.three_streets"} and history.goals == {"13d.switch_controls"}
    assert [skill.partition(".")[0] for skill in history.skills] == ["13d"]
    marks = lc.progress().table["marks"]
    assert marks[marks > 0].to_dict() == {"13d What a coefficient can say": 1}
    assert "Next: exercises 13d" in lc.progress().advice


def test_solved_sets_get_full_marks_under_their_students_name(tmp_path):
    for sheet in SHEETS:
        solved = (NOTEBOOKS / "solutions" / f"{sheet.stem}.ipynb").read_bytes()
        hand_in(tmp_path, f"ann/{sheet.stem}.ipynb", solved)
    rows = [(row["student"], row["set"], row["score"]) for row in graded(tmp_path)]
    assert sorted(rows) == [("ann", sheet.stem, str(sheet.marks)) for sheet in SHEETS]


def test_a_notebooks_own_name_is_not_taken_for_a_student(tmp_path):
    for stem in ["13_a_better_model", *(sheet.stem for sheet in SHEETS)]:
        hand_in(tmp_path, f"ann/{stem}.ipynb", b"{}")
        hand_in(tmp_path, f"bob/{stem}.ipynb", b"{}")
    with collect(tmp_path / "in", tmp_path / "out") as found:
        assert sorted(one.student for one in found) == ["ann"] * 3 + ["bob"] * 3


def test_an_assignment_is_handed_out_and_graded(tmp_path):
    (file := tmp_path / "causes.toml").write_text(HOMEWORK, encoding="utf-8")
    assert main(["assign", str(file), "--out", str(tmp_path / "handout")]) == 0
    made = nbformat.read(next((tmp_path / "handout").glob("*.ipynb")), as_version=4)
    for planned, cell in zip(handout.cells(load(file)), made.cells, strict=True):
        if planned.role == "answer" and planned.question.name != "praise_and_blame":
            cell.source = find(planned.question.id).solution
    hand_in(tmp_path, "ann.ipynb", nbformat.writes(made).encode())
    (row,) = graded(tmp_path, "--assignment", str(file))
    assert (row["score"], row["max_score"]) == ("5", "9")


def test_the_nbgrader_export_has_their_marks_and_checks(tmp_path):
    assert main(["export-nbgrader", str(tmp_path)]) == 0
    for sheet in SHEETS:
        made = nbformat.read(tmp_path / f"source/{sheet.stem}/{sheet.stem}.ipynb", as_version=4)
        tests = [cell for cell in made.cells if cell.metadata.nbgrader.grade]
        for question, cell in zip(sheet.questions, tests, strict=True):
            assert cell.metadata.nbgrader.points == question.marks
            assert f'lc.check("{sheet.lesson}.{question.name}"' in cell.source
