"""`gridlib replay`: write the player for a whole program as one page."""

import argparse
import ast
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridlib.course.replaying import replay_given
from gridlib.course.writing import check_replaceable, write_signed
from gridlib.grids.grid import GridError
from gridlib.grids.text import decode
from gridlib.language import _
from gridlib.running import ProgramError, Script
from gridlib.views.palette import LOOKS
from gridlib.views.player import Player
from gridlib.views.printable import printable
from gridlib.views.standalone import page

LARGEST_INPUT = 100_000  # bytes: several times what the largest grid that can be replayed takes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM.py", type=Path, help=_("a Python program"))
    parser.add_argument(
        "input", metavar="INPUT", type=Path, help=_("a file that holds its input, in any form")
    )
    parser.add_argument(
        "-o", "--output", metavar="PAGE.html", type=Path, required=True, help=_("the page to write")
    )
    parser.add_argument("--look", choices=LOOKS, help=_("the colours (default: those that suit the grid)"))
    parser.add_argument(
        "--call",
        metavar="NAME",
        default="",
        help=_(
            "call this function, such as solution or Solution.numIslands; INPUT holds one argument a line"
        ),
    )


def run(arguments: argparse.Namespace) -> int:
    check_page_name(arguments.output)
    program = replace(Script.read(arguments.program), entry=arguments.call)
    text = _read_input(arguments.input)
    player = replay_given(program, _arguments_in(text) if arguments.call else text, look=arguments.look)
    write_page(player, program.name, arguments.output)
    print(player.describe())
    print(_("Wrote {path}").format(path=printable(str(arguments.output))))
    return 0


def check_page_name(output: Path) -> None:
    """Refuse a name that is no page's, or that of a file which may hold somebody's work."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise ProgramError(_("the page's name must end in .html, got {name}").format(name=output.name))
    check_replaceable(output)


def write_page(player: Player, name: str, output: Path) -> None:
    """Write the player as a page. Only a page that gridlib wrote, and nobody edited, is overwritten."""
    check_page_name(output)
    html = page(_("Replay of {name}").format(name=printable(name)), player.to_html())
    write_signed(output, html.encode())


def _read_input(path: Path) -> str:
    """The file as text with plain line ends, and otherwise unchanged."""
    with path.open("rb") as file:  # Only once, since it may be a pipe.
        content = file.read(LARGEST_INPUT + 1)
    if len(content) > LARGEST_INPUT:
        message = _("{path} is too large for the player: the limit is {most:,} bytes")
        raise GridError(message.format(path=path, most=LARGEST_INPUT))
    return io.StringIO(decode(content), newline=None).read()


def _arguments_in(text: str) -> tuple[Any, ...]:
    """Values as Python writes them, each starting on a new line. `grid = ` may stand before one."""
    try:
        lines = ast.parse(text.strip()).body
        return tuple(ast.literal_eval(getattr(line, "value", "")) for line in lines)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        message = _("with --call, each line of the input must hold one argument, such as [[1, 0], [0, 1]]")
        raise GridError(message) from None
