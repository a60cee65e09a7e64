"""From a record of what an answer did, to marks and what a tutor would say."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from .calling import describe, guarded
from .clues import ONE_PASS, OWN_DUMMIES
from .entries import letter_from, number_from
from .errors import explain, explain_warning
from .observe import Outcome
from .plain import BLANK, as_expected, numbers_in, plain, same, written
from .question import Arguments, Choice, Contest, Function, Number, Question
from .relations import number_pattern, pattern
from .result import Result

COLUMN = (
    "The numbers are right, but they are in a column of shape (n, 1), and we need a flat array of "
    "shape (n,). Subtracting one kind from the other makes an n by n table, with no error message."
)
OWN_WORK = (
    "This question asks you to do that work yourself, since writing it is how you learn what it "
    "does. Giving it to a ready-made function earns no marks."
)
LEAK = "That table holds the answers, so using it is a leak. Learn from the argument `train` alone."
OUTSIDE = (
    "Your function reads `{}`, which was made outside it. If that comes from the prices of all of "
    "Ames, it is a leak, and it cannot help with these made-up houses. Work out everything inside "
    "the function, from its argument `train`."
)
UNTOUCHED = "This is still the code that you were given."
UNCHANGED = "You have changed the code, but it still gives the same results as before."
# Only the learner's own code can show the cause, so this says no more than we have seen.
SAME_RESULTS = " A common mistake gives the same result. See whether it is yours:"


def judge(question: Question, outcomes: list[Outcome], seed: int) -> Result:
    if outcomes and all(outcome.value == BLANK for outcome in outcomes):
        return Result.blank(
            question, "Replace the `...` with your answer, run it, and check again."
        )
    if isinstance(question, Function):
        return _judge_function(question, outcomes, seed)
    if isinstance(question, Choice):
        return _judge_choice(question, outcomes[0].value)
    assert isinstance(question, Number)
    return _judge_number(question, outcomes[0].value)


def best_attempt(as_written: Callable[[], Result], fixed: Callable[[], Result | None]) -> Result:
    """An answer that falls short is tried again, with the learner's earlier functions put right.

    So a slip costs marks once. ``fixed`` gives None if there is nothing to put right.
    """
    own = as_written()
    if own.status == "correct" or (again := fixed()) is None:
        return own
    if own == again or own.score > again.score:
        return own
    # The second try ran our code, so none of its numbers or errors may be shown as theirs.
    shown = "" if own.status == "not attempted" else own.evidence.removesuffix(SAME_RESULTS)
    if again.status == "not attempted":
        return replace(again, evidence=f"{UNTOUCHED} {shown}".strip())
    if "raised `" in shown:
        shown = f"{shown} {own.mistake}".strip()
    if again.score > own.score:
        note = (
            "It calls another of your functions that needs work. The score here is what it earns "
            "with our solution in place of that function. Go back and check that one."
        )
        return replace(again, evidence=f"{shown} {note}".strip(), mistake="")
    if own.score:
        return own
    note = "It also fails with our solutions in place of the other functions that it calls."
    mistake = "" if "raised `" in again.evidence else again.mistake
    note += SAME_RESULTS * (bool(mistake) and again.evidence.endswith(SAME_RESULTS))
    return replace(again, evidence=f"{shown} {note}".strip(), mistake=mistake, unlisted=False)


def _judge_choice(question: Choice, value: Any) -> Result:
    if (letter := letter_from(question, value)) is None:
        letters = f'from "a" to "{max(question.reasons)}"'
        return Result.wrong(question, f"Answer with one letter in quotes, {letters}.")
    reason = question.reasons[letter]
    return Result.wrong(question, mistake=reason) if reason else Result.right(question)


def _judge_number(question: Number, value: Any) -> Result:
    if (found := number_from(value, question.unit)) is None:
        advice = f"Give one number, with no commas or unit: {question.unit}."
        comma = "Python reads a comma as the start of another number." * isinstance(value, list)
        return Result.wrong(question, f"You gave `{written(value)}`. {advice}", comma)
    if abs(found - question.value) <= question.within:
        return Result.right(question)
    given = wrong_number(question, found).evidence
    for mistake, number in question.mistakes.items():
        if abs(found - number) <= question.within:
            return wrong_number(question, found, mistake)
    if relation := number_pattern(question, found):
        return Result.wrong(question, f"{given} The unit is: {question.unit}.", relation)
    advice = f"Write out each step, and check the unit: {question.unit}."
    if math.isclose(found, question.value, rel_tol=0.03):
        advice = "That is close. If you rounded on the way, let Python work out the whole sum."
    return Result.wrong(question, f"{given} {advice}")


def wrong_number(question: Question, number: float, mistake: str = "") -> Result:
    """``mistake`` is a listed one that gives this number, if there is one."""
    evidence = f"You gave `{written(number)}`." + SAME_RESULTS * bool(mistake)
    return Result.wrong(question, evidence, mistake)


def _judge_function(question: Function, outcomes: list[Outcome], seed: int) -> Result:
    if not outcomes:
        return Result.wrong(
            question, f"Give the function itself, `{question.name}`, with no brackets after it."
        )
    if borrowed := next((outcome.borrowed for outcome in outcomes if outcome.borrowed), ""):
        evidence = f"Your code calls `{borrowed}`, itself or through another function."
        return Result.wrong(question, evidence, LEAK if isinstance(question, Contest) else OWN_WORK)
    if all(outcome.value is None and not outcome.error for outcome in outcomes):
        return Result.wrong(
            question, mistake="Your function returns nothing. It must `return` its result; "
            "printing it is not enough.",
        )  # fmt: skip
    if isinstance(question, Contest):
        return _judge_contest(question, outcomes)

    cases = list(question.cases(seed))
    expected = list(_outcomes(question, question.reference, seed))
    failures = [
        (case, got, right.value)
        for case, got, right in zip(cases, outcomes, expected, strict=True)
        if not _alike(question, got, right)
    ]
    if not failures:
        return _unless_a_column(question, outcomes, seed)
    listed = _listed_mistake(question, outcomes, seed)
    # An error that we explain must be the one that we show.
    case, got, right = next((f for f in failures if f[1].error and not listed), failures[0])
    evidence = f"For {_inputs(question, case)}, your function {_what_it_did(question, got)}"
    if not got.error:
        evidence += f" It should return `{written(right)}`."
    if question.broken and _behaves_as(question, outcomes, question.broken, seed):
        if got.untouched:
            return Result.blank(question, f"{UNTOUCHED} {evidence}")
        return replace(Result.wrong(question, evidence, UNCHANGED), unlisted=True)
    if listed:
        return Result.wrong(question, evidence + SAME_RESULTS, listed)
    if got.endless:
        return Result.wrong(question, evidence, _explained(got))
    if got.error:
        mistake = _explained(got)
    elif got.remark in (ONE_PASS, OWN_DUMMIES):
        mistake = got.remark
    else:
        found = pattern(
            question, cases, *([o.value for o in side] for side in (outcomes, expected))
        )
        cause = explain_warning(got.warned) if _fails(got) else ""
        mistake = " ".join(filter(None, [found, cause, got.remark]))
    return replace(Result.wrong(question, evidence, mistake), unlisted=mistake != ONE_PASS)


def _judge_contest(question: Contest, outcomes: list[Outcome]) -> Result:
    if failed := next((outcome for outcome in outcomes if outcome.error), None):
        evidence = f"Your function {_what_it_did(question, failed)}"
        result = Result.wrong(question, evidence, _explained(failed))
    else:
        result = Result.rated(question, *question.rate([outcome.value for outcome in outcomes]))
    if name := outcomes[0].outside:  # this is advice, and changes no marks
        return replace(result, evidence=f"{result.evidence} {OUTSIDE.format(name)}")
    return result


def _unless_a_column(question: Function, outcomes: list[Outcome], seed: int) -> Result:
    """The numbers are right. But shape (n, 1) in place of (n,) would spoil the next step."""
    if not re.search("Return.*shape", question.reference.__doc__ or ""):
        return Result.right(question)  # no shape was asked for
    for case, got in zip(question.cases(seed), outcomes, strict=True):
        rows = got.value if isinstance(got.value, list) else []
        if len(rows) > 1 and all(isinstance(row, list) and len(row) == 1 for row in rows):
            evidence = f"For {_inputs(question, case)}, your function {_what_it_did(question, got)}"
            if getattr(question.reference(*case), "ndim", None) == 1:
                return Result.wrong(question, evidence, COLUMN)
    return Result.right(question)


def _listed_mistake(question: Function, got: list[Outcome], seed: int) -> str:
    if all(outcome.error for outcome in got) or got[-1].endless:
        return ""
    slips = question.mistakes.items()
    return next((text for text, slip in slips if _behaves_as(question, got, slip, seed)), "")


def _explained(failed: Outcome) -> str:
    return explain(failed.error, failed.line, failed.warned, failed.remark)


def _behaves_as(question: Function, got: list[Outcome], slip: Any, seed: int) -> bool:
    theirs = _outcomes(question, question.variant(slip), seed)
    return all(
        _alike(question, mine, other) or _fail_alike(mine, other)
        for mine, other in zip(got, theirs, strict=True)
    )


def _fails(outcome: Outcome) -> bool:
    return bool(outcome.error) or not all(map(math.isfinite, numbers_in(outcome.value)))


def _fail_alike(mine: Outcome, other: Outcome) -> bool:
    """Where NumPy divides by zero and goes on, plain Python raises: it is the same mistake."""
    if mine.error.startswith(("NameError", "UnboundLocalError", "AttributeError")):
        return False  # a slip of the pen, whatever the input
    return bool(mine.error or other.error) and _fails(mine) and _fails(other)


def _alike(question: Function, got: Outcome, other: Outcome) -> bool:
    return not (got.error or other.error) and same(got.value, other.value, question.any_order)


def _outcomes(question: Function, function: Callable[..., Any], seed: int) -> Iterator[Outcome]:
    """What one of our own functions does with each case, for as long as anyone asks."""
    for case in question.cases(seed):
        with guarded() as trace:
            value = as_expected(function(*case))
        yield Outcome(error=describe(trace.error)) if trace.error else Outcome(value)


def _inputs(question: Function, case: Arguments) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, pd.Series) and isinstance(value.index, pd.RangeIndex):
            return f"Series({written(plain(value.tolist()))})"
        return written(plain(value.to_dict("list") if isinstance(value, pd.DataFrame) else value))

    named = zip(question.parameters, case, strict=False)
    return ", ".join(f"`{name} = {shown(value)}`" for name, value in named)


def _what_it_did(question: Function, outcome: Outcome) -> str:
    if not outcome.error:
        return f"returned `{written(outcome.value)}`."
    text = f"raised `{outcome.error}`"
    if outcome.endless:
        text = "was stopped in what seems to be an endless loop"
    if outcome.line:
        return f"{text} on this line: `{outcome.line}`"
    if outcome.error.startswith("TypeError"):
        return f"{text}. It is called as `{question.name}({', '.join(question.parameters)})`."
    return f"{text}."
