"""Read a grid from a text, a file or a picture."""

import io
import os
import re
from pathlib import Path
from typing import BinaryIO

from gridlib.grids.examples import locate
from gridlib.grids.grid import MOST_CELLS, Array, Grid, GridError
from gridlib.grids.parsing import Check, check_stated_size, parse_array
from gridlib.grids.text import decode
from gridlib.language import _

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO
MOST_BYTES = 8 * MOST_CELLS
_BLOCK = 1 << 16
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_HEIC_AVIF_OR_TIFF = re.compile(rb"....ftyp(hei|hev|mif|msf|avi)|II\*\0|MM\0\*", re.DOTALL)


def parse_grid(text: str, *, header: bool | None = None) -> Grid:
    """The grid written in a text, as a list of lists. A "/" or a newline ends a row.

    A first row of two numbers is the size line, `rows columns`, and must match the rest.

    Args:
        text: Packed digits, separated numbers or a printed list of lists.
        header: False says that there is no size line, and True that there must be one.

    Returns:
        A list of rows, each a list of ints.

    Raises:
        GridError: If the text is no grid, or could mean two grids. The message names the line.

    Example:
        >>> parse_grid("01/10")
        [[0, 1], [1, 0]]
        >>> parse_grid("0 10 0/0 -4 0")
        [[0, 10, 0], [0, -4, 0]]
        >>> parse_grid("7 10/4 0", header=False)
        [[7, 10], [4, 0]]
    """
    if not isinstance(text, str):
        cause = _("parse_grid takes text, got {type}; read_grid opens files")
        raise GridError(cause.format(type=type(text).__name__))
    grid: Grid = parse_array(text, header=header).tolist()
    return grid


def read_grid(source: Source, *, header: bool | None = None, longest_side: int | None = None) -> Grid:
    """The grid in a file, as a list of lists.

    Text is read as by `parse_grid`. A picture gives each pixel's brightness, from 0 (black) to 255 (white).

    Args:
        source: A path, a file's bytes or an open file.
        header: As for `parse_grid`.
        longest_side: A larger picture is shrunk to this many cells along its longer side.

    Returns:
        A list of rows, each a list of ints.

    Raises:
        GridError: If the file holds no grid, or is too large.
        OSError: If the file cannot be opened.

    Example:
        >>> read_grid(b"2 3\\r\\n1,0,1\\r\\n0,1,0\\r\\n")
        [[1, 0, 1], [0, 1, 0]]
    """
    grid: Grid = read_array(source, header=header, longest_side=longest_side).tolist()
    return grid


def read_array(
    source: Source,
    *,
    header: bool | None = None,
    longest_side: int | None = None,
    check: Check | None = None,
) -> Array:
    """As `read_grid`, but the grid is an array, passed through `check`, which may raise a `CellError`."""
    if isinstance(source, str | os.PathLike):
        try:
            with locate(Path(source)).open("rb") as file:
                return read_array(file, header=header, longest_side=longest_side, check=check)
        except GridError as error:
            raise GridError(f"{os.fspath(source)}: {error}") from None
    if isinstance(source, io.TextIOBase):
        return parse_array(source.read(), header=header, check=check)
    stream = io.BytesIO(source) if isinstance(source, bytes | bytearray | memoryview) else source
    opening = stream.read(_BLOCK)
    if _PICTURE.match(opening):
        from gridlib.grids.photos import read_brightness  # Text need not wait for Pillow to load.

        brightness = read_brightness(_read_on(opening, stream), longest_side=longest_side)
        return check(brightness) if check else brightness
    if _HEIC_AVIF_OR_TIFF.match(opening):
        raise GridError(_("this kind of picture cannot be read; export it as a JPEG or a PNG"))
    opening_text = decode(opening)
    if "\0" in opening_text:
        raise GridError(
            _("expected text or a picture; save a table as CSV in UTF-8, or export a picture as a JPEG")
        )
    if header is not False:
        check_stated_size(opening_text)
    return parse_array(decode(_read_on(opening, stream)), header=header, check=check)


def _read_on(opening: bytes, stream: BinaryIO) -> bytes:
    content = io.BytesIO()
    block = opening
    while block:
        content.write(block)
        if content.tell() > MOST_BYTES:
            raise GridError(_("the input is past the limit of {most:,} bytes").format(most=MOST_BYTES))
        # At a terminal a short block means Ctrl-D, and another read would wait for a second one.
        block = b"" if len(block) < _BLOCK and stream.isatty() else stream.read(_BLOCK)
    return content.getvalue()
