import contextlib

import pytest

from linreg_course.classroom import confinement, limits, notebook
from linreg_course.classroom.marking import mark
from linreg_course.classroom.sandbox import Sandbox
from tests.classroom.course import Course


@pytest.fixture(scope="session")
def sandbox():
    """Confined wherever that is possible. The code that these tests submit is their own."""
    with contextlib.closing(Sandbox(confined=not confinement.obstacle())) as made:
        yield made


@pytest.fixture
def confined():
    if obstacle := confinement.obstacle():
        pytest.skip(f"this machine cannot confine a process: {obstacle}")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 1)
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 1)


@pytest.fixture
def graded(sandbox):
    """From a notebook's bytes to its results by name, and the problems in its cells."""

    def run(content):
        marked = mark(notebook.read(content), sandbox)
        return {result.id.split(".")[1]: result for result in marked.results}, marked.problems

    return run


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)
