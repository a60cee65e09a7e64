"""``lite/``: JupyterLite, with the notebooks of a work folder and the scripts in ``static/lab``."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from ..._support.locations import NOTEBOOKS, STATE
from ..._support.markup import HAS_STILL, WIDGET
from .. import keep_stills
from ..backup import STAMP, edition
from ..lab import FIRST_LESSON
from ..workfolder import CONTENTS
from .runtime import EXTENSIONS, KERNEL, STATIC

USUAL = Path(__file__).parents[1] / "lab_settings"  # those of "linreg-course lab"
# The kernel installs none of these if it is told that they are there. runtime/ brings what it uses.
KERNEL_NEEDS = "micropip piplite ssl sqlite3 ipykernel comm pyodide_kernel jedi ipython"


def notebooks(source: Path = NOTEBOOKS) -> dict[str, Path]:
    """What the lab holds, by the name that opens it: ``lite/lab/index.html?path=NAME``."""
    paths = sorted(path for pattern in CONTENTS for path in source.glob(pattern))
    return {path.relative_to(source).as_posix(): path for path in paths}


def write(site: Path, source: Path = NOTEBOOKS) -> None:
    lite = site / "lite"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        editions = {
            name: _stamp(path, scratch / "files" / name) for name, path in notebooks(source).items()
        }
        _run_jupyterlite(scratch, lite)

    stills = {"widget": WIDGET, "hasStill": HAS_STILL}
    stills |= {"state": keep_stills.STATE, "note": keep_stills.NOTE}
    settings = {"editions": editions, "stamp": STAMP, "records": STATE, "firstLesson": FIRST_LESSON}
    _write_json(lite / "extensions/course/settings.json", settings | stills)
    worker = lite / "service-worker.js"
    worker.write_bytes((STATIC / "service-worker.js").read_bytes() + worker.read_bytes())
    page = lite / "lab/index.html"
    page.write_bytes(page.read_bytes().replace(b"Loading JupyterLite...", b"Opening the lab..."))


def _stamp(original: Path, copy: Path) -> str:
    """Copy a notebook, with the digest by which ``editions.js`` knows if it was edited."""
    notebook = json.loads(content := original.read_bytes())
    notebook["metadata"][STAMP] = edition(content)
    _write_json(copy, notebook)
    return notebook["metadata"][STAMP]


def _run_jupyterlite(scratch: Path, lite: Path) -> None:
    for name in [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]:
        shutil.copytree(EXTENSIONS / name, scratch / "extensions" / name)
    shutil.copytree(STATIC / "lab", scratch / "extensions/course")
    extensions = [str(path.parent) for path in scratch.glob("extensions/**/package.json")]
    _write_json(scratch / "jupyter-lite.json", {"jupyter-config-data": _page_config()})
    options = {
        "apps": ["lab"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,  # other extensions that happen to be installed
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(lite),
    }
    _write_json(scratch / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=scratch, capture_output=True)
    if done.returncode != 0:
        log = (done.stdout + done.stderr).decode(errors="replace")
        raise ValueError(f"JupyterLite could not build the lab:\n{log[-2000:]}")


def _page_config() -> dict[str, Any]:
    overrides = json.loads((USUAL / "overrides.json").read_bytes())
    # Each open notebook has a Python of its own, which takes a lot of memory.
    overrides["@jupyterlab/notebook-extension:tracker"] = {"kernelShutdown": True}
    overrides["@jupyterlab/docmanager-extension:plugin"] = {"autosaveInterval": 2}
    overrides["@jupyterlab/apputils-extension:themes"] = {"adaptive-theme": True}
    kernel = {
        "pyodideUrl": "./extensions/course/kernel.js",
        "loadPyodideOptions": {"packages": KERNEL_NEEDS.split()},
    }
    disabled = json.loads((USUAL / "page_config.json").read_bytes())["disabledExtensions"]
    return {
        "appName": "Linear regression lab",
        "exposeAppInBrowser": True,
        "disabledExtensions": list(disabled),
        "settingsOverrides": overrides,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }


def _write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
