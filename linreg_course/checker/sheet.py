"""One lesson's exercises, and finding any question by its id."""

import difflib
import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import cleandoc
from pathlib import Path
from typing import Any

from .question import Choice, Contest, Function, Number, Question
from .template import Bank

SETS = Path(__file__).parents[1] / "exercises"  # found by name, and loaded when first asked for


@dataclass(frozen=True)
class Sheet:
    stem: str  # the lesson's file name, such as "02_metrics"
    title: str
    intro: str = ""  # a set with no introduction has no notebook: its lesson asks the questions
    setup: str = ""  # code that follows the usual imports
    questions: list[Question] = field(default_factory=list)
    declared: list[Question] = field(default_factory=list)  # those, and the ones that they replaced

    def __post_init__(self) -> None:
        for name in ("intro", "setup"):
            object.__setattr__(self, name, cleandoc(getattr(self, name)))

    @property
    def lesson(self) -> str:
        return self.stem.partition("_")[0]

    @property
    def former(self) -> "Sheet":
        """The set as learners had it before any of its questions was replaced."""
        newer = [question.replaced_by for question in self.declared]
        return replace(self, questions=[one for one in self.declared if one.name not in newer])

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    def number(self, name: str, title: str, **fields: Any) -> None:
        self._add(Number, name, title, fields)

    def choice(self, name: str, title: str, **fields: Any) -> None:
        self._add(Choice, name, title, fields)

    def function[F: Callable[..., Any]](self, title: str, **fields: Any) -> Callable[[F], F]:
        """Decorate the solution. Its docstring stays in the stub."""

        def register(solution: F) -> F:
            kind = Contest if "rate" in fields else Function
            self._add(kind, solution.__name__, title, {"marks": 2, "reference": solution, **fields})
            return solution

        return register

    def _add(self, kind: type[Question], name: str, title: str, fields: dict[str, Any]) -> None:
        fields |= {key: cleandoc(fields[key]) for key in ("ask", "why", "given") if key in fields}
        question = kind(id=f"{self.lesson}.{name}", title=title, **fields)
        self.declared.append(question)
        if not question.replaced_by:
            self.questions.append(question)


@cache
def _modules(kind: str) -> dict[str, str]:
    """The files whose names start "set" or "practice", by lesson."""
    names = sorted(module.name for module in pkgutil.iter_modules([str(SETS)]))
    return {name.split("_")[1]: name for name in names if name.startswith(f"{kind}_")}


def sheet_for(lesson: str) -> Sheet:
    return importlib.import_module(f"...exercises.{_modules('set')[lesson]}", __name__).sheet


def bank_for(lesson: str) -> Bank:
    return importlib.import_module(f"...exercises.{_modules('practice')[lesson]}", __name__).bank


def all_sheets() -> list[Sheet]:
    return [sheet_for(lesson) for lesson in _modules("set")]


def all_banks() -> list[Bank]:
    return [bank_for(lesson) for lesson in _modules("practice")]


@cache
def replacements() -> dict[str, str]:
    """The id of each question that has been replaced, and of the one that took its place."""
    replaced = [one for sheet in all_sheets() for one in sheet.declared if one.replaced_by]
    return {old.id: f"{old.lesson}.{old.replaced_by}" for old in replaced}


def find(question_id: str, seed: int | str | None = None) -> Question:
    """An exercise, which is the same for every seed, or a template's question for ``seed``."""
    wanted = str(question_id).strip().lower()
    lesson = wanted.partition(".")[0]
    for question in sheet_for(lesson).declared if lesson in _modules("set") else []:
        if question.id == wanted:
            return question
    for template in bank_for(lesson).templates if lesson in _modules("practice") else []:
        if template.id == wanted:
            return template(0 if seed is None else seed)
    ids = [question.id for sheet in all_sheets() for question in sheet.questions]
    ids += [template.id for bank in all_banks() for template in bank.templates]
    near = " or ".join(f'"{one}"' for one in difflib.get_close_matches(wanted, ids, cutoff=0.5))
    advice = f"Did you mean {near}?" if near else 'An id comes first, in quotes, like "02.mse".'
    raise ValueError(f"There is no question {question_id!r}. {advice}")
