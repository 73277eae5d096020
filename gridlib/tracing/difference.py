"""Find where two runs on one grid first part in a way that matters.

Steps cannot be matched one to one, since the programs may be built differently. So each cell's own story is
compared: the values that it takes, and the searches that reach it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import Any, Literal, NamedTuple

from gridlib.grids.grid import Cell
from gridlib.tracing.events import Look, Reach, Visit, Write
from gridlib.tracing.memory import cell_value
from gridlib.tracing.trace import Trace

Kind = Literal["value", "search", "twice", "table", "reached", "written", "ending", "order", "none"]


@dataclass(frozen=True)
class Difference:
    """Where two runs part."""

    kind: Kind
    steps: tuple[int, int]
    """The step at which to open each run."""
    cell: Cell | None = None
    """Counted from the corner of the input."""
    values: tuple[Any, Any] = (None, None)
    """What each run has: a cell's value, a search's number or a visited cell. None where nothing happens."""
    detail: Any = None
    """The cell's old value, the table's name, or the number of the visit."""


class Fact(NamedTuple):
    """Something that happened to a cell."""

    step: int
    value: Any


class Story:
    """What happened to each cell of the input in one run."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.start = [row[trace.margin :] for row in trace.state(0).rows()[trace.margin :]]
        self.facts: dict[str, defaultdict[Cell, list[Fact]]] = defaultdict(lambda: defaultdict(list))
        """The "values" that a cell took, its values in other "tables", and the "searches" that reached it."""
        self.originals: dict[Cell, int | str] = {}
        """What each cell of the board held before its first change."""
        self.visits: list[Fact] = []
        latest: dict[str, Cell] = {}  # Changes of one cell in a row, such as 4 to 3 to 2, are one change.
        for step, events in enumerate(each.events for each in trace.steps):
            for event in events:
                if type(event) is Write:
                    kind = "tables" if event.table else "values"
                    for cell, old, new in event.changes:
                        if not event.table:
                            self.originals.setdefault(self._in_input(cell), old)
                        facts = self.facts[kind][self._in_input(cell)]
                        fact = Fact(step, (event.table, new) if event.table else new)
                        facts[len(facts) - (latest.get(kind) == cell) :] = [fact]
                        latest[kind] = cell
                elif type(event) is Reach:
                    for cell in event.cells:
                        self.facts["searches"][self._in_input(cell)].append(Fact(step, event.search))
                elif type(event) is Visit:
                    self.visits.append(Fact(step, self._in_input(event.cell)))
                    latest.clear()
                elif type(event) is Look and any(_distance(event.cell, cell) > 1 for cell in latest.values()):
                    latest.clear()
        self._add_result()

    def _in_input(self, cell: Cell) -> Cell:
        return cell[0] - self.trace.margin, cell[1] - self.trace.margin

    def _add_result(self) -> None:
        """A function that leaves its grid alone and returns a new one has, in effect, changed those cells."""
        result, (rows, columns) = self.trace.outcome.returned, self.trace.shape or (0, 0)
        widths = [isinstance(row, list) and len(row) for row in result] if isinstance(result, list) else None
        if self.facts["values"] or widths != [columns] * rows or len(self.start) < rows:
            return
        for row, column in product(range(rows), range(columns)):
            if (value := cell_value(result[row][column])) != self.start[row][column]:
                self.originals[row, column] = self.start[row][column]
                written = self.facts["tables"].get((row, column))
                step = written[-1].step if written else len(self.trace.steps) - 1
                self.facts["values"][row, column].append(Fact(step, value))


def _distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def first_difference(first: Trace, second: Trace) -> Difference:
    """The earliest difference of the most telling kind."""
    stories = Story(first), Story(second)
    for finder in (_values, _searches, _tables, _extras, _endings, _order):
        if found := min(finder(*stories), key=lambda difference: difference.steps[::-1], default=None):
            return found
    return Difference("none", (0, 0))


def _unequal(first: Story, second: Story, kind: str) -> Iterator[tuple[Cell, int, Fact | None, Fact | None]]:
    """For each cell, the first fact on which the runs disagree, if both have facts of this kind."""
    ours, theirs = first.facts[kind], second.facts[kind]
    for cell in sorted(ours.keys() | theirs.keys()) if ours and theirs else ():
        for turn, (one, other) in enumerate(zip_longest(ours.get(cell, ()), theirs.get(cell, ()))):
            if not one or not other or one.value != other.value:
                yield cell, turn, one, other
                break


def _values(first: Story, second: Story) -> Iterator[Difference]:
    written = [
        {fact.value for facts in each.facts["values"].values() for fact in facts} for each in (first, second)
    ]
    if first.trace.is_board_marked and second.trace.is_board_marked and not written[0] & written[1]:
        return  # One marks with 0 and the other with 2, say.
    for cell, turn, one, other in _unequal(first, second, "values"):
        if one and other:
            old = first.facts["values"][cell][turn - 1].value if turn else first.originals[cell]
            yield Difference("value", (one.step, other.step), cell, (one.value, other.value), old)


def _searches(first: Story, second: Story) -> Iterator[Difference]:
    for cell, turn, one, other in _unequal(first, second, "searches"):
        before = first.facts["searches"][cell][turn - 1].value if turn else None
        repeats = [fact if fact and fact.value == before else None for fact in (one, other)]
        if any(repeats):
            yield from _one_sided("twice", (first, second), cell, repeats, turn)
        # Programs that agree may well search a cell a different number of times.
        elif one and other and (not turn or ending_of(first.trace) != ending_of(second.trace)):
            yield Difference("search", (one.step, other.step), cell, (one.value, other.value))


def _tables(first: Story, second: Story) -> Iterator[Difference]:
    for cell, _, one, other in _unequal(first, second, "tables"):
        if one and other and one.value[0] == other.value[0]:
            yield Difference(
                "table", (one.step, other.step), cell, (one.value[1], other.value[1]), one.value[0]
            )


def _extras(first: Story, second: Story) -> Iterator[Difference]:
    for cell, turn, one, other in _unequal(first, second, "searches"):
        if not turn and not (one and other):
            yield from _one_sided("reached", (first, second), cell, [one, other], 0)
    for cell, _, one, other in _unequal(first, second, "values"):
        if not (one and other):
            yield from _one_sided("written", (first, second), cell, [one, other], 0)


def _one_sided(
    kind: Kind, stories: tuple[Story, Story], cell: Cell, facts: list[Fact | None], earlier_searches: int
) -> Iterator[Difference]:
    """Something happens to a cell in one run, and not in the other."""
    fact, lacks = (facts[0], stories[1]) if facts[0] else (facts[1], stories[0])
    if fact and not (lacks.trace.has_failed or lacks.trace.is_cut):
        step = min(fact.step, len(lacks.trace.steps) - 2)
        if earlier_searches:
            step = lacks.facts["searches"][cell][earlier_searches - 1].step
        if facts[0]:
            yield Difference(kind, (fact.step, step), cell, (fact.value, None))
        else:
            yield Difference(kind, (step, fact.step), cell, (None, fact.value))


def ending_of(trace: Trace) -> tuple[Any, ...]:
    """All of a run's ending that two runs should share."""
    outcome = trace.outcome
    failure = outcome.failure and (outcome.failure.kind, outcome.failure.message)
    return outcome.ending, failure, trace.answer if outcome.ending in ("finished", "exited") else None


def _endings(first: Story, second: Story) -> Iterator[Difference]:
    if ending_of(first.trace) != ending_of(second.trace):
        yield Difference("ending", (len(first.trace.steps) - 1, len(second.trace.steps) - 1))


def _order(first: Story, second: Story) -> Iterator[Difference]:
    for turn, (one, other) in enumerate(zip(first.visits, second.visits, strict=False), 1):
        if one.value != other.value:
            yield Difference("order", (one.step, other.step), None, (one.value, other.value), turn)
            return
