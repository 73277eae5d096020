"""What each core lesson's worksheet asks, with the answers and the working."""

from collections.abc import Iterable
from itertools import zip_longest
from string import ascii_uppercase

from gridlib.course.worksheets import grids
from gridlib.course.worksheets.parts import Page, beside, cells_of, figure, laid_out, questions
from gridlib.grids.grid import Cell, Grid
from gridlib.problems.patterns import pieces


def banner(page: Page, seed: int) -> str:
    grid, letter = grids.banner_grid(seed), grids.queue_grid(seed)
    order, late = grids.queue_order(letter), grids.queue_order(letter, marks_late=True)
    repeated = sorted(cell for cell in order if late.count(cell) > 1)
    corners = [
        f"{(row, column)} with {(row + 1, column + step)}"
        for row, column in cells_of(grid)
        for step in (-1, 1)
        if (row + 1, column + step) in cells_of(grid)
        and not (grid[row + 1][column] or grid[row][column + step])
    ]

    def named(caption: str, connectivity: int) -> str:
        found = zip(ascii_uppercase, pieces(grid, connectivity=connectivity), strict=False)
        names = {cell: name for name, piece in found for cell in piece}
        return page.to_fill(caption, laid_out(grid, lambda cell: names.get(cell, "")), shaded=names)

    turns = laid_out(letter, lambda cell: order.index(cell) + 1 if cell in order else "")
    return questions(
        "A letter is a group of 1s joined by sides or corners. A cell is written (row, column).",
        "Scan the banner row by row. Write A in every cell of the first letter that you meet, B in the next, "
        f"and so on. How many letters are there? {page.blank(len(pieces(grid, connectivity=8)))}",
        "Do it again as a program would that steps only up, down, left and right. What does it print? "
        + page.blank(len(pieces(grid, connectivity=4)))
        + beside(
            figure("The banner", grid, shaded=cells_of(grid)),
            named("1. Sides and corners", 8),
            named("2. Sides only", 4),
        )
        + page.working(f"It misses the joins at corners: {'; '.join(corners)}."),
        f"Search the letter below with a queue, starting at {order[0]}. Mark a cell as it goes in, and take "
        "its neighbours in reading order. Number the cells as they enter, from 1.",
        "Now mark a cell only when it comes out, and handle every cell that comes out. "
        f"Ring the cells that enter more than once. How many entries are there? {page.blank(len(late))}"
        + beside(
            page.to_fill("3 and 4. Order of entry", turns, shaded=order, ringed=repeated),
            "<div>"
            + page.working(
                f"<p>Marked on entry: {_listed(order)}.</p><p>Marked on the way out: {_listed(late)}.</p>"
                "<p>A waiting cell looks new to every neighbour that comes out before it.</p>",
                lines=5,
            )
            + "</div>",
            roomy=True,
        ),
    )


def iceberg(page: Page, seed: int) -> str:
    grid = grids.iceberg_grid(seed)
    right, wrong = grids.melting(grid), grids.melting(grid, cascades=True)
    differing = [
        (row, column) for row, column in cells_of(grid) if right[0][row][column] != wrong[0][row][column]
    ]
    row, column = differing[0]
    too_soon = [
        (r, c) for r, c in [(row - 1, column), (row, column - 1)] if grid[r][c] and not wrong[0][r][c]
    ]

    def strip(years: list[Grid], ringed: list[Cell]) -> str:
        figures = [figure("Start: 1 piece", grid, shaded=cells_of(grid))]
        # A sheet always has the same number of empty grids, so that it does not give the year away.
        for year, after in zip_longest(range(1, grids.YEARS + 1), years):
            if after or not page.is_key:
                caption = f"Year {year}, pieces: {page.blank(len(pieces(after or grid, connectivity=4)))}"
                ice = cells_of(after) if page.is_key else []
                figures.append(page.to_fill(caption, after or grid, shaded=ice, ringed=ringed * (year == 1)))
        return beside(*figures)

    return questions(
        "Each year every ice cell loses, all at once, one unit for each side that touches a 0, and stops at "
        "0. Pieces are joined by sides. The answer is the first year with two or more pieces, or 0 if all "
        "the ice melts first. A cell is written (row, column).",
        "Melt the ice year by year, as far as you need. Leave the sea empty. "
        f"What is the answer? {page.blank(grids.year_of_split(right))}{strip(right, [])}",
        "A hasty program goes row by row, left to right, and lowers each cell straight away, so a cell that "
        "has just reached 0 looks like sea to the next. Melt the ice as it does. "
        f"What does it print? {page.blank(grids.year_of_split(wrong))}{strip(wrong, differing)}",
        "Ring the cells that it gets wrong in year 1. For the first of them, say what misled it."
        + page.working(
            f"Cell {(row, column)} should go from {grid[row][column]} to {right[0][row][column]}, "
            f"but goes to {wrong[0][row][column]}. "
            f"The program counts {_listed(too_soon)} as sea, which was ice when the year began.",
            lines=2,
        ),
    )


def walls(page: Page, seed: int) -> str:
    grid = grids.walls_grid(seed)
    rooms = grids.Rooms.of(grid)
    twice, alike = rooms.spoilt_by(rooms.total_without_set), rooms.spoilt_by(rooms.total_with_set_of_sizes)

    def worked(wall: Cell, sizes: Iterable[int] | None = None) -> str:
        terms = [1, *(sizes or (rooms.sizes[index] for index in dict.fromkeys(rooms.beside[wall])))]
        return " + ".join(map(str, terms)) + f" = {sum(terms)}" + f" → {sum(terms) % 10}" * (sum(terms) > 9)

    def contrasted(wall: Cell, *, merges_sizes: bool) -> str:
        sizes = [rooms.sizes[index] for index in rooms.beside[wall]]
        got = worked(wall, dict.fromkeys(sizes) if merges_sizes else sizes)
        return f"<br>{wall} gets {got}, in place of {rooms.total(wall) % 10}"

    indices = [["" if index > 0 else f"−{-index}" for index in line] for line in rooms.indexed]
    digits = laid_out(grid, lambda cell: rooms.total(cell) % 10 if cell in rooms.beside else "")
    sizes = ", ".join(f"−{-index} has size {size}" for index, size in rooms.sizes.items())
    return questions(
        "A 1 is a wall and a 0 is open. If one wall alone is broken, how many cells can be reached from it "
        "by sides, itself included? Its answer is that number modulo 10. A cell is written (row, column).",
        "Scan row by row, and fill each open region with its index: −1, −2 and so on. List their sizes."
        + page.working(sizes, lines=1),
        "Write the answer in each wall, from the sizes alone."
        + beside(
            figure("The map", grid, shaded=rooms.beside),
            page.to_fill("1. Indices", indices, shaded=rooms.beside),
            page.to_fill("2 and 3. Answers", digits, shaded=rooms.beside, ringed=twice),
            roomy=True,
        )
        + page.working("".join(f'<span class="sum">{wall}: {worked(wall)}</span> ' for wall in rooms.beside)),
        "A program adds a size for each open side of a wall, with no set. Ring the walls that it gets wrong. "
        "What does it print for each?"
        + page.working(
            "Each touches one region on more than one side."
            + "".join(contrasted(wall, merges_sizes=False) for wall in twice),
            lines=2,
        ),
        "Another program uses a set, but puts the sizes in it. Find a wall that it gets wrong, and say why."
        + page.working(
            "Two regions of one size count as one."
            + "".join(contrasted(wall, merges_sizes=True) for wall in alike),
            lines=2,
        ),
    )


def _listed(cells: Iterable[Cell]) -> str:
    return ", ".join(str(cell).replace(" ", "\N{NO-BREAK SPACE}") for cell in cells)
