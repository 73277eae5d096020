"""A known mistake, and the signs by which it shows in a program's behaviour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gridlib.problems.patterns import Family

Edit = dict[str, str]
"""A small change to the text of the plain solution: each key is replaced by its value."""


@dataclass(frozen=True)
class AnswersLike:
    """The program answers as the plain solution does after one of these edits."""

    edits: Sequence[Edit]
    order_matters: bool = False
    """Whether the wrong answer depends on the order in which cells are visited."""


@dataclass(frozen=True)
class Raises:
    """The program ends in this Python exception, with this in its message."""

    kind: str
    saying: str = ""


@dataclass(frozen=True)
class HangsWhen:
    """The program never ends on the grids whose right answer passes this test, and ends on the others."""

    answer_is: Callable[[Any], bool]


@dataclass(frozen=True)
class SlowOn:
    """The program is too slow on one family of grids, and far quicker on others of the same size."""

    family: Family
    but_not: Sequence[Family]


@dataclass(frozen=True)
class Explodes:
    """One more row and column multiply the program's time."""


@dataclass(frozen=True)
class PrintsMore:
    """The right answer is there, among other output."""


@dataclass(frozen=True)
class NeedsSquares:
    """The program mixes up the two sizes, which only a square forgives."""


Sign = AnswersLike | Raises | HangsWhen | SlowOn | Explodes | PrintsMore | NeedsSquares


@dataclass(frozen=True)
class Mistake:
    name: str
    explanation: str
    """Two sentences: what goes wrong, and the cure."""
    lesson: str
    section: str
    signs: Sequence[Sign]
    """Any one of these is enough."""
    exposed_by: Sequence[str] = ()
    """Small grids on which it shows. They join the problem's corner cases."""


def named(mistakes: Sequence[Mistake], name: str) -> Mistake:
    """One of a main problem's mistakes, for a sister problem to adapt."""
    return {mistake.name: mistake for mistake in mistakes}[name]
