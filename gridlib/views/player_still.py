"""The player's picture for where nothing runs: a moment of the run, with its line of code."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from gridlib.grids.grid import Cell
from gridlib.tracing import Difference, Trace
from gridlib.tracing.memory import shortened
from gridlib.views.palette import COLOURS
from gridlib.views.pictures import describe, figure_of, picture
from gridlib.views.scene import Scene
from gridlib.views.still import Picture

LINES_SHOWN, LONGEST_LINE, CELLS_LISTED = 7, 64, 4
MOST_VALUES = 150
EARLY = 0.4
"""The share of a run from which the picture is taken, so that it does not give the answer away."""


def still_of_run(trace: Trace, look: str) -> Picture:
    step = _busiest_early_step(trace)
    scene = _scene(trace, step, look, title=_drawable(f"{trace.name}, part of the way"))
    figure, line = figure_of([scene]), trace.steps[step].line
    _write_code(figure, trace, line)
    running = f" The line that has just run: {trace.listing[line][1].strip()}" if line >= 0 else ""
    return Picture.of(figure, alt=describe([scene]) + running)


def still_of_difference(traces: Sequence[Trace], difference: Difference, look: str) -> Picture:
    scenes = []
    for trace, step in zip(traces, difference.steps, strict=True):
        line = trace.steps[step].line
        code = shortened(trace.listing[line][1].strip(), LONGEST_LINE) if line >= 0 else ""
        scene = _scene(trace, step, look, title=_drawable(trace.name), marked=difference.cell)
        scene.caption = _drawable(code)
        scenes.append(scene)
    return picture(scenes, title=_drawable(shortened(difference.words, 200)))


def _busiest_early_step(trace: Trace) -> int:
    """The early step with the longest queue; without a queue, the last early step that does something."""
    waiting, best = 0, (0, False, 0)
    for index, step in enumerate(trace.steps[: int(len(trace.steps) * EARLY) + 1]):
        waiting += sum(-1 if value is None else 1 for part, _, value in step.edits if part == "frontier")
        best = max(best, (waiting, bool(step.words), index))
    return best[2]


def _scene(trace: Trace, step: int, look: str, *, title: str, marked: Cell | None = None) -> Scene:
    state = trace.state(step)
    rows, columns = len(trace.board), len(trace.board[0])
    grid = [row[:] for row in trace.board]
    for key, value in state["cells"].items():
        if isinstance(value, int) and abs(value) < 2**62:
            grid[key // columns][key % columns] = value

    def inside(cells: list[Sequence[int]]) -> list[Cell]:
        return [
            (cell[0], cell[1]) for cell in cells if cell and 0 <= cell[0] < rows and 0 <= cell[1] < columns
        ]

    waiting = [item for _, item in sorted(state["frontier"].items())]
    caption = ""
    if waiting:
        listed = " ".join(item[0] for item in waiting[:CELLS_LISTED]) + " …" * (len(waiting) > CELLS_LISTED)
        caption = _drawable(f"{state['names']['frontier'][0]}: {listed}")
    return Scene(
        grid,
        look=look,
        title=title,
        caption=caption,
        values=rows * columns <= MOST_VALUES,
        visited=[divmod(key, columns) for key in state["visited"]],
        frontier=inside([item[1:] for item in waiting]),
        current=[] if marked else inside([state["focus"].get("current", ())]),
        marked=inside([(marked[0] + trace.margin, marked[1] + trace.margin)] if marked else []),
    )


def _write_code(figure: Figure, trace: Trace, running: int) -> None:
    """Write the lines round the running one, to the right of the grid."""
    first = max(0, min(running - LINES_SHOWN // 2, len(trace.listing) - LINES_SHOWN))
    lines = [(number, text.expandtabs(4)) for number, text in trace.listing[first : first + LINES_SHOWN]]
    indent = min((len(text) - len(text.lstrip()) for _, text in lines if text.strip()), default=0)
    for offset, (number, text) in enumerate(lines):
        is_running = first + offset == running
        figure.text(
            1,
            1,
            _drawable(shortened(f"{number or '':>3}  {text[indent:]}", LONGEST_LINE)),
            transform=offset_copy(figure.axes[0].transAxes, figure, 30, -14 * offset, units="points"),
            color=COLOURS["text" if is_running else "muted"],
            bbox={"facecolor": COLOURS["frontier"], "alpha": 0.35 * is_running, "lw": 0, "pad": 2},
            family="monospace",
            size=8.5,
            va="top",
            parse_math=False,
        )


def _drawable(text: str) -> str:
    """matplotlib's font has no Hangul, and warns of each letter that it lacks."""
    return "".join(letter if " " <= letter <= "~" or letter in "…×" else "·" for letter in text)
