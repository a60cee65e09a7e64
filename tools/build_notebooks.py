"""Build the notebooks from their sources, run them, and store them with their outputs.

python tools/build_notebooks.py                 every notebook
python tools/build_notebooks.py 03 solutions/04 those whose paths start so
python tools/build_notebooks.py --figures DIR   also save each figure, to look at
python tools/build_notebooks.py --check         change nothing; fail if one has drifted
"""

import argparse
import base64
import re
import sys
import time
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from linreg_course._support.assembly import METADATA, assemble
from linreg_course._support.markup import WIDGET
from linreg_course.checker.cells import cells
from linreg_course.checker.sheet import all_sheets

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
FOR_RUFF = re.compile(r"  # (fmt: skip|noqa.*)")  # these would puzzle a learner
KERNEL = Config({"KernelManager": {"transport_encryption": "auto"}})


def planned(folder: Path = NOTEBOOKS) -> dict[Path, NotebookNode]:
    """Every notebook that the sources describe, not yet run, by the path that it belongs at."""
    notebooks = {}
    for source in sorted((folder / "sources").glob("*.py")):
        read = jupytext.reads(
            FOR_RUFF.sub("", source.read_text(encoding="utf-8")), fmt="py:percent"
        )
        parts = [(cell.cell_type == "markdown", cell.source) for cell in read.cells]
        notebooks[folder / f"{source.stem}.ipynb"] = assemble(parts)
    for sheet in all_sheets():
        for kind in ["exercises", "solutions"] if sheet.intro else []:
            parts = [(c.is_text, c.source) for c in cells(sheet, kind == "solutions")]
            notebooks[folder / kind / f"{sheet.stem}.ipynb"] = assemble(parts)
    return notebooks


def run(notebook: NotebookNode, path: Path) -> None:
    NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        config=KERNEL,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"{path.name} gave a warning:\n{cell.source}\n\n{output.text}")
            output.get("data", {}).pop(WIDGET, None)  # it would die with this kernel


def drifted(folder: Path = NOTEBOOKS) -> list[Path]:
    """Notebooks that are missing, have no source, or differ from it. nbval checks the outputs."""

    def outline(notebook: NotebookNode) -> object:
        return notebook.metadata, [
            (c.id, c.cell_type, c.source, c.metadata) for c in notebook.cells
        ]

    wanted = {path: outline(notebook) for path, notebook in planned(folder).items()}
    paths = [path for path in folder.rglob("*.ipynb") if path.parent.name != ".ipynb_checkpoints"]
    stored = {path: outline(nbformat.read(path, as_version=4)) for path in paths}
    return sorted(path for path in wanted | stored if wanted.get(path) != stored.get(path))


def save_figures(notebook: NotebookNode, stem: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    outputs = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    for number, data in enumerate((data for data in outputs if "image/png" in data), start=1):
        (folder / f"{stem}_{number:02}.png").write_bytes(base64.b64decode(data["image/png"]))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--figures", type=Path, metavar="DIR")
    options = parser.parse_args()
    if options.check:
        stale = drifted()
        for path in stale:
            print(f"{path.relative_to(NOTEBOOKS)} does not match its source. Build it again.")
        return int(bool(stale))

    chosen = {
        path: notebook
        for path, notebook in planned().items()
        if path.relative_to(NOTEBOOKS).as_posix().startswith(tuple(options.names))
    }
    if not chosen:
        parser.error("no notebook's name starts with " + " or ".join(options.names))
    for path, notebook in chosen.items():
        began = time.perf_counter()
        path.parent.mkdir(exist_ok=True)
        run(notebook, path)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        seconds, size = time.perf_counter() - began, path.stat().st_size // 1000
        print(f"{path.relative_to(NOTEBOOKS)}: {seconds:.1f} s, {size} kB")
        if options.figures:
            save_figures(notebook, f"{path.parent.name}_{path.stem}", options.figures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
