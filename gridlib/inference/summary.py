"""What an inferred problem's samples have in common: which values are markers, and what stands where."""

from collections import Counter
from functools import cached_property
from typing import Any

from gridlib.grids.case import Case, Value
from gridlib.grids.grid import Cell
from gridlib.inference.cells import MOST_KINDS, PLAIN, tally
from gridlib.language import N_, _
from gridlib.problems import Problem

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


class Summary:
    """Conjectures follow from it, and so do grids that are likely to keep them."""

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

    @cached_property
    def limited_areas(self) -> list[tuple[Area, set[Value], str]]:
        """The edges that lack a value and the corners that are empty, each with its values and sentence."""

        def held(area: Area) -> set[Value]:
            return {case.grid[r][c] for case in self.cases for r, c in cells_in(area, case.shape)}

        found = []
        for area, sentence in [] if self.rim else EDGES:
            if not (values := held(area) | set(self.markers)).issuperset(self.kinds):
                found.append((area, values, _(sentence).format(values=listed(values))))
        for area, sentence in [] if self.rim else CORNERS:
            if len(values := held(area)) == 1 and values.issubset(self.grounds):
                found.append((area, values, _(sentence).format(value=min(values))))
        return found


def cells_in(area: Area, shape: tuple[int, int]) -> list[Cell]:
    return [(row, column) for row in range(shape[0])[area[0]] for column in range(shape[1])[area[1]]]


def holders(value: Value, case: Case) -> list[Cell]:
    return [(r, c) for r, row in enumerate(case.grid) for c, held in enumerate(row) if held == value]


def listed(values: set[Any]) -> str:
    return ", ".join(map(repr, sorted(values)))
