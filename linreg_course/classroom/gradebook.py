"""The mark that each student has now, and the tables that show it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .record import Record
from .spreadsheet import as_text
from .term import Entry, Task, Term

COLUMNS = ["student", "id", "late", "notebook", "set", "status", "score", "max_score"]
LAST_COLUMNS = ["note", "feedback", "comment"]
WRITTEN_COLUMNS = [
    "set",
    "question",
    "student",
    "answer",
    "mark",
    "out_of",
    "comment",
    "earlier_mark",
]
ATTEMPT_COLUMNS = ["student", "id", "set", "attempt", "counts", "handed_in", "late", "notebook"]
OWN = "+"  # among an entry's edits, this starts the name of a column that the instructor added
NO_TASK = Task("Assignment not known", {}, {})


@dataclass(frozen=True)
class Mark:
    entry: Entry
    task: Task
    marks: dict[str, float | None]
    late: str
    factor: float
    earned: float | None  # the score, were it not changed by hand
    score: float | str | None  # a word, such as EX, if the instructor typed one
    out_of: float | None
    status: str

    @property
    def has_old_points(self) -> bool:
        """Whether the questions or their points have changed since it was graded."""
        if not (now := self.entry.current) or now.failure:
            return False
        points = self.task.points
        same = now.points.items() <= self.task.worth.items() and len(now.points) == len(points)
        return not same if now.points else now.out_of != sum(points.values())

    @property
    def notes(self) -> list[str]:
        """For the instructor."""
        entry, now = self.entry, self.entry.current
        notes = [now.failure, *now.notes] if now else []
        if now and (last := entry.attempts[-1]) is not now:
            notes.append(f"A later file, {last.file}, could not be graded: {last.failure}")
        if self.has_old_points:
            notes.append("The points have changed since. Grade this notebook again.")
        if self.factor != 1:
            notes.append(f"Late: keeps {as_text(100 * self.factor)}%.")
        found = (now.marks if now else {}) | {"score": self.earned}
        for column in [*self.marks, "score"]:
            edit, ours = entry.edits.get(column), found.get(column)
            if edit and column in entry.unread:
                notes.append(f"The answer to {column} has changed since you marked it.")
            elif entry.outdated(column):
                earns = "is not marked" if ours is None else f"earns {as_text(ours)}"
                notes.append(
                    f"You set {column} by hand before this attempt came, and that stands. "
                    f"This attempt {earns}: empty the cell to use that."
                )
            elif edit and ours is not None:
                notes.append(f"You changed {column} from {as_text(ours)}.")
        if now and entry.outdated("late") and self.late != now.late:
            notes.append(f"You set late to {self.late} before this attempt came, and that stands.")
        return [*filter(None, notes), *entry.facts]


def mark_of(term: Term, entry: Entry) -> Mark:
    task, now = term.tasks.get(entry.task, NO_TASK), entry.current
    marks = dict(now.marks) if now else {}
    asked = [name for name in task.worth if name in marks or not (task.is_set and marks)]
    marks |= {name: entry.edited(name) for name in asked if name in entry.edits}
    late, factor = (now.late, now.factor) if now else ("", 1)
    if "late" in entry.edits:
        late = entry.edited("late")
        factor = task.flagged_factor if late == "yes" else 1
    earned = round(factor * sum(filter(None, marks.values())), 2) if marks else None
    score = entry.edited("score", earned)
    if now and not now.failure:
        waiting = entry.unread and "score" not in entry.edits
        status, out_of = "to mark" if waiting else "graded", now.out_of
    elif score is not None:
        status, out_of = "marked by hand", sum(task.points.values())
    else:  # the score stays empty, which is not the same as 0
        status, out_of = "could not grade" if now else "missing", 0
    return Mark(entry, task, marks, late, factor, earned, score, out_of or None, status)


def all_marks(term: Term) -> list[Mark]:
    return [mark_of(term, e) for _, entries in sorted(term.by_task().items()) for e in entries]


def grade_columns(term: Term) -> list[str]:
    marks = all_marks(term)
    questions = dict.fromkeys(name for m in marks for name in [*m.task.points, *m.marks])
    own = dict.fromkeys(name[1:] for m in marks for name in m.entry.edits if name.startswith(OWN))
    return [*COLUMNS, *questions, *LAST_COLUMNS, *own]


def grade_rows(term: Term) -> Iterator[tuple[Entry, dict[str, Any]]]:
    for mark in all_marks(term):
        entry, now = mark.entry, mark.entry.current
        row: list[Any] = [entry.name, entry.owner.id, mark.late, now and now.file]
        row += [entry.task, mark.status, mark.score, mark.out_of]
        last = [" ".join(mark.notes), now and entry.page, entry.edited("comment")]
        own = {name[1:]: edit.value for name, edit in entry.edits.items() if name.startswith(OWN)}
        yield entry, dict(zip(COLUMNS + LAST_COLUMNS, row + last, strict=True)) | mark.marks | own


def written_rows(term: Term) -> Iterator[tuple[Entry, dict[str, Any]]]:
    """Question by question, in the order of the answers, so that alike ones are neighbours."""
    for key, entries in term.by_task().items():
        task, rows = term.tasks.get(key, NO_TASK), list[Any]()
        for entry in entries if task.written else []:
            now = entry.current
            shown = term.record(now).shown if now else {}
            for place, name in enumerate(task.written):
                if now and now.marks.get(name, 0) is None:
                    answer = shown.get(name, "")
                    mark, earlier = entry.edited(name), None
                    if name in entry.unread:
                        mark, earlier = None, mark
                    row = [key, name, entry.label, answer, mark, task.points[name]]
                    row += [entry.edited(f"comment on {name}"), earlier]
                    rows.append((place, answer.casefold(), len(rows), entry, row))
        for *_, entry, row in sorted(rows):
            yield entry, dict(zip(WRITTEN_COLUMNS, row, strict=True))


def attempt_rows(term: Term) -> Iterator[dict[str, Any]]:
    for key, entries in sorted(term.by_task().items()):
        for entry in entries:
            for number, one in enumerate(entry.attempts, 1):
                counts = "yes" if one is entry.current else "no"
                row = [entry.name, entry.owner.id, key, number, counts, one.owner.when]
                score = None if one.failure else sum(filter(None, one.marks.values()))
                yield dict(zip(ATTEMPT_COLUMNS, [*row, one.late, one.file], strict=True)) | {
                    "checker_score": score,
                    "copy": one.copy,
                }


@dataclass
class Tally:
    """How a class did on one question."""

    statuses: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    marks: float = 0
    out_of: float = 0

    @property
    def share(self) -> float:
        return self.marks / self.out_of if self.out_of else 1


def count(tallies: dict[str, Tally], mark: Mark, record: Record) -> None:
    for result in record.results:
        tally, score = tallies.setdefault(result.id, Tally()), mark.marks.get(result.id)
        status = status_of(mark, result.id, result.status)
        tally.statuses[status] += 1
        if score is not None:
            tally.marks += score
            tally.out_of += result.max_score
        if status == result.status == "wrong":
            tally.mistakes[result.mistake] += 1


def status_of(mark: Mark, question: str, checkers: str) -> str:
    if (score := mark.entry.edited(question)) is None:
        return checkers
    full = score >= mark.task.worth.get(question, 0)
    return "correct" if full else "partly correct" if score else "wrong"
