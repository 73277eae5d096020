"""The colours of every picture and widget. The browser gets this same table, as static/palette.js.

A cell keeps its colour in the light and the dark theme, so that a lesson can name it. Hues follow Okabe and
Ito's colour-blind-safe set, and whatever must be told apart also differs in lightness, shape or number.
"""

from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgba_array

from gridlib.grids.grid import Array

COLOURS = {
    "text": "#14181f",
    "muted": "#59636e",
    "line": "#8b949e",
    "page": "#ffffff",
    "visited": "#00a67a",
    "frontier": "#ffb000",
    "current": "#e63c00",
    "marked": "#d81b8c",
}
REGIONS = ("#e69f00", "#56b4e9", "#2bb58c", "#f0e442", "#d98cb5", "#a99bf0", "#f08a5d", "#9fdcc8", "#b8a07e")
SERIES = ("#0072b2", "#d55e00", "#009e73", "#aa4499", "#14181f", "#a87400")
PAPER, SEA = "#f5f2ea", "#1b5e96"
LIGHTNESS = (0.2126, 0.7152, 0.0722)


@dataclass(frozen=True)
class Look:
    """Which colour each value gets: 0 the first, 1 the second, and so on. Negative values are regions."""

    colours: tuple[str, ...]
    beyond: str = "last"
    """Larger values take the "last" colour, or "cycle" through regions, or all values "stretch" to fit."""


def _ramp(*colours: str, steps: int) -> tuple[str, ...]:
    ramp = LinearSegmentedColormap.from_list("", colours, steps)
    return tuple(to_hex(ramp(step)) for step in range(steps))


LOOKS = {
    "ink": Look((PAPER, "#2f3a4d")),
    "ice": Look((SEA, *_ramp("#9fd0ee", "#e2f3fc", "#ffffff", steps=10))),
    "walls": Look((PAPER, "#5e463d")),
    "cheese": Look(("#fbfaf5", "#e8a817", SEA)),
    "land": Look((SEA, "#cfdc9a")),
    "regions": Look((PAPER,), "cycle"),
    "heat": Look(tuple(to_hex(colormaps["YlOrBr"](step / 31)) for step in range(32)), "stretch"),
    "grey": Look(_ramp("#000000", "#ffffff", steps=64), "stretch"),
}


def paint(grid: Array, look: Look) -> Array:
    """The colour of every cell, as rows × columns × (red, green, blue) from 0 to 255.

    >>> paint(np.array([[0, 9]]), LOOKS["grey"]).tolist()
    [[[0, 0, 0], [255, 255, 255]]]
    """
    count = len(look.colours)
    if look.beyond == "stretch":
        low, high = float(grid.min(initial=0)), float(grid.max(initial=0))
        index = ((grid - low) * (count - 1) / (high - low or 1)).astype(np.int64)
    else:
        values = (np.sign(grid) * np.ceil(np.abs(grid)) if grid.dtype.kind == "f" else grid).astype(np.int64)
        is_region = values != 0 if look.beyond == "cycle" else values < 0
        index = np.where(is_region, count + (np.abs(values) - 1) % len(REGIONS), values.clip(0, count - 1))
    table = np.round(to_rgba_array([*look.colours, *REGIONS])[:, :3] * 255).astype(np.uint8)
    return np.asarray(table[index])


def text_colour(background: Array) -> str:
    """Dark or white, whichever is easier to read on a colour from `paint`."""
    return COLOURS["text"] if (background / 255) ** 2.2 @ LIGHTNESS > 0.19 else COLOURS["page"]
