"""Walls: how many cells each wall would open up if it alone were broken. After BOJ 16946."""

from dataclasses import replace

from gridlib.language import N_
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    CHECKERBOARD,
    DOTS,
    LONE_CELL,
    NOISE,
    SNAKE,
    SOLID,
)
from gridlib.problems.walls.misconceptions import MISTAKES
from gridlib.problems.walls.plain import break_each_wall
from gridlib.problems.walls.solver import FORMAT, solve

__all__ = ["PROBLEM", "solve"]

PROBLEM = Problem(
    name="walls",
    topic="grouping",
    difficulty="hard",
    section="label-once",
    link="https://www.acmicpc.net/problem/16946",
    statement=N_(
        "For each wall (1), print how many cells could be reached from it if it alone were broken, itself "
        "included, modulo 10. Steps go by sides. Open cells (0) print 0. Rows have no spaces."
    ),
    format=FORMAT,
    largest_side=1000,
    judge_seconds=2,
    plain=break_each_wall,
    fast=solve,
    samples=["101/010/101", "11001/00111/01010/10101", "0", "1", "01", "000/010/000"],
    families=[
        replace(LONE_CELL, largest_side=250),
        DOTS,
        CHECKERBOARD,
        *(replace(family, largest_side=250) for family in (SOLID, SNAKE, NOISE)),
    ],
    look="walls",
    mistakes=MISTAKES,
)
