"""start.py's decisions, with a real virtual environment and a stand-in for pip."""

import contextlib
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools import bootstrap, pip_install

ROOT = Path(__file__).parents[2]
RUN = subprocess.run


class Checkout:
    def __init__(self, root, monkeypatch):
        self.root, self.installs, self.pip_status = root, [], 0
        (root / "tools").mkdir(parents=True)
        for name in ["tools/bootstrap.py", *bootstrap.RECIPE]:
            shutil.copy(ROOT / name, root / name)
        monkeypatch.setattr(pip_install, "install", self.install)
        monkeypatch.setattr(subprocess, "run", self.run)

    def run(self, command, **options):
        return RUN([sys.executable, "-V"] if "ensurepip" in command else command, **options)

    def install(self, python, arguments, folder, log):
        self.installs.append(arguments[-1])
        if self.pip_status is None:
            raise KeyboardInterrupt
        libraries = Path(self.python("-c", "import site; print(site.getsitepackages()[-1])"))
        (libraries / "_linreg_course.pth").write_text(str(self.root), encoding="utf-8")
        return self.pip_status, "ERROR: No matching distribution found for hatchling>=1.27"

    def python(self, *arguments):
        command = [self.bootstrap["PYTHON"], "-I", "-B", "-X", "utf8", *arguments]
        return RUN(command, capture_output=True, encoding="utf-8", check=True).stdout.strip()

    def set_up(self, part="course"):
        self.bootstrap = runpy.run_path(str(self.root / "tools/bootstrap.py"), run_name="tools.b")
        self.bootstrap["set_up"](part)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return Checkout(tmp_path / "José Álvarez", monkeypatch)


def test_the_checkout_is_found_with_no_pth_file_and_an_update_takes_effect(checkout):
    (package := checkout.root / "linreg_course").mkdir()
    (package / "__init__.py").write_text("version = 1")
    (package / "__main__.py").write_text("from . import version; print(version, __file__)")
    checkout.set_up()
    assert not list(checkout.root.rglob("*.pth"))
    assert checkout.python("-m", "linreg_course") == f"1 {package / '__main__.py'}"
    (package / "__init__.py").write_text("version = 2")
    assert checkout.python("-c", "import linreg_course as lc; print(lc.version)") == "2"


@pytest.mark.parametrize(("arguments", "part"), [
    ([], "course"), (["init", "grade"], "course"), (["grade"], "grading"), (["test"], "test"),
    (["site", "out"], "site"),
])  # fmt: skip
def test_a_command_adds_only_the_libraries_that_it_needs(arguments, part, monkeypatch):
    parts = []
    monkeypatch.setattr(bootstrap, "one_at_a_time", contextlib.nullcontext)
    monkeypatch.setattr(bootstrap, "set_up", parts.append)
    monkeypatch.setattr(bootstrap, "hand_over", lambda *_: 0)
    assert (bootstrap.main(arguments), parts) == (0, [part])


def test_grading_is_added_once(checkout):
    for part in ["grading", "course", "grading"]:
        checkout.set_up(part)
    assert checkout.installs == [".[grading]"]


def test_the_site_and_the_tests_do_not_hold_each_other(checkout):
    for part in ["site", "course", "test", "site"]:
        checkout.set_up(part)
    assert checkout.installs == [".[site]", ".[test]"]


def test_each_part_is_installed_once_until_the_pins_change(checkout):
    for part in ["course", "course", "test", "test", "grading", "course"]:
        checkout.set_up(part)
    assert checkout.installs == [".", ".[test]"]
    (checkout.root / "constraints.txt").write_text("numpy==3")
    checkout.set_up()
    assert checkout.installs == [".", ".[test]", "."]


def test_an_interrupted_installation_starts_afresh(checkout):
    checkout.pip_status = None
    with pytest.raises(KeyboardInterrupt):
        checkout.set_up()
    (debris := checkout.root / ".venv/half-a-package").touch()
    checkout.pip_status = 0
    checkout.set_up()
    assert (checkout.installs, debris.exists()) == ([".", "."], False)


def test_a_failed_addition_keeps_the_working_course(checkout):
    checkout.set_up()
    checkout.pip_status = 1
    with pytest.raises(SystemExit, match="connection"):
        checkout.set_up("test")
    checkout.set_up()
    assert checkout.installs == [".", ".[test]"]


def test_a_moved_checkout_is_set_up_again(checkout):
    checkout.set_up()
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    checkout.set_up()
    assert checkout.installs == [".", "."]


def test_an_environment_of_an_older_python_is_made_again(checkout):
    checkout.set_up()
    libraries = Path(checkout.python("-c", "import site; print(site.getsitepackages()[-1])"))
    (libraries / "old.pth").write_text("import sys; sys.version_info = (3, 11, 7)")
    checkout.set_up()
    assert checkout.installs == [".", "."] and not (libraries / "old.pth").exists()


def test_someone_elses_environment_is_left_alone(checkout):
    (checkout.root / ".venv").mkdir()
    (theirs := checkout.root / ".venv/theirs").touch()
    with pytest.raises(SystemExit, match="left alone"):
        checkout.set_up()
    assert theirs.exists()


def test_an_old_python_gets_a_plain_message(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"3\.15 or newer, but this is Python 3\.9"):
        runpy.run_path(str(ROOT / "start.py"), run_name="__main__")
