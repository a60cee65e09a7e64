"""A real JupyterLab and a real Chromium, for the browser tests and the benchmarks."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome", "chrome"])), None)
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path


@contextlib.contextmanager
def serve(
    folder: Path, theme: str = "Light", program: Sequence[str] = ("-m", "linreg_course")
) -> Iterator[Server]:
    """Run ``linreg-course lab`` on ``folder``, apart from the user's own Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home = Path(name)
        settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "themes.jupyterlab-settings").write_text(f'{{"theme": "JupyterLab {theme}"}}')
        command = [*program, "lab", str(folder), "--no-browser", "--expose-app-in-browser"]
        private = {"JUPYTER_CONFIG_DIR": name, "JUPYTER_RUNTIME_DIR": name}
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, *command], env=os.environ | private, stdout=log, stderr=log
            )
        try:
            yield _when_ready(home, process, folder)
        finally:
            process.terminate()
            process.wait()


def _when_ready(home: Path, process: subprocess.Popen[bytes], folder: Path) -> Server:
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(StopIteration, ValueError, OSError):
            info = json.loads(next(home.glob("jpserver-*.json")).read_bytes())
            DIRECT.open(info["url"] + "api").close()
            return Server(info["url"], info["token"], folder)
        time.sleep(0.02)
    raise RuntimeError("JupyterLab did not start:\n" + (home / "log").read_text(errors="replace"))


@contextlib.contextmanager
def browser(width: int = 1280, height: int = 800) -> Iterator[Page]:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(120_000)
        yield page
        chromium.close()


def open_notebook(page: Page, server: Server, name: str, run: bool = True) -> None:
    """Show one notebook and, with ``run``, wait until all its cells have run."""
    page.goto(f"{server.url}lab/tree/{name}?reset&token={server.token}")
    page.wait_for_function(
        """name => {
            const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path === name && panel.context.isReady
                && panel.sessionContext.session?.kernel?.status === "idle";
        }""",
        arg=name,
    )
    if run:
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def open_cells(page: Page, server: Server, name: str, cells: list[str]) -> None:
    """Make a notebook of these code cells, and run it."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    code = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), server.folder / name)
    open_notebook(page, server, name)


def save_and_close(page: Page) -> None:
    page.evaluate(
        """async () => {
            const panel = jupyterapp.shell.currentWidget;
            await panel.context.save();
            await panel.sessionContext.shutdown();
        }"""
    )
