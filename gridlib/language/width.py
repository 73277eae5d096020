"""Lay text out by the columns that it takes in a terminal. A Hangul syllable takes two."""

import textwrap
from unicodedata import category, east_asian_width

_FILLER = "\uffff"
"""Stands for the second column of a wide character while textwrap counts."""


def width(text: str) -> int:
    """How many columns one line of text takes."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def ljust(text: str, columns: int) -> str:
    """Like `str.ljust`."""
    return text + " " * (columns - width(text))


def rjust(text: str, columns: int) -> str:
    """Like `str.rjust`."""
    return " " * (columns - width(text)) + text


def fill(text: str, columns: int, *, indent: str = "", hanging: str = "") -> str:
    """Like `textwrap.fill`, but a line never ends at a hyphen, since names such as `no-set` hold one.

    The first line starts with `indent`, and the others with `hanging`.
    """
    padded = "".join(letter + _FILLER * (_columns(letter) - 1) for letter in text)
    lines = textwrap.fill(
        padded, columns, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False
    )
    return lines.replace(_FILLER, "")


def _columns(letter: str) -> int:
    # macOS spells file names in separate jamo, of which only the first in each syllable takes room.
    if category(letter) in ("Mn", "Me", "Cf") or "\u1160" <= letter <= "\u11ff":
        return 0
    return 2 if east_asian_width(letter) in "WF" else 1
