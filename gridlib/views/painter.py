"""Paint a grid by hand, and see what a function makes of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import traitlets

from gridlib.grids.grid import as_lists
from gridlib.language import _
from gridlib.views.cells import Cells
from gridlib.views.scene import Scene
from gridlib.views.widget import Widget, explain_error, script, style

if TYPE_CHECKING:
    from gridlib.views.still import Picture

LONGEST_SIDE = 60
Rows = list[list[Any]]


class Painter(Widget):
    """`grid` is what is painted now, as a list of lists."""

    _esm = script("painter.js")
    _css = style("lessons.css")
    needs_kernel = True
    grid: "traitlets.List[list[Any]]" = traitlets.List().tag(sync=True)
    settings = traitlets.Dict().tag(sync=True)
    verdict = traitlets.Dict().tag(sync=True)
    """The words, and the grid that they are about: the painting may have moved on."""

    def __init__(self, grid: Rows, make_verdict: Callable[[Rows], object] | None, **settings: object) -> None:
        super().__init__(grid=grid, settings={**settings, "start": grid})
        self._make_verdict = make_verdict
        self.verdict = {"grid": grid, "words": self._words()}
        self.observe(self._on_paint, "grid")

    def _words(self) -> str:
        return str(self._make_verdict([list(row) for row in self.grid])) if self._make_verdict else ""

    def _on_paint(self, change: object) -> None:
        try:
            self.verdict = {"grid": self.grid, "words": self._words()}
        except (Exception, KeyboardInterrupt) as error:
            self.verdict = {"grid": self.grid, "error": explain_error(error)}

    def scene(self) -> Scene:
        words = self.verdict.get("words", "")
        return Scene(self.grid, look=self.settings["look"], title=self.settings["title"], caption=words)

    def describe(self) -> str:
        return _("A grid to paint. {description}").format(description=self.scene().describe())

    def still(self) -> "Picture":
        from gridlib.views.pictures import picture

        return picture([self.scene()])


def paint(
    grid: Cells,
    verdict: Callable[[Rows], object] | None = None,
    *,
    title: str = "",
    look: str | None = None,
    values: range | str | None = None,
    border: int | str | None = None,
    highest: int = 1,
    zero_border: bool = False,
) -> Painter:
    """A grid to paint by mouse or keyboard, with what a function says about it.

    Args:
        grid: The whole numbers or symbols to start from.
        verdict: Gets a fresh list of lists after each change. Its result is shown under the grid.
        title: The words above the grid.
        look: The colours, as for `Scene`. Left out, it is "ink" for numbers.
        values: What can be painted: a range of numbers, or a string of symbols. Left out, it is the grid's
            own symbols, or the numbers from 0 to `highest`.
        border: The value of the outermost cells, which then cannot be painted.
        highest: Short for `values=range(highest + 1)`.
        zero_border: Short for `border=0`.

    Returns:
        The widget. Its `grid` is what is painted now.

    Raises:
        ValueError: If a side has more than 60 cells, or the grid does not keep to `values` and `border`.

    Example:
        >>> paint([[0, 1]], lambda grid: f"Inked cells: {sum(grid[0])}")
        A grid to paint. A grid of 1 by 2 cells: 0 1. Inked cells: 1.
    """
    scene = Scene(grid, look=look)
    if (side := max(scene.array.shape)) > LONGEST_SIDE:
        message = _("paint takes at most {limit} cells a side, got {side}")
        raise ValueError(message.format(limit=LONGEST_SIDE, side=side))
    if values is None:
        values = "".join(np.unique(scene.array)) if scene.has_symbols else range(highest + 1)
    rows = scene.array.tolist() if scene.has_symbols else as_lists(scene.array)
    border = 0 if zero_border and border is None else border
    _check_cells(rows, values, border)
    return Painter(
        rows,
        verdict,
        title=title,
        look=look or ("symbols" if scene.has_symbols else "ink"),
        values=paintable(values),
        border=border,
    )


def paintable(values: range | str) -> list[str] | dict[str, int]:
    """Values to paint, as `GridView` in static/grid.js takes them. A range may be too long to list."""
    if isinstance(values, range):
        return {"start": values.start, "step": values.step, "length": len(values)}
    return list(dict.fromkeys(values))


def _check_cells(rows: Rows, values: range | str, border: int | str | None) -> None:
    allowed: range | list[str] = values if isinstance(values, range) else list(values)
    for row, column in np.ndindex(len(rows), len(rows[0])):
        value = rows[row][column]
        if border is not None and (row in (0, len(rows) - 1) or column in (0, len(rows[0]) - 1)):
            if value == border:
                continue
            message = _("cell ({row}, {column}) is {value!r}, but the border must be {border!r}")
        elif not (isinstance(values, range) and isinstance(value, str)) and value in allowed:
            continue
        else:
            message = _(
                "cell ({row}, {column}) is {value!r}, but only {values!r} can be painted; "
                "allow more with values= or highest="
            )
        raise ValueError(message.format(row=row, column=column, value=value, border=border, values=values))
