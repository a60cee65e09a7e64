"""The order of the pages, and which belong together."""

import re
from dataclasses import dataclass, field

from ....checker.sheet import all_banks
from .pages import Page


@dataclass
class Chapter:
    """A lesson with its parts and its exercises, or a notebook that stands alone."""

    title: str
    parts: list[Page] = field(default_factory=list)
    exercises: Page | None = None


def chapters(pages: dict[str, Page]) -> list[Chapter]:
    banks = {part.stem: bank for bank in all_banks() for part in bank.parts}
    found: dict[str, Chapter] = {}
    for name, page in sorted(pages.items()):
        if re.match(r"\d", name):
            bank = banks.get(name)
            first = bank.stem if bank else name
            title = f"{bank.lesson} · {bank.title}" if bank else page.title
            found.setdefault(first, Chapter(title, [], pages.get(f"exercises/{first}")))
            found[first].parts.append(page)
    return list(found.values())
