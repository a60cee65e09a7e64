"""The kinds of question. ``docs/writing-a-question.md`` explains each field."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .picture import Picture

Scalar = float | np.floating[Any]  # what a solution returns when it returns one number
Arguments = Sequence[Any]
# A wrong version of a solution: a function, or edits to its text as (old, new, old, new, ...).
Slip = Callable[..., Any] | tuple[str, ...]

RANDOM_CASES = 4
LINE_FITTERS = ("polyfit", "Polynomial.fit", "linregress", "linear_regression")  # for `banned`
RIGHT = ""  # in place of the reason why an option is wrong


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    id: str  # such as "02.mse"; stored progress and gradebooks use it, so it never changes
    title: str
    ask: str
    hints: Sequence[str]
    why: str  # the reasoning that goes with the solution
    marks: int = 1
    given: str = ""  # code that comes before the answer, such as a plot to read
    picture: Picture | None = None  # a template's plot
    replaced_by: str = ""  # a newer question's name; this one is kept for the notebooks that ask it

    @property
    def lesson(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        """The variable or function that holds the answer."""
        return self.id.partition(".")[2]

    @property
    def stub(self) -> str:
        return f"{self.name} = ..."

    @property
    def solution(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Question):
    """Worked by hand, or in a line of code."""

    working: str  # an expression
    unit: str
    within: float = 0.01
    mistakes: Mapping[str, float] = field(default_factory=dict)
    names: Mapping[str, Any] = field(default_factory=dict)  # a lesson's, which `working` may use

    @property
    def stub(self) -> str:
        return f"{super().stub}  # one number: {self.unit}"

    @property
    def solution(self) -> str:
        return f"{self.name} = {self.working}"

    @cached_property
    def value(self) -> float:
        return float(eval(self.working, {"np": np, **self.names}))


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Question):
    options: Mapping[str, str]  # each one's text, and why it is wrong; "" for the right one

    @property
    def reasons(self) -> dict[str, str]:
        return dict(zip("abcdefgh", self.options.values(), strict=False))

    @property
    def stub(self) -> str:
        return f'{super().stub}  # one letter, in quotes: "a" to "{max(self.reasons)}"'

    @property
    def solution(self) -> str:
        return f'{self.name} = "{next(k for k, reason in self.reasons.items() if not reason)}"'


@dataclass(frozen=True, eq=False, kw_only=True)
class Function(Question):
    """Written, or fixed, and then tried on many inputs."""

    reference: Callable[..., Any]
    examples: Sequence[Arguments] = ()  # a tiny input first, then the edge cases
    random: Callable[[np.random.Generator], Arguments] | None = None
    mistakes: Mapping[str, Slip] = field(default_factory=dict)
    broken: tuple[str, ...] = ()  # edits that turn the solution into the code to be fixed
    scratch: bool = True
    banned: Sequence[str] = ()  # library functions that would do the job, by name
    any_order: bool = False
    helpers: Sequence["Function"] | None = None  # those that it may call, if it is in no set

    def cases(self, seed: int) -> Iterator[Arguments]:
        """Fresh copies of the inputs, with lists of numbers as arrays."""
        return ([_own_copy(value) for value in case] for case in self._originals(seed))

    def _originals(self, seed: int) -> Iterator[Arguments]:
        yield from self.examples
        if self.random:
            generator = np.random.default_rng(seed)
            yield from (self.random(generator) for _ in range(RANDOM_CASES))

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def solution(self) -> str:
        """The reference's code, without the decorator and the type annotations."""
        text = inspect.getsource(self.reference)
        node = ast.parse(text).body[0]
        assert isinstance(node, ast.FunctionDef)
        for argument in node.args.args:
            argument.annotation = None
        body = text.splitlines()[node.body[0].lineno - 1 :]
        return "\n".join([f"def {self.name}({ast.unparse(node.args)}):", *body])

    @property
    def stub(self) -> str:
        if self.broken:
            return self.edited(self.broken)
        heading, docstring, _ = self.solution.split('"""', 2)
        return f'{heading}"""{docstring}"""\n    return ...'

    def edited(self, edits: tuple[str, ...]) -> str:
        """The solution with these edits made to its code, below the docstring."""
        *top, code = self.solution.split('"""', 2)
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            if old not in code:
                raise LookupError(f"The solution of {self.id} does not contain {old!r}.")
            code = code.replace(old, new)
        return '"""'.join([*top, code])

    def variant(self, slip: Slip) -> Callable[..., Any]:
        if callable(slip):
            return slip
        names = dict(self.reference.__globals__)
        exec(self.edited(slip), names)
        return names[self.name]


@dataclass(frozen=True, eq=False, kw_only=True)
class Contest(Function):
    """A model, scored by how well it predicts. Its inputs are the same for everyone."""

    inputs: Callable[[], Sequence[Arguments]]
    rate: Callable[[list[Any]], tuple[int, str]]  # from its results to marks and a message

    def _originals(self, seed: int) -> Iterator[Arguments]:
        return iter(self.inputs())


def _own_copy(value: Any) -> Any:
    if isinstance(value, list) and np.array(value).dtype.kind in "if":
        return np.array(value, dtype=float)
    return copy.deepcopy(value)
