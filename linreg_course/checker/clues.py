"""What can be told from a learner's code without running it."""

import ast
import dis
import re
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np
import pandas as pd

from .plain import numbers_in, plain
from .question import Function, Question

UNDEFINED = object()
ONE_PASS = (
    "Your `for` loop always ends during its first round. Is `return` inside the loop? Move it to "
    "the left, so that it comes after the loop."
)
OWN_DUMMIES = (
    "`get_dummies` makes columns only for the kinds that it sees, so two tables can get different "
    "columns. Take the list of columns from `train`, and use that list for the new rows too."
)
MATCHERS = {"reindex", "align", "concat", "Categorical", "CategoricalDtype"}


def names_used(function: Any) -> dict[str, Any]:
    """The names that a function uses, itself or through others; UNDEFINED if they have no value."""
    home = getattr(function, "__globals__", {})
    used: dict[str, Any] = {}
    waiting = [getattr(function, "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            new = {name: home.get(name, UNDEFINED) for name in code.co_names if name not in used}
            used |= new
            theirs = [
                f for f in new.values() if isinstance(f, FunctionType) and f.__globals__ is home
            ]
            waiting += [*code.co_consts, *(f.__code__ for f in theirs)]
    return used


def can_run_for_ever_in_c(answer: Any) -> bool:
    """Nothing can stop `sum(itertools.count())`, so code that has its parts is never changed."""
    names = names_used(answer)
    homes = [getattr(v, "__module__", None) or getattr(v, "__name__", "") for v in names.values()]
    return bool({"count", "cycle", "repeat"} & set(names)) and "itertools" in [*names, *homes]


def remark(question: Function, answer: Any) -> str:
    """Something in the code that would explain a wrong result."""
    if not isinstance(answer, FunctionType):
        return ""
    if any(_has_one_pass_loop(code) for code in _codes(answer.__code__)):
        return ONE_PASS
    names = names_used(answer)
    if "get_dummies" in names and not MATCHERS & set(names):
        return OWN_DUMMIES
    needless = _unused(question.reference.__code__)
    for place, name in _unused(answer.__code__).items():
        if place not in needless and place < len(question.parameters):
            return f"Your function never uses its argument `{name}`, but the result depends on it."
    return ""


def outside_table(answer: Any, train: pd.DataFrame) -> str:
    """The name of a table of measurements, made outside the function, that it reads.

    The training rows themselves do not count, and nor does one figure for each column.
    """
    harmless = {*train.index, *train.columns}
    for name, value in names_used(answer).items():
        if isinstance(value, pd.DataFrame | pd.Series) and set(value.index) <= harmless:
            continue
        numbers = (
            numbers_in(plain(value)) if isinstance(value, pd.Series | dict | np.ndarray) else []
        )
        if isinstance(value, pd.DataFrame) or not set(numbers) <= set(range(11)):  # or points
            return name
    return ""


def is_untouched(question: Function, answer: Any) -> bool:
    """Whether this is still the code that was given to fix, apart from comments and spaces."""
    if not (question.broken and isinstance(answer, FunctionType)):
        return False
    return _steps(answer.__code__) == _steps(question.variant(question.broken).__code__)


def last_cell(question: Question, answer: Any) -> str:
    """The notebook's last try at defining this answer."""
    notebook = vars(sys.modules["__main__"])
    name = getattr(answer, "__name__", question.name)
    if notebook.get(name, UNDEFINED) is not answer:
        return ""
    defines = re.compile(rf"^ *def +{name}\b" if callable(answer) else rf"^{name} *=(?!=)", re.M)
    return next(filter(defines.search, reversed(notebook.get("_ih", []))), "")  # IPython's history


def failed_cell(question: Question, answer: Any) -> str:
    """The syntax error in that cell, if it had one."""
    cell = last_cell(question, answer)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(cell, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return f"`{type(error).__name__}: {error.msg}` on line {error.lineno}"
    return ""


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _has_one_pass_loop(code: CodeType) -> bool:
    steps = list(dis.get_instructions(code))
    returns_to = {step.argval for step in steps if "BACKWARD" in step.opname}
    starts = [step.offset for step in steps if step.opname == "FOR_ITER"]
    return any(not returns_to & {start, start - 2} for start in starts)  # a long one has a prefix


def _unused(code: CodeType) -> dict[int, str]:
    read = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    arguments = code.co_varnames[: code.co_argcount]
    return {place: name for place, name in enumerate(arguments) if name not in read}


def _steps(code: CodeType) -> list[object]:
    """The names, numbers and operations in order. How a call is compiled varies with its cell."""
    return [
        "jump" if step.opcode in dis.hasjrel else step.argval
        for part in _codes(code)
        for step in dis.get_instructions(part)
        if step.arg is not None
        and step.opname != "EXTENDED_ARG"
        and not isinstance(step.argval, CodeType)
    ]
