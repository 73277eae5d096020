"""Lift a function out of its file, with all that it needs."""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridlib.grids.text import decode
from gridlib.running.statements import Statement


def source_of(function: Callable[..., Any]) -> str:
    """Text that defines a top-level function and runs alone."""
    text = decode(Path(function.__code__.co_filename).read_bytes())
    statements = list(map(Statement, ast.parse(text).body))
    # A bare call, such as one that raises the recursion limit, defines nothing but matters.
    kept = [
        one for one in statements if isinstance(one.node, ast.Expr) and isinstance(one.node.value, ast.Call)
    ]
    needed = {function.__name__, "*"}.union(
        *(one.names for one in kept)
    )  # A star import may define anything.
    while more := [one for one in statements if one not in kept and _defines(one) & needed]:
        kept += more
        needed = needed.union(*(one.names for one in more))

    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    source, previous = "", None
    for one in sorted(kept, key=statements.index):
        source += (
            "\n" * _gap(previous, one) + "\n".join(lines[one.first_line - 1 : one.node.end_lineno]) + "\n"
        )
        previous = one
    return source


def _defines(statement: Statement) -> set[str]:
    match statement.node:
        case ast.ImportFrom(names=[ast.alias("*")]):
            return {"*"}
        case ast.If(test) if "__name__" in ast.unparse(test):
            return set()
    return statement.binds


def _gap(previous: Statement | None, statement: Statement) -> int:
    """Blank lines between two statements, as a formatter would leave them."""
    if previous is None:
        return 0
    if isinstance(previous.node, ast.FunctionDef) or isinstance(statement.node, ast.FunctionDef):
        return 2
    return int(previous.is_import and not statement.is_import)
