"""Iceberg with the standard library alone: one search a year walks a piece and melts it."""

from collections import deque

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def melt_piece(grid: list[list[int]], visited: list[list[bool]], row: int, column: int) -> None:
    visited[row][column] = True
    queue = deque([(row, column)])
    while queue:
        row, column = queue.popleft()
        sea = 0
        for down, right in STEPS:
            r, c = row + down, column + right
            if visited[r][c]:  # it was ice this year, whatever it is now
                continue
            if grid[r][c] == 0:
                sea += 1
            else:
                visited[r][c] = True
                queue.append((r, c))
        grid[row][column] = max(0, grid[row][column] - sea)


def years_to_split(grid: list[list[int]]) -> int:
    ice = [(r, c) for r, line in enumerate(grid) for c, height in enumerate(line) if height > 0]
    visited = [[False] * len(line) for line in grid]
    year = 0
    while True:
        pieces = 0
        for row, column in ice:  # only the ice, never the whole sea
            if not visited[row][column]:
                melt_piece(grid, visited, row, column)
                pieces += 1
        if pieces >= 2:
            return year
        if pieces == 0:
            return 0
        for row, column in ice:
            visited[row][column] = False
        ice = [(r, c) for r, c in ice if grid[r][c] > 0]
        year += 1
