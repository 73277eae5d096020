"""The mistakes that can be made in any problem. Each says only what its signs can show."""

from gridlib.language import N_
from gridlib.problems.mistakes import Mistake

_EXPLAINED = [
    ("recursion-depth", "recursion", N_(
        "A recursive fill goes one call deeper for every cell along its path, and Python stops at a fixed "
        "depth. Keep the waiting cells in a queue or a stack of your own.")),
    ("reads-a-file", "banner-program", N_(
        "The program opens a file, which the judge does not have. "
        "Remove that line and read standard input, with input() or sys.stdin.")),
    ("newline-in-row", "walls-program", N_(
        "sys.stdin.readline() keeps the newline at the end of the row, and int() cannot read that. "
        "Call .strip() on the line first.")),
    ("missing-split", "banner-program", N_(
        "A line is read one character at a time, but this input has spaces between its numbers. "
        "Call .split() on the line first.")),
    ("extra-output", "banner-program", N_(
        "The right answer is there, but the program prints more than that, and a judge compares all of it. "
        "Remove the other prints, or send them to standard error.")),
    ("rows-columns-swapped", "rows-and-columns", N_(
        "The number of rows is used where the number of columns belongs, or the reverse, which only a "
        "square forgives. Check which size the input gives first, and that the row comes first in "
        "grid[row][column].")),
    ("state-left-over", "", N_(
        "Each case gets the right answer alone, but not after another, so something from the earlier case is "
        "still there. Make the marks, the queue and the counters afresh for every case.")),
    ("marked-on-pop", "mark-on-entry", N_(
        "A cell is marked only when it comes out of the queue, so several neighbours can each put it in "
        "first, and every copy is handled again. Mark a cell at the moment that it goes in.")),
    ("missing-mark", "flood-fill", N_(
        "The search goes back to cells that it has already visited, so it never runs out of cells. "
        "Mark each cell as you find it, and test that mark before you step to a cell.")),
    ("four-directions", "directions", N_(
        "The search steps only up, down, left and right, so cells that touch at a corner are not joined. "
        "Add the four diagonal steps.")),
    ("eight-directions", "directions", N_(
        "Cells that touch only at a corner are treated as neighbours. "
        "In this problem neighbours must share a side.")),
    ("missing-step", "directions", N_(
        "The program never looks in one of the directions. "
        "Check that every step is in the list of steps, and that the loop goes through the whole list.")),
    ("negative-index", "negative-index", N_(
        "Python reads index -1 as the last row or column, so a step off the top or the left edge lands on "
        "the far side of the grid. Test 0 <= row and 0 <= column as well as the upper bounds.")),
    ("edge-skipped", "edges", N_(
        "The first or the last row or column is left out, by a bounds test or by the range of a loop. "
        "The rows run from 0 to rows - 1, and the columns from 0 to columns - 1.")),
    ("past-the-edge", "edges", N_(
        "The program looks one row or one column past the end of the grid. "
        "Test row < rows and column < columns before you read the cell.")),
    ("shared-rows", "", N_(
        "Every row of a table is the same list, as [[0] * columns] * rows makes it, so writing one cell "
        "writes a whole column. Make a new list for each row: [[0] * columns for _ in range(rows)].")),
    ("shallow-copy", "same-year-sea", N_(
        "The program reads cells that it has already changed in the same round. "
        "Read from a full copy of the grid: grid[:] and grid.copy() share their rows with the original.")),
    ("list-for-set", "why-a-set", N_(
        "Something that is met twice is counted twice. Collect such things in a set, and then count them.")),
    ("stack-for-queue", "why-not-a-stack", N_(
        "The search goes on from the newest cell, so it can reach a cell by a long way before it finds the "
        "short one. Use a queue, and always take the oldest cell.")),
    ("no-modulo", "modulo", N_("An answer of 10 or more is given whole. Take % 10 as the last step.")),
    ("not-sorted", "counting-searches", N_(
        "The values are right, but they are in the order in which they were found. Sort them.")),
    ("off-by-one", "", N_(
        "Where the result of a count is wrong, it is out by exactly one. "
        "Check where the count starts, and whether the first or the last step belongs to it.")),
]  # fmt: skip

COMMON_MISTAKES = {
    name: Mistake(name, explanation, section=section) for name, section, explanation in _EXPLAINED
}
