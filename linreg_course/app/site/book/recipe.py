"""The least code that makes an experiment. It may need a function or a table from earlier cells."""

import ast
import copy
import re
import symtable
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager


def statements(cell: str) -> list[ast.stmt]:
    return ast.parse(TransformerManager().transform_cell(cell)).body


def recipe(code: list[ast.stmt]) -> str:
    """The last statement, after those of the others that its result depends on.

    It does not see a change that is made through another name, or inside a function.
    """
    imports = [line for line in code if isinstance(line, ast.Import | ast.ImportFrom)]
    libraries = {name for line in imports for name in _names(line)[1]}
    functions = [_names(line) for line in code if re.search("def |lambda", ast.unparse(line))]
    kept: list[ast.stmt] = []
    needed: set[str] = set()
    for line in reversed(code):
        reads, writes = _names(line)
        if not kept or needed & (writes | (set(_altered(line)) - libraries)):
            if isinstance(line, ast.Assign | ast.FunctionDef):  # earlier values no longer matter
                needed -= writes
            for _ in functions:  # a function reads its names when it is called, and may call more
                reads = reads.union(*(inner for inner, name in functions if name & reads))
            needed |= reads
            kept.append(line)
    return ast.unparse(ast.Module(kept[::-1], []))


class _AsGenerators(ast.NodeTransformer):
    """``symtable`` mixes a comprehension's names with those around it, but not a generator's."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return ast.GeneratorExp(item, loops)
            case ast.DictComp(key, value, loops):
                return ast.GeneratorExp(ast.Tuple([key, value or key], ast.Load()), loops)
        return node


def _names(line: ast.stmt) -> tuple[set[str], set[str]]:
    """The notebook's names that a statement reads, and those that it gives a value."""
    top = symtable.symtable(ast.unparse(_AsGenerators().visit(copy.deepcopy(line))), "cell", "exec")
    scopes, reads = [top], set()
    for scope in scopes:
        scopes += scope.get_children()
        reads |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return reads, {s.get_name() for s in top.get_symbols() if s.is_local()}


def _altered(line: ast.stmt) -> Iterator[str]:
    """Names whose object may change in place, as in ``table["a"] = 1`` or ``model.fit(X, y)``."""
    for node in [] if isinstance(line, ast.FunctionDef) else ast.walk(line):
        if isinstance(node, ast.Expr) or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            while isinstance(node, ast.Expr | ast.Call | ast.Attribute | ast.Subscript):
                node = node.func if isinstance(node, ast.Call) else node.value
            if isinstance(node, ast.Name):
                yield node.id
