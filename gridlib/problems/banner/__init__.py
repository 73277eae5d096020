"""Banner: count the groups of 1s that are joined by sides or corners. After BOJ 14716."""

from gridlib.problems.banner.plain import count_letters
from gridlib.problems.banner.solver import FORMAT, solve
from gridlib.problems.common_mistakes import negative_index
from gridlib.problems.mistake import AnswersLike, Mistake
from gridlib.problems.problem import Problem

__all__ = ["PROBLEM", "solve"]

FOUR_DIRECTIONS = Mistake(
    "four-directions",
    "The search steps only up, down, left and right, so cells that touch at a corner count as two letters. "
    "Add the four diagonal steps.",
    "01-banner",
    "Four directions or eight",
    [AnswersLike([{"r, c = row + down, column + right": "r, c = row + down, column + right * (not down)"}])],
    ["01/10"],
)

PROBLEM = Problem(
    name="banner",
    statement="Print how many letters there are. A letter is a group of 1s joined by sides or corners.",
    format=FORMAT,
    largest_side=250,
    judge_seconds=2,
    plain=count_letters,
    fast=solve,
    samples=["110/100/001", "0", "1", "11", "10", "101/010/101", "111/101/111", "10101/10101/11111"],
    mistakes=[FOUR_DIRECTIONS, negative_index([[""]], "101", "1001", "101/000", "100/000/001")],
    other_frontier={"popleft": "pop"},
)
