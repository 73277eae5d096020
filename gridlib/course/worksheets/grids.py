"""Seeded grids to work by hand. Each is drawn again and again until it holds its lesson's trap."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gridlib.grids.grid import Cell, Grid
from gridlib.grids.neighbours import neighbours
from gridlib.problems.shapes import pieces, with_border

YEARS = 3
"""The iceberg's story, with or without the pitfall, is over in this many."""


def banner_grid(seed: int) -> Grid:
    """A few letters of some size, which fall apart if corners are ignored."""

    def fits(grid: Grid) -> bool:
        letters = pieces(grid, connectivity=8)
        is_varied = 3 <= len(letters) <= 6 and sum(len(letter) >= 4 for letter in letters) >= 2
        return is_varied and 2 <= len(pieces(grid, connectivity=4)) - len(letters) <= 4

    return _draw(f"banner {seed}", 5, 8, [0, 0, 0, 1, 1], fits)


def queue_grid(seed: int) -> Grid:
    """One letter with a corner join, on which a search that marks too late queues some cells twice."""

    def fits(grid: Grid) -> bool:
        if len(pieces(grid, connectivity=8)) != 1 or len(pieces(grid, connectivity=4)) == 1:
            return False
        order, late = queue_order(grid), queue_order(grid, marks_late=True)
        return len(order) in (7, 8) and order != sorted(order) and 2 <= len(late) - len(order) <= 4

    return _draw(f"queue {seed}", 3, 5, [0, 1], fits)


def queue_order(grid: Grid, *, marks_late: bool = False) -> list[Cell]:
    """The cells as they enter the queue, from the first 1, with neighbours taken in reading order."""
    letter = pieces(grid, connectivity=8)[0]
    order = [min(letter)]
    for turn, cell in enumerate(order):
        marked = order[: turn + 1] if marks_late else order
        order += sorted(letter.intersection(neighbours(grid, *cell, connectivity=8)).difference(marked))
    return order


def iceberg_grid(seed: int) -> Grid:
    """One piece of ice on which the cascade shows in the first year, and changes the answer."""
    # Left to chance, most grids would split in year 2, and a student could guess that.
    answer = int(Random(f"iceberg answer {seed}").random() * (YEARS + 1))

    def fits(grid: Grid) -> bool:
        grid = with_border(grid)
        right = melting(grid)
        if not 1 <= len(right) <= YEARS or year_of_split(right) != answer:
            return False
        wrong = melting(grid, cascades=True)
        return len(wrong) <= YEARS and year_of_split(wrong) != answer and right[0] != wrong[0]

    return with_border(_draw(f"iceberg {seed}", 5, 6, [0, 1, 2, 2, 3, 3, 4, 5, 6, 7], fits))


def melting(grid: Grid, *, cascades: bool = False) -> list[Grid]:
    """The grid after each year, until it is no longer one piece. The cascade goes in reading order."""
    years = []
    while len(pieces(grid, connectivity=4)) == 1:
        before, grid = grid, [line[:] for line in grid]
        seen = grid if cascades else before
        for row, column in sorted(pieces(before, connectivity=4)[0]):
            sea = sum(seen[r][c] == 0 for r, c in neighbours(grid, row, column, connectivity=4))
            grid[row][column] = max(0, before[row][column] - sea)
        years.append(grid)
    return years


def year_of_split(years: list[Grid]) -> int:
    """The answer for the years that `melting` gives: the last of them, or 0 if no ice is left."""
    return len(years) if any(map(any, years[-1])) else 0


@dataclass(frozen=True)
class OpenRegions:
    """The open regions of a walls grid."""

    indices: dict[Cell, int]
    """Each open cell's region: -1, -2 and so on in reading order."""
    sizes: dict[int, int]
    beside: dict[Cell, list[int]]
    """For each wall, the index on each of its open sides."""

    @classmethod
    def of(cls, grid: Grid) -> "OpenRegions":
        regions = pieces([[1 - value for value in line] for line in grid], connectivity=4)
        index = {cell: -number for number, region in enumerate(regions, 1) for cell in region}
        beside = {
            (row, column): [
                index[cell] for cell in neighbours(grid, row, column, connectivity=4) if cell in index
            ]
            for row, line in enumerate(grid)
            for column, value in enumerate(line)
            if value
        }
        return cls(index, dict(Counter(index.values())), beside)

    def total(self, wall: Cell) -> int:
        return 1 + sum(self.sizes[index] for index in set(self.beside[wall]))

    def total_without_set(self, wall: Cell) -> int:
        return 1 + sum(self.sizes[index] for index in self.beside[wall])

    def total_with_set_of_sizes(self, wall: Cell) -> int:
        return 1 + sum({self.sizes[index] for index in self.beside[wall]})

    def wrong_walls(self, wrong_total: Callable[[Cell], int]) -> list[Cell]:
        return [wall for wall in self.beside if wrong_total(wall) != self.total(wall)]


def walls_grid(seed: int) -> Grid:
    """Some walls touch one region twice, some touch two regions of one size, and some reach 10 or more."""

    def fits(grid: Grid) -> bool:
        regions = OpenRegions.of(grid)
        twice = regions.wrong_walls(regions.total_without_set)
        return (
            4 <= len(regions.sizes) <= 5
            and 9 <= len(regions.beside) <= 11
            and 2 <= len(twice) <= 4
            and all((regions.total_without_set(wall) - regions.total(wall)) % 10 for wall in twice)
            and bool(regions.wrong_walls(regions.total_with_set_of_sizes))
            and max(map(regions.total, regions.beside)) >= 10
        )

    return _draw(f"walls {seed}", 4, 6, [0, 0, 0, 1, 1], fits)


def maze_grid(seed: int) -> Grid:
    """All its open cells are joined, and the way between its corners has to turn back."""

    def fits(grid: Grid) -> bool:
        if grid[0][0] or grid[-1][-1]:
            return False
        steps = walk(grid, [(0, 0)])
        is_joined = len(steps) == sum(line.count(0) for line in grid) >= 20
        return is_joined and steps[3, 6, 0] > 3 + 6

    return _draw(f"maze {seed}", 4, 7, [0, 0, 1], fits)


def trap_grid(seed: int) -> Grid:
    """One wall must be broken, and a search with one visited table misses the goal."""

    def fits(grid: Grid) -> bool:
        goal = (3, 4, 1)
        return (
            grid[0][0] == grid[-1][-1] == 0
            and (3, 4, 0) not in (steps := walk(grid, [(0, 0)], breaks=1))
            and goal in steps
            and goal not in walk(grid, [(0, 0)], breaks=1, has_one_table=True)
        )

    return _draw(f"trap {seed}", 4, 5, [0, 0, 0, 1, 1], fits)


def walk(
    grid: Grid, starts: list[Cell], *, breaks: int = 0, has_one_table: bool = False
) -> dict[tuple[int, int, int], int]:
    """The steps to each (row, column, walls broken) that a search finds, looking up, right, down and left."""
    steps = {(row, column, 0): 0 for row, column in starts}
    queue = list(steps)
    for row, column, broken in queue:
        for r, c in neighbours(grid, row, column, connectivity=4):
            walls = broken + grid[r][c]
            layers = range(breaks + 1) if has_one_table else [walls]
            if walls <= breaks and not any((r, c, layer) in steps for layer in layers):
                steps[r, c, walls] = steps[row, column, broken] + 1
                queue.append((r, c, walls))
    return steps


def _draw(seed: str, rows: int, columns: int, values: list[int], fits: Callable[[Grid], bool]) -> Grid:
    random = Random(seed).random  # the one method whose numbers Python promises to keep in every version
    while True:
        grid = [[values[int(random() * len(values))] for _ in range(columns)] for _ in range(rows)]
        if fits(grid):
            return grid
