"""What each release wrote still runs, opens and grades. See ``docs/developing.md``."""

import csv
import json
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import linreg_course as lc
from linreg_course._support.locations import NOTEBOOKS
from linreg_course.app.cli import main
from linreg_course.checker.sheet import all_banks, find, sheet_for
from linreg_course.classroom import confinement
from tools import build_notebooks

RELEASES = sorted(Path(__file__).parent.glob("*.zip"))
RUNNABLE = [
    pytest.param(archive, name, id=f"{archive.stem}/{name}")
    for archive in RELEASES
    for name in zipfile.ZipFile(archive).namelist()
    if name.startswith("notebooks/") and "/exercises/" not in name  # solutions hold their cells
]
each_release = pytest.mark.parametrize("archive", RELEASES, ids=lambda path: path.stem)


@pytest.fixture
def stored(archive, tmp_path):
    with zipfile.ZipFile(archive) as files:
        files.extractall(tmp_path)
    return tmp_path


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def marks(folder):
    """Every mark in a gradebook, by student and question."""
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["student"], row["id"], column): cell
            for row in csv.DictReader(file)
            for column, cell in row.items()
            if cell and (column[:2].isdigit() or column in ("score", "max_score", "status", "late"))
        }


@pytest.mark.slow
@pytest.mark.parametrize(("archive", "name"), RUNNABLE)
def test_a_released_notebook_runs_and_its_answers_are_still_right(archive, stored, name):
    notebook, todays = nbformat.read(stored / name, as_version=4), NOTEBOOKS.parent / name
    if todays.exists() and code(notebook) == code(nbformat.read(todays, as_version=4)):
        pytest.skip("its code is today's, which nbval runs")
    for later in RELEASES[RELEASES.index(archive) + 1 :]:
        with zipfile.ZipFile(later) as files:
            if code(notebook) == code(nbformat.reads(files.read(name).decode(), as_version=4)):
                pytest.skip(f"its code is that of {later.stem}")
    if "C=1e9" in "".join(code(notebook)):  # scikit-learn 1.10 warns of it: see CHANGELOG.md
        allowed = """import warnings; warnings.filterwarnings("ignore", "'C' was deprecated")"""
        notebook.cells.insert(0, nbformat.v4.new_code_cell(allowed))
    build_notebooks.run(notebook, stored / "work" / Path(name).name)  # stops at an error or warning
    for cell in notebook.cells:
        if "/solutions/" in name and cell.source.startswith("lc.check("):
            assert "Correct" in cell.outputs[0].data["text/plain"].splitlines()[0], cell.source


@each_release
def test_a_work_folder_keeps_its_edits_and_gets_todays_lessons(stored):
    work = stored / "work"
    before = {path.relative_to(work): path.read_bytes() for path in work.rglob("*.ipynb")}
    edited = [name for name in before if before[name] != (stored / "notebooks" / name).read_bytes()]
    assert len(edited) == 2 and main(["init", str(work)]) == 0
    for name in before:
        todays = work / name
        if name in edited:
            assert todays.read_bytes() == before[name]
            todays = todays.with_stem(f"{name.stem}_new")
        assert todays.read_bytes() == (NOTEBOOKS / name).read_bytes()
    listed = [name.replace("_new", "") for name in sorted(p.stem for p in work.glob("[0-9]*"))]
    assert list(dict.fromkeys(listed)) == [part.stem for b in all_banks() for part in b.parts]


@each_release
def test_progress_opens_whole_and_takes_new_marks(stored, monkeypatch):
    scores = json.loads((stored / "work/.linreg-course/progress.json").read_bytes())["scores"]
    monkeypatch.chdir(stored / "work/exercises")
    assert all(score <= find(name).marks for name, score in scores.items())
    assert lc.progress().table["marks"].sum() == sum(scores.values()) == 4
    assert lc.check("02.rmse_by_hand", 50).note == ""
    assert lc.progress().table["marks"].sum() == 5


@each_release
def test_submissions_get_the_same_marks_in_the_same_grading_folder(stored):
    before, pages = marks(stored / "marks"), list((stored / "marks/feedback").iterdir())
    command = ["grade", str(stored / "submissions"), "--out", str(stored / "marks")]
    assert main(command + ["--unconfined"] * bool(confinement.obstacle())) == 0
    assert marks(stored / "marks") == before and len(before) > 50
    assert not list((stored / "marks").rglob("*_new*")) and all(page.exists() for page in pages)


def test_each_edition_of_a_set_is_marked_on_its_own_questions(tmp_path):
    name, sheet = "04_cost_curves.ipynb", sheet_for("04")
    (handed_in := tmp_path / "in").mkdir()
    with zipfile.ZipFile(RELEASES[1]) as files:
        (handed_in / f"old_1_1_{name}").write_bytes(files.read(f"notebooks/solutions/{name}"))
    (handed_in / f"new_2_2_{name}").write_bytes((NOTEBOOKS / "solutions" / name).read_bytes())
    command = ["grade", str(handed_in), "--out", str(tmp_path / "marks"), "--assignment", "04"]
    command += ["--unconfined"] * bool(confinement.obstacle())
    assert main(command) == 0
    found, book = marks(tmp_path / "marks"), tmp_path / "marks/grades.csv"
    for student, id_, edition in [("old", "1", sheet.former), ("new", "2", sheet)]:
        asked = {column for who, _, column in found if who == student and column[0].isdigit()}
        assert asked == {question.id for question in edition.questions}
        assert found[student, id_, "score"] == str(sheet.marks)
    assert ("old", "1", "04.cost") in found and ("new", "2", "04.cost") not in found
    assert "points have changed" not in book.read_text(encoding="utf-8-sig")

    table = pd.read_csv(book, dtype=str)  # a mark edited by hand, on a question since replaced
    table.loc[table["student"] == "old", "04.cost"] = "0"
    table.to_csv(book, index=False)
    assert main(command) == 0
    left = sheet.marks - find("04.cost").marks
    assert marks(tmp_path / "marks")["old", "1", "score"] == str(left)


@pytest.mark.usefixtures("work_folder")
def test_marks_for_a_replaced_question_count_once_for_its_replacement():
    for question in [find("04.cost"), find("04.cost_with_counts")]:
        exec(question.solution, names := {"np": np})
        assert lc.check(question.id, names[question.name]).score == question.marks
        assert lc.progress().table["marks"].sum() == question.marks
