"""Show each container in the part of the screen that suits its role."""

from typing import Any

from gridlib.grids.grid import Cell
from gridlib.tracing.memory import Holder, Write, text_of
from gridlib.tracing.roles import Roles, Variable
from gridlib.tracing.screen import Screen
from gridlib.tracing.source import Source


class Layers:
    """Of the containers with one role, the one that changed last is on screen."""

    def __init__(self, screen: Screen, source: Source, roles: Roles) -> None:
        self.screen, self.source, self.roles = screen, source, roles
        self.shape = screen.rows - 2 * screen.margin, screen.columns - 2 * screen.margin
        self.holders: dict[int, Holder] = {}
        self.cells: dict[int, dict[Cell, Any]] = {}
        self.blanks: dict[int, dict[Cell, Any]] = {}
        """What each table held when it was made."""
        self.shown: dict[str, int] = {}
        self.grids: set[int] = set()
        self.ranks: list[int] = []
        self.next_rank = 0

    def text(self, number: int) -> str | None:
        """A container among the variables, unless it is drawn."""
        roles, holder = self.roles, self.holders[number]
        if number in roles.frontiers or number in roles.visited or number in self.grids:
            return None
        if roles.lives[number] is roles.grid:
            return None
        is_table = number in roles.notes or roles.lives[number].margin is not None
        return "a table" if is_table and holder.kind == "list" else holder.text()

    def bind(self, index: int, variable: Variable, number: int) -> None:
        """A table that takes the grid's variable is the grid from now on."""
        main = self.roles.grid
        if not main or variable not in main.variables or index < main.since:
            return
        if self.shown.get("cells") != number and self.cells[number]:
            self._show_grid(number)

    def apply(self, index: int, change: list[Any], *, is_searching: bool) -> Cell | None:
        """Make one change to a container. Return the cell that it took from the frontier, if any."""
        number, roles = change[1], self.roles
        if change[0] == "new":
            self.holders[number] = Holder(change[2], self.source, self.shape)
            self.cells[number], self.blanks[number] = {}, {}
            if number in roles.visited:
                self._show_marks(number, [])
            return None
        if number in roles.frontiers:
            return self._queue(number, change, is_searching)
        holder = self.holders[number]
        writes = holder.apply(change)
        if roles.lives[number].drains:
            writes = [(cell, old, True if new is None else None) for cell, old, new in writes]
        for cell, old, new in writes:
            self.cells[number][cell] = new
            if old is None and holder.kind == "list" and not holder.lists_cells:
                self.blanks[number][cell] = new
        if self.shown.get("cells") == number:
            self._write({cell: new for cell, _, new in writes})
        elif roles.lives[number] is roles.grid and index >= roles.lives[number].since and not self.grids:
            self._show_grid(number)
        elif number in roles.notes:
            self._show_notes(number, writes)
        if number in roles.visited:
            self._show_marks(number, writes)
        return None

    def _show_grid(self, number: int) -> None:
        self.shown["cells"] = number
        self.grids.add(number)
        if self.shown.get("notes") == number:
            self.screen.fill("notes", {})
        self._write(self.cells[number])

    def _write(self, values: dict[Cell, Any]) -> None:
        changed = self.screen.write(values)
        if self.roles.is_grid_marked and changed:
            # A region's negative index is its own mark, and has its own colour.
            marks = {cell: not str(values[cell]).startswith("-") for cell in changed}
            self.screen.mark(marks, is_quiet=True)
            self.screen.last_marked = changed[-1]

    def _show_marks(self, number: int, writes: list[Write]) -> None:
        values = self._news("visited", number, writes)
        self.screen.mark({cell: value is not None for cell, value in values.items()})

    def _show_notes(self, number: int, writes: list[Write]) -> None:
        self.screen.annotate(self.roles.lives[number].name, self._news("notes", number, writes))

    def _news(self, part: str, number: int, writes: list[Write]) -> dict[Cell, Any]:
        """The cells to update when this table has changed, with None for those that are blank."""
        cells, blanks = self.cells[number], self.blanks[number]
        touched = [cell for cell, _, _ in writes]
        if self.shown.get(part) != number:
            self.shown[part] = number
            self.screen.put("names", part, self.roles.lives[number].name)
            touched = [*(divmod(key, self.screen.columns) for key in self.screen.state[part]), *cells]
        return {cell: None if cells.get(cell) == blanks.get(cell) else cells.get(cell) for cell in touched}

    def _queue(self, number: int, change: list[Any], is_searching: bool) -> Cell | None:
        screen, holder, kind = self.screen, self.holders[number], self.roles.frontiers[number]
        _, _, start, gone, items = change
        is_new_search = not holder.items and not is_searching
        left = holder.items[start : start + gone]
        holder.apply(change)
        if self.shown.get("frontier") == number and not (gone and items):
            self._rank(holder, start, gone, items)
        else:
            self.shown["frontier"] = number
            screen.put("names", "frontier", [kind, self.roles.lives[number].name])
            self._rank(holder, 0, len(self.ranks), holder.items)
        joined = [cell for item in items if item not in left and (cell := holder.cell_of(item))]
        screen.enter(joined, is_new_search=is_new_search)
        if joined:
            subject = f"{joined[0]} joins" if len(joined) == 1 else f"{len(joined)} cells join"
            screen.words.append(f"{subject} the {kind}.")
        taken = next((holder.cell_of(item) for item in left if item not in items), None)
        if taken:
            screen.visit(taken)
            screen.words.append(f"{taken} leaves the {kind}.")
        return taken

    def _rank(self, holder: Holder, start: int, gone: int, items: list[Any]) -> None:
        """Take items off the screen's frontier, and add others at its end."""
        for rank in self.ranks[start : start + gone]:
            self.screen.put("frontier", rank, None)
        del self.ranks[start : start + gone]
        for item in items:
            self.next_rank += 1
            self.ranks.append(self.next_rank)
            self.screen.put("frontier", self.next_rank, [text_of(item), *(holder.cell_of(item) or ())])
