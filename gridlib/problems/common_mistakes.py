"""Mistakes that can be made in any problem."""

from dataclasses import replace

from gridlib.problems.mistake import AnswersLike, Edit, Explodes, Mistake, NeedsSquares, PrintsMore, Raises

RECURSION_DEPTH = Mistake(
    "recursion-depth",
    "A recursive fill goes one call deeper for every cell along its path, and Python stops at a fixed depth. "
    "Keep the waiting cells in a queue or a stack of your own.",
    "01-banner",
    "Why recursion overflows",
    [Raises("RecursionError")],
)
MARKED_ON_POP = Mistake(
    "marked-on-pop",
    "A cell is marked only when it comes out of the queue, so several neighbours can each put it in first, "
    "and every copy is handled again. Mark a cell at the moment that it goes in.",
    "01-banner",
    "Mark on entry",
    [Explodes()],
)
COMMON_MISTAKES = (
    RECURSION_DEPTH,
    Mistake(
        "reads-a-file",
        "The program opens a file, which the judge does not have. "
        "Remove that line and read standard input, with input() or sys.stdin.",
        "01-banner",
        "The whole program",
        [Raises("FileNotFoundError")],
    ),
    Mistake(
        "newline-in-row",
        "sys.stdin.readline() keeps the newline at the end of the row, and int() cannot read that. "
        "Call .strip() on the line first.",
        "03-walls",
        "The whole program",
        [Raises("ValueError", saying=r"'\n'")],
    ),
    Mistake(
        "extra-output",
        "The right answer is there, but the program prints more than that, and a judge compares all of it. "
        "Remove the other prints, or send them to standard error.",
        "01-banner",
        "The whole program",
        [PrintsMore()],
    ),
    Mistake(
        "rows-columns-swapped",
        "The number of rows is used where the number of columns belongs, or the reverse, which only a square "
        "forgives. The rows come first, both in the size line and in grid[row][column].",
        "00-start-here",
        "Rows and columns",
        [NeedsSquares()],
    ),
    MARKED_ON_POP,
)


def marked_on_pop(edit: Edit, *exposed_by: str) -> Mistake:
    """The same mistake, in a problem where handling a cell twice also changes the answer."""
    return replace(MARKED_ON_POP, signs=[AnswersLike([edit], order_matters=True)], exposed_by=exposed_by)


def negative_index(places: list[list[str]], *exposed_by: str) -> Mistake:
    """A missing test for 0 or more. A place is what follows a bounds test in the plain solution."""
    right = "0 <= r < rows and 0 <= c < columns"
    wrong = [
        f"{row_test} and {column_test}"
        # With a lower bound of -rows, it is the program that catches IndexError.
        for row_slip, column_slip in [
            ("-rows <= r < rows", "-columns <= c < columns"),
            ("r < rows", "c < columns"),
            ("-1 <= r < rows", "-1 <= c < columns"),
        ]
        for row_test, column_test in [
            (row_slip, column_slip),
            (row_slip, "0 <= c < columns"),
            ("0 <= r < rows", column_slip),
        ]
    ]
    edits = [{right + place: test + place for place in chosen} for test in wrong for chosen in places]
    return Mistake(
        "negative-index",
        "Python reads index -1 as the last row or column, so a step off the top or the left edge lands on "
        "the far side of the grid. Test 0 <= row and 0 <= column as well as the upper bounds.",
        "00-start-here",
        "Why index -1 bites",
        [AnswersLike(edits, order_matters=True)],
        exposed_by,
    )


WITH_CORNERS = {"in STEPS:": "in [*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1)]:"}
CORNERS_JOIN = Mistake(
    "eight-directions",
    "Cells that touch only at a corner are joined. In this problem neighbours must share a side.",
    "01-banner",
    "Four directions or eight",
    [AnswersLike([WITH_CORNERS])],
)
