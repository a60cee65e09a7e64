"""What an instructor sets: questions, points, a due date, and how much a check reveals."""

import difflib
import hashlib
import keyword
import math
import re
import tomllib
import zoneinfo
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from ..checker.question import Function, Question
from ..checker.sheet import Sheet, all_banks, all_sheets, find, sheet_for
from ..checker.template import Template
from . import confinement, own_questions
from .own_questions import OWN, Written
from .versions import seed_for, wording
from .vetting import faults

KEYS = ["title", "key", "intro", "due", "zone", "late", "reveal", "own_questions", "questions"]
REVEALS = ["diagnosis", "verdict", "nothing"]
TAKEN = {"np", "pd", "lc", "plots", "homework", "HANDOUT"}  # names that the handout itself uses


@dataclass(frozen=True)
class Late:
    percent_per_day: float = 0  # lost for each day, or part of one
    most_percent: float = 100
    grace_minutes: float = 0


@dataclass(frozen=True)
class Assignment:
    key: str  # its name in the gradebook
    title: str
    points: dict[str, float]  # by question id, in order
    sources: Mapping[str, Question | Template] = field(repr=False, compare=False)
    due: datetime | None = None
    late: Late = Late()
    reveal: str = REVEALS[0]
    intro: str = ""
    setup: str = ""  # code that follows the usual imports
    lesson: str = ""  # if it is a whole exercise set, with no handout
    files: tuple[Path, ...] = ()  # its own file, then that of the instructor's questions
    own_digest: str = ""  # changes whenever the instructor's questions do

    def question(self, question_id: str, student_id: str = "") -> Question:
        """As that student sees it. Only a ``personal`` question differs between students."""
        source = self.sources[question_id]
        if isinstance(source, Template):
            return source(seed_for(self.key, question_id, student_id))
        return source

    @property
    def personal(self) -> list[str]:
        return [name for name, source in self.sources.items() if isinstance(source, Template)]

    @property
    def own(self) -> list[str]:
        return [name for name in self.sources if name.startswith(f"{OWN}.")]

    @cached_property
    def wording(self) -> str:
        return wording(self.question, self.personal)

    @property
    def written(self) -> list[str]:
        return [name for name, source in self.sources.items() if isinstance(source, Written)]

    def late_factor(self, handed_in: datetime | None, flagged_late: bool) -> float:
        """The share of its score that work keeps.

        A time with no zone is in that of ``due``. With no time, flagged work is one day late.
        """
        days = int(flagged_late)
        if handed_in and self.due:
            moment = handed_in if handed_in.tzinfo else handed_in.replace(tzinfo=self.due.tzinfo)
            # By the clock on the wall, so that a change to summer time makes no day shorter.
            over = moment.astimezone(self.due.tzinfo) - self.due
            over -= timedelta(minutes=self.late.grace_minutes)
            days = max(0, math.ceil(over / timedelta(days=1)))
        return (100 - min(days * self.late.percent_per_day, self.late.most_percent)) / 100


def of_sheet(sheet: Sheet) -> Assignment:
    return Assignment(
        sheet.stem,
        f"{sheet.lesson} · {sheet.title}",
        {question.id: question.marks for question in sheet.questions},
        {question.id: question for question in sheet.questions},
        setup=sheet.setup,
        lesson=sheet.lesson,
    )


def load(path: Path | str) -> Assignment:
    """Read an assignment's TOML file. A ValueError names whatever is wrong with it."""
    path = Path(path)
    if not path.is_file():
        raise ValueError(f"There is no assignment file called {path}.")
    try:
        return _assignment(tomllib.loads(path.read_text(encoding="utf-8-sig")), path)
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it again, as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = "Text goes in straight quotes, and each name may appear only once."
        raise ValueError(f"{path} is not valid TOML: {error}. {advice}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _assignment(given: dict[str, Any], path: Path) -> Assignment:
    _only(given, KEYS, "a setting")
    for name in set(given) - {"due", "late", "questions"}:
        if not isinstance(given[name], str):
            raise ValueError(f"`{name}` must be text, in quotes.")
    if not (title := " ".join(given.get("title", "").split())):
        raise ValueError('It needs a title, such as: title = "Homework 3"')
    key = given.get("key", re.sub(r"\W+", "_", title.casefold())[:60].strip("_"))
    if not re.fullmatch(r"\w[\w-]{0,59}", key):
        raise ValueError('`key` needs 1 to 60 letters, digits, - or _, such as: key = "hw3"')
    if key in [sheet.stem for sheet in all_sheets()]:
        raise ValueError(f'{key} is the key of an exercise set. Give another, as in: key = "hw3"')
    _only([reveal := given.get("reveal", REVEALS[0])], REVEALS, "a level of `reveal`")

    files = [path, *[path.parent / given[name] for name in ["own_questions"] if name in given]]
    own, own_setup = _own(files[1]) if files[1:] else ({}, "")
    points = _points(given.get("questions"))
    sources: dict[str, Question | Template] = {}
    for name in points:
        source = _source(name, own)
        if name in own and isinstance(source, Function):  # only our solutions may stand in
            earlier = [q for q in sources.values() if isinstance(q, Function) and q.id not in own]
            source = replace(source, helpers=earlier)
        sources[name] = source
    _distinct_names(sources)
    if found := [f"\n  {n}: {f}" for n in points if n in own for f in faults(sources[n], key)]:
        raise ValueError(f"{files[1].name} has faults:{''.join(found)}")
    lessons = {one.lesson for one in sources.values() if isinstance(one, Question)} - {OWN}
    setup = [*(sheet_for(lesson).setup for lesson in sorted(lessons)), own_setup]
    return Assignment(
        key, title, points, sources, _due(given), _late(given.get("late")), reveal,
        intro=given.get("intro", "").strip(),
        setup="\n".join(filter(None, setup)),
        files=tuple(files),
        own_digest=hashlib.sha256(b"".join(file.read_bytes() for file in files[1:])).hexdigest(),
    )  # fmt: skip


def _own(path: Path) -> tuple[dict[str, Question | Template], str]:
    if any(path.resolve().is_relative_to(place) for place in confinement.readable()):
        raise ValueError(f"{path} is among the files that students' code may read. Move it.")
    return own_questions.read(path)


def _only(names: Iterable[str], known: list[str], kind: str) -> None:
    for name in names:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            advice = f"Did you mean `{near[0]}`?" if near else f"Choose from: {', '.join(known)}."
            raise ValueError(f"`{name}` is not {kind}. {advice}")


def _points(table: Any) -> dict[str, float]:
    if not (isinstance(table, dict) and table):
        raise ValueError('It needs the line [questions], and then lines such as: "03.slope" = 4')
    points: dict[str, float] = {}
    for name, value in _flat(table):
        if name in KEYS:
            raise ValueError(f"`{name}` is below [questions]. Move it to the top of the file.")
        if not _is_amount(value):
            raise ValueError(f'"{name}" needs its points: a number, 0 or more, with no quotes.')
        if name in points:
            raise ValueError(f'"{name}" is there twice.')
        points[name] = value
    if not sum(points.values()):
        raise ValueError("Its questions have no points at all.")
    return points


def _flat(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Without its quotes, TOML reads 03.slope as a table in a table."""
    for name, value in table.items():
        if isinstance(value, dict) and "." not in name:
            yield from ((f"{name}.{inner}", points) for inner, points in value.items())
        else:
            yield name, value


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1e6


def _source(question_id: str, own: Mapping[str, Question | Template]) -> Question | Template:
    if question_id.startswith(f"{OWN}.") or f"{OWN}.{question_id}" in own:
        if not own:
            advice = 'Name its file, as in: own_questions = "questions.py"'
            raise ValueError(f'"{question_id}" is one of your own questions. {advice}')
        _only([question_id], list(own), "the id of one of your own questions")
        return own[question_id]
    if (question := find(question_id)).id != question_id:
        raise ValueError(f'Write "{question_id}" as "{question.id}".')
    if getattr(question, "names", None):
        raise ValueError(f'"{question_id}" uses the variables of its lesson. Choose another.')
    if question in [one for sheet in all_sheets() for one in sheet.declared]:
        return question
    return next(one for bank in all_banks() for one in bank.templates if one.id == question_id)


def _distinct_names(ids: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for question_id in ids:
        name = question_id.partition(".")[2]
        if name in TAKEN or keyword.iskeyword(name):
            raise ValueError(f'"{question_id}" needs another name, since `{name}` is in use.')
        if seen.setdefault(name, question_id) != question_id:
            raise ValueError(f'"{seen[name]}" and "{question_id}" would share the name `{name}`.')


def _due(given: dict[str, Any]) -> datetime | None:
    if (due := given.get("due")) is None:
        return None
    if not isinstance(due, date):
        raise ValueError("`due` must be a date with no quotes, such as: due = 2027-02-01 23:59:00")
    if not isinstance(due, datetime):
        due = datetime.combine(due, time(23, 59, 59))
    example = 'such as: zone = "Europe/Paris"'
    if "zone" not in given:
        if not due.tzinfo:
            raise ValueError(f"`due` needs a time zone. Add a line {example}")
        return due
    try:
        zone = zoneinfo.ZoneInfo(given["zone"])
    except (LookupError, ValueError, OSError):
        raise ValueError(f"There is no zone {given['zone']!r}. Give its name, {example}") from None
    return due.astimezone(zone) if due.tzinfo else due.replace(tzinfo=zone)


def _late(table: Any) -> Late:
    if table is None:
        return Late()
    if not isinstance(table, dict):
        raise ValueError("`late` must be the line [late], and then such as: percent_per_day = 10")
    for name in set(table) & set(KEYS):
        raise ValueError(f"`{name}` is below [late]. Move it to the top of the file.")
    _only(table, list(vars(Late())), "a setting of [late]")
    for name, value in table.items():
        if not _is_amount(value) or ("percent" in name and value > 100):
            limits = "from 0 to 100" if "percent" in name else "of minutes"
            raise ValueError(f"`{name}` must be a number {limits}, with no quotes.")
    if "percent_per_day" not in table:
        raise ValueError("[late] needs `percent_per_day`, such as: percent_per_day = 10")
    return Late(**table)
