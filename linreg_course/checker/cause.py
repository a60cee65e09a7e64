"""From what an answer gave, to what in the learner's own code or calculation gave it.

Results that match a known mistake are only a guess at the cause. So we compare the learner's steps
with the solution's, and change them, and say no more than those trials have shown.
"""

import ast
import copy
import inspect
import math
import textwrap
from dataclasses import replace
from typing import Any

from .calling import guarded
from .clues import can_run_for_ever_in_c
from .errors import explain
from .inquiry import Inquiry, functions_in
from .judge import OWN_WORK, SAME_RESULTS, wrong_number
from .plain import as_expected, same
from .question import Function, Number
from .result import Result
from .steps import Working

SUMS = "sqrt exp log log10 log2 abs sum mean median round int len min max array std var pow square"


def in_function(question: Function, answer: Any, result: Result, seed: int) -> Result:
    listed = result.evidence.endswith(SAME_RESULTS)
    with guarded():  # code that we cannot read or copy keeps the verdict that it has
        unsure = listed or result.unlisted or result.mistake == OWN_WORK
        if unsure and not can_run_for_ever_in_c(answer):
            cases = [*question.cases(seed), *[*question.cases(seed + 1)][len(question.examples) :]]
            right = [as_expected(question.reference(*copy.deepcopy(case))) for case in cases]
            source = textwrap.dedent(inspect.getsource(answer))
            inquiry = Inquiry(
                source,
                answer.__globals__,
                Working(question.solution, question.reference.__globals__, cases),
                cases,
                lambda case, got: same(got, right[case], question.any_order),
            )
            if result.mistake == OWN_WORK:
                fix = inquiry.small_change()
                also = f" Its results are wrong too. {fix.advice()}" if fix else ""
                return replace(result, mistake=OWN_WORK + also)
            evidence = result.evidence.removesuffix(SAME_RESULTS)
            support = inquiry.support(question, result.mistake) if listed else None
            if support == "confirmed":
                return replace(result, evidence=evidence)
            fix, raised = inquiry.small_change(), not listed and "function raised `" in evidence
            if fix and support != "possible" and not raised:  # this says more than their pattern
                return replace(result, evidence=evidence, mistake=fix.advice())
            if support == "possible":  # two explanations could disagree, so add only a place
                more = fix.place() if fix else ""
            else:
                explained = raised and bool(result.mistake)
                more = fix.advice() if fix else inquiry.wrong_value(must_have_run=explained)
            return replace(result, mistake=f"{result.mistake} {more}".strip())
    return result


def in_calculation(question: Number, code: str, given: float, result: Result) -> Result:
    """``code`` holds the assignments that gave the learner's number, and perhaps other lines."""
    if result.mistake in question.mistakes:
        return result  # a second explanation could disagree with it
    with guarded():
        lines = [line for line in ast.parse(code).body if _is_arithmetic(line)]
        body = textwrap.indent(ast.unparse(ast.Module(lines, [])), "    ")
        inquiry = Inquiry(
            f"def answer():\n{body}\n    return {question.name}",
            {"math": math},
            Working(f"def answer(): return {question.working}", question.names, [()]),
            [()],
            lambda _, got: same(got, question.value),
        )
        if inquiry.theirs.worked_out and same(inquiry.theirs.results[0], given):
            if "^" in body:
                return replace(wrong_number(question, given), mistake=explain("bitwise_xor"))
            found = inquiry.small_change()
            if fix := found.advice("your calculation") if found else inquiry.wrong_value():
                return replace(wrong_number(question, given), mistake=fix)
            # A pattern in one number is chance, unless the last step starts from right values.
            sound = inquiry.theirs.last_inputs <= set(inquiry.ours.signatures.values())
            if not sound:
                return replace(result, mistake="")
    return result


def _is_arithmetic(line: ast.stmt) -> bool:
    """Only such lines are safe to run again."""
    return isinstance(line, ast.Assign) and functions_in(ast.unparse(line)) <= set(SUMS.split())
