import json

import numpy as np
import pytest

import gridlib
from gridlib.grids.format import Format
from gridlib.running import ProgramError, Script


def erase(grid):
    total = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            total += grid[row][column]  # 합계
            grid[row][column] = 0
    return total * 1111


@pytest.mark.parametrize("kind", [list, np.array])
def test_the_text_has_the_result_and_the_grid_is_left_alone(kind):
    grid = kind([[1, 2], [3, 0]])
    assert repr(gridlib.replay(erase, grid)) == "Replay of erase on a 2×2 grid. It returns 6666."
    assert np.array_equal(grid, [[1, 2], [3, 0]])


@pytest.mark.filterwarnings("error")
def test_the_still_is_small_and_keeps_the_answer_back():
    still = gridlib.replay(erase, [[1, 2], [3, 0]]).still()
    assert still.png.startswith(b"\x89PNG") and len(still.png) < 40_000
    assert "The line that has just run" in still.alt
    assert "6666" not in still.alt


@pytest.mark.parametrize("program", [len, Script(""), Script("if"), Script("print('한')", "한.py")])
@pytest.mark.filterwarnings("error")
def test_a_run_with_little_to_show_still_has_a_picture(program):
    assert "1 by 1" in gridlib.replay(program, [[0]]).still().alt
    assert "No difference" in gridlib.compare(program, program, [[0]]).still().alt


def test_two_functions_of_one_name_are_told_apart():
    assert [trace.name for trace in gridlib.compare(len, len, [[0]]).traces] == [
        "the first len",
        "the second len",
    ]


def test_painting_rewrites_a_programs_input():
    player = gridlib.replay(Script("print(open(0).read())"), [[0, 1]], input_format=Format(separator=""))
    player._on_paint(player, {"grid": [[1, 1]], "serial": 1, "is_quick": True}, [])
    assert json.loads(player.recording)["runs"][0]["ending"] == "It prints 1 2 / 11."


@pytest.mark.parametrize(
    ("grid", "paints"),
    [("000/030/000", (10, True)), ("000/010/000", (1, False)), ("30", (10, False))],
)
def test_ice_keeps_its_border_when_painted(grid, paints):
    settings = gridlib.replay(len, gridlib.parse_grid(grid)).settings
    assert (settings["highest"], settings["zero_border"]) == paints


def test_mistaken_arguments_are_explained():
    with pytest.raises(ProgramError, match="without brackets"):
        gridlib.replay(3, [[1]])
    with pytest.raises(gridlib.GridError, match="parse_grid"):
        gridlib.replay(erase, "01/10")
    with pytest.raises(ValueError, match="look must be one of"):
        gridlib.replay(erase, [[1]], look="snow")
