import csv
import io
import json
import pprint
import random
import re

import numpy as np
import pytest

from gridlib import GridError, parse_grid, read_grid
from gridlib.grids import reading
from gridlib.grids.case import Case
from gridlib.grids.format import Format
from gridlib.grids.parsing import parse_array

GRID = [[1, 1, 0], [1, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    "text",
    [
        "110/100/001",
        "110 / 100 / 001 /",
        "3 3/110/100/001",
        "3 3 1 1 0 1 0 0 0 0 1",
        "3 3\n1 1 0 1 0 0 0 0 1",
        "3 3 110 100 001",
        "3 3\n110100001",
        "\n    1 1 0\n    1  0 0\n\n    0 0 1\n",
        "3,3,\r\n1,1,0\r\n,,\r\n1,0,0\r\n0,0,1\r\n",
        '"1";"1";"0"\r"1";"0";"0"\r"0";"0";"1"',
        "1\xa01\xa00\n1\t0\t0\n0, 0, 1\x1a",
        "Case 1\n3 3\n110\n100\n001",
        "# saved 2027/01/02\n현수막\n1 1 0\n1 0 0\n0 0 1",
        "１１０\n１００\n００１",
        "1.0,1.00,0\n1E+00,0.0,0\n0,0,1",
        "2nd banner\n110\n100\n001",
        "Map [draft]\n110\n100\n001",
        "\t110\n\t\n\t100\n\t001",
        "1 1 0\n\t1 0 0\n\t\t0 0 1",
        '"1 1 0"\n"1 0 0"\n"0 0 1"',
        '"3","3"\n"1","1","0"\n"1","0","0"\n"0","0","1"',
        ",,,\n,1,1,0\n,1,0,0\n,0,0,1\n,,,",
        "sep=;\nMy map;;\n1;1;0\n1;0;0\n0;0;1",
        "rows,columns\n3,3\n1,1,0\n1,0,0\n0,0,1",
        "A B C\n1 1 0\n1 0 0\n0 0 1",
        "A,B,C\n1,1,0\n1,0,0\n0,0,1",
        "row,A,B,C\n1,1,1,0\n2,1,0,0\n3,0,0,1",
        "row,1,2,3\n1,1,1,0\n2,1,0,0\n3,0,0,1",
        ",0,1,2\n0,1,1,0\n1,1,0,0\n2,0,0,1",
        ",Unnamed: 0,a,b,c\n0,0,1,1,0\n1,1,1,0,0\n2,2,0,0,1",
        '"","V1","V2","V3"\n"1",1,1,0\n"2",1,0,0\n"3",0,0,1',
        '"V1" "V2" "V3"\n"1" 1 1 0\n"2" 1 0 0\n"3" 0 0 1',
        '"V1" "V2" "V3"\n1 1 0\n1 0 0\n0 0 1',
        'Example 1:\nInput: grid = [\n  ["1","1","0"],\n  ["1","0","0"],\n  ["0","0","1"]\n]',
        "maps = ['110', '100', '001',]",
        "[1, 1, 0]\n[1, 0, 0]\n[0, 0, 1]",
        "array([[1., 1., 0.],\n       [1., 0., 0.],\n       [0., 0., 1.]], dtype=float32)",
        '{"grid": [[1,1,0],[1,0,0],[0,0,1]]}',
    ],
)
def test_forms_of_one_grid(text):
    assert parse_grid(text) == GRID


@pytest.mark.parametrize(
    ("text", "header", "grid"),
    [
        ("01/10", None, [[0, 1], [1, 0]]),
        ("101", None, [[1, 0, 1]]),
        ("1 0 1", None, [[1, 0, 1]]),
        ("4 1 4", None, [[4, 1, 4]]),
        ("7", None, [[7]]),
        ("0 10 0/0 4 0", None, [[0, 10, 0], [0, 4, 0]]),
        ("101 1 7/0 300 1", None, [[101, 1, 7], [0, 300, 1]]),
        ("2 1/10/4", None, [[10], [4]]),
        ("1 1/10", None, [[10]]),
        ("1 2/10", None, [[1, 0]]),
        ("1 2/3 4", None, [[3, 4]]),
        ("1 2/3 4", False, [[1, 2], [3, 4]]),
        ("1 1 0", False, [[1, 1, 0]]),
        ("1 1 0", True, [[0]]),
        ("1 -1 0/−20 0 300", None, [[1, -1, 0], [-20, 0, 300]]),
        ("2 1/-1/10", None, [[-1], [10]]),
        ('"1,200",850,40\n900,"1,100",30', None, [[1200, 850, 40], [900, 1100, 30]]),
        ("A,B\n1,0\n0,1\n1,1", None, [[1, 0], [0, 1], [1, 1]]),
        ("131010101101 23 3", None, [[131010101101, 23, 3]]),
        ("1,\t0,\t1", None, [[1, 0, 1]]),
        ("1,2,3/4,5,6", None, [[1, 2, 3], [4, 5, 6]]),
        ("1,2,3\n4,5,6", False, [[1, 2, 3], [4, 5, 6]]),
        ("2,3\n1,2,3\n4,5,6", None, [[1, 2, 3], [4, 5, 6]]),
        ("[[1, 2], [3, 4]]", None, [[1, 2], [3, 4]]),
        ("[[10], [25]]", None, [[10], [25]]),
    ],
)
def test_readings(text, header, grid):
    assert parse_grid(text, header=header) == grid


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no grid"),
        ("just words", "no grid"),
        ("110\n\n10\n001", "line 3: row 1 has 2 cells, but the grid is 3 wide"),
        ("2 3\n1 1 0\n1 0", "line 3: row 1 has 2 cells, but the grid is 3 wide"),
        ("3 3\n110\n100", "line 1: the size is 3 by 3, but it is followed by 2 rows"),
        ("1 3\n110\n100", "followed by 2 rows"),
        ("3 3", "followed by 0 rows"),
        ("3 3 1 1 0 1 0 0 0 0", "followed by 8 cells"),
        ("0 1/1 0", "header=False"),
        ("1 1/1 0", "header=False"),
        ("1 2/1 0/0 1", "header=False"),
        ("1 1 0", "may be one row"),
        ("101 010 101", "put / between"),
        ("11O\n100", "line 1: unexpected 'O'"),
        ("lOl\n100", "line 1: unexpected 'l'"),
        ("x.x\n100", "line 1: unexpected 'x'"),
        ("NA 1 0\n1 0 0", "line 1: 'NA 1 0' may be a title"),
        ("ab0\n100", "line 1: 'ab0' may be a title"),
        ("about 0,10,0,3\n0,4,0,1", "may be a title"),
        ("1 0 see note\n1 0 0", "may be a title"),
        ("oops110\n100", "may be a title"),
        ("1.000 0 0", "thousands or a fraction"),
        ("1.0.0 0 0", "unexpected '.'"),
        ("1,,1\n1", "a cell is empty"),
        ("NA NA 0\n1 0 0", "may be a title"),
        ("110\n100\nthe end", "line 3: unexpected 't'"),
        ("-10\n010", "line 1: unexpected '-'"),
        ("1 - 1 0", "unexpected '-'"),
        ("1,200\t850\t40", "thousands or a fraction"),
        ('"1,5",2,0', "not a whole number"),
        ("1\t\t\n\t\t1\n1\t\t", "line 2: a cell is empty"),
        ("1\t\t\n\t\t\n1\t\t", "line 2: a cell is empty"),
        ("1,1,1\n,,\n1,1,1", "line 2: a cell is empty"),
        (",0,1\n1,1,0\n0,0,1", "line 1: a cell is empty"),
        ("Input: 11111\n00000\n10101", "line 1: 'Input: 11111' may be a title"),
        ("101  # top row\n000\n101", "may be a title"),
        ("Input: 1 0 1\nnext\n0 0 0", "line 1: 'Input: 1 0 1' may be a title"),
        ("NA,NA,NA\n0,0,0\n1,0,1", "may be a title"),
        ("0,1,2\n1,0,1\n0,0,0", "may be column numbers"),
        ("0,1,0,1\n1,0,0,0\n2,1,0,1", "may be row numbers"),
        ("year,A,B\n2000,0,1\n2005,0,0\n2010,1,1", "may be row numbers"),
        ("A,B,row\n0,1,1\n0,0,2", "may be a title"),
        ("A,B,C\nNaN,0,1\n0,0,0", "line 2: 'NaN,0,1' may be a title"),
        ("row A B\n1 0 1\n2 0 0", "may be row numbers"),
        ("name,A,B\nnorth,0,1\nsouth,0,0", "no words or names"),
        ("rows,columns\n2,2\n1,0\n0,1", "may be a size line or cells"),
        ("[[1, 0],\n [0]]", "line 2: row 1 has 1 cell,"),
        ("[[1, 0], [0, 1]", "expected one whole list"),
        ("[[1, 0], [0, 1]], k = 2", "expected one whole list"),
        ("[[[1, 0]], [[0, 1]]]", "expected one whole list"),
        ("[[0] * 3] * 3", "expected one whole list"),
        ("[[1 0 ... 1]]", "unexpected '.'"),
        (",1,0,1", "a cell is empty"),
        ('1,0,"1', "a quote is out of place"),
        ("Input: 101\n0 0 0", "may be a title"),
        ("[[]]", "a cell is empty"),
        ("1.0 0.5 1", "unexpected '.'"),
        ("1²0", "unexpected '²'"),
        ("1,,0\n0,,1", "line 1: a cell is empty"),
        (",1,0\n1,0,", "line 1: a cell is empty"),
        ("1\t\t0\t1", "a cell is empty"),
        ("1,5;2,5;0,5", "mixes separators"),
        ("1,5 2,5 0,5", "mixes separators"),
        ("0 0 " + "9" * 5000, "too large"),
        ("100000 100000\n1", "line 1: a grid of 100,000×100,000 is past the limit"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(GridError, match=re.escape(message)):
        parse_grid(text)


def test_a_grid_saved_by_numpy():
    np.savetxt(file := io.BytesIO(), [[0, 10, 4], [255, 1, 1000]])
    assert read_grid(file.getvalue()) == [[0, 10, 4], [255, 1, 1000]]


def test_a_required_size_line():
    with pytest.raises(GridError, match="expected the size line"):
        parse_grid("110/100", header=True)


def test_a_forbidden_value_is_given_its_line():
    with pytest.raises(GridError, match=r"line 5: cell \(1, 0\) is 2"):
        parse_array("My banner\n2 2\n0 1\n\n2 0", check=Format().checked)


def written(grid, chance):
    """The grid as someone might save it, and the indices of its rows among the lines."""
    single_digits = max(map(max, grid)) < 10
    separator = chance.choice([" ", "  ", "\t", ",", ", ", ";", *[""] * single_digits])
    lines = [separator.join(map(str, row)) + chance.choice(["", " ", separator]) for row in grid]
    if len(grid[0]) < 3 or len(grid) == 1 or chance.random() < 0.5:
        lines.insert(0, f"{len(grid)}{separator or ' '}{len(grid[0])}")
    return lines


def random_grid(chance, *, least=1):
    highest, columns = chance.choice([1, 9, 10, 1000]), chance.randint(least, 7)
    return [[chance.randint(0, highest) for _ in range(columns)] for _ in range(chance.randint(least, 6))]


def test_any_way_of_saving_gives_the_grid_back():
    chance = random.Random(1)
    for _ in range(1500):
        grid = random_grid(chance)
        lines = chance.choice([[], ["My map"], ["", "빙산 2", ""]]) + written(grid, chance)
        text = chance.choice(["\n", "\r\n", "\r", "\n\n"]).join(lines)
        content = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp949"]))
        assert read_grid(content) == grid, content


def test_any_printed_list_gives_the_grid_back():
    chance = random.Random(4)
    for _ in range(300):
        grid = (np.array(random_grid(chance)) - chance.randint(0, 1)).tolist()
        quoted = [list(map(str, row)) for row in grid]
        texts = [str(np.array(grid)), repr(np.array(grid, np.int16))]
        for lists in (grid, quoted):
            texts += [str(lists), json.dumps(lists, indent=2), pprint.pformat(lists, width=12)]
        assert [parse_grid(text) for text in texts] == [grid] * len(texts)


def test_a_header_or_an_index_is_never_read_as_cells():
    chance, recognised = random.Random(5), 0
    for _ in range(1500):
        grid = random_grid(chance, least=3)
        start, form = chance.randint(0, 1), chance.choice(["{}", "V{}", "column {}", None])
        table = [[form.format(start + column) for column in range(len(grid[0]))]] if form else []
        if chance.random() < 0.6:
            corner = chance.choice([[""], ["row"], ["year"], []])
            table = [corner + names for names in table] + [[n, *row] for n, row in enumerate(grid, start)]
        else:
            table += grid
        quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_ALL])
        csv.writer(file := io.StringIO(), delimiter=chance.choice(",;\t"), quoting=quoting).writerows(table)
        try:
            assert parse_grid(file.getvalue()) == grid, file.getvalue()
        except GridError:
            continue
        recognised += 1
    assert recognised > 700


def test_a_stray_character_in_any_row_is_refused_with_its_line():
    chance = random.Random(2)
    for _ in range(1500):
        grid = random_grid(chance, least=3)
        lines = written(grid, chance)
        index = chance.randrange(len(lines) - len(grid), len(lines))
        place = chance.randrange(len(lines[index]))
        lines[index] = lines[index][:place] + chance.choice("Olx?#é") + lines[index][place + 1 :]
        with pytest.raises(GridError, match=f"line {index + 1}: unexpected"):
            parse_grid("\n".join(lines))


def test_any_text_gives_a_grid_of_its_own_digits_or_a_grid_error():
    chance = random.Random(3)
    grids = 0
    for _ in range(5000):
        text = "".join(chance.choices('0011223   ,;\t\n\n/"[]', k=chance.randint(0, 12)))
        try:
            grid = parse_grid(text, header=False)
        except GridError:
            continue
        grids += 1
        assert re.sub(r"[^1-9]", "", str(grid)) == re.sub(r"[^1-9]", "", text), text
        assert np.array(grid).ndim == 2
    assert grids > 500


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_bytes(content := b"110\n100\n001")
    sources = [path, str(path), content, memoryview(content), io.BytesIO(content), io.StringIO("110/100/001")]
    assert [read_grid(source) for source in sources] == [GRID] * 6


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("shape", [(300, 400), (1, 90_000), (40_000, 1)])
def test_a_file_of_many_blocks(separator, shape):
    grid = np.random.default_rng(1).integers(0, 2, shape).tolist()
    assert read_grid(Format(separator=separator).write([Case(grid)]).encode("utf-16")) == grid


def test_a_size_past_the_limit_is_refused_before_the_rest_is_read():
    stream = io.BytesIO(b"20000 20000\n" + b"1" * 1_000_000)
    with pytest.raises(GridError, match="past the limit"):
        read_grid(stream)
    assert stream.tell() < 100_000


def test_a_lesson_with_no_data_folder_gets_the_courses_own(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    assert read_grid("../data/walls-small.txt") == [[1, 0, 1], [0, 1, 0], [1, 0, 1]]
    with pytest.raises(FileNotFoundError):
        read_grid("walls-small.txt")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "walls-small.txt").write_text("110/100/001")
    assert read_grid("../data/walls-small.txt") == GRID


def test_too_many_bytes(monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 100)
    with pytest.raises(GridError, match="limit of 100 bytes"):
        read_grid(b"1" * 101)


def test_another_kind_of_file_is_named(tmp_path):
    (tmp_path / "grid.xlsx").write_bytes(b"PK\3\4\0\0")
    with pytest.raises(GridError, match=r"grid\.xlsx: expected text"):
        read_grid(tmp_path / "grid.xlsx")


def test_a_grid_that_looks_like_a_title_is_quoted():
    with pytest.raises(GridError, match=r"line 1: found no grid.* got 'NA 1 0/1 0 1'"):
        parse_grid("NA 1 0/1 0 1")
