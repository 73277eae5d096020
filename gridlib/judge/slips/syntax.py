"""Change a Python text by its syntax tree, and leave the rest of the text as its author wrote it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, Literal, NamedTuple

Bindings = dict[str, ast.expr]
_PLACEHOLDER = re.compile("[A-Z]")
_PRECEDENCE: dict[type, int] = {
    **dict.fromkeys([ast.IfExp, ast.Lambda, ast.NamedExpr], 0),
    **{ast.Or: 1, ast.And: 2, ast.Not: 3, ast.Compare: 4, ast.BitOr: 5, ast.BitXor: 5, ast.BitAnd: 5},
    **{ast.Add: 6, ast.Sub: 6, ast.Mult: 7, ast.Div: 7, ast.FloorDiv: 7, ast.Mod: 7, ast.USub: 8},
}
_TIGHTEST = 9


class Edit(NamedTuple):
    """Replace some bytes of the text. The syntax tree counts in bytes of UTF-8."""

    start: int
    end: int
    text: str


class Code:
    """A text, with its syntax tree."""

    def __init__(self, source: str) -> None:
        self.source = source if source.endswith("\n") else f"{source}\n"
        self.tree = ast.parse(source)
        self._bytes = self.source.encode()
        self._line_starts = [0, 0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        self.parents: dict[ast.AST, ast.AST] = {}
        self._by_type: defaultdict[type, list[Any]] = defaultdict(list)
        waiting: list[ast.AST] = [self.tree]
        while waiting:
            node = waiting.pop()
            self._by_type[type(node)].append(node)
            hints = getattr(node, "annotation", None), getattr(node, "returns", None)
            children = [child for child in ast.iter_child_nodes(node) if child not in hints]
            self.parents.update(dict.fromkeys(children, node))
            waiting += reversed(children)

    def nodes(self, *kinds: type[ast.AST]) -> list[Any]:
        """The nodes of each kind, in the order of the text. Annotations are left out."""
        return [node for kind in kinds for node in self._by_type[kind]]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those that have their lines to themselves."""
        found = [node for node in self.parents if isinstance(node, ast.stmt)]
        return sorted(filter(self._stands_alone, found), key=lambda node: node.lineno)

    def _stands_alone(self, node: ast.stmt) -> bool:
        start, end = self.span(node)
        before, after = (
            self._bytes[self.line_start(node.lineno) : start],
            self._bytes[end : self.end_of_lines(node)],
        )
        return not before.strip() and after.strip()[:1] in b"#" and not self._bytes.startswith(b"elif", start)

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        """What holds the node, from the inside out."""
        while node in self.parents:
            yield (node := self.parents[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(one for one in [node, *self.above(node)] if isinstance(one, ast.stmt))

    def scope(self, node: ast.AST) -> ast.AST:
        return next(one for one in self.above(node) if isinstance(one, ast.FunctionDef | ast.Module))

    def span(self, node: Any) -> tuple[int, int]:
        return self.line_start(node.lineno) + node.col_offset, self.line_start(
            node.end_lineno
        ) + node.end_col_offset

    def line_start(self, line: int) -> int:
        return self._line_starts[line]

    def end_of_lines(self, node: ast.stmt) -> int:
        return self.line_start((node.end_lineno or node.lineno) + 1)

    def text(self, node: ast.AST) -> str:
        return self.between(*self.span(node))

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def indent(self, node: ast.stmt) -> str:
        line = self.between(self.line_start(node.lineno), self.line_start(node.lineno + 1))
        return line.removesuffix(line.lstrip(" \t"))

    def put(self, node: ast.AST, text: str) -> Edit:
        return Edit(*self.span(node), text)

    def edited(self, *edits: Edit) -> str:
        """The text after some edits. One that lies inside another is left out."""
        parts, done = [], 0
        for start, end, text in sorted(edits):
            if start >= done:
                parts += [self._bytes[done:start], text.encode()]
                done = end
        return b"".join([*parts, self._bytes[done:]]).decode()

    def matches(self, pattern: str, known: Bindings | None = None) -> Iterator[tuple[ast.AST, Bindings]]:
        """Each node that fits a pattern, in which a capital letter stands for any expression.

        >>> code = Code("x = a[i] + a[i]; y = a[i] + a[j]")
        >>> [code.text(node) for node, _ in code.matches("A + A")]
        ['a[i] + a[i]']
        """
        wanted = _parse(pattern)[0]
        for node in self.nodes(type(wanted)):
            bindings = dict(known or {})
            if _fits(wanted, node, bindings):
                yield node, bindings

    def rewrite(self, node: ast.AST, template: str, bindings: Bindings) -> Edit:
        """Put a template in a node's place, with brackets only where they are needed."""
        parts = [_filled(part, bindings) for part in _parse(template)]
        if isinstance(node, ast.stmt):
            return self.put(node, "\n".join(map(_text_of, parts)).replace("\n", f"\n{self.indent(node)}"))
        parent = self.parents[node]
        if len(parts) > 1 or isinstance(
            parts[0], ast.stmt
        ):  # A call that stands alone may become statements.
            return self.rewrite(parent, template, bindings)
        is_operand = _precedence(parent) < _TIGHTEST or (
            isinstance(parent, ast.Attribute | ast.Subscript | ast.Starred) and parent.value is node
        )
        new = _precedence(parts[0])
        needs_brackets = is_operand and new < _precedence(node) and new <= _precedence(parent)
        return self.put(node, f"({_text_of(parts[0])})" if needs_brackets else _text_of(parts[0]))

    def joined(self, test: ast.expr, word: Literal["and", "or"], other: str) -> str:
        """The text with one more part at the end of a condition."""
        is_loose = _precedence(test) < _PRECEDENCE[ast.And if word == "and" else ast.Or]
        own = f"({self.text(test)})" if is_loose else self.text(test)
        return self.edited(self.put(test, f"{own} {word} {other}"))

    def rewritten(self, rules: Mapping[str, str]) -> str | None:
        """The text after each rule has been used wherever it fits, or None if one fits nowhere.

        A letter keeps its meaning from one rule to the next.

        >>> Code("if n >= 2: go(n)").rewritten({"go(A)": "stop()", "A >= B": "A == B or not A"})
        'if n == 2 or not n: stop()\\n'
        """
        edits, known = [], Bindings()
        for pattern, template in rules.items():
            found = list(self.matches(pattern, known))
            if not found:
                return None
            edits += [
                self.rewrite(node, template, bindings) for node, bindings in found if template != pattern
            ]
            known = found[0][1]
        return self.edited(*edits)


def by_statement(code: Code, edits: Iterable[tuple[ast.AST, Edit]]) -> Iterator[str]:
    """The text with each statement's edits, then with all of them, then with each one alone."""
    groups: defaultdict[ast.stmt, list[Edit]] = defaultdict(list)
    for node, edit in edits:
        groups[code.statement(node)].append(edit)
    every = [edit for group in groups.values() for edit in group]
    chosen = [*groups.values(), every, *([edit] for edit in every)]
    return (code.edited(*group) for group in dict.fromkeys(map(tuple, chosen)) if group)


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


@cache
def _parse(pattern: str) -> list[ast.AST]:
    body = ast.parse(pattern.strip()).body
    return [body[0].value] if len(body) == 1 and isinstance(body[0], ast.Expr) else list(body)


def _placeholder(node: object) -> str | None:
    return node.id if isinstance(node, ast.Name) and _PLACEHOLDER.fullmatch(node.id) else None


def _fits(wanted: Any, node: Any, bindings: Bindings) -> bool:
    if letter := _placeholder(wanted):
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
            return False
        return bindings.setdefault(letter, node) is node or ast.unparse(bindings[letter]) == ast.unparse(node)
    if type(wanted) is not type(node):
        return False
    if isinstance(wanted, list):
        return len(wanted) == len(node) and all(
            _fits(*pair, bindings) for pair in zip(wanted, node, strict=True)
        )
    if isinstance(wanted, ast.AST):
        fields = (name for name in wanted._fields if name not in ("ctx", "kind"))
        return all(_fits(getattr(wanted, name, None), getattr(node, name, None), bindings) for name in fields)
    return bool(wanted == node)


def _filled(template: Any, bindings: Bindings) -> Any:
    if (letter := _placeholder(template)) and letter in bindings:
        return bindings[letter]
    if isinstance(template, list):
        return [_filled(part, bindings) for part in template]
    if not isinstance(template, ast.AST):
        return template
    fields = {name: _filled(value, bindings) for name, value in ast.iter_fields(template)}
    return ast.copy_location(type(template)(**fields), template)


def _text_of(tree: ast.AST) -> str:
    """As `ast.unparse` writes it, but `any(a for a in b)` has one pair of brackets."""
    text = ast.unparse(tree)
    for generator in (ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.GeneratorExp)):
        text = text.replace(f"({generator})", generator)
    return text


def _precedence(node: ast.AST) -> int:
    is_operation = isinstance(node, ast.BoolOp | ast.BinOp | ast.UnaryOp)
    return _PRECEDENCE.get(type(node.op if is_operation else node), _TIGHTEST)  # type: ignore[attr-defined]
