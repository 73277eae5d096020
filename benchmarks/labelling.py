"""Counting and labelling, against OpenCV, cc3d, SciPy and scikit-image.

The summary covers the inputs from "random 10%" to "checkerboard" in the second table, as `uint8` arrays of
250², 1000² and 4000², with 4 and 8 directions. The inputs below those, at 1000² only, played no part in
tuning. The memory floor is the time to copy the grid into a new int32 array.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any, NamedTuple

import cc3d
import cv2
import numpy as np
from scipy import ndimage
from skimage import measure

from benchmarks.inputs import STANDARD, UNTUNED
from benchmarks.timing import duration, progress, race, require, table, times
from gridlib import count_components, label
from gridlib.grids.grid import Array

SIDES = (250, 1000, 4000)
WORK = {"count": "`count_components`", "sizes": "`label` with sizes", "labels": "`label` alone"}
TARGETS = {"count": "4×, worst 1×", "sizes": "3×, worst 1×", "labels": "2×, worst 0.5×"}


def opencv(grid: Array, connectivity: int, *, threads: int = 1, sizes: bool = False) -> Any:
    if cv2.getNumThreads() != threads:
        cv2.setNumThreads(threads)
    if sizes:
        return cv2.connectedComponentsWithStats(grid, connectivity=connectivity)[2][:, cv2.CC_STAT_AREA]
    return cv2.connectedComponents(grid, connectivity=connectivity)[1]


PEERS: dict[str, Callable[[Array, int], Array]] = {
    "OpenCV": opencv,
    "cc3d": lambda grid, ways: cc3d.connected_components(grid.view(bool), connectivity=ways),
    "SciPy": lambda grid, ways: ndimage.label(grid, ndimage.generate_binary_structure(2, ways // 4))[0],
    "scikit-image": lambda grid, ways: measure.label(grid.view(bool), connectivity=ways // 4),
}


class Result(NamedTuple):
    name: str
    side: int
    connectivity: int
    seconds: dict[str, float]

    def best_peer(self, work: str) -> float:
        """No peer can count without labelling. For sizes, a peer may use NumPy's bincount."""
        labelling = min(self.seconds[peer] for peer in PEERS)
        with_sizes = min(self.seconds["OpenCV's sizes"], labelling + self.seconds["bincount"])
        return with_sizes if work == "sizes" else labelling

    def speed_up(self, work: str, against: str | None = None) -> float:
        return (self.seconds[against] if against else self.best_peer(work)) / self.seconds[work]


def verify(name: str, grid: Array, connectivity: int) -> None:
    regions = label(grid, connectivity=connectivity)
    require(count_components(grid, connectivity=connectivity) == regions.count, f"{name}, count")
    for peer, run in PEERS.items():
        theirs = run(grid, connectivity)
        # Only SciPy promises our numbering; the others must match after renumbering.
        ours_of = np.arange(regions.count + 1, dtype=np.int32)
        require(theirs.max() == regions.count, f"{name}, {peer}'s count")
        if peer != "SciPy":
            ours_of[theirs] = regions.labels
        require(np.array_equal(ours_of[theirs], regions.labels), f"{name}, {peer}'s labels")
    require(np.array_equal(np.bincount(regions.labels.ravel())[1:], regions.sizes[1:]), f"{name}, sizes")


def measure_one(name: str, grid: Array, connectivity: int) -> Result:
    verify(name, grid, connectivity)
    labels = label(grid, connectivity=connectivity).labels.ravel()
    runners = {
        "count": lambda: count_components(grid, connectivity=connectivity),
        "labels": lambda: label(grid, connectivity=connectivity),
        "sizes": lambda: label(grid, connectivity=connectivity).sizes,
        **{peer: partial(run, grid, connectivity) for peer, run in PEERS.items()},
        "OpenCV's sizes": partial(opencv, grid, connectivity, sizes=True),
        "bincount": lambda: np.bincount(labels),
        "two threads": partial(opencv, grid, connectivity, threads=2),
        "floor": lambda: grid.astype(np.int32),
    }
    return Result(name, len(grid), connectivity, race(runners, rounds=3))


def measure_all(makers: dict[str, Callable[[int], Array]], sides: tuple[int, ...]) -> list[Result]:
    results = []
    for name, side in progress(product(makers, sides), "labelling"):
        grid = makers[name](side)
        results += [measure_one(name, grid, connectivity) for connectivity in (4, 8)]
    return results


def summary(title: str, results: list[Result], work: str, against: str | None = None) -> list[str]:
    ratios = [result.speed_up(work, against) for result in results]
    worst = results[int(np.argmin(ratios))]
    where = f"{worst.name}, {worst.side}², {worst.connectivity} directions"
    target = "" if against else TARGETS[work]
    return [title, times(geometric_mean(ratios)), f"{times(min(ratios))} ({where})", target]


def details(results: list[Result]) -> str:
    heading = [
        "Input, 1000²",
        "Directions",
        "Fastest peer",
        "Its time",
        "Count",
        "With sizes",
        "Labels alone",
    ]
    rows = [
        [result.name, result.connectivity, min(PEERS, key=result.seconds.__getitem__)]
        + [duration(result.best_peer("labels"))]
        + [f"{duration(result.seconds[work])}, {times(result.speed_up(work))}" for work in WORK]
        for result in results
        if result.side == 1000
    ]
    return table(heading, rows)


def tables() -> Iterator[str]:
    label(STANDARD["blobs"](1000), connectivity=4)  # A large grid switches to compiled kernels.
    standard, untuned = measure_all(STANDARD, SIDES), measure_all(UNTUNED, (1000,))
    yield table(
        ["Work", "Geometric mean", "Worst input", "Target"],
        [
            *(summary(title, standard, work) for work, title in WORK.items()),
            summary("`label` alone, against OpenCV on two threads", standard, "labels", "two threads"),
            summary("`label` alone, against the memory floor", standard, "labels", "floor"),
            *(summary(f"{title}, untuned inputs", untuned, work) for work, title in WORK.items()),
        ],
    )
    yield details(standard + untuned)
