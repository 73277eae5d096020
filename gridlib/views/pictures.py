"""Pictures of grids, alone or side by side."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gridlib.language import _
from gridlib.language.width import fill, width
from gridlib.views.drawing import draw
from gridlib.views.palette import COLOURS
from gridlib.views.scene import Drawable, Scene, as_scene, sentence
from gridlib.views.still import Picture, present
from gridlib.views.typeface import allow_hangul

# Lengths are in points. The largest picture fits a 1280 × 720 slide under a heading.
PAGE_WIDTH, TALLEST_GRID, LARGEST_CELL, NARROWEST_PANEL, GAP = 620, 260, 30, 120, 28
LINE, LETTER = 14, 6
"""The room for a line of a title or caption, and for one of its letters."""


def show(
    *grids: Drawable,
    title: str = "",
    titles: Sequence[str] | None = None,
    alt: str | None = None,
    columns: int | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> None:
    """Draw a grid, or several side by side.

    Args:
        *grids: Each is a grid of numbers or symbols, the result of `label`, or a `Scene`.
        title: The heading of the whole picture.
        titles: A heading for each grid.
        alt: The picture in words, in place of the automatic description.
        columns: How many grids go in a row.
        ax: Your own matplotlib axes, on which to draw one grid.
        **options: Those of `Scene`, such as `look` and `marked`, for each grid that is not a scene yet.

    Raises:
        ValueError: If there is no grid, `ax` comes with several, `titles` does not match them, or `Scene`
            refuses one.

    Example:
        >>> show([[0, 4], [2, 0]], look="ice", title="Two pieces of ice", ax=Figure().subplots())
    """
    if not grids or (ax is not None and len(grids) > 1):
        message = _("show takes one grid with ax=, and one or more without, got {count}")
        raise ValueError(message.format(count=len(grids)))
    if titles is not None and len(titles) != len(grids):
        message = _("titles must name each of the {count} grids, got {given}")
        raise ValueError(message.format(count=len(grids), given=len(titles)))
    scenes = [
        as_scene(grid, title=name, **options)
        for grid, name in zip(grids, titles or [""] * len(grids), strict=True)
    ]
    if ax is None:
        present(figure_of(scenes, title=title, columns=columns), alt=alt or describe(scenes, title))
        return
    (scene,), box = scenes, ax.get_window_extent()
    pixels = min(box.height / scene.array.shape[0], box.width / scene.array.shape[1])
    draw(ax, scene, pixels * 72 / ax.figure.dpi)
    ax.set_title(title or scene.title, parse_math=False)
    ax.set_xlabel(scene.caption, parse_math=False)
    allow_hangul(ax)


def picture(scenes: Sequence[Scene], *, title: str = "") -> Picture:
    """The scenes side by side, as a widget's still."""
    return Picture.of(figure_of(scenes, title=title), alt=describe(scenes, title))


def describe(scenes: Sequence[Scene], title: str = "") -> str:
    """The scenes in words, as their picture's alt text."""
    return " ".join([sentence(title)] * bool(title) + [scene.describe() for scene in scenes])


def figure_of(scenes: Sequence[Scene], *, title: str = "", columns: int | None = None) -> Figure:
    """Lay the scenes out in rows of equal panels. The size of a cell decides that of its text."""
    across = min(len(scenes), columns or _panels_across(scenes))
    down = ceil(len(scenes) / across)
    room = PAGE_WIDTH / across - GAP
    tallest = TALLEST_GRID if down == 1 else TALLEST_GRID * 0.6
    shapes = [scene.array.shape for scene in scenes]
    cells = [min(LARGEST_CELL, room / shape[1], tallest / shape[0]) for shape in shapes]
    sizes = [(shape[1] * cell, shape[0] * cell) for shape, cell in zip(shapes, cells, strict=True)]
    words = max(width(text) for scene in scenes for text in (scene.title, scene.caption))
    widest = max(*(size[0] for size in sizes), min(room, words * LETTER, 400))
    titles = [_wrap(scene.title, widest) for scene in scenes]
    captions = [_wrap(scene.caption, widest) for scene in scenes]
    above, below = (LINE * max(len(text.splitlines()) for text in texts) for texts in (titles, captions))
    panel_width, panel_height = widest + GAP, above + max(size[1] for size in sizes) + below + GAP
    whole_width, whole_height = across * panel_width, down * panel_height

    figure = Figure(figsize=(whole_width / 72, whole_height / 72))
    for index, (scene, size) in enumerate(zip(scenes, sizes, strict=True)):
        left = index % across * panel_width + (panel_width - size[0]) / 2
        bottom = whole_height - index // across * panel_height - above - LINE * 1.5 - size[1]
        ax = figure.add_axes(
            (left / whole_width, bottom / whole_height, size[0] / whole_width, size[1] / whole_height)
        )
        draw(ax, scene, cells[index])
        lift = 18 if len(ax.get_xticks()) else 6
        ax.set_title(titles[index], size=10.5, color=COLOURS["text"], y=1, pad=lift, parse_math=False)
        ax.set_xlabel(captions[index], size=10, color=COLOURS["text"], labelpad=6, parse_math=False)
    if title:
        heading = fill(title, 72)
        figure.suptitle(
            heading, y=1, va="bottom", size=12, weight="bold", color=COLOURS["text"], parse_math=False
        )
    return figure


def _panels_across(scenes: Sequence[Scene]) -> int:
    """As many as fit, in rows of about equal length. Banners go one above another."""
    if all(scene.array.shape[1] > max(24, 2.5 * scene.array.shape[0]) for scene in scenes):
        return 1
    return ceil(len(scenes) / ceil(len(scenes) / (PAGE_WIDTH // NARROWEST_PANEL)))


def _wrap(text: str, room: float) -> str:
    return "\n".join(fill(line, max(12, int(room / LETTER))) for line in text.splitlines())
