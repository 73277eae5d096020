"""A check's report in sentences."""

from itertools import groupby
from typing import Literal, NamedTuple

from gridlib.judge.examiner import Attempt
from gridlib.judge.reference import is_called
from gridlib.judge.repair import Repair
from gridlib.judge.report import Report
from gridlib.language import _, ngettext
from gridlib.language.sections import see_section
from gridlib.problems import Problem
from gridlib.running import Limits, Script
from gridlib.views.inference_words import assumptions
from gridlib.views.printable import printable_lines

LONGEST_LINE = 200
LARGEST_ENDLESS = 64
"""On a grid with more cells, a program that is stopped may be slow and not endless."""
_NO_SHAPE = dict.fromkeys(b'[],"', " ")


def message(report: Report) -> str:
    return "\n".join(
        filter(None, [headline(report), traceback(report), advice(report), *assumptions(report)])
    )


def is_about_the_input(report: Report) -> bool:
    """Whether the input is a clue. A name that is not defined has nothing to do with it."""
    return report.failure is not None and not report.is_unreadable and report.failure.symptom != "NameError"


def headline(report: Report) -> str:
    """What happened, in a sentence or two."""
    failure = report.failure
    if failure is None and report.problem.is_inferred:
        words = ngettext(
            "No difference was found on {count:,} input, with grids of up to {size}.",
            "No difference was found on {count:,} inputs, with grids of up to {size}.",
            report.tried,
        )
        return words.format(count=report.tried, size="{}×{}".format(*report.largest_tried))
    if failure is None:
        words = _("Accepted. Right on samples, corner cases, random grids and hard grids of up to {size}.")
        return words.format(size="{}×{}".format(*report.largest_tried))
    outcome, cases = failure.outcome, failure.test.cases
    sentence = _what_happened(report, failure).format(
        size="{}×{}".format(*cases[-1].shape),
        shape=_(report.family.description) if report.family else "",
        error=printable_lines(outcome.failure.kind) if outcome.failure else "",
        status=outcome.status,
        megabytes=Limits().megabytes,
    )
    if report.problem.is_inferred and failure.got is None and is_about_the_input(report):
        sentence += " " + _("The two programs differ there: the reference gives an answer.")
    if len(cases) == 1 or not is_about_the_input(report):
        return sentence
    several = ngettext("It is the last of {count} case.", "It is the last of {count} cases.", len(cases))
    return f"{sentence} {several.format(count=len(cases))}"


def _what_happened(report: Report, failure: Attempt) -> str:
    match failure.outcome.ending:
        case "unbuilt":
            return _("The program does not compile.")
        case _ if report.is_unreadable:
            return _("Python cannot read the program.")
        case _ if failure.symptom == "NameError":
            return _("The code uses a name that is not defined.")
        case "finished" if report.problem.is_inferred:
            return _("The two programs differ on a {size} grid.")
        case "finished":
            return _("Wrong answer on a {size} grid.")
        case "raised":
            return _("{error} on a {size} grid.")
        case "exited" if is_called(report.program):
            return _("The function called exit() on a {size} grid. It must return its answer.")
        case "exited":
            return _("The program ended with status {status} on a {size} grid. A judge expects 0.")
        case "time" if report.family:
            return _("Too slow on a {size} grid ({shape}): it was stopped far behind the plain solution.")
        case "time" if report.timings or failure.test.cells > LARGEST_ENDLESS:
            return _("Too slow on a {size} grid: it was stopped far behind the plain solution.")
        case "time" | "steps":
            return _("No answer on a {size} grid: it was stopped, and would most likely never end.")
        case "waiting":
            return _("No answer on a {size} grid: it was only waiting, and was stopped.")
        case "memory":
            return _("Too much memory on a {size} grid: it was stopped at {megabytes:,} MB.")
        case "output":
            return _("The program printed without end on a {size} grid, and was stopped.")
    return _("The program crashed on a {size} grid.")


def advice_label(report: Report) -> str:
    return _("Likely mistake: {name}.").format(name=report.mistake) if report.mistake else ""


def advice(report: Report) -> str:
    """The likely mistake and where it is taught, or how the program's speed compares."""
    sentences = _speed(report) if report.failure is None else _causes(report, report.failure)
    return printable_lines(" ".join(filter(None, sentences)))


def _speed(report: Report) -> list[str]:
    words = _("Its slowest run took {seconds:.3f} s, {ratio:.1f} times the plain solution's time.")
    sentences = [  # A very quick run must not read as taking no time.
        words.format(seconds=max(run.seconds, 0.001), ratio=run.seconds / max(run.plain_seconds, 1e-6))
        for run in report.timings
    ]
    return [*sentences, judges_limit(report.problem)]


def judges_limit(problem: Problem) -> str:
    """A sentence about the online judge's time limit, or "" if none is known."""
    words = _("The judge's limit is {seconds:g} s; judges often give Python more.")
    return words.format(seconds=problem.judge_seconds) if problem.judge_seconds else ""


def _causes(report: Report, failure: Attempt) -> list[str]:
    sentences = []
    if report.cause:
        sentences += [_(report.cause.explanation), see_section(report.cause.section)]
    elif not report.is_unreadable:
        sentences += _clues(report, failure)
    if report.endless_loop:
        sentences.append(_("The loop on line {line} keeps going round.").format(line=report.endless_loop[1]))
    for name in report.changed_globals if is_about_the_input(report) else ():
        words = _(
            "The function changes {name}, which is outside it, so each call starts with what the last one "
            "left. Make {name} inside the function."
        )
        sentences.append(words.format(name=name))
    return sentences


def _clues(report: Report, failure: Attempt) -> list[str]:
    """What can be said when no known mistake fits."""
    got, is_function = failure.got, is_called(report.program)
    if failure.symptom == "NameError":
        return [
            _("Check its spelling. If an earlier cell defines it, run the cells above, and then this one.")
        ] * (not isinstance(report.program, Script))
    if got is not None:
        if is_function and failure.outcome.returned[-1] is None:
            return [_("The function returned None. It must return the answer: what it prints is ignored.")]
        if is_function and _is_unjoined(failure.outcome.returned[-1], failure.expected):
            return [_('The function returned a list of letters. It must return one string: use "".join.')]
        if not got.split() and not is_function:
            return [_("The program printed nothing. Does it call your function, and print the answer?")]
        if not report.problem.format.separator and got.replace(" ", "").split() == failure.expected.split():
            return [_("The digits are right, but a row must be printed with no spaces in it.")]
        if got.translate(_NO_SHAPE).split() == failure.expected.translate(_NO_SHAPE).split():
            return [
                _("The values are right, but the answer does not have the shape that the problem asks for.")
            ]
    unknown = _("None of the known mistakes fits.")
    if failure.verdict == "slow" and not report.timings:
        return [unknown, _("Does each search mark a cell as it finds it? Has every loop a way out?")]
    if failure.outcome.ending == "crashed":
        return [unknown, _("The usual causes are an index out of range and endless recursion.")]
    return [unknown]


def _is_unjoined(returned: object, expected: str) -> bool:
    """Whether a list of single letters stands where one longer word is wanted."""
    word = expected.strip()
    if not (isinstance(returned, list) and word.isalpha() and len(returned) == len(word) > 1):
        return False
    return all(isinstance(item, str) and len(item) == 1 for item in returned)


def traceback(report: Report) -> str:
    """The exception with the learner's own lines, or what was written to standard error."""
    if report.failure is None or report.verdict != "error":
        return ""
    failure = report.failure.outcome.failure
    if failure is None:
        return printable_lines(_gist(report.failure.outcome.stderr))
    lines = []
    for (filename, number, function), repeats in groupby(failure.frames):
        if not isinstance(report.program, Script):
            place = _("line {line}, in {function}")
        elif function == "<module>":
            place = _("{file}, line {line}")
        else:
            place = _("{file}, line {line}, in {function}")
        lines += [
            place.format(file=filename, line=number, function=function),
            f"    {_source_line(report, filename, number)}",
        ]
        lines += [_("(and again, in deeper calls)")] * (len(list(repeats)) > 1)
    return printable_lines("\n".join([*lines, f"{failure.kind}: {failure.message}"]))


def _source_line(report: Report, filename: str, number: int) -> str:
    return "".join(report.program.sources.get(filename, "").split("\n")[number - 1 : number]).strip()[
        :LONGEST_LINE
    ]


def _gist(stderr: str) -> str:
    """Both ends of standard error: Java names its exception first, and Python last."""
    lines = [
        line[:LONGEST_LINE] for line, _same in groupby(stderr.splitlines()) if "JDK_JAVA_OPTIONS" not in line
    ]
    return "\n".join(lines if len(lines) <= 9 else [*lines[:4], "...", *lines[-4:]])


def repair_headline(repair: Repair) -> str:
    """Where to look. It does not say what to change."""
    lines = list(dict.fromkeys(line for _file, line in repair.places))
    if not any(hunk.old for hunk in repair.hunks) and len(lines) == 1:
        return _("A new line after line {line} makes every test pass.").format(line=lines[0])
    if len(lines) == 1:
        return _("A change to line {line} makes every test pass.").format(line=lines[0])
    return _("Changes at lines {lines} make every test pass.").format(lines=", ".join(map(str, lines)))


class Row(NamedTuple):
    """A line of a listing."""

    margin: str
    code: str
    kind: Literal["", "removed", "added"] = ""


def suspect_rows(report: Report, repair: Repair) -> list[Row]:
    """The lines that the headline speaks of, as they are now."""
    return [
        Row(f"{line:4}  ", printable_lines(_source_line(report, file, line)))
        for file, line in dict.fromkeys(repair.places)
    ]


def change_rows(repair: Repair) -> list[Row]:
    """The change: "-" before each line that goes, with its number, and "+" before each that comes."""
    rows = []
    for hunk in repair.hunks:
        first = hunk.place[1]
        if not hunk.old:
            rows.append(Row("", _("After line {line}:").format(line=first)))
        for number, line in enumerate(hunk.old, start=first):
            rows.append(Row(f"- {number:3}  ", printable_lines(line), "removed"))
        rows += [Row("+      ", printable_lines(line), "added") for line in hunk.new]
    return rows


def repair_lines(report: Report, repair: Repair) -> str:
    return _as_text(suspect_rows(report, repair))


def repair_text(repair: Repair) -> str:
    return _as_text(change_rows(repair))


def _as_text(rows: list[Row]) -> str:
    return "\n".join(row.margin + row.code for row in rows)
