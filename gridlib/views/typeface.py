"""Let matplotlib draw Hangul, which its own fonts lack. Every other letter keeps its font."""

from dataclasses import replace

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.font_manager import fontManager, ttfFontProperty
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from gridlib.language.fonts import HANGUL_FONT, has_hangul

FAMILY = "gridlib Hangul"
"""A name of our own, so that a font of the computer is never taken for it."""

_font = replace(ttfFontProperty(FT2Font(str(HANGUL_FONT))), name=FAMILY)
fontManager.ttflist += [
    _font,
    replace(_font, weight=700),
]  # Without the second, a bold title gives a warning.
rcParams["font.family"] = [*rcParams["font.family"], FAMILY]  # For the reader's own plots.


def allow_hangul(drawing: Artist) -> None:
    """Add the font to the texts that were made with other fonts, or before this module was imported."""
    for text in drawing.findobj(Text):
        if has_hangul(text.get_text()):
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), FAMILY])))
            text.set_fontweight("normal")  # The font has one weight, and bold digits would stand out.
