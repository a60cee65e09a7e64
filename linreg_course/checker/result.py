"""The marks and the message for one answer."""

from dataclasses import dataclass
from typing import Literal, Self

from .._support.markup import BAD, GOOD, MIDDLING, NEUTRAL, as_block, as_html
from .._support.printing import printable
from .question import Question

Status = Literal["correct", "partly correct", "wrong", "not attempted", "to mark"]
# A sign and a word carry the verdict. The stripe only repeats it.
LOOKS = {
    "correct": ("✓ Correct", GOOD),
    "partly correct": ("◐ Partly there", MIDDLING),
    "wrong": ("✗ Not yet", BAD),
    "not attempted": ("○ Not attempted", NEUTRAL),
    "to mark": ("✎ To be graded by hand", NEUTRAL),
}


@dataclass(frozen=True, repr=False)
class Result:
    id: str
    status: Status
    score: float
    max_score: float
    evidence: str = ""  # what this answer did
    mistake: str = ""  # the diagnosis, which is the same for all who make that mistake
    note: str = ""  # what to do next
    unlisted: bool = False  # it fails a case, and not by one of the question's own mistakes

    @classmethod
    def right(cls, question: Question) -> Self:
        return cls(question.id, "correct", question.marks, question.marks)

    @classmethod
    def wrong(cls, question: Question, evidence: str = "", mistake: str = "") -> Self:
        return cls(question.id, "wrong", 0, question.marks, evidence, mistake)

    @classmethod
    def blank(cls, question: Question, evidence: str) -> Self:
        return cls(question.id, "not attempted", 0, question.marks, evidence)

    @classmethod
    def rated(cls, question: Question, score: int, evidence: str) -> Self:
        status: Status = "correct" if score == question.marks else "partly correct"
        return cls(question.id, status if score else "wrong", score, question.marks, evidence)

    @property
    def headline(self) -> str:
        marks = "mark" if self.max_score == 1 else "marks"
        return f"{LOOKS[self.status][0]}: {self.score} of {self.max_score} {marks}."

    @property
    def message(self) -> str:
        return printable("\n".join([self.headline, *self._paragraphs]))

    @property
    def _paragraphs(self) -> list[str]:
        return [text for text in (self.evidence, self.mistake, self.note) if text]

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        body = "".join(f'<div style="margin-top:.3em">{as_html(p)}</div>' for p in self._paragraphs)
        return as_block(f"<b>{self.headline}</b>{body}", LOOKS[self.status][1])
