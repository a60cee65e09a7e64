"""Building the site, and putting it in a folder without harming what else is there."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from ..._support.safe_writing import write_whole
from . import book, elsewhere, lab, runtime

LEDGER = ".linreg-course-site.json"  # a digest of each file that we put in the folder


def build(folder: Path, pyodide: Path | None = None, repository: str | None = None) -> None:
    """``pyodide`` is a folder to take Pyodide from. ``repository`` adds Colab and Binder."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder.")
    links = elsewhere.Repository.at(repository) if repository else None
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        runtime.write(site, pyodide)
        lab.write(site)
        book.write(site, links)
        if links:
            elsewhere.write(site, links)
        (site / ".nojekyll").touch()  # or GitHub Pages drops the names that start with "_"
        install(site, folder)


def install(site: Path, folder: Path) -> None:
    """Replace an earlier site in ``folder``. A file that we did not write is never touched."""
    ledger = folder / LEDGER
    before = json.loads(ledger.read_bytes()) if ledger.exists() else {}
    files = (path for path in site.rglob("*") if path.is_file())
    new = {path.relative_to(site).as_posix(): _digest(path) for path in files}
    found = {name: _digest(folder / name) for name in {*before, *new} if (folder / name).exists()}
    ours = {name for name in found if found[name] in [*before.get(name, []), new.get(name)]}

    parents = {parent for name in new for parent in Path(name).parents}
    blocked = {str(parent) for parent in parents if (folder / parent).is_file()}
    if in_the_way := sorted(blocked | (new.keys() & found.keys() - ours)):
        raise ValueError(
            f"The site would replace files of your own in {folder}: {', '.join(in_the_way[:5])}. "
            "Nothing was changed. Move them, or name another folder."
        )
    # If we are stopped halfway, the next build must know both versions as ours.
    both = {name: [*before.get(name, []), new.get(name, "none")] for name in {*before, *new}}
    write_whole(ledger, json.dumps(both).encode())
    for name in new:
        if found.get(name) != new[name]:  # a file that keeps its date stays in browsers' caches
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(site / name, draft := folder / f"{LEDGER}.part")
            draft.replace(folder / name)
    for name in ours - new.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink()
    write_whole(ledger, json.dumps({name: [new[name]] for name in sorted(new)}).encode())


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "a folder"
