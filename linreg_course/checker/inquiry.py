"""Trials on a copy of a learner's code: which step is wrong, and which change puts it right."""

import ast
import inspect
import re
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from numbers import Integral
from types import FunctionType
from typing import Any

from . import edits, repair
from .calling import guarded
from .clues import names_used
from .edits import shown
from .plain import as_expected, same, written
from .question import Arguments, Function, Slip
from .steps import FAILED, WORK, Working, compiled, in_any_order, in_rounds, result_of, signature


@dataclass
class Inquiry:
    source: str  # the learner's function
    home: Mapping[str, Any]
    ours: Working
    cases: Sequence[Arguments]
    is_right: Callable[[int, Any], bool]  # for the number of a case, and a plain result

    def __post_init__(self) -> None:
        self.theirs = Working(self.source, self.home, self.cases)
        right = [self.is_right(*pair) for pair in enumerate(self.theirs.results)]
        if all(right):  # then any change would seem to work
            raise ValueError("The copy does not behave as the answer does.")
        self._turns = sorted(range(len(right)), key=right.__getitem__)  # failing cases first
        self._shown, self._number = self._turns[0], not self.cases[0]

    @cached_property
    def _sound(self) -> set[Any]:
        return self.theirs.worked_out & self.ours.worked_out

    def _passes(self, result: Callable[[int], Any]) -> bool:
        for case in self._turns:
            if not self.is_right(case, result(case)):
                self._turns.sort(key=case.__ne__)  # it will probably refute the next trial too
                return False
        return True

    def support(self, question: Function, mistake: str) -> str:
        """For a listed mistake with the learner's results: confirmed, possible or doubtful."""
        slip = question.mistakes[mistake]
        source = question.edited(slip) if isinstance(slip, tuple) else _source_of(slip, question)
        if not source:
            return "doubtful"
        steps = Working(source, question.reference.__globals__, self.cases).worked_out
        # Equal values can come from other functions than those that the diagnosis speaks of.
        named, right, typed = map(functions_in, (source, question.solution, self.source))
        omitted = right - named if isinstance(slip, tuple) else set()
        quoted = set(re.findall(r"\w+", " ".join(mistake.split("`")[1::2])))
        if self._sound - steps or omitted & typed or (named - right) & quoted - typed:
            return "doubtful"  # they take a step that the mistake leaves out, or lack one it names
        taken = steps - self.ours.worked_out <= set(self.theirs.signatures.values())
        return "confirmed" if steps and taken and FAILED not in self.theirs.results else "possible"

    def small_change(self) -> repair.Repair | None:
        function, number = self.theirs.function, self._number
        search = partial(repair.small_change, self.source, works=self._works)
        undoings = partial(edits.undoings, function, self.ours.function, number)
        if fix := search(undoings()):
            return fix
        place = self._graft and self.theirs.steps[self._graft[0]]
        additions = edits.additions(function, place if isinstance(place, WORK) else None, number)
        return search(additions) or search(edits.two_slips(undoings()))

    def _works(self, source: str) -> bool:
        with guarded():
            function = compiled(ast.parse(source), self.home)
            passes = self._passes(lambda case: result_of(function, self.cases[case]))
            return passes and self._is_no_accident(Working(source, self.home, self.cases))
        return False

    def _is_no_accident(self, changed: Working) -> bool:
        # A change that spoils a right step only makes up for a slip somewhere else.
        if not self._sound <= set(changed.signatures.values()):
            return False
        if changed.idle > self.theirs.idle:  # it takes a term out, and would be misnamed
            return False
        if not self._number:
            # If one of our values puts it right, then the true change leads to that value. Any
            # other only cancels the slip, as dividing by e^x cancels a lost minus sign in e^-x.
            if not self._graft:
                return True
            needed = in_any_order(self.ours.signatures[self._graft[1]])
            return needed in map(in_any_order, changed.signatures.values())
        # Many changes give one number by chance. The true one leads to the solution's steps.
        ours = set(self.ours.signatures.values())
        ours |= {(f"-{one[0]}".removeprefix("--"),) for one in ours}  # a sign may come later
        return (
            changed.worked_out <= ours | self.theirs.worked_out
            and changed.last_inputs <= ours
            and _operations(self.theirs) & _operations(self.ours) <= _operations(changed)
        )

    @cached_property
    def _graft(self) -> tuple[int, int] | None:
        """The first of their steps that one of ours can replace, to make every case right."""
        if not self._number:
            return next(self._grafts(), None)
        found = dict(self._grafts())  # one number can often be put right in several places
        steps = [self.theirs.steps[place] for place in found]
        inner = next(iter(found.items()), None)
        if not inner or not all(steps[0] in ast.walk(step) for step in steps):
            return None
        depth = sum(steps[0] in ast.walk(step) for step in self.theirs.steps)
        return inner if depth <= 3 or isinstance(steps[0], WORK) else None  # or else it is chance

    def _grafts(self) -> Iterator[tuple[int, int]]:
        theirs, ours, limit = self.theirs, self.ours, time.process_time() + repair.SECONDS
        whole = signature(ours.results)  # with that in its place, any answer would be right
        others = {one: place for place, one in ours.signatures.items() if one != whole}
        right = [theirs.steps[at] for at, one in theirs.signatures.items() if one in self._sound]
        blameless = {node for step in right if isinstance(step, WORK) for node in ast.walk(step)}
        if self._number:  # any step could be made to fit, so blame only one with a stray number
            known = _numbers(ours.function)
            blameless |= {step for step in theirs.steps if _numbers(step) <= known}

        def passes(place: int, values: list[list[Any]]) -> bool:
            return self._passes(lambda case: theirs.grafted(place, values[case], self.cases[case]))

        def fits(place: int, other: int) -> bool:
            case = self._shown
            values = [*map(in_rounds, ours.of(other), map(len, theirs.of(place)))]
            as_often = len(values[case]) == len(theirs.of(place)[case])
            return (
                (as_often or theirs.results[case] == FAILED)
                and time.process_time() < limit
                and passes(place, values)
                and not (_is_count(values) and passes(place, [[n + 1] for [n] in values]))
            )  # a count that may as well be larger, such as the end of a loop, tells us nothing

        never_ran = [place for place in range(len(theirs.steps)) if place not in theirs.order]
        places = [
            at for at in [*theirs.order, *never_ran[::-1]] if theirs.steps[at] not in blameless
        ]
        pairs = [(place, other) for place in places for other in others.values()]
        sizes = [
            {place: one[self._shown].count(" ") for place, one in side.signatures.items()}
            for side in (theirs, ours)
        ]
        for place, other in sorted(pairs, key=lambda p: sizes[0].get(p[0]) != sizes[1][p[1]]):
            if fits(place, other):
                # That value may only pass through a step, as a sorted list does `sorted`.
                while (outer := self._outer(place)) is not None and fits(outer, other):
                    place = outer
                yield place, other

    def wrong_value(self, must_have_run: bool = False) -> str:
        if not self._graft or (must_have_run and self._graft[0] not in self.theirs.order):
            return ""
        place, other = self._graft
        step, outer = self.theirs.steps[place], self._outer(place)
        line = f"`{self.source.splitlines()[step.lineno - 1].strip()[:120]}`"
        around = line if outer is None else shown(self.theirs.steps[outer])
        name = shown(step) if isinstance(step, WORK) else f"the {shown(step)} in {around}"
        if self._number:
            return f"With another number in place of {name}, your calculation would be right."
        text = f"Look at {name}, and how it is made."
        text += " With a value from our solution in its place, every case is right."
        own, right = self.theirs.of(place)[self._shown], self.ours.of(other)[self._shown]
        # The rounds of a loop are not one value.
        repeated = len(own) > 1 and not (isinstance(step, WORK) and len(right) == len(own))
        if not right or repeated or same(_one(own), _one(right)):
            return text
        has = f"it is `{written(_one(own))}`, and " if own else ""
        return f"{text} For this input {has}ours is `{written(_one(right))}`."

    def _outer(self, place: int) -> int | None:
        """The smallest step that holds this one."""
        steps = self.theirs.steps
        return max((i for i in range(place) if steps[place] in ast.walk(steps[i])), default=None)


def _operations(working: Working) -> Counter[tuple[type, str]]:
    """Such as "divided by 3"."""
    steps = (step for step in working.steps if isinstance(step, ast.BinOp))
    return Counter((type(step.op), ast.unparse(step.right)) for step in steps)


def _is_count(values: list[list[Any]]) -> bool:
    return all(len(rounds) == 1 and isinstance(rounds[0], Integral) for rounds in values)


def _numbers(code: ast.AST) -> set[Any]:
    return {node.value for node in ast.walk(code) if isinstance(node, ast.Constant)}


def _one(rounds: list[Any]) -> Any:
    return as_expected(rounds[0] if len(rounds) == 1 else tuple(rounds))


def functions_in(source: str) -> set[str]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {ast.unparse(call.func).rpartition(".")[2] for call in calls}


def _source_of(slip: Slip, question: Function) -> str:
    """Empty if it hands the work to a function whose steps we would not see."""
    if not isinstance(slip, FunctionType):
        return ""
    called = [name for name, value in names_used(slip).items() if isinstance(value, FunctionType)]
    if slip.__closure__ or set(called) - functions_in(question.solution) - {question.name}:
        return ""
    if slip.__name__ != "<lambda>":
        return textwrap.dedent(inspect.getsource(slip))
    node = _lambdas(inspect.getmodule(slip))[slip.__code__.co_firstlineno]
    return f"def mistake({ast.unparse(node.args)}): return {ast.unparse(node.body)}"


@cache
def _lambdas(module: Any) -> dict[int, ast.Lambda]:
    nodes = reversed([*ast.walk(ast.parse(inspect.getsource(module)))])
    return {node.lineno: node for node in nodes if isinstance(node, ast.Lambda)}
