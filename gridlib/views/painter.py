"""Paint a grid by hand, and hear what a function makes of it."""

from collections.abc import Callable

import traitlets

from gridlib.grids.grid import Grid, GridLike, as_lists
from gridlib.views.pictures import picture
from gridlib.views.scene import Scene
from gridlib.views.still import Picture
from gridlib.views.widget import Widget, explain_error, script, style

LONGEST_SIDE = 60


class Painter(Widget):
    """`grid` is what is painted now, as a list of lists."""

    _esm = script("painter.js")
    _css = style("lessons.css")
    needs_kernel = True
    grid: traitlets.List[list[int]] = traitlets.List().tag(sync=True)
    settings = traitlets.Dict().tag(sync=True)
    verdict = traitlets.Dict().tag(sync=True)
    """The words, and the grid that they are about: the painting may have moved on."""

    def __init__(self, grid: Grid, judge: Callable[[Grid], object] | None, **settings: object) -> None:
        super().__init__(grid=grid, settings={**settings, "start": grid})
        self.judge = judge
        self.verdict = {"grid": grid, "words": self._words()}
        self.observe(self._judge_again, "grid")

    def _words(self) -> str:
        return str(self.judge(as_lists(self.grid))) if self.judge else ""

    def _judge_again(self, _: object) -> None:
        try:
            self.verdict = {"grid": self.grid, "words": self._words()}
        except Exception as error:
            self.verdict = {"grid": self.grid, "error": explain_error(error)}

    def scene(self) -> Scene:
        words = self.verdict.get("words", "")
        return Scene(self.grid, look=self.settings["look"], title=self.settings["title"], caption=words)

    def describe(self) -> str:
        return f"A grid to paint. {self.scene().describe()}"

    def still(self) -> Picture:
        return picture([self.scene()])


def paint(
    grid: GridLike,
    verdict: Callable[[Grid], object] | None = None,
    *,
    title: str = "",
    look: str = "ink",
    highest: int = 1,
    zero_border: bool = False,
) -> Painter:
    """A grid to paint with values from 0 to `highest`. After each change, `verdict(grid)` is shown under it.

    With `zero_border` the outermost cells cannot be painted.

    >>> paint([[0, 1]], lambda grid: f"Inked cells: {sum(grid[0])}")
    A grid to paint. A grid of 1 by 2 cells: 0 1. Inked cells: 1.
    """
    cells = Scene(grid, look=look).array
    if max(cells.shape) > LONGEST_SIDE:
        raise ValueError(f"paint takes at most {LONGEST_SIDE} cells a side, got {max(cells.shape)}")
    if cells.min() < 0 or cells.max() > highest:
        raise ValueError(f"cells must be from 0 to highest={highest}, got {cells.min()} to {cells.max()}")
    return Painter(as_lists(cells), verdict, title=title, look=look, highest=highest, zero_border=zero_border)
