"""One question that is answered by a click or a typed number, and what it says back."""

import base64
import re
from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import Literal

from .._support.markup import BAD, GOOD, NEUTRAL, as_block, as_html, button, from_markdown
from .._support.printing import printable
from .cause import in_calculation
from .question import Choice, Number
from .result import Result
from .tutor import mark
from .typed import readings

UNREADABLE = (
    "That is not a number that we can read. Type one such as `450,000` or `0.5`, or a calculation "
    "such as `(3 + 5) / 2`. This did not count as a try."
)


class Card:
    """``on_first_try`` hears whether that try was right, and returns anything to tell the learner.

    ``passage`` is a link to offer after a miss, and ``onward`` a button to offer at the end.
    """

    def __init__(
        self,
        question: Number | Choice,
        on_first_try: Callable[[bool], str],
        heading: str = "",
        passage: str = "",
        onward: str = "",
    ) -> None:
        self.question, self._on_first_try = question, on_first_try
        self._heading, self._passage, self._onward = heading or question.title, passage, onward
        self.first_try: bool | None = None
        self.state: Literal["new", "unreadable", "wrong", "right", "shown"] = "new"
        self._given: list[str] = []
        self._reply = self._note = ""

    @property
    def finished(self) -> bool:
        return self.state in ("right", "shown")

    def act(self, action: str, value: str = "") -> None:
        if self.finished:
            return
        if action == "show":
            self.state = "shown"
        else:
            self._given.append(value)
            if (result := self._marked(value)) is None:
                self.state, self._reply = "unreadable", UNREADABLE
                return
            self.state = "right" if result.status == "correct" else "wrong"
            self._reply = f"{result.evidence} {result.mistake}"
        if self.first_try is None:
            self.first_try = self.state == "right"
            self._note = self._on_first_try(self.first_try)

    def _marked(self, text: str) -> Result | None:
        """Where ``1,250`` could mean two numbers, we take the one that makes most sense."""
        question = self.question
        answers = readings(text, question.unit) if isinstance(question, Number) else [text]
        results = [mark(question, answer, 0) for answer in answers]
        if isinstance(question, Number) and len(results) == 1 and not results[0].score:
            code = f"{question.name} = {text.replace('^', '**')}"
            return in_calculation(question, code, float(answers[0]), results[0])
        known = question.mistakes if isinstance(question, Number) else {}
        return max(results, key=lambda one: (one.score, one.mistake in known), default=None)

    def html(self) -> str:
        focus = ' tabindex="-1" data-focus' * (self.state == "new")
        parts = [f"<div{focus}>{self._prompt}</div>", self._controls(), self._verdict()]
        if not self.finished:
            last = button("show", "Show the answer")
        else:
            last = self._onward and button("next", self._onward, 'class="lc-main" data-focus')
        return "".join(parts) + (last and f'<div class="lc-row">{last}</div>')

    @cached_property
    def _prompt(self) -> str:
        html = f"<p><b>{escape(self._heading)}</b></p>{from_markdown(self.question.ask)}"
        if self.question.picture:
            data, metadata = self.question.picture._repr_mimebundle_()
            png, width = base64.b64encode(data["image/png"]), metadata["image/png"]["width"]
            source = f'src="data:image/png;base64,{png.decode()}"'
            html += f'<img width="{width}" alt="{escape(data["text/plain"])}" {source}>'
        return html

    def _controls(self) -> str:
        question, off = self.question, " disabled" * self.finished
        if isinstance(question, Number):
            typed = escape(self._given[-1] if self._given else "")
            focus = " data-focus" * (self.state in ("wrong", "unreadable"))
            label = escape(f"Your answer ({question.unit})")
            return (
                f'<div class="lc-row"><input aria-label="{label}" value="{typed}"{focus}{off} '
                'placeholder="A number or a calculation" autocomplete="off" autocapitalize="off" '
                f'spellcheck="false" enterkeyhint="go"><span>{escape(question.unit)}</span>'
                + ("" if self.finished else button("answer", "Check", 'class="lc-main"'))
                + "</div>"
            )
        options = []
        for (letter, reason), text in zip(question.reasons.items(), question.options, strict=True):
            sign, look = letter, ""
            if self.finished and not reason:
                sign, look = "✓", " lc-right"
            elif letter in self._given:
                sign, look = "✗", " lc-wrong"
            words = f"<b>{sign}</b> <span>{from_markdown(text, inline=True)}</span>"
            more = f'data-value="{letter}" class="lc-option{look}"{off}'
            options.append(button("answer", words, more))
        return "".join(options)

    def _verdict(self) -> str:
        if self.state == "new":
            return ""
        reply, why = as_html(self._reply), from_markdown(self.question.why, inline=True)
        if self.finished:
            verdict = "<b>✓ Correct.</b>" if self.state == "right" else self._answer()
            # The reasoning may hold a formula, which ``as_block`` would leave as it is typed.
            html = as_block(f"{verdict} {why}", GOOD if self.state == "right" else NEUTRAL, True)
        elif self.state == "wrong":
            html = as_block(f"<b>✗ Not yet.</b> {reply} Try again.", BAD)
        else:
            html = as_block(reply, NEUTRAL)
        if self.first_try is False and self._passage:
            html += as_block(f"This is taught in {self._passage}.", NEUTRAL)
        if self._note:
            html += as_block(as_html(self._note), NEUTRAL)
        elsewhere = self._onward if self.finished else isinstance(self.question, Number)
        focus = "" if elsewhere else ' tabindex="-1" data-focus'
        return f'<div class="lc-reply" role="alert"{focus}>{html}</div>'

    def _answer(self) -> str:
        question = self.question
        if isinstance(question, Choice):
            right = next(text for text, reason in question.options.items() if not reason)
            return f"<b>Answer:</b> {from_markdown(right.rstrip('.'), inline=True)}."
        value = f"{round(question.value, 4) + 0:,.10g}".replace("-", "−")
        return f"<b>Answer: {value}</b>, from <code>{escape(question.working)}</code>."

    def still(self) -> dict[str, str]:
        question = self.question
        options = question.options if isinstance(question, Choice) else {}
        shown = {from_markdown(text, inline=True): reason for text, reason in options.items()}
        items = "".join(f"<li>{text}</li>" for text in shown)
        replies = "".join(
            f"<li><b>Why not:</b> {text}{as_block(as_html(reason))}</li>"
            for text, reason in shown.items()
            if reason
        )
        html = (
            f"{self._prompt}{items and f'<ul>{items}</ul>'}"
            "<details><summary>Show the answer (or run this cell, and give your own)</summary>"
            f"<p>{self._answer()} {from_markdown(question.why, inline=True)}</p>"
            f"{replies and f'<ul>{replies}</ul>'}</details>"
        )
        lines = [f"{self._heading}. {question.ask}", *(f"- {text}" for text in options)]
        plain = re.sub(r"\\(?=\$)|\*\*", "", "\n".join(lines))
        return {"text/html": as_block(html, NEUTRAL, True), "text/plain": printable(plain)}
