"""The student's side of a handout: their own numbers, and checks that say as much as is allowed."""

import base64
import json
import secrets
import textwrap
import zlib
from dataclasses import replace
from typing import Any

from IPython.display import display

from ..checker.cells import prompt
from ..checker.entries import letter_from, number_from
from ..checker.errors import explain
from ..checker.judge import UNTOUCHED, judge, wrong_number
from ..checker.observe import Outcome, observe
from ..checker.plain import BLANK
from ..checker.question import Choice, Function, Number, Question
from ..checker.result import Result
from ..checker.sheet import find
from ..checker.tutor import Advice, assess, did_not_run
from .own_questions import Written
from .sealing import Sealed, reply_to, unseal
from .versions import own_seeds, seed_for, tidy, wording

FORMAT = 1
NO_ID = "Type your student ID between the quotes after `student_id=`, and run that cell again."
OTHER_RELEASE = (
    "This handout was made with another release of the course. Ask your instructor which release "
    "to install."
)


def homework(handout: str, student_id: str | int = "") -> "Homework":
    """Open the assignment that a handout holds. Some questions have numbers for each student."""
    try:
        content = json.loads(zlib.decompress(base64.b64decode(handout.strip().partition("\n")[2])))
    except (ValueError, zlib.error):
        raise ValueError(
            "The cell that starts with HANDOUT has been changed. Copy it from a fresh download of "
            "the handout."
        ) from None
    if content["format"] != FORMAT:
        raise ValueError(OTHER_RELEASE)
    opened = Homework(content, tidy(student_id))
    if wording(opened.question, content["personal"]) != content["wording"]:
        raise ValueError(OTHER_RELEASE)
    return opened


def packed(content: dict[str, Any]) -> str:
    """The text that ``homework`` opens. The grader reads its first line."""
    data = zlib.compress(json.dumps(content | {"format": FORMAT}).encode(), 9)
    lines = textwrap.wrap(base64.b64encode(data).decode(), 96)
    return "\n".join([f"{content['key']} {content['wording']}", *lines])


class Homework:
    def __init__(self, content: dict[str, Any], student_id: str) -> None:
        self._content, self.student_id = content, student_id

    def __repr__(self) -> str:
        if not self._content["personal"]:
            return "Ready."
        if not self.student_id:
            return NO_ID
        return f"Ready, with the numbers for the ID {self.student_id}. Is that your ID?"

    def show(self, question_id: str) -> None:
        """A question, with your own numbers."""
        question = self._mine(question_id)
        parts = [prompt(question, "").partition("\n\n")[2].strip()]
        if isinstance(question, Number):
            parts.append(f"Give one number: {question.unit}.")
        display(Advice("\n\n".join([*parts, label(question_id, self.student_id)])))
        if question.picture:
            display(question.picture)

    def check(self, question_id: str, answer: Any) -> Result | Advice:
        """Check an answer. The last answer that you check is the one that counts."""
        question, reveal = self._mine(question_id), self._content["reveal"]
        if isinstance(question, Written):
            words = len(answer.split()) if isinstance(answer, str) else 0
            read = f"Your answer has {words} words. Your instructor will read it."
            return Advice(read if words else "Write your answer between the quotes.")
        result = self._marked(question, answer)
        if reveal != "diagnosis" and (reveal == "nothing" or not result.score):
            if fault := _fault_of_form(question, answer):
                result = fault
            elif reveal == "nothing":
                return Advice(
                    "Your answer has the right form. This check does not say if it is correct."
                )
            else:
                result = Result.wrong(question)
        elif reveal == "verdict":
            result = replace(result, evidence="")
        return in_points(result, self._content["points"][question.id])

    def question(self, question_id: str, student_id: str) -> Question:
        if sealed := self._sealed(question_id, student_id):
            return unseal(sealed)
        return find(question_id, seed_for(self._content["key"], question_id, student_id))

    def _mine(self, question_id: str) -> Question:
        if question_id not in (ids := self._content["points"]):
            raise ValueError(f"There is no question {question_id!r} here, only: {', '.join(ids)}.")
        if question_id in self._content["personal"] and not self.student_id:
            raise ValueError(NO_ID)
        return self.question(question_id, self.student_id)

    def _sealed(self, question_id: str, student_id: str) -> Sealed | None:
        key, versions = self._content["key"], self._content["own"].get(question_id, [None])
        if len(versions) == 1:
            return versions[0]
        return versions[own_seeds(key).index(seed_for(key, question_id, student_id))]

    def _marked(self, question: Question, answer: Any) -> Result:
        if self._content["reveal"] == "nothing":
            return Result.wrong(question)
        sealed = self._sealed(question.id, self.student_id)
        if not sealed or isinstance(question, Function):
            result = assess(question, answer, secrets.randbits(32))
            further = "It is right for the examples. The grader tries other cases too."
            return replace(result, note=further) if sealed and result.score else result
        if fault := _fault_of_form(question, answer):
            return fault
        given: Any = entry(question, observe(question, answer, 0)[0].value)
        if (reply := reply_to(sealed, given)) == "":
            return Result.right(question)
        if isinstance(question, Choice):
            return Result.wrong(question, mistake=reply or "")
        return wrong_number(question, given, reply or "")


def label(question_id: str, student_id: str) -> str:
    """Below a personal question. In a stored output, it tells which numbers the student saw."""
    return f"*This is `{question_id}` for the ID `{student_id}`.*"


def entry(question: Question, value: Any) -> float | str | None:
    """The number or the letter that a plain value stands for."""
    return letter_from(question, value) if isinstance(question, Choice) else number_from(value)


def in_points(result: Result, points: float) -> Result:
    score = round(points * result.score / result.max_score, 6)
    return replace(result, score=int(score) if score == int(score) else score, max_score=points)


def _fault_of_form(question: Question, answer: Any) -> Result | None:
    """What would keep an answer from being marked at all. Finding that needs no solution."""
    if fault := did_not_run(question, answer):
        return fault
    outcomes: list[Outcome] = observe(question, answer, 0)
    if not isinstance(question, Function):
        unread = entry(question, outcomes[0].value) is None
        return judge(question, outcomes, 0) if unread else None
    idle = [all(one.value == no and not one.error for one in outcomes) for no in (BLANK, None)]
    if any(idle) or any(one.borrowed for one in outcomes):
        return judge(question, outcomes, 0)
    if outcomes[0].untouched:
        return Result.blank(question, UNTOUCHED)
    if failed := next((one for one in outcomes if one.error), None):
        where = f" on this line: `{failed.line}`" if failed.line else "."
        advice = explain(failed.error, failed.line, failed.warned, failed.remark)
        return Result.wrong(question, f"Your function raised `{failed.error}`{where}", advice)
    return None
