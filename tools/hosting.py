"""A plain file server for the site, and a Chromium that can reach nothing else."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from .live import CHROMIUM

SUBFOLDER = "/some/where/"
LOCAL = ("http://127.0.0.1:", "blob:", "data:")
ALONE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@dataclass
class Site:
    folder: Path  # a test may change this, to publish a new version
    url: str = ""
    sent: list[tuple[str, int, int]] = field(default_factory=list)  # path, status and bytes


@contextlib.contextmanager
def host(folder: Path) -> Iterator[Site]:
    """Serve ``folder`` with no compression, at ``SUBFOLDER`` and any other two-part subfolder."""
    site = Site(folder)

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def translate_path(self, path: str) -> str:
            self.directory = str(site.folder)
            parts = path.split("/", 3)
            return super().translate_path("/" + parts[3] if len(parts) == 4 else "/no such file")

        def log_request(self, code: Any = "-", size: Any = "-") -> None:
            file = Path(self.translate_path(self.path))
            size = file.stat().st_size if code == 200 and file.is_file() else 0
            site.sent.append((self.path, int(code), size))

        def log_message(self, *_: Any) -> None:
            pass

        def handle(self) -> None:
            with contextlib.suppress(ConnectionError):  # the page was closed
                super().handle()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}{SUBFOLDER}"
        threading.Thread(target=functools.partial(server.serve_forever, 0.05), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=ALONE)
        yield browser
        browser.close()


@contextlib.contextmanager
def visitor(
    browser: Browser, profile: Path | None = None, **options: Any
) -> Iterator[BrowserContext]:
    """It is an error to ask for another host. A ``profile`` folder outlives its own Chromium."""
    options = {"viewport": {"width": 1280, "height": 800}} | options
    if profile:
        context = browser.browser_type.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=ALONE, **options
        )
    else:
        context = browser.new_context(**options)
    asked: list[str] = []
    with context:
        context.set_default_timeout(180_000)
        context.on("request", lambda request: asked.append(request.url))
        yield context
    if others := [url for url in asked if not url.startswith(LOCAL)]:
        raise AssertionError(f"The site asked other hosts for {others}")


def open_in_lab(page: Page, url: str, name: str) -> None:
    """Show a notebook of the site at ``url``. Its Python may still be starting."""
    page.goto(f"{url}lite/lab/index.html?path={name}")
    wait_for_notebook(page, name)


def wait_for_notebook(page: Page, name: str) -> None:
    page.wait_for_function(
        """name => {
            const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path === name && panel.context.isReady
                && panel.sessionContext.session?.kernel;
        }""",
        arg=name,
        polling=100,
    )


def run_in_lab(page: Page, code: str) -> str:
    """What some code prints in the Python of the notebook that is showing."""
    return page.evaluate(
        """async code => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const request = kernel.requestExecute({ code });
            let printed = "";
            request.onIOPub = ({ content }) => void (printed += content.text ?? "");
            const { content } = await request.done;
            if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
            return printed;
        }""",
        code,
    )


def run_cells(page: Page, cells: list[dict[str, Any]] | None = None) -> list[dict[str, Any]]:
    """Run the notebook that is showing, or first give it these cells. Returns them as they end."""
    return page.evaluate(
        """async cells => {
            const { model } = jupyterapp.shell.currentWidget;
            if (cells) model.fromJSON({ ...model.toJSON(), cells });
            const late = new Promise((_, fail) => setTimeout(fail, 600_000, "No end came."));
            await Promise.race([jupyterapp.commands.execute("notebook:run-all-cells"), late]);
            return model.toJSON().cells;
        }""",
        cells,
    )


def code_cells(*sources: str) -> list[dict[str, Any]]:
    return [dict(nbformat.v4.new_code_cell(source)) for source in sources]
