"""Read a whole input in any format: sizes, parameters, symbols, several cases, or a call's arguments."""

import json
import re
from collections import deque
from typing import Any

from gridlib.grids.case import Case, Input, ListOf, Parameter, Part, Position, Value, map_parts
from gridlib.grids.format import SIZES, Format, counted
from gridlib.grids.grid import MOST_CELLS, GridError, check_size
from gridlib.grids.text import normalised
from gridlib.language import _, ngettext

_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_BETWEEN_ARGUMENTS = re.compile(r"[\s,]*(\w+\s*=\s*)?")


def parse_input(text: str, format: Format, *, most_cells: int = MOST_CELLS) -> Input:
    """The cases in a text. A "/" or a newline ends a line. Whether their values are legal is not checked.

    `most_cells` counts all the cases together, since a short text can ask for many large empty boards.

    >>> format = Format(symbols=".#", layout="columns rows k / grid", parameters={"k": range(9)})
    >>> parse_input("2 1 7/.#", format)
    (Case(grid=[['.', '#']], parameters={'k': 7}),)
    """
    if format.call:
        return (_parse_call(text, format),)
    reader = _Reader(text, format, most_cells)
    cases = []
    if format.last_line is None:
        cases = [reader.case() for _case in range(reader.count() if format.most_cases > 1 else 1)]
    else:
        while reader.lines and reader.lines[0][1] != format.last_line.split():
            cases.append(reader.case())
        if format.last_line:
            reader.start_line(format.last_line)
    if reader.lines:
        reader.start_line("")
        raise reader.error(_("line {line}: the input should have ended before this line"))
    return tuple(cases)


def parse_rows(text: str, format: Format) -> list[list[Any]]:
    """A grid that is written alone, with no sizes.

    >>> parse_rows("S./#.", Format(symbols=".#S")), parse_rows("0 -1", Format())
    ([['S', '.'], ['#', '.']], [[0, -1]])
    """
    reader = _Reader(text, format)
    if not reader.lines:
        raise GridError(_("there is no grid in the text"))
    first = reader.lines[0][1]
    return reader.grid(len(reader.lines), len(first[0]) if len(first) == 1 else len(first))


class _Reader:
    """Takes words from one line after another, and names the line in an error."""

    def __init__(self, text: str, format: Format, most_cells: int = MOST_CELLS) -> None:
        self.format, self.line, self.words = format, 0, deque[str]()
        self.cells, self.most_cells = 0, most_cells
        spaces = str.maketrans({sign: " " for sign in ',;"' if sign not in format.symbols})
        self.lines = deque(
            (number, words)
            for number, line in enumerate(normalised(text, keep=format.symbols).splitlines(), start=1)
            for part in ([line] if "/" in format.symbols else line.split("/"))
            if (words := part.translate(spaces).split())
        )

    def error(self, message: str, **values: object) -> GridError:
        return GridError(message.format(line=self.line, **values))

    def start_line(self, wanted: str) -> None:
        if not self.lines:
            raise self.error(_("the input ends after line {line}, before it gives {wanted}"), wanted=wanted)
        self.line, words = self.lines.popleft()
        self.words = deque(words)

    def end_line(self, wanted: str) -> None:
        if self.words:
            message = _("line {line}: it should hold only {wanted}, but it goes on with {word!r:.40}")
            raise self.error(message, wanted=wanted, word=self.words[0])

    def word(self, name: str) -> str:
        if not self.words:
            raise self.error(_("line {line}: it ends before it gives {wanted}"), wanted=name)
        return self.words.popleft()

    def number(self, name: str) -> int:
        word = self.word(name)
        if not _NUMBER.fullmatch(word):
            message = _("line {line}: {name} must be a whole number, but it is {word!r:.40}")
            raise self.error(message, name=name, word=word)
        return int(word)

    def count(self) -> int:
        name = _("the number of cases")
        self.start_line(name)
        count = self.number(name)
        self.end_line(name)
        return count

    def case(self) -> Case:
        found: dict[str, Any] = {}
        for words in self.format.lines:
            if words == ["grid"]:
                found["grid"] = self.grid(*self.shape(found))
                continue
            if any(found.get(f"len({word})") != 0 for word in words):  # An empty list has no line.
                self.start_line(" ".join(words))
            for word in words:
                if word in SIZES or counted(word):
                    found[word] = self.number(word)
                else:
                    found[word] = self.parameter(word, self.format.declared(word), found)
            self.end_line(" ".join(words))
        parameters = {name: found[name] for name in self.format.parameters}
        return Case(found.get("grid") or self.marked(found.get("cells", []), *self.shape(found)), parameters)

    def shape(self, found: dict[str, Any]) -> tuple[int, int]:
        rows, columns = (found.get(name, found.get("side", 0)) for name in ("rows", "columns"))
        if min(rows, columns) < 1:
            raise self.error(_("line {line}: a grid needs at least one row and one column"))
        check_size(rows, columns)
        self.cells += rows * columns
        if self.cells > self.most_cells:
            raise self.error(_("line {line}: the input has more than {most:,} cells"), most=self.most_cells)
        return rows, columns

    def marked(self, cells: list[tuple[int, int]], rows: int, columns: int) -> list[list[Any]]:
        grid = [[0] * columns for _row in range(rows)]
        for row, column in cells:
            if not (0 <= row < rows and 0 <= column < columns):
                raise self.error(_("the cell {cell} is outside the grid"), cell=(row, column))
            grid[row][column] = 1
        return grid

    def grid(self, rows: int, columns: int) -> list[list[Any]]:
        return [self.row(index, columns) for index in range(rows)]

    def row(self, index: int, columns: int) -> list[Any]:
        name = _("row {row}").format(row=index)
        self.start_line(name)
        if len(self.words) == 1 and (columns > 1 or self.format.symbols):
            self.words = deque(self.words[0])
        if len(self.words) != columns:
            message = ngettext(
                "line {line}: row {row} has {count} cell, but it should have {columns}",
                "line {line}: row {row} has {count} cells, but it should have {columns}",
                len(self.words),
            )
            raise self.error(message, row=index, count=len(self.words), columns=columns)
        take = self.word if self.format.symbols else self.number
        name = _("a cell")
        return [take(name) for _column in range(columns)]

    def parameter(self, name: str, parameter: Parameter, found: dict[str, Any]) -> Any:
        if not isinstance(parameter, ListOf):
            return self.part(name, parameter)
        if self.words and not parameter.separator:
            self.words.extendleft(reversed(self.words.popleft()))
        items = []
        for index in range(found[f"len({name})"]):
            if index and "\n" in parameter.separator:
                self.end_line(name)
                self.start_line(name)
            items.append(parameter.item([self.part(name, part) for part in parameter.parts]))
        return items

    def part(self, name: str, part: Part) -> Any:
        if isinstance(part, Position):
            return _as_plain(self.format, part, [self.number(name), self.number(name)])
        return self.number(name) if isinstance(part[0], int) else self.word(name)


def _as_plain(format: Format, part: Part, value: Any) -> Any:
    if not isinstance(part, Position):
        return value
    row, column = value[::-1] if format.column_first else value
    return row - format.origin, column - format.origin


def _parse_call(text: str, format: Format) -> Case:
    """The arguments as LeetCode shows them: one after another, each perhaps after its name."""
    text, at, values = normalised(text, keep=format.symbols).replace("'", '"').rstrip(), 0, []
    try:
        while (gap := _BETWEEN_ARGUMENTS.match(text, at)) and gap.end() < len(text):
            value, at = json.JSONDecoder().raw_decode(text, gap.end())
            values.append(value)
        given = dict(zip(format.words, values, strict=True))
        cell: type[Value] = str if format.symbols else int
        grid = [[cell(str(value)) for value in row] for row in given["grid"]]
        parameters = {
            name: map_parts(parameter, given[name], lambda part, value: _as_plain(format, part, value))
            for name, parameter in format.parameters.items()
        }
    except (ValueError, TypeError, RecursionError):
        message = _("the input must be the arguments of {call}, each written as in Python or JSON")
        raise GridError(message.format(call=format.call)) from None
    return Case(grid, parameters)
