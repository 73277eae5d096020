"""A case is a grid with its parameters. An input holds one case or several."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Value = int | str
"""What a cell holds: a number, or a symbol of one character."""


@dataclass(frozen=True)
class Case:
    """One question that a program must answer."""

    grid: list[list[Any]]
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.grid), len(self.grid[0]) if self.grid else 0

    @property
    def outermost(self) -> set[Value]:
        """The values in the first and the last row and column."""
        return {*self.grid[0], *self.grid[-1], *(row[end] for row in self.grid for end in (0, -1))}


Input = tuple[Case, ...]


@dataclass(frozen=True)
class Position:
    """A parameter that names a cell. A solution gets it as `(row, column)`, counted from 0.

    Args:
        on: The value that the cell must hold, or None for any cell.
    """

    on: Value | None = None


Part = Sequence[Value] | Position
"""One number or word, chosen from a range, a string or a list; or one position."""


class ListOf:
    """A parameter that is a list. An item with several parts reaches a solution as a tuple.

    Args:
        *parts: What one item holds. Each part is a `Position`, or the range, string or list of its values.
        count: How many items there may be.
        separator: What the judge writes between two items.
    """

    def __init__(self, *parts: Part, count: range, separator: str = "\n") -> None:
        self.parts, self.count, self.separator = parts, count, separator

    def item(self, values: Sequence[Any]) -> Any:
        return values[0] if len(self.parts) == 1 else tuple(values)

    def parts_of(self, item: Any) -> Iterator[tuple[Part, Any]]:
        return zip(self.parts, [item] if len(self.parts) == 1 else item, strict=True)


Parameter = Part | ListOf


def parts_in(parameter: Parameter, value: Any) -> list[tuple[Part, Any]]:
    """Each number, word and position in a parameter's value, with its declaration."""
    if isinstance(parameter, ListOf):
        return [pair for item in value for pair in parameter.parts_of(item)]
    return [(parameter, value)]


def map_parts(parameter: Parameter, value: Any, change: Callable[[Part, Any], Any]) -> Any:
    """The value with each of its parts changed.

    >>> map_parts(ListOf(Position(), "LR", count=range(9)), [((0, 1), "L")], lambda part, value: value[::-1])
    [((1, 0), 'L')]
    """
    if isinstance(parameter, ListOf):
        return [parameter.item([change(*pair) for pair in parameter.parts_of(item)]) for item in value]
    return change(parameter, value)
