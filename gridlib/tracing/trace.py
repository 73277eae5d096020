"""A run as plain data: what is on screen, and how each step changes it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridlib.grids.grid import Cell
from gridlib.running import Outcome
from gridlib.running.programs import Place
from gridlib.tracing.events import Event, FrontierKind
from gridlib.tracing.layouts import Shape

LONGEST_RETURNED_TEXT = 1000
STRIDE = 1000
"""A cell's key is `row * STRIDE + column`."""

Edit = tuple[str, Any, Any] | tuple[str, int, int, list[Any]]
"""A part of the state, a key and its new value, or None to remove it. For a part that is a list: the part,
where the edit starts, how many items go, and the items that come."""


class State:
    """What is on screen. Panel 0 is the board, and each other panel is a table or one of its layers.

    These parts are dictionaries:

        panels       panel: (name, rows, columns). The board has no name while it shows the input.
        cells N      key: value, in panel N
        marks N      key: True, for each visited cell of panel N
        names        "marks": the table whose marks the board has; a frontier's number: its name
        unordered    a frontier's number: True, while the order of its entries means nothing
        focus        "current", "look", "wrapped": (row, column)
        variables    name: text

    These are lists:

        frontier N   (text, cell, state) for each entry, in the order of leaving
        printed      pieces of text
    """

    def __init__(self) -> None:
        self.parts: defaultdict[str, dict[Any, Any]] = defaultdict(dict)
        self.lists: defaultdict[str, list[Any]] = defaultdict(list)

    def apply(self, edit: Edit) -> None:
        if len(edit) == 4:
            self.lists[edit[0]][edit[1] : edit[1] + edit[2]] = edit[3]
        elif edit[2] is None:
            del self.parts[edit[0]][edit[1]]
        else:
            self.parts[edit[0]][edit[1]] = edit[2]

    def rows(self, panel: int = 0) -> list[list[int | str]]:
        """A panel's values. A cell that has none holds an empty string."""
        _, rows, columns = self.parts["panels"].get(panel, (None, 0, 0))
        cells = self.parts[f"cells {panel}"]
        return [[cells.get(row * STRIDE + column, "") for column in range(columns)] for row in range(rows)]

    def marks(self, panel: int = 0) -> set[Cell]:
        return {divmod(key, STRIDE) for key in self.parts[f"marks {panel}"]}


@dataclass(slots=True)
class Step:
    """One line has run."""

    place: Place | None
    events: list[Event]
    edits: list[Edit]


class Panel(NamedTuple):
    """The board, another table, or one layer of a table."""

    state: int | str | None
    """The state that a layer stands for."""
    frontiers: list[int]
    """Whose entries are drawn on it: those that the table guards, or for the board, all."""


class Line(NamedTuple):
    """A line of the listing."""

    place: Place
    text: str


@dataclass(frozen=True)
class Trace:
    """A recorded run. The first step is the start, and the last is the ending."""

    name: str
    listing: list[list[Line]]
    """A whole program, or each of the functions that ran."""
    steps: list[Step]
    outcome: Outcome
    prints_answer: bool
    """Whether its answer is what it prints, and not what it returns."""
    is_cut: bool
    """Whether the run had more steps than were recorded."""
    shape: Shape | None
    """The size of the input's grid. None if there is no grid, or if there are several sizes."""
    margin: int
    frontiers: list[FrontierKind]
    panels: list[Panel]
    constants: frozenset[str]
    """The variables that keep their first value."""
    is_board_marked: bool
    """Whether the program marks visited cells by overwriting the grid."""

    @property
    def answer(self) -> tuple[bool, str]:
        """Whether the answer was printed, and all of it on one line."""
        outcome = self.outcome
        printed = " / ".join(line.strip() for line in outcome.printed.strip().splitlines())
        if self.prints_answer or outcome.ending == "exited" or (printed and outcome.returned is None):
            return True, printed
        # The runner cuts a long text. It keeps the whole value, unless that is one that JSON cannot carry.
        is_lost = isinstance(outcome.returned, str) and not outcome.returned_text.startswith(("'", '"'))
        is_whole = len(outcome.returned_text) < LONGEST_RETURNED_TEXT or is_lost
        return False, outcome.returned_text if is_whole else repr(outcome.returned)

    @property
    def has_failed(self) -> bool:
        return self.outcome.ending != "finished"

    def state(self, step: int) -> State:
        """What is on screen after this step."""
        state = State()
        for earlier in self.steps[: step + 1]:
            for edit in earlier.edits:
                state.apply(edit)
        return state
