"""A notebook in which the questions before a given one have been answered rightly.

``python -m tests.exercises.notebook FILE`` prints the reply to each answer in a file like those in
``blind/``. With ``--unlisted``, the questions' own lists of mistakes are switched off.
"""

import contextlib
import json
import sys
import tempfile
import time
from pathlib import Path
from types import ModuleType

from IPython.core.compilerop import CachingCompiler

import linreg_course as lc
from linreg_course.checker.cells import IMPORTS
from linreg_course.checker.sheet import find, sheet_for


def run(code, names):
    exec(compile(code, CachingCompiler().cache(code), "exec"), names)


def checked(question_id, code, seed=0):
    """What ``lc.check`` says after ``code`` has run in the question's cell."""
    question, notebook = find(question_id), ModuleType("__main__")
    sheet, names = sheet_for(question.lesson), vars(notebook)
    earlier = sheet.declared[: sheet.declared.index(question)]
    setup = sheet.setup if "train" in code or "train" not in sheet.setup else ""
    solutions = [other.solution for other in earlier if hasattr(other, "reference")]
    run("\n".join([IMPORTS, setup, *solutions]), names)
    names["_ih"] = [code]  # where IPython keeps the cells that have run
    run(code, names)
    before, sys.modules["__main__"] = sys.modules["__main__"], notebook
    try:
        return lc.check(question_id, names[question.name], seed)
    finally:
        sys.modules["__main__"] = before


def main(path, *options):
    answers = json.loads(Path(path).read_bytes())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # for the progress file
        for number, answer in enumerate(answers):
            if "--unlisted" in options:
                getattr(find(answer["id"]), "mistakes", {}).clear()
            began = time.process_time()
            reply = checked(answer["id"], answer["code"]).message
            print(
                f"#{number} {answer['id']} ({time.process_time() - began:.2f} s)\n{answer['code']}"
            )
            print(f"WRITER: {answer['verdict']}. {answer.get('mistake', '')}\nREPLY: {reply}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
