import pytest

from linreg_course.exercises.checker import tutor
from linreg_course.locations import STATE


@pytest.fixture(autouse=True)
def work_folder(tmp_path, monkeypatch):
    """Each test is a new learner, in a work folder of their own."""
    (tmp_path / STATE).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tutor, "_answers", {})
    tutor._hints_seen.clear()
    return tmp_path
