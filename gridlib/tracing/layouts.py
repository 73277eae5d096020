"""Tell which parts of a key or an entry are the row and the column, from the cells that the run used with it.

A program that pushes `(cost, x, y)` has just looked at that cell, or looks at it as soon as it takes it out.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from operator import itemgetter
from random import Random
from typing import NamedTuple, TypeVar

from gridlib.grids.grid import Cell
from gridlib.tracing.memory import Key

MOST_OBSERVATIONS = 200
NEARBY = 8
"""How many steps apart two things may be, and still count as done together."""

Shape = tuple[int, int]
Fit = tuple[int, ...]
"""It is larger for a better fit, and empty for too poor a one."""
Item = TypeVar("Item")


@dataclass(frozen=True)
class Layout:
    """Where a key or an entry holds its cell."""

    row: int
    column: int | None
    """None if one number holds both, as `row * columns + column`."""
    shift: int = 0
    """What to add to both, for a table with a border or for cells that are counted from 1."""

    @property
    def is_plain(self) -> bool:
        return self.column is not None and not self.shift

    def cell(self, key: Key, columns: int) -> Cell | None:
        """The cell that a key stands for on a grid with this many columns."""
        try:
            if type(row := key[self.row]) is not int:
                return None
            if self.column is None:
                return divmod(row, columns) if columns else None
            column = key[self.column]
        except IndexError:
            return None
        return (row + self.shift, column + self.shift) if type(column) is int else None

    def rest(self, key: Key) -> Key:
        """The other parts of a key: the state of a search that has one."""
        return tuple(part for at, part in enumerate(key) if at not in (self.row, self.column))


ROW_FIRST = Layout(0, 1)


class Observation(NamedTuple):
    """A key or an entry, and the cells that the run used together with it."""

    key: Key
    shape: Shape
    cells: list[Cell]
    """The likeliest comes first."""
    following: Cell | None = None
    """The first cell that was used after the entry was taken: itself, or else a neighbour."""


class Timeline:
    """The cells that a run used, in order."""

    def __init__(self, uses: Iterable[tuple[int, bool, Cell]]) -> None:
        """Each use is a time, whether it was a change, and a cell."""
        self.uses = sorted(uses, key=itemgetter(0, 1))
        self.times = [use[0] for use in self.uses]

    def around(self, time: int) -> list[Cell]:
        """The cells of this step, and the nearest one on each side of it."""
        start, stop = bisect_left(self.times, time), bisect_right(self.times, time)
        near = self.uses[max(0, start - 1) : min(stop, start + NEARBY) + 1]
        near.sort(key=lambda use: abs(use[0] - time))
        return [cell for when, _, cell in near if abs(when - time) <= NEARBY]

    def at_push(self, time: int) -> list[Cell]:
        """The last two cells that were used up to this step, and one that is changed straight after it."""
        stop = bisect_right(self.times, time)
        before = (
            cell for when, _, cell in self.uses[max(0, stop - NEARBY) : stop][::-1] if time - when <= NEARBY
        )
        after = (
            cell for when, is_change, cell in self.uses[stop : stop + 3] if is_change and when - time <= 3
        )
        return [*list(dict.fromkeys(before))[:2], *after]

    def after(self, time: int, until: int) -> Cell | None:
        """The first cell that was used between two steps."""
        at = bisect_right(self.times, time)
        return self.uses[at][2] if at < len(self.times) and self.times[at] < until else None

    def stay(self, time: int, cell: Cell) -> int:
        """The step up to which the run, from this step on, uses no other cell."""
        at = bisect_right(self.times, time)
        others = (when for when, _, used in self.uses[at : at + NEARBY] if used != cell)
        return min(next(others, time + NEARBY), time + NEARBY)


def is_inside(cell: Cell | None, shape: Shape) -> bool:
    return cell is not None and 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]


def sample(items: list[Item]) -> list[Item]:
    """Enough of a long list to decide by, from all along it."""
    return items if len(items) <= MOST_OBSERVATIONS else Random(0).sample(items, MOST_OBSERVATIONS)


def find_layout(observations: list[Observation], fit: Callable[[Layout], Fit]) -> Layout | None:
    """The layout that fits best, or None if there is any doubt."""
    width = max((len(each.key) for each in observations), default=0)
    scores = {layout: fit(layout) for layout in _layouts(width)}
    best = max(scores.values(), default=())
    winners = [layout for layout, score in scores.items() if score and score == best]
    readings = {tuple(layout.cell(each.key, each.shape[1]) for each in observations) for layout in winners}
    return winners[0] if len(readings) == 1 else None


def _layouts(width: int) -> Iterator[Layout]:
    pairs = sorted(permutations(range(width), 2), key=lambda pair: (abs(pair[0] - pair[1]), pair))
    yield from (Layout(row, column) for row, column in pairs)
    yield from (Layout(at, None) for at in range(width))
    yield from (Layout(*pair, shift) for shift in (-1, 1) for pair in pairs if abs(pair[0] - pair[1]) == 1)


def fit_to_keys(layout: Layout, observations: list[Observation]) -> Fit:
    """How often a table was used at the same cell as the board was, just before or just after."""
    pairs = [(layout.cell(each.key, each.shape[1]), each) for each in observations]
    exact = sum(cell in each.cells for cell, each in pairs)
    inside = sum(is_inside(cell, each.shape) for cell, each in pairs)
    is_likely = 5 * exact >= 2 * inside and 10 * exact >= len(pairs)
    return (exact, sum(cell in each.cells[:1] for cell, each in pairs)) if is_likely else ()


def fit_to_entries(layout: Layout, observations: list[Observation], *, counts_neighbours: bool) -> Fit:
    """How many entries are a cell that was used just before the push, or just after the entry was taken."""
    before, after, cells = set(), set(), set()
    exact = beside = inside = 0
    for key, shape, near, following in observations:
        if not (cell := layout.cell(key, shape[1])):
            continue
        cells.update([cell] * is_inside(cell, shape))
        is_next = cell == following and not layout.shift
        before.update([cell] * (cell in near[:1]))
        after.update([cell] * is_next)
        if cell in near or is_next:
            exact += 1
        elif not following or not is_inside(cell, shape):
            continue  # Many searches push every neighbour, and look only at those that they get to.
        elif counts_neighbours and layout.is_plain:
            beside += max(abs(cell[0] - following[0]), abs(cell[1] - following[1])) == 1
        inside += 1
    # Starts that were copied from a list show only in their neighbours. A few may be all that there is.
    is_enough = 4 * exact >= inside or len(observations[0].key) == 2
    is_common = inside and 10 * inside >= sum(bool(each.following) for each in observations)
    if not (is_enough and is_common) or 4 * (exact + beside) < 3 * inside:
        return ()
    if layout.shift and 4 * exact < 3 * len(observations):
        return ()
    if layout.column is None and len(observations[0].key) > 1 and max(len(before), len(after)) < 3:
        return ()  # One of several numbers may equal a cell or two by chance.
    # A program either looks at each cell before it pushes it, or after it takes it.
    return max(len(before), len(after)), len(cells), exact + beside, len(before)
