"""What is printed on sheets and keys, read back and held against SciPy."""

from collections import Counter, deque
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import ndimage
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from gridlib import iceberg
from gridlib.course.worksheets import WorksheetError, write_worksheets
from gridlib.course.worksheets.grids import iceberg_grid
from gridlib.course.worksheets.sheets import LESSONS, Homework
from gridlib.grids.case import Case
from gridlib.problems import find_problem

CROSS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])


def pages(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select("article")


def tables(page, read=lambda cell: cell.text):
    return [
        np.array([[read(cell) for cell in row.select("td")] for row in table.select("tr")[1:]])
        for table in page.select("table")
    ]


def numbers(table):
    return np.array([[int(text.replace("−", "-") or 0) for text in row] for row in table])


def rings(page):
    return tables(page, lambda cell: bool(cell.select(".ring")))


def answers(page):
    return [int(blank.text) for blank in page.select("li > .blank")]


@pytest.fixture(scope="module", params=[8, pytest.param(100, marks=pytest.mark.exhaustive)])
def lessons(request, tmp_path_factory):
    """For each lesson, pairs of a sheet and its key."""
    written = write_worksheets(tmp_path_factory.mktemp("sheets"), seed=7, variants=request.param)
    return [list(zip(pages(sheet), pages(key), strict=True)) for _, sheet, key in written]


def entries(letter, *, marks_on_entry):
    start = tuple(np.argwhere(letter)[0])
    queue, marked, entered = deque([start]), {start}, [start]
    while queue:
        marked.add(cell := queue.popleft())
        for other in map(tuple, np.argwhere(letter)):
            if other not in marked and np.abs(np.subtract(other, cell)).max() == 1:
                marked |= {other} if marks_on_entry else set()
                queue.append(other)
                entered.append(other)
    return entered


def test_every_banner_has_a_corner_join_and_a_cell_queued_twice(lessons):
    for sheet, key in lessons[0]:
        grid = numbers(tables(sheet)[0])
        labelled = [ndimage.label(grid, np.ones((3, 3))), ndimage.label(grid)]
        for table, (labels, _) in zip(tables(key)[1:3], labelled, strict=True):
            assert table.tolist() == [[chr(64 + label) * bool(label) for label in row] for row in labels]
        letter = tables(sheet, lambda cell: cell.has_attr("class"))[3]
        early, late = entries(letter, marks_on_entry=True), entries(letter, marks_on_entry=False)
        assert [numbers(tables(key)[3])[cell] for cell in early] == list(range(1, letter.sum() + 1))
        assert set(map(tuple, np.argwhere(rings(key)[3]))) == {cell for cell in late if late.count(cell) > 1}
        assert answers(key) == [labelled[0][1], labelled[1][1], len(late)]
        assert labelled[0][1] < labelled[1][1] and len(early) < len(late)


def melted(grid):
    return (grid - ndimage.convolve(1 * (grid == 0), CROSS)).clip(0)


def melted_in_place(grid):
    grid = grid.copy()
    for row, column in np.argwhere(grid):
        grid[row, column] = melted(grid)[row, column]
    return grid


def test_every_iceberg_has_a_cascade_that_changes_the_answer(lessons):
    for sheet, key in lessons[1]:
        grid = numbers(tables(sheet)[0])
        assert find_problem("iceberg").schema.allows((Case(grid.tolist()),))
        stories, printed = [], []
        for melt in (melted, melted_in_place):
            stories.append(story := [grid])
            while ndimage.label(story[-1])[1] == 1:
                story.append(melt(story[-1]))
            printed.append((len(story) - 1) * story[-1].any())
        assert np.array_equal(list(map(numbers, tables(key))), stories[0] + stories[1])
        assert answers(key) == printed and printed[0] != printed[1]
        ringed = rings(key)[len(stories[0]) + 1]
        assert ringed.any() and np.array_equal(ringed, stories[0][1] != stories[1][1])
        assert len(tables(sheet)) == 8 and max(map(len, stories)) <= 4
        assert sum((table == "0").any() for table in tables(key)) == 2, "only the two starts show the sea"


def test_the_answer_for_the_iceberg_cannot_be_guessed():
    counts = Counter(iceberg.solve(iceberg_grid(seed)) for seed in range(2027, 2057))
    assert counts.keys() == {0, 1, 2, 3} and max(counts.values()) < 15


def test_every_map_has_a_wall_that_touches_one_region_twice(lessons):
    for sheet, key in lessons[2]:
        grid = numbers(tables(sheet)[0])
        labels, _ = ndimage.label(grid == 0)
        sizes = np.bincount(labels.ravel())
        right, without_set, set_of_sizes = (np.zeros_like(grid) for _ in range(3))
        for row, column in np.argwhere(grid):
            broken = grid == 0
            broken[row, column] = True
            opened, _ = ndimage.label(broken)
            right[row, column] = (opened == opened[row, column]).sum()
            around = np.pad(labels, 1)[row : row + 3, column : column + 3] * CROSS
            without_set[row, column] = 1 + sizes[around[around > 0]].sum()
            set_of_sizes[row, column] = 1 + sum(set(sizes[around[around > 0]]))
        assert np.array_equal(list(map(numbers, tables(key))), [grid, -labels, right % 10])
        assert np.array_equal(rings(key)[2], without_set % 10 != right % 10) and rings(key)[2].any()
        assert (set_of_sizes % 10 != right % 10).any() and right.max() >= 10
        for working, wrong in zip(key.select(".working")[2:], (without_set, set_of_sizes), strict=True):
            lines = list(working.stripped_strings)[1:]
            for line, (row, column) in zip(lines, np.argwhere(wrong != right), strict=True):
                assert line.startswith(f"({row}, {column}) gets")
                assert line.endswith(f" {wrong[row, column] % 10}, in place of {right[row, column] % 10}")


def steps_by_layer(grid):
    """From each cell of layer 0 to each (layer, row, column), with infinity where there is no way."""
    cells = np.argwhere(grid >= 0)
    beside = cdist(cells, cells, "cityblock") == 1
    to_open, to_wall = beside & (grid.ravel() == 0), beside & (grid.ravel() == 1)
    links = np.block([[to_open, to_wall], [0 * to_open, to_open]])
    return shortest_path(links)[: grid.size].reshape(-1, 2, *grid.shape)


def test_every_maze_turns_back_and_every_trap_needs_two_layers(lessons):
    for _, key in lessons[3]:
        maze, from_one, from_both, trap, *layers, one_table = (
            np.where(table == "", "inf", table).astype(float) for table in tables(key)
        )
        steps = steps_by_layer(maze)[:, 0]
        assert np.array_equal([from_one, from_both], [steps[0], np.minimum(steps[0], steps[-1])])
        path = np.argwhere(rings(key)[1])[np.argsort(from_one[rings(key)[1]])]
        assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
        assert path[[0, -1]].tolist() == [[0, 0], [3, 6]] and len(path) - 1 == from_one[-1, -1] > 9
        assert np.array_equal(layers, steps_by_layer(trap)[0])
        assert answers(key) == [layers[1][-1, -1]] and one_table[-1, -1] == layers[0][-1, -1] == np.inf
        ringed = rings(key)[-1]
        assert ringed.any() and np.array_equal(ringed, (one_table == 1) & np.isfinite(layers[0]))


def test_variants_differ_and_carry_their_seeds(lessons):
    for lesson in lessons:
        assert len({str(tables(sheet)[0]) for sheet, _ in lesson}) == len(lesson)
        for seed, pair in enumerate(lesson, 7):
            assert [page.select_one("header b").text for page in pair] == [f"Seed {seed}"] * 2


def test_a_sheet_holds_no_answers(lessons):
    for sheet, _ in (lesson[0] for lesson in lessons):
        assert not sheet.select(".working, .ring, a")
        assert {blank.text for blank in sheet.select(".blank")} == {""}
        given = [tables(sheet)[0], *(table for table in tables(sheet) if set(table.flat) == {"0", "1"})]
        assert all(
            (table == "").all() or any(table.tolist() == one.tolist() for one in given)
            for table in tables(sheet)
        )


def test_one_seed_gives_the_same_page_alone_and_the_keys_lie_apart(lessons, tmp_path):
    for lesson, (_, sheet, key) in zip(lessons, write_worksheets(tmp_path, seed=9), strict=True):
        assert (*pages(sheet), *pages(key)) == lesson[2]
        assert (sheet.parent, key.parent) == (tmp_path, tmp_path / "keys")


def test_an_edited_page_is_never_overwritten(tmp_path):
    write_worksheets(tmp_path, seed=1)
    first, *_, last = write_worksheets(tmp_path, seed=2)
    last.key.write_bytes(last.key.read_bytes() + b"My notes")
    before = first.sheet.read_bytes(), last.key.read_bytes()
    with pytest.raises(WorksheetError, match=last.key.name):
        write_worksheets(tmp_path, seed=3)
    assert (first.sheet.read_bytes(), last.key.read_bytes()) == before


@pytest.mark.parametrize("variants", [0, 1001])
def test_a_senseless_number_of_variants_is_refused(variants, tmp_path):
    with pytest.raises(WorksheetError, match="from 1 to 1,000"):
        write_worksheets(tmp_path, seed=1, variants=variants)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_homework_page_says_what_the_sheet_says(lesson):
    page = (Path(__file__).parents[2] / "docs/teaching/homework.md").read_text(encoding="utf-8")
    name, paragraphs, given, answer = Homework.named(lesson.homework)
    parts = [f"## {name}", f"After lesson `{lesson.name}`.", *paragraphs]
    parts += ["Sample input:", f"```text\n{given}```", "Sample output:", f"```text\n{answer}```"]
    assert "\n\n".join(parts) in page
