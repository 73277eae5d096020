"""Every form of input is written as its judge writes it, and is read back as the same cases."""

import pytest

from gridlib import Format, GridError, ListOf, Position, Problem
from gridlib.grids.case import Case
from gridlib.grids.inputs import parse_input
from gridlib.judge.generation import Generator

WIDE = [[1, 0, 0], [0, 0, 1]]
FORMS = {
    "one size": (Format(separator="", layout="side / grid"), [Case([[1, 0], [1, 1]])], "2\n10\n11\n"),
    "columns first": (Format(lowest=-1, layout="columns rows / grid"), [Case([[-1, 0, 1]])], "3 1\n-1 0 1\n"),
    "symbols": (
        Format(symbols=".#JF", separator="", counts={"J": 1}),
        [Case([["#", "J"], [".", "F"]])],
        "2 2\n#J\n.F\n",
    ),
    "parameters": (
        Format(
            highest=100,
            layout="side low high / grid",
            parameters={"low": range(1, 101), "high": range(1, 101)},
        ),
        [Case([[50]], {"low": 20, "high": 45})],
        "1 20 45\n50\n",
    ),
    "listed cells": (
        Format(layout="columns rows len(cells) / cells", column_first=True, most_cases=9),
        [Case(WIDE), Case([[0]])],
        "2\n3 2 2\n0 0\n2 1\n1 1 0\n",
    ),
    "no grid": (
        Format(
            layout="side / start / goal", parameters={"start": Position(), "goal": Position()}, most_cases=9
        ),
        [Case([[0, 0], [0, 0]], {"start": (0, 1), "goal": (1, 0)})],
        "1\n2\n0 1\n1 0\n",
    ),
    "a last line": (
        Format(layout="columns rows / grid", most_cases=9, last_line="0 0"),
        [Case([[1]]), Case(WIDE)],
        "1 1\n1\n3 2\n1 0 0\n0 0 1\n0 0\n",
    ),
    "until the end": (Format(most_cases=9, last_line=""), [Case([[1]]), Case([[0]])], "1 1\n1\n1 1\n0\n"),
    "a start in a walled room": (
        Format(
            border=1,
            origin=1,
            layout="rows columns / at facing / grid",
            parameters={"at": Position(on=0), "facing": "NESW"},
        ),
        [Case([[1, 1, 1], [1, 0, 1], [1, 1, 1]], {"at": (1, 1), "facing": "E"})],
        "3 3\n2 2 E\n1 1 1\n1 0 1\n1 1 1\n",
    ),
    "lists": (
        Format(
            layout="rows columns len(shots) len(moves) / grid / shots / moves",
            parameters={
                "shots": ListOf(Position(), range(9), count=range(4)),
                "moves": ListOf("LR", count=range(1, 9), separator=""),
            },
        ),
        [Case(WIDE, {"shots": [((1, 2), 7), ((0, 0), 0)], "moves": ["L", "R", "R"]})],
        "2 3 2 3\n1 0 0\n0 0 1\n1 2 7\n0 0 0\nLRR\n",
    ),
    "a call with lists": (Format(call="solution(maps)"), [Case(WIDE)], "[[1,0,0],[0,0,1]]\n"),
    "a call with strings": (
        Format(
            symbols="OXS", separator="", call="solution(rows, maps, start)", parameters={"start": Position()}
        ),
        [Case([["S", "O"], ["X", "O"]], {"start": (1, 0)})],
        '2\n["SO","XO"]\n[1,0]\n',
    ),
    "a method": (
        Format(symbols="01", call="Solution.numIslands(grid)"),
        [Case([["1", "0"]])],
        '[["1","0"]]\n',
    ),
}
each_form = pytest.mark.parametrize(("format", "cases", "text"), FORMS.values(), ids=FORMS)


@each_form
def test_an_input_is_written_and_read(format, cases, text):
    assert format.write(cases) == text
    assert parse_input(text, format) == tuple(cases)
    assert parse_input("\r\n" + text.replace("\n", " \r\n\r\n"), format) == tuple(cases)


@each_form
def test_random_cases_are_legal_and_varied_and_survive_writing(format, cases, text):
    problem = Problem(name="any", plain=len, samples=[text], format=format, largest_side=12)
    made = list(Generator(problem, 1).cases(1, 6, 200))
    assert len({format.write([case]) for case in made}) > 100
    for case in made:
        assert problem.schema.objection(case) is None
        assert parse_input(format.write([case]), format) == (case,)


def test_arguments_may_be_named_as_leetcode_shows_them():
    assert parse_input("grid = [\n  ['1', '0'],\n  ['0', '0']\n]", FORMS["a method"][0])[0].grid == [
        ["1", "0"],
        ["0", "0"],
    ]


@pytest.mark.parametrize(
    ("form", "text", "cause"),
    [
        ("one size", "A title\n2\n10\n11", "line 1: side must be a whole number"),
        ("one size", "2\n10", "ends after line 2, before it gives row 1"),
        ("one size", "2\n10\n111", "line 3: row 1 has 3 cells"),
        ("one size", "2\n10\n11\n11", "line 4: the input should have ended"),
        ("one size", "2 2\n10\n11", "line 1: it should hold only side"),
        ("one size", "0", "at least one row"),
        ("one size", "999999999", "past the limit"),
        ("listed cells", "1\n3 2 1\n3 0", r"\(0, 3\) is outside"),
        ("a last line", "1 1\n1", "before it gives 0 0"),
        ("a call with lists", "[[1, 0], oops]", "arguments of solution"),
    ],
)
def test_a_bad_input_names_its_line_and_cause(form, text, cause):
    with pytest.raises(GridError, match=cause):
        parse_input(text, FORMS[form][0])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"layout": "n m / grid"}, "the word n"),
        ({"layout": "rows / grid"}, "where columns"),
        ({"parameters": {"k": range(3)}}, "where k"),
        ({"layout": "side k / grid", "parameters": {"k": 5}}, "parameter k must be"),
        ({"layout": "grid / side"}, "side must come before grid"),
        ({"layout": "side / cells"}, r"where len\(cells\)"),
        ({"symbols": ".#", "counts": {"S": 1}}, "value 'S'"),
        ({"symbols": ".#", "zero_border": True}, "value 0"),
        ({"symbols": ". #"}, "nothing between"),
        ({"last_line": "0 0"}, "needs most_cases"),
        ({"call": "solution(maps, k)"}, "call must be like"),
    ],
)
def test_a_format_that_cannot_work_is_refused(fields, cause):
    with pytest.raises(GridError, match=cause):
        Format(**fields)


@pytest.mark.parametrize(
    ("format", "pasted", "grid"),
    [
        (Format(lowest=-1), "\ufeff１ 2\n−1\u200b\xa00\n\x1a", [[-1, 0]]),
        (Format(lowest=-1, call="solution(maps)"), "\ufeff[[−1,\xa00]]", [[-1, 0]]),
        (Format(symbols=".−", separator=""), "1 2\n−.\u200b", [["−", "."]]),
    ],
)
def test_what_comes_along_from_a_web_page_changes_nothing(format, pasted, grid):
    assert parse_input(pasted, format) == (Case(grid),)


def test_an_empty_list_may_start_a_line_that_goes_on():
    parameters = {"moves": ListOf("LR", count=range(9), separator=" "), "k": range(9)}
    format = Format(layout="side len(moves) / moves k / grid", parameters=parameters)
    cases = (Case([[1]], {"moves": [], "k": 7}),)
    assert parse_input(format.write(cases), format) == cases


def test_the_limit_on_cells_counts_all_the_cases():
    format = Format(layout="side len(cells) / cells", most_cases=9)
    assert len(parse_input("2/3 0/3 0", format, most_cells=18)) == 2
    with pytest.raises(GridError, match=r"line 3: .* 17 cells"):
        parse_input("2\n3 0\n3 0", format, most_cells=17)
