"""Turn the recorder's events into steps on the screen."""

from dataclasses import dataclass, field
from typing import Any

from gridlib.grids.grid import Cell
from gridlib.tracing.layers import Layers
from gridlib.tracing.memory import Event, Reference, pair_cell, shortened, text_of
from gridlib.tracing.roles import Roles, cell_of_call
from gridlib.tracing.screen import Screen
from gridlib.tracing.source import Place, Pointer, Source

EVERY_LINE = range(10**9)
OUTER_CALLS = 3
MOST_PRINTED_PIECES = 2000


@dataclass
class Call:
    """One running call. It keeps its cells in focus while it stays in the loop that set them."""

    file: str
    function: str
    focus: dict[str, tuple[Cell, range]]
    is_on_stack: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    references: dict[str, int] = field(default_factory=dict)


class Director:
    """Follows calls, variables and the cells in focus. `Layers` follows the containers."""

    def __init__(self, screen: Screen, source: Source, roles: Roles, listed: dict[Place, int]) -> None:
        self.screen, self.source, self.roles, self.listed = screen, source, roles, listed
        self.layers = Layers(screen, source, roles)
        self.calls: list[Call] = []
        self.has_returned = False
        self.next_line = -1

    def play(self, events: list[Event]) -> None:
        for index, event in enumerate(events):
            if event[0] == "line":
                self._step(index, event)
            elif event[0] == "call":
                self._call(index, event)
            elif event[0] == "return":
                self._return()
            elif event[0] == "next":
                self.next_line = self.listed.get((self.calls[-1].file, event[1]), -1)

    def _call(self, index: int, event: Event) -> None:
        outer = self.calls[-1].focus if self.calls else {}
        call = Call(event[3], event[4], {part: (cell, EVERY_LINE) for part, (cell, _) in outer.items()})
        self.calls.append(call)
        self.has_returned = True
        is_search = call.function in self.source.recursive and not self.roles.frontiers
        if is_search and (cell := cell_of_call(event, self.source)):
            depth = len(self.screen.state["frontier"])
            call.is_on_stack, call.focus = True, {"current": (cell, EVERY_LINE)}
            self.screen.put("names", "frontier", ["call stack", call.function])
            self.screen.put("frontier", depth, [str(cell), *cell])
            self.screen.words.append(f"{call.function} is called on {cell}.")
        self._step(index, event)

    def _return(self) -> None:
        call = self.calls.pop()
        self.has_returned = True
        if call.is_on_stack:
            self.screen.put("frontier", len(self.screen.state["frontier"]) - 1, None)
            self.screen.words.append(f"The call on {call.focus['current'][0]} returns.")
            self.screen.end_step(self.screen.steps[-1].line)

    def _step(self, index: int, event: Event) -> None:
        call, screen = self.calls[-1], self.screen
        place = call.file, event[1]
        for part in [part for part, (_, lines) in call.focus.items() if event[1] not in lines]:
            del call.focus[part]
        for change in event[2]:
            if change[0] == "variable":
                self._assign(index, call, place, change[1], change[2])
            elif change[0] == "print":
                self._print(change[1])
            else:
                if taken := self.layers.apply(index, change, is_searching="current" in call.focus):
                    call.focus = {"current": (taken, self.source.loops.get(place, EVERY_LINE))}
                for name in [name for name, number in call.references.items() if number == change[1]]:
                    screen.put("variables", name, self._text(call, name))
        if self.has_returned:
            self.has_returned = False
            screen.put("names", "function", call.function)
            screen.fill(
                "variables", self._outer_counters() | {name: self._text(call, name) for name in call.values}
            )
        if call.is_on_stack and screen.last_marked == call.focus["current"][0]:
            self._begin(screen.last_marked)
        self._focus(call, place)
        if place in self.listed:
            screen.end_step(self.listed[place])

    def _begin(self, cell: Cell) -> None:
        """Many recursive searches are called on every neighbour. A call counts once its cell is marked."""
        self.screen.last_marked = None
        self.screen.enter([cell], is_new_search=len(self.screen.state["frontier"]) == 1)
        self.screen.visit(cell)

    def _assign(self, index: int, call: Call, place: Place, name: str, value: Any) -> None:
        if type(value) is Reference:
            call.references[name] = value.number
            call.values[name] = self.layers.holders[value.number].items
            self.layers.bind(index, (call.function, name), value.number)
        else:
            call.references.pop(name, None)
            call.values[name] = value
        text = self._text(call, name)
        if self.screen.put("variables", name, text) and text and place in self.source.counters:
            self.screen.words.append(f"{name} becomes {text}.")

    def _outer_counters(self) -> dict[str, str | None]:
        """The year or the count so far stays in view while a helper runs."""
        callers = [call for call in self.calls[:OUTER_CALLS] if call.function != self.calls[-1].function]
        names = self.source.counters.values()
        return {name: self._text(call, name) for call in callers for name in names if name in call.values}

    def _text(self, call: Call, name: str) -> str | None:
        number = call.references.get(name)
        return text_of(call.values[name]) if number is None else self.layers.text(number)

    def _print(self, text: str) -> None:
        pieces = len(self.screen.state["printed"])
        if pieces < MOST_PRINTED_PIECES:
            self.screen.put("printed", pieces, text)
        if text.strip() and not self.screen.words:
            self.screen.words.append(f"It prints {shortened(' '.join(text.split()), 40)}")

    def _focus(self, call: Call, place: Place) -> None:
        """The current cell is the one taken from the frontier, or else the one that the loops are at."""
        focus, lines = call.focus, self.source.loops.get(place, EVERY_LINE)
        if "current" not in focus and (scan := self._cell(call, self.source.scans.get(place))):
            if focus.get("scan", (None,))[0] != scan:
                focus.pop("look", None)
            focus["scan"] = scan, lines
        current = focus.get("current") or focus.get("scan")
        for pointer in self.source.pointers.get(place, ()):
            if cell := self._cell(call, pointer):
                focus["look"] = cell, lines
                self.screen.look_at(cell)
                if not current or cell != current[0]:
                    break
        look = focus.get("look")
        current = current or look
        self.screen.put("focus", "current", current and current[0])
        self.screen.put("focus", "look", look[0] if look and current and look[0] != current[0] else None)

    def _cell(self, call: Call, pointer: Pointer | None) -> Cell | None:
        value = pointer and pointer.value(call.values)
        cell = value if pointer and pointer.is_ordered else pair_cell(value, self.source)
        return cell if cell and type(cell[0]) is type(cell[1]) is int else None
