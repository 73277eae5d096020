"""Walls with the standard library alone: give each open region an index, then add up sizes."""

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def fill_region(grid: list[list[int]], row: int, column: int, index: int) -> int:
    rows, columns = len(grid), len(grid[0])
    grid[row][column] = index
    stack = [(row, column)]
    size = 0
    while stack:
        row, column = stack.pop()
        size += 1
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                grid[r][c] = index
                stack.append((r, c))
    return size


def break_each_wall(grid: list[list[int]]) -> list[list[int]]:
    rows, columns = len(grid), len(grid[0])
    sizes: dict[int, int] = {}
    for row in range(rows):
        for column in range(columns):
            if grid[row][column] == 0:
                index = -1 - len(sizes)  # 0 and 1 are taken
                sizes[index] = fill_region(grid, row, column, index)

    answer = [[0] * columns for _ in range(rows)]
    for row in range(rows):
        for column in range(columns):
            if grid[row][column] == 1:
                touching = set()
                for down, right in STEPS:
                    r, c = row + down, column + right
                    if 0 <= r < rows and 0 <= c < columns and grid[r][c] < 0:
                        touching.add(grid[r][c])
                answer[row][column] = (1 + sum(sizes[index] for index in touching)) % 10
    return answer
