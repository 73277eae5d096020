"""Cheese with the standard library alone: each hour, flood the outside air and melt what it touches."""

from collections import deque

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def exposed_cheese(grid: list[list[int]]) -> list[tuple[int, int]]:
    rows, columns = len(grid), len(grid[0])
    visited = [[False] * columns for _ in range(rows)]
    visited[0][0] = True
    queue = deque([(0, 0)])  # the border is all air, so a corner is outside
    exposed = []
    while queue:
        row, column = queue.popleft()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and not visited[r][c]:
                visited[r][c] = True
                if grid[r][c] == 1:
                    exposed.append((r, c))
                else:
                    queue.append((r, c))
    return exposed


def melt_cheese(grid: list[list[int]]) -> tuple[int, int]:
    hours = last_count = 0
    while melting := exposed_cheese(grid):
        for row, column in melting:
            grid[row][column] = 0
        hours += 1
        last_count = len(melting)
    return hours, last_count
