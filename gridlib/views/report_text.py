"""A check's report as text, for a terminal and as the fixed text form in a notebook."""

from gridlib.judge.report import Report
from gridlib.language.width import fill, ljust, rjust, width
from gridlib.views import report_words as words
from gridlib.views.inference_words import assumptions
from gridlib.views.printable import printable_lines
from gridlib.views.report_panels import Panel, growth_table, panels

WIDTH = 100


def report_text(report: Report) -> str:
    # The whole of a slow program's grid would bury the timings.
    drawn = [_panel_lines(panel.corner() if report.timings else panel) for panel in panels(report)]
    is_narrow = sum(max(map(width, lines)) + 4 for lines in drawn) <= WIDTH
    advice = f"{words.advice_label(report)} {words.advice(report)}".strip()
    parts = [
        fill(words.headline(report), WIDTH),
        _beside(drawn) if is_narrow else "\n\n".join("\n".join(lines) for lines in drawn),
        words.traceback(report),
        "\n".join(
            rjust(row[0], 4) + "".join(rjust(cell, 20) for cell in row[1:]) for row in growth_table(report)
        ),
        # Wrapping by length would move with the timings in an accepted program's advice.
        advice if report.passed else fill(advice, WIDTH),
        "\n".join(
            fill(line, WIDTH, indent="- " * bool(index), hanging="  " * bool(index))
            for index, line in enumerate(assumptions(report))
        ),
    ]
    text = printable_lines("\n\n".join(filter(None, parts)))
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _panel_lines(panel: Panel) -> list[str]:
    widest = 0 if panel.is_text else min(6, max(width(cell) for row in panel.rows for cell in row))
    plain, marked = (" {} ", "[{}]") if panel.marked else ("{} ", "")
    return [panel.heading] + [
        "".join(
            (marked if (row, column) in panel.marked else plain).format(rjust(cell, widest))
            for column, cell in enumerate(line)
        )
        for row, line in enumerate(panel.rows)
    ]


def _beside(blocks: list[list[str]]) -> str:
    return "\n".join(
        "".join(ljust("".join(block[row : row + 1]), max(map(width, block)) + 4) for block in blocks)
        for row in range(max(map(len, blocks), default=0))
    )
