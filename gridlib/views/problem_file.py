"""An inferred problem as the Python file that `check` and `grade` take."""

from collections.abc import Sequence
from dataclasses import fields

from gridlib.grids.case import ListOf, Parameter, Position
from gridlib.grids.format import Format
from gridlib.inference.rules import Guarantee
from gridlib.language import _
from gridlib.language.width import fill
from gridlib.problems import Problem
from gridlib.views.inference_words import promise
from gridlib.views.printable import printable

WIDTH = 100


def problem_file(problem: Problem, reference: str, conjectures: Sequence[str] = ()) -> str:
    """The file's text. `reference` is the path of the reference program, as seen from the file.

    The sentences in `conjectures` become a comment, for the reader to compare with the statement.
    """
    doubt = _("These also hold in every sample. If the statement has one, add it to the problem.")
    guarantee = problem.guarantee if isinstance(problem.guarantee, Guarantee) else None
    lines = [
        *comment_lines(
            _("This problem was inferred from samples. Compare each line with the statement, and correct it.")
        ),
        *(["#", *comment_lines(doubt)] if conjectures else []),
        *(f"# - {printable(sentence)}" for sentence in conjectures),
        "import gridlib",
        *(_function(guarantee) if guarantee else []),
        "",
        "PROBLEM = gridlib.Problem(",
        f"    name={problem.name!r},",
        f"    plain={reference!r},",
        "    format=gridlib.Format(",
        *(f"        {line}," for line in format_lines(problem.format)),
        "    ),",
        f"    smallest_side={problem.schema.sides[0]},",
        f"    largest_side={problem.largest_side},",
        *(["    guarantee=guarantee,"] if guarantee else []),
        "    samples=[",
        *(f"        {sample!r}," for sample in problem.samples),
        "    ],",
        *comment_lines(
            _(
                "When all the rules are right, delete the next line. The checker then makes stronger tests, "
                "and large ones, and the solution must answer every one of them."
            ),
            indent="    ",
        ),
        "    is_inferred=True,",
        ")",
    ]
    return "\n".join(lines) + "\n"


def comment_lines(text: str, indent: str = "") -> list[str]:
    return fill(text, WIDTH, indent=f"{indent}# ", hanging=f"{indent}# ").splitlines()


def _function(guarantee: Guarantee) -> list[str]:
    first, *others = (rule.expression for rule in guarantee.rules)
    return [
        "",
        "",
        f"def guarantee({', '.join(guarantee.names)}):",
        f"    {promise(guarantee)!r}",
        "    return (",
        f"        {first}",
        *(f"        and {other}" for other in others),
        "    )",
        "",
    ]


def format_lines(format: Format) -> list[str]:
    """The fields that a reader most likely wants to correct, and any other that is not the default."""
    usual, shown = Format(), ["layout", *(["symbols"] if format.symbols else ["lowest", "highest"])]
    shown += [
        field.name
        for field in fields(format)
        if field.name not in [*shown, "parameters"]
        and getattr(format, field.name) != getattr(usual, field.name)
    ]
    parameters = ", ".join(f"{name!r}: {_parameter(one)}" for name, one in format.parameters.items())
    return [f"{name}={getattr(format, name)!r}" for name in shown] + [f"parameters={{{parameters}}}"] * bool(
        parameters
    )


def _parameter(parameter: Parameter) -> str:
    if isinstance(parameter, ListOf):
        parts = ", ".join(map(_parameter, parameter.parts))
        return f"gridlib.ListOf({parts}, count={parameter.count!r}, separator={parameter.separator!r})"
    if isinstance(parameter, Position):
        return "gridlib.Position()" if parameter.on is None else f"gridlib.Position(on={parameter.on!r})"
    return repr(parameter)
