"""Text as a banner: a grid whose 1s spell it."""

from pathlib import Path
from unicodedata import normalize

import numpy as np
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

from gridlib.grids.grid import Array, Grid, GridError, as_lists
from gridlib.language import _
from gridlib.language.fonts import HANGUL_FONT, has_hangul

FONT = Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf")
LONGEST_TEXT = 200
_BOX = 20
"""The side of a square that holds any character."""


def lettering(text: str) -> Grid:
    """A grid whose 1s spell the text, with a border of 0. No two characters touch.

    The fonts are matplotlib's DejaVu Sans and gridlib's Hangul font, so those of the computer do not matter.

    Args:
        text: Up to 200 English or Hangul letters, digits, spaces and punctuation marks.

    Returns:
        A list of lists of 0 and 1.

    Raises:
        GridError: If the text is too long, or has a character that the font lacks.

    Example:
        >>> len(lettering("Hi"))
        10
    """
    text = normalize("NFC", text)  # macOS may spell a syllable as its separate parts.
    if len(text) > LONGEST_TEXT:
        message = _("lettering takes at most {limit} characters, got {length}")
        raise GridError(message.format(limit=LONGEST_TEXT, length=len(text)))
    for character in text:
        if not (" " <= character <= "~" or has_hangul(character)):
            message = _(
                "the font has English letters, Hangul, digits and punctuation only, got {character!r}"
            )
            raise GridError(message.format(character=character))
    latin, hangul = ImageFont.truetype(FONT, 11), ImageFont.truetype(HANGUL_FONT, 14)
    glyphs = [_glyph(character, hangul if has_hangul(character) else latin) for character in text]
    gap = np.zeros((_BOX, 1), bool)
    banner = np.hstack([gap, *(part for glyph in glyphs for part in (glyph, gap))])
    inked = np.flatnonzero(banner.any(axis=1))
    rows = banner[inked[0] : inked[-1] + 1] if len(inked) else banner[:1]
    return as_lists(np.pad(rows, [(1, 1), (0, 0)]))


def _glyph(character: str, font: ImageFont.FreeTypeFont) -> Array:
    image = Image.new("1", (_BOX, _BOX))
    ImageDraw.Draw(image).text((2, _BOX - 5), character, font=font, fill=1, anchor="ls")
    cells = np.asarray(image)
    inked = np.flatnonzero(cells.any(axis=0))
    return cells[:, inked[0] : inked[-1] + 1] if len(inked) else cells[:, :2]
