"""Reading a submitted notebook's code, and telling from it what it answers."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from ..checker.question import Question
from ..checker.sheet import Sheet, all_sheets, sheet_for
from .assignment import Assignment, of_sheet
from .limits import WRITTEN_SIZE

MAX_CODE = 1_000_000  # characters
OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or an Office document",
    b"<!doc": "a web page",
    b"<html": "a web page",
}
HANDOUT = re.compile(r'HANDOUT = """([\w-]+) (\w+)')
HEADING = re.compile(r"## (\d+\. |Hand it in)")  # in a handout
ID_SHOWN = re.compile(r"This is `(\w+\.\w+)` for the ID `(\w+)`")  # see `homework.label`


@dataclass(frozen=True)
class Notebook:
    assignment: Assignment
    cells: list[tuple[bool, str]]  # is it code?, and its source
    notes: list[str]  # for the instructor
    ids_shown: dict[str, str]  # whose numbers the stored output of a personal question shows

    @cached_property
    def code(self) -> list[str]:
        return [source for is_code, source in self.cells if is_code]

    def text_near(self, question: Question) -> str:
        """What a student wrote anywhere under a question's heading, if not between its quotes."""
        parts: list[list[tuple[bool, str]]] = [[]]
        for is_code, source in self.cells:
            if not is_code and HEADING.match(source):
                parts.append([])
            parts[-1].append((is_code, source))

        def answers(cell: tuple[bool, str]) -> bool:
            return question.name in defined_in(cell[1])

        titled = [p for p in parts[1:] if p[0][1].partition("\n")[0].endswith(question.title)]
        found = [p for p in titled if any(map(answers, p)) or question.id in str(p)] or titled
        if not found:  # its heading has gone, so the code nearby may be for other questions
            rests = (dropwhile(lambda cell: not answers(cell), part) for part in parts)
            found = [[cell for cell in rest if answers(cell) or not cell[0]] for rest in rests]
        text = "\n\n".join(source for part in found for _, source in part)
        for given in [question.ask, question.given, question.stub.splitlines()[0]]:
            text = text.replace(given, "", 1)
        ours = (
            rf"{HEADING.pattern}.*|\*.*, marked by hand\.\*|homework\.(check|question)\(.*"
            rf"""|({question.name} *= *r?)?["'.]*"""
        )
        text = re.sub(rf"(?m)^({ours})\s*?$", "", text)
        return re.sub(r"\n{3,}", "\n\n", text).strip()[:WRITTEN_SIZE]


def read(content: bytes, assignment: Assignment | None = None) -> Notebook:
    """With no ``assignment``, its set is found. A ValueError says why it cannot be graded."""
    cells, outputs = _cells(content)
    code = "\n".join(source for is_code, source in cells if is_code)
    text = "\n".join(source for is_code, source in cells if not is_code)
    if len(code) > MAX_CODE:
        raise ValueError(f"The notebook has over {MAX_CODE:,} characters of code.")

    checked = set(re.findall(r"""check\(\s*["'](\w\w\w?\.\w+)""", code))
    defined = {*defined_in(code), *re.findall(r"\bas +(\w+)", code)}
    titles = dict(re.findall(r"(?m)^# (\d\d[a-z]?) · [^:\n]*(?:: (exercises|solutions))?", text))

    def evidence(one: Assignment) -> int:
        found = sum(2 * (id_ in checked) + (id_.split(".")[1] in defined) for id_ in one.points)
        return found + 2 * bool(titles.get(one.lesson))

    def edition(sheet: Sheet) -> Assignment:
        """A student is marked on the questions that they were given."""
        return max(of_sheet(sheet), of_sheet(sheet.former), key=evidence)

    sets = [edition(sheet) for sheet in all_sheets() if sheet.intro]
    sets.sort(key=evidence, reverse=True)
    if assignment and assignment.lesson:
        assignment = edition(sheet_for(assignment.lesson))
    chosen, handouts = assignment or sets[0], dict(HANDOUT.findall(code))
    if handouts and chosen.key not in handouts:
        found = f"This is the handout of the assignment {min(handouts)}"
        raise ValueError(
            f"{found}, and not of {chosen.key}."
            if assignment
            else f"{found}. To grade it, give that assignment's file with --assignment."
        )
    if titles and not any(titles.values()) and not handouts and not checked & set(chosen.points):
        raise ValueError(f"This is lesson {min(titles)} itself, and not its exercises.")
    other = next(one for one in sets if one.key != chosen.key)
    if not handouts and evidence(chosen) < min(evidence(other), 4 if chosen.lesson else 1):
        raise ValueError(f"It answers set {other.lesson}, and not {chosen.title}.")
    if not handouts and not evidence(chosen):
        wanted = chosen.title if assignment else "any of the exercise sets"
        raise ValueError(f"It has no answer to {wanted}.")
    if not assignment and evidence(chosen) == evidence(other):
        raise ValueError(f"It answers sets {chosen.lesson} and {other.lesson} alike. Split it up.")

    notes = ["Its title is that of the published solutions."] * ("solutions" in titles.values())
    if chosen.lesson and evidence(other) >= 4:
        notes.append(f"It also has answers to set {other.lesson}, not marked.")
    if not chosen.lesson and not handouts and titles.get(other.lesson):
        notes.append(f"This is exercise set {other.lesson}, and not the handout.")
    if handouts and handouts[chosen.key] != chosen.wording:
        notes.append("Its handout had other numbers or words than the assignment has now.")
    return Notebook(chosen, cells, notes, dict(ID_SHOWN.findall(outputs)))


def defined_in(code: str) -> list[str]:
    """The names that some code sets out to define, whether or not it is valid Python."""
    return re.findall(r"(?m)(?:^[ \t]*def +|^ ?(?=\w+ *=[^=]))(\w+)", code)


def _cells(content: bytes) -> tuple[list[tuple[bool, str]], str]:
    """The cells, and the stored outputs of those that show a personal question."""
    start = content.lstrip()[:5]
    if not start:
        raise ValueError("The file is empty.")
    for magic, kind in OTHER_KINDS.items():
        if start.lower().startswith(magic.lower()):
            raise ValueError(f"This is {kind}, and not a notebook. The .ipynb file is needed.")
    try:
        cells = json.loads(content)["cells"]
        read = [(cell["cell_type"] == "code", "".join(cell.get("source") or "")) for cell in cells]
        pairs = zip(cells, read, strict=True)
        return read, str([cell.get("outputs") for cell, (_, text) in pairs if ".show(" in text])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("This is not a notebook, or it is damaged or cut short.") from None
