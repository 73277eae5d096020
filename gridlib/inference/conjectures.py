"""What holds in every sample, but may well be chance.

Tests do not keep to a conjecture, since that could hide a mistake. It only decides which of several failing
inputs is shown, and what the reader is told to look up.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from math import ceil, prod
from random import Random
from typing import Any

from gridlib.grids.case import Case, Position, Value, parts_in
from gridlib.grids.grid import Cell
from gridlib.inference.cells import MOST_KINDS, PLAIN, tally
from gridlib.inference.rules import Guarantee
from gridlib.language import N_, _
from gridlib.problems import Problem

USUAL_SIDE = 3
"""Few problems forbid so short a side, and a grid of this size is still easy to read."""
SMALLEST_POWER = 8
"""A smaller side is a power of 2 or 3 too often for that to mean anything."""
USUAL_LOWEST = 2
"""Hardly any problem wants a number, or a count of groups, to be larger than this."""

FIRST, SECOND, INNER, LAST, ALL = slice(1), slice(1, 2), slice(1, -1), slice(-1, None), slice(None)
Area = tuple[slice, slice]
EDGES: list[tuple[Area, str]] = [
    ((FIRST, ALL), N_("The first row holds only these values: {values}.")),
    ((LAST, ALL), N_("The last row holds only these values: {values}.")),
    ((ALL, FIRST), N_("The first column holds only these values: {values}.")),
    ((ALL, LAST), N_("The last column holds only these values: {values}.")),
]
CORNERS: list[tuple[Area, str]] = [
    ((FIRST, FIRST), N_("The top left cell is {value!r}.")),
    ((FIRST, SECOND), N_("The second cell of the first row is {value!r}.")),
    ((FIRST, LAST), N_("The top right cell is {value!r}.")),
    ((LAST, FIRST), N_("The bottom left cell is {value!r}.")),
    ((LAST, LAST), N_("The bottom right cell is {value!r}.")),
]
MARKER_AREAS: list[tuple[Area, str]] = [
    ((FIRST, ALL), N_("{value!r} stands only in the first row.")),
    ((LAST, ALL), N_("{value!r} stands only in the last row.")),
    ((INNER, ALL), N_("{value!r} never stands in the first or the last row.")),
    ((ALL, FIRST), N_("{value!r} stands only in the first column.")),
    ((ALL, LAST), N_("{value!r} stands only in the last column.")),
    ((ALL, INNER), N_("{value!r} never stands in the first or the last column.")),
]


@dataclass(frozen=True)
class Conjecture:
    sentence: str
    holds: Callable[[Case], bool]


def conjectures(problem: Problem, *, has_sides: bool = False) -> list[Conjecture]:
    """Those of an inferred problem, the likeliest first. `has_sides` says that its limits are known."""
    samples = _Samples(problem)
    candidates = [
        *([] if has_sides else samples.about_sides()),
        *samples.about_parameters(),
    ]
    if "grid" in problem.format.words:
        candidates += [*samples.about_values(), *samples.about_places(), *samples.about_amounts()]
    candidates += [] if has_sides else [samples.about_longest_side()]
    return [one for one in candidates if all(map(one.holds, samples.cases))]


def narrowed(problem: Problem, kept: Sequence[Conjecture]) -> Problem:
    """An inferred problem whose tests keep to these conjectures too."""
    names = tuple(problem.format.parameters)
    firm = problem.guarantee if isinstance(problem.guarantee, Guarantee) else Guarantee(("grid", *names), ())

    def holds(grid: list[list[Any]], *parameters: Any) -> bool:
        case = Case(grid, dict(zip(names, parameters, strict=True)))
        return all(one.holds(case) for one in kept)

    random_grid = _Samples(problem).random_grid if "grid" in problem.format.words else None
    return replace(problem, guarantee=replace(firm, caution=holds), random_grid=random_grid)


class _Samples:
    """Conjectures that the samples suggest, and grids that are likely to keep them."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.format = problem, problem.format
        self.cases = [case for cases in problem.sample_inputs for case in cases]
        self.rim = int(self.format.border is not None)
        self.tallies = [tally(case, rim=self.rim) for case in self.cases]
        self.total = sum(self.tallies, Counter[Any]())
        self.markers = [value for value, count in problem.schema.counts.items() if count[-1]]
        self.absent = len(problem.schema.counts) - len(self.markers)
        """How many values between the lowest and the highest the format forbids."""
        self.are_amounts = not self.format.symbols and len(self.total) > MOST_KINDS
        """Whether cells hold something like heights, of which no single one means anything."""
        common = [value for value, _count in self.total.most_common() if value not in self.markers]
        self.kinds = [] if self.are_amounts else common
        """The values that may fill many cells, the commonest first."""
        self.grounds = [*[value for value in PLAIN if value in self.total][:1], *self.kinds[:1]]
        """What may stand for an empty cell."""

    def about_sides(self) -> Iterator[Conjecture]:
        sides = {side for case in self.cases for side in case.shape}
        low, high = min(USUAL_SIDE, *sides), max(sides)
        yield Conjecture(
            _("Each side has at least {side} cells.").format(side=low), lambda case: min(case.shape) >= low
        )
        if len(sides) > 2 or (len(sides) == 2 and min(sides) > 4):  # The rule makes small examples larger.
            yield Conjecture(_("Each side is odd."), lambda case: all(side % 2 for side in case.shape))
            yield Conjecture(_("Each side is even."), lambda case: not any(side % 2 for side in case.shape))
        for base in (2, 3) if high >= SMALLEST_POWER else ():
            powers = {base**exponent for exponent in range(high.bit_length())}
            yield Conjecture(
                _("Each side is a power of {base}.").format(base=base), partial(_has_sides, powers)
            )

    def about_longest_side(self) -> Conjecture:
        high = max(side for case in self.cases for side in case.shape)
        sentence = _("Each side has at most {side} cells.").format(side=high)
        return Conjecture(sentence, lambda case: max(case.shape) <= high)

    def about_parameters(self) -> Iterator[Conjecture]:
        for name, declared in self.format.parameters.items():
            if isinstance(declared, range):
                given = [case.parameters[name] for case in self.cases]
                low, high = min(USUAL_LOWEST, *given), max(given)
                sentence = _("{name} is from {low} to {high}.").format(name=name, low=low, high=high)
                yield Conjecture(sentence, partial(_is_between, name, low, high))
                for value in self.kinds[1:]:
                    sentence = _("{name} is at most the number of cells that hold {value}.")
                    yield Conjecture(
                        sentence.format(name=name, value=repr(value)), partial(_is_within_count, name, value)
                    )
        yield Conjecture(
            _("No two positions are the same."), lambda case: _are_distinct(self._positions(case))
        )

    def about_values(self) -> Iterator[Conjecture]:
        for value in self.kinds or self.grounds:
            sentence = _("At least one cell is {value!r}.").format(value=value)
            yield Conjecture(sentence, partial(_is_present, value))
        if self.are_amounts:
            yield Conjecture(
                _("No two cells hold the same number."),
                lambda case: _are_distinct([value for row in case.grid for value in row]),
            )
        else:
            values = {*self.total, *[self.format.border] * self.rim}
            if len(values) < len(self.problem.schema.values) - self.absent:
                sentence = _("The grid holds only these values: {values}.").format(values=_listed(values))
                yield Conjecture(sentence, partial(_holds_only, (ALL, ALL), values))

    def about_places(self) -> Iterator[Conjecture]:
        for value in self.kinds if all(len(self._ends(case)) > 1 for case in self.cases) else ():
            sentence = _("The start and the goal are joined by cells that are not {value!r}.")
            yield Conjecture(sentence.format(value=value), partial(self._are_ends_joined, value))
        for value in self.markers:
            for area, sentence in MARKER_AREAS:
                yield Conjecture(_(sentence).format(value=value), partial(_is_only_in, area, value))
            if self.tallies[0][value] > 1:
                sentence = _("The cells that hold {value!r} touch by a side.").format(value=value)
                yield Conjecture(sentence, partial(_has_groups, value, 1, 1))
        for area, values, sentence in self.limited_areas:
            yield Conjecture(sentence, partial(_holds_only, area, values))

    def about_amounts(self) -> Iterator[Conjecture]:
        for value in self.kinds if len(self.total) == 2 else ():
            counts = [len(_groups(_holders(value, case))) for case in self.cases]
            low, high = min(USUAL_LOWEST, *counts), max(counts)
            sentence = _("The number of groups of {value!r}, joined by sides, is from {low} to {high}.")
            if value != self.grounds[0]:
                yield Conjecture(
                    sentence.format(value=value, low=low, high=high), partial(_has_groups, value, low, high)
                )
        for value in self.kinds[1:]:
            most, share = self._most(value)
            sentence = _("At most {percent}% of the cells are {value!r}, and no more than {most}.")
            yield Conjecture(
                sentence.format(percent=ceil(100 * share), value=value, most=most),
                partial(self._is_as_rare, value, most, share),
            )

    @cached_property
    def limited_areas(self) -> list[tuple[Area, set[Value], str]]:
        """The edges that lack a value and the corners that are empty, each with its values and sentence."""

        def held(area: Area) -> set[Value]:
            return {case.grid[r][c] for case in self.cases for r, c in _cells(area, case.shape)}

        found = []
        for area, sentence in [] if self.rim else EDGES:
            if not (values := held(area) | set(self.markers)).issuperset(self.kinds):
                found.append((area, values, _(sentence).format(values=_listed(values))))
        for area, sentence in [] if self.rim else CORNERS:
            if len(values := held(area)) == 1 and values.issubset(self.grounds):
                found.append((area, values, _(sentence).format(value=min(values))))
        return found

    def _most(self, value: Value) -> tuple[int, Fraction]:
        """The largest count and the largest share that the value has in a sample."""
        return max(one[value] for one in self.tallies), max(
            Fraction(one[value], one.total()) for one in self.tallies
        )

    def _is_as_rare(self, value: Value, most: int, share: Fraction, case: Case) -> bool:
        counts = tally(case, rim=self.rim)
        return counts[value] <= min(most, ceil(share * counts.total()))

    def _positions(self, case: Case) -> list[Cell]:
        declared = self.format.parameters.items()
        parts = (pair for name, one in declared for pair in parts_in(one, case.parameters[name]))
        return [value for part, value in parts if isinstance(part, Position)]

    def _ends(self, case: Case) -> list[Cell]:
        """The cells between which a path may be wanted."""
        marked = [cell for value in self.markers for cell in _holders(value, case)]
        given = [
            case.parameters[name] for name, one in self.format.parameters.items() if type(one) is Position
        ]
        return [*marked, *given] or [(0, 0), (case.shape[0] - 1, case.shape[1] - 1)]

    def _are_ends_joined(self, wall: Value, case: Case) -> bool:
        passable = set(_cells((ALL, ALL), case.shape)) - set(_holders(wall, case))
        ends = set(self._ends(case))
        return any(ends <= group for group in _groups(passable))

    def random_grid(self, random: Random, rows: int, columns: int) -> list[list[Any]]:
        """A sample's cells in a new order, with edges, corners and markers that are like its own."""
        sample, rim = random.choice(self.cases), self.rim
        pool = [value for value in tally(sample, rim=rim).elements() if value not in self.markers]
        pool = pool or self.kinds or list(self.problem.schema.values[:1])
        drawn = iter(random.sample(pool * ceil(rows * columns / len(pool)), rows * columns))
        grid = [[next(drawn) for _column in range(columns)] for _row in range(rows)]
        # A grid that is larger than the sample must not have more things in it.
        emptied = random.choice([0, 1 - min(1, prod(sample.shape) / (rows * columns)), random.random()])
        for row, column in _cells((ALL, ALL), (rows, columns)):
            if self.kinds and random.random() < emptied:
                grid[row][column] = self.kinds[0]
        for value in self.kinds:
            if all(one[value] for one in self.tallies) and not any(value in line for line in grid):
                grid[random.randrange(rim, rows - rim)][random.randrange(rim, columns - rim)] = value
        allowed: dict[Cell, set[Value]] = {}
        for area, values, _sentence in self.limited_areas:
            for cell in _cells(area, (rows, columns)):
                allowed[cell] = allowed.get(cell, values) & values - set(self.markers)
        for (row, column), values in allowed.items():
            if values and grid[row][column] not in values:
                grid[row][column] = random.choice(sorted(values))
        for value in self.markers:
            for row, column in _moved(_holders(value, sample), sample.shape, (rows, columns), random):
                grid[row % rows][column % columns] = value
        return grid


def _moved(cells: list[Cell], old: tuple[int, int], new: tuple[int, int], random: Random) -> list[Cell]:
    """Random cells of another grid, on the same edges as these. Two that touch still touch."""

    def index(at: int, old_side: int, side: int) -> int:
        return 0 if at == 0 else side - 1 if at == old_side - 1 else random.randint(1, max(1, side - 2))

    moved = [(index(row, old[0], new[0]), index(column, old[1], new[1])) for row, column in cells]
    if len(cells) == 2 and cells[1] in _neighbours(cells[0]):
        moved[1] = _neighbours(moved[0])[_neighbours(cells[0]).index(cells[1])]
    return moved


def _neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def _cells(area: Area, shape: tuple[int, int]) -> list[Cell]:
    return [(row, column) for row in range(shape[0])[area[0]] for column in range(shape[1])[area[1]]]


def _holders(value: Value, case: Case) -> list[Cell]:
    return [(r, c) for r, row in enumerate(case.grid) for c, held in enumerate(row) if held == value]


def _groups(cells: Iterable[Cell]) -> list[set[Cell]]:
    """The cells, split into those that are joined by sides."""
    unseen, groups = set(cells), []
    while unseen:
        group = [unseen.pop()]
        for cell in group:
            reached = unseen.intersection(_neighbours(cell))
            unseen -= reached
            group += reached
        groups.append(set(group))
    return groups


def _listed(values: set[Any]) -> str:
    return ", ".join(map(repr, sorted(values)))


def _are_distinct(values: list[Any]) -> bool:
    return len(set(values)) == len(values)


def _is_between(name: str, low: int, high: int, case: Case) -> bool:
    return bool(low <= case.parameters[name] <= high)


def _is_present(value: Value, case: Case) -> bool:
    return any(value in row for row in case.grid)


def _has_sides(sides: set[int], case: Case) -> bool:
    return sides.issuperset(case.shape)


def _is_within_count(name: str, value: Value, case: Case) -> bool:
    return bool(case.parameters[name] <= tally(case)[value])


def _holds_only(area: Area, values: set[Any], case: Case) -> bool:
    return all(values.issuperset(row[area[1]]) for row in case.grid[area[0]])


def _is_only_in(area: Area, value: Value, case: Case) -> bool:
    return set(_holders(value, case)) <= set(_cells(area, case.shape))


def _has_groups(value: Value, low: int, high: int, case: Case) -> bool:
    return low <= len(_groups(_holders(value, case))) <= high
