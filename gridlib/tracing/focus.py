"""Tell which cell a search is working on, and which cell a line looks at."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from gridlib.grids.grid import Cell
from gridlib.running.programs import Place
from gridlib.tracing.events import Look, Wrap
from gridlib.tracing.layouts import is_inside
from gridlib.tracing.memory import Key, Memory, parts_of
from gridlib.tracing.roles import Roles
from gridlib.tracing.screen import Screen
from gridlib.tracing.source import EVERY_LINE, Source

Pair = tuple[str, str]
"""Two variables that the run used as a row and a column."""
FOCI = list(enumerate(["current", "look", "wrapped"]))


@dataclass
class Attention:
    """The cells that one call has in view. Each holds while the call stays in the loop that set it."""

    current: Cell | None = None
    lines: range = EVERY_LINE
    is_taken: bool = False
    """Whether the current cell came from a frontier, and not from a scan."""
    look: Cell | None = None
    look_lines: range = EVERY_LINE
    inherited: tuple[Cell | None, bool] = (None, False)

    def inner(self) -> "Attention":
        """A helper starts with its caller's current cell."""
        return Attention(self.current, is_taken=self.is_taken, inherited=(self.current, self.is_taken))

    def take(self, cell: Cell, lines: range) -> None:
        self.current, self.lines, self.is_taken, self.look = cell, lines, True, None

    def enter(self, line: int) -> None:
        """Forget the cells of loops that have ended, and the last turn's neighbour."""
        if line not in self.lines:
            (self.current, self.is_taken), self.lines = self.inherited, EVERY_LINE
        if line not in self.look_lines or line == self.look_lines.start:
            self.look = None


class Focus:
    """Draws the current cell, and the one that is looked at."""

    def __init__(self, roles: Roles, source: Source, memory: Memory, screen: Screen) -> None:
        self.source, self.memory, self.screen = source, memory, screen
        self.tables = {history.number: table for table in roles.tables for history in table.histories}
        self.scans: dict[Place, Pair] = {}
        """The `for` lines that move on to another cell."""
        self.mentions: defaultdict[Place, list[Pair]] = defaultdict(list)
        """The lines that name a cell before it is used, such as a test of its bounds."""
        self.drawn: tuple[Cell | None, ...] = None, None, None
        self.scanned: Cell | None = None
        self.used: list[tuple[Cell, Cell]] = []
        """Each index that this step's line has used, with the cell that it reached."""
        for table in roles.tables:
            row, column = table.layout.row, table.layout.column
            sites = {id(read.site): read.site for read in table.reads if read.site}
            for site in sites.values() if table.layout.is_plain else ():
                names = site.names if len(site.names) == table.depth else [None] * table.depth
                if (first := names[row]) and (second := names[column or 0]):
                    self._learn(site.place, (first, second))

    def _learn(self, place: Place, pair: Pair) -> None:
        """Two variables name a cell from the last line that sets either, up to the line that uses them."""
        (file, use), source = place, self.source
        for line in reversed(range(source.functions.get(place, range(1, 1)).start, use)):
            assigned = source.assigned.get((file, line), set()).intersection(pair)
            loops = source.loops.get((file, line), ())
            if loops and loops[-1].lines.start == line and assigned:
                if use in loops[-1].lines and {name for loop in loops for name in loop.targets}.issuperset(
                    pair
                ):
                    self.scans[file, line] = pair
            elif (
                source.mentions.get((file, line), set()).issuperset(pair)
                and pair not in self.mentions[file, line]
            ):
                self.mentions[file, line].append(pair)
            if assigned:
                break

    def note(self, access: list[Any]) -> None:
        """The line has read or written an item of a container."""
        if not (table := self.tables.get(access[1])):
            return
        key, shape = parts_of(access[3]), self.screen.shape
        index = table.layout.cell(key, shape[1]) if len(key) == table.depth else None
        if index and ((index[0] >= 0 and index[1] >= 0) or table.is_keyed):
            self.used.append((index, index))
        elif index and "" not in self.source.sites[access[2]].names:  # `table[-1][-1]` is meant to wrap.
            cell = table.layout.cell(_resolved(self.memory.containers[access[1]].items, key), shape[1])
            self.used.append((index, cell if cell and is_inside(cell, shape) else index))

    def draw(self, attention: Attention, scope: int, place: Place) -> None:
        """Bring the screen up to date, after a line has run."""
        indices, wrapped = [], None
        if self.used:
            for index, cell in self.used:
                indices.append(index)
                wrapped = wrapped or (None if index == cell else (index, cell))
            self.used.clear()
        elif place in self.mentions:
            indices = [named for pair in self.mentions[place] if (named := self._cell(scope, pair))]
        if place in self.scans and (scanned := self._cell(scope, self.scans[place])):
            lines = self.source.loop_lines(place)
            is_inner = attention.is_taken or (attention.current and attention.lines != lines)
            if is_inner:  # A loop that has run out leaves its variables as they were.
                indices += [scanned] * (scanned != self.scanned)
                self.scanned = scanned
            else:
                attention.current, attention.lines = scanned, lines
        if indices:
            look = (
                indices[0]
                if len(indices) == 1
                else min(indices, key=lambda index: index == attention.current)
            )
            attention.look, attention.look_lines = (
                wrapped[0] if wrapped else look,
                self.source.loop_lines(place),
            )
            event = Wrap(*wrapped) if wrapped else Look(look, not is_inside(look, self.screen.shape))
            self.screen.events.insert(0 if wrapped else len(self.screen.events), event)
        current = attention.current or attention.look
        focus = current, attention.look if attention.look != current else None, wrapped and wrapped[1]
        if focus != self.drawn:
            for at, name in FOCI:
                if focus[at] != self.drawn[at]:
                    self.screen.put("focus", name, focus[at])
            self.drawn = focus

    def _cell(self, scope: int, pair: Pair) -> Cell | None:
        row, column = self.memory.lookup(scope, pair[0]), self.memory.lookup(scope, pair[1])
        return (row, column) if type(row) is type(column) is int else None


def _resolved(items: Any, key: Key) -> Key:
    """The key with each negative index counted from the end. It is empty if Python would refuse it."""
    parts = []
    for index in key:
        if (
            type(items) not in (list, tuple, str)
            or type(index) is not int
            or not -len(items) <= index < len(items)
        ):
            return ()
        parts.append(index % len(items))
        items = items[index]
    return tuple(parts)
