"""The player's picture for where nothing runs: a moment of the run, with its line of code."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from gridlib.grids.grid import Cell
from gridlib.language import _
from gridlib.language.fonts import has_hangul
from gridlib.tracing.difference import Difference
from gridlib.tracing.events import Look, Push, Take
from gridlib.tracing.layouts import is_inside
from gridlib.tracing.memory import shortened
from gridlib.tracing.trace import Line, Trace
from gridlib.views.palette import COLOURS
from gridlib.views.pictures import describe, figure_of, picture
from gridlib.views.player_words import difference_words
from gridlib.views.scene import Scene
from gridlib.views.still import Picture

LINES_SHOWN, LONGEST_LINE, CELLS_LISTED = 7, 64, 4
MOST_VALUES = 150


def still_of_run(trace: Trace, look: str) -> Picture:
    """The run as it begins. A later moment would give away the order of a search, its depth or its answer."""
    step = _opening_step(trace)
    scene = _scene(trace, step, look, title=_("{name}, near the start").format(name=_drawable(trace.name)))
    figure, alt = figure_of([scene]), describe([scene])
    block, running = _running_line(trace, step)
    _write_code(figure, block, running)
    if running >= 0:
        message = _("{picture} The line that has just run: {line}")
        alt = message.format(picture=alt, line=block[running].text.strip())
    return Picture.of(figure, alt=alt)


def still_of_difference(traces: Sequence[Trace], difference: Difference, look: str) -> Picture:
    """Both runs where they part."""
    scenes = []
    for trace, step in zip(traces, difference.steps, strict=True):
        block, running = _running_line(trace, step)
        scene = _scene(trace, step, look, title=_drawable(trace.name), marked=difference.cell)
        scene.caption = (
            _drawable(shortened(block[running].text.strip(), LONGEST_LINE)) if running >= 0 else ""
        )
        scenes.append(scene)
    return picture(scenes, title=_drawable(shortened(difference_words(difference, traces), 200)))


def _opening_step(trace: Trace) -> int:
    """Where a search first adds a cell to its queue. Without a queue, where a cell is first looked at."""
    early = [{type(event) for event in step.events} for step in trace.steps[: len(trace.steps) // 2]]
    takes = [index for index, kinds in enumerate(early) if Take in kinds]
    under_way = range(takes[0], [*takes, len(early)][1]) if takes else ()
    pushes = (index for index in under_way if Push in early[index])
    looks = (index for index in under_way or range(len(early)) if Look in early[index])
    return next(pushes, next(looks, min(1, len(trace.steps) - 2)))


def _running_line(trace: Trace, step: int) -> tuple[list[Line], int]:
    """The block of the listing that a step is in, and the index of its line there, or -1."""
    for block in trace.listing:
        for index, line in enumerate(block):
            if line.place == trace.steps[step].place:
                return block, index
    return trace.listing[0] if trace.listing else [], -1


def _scene(trace: Trace, step: int, look: str, *, title: str, marked: Cell | None = None) -> Scene:
    state = trace.state(step)
    rows = state.rows() or [[""]]
    shape = len(rows), len(rows[0])

    def inside(cells: Sequence[Cell | None]) -> list[Cell]:
        return [cell for cell in cells if cell and is_inside(cell, shape)]

    queues = [number for number, kind in enumerate(trace.frontiers) if kind != "calls"]
    waiting = {number: entries for number in queues if (entries := state.lists[f"frontier {number}"])}
    captions = [
        f"{state.parts['names'][number]}: {' '.join(entry[0] for entry in entries[:CELLS_LISTED])}"
        + " …" * (len(entries) > CELLS_LISTED)
        for number, entries in waiting.items()
    ]
    labels = [[_drawable(shortened(str(value), 6)) for value in row] for row in rows]
    return Scene(
        [
            [value if isinstance(value, int) else _drawable(value) if len(value) == 1 else 0 for value in row]
            for row in rows
        ],
        look=look,
        title=title,
        caption="\n".join(map(_drawable, captions)),
        values=shape[0] * shape[1] <= MOST_VALUES and labels,
        visited=inside(sorted(state.marks())),
        frontier=inside([entry[1] for entries in waiting.values() for entry in entries]),
        current=[] if marked else inside([state.parts["focus"].get("current")]),
        marked=inside([marked and (marked[0] + trace.margin, marked[1] + trace.margin)]),
    )


def _write_code(figure: Figure, block: list[Line], running: int) -> None:
    """Write the lines round the running one, to the right of the grid."""
    first = max(0, min(running - LINES_SHOWN // 2, len(block) - LINES_SHOWN))
    lines = [(place[1], text.expandtabs(4)) for place, text in block[first : first + LINES_SHOWN]]
    indent = min((len(text) - len(text.lstrip()) for _, text in lines if text.strip()), default=0)
    for offset, (number, text) in enumerate(lines):
        is_running = first + offset == running
        figure.text(
            1,
            1,
            _drawable(shortened(f"{number:>3}  {text[indent:]}", LONGEST_LINE)),
            transform=offset_copy(figure.axes[0].transAxes, figure, 30, -14 * offset, units="points"),
            color=COLOURS["text" if is_running else "muted"],
            bbox={"facecolor": COLOURS["frontier"], "alpha": 0.35 * is_running, "lw": 0, "pad": 2},
            family="monospace",
            size=8.5,
            va="top",
            parse_math=False,
        )


def _drawable(text: str) -> str:
    """matplotlib warns of each letter that its fonts lack."""
    return "".join(one if " " <= one <= "~" or one in "…×→≤≥" or has_hangul(one) else "·" for one in text)
