"""A run as plain data: what is on screen, and how each step changes it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridlib.grids.grid import Cell, Grid

State = defaultdict[str, dict[Any, Any]]
"""What is on screen, in named parts. A cell's key is `row * columns + column`.

cells       key: value, where it differs from the start     visited     key: True
notes       key: the value in a second table                frontier    rank: [text, row, column]
focus       "current" and "look": [row, column]             variables   name: text
printed     rank: text                                      names       part: what the program calls it
"""


class Step(NamedTuple):
    """One line has run."""

    line: int
    """An index into the listing, or -1 for none."""
    words: str
    """What happened, if it was more than a change of variables."""
    edits: list[tuple[str, Any, Any]]
    """A part of the state, a key, and its new value or None to remove it."""


class Fact(NamedTuple):
    """Something that happened to a cell."""

    step: int
    value: Any


@dataclass(frozen=True)
class Trace:
    """A recorded run. The first step is the start, and the last is the ending."""

    name: str
    board: Grid
    """The input, with the margin if the program pads it."""
    margin: int
    listing: list[tuple[int, str]]
    steps: list[Step]
    ending: str
    """The result, or what went wrong, in words."""
    has_failed: bool
    is_cut: bool
    """Whether the run had more steps than were recorded."""
    facts: dict[str, dict[Cell, list[Fact]]]
    """For each input cell: the "values" and "notes" that it took, and the "searches" that reached it."""
    visits: list[Fact]
    """The cells of the input in the order in which searches took them up."""
    is_grid_marked: bool

    def state(self, step: int) -> State:
        """What is on screen after this step."""
        state: State = defaultdict(dict)
        for _, _, edits in self.steps[: step + 1]:
            for part, key, value in edits:
                if value is None:
                    del state[part][key]
                else:
                    state[part][key] = value
        return state
