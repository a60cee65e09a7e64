"""Stands for the course in ``.venv``, and loads the real package from the checkout above it.

``start.py`` copies this file to ``site-packages/linreg_course/__init__.py``, in place of the
``.pth`` file that pip leaves. On a Mac, iCloud marks such a file as hidden, and Python then
skips it.
"""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

spec = spec_from_file_location(__name__, Path(sys.prefix).parent / __name__ / "__init__.py")
assert spec and spec.loader
sys.modules[__name__] = package = module_from_spec(spec)
spec.loader.exec_module(package)
