"""Slips in the list of steps from a cell to its neighbours."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random

from gridlib.grids.grid import Cell
from gridlib.grids.neighbours import SIDES, SIDES_AND_CORNERS
from gridlib.judge.slips.syntax import Code, Edit

ORDERS = 24


@dataclass(frozen=True)
class StepList:
    """Steps as they are written: `[(0, 1), ...]`, `[(r, c + 1), ...]`, or two lists such as dx and dy."""

    code: Code
    nodes: tuple[ast.List | ast.Tuple, ...]
    steps: list[Cell]
    bases: tuple[str, str] = ("", "")

    def replaced(self, steps: list[Cell]) -> str:
        """The text with other steps, also in each loop that counts them."""
        code = self.code
        counts = code.matches(f"range({len(self.steps)})") if len(steps) != len(self.steps) else ()
        edits = [code.put(node, f"range({len(steps)})") for node, _ in counts]
        return code.edited(*edits, *map(code.put, self.nodes, self._texts(steps)))

    def each_replaced(self, steps: list[Cell]) -> Iterator[str]:
        """The text with other steps everywhere, and then in just one of the places that use them."""
        yield self.replaced(steps)
        parent = self.code.parents[self.nodes[0]]
        if len(self.nodes) == 1 and isinstance(parent, ast.Assign):
            name = self.code.text(parent.targets[0])
            uses = [
                node
                for node in self.code.nodes(ast.Name)
                if node.id == name and isinstance(node.ctx, ast.Load)
            ]
            edits: list[Edit] = [self.code.put(use, *self._texts(steps)) for use in uses if len(uses) > 1]
            yield from map(self.code.edited, edits)

    def _texts(self, steps: list[Cell]) -> list[str]:
        if len(self.nodes) == 2:
            return [str([step[axis] for step in steps]) for axis in (0, 1)]
        pairs = (f"({', '.join(map(_moved, self.bases, step))})" for step in steps)
        return [f"[{', '.join(pairs)}]"]


def step_lists(code: Code) -> Iterator[StepList]:
    lists = code.nodes(ast.List, ast.Tuple)
    single = []
    for node in sorted((node for node in lists if 2 <= len(node.elts) <= 8), key=code.span):
        pairs = [
            item.elts for item in node.elts if isinstance(item, ast.List | ast.Tuple) and len(item.elts) == 2
        ]
        parts = [[_offset(code, part) for part in axis] for axis in zip(*pairs, strict=True)]
        if len(pairs) == len(node.elts) and all(len({base for base, _ in axis}) == 1 for axis in parts):
            steps = [(down, right) for (_, down), (_, right) in zip(*parts, strict=True)]
            if (0, 0) not in steps:
                yield StepList(code, (node,), steps, (parts[0][0][0], parts[1][0][0]))
        offsets = [_offset(code, item) for item in node.elts]
        is_assigned = isinstance(code.statement(node), ast.Assign) and len(
            getattr(code.parents[node], "elts", ())
        ) in (0, 2)
        if is_assigned and not any(base for base, _ in offsets):
            single.append((node, [offset for _, offset in offsets]))
    for (first, downs), (second, rights) in pairwise(single):
        if len(downs) == len(rights) and second.lineno - first.lineno <= 2:
            yield StepList(code, (first, second), list(zip(downs, rights, strict=True)))


def _offset(code: Code, node: ast.expr) -> tuple[str, int]:
    """An expression as a base and a small number that is added to it."""
    match node:
        case ast.Constant(int(number)) if number <= 2:
            return "", number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))) if number <= 2:
            return "", -number
        case ast.BinOp(base, ast.Add() | ast.Sub() as sign, ast.Constant(int(number))):
            return code.text(base), number if isinstance(sign, ast.Add) else -number
    return code.text(node), 0


def _moved(base: str, offset: int) -> str:
    if not base:
        return str(offset)
    return f"{base} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else base


def drop_steps(code: Code) -> Iterator[str]:
    """Leave out one step, or two of the four sides."""
    for found in step_lists(code):
        for count in (1, 2) if len(found.steps) == 4 else (1,):
            for kept in combinations(found.steps, len(found.steps) - count):
                yield from found.each_replaced(list(kept))


def drop_all_steps(code: Code) -> Iterator[str]:
    for found in step_lists(code):
        yield from found.each_replaced([])


def drop_corners(code: Code) -> Iterator[str]:
    for found in step_lists(code):
        if set(found.steps) == set(SIDES_AND_CORNERS):
            yield from found.each_replaced([step for step in found.steps if step in SIDES])


def add_corners(code: Code) -> Iterator[str]:
    for found in step_lists(code):
        if set(found.steps) == set(SIDES):
            yield from found.each_replaced(_completed(found.steps, SIDES_AND_CORNERS))


def complete_steps(code: Code) -> Iterator[str]:
    """Add the steps that are missing, or count all those that are there."""
    for found in step_lists(code):
        for every in (SIDES, SIDES_AND_CORNERS):
            if set(found.steps) < set(every):
                yield from found.each_replaced(_completed(found.steps, every))
        counts = [
            node for node, bindings in code.matches("range(A)") if isinstance(bindings["A"], ast.Constant)
        ]
        for node in counts:
            for count in sorted({4, len(found.steps)}):
                yield code.edited(code.put(node, f"range({count})"))


def _completed(steps: list[Cell], every: tuple[Cell, ...]) -> list[Cell]:
    return list(dict.fromkeys([*steps, *every]))


def other_orders(code: Code) -> Iterator[str]:
    """The same program with its steps in other orders."""
    for found in list(step_lists(code))[:1]:
        random = Random(0)
        shuffles = dict.fromkeys(
            tuple(random.sample(found.steps, len(found.steps))) for _ in range(10 * ORDERS)
        )
        yield from (found.replaced(list(steps)) for steps in list(shuffles)[:ORDERS])
