"""Draw coins.jpg and letters.png: dark shapes and specks on unevenly lit paper."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

DATA = Path(__file__).parents[1]
WIDTH, HEIGHT = 320, 200
# Each coin's distance from the left, distance from the top, and radius.
COINS = [
    (40, 38, 24), (105, 32, 17), (168, 44, 27), (232, 30, 17), (285, 55, 22), (62, 100, 17),
    (122, 96, 22), (222, 98, 27), (38, 160, 22), (104, 162, 27), (180, 152, 17), (274, 156, 24),
]  # fmt: skip


def photograph(ink: Image.Image, *, specks: int, seed: int) -> Image.Image:
    """Add specks clear of the shapes, soft edges, a shadow towards the right, and grain."""
    random = np.random.default_rng(seed)
    while specks:
        left, top = int(random.integers(6, WIDTH - 8)), int(random.integers(6, HEIGHT - 8))
        if not ink.crop((left - 5, top - 5, left + 8, top + 8)).getbbox():
            side = int(random.integers(1, 3))
            ImageDraw.Draw(ink).rectangle((left, top, left + side, top + side), fill=255)
            specks -= 1
    cover = np.asarray(ink.filter(ImageFilter.GaussianBlur(0.6))) / 255
    paper = np.linspace(238, 190, WIDTH)
    brightness = paper * (1 - 0.85 * cover) + random.normal(0, 3, cover.shape)
    return Image.fromarray(brightness.clip(0, 255).astype(np.uint8))


def coins() -> Image.Image:
    ink = Image.new("L", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(ink)
    for left, top, radius in COINS:
        pen.circle((left, top), radius, fill=190, outline=240, width=2)
        pen.circle((left, top), radius // 2, outline=160, width=2)
    return photograph(ink, specks=25, seed=1)


def letters() -> Image.Image:
    ink = Image.new("L", (WIDTH, HEIGHT))
    font = ImageFont.load_default(58)
    for word, top in (("FLOOD", 62), ("FILL", 140)):
        for index, letter in enumerate(word):
            left = WIDTH / 2 + 56 * (index - (len(word) - 1) / 2)
            ImageDraw.Draw(ink).text((left, top), letter, 255, font, anchor="mm", stroke_width=1)
    return photograph(ink, specks=40, seed=2)


if __name__ == "__main__":
    coins().save(DATA / "coins.jpg", quality=88)
    letters().save(DATA / "letters.png", optimize=True)
