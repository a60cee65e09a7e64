"""Imports run one way, and nothing heavy is loaded before it is needed."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Anything not listed is mathematics or plumbing, at the bottom.
LAYERS = {
    "plots": 1,
    "diagnosis": 2,
    "experiments": 3,
    "exercises": 3,
    "analysis": 4,
    "classroom": 4,
    "cli": 5,
    "__main__": 6,
}
DRAWING = {"matplotlib", "seaborn", "ipywidgets", "anywidget", "IPython"}


def imports(path):
    """The top-level libraries, and the parts of this package, that a file imports."""
    depth = len(path.relative_to(ROOT).parts) - 1
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom) and getattr(node, "level", 0) in (
            0,
            depth,
        ):
            module = getattr(node, "module", None)
            yield from (name.split(".")[0] for name in ([module] if module else aliases(node)))


def aliases(node):
    return [alias.name for alias in node.names]


def test_imports_run_one_way():
    for path in (ROOT / "linreg_course").rglob("*.py"):
        layer = LAYERS.get(path.relative_to(ROOT).parts[1].removesuffix(".py"), 0)
        for name in imports(path):
            assert LAYERS.get(name, name in DRAWING) <= layer, f"{path} imports {name}"
            assert name != "statsmodels", path


def test_fitting_loads_no_heavy_library():
    code = "import sys, linreg_course as lc; lc.fit_ols([1, 2], [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pandas" in loaded and not (DRAWING | {"sklearn", "scipy"}) & set(loaded)


def test_conda_and_the_pins_cover_every_dependency():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = (ROOT / "environment.yml").read_text().replace("-base>", ">")
    pins = (ROOT / "constraints.txt").read_text()
    for requirement in wanted:
        name = re.split("[>;]", requirement)[0]
        assert f"\n{name}==" in pins
        assert f"- {requirement}" in conda or "sys_platform" in requirement  # left to pip
    assert "://" not in pins
