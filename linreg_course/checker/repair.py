"""Finding the faulty place in a learner's own code, by trying small changes to a copy of it.

If one change makes every case right, then we can point at that place, and need not guess.
"""

import ast
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .edits import HERE, Edit

SECONDS = 0.6  # of processor time, for one search


@dataclass(frozen=True)
class Repair:
    """Edits with which ``source`` works."""

    source: str
    edits: Sequence[Edit]

    @property
    def _lines(self) -> list[str]:
        return [self.source.splitlines()[edit[0].lineno - 1].strip()[:120] for edit in self.edits]

    def advice(self, what: str = "every case") -> str:
        sizes = {1: "One small change", 2: "A small change in two places"}
        size = sizes.get(len(self.edits), "The same small change in several places")
        pairs = zip(self.edits[:2], self._lines, strict=False)
        advice = dict.fromkeys(edit[2].replace(HERE, f"In the line `{at}`") for edit, at in pairs)
        return " ".join([f"{size} would make {what} right.", *advice])

    def place(self) -> str:
        """Only where to look, and only if that is one line."""
        line, *others = set(self._lines)
        return "" if others else f"A small change in `{line}` would make every case right."


def small_change(
    source: str, changes: Iterator[Sequence[Edit]], works: Callable[[str], bool]
) -> Repair | None:
    """The first of the ``changes`` with which ``source`` works."""
    limit = time.process_time() + SECONDS
    for edits in changes:
        if time.process_time() > limit:
            break
        misleads = _renames(edits) or any(_is_elif(node, source) for node, _, _ in edits)
        if not misleads and works(spliced(source, *edits)):
            return Repair(source, edits)
    return None


def _is_elif(node: ast.AST, source: str) -> bool:
    """Any statement in its place would also cut it loose from its `if`."""
    return isinstance(node, ast.If) and source.splitlines()[node.lineno - 1].split()[0] == "elif"


def _renames(edits: Sequence[Edit]) -> bool:
    """To exchange two names everywhere would blame the right lines for the wrong one."""
    return len(edits) > 2 and {getattr(node, "id", None) for node, _, _ in edits} == {
        text for _, text, _ in edits
    }


def spliced(source: str, *edits: Edit) -> str:
    for node, text, _ in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        lines = source.encode().splitlines(keepends=True)
        before = [*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]
        after = [lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]]
        text = f"({text})" if isinstance(node, ast.expr) else text
        source = b"".join([*before, text.encode(), *after]).decode(errors="replace")
    return source
