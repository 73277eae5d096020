"""A check's report as text, for a terminal and as the fixed text form in a notebook."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from gridlib.grids.grid import Cell
from gridlib.judge.report import Report

MOST_ROWS, MOST_COLUMNS = 40, 40
CORNER_SIDE = 12
WIDTH = 100


@dataclass(frozen=True)
class Panel:
    """The input, the expected answer or the actual one, cut to what fits on a screen."""

    title: str
    rows: Sequence[Sequence[str]]
    marked: Collection[Cell] = ()
    is_grid: bool = False

    @classmethod
    def of(
        cls, title: str, rows: Sequence[Sequence[object]], marked: Collection[Cell], is_grid: bool
    ) -> "Panel":
        if len(rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows):
            title += " (top left part)"
        cut = [[_printable(cell) for cell in row[:MOST_COLUMNS]] for row in rows[:MOST_ROWS]]
        return cls(title, cut if any(cut) else [["(nothing)"]], marked, is_grid)


def panels(report: Report) -> list[Panel]:
    """What to draw of a failure. Where the answer is a grid, cells that differ are marked in all three."""
    failure = report.failure
    if failure is None or report.is_unreadable:
        return []
    expected, got = (_cells(text, report) for text in (failure.expected, failure.got or ""))
    is_grid = [len(row) for row in expected] == [len(row) for row in failure.grid] and len(expected[0]) > 1
    if not is_grid:
        expected, got = (
            [line.split() for line in text.splitlines()] for text in (failure.expected, failure.got or "")
        )
    differing = _places(expected, got) | _places(got, expected) if failure.got is not None else set()
    found = [Panel.of("Input", failure.grid, differing if is_grid else (), True)]
    if report.verdict != "slow":
        found.append(Panel.of("Expected", expected, differing, False))
    if failure.got is not None:
        found.append(Panel.of("Got", got, differing, False))
    return found


def growth_table(report: Report) -> list[list[str]]:
    if report.verdict != "slow" or not report.timings:
        return []
    return [["Side", "Your program", "Plain solution"]] + [
        [
            str(timing.side),
            f"{'stopped at ' * timing.was_stopped}{timing.seconds:.3f} s",
            f"{timing.plain_seconds:.3f} s",
        ]
        for timing in report.timings
    ]


def advice_label(report: Report) -> str:
    return f"Likely mistake: {report.mistake}." if report.mistake else ""


def report_text(report: Report) -> str:
    drawn = [_panel_lines(_corner(panel) if report.family else panel) for panel in panels(report)]
    is_narrow = sum(max(map(len, lines)) + 4 for lines in drawn) <= WIDTH
    parts = [
        textwrap.fill(report.headline, WIDTH),
        _beside(drawn) if is_narrow else "\n\n".join("\n".join(lines) for lines in drawn),
        report.traceback,
        "\n".join("".join(cell.rjust(20) for cell in row)[16:] for row in growth_table(report)),
        # Wrapping by length would move with the timings in an accepted program's advice.
        report.advice
        if report.passed
        else textwrap.fill(f"{advice_label(report)} {report.advice}".strip(), WIDTH),
    ]
    text = "\n\n".join(filter(None, parts))
    return "\n".join("".join(map(_printable, line)).rstrip() for line in text.split("\n"))


def _corner(panel: Panel) -> Panel:
    """A regular shape is plain from its corner, and the whole of it would bury the timings."""
    rows = [row[:CORNER_SIDE] for row in panel.rows[:CORNER_SIDE]]
    return panel if rows == panel.rows else replace(panel, title="Input (top left part)", rows=rows)


def _cells(text: str, report: Report) -> list[list[str]]:
    return [
        line.split() if report.problem.format.separator else list(line.rstrip()) for line in text.splitlines()
    ]


def _places(these: list[list[str]], those: list[list[str]]) -> set[Cell]:
    """Where these cells are not matched by those, within the part that is drawn."""
    return {
        (row, column)
        for row, line in enumerate(these[:MOST_ROWS])
        for column, cell in enumerate(line[:MOST_COLUMNS])
        if row >= len(those) or those[row][column : column + 1] != [cell]
    }


def _printable(cell: object) -> str:
    """A program's output must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(cell)[:60])


def _panel_lines(panel: Panel) -> list[str]:
    width = min(6, max(len(cell) for row in panel.rows for cell in row))
    plain, marked = (" {} ", "[{}]") if panel.marked else ("{} ", "")
    return [panel.title] + [
        "".join(
            (marked if (row, column) in panel.marked else plain).format(cell.rjust(width))
            for column, cell in enumerate(line)
        )
        for row, line in enumerate(panel.rows)
    ]


def _beside(blocks: list[list[str]]) -> str:
    return "\n".join(
        "".join("".join(block[row : row + 1]).ljust(max(map(len, block)) + 4) for block in blocks)
        for row in range(max(map(len, blocks), default=0))
    )
