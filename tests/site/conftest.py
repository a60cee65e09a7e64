"""One built site, on one local server, for a browser that can reach no other host.

LINREG_SITE names a site that is built already. Otherwise one is built, from the Pyodide in the
folder LINREG_PYODIDE or else from its makers.
"""

import importlib.util
import os
from pathlib import Path

import pytest

from tools import hosting

HERE = Path(__file__).parent
collect_ignore_glob = [] if importlib.util.find_spec("jupyterlite_core") else ["test_*.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(HERE):
            item.add_marker("site")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not (folder := os.getenv("LINREG_SITE")):
        from linreg_course.app.site.building import build

        pyodide = os.getenv("LINREG_PYODIDE")
        build(folder := tmp_path_factory.mktemp("site"), pyodide and Path(pyodide))
    with hosting.host(Path(folder).resolve()) as served:
        yield served


@pytest.fixture(scope="session")
def browser():
    with hosting.chromium() as started:
        yield started


@pytest.fixture
def context(browser):
    with hosting.visitor(browser) as made:
        yield made


@pytest.fixture
def page(context):
    return context.new_page()
