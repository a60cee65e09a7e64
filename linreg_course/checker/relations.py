"""What can be said of a mistake that nobody listed: how its results relate to the right ones.

A sentence is offered only if it is true of every case that was tried.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from .._support.inputs import Array
from .calling import guarded
from .plain import as_expected, numbers_in, plain, same, written
from .question import Arguments, Function, Number
from .slips import slip_of_working

PLACES = ("first", "second", "third")
Change = Callable[[Array], Any]

# What may have happened to the right values.
CHANGES: dict[str, Change] = {
    "The size is right, but the sign is the wrong way round.": np.negative,
    "The size is right, but the minus signs are lost.": np.abs,
    "That is the square of the right value. Is a root missing?": np.square,
    "That is the square root of the right value. Is there a root too many?": np.sqrt,
    "That is 1 divided by the right value. Is a ratio upside down?": np.reciprocal,
    "That is 1 minus the right value.": lambda right: 1 - right,
    "That is the logarithm of the right value. `np.exp` undoes a logarithm.": np.log,
    "That is `np.exp` of the right value. Is there an `np.exp` too many?": np.exp,
}
ROUNDED = "That is the right value, rounded. Return it exactly, with all its decimals."
CUT = (
    "The decimals are lost. Look for `int`, `//`, `round`, or an array of whole numbers that you "
    "store the results in."
)
ARRAY_CHANGES: dict[str, Change] = {
    "The values are right, but in reverse order.": lambda right: right[::-1],
    "The values are right, but you have sorted them. Keep their order.": np.sort,
    "Your table has its rows and columns the wrong way round.": np.transpose,
    "The values are right, but in one flat row. Return a table.": np.ravel,
    "You return only the first of the values. All are needed.": lambda right: right[0],
    "You return only the last of the values. All are needed.": lambda right: right[-1],
    "The first value is missing, and the rest are right.": lambda right: right[1:],
    "The last value is missing, and the rest are right.": lambda right: right[:-1],
    "The first column is missing, and the rest are right.": lambda right: right[:, 1:],
    "The last column is missing, and the rest are right.": lambda right: right[:, :-1],
    "You return the total of the values. Return each of them.": np.sum,
    "You return the mean of the values. Return each of them.": np.mean,
    "Each of your values includes the ones before it. Start again from 0 for each.": np.cumsum,
    "Your negative values have become 0.": lambda right: np.maximum(right, 0),
}
# What may be left to do to the learner's values.
STEPS_LEFT: dict[str, Change] = {
    "You return many values, and the result should be their mean.": np.mean,
    "You return many values, and the result should be their total.": np.sum,
    "Your values still need to be averaged over the rows.": lambda got: got.mean(axis=-1),
    "Your values still need to be added up over the rows.": lambda got: got.sum(axis=-1),
    "You return a whole table, and the right values are on its diagonal.": np.diagonal,
    "Your first value is right. Return that one alone.": lambda got: got[0],
    "Your last value is right. Return that one alone.": lambda got: got[-1],
    "There is an extra value at the start. The rest are right.": lambda got: got[1:],
    "There is an extra value at the end. The rest are right.": lambda got: got[:-1],
    "There is an extra column at the start. The rest are right.": lambda got: got[:, 1:],
    "There is an extra column at the end. The rest are right.": lambda got: got[:, :-1],
}
BY_ROWS: dict[str, Callable[[int], float]] = {
    "Yours is n times too large, where n is the number of rows. Is a division by n missing, or "
    "is there a sum in place of a mean?": lambda n: n,
    "Yours is n times too small, where n is the number of rows. Do you divide by n once too "
    "often, or take a mean in place of a sum?": lambda n: 1 / n,
    "Yours is n / (n − 1) times the right value. Check where you use n, and where n − 1.": (
        lambda n: n / (n - 1)
    ),
    "Yours is (n − 1) / n times the right value. Check where you use n, and where n − 1.": (
        lambda n: (n - 1) / n
    ),
    "Yours is too large by the root of n, the number of rows.": lambda n: n**0.5,
    "Yours is too small by the root of n, the number of rows.": lambda n: n**-0.5,
}
SOME_ROWS = {
    "You get the result for the first row alone. Every row must count.": slice(1),
    "You get the result for the last row alone. Does a loop overwrite its total with `=`, where "
    "it should add to it?": slice(-1, None),
    "You leave out the first row. Positions start from 0.": slice(1, None),
    "You leave out the last row. `range(n)` already stops at n − 1.": slice(-1),
}


def pattern(question: Function, cases: list[Arguments], got: list[Any], right: list[Any]) -> str:
    """``got`` and ``right`` hold the plain result of each case."""
    got = [_values(mine, true) for mine, true in zip(got, right, strict=True)]
    with np.errstate(all="ignore"):
        return next(_patterns(question, cases, got, right), "")


def number_pattern(question: Number, got: float) -> str:
    """One number is weak evidence, so only the plainest relations count."""
    right, within = question.value, question.within
    factors: dict[str, float] = {
        f"That is {factor:,} times too large.": factor for factor in (2, 10, 100, 1000)
    }
    factors |= {text.replace("large", "small"): 1 / factor for text, factor in factors.items()}
    with np.errstate(all="ignore"):
        near = {text: change(np.array(right)) for text, change in CHANGES.items()}
    near |= {text: factor * right for text, factor in factors.items()}
    leeway = within / abs(right) if right else 0
    matches = (t for t, number in near.items() if np.isclose(got, number, min(leeway, 0.005), 0))
    return (next(matches, "") or slip_of_working(question, got)) if got else ""


def _patterns(
    question: Function, cases: list[Arguments], got: list[Any], right: list[Any]
) -> Iterator[str]:
    yield from _wrong_kind(got, right)
    if all(same(value, got[0]) for value in got) and np.isfinite(numbers_in(got[0])).all():
        yield "You return the same result whatever the input. Does each input reach the result?"
    for size in (1, 2):
        given = [plain(case[0] if size == 1 else case[:size]) for case in cases]
        if all(map(same, got, given)):
            names = " and ".join(f"`{name}`" for name in question.parameters[:size])
            yield f"You return {names} unchanged. Return the new values that you work out."
    rows = [next((len(v) for v in case if np.ndim(v)), 0) for case in cases]
    yield from _relations(got, right, rows)
    for text, change in _other_inputs(question):
        pairs = zip(got, cases, strict=True)
        if all(_gives(question, change, case, mine) for mine, case in pairs):
            yield text
    yield from _by_part(got, right, rows)
    if all(isinstance(value, list) and len(value) > 1 for value in [*got, *right]):
        for place, rest in [("first", slice(1, None)), ("last", slice(-1))]:
            if all(same(mine[rest], true[rest]) for mine, true in zip(got, right, strict=True)):
                yield f"In every case, all your values are right except the {place}."
    yield from _wrong_form(question, cases, got, right)


def _wrong_kind(got: list[Any], right: list[Any]) -> Iterator[str]:
    if any(value is None for value in got):
        yield "For some inputs your function ends without a `return`, and so gives `None`."
    if all(_has_text(value) for value in got) and not any(map(_has_text, right)):
        yield "You return text. Return the numbers themselves, with no quotes or formatting."
    if any(map(_has_text, right)) and any(map(numbers_in, got)) and not any(map(numbers_in, right)):
        yield "You return numbers, and we need names."
    parts = [part for value in got for part in (value if isinstance(value, list) else [value])]
    kind = next((part["type"] for part in parts if isinstance(part, dict) and "type" in part), "")
    if "method" in kind or "function" in kind:
        yield "You return a function, and not its result. Call it, with brackets, as in `y.mean()`."
    if kind:
        yield f"You return {kind}. The docstring says what to return."


def _relations(got: list[Any], right: list[Any], rows: list[int]) -> Iterator[str]:
    try:
        mine, true = ([np.array(value, dtype=float) for value in side] for side in (got, right))
    except (TypeError, ValueError):  # text, or rows of different lengths
        yield from _among_names(got, right)
        return
    changes = CHANGES | (ARRAY_CHANGES if any(value.size > 1 for value in true) else {})
    yield from (text for text, change in changes.items() if _always(change, true, mine))
    if _always(np.trunc, true, mine) or _always(np.floor, true, mine):
        yield CUT
    if any(_always(partial(np.round, decimals=digits), true, mine) for digits in range(6)):
        yield ROUNDED
    yield from (text for text, step in STEPS_LEFT.items() if _always(step, mine, true))
    if any(a.shape != b.shape for a, b in zip(mine, true, strict=True)):
        return
    ours, theirs = (np.concatenate([value.ravel() for value in side]) for side in (true, mine))
    largest = np.argmax(np.abs(ours))
    factor, offset = theirs[largest] / ours[largest], theirs[largest] - ours[largest]
    if factor and _close(theirs, factor * ours):
        yield f"Yours is always {written(float(factor))} times the right value."
    if _close(theirs - ours, np.full(len(ours), offset)):
        side = "high" if offset > 0 else "low"
        yield f"Yours is always {written(float(abs(offset)))} too {side}."
    for text, by in BY_ROWS.items():
        if all(_close(a, b * by(n)) for a, b, n in zip(mine, true, rows, strict=True) if n > 1):
            yield from [text] * (max(rows) > 1)
    if all(_close(np.sort(a, None), np.sort(b, None)) for a, b in zip(mine, true, strict=True)):
        yield "The values are right, but in the wrong order."
    if sum(np.unique(b[b != 0]).size > 1 for b in true) > 2:  # or else it is always so
        for verb, gap in [("multiplied by", np.divide), ("moved by", np.subtract)]:
            gaps = [gap(a, b)[(a != 0) | (b != 0)] for a, b in zip(mine, true, strict=True)]
            if all(g.size == 0 or (g[0] and _close(g, np.full(g.size, g[0]))) for g in gaps):
                yield f"Those are the right values, all {verb} a number that the input sets."


def _among_names(got: list[Any], right: list[Any]) -> Iterator[str]:
    if all(same(mine, true, any_order=True) for mine, true in zip(got, right, strict=True)):
        yield "The values are right, but in the wrong order."
    if all(isinstance(value, list) for value in [*got, *right]):
        pairs = [({*map(written, a)}, {*map(written, b)}) for a, b in zip(got, right, strict=True)]
        if all(a <= b for a, b in pairs) and any(a < b for a, b in pairs):
            yield "All that you list is right, but some are missing."
        if all(a >= b for a, b in pairs) and any(a > b for a, b in pairs):
            yield "You list all the right ones, but also some that do not belong."


def _by_part(got: list[Any], right: list[Any], rows: list[int]) -> Iterator[str]:
    """For two or three results, such as (m, c): which are right, and how the others differ."""
    sizes = {len(value) if isinstance(value, list) else 0 for value in [*got, *right]}
    if sizes not in ({2}, {3}):
        return
    sound, texts = [], []
    for i, place in enumerate(PLACES[: max(sizes)]):
        mine, true = ([value[i] for value in side] for side in (got, right))
        if same(mine, true):
            sound.append(f"Your {place} result is right.")
        else:
            how = next(_relations(mine, true, rows), "")
            texts.append(f"The {place} is wrong. {how}".strip())
            sound += [""] * bool(how)
    if sound:
        yield " ".join(filter(None, [*sound, *texts]))


def _wrong_form(
    question: Function, cases: list[Arguments], got: list[Any], right: list[Any]
) -> Iterator[str]:
    for case, mine, true in zip(cases, got, right, strict=True):
        if same(mine, true):
            continue
        if _form(mine) != _form(true):
            yield f"Your result has the wrong shape: {_form(mine)}, in place of {_form(true)}."
        if np.isfinite(numbers_in(true)).all() and not np.isfinite(numbers_in(mine)).all():
            yield "Your result has a value that is blank (NaN) or infinite."
        elif isinstance(true, list) and isinstance(mine, list) and len(true) > 3:
            wrong = [i for i, pair in enumerate(zip(mine, true, strict=False)) if not same(*pair)]
            for name, given in zip(question.parameters, map(as_expected, case), strict=False):
                if len(wrong) == 1 and isinstance(given, list) and len(given) == len(true):
                    yield f"Here you go wrong only where `{name}` is `{written(given[wrong[0]])}`."
        return  # only the first failing case is shown


def _other_inputs(question: Function) -> Iterator[tuple[str, Callable[[Arguments], Arguments]]]:
    """Inputs for which the solution might give what the learner gets."""
    names = question.parameters
    for i, j in itertools.combinations(range(len(names)), 2):
        order = [{i: j, j: i}.get(k, k) for k in range(len(names))]
        text = f"You get the result for `{names[i]}` and `{names[j]}` the other way round."
        yield text, lambda case, order=order: [case[k] for k in order]  # type: ignore[misc]
    for text, kept in SOME_ROWS.items():
        yield text, lambda case, kept=kept: _cut(case, kept)  # type: ignore[misc]


def _cut(case: Arguments, kept: slice) -> Arguments:
    n = next(len(value) for value in case if np.ndim(value))
    return [value[kept] if np.ndim(value) and len(value) == n else value for value in case]


def _gives(question: Function, change: Any, case: Arguments, result: Any) -> bool:
    with guarded():
        value = as_expected(question.reference(*change(case)))
        finite = np.isfinite(numbers_in(value)).all()  # one NaN is like any other
        return bool(finite) and same(result, value, question.any_order)
    return False


def _always(change: Change, before: Sequence[Array], after: Sequence[Array]) -> bool:
    with contextlib.suppress(IndexError, ValueError):
        pairs = zip(before, after, strict=True)
        return all(a.size and _close(np.asarray(change(a)), b) for a, b in pairs)
    return False


def _close(a: Array, b: Array) -> bool:
    return a.shape == b.shape and bool((np.abs(a - b) <= 1e-9 + 1e-7 * np.abs(b)).all()) and (
        bool(np.isfinite(b).all())
    )  # fmt: skip


def _values(mine: Any, true: Any) -> Any:
    """Without the labels of a Series or a dict, where the solution has none."""
    if isinstance(mine, dict) and "values" in mine and not isinstance(true, dict):
        mine = mine["values"]
    return [_values(item, None) for item in mine] if isinstance(mine, list) else mine


def _has_text(value: Any) -> bool:
    return any(map(_has_text, value)) if isinstance(value, list) else isinstance(value, str)


def _form(value: Any) -> str:
    if not isinstance(value, list):
        return "a single value"
    if value and all(isinstance(row, list) for row in value):
        return f"a table of {len(value)} by {len(value[0])}"
    return f"{len(value)} value{'s' * (len(value) != 1)}"
