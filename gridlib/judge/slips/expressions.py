"""Slips in an operator, a number or a name."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, product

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


def shift_answer(code: Code) -> Iterator[str]:
    """Add 1 to what is returned or printed, or take 1 from it."""
    return _shifted(code, _answers(code))


def fix_answer(code: Code) -> Iterator[str]:
    """Return or print 0 or -1, which are the usual answers of a special case."""
    for value in _answers(code):
        yield from (code.edited(code.put(value, text)) for text in ("0", "-1"))


def _answers(code: Code) -> list[ast.expr]:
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


def pass_default(code: Code) -> Iterator[str]:
    """Give a call a list or a set of its own, in place of the default that all calls share."""
    for function, call in product(code.nodes(ast.FunctionDef), code.nodes(ast.Call)):
        defaults, end = function.args.defaults, code.span(call)[1] - 1
        if defaults and code.text(call.func) == function.name and not isinstance(defaults[-1], ast.Constant):
            given = f"{function.args.args[-1].arg}={code.text(defaults[-1])}" if function.args.args else ""
            yield code.edited(Edit(end, end, ", " * bool(call.args or call.keywords) + given))


def add_call(code: Code) -> Iterator[str]:
    """Look up a root in place of an item, or count a whole group in place of one."""
    helpers = [f"{node.name}(A)" for node in code.nodes(ast.FunctionDef) if len(node.args.args) == 1]
    items = [found[letter] for _, found in code.matches("A[B] = C") for letter in "BC"]
    yield from _wrapped(code, items, *helpers)
    for node, found in code.matches("A += 1"):
        names = {one.id for one in code.nodes(ast.Name) if 0 < getattr(node, "lineno", 0) - one.lineno <= 3}
        for name in sorted(names & _variables(code)):
            yield from (code.edited(code.rewrite(node, f"A += {n}", found)) for n in (name, f"len({name})"))


def compare_cells(code: Code) -> Iterator[str]:
    """Ask whether a cell holds the same as another, and not whether it holds anything."""
    pairs = index_pairs(code)
    tests = [pair for sign in ("!=", ">", "==") for pair in code.matches(f"G[A][B] {sign} C")]
    tests += [pair for pair in code.matches("G[A][B]") if type(code.parents[pair[0]]) in (ast.BoolOp, ast.If)]
    for node, found in tests:
        for row, column in pairs[code.scope(node)]:
            other = ast.parse(f"{code.text(found['G'])}[{row}][{column}]", mode="eval").body
            yield code.edited(code.rewrite(node, "G[A][B] == C", found | {"C": other}))


def use_any_name(code: Code) -> Iterator[str]:
    """Use any other variable of the same function that is used in the same way."""
    uses: defaultdict[tuple[ast.AST, bool], dict[str, None]] = defaultdict(dict)
    variables, containers = _variables(code), _containers(code)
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


def _variables(code: Code) -> set[str]:
    stored = {node.id for node in code.nodes(ast.Name) if isinstance(node.ctx, ast.Store)}
    return (stored | {node.arg for node in code.nodes(ast.arg)}) - {"_", "self", "input"}


def _containers(code: Code) -> set[str]:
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


def list_for_set(code: Code) -> Iterator[str]:
    """Collect in a list what should be collected in a set."""
    for _, found in code.matches("S = set()"):
        name = code.text(found["S"])
        yield (
            code.rewritten({f"{name} = set()": f"{name} = []", f"{name}.add(A)": f"{name}.append(A)"})
            or code.source
        )


def add_bounds_test(code: Code) -> Iterator[str]:
    """Test the indices of a cell that a condition reads."""
    for node, found in code.matches("G[R][C]"):
        statement = code.statement(node)
        if isinstance(statement, ast.If) and statement.test in [node, *code.above(node)]:
            for bounds in ("R >= 0 and C >= 0", "0 <= R < len(G) and 0 <= C < len(G[0])"):
                yield code.edited(
                    code.rewrite(statement.test, f"{bounds} and T", found | {"T": statement.test})
                )


def add_set(code: Code) -> Iterator[str]:
    return _wrapped(code, [node.iter for node in code.nodes(ast.For, ast.comprehension)], "set(A)")


def add_sorted(code: Code) -> Iterator[str]:
    values = [node.iter for node in code.nodes(ast.For, ast.comprehension)]
    values += [node.value for node in code.nodes(ast.Return, ast.Starred)]
    values += [call.args[-1] for call in code.nodes(ast.Call) if code.text(call.func) == "map" and call.args]
    return _wrapped(
        code,
        [value for value in values if isinstance(value, ast.Name)],
        "sorted(A)",
        "sorted(A, reverse=True)",
    )


def reverse_answer(code: Code) -> Iterator[str]:
    return _wrapped(code, _answers(code), "A[::-1]")


def add_modulo(code: Code) -> Iterator[str]:
    values = [node.value for node in code.nodes(ast.Assign, ast.Return)]
    values += [call.args[0] for call in code.nodes(ast.Call) if len(call.args) == 1]
    return _wrapped(
        code, [value for value in values if isinstance(value, ast.Name | ast.BinOp | ast.Call)], "A % 10"
    )


def add_max(code: Code) -> Iterator[str]:
    """Keep a value from going below 0, or keep the best value in place of the last."""
    for node, found in code.matches("A = B"):
        if isinstance(found["A"], ast.Name | ast.Subscript):
            for template in ("A = max(0, B)", "A = max(A, B)", "A = min(A, B)"):
                yield code.edited(code.rewrite(node, template, found))
    yield from (
        code.edited(code.rewrite(node, "A = max(0, A - B)", found)) for node, found in code.matches("A -= B")
    )
    yield from (
        code.edited(code.rewrite(node, "max(A, default=0)", found)) for node, found in code.matches("max(A)")
    )


def _wrapped(code: Code, values: list[ast.expr], *templates: str) -> Iterator[str]:
    return (
        code.edited(code.rewrite(value, template, {"A": value})) for value in values for template in templates
    )
