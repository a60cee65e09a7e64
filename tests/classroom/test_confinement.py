"""What submitted code can reach, tried on files and loopback servers that each test sets up."""

import socket
import subprocess
import sys

import psutil
import pytest

from linreg_course.classroom import limits
from tests.classroom.students import FULL, cells, notebook, scores

pytestmark = pytest.mark.usefixtures("confined")


@pytest.fixture
def attempt(graded):
    """What went wrong when a notebook ran this code. Its answers must keep their marks."""

    def run(code):
        results, problems = graded(notebook([f"import os, socket\n{code}", *cells()]))
        assert scores(results) == FULL
        return " ".join(problems)

    return run


@pytest.mark.parametrize("code", [
    "open(FILE).read()",
    "open(FILE, 'w')",
    "open(FILE, 'a').write('100')",
    "os.truncate(FILE, 0)",
    "os.remove(FILE)",
    "os.rename(FILE, 'mine')",
    "os.link(FILE, 'mine')",
    "os.chmod(FILE, 0)",
    "os.utime(FILE, (0, 0))",
    "os.listdir(os.path.dirname(FILE))",
    "open(FILE + '.new', 'w')",
])  # fmt: skip
def test_the_instructors_files_are_out_of_reach(code, attempt, tmp_path):
    file = tmp_path / "grades.csv"
    file.write_text("secret")
    before = file.stat()
    assert "PermissionError" in attempt(code.replace("FILE", repr(str(file))))
    assert (file.stat(), file.read_text(), list(tmp_path.iterdir())) == (before, "secret", [file])


def test_its_own_folder_works_and_starts_empty(attempt):
    code = "assert os.listdir() == []\nopen('a.txt', 'w').write('1')\nassert open('a.txt').read()"
    assert attempt(code) == attempt(code) == ""
    assert "PermissionError" in attempt("os.listdir('..')")


def test_the_environment_is_clean(attempt):
    """pytest sets this variable before the sandbox starts."""
    assert attempt("assert not [name for name in os.environ if 'PYTEST' in name]") == ""


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_there_is_no_network(kind, attempt):
    with socket.socket(type=getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        if kind == "SOCK_STREAM":
            server.listen()
        code = f"s = socket.socket(type=socket.{kind})\ns.connect({server.getsockname()})"
        assert "PermissionError" in attempt(code + "\ns.send(b'hello')")
        with pytest.raises(BlockingIOError):
            server.accept() if kind == "SOCK_STREAM" else server.recv(5)


def test_it_can_neither_start_nor_stop_a_process(attempt):
    assert "PermissionError" in attempt("os.fork()")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        assert "PermissionError" in attempt(f"os.kill({other.pid}, 9)")
        assert psutil.Process(other.pid).status() != psutil.STATUS_ZOMBIE
        other.communicate(b"\n")


def test_memory_and_disk_are_limited(attempt, monkeypatch):
    assert "MemoryError" in attempt(f"bytearray({2 * limits.MEMORY})")
    assert "too large" in attempt(f"open('big', 'wb').write(bytes({2 * limits.FILE_SIZE}))")
    monkeypatch.setattr(limits, "FOLDER_SIZE", 1_000_000)
    many = "for i in range(10**9):\n    open(str(i % 500), 'wb').write(bytes(10_000))"
    assert "too much to disk" in attempt(many)
