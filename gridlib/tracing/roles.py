"""Tell the grid, the visited marks and the queue from how containers behave, never from their names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from gridlib.grids.grid import Cell, Grid
from gridlib.tracing.memory import Event, Holder, Reference, Write, cell_value
from gridlib.tracing.source import Source

Variable = tuple[str, str]
"""A function's name and the name of one of its variables."""

POP_FROM_END = re.compile(r"\.pop\(\s*(-1)?\s*\)")


@dataclass(eq=False)
class Life:
    """All that one container did."""

    holder: Holder
    variables: list[Variable] = field(default_factory=list)
    cells: dict[Cell, Any] = field(default_factory=dict)
    changed: set[Cell] = field(default_factory=set)
    values: set[int | str] = field(default_factory=set)
    entered: set[Cell] = field(default_factory=set)
    has_gained: bool = False
    has_lost: bool = False
    """Whether cells got values, and lost them, after it was made."""
    taken_as: str = ""
    """Once a cell has been taken out, either "queue" or "stack"."""
    margin: int | None = None
    """Set once it has held the input: how far from its corner."""
    since: int = 0
    """The event at which it first held the input."""

    @property
    def drains(self) -> bool:
        """Whether it holds the cells that are still to visit, so that the missing ones are the visited."""
        return self.has_lost and not self.has_gained

    @property
    def name(self) -> str:
        return self.variables[0][1] if self.variables else ""


@dataclass
class Roles:
    """Which containers, by number, play which part."""

    lives: dict[int, Life]
    grid: Life | None
    frontiers: dict[int, str]
    visited: set[int]
    notes: set[int]
    is_grid_marked: bool
    """Whether the program marks visited cells by overwriting the grid."""

    @property
    def margin(self) -> int:
        return (self.grid and self.grid.margin) or 0


Family = dict[int, Life]
"""The containers, by number, that one variable was the first to hold: a table made afresh each year, say."""


def find_roles(events: list[Event], source: Source, grid: Grid) -> Roles:
    lives, called = _follow(events, source, grid)
    families: defaultdict[Variable | None, Family] = defaultdict(dict)
    for number, life in lives.items():
        families[life.variables[0] if life.variables else None][number] = life
    frontiers, tables = {}, []
    for family in families.values():
        if kinds := [life.taken_as for life in family.values() if life.taken_as]:
            frontiers.update({number: kinds[0] for number in family if lives[number].holder.kind == "list"})
        elif any(life.changed for life in family.values()):
            tables.append(family)
    main = _main_grid([life for number, life in lives.items() if number not in frontiers])
    reached = called.union(*(lives[number].entered for number in frontiers))
    fits = [(fit, family) for family in tables if (fit := _fit_as_marks(family, reached, main))]
    visited = max(fits, key=lambda pair: pair[0])[1] if fits else {}
    is_grid_marked = main in visited.values()
    others = [family for family in tables if main not in family.values()]
    notes = {number for family in others if _has_numbers(family, family is visited) for number in family}
    return Roles(lives, main, frontiers, set() if is_grid_marked else set(visited), notes, is_grid_marked)


def _fit_as_marks(
    family: Family, reached: set[Cell], main: Life | None
) -> tuple[bool, float, bool, bool] | None:
    """How well it fits as the visited marks, which are on just the cells that a search reached."""
    lives = family.values()
    changed = set().union(*(life.changed for life in lives))
    shared = len(changed & reached)
    is_used = any(life.has_gained or life.has_lost for life in lives)
    is_flags = main not in lives and all(life.values <= {0, 1} for life in lives)
    is_list = any(life.holder.lists_cells for life in lives)
    if not (2 * shared > len(changed) if reached else is_flags and is_used and not is_list):
        return None
    if not is_used and (is_list or any(len(life.changed) > 1 for life in lives)):
        return None  # A constant, such as the list of directions.
    return is_used, shared / len(changed | reached), not is_list, is_flags


def _has_numbers(family: Family, is_marks: bool) -> bool:
    """Whether a table has more to show than marks: labels, distances or losses."""
    if is_marks:
        return any(life.values - {0, 1} for life in family.values())
    return any(type(value) in (int, float, str) for life in family.values() for value in life.cells.values())


def _main_grid(lives: list[Life]) -> Life | None:
    """Of the containers that held the input, the one that the program works on."""
    copies = sorted((life for life in lives if life.margin is not None), key=lambda life: life.since)

    def is_worked_on(copy: Life) -> bool:
        return any(life.changed for life in lives if life is copy or copy.variables[0] in life.variables)

    padded = [copy for copy in copies if copy.margin and copy.variables]
    worked_on = [copy for copy in copies if copy.variables and is_worked_on(copy)]
    return next(iter(padded + worked_on + copies), None)


def _follow(events: list[Event], source: Source, grid: Grid) -> tuple[dict[int, Life], set[Cell]]:
    """Each container's life, and the cells on which a recursive function was called."""
    shape = len(grid), len(grid[0])
    lives: dict[int, Life] = {}
    calls: list[tuple[str, str]] = []
    called: set[Cell] = set()
    margins_found: set[int] = set()
    for index, event in enumerate(events):
        if event[0] == "return":
            calls.pop()
        elif event[0] == "call":
            calls.append((event[3], event[4]))
            if event[4] in source.recursive and (cell := cell_of_call(event, source)):
                called.add(cell)
        for change in event[2] if len(event) > 2 else ():
            if change[0] == "variable":
                if type(change[2]) is Reference:
                    variables = lives[change[2].number].variables
                    variables += [
                        variable for variable in [(calls[-1][1], change[1])] if variable not in variables
                    ]
            elif change[0] == "new":
                lives[change[1]] = Life(Holder(change[2], source, shape))
            elif change[0] != "print":
                life = lives[change[1]]
                _note_queueing(life, change, source.line((calls[-1][0], event[1])))
                writes = life.holder.apply(change)
                _note_writes(life, writes)
                # Visited marks can end up equal to the input, so a late match counts only if it is the first.
                for margin in (0, 1) if writes and life.margin is None else ():
                    if (not life.variables or margin not in margins_found) and _holds(life, grid, margin):
                        life.margin, life.since = margin, index
                        life.changed.clear()
                        margins_found.add(margin)
                        break
    return lives, called


def cell_of_call(event: Event, source: Source) -> Cell | None:
    """The cell among the arguments of a recursive function."""
    arguments = {change[1]: change[2] for change in event[2] if change[0] == "variable"}
    pointer = source.recursive[event[4]]
    pairs = [value for value in arguments.values() if isinstance(value, tuple)]
    numbers = [value for value in arguments.values() if type(value) is int]
    for pair in [pointer.value(arguments)] if pointer else [*pairs, numbers[:2]]:
        if pair and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int:
            return pair[0], pair[1]
    return None


def _note_queueing(life: Life, change: list[Any], line: str) -> None:
    if change[0] != "splice":
        return
    _, _, _, gone, items = change
    life.entered.update(filter(None, map(life.holder.cell_of, items)))
    if gone > len(items) and life.entered and not life.taken_as and "pop" in line:
        life.taken_as = "stack" if POP_FROM_END.search(line) else "queue"


def _note_writes(life: Life, writes: list[Write]) -> None:
    for cell, old, new in writes:
        life.cells[cell] = new
        if life.variables:
            life.has_gained |= new is not None
            life.has_lost |= new is None
        if new is not None and (old is not None or life.holder.kind != "list" or life.holder.lists_cells):
            life.changed.add(cell)
            life.values.add(cell_value(new))


def _holds(life: Life, grid: Grid, margin: int) -> bool:
    """Whether the container holds the input, this far from its corner."""
    cells = life.cells
    if life.holder.kind == "set" or (len(grid) - 1 + margin, len(grid[0]) - 1 + margin) not in cells:
        return False
    return all(
        cell_value(cells.get((row, column))) == value
        for row, values in enumerate(grid, margin)
        for column, value in enumerate(values, margin)
    )
