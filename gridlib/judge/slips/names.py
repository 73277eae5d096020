"""Slips in a name or in the order of a pair, and what a text shows about its names."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, product

from gridlib.judge.slips.syntax import Code


def swap_pair(code: Code) -> Iterator[str]:
    """Exchange two neighbouring items, arguments or indices, or two related names throughout a line."""
    rows = [node.elts for node in code.nodes(ast.Tuple, ast.List)]
    rows += [node.args for node in code.nodes(ast.Call)] + [node.values for node in code.nodes(ast.BoolOp)]
    rows += [[found["B"], found["C"]] for _, found in code.matches("A[B][C]")]
    rows += [[found["B"], found["D"]] for _, found in code.matches("[[A] * B for C in range(D)]")]
    rows += [[node.body, node.orelse] for node in code.nodes(ast.IfExp)]
    for row in rows:
        for one, other in pairwise(row):
            yield code.edited(code.put(one, code.text(other)), code.put(other, code.text(one)))
    related, by_line = _related_names(code), defaultdict(list)
    for node in code.nodes(ast.Name):
        by_line[node.lineno].append(node)
    for names in by_line.values():
        for first in dict.fromkeys(node.id for node in names):
            for second in related[first]:
                exchange = {first: second, second: first}
                yield code.edited(
                    *(code.put(node, exchange[node.id]) for node in names if node.id in exchange)
                )


def use_related_name(code: Code) -> Iterator[str]:
    """Use a name in place of its twin: `columns` for `rows`, or `x` for `nx`."""
    related = _related_names(code)
    for node in code.nodes(ast.Name):
        for name in related[node.id]:
            yield code.edited(code.put(node, name))
    pairs = index_pairs(code)
    for node, found in code.matches("A[B][C]"):
        for row, column in pairs[code.scope(node)]:
            yield code.edited(code.put(found["B"], row), code.put(found["C"], column))
    for first, second in (node.elts[:2] for node in code.nodes(ast.Tuple, ast.List) if len(node.elts) > 1):
        if (code.text(first), code.text(second)) in pairs[code.scope(first)]:
            for row, column in pairs[code.scope(first)]:
                yield code.edited(code.put(first, row), code.put(second, column))


def use_other_cell(code: Code) -> Iterator[str]:
    """Use another cell's row and column throughout a statement's first line, or throughout two lines."""
    pairs, names = index_pairs(code), code.nodes(ast.Name)
    for node, reach in product(code.statements, (0, 1)):
        here = [one for one in names if 0 <= one.lineno - node.lineno <= reach and type(one.ctx) is ast.Load]
        for old, new in permutations(pairs[code.scope(node)], 2):
            if {one.id for one in here}.issuperset(old):
                yield code.edited(*(code.put(one, new[old.index(one.id)]) for one in here if one.id in old))


def use_any_name(code: Code) -> Iterator[str]:
    """Use any other variable of the same function that is used in the same way."""
    uses: defaultdict[tuple[ast.AST, bool], dict[str, None]] = defaultdict(dict)
    variables, containers = variable_names(code), container_names(code)
    places = [
        (node, (code.scope(node), node.id in containers))
        for node in code.nodes(ast.Name)
        if node.id in variables
    ]
    for node, kind in places:
        uses[kind][node.id] = None
    for node, kind in places:
        for name in uses[kind]:
            yield code.edited(code.put(node, name))


def variable_names(code: Code) -> set[str]:
    stored = {node.id for node in code.nodes(ast.Name) if isinstance(node.ctx, ast.Store)}
    return (stored | {node.arg for node in code.nodes(ast.arg)}) - {"_", "self", "input"}


def container_names(code: Code) -> set[str]:
    holders = [node.value for node in code.nodes(ast.Subscript, ast.Attribute)]
    return {node.id for node in holders if isinstance(node, ast.Name)}


def _related_names(code: Code) -> defaultdict[str, dict[str, None]]:
    """Names that are set side by side, set from one another, or that stand in the same place of a look-up."""
    groups = [node.elts for node in code.nodes(ast.Tuple)]
    groups += [[found["B"], found["C"]] for _, found in code.matches("A[B][C]")]
    groups += [[found["A"], found["B"]] for _, found in code.matches("A = B + C")]
    for _, found in code.matches("A, B = C + D, E + F"):
        groups += [[found["A"], found["C"]], [found["B"], found["E"]]]
    tables: defaultdict[str, list[ast.expr]] = defaultdict(list)
    for node in code.nodes(ast.Subscript):
        tables[code.text(node.slice)].append(node.value)
    related: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for group in [*groups, *tables.values()]:
        for one, other in combinations(
            dict.fromkeys(node.id for node in group if isinstance(node, ast.Name)), 2
        ):
            related[one][other] = related[other][one] = None
    return related


def index_pairs(code: Code) -> defaultdict[ast.AST, dict[tuple[str, str], None]]:
    """In each function, the pairs of names that stand for a cell."""
    pairs: defaultdict[ast.AST, dict[tuple[str, str], None]] = defaultdict(dict)
    for node, found in [*code.matches("A[B][C]"), *code.matches("(B, C)")]:
        if isinstance(found["B"], ast.Name) and isinstance(found["C"], ast.Name):
            pairs[code.scope(node)][found["B"].id, found["C"].id] = None
    return pairs


def is_about_an_index(code: Code, node: ast.AST) -> bool:
    """Whether a comparison tests a row or a column, or a loop's range counts them."""
    parent = code.parents[node]
    subject = parent.target if isinstance(parent, ast.For | ast.comprehension) else node
    indices = {name for pair in index_pairs(code)[code.scope(node)] for name in pair}
    return any(isinstance(part, ast.Name) and part.id in indices for part in ast.walk(subject))
