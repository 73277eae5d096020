"""Shapes of 0s and 1s from which tests are made, for any problem."""

from collections.abc import Callable
from itertools import cycle, islice
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from gridlib.grids.grid import Grid
from gridlib.grids.neighbours import SIDES, SIDES_AND_CORNERS
from gridlib.problems import shapes

Mask = Callable[[Random, int, int], Grid]


PERIOD = 25, 29
"""Neither divides a usual side less one, so that opposite edges differ."""


def repeating(draw: Callable[[], Any], rows: int, columns: int) -> list[list[Any]]:
    """Drawn values, which repeat in a large grid so that it takes little room in a stored suite."""
    lines = [[draw() for _ in range(min(columns, PERIOD[1]))] for _ in range(min(rows, PERIOD[0]))]
    return tiling(lines, rows, columns)


def tiling(tile: list[list[Any]], rows: int, columns: int) -> list[list[Any]]:
    return [list(islice(cycle(line), columns)) for line in islice(cycle(tile), rows)]


def scattered(random: Random, rows: int, columns: int) -> Grid:
    density = random.uniform(0.05, 0.98)
    return repeating(lambda: int(random.random() < density), rows, columns)


def noise(random: Random, rows: int, columns: int) -> Grid:
    """Near this density, groups of every size and shape lie side by side."""
    density = random.uniform(0.3, 0.45)
    return repeating(lambda: int(random.random() < density), rows, columns)


def rubble(random: Random, rows: int, columns: int) -> Grid:
    """Noise in which no row is like another. Its 1s, or its 0s if inverted, form many unequal groups."""
    return [noise(Random(random.random()), 1, columns)[0] for _ in range(rows)]


def squares(random: Random, rows: int, columns: int) -> Grid:
    """Blocks of 65,536 or 256 cells, which a counter of two bytes or one takes for none."""
    side = 256 if min(rows, columns) > 256 else 16
    return tiling([*[[1] * side + [0]] * side, [0] * (side + 1)], rows, columns)


def ring(random: Random, rows: int, columns: int) -> Grid:
    """The largest hole there can be, with a margin around its wall."""
    return [
        [int(min(row, column, rows - 1 - row, columns - 1 - column) == 1) for column in range(columns)]
        for row in range(rows)
    ]


def patchwork(random: Random, rows: int, columns: int) -> Grid:
    """Two different shapes with a gap between them, so that no one kind of group decides the answer."""
    if rows < 3:
        return scattered(random, rows, columns)
    top = random.randint(1, rows - 2)
    upper, lower = (
        turned(random.choice([noise, tiled, walk, diagonal, blobs, patchwork]), random, height, columns)
        for height in (top, rows - top - 1)
    )
    return [*upper, [0] * columns, *lower]


def crowd(random: Random, rows: int, columns: int) -> Grid:
    """Many blocks, each just larger than any of the few groups below them, which may decide the answer."""
    few = noise(random, 5, 5)
    cells = 1 + max(map(len, shapes.pieces(few, connectivity=random.choice([4, 8]))), default=0)
    side = isqrt(cells - 1) + 1
    block = [
        [int(column < side and row * side + column < cells) for column in range(side + 2)]
        for row in range(side + 2)
    ]
    rest = [[*line, *[0] * columns][:columns] for line in [[], [], *few, []]]
    return [*tiling(block, max(0, rows - len(rest)), columns), *rest][-rows:]


def moat(random: Random, rows: int, columns: int) -> Grid:
    """Two huge groups, of which the one that a scan meets first is a little smaller."""
    depth = min(rows, columns) // 8
    return [
        [int(min(row, column, rows - 1 - row, columns - 1 - column) != depth) for column in range(columns)]
        for row in range(rows)
    ]


def comb(random: Random, rows: int, columns: int) -> Grid:
    """Ever longer teeth on one back, which a scan joins last and into one long chain of groups."""
    back, gap = random.randint(1, 3), random.randint(2, 3)
    return [
        [
            int(row >= rows - back or (column % gap == 0 and row >= rows - back - 1 - column // gap))
            for column in range(columns)
        ]
        for row in range(rows)
    ]


def meander(random: Random, rows: int, columns: int) -> Grid:
    """Hilbert's curve: one corridor that turns all the time, with no short cut even across a corner."""
    curve = np.ones((1, 1), int)
    while len(curve) < max(rows, columns):
        side, gap = len(curve), np.zeros((len(curve), 1), int)
        curve = np.block(
            [[curve, gap, curve], [np.zeros((1, 2 * side + 1), int)], [curve.T[::-1, ::-1], gap, curve.T]]
        )
        curve[side - 1, side] = curve[side, 0] = curve[side, -1] = 1
    grid: Grid = curve[:rows, :columns].tolist()
    return grid


def diagonal(random: Random, rows: int, columns: int) -> Grid:
    """The fewest cells that reach across the grid, joined by corners or by sides."""
    width = random.randint(1, 2)
    return [[int(0 <= column - row < width) for column in range(columns)] for row in range(rows)]


def blobs(random: Random, rows: int, columns: int) -> Grid:
    """A few blocks and rings, some of which cut into others."""
    grid = [[0] * columns for _ in range(rows)]
    for _ in range(random.randint(2, 7)):
        top, bottom = sorted(random.randrange(rows) for _ in range(2))
        left, right = sorted(random.randrange(columns) for _ in range(2))
        if random.random() < 0.5:
            bottom, right = min(bottom, top + rows // 4), min(right, left + columns // 4)
        value, is_ring = int(random.random() < 0.8), random.random() < 0.35
        for row in range(top, bottom + 1):
            grid[row][left : right + 1] = [value] * (right + 1 - left)
            if is_ring and top < row < bottom:
                grid[row][left + 1 : right] = [1 - value] * max(0, right - left - 1)
    return grid


def walk(random: Random, rows: int, columns: int) -> Grid:
    """A thin path that branches where it gets stuck, so that corridors wind in every direction."""
    steps = SIDES if random.random() < 0.75 else SIDES_AND_CORNERS
    grid = [[0] * columns for _ in range(rows)]
    path = [(0, 0) if random.random() < 0.5 else (random.randrange(rows), random.randrange(columns))]
    grid[path[0][0]][path[0][1]] = 1

    def around(row: int, column: int) -> list[tuple[int, int]]:
        return [
            (row + down, column + right)
            for down, right in steps
            if 0 <= row + down < rows and 0 <= column + right < columns
        ]

    while path:
        free = [
            (r, c)
            for r, c in around(*path[-1])
            if not grid[r][c] and sum(grid[a][b] for a, b in around(r, c)) == 1
        ]
        if free:
            path.append(random.choice(free))
            grid[path[-1][0]][path[-1][1]] = 1
        else:
            path.pop()
    return grid


def few_cells(random: Random, rows: int, columns: int) -> Grid:
    """Up to three cells, most often at an edge or in a corner."""
    grid = [[0] * columns for _ in range(rows)]
    for _ in range(random.randint(0, 3)):
        row, column = (random.choice([0, size - 1, random.randrange(size)]) for size in (rows, columns))
        grid[row][column] = 1
    return grid


def tiled(random: Random, rows: int, columns: int) -> Grid:
    tile = scattered(random, random.randint(1, 4), random.randint(1, 4))
    return tiling(tile, rows, columns)


def dumbbell(random: Random, rows: int, columns: int) -> Grid:
    """Two blocks with a neck between them."""
    depth, width = int(rows * random.uniform(0.05, 0.4)) + 1, int(columns * random.uniform(0.02, 0.25)) + 1
    left = (columns - width) // 2
    return [
        [int(depth <= row < rows - depth or not left <= column < left + width) for column in range(columns)]
        for row in range(rows)
    ]


def tree(random: Random, rows: int, columns: int) -> Grid:
    """A tree of Hs, whose many leaves are all equally far away, so that a queue grows as long as it can."""
    grid = [[0] * columns for _ in range(rows)]
    crossings = [(rows // 2, columns // 2, 2 ** (min(rows, columns) * 9 // 8).bit_length() // 8 or 1)]
    for row, column, reach in crossings:
        for offset in range(-reach, reach + 1):
            for r, c in (
                (row, column + offset),
                (row + offset, column - reach),
                (row + offset, column + reach),
            ):
                if 0 <= r < rows and 0 <= c < columns:
                    grid[r][c] = 1
        if reach > 2:
            crossings += [
                (row + down, column + right, reach // 2)
                for down in (-reach, reach)
                for right in (-reach, reach)
            ]
    return grid


def _cut_from(family: shapes.Family) -> Mask:
    def mask(random: Random, rows: int, columns: int) -> Grid:
        square = np.asarray(family.build(max(rows, columns)))
        grid: Grid = square[:rows, :columns].tolist()
        return grid

    return mask


snake, spiral, checkerboard = map(_cut_from, (shapes.SNAKE, shapes.SPIRAL, shapes.CHECKERBOARD))
MASKS: dict[Mask, int] = {
    scattered: 18,
    noise: 4,
    patchwork: 4,
    blobs: 7,
    walk: 6,
    few_cells: 2,
    tiled: 2,
    dumbbell: 1,
    comb: 2,
    snake: 1,
    spiral: 1,
}
"""With how often each is chosen."""


def turned(mask: Mask, random: Random, rows: int, columns: int, *, is_transposed: bool | None = None) -> Grid:
    """The shape in any of its eight orientations."""
    if not (random.random() < 0.5 if is_transposed is None else is_transposed):
        grid = mask(random, rows, columns)
    else:
        grid = [list(line) for line in zip(*mask(random, columns, rows), strict=True)]
    step = random.choice([1, -1])
    return [line[::step] for line in grid[:: random.choice([1, -1])]]
