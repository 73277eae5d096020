"""Watch plain Python work on a grid."""

from collections.abc import Callable
from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid, GridLike, as_lists
from gridlib.running import Function, Script
from gridlib.tracing import Trace, check_size, record
from gridlib.views.player import Player
from gridlib.views.scene import Scene

Replayable = Callable[[Grid], object] | Function | Script
HIGHEST_ICE = 10


def replay(
    program: Replayable, grid: GridLike, *, look: str | None = None, input_format: Format | None = None
) -> Player:
    """Record a function as it works on a copy of the grid, and give a player that steps through the run.

    `look` chooses the colours, as in `show`. A `Script` reads the grid from standard input, written in
    `input_format`, which also bounds what the reader can paint.

    >>> replay(lambda grid: sum(map(sum, grid)), [[1, 0], [1, 1]])
    Replay of <lambda> on a 2×2 grid. It returns 3.
    """
    return _player([program], grid, look, input_format)


def compare(
    right: Replayable,
    wrong: Replayable,
    grid: GridLike,
    *,
    look: str | None = None,
    input_format: Format | None = None,
) -> Player:
    """Two players side by side, opened where the runs first differ. The options are those of `replay`.

    >>> compare(len, max, [[1, 0]]).difference.words
    'The runs differ in how they end. len: It returns 1. max: It returns [1, 0].'
    """
    return _player([right, wrong], grid, look, input_format)


def _player(
    programs: list[Replayable], grid: GridLike, look: str | None, input_format: Format | None
) -> Player:
    check_size(grid)
    cells = as_lists(grid)
    packed = [each if isinstance(each, Function | Script) else Function.of(each) for each in programs]
    highest = max(map(max, cells))
    look = Scene(cells, look=look or ("ice" if highest > 1 else "ink")).look
    assert look

    def record_all(painted: Grid, is_quick: bool) -> list[Trace]:
        traces = [
            record(program, painted, input_format=input_format, is_quick=is_quick) for program in packed
        ]
        if len({trace.name for trace in traces}) == len(traces):
            return traces
        sides = zip(traces, ("first", "second"), strict=True)
        return [replace(trace, name=f"the {side} {trace.name}") for trace, side in sides]

    return Player(record_all, cells, look=look, paints=_paints(cells, look, input_format))


def _paints(grid: Grid, look: str, input_format: Format | None) -> Format:
    """What may be painted. Ice or cheese in a border of 0 keeps it, since the programs rely on that."""
    highest = max(HIGHEST_ICE if look == "ice" else 1, *map(max, grid))
    if input_format:
        return replace(input_format, highest=input_format.highest or highest)
    border = [*grid[0], *grid[-1], *(row[0] for row in grid), *(row[-1] for row in grid)]
    return Format(highest=highest, zero_border=look in ("ice", "cheese") and not any(border))
