"""Decide from what the run did which containers are tables, which are queues, and which hold the marks.

Names play no part. A container whose role is in doubt gets none, and stays among the variables.
"""

from dataclasses import dataclass

from gridlib.tracing.board import Board, Cells, Families, find_board
from gridlib.tracing.frontiers import Frontier, find_frontiers
from gridlib.tracing.guards import find_guards
from gridlib.tracing.history import Run
from gridlib.tracing.recorder import MOST_ITEMS
from gridlib.tracing.tables import Table, find_tables, timeline_of


@dataclass
class Roles:
    """What is drawn. If the board is one of the program's tables, that table comes first."""

    board: Board
    tables: list[Table]
    frontiers: list[Frontier]


def find_roles(run: Run, grid: Cells | None, text: str, first: Cells | None = None) -> Roles:
    """The roles in a run. `grid`, `text` and `first` say what is known of the input, as for `find_board`."""
    histories = [each for each in run.histories.values() if each.longest < MOST_ITEMS]
    families: Families = {each.home: [] for each in histories}
    for each in histories:
        for variable in each.variables.keys() & families.keys():
            families[variable].append(each)
    board = find_board(families, grid, text, first)
    tables = find_tables(families, board)
    timeline = timeline_of(tables, board)
    frontiers = find_frontiers(families, run, board, timeline)
    find_guards(tables, frontiers, board, timeline)
    return Roles(board, tables, frontiers)
