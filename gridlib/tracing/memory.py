"""The program's containers, rebuilt from the recorder's log and read as cells."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from gridlib.grids.grid import Cell
from gridlib.tracing.source import Source

Event = list[Any]
Write = tuple[Cell, Any, Any]
"""A cell, its old value and its new one. None stands for no value."""

LONGEST_TEXT = 80


@dataclass(frozen=True)
class Reference:
    """A variable's value, when that is a container."""

    number: int


class Opaque(str):
    """A value of which only a description is known."""


def read_log(log: str) -> list[Event]:
    """The recorder's events. The last line may have been cut short by a kill."""
    return [event for line in log.split("\n")[:-1] for event in json.loads(line, object_hook=_decoded)]


def _decoded(value: dict[str, Any]) -> Any:
    if "tuple" in value:
        return tuple(value["tuple"])
    return Reference(value["container"]) if "container" in value else Opaque(value["text"])


def cell_value(value: Any) -> int | str:
    """What a cell holds, as a number where it means one.

    >>> cell_value(True), cell_value("7"), cell_value("#")
    (1, 7, '#')
    """
    if isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else str(value)


def text_of(value: Any) -> str:
    return value if isinstance(value, Opaque) else shortened(repr(value))


def shortened(text: str, most: int = LONGEST_TEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


class Holder:
    """One list, set or dictionary."""

    def __init__(self, kind: str, source: Source, shape: tuple[int, int]) -> None:
        self.kind, self.source, self.shape = kind, source, shape
        self.items: Any = [] if kind == "list" else {}

    @property
    def lists_cells(self) -> bool:
        """Whether it is a list such as `[(0, 1), (2, 2)]`."""
        return self.kind == "list" and bool(self.items) and isinstance(self.items[0], tuple)

    def apply(self, change: list[Any]) -> list[Write]:
        """Make one of the recorder's changes, and return what it did to cells."""
        if change[0] == "splice":
            _, _, start, gone, items = change
            old = self.items[start : start + gone]
            self.items[start : start + gone] = items
            if gone and gone != len(items):
                return []
            pairs = enumerate(zip_longest(old, items), start)
            return [write for index, (was, item) in pairs for write in self._writes(index, was, item)]
        key = change[2] if "[" not in repr(change[2]) else repr(change[2])  # A frozenset arrives as a list.
        was = self.items.get(key)
        if change[0] == "put":
            self.items[key] = change[3]
        else:
            self.items.pop(key, None)
        cell = self.cell_of(key) if self.kind == "set" or isinstance(key, tuple) else None
        return [(cell, was, self.items.get(key))] if cell else []

    def cell_of(self, item: Any) -> Cell | None:
        """The cell that an item of a queue or a set stands for, if any."""
        if type(item) is int and self.source.is_flat and 0 <= item < self.shape[0] * self.shape[1]:
            return divmod(item, self.shape[1])
        return pair_cell(item, self.source)

    def text(self) -> str:
        if self.kind == "list":
            return shortened(repr(self.items[:30]))
        if self.kind == "dict":
            return shortened(repr(dict(islice(self.items.items(), 30))))
        return shortened("{" + ", ".join(map(repr, islice(self.items, 30))) + "}") if self.items else "set()"

    def _writes(self, index: int, was: Any, item: Any) -> Iterator[Write]:
        rows, columns = self.shape
        is_flat = len(self.items) == rows * columns
        if isinstance(item, tuple) and (cell := self.cell_of(item)) and was is None:
            yield cell, None, True
        elif isinstance(item, list | tuple | str) and not isinstance(item, Opaque):
            old = was if isinstance(was, list | tuple | str) else ()
            for column, (before, after) in enumerate(zip_longest(old, item)):
                if before != after:
                    yield (index, column), before, after
        elif is_flat:
            yield divmod(index, columns), was, item


def pair_cell(item: Any, source: Source) -> Cell | None:
    """The cell in a pair, or in a tuple that carries more, written the program's way round."""
    if not isinstance(item, tuple | list) or not 2 <= len(item) <= 5:
        return None
    row, column = (item[position] for position in source.order(len(item)))
    if type(row) is int and type(column) is int:
        return row, column
    return next(filter(None, (pair_cell(part, source) for part in item)), None)
