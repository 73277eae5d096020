"""Route: walk a shortest path back through the table of distances, and spell it out."""

from collections import deque
from random import Random

from gridlib.grids.grid import Grid
from gridlib.language import N_
from gridlib.problems.mazes import MAZES, inverted, random_maze
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.practice.fewest_steps import fewest_steps
from gridlib.problems.problem import Problem

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def route(grid: list[list[int]]) -> str:
    rows, columns = len(grid), len(grid[0])
    distance = [[-1] * columns for _ in range(rows)]
    distance[0][0] = 0
    queue = deque([(0, 0)])
    while queue:
        row, column = queue.popleft()
        for down, right in MOVES.values():
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0 and distance[r][c] == -1:
                distance[r][c] = distance[row][column] + 1
                queue.append((r, c))

    row, column = rows - 1, columns - 1
    letters = []
    while distance[row][column] > 0:
        for letter, (down, right) in MOVES.items():
            r, c = row - down, column - right
            if 0 <= r < rows and 0 <= c < columns and distance[r][c] == distance[row][column] - 1:
                letters.append(letter)
                row, column = r, c
                break
    return "".join(letters[::-1])


def _is_shortest_route(got: str, expected: str, grid: Grid) -> bool:
    rows, columns = len(grid), len(grid[0])
    row = column = 0
    for letter in got.strip():
        if letter not in MOVES:
            return False
        row, column = row + MOVES[letter][0], column + MOVES[letter][1]
        if not (0 <= row < rows and 0 <= column < columns) or grid[row][column]:
            return False
    return (row, column) == (rows - 1, columns - 1) and len(got.strip()) == len(expected.strip())


def _has_route(grid: Grid) -> bool:
    return grid[0][0] == 0 and fewest_steps(grid) > 0


def _random_passable(random: Random, rows: int, columns: int) -> Grid:
    return [[1 - cell for cell in line] for line in random_maze(random, rows, columns)]


_UNREVERSED = {"A[::-1]": "A"}
# Where several ways are shortest, the lesson's walk back takes another one.
_LOOKING_UP_FIRST = {"M.items()": "[(move, M[move]) for move in 'DLUR']"}

PROBLEM = Problem(
    name="route",
    topic="shortest-paths",
    difficulty="medium",
    section="path-back",
    statement=N_(
        "A cell is open (0) or a wall (1). Find a shortest way from the top left corner to the bottom "
        "right corner, as one word of the letters U (up), R (right), D (down) and L (left). There always "
        "is a way, and any shortest one will do."
    ),
    smallest_side=2,
    plain=route,
    accepts=_is_shortest_route,
    guarantee=_has_route,
    promise=N_("A path of 0s must join the top left corner to the bottom right corner."),
    random_grid=_random_passable,
    samples=["01000/00010/01110", "01/00", "000/110/000/011/000"],
    families=[inverted(maze) for maze in MAZES],
    look="walls",
    mistakes=[
        Mistake(
            "route-backwards",
            N_(
                "The steps are in the order in which they were found, from the goal to the start. "
                "Reverse them at the end."
            ),
            [AnswersLike(_UNREVERSED, _UNREVERSED | _LOOKING_UP_FIRST, order_matters=True)],
            "path-back",
        )
    ],
)
