"""Banner's sister, in which no value is free to mean "erased"."""

from gridlib.grids.format import Format
from gridlib.problems.problem import Problem


def count_patches(grid: list[list[int]]) -> int:
    unseen = {(row, column): colour for row, line in enumerate(grid) for column, colour in enumerate(line)}
    patches = 0
    while unseen:
        start, colour = unseen.popitem()
        patches, stack = patches + 1, [start]
        while stack:
            row, column = stack.pop()
            for cell in (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
                if unseen.get(cell) == colour:
                    del unseen[cell]
                    stack.append(cell)
    return patches


PROBLEM = Problem(
    name="patches",
    statement=(
        "Each cell has a colour from 0 to 9. "
        "Print how many patches of one colour, joined by sides, there are."
    ),
    format=Format(highest=9),
    plain=count_patches,
    samples=["0011/0221/1120", "0", "01/10", "090"],
    look="regions",
)
