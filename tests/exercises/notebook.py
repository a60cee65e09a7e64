"""A notebook in which the questions before a given one have been answered rightly."""

from IPython.core.compilerop import CachingCompiler

import linreg_course as lc
from linreg_course.checker.cells import IMPORTS
from linreg_course.checker.sheet import find, sheet_for


def run(code, names):
    exec(compile(code, CachingCompiler().cache(code), "exec"), names)


def checked(question_id, code, seed=0):
    """What ``lc.check`` says after ``code`` has run in the question's cell."""
    question, names = find(question_id), {"__name__": "__main__"}
    sheet = sheet_for(question.lesson)
    earlier = sheet.declared[: sheet.declared.index(question)]
    setup = sheet.setup if "train" in code or "train" not in sheet.setup else ""
    run("\n".join([IMPORTS, setup, *(other.solution for other in earlier)]), names)
    run(code, names)
    return lc.check(question_id, names[question.name], seed)
