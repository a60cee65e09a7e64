"""Each notebook runs in the lab, and prints the numbers that it printed on a usual Python.

To start Python takes longer than most notebooks do, so they take turns in one.
"""

import json
import re

import pytest

from linreg_course._support.locations import NOTEBOOKS
from linreg_course.app.site.lab import notebooks
from tools import hosting

# A solved set has every cell of its exercises, with the answers filled in.
SOLVED = {name: NOTEBOOKS / name.replace("exercises/", "solutions/") for name in notebooks()}
NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:\.\d+)?(?:e[-+]\d+)?")  # but not the 64 of int64
AFRESH = """
%reset -f
import gc, os, pathlib, sys
pathlib.Path("/drive/.linreg-course/progress.json").unlink(missing_ok=True)
os.chdir("/drive/{folder}")
if tutor := sys.modules.get("linreg_course.checker.tutor"):
    tutor._answers.clear()
gc.collect()
%reset -f
"""


@pytest.fixture(scope="module")
def lab(browser, site):
    with hosting.visitor(browser) as context:
        hosting.open_in_lab(page := context.new_page(), site.url, "glossary.ipynb")
        yield page


def numbers(cell):
    """Rounded, since the last digits of a long number may depend on the processor."""
    parts = (
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell["outputs"]
    )
    found = NUMBER.findall(" ".join("".join(part) for part in parts))
    return [round(float(f"{float(number):.9g}"), 9) for number in found]


@pytest.mark.parametrize("name", SOLVED)
def test_it_runs_and_prints_the_same_numbers(lab, name):
    stored = json.loads(SOLVED[name].read_bytes())["cells"]
    stored = [cell for cell in stored if cell["cell_type"] == "code"]
    hosting.run_in_lab(lab, AFRESH.format(folder=name.rpartition("/")[0]))
    ran = hosting.run_cells(lab, hosting.code_cells(*("".join(c["source"]) for c in stored), ""))

    outputs = [output for cell in ran for output in cell["outputs"]]
    assert [out["evalue"] for out in outputs if out["output_type"] == "error"] == []
    assert [out["text"] for out in outputs if out.get("name") == "stderr"] == []
    pictures = [out["data"]["image/png"] for out in outputs if "image/png" in out.get("data", {})]
    assert all(picture.startswith("iVBOR") for picture in pictures)  # how a PNG starts, in base64
    different = [
        (here["source"], numbers(here), numbers(there))
        for here, there in zip(ran, stored, strict=False)
        if numbers(here) != numbers(there)
        and "lc.progress()" not in here["source"]  # the stored map is that of no learner
    ]
    assert different == []
