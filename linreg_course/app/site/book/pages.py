"""A stored notebook as a page of MyST Markdown. Its cells are read, and never run."""

import ast
import base64
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import nbformat

from ...._support.markup import HAS_STILL
from ....checker.cells import GUARD
from ....checker.question import Choice, Number
from ....checker.result import LOOKS
from ....checker.sheet import find
from .formulas import with_formulas
from .pictures import Pictures
from .questions import likely_replies, states
from .recipe import recipe, statements

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)
PARTS: Any = TEMPLATES.get_template("parts.html").module


class Page:
    """``name`` is the notebook's path among the others, without its ending."""

    def __init__(self, notebooks: Path, name: str, site: Path) -> None:
        self.name, self.root = name, "../" * name.count("/")
        self.cells = nbformat.read(notebooks / f"{name}.ipynb", as_version=4).cells
        heading, _, self.cells[0].source = self.cells[0].source.partition("\n")
        self.title = heading.removeprefix("# ")
        self.solved = name.startswith("solutions/")  # the lab has only the set that it solves
        self.notebook = name.replace("solutions/", "exercises/") + ".ipynb"
        self.lab = f"{self.root}lite/lab/index.html?path={quote(self.notebook)}"
        self.experiments: list[str] = []
        self.questions = 0
        self._pictures = Pictures(site, self.root)
        self._code: list[ast.stmt] = []  # every statement so far
        self._blocks = [block for cell in self.cells for block in self._cell(cell)]

    def markdown(self, links: dict[str, str]) -> str:
        """``links`` are offered beside the button that opens the lab."""
        top = raw(PARTS.top(self.lab, links, self.solved), searched=False)
        return "\n\n".join([f"# {self.title}", top, *self._blocks])

    def _cell(self, cell: nbformat.NotebookNode) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield cell.source
            return
        source = cell.source.removeprefix(GUARD).strip()
        lines = statements(source)
        self._code += lines
        checks = "lc.check(" in source
        widgets = any(HAS_STILL in output.get("metadata", {}) for output in cell.outputs)
        outputs = [output for output in cell.outputs if not _not_attempted(output)]
        if "hide-input" in cell.metadata.get("tags", []):
            comment, _, rest = source.partition("\n")
            yield raw(f'<details class="code"><summary>{escape(comment.lstrip("# "))}</summary>')
            yield from [fenced("python", rest), raw("</details>")]
        elif len(lines) > 1 or not (widgets or (checks and not outputs)):
            yield fenced("python", source)
        for output in outputs:
            if HAS_STILL in output.get("metadata", {}):
                yield raw(self._widget(output.data), searched=False)
            else:
                yield raw(self._output(output))
        if checks and not self.solved:
            yield raw(PARTS.in_lab(self.lab, "lc.check"), searched=False)

    def _output(self, output: nbformat.NotebookNode) -> str:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
        if "image/png" in data:
            picture = self._pictures.tag(base64.b64decode(data["image/png"]), text)
            return f'<div class="picture">{picture}</div>'
        if "text/html" in data:
            html = re.sub(r"(?s)<style scoped>.*?</style>", "", data["text/html"])  # from pandas
            return f'<div class="output">{with_formulas(self._pictures.moved_out(html))}</div>'
        if re.match(r"(\w+Box|interactive)\(children=|\w+Slider\(value=", text):  # from ipywidgets
            return PARTS.in_lab(self.lab, "")
        kind = "output long" if re.search(".{100}", text) else "output"
        return f'<pre class="{kind}">{escape(text.rstrip())}</pre>'

    def _widget(self, data: dict[str, str]) -> str:
        call = ast.unparse(self._code[-1])
        function = call.partition("(")[0]
        if "image/png" in data:
            picture, goal = self._pictures.still(
                base64.b64decode(data["image/png"]), data["text/plain"]
            )
            code = recipe(self._code)
            self.experiments.append(PARTS.experiment(picture, goal, code, "def " in code))
            return self.experiments[-1]
        if function == "lc.ask":
            self.questions += 1
            return self._question(eval(call.replace("lc.ask", "asked"), {"asked": _asked}))
        return PARTS.in_lab(self.lab, function)

    def _question(self, asked: dict[str, Any]) -> str:
        question = find(**asked)
        assert isinstance(question, Choice | Number)
        cards = {k: with_formulas(self._pictures.moved_out(v)) for k, v in states(question).items()}
        return PARTS.question(asked, cards, likely_replies(question))


def _asked(question_id: str, seed: int | str | None = None) -> dict[str, Any]:
    return {"question_id": question_id, "seed": seed}


def _not_attempted(output: nbformat.NotebookNode) -> bool:
    return output.get("data", {}).get("text/plain", "").startswith(LOOKS["not attempted"][0])


def fenced(kind: str, text: str) -> str:
    fence = "```" + max(re.findall("`*", text), key=len)
    return f"{fence}{kind}\n{text}\n{fence}"


def raw(html: str, searched: bool = True) -> str:
    return fenced("{raw} html", f"{'' if searched else ':class: no-search'}\n\n{html}")
