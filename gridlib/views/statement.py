"""A problem as text: its statement, its limits, and a sample with the answer."""

import textwrap
from collections.abc import Iterator

from gridlib.language import _
from gridlib.language.sections import see_section
from gridlib.language.width import fill
from gridlib.problems import Problem
from gridlib.problems.topics import DIFFICULTIES, TOPICS
from gridlib.views.printable import printable_lines
from gridlib.views.report_text import WIDTH
from gridlib.views.report_words import judges_limit


def statement_text(problem: Problem, sample: str, answer: str, *, width: int = WIDTH) -> str:
    def wrapped(text: str) -> str:
        return "\n".join(fill(line, width - 2) for line in text.splitlines())

    kinds = [TOPICS.get(problem.topic), DIFFICULTIES.get(problem.difficulty)]
    kind = ", ".join(_(word) for word in kinds if word)
    blocks = [
        f"{problem.name} ({kind})" if kind else problem.name,
        problem.statement and wrapped(_(problem.statement)),
        _section(_("Limits of the tests"), "\n".join(map(wrapped, _limits(problem)))),
        _section(_("Sample input"), sample),
        _section(_("One right answer") if problem.accepts else _("Sample answer"), answer),
        "\n".join(filter(None, _references(problem))),
    ]
    return printable_lines("\n\n".join(filter(None, blocks)))


def _section(heading: str, text: str) -> str:
    return "\n".join([heading, textwrap.indent(text.rstrip("\n"), "  ")])


def _limits(problem: Problem) -> Iterator[str]:
    schema, format = problem.schema, problem.format
    if format.call:
        yield _("The judge calls {call}.").format(call=format.call)
    else:
        yield _("A case has these parts, with / between the lines: {layout}").format(layout=format.layout)
    if format.most_cases > 1:
        yield _("The most cases in one input: {count}").format(count=format.most_cases)
    yield _("Each side must be from {low} to {high} cells.").format(
        low=schema.sides[0], high=schema.sides[-1]
    )
    if isinstance(values := schema.values, str):
        yield _("Every cell must be one of: {values}").format(values=" ".join(values))
    elif "grid" in format.words:
        yield _("Every cell must be from {low} to {high}.").format(low=values[0], high=values[-1])
    if format.border is not None:
        yield _("The outermost cells must be {value}.").format(value=format.border)
    for value, count in schema.counts.items():
        message = _("The number of cells that hold {value} must be from {low} to {high}.")
        if len(count) == 1:
            message = _("The number of cells that hold {value} must be {low}.")
        yield message.format(value=value, low=count[0], high=count[-1])
    for name, allowed in format.parameters.items():
        if isinstance(allowed, range):
            yield _("{name} must be from {low} to {high}.").format(
                name=name, low=allowed[0], high=allowed[-1]
            )
    if schema.promise:
        yield _(schema.promise)


def _references(problem: Problem) -> Iterator[str]:
    yield see_section(problem.section)
    yield judges_limit(problem)
    if problem.link:
        yield _("The original problem: {link}").format(link=problem.link)
