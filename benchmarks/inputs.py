"""The grids that are timed. Each maker takes a side and gives the same square uint8 array every time."""

from functools import partial

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from gridlib.grids.grid import Array


def noise(side: int, density: float) -> Array:
    return (np.random.default_rng(0).random((side, side), np.float32) < density).view(np.uint8)


def hills(side: int, scale: float) -> Array:
    """Smooth random heights from -1 to 1."""
    heights = ndimage.gaussian_filter(
        np.random.default_rng(0).standard_normal((side, side), np.float32), scale
    )
    return heights / np.abs(heights).max()


def blobs(side: int) -> Array:
    return (hills(side, 8) > 0).view(np.uint8)


def text(side: int) -> Array:
    random = np.random.default_rng(0)
    page = Image.new("1", (min(side, 1000),) * 2)
    for top in range(0, page.height, 20):
        line = "".join(random.choice(list("abcdefghijklmnopqrstuvwxyz     "), page.width // 6))
        ImageDraw.Draw(page).text((0, top), line, fill=1, font_size=16)
    pages = -(-side // page.width)
    return np.tile(np.asarray(page) != 0, (pages, pages))[:side, :side].astype(np.uint8)


def spiral(side: int) -> Array:
    """One line, one cell wide."""
    grid = np.zeros((side, side), np.uint8)
    for near in range(0, side // 2, 2):
        far = side - 1 - near
        grid[near, max(near - 2, 0) : far] = grid[near:far, far] = 1
        grid[far, near : far + 1] = grid[near + 2 : far, near] = 1
    return grid


def serpentine(side: int) -> Array:
    grid = np.zeros((side, side), np.uint8)
    grid[::2] = grid[1::4, -1] = grid[3::4, 0] = 1
    return grid


def slanting(side: int, period: int) -> Array:
    return (np.add.outer(np.arange(side), np.arange(side)) % period == 0).view(np.uint8)


def rings(side: int) -> Array:
    offsets = np.arange(side) - side / 2
    return (np.hypot(offsets[:, None], offsets) % 4 < 2).view(np.uint8)


def maze(side: int) -> Array:
    """Corridors one cell wide: every room opens upwards or to the left."""
    grid = np.zeros((side, side), np.uint8)
    opens_up = noise(side // 2, 0.5)
    grid[1::2, 1::2], grid[:-1:2, 1::2], grid[1::2, :-1:2] = 1, opens_up, 1 - opens_up
    return grid


def dots(side: int) -> Array:
    grid = np.zeros((side, side), np.uint8)
    grid[1::2, 1::2] = 1
    return grid


STANDARD = {
    **{f"random {density:.0%}": partial(noise, density=density) for density in (0.1, 0.3, 0.5, 0.7, 0.9)},
    "blobs": blobs,
    "text": text,
    "spiral": spiral,
    "serpentine, lying": serpentine,
    "serpentine, upright": lambda side: serpentine(side).T.copy(),
    "checkerboard": partial(slanting, period=2),
}

# The engine was not tuned to these. Keep it so: they show what to expect of a grid that nobody foresaw.
UNTUNED = {
    "slanting stripes": partial(slanting, period=3),
    "rings": rings,
    "maze": maze,
    "dots": dots,
    "random 1%": partial(noise, density=0.01),
    "solid": lambda side: np.ones((side, side), np.uint8),
}
