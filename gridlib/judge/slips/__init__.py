"""The one table of slips. A slip is a small change to a program that learners make without meaning to.

Made in a plain solution, it tests the tests, and shows by its answers whether a program in any language has
the same slip. Undone in a learner's Python, it finds the line.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from gridlib.judge.slips import additions, expressions, names, statements, steps
from gridlib.judge.slips.syntax import Code, by_statement

Change = Callable[[Code], Iterator[str]]
"""Gives the text as it is after each way to make one kind of change."""


def rules(
    *pairs: tuple[str, str], where: Callable[[Code, ast.AST], bool] = lambda code, node: True
) -> Change:
    """Rewrite by patterns, in which a capital letter stands for any expression."""

    def change(code: Code) -> Iterator[str]:
        for pattern, template in pairs:
            found = [(node, bindings) for node, bindings in code.matches(pattern) if where(code, node)]
            yield from by_statement(
                code, ((node, code.rewrite(node, template, bindings)) for node, bindings in found)
            )

    return change


def each(*changes: Change) -> Change:
    return lambda code: (text for change in changes for text in change(code))


NOTHING = each()


@dataclass(frozen=True)
class Slip:
    make: Change = NOTHING
    undo: Change = NOTHING
    name: str = ""
    """The common mistake that it is, if its answers are enough to tell."""
    order_matters: bool = False
    """Whether the wrong answer depends on the order in which cells are visited."""
    raises: bool = False
    """Whether an exception is one of its usual signs."""
    is_unmistakable: bool = False
    """Whether its text alone tells it from all other slips, once undoing it has mended a program."""


def both_ways(*pairs: tuple[str, str], name: str = "", order_matters: bool = False) -> Slip:
    """A slip from pairs of a right and a wrong pattern."""
    return Slip(rules(*pairs), rules(*((wrong, right) for right, wrong in pairs)), name, order_matters)


def own_inverse(change: Change, name: str = "") -> Slip:
    return Slip(change, change, name)


_BOUNDS = "0 <= A < B"
_NARROWINGS = (
    (_BOUNDS, "0 < A < B"),
    (_BOUNDS, "0 <= A < B - 1"),
    ("A < 0", "A <= 0"),
    ("range(A)", "range(1, A)"),
    ("range(A)", "range(A - 1)"),
)
_COPIES = (
    "[B[:] for B in A]",
    "[B.copy() for B in A]",
    "[list(B) for B in A]",
    "deepcopy(A)",
    "copy.deepcopy(A)",
)
STACK_FOR_QUEUE = both_ways(
    ("A.popleft()", "A.pop()"), ("A.pop(0)", "A.pop()"), name="stack-for-queue", order_matters=True
)

NEVER_SPREADS = Slip(steps.drop_all_steps)
"""It has many causes, so a program that answers like this gets no common mistake's name."""

# A repair tries them in this order: the known slips, then other small changes.
SLIPS = (
    Slip(steps.drop_corners, steps.add_corners, "four-directions"),
    Slip(steps.add_corners, steps.drop_corners, "eight-directions"),
    Slip(steps.drop_steps, steps.complete_steps, "missing-step"),
    Slip(
        rules((_BOUNDS, "-B <= A < B"), (_BOUNDS, "A < B"), (_BOUNDS, "-1 <= A < B")),
        rules(
            ("A < B", _BOUNDS),
            ("C <= A < B", _BOUNDS),
            ("A >= B", "A < 0 or A >= B"),
            ("A <= B", "0 <= A <= B"),
            ("A < -B", "A < 0"),
        ),
        "negative-index",
        order_matters=True,
        raises=True,
    ),
    Slip(
        rules(*_NARROWINGS, where=names.is_about_an_index),
        rules(*((narrow, whole) for whole, narrow in _NARROWINGS)),
        "edge-skipped",
    ),
    Slip(rules(*_NARROWINGS)),
    Slip(
        rules((_BOUNDS, "0 <= A <= B")),
        rules(("0 <= A <= B", _BOUNDS), ("A > B", "A >= B"), ("A <= B", "A < B")),
        "past-the-edge",
        raises=True,
    ),
    replace(
        both_ways(("[[A] * B for _ in range(C)]", "[[A] * B] * C"), ("[[] for _ in range(A)]", "[[]] * A")),
        name="shared-rows",
        is_unmistakable=True,
    ),
    Slip(undo=rules(("[A] * B", "[A for _ in range(B)]"))),
    Slip(
        rules(*((copy, "A") for copy in _COPIES)),
        rules(
            *(
                (copy, "[row[:] for row in A]")
                for copy in ("A[:]", "A.copy()", "list(A)", "copy.copy(A)", "[B for B in A]")
            ),
            ("C = A", "C = [row[:] for row in A]"),
        ),
        "shallow-copy",
    ),
    Slip(
        each(
            rules(("{A for B in C if D}", "[A for B in C if D]"), ("set(A)", "list(A)")),
            expressions.list_for_set,
        ),
        rules(
            ("[A for B in C if D]", "{A for B in C if D}"),
            ("list(A)", "set(A)"),
        ),
        "list-for-set",
    ),
    Slip(undo=additions.add_set),
    STACK_FOR_QUEUE,
    Slip(statements.mark_on_pop, name="marked-on-pop", order_matters=True),
    Slip(rules(("A % 10", "A")), additions.add_modulo, "no-modulo"),
    Slip(rules(("sorted(A)", "A"), ("A.sort()", "None")), additions.add_sorted, "not-sorted"),
    Slip(rules(("max(A, B)", "B"), ("max(A, B)", "A"), ("min(A, B)", "B")), additions.add_max),
    Slip(undo=statements.allow_deep_recursion),
    Slip(statements.give_up, expressions.raise_limit),
    Slip(
        undo=rules(
            ("A.readline()", "A.readline"),
            *(
                (line, f"{line}.{method}()")
                for line in ("input()", "A.readline()")
                for method in ("split", "strip")
            ),
            ("A.split()", "A.strip()"),
            ("A.strip()", "A.split()"),
            ("list(A)", "list(map(int, A))"),
            ("A.split()", "list(map(int, A.split()))"),
            ("map(A, B)", "list(map(A, B))"),
            ("print(A)", "print(*A)"),
            ("print(*A)", "print(*A, sep='')"),
        )
    ),
    own_inverse(statements.reindent),
    Slip(undo=rules(("A + 1", "A"), ("A - 1", "A"))),
    own_inverse(expressions.change_operator),
    own_inverse(expressions.change_constant),
    own_inverse(expressions.shift_answer, "off-by-one"),
    own_inverse(names.use_related_name),
    own_inverse(names.swap_pair),
    # A new line can make up for a wrong name, so it comes after the names.
    Slip(statements.drop_mark, each(statements.add_mark, statements.add_test_of_mark), "missing-mark"),
    own_inverse(
        rules(
            *(
                pair
                for one, other in [
                    ("break", "continue"),
                    ("min(A, B)", "max(A, B)"),
                    ("min(A)", "max(A)"),
                    ("any(A)", "all(A)"),
                    ("A.append(B)", "A.appendleft(B)"),
                ]
                for pair in [(one, other), (other, one)]
            )
        )
    ),
    Slip(undo=each(additions.add_bounds_test, expressions.fix_answer, names.use_other_cell)),
    Slip(undo=each(statements.split_choice, statements.rename_in_loop, additions.pass_default)),
    Slip(
        undo=rules(
            *((f"{function}(A)", "A") for function in ("set", "sorted", "reversed", "abs", "str")),
            *(("A.sort()", f"A.sort({way})") for way in ("key=int", "reverse=True")),
            *(("sorted(A)", f"sorted(A, {way})") for way in ("key=int", "reverse=True")),
            ("sorted(A, key=B)", "sorted(A, key=B, reverse=True)"),
            ("4", "8"),
            ("8", "4"),
            ("break", "raise SystemExit"),
            ("max(max(A))", "max(map(max, A))"),
            ("{A for B in C}", "[A for B in C]"),
            ("sum({A[B] for C in D})", "sum(A[key] for key in {B for C in D})"),
            ("sum({A[B] for C in D if E})", "sum(A[key] for key in {B for C in D if E})"),
        )
    ),
    Slip(undo=each(expressions.list_for_set, additions.reverse_answer, statements.keep_result)),
    own_inverse(statements.exchange),
    own_inverse(statements.delete),
    own_inverse(expressions.change_condition),
    own_inverse(expressions.add_one),
    own_inverse(rules(*((f"A {sign} B", kept) for sign in "+-*" for kept in "AB"))),
    Slip(undo=each(additions.add_call, additions.compare_cells)),
    Slip(undo=rules(("A + B", "max(A, B)"), ("A += B", "A = max(A, B)"), ("A + B", "B + A"))),
    Slip(undo=rules(("A - B", "abs(A - B)"), ("A + B % C", "(A + B) % C"), ("A + B // C", "(A + B) // C"))),
    Slip(undo=each(additions.add_variable_test, additions.use_state_as_index)),
    Slip(undo=each(expressions.shift_item, additions.keep_state, additions.add_cell_test)),
    Slip(undo=each(additions.add_row_test, additions.start_at_best, additions.answer_for_none)),
    Slip(undo=each(additions.write_some_cells, additions.exclude_value)),
    Slip(undo=rules(("abs(A)", "max(0, A)"), ("A[B] = C", "A.setdefault(B, C)"))),
)
BOLD_SLIPS = (
    Slip(undo=each(statements.add_reset, statements.skip_equal_roots)),
    Slip(undo=additions.add_special_answer),
    Slip(undo=statements.move),
    Slip(undo=statements.add_statement),
    Slip(undo=names.use_any_name),
)
"""A repair tries these last. They fit in too many places to be tried in pairs."""
