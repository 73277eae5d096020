"""What a program's text says about its cells, whatever its variables are called.

In `grid[a][b]`, `a` is a row and `b` a column. That tells which cell each line looks at, and which way round
a pair such as `(b, a)` is written.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

Place = tuple[str, int]
"""A file name and a line number."""

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
ARITHMETIC = (ast.Name, ast.Constant, ast.BinOp, ast.Add, ast.Sub, ast.Subscript, ast.Tuple, ast.Load)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass(frozen=True)
class Pointer:
    """An expression that names a cell, such as `(row, column + 1)`."""

    code: CodeType
    names: frozenset[str]
    is_ordered: bool
    """Whether the row is known to come first. If not, it is written like the program's other pairs."""

    def value(self, variables: dict[str, Any]) -> Any:
        """What it stands for, or None if that cannot be told yet. It holds nothing but sums and look-ups."""
        try:
            return eval(self.code, {"__builtins__": {}}, variables)
        except (NameError, LookupError, TypeError):
            return None


class Source:
    """The learner's files, read once."""

    def __init__(self, files: tuple[tuple[str, str], ...]) -> None:
        self.lines = {name: text.replace("\r\n", "\n").split("\n") for name, text in files}
        self.statements: dict[str, list[tuple[int, int]]] = {name: [] for name, _ in files}
        """Lines that run as one step, each with the line on which its statement starts."""
        self.pointers: dict[Place, list[Pointer]] = {}
        self.scans: dict[Place, Pointer] = {}
        """The cell that the `for` loops around each line have got to."""
        self.loops: dict[Place, range] = {}
        """The lines of the innermost loop around each line."""
        self.bodies: dict[Place, range] = {}
        """The lines of the outermost function around each line."""
        self.counters: dict[Place, str] = {}
        """Lines such as `count += 1`, and what they count in."""
        self.recursive: dict[str, Pointer | None] = {}
        """Each function that calls itself, and the parameters that hold its cell."""
        self.orders: defaultdict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
        trees = {name: _parsed(text) for name, text in files}
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self.is_flat = any(isinstance(n, ast.FloorDiv) or getattr(n, "id", "") == "divmod" for n in nodes)
        """Whether a single number may stand for a cell."""
        self._pairs = [pair for pair in map(_indices, nodes) if pair]
        if rows_first := [pair for node in nodes if _is_nested(node) and (pair := _indices(node))]:
            self._pairs = rows_first  # Unlike a table's indices, a dictionary's keys may be either way round.
        self._rows = {ast.unparse(row) for row, _ in self._pairs}
        self._columns = {ast.unparse(column) for _, column in self._pairs}
        plain = [_tuple(pair) for pair in self._pairs if all(isinstance(part, ast.Name) for part in pair)]
        self._named_pairs = list({ast.unparse(pair): _pointer(pair) for pair in plain}.values())
        self._loop_names: dict[Place, set[str]] = {}
        for name, tree in trees.items():
            for node in ast.walk(tree):
                self._read(name, node)

    def line(self, place: Place) -> str:
        lines = self.lines[place[0]]
        return lines[place[1] - 1] if 0 < place[1] <= len(lines) else ""

    def order(self, length: int) -> tuple[int, int]:
        """Where the row and the column stand in the program's tuples of this length."""
        votes = self.orders.get(length)
        return votes.most_common(1)[0][0] if votes else (0, 1)

    def _read(self, file: str, node: ast.AST) -> None:
        if isinstance(node, ast.Tuple | ast.List) and (order := self._positions(node.elts)):
            self.orders[len(node.elts)][order] += 1
        if not isinstance(node, ast.stmt):
            return
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        if isinstance(node, ast.AugAssign):
            self.counters[file, node.lineno] = ast.unparse(node.target)
        if isinstance(node, ast.While | ast.For):
            self.loops.update({(file, line): lines for line in lines})
        if isinstance(node, ast.For):
            self._read_for(file, node, lines)
        if isinstance(node, FUNCTIONS):
            for line in lines:
                self.bodies.setdefault((file, line), lines)
            self._read_function(node)
            return
        head = list(_head(node))
        last = max((getattr(part, "end_lineno", 0) for part in head), default=0)
        if last > node.lineno or any(isinstance(part, COMPREHENSIONS) for part in head):
            self.statements[file] += [(line, node.lineno) for line in range(node.lineno, last + 1)]
        if not any(isinstance(part, COMPREHENSIONS) for part in head):
            self.pointers.setdefault((file, node.lineno), []).extend(self._mentioned(head))

    def _mentioned(self, head: list[ast.AST]) -> list[Pointer]:
        """The cells that a statement may be about, the likeliest first."""
        indexed = [
            _pointer(_tuple(pair)) for pair in map(_indices, head) if pair and not self._is_reversed(pair)
        ]
        set_here = self._pairs_among(_names(head, ast.Store))
        named = self._pairs_among(_names(head, ast.Load))
        tested = [
            _pointer(part.left, is_ordered=False)
            for part in head
            if isinstance(part, ast.Compare)
            and isinstance(part.ops[0], ast.In | ast.NotIn)
            and _is_arithmetic(part.left)
        ]
        return set_here + indexed + named + tested

    def _pairs_among(self, names: set[str]) -> list[Pointer]:
        return [pointer for pointer in self._named_pairs if pointer.names <= names]

    def _read_for(self, file: str, loop: ast.For, lines: range) -> None:
        around = self._loop_names.get((file, loop.lineno), set())
        names = around | _names(list(ast.walk(loop.target)), ast.Store)
        for line in lines:
            self._loop_names[file, line] = names
            for pointer in self._pairs_among(names):
                self.scans.setdefault((file, line), pointer)

    def _is_reversed(self, pair: tuple[ast.expr, ast.expr]) -> bool:
        return self._positions(list(pair)) == (1, 0)

    def _read_function(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        calls = [
            node.args
            for node in ast.walk(function)
            if isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("self.") == function.name
        ]
        if not calls:
            return
        names = [argument.arg for argument in function.args.args if argument.arg != "self"]
        parameters: list[ast.expr] = [ast.Name(name, ast.Load()) for name in names]
        orders = (self._positions(arguments[: len(names)]) for arguments in [parameters, *calls])
        order = next(filter(None, orders), None)
        self.recursive[function.name] = order and _pointer(
            _tuple((parameters[order[0]], parameters[order[1]]))
        )

    def _positions(self, items: list[ast.expr]) -> tuple[int, int] | None:
        """Which of the items is a row and which a column."""
        texts = [ast.unparse(item) for item in items]
        rows = [index for index, text in enumerate(texts) if text in self._rows - self._columns]
        columns = [index for index, text in enumerate(texts) if text in self._columns - self._rows]
        return (rows[0], columns[0]) if rows and columns else None


@lru_cache(maxsize=16)
def read_source(files: tuple[tuple[str, str], ...]) -> Source:
    """The files, each a name and a text. Painting runs the same program again and again."""
    return Source(files)


def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):  # Running it will say what is wrong.
        return ast.Module([], [])


def _head(statement: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement, without the statements inside it."""
    for part in ast.iter_child_nodes(statement):
        if not isinstance(part, ast.stmt | ast.excepthandler | ast.match_case):
            yield from ast.walk(part)


def _indices(node: ast.AST) -> tuple[ast.expr, ast.expr] | None:
    """The row and the column in `a[row][column]`, `a[row, column]` or `a[row * width + column]`."""
    match node:
        case (
            ast.Subscript(ast.Subscript(_, row), column)
            | ast.Subscript(_, ast.Tuple([row, column]))
            | ast.Subscript(_, ast.BinOp(ast.BinOp(row, ast.Mult()), ast.Add(), column))
        ) if _is_arithmetic(row) and _is_arithmetic(column):
            return row, column
    return None


def _names(parts: list[ast.AST], use: type[ast.expr_context]) -> set[str]:
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, use)}


def _is_nested(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)


def _is_arithmetic(expression: ast.expr) -> bool:
    parts = list(ast.walk(expression))
    return all(isinstance(part, ARITHMETIC) for part in parts) and any(isinstance(p, ast.Name) for p in parts)


def _tuple(pair: tuple[ast.expr, ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(pair), ast.Load())


def _pointer(expression: ast.expr, *, is_ordered: bool = True) -> Pointer:
    code = compile(ast.unparse(expression), "<cell>", "eval")
    return Pointer(code, frozenset(code.co_names), is_ordered)
