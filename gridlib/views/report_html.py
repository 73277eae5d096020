"""A check's report as HTML. Styles are inline, because an untrusted notebook loses its style sheets."""

import html

from markupsafe import Markup

from gridlib.judge.report import Report
from gridlib.views import report_words as words
from gridlib.views.inference_words import assumptions
from gridlib.views.palette import COLOURS, cell_colours
from gridlib.views.report_panels import Panel, growth_table, panels
from gridlib.views.templates import render

LONGEST_SIDE = 16
"""A larger grid is left to a picture."""


def is_drawn(panel: Panel) -> bool:
    return max(len(panel.rows), *map(len, panel.rows)) <= LONGEST_SIDE or not panel.is_grid


def report_html(report: Report) -> str:
    look = report.problem.look
    shown = [panel for panel in panels(report) if is_drawn(panel) and len(panel.rows) <= LONGEST_SIDE]
    return card(
        words.headline(report),
        words.advice(report),
        edge="visited" if report.passed else "current",
        label=words.advice_label(report),
        panels=[(panel, panel.is_grid and cell_colours(panel.rows, look)) for panel in shown],
        traceback=words.traceback(report),
        timings=growth_table(report),
        assumptions=assumptions(report),
    )


def card(headline: str, detail: str, *, edge: str, **parts: object) -> str:
    """A block of text whose edge has one of the palette's colours."""
    values = {"label": "", "panels": [], "traceback": "", "timings": [], "assumptions": []} | parts
    return str(
        render(
            "card.html.j2", headline=headline, detail=detail, edge=edge, colours=COLOURS, text=_text, **values
        )
    ).strip()


def _text(words: str) -> Markup:
    """Saved notebooks are compared with new outputs, so a quotation mark always has one spelling."""
    return Markup(html.escape(words))
