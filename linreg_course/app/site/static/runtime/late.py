"""Runs in the browser: unpack each library when it is first imported, and no sooner."""

import gc
import importlib
import importlib.machinery
import logging
import sys
import sysconfig
import types
from collections.abc import Callable
from typing import Any

FOLDER = sysconfig.get_path("purelib")


class Finder:
    """Python asks this last, when it has found a module nowhere else."""

    def __init__(self, libraries: dict[str, Any], unpack: Callable[[str, str], str]) -> None:
        self.homes = {module: name for name, one in libraries.items() for module in one["imports"]}
        self.unpack = unpack

    def find_spec(self, module: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if module not in self.homes or (module == "scipy" and _seaborn_is_starting()):
            return None
        if module == "scipy":
            self.add("openblas")
        self.add(self.homes[module])
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(module, [FOLDER])

    def add(self, library: str) -> None:
        if trouble := self.unpack(library, FOLDER):
            raise ImportError(trouble)


def _seaborn_is_starting() -> bool:
    """It tries scipy, which is 20 MB, and does without it. Its last line sets its version."""
    return "seaborn" in sys.modules and not hasattr(sys.modules["seaborn"], "__version__")


def install(libraries: dict[str, Any], unpack: Callable[[str, str], str]) -> None:
    sys.meta_path.append(Finder(libraries, unpack))
    gc.set_threshold(50_000)  # imports make many objects that last, and each search goes over them
    # IPython would load all of its interface for terminals, to offer this one function.
    sys.modules["IPython.terminal.embed"] = types.SimpleNamespace(embed=None)
    logging.getLogger("matplotlib.font_manager").addFilter(
        lambda record: "building the font cache" not in record.getMessage()
    )
