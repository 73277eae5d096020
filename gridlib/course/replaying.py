"""Watch plain Python work on a grid."""

import atexit
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from gridlib.grids.case import Case
from gridlib.grids.format import Format
from gridlib.grids.grid import GridError, as_lists
from gridlib.judge.reference import is_called
from gridlib.language import _
from gridlib.running import Function, Given, Script
from gridlib.running.default import DefaultRunner
from gridlib.running.programs import Place
from gridlib.tracing import check_size
from gridlib.tracing.board import Cells as Rows
from gridlib.tracing.memory import cell_value
from gridlib.tracing.recording import MOST_STEPS, record
from gridlib.tracing.trace import Trace
from gridlib.views.cells import Cells, cell_array
from gridlib.views.painter import paintable
from gridlib.views.palette import known_look
from gridlib.views.player import Canvas, Player

Replayable = Callable[..., object] | Function | Script
HIGHEST_ICE = 10
QUICK_STEPS = 5000

# All players share one warm child.
_runner = DefaultRunner()
_turn = threading.Lock()
atexit.register(_runner.close)


def replay(
    program: Replayable,
    grid: Cells,
    *,
    look: str | None = None,
    input_format: Format | None = None,
    suspect: Place | None = None,
) -> Player:
    """Record a function as it works on a copy of the grid, and give a player that steps through the run.

    Args:
        program: A function of one grid, or a `Script` that reads the grid from standard input.
        grid: Rows of whole numbers or of symbols. A row of symbols may be one string.
        look: The colours, as in `show`. Left out, they suit the values.
        input_format: How the input is written, and what the reader can paint. Left out, a `Script` gets a
            line with the sizes, and then spaced numbers or packed symbols.
        suspect: A file name and a line number. The player marks that line as the one to change.

    Returns:
        The player, opened at the start of the run.

    Raises:
        GridError: If the grid is no rectangle, has over 2,500 cells or 120 a side, or the format needs more
            than a grid.
        ProgramError: If `program` is no function, or uses something that cannot be sent to another process.
        ValueError: If there is no such look.

    Example:
        >>> replay(lambda grid: sum(map(sum, grid)), [[1, 0], [1, 1]])
        Replay of <lambda> on a 2×2 grid. It returns 3.
    """
    return _on_grid([program], grid, input_format, look, suspect)


def compare(
    right: Replayable,
    wrong: Replayable,
    grid: Cells,
    *,
    look: str | None = None,
    input_format: Format | None = None,
) -> Player:
    """Record two functions on one grid, and give two players side by side.

    Args:
        right: The function or `Script` on the left.
        wrong: The one on the right.
        grid: The grid, as for `replay`. Each gets its own copy.
        look: The colours, as for `replay`.
        input_format: How the input is written, as for `replay`.

    Returns:
        The players, opened where the runs first differ.

    Raises:
        GridError: If the grid cannot be replayed, as for `replay`.
        ProgramError: If either is no function, or cannot be sent to another process.
        ValueError: If there is no such look.

    Example:
        >>> print(repr(compare(len, max, [[1, 0]])).splitlines()[-1])
        The runs differ in how they end. len: It returns 1. max: It returns [1, 0].
    """
    return _on_grid([right, wrong], grid, input_format, look, None)


def replay_input(
    program: Replayable,
    cases: Sequence[Case],
    format: Format,
    *,
    look: str | None,
    suspect: Place | None = None,
) -> Player:
    """The player for a problem's input. If that is one case, painting changes its grid and keeps the rest.

    A function gets one case at a time, and so is replayed on the last, which is the one that a report means.
    """
    for case in cases:
        check_size(*case.shape)
    packed = _packed(program)
    if len(cases) == 1 or is_called(packed):
        return _on_case([packed], cases[-1], format, look, suspect)
    look = known_look(look or _look_for(cases[0].grid))
    trace = _record(packed, format.write(cases), first_grid=cases[0].grid, suspect=suspect)
    return Player([trace], look=look, suspect=suspect)


def replay_given(
    program: Function | Script, given: Given, *, look: str | None = None, suspect: Place | None = None
) -> Player:
    """The player for an input of any form. The grid is whatever the program builds, and cannot be painted."""
    trace = _record(program, given, suspect=suspect)
    return Player([trace], look=known_look(look or _look_for(trace.state(0).rows())), suspect=suspect)


def _on_grid(
    programs: list[Replayable], grid: Cells, format: Format | None, look: str | None, suspect: Place | None
) -> Player:
    if getattr(grid, "ndim", 0) == 2:  # A huge array is refused before it is copied.
        check_size(len(grid), len(grid[0]) if len(grid) else 0)
    array = cell_array(grid)
    check_size(*array.shape)
    if format and format.parameters:
        raise GridError(_("input_format must describe a grid alone, with no parameters"))
    has_symbols = array.dtype.kind == "U"
    rows: list[Any] = array.tolist() if has_symbols else as_lists(array)
    if has_symbols and isinstance(grid, list | tuple):  # The array has turned any numbers into text.
        rows = [list(row) for row in grid]
    look = look or _look_for(rows)
    if format is None:
        border = [*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)]
        # Ice or cheese in a border of 0 keeps it, since the programs rely on that.
        has_border = look in ("ice", "cheese") and not any(border)
        format = Format(None, "" if has_symbols else " ", has_border)
    return _on_case([_packed(program) for program in programs], Case(rows), format, look, suspect)


def _on_case(
    programs: list[Function | Script], case: Case, format: Format, look: str | None, suspect: Place | None
) -> Player:
    look = known_look(look or _look_for(case.grid))
    values = _paints(case.grid, format, look)
    # The player shows the symbol "1" as the number 1, and the program must get the symbol back.
    originals = {} if isinstance(values, range) else {cell_value(value): value for value in values}

    def record_all(painted: Rows, is_quick: bool) -> list[Trace]:
        grid = [[originals.get(value, value) for value in row] for row in painted]
        new = replace(case, grid=grid)
        options = {"grid": grid, "most_steps": QUICK_STEPS if is_quick else MOST_STEPS, "suspect": suspect}
        traces = [
            _record(each, format.arguments(new) if is_called(each) else format.write([new]), **options)
            for each in programs
        ]
        if len({trace.name for trace in traces}) == len(traces):
            return traces
        names = _("the first {name}"), _("the second {name}")
        return [replace(t, name=name.format(name=t.name)) for t, name in zip(traces, names, strict=True)]

    shown = [[cell_value(value) for value in row] for row in case.grid]
    brushes = paintable(values) if isinstance(values, range) else list(originals)
    canvas = Canvas(shown, brushes, format.border is not None, record_all) if len(values) > 1 else None
    return Player(record_all(case.grid, False), look=look, canvas=canvas, suspect=suspect)


def _record(program: Function | Script, given: Given, **options: Any) -> Trace:
    with _turn:
        trace = record(_runner, program, given, **options)
        _runner.warm_up()
    return trace


def _packed(program: Replayable) -> Function | Script:
    return program if isinstance(program, Function | Script) else Function.of(program)


def _look_for(grid: Rows) -> str:
    values = {cell_value(value) for row in grid for value in row} - {""}
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) < len(values):
        return "symbols"
    if min(numbers, default=0) < 0 or max(numbers, default=0) > HIGHEST_ICE:
        return "heat"
    return "ice" if max(numbers, default=0) > 1 else "ink"


def _paints(grid: Rows, format: Format, look: str) -> range | list[int | str]:
    """What may be painted: what the format allows, or else what the grid and its look suggest."""
    if format.values is not None:
        return format.values if isinstance(format.values, range) else list(format.values)
    values = list(dict.fromkeys(value for row in grid for value in row))
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) < len(values):
        return values
    return range(min(format.lowest, *numbers), max(HIGHEST_ICE if look == "ice" else 1, *numbers) + 1)
