"""Which inputs a judge could give: a format, together with a problem's limits and guarantees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridlib.grids.case import Case, Input, ListOf, Part, Position, Value, map_parts, parts_in
from gridlib.grids.format import Format
from gridlib.grids.grid import Cell, GridError
from gridlib.grids.inputs import parse_input, parse_rows
from gridlib.language import _


@dataclass(frozen=True, eq=False)
class Schema:
    format: Format
    sides: range
    values: range | str
    """What a cell of a test may hold."""
    guarantee: Callable[..., bool] | None
    promise: str
    """The guarantee in words."""

    @cached_property
    def counts(self) -> dict[Value, range]:
        """How many cells may hold each value that is counted."""
        counts = self.format.counts.items()
        return {
            value: range(count, count + 1) if isinstance(count, int) else count for value, count in counts
        }

    def rank(self, value: Value) -> int:
        """How far a cell's value is from the plainest."""
        return self.format.symbols.index(value) if isinstance(value, str) else abs(value)

    def parse_sample(self, text: str) -> Input:
        """A sample is a whole input. Where a case has no parameters, its grid alone is enough."""
        if self.format.parameters or "[" in text.lstrip()[:1]:
            return parse_input(text, self.format)
        readings, error = [], None
        for read in (self._parse_grid, lambda text: parse_input(text, self.format)):
            try:
                readings.append(read(text))
            except GridError as failure:
                error = error or failure
        if error and not readings:
            raise error
        fitting = (
            cases for cases in readings if not any(self.format_objection(case, self.values) for case in cases)
        )
        return next(fitting, readings[0])

    def _parse_grid(self, text: str) -> Input:
        return (Case(parse_rows(text, self.format)),)

    def allows(self, cases: Input) -> bool:
        return bool(cases) and not any(map(self.objection, cases))

    def objection(self, case: Case) -> str | None:
        """Why a judge would never give this case to a program, if there is a reason."""
        low, high = self.sides[0], self.sides[-1]
        if not all(side in self.sides for side in case.shape):
            return _("Each side must be from {low} to {high} cells.").format(low=low, high=high)
        if objection := self.format_objection(case, self.values):
            return objection
        grid, *parameters = self.format.plain_arguments(case)
        if self.guarantee and not self.guarantee([row[:] for row in grid], *parameters):
            return _(self.promise) if self.promise else _("The input must keep the statement's guarantees.")
        return None

    def format_objection(self, case: Case, values: Sequence[Value]) -> str | None:
        """Why a case has no answer at all, whatever its size."""
        grid, border = case.grid, self.format.border
        if len(set(map(len, grid))) != 1 or not grid[0]:
            return _("Every row must have the same number of cells.")
        if self.format.is_square and len(grid) != len(grid[0]):
            return _("The grid must be a square.")
        if not all(_is_among(value, values) for value in set[Value]().union(*grid)):
            return _must_be(
                _("Every cell must be from {low} to {high}."),
                _("Every cell must be one of: {values}"),
                values,
            )
        if border is not None and case.outermost != {border}:
            return _("The outermost cells must be {value}.").format(value=border)
        for value, count in self.counts.items():
            if sum(row.count(value) for row in grid) not in count:
                message = _("The number of cells that hold {value} must be from {low} to {high}.")
                if len(count) == 1:
                    message = _("The number of cells that hold {value} must be {low}.")
                return message.format(value=value, low=count[0], high=count[-1])
        return next(self._parameter_objections(case), None)

    def _parameter_objections(self, case: Case) -> Iterator[str]:
        rows, columns = case.shape
        for name, parameter in self.format.parameters.items():
            if isinstance(parameter, ListOf) and len(case.parameters[name]) not in parameter.count:
                message = _("The length of {name} must be from {low} to {high}.")
                yield message.format(name=name, low=parameter.count[0], high=parameter.count[-1])
            for part, value in parts_in(parameter, case.parameters[name]):
                if not isinstance(part, Position):
                    if not _is_among(value, part):
                        yield _must_be(
                            _("{name} must be from {low} to {high}."),
                            _("{name} must be one of: {values}"),
                            part,
                            name=name,
                        )
                elif not (0 <= value[0] < rows and 0 <= value[1] < columns):
                    yield _("{name} must lie inside the grid.").format(name=name)
                elif part.on is not None and case.grid[value[0]][value[1]] != part.on:
                    yield _("{name} must be on a cell that holds {value}.").format(name=name, value=part.on)

    def select(self, case: Case, rows: Sequence[int], columns: Sequence[int]) -> Case:
        """The case made of these rows and columns. That cuts, mirrors, repeats or stretches it.

        A position follows its row and its column, or moves to the nearest if they are cut out.
        """

        def follow(cell: Cell) -> Cell:
            row, column = (
                min(range(len(kept)), key=lambda place: abs(kept[place] - index))
                for kept, index in zip((rows, columns), cell, strict=True)
            )
            return row, column

        lines = {row: list(map(case.grid[row].__getitem__, columns)) for row in set(rows)}
        return Case([lines[row][:] for row in rows], self._moved(case, follow))

    def transposed(self, case: Case) -> Case:
        grid = [list(column) for column in zip(*case.grid, strict=True)]
        return Case(grid, self._moved(case, lambda cell: (cell[1], cell[0])))

    def _moved(self, case: Case, move: Callable[[Cell], Cell]) -> dict[str, Any]:
        def change(part: Part, value: Any) -> Any:
            return move(value) if isinstance(part, Position) else value

        return {
            name: map_parts(parameter, case.parameters[name], change)
            for name, parameter in self.format.parameters.items()
        }


def _is_among(value: Any, values: Sequence[Value]) -> bool:
    return type(value) is type(values[0]) and value in (list(values) if isinstance(values, str) else values)


def _must_be(in_range: str, in_list: str, values: Sequence[Value], **others: str) -> str:
    if isinstance(values, range) and values.step == 1:
        return in_range.format(low=values[0], high=values[-1], **others)
    return in_list.format(values=" ".join(map(str, values[:30])), **others)
