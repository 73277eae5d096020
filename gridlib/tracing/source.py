"""What a program's text says: where its statements and loops are, and where it may use a container.

Nothing here decides what a container is for. The run does that.
"""

import ast
import builtins
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gridlib.running.programs import Place

EVERY_LINE = range(10**9)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
METHODS = ("pop", "popleft", "get", "get_nowait", "heappop")
HARMLESS = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.expr_context),
    *(ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop),
)


@dataclass(frozen=True)
class Site:
    """An expression that may use a container, such as `grid[r][c]`, `cell in seen` or `queue.pop()`."""

    place: Place
    span: tuple[int | None, ...]
    operands: str
    """An expression for the container or the function, and then its keys or arguments."""
    names: tuple[str | None, ...]
    """For each part of the key: the variable that it is, "" for a constant, or None for anything else."""
    is_test: bool
    """Whether it is an `in` or a `not in`."""
    is_target: bool
    """Whether it is assigned to. With `+=` it is read too, but the value decides nothing."""


@dataclass(frozen=True)
class Loop:
    """A `for` or a `while`."""

    lines: range
    targets: frozenset[str]
    """The variables that a `for` sets."""
    walked: str | None
    """The variable whose items a `for` goes through."""


class Source:
    """The learner's files, read once."""

    def __init__(self, files: tuple[tuple[str, str], ...]) -> None:
        self.lines = {name: text.replace("\r\n", "\n").split("\n") for name, text in files}
        self.statements: dict[str, list[tuple[int, int]]] = {name: [] for name, _ in files}
        """Lines that run as one step, each with the line on which its statement starts."""
        self.sites: list[Site] = []
        self.loops: dict[Place, tuple[Loop, ...]] = {}
        """The loops around each line, outermost first."""
        self.functions: dict[Place, range] = {}
        """The lines of the innermost function around each line."""
        self.blocks: dict[Place, range] = {}
        """The lines of the outermost function around each line, or else of its statement."""
        self.mentions: dict[Place, set[str]] = {}
        """The variables that each statement names, and below, those that it sets."""
        self.assigned: dict[Place, set[str]] = {}
        self.counters: dict[Place, str] = {}
        """Lines such as `count += 1`, and what they count in."""
        for name, text in files:
            for node in ast.walk(_parsed(text)):
                if isinstance(node, ast.stmt):
                    self._read(name, node)

    def line(self, place: Place) -> str:
        lines = self.lines[place[0]]
        return lines[place[1] - 1] if 0 < place[1] <= len(lines) else ""

    def loop_lines(self, place: Place) -> range:
        """The lines of the innermost loop around a line."""
        return loops[-1].lines if (loops := self.loops.get(place)) else EVERY_LINE

    def _read(self, file: str, node: ast.stmt) -> None:
        place, lines = (file, node.lineno), range(node.lineno, (node.end_lineno or node.lineno) + 1)
        if isinstance(node, FUNCTIONS):
            lines = range(min(part.lineno for part in [node, *node.decorator_list]), lines.stop)
        for line in () if isinstance(node, ast.ClassDef) else lines:
            self.blocks.setdefault((file, line), lines)
        if isinstance(node, FUNCTIONS):
            self.functions.update({(file, line): lines for line in lines})
            self.loops.update({(file, line): () for line in lines})
            return
        if isinstance(node, ast.AugAssign):
            self.counters[place] = ast.unparse(node.target)
        if isinstance(node, ast.While | ast.For):
            for line in range(node.lineno, (node.body[-1].end_lineno or 0) + 1):
                self.loops[file, line] = (*self.loops.get((file, line), ()), _loop(node))
        head = [part for child in _expressions(node) for part in ast.walk(child)]
        last = max((getattr(part, "end_lineno", 0) for part in head), default=0)
        if last > node.lineno or any(isinstance(part, COMPREHENSIONS) for part in head):
            self.statements[file] += [(line, node.lineno) for line in range(node.lineno, last + 1)]
        for part in _outside_comprehensions(node):
            if isinstance(part, ast.Name):
                self.mentions.setdefault(place, set()).add(part.id)
                self.assigned.setdefault(place, set()).update([part.id] * isinstance(part.ctx, ast.Store))
        self.sites += _sites(place, node)


@lru_cache(maxsize=16)
def read_source(files: tuple[tuple[str, str], ...]) -> Source:
    """The files, each a name and a text. Painting runs the same program again and again."""
    return Source(files)


def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Running it will say what is wrong.
        return ast.Module([], [])


def _loop(node: ast.While | ast.For) -> Loop:
    lines = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
    if isinstance(node, ast.While):
        return Loop(lines, frozenset(), None)
    targets = frozenset(part.id for part in ast.walk(node.target) if isinstance(part, ast.Name))
    is_walk = isinstance(node.iter, ast.Name | ast.Attribute) and node.body[0].lineno > node.lineno
    return Loop(lines, targets, ast.unparse(node.iter) if is_walk else None)


def _expressions(node: ast.AST) -> list[ast.AST]:
    """The parts of a statement or an expression, without the statements inside it."""
    inner = ast.stmt | ast.excepthandler | ast.match_case
    return [part for part in ast.iter_child_nodes(node) if not isinstance(part, inner)]


def _outside_comprehensions(statement: ast.stmt) -> Iterator[ast.AST]:
    """A statement's parts, outer ones first. Comprehensions and lambdas have variables of their own."""
    parts = _expressions(statement)
    for part in parts:
        if not isinstance(part, (*COMPREHENSIONS, ast.Lambda)):
            yield part
            parts += _expressions(part)


def _sites(place: Place, statement: ast.stmt) -> Iterator[Site]:
    inner: set[ast.AST] = set()  # `grid[r]` is no site of its own in `grid[r][c]`
    for node in _outside_comprehensions(statement):
        operands = [] if node in inner else _operands(node)
        if operands and isinstance(node, ast.expr) and all(map(_is_harmless, operands)):
            link = node
            while isinstance(link, ast.Subscript):
                inner.add(link := link.value)
            span = node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
            parts = [part for key in operands[1:] for part in getattr(key, "elts", [key])]
            names = tuple(getattr(part, "id", "" if _is_constant(part) else None) for part in parts)
            is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
            if names != ("",) or not isinstance(node, ast.Subscript) or is_target:
                text = ast.unparse(ast.Tuple(operands, ast.Load()))
                yield Site(place, span, text, names, isinstance(node, ast.Compare), is_target)


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(ast.Subscript() as row, key):
            return [*_operands(row), key]
        case ast.Subscript(container, key) | ast.Compare(key, [ast.In() | ast.NotIn()], [container]):
            return [container, key]
        case ast.Call(ast.Attribute(attr=name) as method, arguments) if name in METHODS:
            return [method, *arguments[:1]]
        case ast.Call(ast.Name(name) as function, [] | [_] as arguments) if not hasattr(builtins, name):
            return [function, *arguments]
    return []


def _is_harmless(expression: ast.expr) -> bool:
    """Whether the recorder may work it out a second time."""
    parts = list(ast.walk(expression))
    return len(parts) < 100 and all(isinstance(part, HARMLESS) for part in parts)


def _is_constant(expression: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(expression))
