"""Taking in what the instructor typed in grades.csv and written.csv, and writing them again.

Each row ends with a code, under which the term keeps that row as it was written. An edit is a
difference from that. So it does not matter how a spreadsheet sorts rows or mangles names and ids,
or that the file is older than the last run.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .._support.safe_writing import unless_in_use, write_whole
from . import spreadsheet
from .gradebook import COLUMNS, LAST_COLUMNS, NO_TASK, OWN, WRITTEN_COLUMNS, mark_of
from .owners import Owner
from .spreadsheet import as_csv, as_number, as_text, inert
from .term import Edit, Entry, Term, digest

CODE = "row_code"
GRADES, WRITTEN = "grades.csv", "written.csv"
FIXED = {"student", "id", "notebook", "set", "status", "max_score", "feedback", CODE}
FIXED |= {"question", "answer", "out_of", "earlier_mark"}
PAGE_TAG = re.compile(r"_([0-9a-f]{8,12})(?:_new\d*)?\.html$")


def absorb(term: Term, name: str) -> list[str]:
    """What changed, in words. Reading the same file again changes nothing more."""
    path = term.folder / name
    if not path.exists():
        return []
    with unless_in_use(path):
        seen = digest(path.read_bytes())
    if seen == term.digests.get(name) and name not in term.read:
        return []
    said, read = list[str](), dict[str, dict[str, str]]()
    for place, cells in rows_of(term, name):
        code = _code(term, cells)
        if code and code in read:
            raise ValueError(f"{place} is for the same work as an earlier row. Delete one of them.")
        base = term.rows.get(code, {"tag": code, "attempt": 0, "question": "", "cells": {}})
        was = term.read.get(name, {}).get(code, base["cells"])
        if entry := term.entries.get(base["tag"]):
            read[code] = {column: cell for column, cell in cells.items() if column not in FIXED}
            if cells.get("status", "").lower() != "remove":
                said += _take(term, entry, base, _changes(was, cells), place)
                continue
            read[code]["status"] = "remove"
            if was.get("status") != "remove":  # or else this run has brought the work back
                said.append(f"{entry.label}, {entry.task}: removed.")
                del term.entries[entry.tag]
        elif was.get("status") == "remove":
            read[code] = was
        elif not base["cells"] or _changes(base["cells"], cells):
            said.append(f"{place} is not a row of ours, and was not taken in.")
    term.read[name], term.digests[name] = read, seen
    copy = term.set_aside(path)
    return [*said, f"Your {name} is kept as {copy}."] if said else []


def rows_of(term: Term, name: str) -> Iterator[tuple[str, dict[str, str]]]:
    sheet = spreadsheet.read(term.folder / name)
    ours = {*COLUMNS, *LAST_COLUMNS, *WRITTEN_COLUMNS, CODE}
    ours |= {question for task in term.tasks.values() for question in task.worth}
    spelled = {column.casefold(): column for column in ours}
    header = sheet.header(lambda row: {"student", CODE} & {cell.casefold() for cell in row})
    if header is None:
        raise ValueError(
            f"{term.folder / name} has lost its columns. Save it with one value in each cell. "
            "Or move it away, to go on without the changes that you made since the last run."
        )
    heads = [spelled.get(head.casefold().replace(" ", "_"), head) for head in sheet.rows[header]]
    for twice in (head for head in heads if head and heads.count(head) > 1):
        raise ValueError(f"{term.folder / name} has two columns called {twice}. Rename one.")
    for at, row in sheet.below(header).items():
        place = f"{name}, row {at + 1}"
        if CODE in heads and any(re.fullmatch(r"r\w+-\w{6}", cell) for cell in row[len(heads) :]):
            raise ValueError(f"{place} has too many cells. Put quotes round text with a comma.")
        named = (head or f"column {n}" for n, head in enumerate(heads + [""] * len(row), 1))
        yield place, dict(zip(named, row, strict=False))


def _code(term: Term, cells: dict[str, str]) -> str:
    """The code of a row. Without one, the tag of its entry, which stands for its latest code."""
    if (code := cells.get(CODE, "").lower()) in term.rows:
        return code
    if (page := PAGE_TAG.search(cells.get("feedback", ""))) and page[1] in term.rows:
        return page[1]
    student, id_, task = (cells.get(column, "") for column in ["student", "id", "set"])
    if not (student and task in term.tasks and "score" in cells):
        return ""
    same = [
        entry
        for entry in term.entries.values()
        if entry.task == task
        and student in (entry.name, entry.owner.student)
        and id_.lstrip("0") in ("", entry.owner.id.lstrip("0"))
    ]
    if not same and cells["score"] and not cells.get("notebook"):  # work on paper, perhaps
        same = [term.add(task, Owner(student, id_))]
    return same[0].tag if len(same) == 1 else ""


def _changes(was: dict[str, str], cells: dict[str, str]) -> dict[str, str]:
    def same(old: str, new: str) -> bool:
        if (number := as_number(new)) is not None:
            return number == as_number(old)
        old, new = (" ".join(text.removeprefix("'").split()) for text in (old, new))
        return new in (old, old.encode("cp1252", "replace").decode("cp1252"))

    return {
        column: cell
        for column, cell in cells.items()
        if column not in FIXED and not same(was.get(column, ""), cell)
    }


def _take(
    term: Term, entry: Entry, base: dict[str, Any], changes: dict[str, str], place: str
) -> Iterator[str]:
    task, now = term.tasks.get(entry.task, NO_TASK), entry.current
    questions = {question for some in term.tasks.values() for question in some.worth}
    renamed = {"note": f"{OWN}your note"}
    if question := base["question"]:
        renamed = {"mark": question, "comment": f"comment on {question}"}
    for heading in sorted(changes, key=lambda heading: heading == "score"):  # it follows the rest
        column, cell, where = renamed.get(heading, heading), changes[heading], f"{place}, {heading}"
        value: float | str | None = cell or None
        ours: object = None
        if column in questions:
            value = _mark(cell, task.worth.get(column, 0), where)
            ours = now and now.marks.get(column)
        elif column == "score":
            if re.search(r"[\d=#]", cell):  # a word, such as EX, stays a word
                value = _mark(cell, 2 * sum(task.points.values()) or 1e6, where)
            ours = mark_of(term, entry).earned
        elif column == "late":
            value, ours = cell.lower() or None, now and now.late
            if value not in ("yes", "no", None):
                raise ValueError(f"{where}: write yes or no, and not {cell!r}.")
        elif heading not in renamed and column != "comment":
            column = OWN + column
        before = None if question and column in entry.unread and cell else entry.edited(column)
        entry.edits.pop(column, None)
        if value is not None and value != ours:
            entry.edits[column] = Edit(value, base["attempt"])
        if entry.edited(column) != before:
            change = "as it was" if value is None else repr(as_text(value)[:40]).strip("'")
            yield f"{entry.label}, {entry.task}: {column.removeprefix(OWN)} is now {change}."


def _mark(cell: str, most: float, where: str) -> float | None:
    if not cell:
        return None
    if (number := as_number(cell)) is None or not 0 <= number <= most:
        raise ValueError(
            f"{where}: {cell!r} is not a mark from 0 to {as_text(most)}. Correct it, or empty the "
            "cell. A spreadsheet may have taken it for a date."
        )
    return number


def remember(term: Term, entry: Entry, row: dict[str, Any]) -> str:
    """Keep a row as it is written, and give its code."""
    now = entry.current
    cells = {name: as_text(inert(cell)) for name, cell in row.items() if name not in FIXED}
    base = {"tag": entry.tag, "attempt": now.number if now else 0}
    base |= {"question": row.get("question", ""), "cells": {k: v for k, v in cells.items() if v}}
    code = f"r{entry.tag}-{digest(json.dumps(base).encode())[:6]}"
    term.rows[code] = base
    if not base["question"]:
        term.rows[entry.tag] = base
    return code


def table(term: Term, columns: list[str], rows: Iterable[tuple[Entry, dict[str, Any]]]) -> bytes:
    """Save the term before this is written, so that it knows the codes."""
    return as_csv([*columns, CODE], (row | {CODE: remember(term, one, row)} for one, row in rows))


def replace(term: Term, name: str, content: bytes) -> None:
    path = term.folder / name
    with unless_in_use(path):
        found = path.read_bytes() if path.exists() else None
    if found is not None and digest(found) != term.digests.get(name):
        raise ValueError(f"{path} was saved during this run, so it was left as it is. Run again.")
    if found != content:
        write_whole(path, content)
    term.digests[name] = digest(content)
    term.read.pop(name, None)
