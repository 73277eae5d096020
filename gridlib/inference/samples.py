"""A sample input, however it was pasted."""

from dataclasses import dataclass
from functools import cached_property

from gridlib.grids.text import normalised


class SampleError(ValueError):
    """The samples fit no schema. The message says what was not understood."""


@dataclass(frozen=True)
class Sample:
    """One input, and the name that messages give it."""

    name: str
    pasted: str

    @cached_property
    def text(self) -> str:
        """Its lines, with single spaces. Blank ones stay, so that a message gives the right line."""
        return "\n".join(" ".join(line.split()) for line in normalised(self.pasted).splitlines())

    @cached_property
    def lines(self) -> list[list[str]]:
        """The words of each line that has any."""
        return [line.split() for line in self.text.split("\n") if line]

    def line_number(self, index: int) -> int:
        """Where one of those lines stands in the text, counted from 1."""
        return [number for number, line in enumerate(self.text.split("\n"), start=1) if line][index]
