"""The small changes that undo beginners' slips, each with what to say if it works."""

import ast
import builtins
import collections
import copy
import itertools
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

PLAINEST = "not belong|wrong function|stores|brackets|the loop"  # advice that may come in pairs
HERE = "In this line"  # stands for the line, until its text is looked up
type Edit = tuple[Any, str, str]  # a node, its new text, and what to tell the learner

OPERATORS = {
    ast.Add: ("+", ["-", "*"]),
    ast.Sub: ("-", ["+", "/"]),
    ast.Mult: ("*", ["/", "**", "@", "+"]),
    ast.Div: ("/", ["*", "-", "//"]),
    ast.FloorDiv: ("//", ["/", "%"]),
    ast.Mod: ("%", ["//"]),
    ast.Pow: ("**", ["*"]),
    ast.MatMult: ("@", ["*"]),
    ast.BitAnd: ("&", ["|"]),
    ast.BitOr: ("|", ["&"]),
    ast.BitXor: ("^", ["**"]),
}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONFUSED = (
    "sum mean median", "min max", "std var", "argmin argmax", "idxmin idxmax max", "any all",
    "abs square sqrt", "floor ceil round", "log log10 log2 log1p exp", "maximum minimum",
    "sort argsort unique", "quantile percentile", "ones zeros eye", "hstack vstack column_stack",
    "loc iloc", "append extend", "fit_transform transform", "mask where", "mae mse rmse",
    "mode max", "isna notna", "dot multiply outer", "inv transpose", "max maximum", "min minimum",
    "len sum",
)  # fmt: skip
WITH_AXIS = "sum mean std var min max norm delete drop insert append concatenate"
MISSING = {
    "np.abs({})": "needs its absolute value",
    "-{}": "has the wrong sign",
    "{} ** 2": "needs to be squared",
    "np.sqrt({})": "needs its square root",
    "np.mean({})": "needs to be averaged",
    "np.sum({})": "needs to be added up",
    "np.exp({})": "is still a logarithm",
    "np.log({})": "needs its logarithm",
    "1 - {}": "needs to be taken away from 1",
    "1 / {}": "is upside down",
}
MISSING_IN_CODE = {  # for one number, these would often work by chance
    "np.sort({})": "needs to be sorted",
    "np.asarray({})": "needs to be a plain array, with no labels",
    "np.ravel({})": "needs to be flat, with shape (n,)",
    "int({})": "needs to be a whole number, of type `int`",
    "np.transpose({})": "has its rows and columns the wrong way round",
    "{0} - np.mean({0})": "needs its mean taken away",
    "{} + 1": "is 1 too low",
    "{} - 1": "is 1 too high",
    "{} * 2": "is half of what it should be",
    "{} / 2": "is twice what it should be",
    "np.maximum({}, 0)": "must not go below zero",
    "np.linalg.inv({})": "needs its inverse",
    "{}[0, 1]": "is a whole table, and you need one entry of it",
}


def _alone_and_together(*stages: Iterator[Edit]) -> Iterator[Sequence[Edit]]:
    """A slip is often made for m, and again for c."""
    for stage in stages:
        alike = collections.defaultdict(list)
        for edit in stage:
            yield [edit]
            alike[_likeness(*edit[:2])].append(edit)
        for edits in alike.values():
            pairs = (
                itertools.combinations(edits, 2) if len(edits) < 6 else itertools.pairwise(edits)
            )
            yield from filter(_apart, [*pairs, *[edits] * (len(edits) > 2)])


def two_slips(undone: Iterator[Sequence[Edit]]) -> Iterator[Sequence[Edit]]:
    """Two different changes often work by chance, so these come last, and only plain ones."""
    plainest = [edit for edit, *others in undone if not others and re.search(PLAINEST, edit[2])]
    yield from filter(_apart, itertools.combinations(plainest, 2))


def _apart(edits: Sequence[Edit]) -> bool:
    spans = sorted(_span(edit[0]) for edit in edits)
    return all(first[1] <= second[0] for first, second in itertools.pairwise(spans))


def _span(node: Any) -> tuple[tuple[int, int], tuple[int, int]]:
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def _likeness(node: ast.AST, text: str) -> object:
    """Equal for the same edit to two pieces of code that differ only in names and numbers."""
    if isinstance(node, ast.Name | ast.Constant) and ast.unparse(node) not in re.split(r"\W", text):
        return frozenset([ast.unparse(node), text])  # so two names can change places
    if isinstance(node, ast.Assign | ast.AugAssign):
        return type(node), *re.findall(r" [-+]?= ", text)
    both = f"{ast.unparse(node)} {text}"
    names = [ast.unparse(n) for n in ast.walk(node) if isinstance(n, ast.Name | ast.Constant)]
    return re.sub(r"\w+", lambda m: f"#{names.index(m[0])}" if m[0] in names else m[0], both)


def undoings(function: Any, solution: ast.AST, number: bool) -> Iterator[Sequence[Edit]]:
    """Changes to what is there. The most telling come first."""
    nodes, arguments, variables = _parts(function)
    constants = [node.value for node in ast.walk(solution) if isinstance(node, ast.Constant)]
    kinds = (_of_operators, _of_calls, _of_units if number else _of_statements)
    stages = [
        (edit for node in nodes * number for edit in _of_negative_powers(node)),
        (edit for node in nodes for kind in kinds for edit in kind(node)),
        (edit for node in [function, *nodes] for edit in _of_blocks(node)),
        (edit for node in nodes for edit in _of_values(node, arguments, variables, constants)),
        (
            edit
            for node in nodes
            for target in getattr(node, "targets", [])
            for edit in _reversed(target)
        ),
    ]
    return _alone_and_together(*stages[: 2 if number else None])


def additions(function: Any, place: ast.AST | None, number: bool) -> Iterator[Sequence[Edit]]:
    """Steps that may be missing: within ``place``, if we know that the fault is there."""
    nodes, arguments, variables = _parts(function)
    missing = MISSING if number else MISSING | MISSING_IN_CODE
    forms = {
        **missing,
        **{f"{{}} / len({name})": "needs to be divided by a count" for name in arguments},
    }
    parts = {f"{{}}[{name}]": "needs `[...]` after it, to pick from it" for name in variables}
    values = [
        node
        for node in _values_among(nodes, variables * (not number))
        if not place or node in ast.walk(place)
    ]
    values.sort(key=lambda node: (_span(node)[1], len(ast.dump(node))))  # as they are worked out

    comparisons = [node for node in nodes if isinstance(node, ast.Compare)]
    compared = [side for node in comparisons for side in [node.left, *node.comparators]]

    def with_step(form: str, fault: str) -> Iterator[Edit]:
        for node in values:
            if "len(" in form and getattr(node, "id", None) in arguments:
                continue  # a count divides a total, which an argument is not
            if form == "-{}" and node in compared:
                continue  # that would only turn the comparison round
            if form not in parts or isinstance(node, ast.Name):
                yield node, form.format(_text(node)), f"{HERE}, {shown(node)} {fault}."

    return _alone_and_together(*itertools.starmap(with_step, (forms | parts).items()))


def _parts(function: ast.FunctionDef) -> tuple[list[ast.AST], list[str], list[str]]:
    body = function.body[bool(ast.get_docstring(function)) :]
    nodes: list[ast.AST] = [node for statement in body for node in ast.walk(statement)]
    arguments = [argument.arg for argument in function.args.args]
    named = [node for node in nodes if isinstance(node, ast.Name)]
    stored = [node.id for node in named if isinstance(node.ctx, ast.Store)]
    return nodes, arguments, list(dict.fromkeys([*arguments, *stored]))


def _of_negative_powers(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(ast.USub(), ast.BinOp(base, ast.Pow(), power)):
            advice = f"In {shown(node)}, Python takes the power first, and the minus sign after it."
            yield node, f"(-{_text(base)}) ** {_text(power)}", advice


def _of_units(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Constant):
        for change in ("* 1000", "/ 1000", "* 100", "/ 100"):
            yield node, f"{node.value!r} {change}", f"`{node.value!r}` is in the wrong unit."


def _values_among(nodes: list[ast.AST], variables: list[str]) -> Iterator[ast.AST]:
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    owners = [node.value for node in nodes if isinstance(node, ast.Attribute)]
    called += [node for node in owners if not isinstance(node, ast.Call | ast.BinOp)]
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if isinstance(call.func, ast.Name) and not hasattr(builtins, call.func.id):  # their own
            called += [given for given in call.args if isinstance(given, ast.Name)]
    kinds = (ast.BinOp, ast.Call, ast.Subscript, *[ast.Constant] * (not variables))
    for node in nodes:
        is_value = isinstance(node, kinds) or getattr(node, "id", None) in variables
        if is_value and node not in called and not isinstance(getattr(node, "ctx", 0), ast.Store):
            yield node


def _of_operators(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        (sign, others), a, b = OPERATORS[type(node.op)], _text(node.left), _text(node.right)
        here = shown(node) if sign != "^" else "this line"  # `(a - b) ^ 2` would lose its brackets
        # Taking a term out comes first: `n - 1` is fixed by `n * 1` too, but that would mislead.
        yield node, a, f"In {here}, `{sign} {ast.unparse(node.right)}` does not belong."
        yield node, b, f"In {here}, `{ast.unparse(node.left)} {sign}` does not belong."
        yield node, f"{b} {sign} {a}", f"In {here}, the two sides are the wrong way round."
        order = f"In {here}, the steps happen in the wrong order. Check the brackets."
        yield from ((node, text, order) for text in _bracketed(node))
        for inner, text in [
            (node.left, "{} " + f"{sign} {b}"),
            (node.right, f"{a} {sign} " + "{}"),
        ]:
            if isinstance(inner, ast.BinOp):
                yield node, text.replace("{}", ast.unparse(inner), 1), order  # without its brackets
        if isinstance(call := node.left, ast.Call) and len(call.args) == 1:
            yield node, f"{_text(call.func)}({_text(call.args[0])} {sign} {b})", order
        for other in others:
            for left in (a, a[1:-1])[: 1 + (other == "**")]:
                advice = (
                    f"In {here}, the `{sign}` before {shown(node.right)} is the wrong operation."
                )
                yield node, f"{left} {other} {b}", advice
        if sign == "**" and b == "(-1)":
            advice = f"{here} turns each entry upside down. That is not the inverse of a matrix."
            yield node, f"np.linalg.inv({a})", advice
        if sign == "**" and isinstance(node.left, ast.Constant):
            yield node, f"np.exp({b})", f"In {here}, a power of {shown(node.left)} is not `np.exp`."
        if isinstance(node.left, ast.BinOp):
            first = node.left.left
            yield node, _text(first), f"In {here}, what follows {shown(first)} does not belong."
    elif isinstance(node, ast.UnaryOp):
        yield node, _text(node.operand), f"In {shown(node)}, the sign in front does not belong."
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        among = node.comparators[0]
        advice = (
            f"In {shown(node)}, `in` looks among the row labels. Use `set(...)` for the values."
        )
        yield among, f"set({_text(among)})", advice
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        yield node, _text(node.left), f"In {shown(node)}, the comparison does not belong."
        is_text = isinstance(getattr(node.comparators[0], "value", None), str)
        for sign in COMPARISONS[4 * is_text :]:
            text = f"{_text(node.left)} {sign} {_text(node.comparators[0])}"
            yield node, text, f"Try another comparison in place of {shown(node)}."
    elif isinstance(node, ast.BoolOp) and isinstance(last := node.values[-1], ast.Constant):
        advice = f"In {shown(node)}, {shown(last)} is not compared with anything."
        yield node, _text(node.values[0]), advice
    elif isinstance(node, ast.BoolOp):
        text = (" or " if isinstance(node.op, ast.And) else " and ").join(map(_text, node.values))
        yield node, text, f"In {shown(node)}, must both be true, or only one?"
    elif isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Load):
        yield from _reversed(node)


def _reversed(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Tuple | ast.List):
        text = f"[{', '.join(map(ast.unparse, node.elts[::-1]))}]"
        yield node, text, f"In {shown(node)}, the order is the wrong way round."


def _bracketed(node: ast.BinOp) -> Iterator[str]:
    """The expression with one more pair of brackets, in each place where they could go."""
    text = ast.unparse(node)
    signs = list(re.finditer(r" (?:[-+*/@%]|\*\*) ", text))
    starts, ends = [0, *(sign.end() for sign in signs)], [*(s.start() for s in signs), len(text)]
    for i, j in itertools.combinations(range(len(starts)), 2):
        if (part := text[starts[i] : ends[j]]).count("(") == part.count(")"):
            yield f"{text[: starts[i]]}({part}){text[ends[j] :]}"


def _of_calls(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute):
        for other in _confused_with(node.attr):
            advice = f"{HERE}, `{node.attr}` is the wrong function for the job."
            yield node, f"{_text(node.value)}.{other}", advice
        yield node, _text(node.value), f"In {shown(node)}, `.{node.attr}` does not belong."
    if not isinstance(node, ast.Call):
        return
    here, name = shown(node), ast.unparse(node.func).rpartition(".")[2]
    given, options = [*map(ast.unparse, node.args)], [*map(ast.unparse, node.keywords)]

    def call(*arguments: str) -> str:
        return f"{_text(node.func)}({', '.join(arguments)})"

    if isinstance(node.func, ast.Name):
        for other in _confused_with({"int": "floor"}.get(name, name)):
            advice = f"In {here}, `{name}` is the wrong function for the job."
            for form in ("{}({})", "np.{}({})", "int(np.{}({}))"):
                yield node, form.format(other, ", ".join(given)), advice
    for inner in [*node.args[:2], getattr(node.func, "value", None)]:
        if inner:
            yield node, _text(inner), f"In {here}, the call to `{name}` does not belong."
    for i in range(len(given) - 1):
        swapped = [*given[:i], given[i + 1], given[i], *given[i + 2 :]]
        yield node, call(*swapped, *options), f"In {here}, look at the order of the arguments."
    if name == "range" and given:  # before any other variable, which may work by being larger
        end = min(len(given) - 1, 1)
        longer = call(*given[:end], f"{given[end]} + 1", *given[end + 1 :])
        yield node, longer, f"{here} stops one too early."
    if name == "mean":  # as in `np.mean(X.T @ e)`, where `@` has already added up the rows
        for product in (n for n in ast.walk(node) if isinstance(getattr(n, "op", 0), ast.MatMult)):
            text = f"{_text(product)} / len({_text(product.right)})"  # type: ignore[attr-defined]
            yield node, text, f"In {here}, `@` has already added up the rows. Only divide."
    for option in options:
        rest = [other for other in options if other != option]
        yield node, call(*given, *rest), f"In {here}, `{option}` does not belong."
    if name in WITH_AXIS.split():
        for option in ("axis=0", "axis=1", "ddof=0", "ddof=1"):
            advice = f"{here} needs its `{option[:4]}` to be set."
            yield node, call(*given, *options, option), advice


def _of_statements(node: ast.AST) -> Iterator[Edit]:
    here = f"The line {shown(node)}" if isinstance(node, ast.stmt) else ""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call | ast.BinOp):
        for name in {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}:
            yield (
                node,
                f"{name} = {_text(node.value)}",
                f"{here} makes a result, but never stores it.",
            )
    if isinstance(node, ast.Assign):
        text = f"{ast.unparse(node.targets[0])} += {_text(node.value)}"
        yield node, text, f"{here} replaces the old value, where it should add to it."
    if isinstance(node, ast.AugAssign):
        for sign in ("=", "+=", "-="):
            text = f"{ast.unparse(node.target)} {sign} {_text(node.value)}"
            yield node, text, f"{here} changes its variable in the wrong way."
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.If):
        yield node, "pass", f"{here} does not belong there."


def _of_blocks(node: Any) -> Iterator[Edit]:
    match node:
        case ast.If(test, body, [ast.If() as second]):
            advice = f"Python skips the test {shown(second.test)} when the one above it is true."
            yield node, _block(node, ast.If(test, body, []), second), f"{advice} Both are needed."
    if isinstance(node, ast.For | ast.While | ast.If) and len(node.body) > 1:
        last, moved = node.body[-1], copy.copy(node)
        moved.body = node.body[:-1]
        yield node, _block(node, moved, last), f"The line {shown(last)} is indented too far."
    if isinstance(node, ast.If):
        leaving = ast.If(node.test, [*node.body, ast.Break()], node.orelse)
        yield node, _block(node, leaving), f"After {shown(node)} you need to leave the loop."
        yield node, _block(node, *node.body), f"The test {shown(node)} does not belong."
        again = ast.While(node.test, node.body, [])
        yield node, _block(node, again), f"{shown(node)} runs only once. It needs to be a loop."
    block = node.body if isinstance(getattr(node, "body", None), list) else []
    for first, second in itertools.pairwise(block):
        both, joined = copy.copy(first), copy.copy(first)
        both.end_lineno, both.end_col_offset = second.end_lineno, second.end_col_offset
        line = f"The line {shown(second)}"
        if isinstance(first, ast.For | ast.While | ast.If):
            joined.body = [*first.body, second]
            yield both, _block(first, joined), f"{line} belongs inside the block above it."
        if isinstance(first, ast.If) and isinstance(second, ast.If) and not first.orelse:
            joined.body, joined.orelse = first.body, [second]
            yield (
                both,
                _block(first, joined),
                f"{line} runs even after the `if` above it. Use `elif`.",
            )
        if isinstance(second, ast.For | ast.While) and isinstance(first, ast.Assign):
            joined = copy.copy(second)
            joined.body = [first, *second.body]
            yield both, _block(first, joined), f"The line {shown(first)} belongs inside the loop."
        yield both, _block(first, second, first), f"{line} comes one step too late."
        if first is block[0] and isinstance(node, ast.For | ast.While):
            joined = copy.copy(node)
            joined.body = node.body[1:]
            yield (
                node,
                _block(node, first, joined),
                f"The line {shown(first)} belongs before the loop.",
            )


def _block(place: ast.stmt, *statements: ast.stmt) -> str:
    text = ast.unparse(ast.Module([*statements], []))
    return textwrap.indent(text, " " * place.col_offset).lstrip()


def _of_values(
    node: ast.AST, arguments: list[str], variables: list[str], constants: list[Any]
) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id != "np":
        for other in variables:
            yield node, other, f"{HERE}, try another variable in place of `{node.id}`."
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        for text in (one for one in constants if isinstance(one, str) and len(one) < 30):
            yield node, repr(text), f"{HERE}, `{node.value!r}` is not the right text."
    elif isinstance(node, ast.Constant) and isinstance(value := node.value, int | float):
        where = f"{HERE}, `{value}`"
        for name in arguments:
            for text in (name, f"len({name})"):
                yield node, text, f"{where} is fixed, but it should come from the arguments."
        ours = [one for one in constants if isinstance(one, int | float)]
        for number in dict.fromkeys([value + 1, value - 1, -value, 0, 1, 2, 0.5, "np.inf", *ours]):
            yield node, str(number), f"{where} is the wrong value."
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "len":
        for text in ("2", *(f"len({name})" for name in arguments)):
            yield node, text, f"{HERE}, {shown(node)} is the wrong number to use."
    elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        if ast.unparse(node.value).endswith((".r_", ".c_")):  # these join, and take no part
            return
        yield node, _text(node.value), f"{shown(node)} takes only a part, and all is needed."
        for part in ("1:", ":-1", "0", "-1", f":, {ast.unparse(node.slice)}"):
            yield node, f"{_text(node.value)}[{part}]", f"{shown(node)} takes the wrong part."


def _confused_with(name: str) -> list[str]:
    families = map(str.split, CONFUSED)
    return [other for family in families if name in family for other in family if other != name]


def _text(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"


def shown(node: ast.AST) -> str:
    return f"`{textwrap.shorten(ast.unparse(node).splitlines()[0], 90, placeholder=' …')}`"
