"""Turn the text of one row into its cells."""

import re
from typing import NamedTuple

import numpy as np

from gridlib.grids.grid import Array, GridError

LARGEST_VALUE = 10**18
SEPARATORS = ",;\t"
_TO_SPACES = bytes.maketrans(SEPARATORS.encode(), b"   ")
_STRAY = re.compile(r"[^0-9,;\t ]")
_EMPTY_CELL = re.compile(r"^[,;]|[,;] *[,;]|\t *\t")


class Row(NamedTuple):
    """A row's text, with no space around it, and the line that it stands on."""

    text: str
    line: int

    def error(self, cause: str) -> GridError:
        return GridError(f"line {self.line}: {cause}")

    @property
    def is_one_word(self) -> bool:
        return not any(separator in self.text for separator in f" {SEPARATORS}")

    def digits(self) -> Array:
        """The cells of a row written as `0110`."""
        return _digit_values(self._ascii())

    def numbers(self) -> Array:
        """The cells of a row written as `0 10 4`, or with commas, semicolons or tabs."""
        text = self._ascii()
        # Most rows are single digits with one separator between them, which a slice picks out.
        digits, gaps = text[::2], text[1::2]
        if digits.isdigit() and not gaps[:1].isdigit() and gaps == gaps[:1] * len(gaps):
            return _digit_values(digits)
        self._check_separators()
        values = np.fromstring(text.translate(_TO_SPACES), np.int64, sep=" ")
        highest = values.max()
        if highest > LARGEST_VALUE:
            raise self.error(f"a number is too large; a cell holds at most {LARGEST_VALUE:,}")
        return values.astype(np.uint8) if highest < 256 else values

    def _ascii(self) -> bytes:
        text = self.text.encode("ascii", "replace")
        if text.translate(None, b"0123456789,;\t ") and (stray := _STRAY.search(self.text)):
            excerpt = self.text[max(stray.start() - 12, 0) : stray.end() + 12]
            rule = "cells are whole numbers, 0 or more"
            if stray[0] in "\0\ufffd":
                rule = "this is not plain text; save it as UTF-8"
            raise self.error(f"unexpected {stray[0]!r} in {excerpt!r}: {rule}")
        return text

    def _check_separators(self) -> None:
        """Refuse `1,,0`, which has lost a cell, and `1,5 2,5`, whose commas may be decimal points."""
        used = [separator for separator in SEPARATORS if separator in self.text]
        if used and _EMPTY_CELL.search(self.text):
            raise self.error("a cell is empty; write 0 in it")
        marks = [separator for separator in used if separator != "\t"]
        if len(marks) > 1 or (marks and re.search(r"\d[ \t]+\d", self.text)):
            raise self.error("the row mixes separators; use only spaces, commas, semicolons or tabs")


def _digit_values(digits: bytes) -> Array:
    return np.frombuffer(digits, np.uint8) - ord("0")
