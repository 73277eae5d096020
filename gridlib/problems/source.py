"""Lift a function out of its file, with all that it needs."""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridlib.grids.text import decode


def source_of(function: Callable[..., Any]) -> str:
    """Text that defines a top-level function and runs alone."""
    text = decode(Path(function.__code__.co_filename).read_bytes())
    statements = ast.parse(text).body
    # A bare call, such as one that raises the recursion limit, defines nothing but matters.
    kept: list[ast.stmt] = [
        node for node in statements if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ]
    needed = {function.__name__}.union(*map(_uses, kept))
    while more := [node for node in statements if node not in kept and _defines(node) & needed]:
        kept += more
        needed = needed.union(*map(_uses, more))

    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    source, previous = "", None
    for node in sorted(kept, key=statements.index):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        source += "\n" * _gap(previous, node) + "\n".join(lines[first - 1 : node.end_lineno]) + "\n"
        previous = node
    return source


def _defines(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.If) and "__name__" in _uses(node.test):
        return set()
    loops = [part.target for part in ast.walk(node) if isinstance(part, ast.comprehension)]
    return _names(node, ast.Store).difference(*(_names(target, ast.Store) for target in loops))


def _uses(node: ast.AST) -> set[str]:
    return _names(node, ast.Load) | {"*"}  # a star import may define anything


def _names(node: ast.AST, context: type) -> set[str]:
    return {
        part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)
    }


def _gap(previous: ast.stmt | None, node: ast.stmt) -> int:
    """Blank lines between two statements, as a formatter would leave them."""
    if previous is None:
        return 0
    if isinstance(previous, ast.FunctionDef) or isinstance(node, ast.FunctionDef):
        return 2
    is_import = ast.Import | ast.ImportFrom
    return int(isinstance(previous, is_import) and not isinstance(node, is_import))
