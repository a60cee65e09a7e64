"""Running a learner's answer, and recording what it did. Nothing is decided here."""

import contextlib
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

import numpy as np

from . import clues, tracing
from .calling import describe, guarded
from .plain import BLANK, plain
from .question import Arguments, Contest, Function, Question
from .sheet import sheet_for

OFF_LIMITS = ("linreg_course", "sklearn", "statsmodels")  # when a question says "from scratch"
HARMLESS = (str(__package__), "linreg_course._support.money", "linreg_course.classroom.stand_in")
LIBRARIES = (*OFF_LIMITS, "numpy", "pandas", "scipy", "statistics")
CONTEST_SECONDS = 20  # for one loop, which may be fitting a model in every round


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any = None
    error: str = ""
    line: str = ""  # the learner's own line that raised it
    borrowed: str = ""  # a function that was not allowed
    warned: str = ""
    # These are read from the code, and so are the same for every call.
    remark: str = ""  # what would explain a wrong result
    outside: str = ""  # a table from outside the function that it reads
    untouched: bool = False  # it is still the code that was given to fix

    @property
    def endless(self) -> bool:
        return self.error == tracing.EndlessLoop.__name__


def observe(question: Question, answer: Any, seed: int) -> list[Outcome]:
    if not isinstance(question, Function):
        return [Outcome(plain(answer))]
    if answer is Ellipsis:
        return [Outcome(BLANK)]
    if not callable(answer):
        return []
    outcomes: list[Outcome] = []
    for case in question.cases(seed):  # one wait for an endless loop is enough
        stuck = outcomes and outcomes[-1].endless
        outcomes.append(outcomes[-1] if stuck else _call(question, answer, case))
    facts: dict[str, Any] = {
        "remark": clues.remark(question, answer),
        "untouched": clues.is_untouched(question, answer),
    }
    if isinstance(question, Contest):
        facts["outside"] = clues.outside_table(answer, question.inputs()[0][0])
    return [replace(outcome, **facts) for outcome in outcomes]


def observe_mended(
    question: Question, answer: Any, seed: int, answers: Mapping[str, Any]
) -> list[Outcome] | None:
    """As ``observe``, with solutions for the learner's other ``answers``. None if it calls none."""
    if not (helpers := _helpers_of(question, answer, answers)):
        return None
    with _mended(answer, helpers):
        return observe(question, answer, seed)


def _helpers_of(question: Question, answer: Any, answers: Mapping[str, Any]) -> dict[str, Function]:
    """The names by which ``answer`` may call the learner's answers to earlier questions."""
    names = clues.names_used(answer)
    found: dict[str, Function] = {}
    others = getattr(question, "helpers", None)
    for other in sheet_for(question.lesson).declared if others is None else others:
        if other.id == question.id:
            break  # or else two functions that only call each other would both earn marks
        if isinstance(other, Function):
            theirs = answers.get(other.id)
            aliases = [name for name, value in names.items() if callable(value) and value is theirs]
            found |= {name: other for name in [other.name, *aliases] if name in names}
    return {name: other for name, other in found.items() if names[name] is not answer}


@contextlib.contextmanager
def _mended(answer: Any, helpers: Mapping[str, Function]) -> Iterator[None]:
    """Put the solutions in place of the learner's other functions, so that a slip costs once."""
    names = getattr(answer, "__globals__", {})
    theirs = {name: names[name] for name in helpers if name in names}
    names.update({name: _unwatched(other.reference) for name, other in helpers.items()})
    try:
        yield
    finally:
        for name in helpers:
            names.pop(name, None)
        names.update(theirs)


def _call(question: Function, answer: Callable[..., Any], case: Arguments) -> Outcome:
    borrowed, value = "", None
    banned = {name.rpartition(".")[2]: name for name in question.banned}

    def watch(frame: FrameType) -> None:
        nonlocal borrowed
        borrowed = borrowed or _borrowed(frame, question.scratch, banned)

    seconds = CONTEST_SECONDS if isinstance(question, Contest) else tracing.SECONDS
    with guarded(answer, seconds, watch if question.scratch or banned else None) as trace:
        value = plain(answer(*case))
    if isinstance(trace.error, NotImplementedError):
        return Outcome(BLANK)
    if trace.error:
        return Outcome(None, describe(trace.error), trace.line, borrowed, trace.warned)
    return Outcome(value, borrowed=borrowed, warned=trace.warned)


def _borrowed(frame: FrameType, scratch: bool, banned: Mapping[str, str]) -> str:
    """The name of this function, if the question rules it out. Who calls it does not matter."""
    module, code = frame.f_globals.get("__name__") or "", frame.f_code
    if code.co_name in banned and module.startswith(LIBRARIES):
        return name if "." in (name := banned[code.co_name]) else code.co_qualname
    if scratch and module.startswith(OFF_LIMITS) and not module.startswith(HARMLESS):
        # Importing a library runs its code too, but does none of the work.
        callers = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
        return "" if any("importlib._" in file for file in callers) else code.co_qualname
    return ""


def _unwatched(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **named: Any) -> Any:
        arrays = [np.array(value) if isinstance(value, list) else value for value in arguments]
        with tracing.traced_by(None):
            return function(*arrays, **named)

    return call
