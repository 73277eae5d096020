"""Banner with the standard library alone: one breadth-first search for each letter."""

from collections import deque

STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def erase_letter(grid: list[list[int]], row: int, column: int) -> None:
    rows, columns = len(grid), len(grid[0])
    grid[row][column] = 0
    queue = deque([(row, column)])
    while queue:
        row, column = queue.popleft()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 1:
                grid[r][c] = 0  # on entry, so that it enters once
                queue.append((r, c))


def count_letters(grid: list[list[int]]) -> int:
    letters = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == 1:
                erase_letter(grid, row, column)
                letters += 1
    return letters
