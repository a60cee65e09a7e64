"""Opening an output folder in format 1, where the pages are the only whole record of the marks."""

import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

from bs4 import BeautifulSoup

from .._support.locations import STATE
from ..checker.result import Result, Status
from ..checker.sheet import sheet_for
from . import hand_edits
from .assignment import of_sheet
from .owners import Owner, owners
from .record import Record
from .spreadsheet import as_number
from .term import Entry, Task, Term

STATUSES: dict[str, Status] = {
    "✓": "correct",
    "◐": "partly correct",
    "✗": "wrong",
    "○": "not attempted",
}


def tables(folder: Path) -> list[Path]:
    """In that format, an edited grades.csv stayed, and later runs wrote grades_new.csv."""
    names = [p for p in folder.glob("grades*.csv") if re.fullmatch(r"grades(_new\d*)?", p.stem)]
    return sorted(names, key=lambda path: (len(path.name), path.name))


def migrate(term: Term, written: dict[str, str]) -> None:
    """Fill the term with the checker's marks. ``hand_edits`` then finds what was changed."""
    rows, bases = {}, {}
    for path in tables(term.folder):
        untouched = hashlib.sha256(path.read_bytes()).hexdigest() == written.get(path.name)
        for _, cells in hand_edits.rows_of(term, path.name):
            if cells.get(hand_edits.CODE):
                raise ValueError(
                    f"{term.folder} has lost its hidden folder {STATE}, which holds the term's "
                    "marks. Put it back, or use a new folder."
                )
            if tag := hand_edits.PAGE_TAG.search(cells.get("feedback", "")):
                rows[tag[1]] = cells
                if untouched:
                    term.read.setdefault(path.name, {})[tag[1]] = cells

    saved = [json.loads(p.read_bytes()) for p in (term.folder / STATE / "marks").glob("*.json")]
    saved = [one for one in saved if "origin" not in one]  # a killed run may have added others
    ids = {one["lesson"]: [result["id"] for result in one["results"]] for one in saved}
    mistakes = {_bare(r["mistake"]): r["mistake"] for one in saved for r in one["results"]}
    found: dict[str, tuple[str, str, Record]] = {}  # page, file and record, the oldest first
    pages = sorted((term.folder / "feedback").glob("*.html"), key=lambda p: p.stat().st_mtime)
    for path in pages:
        if (tag := hand_edits.PAGE_TAG.search(path.name)) and (read := _page(path, ids, mistakes)):
            found[tag[1]] = (f"feedback/{path.name}", *read)
    for tag_, cells in rows.items():  # whose page is gone
        found.setdefault(tag_, (cells["feedback"], cells.get("notebook", ""), _row(cells)))

    whose = owners([file for _, file, _ in found.values() if file], "")
    lessons = [record.lesson for *_, record in found.values() if record.lesson]
    known: dict[tuple[str, str], Entry] = {}
    for tag_, (page, file, record) in sorted(found.items(), key=lambda item: item[0] in rows):
        cells = rows.get(tag_, {})
        owner = whose.get(file) or Owner(cells.get("student", ""), cells.get("id", ""))
        lesson = record.lesson or (max(lessons, key=lessons.count) if lessons else "")
        key = sheet_for(lesson).stem if lesson else ""
        if record.lesson:
            task = Task.of(of_sheet(sheet_for(lesson).former))
            task.points = {result.id: result.max_score for result in record.results}
            term.tasks[key] = task
        if not (entry := known.get((key, owner.key))):
            entry = known[key, owner.key] = term.entries[tag_] = Entry(tag_, key, owner, "")
        entry.page = f"feedback/{Path(page).name}"
        attempt = term.attempt(file, owner, replace(record, assignment=key), [])
        attempt.number, attempt.late = len(entry.attempts) + 1, owner.late
        entry.attempts.append(attempt)
        row = {"late": owner.late, "score": None if record.failure else record.score}
        code = hand_edits.remember(term, entry, row | attempt.marks | {"note": _our_note(cells)})
        bases[tag_] = term.rows[code]
    term.rows |= bases  # an earlier attempt's row must be compared with that attempt

    checkers = [{result["id"]: result["score"] for result in one["results"]} for one in saved]
    for path in tables(term.folder)[:-1]:
        for _, cells in hand_edits.rows_of(term, path.name):
            if tag := hand_edits.PAGE_TAG.search(cells.get("feedback", "")):
                page, _, record = found[tag[1]]
                if marks := _outdated(path, cells, term.folder / page, record, checkers):
                    was = {name: str(mark) for name, mark in marks.items()}
                    was = bases[tag[1]]["cells"] | was | {"score": str(sum(marks.values()))}
                    term.read.setdefault(path.name, {})[tag[1]] = was


def _outdated(
    table: Path, cells: dict[str, str], page: Path, record: Record, checkers: list[dict[str, int]]
) -> dict[str, int] | None:
    """A resubmission under the same name replaced the page, but not the row in an edited table.

    Such a row is no edit: it has lower marks, which the checker once gave, and predates the page.
    """
    if not (page.exists() and page.stat().st_mtime > table.stat().st_mtime + 1):
        return None
    for marks in checkers:
        same = all(as_number(cells.get(name, "")) == mark for name, mark in marks.items())
        if same and sum(marks.values()) < record.score:
            return marks
    return None


def _page(
    path: Path, ids: dict[str, list[str]], mistakes: dict[str, str]
) -> tuple[str, Record] | None:
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    file, cards, heading = page.select_one("p.quiet"), page.select(".card"), page.select_one("h2")
    if not (file and cards):
        return None
    if not heading:
        return file.text, Record(failure=cards[0].select("p")[0].text)
    lesson, results = heading.text[:2], []
    names = ids.get(lesson) or [question.id for question in sheet_for(lesson).former.questions]
    marked = [card for card in cards if re.search(r"[✓◐✗○] .*: \d+ of \d+ mark", card.text)]
    for name, card in zip(names, marked, strict=False):
        for code in card.select("code"):
            code.replace_with(f"`{code.text}`")
        headline, *texts = (p.text for p in card.select("p:not(.quiet)"))
        mistake = mistakes[_bare(texts.pop())] if texts and _bare(texts[-1]) in mistakes else ""
        score, out_of = map(int, re.findall(r"\d+", headline)[:2])
        status = STATUSES[headline[0]]
        results.append(Result(name, status, score, out_of, " ".join(texts), mistake))
    return file.text, Record(lesson, results, [item.text for item in page.select("li")])


def _row(cells: dict[str, str]) -> Record:
    if cells.get("status") != "graded":
        return Record(failure=cells.get("note") or "It could not be graded.")
    results = [
        Result.rated(question, int(as_number(cells.get(question.id, "")) or 0), "")
        for question in sheet_for(cells["set"][:2]).former.questions
    ]
    return Record(cells["set"][:2], results)


def _our_note(cells: dict[str, str]) -> str:
    """All that we wrote in that column ended with a full stop, and had one of these openings."""
    ours = r"(It|Its|This is|The file|The notebook|One of|Also handed in,|Reading its) .*\."
    return cells.get("note", "") if re.fullmatch(ours, cells.get("note", "")) else ""


def _bare(text: str) -> str:
    return text.replace("`", "")
