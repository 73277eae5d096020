"""The parts that a worksheet is set from. A sheet and its key come from one text, so they cannot disagree."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from html import escape

from gridlib.grids.grid import Cell, Grid


@dataclass(frozen=True)
class Page:
    """Answers and working show only on a key. A sheet does not hold them even unseen."""

    is_key: bool

    def blank(self, answer: object) -> str:
        return f'<span class="blank">{escape(str(answer)) if self.is_key else ""}</span>'

    def working(self, html: str, *, lines: int = 0) -> str:
        """On a sheet, so many ruled lines."""
        return f'<div class="working">{html}</div>' if self.is_key else '<div class="rule"></div>' * lines

    def to_fill(
        self,
        caption: str,
        answers: Sequence[Sequence[object]],
        *,
        shaded: Collection[Cell] = (),
        ringed: Collection[Cell] = (),
    ) -> str:
        """A grid for the student to write in."""
        if self.is_key:
            return figure(caption, answers, shaded=shaded, ringed=ringed)
        return figure(caption, [[""] * len(line) for line in answers], shaded=shaded)


def figure(
    caption: str,
    values: Sequence[Sequence[object]],
    *,
    shaded: Collection[Cell] = (),
    ringed: Collection[Cell] = (),
) -> str:
    """A grid with its row and column numbers."""

    def cell(row: int, column: int) -> str:
        text = escape(str(values[row][column]))
        text = f'<span class="ring">{text}</span>' if (row, column) in ringed else text
        return f'<td class="shaded">{text}</td>' if (row, column) in shaded else f"<td>{text}</td>"

    columns = range(len(values[0]))
    head = "".join(f"<th>{column}</th>" for column in columns)
    body = "".join(
        f"<tr><th>{row}</th>{''.join(cell(row, column) for column in columns)}</tr>"
        for row in range(len(values))
    )
    return f"<figure><table><tr><th></th>{head}</tr>{body}</table><figcaption>{caption}</figcaption></figure>"


def beside(*figures: str, roomy: bool = False) -> str:
    return f'<div class="beside{" roomy" * roomy}">{"".join(figures)}</div>'


def questions(rule: str, *asked: str) -> str:
    return f"<p>{rule}</p><ol>{''.join(f'<li>{question}</li>' for question in asked)}</ol>"


def cells_of(grid: Grid) -> list[Cell]:
    """Those that are not 0."""
    return [(row, column) for row, line in enumerate(grid) for column, value in enumerate(line) if value]


def laid_out(grid: Grid, text: Callable[[Cell], object]) -> list[list[object]]:
    """A table of the grid's shape."""
    return [[text((row, column)) for column in range(len(line))] for row, line in enumerate(grid)]
