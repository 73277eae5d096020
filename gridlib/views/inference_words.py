"""An inferred problem in a few plain lines."""

from collections.abc import Iterator, Sequence

from gridlib.grids.case import ListOf, Part, Position, Value
from gridlib.grids.format import Format
from gridlib.inference.rules import Guarantee
from gridlib.judge.report import Report
from gridlib.language import N_, _, ngettext
from gridlib.problems import Problem
from gridlib.views.printable import printable

RULES = {
    "first-corner": N_("The top left cell is {value}."),
    "both-corners": N_("The top left and bottom right cells are {value}."),
    "sparse": N_("The number of cells that are not {value} is at most {most}."),
    "some-cells": N_("cells lists at least one position."),
    "ordered": N_("{name} is at most {other}."),
    "within-side": N_("{name} is at most the grid's side."),
    "highest": N_("No cell is above {name}."),
    "within-count": N_("{name} is at most the number of cells that hold {value}."),
    "boxes": N_("In {name}, the second position is neither above nor left of the first."),
    "rising": N_("In {name}, the first numbers rise."),
}
MOST_SHOWN = 30


def assumptions(report: Report) -> list[str]:
    """A sentence and the lines that it introduces; or nothing, if the problem is not inferred."""
    problem, failure = report.problem, report.failure
    if not problem.is_inferred or report.is_unreadable:
        return []
    if failure is None:
        lead = _("Every input kept to these lines, which were inferred from the samples.")
    elif failure.test.cases in problem.sample_inputs:
        lead = _("This input is one of the samples. These lines were inferred from them.")
    elif report.to_look_up:
        lead = ngettext(
            "No difference was found on inputs that are like the samples. This one breaks a rule that they "
            'all keep, so look it up in the statement: "{rules}" The input is legal only if there is no such '
            "rule, and these lines, inferred from the samples, are true.",
            "No difference was found on inputs that are like the samples. This one breaks rules that they "
            'all keep, so look them up in the statement: "{rules}" The input is legal only if there are no '
            "such rules, and these lines, inferred from the samples, are true.",
            len(report.to_look_up),
        ).format(rules=printable(" ".join(report.to_look_up)))
    else:
        lead = _("This input is legal only if these lines, inferred from the samples, are true.")
    if report.dropped > report.tried:
        lead += " " + _("The reference failed on most inputs, so a rule is most likely missing.")
    return [lead, *lines(problem)]


def lines(problem: Problem) -> list[str]:
    """The layout, the values, and what always holds."""
    groups = [_layout(problem), _values(problem), _constants(problem)]
    return [printable(line) for group in groups if (line := " ".join(filter(None, group)))]


def promise(guarantee: Guarantee) -> str:
    return " ".join(_(RULES[rule.kind]).format(**_quoted(dict(rule.values))) for rule in guarantee.rules)


def _quoted(values: dict[str, object]) -> dict[str, object]:
    return values | {"value": repr(values.get("value"))}


def _layout(problem: Problem) -> Iterator[str]:
    format, sides = problem.format, problem.schema.sides
    if format.most_cases == 1:
        words = _('The input\'s lines are "{layout}".')
    elif format.last_line is None:
        words = _('The number of cases comes first, and each case\'s lines are "{layout}".')
    elif format.last_line:
        words = _('Cases come until the line "{last}", and each case\'s lines are "{layout}".')
    else:
        words = _('Cases come until the input ends, and each case\'s lines are "{layout}".')
    yield words.format(layout=format.layout, last=format.last_line)
    yield _("A side has {low} to {high} cells.").format(low=sides[0], high=sides[-1])


def _values(problem: Problem) -> Iterator[str]:
    format, values = problem.format, problem.schema.values
    absent = [value for value, count in problem.schema.counts.items() if count[-1] == 0]
    if "grid" in format.words:
        words = (
            _("A cell is {values}.") if format.separator else _("A cell is {values}, with no spaces between.")
        )
        yield words.format(
            values=_choices([one for one in values if one not in absent] if absent else values)
        )
    if "cells" in format.words:
        yield _("cells lists different positions, which are drawn as 1.")
    parts: list[Part] = [Position()] * ("cells" in format.words)
    for name, parameter in format.parameters.items():
        if isinstance(parameter, ListOf):
            parts += parameter.parts
            words = _("{name} has {low} to {high} entries, each ({parts}).")
            yield words.format(
                name=name,
                low=parameter.count[0],
                high=parameter.count[-1],
                parts="; ".join(map(_part, parameter.parts)),
            )
        else:
            parts.append(parameter)
            if parameter != Position():
                yield _("{name} is {values}.").format(name=name, values=_part(parameter))
    if any(isinstance(part, Position) for part in parts):
        yield _counting(format)


def _counting(format: Format) -> str:
    if format.column_first:
        return _("A position is a column and a row, counted from {origin}.").format(origin=format.origin)
    return _("A position is a row and a column, counted from {origin}.").format(origin=format.origin)


def _part(part: Part) -> str:
    if not isinstance(part, Position):
        return _choices(part)
    return _("any position") if part.on is None else _("on a cell that holds {value!r}").format(value=part.on)


def _choices(values: Sequence[Value]) -> str:
    if len(values) == 2:
        return _("{one!r} or {other!r}").format(one=values[0], other=values[1])
    if isinstance(values, range) and values.step == 1:
        return _("from {low} to {high}").format(low=values[0], high=values[-1])
    shown = " ".join([*map(str, values[:MOST_SHOWN]), *["..."] * (len(values) > MOST_SHOWN)])
    return _('one of "{values}"').format(values=shown)


def _constants(problem: Problem) -> Iterator[str]:
    if problem.format.border is not None:
        yield _("The outermost cells are {value!r}.").format(value=problem.format.border)
    for value, count in problem.schema.counts.items():
        if len(count) > 1:
            yield _("From {low} to {high} cells are {value!r}.").format(
                value=value, low=count[0], high=count[-1]
            )
        elif count[0]:
            words = ngettext(
                "Exactly {count} cell is {value!r}.", "Exactly {count} cells are {value!r}.", count[0]
            )
            yield words.format(value=value, count=count[0])
    if isinstance(problem.guarantee, Guarantee):
        yield promise(problem.guarantee)
    elif problem.guarantee:
        yield " ".join(_(problem.schema.promise).split()) or _("The input keeps the problem's guarantee.")
