"""Mock test: let the water fall instead of rise, and merge the districts as they appear."""

from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import CHECKERBOARD, SOLID, Family, drawn, noise, static
from gridlib.problems.practice.rising_land import SHUFFLED, TALL_TREES
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
Cell = tuple[int, int]


def find(parent: dict[Cell, Cell], cell: Cell) -> Cell:
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]  # path compression, in one pass
        cell = parent[cell]
    return cell


def merge(parent: dict[Cell, Cell], size: dict[Cell, int], a: Cell, b: Cell) -> bool:
    """Unite the groups of two cells. Return whether they were apart."""
    a, b = find(parent, a), find(parent, b)
    if a == b:
        return False
    if size[a] > size[b]:
        a, b = b, a
    parent[a] = b
    size[b] += size[a]
    return True


def most_districts(grid: list[list[int]]) -> int:
    cells_at: dict[int, list[Cell]] = {}
    for row, line in enumerate(grid):
        for column, height in enumerate(line):
            if height > 0:
                cells_at.setdefault(height, []).append((row, column))

    parent: dict[Cell, Cell] = {}  # only the dry cells are in it
    size: dict[Cell, int] = {}
    districts = best = 0
    for height in sorted(cells_at, reverse=True):
        for cell in cells_at[height]:
            parent[cell], size[cell] = cell, 1
            districts += 1
            for down, right in STEPS:
                near = (cell[0] + down, cell[1] + right)
                if near in parent and merge(parent, size, cell, near):
                    districts -= 1
        best = max(best, districts)  # only when the whole level is dry
    return best


def _random_town(random: Random, rows: int, columns: int) -> Grid:
    """Low heights, so that many are equal and a failing grid is easy to read."""
    lift = random.randint(0, 1)
    return (np.array(noise(random, rows, columns, 8)) + lift).tolist()  # type: ignore[no-any-return]


LOW_HILLS = Family("a town of three heights", lambda side: static(side, density=1, highest=3))
SCATTERED = replace(SHUFFLED, description="a town whose heights all differ")
SLOPE = Family("one long slope", drawn(lambda row, column: 1 + row * column.size + column))

MISTAKES = (
    Mistake(
        "search-per-level",
        "The whole town is searched again for every level, and there can be as many levels as cells. "
        "Let the water fall instead: add the cells from the highest down, and merge their districts.",
        "05-union-find",
        "The iceberg, backwards",
        [SlowOn(family, but_not=[LOW_HILLS, CHECKERBOARD]) for family in (SCATTERED, SLOPE)],
    ),
    replace(TALL_TREES, signs=[SlowOn(family, but_not=[CHECKERBOARD]) for family in (LOW_HILLS, SOLID)]),
    Mistake(
        "half-a-level",
        "The districts are counted when only some of the cells of one height are dry, which never happens. "
        "Add every cell of a height before you look at the count.",
        "07-mock-test",
        "Problem C: Monsoon",
        [
            AnswersLike(
                [
                    {"        best = max(": "            best = max(", "in cells_at[height]": f"in {order}"}
                    for order in ("cells_at[height]", "cells_at[height][::-1]")
                ]
            )
        ],
        ["101/111", "212"],
    ),
    Mistake(
        "no-level-zero",
        "The first level tried is 1, so the town as it stands before the rain is never counted. Start at 0.",
        "07-mock-test",
        "Problem C: Monsoon",
        [AnswersLike([{"height > 0": "height > 1"}])],
        ["1", "101"],
    ),
    Mistake(
        "level-is-dry",
        "A cell whose height equals the level is taken for dry, so a height of 0 starts above the water. "
        "A dry cell must be higher than the level.",
        "07-mock-test",
        "Problem C: Monsoon",
        [AnswersLike([{"height > 0": "height >= 0"}])],
        ["0", "00", "00/00"],
    ),
    Mistake(
        "merged-twice",
        "The count goes down for every dry neighbour, even one that is in the same district already. "
        "Lower it only when the two roots differ.",
        "05-union-find",
        "Count the merges",
        [AnswersLike([{"return False": "return True"}])],
        ["11/11", "2201/2200"],
    ),
)

PROBLEM = Problem(
    name="monsoon",
    statement=(
        "Each cell holds a height. The water rises through the levels 0, 1, 2 and so on, and a cell is dry "
        "while it is higher than the level. Dry cells joined by sides form a district. Print the most "
        "districts that there are at any one level."
    ),
    format=Format(highest=40_000),
    largest_side=200,
    plain=most_districts,
    random_grid=_random_town,
    samples=["21545/11434/21545", "0", "7", "12/21"],
    families=[LOW_HILLS, SOLID, SCATTERED, SLOPE, CHECKERBOARD],
    mistakes=MISTAKES,
    look="heat",
)
