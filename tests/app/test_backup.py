"""Work from the browser's lab comes into a work folder, and nothing that is there is lost."""

import io
import json
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_course._support.locations import NOTEBOOKS
from linreg_course.app import backup, cli

LESSON = "01_baselines.ipynb"


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def notebook(source, sent=None):
    """``sent`` is what its cell held when it came from the site."""
    made = {"cells": [{"cell_type": "code", "source": source}], "metadata": {}}
    if sent:
        made["metadata"][backup.STAMP] = backup.edition(notebook(sent))
    return json.dumps(made).encode()


def progress(scores, **more):
    empty = {"format": 2, "asked": [], "goals": [], "read": {}, "skills": {}}
    return json.dumps(empty | {"scores": scores} | more)


def test_the_command_replaces_only_what_was_not_edited(tmp_path, capsys):
    work, other = tmp_path / "work", "02_metrics.ipynb"
    cli.main(["init", str(work)])
    (work / other).write_bytes(notebook("at home"))
    files = {LESSON: notebook("a"), other: notebook("b"), "review.ipynb": notebook("old", "old")}
    (tmp_path / "work.zip").write_bytes(zipped(files))
    for _ in range(2):
        assert cli.main(["restore", str(tmp_path / "work.zip"), str(work)]) == 0
    assert (work / LESSON).read_bytes() == notebook("a")
    assert (work / other).read_bytes() == notebook("at home")
    assert [path.read_bytes() for path in work.glob("*restored*")] == [notebook("b")]
    assert (work / "review.ipynb").read_bytes() == (NOTEBOOKS / "review.ipynb").read_bytes()
    assert capsys.readouterr().out.count("02_metrics_restored.ipynb") == 1


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.dictionaries(st.sampled_from(["a.csv", "a_restored.csv", "x/b"]), st.binary(max_size=1))
    )
)
def test_every_version_of_every_file_is_kept(downloads):
    with tempfile.TemporaryDirectory() as name:
        before = {}
        for files in downloads:
            backup.restore(zipped(files), Path(name))
            after = {path: path.read_bytes() for path in Path(name).rglob("*") if path.is_file()}
            assert before.items() <= after.items() and {*files.values()} <= {*after.values()}
            before = after


@pytest.mark.parametrize("top", ["", "linreg-coursework/"])
def test_progress_keeps_the_best_of_both(tmp_path, top):
    def skill(streak, last):
        return {"streak": streak, "due": "2027-03-01", "last": last, "tries": 4}

    early, late = skill(3, "2027-01-01"), skill(0, "2027-02-01")
    here = progress(
        {"a": 2, "b": 0}, asked=["p"], read={"01": True}, skills={"s": early, "t": late}
    )
    there = progress({"a": 1, "b": 3}, asked=["q"], goals=["g"], skills={"s": late, "t": early})
    for content in here, there:
        backup.restore(zipped({top + backup.PROGRESS: content}), tmp_path)
    assert json.loads((tmp_path / backup.PROGRESS).read_bytes()) == {
        "format": 2, "scores": {"a": 2, "b": 3}, "asked": ["p", "q"], "goals": ["g"],
        "read": {"01": True}, "skills": {"s": late, "t": late},
    }  # fmt: skip


@pytest.mark.parametrize(("packed", "cause"), [
    (b"not a zip", "not a zip"),
    (zipped({"a": "", "../b": ""}), "not a place inside"),
    (zipped({"a": "", "x\\..\\..\\b": ""}), "not a place inside"),
    (zipped({"a": "", "/b": ""}), "not a place inside"),
    (zipped({"a": "", "C:b": ""}), "not a place inside"),
    (zipped({"a": "", backup.PROGRESS: "{"}), "damaged"),
    (zipped({"a": "", backup.PROGRESS: '{"format": 99}'}), "newer course"),
    (zipped(dict.fromkeys(map(str, range(2001)), "")), "more than 2,000 files"),
], ids=range(8))  # fmt: skip
def test_a_bad_zip_is_refused_whole(tmp_path, packed, cause):
    with pytest.raises(ValueError, match=cause):
        backup.restore(packed, tmp_path / "work")
    assert list(tmp_path.iterdir()) == []
