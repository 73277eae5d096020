"""Game map: the plainest shortest path, where there may be none."""

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.language import N_
from gridlib.problems.mazes import MAZES, STEPS_FOR_CELLS, random_maze
from gridlib.problems.numbered.boj_2178 import shortest_path
from gridlib.problems.problem import Problem


def _has_two_open_corners(grid: Grid) -> bool:
    """The original rules out 1×1. It puts the two teams on the corners, without saying that they are open."""
    return grid[0][0] == grid[-1][-1] == 1 and len(grid) * len(grid[0]) > 1


PROBLEM = Problem(
    name="programmers-1844",
    topic="shortest-paths",
    difficulty="easy",
    section="rings",
    link="https://school.programmers.co.kr/learn/courses/30/lessons/1844",
    statement=N_(
        "Write solution(maps), which gets a list of rows of 0 (wall) and 1 (open). Return the fewest cells "
        "on a path, by sides, from the top left corner to the bottom right corner, with both ends counted, "
        "or -1 if there is none. Each side is from 1 to 100, and the corners are two different open cells."
    ),
    format=Format(call="solution(maps)"),
    plain=shortest_path,
    guarantee=_has_two_open_corners,
    promise=N_("The top left and the bottom right corner must be two different cells that hold 1."),
    random_grid=random_maze,
    samples=["10111/10101/11101", "10/01", "11"],
    families=MAZES,
    mistakes=[STEPS_FOR_CELLS],
)
