"""Write the pages as Markdown, and have Sphinx make them into a site."""

import hashlib
import io
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from ...._support.locations import NOTEBOOKS
from ....checker import panel
from ....checker.sheet import all_sheets
from ....datasets import load_housing
from ....experiments.engine import screen
from ..elsewhere import Repository
from .conf import project
from .contents import chapters
from .formulas import write_font
from .pages import TEMPLATES, Page, fenced, raw

HERE = Path(__file__).parent
# The files that show experiments and questions in a notebook do the same in the book.
BORROWED = [screen.HERE / "screen.js", screen.HERE / "look.css", panel.HERE / "panel.css"]


def write(site: Path, repository: Repository | None, notebooks: Path = NOTEBOOKS) -> None:
    """With a ``repository``, each page also links to its notebook on Colab and on Binder."""
    paths = [*notebooks.glob("*.ipynb"), *notebooks.glob("[!.]*/*.ipynb")]
    names = sorted(path.relative_to(notebooks).with_suffix("").as_posix() for path in paths)
    pages = {name: Page(notebooks, name, site) for name in names}
    with tempfile.TemporaryDirectory() as scratch:
        sources, warnings = Path(scratch, "sources"), io.StringIO()
        for name, text in _sources(pages, repository).items():
            (sources / name).parent.mkdir(parents=True, exist_ok=True)
            (sources / f"{name}.md").write_text(text, encoding="utf-8")
        settings = {"html_context": {"assets": _write_assets(site)}}
        with docutils_namespace():
            Sphinx(
                sources, HERE, site, Path(scratch, "trees"), "html", settings, None, warnings
            ).build(force_all=True)
    if warnings.getvalue():
        raise ValueError(f"The book has faults:\n{warnings.getvalue()}")


def _sources(pages: dict[str, Page], repository: Repository | None) -> dict[str, str]:
    texts = {}
    for name, page in pages.items():
        links = {}
        if repository:
            links["Open in Colab"] = repository.colab(page.notebook)
            links["Open in Binder"] = repository.binder(page.notebook)
        if name.startswith("exercises/") and (solved := f"solutions/{Path(name).name}") in pages:
            links["Solutions"] = f"../{solved}.html"
        if page.solved:
            links["Back to the exercises"] = f"../{page.notebook}"
        texts[name] = page.markdown(links)
        if page.solved:  # reached only on purpose: not by search, or by "Next"
            texts[name] = f"---\norphan: true\nnosearch: true\n---\n{texts[name]}"

    lessons = chapters(pages)
    for lesson in lessons:
        later = [(page.title, page) for page in lesson.parts[1:]]
        if entries := later + [("Exercises", page) for page in [lesson.exercises] if page]:
            texts[lesson.parts[0].name] += "\n\n" + _listed("", entries)
    others = [page for name, page in pages.items() if not re.search(r"^\d|/", name)]
    front = TEMPLATES.get_template("front.html").render(
        lessons=lessons,
        others=others,
        experiments=[
            one for lesson in lessons for page in lesson.parts for one in page.experiments
        ],
        questions=sum(page.questions for page in pages.values()),
        exercises=sum(
            len(one.questions) for one in all_sheets() if f"exercises/{one.stem}" in pages
        ),
        sales=len(load_housing()),
    )
    blocks = [
        f"---\nhide-toc: true\nnosearch: true\n---\n# {project}",
        raw(front),
        _listed("Lessons", [(lesson.title, lesson.parts[0]) for lesson in lessons]),
        _listed("At any time", [(page.title, page) for page in others]),
    ]
    return texts | {"index": "\n\n".join(blocks)}


def _listed(caption: str, entries: Iterable[tuple[str, Page]]) -> str:
    lines = [f"{title} <{page.name}>" for title, page in entries]
    return fenced(
        "{toctree}", "\n".join([":hidden:", f":caption: {caption}"][: 1 + bool(caption)] + lines)
    )


def _write_assets(site: Path) -> str:
    """The folder is named for what it holds, so no browser mixes the files of two versions."""
    files = [*sorted((HERE / "static").glob("*.*")), *BORROWED]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
    (folder := site / "_static" / f"book-{digest}").mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    write_font(folder / "formulas.woff")
    return folder.relative_to(site).as_posix()
