"""The walls and iceberg solvers, against what one would write with SciPy and NumPy.

The peer for walls labels with SciPy, and adds up shifted arrays. The peer for iceberg labels and melts once a
year. The weakest case is ice that splits just after the early years, which `solve` steps through before it
works out the whole life. It is shown below the mean, and is not part of it.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import geometric_mean

import numpy as np
from scipy import ndimage

from benchmarks.inputs import STANDARD, dots, hills
from benchmarks.timing import duration, progress, race, require, table, times
from gridlib.grids.grid import Array
from gridlib.problems.iceberg import solver as iceberg
from gridlib.problems.walls import solver as walls


def sides_of(padded: Array) -> list[Array]:
    return [padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]]


def walls_with_scipy(grid: Array) -> Array:
    labels = ndimage.label(np.pad(grid == 0, 1))[0]
    digits = (np.bincount(labels.ravel()) % 10).astype(np.uint8)
    digits[0] = 0
    neighbours, total = sides_of(labels), np.ones(grid.shape, np.uint8)
    for side, size in enumerate(sides_of(digits[labels])):
        for earlier in neighbours[:side]:
            size = size * (neighbours[side] != earlier)
        total += size
    return total % 10 * grid


def iceberg_with_scipy(grid: Array) -> int:
    heights, year = grid.copy(), 0
    while (pieces := ndimage.label(heights)[1]) == 1:
        inside = heights[1:-1, 1:-1]
        inside -= np.minimum(inside, sum(sides_of((heights == 0).view(np.uint8))))
        year += 1
    return year if pieces else 0


def block(side: int, height: int = 10) -> Array:
    return np.pad(np.full((side - 2, side - 2), height, np.min_scalar_type(height)), 1)


def rough(side: int, highest: int = 10) -> Array:
    return block(side, 1) * np.random.default_rng(0).integers(1, highest + 1, (side, side), np.uint8)


def with_lakes(side: int) -> Array:
    """The largest piece of a block with lakes all over it."""
    grid = rough(side) * (hills(side, 2) > -0.2)
    labels = ndimage.label(grid)[0]
    return grid * (labels == np.bincount(labels.ravel())[1:].argmax() + 1)


def dumbbell(side: int, neck: int) -> Array:
    """Two blocks joined by a neck, which takes about five years for each cell of its width."""
    grid = block(side)
    grid[1 + neck :, side // 3 : 2 * side // 3] = 0
    return grid


def ponds(side: int, lowest: int) -> Array:
    """Ice that is all near water, and splits just after the years that `solve` steps through."""
    grid = block(side, 1) * np.random.default_rng(0).integers(lowest, 3 * lowest, (side, side), np.uint16)
    grid[2:-2:3, 2:-2:3] = 0
    return grid


ICEBERGS = {
    "block of 10s": block,
    "wide neck": lambda side: dumbbell(side, side // 3),
    "narrow neck": partial(dumbbell, neck=7),
    "random heights": rough,
    "random heights to 200": partial(rough, highest=200),
    "lakes": with_lakes,
}


def walls_table() -> str:
    rows, ratios = [], []
    for name, make in progress((STANDARD | {"dots": dots}).items(), "walls"):
        grid = make(1000)
        require(np.array_equal(walls.solve(grid), walls_with_scipy(grid)), f"walls, {name}")
        ours, theirs = race(
            {"ours": partial(walls.solve, grid), "theirs": partial(walls_with_scipy, grid)}
        ).values()
        ratios.append(theirs / ours)
        rows.append([name, duration(ours), duration(theirs), times(theirs / ours)])
    rows.append(["**geometric mean**", "", "", f"{times(geometric_mean(ratios))} (target: 5×, worst 3×)"])
    return table(["Walls, 1000²", "`walls.solve`", "SciPy with NumPy", "Speed-up"], rows)


def race_iceberg(name: str, grid: Array) -> tuple[float, list[object]]:
    """The speed-up and the table's row. Answers are compared as they come, since one may take 10 s."""
    answers = set()
    ours, theirs = race(
        {
            "ours": lambda: answers.add(iceberg.solve(grid)),
            "theirs": lambda: answers.add(iceberg_with_scipy(grid)),
        }
    ).values()
    require(len(answers) == 1, f"iceberg, {name}")
    year = answers.pop() or "never"
    return theirs / ours, [
        f"{name}, {len(grid)}²",
        year,
        duration(ours),
        duration(theirs),
        times(theirs / ours),
    ]


def iceberg_table() -> str:
    iceberg.timeline(block(300))  # Loads the kernels.
    cases = progress(product(ICEBERGS, (300, 1000)), "iceberg")
    results = [race_iceberg(name, ICEBERGS[name](side)) for name, side in cases]
    rows = [row for _, row in results]
    mean = geometric_mean(ratio for ratio, _ in results)
    rows.append(["**geometric mean**", "", "", "", f"{times(mean)} (target: 20×, worst 1×)"])
    rows += [
        race_iceberg("weakest case: ponds", ponds(side, height))[1]
        for side, height in [(300, 80), (1000, 260)]
    ]
    return table(["Iceberg", "Splits in year", "`iceberg.solve`", "SciPy, year by year", "Speed-up"], rows)


def timeline_table() -> str:
    grids = {str(height): block(102, height) for height in (1, 10, 100, 10_000)}
    seconds = race({height: partial(iceberg.timeline, grid) for height, grid in grids.items()})
    rows = [
        [height, f"{len(iceberg.timeline(grid).pieces) - 1:,}", duration(seconds[height])]
        for height, grid in grids.items()
    ]
    return table(["Height of a 100² block", "Years", "`iceberg.timeline`"], rows)


def tables() -> Iterator[str]:
    yield walls_table()
    yield iceberg_table()
    yield timeline_table()
