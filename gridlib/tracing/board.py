"""Find the board: the program's own table that is drawn as the grid."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gridlib.grids.grid import Cell
from gridlib.tracing.history import History
from gridlib.tracing.layouts import ROW_FIRST, Layout, Shape, is_inside
from gridlib.tracing.memory import Key, Variable, cell_value

Cells = list[list[int | str]]
Families = dict[Variable, list[History]]
"""For each variable that names a container, all the containers that it held: a table for each year, say."""

OVERSIZED = 50
"""A blank table with a side this long was probably made for the largest input, and is drawn in part."""
BLANK = ""


@dataclass
class Board:
    """What is drawn as the grid. It is the input, until the program has that in a table."""

    start: Cells
    """What is drawn before the first step. It has no rows if the program's grid is not known by then."""
    home: Variable | None = None
    since: int = 0
    """From this time on, the program's table is drawn."""
    margin: int = 0
    """The width of the border that the program puts round the input."""
    shapes: dict[int, Shape] = field(default_factory=dict)
    """How much of each container is drawn."""
    births: list[tuple[int, Shape]] = field(default_factory=list)

    def shape_at(self, time: int) -> Shape:
        """The size of the grid, which changes if the input has several cases."""
        if not self.births:
            return shape_of(self.start)
        return self.births[max(0, bisect_right(self.births, time, key=lambda birth: birth[0]) - 1)][1]

    def cell(self, layout: Layout, key: Key, time: int) -> Cell | None:
        """The cell that a key stood for at this time."""
        return layout.cell(key, self.shape_at(time)[1] if layout.column is None else 0)


def is_table(items: Any) -> bool:
    return type(items) is list and bool(items) and all(type(row) in (list, str, tuple) for row in items)


def shape_of(rows: Sequence[Sequence[Any]]) -> Shape:
    """The size of a table, without the line ends that `readline` leaves in its rows."""
    return len(rows), max((len(row) - (len(row) > 0 and row[-1] == "\n") for row in rows), default=0)


def is_indexed(history: History) -> bool:
    """Whether the run read it as `table[row][column]`, where neither was a constant."""
    sites = (read.site for read in history.reads if len(read.key) == 2)
    return any(site and not site.is_test and "" not in site.names for site in sites)


def find_board(families: Families, grid: Cells | None, text: str, first: Cells | None = None) -> Board:
    """The table that holds the input, or else the one that is most like a grid.

    `grid` is the input if that is known to be one grid, and `text` is all that the program was given.
    Of an input with several cases, `first` is the first one's grid.
    """
    squeezed = "".join(text.split())
    ranked = []
    for home, family in families.items():
        tables = [each for each in family if is_table(each.last) and not each.takes]
        indexed = [each for each in tables if is_indexed(each)]
        early = (
            tables[: tables.index(indexed[0]) + 1] if indexed else tables
        )  # A later case is not the start.
        loads = (_load_of(each, grid) if grid else _load_from(each, squeezed) for each in early)
        load = next(filter(None, loads), None) if grid or indexed else None
        if first and not load:
            load = next(filter(None, (_load_of(each, first) for each in early)), None)
        if load:
            load.home = home
            is_worked_on = len(tables) > 1 or any(write.time > load.since for write in tables[0].writes)
            # A blank table equals an input of zeros by chance, so then only the first one counts.
            is_telling = _is_varied(load.start, load.margin)
            merits = is_telling and bool(load.margin and indexed), is_telling and is_worked_on
            ranked.append(((2, *merits, -tables[0].born), load, tables))
        elif indexed:
            is_varied = any(
                each.ready and is_table(each.ready[1]) and _is_varied(each.ready[1]) for each in indexed
            )
            rank = 1, is_varied, False, sum(len(each.reads) for each in indexed)
            ranked.append((rank, Board(grid or [], home), tables))
    if not ranked:
        return Board(grid or [])
    rank, board, tables = max(ranked, key=lambda candidate: candidate[0])
    known = shape_of(board.start) if grid and rank[0] == 2 else None
    board.shapes = {each.number: known or _used_shape(each) for each in tables}
    board.births = [(each.born, board.shapes[each.number]) for each in tables]
    return board


def _versions(history: History) -> list[tuple[int, Any]]:
    """The times at which a table may have been complete, and its items then."""
    versions = [(history.grown, history.first), *filter(None, [history.ready])]
    return [
        (time, rows) for time, rows in versions if is_table(rows) and shape_of(rows) == shape_of(history.last)
    ]


def _load_of(history: History, grid: Cells) -> Board | None:
    """If the table ever held this grid: the board that it makes."""
    rows, columns = shape_of(grid)
    for time, table in _versions(history):
        for margin in (0, 1):
            inner = (row[margin : margin + columns] for row in table[margin : margin + rows])
            pairs = zip(inner, grid, strict=False)
            if len(table) >= rows + margin and all(
                [*map(cell_value, row)] == wanted for row, wanted in pairs
            ):
                width = shape_of(table)[1]
                start: Cells = [
                    [BLANK] * min(width, columns + 2 * margin) for _ in table[: rows + 2 * margin]
                ]
                for row, values in enumerate(grid, margin):
                    start[row][margin : margin + columns] = values
                return Board(start, since=time, margin=margin)
    return None


def _load_from(history: History, squeezed: str) -> Board | None:
    """If the table's cells, row after row, stand in the input: the board that it makes."""
    for time, table in _versions(history)[:1]:
        columns = shape_of(table)[1]
        if all(len(row) >= columns > 0 for row in table):
            cells = [row[:columns] for row in table]
            text = "".join(str(cell) for row in cells for cell in row)
            if text.strip("0") and text in squeezed:  # A few zeros stand in many inputs by chance.
                return Board([[*map(cell_value, row)] for row in cells], since=time)
    return None


def _is_varied(rows: Sequence[Sequence[Any]], margin: int = 0) -> bool:
    values = [value for row in rows for value in row if not (margin and value == BLANK)]
    return bool(values) and values.count(values[0]) < len(values)


def _used_shape(history: History) -> Shape:
    shape = shape_of(history.last)
    if max(shape) < OVERSIZED or not is_table(history.first) or _is_varied(history.first):
        return shape
    used = (ROW_FIRST.cell(access.key, 0) for access in history.reads + history.writes)
    cells = [cell for cell in used if cell and is_inside(cell, shape)]
    return (1 + max(row for row, _ in cells), 1 + max(column for _, column in cells)) if cells else shape


def orient(pairs: set[tuple[int, int]], grid: Cells) -> Layout | None:
    """Which way round a program writes its cells, if it indexes no table. A search keeps to few values."""
    fits = {}
    for layout in (ROW_FIRST, Layout(1, 0)):
        cells = {(pair[layout.row], pair[1 - layout.row]) for pair in pairs}
        if all(is_inside(cell, shape_of(grid)) for cell in cells):
            fits[layout] = len({grid[row][column] for row, column in cells}), cells
    best = [layout for layout in fits if fits[layout][0] == min(values for values, _ in fits.values())]
    return best[0] if best and fits[best[0]][1] == fits[best[-1]][1] else None
