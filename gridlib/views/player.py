"""The player: one recorded run, or two side by side, stepped through in the browser."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String

from gridlib.language import _
from gridlib.running.programs import Place
from gridlib.tracing.board import Cells
from gridlib.tracing.difference import Difference, first_difference
from gridlib.tracing.recording import collector_paused
from gridlib.tracing.trace import Line, Trace
from gridlib.views.player_words import difference_words, ending_words, last_words, step_words
from gridlib.views.printable import printable
from gridlib.views.widget import Widget, explain_error, script, style

if TYPE_CHECKING:
    from gridlib.views.still import Picture


class Canvas(NamedTuple):
    """An input that the reader may paint."""

    grid: Cells
    values: Sequence[int | str] | dict[str, int]
    """A list, or a range as `paintable` gives it."""
    has_border: bool
    """Whether the outermost cells must stay as they are."""
    record: Callable[[Cells, bool], list[Trace]]
    """Runs the code on another grid. It also takes whether to be quick, as it must be during a stroke."""


class Player(Widget):
    """Steps through `traces`. With a canvas, it records them anew whenever the reader paints."""

    _esm = script("player.js")
    _css = style("player.css")
    settings: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    # As one text, many thousands of steps are spared a slow walk through every value on their way.
    recording = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, traces: list[Trace], *, look: str, canvas: Canvas | None = None, suspect: Place | None = None
    ) -> None:
        painting = canvas and {"grid": canvas.grid, "values": canvas.values, "has_border": canvas.has_border}
        difference = first_difference(*traces) if len(traces) == 2 else None
        request = {"grid": canvas and canvas.grid, "serial": 0, "is_quick": False}
        recording = _recording(traces, difference, suspect, request)
        super().__init__(settings={"look": look, "canvas": painting}, recording=recording)
        self.traces, self.difference = traces, difference
        self._canvas, self._suspect = canvas, suspect
        self.on_msg(self._on_paint)

    def _on_paint(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        if not self._canvas:
            return
        try:
            traces = self._canvas.record(message["grid"], message["is_quick"])
        except BaseException as error:  # An interrupt too: the browser must not wait for ever.
            cause = explain_error(error) if isinstance(error, Exception) else type(error).__name__
            self.send({"error": _("The run was stopped: {cause}").format(cause=cause)})
            raise
        self.traces, self.difference = traces, first_difference(*traces) if len(traces) == 2 else None
        self.recording = _recording(traces, self.difference, self._suspect, message)

    def still(self) -> "Picture":
        from gridlib.views.player_still import still_of_difference, still_of_run

        if self.difference:
            return still_of_difference(self.traces, self.difference, self.settings["look"])
        return still_of_run(self.traces[0], self.settings["look"])

    def describe(self) -> str:
        lines = []
        for trace in self.traces:
            rows, columns = trace.shape or (0, 0)
            message = (
                _("Replay of {name} on a {rows}×{columns} grid. {ending}")
                if rows
                else _("Replay of {name}. {ending}")
            )
            lines.append(
                message.format(
                    name=printable(trace.name), rows=rows, columns=columns, ending=last_words(trace)
                )
            )
        return "\n".join(
            [*lines, difference_words(self.difference, self.traces)] if self.difference else lines
        )


@collector_paused()
def _recording(
    traces: list[Trace], difference: Difference | None, suspect: Place | None, request: dict[str, Any]
) -> str:
    """What static/player.js takes."""
    parting = difference and {
        "steps": difference.steps,
        "cell": difference.cell,
        "words": difference_words(difference, traces),
    }
    recording = {**request, "runs": [_run(trace, suspect) for trace in traces], "difference": parting}
    return json.dumps(recording, separators=(",", ":"), check_circular=False)


def _run(trace: Trace, suspect: Place | None) -> dict[str, Any]:
    listing: list[tuple[int, list[tuple[str, str]]]] = []
    indices: dict[Place | None, int] = {}
    for block in trace.listing:
        listing += [(0, [])] * bool(listing)
        for line, pieces in zip(block, _highlighted(tuple(block)), strict=False):
            indices[line.place] = len(listing)
            listing.append((line.place[1], pieces))
    steps = [(indices.get(step.place, -1), step.edits, *step_words(step)) for step in trace.steps]
    steps[-1] = (*steps[-1][:2], last_words(trace), True)
    return {
        "name": trace.name,
        "listing": listing,
        "suspect": indices.get(suspect, -1),
        "steps": steps,
        "ending": ending_words(trace),
        "has_failed": trace.has_failed,
        "is_cut": trace.is_cut,
        "margin": trace.margin,
        "frontiers": trace.frontiers,
        "panels": trace.panels,
        "constants": sorted(trace.constants),
    }


@lru_cache(maxsize=64)
def _highlighted(block: tuple[Line, ...]) -> list[list[tuple[str, str]]]:
    """Each line in pieces, each with its tag: "b" for a keyword, "i" for a string or a comment, or none."""
    lines: list[list[tuple[str, str]]] = [[]]
    for _start, token, text in PythonLexer().get_tokens_unprocessed(
        "".join(f"{line.text}\n" for line in block)
    ):
        tag = (
            "b" if token in Keyword or token in Operator.Word else "i" * (token in String or token in Comment)
        )
        for index, piece in enumerate(text.split("\n")):
            lines += [[]] if index else []
            if lines[-1] and lines[-1][-1][0] == tag:
                piece = lines[-1].pop()[1] + piece
            lines[-1] += [(tag, piece)] * bool(piece)
    return lines
