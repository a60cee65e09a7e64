"""A set's notebook, blank or solved, as a list of cells."""

from typing import NamedTuple

from .question import Choice, Function, Question
from .sheet import Sheet, all_banks

IMPORTS = """\
import numpy as np
import pandas as pd

import linreg_course as lc
from linreg_course import plots"""
# The first question's cells may be the first that a learner runs.
GUARD = '''assert "lc" in globals(), "First run the cell at the top, which starts with import."'''
LEVELS = {1: "Warm-up", 2: "Practice"}  # by marks; more is a challenge


class Cell(NamedTuple):
    role: str  # "text", "given", "answer", "check", "progress" or "onward"
    source: str
    question: Question | None = None

    @property
    def is_text(self) -> bool:
        return self.role in ("text", "onward")


def cells(sheet: Sheet, solved: bool = False) -> list[Cell]:
    how = (
        "Write each answer in its cell and run it, then run the check below it. Try as often as "
        "you like. If you hand this in, the last answer that you checked is the one that counts. "
        f'If you are stuck, `lc.hint("{sheet.questions[0].id}")` gives a hint for the '
        "first question, `lc.solution` works one through, and `lc.starter` gives back its starting "
        "code.\n\n**Run the next cell first**, and again whenever you restart the kernel."
    )
    opening = [
        f"# {sheet.lesson} · {sheet.title}: {'solutions' if solved else 'exercises'}",
        sheet.intro,
        f"For [lesson {sheet.lesson}](../{sheet.stem}.ipynb). {len(sheet.questions)} questions, "
        f"{sheet.marks} marks. {how}",
    ]
    made = [
        Cell("text", "\n\n".join(opening)),
        Cell("given", f"{IMPORTS}\n\n{sheet.setup}".strip()),
    ]
    for number, question in enumerate(sheet.questions, start=1):
        made.append(Cell("text", f"## {number}. {prompt(question)}"))
        code = _code(question, solved)
        if number == 1 and not solved:
            code = [cell if cell.role == "answer" else _guarded(cell) for cell in code]
        made += code
        if solved:
            made.append(Cell("text", question.why))
    if not solved:
        made += [Cell("progress", "lc.progress()"), Cell("onward", _onward(sheet))]
    return made


def _guarded(cell: Cell) -> Cell:
    """A cell that draws keeps its first line, which is what folds it."""
    lines = cell.source.split("\n")
    lines.insert(lines[0].startswith("#"), GUARD)
    return cell._replace(source="\n".join(lines))


def written_out(question: Question) -> str:
    """One question's cells, as Markdown."""
    blocks = [f"```python\n{cell.source}\n```" for cell in _code(question, solved=False)]
    return "\n\n".join([f"### {prompt(question)}", "Copy each block into a code cell.", *blocks])


def _code(question: Question, solved: bool) -> list[Cell]:
    return [
        *([Cell("given", question.given)] if question.given else []),
        Cell("answer", question.solution if solved else question.stub, question),
        Cell("check", f'lc.check("{question.id}", {question.name})', question),
    ]


def _onward(sheet: Sheet) -> str:
    later = next(bank for bank in all_banks() if bank.lesson > sheet.lesson)
    return (
        f"**Next:** [{later.lesson} · {later.title}](../{later.stem}.ipynb). On another day, do "
        "[five minutes of review](../review.ipynb), so that these skills stay with you."
    )


def prompt(question: Question, worth: str | None = None) -> str:
    """Its title and text. ``worth`` takes the place of the words on its level and marks."""
    marks = f"{question.marks} mark" + "s" * (question.marks > 1)
    terms = f"{LEVELS.get(question.marks, 'Challenge')}, {marks}." if worth is None else worth
    if isinstance(question, Function):
        terms += " From scratch: no `lc` helpers, scikit-learn or statsmodels." * question.scratch
        if question.banned:
            terms += " Do not call " + " or ".join(f"`{name}`" for name in question.banned) + "."
    parts = [question.title, f"*{terms}*" * bool(terms), question.ask]
    if isinstance(question, Choice):
        options = zip(question.reasons, question.options, strict=True)
        parts.append("\n".join(f"- **{letter}.** {text}" for letter, text in options))
    return "\n\n".join(parts)
