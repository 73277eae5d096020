"""How a problem's input is written down, and which values it may hold."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from gridlib.grids.case import Case, ListOf, Parameter, Part, Position, Value, map_parts, parts_in
from gridlib.grids.grid import Array, GridError, GridLike, as_integers, first_fault
from gridlib.language import _

SIZES = ("rows", "columns", "side")
USUAL_LAYOUT = "rows columns / grid"
_LENGTH = re.compile(r"len\((\w+)\)")
_CALL = re.compile(r"(\w+(?:\.\w+)?)\(([\w, ]+)\)")

ANY_COUNT = range(2**31 - 1)
"""The longest range whose length a browser's 32-bit Python can take."""


@dataclass(frozen=True, eq=False)
class Format:
    """The form of a problem's input. Reading, writing, test cases, shrinking and painting all follow from it.

    Args:
        highest: The largest number that a cell may hold, or None for no limit.
        separator: What the judge puts between the cells of a row: a space, or nothing.
        zero_border: Whether the outermost cells must be 0. It is short for `border=0`.
        lowest: The smallest number that a cell may hold.
        symbols: The characters that a cell may hold in place of numbers, the plainest first.
        border: The value that the outermost cells must hold.
        counts: How many cells hold a value, as a number or a range: `{"S": 1}`.
        layout: What stands on each line, with "/" between the lines. The words are `rows`, `columns`,
            `side` (of a square), `grid`, `cells` (the position of each 1), a parameter, and `len(NAME)`.
        parameters: For each name, a `Position`, a `ListOf`, or the range, string or list of its values.
        origin: The number that the judge gives to the first row and column.
        column_first: Whether the judge writes a position's column before its row.
        most_cases: How many cases one input may hold. If it is above 1, the input starts with their number.
        last_line: The line that follows the last case, such as "0 0", in place of their number.
        call: The function that the judge calls in place of giving standard input, such as "solution(maps)".

    Raises:
        GridError: If the layout or the call does not fit the parameters.

    Example:
        >>> maze = Format(symbols=".#", separator="", layout="side k / grid", parameters={"k": range(9)})
        >>> maze.write([Case([[".", "#"], [".", "."]], {"k": 3})])
        '2 3\\n.#\\n..\\n'
    """

    highest: int | None = 1
    separator: str = " "
    zero_border: bool = False
    _keywords: KW_ONLY
    lowest: int = 0
    symbols: str = ""
    border: Value | None = None
    counts: Mapping[Any, int | range] = field(default_factory=dict)
    layout: str = USUAL_LAYOUT
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    origin: int = 0
    column_first: bool = False
    most_cases: int = 1
    last_line: str | None = None
    call: str = ""

    def __post_init__(self) -> None:
        if self.zero_border:
            object.__setattr__(self, "border", 0)
        if fault := self._fault():
            raise GridError(fault)

    @cached_property
    def lines(self) -> list[list[str]]:
        """The words of each line of the layout."""
        return [line.split() for line in re.split("[/\n]", self.layout) if line.split()]

    @cached_property
    def words(self) -> list[str]:
        """All that a program is given. In a call, the one unknown name stands for the grid."""
        if match := _CALL.fullmatch(self.call):
            names = match[2].replace(",", " ").split()
            return [name if name in SIZES or name in self.parameters else "grid" for name in names]
        return [word for line in self.lines for word in line]

    @property
    def entry(self) -> str:
        """The name of what the judge calls, if it calls anything."""
        return self.call.partition("(")[0]

    @property
    def is_square(self) -> bool:
        return "side" in self.words or (bool(self.call) and "side" in self.lines[0])

    @property
    def is_one_grid(self) -> bool:
        """Whether a grid of numbers is all that there is to read."""
        return self.words == ["rows", "columns", "grid"] and self.most_cases == 1 and not self.symbols

    @property
    def values(self) -> range | str | None:
        """What a cell may hold, or None if numbers have no upper limit."""
        if "grid" not in self.words:
            return range(1 + ("cells" in self.words))
        return self.symbols or (None if self.highest is None else range(self.lowest, self.highest + 1))

    def checked(self, grid: GridLike) -> Array:
        """A grid of numbers as an array of integers, if it fits. An integer array comes back uncopied.

        >>> Format().checked([[0, 2]])
        Traceback (most recent call last):
        gridlib.grids.grid.CellError: cell (0, 1) is 2, but a cell must be 0 or 1
        """
        array = as_integers(grid)
        if array.size == 0:
            return array
        low, high = self.lowest, self.highest
        may_be_low = array.dtype.kind == "i" or low > 0
        if (may_be_low and array.min() < low) or (high is not None and array.max() > high):
            faults = (array < low) | (high is not None and array > high)
            if high is None:
                rule = _("cell {cell} is {value}, but a cell must be {low} or more")
            elif high == low + 1:
                rule = _("cell {cell} is {value}, but a cell must be {low} or {high}")
            else:
                rule = _("cell {cell} is {value}, but a cell must be from {low} to {high}")
            raise first_fault(array, faults, rule, low=low, high=high)
        border = self.border
        if border is not None and ((array[[0, -1]] != border).any() or (array[:, [0, -1]] != border).any()):
            faults = array != border
            faults[1:-1, 1:-1] = False
            rule = _("cell {cell} is {value}, but the outermost cells must be {rim}: add a border of {rim}")
            raise first_fault(array, faults, rule, rim=border)
        return array

    def write(self, cases: Sequence[Case]) -> str:
        r"""An input as the judge gives it to a program. The arguments of a call are written one to a line.

        >>> Format(separator="", most_cases=9).write([Case([[1, 0]]), Case([[1]])])
        '2\n1 2\n10\n1 1\n1\n'
        """
        if self.call:
            return "".join(f"{_json(value)}\n" for case in cases for value in self.arguments(case))
        text = "".join(self._write_line(line, case) for case in cases for line in self.lines)
        if self.last_line is not None:
            return f"{text}{self.last_line}\n" if self.last_line else text
        return f"{len(cases)}\n{text}" if self.most_cases > 1 else text

    def arguments(self, case: Case) -> tuple[Any, ...]:
        """What a learner's function gets: what the judge's call has, or else the grid and the parameters."""
        if not self.call:
            return self.plain_arguments(case)
        given = _sizes(case) | {
            name: map_parts(parameter, case.parameters[name], self._as_given)
            for name, parameter in self.parameters.items()
        }
        given["grid"] = case.grid if self.separator else ["".join(map(str, row)) for row in case.grid]
        return tuple(given[word] for word in self.words)

    def plain_arguments(self, case: Case) -> tuple[Any, ...]:
        """What the plain solution gets: the grid, then the parameters in the order of their declaration."""
        return case.grid, *(case.parameters[name] for name in self.parameters)

    def write_answer(self, answer: Any) -> str:
        r"""An answer as the judge expects it: a number or a word, one of them a line, or rows of cells.

        >>> Format().write_answer((3, 5)), Format(separator="").write_answer([[3, 0], [0, 3]])
        ('3\n5\n', '30\n03\n')
        """
        if self.call:
            return f"{_json(answer)}\n"
        if isinstance(answer, np.ndarray):
            if (
                answer.ndim == 2
                and answer.size
                and answer.dtype.kind in "iu"
                and 0 <= answer.min() <= answer.max() <= 9
            ):
                return self._write_digits(answer)
            answer = answer.tolist()
        rows = answer if isinstance(answer, list | tuple) else [answer]
        return "".join(
            f"{self.separator.join(map(str, row)) if isinstance(row, list | tuple) else row}\n"
            for row in rows
        )

    def _write_digits(self, grid: Array) -> str:
        """Single digits sit at fixed places in a row, so they can be stamped into a blank one."""
        blank_row = self.separator.join("0" * grid.shape[1]) + "\n"
        text = np.tile(np.frombuffer(blank_row.encode(), np.uint8), (len(grid), 1))
        text[:, : -1 : 1 + len(self.separator)] += grid.astype(np.uint8, copy=False)
        return str(text.data, "ascii")

    def _write_line(self, words: list[str], case: Case) -> str:
        text = " ".join(filter(None, (self._write_word(word, case) for word in words)))
        return text and f"{text}\n"

    def _write_word(self, word: str, case: Case) -> str:
        if word == "grid":
            return "\n".join(self.separator.join(map(str, row)) for row in case.grid)
        if word in SIZES:
            return str(_sizes(case)[word])
        name = counted(word) or word
        parameter = self.declared(name)
        if name == "cells":
            value = [(r, c) for r, row in enumerate(case.grid) for c, cell in enumerate(row) if cell]
        else:
            value = case.parameters[name]
        if name != word:
            return str(len(value))
        if isinstance(parameter, ListOf):
            return parameter.separator.join(self._write_parts(parts_in(parameter, [item])) for item in value)
        return self._write_parts([(parameter, value)])

    def _write_parts(self, parts: list[tuple[Part, Any]]) -> str:
        given = (self._as_given(*pair) for pair in parts)
        return " ".join(" ".join(map(str, one)) if isinstance(one, list) else str(one) for one in given)

    def _as_given(self, part: Part, value: Any) -> Any:
        if not isinstance(part, Position):
            return value
        return [index + self.origin for index in (value[::-1] if self.column_first else value)]

    def declared(self, name: str) -> Parameter:
        """The declaration of a parameter, or of the list `cells`."""
        return ListOf(Position(), count=ANY_COUNT) if name == "cells" else self.parameters[name]

    def _fault(self) -> str | None:
        """What makes the declaration unusable, if anything does."""
        words = self.words
        if self.call and not (
            _CALL.fullmatch(self.call) and words.count("grid") == 1 and self.most_cases == 1
        ):
            return _(
                'call must be like "solution(maps, k)": one name for one grid, and the parameters\' names'
            )
        for name, parameter in self.parameters.items():
            parts = parameter.parts if isinstance(parameter, ListOf) else [parameter]
            if not all(isinstance(part, Position) or (isinstance(part, Sequence) and part) for part in parts):
                return _(
                    "the parameter {name} must be a range, a string, a list, a Position or a ListOf"
                ).format(name=name)
        lists = [name for name in words if name == "cells" or isinstance(self.parameters.get(name), ListOf)]
        lengths = {} if self.call else {f"len({name})": name for name in lists}
        known = [*SIZES, "grid", "cells", *self.parameters, *lengths]
        if unknown := [word for word in words if word not in known]:
            return _("the layout has the word {word}, but it may only have these: {known}").format(
                word=unknown[0], known=", ".join(known)
            )
        sizes = [] if self.call else ["side"] if "side" in words else ["rows", "columns"]
        if missing := [word for word in [*sizes, *self.parameters, *lengths] if word not in words]:
            return _("the layout or the call must say where {word} is given").format(word=missing[0])
        for first, then in [*lengths.items(), *((size, "grid") for size in sizes if "grid" in words)]:
            if words.index(first) > words.index(then):
                return _("in the layout, {first} must come before {then}").format(first=first, then=then)
        if "grid" in words and not self.call and ["grid"] not in self.lines:
            return _("in the layout, grid must have a line to itself")
        if self.last_line is not None and self.most_cases == 1:
            return _("last_line needs most_cases, which says how many cases an input may hold")
        if any(symbol.isspace() for symbol in self.symbols):
            return _('symbols must be written with nothing between them, such as ".#"')
        positions = [part for part in self.parameters.values() if isinstance(part, Position)]
        for value in [self.border, *self.counts, *(position.on for position in positions)]:
            values: Sequence[Value] = self.values or range(self.lowest, 2**62)
            if value is not None and (type(value) is not type(values[0]) or value not in values):
                return _("the format names the value {value!r}, which no cell may hold").format(value=value)
        return None


def counted(word: str) -> str | None:
    """The list whose length a word of a layout stands for."""
    match = _LENGTH.fullmatch(word)
    return match[1] if match else None


def _sizes(case: Case) -> dict[str, Any]:
    rows, columns = case.shape
    return {"rows": rows, "columns": columns, "side": rows}


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=lambda array: array.tolist())
