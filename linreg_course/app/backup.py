"""A learner's work as one zip: out of the browser's lab, and into any work folder."""

import hashlib
import io
import itertools
import json
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath

from .._support.locations import NOTEBOOKS, STATE
from .._support.safe_writing import write_whole
from ..checker import progress

STAMP = "linreg_course_edition"  # in the metadata of the lab's notebooks: the edition that we sent
LARGEST = 300_000_000  # bytes, once unpacked
MOST = 2000  # files
PROGRESS = f"{STATE}/progress.json"
NOT_WORK = {STATE, ".ipynb_checkpoints", "__pycache__", "__MACOSX", ".DS_Store"}


def edition(notebook: bytes) -> str:
    """A digest of the text in the cells, so running them does not change it. As in editions.js."""
    sources = ("".join(cell["source"]) for cell in json.loads(notebook)["cells"])
    return hashlib.sha256("\0".join(filter(None, sources)).encode(errors="replace")).hexdigest()


def pack(folder: Path, names: list[str]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(names):
            archive.writestr(name, (folder / name).read_bytes())
    return packed.getvalue()


def restore(packed: bytes, folder: Path) -> str:
    """Add the work in a zip to ``folder``, and say what was done. No work there is replaced."""
    files = _unpack(packed)
    news = []
    if PROGRESS in files:
        progress.absorb(files[PROGRESS], folder)
        news.append("Your progress has been added.")
    work = {name: files[name] for name in files if not NOT_WORK & set(name.split("/"))}
    places = {name: _bring(folder, name, content) for name, content in work.items()}
    news.append(f"Files brought in: {sum(map(bool, places.values()))}.")
    if beside := [place for name, place in places.items() if place not in (name, "")]:
        news += ["Some files here had other changes, so you now have both. These came in:", *beside]
    return "\n".join(news)


def _unpack(packed: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(entries) > MOST or sum(entry.file_size for entry in entries) > LARGEST:
                raise ValueError(
                    f"This zip holds more than {MOST:,} files or {LARGEST / 1e6:g} MB."
                )
            files = {_inside(entry.filename): archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise ValueError("This is not a zip that we can read. Download your work again.") from None
    # A zip of a whole work folder has that folder's name in front of every file.
    tops = [name.partition(f"{STATE}/")[0] for name in files if f"/{STATE}/" in f"/{name}"]
    top = min(tops, key=len, default="")
    return {name.removeprefix(top): content for name, content in files.items()}


def _inside(name: str) -> str:
    path = PureWindowsPath(name)  # which knows both kinds of slash
    if path.anchor or not path.parts or ".." in path.parts or ":" in name:
        raise ValueError(f"This zip was not used: {name} is not a place inside a work folder.")
    return path.as_posix()


def _bring(folder: Path, name: str, content: bytes) -> str:
    """Where the file was put. Empty if the folder has all the work that is in it."""
    for number in itertools.count():
        ending = f"_restored{number if number > 1 else ''}" * bool(number)
        place = PurePosixPath(name).with_stem(PurePosixPath(name).stem + ending).as_posix()
        if not (path := folder / place).exists():
            break
        if path.is_file():
            here = path.read_bytes()
            if _cells(here) == _cells(content) or _is_the_courses(name, content):
                return ""
            if not number and _is_the_courses(name, here):
                break
    write_whole(path, content)
    return place


def _cells(content: bytes) -> str | bytes:
    """What counts when we compare two files: a notebook's edition, or else every byte."""
    try:
        return edition(content)
    except (ValueError, KeyError, TypeError):
        return content


def _is_the_courses(name: str, content: bytes) -> bool:
    """Whether this is one of the course's notebooks, with no cell changed."""
    if not isinstance(cells := _cells(content), str):
        return False
    if (original := NOTEBOOKS / name).is_file() and cells == _cells(original.read_bytes()):
        return True
    return json.loads(content).get("metadata", {}).get(STAMP) == cells
