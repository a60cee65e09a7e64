"""All that an output folder remembers. Every other file in it is written afresh from this."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from .._support.locations import STATE
from .._support.safe_writing import write_whole
from ..checker.sheet import replacements, sheet_for
from .assignment import Assignment
from .owners import Owner
from .record import Record, load
from .roster import Person

FORMAT = 2  # format 1 listed only the files written; ``first_release`` opens those folders
EARLIER = "earlier"  # the subfolder for copies of files that someone edited


@dataclass
class Task:
    """An assignment as it was last graded, so that later runs do not need its file."""

    title: str
    points: dict[str, float]
    titles: dict[str, str]
    written: dict[str, str] = field(default_factory=dict)  # what each written question asks
    is_set: bool = True
    flagged_factor: float = 1  # the share that late work keeps, if its time is not known
    column: str = ""  # in the course system's gradebook

    @classmethod
    def of(cls, assignment: Assignment) -> "Task":
        questions = {name: assignment.question(name) for name in assignment.points}
        if assignment.lesson:
            questions |= {one.id: one for one in sheet_for(assignment.lesson).declared}
        return cls(
            assignment.title,
            assignment.points,
            {name: question.title for name, question in questions.items()},
            {name: questions[name].ask for name in assignment.written},
            bool(assignment.lesson),
            assignment.late_factor(None, True),
        )

    @property
    def worth(self) -> dict[str, float]:
        """The points, and those of the questions that an earlier edition of the set had."""
        replaced = replacements().items() if self.is_set else []
        return self.points | {old: self.points[new] for old, new in replaced if new in self.points}


@dataclass
class Attempt:
    file: str
    owner: Owner
    digest: str  # of the file; empty if it was not kept
    record: str  # the name of its stored record
    marks: dict[str, float | None]  # None until someone marks a written answer
    out_of: float
    failure: str = ""
    notes: list[str] = field(default_factory=list)
    number: int = 0  # in the order of arrival
    late: str = ""
    factor: float = 1
    points: dict[str, float] = field(default_factory=dict)  # for each question, when it was graded
    suffix: str = "bin"  # of its copy, if it could not be graded

    @property
    def copy(self) -> str:
        suffix = self.suffix if self.failure else "ipynb"
        return f"attempts/{self.digest}.{suffix}" if self.digest else ""


@dataclass
class Edit:
    value: Any
    attempt: int  # the number of the attempt that was current when it was made


@dataclass
class Entry:
    """One student's work on one assignment."""

    tag: str
    task: str
    owner: Owner
    page: str
    attempts: list[Attempt] = field(default_factory=list)  # the oldest first
    edits: dict[str, Edit] = field(default_factory=dict)  # by column
    facts: list[str] = field(default_factory=list)  # on copying and the roster; found on each run
    listed_as: str = ""  # the roster's spelling of the name

    @property
    def current(self) -> Attempt | None:
        """A file that cannot be graded does not take a mark away."""
        graded = [attempt for attempt in self.attempts if not attempt.failure]
        return (graded or self.attempts)[-1] if self.attempts else None

    @property
    def name(self) -> str:
        return self.listed_as or self.owner.student

    @property
    def label(self) -> str:
        student, id_ = self.name, self.owner.id
        return student if id_ in ("", student) else f"{student} ({id_})"

    def edited(self, column: str, otherwise: Any = None) -> Any:
        return self.edits[column].value if column in self.edits else otherwise

    def outdated(self, column: str) -> bool:
        """Whether it was set by hand for an earlier attempt."""
        edit, now = self.edits.get(column), self.current
        return bool(edit and now and edit.attempt != now.number)

    @property
    def unread(self) -> list[str]:
        """The written answers that have no mark, or have changed since they got one."""
        written = (
            name
            for name, mark in (self.current.marks.items() if self.current else [])
            if mark is None
        )
        return [name for name in written if name not in self.edits or self.outdated(name)]


@dataclass
class Term:
    folder: Path
    tasks: dict[str, Task] = field(default_factory=dict)  # the one graded last comes last
    entries: dict[str, Entry] = field(default_factory=dict)  # by tag
    roster: list[Person] = field(default_factory=list)
    # What ``hand_edits`` needs: each row as written and as last read, and each file's digest.
    rows: dict[str, dict[str, Any]] = field(default_factory=dict)
    read: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)

    def by_task(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {task: [] for task in self.tasks}
        for entry in sorted(self.entries.values(), key=lambda one: (one.label.casefold(), one.tag)):
            found.setdefault(entry.task, []).append(entry)
        return found

    def add(self, task: str, owner: Owner) -> Entry:
        tag = digest(f"{task} {owner.key}".encode(errors="replace"))[:12]
        while tag in self.entries:
            tag = digest(tag.encode())[:12]
        name = re.sub(r"\W+", "_", f"{task[:25]} {owner.student[:25]} {owner.id[:12]}").strip("_")
        self.entries[tag] = Entry(tag, task, owner, f"feedback/{name}_{tag}.html")
        return self.entries[tag]

    def attempt(self, file: str, owner: Owner, record: Record, notes: list[str]) -> Attempt:
        """The record goes to disk, so that a large class needs little memory."""
        content = json.dumps(asdict(record)).encode()
        self.keep(f"{STATE}/records/{digest(content)}.json", content)
        marks = {r.id: None if r.status == "to mark" else r.score for r in record.results}
        notes = [*record.notes, *filter(None, notes)]
        points = {result.id: result.max_score for result in record.results}
        made = Attempt(file, owner, "", digest(content), marks, record.max_score, record.failure)
        return replace(made, notes=notes, points=points)

    def record(self, attempt: Attempt) -> Record:
        path = self.folder / STATE / "records" / f"{attempt.record}.json"
        return load(path) or Record(failure=attempt.failure)

    def keep(self, name: str, content: bytes) -> str:
        """For files that are named after their content."""
        if not (self.folder / name).exists():
            write_whole(self.folder / name, content)
        return name

    def set_aside(self, path: Path) -> str:
        content = path.read_bytes()
        return self.keep(f"{EARLIER}/{path.stem}_{digest(content)[:8]}{path.suffix}", content)

    def save(self) -> None:
        stored = {name: value for name, value in vars(self).items() if name != "folder"}
        content = json.dumps({"format": FORMAT, **stored}, default=vars).encode()
        write_whole(self.folder / STATE / "grading.json", content)


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[tuple[Term, dict[str, str] | None]]:
    """The term, and for a folder in format 1, the digests of the files that were written."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder.")
    path = folder / STATE / "grading.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path.with_suffix(".lock")).acquire(timeout=1)
    except Timeout:
        raise ValueError(f"Another run is grading into {folder}. Wait for it to end.") from None
    with lock:
        for draft in folder.rglob(".*.part"):  # left by a run that was killed
            draft.unlink()
        try:
            stored: Any = json.loads(path.read_bytes()) if path.exists() else {"format": 1}
            version = int(stored.pop("format"))
            term = _term(folder, **stored) if version == FORMAT else Term(folder)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(f"{path} is damaged. Put back a copy, or use a new folder.") from None
        if version > FORMAT:
            raise ValueError(f"{folder} was made by a newer course. Update this one first.")
        yield term, stored.get("files", {}) if version < FORMAT else None


def _term(folder: Path, tasks: Any, entries: Any, roster: Any, **rest: Any) -> Term:
    for entry in entries.values():
        for holder in [entry, *entry["attempts"]]:
            holder["owner"] = Owner(**holder["owner"])
        entry["attempts"] = [Attempt(**attempt) for attempt in entry["attempts"]]
        entry["edits"] = {column: Edit(**edit) for column, edit in entry["edits"].items()}
    return Term(
        folder,
        {key: Task(**task) for key, task in tasks.items()},
        {tag: Entry(**entry) for tag, entry in entries.items()},
        [Person(**person) for person in roster],
        **rest,
    )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
