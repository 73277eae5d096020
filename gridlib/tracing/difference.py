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
    where = "in the recorded steps" if first.is_cut or second.is_cut else "on this grid"
    return Difference((0, 0), f"No difference shows {where}: both end in the same way.")


def _contrast(one: str, first: Trace, other: str, second: Trace) -> str:
    return f"{one} in {first.name}, but {other} in {second.name}."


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
            words = _contrast(
                f"Cell {cell} goes from {old} to {one.value}", first, f"from {old} to {other.value}", second
            )
            yield Difference((one.step, other.step), words, cell)


def _searches(first: Trace, second: Trace) -> Iterator[Difference]:
    for cell, turn, one, other in _unequal(first, second, "searches"):
        before = first.facts["searches"][cell][turn - 1].value if turn else None
        if any(fact and fact.value == before for fact in (one, other)):
            repeats = [fact if fact and fact.value == before else None for fact in (one, other)]
            yield from _one_sided(first, second, cell, "is reached twice by one search", repeats, turn)
        # Programs that agree may well search a cell a different number of times.
        elif one and other and (not turn or first.ending != second.ending):
            words = _contrast(
                f"Cell {cell} is reached by search {one.value}", first, f"by search {other.value}", second
            )
            yield Difference((one.step, other.step), words, cell)


def _notes(first: Trace, second: Trace) -> Iterator[Difference]:
    for cell, _, one, other in _unequal(first, second, "notes"):
        if one and other and one.value[0] == other.value[0]:
            words = _contrast(
                f"In {one.value[0]}, cell {cell} becomes {one.value[1]}", first, f"{other.value[1]}", second
            )
            yield Difference((one.step, other.step), words, cell)


def _extras(first: Trace, second: Trace) -> Iterator[Difference]:
    for cell, turn, one, other in _unequal(first, second, "searches"):
        if not turn and not (one and other):
            yield from _one_sided(first, second, cell, "is reached by a search", [one, other], 0)
    for cell, _, one, other in _unequal(first, second, "values"):
        if not (one and other) and (fact := one or other):
            yield from _one_sided(first, second, cell, f"becomes {fact.value}", [one, other], 0)


def _one_sided(
    first: Trace, second: Trace, cell: Cell, what: str, facts: list[Fact | None], earlier_searches: int
) -> Iterator[Difference]:
    """Something happens to a cell in one run, and not in the other."""
    has, lacks = (first, second) if facts[0] else (second, first)
    fact = facts[0] or facts[1]
    if fact and not (lacks.has_failed or lacks.is_cut):
        step = min(fact.step, len(lacks.steps) - 2)
        if earlier_searches:
            step = lacks.facts["searches"][cell][earlier_searches - 1].step
        words = _contrast(f"Cell {cell} {what}", has, "not", lacks)
        yield Difference((fact.step, step) if facts[0] else (step, fact.step), words, cell)


def _endings(first: Trace, second: Trace) -> Iterator[Difference]:
    if first.ending != second.ending:
        words = (
            f"The runs differ in how they end. {first.name}: {first.ending} {second.name}: {second.ending}"
        )
        yield Difference((len(first.steps) - 1, len(second.steps) - 1), words)


def _order(first: Trace, second: Trace) -> Iterator[Difference]:
    for turn, (one, other) in enumerate(zip(first.visits, second.visits, strict=False), 1):
        if one.value != other.value:
            words = _contrast(
                f"Only the order differs: visit {turn} is to {one.value}", first, f"to {other.value}", second
            )
            yield Difference((one.step, other.step), words)
            return
