"""Pick out of a lesson's earlier cells what a later cell needs. The rest may be slow, or need matplotlib."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from gridlib.running.statements import Statement

CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set), "appendleft", "popleft", "seed"}
SETTINGS = "*"
"""Stands for what any later cell may rely on without naming it: the recursion limit, and a star import."""


@dataclass(frozen=True, eq=False)
class CellStatement(Statement):
    source: str
    """Of the whole cell."""

    @cached_property
    def needs(self) -> set[str]:
        return self.reads | self.changes(CHANGING_METHODS)

    @cached_property
    def gives(self) -> set[str]:
        """The global names that it binds, or whose values it changes."""
        settings = {SETTINGS for node in self.running_nodes() if _is_a_setting(node)}
        return self.binds | self.binds_later | self.changes(CHANGING_METHODS) | settings


def needed_by(source: str, earlier: Sequence[str]) -> list[CellStatement]:
    """The statements of the earlier cells that give a value to a name which the cell uses, in their order.

    >>> [one.node.lineno for one in needed_by("f()", ["a = 1\\nb = 2\\ndef f(): return a"])]
    [1, 3]
    """
    statements = [statement for cell in earlier for statement in _statements(cell)]
    wanted = {SETTINGS}
    for statement in reversed(_statements(source)):
        wanted = (wanted | statement.needs) - (statement.gives if statement.is_definition else set())
    while more := {name for one in statements if one.gives & wanted for name in one.needs} - wanted:
        wanted |= more
    return [one for one in statements if one.gives & wanted]


@cache
def _statements(source: str) -> list[CellStatement]:
    """A cell that is no Python, such as one with a magic, defines nothing."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return [CellStatement(node, source) for node in ast.parse(source).body]
    return []


def _is_a_setting(node: ast.AST) -> bool:
    return getattr(node, "name", "") == "*" or getattr(node, "attr", "") == "setrecursionlimit"
