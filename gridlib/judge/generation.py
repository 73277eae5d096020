"""Make legal cases from a problem's schema, with no work by its author."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

import numpy as np

from gridlib.grids.case import Case, ListOf, Parameter, Part, Position, Value
from gridlib.grids.grid import Cell, Grid
from gridlib.judge import masks
from gridlib.problems import Problem
from gridlib.problems.shapes import Family, largest_piece, with_border

Cells = list[list[Any]]
LOW_VALUES = 11
"""Small cases keep to about this many of the plainest values, because equal values are what makes trouble."""
HIGH_VALUES = 200
TRIES_TO_COMPLETE = 4


class Generator:
    """Everything that it makes follows from its seed."""

    def __init__(self, problem: Problem, seed: object) -> None:
        self.problem, self.schema, self.format = problem, problem.schema, problem.format
        self.random = Random(str(seed))
        self.rim = int(self.format.border is not None)

    @cached_property
    def common_values(self) -> Sequence[Value]:
        """The values that may fill a shape, the plainest first."""
        values, rare = (
            self.schema.values,
            [value for value, count in self.schema.counts.items() if count[-1] < 50],
        )
        if len(values) > 1000:
            return values
        return sorted((value for value in values if value not in rare), key=self.schema.rank) or values

    @cached_property
    def steady_counts(self) -> dict[Value, range]:
        """The values that every sample holds just once or twice. A guarantee may well ask for that."""
        samples = [
            Counter(value for row in case.grid for value in row)
            for cases in self.problem.sample_inputs
            for case in cases
        ]
        return {
            value: range(count, count + 1)
            for value, count in samples[0].items()
            if count <= 3 and all(other[value] == count for other in samples)
        }

    def case(self, rows: int, columns: int, mask: masks.Mask | None = None) -> Case | None:
        """A random case of this size, or None if this try found no legal one."""
        random = self.random
        if self.problem.random_grid and not mask and random.random() < 0.5:
            return self.completed(self.problem.random_grid(random, rows, columns))
        mask = mask or random.choices(list(masks.MASKS), list(masks.MASKS.values()))[0]
        inside = self.filled(masks.turned(mask, random, rows - 2 * self.rim, columns - 2 * self.rim))
        return self.completed(self.framed(inside))

    def framed(self, inside: Cells) -> Cells:
        if not self.rim:
            return inside
        edge = [self.format.border] * (len(inside[0]) + 2)
        return [edge, *([edge[0], *row, edge[0]] for row in inside), edge[:]]

    def shape(self, low: int, high: int) -> tuple[int, int]:
        """A random size within the problem's limits, counted inside any border."""
        sides = self.schema.sides
        smallest = max(sides[0], min(low + 2 * self.rim, sides[-1]))
        rows, columns = (
            self.random.randint(smallest, min(max(high + 2 * self.rim, smallest + 2), sides[-1]))
            for _ in range(2)
        )
        # Squares are what shows that a program has mixed up its rows and columns.
        return rows, rows if self.format.is_square or self.random.random() < 0.15 else columns

    def cases(self, low: int, high: int, wanted: int) -> Iterator[Case]:
        """Up to so many cases with sides in this range. Some are changed copies of earlier ones."""
        made = [case for cases in self.problem.sample_inputs for case in cases] if low == 1 else []
        count = 0
        for _ in range(10 * wanted):
            case = (
                self.changed(self.random.choice(made))
                if made and self.random.random() < 0.15
                else self.case(*self.shape(low, high))
            )
            if case:
                made.append(case)
                yield case
                if (count := count + 1) == wanted:
                    return

    def every_case(self, most_cells: int) -> Iterator[Case]:
        """All legal cases of the two plainest values with so few cells inside any border."""
        for rows, columns in product(range(1, most_cells + 1), repeat=2):
            if rows * columns <= most_cells:
                lines = list(product(self.common_values[:2], repeat=columns))
                grids = (self.framed(list(map(list, inside))) for inside in product(lines, repeat=rows))
                cases = (Case(grid, self.parameters(grid)) for grid in grids)
                yield from (case for case in cases if not self.schema.objection(case))

    def filled(self, mask: Grid, *, is_hard: bool = False) -> Cells:
        """A shape with values for its 0s and for its 1s."""
        random, values = self.random, self.common_values
        if len(values) == 1:
            return [[values[0]] * len(row) for row in mask]
        if len(values) > LOW_VALUES and random.random() < 0.9:
            is_high = random.random() < 0.1 and len(values) <= 1000
            values = [values[0], *values[-3:]] if is_high else values[:LOW_VALUES]
        if not is_hard:  # A program may take a step for every value, and small tests must be quick.
            values = values[:HIGH_VALUES]
        ground = values[0] if is_hard or random.random() < 0.75 else random.choice(values)
        others = (
            values[1:]
            if ground == values[0] or len(values) > 1000
            else [value for value in values if value != ground]
        )
        pool = random.choice(
            [
                others,
                others,
                others[: random.randint(1, len(others))],
                others[:3],
                others[-1:],
                [others[0], others[-1]],
                [random.choice(others)],
            ]
        )
        grounds = [ground] if is_hard or len(others) < 3 or random.random() < 0.85 else values[:3]
        pools = [grounds, pool] if random.random() < 0.8 or is_hard else [pool, grounds]
        luck = masks.repeating(random.random, len(mask), len(mask[0]))
        return [
            [pools[bit][int(chance * len(pools[bit]))] for bit, chance in zip(*rows, strict=True)]
            for rows in zip(mask, luck, strict=True)
        ]

    def changed(self, case: Case) -> Case | None:
        """A legal case that differs a little, if this try finds one."""
        varied = self.varied(case)
        return self.completed(varied.grid, varied.parameters) if min(varied.shape) > 2 * self.rim else None

    def varied(self, case: Case) -> Case:
        """The case with a row, a column, a few cells or a parameter changed. It may not be legal."""
        random, (rows, columns) = self.random, case.shape
        kept_rows, kept_columns = list(range(rows)), list(range(columns))
        choice = random.random()
        if choice < 0.3:
            is_cut = random.random() < 0.5
            for kept in (
                [kept_rows, kept_columns]
                if self.format.is_square
                else [random.choice([kept_rows, kept_columns])]
            ):
                place = random.randrange(len(kept))
                kept[place : place + 1] = [] if is_cut and len(kept) > 1 else [place, place]
        case = self.schema.select(case, kept_rows, kept_columns)
        if choice > 0.9 and case.parameters:
            name = random.choice(list(case.parameters))
            return Case(case.grid, {**case.parameters, name: self.parameters(case.grid)[name]})
        if choice >= 0.3:
            present = [value for row in case.grid for value in row]
            value = random.choice(random.choice([present, self.common_values[:LOW_VALUES]]))
            row, column, reach = (
                random.randrange(rows),
                random.randrange(columns),
                random.choice([1, 1, 1, 2, 3]),
            )
            for r, c in product(
                range(row, min(rows, row + reach)),
                range(column, min(columns, column + random.randint(1, reach))),
            ):
                case.grid[r][c] = value
        return case

    def images(self, case: Case) -> Iterator[Case]:
        """Those of a case's turned and mirrored copies that are legal."""
        for one in (case, self.schema.transposed(case)):
            for down, right in product((1, -1), repeat=2):
                image = self.schema.select(one, range(one.shape[0])[::down], range(one.shape[1])[::right])
                if not self.schema.objection(image):
                    yield image

    def copies(self, case: Case, side: int) -> Case | None:
        """Many copies of a case with empty ground between them, if that is legal.

        What misleads a program that looks only at the best group then misleads one that looks at ten.
        """
        rim, ground = self.rim, self.common_values[0]
        tile = [[*row[rim : len(row) - rim], ground, ground] for row in case.grid[rim : len(case.grid) - rim]]
        tile += [[ground] * len(tile[0])] * 2
        side = min(side, self.schema.sides[-1]) - 2 * rim
        return self.completed(self.framed(masks.tiling(tile, side, side)))

    def of_family(self, family: Family, side: int) -> Case | None:
        """One of a family's grids as a case."""
        built = family.build(side)
        array = np.asarray(built)
        grid = (array.astype(int) if array.dtype.kind == "b" else array).tolist()
        if grid and isinstance(grid[0], str):
            grid = [list(row) for row in grid]
        if self.format.is_square:
            grid = [grid[row % len(grid)][:] for row in range(len(grid[0]))]
        if (
            array.dtype.kind != "U"
            and array.min() >= 0
            and array.max() <= 1
            and not all(value in self.common_values[:2] for value in (0, 1))
        ):
            plainest = [*self.common_values[:2]] * 2
            grid = [[plainest[bit] for bit in row] for row in grid]
        return self.completed(grid, is_hard=True, is_family=True)

    def completed(
        self, grid: Cells, parameters: Any = None, *, is_hard: bool = False, is_family: bool = False
    ) -> Case | None:
        """A legal case that is as much like the grid as possible, or None.

        A hard case has its counted values and its positions far apart, and large parameters.
        """
        if self.rim:
            grid = with_border(grid, self.format.border)
        for attempt in range(TRIES_TO_COMPLETE if self.schema.guarantee or self.format.parameters else 1):
            cells = self._toward_guarantee(grid, is_family) if attempt else grid
            cells = self._with_counts(cells, self.schema.counts, is_hard)
            if attempt and self.steady_counts and self.random.random() < 0.8:
                cells = self._with_counts(cells, self.steady_counts, is_hard)
            case = Case(cells, parameters if parameters and not attempt else self.parameters(cells, is_hard))
            if not self.schema.objection(case) and (is_family or self._is_quick(case)):
                return case
        return None

    def _is_quick(self, case: Case) -> bool:
        return not self.problem.is_quick or self.problem.is_quick(*self.format.plain_arguments(case))

    def _toward_guarantee(self, grid: Cells, is_family: bool) -> Cells:
        """Try what guarantees most often ask for: one piece, or corners like those of a sample.

        A family's grid keeps its shape, since a report describes it.
        """
        choice = self.random.random()
        if choice < 0.55 and not is_family and not self.steady_counts:
            ground = self.format.border if self.rim else self.common_values[0]
            return largest_piece(grid, connectivity=4 if choice < 0.35 else 8, background=ground)
        sample, cells = self.random.choice(self.problem.sample_inputs)[0].grid, [row[:] for row in grid]
        for corner in (self.rim, -1 - self.rim):
            cells[corner][corner] = sample[corner][corner]
        return cells

    def _with_counts(self, grid: Cells, counts: dict[Value, range], is_hard: bool) -> Cells:
        if not counts:
            return grid
        grid = [row[:] for row in grid]
        filler = next((value for value in self.common_values if value not in counts), self.common_values[0])
        missing = []
        for value, count in counts.items():
            holders = [
                (r, c)
                for r, row in enumerate(grid)
                if value in row
                for c, held in enumerate(row)
                if held == value
            ]
            if len(holders) not in count:
                wanted = self.random.choice(count[: 1 + len(grid) * len(grid[0]) // 6])
                for row, column in self.random.sample(holders, max(0, len(holders) - wanted)):
                    grid[row][column] = filler
                missing += [value] * (wanted - len(holders))
        for index, value in enumerate(missing):
            free = (
                cell for cell in self._spots(grid, is_hard, index) if grid[cell[0]][cell[1]] not in counts
            )
            row, column = next(free, (0, 0))
            grid[row][column] = value
        return grid

    def _spots(self, grid: Cells, is_hard: bool, index: int, on: Value | None = None) -> Iterator[Cell]:
        """Cells for something to stand on. The first and last of a value are often a corridor's ends."""
        random = self.random
        rows, columns = range(self.rim, len(grid) - self.rim), range(self.rim, len(grid[0]) - self.rim)
        if on is not None or is_hard or random.random() < 0.4:
            step = -1 if (index % 2 if is_hard else random.random() < 0.5) else 1
            like = (
                on
                if on is not None
                else grid[rows[0]][columns[0]]
                if is_hard
                else grid[random.choice(rows)][random.choice(columns)]
            )
            alike = ((r, c) for r in rows[::step] for c in columns[::step] if grid[r][c] == like)
            yield from alike if on is None or is_hard else sorted(alike, key=lambda _: random.random())
        yield from ((random.choice(rows), random.choice(columns)) for _ in range(20))

    def parameters(self, grid: Cells, is_hard: bool = False) -> dict[str, Any]:
        declared = enumerate(self.format.parameters.items())
        return {
            name: self._parameter(parameter, grid, is_hard, index) for index, (name, parameter) in declared
        }

    def _parameter(self, parameter: Parameter, grid: Cells, is_hard: bool, index: int) -> Any:
        if not isinstance(parameter, ListOf):
            return self._part(parameter, grid, is_hard, index)
        count = parameter.count[: 1 + len(grid) * len(grid[0]) // (1 if is_hard else 3)]
        length = count[-1] if is_hard else self.random.choice(count)
        return [
            parameter.item([self._part(part, grid, False, 0) for part in parameter.parts])
            for _ in range(length)
        ]

    def _part(self, part: Part, grid: Cells, is_hard: bool, index: int) -> Any:
        random = self.random
        if isinstance(part, Position):
            return next(self._spots(grid, is_hard, index, part.on))
        if is_hard and random.random() < 0.6:
            return part[-1]
        return random.choice(
            random.choice([part[:2], part[:4], part[:LOW_VALUES], part[:LOW_VALUES], part, part[-1:]])
        )
