"""The colours of every picture and widget. The browser gets this same table, as static/palette.js.

A cell keeps its colour in the light and the dark theme, so that a lesson can name it. Hues follow Okabe and
Ito's colour-blind-safe set, and whatever must be told apart also differs in lightness, shape or number.
Reports use this module where there is no matplotlib.
"""

from dataclasses import asdict, dataclass

import numpy as np

from gridlib.grids.grid import Array
from gridlib.language import _
from gridlib.views.cells import NUMBER, Cells, cell_array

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
PAPER, INK, SEA, LAND = "#f5f2ea", "#2f3a4d", "#1b5e96", "#cfdc9a"
LIGHTNESS = (0.2126, 0.7152, 0.0722)

_USUAL_SYMBOLS = {
    ". _": PAPER,
    "#": INK,
    "Xx": "#59636e",
    "SY": "#f0e442",  # a start; yellow
    "DEPT": "#a99bf0",  # a destination, exit or target; purple
    "*F": "#f08a5d",  # fire
    "@J": "#9fdcc8",  # whoever walks
    "W~": "#56b4e9",
    "L": LAND,
    "R": "#b8430b",
    "G": "#2bb58c",
    "B": SEA,
}
SYMBOLS = {symbol: colour for symbols, colour in _USUAL_SYMBOLS.items() for symbol in symbols}
"""Any other symbol takes a region's colour by its code point. So no colour depends on the rest of a grid."""


@dataclass(frozen=True)
class Look:
    """Which colour each number gets: 0 the first, 1 the second, and so on. Negative numbers are regions."""

    colours: tuple[str, ...]
    beyond: str = "last"
    """Larger numbers take the "last" colour or "cycle" through regions. With "stretch", the colours reach
    from 0 to the largest number, and `BELOW_ZERO` reaches from 0 to the smallest."""


def rgb(*colours: str) -> Array:
    """One row of red, green and blue, from 0 to 255, for each colour that is written as "#rrggbb"."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.uint8)


def _hex(colour: Array) -> str:
    return f"#{colour.astype(np.uint8).tobytes().hex()}"


def _ramp(*colours: str, steps: int) -> tuple[str, ...]:
    places = np.linspace(0, len(colours) - 1, steps)
    channels = [np.interp(places, range(len(colours)), channel) for channel in rgb(*colours).T]
    return tuple(map(_hex, np.round(channels).T))


BELOW_ZERO = _ramp("#c6e2f5", SEA, steps=16)
# ColorBrewer's YlOrBr, by Cynthia Brewer.
_HEAT = ("#ffffe5", "#fff7bc", "#fee391", "#fec44f", "#fe9929", "#ec7014", "#cc4c02", "#993404", "#662506")
LOOKS = {
    "ink": Look((PAPER, INK)),
    "ice": Look((SEA, *_ramp("#9fd0ee", "#e2f3fc", "#ffffff", steps=10))),
    "walls": Look((PAPER, "#5e463d")),
    "cheese": Look(("#fbfaf5", "#e8a817", SEA)),
    "land": Look((SEA, LAND)),
    "regions": Look((PAPER,), "cycle"),
    "heat": Look(_ramp(*_HEAT, steps=32), "stretch"),
    "grey": Look(_ramp("#000000", "#ffffff", steps=64), "stretch"),
    "symbols": Look((PAPER, INK, *REGIONS[1:])),
}


def known_look(look: str) -> str:
    """The name as it is. Raises a ValueError if it is not one of the `LOOKS`."""
    if look not in LOOKS:
        raise ValueError(
            _("look must be one of {looks}, got {look!r}").format(looks=", ".join(LOOKS), look=look)
        )
    return look


def as_data() -> dict[str, object]:
    """The whole palette, as static/colours.js takes it."""
    return {
        "colours": COLOURS,
        "regions": REGIONS,
        "series": SERIES,
        "symbols": SYMBOLS,
        "belowZero": BELOW_ZERO,
        "looks": {name: asdict(look) for name, look in LOOKS.items()},
        "lightness": LIGHTNESS,
    }


def cell_colours(grid: Cells, look: str) -> list[list[tuple[str, str]]]:
    """The colours in which to write a grid as a table.

    Args:
        grid: Rows of numbers or symbols. A number may be written as text.
        look: The name of one of the `LOOKS`.

    Returns:
        For each cell, the colour of its background and that of its text.

    Raises:
        GridError: If the grid cannot be drawn.

    Example:
        >>> cell_colours(["#."], "ink")
        [[('#2f3a4d', '#ffffff'), ('#f5f2ea', '#14181f')]]
    """
    image = grid_image(cell_array(grid), LOOKS[look])
    return [[(_hex(colour), text_colour(colour)) for colour in row] for row in image]


def grid_image(cells: Array, look: Look) -> Array:
    """The colour of every cell of a `cell_array`, as rows × columns × (red, green, blue) from 0 to 255.

    >>> grid_image(np.array([[0, 9]]), LOOKS["grey"]).tolist()
    [[[0, 0, 0], [255, 255, 255]]]
    """
    if cells.dtype.kind != "U":
        return _number_colours(cells, look)
    texts, places = np.unique(cells, return_inverse=True)
    numbers = [float(text) if NUMBER.fullmatch(text) else 0 for text in texts]
    table = _number_colours(np.array([*numbers, 9]), look)  # With a 9, each digit always has one colour.
    for index, text in enumerate(texts):
        if not NUMBER.fullmatch(text):
            table[index] = rgb(SYMBOLS.get(text) or REGIONS[ord(text) % len(REGIONS)])
    return table[places.reshape(cells.shape)]


def _number_colours(numbers: Array, look: Look) -> Array:
    count, values = len(look.colours), numbers.astype(float)
    if look.beyond == "stretch":
        above = values * (count - 1) / (values.max(initial=0) or 1)
        below = values * (len(BELOW_ZERO) - 1) / (values.min(initial=0) or 1)
        index, others = np.where(values < 0, count + below, above), BELOW_ZERO
    else:
        size = np.ceil(np.abs(values))
        is_region = size > 0 if look.beyond == "cycle" else values < 0
        index, others = (
            np.where(is_region, count + (size - 1) % len(REGIONS), size.clip(0, count - 1)),
            REGIONS,
        )
    return np.asarray(rgb(*look.colours, *others)[index.astype(np.intp)])


def text_colour(background: Array) -> str:
    """Dark or white, whichever is easier to read on one colour of a `grid_image`."""
    return COLOURS["text"] if (background / 255) ** 2.2 @ LIGHTNESS > 0.19 else COLOURS["page"]
