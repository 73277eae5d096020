"""A finished picture with its alt text, and how it reaches the reader."""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, Self

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from gridlib.grids.lettering import FONT
from gridlib.language.fonts import HANGUL_FONT, has_hangul
from gridlib.language.width import fill, width
from gridlib.views.palette import COLOURS, rgb
from gridlib.views.typeface import allow_hangul

PIXELS_PER_INCH = 100
"""Of a figure as it is laid out on the page."""
SHARPNESS = 1.5
"""Image pixels to each pixel of the page, for fine screens and projectors."""
_COLOURS, _NOTE_SHADES = 128, 8
# In pixels of the image.
_NOTE_TYPE, _NOTE_MARGIN, _NARROWEST_NOTE = 18, 10, 420

Bundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG image that Jupyter displays."""

    png: bytes
    alt: str
    text: str = ""
    """The text form, which tests of notebooks compare, if it is not to be the alt text."""

    @classmethod
    def of(cls, figure: Figure, *, alt: str, text: str = "") -> Self:
        allow_hangul(figure)
        drawn = BytesIO()
        figure.savefig(
            drawn, format="tiff", dpi=PIXELS_PER_INCH * SHARPNESS, facecolor="white", bbox_inches="tight"
        )
        # A palette image is a third of the size. This method keeps even a colour that only one cell has.
        image = Image.open(drawn).convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
        # It also averages near colours, which would leave the page a shade off white.
        palette, page = image.getpalette() or [], 3 * image.tobytes()[0]
        image.putpalette([*palette[:page], 255, 255, 255, *palette[page + 3 :]])
        return cls(_packed(image), alt, text)

    def with_note(self, note: str) -> Self:
        """The picture with a line of small type under it. As part of the image, it shows in every viewer."""
        image = Image.open(BytesIO(self.png))
        across = max(image.width, _NARROWEST_NOTE)
        font = ImageFont.truetype(HANGUL_FONT if has_hangul(note) else FONT, _NOTE_TYPE)
        lines = fill(note, int(0.95 * (across - 2 * _NOTE_MARGIN) * width(note) / font.getlength(note)))
        ink = Image.new("L", (across, (_NOTE_TYPE + 4) * len(lines.splitlines()) + _NOTE_MARGIN))
        ImageDraw.Draw(ink).text((_NOTE_MARGIN, 4), lines, font=font, fill=_NOTE_SHADES - 1)
        # The note's shades follow the picture's own colours in the palette.
        whole = Image.new("P", (across, image.height + ink.height), _COLOURS)
        whole.paste(image)
        whole.paste(ink.point(lambda shade: _COLOURS + shade), (0, image.height))
        own = np.resize(image.getpalette() or [], 3 * _COLOURS)
        shades = np.linspace(255, rgb(COLOURS["muted"])[0], _NOTE_SHADES)
        whole.putpalette(np.append(own, shades).astype(np.uint8).tobytes())
        details = PngInfo()
        details.add_text("note starts at", str(image.height))
        return replace(self, png=_packed(whole, pnginfo=details))

    def __repr__(self) -> str:
        return self.text or self.alt

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        across = round(Image.open(BytesIO(self.png)).width / SHARPNESS)
        data = {"image/png": b64encode(self.png).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"alt": self.alt, "width": across}}


def without_note(png: bytes) -> bytes:
    """Undo `Picture.with_note`, for a page where the note would be out of place."""
    image = Image.open(BytesIO(png))
    height = image.info.get("note starts at")
    return _packed(image.crop((0, 0, image.width, int(height)))) if height else png


def _packed(image: Image.Image, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, "png", **options)
    return file.getvalue()


def present(figure: Figure, *, alt: str, text: str = "") -> None:
    """Put a figure in the notebook, or in a window if there is no notebook."""
    if hasattr(get_ipython(), "kernel"):
        display(Picture.of(figure, alt=alt, text=text))
        return
    from matplotlib import pyplot  # Slow to load, and a notebook has no need of it.

    window = pyplot.figure(layout="constrained").subplots()
    window.imshow(Image.open(BytesIO(Picture.of(figure, alt=alt).png)).convert("RGB"))
    window.set_axis_off()
    pyplot.show()
