"""Turn the text of one row into its cells."""

import re
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from gridlib.grids.grid import Array, GridError

LARGEST_VALUE = 10**18
SEPARATORS = ",;\t"
_TO_SPACES = bytes.maketrans(SEPARATORS.encode(), b"   ")
_STRAY = re.compile(r"[^0-9,;\t ]")
# A number as pandas, NumPy or a spreadsheet saves it. Not 1.000, which in many countries is a thousand.
_DECIMAL = re.compile(r"(?<![^,;\t ])(?![1-9]\d{0,2}\.\d{3}\b)\d{1,30}(\.\d+)?([eE]\+\d\d)?(?![^,;\t ])")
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
        return _digit_values(self._ascii(self.text))

    def numbers(self) -> Array:
        """The cells of a row written as `0 10 4`, or with commas, semicolons or tabs."""
        has_decimals = any(sign in self.text for sign in ".+")
        text = self._ascii(_DECIMAL.sub(_plain_if_whole, self.text) if has_decimals else self.text)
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

    def _ascii(self, text: str) -> bytes:
        encoded = text.encode("ascii", "replace")
        if encoded.translate(None, b"0123456789,;\t ") and (stray := _STRAY.search(text)):
            excerpt = text[max(stray.start() - 12, 0) : stray.end() + 12]
            rule = "cells are whole numbers, 0 or more"
            if stray[0] in "\0\ufffd":
                rule = "this is not plain text; save it as UTF-8"
            raise self.error(f"unexpected {stray[0]!r} in {excerpt!r}: {rule}")
        return encoded

    def _check_separators(self) -> None:
        """Refuse `1,,0`, which has lost a cell, and `1,5 2,5`, whose commas may be decimal points."""
        used = [separator for separator in SEPARATORS if separator in self.text]
        if used and _EMPTY_CELL.search(self.text):
            raise self.error("a cell is empty; write 0 in it")
        marks = [separator for separator in used if separator != "\t"]
        if len(marks) > 1 or (marks and re.search(r"\d[ \t]+\d", self.text)):
            raise self.error("the row mixes separators; use only spaces, commas, semicolons or tabs")


def _plain_if_whole(match: re.Match[str]) -> str:
    number = Decimal(match[0])
    return str(int(number)) if number == int(number) else match[0]


def _digit_values(digits: bytes) -> Array:
    return np.frombuffer(digits, np.uint8) - ord("0")
