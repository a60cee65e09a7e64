"""After nbval has run a notebook, run each Python block of its text too, as if pasted at the end.

That needs no second run of the lesson. The blocks run in an empty folder, but for `my_file.csv`.
So does the solution to each line of code that a lesson asks for, which must then be found correct.
"""

import os
import re
import tempfile

import pytest
from nbval.plugin import IPyNbFile

# Each worker has a core. A pool of threads in each would only make them wait for one another.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

MY_FILE = "x,my target\n" + "".join(f"{x},{3 * x + x * x % 7}\n" for x in [*range(30)] * 2)
SOLVED = """\
from linreg_course.checker import sheet as _sheet, tutor as _tutor
exec((_question := _sheet.find({!r})).solution)
assert _tutor.mark(_question, globals()[_question.name], 0).status == "correct"
"""


class OfferedCode(pytest.Item):
    def __init__(self, *, code, **rest):
        super().__init__(**rest)
        self.code = code

    def runtest(self):
        errors = []

        def note(message):  # `interact` shows an error without raising it
            if message["msg_type"] == "error":
                errors.append("{ename}: {evalue}".format(**message["content"]))

        def run(code):
            self.parent.kernel.kc.execute_interactive(code, output_hook=note, timeout=600)

        with tempfile.TemporaryDirectory() as folder:
            with open(f"{folder}/my_file.csv", "w", encoding="utf-8") as file:
                file.write(MY_FILE)
            run(f"__import__('os').chdir({folder!r})")
            run(self.code)
            run(f"__import__('os').chdir({str(self.path.parent)!r})")
        if errors:
            pytest.fail("\n".join([self.code, *errors]), pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        text = "\n".join(c.source for c in collector.nb.cells if c.cell_type == "markdown")
        for number, code in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```", text), start=1):
            name = f"Code in the text {number}"
            report.result.append(OfferedCode.from_parent(collector, name=name, code=code))
        code = "\n".join(cell.source for cell in collector.nb.cells if cell.cell_type == "code")
        is_lesson = collector.path.parent.name == "notebooks"
        for name in re.findall(r'(?m)^lc\.check\("([\w.]+)"', code) if is_lesson else []:
            item = OfferedCode.from_parent(collector, name=name, code=SOLVED.format(name))
            report.result.append(item)
    return report
