"""Read a picture as a grid of brightness."""

import io
import warnings

import numpy as np
from PIL import ExifTags, Image, ImageOps

from gridlib.grids.grid import MOST_CELLS, Array, GridError, check_size
from gridlib.language import _


def read_brightness(content: bytes, *, longest_side: int | None = None) -> Array:
    """Each pixel from 0 (black) to 255 (white), as a viewer shows it: upright, and on white paper."""
    if longest_side is not None and longest_side < 1:
        raise GridError(_("longest_side must be 1 or more, got {value}").format(value=longest_side))
    try:
        # Pillow warns of sizes that are still within our own limit.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
        check_size(picture.height, picture.width)
        if longest_side:
            picture.draft("L", (longest_side, longest_side))  # A JPEG decodes much faster at a smaller size.
        grey = _upright(_on_white(picture), picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Image.DecompressionBombError:
        raise GridError(
            _("the picture is past the limit of {most:,} cells").format(most=MOST_CELLS)
        ) from None
    except GridError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise GridError(_("the picture is damaged or cut short; save it again as PNG or JPEG")) from None
    if longest_side:
        grey.thumbnail((longest_side, longest_side), Image.Resampling.BOX)
    return np.array(grey)


def _upright(picture: Image.Image, orientation: int) -> Image.Image:
    picture.info = {}  # Pillow would write the camera's other tags again, and fail on a faulty one.
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow's conversion would clip 16-bit grey instead of scaling it.
        levels = np.asarray(picture)
        clear = levels == picture.info.get("transparency", -1)
        return Image.fromarray(np.where(clear, 255, levels >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("L")
    paper = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(paper, picture.convert("RGBA")).convert("L")
