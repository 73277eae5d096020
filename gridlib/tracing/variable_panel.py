"""Keep the variables on screen equal to the program's, apart from those that are drawn."""

from typing import Any

from gridlib.running.programs import Place
from gridlib.tracing.events import Assign, Count, Gain
from gridlib.tracing.memory import Absent, Container, Memory, Scope, text_of
from gridlib.tracing.screen import Screen
from gridlib.tracing.source import Source


class VariablePanel:
    """Draws the running call's variables, the globals that it uses, and its callers' counters."""

    def __init__(self, source: Source, memory: Memory, screen: Screen, drawn: set[int]) -> None:
        self.source, self.memory, self.screen, self.drawn = source, memory, screen, drawn
        self.counters = [name for name in dict.fromkeys(source.counters.values()) if name.isidentifier()]
        self.scopes: list[Scope] = []
        """The scopes in view, with the running call's last."""
        self.names: list[str] = []
        """The variables that this step has set."""
        self.entries: dict[Container, str | None] = {}
        """The containers that this step has changed, each with its new entry if that was all."""

    def note(self, container: Container, change: list[Any], old: Any) -> None:
        """A container has had this change, which replaced `old`."""
        if container.number not in self.drawn:
            self.entries[container] = None if container in self.entries else _entry(container, change, old)

    def draw(self, scopes: list[Scope] | None, place: Place) -> None:
        """Bring the screen up to date. `scopes` are given after a call has begun or ended."""
        screen, names = self.screen, self.names
        texts = screen.parts["variables"]
        if scopes:
            self.scopes = scopes
            screen.fill("variables", {name: self._text(value) for name, value in self._visible().items()})
        for name in () if scopes else names:
            value = self.memory.lookup(self.scopes[-1].number, name, Absent)
            screen.put("variables", name, str(value) if type(value) is int else self._text(value))
        for name, value in self._visible().items() if self.entries else ():
            if type(value) is Container and value in self.entries:
                screen.put("variables", name, self._text(value))
                entry = self.entries[value]
                if not any(type(event) in (Count, Gain) for event in screen.events):
                    screen.events.append(Gain(name, entry) if entry else Count(name, texts[name]))
        if names:
            assigned, counter = self.source.assigned.get(place, ()), self.source.counters.get(place, "")
            if counter in texts and counter in names:
                screen.events.append(Count(counter, texts[counter]))
            elif values := [(name, texts[name]) for name in names if name in assigned and name in texts]:
                screen.events.append(Assign(values))
        names.clear()
        self.entries.clear()

    def _visible(self) -> dict[str, Any]:
        scope, variables = self.scopes[-1], self.memory.variables
        if scope.function == "<module>":
            return variables[0]
        callers = [variables[0], *(variables[each.number] for each in self.scopes)]
        visible = {name: values[name] for name in self.counters for values in callers if name in values}
        visible |= {
            name: value for name, value in variables[0].items() if name.split(".")[0] in scope.globals
        }
        return visible | variables[scope.number]

    def _text(self, value: Any) -> str | None:
        if type(value) is Container:
            return None if value.number in self.drawn else repr(value)
        return None if value is Absent else text_of(value)


def _entry(container: Container, change: list[Any], old: Any) -> str | None:
    """The text of the new entry, if the change adds just one."""
    if change[0] == "splice":
        return text_of(change[4][0]) if len(change[4]) == 1 and not old else None
    if old is not Absent:
        return None
    key = text_of(change[2][0])
    return key if container.kind == "set" else f"{key}: {text_of(change[3])}"
