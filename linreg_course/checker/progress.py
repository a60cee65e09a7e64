"""What a learner has done, kept in their work folder. ``docs/setup.md`` describes the file."""

import contextlib
import itertools
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from .._support.locations import DEFAULT_WORK_FOLDER, NOTEBOOKS, STATE
from .._support.safe_writing import write_whole
from .result import Result
from .schedule import Standing

FORMAT = 2
PATIENCE = 5  # seconds to wait for another notebook that is saving


@dataclass
class History:
    """It has at most one entry for each question, experiment, lesson and skill."""

    scores: dict[str, float] = field(default_factory=dict)  # the best mark for each exercise
    asked: set[str] = field(default_factory=set)  # questions answered through ``lc.ask``
    goals: set[str] = field(default_factory=set)  # experiments whose goal was reached
    read: dict[str, bool] = field(default_factory=dict)  # lessons ticked, or unticked, on the map
    skills: dict[str, Standing] = field(default_factory=dict)


class Damaged(ValueError):
    pass


def load() -> tuple[History, str]:
    """The learner's history, and anything that they should be told about it."""
    try:
        folder = work_folder()
        return _read(_file(folder)) if folder else History(), ""
    except (OSError, ValueError) as error:
        return History(), f"Your progress could not be read. {error}"


def save(change: Callable[[History], object], what: str = "answer") -> str:
    """Make one change to the history. Returns anything that the learner should be told."""
    try:
        folder = work_folder()
        return _change(_file(folder), change) if folder else ""
    except Timeout:
        cause = "Another notebook is holding your progress file. Close it, and try again."
    except OSError as error:
        cause = f"The course cannot write to your work folder: {error}"
    except ValueError as error:
        cause = str(error)
    return f"This {what} was not saved. {cause}"


def record(result: Result) -> str:
    """Save a mark if it is the best yet."""

    def keep_best(history: History) -> None:
        history.scores[result.id] = max(result.score, history.scores.get(result.id, 0))

    return "" if result.status == "not attempted" else save(keep_best, "mark")


def absorb(stored: bytes, folder: Path) -> None:
    """Add a progress file from elsewhere to the one in ``folder``. The best of both is kept."""
    try:
        other = _parse(stored, "The progress file")
    except Damaged:
        raise ValueError("The progress file is damaged, so nothing was brought in.") from None

    def merge(history: History) -> None:
        for name, score in other.scores.items():
            history.scores[name] = max(score, history.scores.get(name, 0))
        history.asked |= other.asked
        history.goals |= other.goals
        for lesson, ticked in other.read.items():
            history.read[lesson] = ticked or history.read.get(lesson, False)
        for name, theirs in other.skills.items():  # the later practice says more
            both = history.skills.get(name, theirs), theirs
            history.skills[name] = max(both, key=lambda one: (one.last, one.tries, one.streak))

    _change(_file(folder), merge)


def work_folder() -> Path | None:
    """The work folder that we are in, or else the usual one. None, if no learner is at work."""
    try:
        here = Path.cwd().resolve()
    except FileNotFoundError:
        raise ValueError(
            "This notebook's folder has been deleted. Save the notebook in your work folder, and "
            "restart the kernel."
        ) from None
    if here.is_relative_to(NOTEBOOKS) or "NBGRADER_EXECUTION" in os.environ:
        return None
    homes = (folder for folder in [here, *here.parents] if (folder / STATE).is_dir())
    return next(homes, DEFAULT_WORK_FOLDER.expanduser())


def way_home() -> str:
    """What a link from this notebook to a lesson starts with, such as "../"."""
    with contextlib.suppress(OSError, ValueError):  # on Windows, there is no way to another drive
        if folder := work_folder():
            return Path(os.path.relpath(folder, Path.cwd().resolve())).as_posix() + "/"
    return ""


def _file(folder: Path) -> Path:
    return folder / STATE / "progress.json"


def _change(path: Path, change: Callable[[History], object]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")).acquire(PATIENCE, poll_interval=0.005):
        try:
            history, note = _read(path), ""
        except Damaged:
            spares = (path.with_name(f"progress.damaged-{n}.json") for n in itertools.count(1))
            aside = path.rename(next(spare for spare in spares if not spare.exists()))
            history = History()
            note = (
                f"Your progress file was damaged, and has been kept as {aside}. "
                "Run your exercise notebooks again to restore your marks."
            )
        before = _written(history)
        change(history)
        if (after := _written(history)) != before:
            write_whole(path, after)
    return note


def _written(history: History) -> bytes:
    def plain(value: Any) -> Any:
        if isinstance(value, Standing):
            return vars(value)
        return sorted(value) if isinstance(value, set) else value.isoformat()

    stored = {"format": FORMAT, **vars(history)}
    return json.dumps(stored, indent=1, sort_keys=True, default=plain).encode()


def _read(path: Path) -> History:
    try:
        return _parse(path.read_bytes(), str(path))
    except FileNotFoundError:
        return History()


def _parse(content: bytes, path: str) -> History:
    try:
        stored = json.loads(content)
        if stored["format"] == 1:  # it had only the scores
            stored |= {"asked": [], "goals": [], "read": {}, "skills": {}}
        if stored["format"] <= FORMAT:
            return History(
                {name: _score(score) for name, score in stored["scores"].items()},
                set(map(str, stored["asked"])),
                set(map(str, stored["goals"])),
                {lesson: bool(ticked) for lesson, ticked in stored["read"].items()},
                {name: _standing(**one) for name, one in stored["skills"].items()},
            )
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
        raise Damaged(f"{path} is damaged. Your next answer will start a new one.") from None
    raise ValueError(f"{path} was written by a newer course. Update this one to use it.")


def _score(stored: float) -> float:
    """An instructor's question may be worth half a mark."""
    return int(stored) if int(stored) == float(stored) else float(stored)


def _standing(streak: int, due: str, last: str, tries: int) -> Standing:
    days = date.fromisoformat(due), date.fromisoformat(last)
    return Standing(max(int(streak), 0), *days, int(tries))
