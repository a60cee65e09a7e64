"""What ``start.py`` does: make ``.venv``, install the course there, and hand over to it.

Nothing is installed yet when this runs, so it uses the standard library alone.
"""

import contextlib
import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from . import pip_install

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OURS = VENV / "made-by-start"  # we delete no folder that lacks this
BUSY = VENV / "being-installed"  # still there if an installation was cut off
LOG = VENV / "install.log"
NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 15))"  # as in start.py
RECIPE = ["pyproject.toml", "constraints.txt", "tools/bridge.py"]
PART_FOR = {"grade": "grading", "export-gradescope": "grading", "test": "test", "site": "site"}
PARTS = {"course": [], "grading": [], "test": ["grading"], "site": []}  # and what else each holds


def main(arguments: list[str]) -> int:
    part = PART_FOR.get(arguments[0], "course") if arguments else "course"
    try:
        with one_at_a_time():
            set_up(part)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command to try again.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot set up in {ROOT}.\n{pip_install.cause(str(error))}")
    if part == "test":
        return hand_over(["pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]], ROOT)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["lab", *arguments]
    return hand_over(["linreg_course", *arguments], Path.cwd())


def set_up(part: str) -> None:
    """Install one of ``PARTS``, unless this very version of it is there already."""
    recipe = b"".join((ROOT / name).read_bytes() for name in RECIPE)
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # a moved environment does not work
    wanted = hashlib.sha256(recipe).hexdigest()
    intact = not BUSY.exists() and succeeds([str(PYTHON), "-c", NEW_ENOUGH])
    if OURS.exists() and not (intact and read(OURS) == place):
        print("The last set-up was cut off, has moved, or has an older Python. Starting afresh.")
        remove_environment()
    if not OURS.exists():
        make_environment(place)
    if read(VENV / f"has-{part}") == wanted:
        return

    print(f"Installing the {part} libraries. This needs the internet, once, and a few minutes.")
    target = "." if part == "course" else f".[{part}]"
    BUSY.touch()
    status, output = pip_install.install(PYTHON, ["-c", "constraints.txt", "-e", target], ROOT, LOG)
    bridge_to_checkout()
    if status == 0 or (status == 1 and (VENV / "has-course").exists()):
        BUSY.unlink()  # an update that fails for want of a network must not cost a working course
    if status != 0:
        sys.exit(f"The installation failed.\n{pip_install.cause(output)}\nThe whole log: {LOG}")
    for done in ["course", *PARTS[part], part]:
        (VENV / f"has-{done}").write_text(wanted)
    print("Installed.", flush=True)


def bridge_to_checkout() -> None:
    """Let all that runs in ``.venv`` find the checkout with no ``.pth`` file; see bridge.py."""
    for libraries in VENV.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"):
        (libraries / "linreg_course").mkdir(exist_ok=True)
        shutil.copyfile(ROOT / "tools/bridge.py", libraries / "linreg_course/__init__.py")
        for pointer in libraries.glob("*linreg_course.pth"):
            pointer.unlink()


def make_environment(place: str) -> None:
    if VENV.exists() and any(VENV.iterdir()):
        sys.exit(
            f"{VENV} was not made by start.py, so it has been left alone. Rename it and start "
            "again, or activate it and run 'pip install .' and then 'linreg-course lab'."
        )
    print(f"Making a Python environment for the course in {VENV.name}", flush=True)
    VENV.mkdir(exist_ok=True)
    OURS.touch()
    # In two steps, because venv hides the reason when it cannot add pip.
    for python, *step in [
        [sys.executable, "venv", "--without-pip", str(VENV)],
        [str(PYTHON), "ensurepip", "--default-pip"],
    ]:
        done = subprocess.run([python, "-I", "-m", *step], capture_output=True)
        if done.returncode != 0:
            output = (done.stdout + done.stderr).decode(errors="replace")
            sys.exit(f"Could not make .venv.\n{pip_install.cause(output)}")
    OURS.write_text(place)


def remove_environment() -> None:
    """Empty the mark first and delete it last, so that this too can be cut off safely."""
    OURS.write_text("")
    for entry in set(VENV.iterdir()) - {OURS}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    OURS.unlink()


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """SQLite has the standard library's one portable lock, and it dies with its process."""
    with contextlib.closing(sqlite3.connect(ROOT / ".venv.lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            print("Waiting for the set-up that is running in another window.")
            lock.execute("PRAGMA busy_timeout = 3600000")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def hand_over(module: list[str], folder: Path) -> int:
    # -P: a file of the learner's, such as random.py, must not stand in for a library.
    child = subprocess.Popen([str(PYTHON), "-P", "-m", *module], cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child, which answers it
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def read(path: Path) -> str:
    return path.read_text() if path.exists() else ""
