"""The knight: a shortest path with other steps, on an empty board."""

from collections import deque

from gridlib.grids.case import Position
from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family, drawn

STEPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def fewest_moves(grid: list[list[int]], start: tuple[int, int], goal: tuple[int, int]) -> int:
    side = len(grid)
    distance = [[-1] * side for _ in range(side)]
    distance[start[0]][start[1]] = 0
    queue = deque([start])
    while queue:
        row, column = queue.popleft()
        if (row, column) == goal:
            break
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < side and 0 <= c < side and distance[r][c] == -1:
                distance[r][c] = distance[row][column] + 1
                queue.append((r, c))
    return distance[goal[0]][goal[1]]


PROBLEM = Problem(
    name="boj-7562",
    topic="shortest-paths",
    difficulty="easy",
    section="rings",
    link="https://www.acmicpc.net/problem/7562",
    statement=N_(
        "For each case, print the fewest moves that take a chess knight from one square to another. The "
        "input starts with the number of cases. A case is three lines: the side of the board (4 to 300), "
        "the knight's square and the goal. A square is a row and a column, counted from 0."
    ),
    format=Format(
        layout="side / start / goal", parameters={"start": Position(), "goal": Position()}, most_cases=10
    ),
    smallest_side=4,
    largest_side=300,
    plain=fewest_moves,
    samples=["3 / 5 / 0 0 / 4 3 / 4 / 0 0 / 0 3 / 6 / 2 2 / 2 2"],
    families=[Family(N_("an empty board"), drawn(lambda row, column: 0 * row))],
)
