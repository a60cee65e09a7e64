"""What nbval cannot see: drift, links, sizes, pictures, and the numbers in the prose."""

import ast
import base64
import io
import itertools
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from PIL import Image

import linreg_course as lc
from linreg_course._support.assembly import DRAWING
from linreg_course.checker.sheet import all_banks
from tools import build_notebooks

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("d*/*.md"), *NOTEBOOKS.glob("*.ipynb")]
PAGES += NOTEBOOKS.glob("[es]*/*.ipynb")
AMOUNT = re.compile(r"\$</span>(\d{1,3}(?:,\d{3})+)")
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


def printed(path):
    return "\n".join(out.get("text") or out.data.get("text/plain", "") for out in outputs(path))


def test_notebooks_match_their_sources():
    assert build_notebooks.drifted() == []


def test_drift_is_noticed(tmp_path):
    (tmp_path / "sources").mkdir()
    shutil.copy(LESSONS[0], tmp_path)
    source = Path(
        shutil.copy(NOTEBOOKS / "sources" / f"{LESSONS[0].stem}.py", tmp_path / "sources")
    )
    assert LESSONS[0].name not in [p.name for p in build_notebooks.drifted(tmp_path)]
    source.write_bytes(source.read_bytes() + b"# One more line.\n")
    assert tmp_path / LESSONS[0].name in build_notebooks.drifted(tmp_path)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose(path)):
        assert (path.parent / target).exists(), target
        if path.suffix == ".ipynb":  # only these reach a work folder
            folder = (path.parent / target).resolve().parent
            assert folder in (NOTEBOOKS, NOTEBOOKS / "exercises", path.parent), target


def test_each_lesson_is_listed_and_leads_to_the_next():
    for before, lesson in itertools.pairwise(LESSONS):
        for page in [before, LESSONS[0], ROOT / "README.md"]:
            assert f"{lesson.name})" in prose(page), f"{page.name} lacks {lesson.name}"


def test_each_lesson_links_to_its_exercises_and_the_glossary():
    assert all("](glossary.ipynb)" in prose(lesson) for lesson in LESSONS)
    for bank in all_banks():
        last = [part for part in bank.parts if not part.optional][-1]
        if (NOTEBOOKS / "exercises" / f"{bank.stem}.ipynb").exists():
            assert f"](exercises/{bank.stem}.ipynb)" in prose(NOTEBOOKS / f"{last.stem}.ipynb")


@each_lesson
def test_every_cell_is_checked_and_stored_clean(path):
    text, code = path.read_text(encoding="utf-8"), cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(r'(?i)nbval[-_]|raises-exception|"stderr"|"iopub\.|widget-view', text)
    assert len(text) < 1_500_000


@each_lesson
def test_every_figure_is_a_picture_with_alternative_text(path):
    figures = [out for out in outputs(path) if "image/png" in out.get("data", {})]
    assert figures
    for figure in figures:
        picture = Image.open(io.BytesIO(base64.b64decode(figure.data["image/png"])))
        assert len(picture.convert("L").getcolors()) > 8
        assert len(figure.metadata["image/png"]["alt"]) > 30


@each_lesson
def test_exact_amounts_in_the_prose_were_computed(path):
    """An amount such as $159,940 must be in an output of this lesson or of an earlier one."""
    shown = " ".join(printed(p) for p in LESSONS if p <= path).replace(",", "")
    numbers = [float(number) for number in re.findall(r"\d+\.?\d*", shown)]
    for amount in AMOUNT.findall(prose(path)):
        value = int(amount.replace(",", ""))
        assert value % 100 == 0 or any(abs(value - n) <= 0.5 for n in numbers), amount


def test_amounts_in_the_prose_are_found():
    assert "540,088" in AMOUNT.findall(prose(NOTEBOOKS / "01_baselines.ipynb"))


def test_a_lessons_own_model_scores_what_later_scoreboards_say():
    board = lc.scoreboard(99)
    for name, lesson, error in zip(board.index, board["lesson"], board["MAE"], strict=True):
        parts = NOTEBOOKS.glob(f"{lesson:02}*.ipynb")
        built = [p for p in parts if any(f'"{name}"' in cell.source for cell in cells(p, "code"))]
        assert any(lc.dollars(error, short=True) in printed(path) for path in built), name


@each_lesson
def test_a_notebook_is_one_sitting_with_a_recap(path):
    assert len(prose(path).split()) <= 1800
    assert "\n## Recap\n" in prose(path)


@pytest.mark.parametrize("path", [p for p in PAGES if p.suffix == ".ipynb"], ids=lambda p: p.stem)
def test_the_english_is_international(path):
    british = r"(?i)\b(?:dear(?:er|est)?|mend(?:s|ed|ing)?|fetch(?:es|ed)?)\b"
    assert re.findall(british, prose(path) + printed(path)) == []


@each_lesson
def test_the_code_in_view_needs_nothing_that_a_folded_cell_defines(path):
    folded = set()
    for cell in cells(path, "code"):
        names = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)]
        defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if cell.source.startswith(DRAWING):
            assert cell.metadata.jupyter.source_hidden
            folded |= defined
        else:
            folded -= defined
            assert not folded & {name.id for name in names}, cell.source
