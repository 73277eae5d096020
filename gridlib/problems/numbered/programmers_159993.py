"""The lever: two shortest paths, one after the other."""

from collections import deque

from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.mazes import MAZES, inverted
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def steps_between(grid: list[list[str]], start: str, goal: str) -> int:
    rows, columns = len(grid), len(grid[0])
    visited = [[cell == start for cell in line] for line in grid]
    queue = deque([(r, line.index(start), 0) for r, line in enumerate(grid) if start in line])
    while queue:
        row, column, steps = queue.popleft()
        if grid[row][column] == goal:
            return steps
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != "X" and not visited[r][c]:
                visited[r][c] = True
                queue.append((r, c, steps + 1))
    return -1


def seconds_to_leave(grid: list[list[str]]) -> int:
    to_lever = steps_between(grid, "S", "L")
    to_exit = steps_between(grid, "L", "E")
    if to_lever == -1 or to_exit == -1:
        return -1
    return to_lever + to_exit


MISTAKES = (
    Mistake(
        "letters-are-walls",
        N_(
            "The search does not pass through the start or the exit, although both are open cells. Only X "
            "is a wall."
        ),
        [AnswersLike(*({"A != 'X'": f"(A == goal or A not in {walls!r})"} for walls in ("XSE", "XS", "XE")))],
    ),
    Mistake(
        "one-leg-missing",
        N_(
            "The two distances are added although one of them is -1. If either search fails, the answer is "
            "-1."
        ),
        [AnswersLike(*({"A == -1 or B == -1": test} for test in ("A == -1", "B == -1", "A == B == -1")))],
    ),
)


PROBLEM = Problem(
    name="programmers-159993",
    topic="shortest-paths",
    difficulty="medium",
    section="two-searches",
    link="https://school.programmers.co.kr/learn/courses/30/lessons/159993",
    statement=N_(
        "Write solution(maps), which gets a list of strings. A maze has open cells (O), walls (X), and one "
        "each of a start (S), a lever (L) and an exit (E). Return the fewest steps, by sides, from the "
        "start to the lever and then to the exit, or -1 if that cannot be done. Every cell but a wall may "
        "be crossed at any time. Each side is from 5 to 100."
    ),
    format=Format(symbols="OXSLE", separator="", counts={"S": 1, "L": 1, "E": 1}, call="solution(maps)"),
    smallest_side=5,
    plain=seconds_to_leave,
    samples=["OOSOE/OXXXX/OOOOL/XXXXO/OOOOO", "SOOXE/OOOXO/OLOXO/OOOXO/OOOXO"],
    families=[inverted(maze) for maze in MAZES],
    look="symbols",
    mistakes=MISTAKES,
)
