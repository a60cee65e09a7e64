"""What an experiment says about its current picture."""

import re
from dataclasses import dataclass
from html import escape

import numpy as np


@dataclass(frozen=True)
class Reading:
    numbers: dict[str, str]  # by name, each already written with its unit
    reached: bool | np.bool  # whether the goal is met
    note: str = ""  # a sentence on what is happening

    def lines(self, goal: str) -> list[str]:
        numbers = "; ".join(f"{name}: {text}" for name, text in self.numbers.items())
        return [line for line in [numbers, self.note, self._verdict(goal)] if line]

    def html(self, goal: str) -> str:
        numbers = "".join(
            f"<div><dt>{escape(name)}</dt><dd>{escape(_with_minus(text))}</dd></div>"
            for name, text in self.numbers.items()
        )
        kind = "lc-goal lc-reached" if self.reached else "lc-goal"
        return (
            f'<dl>{numbers}</dl><p class="lc-note">{escape(self.note)}</p>'
            f'<p class="{kind}">{escape(self._verdict(goal))}</p>'
        )

    def _verdict(self, goal: str) -> str:
        return f"✓ Goal reached: {goal}" if self.reached else f"Goal: {goal}"


def _with_minus(text: str) -> str:
    return re.sub(r"(?<!\w)-(?=[$\d])", "−", text)
