"""`gridlib replay`: write the player for a whole program as one page."""

import argparse
from pathlib import Path

from gridlib.course.replaying import replay
from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.grids.reading import read_grid
from gridlib.grids.text import decode
from gridlib.running import ProgramError, Script
from gridlib.views.palette import LOOKS
from gridlib.views.player import Player
from gridlib.views.standalone import page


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
    program, grid = Script.read(arguments.program), read_grid(arguments.input)
    input_format = _format_of(decode(arguments.input.read_bytes()), grid)
    player = replay(program, grid, look=arguments.look, input_format=input_format)
    write_page(player, program.name, arguments.output)
    print(f"{player.describe()}\nWrote {arguments.output}")
    return 0


def write_page(player: Player, name: str, output: Path) -> None:
    if output.suffix.lower() not in (".html", ".htm"):  # A slip of the hand must not overwrite the program.
        raise ProgramError(f"the page's name must end in .html, got {output.name}")
    output.write_text(page(f"Replay of {name}", player.to_html()), encoding="utf-8")


def _format_of(text: str, grid: Grid) -> Format:
    """The program gets a clean input, with its digits packed if the file has them so."""
    is_packed = "".join(map(str, grid[-1])) in text.split()[-1] and max(map(max, grid)) < 10
    return Format(highest=None, separator="" if is_packed else " ")
