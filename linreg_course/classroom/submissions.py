"""Finding each student's files in a download from Canvas or Moodle, or in a plain folder."""

import contextlib
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

MAX_FILE = 30_000_000  # bytes
MAX_UNPACKED = 4_000_000_000
MAX_FILES = 50_000

CANVAS = re.compile(r"(?P<student>[^_]+)_(?P<late>late_)?(?P<id>\d+)_\d+_.+", re.IGNORECASE)
MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_.*")
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Submission:
    student: str
    id: str  # the course system's
    late: str  # "yes", "no", or "" where the download does not say
    file: str  # its path within the download
    opener: Opener
    note: str = ""

    def read(self) -> bytes:
        try:
            with self.opener() as file:
                content = file.read(MAX_FILE + 1)
        except Exception as error:  # a damaged zip can raise almost anything
            raise ValueError(f"The file cannot be read: {error}") from None
        if len(content) > MAX_FILE:
            raise ValueError(f"The file is over {MAX_FILE // 10**6} MB. Clear its outputs.")
        return content


@contextlib.contextmanager
def collect(source: Path, out: Path) -> Iterator[list[Submission]]:
    """The submissions in a folder, a zip or one file. A zip is read in place, never unpacked."""
    with contextlib.ExitStack() as stack:
        if source.is_dir():
            files = _in_folder(source, out)
        elif not source.exists():
            raise ValueError(f"There is no folder or file called {source}.")
        elif source.suffix.lower() == ".zip":
            files = _in_zip(stack.enter_context(_open_zip(source)))
        else:
            files = {source.name: partial(_open_plain_file, source.resolve())}
        if not (found := _identify(files)):
            raise ValueError(f"There are no submissions in {source}.")
        yield found


def _in_folder(folder: Path, out: Path) -> dict[str, Opener]:
    files: dict[str, Opener] = {}
    folder, out = folder.resolve(), out.resolve()
    if folder == out:
        raise ValueError("--out must not be the folder of submissions. Name a new folder.")
    for path in folder.rglob("*"):
        if out in path.parents and folder in out.parents:
            continue
        if path.is_symlink() or path.is_file():
            files[path.relative_to(folder).as_posix()] = partial(_open_plain_file, path)
        if len(files) > MAX_FILES:
            raise ValueError(f"{folder} holds over {MAX_FILES:,} files. Is it the right folder?")
    return files


def _open_plain_file(path: Path) -> IO[bytes]:
    if path.is_symlink():
        raise OSError("it is a link to somewhere else.")
    return path.open("rb")


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        with contextlib.suppress(UnicodeDecodeError):  # macOS writes UTF-8 without saying so
            return zipfile.ZipFile(path, metadata_encoding="utf-8")
        return zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(f"{path} is not a whole zip file. Download it again.") from None


def _in_zip(archive: zipfile.ZipFile) -> dict[str, Opener]:
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED:
        limits = f"{MAX_FILES:,} files or {MAX_UNPACKED // 10**9} GB"
        raise ValueError(f"The zip unpacks to more than {limits}. Grade it in parts.")
    files: dict[str, Opener] = {}
    for member in members:
        path = PureWindowsPath(member.filename)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts:
            raise ValueError(f"The zip would unpack outside its folder: {member.filename!r}.")
        if path.as_posix() in files:
            raise ValueError(f"The zip holds two files called {member.filename!r}.")
        files[path.as_posix()] = partial(archive.open, member)
    return files


def _identify(files: dict[str, Opener]) -> list[Submission]:
    paths = {name: PurePosixPath(unicodedata.normalize("NFC", name)) for name in sorted(files)}
    paths = {name: path for name, path in paths.items() if not any(map(_is_clutter, path.parts))}
    notebooks_in = Counter(path.parent for path in paths.values() if _is_notebook(path.name))
    wrapped = len({path.parts[0] for path in paths.values()}) == 1 and len(paths) > 1
    by_student: dict[tuple[str, str], list[Submission]] = {}
    for name, path in paths.items():
        student, id_, late = _owner(path, path.parts[wrapped:-1], notebooks_in[path.parent])
        by_student.setdefault((student, id_), []).append(
            Submission(student, id_, late, str(path), files[name])
        )

    found = []
    for theirs in by_student.values():
        notebooks = [one for one in theirs if _is_notebook(one.file)] or theirs
        others = [PurePosixPath(one.file).name for one in theirs if one not in notebooks]
        notes = [f"One of {len(notebooks)} files from this student."] * (len(notebooks) > 1)
        notes += [f"Also handed in, and not read: {', '.join(others[:5])}."] * bool(others)
        found += [replace(one, note=" ".join(notes)) for one in notebooks]
    return found


def _owner(path: PurePosixPath, folders: tuple[str, ...], notebooks: int) -> tuple[str, str, str]:
    for part in path.parts:
        if match := MOODLE.fullmatch(part):
            return match["student"], match["id"], ""
    for part in path.parts[::-1]:
        if match := CANVAS.fullmatch(part):
            return match["student"], match["id"], "yes" if match["late"] else "no"
    # A folder is one student's, unless it holds several notebooks that are named like people.
    if folders and (notebooks <= 1 or path.stem[:2].isdigit() or not _is_notebook(path.name)):
        return "/".join(folders), "", ""
    return "/".join([*folders, path.stem]), "", ""


def _is_clutter(part: str) -> bool:
    return part.startswith(".") or part.lower() in CLUTTER


def _is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()
