"""Questions with fresh numbers, and the skills that they practise.

``docs/writing-a-question.md`` shows how to write one.
"""

import contextlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from inspect import cleandoc
from typing import Any, NamedTuple

import numpy as np

from .draw import Draw, Unsuitable
from .question import RIGHT, Choice, Number

Fields = dict[str, Any]  # those of a Number, or of a Choice
Maker = Callable[[Draw], Fields]
TRIES = 200


class Passage(NamedTuple):
    notebook: str  # its stem, such as "05b_the_descent"
    heading: str

    @property
    def link(self) -> str:
        return f"{self.notebook}.ipynb#{self.heading.replace(' ', '-')}"

    def __str__(self) -> str:
        return f"lesson {self.notebook.partition('_')[0]}, “{self.heading}”"


@dataclass(frozen=True)
class Template:
    id: str
    title: str
    make: Maker
    hint: str
    passage: Passage | None = None  # where it is taught

    def __call__(self, seed: int | str = 0) -> Number | Choice:
        """This seed's question. Its answer and its known mistakes can all be told apart."""
        draw = Draw(f"{self.id} {seed}")
        for _ in range(TRIES):
            with contextlib.suppress(Unsuitable):
                return self._question(draw)
        raise ValueError(
            f"{self.id} gave no usable question in {TRIES} tries. Either a mistake always gives "
            "the same number as the answer or another mistake, or a `require` is never met."
        )

    def _question(self, draw: Draw) -> Number | Choice:
        fields = {"id": self.id, "title": self.title, "hints": [self.hint], **self.make(draw)}
        fields |= {key: cleandoc(fields[key]) for key in ("ask", "why") if key in fields}
        if "options" not in fields:
            question = Number(**fields)
            values = sorted([question.value, *question.mistakes.values()])
            # The margin is uneven, so that round numbers never land just on it.
            margin = 2.013 * question.within
            draw.require(all(b - a > margin for a, b in itertools.pairwise(values)))
            return question
        options = dict(fields["options"])
        if "right" in fields:  # the seed chose the right option, whose reply is then the reasoning
            right = list(options)[fields.pop("right")]
            fields.setdefault("why", options[right])
            options[right] = RIGHT
        if list(options.values()).count(RIGHT) != 1:
            raise ValueError(f"{self.id} needs exactly one right option.")
        fields["options"] = dict(draw.shuffled(options.items()))
        return Choice(**fields)


@dataclass(frozen=True, eq=False)
class Skill:
    id: str  # stored progress uses it, so it never changes
    title: str
    passage: Passage
    templates: list[Template] = field(default_factory=list)

    def template(self, make: Maker, passage: Passage | None = None) -> Template:
        """Decorate a function from a ``Draw`` to a question's fields."""
        name, passage = f"{self.id.partition('.')[0]}.{make.__name__}", passage or self.passage
        self.templates.append(Template(name, self.title, make, f"Read {passage}.", passage))
        return self.templates[-1]

    def taught_in(self, part: "Part", heading: str) -> Callable[[Maker], Template]:
        """As ``template``, for one that a passage other than the skill's own teaches."""
        return partial(self.template, passage=Passage(part.stem, heading))


@dataclass(frozen=True, eq=False)
class Part:
    """One notebook of a lesson: the skills that it teaches, and the questions that it asks."""

    stem: str  # its file's name, such as "05b_the_descent"
    title: str
    lesson: str = ""
    optional: bool = False
    skills: list[Skill] = field(default_factory=list)
    questions: list[Template] = field(default_factory=list)  # in the notebook's order

    @property
    def number(self) -> str:
        return self.stem.partition("_")[0]

    def skill(self, name: str, title: str, heading: str) -> Skill:
        self.skills.append(Skill(f"{self.lesson}.{name}", title, Passage(self.stem, heading)))
        return self.skills[-1]

    def quick(self, name: str, title: str, **fields: Any) -> None:
        """A question for ``lc.ask``, with the fields of a number or a choice."""
        self._add(name, title, lambda _: fields)

    def line(self, name: str, title: str, setup: Callable[[], Fields], **fields: Any) -> None:
        """A number that the learner finds with a line of code, for ``lc.check``.

        ``setup`` gives the notebook's variables. ``working`` and each mistake are code in those.
        """

        @cache
        def made() -> Fields:
            names = {"np": np, **setup()}
            wrong = {text: float(eval(code, names)) for text, code in fields["mistakes"].items()}
            return fields | {"names": names, "mistakes": wrong}

        self._add(name, title, lambda _: made())

    def _add(self, name: str, title: str, make: Maker) -> None:
        hint = "Read the passage around this question, and try its experiment if it has one."
        self.questions.append(Template(f"{self.lesson}.{name}", title, make, hint))


class Bank:
    """One lesson, which is one or more notebooks. ``first`` is the one that has its name."""

    def __init__(self, stem: str, title: str) -> None:
        self.stem, self.title, self.lesson = stem, title, stem.partition("_")[0]
        self.parts: list[Part] = []
        self.first = self.part(stem, title)

    def part(self, stem: str, title: str, optional: bool = False) -> Part:
        self.parts.append(Part(stem, title, self.lesson, optional))
        return self.parts[-1]

    @property
    def skills(self) -> list[Skill]:
        return [skill for part in self.parts for skill in part.skills]

    @property
    def in_lesson(self) -> list[Template]:
        return [question for part in self.parts for question in part.questions]

    @property
    def templates(self) -> list[Template]:
        return [*self.in_lesson, *(one for skill in self.skills for one in skill.templates)]


def usd(amount: float) -> str:
    r"""Whole dollars, for a question's Markdown.

    >>> print(usd(450_000), usd(-20))
    \$450,000 −\$20
    """
    return "−" * (amount < 0) + f"\\${abs(amount):,.0f}"


def listed(*numbers: float) -> str:
    """Numbers for a question's text, with a true minus sign.

    >>> listed(3, -0.5, 1200)
    '3, −0.5 and 1200'
    """
    *first, last = (f"{number:.10g}".replace("-", "−") for number in numbers)
    return f"{', '.join(first)} and {last}" if first else last
