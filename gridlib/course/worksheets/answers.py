"""The grids and answers of each core lesson's worksheet, as values for the template of the same name."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from gridlib.course.worksheets import grids
from gridlib.grids.grid import Cell, Grid
from gridlib.grids.neighbours import neighbours
from gridlib.problems.shapes import pieces

Entries = dict[Cell, object]
"""What is written in some cells of a grid. The other cells stay empty."""


class Year(NamedTuple):
    """The iceberg at the end of one year."""

    ice: Entries
    pieces: int


def banner(seed: int) -> dict[str, object]:
    """Letters in 8 directions and in 4, and a queue that marks cells on entry or late."""
    grid, letter = grids.banner_grid(seed), grids.queue_grid(seed)
    ink = _non_zero(grid)
    by_corners, by_sides = pieces(grid, connectivity=8), pieces(grid, connectivity=4)
    order, late = grids.queue_order(letter), grids.queue_order(letter, marks_late=True)
    return {
        "grid": grid,
        "ink": ink,
        "count_by_corners": len(by_corners),
        "count_by_sides": len(by_sides),
        "names_by_corners": _named(by_corners),
        "names_by_sides": _named(by_sides),
        "corner_joins": [
            ((row, column), (row + 1, column + step))
            for row, column in ink
            for step in (-1, 1)
            if (row + 1, column + step) in ink and not (grid[row + 1][column] or grid[row][column + step])
        ],
        "letter": letter,
        "order": order,
        "late_order": late,
        "turns": {cell: turn for turn, cell in enumerate(order, start=1)},
        "repeated": [cell for cell in order if late.count(cell) > 1],
    }


def iceberg(seed: int) -> dict[str, object]:
    """The ice melted by the rules and in place, and the first cell in which the two differ."""
    grid = grids.iceberg_grid(seed)
    ice = _non_zero(grid)
    right, wrong = grids.melting(grid), grids.melting(grid, cascades=True)
    differing = [(row, column) for row, column in ice if right[0][row][column] != wrong[0][row][column]]
    row, column = differing[0]
    return {
        "grid": grid,
        "ice": ice,
        "most_years": grids.YEARS,
        "right_years": [Year(_non_zero(after), len(pieces(after, connectivity=4))) for after in right],
        "wrong_years": [Year(_non_zero(after), len(pieces(after, connectivity=4))) for after in wrong],
        "right_answer": grids.year_of_split(right),
        "wrong_answer": grids.year_of_split(wrong),
        "differing": differing,
        "first": {
            "cell": (row, column),
            "before": grid[row][column],
            "right": right[0][row][column],
            "wrong": wrong[0][row][column],
        },
        "too_soon": [
            (r, c) for r, c in [(row - 1, column), (row, column - 1)] if grid[r][c] and not wrong[0][r][c]
        ],
    }


def walls(seed: int) -> dict[str, object]:
    """Each wall's sum, and the sums of two wrong programs where they differ."""
    grid = grids.walls_grid(seed)
    regions = grids.OpenRegions.of(grid)
    sizes_beside = {
        wall: [regions.sizes[index] for index in beside] for wall, beside in regions.beside.items()
    }
    return {
        "grid": grid,
        "indices": {cell: f"−{-index}" for cell, index in regions.indices.items()},
        "sizes": {f"−{-index}": size for index, size in regions.sizes.items()},
        "digits": {wall: regions.total(wall) % 10 for wall in regions.beside},
        "sums": {
            wall: _written_sum(regions.sizes[index] for index in dict.fromkeys(beside))
            for wall, beside in regions.beside.items()
        },
        "sums_without_set": {
            wall: _written_sum(sizes_beside[wall]) for wall in regions.wrong_walls(regions.total_without_set)
        },
        "sums_with_set_of_sizes": {
            wall: _written_sum(dict.fromkeys(sizes_beside[wall]))
            for wall in regions.wrong_walls(regions.total_with_set_of_sizes)
        },
    }


def shortest_paths(seed: int) -> dict[str, object]:
    """Distances from one start and from two, a path, two layers, and the marks of one visited table."""
    grid, trap = grids.maze_grid(seed), grids.trap_grid(seed)
    path = [(len(grid) - 1, len(grid[0]) - 1)]
    from_one = _layer(grids.walk(grid, [(0, 0)]), 0)
    while steps := from_one[path[-1]]:
        around = neighbours(grid, *path[-1], connectivity=4)
        path.append(next(cell for cell in around if from_one.get(cell) == steps - 1))
    layers = [_layer(grids.walk(trap, [(0, 0)], breaks=1), broken) for broken in (0, 1)]
    marks = grids.walk(trap, [(0, 0)], breaks=1, has_one_table=True)
    one_table = {(row, column): broken for row, column, broken in marks}
    return {
        "grid": grid,
        "walls": _non_zero(grid),
        "from_one": from_one,
        "path": path,
        "from_both": _layer(grids.walk(grid, [path[-1], path[0]]), 0),
        "trap": trap,
        "trap_walls": _non_zero(trap),
        "layers": layers,
        "steps": layers[1][len(trap) - 1, len(trap[0]) - 1],
        "one_table": one_table,
        "taken": [cell for cell in layers[0] if one_table.get(cell)],
    }


def _layer(steps: dict[tuple[int, int, int], int], broken: int) -> dict[Cell, int]:
    return {(row, column): count for (row, column, walls), count in steps.items() if walls == broken}


def _non_zero(grid: Grid) -> Entries:
    return {
        (row, column): value for row, line in enumerate(grid) for column, value in enumerate(line) if value
    }


def _named(letters: Iterable[Iterable[Cell]]) -> Entries:
    return {cell: name for name, letter in zip(ascii_uppercase, letters, strict=False) for cell in letter}


def _written_sum(sizes: Iterable[int]) -> str:
    """A wall's own cell plus these sizes, and the last digit of the total.

    >>> _written_sum([4, 2]), _written_sum([8, 3])
    ('1 + 4 + 2 = 7', '1 + 8 + 3 = 12 → 2')
    """
    terms = [1, *sizes]
    written = f"{' + '.join(map(str, terms))} = {sum(terms)}"
    return written if sum(terms) < 10 else f"{written} → {sum(terms) % 10}"
