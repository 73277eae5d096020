"""Play the recorder's log onto the screen, once the roles are known."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from gridlib.grids.grid import Cell
from gridlib.running.programs import Place
from gridlib.tracing.events import Call, Print, Reach, Return, Visit
from gridlib.tracing.focus import Attention, Focus
from gridlib.tracing.history import Run
from gridlib.tracing.memory import Memory, Record, Scope, text_of
from gridlib.tracing.panels import Panels
from gridlib.tracing.roles import Roles
from gridlib.tracing.screen import Screen, key_of
from gridlib.tracing.source import Source
from gridlib.tracing.variable_panel import VariablePanel

OUTER_CALLS = 3
MOST_PRINTED_PIECES = 2000


@dataclass
class Frame:
    """One running call."""

    scope: Scope
    attention: Attention
    cell: Cell | None = None
    """The cell that it was called on, if its function calls itself on cells."""
    has_begun: bool = False


class Director:
    """Follows the calls, and makes a step of each line."""

    def __init__(self, run: Run, roles: Roles, source: Source) -> None:
        self.run, self.start, self.source = run, roles.board.start, source
        self.memory, self.screen = Memory(), Screen()
        self.panels = Panels(run, roles, self.screen)
        self.variables = VariablePanel(source, self.memory, self.screen, self.panels.drawn)
        self.focus = Focus(roles, source, self.memory, self.screen)
        self.frames: list[Frame] = []
        self.open_calls: Counter[int] = Counter()
        self.searches = 0
        self.has_other_frame = False
        """Whether a call has begun or ended since the last step."""
        self.taking: set[int] = set()
        """The containers that this step takes an entry from."""

    def play(self, records: list[Record]) -> Place | None:
        """Make all steps but the ending. Return the line that was running at the end, if that is known."""
        if start := self.start:
            self.screen.put("panels", 0, (None, len(start), len(start[0])))
            cells = {
                key_of((at, column)): value
                for at, row in enumerate(start)
                for column, value in enumerate(row)
            }
            self.screen.fill("cells 0", cells)
        self.screen.end_step(None)
        for time, record in enumerate(records):
            if record[0] == "line":
                self._step(time, record)
            elif record[0] == "call":
                self._call(time, record)
            elif record[0] in ("return", "leave"):
                self._return(time, record)
        self.screen.guard = None  # It refers back to the screen, and would keep every history in memory.
        return (self.frames[-1].scope.file, records[-1][1]) if records and records[-1][0] == "next" else None

    def _call(self, time: int, record: Record) -> None:
        scope = self.run.scopes[record[3]]
        frame = Frame(scope, self.frames[-1].attention.inner() if self.frames else Attention())
        self.frames.append(frame)
        self.open_calls[scope.number] += 1
        self.has_other_frame = True
        if (stack := self.panels.stacks.get(scope.number)) and (cell := stack.push_call()):
            frame.cell, frame.attention = cell, Attention(cell, is_taken=True).inner()
        if scope.is_plain_function:
            self.screen.events.append(Call(scope.function, frame.cell))
            self._step(time, record)
        else:
            self._apply(time, record[2])
            self.taking.clear()

    def _return(self, time: int, record: Record) -> None:
        scope, cell = self.frames[-1].scope, self.frames[-1].cell
        if record[0] == "return":
            self._step(time, record)
            if scope.is_plain_function:
                value = None if record[3] is None else text_of(record[3])
                self.screen.steps[-1].events.append(Return(scope.function, cell, value))
        if stack := self.panels.stacks.get(scope.number):
            stack.pop_call()
        self.frames.pop()
        self.open_calls[scope.number] -= 1
        if scope.is_plain_function and not self.open_calls[scope.number]:
            self.panels.close(scope.number)
        self.has_other_frame = True

    def _step(self, time: int, record: Record) -> None:
        frame, screen = self.frames[-1], self.screen
        attention, place = frame.attention, (frame.scope.file, record[1])
        attention.enter(record[1])
        if record[2]:
            self._apply(time, record[2])
        if self.panels.has_news(place) or (frame.cell and not frame.has_begun):
            self._draw_search(time, place)
        self.taking.clear()
        if self.has_other_frame:
            frames, self.has_other_frame = self.frames[:OUTER_CALLS] + self.frames[-OUTER_CALLS:], False
            self.variables.draw([each.scope for each in frames], place)
        elif self.variables.names or self.variables.entries:
            self.variables.draw(None, place)
        self.focus.draw(attention, frame.scope.number, place)
        screen.end_step(place)

    def _draw_search(self, time: int, place: Place) -> None:
        frame, screen, attention = self.frames[-1], self.screen, self.frames[-1].attention
        # The first call of a recursive search has a current cell, but no search is under way yet.
        is_searching = attention.is_taken and not (
            frame.cell and self.open_calls[frame.scope.number] == 1 and not frame.has_begun
        )
        was_idle = not is_searching and not any(queue.waiting for queue in self.panels.queues)
        joined, taken = self.panels.draw(time, place, self.taking, is_searching=is_searching)
        if taken:
            attention.take(taken, self.source.loop_lines(place))
            screen.events.append(Visit(taken))
        if joined:
            self.searches += was_idle
            screen.events.append(Reach(joined, self.searches))
        if frame.cell and not frame.has_begun and frame.cell in screen.last_marked:
            # Many recursive searches are called on every neighbour. A call counts once its cell is marked.
            self.searches += not is_searching
            frame.has_begun, screen.last_marked = True, []
            screen.events += [Reach([frame.cell], self.searches), Visit(frame.cell)]

    def _apply(self, time: int, changes: list[list[Any]]) -> None:
        """Make a record's changes, and tell the panels."""
        memory, panels, forgotten = self.memory, self.panels, []
        for change in changes:
            kind = change[0]
            if kind == "read" or kind == "write":
                self.focus.note(change)
            elif kind == "set" or kind == "bind" or kind == "unset":
                memory.apply(change)
                variable = change[1], change[2]
                self.variables.names.append(change[2])
                # The board outlasts its call, until the next case takes its place.
                if kind == "bind" or (
                    variable in panels.owners and (kind == "set" or variable != panels.board.home)
                ):
                    panels.bind(variable, memory.variables[change[1]].get(change[2]), time)
            elif kind == "take":
                self.taking.add(change[1])
            elif kind == "print":
                self._print(change[1])
            elif kind == "forget":
                forgotten.append(memory.containers[change[1]])
            elif kind == "new":
                memory.apply(change)
            else:
                old, container = memory.apply(change), memory.containers[change[1]]
                panels.change(container, change, old)
                self.variables.note(container, change, old)
        for container in forgotten:
            panels.forget(container)

    def _print(self, text: str) -> None:
        pieces = len(self.screen.lists["printed"])
        self.screen.splice("printed", pieces, 0, [text] * (pieces < MOST_PRINTED_PIECES))
        self.screen.events.append(Print(text))
