"""``runtime/``: the Python that the book and the lab share.

Each library is one zip, which ``static/runtime/late.py`` unpacks when it is first imported.
``contents.json`` lists them. A zip's name holds its digest, so no cache can serve an old one.
"""

import gzip
import hashlib
import importlib.metadata
import io
import json
import shutil
import sysconfig
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ..._support.locations import DATA
from . import pyodide

STATIC = Path(__file__).with_name("static")
PACKAGE = Path(__file__).parents[2]
EXTENSIONS = Path(sysconfig.get_path("data")) / "share/jupyter/labextensions"
KERNEL = "@jupyterlite/pyodide-kernel-extension"

# Pure Python, and so copied from this environment. The widgets then match the lab's JavaScript.
BORROWED = [
    "anywidget", "beautifulsoup4", "comm", "et_xmlfile", "ipywidgets", "jinja2", "lazy_loader",
    "markupsafe", "openpyxl", "psygnal", "seaborn", "soupsieve", "typing_extensions",
]  # fmt: skip
# No first lesson uses these. All the others are downloaded at the start, side by side.
LATE = {
    "beautifulsoup4", "et_xmlfile", "fonttools", "jinja2", "joblib", "markupsafe", "openblas",
    "openpyxl", "prompt_toolkit", "scikit_learn", "scipy", "soupsieve", "threadpoolctl", "wcwidth",
}  # fmt: skip


def write(site: Path, source: Path | None) -> None:
    """``source`` is a folder that holds Pyodide. Without one, it is downloaded."""
    folder = site / "runtime"
    shutil.copytree(STATIC / "runtime", folder, ignore=shutil.ignore_patterns("__pycache__"))
    theirs = {name: pyodide.read(name, source) for name in pyodide.CHECKSUMS}

    core = folder / f"pyodide-{pyodide.VERSION}"
    core.mkdir()
    (core / "pyodide.js").write_bytes(theirs.pop("pyodide.mjs"))  # some hosts do not know ".mjs"
    (core / "pyodide.asm.js").write_bytes(theirs.pop("pyodide.asm.js"))
    lock = {"info": {"version": pyodide.VERSION}, "packages": {}}  # late.py does that work
    (core / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")

    def stored(name: str, content: bytes, suffix: str) -> dict[str, object]:
        file = f"{name}-{hashlib.sha256(content).hexdigest()[:12]}{suffix}"
        (folder / file).write_bytes(content)
        return {"file": file, "size": len(content)}

    # A plain file server compresses nothing, so we do. Some would unpack a ".gz" on the way.
    wasm = gzip.compress(theirs.pop("pyodide.asm.wasm"), compresslevel=6, mtime=0)
    contents = {
        "core": f"{core.name}/",
        "wasm": stored("python", wasm, ".bin"),
        "stdlib": stored("stdlib", theirs.pop("python_stdlib.zip"), ".zip"),
        "libraries": {
            name: stored(name, archive, ".zip") | {"late": name in LATE, "imports": _tops(archive)}
            for name, archive in _libraries(theirs)
        },
    }
    (folder / "contents.json").write_text(json.dumps(contents, indent=1), encoding="utf-8")


def _libraries(theirs: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for file, archive in theirs.items():
        yield file.partition("-")[0], archive
    for name in ["ipykernel", "pyodide_kernel"]:
        (wheel,) = (EXTENSIONS / KERNEL / "static/pypi").glob(f"{name}-*.whl")
        yield name, wheel.read_bytes()
    for name in BORROWED:
        files = importlib.metadata.files(name) or []
        yield name, _zipped({file.as_posix(): Path(file.locate()) for file in files})

    course = {f"linreg_course/{p.relative_to(PACKAGE).as_posix()}": p for p in PACKAGE.rglob("*")}
    unused = ("linreg_course/bundled/", "linreg_course/app/site/")
    course = {name: path for name, path in course.items() if not name.startswith(unused)}
    data = {f"linreg_course/bundled/data/{path.name}": path for path in DATA.iterdir()}
    yield "linreg_course", _zipped(course | data | {"filelock.py": STATIC / "lock.py"})


def _zipped(files: dict[str, Path]) -> bytes:
    """The same bytes on every build, with nothing that belongs to this computer."""
    local = (".pyc", ".so", ".pyd", "/RECORD", "/INSTALLER", "/REQUESTED", "/direct_url.json")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, path in sorted(files.items()):
            if path.is_file() and not name.startswith("..") and not name.endswith(local):
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _tops(archive: bytes) -> list[str]:
    """The names that can be imported from a zip."""
    firsts = {name.partition("/")[0] for name in zipfile.ZipFile(io.BytesIO(archive)).namelist()}
    return sorted({name.partition(".")[0] for name in firsts if "-" not in name.partition(".")[0]})
