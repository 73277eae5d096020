"""The grids that a program is tried on. All are seeded, and all keep the problem's guarantees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random

import numpy as np

from gridlib.grids.grid import Grid, as_lists
from gridlib.grids.reading import parse_grid
from gridlib.problems import Problem, ProblemError
from gridlib.problems.patterns import Family, noise, without_border

SMALL_SIDE = 6
SMALL_RANDOM_GRIDS = 300
MEDIUM_SIDE = 24
MEDIUM_RANDOM_GRIDS = 16
TRIES_PER_GRID = 30


def weight(grid: Grid) -> tuple[int, int, int]:
    """What makes one grid smaller than another: fewer cells, then lower values, then fewer rows."""
    return len(grid) * len(grid[0]), sum(map(sum, grid)), len(grid)


@cache
def small_cases(problem: Problem) -> list[Grid]:
    """The samples and corner cases, then each of them turned and mirrored, then random grids."""
    texts = [*problem.samples, *(text for mistake in problem.mistakes for text in mistake.exposed_by)]
    corners = [parse_grid(text, header=False) for text in texts]
    for text, grid in zip(texts, corners, strict=True):
        if objection := problem.objection(grid):
            raise ProblemError(f"the sample {text!r} of {problem.name} breaks its own rules: {objection}")
    images = [
        as_lists(np.rot90(side_up, turns))
        for grid in corners
        for side_up in (grid, grid[::-1])
        for turns in range(4)
    ]
    randoms = islice(_random_grids(problem, 1, SMALL_SIDE, SMALL_RANDOM_GRIDS), SMALL_RANDOM_GRIDS)
    return _distinct([*corners, *filter(problem.allows, images), *randoms])


@cache
def medium_cases(problem: Problem) -> list[Grid]:
    """Larger random grids, then the longest and the widest strips that the problem allows."""
    random, thin = Random("strips"), problem.smallest_side + 1
    shapes = [(thin, problem.largest_side), (problem.largest_side, thin)]
    strips = [_random_grid(problem, random, *shape) for shape in shapes]
    randoms = islice(
        _random_grids(problem, SMALL_SIDE, MEDIUM_SIDE, MEDIUM_RANDOM_GRIDS), MEDIUM_RANDOM_GRIDS
    )
    return [*randoms, *filter(problem.allows, strips)]


@dataclass(frozen=True)
class Step:
    """One family at one size."""

    family: Family
    side: int

    def grid(self, problem: Problem) -> Grid | None:
        """None if this shape breaks the problem's guarantees."""
        grid = _bordered(problem, as_lists(self.family.build(self.side)))
        return grid if problem.allows(grid) else None


def ladder(problem: Problem) -> list[Step]:
    """Every family at sides that double up to the largest, smallest first."""
    sides = [problem.largest_side]
    while sides[0] > 14:
        sides.insert(0, (sides[0] + 1) // 2)
    return [
        Step(family, side)
        for side in sides
        for family in problem.families
        if side <= (family.largest_side or side)
    ]


def _random_grids(problem: Problem, low: int, high: int, wanted: int) -> Iterator[Grid]:
    random = Random(high)
    border = problem.smallest_side - 1
    for _ in range(wanted * TRIES_PER_GRID):
        rows, columns = (min(random.randint(low, high) + border, problem.largest_side) for _ in range(2))
        # Squares are what shows that a program has mixed up its rows and columns.
        grid = _random_grid(problem, random, rows, rows if random.random() < 0.25 else columns)
        if problem.allows(grid):
            yield grid


def _random_grid(problem: Problem, random: Random, rows: int, columns: int) -> Grid:
    if problem.random_grid:
        return problem.random_grid(random, rows, columns)
    return _bordered(problem, noise(random, rows, columns, problem.highest_value))


def _bordered(problem: Problem, grid: Grid) -> Grid:
    return without_border(grid) if problem.format.zero_border else grid


def _distinct(grids: Iterable[Grid]) -> list[Grid]:
    return list({str(grid): grid for grid in grids}.values())
