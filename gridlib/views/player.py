"""The player: one recorded run, or two side by side, stepped through in the browser."""

import json
from collections.abc import Callable
from typing import Any

import traitlets

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid, as_lists
from gridlib.tracing import Trace, first_difference
from gridlib.views.player_still import still_of_difference, still_of_run
from gridlib.views.still import Picture
from gridlib.views.widget import Widget, script, style

SENT = ("name", "board", "margin", "listing", "steps", "ending", "has_failed", "is_cut")


class Player(Widget):
    """Shows what `record` makes of the grid, and calls it again whenever the reader paints.

    `record` also takes whether to be quick. The browser asks for the rest once painting pauses.
    """

    _esm = script("player.js")
    _css = style("player.css")
    settings: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    # As one text, many thousands of steps are spared a slow walk through every value on their way.
    recording = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, record: Callable[[Grid, bool], list[Trace]], grid: Grid, *, look: str, paints: Format
    ) -> None:
        traces = record(grid, False)
        settings = {"grid": grid, "look": look, "highest": paints.highest, "zero_border": paints.zero_border}
        super().__init__(settings=settings)
        self._record, self._look = record, look
        self._show(traces, {"grid": grid, "serial": 0, "is_quick": False})
        self.on_msg(self._on_paint)

    def _on_paint(self, _: object, message: dict[str, Any], __: object) -> None:
        try:
            traces = self._record(as_lists(message["grid"]), message["is_quick"])
        except BaseException as error:  # An interrupt too: the browser must not wait for ever.
            self.send({"error": f"The run was stopped: {error!r}"})
            raise
        self._show(traces, message)

    def _show(self, traces: list[Trace], request: dict[str, Any]) -> None:
        self.traces = traces
        self.difference = first_difference(*traces) if len(traces) == 2 else None
        recording = {
            **request,
            "runs": [{name: getattr(trace, name) for name in SENT} for trace in traces],
            "difference": self.difference and vars(self.difference),
        }
        self.recording = json.dumps(recording, separators=(",", ":"), check_circular=False)

    def still(self) -> Picture:
        if self.difference:
            return still_of_difference(self.traces, self.difference, self._look)
        return still_of_run(self.traces[0], self._look)

    def describe(self) -> str:
        size = "{}×{}".format(len(self.settings["grid"]), len(self.settings["grid"][0]))
        runs = [f"Replay of {trace.name} on a {size} grid. {trace.steps[-1].words}" for trace in self.traces]
        return "\n".join([*runs, self.difference.words] if self.difference else runs)
