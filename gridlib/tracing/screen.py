"""What the player shows, kept up to date one edit at a time."""

from collections import defaultdict
from itertools import product
from typing import Any

from gridlib.grids.grid import Cell, Grid
from gridlib.tracing.memory import cell_value
from gridlib.tracing.trace import Fact, State, Step


class Screen:
    """Collects the edits, the words and the facts of each step."""

    def __init__(self, board: Grid, margin: int) -> None:
        self.board, self.margin = board, margin
        self.rows, self.columns = len(board), len(board[0])
        self.state: State = defaultdict(dict)
        self.steps: list[Step] = []
        self.edits: list[tuple[str, Any, Any]] = []
        self.words: list[str] = []
        self.facts: dict[str, dict[Cell, list[Fact]]] = {"values": {}, "notes": {}, "searches": {}}
        self.latest: dict[str, Cell] = {}
        self.visits: list[Fact] = []
        self.searches = 0
        self.last_marked: Cell | None = None

    def put(self, part: str, key: Any, value: Any) -> bool:
        """Set one value, or remove it with None. Return whether that changed anything."""
        values = self.state[part]
        if values.get(key) == value:
            return False
        if value is None:
            del values[key]
        else:
            values[key] = value
        self.edits.append((part, key, value))
        return True

    def fill(self, part: str, values: dict[Any, Any]) -> None:
        """Make a part hold just these values."""
        for key in self.state[part].keys() - values.keys():
            self.put(part, key, None)
        for key, value in values.items():
            self.put(part, key, value)

    def end_step(self, line: int) -> None:
        self.steps.append(Step(line, " ".join(self.words), self.edits))
        self.edits, self.words = [], []

    def key(self, cell: Cell) -> int | None:
        row, column = cell
        return row * self.columns + column if 0 <= row < self.rows and 0 <= column < self.columns else None

    def write(self, values: dict[Cell, Any]) -> list[Cell]:
        """Change cells of the grid, and return those that differ from before."""
        changed = []
        for cell, value in values.items():
            if (key := self.key(cell)) is None or value is None:
                continue
            start, new = self.board[cell[0]][cell[1]], cell_value(value)
            old = self.state["cells"].get(key, start)
            if self.put("cells", key, None if new == start else new):
                changed.append((cell, old, new))
                self._note("values", cell, new)
        if changed:
            first = "Cell {} goes from {} to {}.".format(*changed[0])
            self.words.append(first if len(changed) == 1 else f"{len(changed)} cells of the grid change.")
        return [cell for cell, _, _ in changed]

    def mark(self, marks: dict[Cell, bool], *, is_quiet: bool = False) -> None:
        """Mark cells as visited, or take their marks off."""
        keys = {cell: key for cell in marks if (key := self.key(cell)) is not None}
        changed = [cell for cell, key in keys.items() if self.put("visited", key, marks[cell] or None)]
        marked = [cell for cell in changed if marks[cell]]
        self.last_marked = marked[-1] if marked else self.last_marked
        if len(marked) < len(changed) and not is_quiet:
            self.words.append("Visited marks are taken off.")
        if marked and not is_quiet:
            self.words.append(f"{_listed(marked)} marked as visited.")

    def annotate(self, name: str, values: dict[Cell, Any]) -> None:
        """Show values from a second table in the corners of cells."""
        keys = {cell: key for cell in values if (key := self.key(cell)) is not None}
        texts = {cell: None if values[cell] is None else str(cell_value(values[cell])) for cell in keys}
        changed = [cell for cell, key in keys.items() if self.put("notes", key, texts[cell]) and texts[cell]]
        for cell in changed:
            self._note("notes", cell, (name, texts[cell]))
        if len(changed) == 1:
            self.words.append(f"In {name}, {changed[0]} becomes {texts[changed[0]]}.")

    def enter(self, cells: list[Cell], *, is_new_search: bool) -> None:
        """Note that a search has reached these cells."""
        self.searches += is_new_search and bool(cells)
        for cell in cells:
            self._facts("searches", cell).append(Fact(len(self.steps), self.searches))

    def visit(self, cell: Cell) -> None:
        """Note that a search has taken this cell up."""
        self.latest.clear()
        self.visits.append(Fact(len(self.steps), (cell[0] - self.margin, cell[1] - self.margin)))

    def look_at(self, cell: Cell) -> None:
        """Once attention has left a cell's side, the next change to it is a new one."""
        if any(abs(cell[0] - row) + abs(cell[1] - column) > 1 for row, column in self.latest.values()):
            self.latest.clear()

    def take_result(self, returned: Any) -> None:
        """A function that leaves its grid alone and returns a new one has, in effect, changed those cells."""
        if self.facts["values"] or self.margin or not _has_shape(returned, self.rows, self.columns):
            return
        for row, column in product(range(self.rows), range(self.columns)):
            if (value := cell_value(returned[row][column])) != self.board[row][column]:
                notes = self.facts["notes"].get((row, column))
                self._facts("values", (row, column)).append(
                    Fact(notes[-1].step if notes else len(self.steps), value)
                )

    def _facts(self, kind: str, cell: Cell) -> list[Fact]:
        return self.facts[kind].setdefault((cell[0] - self.margin, cell[1] - self.margin), [])

    def _note(self, kind: str, cell: Cell, value: Any) -> None:
        """Keep a fact. Changes of one cell in a row, such as 4 to 3 to 2, are one change."""
        facts = self._facts(kind, cell)
        if self.latest.get(kind) == cell:
            facts.pop()
        facts.append(Fact(len(self.steps), value))
        self.latest[kind] = cell


def _has_shape(table: Any, rows: int, columns: int) -> bool:
    return (
        isinstance(table, list) and [isinstance(row, list) and len(row) for row in table] == [columns] * rows
    )


def _listed(cells: list[Cell]) -> str:
    return f"{cells[0]} is" if len(cells) == 1 else f"{len(cells)} cells are"
