"""Cheese: hard-cheese, at the sizes of its judge."""

from gridlib.language import N_
from gridlib.problems.practice import hard_cheese
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import LONE_CELL, NOISE, SOLID, has_a_one

PROBLEM = Problem(
    name="boj-2638",
    topic="outside",
    difficulty="medium",
    section="outside-flood",
    link="https://www.acmicpc.net/problem/2638",
    statement=N_(
        "Each hour, every cheese cell (1) with two or more sides on outside air melts. A sealed hole is not "
        "outside air. Print the hours until all is gone. The input is the numbers of rows and columns (5 to "
        "100 each), then the rows with spaces. The outermost cells are 0, and there is some cheese."
    ),
    format=hard_cheese.PROBLEM.format,
    smallest_side=5,
    plain=hard_cheese.hours_to_melt,
    guarantee=has_a_one,  # The original implies it, but does not list it among its limits.
    promise=N_("There must be some cheese."),
    samples=["000000/011110/010110/011110/000000", "00000/00000/00100/00000/00000"],
    families=[LONE_CELL, SOLID, NOISE],
    look="cheese",
    mistakes=hard_cheese.PROBLEM.mistakes,
)
