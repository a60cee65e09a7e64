"""The marks and the message for one answer."""

from dataclasses import dataclass
from typing import Literal, Self

from ...markup import as_html
from .question import Question

Status = Literal["correct", "partly correct", "wrong", "not attempted"]
# A sign and a word carry the verdict. The stripe only repeats it, and text keeps the page's colour.
LOOKS = {
    "correct": ("✓ Correct", "#008A64"),
    "partly correct": ("◐ Partly there", "#C98700"),
    "wrong": ("✗ Not yet", "#D55E00"),
    "not attempted": ("○ Not attempted", "#9AA0A6"),
}


@dataclass(frozen=True, repr=False)
class Result:
    id: str
    status: Status
    score: int
    max_score: int
    evidence: str = ""  # what this answer did
    mistake: str = ""  # the diagnosis, which is the same for all who make that mistake
    note: str = ""  # what to do next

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
        return "\n".join([self.headline, *self._paragraphs])

    @property
    def _paragraphs(self) -> list[str]:
        return [text for text in (self.evidence, self.mistake, self.note) if text]

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        body = "".join(f'<div style="margin-top:.3em">{as_html(p)}</div>' for p in self._paragraphs)
        return (  # the classes keep dollar signs from being read as a formula
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid '
            f"{LOOKS[self.status][1]};padding:.3em .8em;max-width:740px;line-height:1.5;"
            f'overflow-wrap:anywhere"><b>{self.headline}</b>{body}</div>'
        )
