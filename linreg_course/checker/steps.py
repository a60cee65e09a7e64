"""Running a copy of a function so that the value of each step can be seen, or replaced."""

import ast
import copy
import numbers
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from .calling import guarded
from .plain import plain
from .question import Arguments

LEAVES = (ast.Name, ast.Constant)
WORK = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Compare, ast.ListComp, ast.IfExp)
DATA = (numbers.Real, np.bool_, np.ndarray, pd.Series, pd.DataFrame, pd.Index, list, tuple, str)
ROUNDS = 60  # values that are kept for a step in a loop
FAILED = {"type": "an error"}
Signature = tuple[str, ...]  # a step's values in each case, as text: equal for equal steps


class Working:
    """``source`` defines one function, whose other names are in ``home``."""

    def __init__(self, source: str, home: Mapping[str, Any], cases: Sequence[Arguments]) -> None:
        self.function, watched = ast.parse(source).body[0], ast.parse(source)
        self.steps, self._hooks = _steps(self.function), {"_seen": self._seen, "_graft": None}
        places = {node: place for place, node in enumerate(_steps(watched.body[0]))}
        self._run = compiled(_Watcher(places).visit(watched), {**home, **self._hooks})
        self.results, self.values = [], []  # for each case
        for case in cases:
            self._values: dict[int, list[Any]] = defaultdict(list)
            self.results.append(result_of(self._run, case))
            self.values.append(self._values)
        self._run.__globals__["_seen"] = lambda _place, value: value
        self.order = list(dict.fromkeys(place for seen in self.values for place in seen))
        self.signatures = {place: signature([*map(plain, self.of(place))]) for place in self.order}

    def _seen(self, place: int, value: Any) -> Any:
        if isinstance(value, DATA) and len(self._values[place]) < ROUNDS:
            self._values[place].append(copy.deepcopy(value))
        return value

    def of(self, place: int) -> list[list[Any]]:
        """For each case, the value that this step had each time that it ran."""
        return [seen.get(place, []) for seen in self.values]

    @property
    def worked_out(self) -> set[Signature]:
        """The values of the steps that do some work, and that change with the input."""
        found = [s for place, s in self.signatures.items() if isinstance(self.steps[place], WORK)]
        return {one for one in found if len(one) == 1 or len(set(one)) > 1}

    @property
    def idle(self) -> int:
        """How many steps give 0, or compare and find the same, whatever the input."""
        done = [(self.steps[place], one) for place, one in self.signatures.items() if len(one) > 1]
        gave = [(step, set(" ".join(one).split())) for step, one in done if isinstance(step, WORK)]
        return sum(
            values <= {"0", "-0"} or (isinstance(step, ast.Compare) and len(values) == 1)
            for step, values in gave
        )

    @property
    def last_inputs(self) -> set[Signature]:
        """The values that go into the last step that does some work."""
        last = [self.steps[place] for place in self.order if isinstance(self.steps[place], WORK)]
        inputs = [node for step in last[-1:] for node in ast.iter_child_nodes(step)]
        return {one for place, one in self.signatures.items() if self.steps[place] in inputs}

    def grafted(self, place: int, values: list[Any], case: Arguments) -> Any:
        """The result, if this step gives these values in turn and all the rest is as written."""
        waiting = copy.deepcopy(values)
        self._run.__globals__.update(_graft=place, _given=lambda: waiting.pop(0))
        result = result_of(self._run, case)
        return FAILED if waiting else result


def compiled(tree: ast.Module, home: Mapping[str, Any]) -> Callable[..., Any]:
    for node in ast.walk(tree):  # a changed power of whole numbers could take hours
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            node.left = ast.BinOp(node.left, ast.Mult(), ast.Constant(1.0))
    function, names = tree.body[0], {"np": np, **home}
    assert isinstance(function, ast.FunctionDef)
    function.decorator_list = []  # that of a solution would add its question again
    exec(compile(ast.fix_missing_locations(tree), "<copy>", "exec"), names)
    return names[function.name]


def result_of(function: Callable[..., Any], case: Arguments) -> Any:
    arguments, limit = copy.deepcopy(case), time.perf_counter() + 2

    def in_time(_: FrameType) -> None:
        if time.perf_counter() > limit:  # a loop inside a library, which `guarded` does not watch
            raise TimeoutError

    # A change may make a loop endless, or a NaN, at which LAPACK prints past our guard.
    with guarded(function, 0.03, in_time) as trace, np.errstate(all="raise", under="ignore"):
        result = plain(function(*arguments))
    return FAILED if trace.error else result


def signature(values: Sequence[Any]) -> Signature:
    """Of plain values. Shapes and labels do not count, so a loop can equal a whole array."""

    def flat(value: Any) -> str:
        if isinstance(value, dict):
            return flat(value.get("values"))
        if isinstance(value, list):
            return " ".join(map(flat, value))
        return f"{round(value, 8) + 0:.8g}" if isinstance(value, float) else str(value)

    return tuple(map(flat, values))


def in_any_order(signature: Signature) -> list[list[str]]:
    return [sorted(case.split()) for case in signature]


def in_rounds(values: list[Any], rounds: int) -> list[Any]:
    """What the solution finds at once, a learner's loop may find column by column."""
    match values:
        case [np.ndarray(shape=(_, columns)) as table] if columns == rounds > 1:
            return [*table.T]
    return values


def _steps(function: Any) -> list[ast.expr]:
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    variables = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return [
        node
        for node in nodes
        if isinstance(node, WORK + LEAVES)
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and (not isinstance(node, ast.Name) or node.id in variables)
        and (not isinstance(node, ast.Constant) or type(node.value) in (int, float))
    ]


class _Watcher(ast.NodeTransformer):
    """Turns step 3, ``a + b``, into ``_given() if _graft == 3 else _seen(3, a + b)``."""

    def __init__(self, places: Mapping[Any, int]) -> None:
        self._places = places

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if (place := self._places.get(node)) is None:
            return node
        hook: Any = ast.parse(f"_given() if _graft == {place} else _seen({place})", mode="eval")
        hook.body.orelse.args.append(node)
        return hook.body
