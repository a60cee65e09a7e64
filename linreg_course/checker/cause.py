"""From what an answer gave, to what in the learner's own code or calculation gave it.

Results that match a known mistake are only a guess at the cause. So we compare the learner's steps
with the solution's, and change them, and say no more than those trials have shown.
"""

import ast
import copy
import inspect
import math
import re
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from types import FunctionType
from typing import Any

from . import repair
from .calling import guarded
from .clues import can_run_for_ever_in_c, names_used
from .judge import OWN_WORK, SAME_RESULTS, wrong_number
from .plain import as_expected, same, written
from .question import Arguments, Function, Number, Slip
from .repair import shown
from .result import Result
from .steps import FAILED, WORK, Working, compiled, result_of, signature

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
                also = f" Its results are wrong too. {fix}" * bool(fix)
                return replace(result, mistake=OWN_WORK + also)
            evidence = result.evidence.removesuffix(SAME_RESULTS)
            support = inquiry.support(question, result.mistake) if listed else None
            if support == "confirmed":
                return replace(result, evidence=evidence)
            fix = inquiry.small_change()
            # To exchange two names everywhere would blame the right lines for the wrong one.
            if fix and not ("wrong variable" in fix and "several places" in fix):
                # That says more than a pattern in the results, but not what an error means.
                if support == "possible" or (not listed and "function raised `" in evidence):
                    return replace(result, mistake=f"{result.mistake} {fix}".strip())
                return replace(result, evidence=evidence, mistake=fix)
            return replace(result, mistake=f"{result.mistake} {inquiry.wrong_value()}".strip())
    return result


def in_calculation(question: Number, code: str, given: float, result: Result) -> Result:
    """``code`` holds the assignments that gave the learner's number, and perhaps other lines."""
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
            listed, fix = result.mistake in question.mistakes, inquiry.small_change()
            if fix or (not listed and (fix := inquiry.wrong_value())):
                known = wrong_number(question, given, result.mistake * listed)  # no general advice
                return replace(known, mistake=f"{known.mistake} {fix}".strip())
            # A pattern in one number is chance, unless the last step starts from right values.
            sound = inquiry.theirs.last_inputs <= set(inquiry.ours.signatures.values())
            if not (listed or (sound and result.mistake)):
                return replace(result, mistake="")
    return result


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
        named, right, typed = map(_functions, (source, question.solution, self.source))
        omitted = right - named if isinstance(slip, tuple) else set()
        quoted = set(re.findall(r"\w+", " ".join(mistake.split("`")[1::2])))
        if self._sound - steps or omitted & typed or (named - right) & quoted - typed:
            return "doubtful"  # they take a step that the mistake leaves out, or lack one it names
        taken = steps - self.ours.worked_out <= set(self.theirs.signatures.values())
        return "confirmed" if steps and taken and FAILED not in self.theirs.results else "possible"

    def small_change(self) -> str:
        function, number = self.theirs.function, self._number
        what = "your calculation" if number else "every case"
        search = partial(repair.small_change, self.source, works=self._works, what=what)
        if fix := search(repair.undoings(function, self.ours.function, number)):
            return fix
        place = self._graft and self.theirs.steps[self._graft[0]]
        return search(
            repair.additions(function, place if isinstance(place, WORK) else None, number)
        )

    def _works(self, source: str) -> bool:
        with guarded():
            function = compiled(ast.parse(source), self.home)
            if not self._passes(lambda case: result_of(function, self.cases[case])):
                return False
            # A change that spoils a right step only makes up for a slip somewhere else.
            changed = Working(source, self.home, self.cases)
            if not self._sound <= set(changed.signatures.values()):
                return False
            if changed.zeros > self.theirs.zeros:  # it takes a term out, and would be misnamed
                return False
            # Many changes give one number by chance. The true one leads to the solution's steps.
            ours = set(self.ours.signatures.values())
            ours |= {(f"-{one[0]}".removeprefix("--"),) for one in ours}  # a sign may come later
            return not self._number or (
                changed.worked_out <= ours | self.theirs.worked_out
                and changed.last_inputs <= ours
                and _operations(self.theirs) & _operations(self.ours) <= _operations(changed)
            )
        return False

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

        def fits(place: int, other: int) -> bool:
            values, cases, case = ours.of(other), self.cases, self._shown
            as_often = len(values[case]) == len(theirs.of(place)[case])
            return (
                (as_often or theirs.results[case] == FAILED)
                and time.process_time() < limit
                and self._passes(lambda case: theirs.grafted(place, values[case], cases[case]))
            )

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

    def wrong_value(self) -> str:
        if not self._graft:
            return ""
        place, other = self._graft
        step, outer = self.theirs.steps[place], self._outer(place)
        line = f"`{self.source.splitlines()[step.lineno - 1].strip()[:120]}`"
        around = line if outer is None else shown(self.theirs.steps[outer])
        name = shown(step) if isinstance(step, WORK) else f"the {shown(step)} in {around}"
        if self._number:
            return f"With another number in place of {name}, your calculation would be right."
        text = f"The fault is in {name}: with the right value there, every case is right."
        own, right = self.theirs.of(place)[self._shown], self.ours.of(other)[self._shown]
        repeated = len(own) > 1 and not isinstance(step, WORK)  # its rounds are not its value
        if not right or repeated or same(_one(own), _one(right)):
            return text
        has = f"is `{written(_one(own))}`, and " if own else ""
        return f"{text} For this input it {has}should be `{written(_one(right))}`."

    def _outer(self, place: int) -> int | None:
        """The smallest step that holds this one."""
        steps = self.theirs.steps
        return max((i for i in range(place) if steps[place] in ast.walk(steps[i])), default=None)


def _operations(working: Working) -> Counter[tuple[type, str]]:
    """Such as "divided by 3"."""
    steps = (step for step in working.steps if isinstance(step, ast.BinOp))
    return Counter((type(step.op), ast.unparse(step.right)) for step in steps)


def _one(rounds: list[Any]) -> Any:
    return as_expected(rounds[0] if len(rounds) == 1 else tuple(rounds))


def _functions(source: str) -> set[str]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {ast.unparse(call.func).rpartition(".")[2] for call in calls}


def _is_arithmetic(line: ast.stmt) -> bool:
    """Only such lines are safe to run again."""
    return isinstance(line, ast.Assign) and _functions(ast.unparse(line)) <= set(SUMS.split())


def _source_of(slip: Slip, question: Function) -> str:
    """Empty if it hands the work to a function whose steps we would not see."""
    if not isinstance(slip, FunctionType):
        return ""
    called = [name for name, value in names_used(slip).items() if isinstance(value, FunctionType)]
    if slip.__closure__ or set(called) - _functions(question.solution) - {question.name}:
        return ""
    if slip.__name__ != "<lambda>":
        return textwrap.dedent(inspect.getsource(slip))
    node = _lambdas(inspect.getmodule(slip))[slip.__code__.co_firstlineno]
    return f"def mistake({ast.unparse(node.args)}): return {ast.unparse(node.body)}"


@cache
def _lambdas(module: Any) -> dict[int, ast.Lambda]:
    nodes = reversed([*ast.walk(ast.parse(inspect.getsource(module)))])
    return {node.lineno: node for node in nodes if isinstance(node, ast.Lambda)}
