"""Time and memory for each cell, up to 100 million cells.

The memory is the most that is allocated beyond the input, and the labels themselves take 4 bytes of it.
The time for a cell rises once the arrays outgrow the processor's cache.
"""

import tracemalloc
from collections.abc import Iterator

from benchmarks.inputs import STANDARD
from benchmarks.timing import progress, race, table
from gridlib import label
from gridlib.grids.grid import Array

SIDES = (1000, 4000, 10_000)


def cost_a_cell(grid: Array, connectivity: int) -> str:
    def run() -> Array:
        return label(grid, connectivity=connectivity).sizes

    seconds = race({"label": run}, rounds=3)["label"]
    tracemalloc.start()  # NumPy reports to it, and the labelling kernels allocate nothing themselves.
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds / grid.size * 1e9:.2f} ns, {peak / grid.size:.1f} bytes"


def tables() -> Iterator[str]:
    rows = []
    for name, connectivity in progress(
        [("random 50%", 4), ("random 50%", 8), ("spiral", 4), ("checkerboard", 4)], "scaling"
    ):
        rows.append(
            [name, connectivity, *(cost_a_cell(STANDARD[name](side), connectivity) for side in SIDES)]
        )
    rows.append(["**target**", "", *["at most 12 bytes"] * len(SIDES)])
    yield table(["`label` with sizes, for each cell", "Directions", *(f"{side:,}²" for side in SIDES)], rows)
