"""What a top-level statement does with global names. That tells which statements a function needs."""

import ast
import symtable
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, eq=False)
class Statement:
    """A statement of a file or a cell.

    >>> statement = Statement(ast.parse("for step in STEPS: table[step] = 0").body[0])
    >>> statement.binds, sorted(statement.reads), statement.changes()
    ({'step'}, ['STEPS', 'step', 'table'], {'table'})
    """

    node: ast.stmt

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def first_line(self) -> int:
        """That of its first decorator, if it has one."""
        return min(part.lineno for part in [self.node, *getattr(self.node, "decorator_list", [])])

    @cached_property
    def names(self) -> list[str]:
        """All the global names in it, in a fixed order."""
        return [symbol.get_name() for scope in self._scopes for symbol in scope]

    @cached_property
    def reads(self) -> set[str]:
        """Those that it reads, at once or when its functions are called."""
        return {symbol.get_name() for scope in self._scopes for symbol in scope if symbol.is_referenced()}

    @cached_property
    def binds(self) -> set[str]:
        """Those that have a new value when it has run."""
        return _bound(self._scopes[:1])

    @cached_property
    def binds_later(self) -> set[str]:
        """Those that its functions give a value when they are called."""
        return _bound(self._scopes[1:])

    def changes(self, methods: Container[str] | None = None) -> set[str]:
        """The names in `name[0] = 1`, `name += 1` and `name.append(1)`. By default any method counts."""
        names = set()
        for node in self.running_nodes():
            match node:
                case ast.Subscript(target, ctx=ast.Store() | ast.Del()) | ast.AugAssign(target):
                    names |= _holder(target)
                case ast.Attribute(target, ctx=ast.Store() | ast.Del()):
                    names |= _holder(target)
                case ast.Expr(ast.Call(ast.Attribute(target, method))) if (
                    methods is None or method in methods
                ):
                    names |= _holder(target)
        return names

    def running_nodes(self) -> Iterator[ast.AST]:
        """Its parts, without those inside a definition."""
        nodes: list[ast.AST] = [self.node]
        for node in nodes:
            if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
                yield node
                nodes += ast.iter_child_nodes(node)

    @cached_property
    def _scopes(self) -> list[list[symtable.Symbol]]:
        """The global symbols of each scope, its own first. It has none if Python would refuse it."""
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            scopes = [symtable.symtable(ast.unparse(self.node), "statement", "exec")]
            for scope in scopes:
                scopes += scope.get_children()
            return [[symbol for symbol in scope.get_symbols() if symbol.is_global()] for scope in scopes]
        return []


def _bound(scopes: list[list[symtable.Symbol]]) -> set[str]:
    return {one.get_name() for scope in scopes for one in scope if one.is_assigned() or one.is_imported()}


def _holder(target: ast.expr) -> set[str]:
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return {target.id} if isinstance(target, ast.Name) else set()
