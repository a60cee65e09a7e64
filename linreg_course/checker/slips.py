"""Which one slip in the working of a number would give the learner's number."""

import ast
import contextlib
import warnings
from collections.abc import Iterator

from .question import Number
from .repair import spliced
from .steps import compiled

EARLY = "it stops before its last step"
OPERATIONS = {
    ast.Add: ("+", "an addition"),
    ast.Sub: ("-", "a subtraction"),
    ast.Mult: ("*", "a multiplication"),
    ast.Div: ("/", "a division"),
    ast.Pow: ("**", "a power"),
}


def slip_of_working(question: Number, got: float) -> str:
    """Where slips of several kinds give that number, it tells us nothing."""
    source = f"def answer(): return {' '.join(question.working.split())}"
    if got in [getattr(node, "value", None) for node in ast.walk(ast.parse(source))]:
        return ""  # a number that was given: almost any slip could leave it standing
    gaps = []
    for node, text, slip in _slips(ast.parse(source)):
        with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
            value = compiled(ast.parse(spliced(source, (node, text, ""))), question.names)()
            if (gap := abs(value - got)) <= min(question.within, 0.002 * abs(got)):
                gaps.append((round(gap, 9), slip))
    found = {slip for gap, slip in gaps if gap == min(gaps)[0]}
    if EARLY in found and len(found) > 1:
        found = found - {EARLY} if len(found) == 2 else {EARLY}
    return f"The right calculation gives your number if {found.pop()}." if len(found) == 1 else ""


def _slips(tree: ast.AST) -> Iterator[tuple[ast.AST, str, str]]:
    whole = next(node.value for node in ast.walk(tree) if isinstance(node, ast.Return))
    for node in ast.walk(tree):
        if whole and isinstance(node, ast.BinOp | ast.Call):
            yield whole, ast.unparse(node), EARLY
        if isinstance(node, ast.BinOp) and type(node.op) in OPERATIONS:
            sign, name = OPERATIONS[type(node.op)]
            a, b = (f"({ast.unparse(side)})" for side in (node.left, node.right))
            yield from ((node, side, f"{name} is left out") for side in (a, b))
            if sign in "-/":
                yield node, f"{b} {sign} {a}", f"the two sides of {name} change places"
            for text in (f"{a[1:-1]} {sign} {b}", f"{a} {sign} {b[1:-1]}"):
                yield node, text, "a pair of brackets is left out"
        elif isinstance(node, ast.Call) and node.args:
            yield node, ast.unparse(node.args[0]), f"`{ast.unparse(node.func)}` is left out"
        elif isinstance(node, ast.UnaryOp):
            yield node, ast.unparse(node.operand), "a minus sign is lost"
        elif isinstance(node, ast.Constant):
            for change in ("* 1000", "/ 1000"):
                yield node, f"{node.value!r} {change}", "one of its numbers is in the wrong unit"
