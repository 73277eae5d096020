"""Iceberg: the first year in which melting ice falls into pieces. After BOJ 2573."""

from random import Random

import numpy as np

from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.iceberg.misconceptions import MISTAKES
from gridlib.problems.iceberg.plain import years_to_split
from gridlib.problems.iceberg.solver import FORMAT, solve, split_year, timeline
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    Family,
    largest_piece,
    noise,
    pieces,
    random_cells,
    with_border,
)

__all__ = ["PROBLEM", "solve", "split_year", "timeline"]


def _is_one_iceberg(grid: Grid) -> bool:
    found = pieces(grid, connectivity=4)
    return len(found) == 1 and len(found[0]) <= 10_000


def _random_iceberg(random: Random, rows: int, columns: int) -> Grid:
    # Where either layer has ice: thin icebergs melt away too soon to tell programs apart.
    ice = np.maximum(random_cells(random, rows, columns, 10), random_cells(random, rows, columns, 3))
    if random.random() < 0.4:  # tall ice, which splits late and whatever the order of melting
        ice[ice > 2] = 10
    return largest_piece(with_border(ice.tolist()), connectivity=4)


def _at_sea(ice: Array, side: int) -> Array:
    """In the far corner, where a scan finds it last."""
    return np.pad(ice, [(side - 1 - length, 1) for length in ice.shape])


def _ice_side(side: int) -> int:
    return max(min(side - 2, 24), side // 3)


def _comb(side: int) -> Array:
    ice = np.zeros((side - 2, side - 2), int)
    ice[:, 0] = ice[:: 1 + side // 30] = 10
    return _at_sea(ice, side)


PROBLEM = Problem(
    name="iceberg",
    topic="melting",
    difficulty="medium",
    section="same-year-sea",
    link="https://www.acmicpc.net/problem/2573",
    statement=N_(
        "Each year every ice cell loses, all at once, one unit for each side that touches a 0. Print the "
        "first year with two or more pieces, or 0 if the ice melts away first. Only sides join a piece."
    ),
    format=FORMAT,
    largest_side=300,
    highest=10,
    judge_seconds=1,
    plain=years_to_split,
    fast=solve,
    guarantee=_is_one_iceberg,
    random_grid=_random_iceberg,
    samples=["0000000/0245300/0302520/0762400/0000000", "0 0 0 0 0/0 10 9 10 0/0 10 1 10 0/0 0 0 0 0"],
    families=[
        Family(N_("a square block of 10s"), lambda side: _at_sea(np.full((_ice_side(side),) * 2, 10), side)),
        Family(
            N_("random heights"), lambda side: _at_sea(noise(_ice_side(side), density=1, highest=10), side)
        ),
        Family(N_("a comb of ice"), _comb),
    ],
    look="ice",
    promise=N_("The ice must start as one piece of at most 10,000 cells."),
    mistakes=MISTAKES,
)
