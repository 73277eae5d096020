"""Draw one scene on matplotlib axes. static/grid.js draws the same in the browser."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.patheffects import withStroke

from gridlib.grids.grid import Array
from gridlib.views.palette import COLOURS, grid_image, text_colour
from gridlib.views.scene import Scene

# The least size of a cell, in points, that has room for each detail.
ROOM_FOR_SHAPES, ROOM_FOR_NUMBERS = 5, 12
SMALL_TYPE = 9.7
"""In points. On a slide at 1920 × 1080 this is 20 pixels, which the back row can read."""
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def draw(ax: Axes, scene: Scene, cell_size: float) -> None:
    """Draw the grid with as much detail as cells of `cell_size` points have room for."""
    rows, columns = scene.array.shape
    colours = _cell_colours(scene, cell_size)
    ax.imshow(colours, extent=(-0.5, columns - 0.5, rows - 0.5, -0.5), interpolation="nearest")
    ax.set_autoscale_on(False)
    ax.spines[:].set(color=COLOURS["line"], linewidth=0.6)
    ax.tick_params(length=0, pad=3, labelsize=SMALL_TYPE, labelcolor=COLOURS["muted"])
    ax.tick_params(labeltop=True, labelbottom=False)
    numbered = cell_size >= ROOM_FOR_NUMBERS
    # Where the column numbers would touch, every second one is left out.
    step = 1 if cell_size >= 0.8 * SMALL_TYPE * len(str(columns - 1)) else 2
    ax.set_xticks(range(0, columns, step) if numbered else [])
    ax.set_yticks(range(rows) if numbered else [])
    if cell_size >= ROOM_FOR_SHAPES:
        lines = [[(-0.5, row - 0.5), (columns - 0.5, row - 0.5)] for row in range(1, rows)]
        lines += [[(column - 0.5, -0.5), (column - 0.5, rows - 0.5)] for column in range(1, columns)]
        ax.add_collection(LineCollection(lines, colors=COLOURS["line"], linewidths=0.5, alpha=0.5))
        _draw_marks(ax, scene, cell_size)
        _draw_arrows(ax, scene.links[..., ::-1], cell_size)
    if numbered and scene.values is not False:
        _write_values(ax, scene, colours, cell_size)


def _cell_colours(scene: Scene, cell_size: float) -> Array:
    colours = grid_image(scene.array[:: scene.stride, :: scene.stride], scene.colouring)
    for name, cells in scene.marks.items():
        if cell_size < ROOM_FOR_SHAPES or name == "visited":
            where, share = tuple(cells.T // scene.stride), 0.45 if name == "visited" else 1
            colours[where] = colours[where] * (1 - share) + np.array(to_rgb(COLOURS[name])) * 255 * share
    return colours


def _draw_marks(ax: Axes, scene: Scene, cell_size: float) -> None:
    """Each mark has a shape of its own: a folded corner, a ring, a dashed frame, a solid frame."""
    centres = {name: cells[:, None, ::-1] for name, cells in scene.marks.items()}
    turn = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    width = max(1, cell_size * 0.075)
    fold = centres["visited"] + np.array([(-0.5, -0.5), (-0.2, -0.5), (-0.5, -0.2)])
    ax.add_collection(PolyCollection(list(fold), facecolors=COLOURS["text"], edgecolors="white", lw=0.4))
    for name, shape, halo, halo_width, dashes in [
        ("frontier", np.c_[np.cos(turn), np.sin(turn)] * 0.405, "text", 2.45, "solid"),
        ("marked", _CORNERS * 0.42, "page", 1.7, (0, (2, 1))),
        ("current", _CORNERS * 0.44, "page", 1.7, "solid"),
    ]:
        outlines = list(centres[name] + shape)
        ax.add_collection(
            PolyCollection(outlines, facecolors="none", edgecolors=COLOURS[halo], lw=width * halo_width)
        )
        ax.add_collection(
            PolyCollection(
                outlines, facecolors="none", edgecolors=COLOURS[name], lw=width, linestyles=[dashes]
            )
        )


def _draw_arrows(ax: Axes, links: Array, cell_size: float) -> None:
    is_ring = (links[:, 0] == links[:, 1]).all(axis=1)
    width = max(0.7, cell_size * 0.045)
    halo = [withStroke(linewidth=width * 2.2, foreground="white")]
    rings = EllipseCollection(
        0.6, 0.6, 0, units="xy", offsets=links[is_ring, 0], offset_transform=ax.transData
    )
    rings.set(facecolor="none", edgecolor=COLOURS["text"], linewidth=width, path_effects=halo)
    ax.add_collection(rings)
    # An arrow bends, so that a long one does not hide the short ones along its way.
    style = {"arrowstyle": "-|>", "connectionstyle": "arc3,rad=0.2", "color": COLOURS["text"], "lw": width}
    sizes = {"shrinkA": cell_size * 0.15, "shrinkB": cell_size * 0.25, "mutation_scale": cell_size * 0.35}
    for start, end in links[~is_ring].tolist():
        ax.annotate("", end, start, arrowprops={**style, **sizes, "path_effects": halo}).set_in_layout(False)


def _write_values(ax: Axes, scene: Scene, colours: Array, cell_size: float) -> None:
    for (row, column), value in np.ndenumerate(scene.array):
        if scene.look == "regions" and scene.labels is None and value == 0:
            continue  # The background is no region.
        label = value if scene.labels is None else scene.labels[row, column]
        text = str(label if isinstance(label, str) else round(label.item(), 2))
        room = cell_size / max(1, len(text))
        size = max(min(0.45 * cell_size, 1.25 * room), min(SMALL_TYPE, 1.5 * room))
        colour = text_colour(colours[row, column])
        faint = 0.8 if text == "0" else 1
        written = ax.text(
            column, row, text, size=size, color=colour, alpha=faint, ha="center", va="center_baseline"
        )
        written.set(in_layout=False, parse_math=False)
