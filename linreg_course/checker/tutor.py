"""What a learner calls: ``check``, ``hint`` and ``solution``."""

import secrets
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from .._support.markup import outside_formulas
from .._support.printing import printable
from . import cause
from .cells import written_out
from .clues import failed_cell, last_cell
from .entries import number_from
from .judge import best_attempt, judge
from .observe import observe, observe_mended
from .plain import plain
from .progress import record
from .question import Function, Number, Question
from .result import Result
from .sheet import find

_answers: dict[str, Any] = {}  # the last answer checked for each question
_hints_seen: Counter[str] = Counter()


@dataclass(frozen=True, repr=False)
class Advice:
    text: str  # Markdown

    def __repr__(self) -> str:
        return printable(self.text.replace("\\$", "$"))

    def _repr_markdown_(self) -> str:
        return outside_formulas(self.text)


def check(question_id: str, answer: Any, seed: int | None = None) -> Result:
    """Check an answer, say what went wrong if anything did, and save the best score so far.

    A function is tried on edge cases and on fresh random inputs, or on those of ``seed``. The
    result has ``score``, ``max_score`` and ``message``.
    """
    question = find(question_id, seed)
    result = assess(question, answer, secrets.randbits(32) if seed is None else seed)
    if result.status in ("wrong", "partly correct"):
        result = replace(result, note=f'For a hint, run `lc.hint("{question.id}")` in a new cell.')
    if trouble := record(result):
        result = replace(result, note=f"{result.note} {trouble}".strip())
    return result


def assess(question: Question, answer: Any, seed: int) -> Result:
    """As ``mark``, with the help that needs the learner's own notebook."""
    _answers[question.id] = answer
    result = did_not_run(question, answer) or mark(question, answer, seed)
    if result.status != "wrong":
        return result
    if type(question) is Function:  # the search needs a quick, whole solution
        return cause.in_function(question, answer, result, seed)
    if isinstance(question, Number) and (number := number_from(plain(answer))) is not None:
        return cause.in_calculation(question, last_cell(question, answer), number, result)
    return result


def did_not_run(question: Question, answer: Any) -> Result | None:
    if not (error := failed_cell(question, answer)):
        return None
    advice = "Nothing was checked. Fix that line, run the cell again, and then this check."
    return Result.wrong(question, f"Your answer's cell did not run. It has {error}.", advice)


def mark(question: Question, answer: Any, seed: int) -> Result:
    def with_solutions() -> Result | None:
        if not isinstance(question, Function):
            return None
        outcomes = observe_mended(question, answer, seed, _answers)
        return None if outcomes is None else judge(question, outcomes, seed)

    return best_attempt(
        lambda: judge(question, observe(question, answer, seed), seed), with_solutions
    )


def hint(question_id: str) -> Advice:
    """A hint. Each call adds a stronger one."""
    question = find(question_id)
    _hints_seen[question.id] += 1
    count, seen = len(question.hints), question.hints[: _hints_seen[question.id]]
    lines = [f"**Hint {i} of {count}.** {text}" for i, text in enumerate(seen, start=1)]
    more = "Run this again for another."
    last = f'Still stuck? `lc.solution("{question.id}")` works it through.'
    return Advice("\n\n".join([*lines, more if len(seen) < count else last]))


def solution(question_id: str, seed: int | None = None) -> Advice:
    """The worked solution, with its reasoning. ``seed`` chooses a template's numbers."""
    question = find(question_id, seed)
    return Advice(f"```python\n{question.solution}\n```\n\n{question.why}")


def starter(question_id: str) -> Advice:
    """A question's text and its starting code, to copy if you have deleted or changed them."""
    return Advice(written_out(find(question_id)))
