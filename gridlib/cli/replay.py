"""`gridlib replay`: write the player for a whole program as one page."""

import argparse
from pathlib import Path

from gridlib.course.replaying import replay
from gridlib.grids.format import Format
from gridlib.grids.grid import Grid, GridError
from gridlib.grids.parsing import has_packed_rows
from gridlib.grids.reading import read_grid
from gridlib.grids.text import decode
from gridlib.running import ProgramError, Script
from gridlib.views.palette import LOOKS
from gridlib.views.player import Player
from gridlib.views.standalone import page

LARGEST_INPUT = 1_000_000  # bytes: many times what the largest grid that can be replayed takes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program", metavar="PROGRAM.py", type=Path, help="a program that reads standard input"
    )
    parser.add_argument("input", metavar="INPUT", type=Path, help="a file that holds the grid")
    parser.add_argument(
        "-o", "--output", metavar="PAGE.html", type=Path, required=True, help="the page to write"
    )
    parser.add_argument("--look", choices=LOOKS, help="the colours (default: ink, or ice for values above 1)")


def run(arguments: argparse.Namespace) -> int:
    check_page_name(arguments.output)
    program = Script.read(arguments.program)
    grid, input_format = _read_input(arguments.input)
    player = replay(program, grid, look=arguments.look, input_format=input_format)
    write_page(player, program.name, arguments.output)
    print(f"{player.describe()}\nWrote {arguments.output}")
    return 0


def check_page_name(output: Path) -> None:
    if output.suffix.lower() not in (".html", ".htm"):  # A slip of the hand must not overwrite the program.
        raise ProgramError(f"the page's name must end in .html, got {output.name}")


def write_page(player: Player, name: str, output: Path) -> None:
    output.write_text(page(f"Replay of {name}", player.to_html()), encoding="utf-8")


def _read_input(path: Path) -> tuple[Grid, Format]:
    """The program gets a clean input, with its digits packed if the file has them so."""
    with path.open("rb") as file:  # Only once, since it may be a pipe.
        content = file.read(LARGEST_INPUT + 1)
    if len(content) > LARGEST_INPUT:
        raise GridError(f"{path} is too large for the player: the limit is {LARGEST_INPUT:,} bytes")
    try:
        grid = read_grid(content)
    except GridError as error:
        raise GridError(f"{path}: {error}") from None
    return grid, Format(highest=None, separator="" if has_packed_rows(decode(content), grid) else " ")
