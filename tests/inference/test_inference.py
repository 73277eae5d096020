"""What is inferred from samples alone, and what the reference's behaviour adds."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridlib import Format, ListOf, Position, Problem
from gridlib.grids.inputs import parse_input
from gridlib.inference import Sample, SampleError, conjectures, infer, narrowed
from gridlib.inference.evidence import readings
from gridlib.inference.layouts import Reading
from gridlib.judge.generation import Generator
from gridlib.problems import find_problem
from gridlib.running.local import LocalRunner
from gridlib.views.inference_words import lines
from gridlib.views.problem_file import problem_file


def samples(*texts):
    return [Sample(f"s{number}", text.replace("/", "\n")) for number, text in enumerate(texts, start=1)]


def simplest(*texts):
    return readings(samples(*texts))[0].format


@pytest.fixture(scope="module")
def runner():
    with LocalRunner() as runner:
        yield runner


@pytest.fixture
def inferred(tmp_path, runner):
    def inferred(source, *texts):
        (tmp_path / "right.py").write_text(source, encoding="utf-8")
        return infer(samples(*texts), tmp_path / "right.py", runner)

    return inferred


@st.composite
def formats(draw):
    sizes = draw(st.sampled_from(["rows columns", "columns rows", "side"]))
    cells = draw(
        st.sampled_from(
            [
                {},
                {"lowest": -1},
                {"highest": 40},
                {"separator": ""},
                {"symbols": ".#*", "separator": ""},
                {"symbols": "ab"},
            ]
        )
    )
    shots = ListOf(Position(), range(20, 30), count=range(1, 6))
    layout, parameters = draw(
        st.sampled_from(
            [
                ("{} / grid", {}),
                ("{} k / grid", {"k": range(20, 90)}),
                ("k / {} / grid", {"k": range(20, 90)}),
                ("{} / start facing / grid", {"start": Position(), "facing": "NESW"}),
                ("{} / grid / len(shots) / shots", {"shots": shots}),
                ("{} len(moves) / grid / moves", {"moves": ListOf("LR", count=range(2, 9), separator="")}),
                ("{} len(cells) / cells", {}),
            ]
        )
    )
    ending = " ".join("0" for _word in layout.format(sizes).split("/")[0].split())
    cases = draw(st.sampled_from([{}, {"most_cases": 3}, {"most_cases": 3, "last_line": ending}]))
    counting = {"origin": draw(st.integers(0, 1)), "column_first": draw(st.booleans())}
    cells = cells if "grid" in layout else {}
    return Format(layout=layout.format(sizes), parameters=parameters, **cells, **cases, **counting)


@settings(max_examples=60)
@given(formats(), st.integers(0, 1000))
def test_the_inferred_format_reads_and_writes_as_the_true_one_does(format, seed):
    generator, random = Generator(Problem(name="x", plain=len, samples=[], format=format), seed), Random(seed)

    def some_input(sides):
        shapes = [random.sample(sides, 2) for _case in range(random.randint(1, format.most_cases))]
        cases = [generator.case(rows, rows if format.is_square else columns) for rows, columns in shapes]
        assume(all(cases) and all(any(map(any, case.grid)) for case in cases))
        return tuple(cases)

    inputs = [some_input(range(4, 10)) for _sample in range(4)]
    found = readings([Sample("s", format.write(cases)) for cases in inputs])[0]
    schema = Problem(name="x", plain=len, samples=[], format=found.format).schema
    assert all(map(schema.allows, found.inputs))
    for cases in [*inputs, some_input(range(4, 10))]:
        text = format.write(cases)
        read = parse_input(text, found.format)
        assert len(read) == len(cases)
        if "grid" in format.words:
            assert found.format.write(read) == text
            assert [case.grid for case in read] == [case.grid for case in cases]
        else:  # Sizes and positions may both be exchanged, which gives the same text.
            assert sorted(found.format.write(read).split("\n")) == sorted(text.split("\n"))


def test_markers_and_a_border():
    format = simplest("3 5/#####/#S.E#/#####", "4 4/####/#.E#/#S##/####")
    assert (format.symbols, format.border, format.counts) == (".#ES", "#", {"E": 1, "S": 1})


def test_the_longest_list_shows_how_lists_are_written():
    format = simplest("2 4 1/0 1 1 0/1 0 0 1/7", "2 4 5/0 1 1 0/1 0 0 1/7 8 9 8 7")
    assert format.parameters["items"].separator == " "


def test_a_number_that_stands_apart_leaves_a_gap():
    assert simplest("3/0 1 0/2 9 0/0 1 2", "2/9 3/0 0").counts == {9: 1, 4: 0, 5: 0, 6: 0, 7: 0, 8: 0}


def test_a_start_on_an_open_cell():
    format = simplest("2 3/0 2 1/1 1 0/1 0 1", "3 2/2 0 3/1 1/1 1/0 1")
    assert (format.layout, format.origin, format.column_first) == (
        "rows columns / position k / grid",
        0,
        False,
    )
    assert format.parameters == {"position": Position(on=0), "k": range(1, 4)}


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeff2 3\r\n0 1 0\r\n1 1 0\r\n",
        "\n\n2 3  \n\n0 1 0 \n 1 1 0\n\n",
        "2\t3\n0\xa01\xa00\u200b\n1  1  0",
    ],
)
def test_pasting_changes_nothing(pasted):
    reading = readings([Sample("s", pasted)])[0]
    assert reading.format.write(reading.inputs[0]) == "2 3\n0 1 0\n1 1 0\n"


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ([" /"], "s1 is empty"),
        (["[[1,0],[0,1]]"], "arguments of a call"),
        (["..#/#../..."], "lines 1 to 3 look like a 3×3 grid, but no line before them gives its size"),
        (["3 4//0 1 0 0/1 1 0 0"], r"lines 3 to 4 look like a 2×4 grid, .* before them \(3 4\)"),
        (["2 4/0100/1100/0011"], "look like a 3×4 grid"),
        (["2 4/0100/1100/a b c d e f g h"], "what follows them"),
        (["4 6 2/0 1 3 3/1 1 6 4"], "do not fit"),
        (["5000 5000 3/1 1/2 2/4000 3"], "do not fit"),
        (["2 3/010/110", "2/01/11"], "s2 reads as 'side / grid', but s1 as 'rows columns / grid'"),
    ],
)
def test_what_was_not_understood_is_named(texts, words):
    with pytest.raises(SampleError, match=words):
        readings(samples(*texts))


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(st.sampled_from([*"00112233-#/,'", "-1", "01", "10", "9" * 25]), max_size=4), max_size=6
    )
)
def test_any_text_is_read_or_refused(rows):
    try:
        found = readings([Sample("s", "\n".join(map(" ".join, rows)))])
    except SampleError:
        return
    assert all(parse_input(one.format.write(one.inputs[0]), one.format) == one.inputs[0] for one in found)


# Like a program in C, these read word by word, so that a wrong format does not make them fail.
WORDS = "import sys\nwords = iter(map(int, sys.stdin.read().split()))\n"
GRID = "grid = [[next(words) for c in range(columns)] for r in range(rows)]\n"
PAIRS = "print(sum(a == b for line in [*grid, *zip(*grid)] for a, b in zip(line, line[1:])))\n"


@pytest.mark.parametrize("order", ["rows columns", "columns rows"])
def test_the_reference_shows_the_order_of_the_sizes_where_samples_are_square(inferred, order):
    source = f"{WORDS}{order.replace(' ', ', ')} = next(words), next(words)\n{GRID}{PAIRS}"
    assert inferred(source, "3 3/0 1 0/1 1 0/0 0 1").format.layout == f"{order} / grid"


@pytest.mark.parametrize(("count", "layout"), [("first", "side / grid"), ("1", "k / side / grid")])
def test_the_reference_shows_whether_a_first_1_counts_the_cases(inferred, count, layout):
    loop = f"for case in range({count}):\n rows = columns = next(words)\n {GRID} {PAIRS}"
    source = f"{WORDS}first = next(words)\n{loop}"
    assert inferred(source, "1/3/0 1 0/1 1 0/0 0 1").format.layout == layout


def test_the_reference_shows_which_numbers_are_the_position(inferred):
    source = f"{WORDS}rows = columns = next(words)\n{GRID}k, r, c = words\nprint(k + grid[r - 1][c - 1])"
    problem = inferred(source, "4/10 11 12 13/14 15 16 17/18 19 20 21/22 23 24 25/2 3 2")
    assert (problem.format.layout, problem.format.origin) == ("side / grid / k position", 1)


def test_a_last_line_may_look_like_a_row(inferred):
    source = "side, kinds = map(int, input().split())\ngrid = [input().split() for row in range(side)]\n"
    source += "k, r, c = map(int, input().split())\nprint(grid[r - 1][c - 1], grid[-1][side - 1])"
    problem = inferred(source, "3 3/0 2 0/1 0 0/0 3 0/2 3 3", "3 3/0 2 0/1 0 0/0 3 0/1 2 2")
    assert (problem.format.layout, problem.format.counts) == ("side k / grid / k2 position", {})


def test_corners_are_kept_open_only_if_the_reference_treats_them_apart(inferred):
    start = f"{WORDS}rows, columns = next(words), next(words)\n{GRID}"
    assert inferred(start + PAIRS, "2 3/0 1 1/1 1 0").guarantee is None
    guarantee = inferred(start + "print(sum(grid[0]))", "2 3/0 1 1/1 1 0").guarantee
    assert [guarantee(grid) for grid in ([[0, 1, 0]], [[1, 1, 0]], [[0, 1, 1]])] == [True, False, False]


def test_grids_stay_sparse_if_the_reference_tries_every_choice(inferred):
    source = f"{WORDS}rows = columns = next(words)\nprint(sum(1 for choice in range(4 ** sum(words))))"
    assert lines(inferred(source, "3/0 1 0/1 0 0/0 0 1"))[-1].startswith(
        "The number of cells that are not 0 is at most 3."
    )


@pytest.mark.parametrize(
    "texts",
    [
        ["2 2/0 1/2 2", "3 2/1 1/0 2/2 3"],
        ["3 5/#'\\\"#/#S.E#/#####"],
        ["3 1 9/5 6 7/1 2 3/4 4 4", "2 4 30/9 8/7 6"],
        ["3 2/1 2 3/4 5 6/7 8 9/1 1 2 3/2 2 3 2"],
        ["5/2/2 5/3 4/3/3 R/15 L/17 R", "6/1/6 2/3/8 R/10 R/11 L"],
        ["1 3/0 1 2/2 1/3/1/0 0"],
    ],
)
def test_the_written_file_is_the_same_problem(inferred, tmp_path, texts):
    problem = inferred("import sys\nprint(len(sys.stdin.read()))", *texts)
    (tmp_path / "problem.py").write_text(problem_file(problem, "right.py"), encoding="utf-8")
    loaded = find_problem(tmp_path / "problem.py")
    assert [loaded.format.write(cases) for cases in loaded.sample_inputs] == [
        one.text + "\n" for one in samples(*texts)
    ]
    assert (lines(loaded), loaded.plain, loaded.is_inferred) == (lines(problem), problem.plain, True)
    assert list(Generator(loaded, 0).cases(1, 6, 30)) == list(Generator(problem, 0).cases(1, 6, 30))


@pytest.mark.parametrize(
    ("texts", "other", "sentence"),
    [
        (["3 4/0100/0010/1000"], "2 4/0100/1000", "Each side has at least 3 cells."),
        (["3/010/001/100"], "6/" + "010010/" * 6, "Each side has at most 3 cells."),
        (["8/" + "01001101/" * 8], "3/010/001/100", "Each side is a power of 2."),
        (["3 4/0100/0010/1000"], "3 3/000/000/000", "At least one cell is 1."),
        (["3/2 2 2/4 4 8/8 2 4"], "3/2 3 2/4 4 8/8 2 4", "The grid holds only these values: 2, 4, 8."),
        (
            ["3 4/S.#./..#./#..E"],
            "3 3/S#./#../..E",
            "The start and the goal are joined by cells that are not '#'.",
        ),
        (["3 4/S.#./..#./#..E"], "3 3/.../#S./..E", "'S' stands only in the first column."),
        (["3 4/.#../.#../..#."], "3 3/.../#../...", "The first column holds only these values: '.'."),
        (["3 4/0010/1000/0100"], "3 3/010/000/000", "The second cell of the first row is 0."),
        (
            ["3 4/0010/1000/0100"],
            "3 3/000/011/000",
            "The number of groups of 1, joined by sides, is from 2 to 3.",
        ),
        (["3 4/0010/1000/0100"], "3 3/001/111/000", "At most 25% of the cells are 1, and no more than 3."),
        (["3 4 2/0010/1000/0100"], "3 3 2/000/010/000", "k is at most the number of cells that hold 1."),
        (["3 4/0010/1000/0100/1 2/3 4"], "3 3/000/010/000/1 1/1 1", "No two positions are the same."),
    ],
)
def test_what_holds_in_every_sample_is_a_conjecture(texts, other, sentence):
    problem = guessed(readings(samples(*texts))[0])
    [case] = parse_input(other.replace("/", "\n"), problem.format)
    assert sentence in [one.sentence for one in conjectures(problem) if not one.holds(case)]


def test_a_single_position_is_not_said_to_differ_from_others():
    problem = guessed(readings(samples("3 4/0010/1000/0100/1 2"))[0])
    assert list(problem.format.parameters) == ["position"]
    assert not [one for one in conjectures(problem) if "positions" in one.sentence]


def guessed(reading):
    texts = [reading.format.write(cases) for cases in reading.inputs]
    return Problem(name="x", plain=len, samples=texts, format=reading.format, largest_side=9)


@settings(max_examples=25)
@given(formats(), st.integers(0, 1000))
def test_a_narrowed_problem_keeps_its_samples_and_makes_only_what_keeps_the_conjectures(format, seed):
    cases = list(Generator(Problem(name="x", plain=len, samples=[], format=format), seed).cases(4, 7, 2))
    assume(cases)
    problem = guessed(Reading(format, [(case,) for case in cases]))
    found = conjectures(problem)
    narrow = narrowed(problem, found)
    assert all(map(narrow.schema.allows, problem.sample_inputs))
    assert all(one.holds(case) for case in Generator(narrow, seed).cases(1, 7, 5) for one in found)
