"""What holds in every sample, but may well be chance.

Tests do not keep to a conjecture, since that could hide a mistake. It only decides which of several failing
inputs is shown, and what the reader is told to look up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

from gridlib.grids.case import Case, ListOf, Parameter, Position, Value, parts_in
from gridlib.grids.grid import Cell
from gridlib.grids.neighbours import groups
from gridlib.inference.cells import tally
from gridlib.inference.imitation import imitation
from gridlib.inference.rules import Guarantee
from gridlib.inference.summary import ALL, FIRST, INNER, LAST, Area, Summary, cells_in, holders, listed
from gridlib.language import N_, _
from gridlib.problems import Problem

USUAL_SIDE = 3
"""Few problems forbid so short a side, and a grid of this size is still easy to read."""
SMALLEST_POWER = 8
"""A smaller side is a power of 2 or 3 too often for that to mean anything."""
USUAL_LOWEST = 2
"""Hardly any problem wants a number, or a count of groups, to be larger than this."""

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
    samples = _Candidates(problem)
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

    random_grid = partial(imitation, Summary(problem)) if "grid" in problem.format.words else None
    return replace(problem, guarantee=replace(firm, caution=holds), random_grid=random_grid)


class _Candidates(Summary):
    """Conjectures that the samples suggest. Some sample may still break them."""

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
        declarations = self.format.parameters
        for name, declared in declarations.items():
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
        if len(self._positions(self.cases[0])) > 1 or any(map(_lists_positions, declarations.values())):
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
                sentence = _("The grid holds only these values: {values}.").format(values=listed(values))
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
            counts = [_count_groups(value, case) for case in self.cases]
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
        marked = [cell for value in self.markers for cell in holders(value, case)]
        given = [
            case.parameters[name] for name, one in self.format.parameters.items() if type(one) is Position
        ]
        return [*marked, *given] or [(0, 0), (case.shape[0] - 1, case.shape[1] - 1)]

    def _are_ends_joined(self, wall: Value, case: Case) -> bool:
        passable = set(cells_in((ALL, ALL), case.shape)) - set(holders(wall, case))
        ends = set(self._ends(case))
        return any(ends <= group for group in groups([*passable], connectivity=4))


def _lists_positions(parameter: Parameter) -> bool:
    return isinstance(parameter, ListOf) and any(isinstance(part, Position) for part in parameter.parts)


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
    return set(holders(value, case)) <= set(cells_in(area, case.shape))


def _count_groups(value: Value, case: Case) -> int:
    return len(groups(holders(value, case), connectivity=4))


def _has_groups(value: Value, low: int, high: int, case: Case) -> bool:
    return low <= _count_groups(value, case) <= high
