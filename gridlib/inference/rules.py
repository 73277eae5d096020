"""What holds in every sample, and has no place in a `Format`. Together these make a problem's guarantee."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from gridlib.grids.case import ListOf, Position
from gridlib.inference.cells import MOST_KINDS, PLAIN, tally
from gridlib.inference.layouts import Reading
from gridlib.inference.parameters import parts_of

EXPRESSIONS = {
    "first-corner": "grid[0][0] == {value!r}",
    "both-corners": "grid[0][0] == grid[-1][-1] == {value!r}",
    "sparse": "sum(cell != {value!r} for row in grid for cell in row) <= {most}",
    "some-cells": "any(map(any, grid))",
    "ordered": "{name} <= {other}",
    "within-side": "{name} <= max(len(grid), len(grid[0]))",
    "highest": "max(map(max, grid)) <= {name}",
    "within-count": "{name} <= sum(row.count({value!r}) for row in grid)",
    "boxes": "all(one[0] <= other[0] and one[1] <= other[1] for one, other in {name})",
    "rising": "all(one[0] < other[0] for one, other in zip({name}, {name}[1:]))",
}
"""Each kind of rule in Python. The same text is run here, and is written to a problem's file."""


@dataclass(frozen=True)
class Rule:
    kind: str
    values: Mapping[str, Any]

    @property
    def expression(self) -> str:
        return EXPRESSIONS[self.kind].format(**self.values)


@dataclass(frozen=True)
class Guarantee:
    """Rules, as a function that a `Problem` takes."""

    names: tuple[str, ...]
    """Of the grid and the parameters."""
    rules: tuple[Rule, ...]
    caution: Callable[..., bool] | None = None
    """What else the tests keep to, though no report claims that a legal input must."""

    def __call__(self, *arguments: Any) -> bool:
        is_kept = all(_function(self.names, rule.expression)(*arguments) for rule in self.rules)
        return is_kept and (self.caution is None or self.caution(*arguments))


@lru_cache(maxsize=256)
def _function(names: tuple[str, ...], expression: str) -> Callable[..., bool]:
    # The names are our own, and a sample's values get here only as the repr of a number or a character.
    function: Callable[..., bool] = eval(f"lambda {', '.join(names)}: {expression}", {})
    return function


def guarantee(reading: Reading, rules: Sequence[Rule]) -> Guarantee | None:
    return Guarantee(("grid", *reading.format.parameters), tuple(rules)) if rules else None


def _always(reading: Reading, rule: Rule) -> bool:
    holds = guarantee(reading, [rule])
    return holds is not None and all(holds(*reading.format.plain_arguments(case)) for case in reading.cases)


def about_parameters(reading: Reading) -> list[Rule]:
    """How numbers are bound to each other and to the grid."""
    return [rule for rule in _about_parameters(reading) if _always(reading, rule)]


def _about_parameters(reading: Reading) -> Iterator[Rule]:
    format, cases = reading.format, reading.cases
    numbers = {name: one for name, one in format.parameters.items() if isinstance(one, range)}
    for name, other in (pair for line in format.lines for pair in pairwise(line)):
        if name in numbers and other in numbers and len(cases) > 1:
            yield Rule("ordered", {"name": name, "other": other})
    if "cells" in format.words:
        yield Rule("some-cells", {})
    tallies = list(map(tally, cases))
    for name, values in numbers.items():
        given = [case.parameters[name] for case in cases]
        # A number that reaches a count in one sample, and never passes it, may choose among those cells.
        reached = [
            value for number, one in zip(given, tallies, strict=True) for value in one if one[value] == number
        ]
        chosen = [Rule("within-count", {"name": name, "value": value}) for value in reached]
        chosen = [rule for rule in chosen if _always(reading, rule)]
        if chosen and len(set(given)) > 1 and len(sum(tallies, Counter[Any]())) <= MOST_KINDS:
            yield chosen[0]
        if not format.symbols and given == [max(one) for one in tallies] and min(given) > 1:
            yield Rule("highest", {"name": name})
        elif values[0] > 0 and "side" in format.words:
            yield Rule("within-side", {"name": name})
    for name, one in format.parameters.items():
        if isinstance(one, ListOf) and list(map(type, one.parts)) == [Position, Position]:
            yield Rule("boxes", {"name": name})
        is_timed = isinstance(one, ListOf) and len(one.parts) > 1 and isinstance(one.parts[0], range)
        if is_timed and sum(len(case.parameters[name][1:]) for case in cases) > 3:
            yield Rule("rising", {"name": name})


def can_mirror(reading: Reading) -> bool:
    """Whether a mirror image is the same question. It is not if words may name directions."""
    return all(isinstance(part, range | Position) for part in parts_of(reading.format))


def about_corners(reading: Reading) -> list[Rule]:
    """That a search can start, and perhaps end, in a corner, unless a position says where it starts."""
    format, value = reading.format, reading.cases[0].grid[0][0]
    has_start = any(isinstance(one, Position) for one in format.parameters.values())
    if has_start or format.border is not None or len(sum(map(tally, reading.cases), Counter[Any]())) > 3:
        return []
    kinds = ["both-corners"] if "grid" in format.words else []
    if value in PLAIN or len(reading.cases) > 1:  # Otherwise one cell is too little to go by.
        kinds.append("first-corner")
    return [rule for kind in kinds if _always(reading, rule := Rule(kind, {"value": value}))][:1]


def about_crowding(reading: Reading) -> list[Rule]:
    """That a grid is no fuller than the samples, as when every choice is tried for each thing in it."""
    tallies = list(map(tally, reading.cases))
    total = sum(tallies, Counter[Any]())
    [(value, count)] = total.most_common(1)
    most = max(one.total() - one[value] for one in tallies)
    return [Rule("sparse", {"value": value, "most": most})] if 2 * count > total.total() and most else []
