"""Slips in whole statements: one that is missing, out of place or indented wrongly."""

import ast
from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from gridlib.judge.slips.names import index_pairs
from gridlib.judge.slips.syntax import Code, Edit

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_TAKING = ("A = Q.popleft()", "A = Q.pop()", "A = Q.pop(0)")


class Gap(NamedTuple):
    """A place between two lines where a statement could stand."""

    at: int
    indent: str
    beside: ast.stmt
    """The statement before or after it, in the same block."""

    def filled(self, text: str) -> Edit:
        return Edit(self.at, self.at, indent(f"{text}\n", self.indent))


def _gaps(code: Code) -> list[Gap]:
    ends = {
        (at, code.indent(node)): node
        for node in code.statements
        if not isinstance(node, _DEFINITIONS)
        for at in (code.line_start(node.lineno), code.end_of_lines(node))
    }
    return [Gap(*place, node) for place, node in ends.items()]


def _removed(code: Code, node: ast.stmt) -> Edit:
    blocks = [value for _, value in ast.iter_fields(code.parents[node]) if isinstance(value, list)]
    if [node] in blocks or node not in code.statements:
        return code.put(node, "pass")
    return Edit(code.line_start(node.lineno), code.end_of_lines(node), "")


def _moved(code: Code, node: ast.stmt, gap: Gap) -> str:
    text = code.between(code.span(node)[0], code.end_of_lines(node)).rstrip()
    return code.edited(_removed(code, node), gap.filled(text.replace(f"\n{code.indent(node)}", "\n")))


def _movable(code: Code) -> list[ast.stmt]:
    return [node for node in code.statements if not isinstance(node, _DEFINITIONS)]


def delete(code: Code) -> Iterator[str]:
    for node in code.nodes(
        ast.Expr, ast.Assign, ast.AugAssign, ast.Delete, ast.Break, ast.Continue, ast.Return, ast.If
    ):
        yield code.edited(_removed(code, node))


def reindent(code: Code) -> Iterator[str]:
    """Put a statement into the block above it, or take it out of its own."""
    gaps = _gaps(code)
    for node in _movable(code):
        start, end = code.line_start(node.lineno), code.end_of_lines(node)
        for gap in gaps:
            is_adjacent = gap.at == end or (gap.at <= start and not _has_code(code.between(gap.at, start)))
            if is_adjacent and gap.indent != code.indent(node) and node not in code.above(gap.beside):
                yield _moved(code, node, gap._replace(at=start))


def _has_code(text: str) -> bool:
    return any(line.partition("#")[0].strip() for line in text.splitlines())


def exchange(code: Code) -> Iterator[str]:
    """Move a statement past the next one, or from the start of a block to just before it."""
    for node in _movable(code):
        parent = code.parents[node]
        block = next(
            value for _, value in ast.iter_fields(parent) if isinstance(value, list) and node in value
        )
        if node is not block[-1]:
            following = block[block.index(node) + 1]
            yield _moved(code, node, Gap(code.end_of_lines(following), code.indent(node), following))
        if node is block[0] and isinstance(parent, ast.For | ast.While | ast.If):
            yield _moved(code, node, Gap(code.line_start(parent.lineno), code.indent(parent), parent))


def move(code: Code) -> Iterator[str]:
    """Move a statement anywhere in its function, the shortest moves first."""
    gaps = _gaps(code)
    moves = [
        (abs(gap.beside.lineno - node.lineno), node, gap)
        for node in _movable(code)
        for gap in gaps
        if code.scope(gap.beside) is code.scope(node) and node not in [gap.beside, *code.above(gap.beside)]
    ]
    return (_moved(code, node, gap) for _, node, gap in sorted(moves, key=lambda move: move[0]))


def split_choice(code: Code) -> Iterator[str]:
    """Write `if` for `elif`, or `elif` for an `if` that follows another."""
    for node in code.nodes(ast.If):
        start = code.span(node)[0]
        if code.between(start, start + 4) == "elif":
            yield code.edited(Edit(start, start + 2, ""))
        elif any(code.end_of_lines(other) == code.line_start(node.lineno) for other in code.nodes(ast.If)):
            yield code.edited(Edit(start, start, "el"))


def rename_in_loop(code: Code) -> Iterator[str]:
    """Give an inner loop its own variable, where it sets that of an outer loop."""
    for loop in code.nodes(ast.For, ast.While):
        inside = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
        targets = [outer.target for outer in code.above(loop) if isinstance(outer, ast.For)]
        taken = {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}
        for name in sorted(taken & {node.id for node in inside if isinstance(node.ctx, ast.Store)}):
            yield code.edited(*(code.put(node, f"{name}2") for node in inside if node.id == name))


def _marks(code: Code) -> Iterator[tuple[ast.stmt, str, str]]:
    """Each statement that marks a cell, with that cell's text and a template for any other cell."""
    for node in code.statements:
        match node:
            case ast.Assign([ast.Subscript(ast.Subscript(table, row), column)], value):
                cell = f"{code.text(row)}, {code.text(column)}"
                yield node, cell, f"{code.text(table)}[A][B] = {code.text(value)}"
            case ast.Expr(ast.Call(ast.Attribute(marks, "add" | "remove" as verb), [item])):
                yield node, code.text(item).strip("()"), f"{code.text(marks)}.{verb}((A, B))"


def _marks_beside_a_push(code: Code) -> Iterator[tuple[ast.stmt, str, ast.expr]]:
    """Each mark of a cell that goes into a queue, with its template and that queue."""
    for node, cell, template in _marks(code):
        for push, found in code.matches("Q.append(A)"):
            if (
                code.text(found["A"])[1:].startswith(cell)
                and code.parents[code.statement(push)] is code.parents[node]
            ):
                yield node, template, found["Q"]


def drop_mark(code: Code) -> Iterator[str]:
    """Leave out the mark of a cell that goes into a queue, and then every mark of its function too."""
    for node, _, _ in _marks_beside_a_push(code):
        yield code.edited(_removed(code, node))
        yield code.edited(
            *(_removed(code, one) for one, _, _ in _marks(code) if code.scope(one) is code.scope(node))
        )


def mark_on_pop(code: Code) -> Iterator[str]:
    for node, template, queue in _marks_beside_a_push(code):
        takers = [pair for pattern in _TAKING for pair in code.matches(pattern, {"Q": queue})]
        loops = [loop for loop in code.nodes(ast.For) if code.text(loop.iter) == code.text(queue)]
        places = [
            (code.statement(one), found["A"], code.end_of_lines(code.statement(one))) for one, found in takers
        ]
        places += [(loop.body[0], loop.target, code.line_start(loop.body[0].lineno)) for loop in loops]
        for beside, cell, at in places:
            if isinstance(cell, ast.Tuple) and len(cell.elts) >= 2 and code.scope(beside) is code.scope(node):
                mark = _for_cell(template, code.text(cell.elts[0]), code.text(cell.elts[1]))
                yield code.edited(_removed(code, node), Gap(at, code.indent(beside), beside).filled(mark))


def _for_cell(template: str, row: str, column: str) -> str:
    return template.replace("[A][B]", f"[{row}][{column}]").replace("((A, B))", f"(({row}, {column}))")


def _near(code: Code, names: set[str]) -> list[Gap]:
    """The gaps in and around the statements whose own line has all these names."""
    lines: dict[int, set[str]] = {}
    for node in code.nodes(ast.Name):
        lines.setdefault(node.lineno, set()).add(node.id)
    having = {node for node in code.statements if names <= lines.get(node.lineno, set())}
    blocks = having | {code.parents[node] for node in having}
    return [gap for gap in _gaps(code) if code.parents[gap.beside] in blocks]


def add_mark(code: Code) -> Iterator[str]:
    """Mark a cell, or put it in a queue, where it is spoken of."""
    templates = [template for _, _, template in _marks(code)]
    for push, found in code.matches("Q.append((A, B))"):
        if (node := code.statement(push)) in code.statements:
            gap = Gap(code.line_start(node.lineno), code.indent(node), node)
            row, column = code.text(found["A"]), code.text(found["B"])
            yield from (code.edited(gap.filled(_for_cell(one, row, column))) for one in templates)
    tables = dict.fromkeys(code.text(found["T"]) for _, found in code.matches("T[A][B]"))
    templates += [f"{table}[A][B] = {value}" for table in tables for value in (1, 0)]
    holders = [code.text(found["S"]) for _, found in code.matches("A not in S")]
    templates += [f"{holder}.add((A, B))" for holder in holders]
    queues = [code.text(found["Q"]) for pattern in _TAKING for _, found in code.matches(pattern)]
    templates += [f"{queue}.append((A, B))" for queue in queues]
    cells = dict.fromkeys(cell for pairs in index_pairs(code).values() for cell in pairs)
    for template in dict.fromkeys(templates):
        for cell in cells:
            yield from (code.edited(gap.filled(_for_cell(template, *cell))) for gap in _near(code, set(cell)))


def add_test_of_mark(code: Code) -> Iterator[str]:
    """Let a condition ask whether its cell is marked."""
    tests = dict.fromkeys(
        f"not {template.partition(' = ')[0]}"
        if " = " in template
        else f"((A, B)) not in {template.partition('.')[0]}"
        for _, _, template in _marks(code)
    )
    pairs = index_pairs(code)
    for node in code.nodes(ast.If):
        names = {part.id for part in ast.walk(node.test) if isinstance(part, ast.Name)}
        for cell in (cell for cell in pairs[code.scope(node)] if names.issuperset(cell)):
            for test in (_for_cell(test, *cell) for test in tests):
                opposite = (
                    test.removeprefix("not ") if test.startswith("not ") else test.replace(" not in ", " in ")
                )
                yield code.joined(node.test, "and", test)
                yield from (code.joined(node.test, word, opposite) for word in ("and", "or"))


def keep_result(code: Code) -> Iterator[str]:
    """Keep what `text.replace(...)` or `sorted(items)` gives, where it is thrown away."""
    for node in code.nodes(ast.Expr):
        if isinstance(call := node.value, ast.Call):
            for holder in [*call.args[:1], getattr(call.func, "value", None)]:
                if isinstance(holder, ast.Name | ast.Subscript):
                    yield code.edited(code.put(node, f"{code.text(holder)} = {code.text(call)}"))


def add_reset(code: Code) -> Iterator[str]:
    """Set a counter back to 0 where it is spoken of."""
    for _, found in code.matches("A += 1"):
        name = code.text(found["A"])
        yield from (code.edited(gap.filled(f"{name} = 0")) for gap in _near(code, {name}))


def skip_equal_roots(code: Code) -> Iterator[str]:
    """Stop a union whose two roots are the same. A root is what one of the program's functions gives."""
    functions = {node.name for node in code.nodes(ast.FunctionDef)}
    roots: list[str] = []
    for node in (node for node in code.statements if isinstance(node, ast.Assign)):
        names = {getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node.value)}
        if not functions.isdisjoint(names):
            roots += map(code.text, getattr(node.targets[0], "elts", node.targets))
            gap = Gap(code.end_of_lines(node), code.indent(node), node)
            for leaving in ("return", "continue") if len(roots) > 1 else ():
                yield code.edited(gap.filled(f"if {roots[-2]} == {roots[-1]}: {leaving}"))


def add_statement(code: Code) -> Iterator[str]:
    """Leave a loop, count, or repeat a statement from elsewhere, such as one that resets a variable."""
    gaps, texts = _gaps(code), ["break", "continue", "return"]
    texts += [f"{code.text(found['A'])} += 1" for _, found in code.matches("A = 0")]
    texts += [f"{code.text(found['A'])}.sort()" for _, found in code.matches("A = []")]
    repeats = [node for node in code.statements if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr)]
    for function in code.nodes(ast.FunctionDef):
        first = function.body[0]
        stored = [
            node.id
            for node in ast.walk(function)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        for line in (f"{word} {name}" for name in dict.fromkeys(stored) for word in ("global", "nonlocal")):
            yield code.edited(Gap(code.line_start(first.lineno), code.indent(first), first).filled(line))
    for text in dict.fromkeys(texts):
        yield from (code.edited(gap.filled(text)) for gap in gaps)
    for node in repeats:
        near = [gap for gap in gaps if code.scope(gap.beside) is code.scope(node)]
        yield from (code.edited(gap.filled(code.text(node))) for gap in near)


def allow_deep_recursion(code: Code) -> Iterator[str]:
    for first in [node for node in code.statements if not isinstance(node, ast.Import | ast.ImportFrom)][:1]:
        yield code.edited(
            Gap(code.line_start(first.lineno), "", first).filled("import sys; sys.setrecursionlimit(10**6)")
        )


def give_up(code: Code) -> Iterator[str]:
    """Let a loop stop after a few rounds."""
    for loop in code.nodes(ast.While):
        head = Edit(code.span(loop)[0], code.span(loop.test)[1], "for _ in range(10)")
        first = loop.body[0]
        if first in code.statements:
            test = Gap(code.line_start(first.lineno), code.indent(first), first).filled(
                f"if not ({code.text(loop.test)}): break"
            )
            yield code.edited(head, test)
