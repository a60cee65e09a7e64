"""Runs in the browser: start JupyterLite's kernel, and adjust it."""

import importlib
import sys
from types import SimpleNamespace
from typing import Any

from pyodide_kernel import ipython_shell as shell
from pyodide_kernel.jsonutil import json_clean

shell.Completer.use_jedi = False  # it is large, and slow to start
sys.path.append(sys.path.pop(sys.path.index("")))  # to look in the work folder is slow: do it last
publish = shell.display_pub.publish


def load(library: str) -> None:
    with shell.builtin_trap:  # as in a cell, or pandas would lay its tables out for a terminal
        importlib.import_module(library)


def publish_as_json(data: Any, *more: Any, **options: Any) -> None:
    """``display`` may be given a picture as bytes. Other kernels encode them, and so must this."""
    publish(json_clean(data), *more, **options)


shell.display_pub.publish = publish_as_json


async def no_installing(_arguments: list[str]) -> str:
    return 'print("Nothing can be installed in this lab. It has all that the course uses.")\n'


# The kernel configures piplite, and hands it each "%pip". The real one would ask other hosts.
piplite = SimpleNamespace(piplite=SimpleNamespace(), get_transformed_code=no_installing)
piplite.cli = piplite
sys.modules |= dict.fromkeys(["piplite", "piplite.piplite", "piplite.cli"], piplite)
