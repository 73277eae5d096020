"""Slips in an operator, a number or a condition."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from gridlib.judge.slips.syntax import Code, Edit

_COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
_ALTERNATIVES = {
    **{sign: [other for other in _COMPARISONS if other != sign] for sign in _COMPARISONS},
    **{
        "in": ["not in"],
        "not in": ["in"],
        "is": ["==", "is not"],
        "is not": ["!=", "is"],
        "and": ["or"],
        "or": ["and"],
    },
    **{
        "+": ["-", "*"],
        "-": ["+"],
        "*": ["+"],
        "/": ["//"],
        "//": ["%"],
        "%": ["//"],
        "|": ["&"],
        "&": ["|"],
    },
    **{"+=": ["-=", "="], "-=": ["+=", "="], "=": ["+=", "-=", "|="], "|=": ["=", "&="]},
}
_OPERATOR = re.compile(r"not\s+in|is\s+not|[a-z]+|[-+*/%<>=!|&]+")


def change_operator(code: Code) -> Iterator[str]:
    gaps: list[tuple[ast.AST, ast.AST]] = [(node.left, node.right) for node in code.nodes(ast.BinOp)]
    gaps += [pair for node in code.nodes(ast.Compare) for pair in pairwise([node.left, *node.comparators])]
    gaps += [pair for node in code.nodes(ast.BoolOp) for pair in pairwise(node.values)]
    gaps += [(node.target, node.value) for node in code.nodes(ast.AugAssign)]
    in_loops = [
        node
        for node in code.nodes(ast.Assign)
        if any(isinstance(one, ast.For | ast.While) for one in code.above(node))
    ]
    gaps += [
        (node.targets[-1], node.value) for node in in_loops if not isinstance(node.targets[-1], ast.Tuple)
    ]
    for left, right in gaps:
        start, end = code.span(left)[1], code.span(right)[0]
        if found := _OPERATOR.search(code.between(start, end)):
            stands_alone = isinstance(code.parents[code.parents[left]], ast.Expr) and found[0] == "=="
            for sign in ["="] if stands_alone else _ALTERNATIVES.get(" ".join(found[0].split()), ()):
                yield code.edited(Edit(start + found.start(), start + found.end(), sign))
    for junction in code.nodes(ast.BoolOp):
        if len(junction.values) > 2:
            word = " or " if isinstance(junction.op, ast.And) else " and "
            yield code.edited(code.put(junction, word.join(map(code.text, junction.values))))


def change_condition(code: Code) -> Iterator[str]:
    """Turn a condition round, or leave out a part of it."""
    for junction in code.nodes(ast.BoolOp):
        for part in junction.values:
            others = [one for one in junction.values if one is not part]
            yield code.edited(code.rewrite(junction, "A", {"A": ast.BoolOp(junction.op, others)}))
    tests = [node.test for node in code.nodes(ast.If, ast.IfExp)]
    for test in [*tests, *(part for junction in code.nodes(ast.BoolOp) for part in junction.values)]:
        if not isinstance(test, ast.Compare | ast.UnaryOp):
            yield code.edited(code.rewrite(test, "not A", {"A": test}))
    for test in tests:
        yield code.edited(code.put(test, "True"))
    for negation, bindings in code.matches("not A"):
        yield code.edited(code.rewrite(negation, "A", bindings))


def change_constant(code: Code) -> Iterator[str]:
    symbols = {
        node.value
        for node in code.nodes(ast.Constant)
        if isinstance(node.value, str) and len(node.value) == 1
    }
    for constant in code.nodes(ast.Constant):
        node: ast.expr = constant
        value, parent = constant.value, code.parents[constant]
        others: list[object] = []
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int):
            if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.USub):
                node, value = parent, -value
            others = [value + 1, value - 1, -value, 0] + [str(value)] * isinstance(
                parent, ast.Compare | ast.Call
            )
        elif isinstance(value, str) and len(value) <= 1:
            others = [*sorted(symbols), "", " "] + ([int(value)] if value.isdecimal() else [])
        for other in dict.fromkeys(others):
            if other != value:
                yield code.edited(code.put(node, repr(other)))


def raise_limit(code: Code) -> Iterator[str]:
    """Make a number that may be a limit, or the size of a table, far larger."""
    for node in code.nodes(ast.Constant):
        if type(node.value) is int and node.value >= 5:
            for larger in (10 * node.value, 10**6):
                yield code.edited(code.put(node, str(larger)))


def add_one(code: Code) -> Iterator[str]:
    """Add 1 to a bound, a value or an index, or take 1 from it."""
    values = [found["A"] for pattern in ("range(A)", "range(B, A)") for _, found in code.matches(pattern)]
    values += [node.value for node in code.nodes(ast.Assign, ast.AugAssign)]
    values += [node.right for node in code.nodes(ast.BinOp) if isinstance(node.op, ast.Mult)]
    values += [node.comparators[-1] for node in code.nodes(ast.Compare)]
    values += [node.slice for node in code.nodes(ast.Subscript)]
    yield from _shifted(code, values)


def shift_item(code: Code) -> Iterator[str]:
    """Add 1 to an item of a tuple or to an argument, or take 1 from it."""
    rows = [node.elts for node in code.nodes(ast.Tuple, ast.List) if isinstance(node.ctx, ast.Load)]
    rows += [node.args for node in code.nodes(ast.Call)]
    return _shifted(code, [item for row in rows for item in row if isinstance(item, ast.Name)])


def shift_answer(code: Code) -> Iterator[str]:
    """Add 1 to what is returned or printed, or take 1 from it."""
    return _shifted(code, answers(code))


def fix_answer(code: Code) -> Iterator[str]:
    """Return or print 0 or -1, which are the usual answers of a special case."""
    for value in answers(code):
        yield from (code.edited(code.put(value, text)) for text in ("0", "-1"))


def answers(code: Code) -> list[ast.expr]:
    values = [node.value for node in code.nodes(ast.Return) if node.value]
    values += [
        value for call in code.nodes(ast.Call) if code.text(call.func) == "print" for value in call.args
    ]
    return [part for value in values for part in getattr(value, "elts", [value])]


def _shifted(code: Code, values: list[ast.expr]) -> Iterator[str]:
    for value in values:
        match value:
            case ast.BinOp(base, ast.Add() | ast.Sub(), ast.Constant(1)):
                yield code.edited(code.rewrite(value, "A", {"A": base}))
        if isinstance(value, ast.Name | ast.BinOp | ast.Subscript | ast.Call):
            for template in ("A + 1", "A - 1"):
                yield code.edited(code.rewrite(value, template, {"A": value}))


def list_for_set(code: Code) -> Iterator[str]:
    """Collect in a list what should be collected in a set."""
    for _, found in code.matches("S = set()"):
        name = code.text(found["S"])
        yield (
            code.rewritten({f"{name} = set()": f"{name} = []", f"{name}.add(A)": f"{name}.append(A)"})
            or code.source
        )
