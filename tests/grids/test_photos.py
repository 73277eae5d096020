import io

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from gridlib import GridError, read_grid
from gridlib.grids import grid as grid_module

LEVELS = np.array([[0, 255, 51], [255, 102, 0]], np.uint8)


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P"])
def test_brightness(mode):
    assert read_grid(saved(Image.fromarray(LEVELS).convert(mode))) == LEVELS.tolist()


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "BMP"])
def test_other_kinds_of_picture(kind):
    assert read_grid(saved(Image.fromarray(LEVELS), kind, lossless=True)) == LEVELS.tolist()


@pytest.mark.parametrize(
    "content",
    [b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", saved(Image.new("L", (2, 2)), "TIFF")],
    ids=["HEIC", "TIFF"],
)
def test_a_kind_that_is_not_read_says_what_to_do(content):
    with pytest.raises(GridError, match="export it as a JPEG"):
        read_grid(content)


def test_sixteen_bits_are_scaled():
    assert read_grid(saved(Image.fromarray(LEVELS.astype(np.uint16) * 257))) == LEVELS.tolist()


def test_transparent_parts_are_white_paper():
    black = np.zeros((1, 3, 4), np.uint8)
    black[..., 3] = [0, 255, 128]
    assert read_grid(saved(Image.fromarray(black))) == [[255, 0, 127]]
    assert read_grid(saved(Image.fromarray(LEVELS).convert("P"), transparency=0))[0] == [255, 255, 51]


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_a_phone_photo_is_upright_and_bounded(mode):
    stored = np.full((200, 400), 255, np.uint8)
    stored[:, :200] = 0
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # Turn clockwise to view, so the dark left half goes to the top.
    grid = np.array(
        read_grid(saved(Image.fromarray(stored).convert(mode), "JPEG", exif=exif), longest_side=40)
    )
    assert grid.shape == (40, 20)
    assert grid[:19].max() < 20 and grid[21:].min() > 235


def test_a_small_picture_is_not_enlarged():
    assert read_grid(saved(Image.fromarray(LEVELS)), longest_side=300) == LEVELS.tolist()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP"])
def test_a_picture_cut_short(kind):
    content = saved(Image.effect_noise((50, 50), 60), kind)
    for length in (12, 20, 40, len(content) // 2):
        with pytest.raises(GridError, match="damaged"):
            read_grid(content[:length])


def test_a_picture_past_the_limit(monkeypatch):
    monkeypatch.setattr(grid_module, "MOST_CELLS", 5)
    with pytest.raises(GridError, match="past the limit"):
        read_grid(saved(Image.fromarray(LEVELS)))


def test_a_faulty_tag_of_the_camera_does_not_keep_a_photo_from_being_turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.XResolution] = 6, 72.0
    content = saved(Image.new("L", (3, 2)), "JPEG", exif=exif)
    resolution, maker = b"\x01\x1a\0\x05", b"\x01\x0f\0\x05"  # The maker's name becomes a fraction.
    assert content.count(resolution) == 1
    assert read_grid(content.replace(resolution, maker)) == [[0, 0]] * 3


def test_a_picture_whose_notes_pillow_will_not_unpack_is_refused():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("history", "x" * 2 * PngImagePlugin.MAX_TEXT_CHUNK, zip=True)
    with pytest.raises(GridError, match="save it again"):
        read_grid(saved(Image.fromarray(LEVELS), pnginfo=notes))
