import json

import numpy as np
import pytest

import gridlib
from gridlib.course.replaying import replay_input
from gridlib.grids.case import Case
from gridlib.grids.format import Format
from gridlib.running import ProgramError, Script
from gridlib.views.painter import paintable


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


def painted(player, grid):
    player._on_paint(player, {"grid": grid, "serial": 1, "is_quick": True}, [])
    return player.traces[0].answer[1]


def test_painting_rewrites_a_programs_input():
    player = gridlib.replay(Script("print(open(0).read())"), [[0, 1]], input_format=Format(separator=""))
    assert painted(player, [[1, 1]]) == "1 2 / 11"


@pytest.mark.parametrize(
    ("grid", "values", "has_border"),
    [
        ([[0, 0, 0], [0, 3, 0], [0, 0, 0]], range(11), True),
        ([[0, 0, 0], [0, 1, 0], [0, 0, 0]], range(2), False),
        ([[3, 0]], range(11), False),
        ([[-1, 0]], range(-1, 2), False),
        (["S.#"], "S.#", False),
    ],
)
def test_what_can_be_painted_suits_the_grid(grid, values, has_border):
    canvas = gridlib.replay(len, grid).settings["canvas"]
    assert (canvas["values"], canvas["has_border"]) == (paintable(values), has_border)


def test_painting_keeps_the_parameters_and_the_kind_of_cell():
    form = Format(symbols="01", parameters={"k": range(9)}, call="solution(maps, k)")
    program = Script("def solution(maps, k):\n    return maps, k", entry="solution")
    player = replay_input(program, (Case([["0", "1"]], {"k": 7}),), form, look=None)
    assert painted(player, [[1, 1]]) == "([['1', '1']], 7)"


def test_several_cases_are_one_run_that_cannot_be_painted():
    program = Script("print(open(0).read())")
    player = replay_input(program, (Case([[1]]), Case([[0, 1]])), Format(most_cases=5), look=None)
    assert player.traces[0].answer == (True, "2 / 1 1 / 1 / 1 2 / 0 1")
    assert player.settings["canvas"] is None


def test_a_function_is_replayed_on_the_last_of_several_cases():
    [trace] = replay_input(max, (Case([[1]]), Case([[0, 1]])), Format(), look=None).traces
    assert trace.outcome.returned == [0, 1]


def test_the_line_to_change_is_listed_even_if_it_never_runs():
    def unused():
        return "here"

    place = __file__, unused.__code__.co_firstlineno + 1
    [run] = json.loads(gridlib.replay(erase, [[1]], suspect=place).recording)["runs"]
    assert run["listing"][run["suspect"]] == [
        place[1],
        [["", "        "], ["b", "return"], ["", " "], ["i", '"here"']],
    ]


def test_long_results_are_shown_where_they_differ():
    words = repr(gridlib.compare(lambda grid: [7] * 900 + [1], lambda grid: [7] * 900 + [2], [[0]]))
    assert "7, 1]." in words and "7, 2]." in words


def spread(grid):
    queue = [(2, 2)]
    while queue:
        row, column = queue.pop(0)
        for r, c in gridlib.neighbours(grid, row, column, connectivity=8):
            if grid[r][c]:
                grid[r][c] = 0
                queue.append((r, c))


def dive(grid, row=0, column=0):
    grid[row][column] = 0
    for r, c in (row + 1, column), (row, column + 1):
        if max(r, c) < 5 and grid[r][c]:
            dive(grid, r, c)


@pytest.mark.parametrize(
    ("program", "marks"), [(spread, "Visited: (1, 2). Frontier: (1, 2)."), (dive, "Current: (0, 0).")]
)
def test_the_still_gives_away_neither_the_order_nor_the_depth(program, marks):
    assert marks in gridlib.replay(program, [[1] * 5] * 5).still().alt


@pytest.mark.parametrize("shape", [(51, 50), (1, 121), (0, 0), (5000, 5000)])
def test_a_grid_past_the_limit_is_refused(shape):
    with pytest.raises(gridlib.GridError, match="2,500 cells"):
        gridlib.replay(len, np.zeros(shape, np.uint8))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print(7); print(8)", "It prints 7 / 8."),
        ("[][0]", "It stops on line 1 with IndexError: list index out of range."),
        ("print(7); exit(3)", "It prints 7 and calls exit()."),
        ("def f(): f()\nf()", "It stops with a RecursionError: the calls go deeper than Python allows."),
        ("for n in range(30000):\n    pass", "The run is too long to record any further. It prints nothing."),
    ],
)
def test_the_ending_is_put_into_words(source, words):
    assert repr(gridlib.replay(Script(source), [[1]])) == f"Replay of program.py on a 1×1 grid. {words}"


def test_mistaken_arguments_are_explained():
    with pytest.raises(ProgramError, match="without brackets"):
        gridlib.replay(3, [[1]])
    with pytest.raises(gridlib.GridError, match="parse_grid"):
        gridlib.replay(erase, "01/10")
    with pytest.raises(ValueError, match="look must be one of"):
        gridlib.replay(erase, [[1]], look="snow")


@pytest.mark.parametrize("grids", [([[1]], [[0]]), ([[0]], [[1, 1]])])
def test_each_of_several_cases_is_drawn_though_the_program_never_indexes_it(grids):
    source = """def largest(grid):
    return max(map(max, grid))
for case in range(int(input())):
    rows, columns = map(int, input().split())
    print(largest([list(map(int, input().split())) for row in range(rows)]))"""
    [trace] = replay_input(Script(source), list(map(Case, grids)), Format(most_cases=2), look=None).traces
    assert [trace.state(step).rows() for step in (0, len(trace.steps) - 1)] == list(grids)
