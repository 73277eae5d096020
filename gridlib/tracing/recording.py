"""Run a program under the recorder, and make a trace of it."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from gridlib.grids.grid import GridError
from gridlib.language import _
from gridlib.running import Function, Given, Limits, Observer, Outcome, Runner, Script
from gridlib.running.programs import Place
from gridlib.tracing import LONGEST_SIDE, MOST_CELLS, check_size, fits
from gridlib.tracing.board import Cells, shape_of
from gridlib.tracing.director import Director
from gridlib.tracing.history import Historian
from gridlib.tracing.memory import cell_value, read_log
from gridlib.tracing.roles import find_roles
from gridlib.tracing.source import Source, read_source
from gridlib.tracing.trace import Line, Trace

MOST_STEPS = 50_000
MOST_CHARACTERS = 8_000_000
LIMITS = Limits(seconds=5, megabytes=512, output_megabytes=1)
UNWATCHED_LIMITS = replace(LIMITS, seconds=1)
RECORDER = Path(__file__).with_name("recorder.py")


def record(
    runner: Runner,
    program: Function | Script,
    given: Given,
    *,
    grid: Sequence[Sequence[int | str]] | None = None,
    first_grid: Sequence[Sequence[int | str]] | None = None,
    most_steps: int = MOST_STEPS,
    suspect: Place | None = None,
) -> Trace:
    """Run a program once, and record it. However it ends, there is a trace up to that point.

    Args:
        runner: Runs the code.
        program: The code.
        given: Its standard input, or its arguments.
        grid: The grid in `given`, if that holds one and it is known. It is then drawn from the first step on.
        first_grid: If `given` holds several cases, the first one's grid. It shows which table is the board.
        most_steps: About how many steps to record. A longer run is made again, unwatched, for its ending.
        suspect: A line that the listing must have, even if it does not run.

    Returns:
        The trace.

    Raises:
        GridError: If the grid, or the one that the program builds, is too large to follow.
    """
    cells, first = (
        None if rows is None else [[cell_value(value) for value in row] for row in rows]
        for rows in (grid, first_grid)
    )
    if cells is not None:
        check_size(*shape_of(cells))
    source = read_source(tuple(program.sources.items()))
    sites: dict[str, list[object]] = {file: [] for file in source.lines}
    for number, site in enumerate(source.sites):
        sites[site.place[0]].append((number, site.span, site.operands))
    options = {
        "statements": source.statements,
        "sites": sites,
        "steps": most_steps,
        "characters": MOST_CHARACTERS,
    }
    outcome = runner.run(program, given, limits=LIMITS, observer=Observer(RECORDER, options))
    is_cut = outcome.log.endswith('["cut"]]\n')
    if is_cut or outcome.ending in ("time", "memory"):  # The recorder may be what passed the limit.
        again = runner.run(program, given, limits=UNWATCHED_LIMITS, observer=Observer(RECORDER, {"steps": 0}))
        is_cut, outcome = is_cut or again.ending != outcome.ending, replace(again, log=outcome.log)
    return _traced(program, given, cells, first, outcome, is_cut, suspect)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A trace is many small lists with no cycles. Searching them for garbage would double the wait."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()  # These two calls move the new lists to the oldest generation, unsearched.
            gc.unfreeze()
            gc.enable()


@collector_paused()
def _traced(
    program: Function | Script,
    given: Given,
    grid: Cells | None,
    first: Cells | None,
    outcome: Outcome,
    is_cut: bool,
    suspect: Place | None,
) -> Trace:
    source = read_source(tuple(program.sources.items()))
    records = read_log(outcome.log)
    run = Historian(records, source).run
    text = given if isinstance(given, str) else "".join(c for c in repr(given) if c not in "[]()',")
    roles = find_roles(run, grid, text, first)
    shapes = set(roles.board.shapes.values()) or {shape_of(roles.board.start)} - {(0, 0)}
    if grid is None and not all(fits(*shape) for shape in shapes):
        message = _("the program's grid is too large: the player takes {most:,} cells, and {side} a side")
        raise GridError(message.format(most=MOST_CELLS, side=LONGEST_SIDE))
    director = Director(run, roles, source)
    running = director.play(records)
    screen, frames = director.screen, outcome.failure.frames if outcome.failure else ()
    if not frames or is_cut:
        screen.fill("focus", {})
    if outcome.printed and not screen.lists["printed"] and not is_cut:  # It wrote past `sys.stdout`.
        screen.splice("printed", 0, 0, [outcome.printed[:10_000]])
    screen.end_step(frames[-1][:2] if frames else running if outcome.was_stopped else None)
    return Trace(
        name=program.name,
        listing=_listing(program, source, [*map(attrgetter("place"), screen.steps), suspect]),
        steps=screen.steps,
        outcome=replace(outcome, log=""),
        prints_answer=isinstance(given, str),
        is_cut=is_cut,
        shape=shape_of(grid) if grid else shapes.pop() if len(shapes) == 1 else None,
        margin=roles.board.margin,
        frontiers=[frontier.kind for frontier in roles.frontiers],
        panels=director.panels.described(),
        constants=frozenset(run.constants()),
        is_board_marked=any(table.is_guard for table in roles.tables if table.home == roles.board.home),
    )


def _listing(program: Function | Script, source: Source, places: list[Place | None]) -> list[list[Line]]:
    """The lines to show: a whole program, or the functions that these places are in."""
    if isinstance(program, Script):
        blocks = [(program.name, range(1, len(program.source.rstrip().split("\n")) + 1))]
    else:
        known = (place for place in dict.fromkeys(places) if place and place[0] in source.lines)
        blocks = list(
            dict.fromkeys((place[0], source.blocks[place]) for place in known if place in source.blocks)
        )
    listing = []
    for file, lines in blocks:
        first = source.line((file, lines[0]))
        indent = first.removesuffix(first.lstrip())
        listing.append([Line((file, line), source.line((file, line)).removeprefix(indent)) for line in lines])
    return listing
