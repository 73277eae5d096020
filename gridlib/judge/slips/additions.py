"""Add what an expression lacks. Only a repair makes these changes."""

import ast
from collections.abc import Iterator
from itertools import product

from gridlib.judge.slips.expressions import answers
from gridlib.judge.slips.names import container_names, index_pairs, variable_names
from gridlib.judge.slips.syntax import Code, Edit, expression


def add_bounds_test(code: Code) -> Iterator[str]:
    """Test the indices of a cell that a condition reads."""
    for node, found in code.matches("G[R][C]"):
        statement = code.statement(node)
        if isinstance(statement, ast.If) and statement.test in [node, *code.above(node)]:
            for bounds in ("R >= 0 and C >= 0", "0 <= R < len(G) and 0 <= C < len(G[0])"):
                yield code.edited(
                    code.rewrite(statement.test, f"{bounds} and T", found | {"T": statement.test})
                )


def add_cell_test(code: Code) -> Iterator[str]:
    """Let a condition also ask what its cell holds."""
    pairs = index_pairs(code)
    for node in code.nodes(ast.If):
        names = {part.id for part in ast.walk(node.test) if isinstance(part, ast.Name)}
        cells = [cell for cell in pairs[code.scope(node)] if names.issuperset(cell)]
        for table, (row, column), sign, value in product(
            _tables(code), cells, ("!=", "=="), _cell_values(code)
        ):
            yield code.joined(node.test, "and", f"{table}[{row}][{column}] {sign} {value}")


def add_row_test(code: Code) -> Iterator[str]:
    """Stop a flat index at the end of its row, and not at the end of the whole list."""
    for pattern, template in ("A + 1 < N", "(A + 1) % W"), ("A - 1 >= N", "A % W"), ("A > 0", "A % W"):
        for node, found in code.matches(pattern):
            for _, below in code.matches("A + W", {"A": found["A"]}):
                if isinstance(below["W"], ast.Name):
                    yield code.edited(code.rewrite(node, template, below))


def write_some_cells(code: Code) -> Iterator[str]:
    """Write a cell of one table only if the same cell of another holds something."""
    for (node, found), table in product(code.matches("T[R][C] = A"), _tables(code)):
        yield code.edited(
            code.rewrite(node, "T[R][C] = A if G[R][C] else 0", found | {"G": expression(table)})
        )


def exclude_value(code: Code) -> Iterator[str]:
    """Take every value but one, where only one was taken."""
    tests = [pair for pair in code.matches("A == B") if isinstance(pair[1]["B"], ast.Constant | ast.Name)]
    values = {code.text(found["B"]): found["B"] for _, found in tests}
    for (node, found), value in product(tests, values.values()):
        yield code.edited(code.rewrite(node, "A != B", found | {"B": value}))


def start_at_best(code: Code) -> Iterator[str]:
    """Start a maximum at the largest of some values, and not at 0."""
    bests = (found["A"] for _, found in code.matches("A = max(A, B)"))
    starts = [pair for best in bests for pair in code.matches("A = 0", {"A": best})]
    for (node, found), name, method in product(starts, sorted(container_names(code)), ("", ".values()")):
        yield code.edited(
            code.rewrite(node, "A = max(B, default=0)", found | {"B": expression(name + method)})
        )


def add_variable_test(code: Code) -> Iterator[str]:
    """Let a condition also ask whether a count or a flag of its function is 0."""
    counted = [node.target for node in code.nodes(ast.AugAssign)]
    for node in code.nodes(ast.If, ast.While):
        own = [one for one in [*_states(code), *counted] if code.scope(one) is code.scope(node)]
        for name in dict.fromkeys(one.id for one in own if isinstance(one, ast.Name)):
            yield from (code.joined(node.test, "and", test) for test in (name, f"not {name}"))


def _tables(code: Code) -> list[str]:
    return list(dict.fromkeys(code.text(found["G"]) for _, found in code.matches("G[A][B]")))


def _cell_values(code: Code) -> list[str]:
    """0, and what the program compares its cells with."""
    return list(dict.fromkeys(["0", *(code.text(found["C"]) for _, found in code.matches("G[A][B] == C"))]))


def _states(code: Code) -> list[ast.expr]:
    """The variables that follow a cell when an entry of a queue is taken apart."""
    return [
        item for entry in code.nodes(ast.Tuple) if type(entry.ctx) is ast.Store for item in entry.elts[2:]
    ]


def compare_cells(code: Code) -> Iterator[str]:
    """Ask whether a cell holds the same as another, and not whether it holds anything."""
    pairs = index_pairs(code)
    tests = [pair for sign in ("!=", ">", "==") for pair in code.matches(f"G[A][B] {sign} C")]
    tests += [pair for pair in code.matches("G[A][B]") if type(code.parents[pair[0]]) in (ast.BoolOp, ast.If)]
    for node, found in tests:
        for row, column in pairs[code.scope(node)]:
            other = expression(f"{code.text(found['G'])}[{row}][{column}]")
            yield code.edited(code.rewrite(node, "G[A][B] == C", found | {"C": other}))


def keep_state(code: Code) -> Iterator[str]:
    """Let a search's state, such as having a key, carry over from the last step."""
    values = [node.value for node in code.nodes(ast.Assign)]
    values += [
        item for entry in code.nodes(ast.Tuple) if type(entry.ctx) is ast.Load for item in entry.elts[2:]
    ]
    for state, value in product(_states(code), values):
        if any(isinstance(part, ast.Subscript) for part in ast.walk(value)):
            for template in ("B or A", "B + A"):
                yield code.edited(code.rewrite(value, template, {"A": value, "B": state}))


def add_special_answer(code: Code) -> Iterator[str]:
    """Give 0 or -1 where a variable tells that the search fell short, or a table still holds some value."""
    pairs = product(_cell_values(code), _tables(code))
    tests = [f"any({value} in line for line in {table})" for value, table in pairs]
    tests += [f"{sign}{name}" for name in sorted(variable_names(code)) for sign in ("", "not ")]
    for test, special in product(tests, ("-1", "0")):
        for answer in answers(code):
            bindings = {"A": answer, "B": expression(test)}
            yield code.edited(code.rewrite(answer, f"{special} if B else A", bindings))


def use_state_as_index(code: Code) -> Iterator[str]:
    """Look in the layer of a search's state, and not always in the same one."""
    indices = [node.slice for node in code.nodes(ast.Subscript) if isinstance(node.slice, ast.Constant)]
    return (code.edited(code.put(index, code.text(state))) for index in indices for state in _states(code))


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
    for (node, found), helper in product(code.matches("B[A]"), helpers):
        if isinstance(code.parents[node], ast.SetComp):
            yield code.edited(code.rewrite(node, helper, found))
    for node, found in code.matches("A += 1"):
        names = {one.id for one in code.nodes(ast.Name) if 0 < getattr(node, "lineno", 0) - one.lineno <= 3}
        for name in sorted(names & variable_names(code)):
            for template in "A += B", "A += len(B)":
                yield code.edited(code.rewrite(node, template, found | {"B": expression(name)}))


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
    return _wrapped(code, answers(code), "A[::-1]")


def answer_for_none(code: Code) -> Iterator[str]:
    return _wrapped(code, answers(code), "A or [-1]", "A or -1")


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
