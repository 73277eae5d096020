"""Iceberg's sister, in which only a program that keeps to the shore is quick enough."""

from dataclasses import replace

import numpy as np

from gridlib.grids.format import Format
from gridlib.problems.iceberg.mistakes import SAME_YEAR_SEA
from gridlib.problems.mistake import AnswersLike, Edit, Mistake, SlowOn
from gridlib.problems.patterns import Family, static
from gridlib.problems.problem import Problem


def years_of_ice(grid: list[list[int]]) -> int:
    width = len(grid[0])
    steps = (-width, 1, width, -1)
    heights = [height for line in grid for height in line]
    shore = {}  # from a cell to its number of sides on the sea
    for cell, height in enumerate(heights):
        if height and (sides := [heights[cell + step] for step in steps].count(0)):
            shore[cell] = sides
    years = 0
    while shore:
        years += 1
        melted = []
        for cell, sides in shore.items():
            heights[cell] -= sides
            if heights[cell] <= 0:
                melted.append(cell)
        for cell in melted:
            del shore[cell]
            for step in steps:
                if heights[cell + step] > 0:
                    shore[cell + step] = shore.get(cell + step, 0) + 1
    return years


def _melting_in_place(cells: str) -> Edit:
    return {
        "cell, sides in shore.items()": f"cell in {cells}",
        "-= sides": "-= sum(heights[cell + step] <= 0 for step in steps)",
        "del shore[cell]": "shore.pop(cell, None)",
    }


BLOCK = Family("a solid block of 10s", lambda side: np.full((side, side), 10))
SLUSH = Family("ice and water mixed", lambda side: static(side, highest=10))

CASCADE = replace(
    SAME_YEAR_SEA,
    explanation="A cell that melted a moment ago is counted as sea by its neighbour in the same year. "
    "Work out every loss before you apply any.",
    signs=[
        AnswersLike([_melting_in_place("[cell for cell, height in enumerate(heights) if height > 0]")]),
        AnswersLike([_melting_in_place("sorted(shore)"), _melting_in_place("list(shore)")]),
    ],
    exposed_by=["0000/0140/0000", "00000/04140/00000"],
)
VISITS_THE_INSIDE = Mistake(
    "visits-the-inside",
    "The program is slow only where ice lasts for many years, most likely because each year looks at cells "
    "that cannot change. Keep the cells that touch the sea, and visit only those.",
    "08-speed",
    "Step 5: visit only live ice",
    [SlowOn(BLOCK, but_not=[SLUSH])],
)

PROBLEM = Problem(
    name="last-ice",
    statement=(
        "Each year every ice cell loses, all at once, one unit for each side that touches a 0. "
        "Print how many years pass until no ice is left."
    ),
    format=Format(highest=10, zero_border=True),
    largest_side=300,
    plain=years_of_ice,
    samples=["00000/09990/09990/09990/00000", "000/000/000", "000/040/000", "000/050/000"],
    families=[BLOCK, SLUSH],
    mistakes=[CASCADE, VISITS_THE_INSIDE],
    look="ice",
)
