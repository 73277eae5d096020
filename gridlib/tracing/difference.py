"""Find where two runs on one grid first part in a way that matters.

Steps cannot be matched one to one, since the programs may be built differently. So each cell's own story is
compared: the values that it takes, and the searches that reach it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from gridlib.grids.grid import Cell
from gridlib.tracing.trace import Fact, Trace


@dataclass(frozen=True)
class Difference:
    """The step at which to open each run, and what to say."""

    steps: tuple[int, int]
    words: str
    cell: Cell | None = None


def first_difference(first: Trace, second: Trace) -> Difference:
    """The earliest difference of the most telling kind."""
    for finder in (_values, _searches, _notes, _extras, _endings, _order):
        found = min(finder(first, second), key=lambda difference: difference.steps[::-1], default=None)
        if found:
            return found
    return Difference((0, 0), "No difference shows on this grid: both end in the same way.")


def _unequal(first: Trace, second: Trace, kind: str) -> Iterator[tuple[Cell, int, Fact | None, Fact | None]]:
    """For each cell, the first fact on which the runs disagree, if both have facts of this kind."""
    ours, theirs = first.facts[kind], second.facts[kind]
    for cell in sorted(ours.keys() | theirs.keys()) if ours and theirs else ():
        for turn, (one, other) in enumerate(zip_longest(ours.get(cell, ()), theirs.get(cell, ()))):
            if not one or not other or one.value != other.value:
                yield cell, turn, one, other
                break


def _values(first: Trace, second: Trace) -> Iterator[Difference]:
    written = [
        {fact.value for facts in trace.facts["values"].values() for fact in facts}
        for trace in (first, second)
    ]
    if first.is_grid_marked and second.is_grid_marked and not written[0] & written[1]:
        return  # One marks with 0 and the other with 2, say.
    for cell, turn, one, other in _unequal(first, second, "values"):
        if one and other:
            start = first.board[cell[0] + first.margin][cell[1] + first.margin]
            old = first.facts["values"][cell][turn - 1].value if turn else start
            words = (
                f"Cell {cell} goes from {old} to {one.value} in {first.name}, "
                f"but from {old} to {other.value} in {second.name}."
            )
            yield Difference((one.step, other.step), words, cell)


def _searches(first: Trace, second: Trace) -> Iterator[Difference]:
    for cell, turn, one, other in _unequal(first, second, "searches"):
        if one and other and not turn:
            words = (
                f"Cell {cell} is reached by search {one.value} in {first.name}, "
                f"but by search {other.value} in {second.name}."
            )
            yield Difference((one.step, other.step), words, cell)


def _notes(first: Trace, second: Trace) -> Iterator[Difference]:
    for cell, _, one, other in _unequal(first, second, "notes"):
        if one and other and one.value[0] == other.value[0]:
            words = (
                f"In {one.value[0]}, cell {cell} becomes {one.value[1]} in {first.name}, "
                f"but {other.value[1]} in {second.name}."
            )
            yield Difference((one.step, other.step), words, cell)


def _extras(first: Trace, second: Trace) -> Iterator[Difference]:
    """Something happens to a cell in one run, and never in the other."""
    for kind in ("searches", "values"):
        for cell, turn, one, other in _unequal(first, second, kind):
            fact = one or other
            has, lacks = (first, second) if one else (second, first)
            if not fact or (one and other) or not lacks.is_whole:
                continue
            earlier = lacks.facts[kind].get(cell, [])
            is_repeat = bool(turn) and has.facts[kind][cell][turn - 1].value == fact.value
            if kind == "values":
                what = f"becomes {fact.value}"
            elif is_repeat or not turn:
                what = "is reached twice by one search" if turn else "is reached by a search"
            else:
                continue  # One more round of searching says little.
            step = earlier[-1].step if earlier else min(fact.step, len(lacks.steps) - 1)
            words = f"Cell {cell} {what} in {has.name}, but not in {lacks.name}."
            yield Difference((fact.step, step) if one else (step, fact.step), words, cell)


def _endings(first: Trace, second: Trace) -> Iterator[Difference]:
    if first.ending != second.ending:
        words = (
            f"The runs differ in how they end. {first.name}: {first.ending} {second.name}: {second.ending}"
        )
        yield Difference((len(first.steps) - 1, len(second.steps) - 1), words)


def _order(first: Trace, second: Trace) -> Iterator[Difference]:
    for turn, (one, other) in enumerate(zip(first.visits, second.visits, strict=False), 1):
        if one.value != other.value:
            words = (
                f"Only the order differs: visit {turn} is to {one.value} in {first.name}, "
                f"but to {other.value} in {second.name}."
            )
            yield Difference((one.step, other.step), words)
            return
