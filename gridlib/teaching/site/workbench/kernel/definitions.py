"""Pick out of a lesson's earlier cells what a later cell needs. The rest may be slow, or need matplotlib."""

import ast
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set), "appendleft", "popleft", "seed"}
SETTINGS = "*"
"""Stands for what any later cell may rely on without naming it: the recursion limit, and a star import."""


class Statement(NamedTuple):
    """A top-level statement of a cell."""

    source: str
    """Of the whole cell."""
    node: ast.stmt
    reads: frozenset[str]
    writes: frozenset[str]
    """The global names that it binds, or whose values it changes."""


def needed_by(source: str, earlier: Sequence[str]) -> list[Statement]:
    """The statements of the earlier cells that give a value to a name which the cell uses, in their order.

    >>> [one.node.lineno for one in needed_by("f()", ["a = 1\\nb = 2\\ndef f(): return a"])]
    [1, 3]
    """
    statements = [statement for cell in earlier for statement in _statements(cell)]
    wanted = {SETTINGS}
    for statement in reversed(_statements(source)):
        is_definition = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
        wanted = (wanted | statement.reads) - (statement.writes if is_definition else set())
    while more := {name for one in statements if one.writes & wanted for name in one.reads} - wanted:
        wanted |= more
    return [one for one in statements if one.writes & wanted]


@cache
def _statements(source: str) -> list[Statement]:
    """A cell that is no Python, such as one with a magic, defines nothing."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return [_statement(source, node) for node in ast.parse(source).body]
    return []


def _statement(source: str, node: ast.stmt) -> Statement:
    scopes = [symtable.symtable(ast.unparse(node), "", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    symbols = [symbol for scope in scopes for symbol in scope.get_symbols() if symbol.is_global()]
    reads = {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    writes = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    changed = set(_changed(node))
    return Statement(source, node, frozenset(reads | changed), frozenset(writes | changed))


def _changed(node: ast.AST) -> Iterator[str]:
    """The names in `name[0] = 1`, `name += 1` and `name.append(1)`, outside any function."""
    target: ast.expr | None = None
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Lambda():
            return
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
            target = node
        case ast.AugAssign():
            target = node.target
        case ast.alias(name="*") | ast.Attribute(attr="setrecursionlimit"):
            yield SETTINGS
        case ast.Expr(ast.Call(ast.Attribute(value, method))) if method in CHANGING_METHODS:
            target = value
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    if isinstance(target, ast.Name):
        yield target.id
    for child in ast.iter_child_nodes(node):
        yield from _changed(child)
