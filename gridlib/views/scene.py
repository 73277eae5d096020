"""A scene: one grid and what to say about it, as plain data that matplotlib and the browser both draw."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from math import ceil
from typing import Any

import numpy as np

from gridlib.components.labelling import Regions
from gridlib.grids.grid import Array, Cell
from gridlib.language import N_, _, ngettext
from gridlib.views.cells import Cells, cell_array
from gridlib.views.palette import LOOKS, known_look

MARKS = {
    "visited": N_("Visited: {cells}."),
    "frontier": N_("Frontier: {cells}."),
    "marked": N_("Marked: {cells}."),
    "current": N_("Current: {cells}."),
}
LONGEST_SIDE = 640
"""About as many pixels as a picture has along a side. A larger grid is drawn from every n-th cell."""
MOST_SPOKEN = 64
"""The most cells that a description reads out."""


@dataclass(eq=False)
class Scene:
    """A grid as it should be drawn, by `show` or in a widget. It keeps a copy, so the grid may change later.

    Args:
        grid: Rows of numbers or one-character symbols, or the result of `label`. A row may be a string.
        look: The colours: ink, ice, walls, cheese, land, regions, heat, grey or symbols. Left out, it is
            chosen to suit the values.
        title: The words above the grid.
        caption: The words below the grid.
        marked: Cells as (row, column), each in a dashed frame.
        visited: Cells that are tinted, with a folded corner.
        frontier: Cells in a ring.
        current: Cells in a solid frame.
        arrows: Pairs of (from, to), or a dictionary such as each cell's parent. An arrow to itself is a ring.
        values: What cells say where there is room: their values (True), nothing (False), or the entries of
            another grid of this shape.

    Raises:
        GridError: If the grid is empty or no rectangle, or a cell is neither a finite number nor a symbol.
        ValueError: If the look is unknown, a mark lies outside the grid, or `values` has another shape.

    Example:
        >>> Scene([[0, 4], [2, 0]], look="ice", title="Year 0", marked=[(0, 1)]).describe()
        'Year 0. A grid of 2 by 2 cells: 0 4 / 2 0. Marked: (0, 1).'
    """

    grid: Cells | Regions
    _keywords: KW_ONLY
    look: str | None = None
    title: str = ""
    caption: str = ""
    marked: Iterable[Cell] = ()
    visited: Iterable[Cell] = ()
    frontier: Iterable[Cell] = ()
    current: Iterable[Cell] = ()
    arrows: Mapping[Cell, Cell] | Iterable[tuple[Cell, Cell]] = ()
    values: bool | Sequence[Sequence[object]] | Array = True

    def __post_init__(self) -> None:
        self.array = cell_array(self.grid.labels if isinstance(self.grid, Regions) else self.grid)
        self.has_symbols = self.array.dtype.kind == "U"
        self.look = known_look(self.look or self._suitable_look())
        self.colouring = LOOKS[self.look]
        self.marks = {name: self.cells(name, getattr(self, name)) for name in MARKS}
        pairs = self.arrows.items() if isinstance(self.arrows, Mapping) else self.arrows
        self.links = self.cells("arrows", (cell for pair in pairs for cell in pair)).reshape(-1, 2, 2)
        self.labels = None if isinstance(self.values, bool) else np.array(self.values, dtype=str)
        if self.labels is not None and self.labels.shape != self.array.shape:
            message = _("values must have the grid's shape {wanted}, got {shape}")
            raise ValueError(message.format(wanted=self.array.shape, shape=self.labels.shape))

    def _suitable_look(self) -> str:
        if isinstance(self.grid, Regions):
            return "regions"
        if self.has_symbols:
            return "symbols"
        return "ink" if self.array.max() <= 1 and self.array.dtype.kind != "f" else "heat"

    def cells(self, name: str, cells: Iterable[Cell]) -> Array:
        """Cells of this grid as an array of (row, column). `name` is what an error calls them."""
        listed = list(cells)
        array = np.array(listed, dtype=np.int64) if listed else np.zeros((0, 2), np.int64)
        if array.shape[1:] != (2,):
            message = _("{name} must be a list of (row, column) pairs such as [(0, 1)], got {cells}")
            raise ValueError(message.format(name=name, cells=listed[:3]))
        outside = array[((array < 0) | (array >= self.array.shape)).any(axis=1)].tolist()
        if outside:
            rows, columns = self.array.shape
            message = _("{name} must lie in the grid of {rows} by {columns} cells, got {cell}")
            raise ValueError(message.format(name=name, rows=rows, columns=columns, cell=tuple(outside[0])))
        return array

    @property
    def stride(self) -> int:
        """The step between the rows and columns that are drawn. It is 1 unless the grid is very large."""
        return ceil(int(max(self.array.shape)) / LONGEST_SIDE)

    def describe(self) -> str:
        """The scene in words, for those who cannot see it."""
        marks = [
            _(MARKS[name]).format(cells=_listed(cells)) for name, cells in self.marks.items() if len(cells)
        ]
        parts = [self.title, self._describe_cells(), self._describe_labels(), *marks, self.caption]
        return " ".join(sentence(part) for part in parts if part)

    def _describe_cells(self) -> str:
        rows, columns = self.array.shape
        if self.array.size <= MOST_SPOKEN:
            form = "" if self.has_symbols else ".12g"
            values = " / ".join(" ".join(format(value, form) for value in row) for row in self.array.tolist())
            message = _("A grid of {rows} by {columns} cells: {values}.")
        elif self.has_symbols:
            values = " ".join(np.unique(self.array)[:MOST_SPOKEN])
            message = _("A grid of {rows} by {columns} cells, with symbols such as {values}.")
        else:
            values = f"{np.count_nonzero(self.array):,}"
            message = _("A grid of {rows} by {columns} cells: {values} are not 0.")
        return message.format(rows=rows, columns=columns, values=values)

    def _describe_labels(self) -> str:
        if self.labels is None or self.labels.size > MOST_SPOKEN:
            return ""
        if np.array_equal(self.labels, self.array.astype(str)):
            return ""
        values = " / ".join(" ".join(label or "-" for label in row) for row in self.labels.tolist())
        return _("The cells are labelled: {values}.").format(values=values)

    def data(self) -> dict[str, Any]:
        """The scene as static/grid.js takes it."""
        thinned = np.s_[:: self.stride, :: self.stride]
        return {
            "grid": self.array[thinned].tolist(),
            "look": self.look,
            "title": self.title,
            "caption": self.caption,
            "alt": self.describe(),
            "values": self.values is not False,
            "labels": None if self.labels is None else self.labels[thinned].tolist(),
            "arrows": (self.links // self.stride).tolist(),
            **{name: (cells // self.stride).tolist() for name, cells in self.marks.items()},
        }


Drawable = Scene | Regions | Cells


def as_scene(drawable: Drawable, *, title: str = "", **options: Any) -> Scene:
    """A new scene: of a grid with these options, or a copy of a scene, in which only a title is replaced."""
    scene = copy(drawable) if isinstance(drawable, Scene) else Scene(drawable, **options)
    scene.title = title or scene.title
    return scene


def _listed(cells: Array) -> str:
    if len(cells) < 7:
        return ", ".join(f"({row}, {column})" for row, column in sorted(cells.tolist()))
    return ngettext("{count:,} cell", "{count:,} cells", len(cells)).format(count=len(cells))


def sentence(text: str) -> str:
    """A title or caption as one line with a full stop, to be read out among others."""
    text = text.replace("\n", ", ")
    return text if text.endswith((".", "?", "!")) else f"{text}."
