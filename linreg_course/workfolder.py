"""The learner's own copy of the notebooks, kept up to date without touching their changes.

A record in the folder holds a digest of each file as we wrote it. A file that still matches its
digest is ours to replace. Any other is the learner's, and a newer version goes beside it.
"""

import hashlib
import itertools
import json
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from .locations import NOTEBOOKS, STATE
from .storage import write_whole

FORMAT = 1


@dataclass
class Changes:
    """What ``prepare`` wrote, by path within the work folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)


def prepare(folder: Path, source: Path = NOTEBOOKS) -> Changes:
    """Copy the lessons and exercises into ``folder``, making it if need be."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to work in.")
    if folder.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{folder} holds the course's originals. Name another folder to work in.")
    record, changes = folder / STATE / "files.json", Changes()
    record.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(record.with_suffix(".lock")):
        written = _read(record)
        for original in sorted([*source.glob("*.ipynb"), *source.glob("exercises/*.ipynb")]):
            name = original.relative_to(source).as_posix()
            _deliver(original.read_bytes(), folder, name, written, changes)
        write_whole(record, json.dumps({"format": FORMAT, "files": written}, indent=1).encode())
    return changes


def _deliver(
    content: bytes, folder: Path, name: str, written: dict[str, str], changes: Changes
) -> None:
    digest, stem = _digest(content), name.removesuffix(".ipynb")
    offered = any(old.startswith(stem) and value == digest for old, value in written.items())
    spares = (f"{stem}_new{number if number > 1 else ''}.ipynb" for number in itertools.count(1))
    for place in itertools.chain([name], spares):
        path = folder / place
        found = _digest(path.read_bytes()) if path.is_file() else None
        if found == digest:
            break
        if not path.exists() or (found and found == written.get(place)):
            write_whole(path, content)
            kind = changes.beside if place != name else changes.updated if found else changes.added
            kind.append(place)
            break
        if offered:
            return  # the learner has had this version, and what became of it is up to them
    written[place] = digest


def _read(record: Path) -> dict[str, str]:
    """The digests. Without a readable record, every file that differs counts as the learner's."""
    try:
        stored = json.loads(record.read_bytes())
        newer, files = stored["format"] > FORMAT, dict(stored.get("files", {}))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    if newer:
        raise ValueError(f"{record.parents[1]} was made by a newer course. Update this one first.")
    return files


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
