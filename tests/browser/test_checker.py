"""The checker as a learner meets it in JupyterLab."""

import inspect
import re

import pytest
from playwright.sync_api import expect

import gridlib
from gridlib.problems import find_problem
from gridlib.views import standalone

NO_SET = find_problem("walls").program.replace("set()", "[]").replace(".add(", ".append(")


def test_a_pasted_program_is_named_and_one_click_replays_it(lab):
    notebook = lab.run(["import gridlib", f"%%check walls\n{NO_SET}"])
    report = notebook.output(1)
    expect(report).to_contain_text("Likely mistake: region-counted-twice")
    report.get_by_role("button", name="Replay the code on this grid").click()
    report.get_by_role("button", name="Play").wait_for()
    expect(report).to_contain_text("def break_each_wall")
    assert "widget-view" not in str(notebook.save())
    assert notebook.errors == []


def count_ones(grid):
    total = 0
    for line in grid:
        total += sum(line)
    return total


def test_the_line_is_given_and_the_change_waits_to_be_asked_for(lab):
    source = inspect.getsource(count_ones)
    problem = "ones = gridlib.Problem(name='ones', plain=count_ones, samples=['10/11'], largest_side=4)"
    slipped = source.replace("total = 0", "total = 1")
    notebook = lab.run([f"import gridlib\n{source}{problem}", f"{slipped}gridlib.check(ones, count_ones)"])
    report = notebook.output(1)
    expect(report).to_contain_text(re.compile("Wrong answer.*A change to line 2 makes", re.DOTALL))
    added = report.locator(".gridlib-added")
    expect(added).to_contain_text("total = 0")
    expect(report.locator("mark")).to_have_text(["1", "0"])
    expect(added).to_be_hidden()
    report.get_by_text("Show the change").click()
    expect(added).to_be_visible()
    report.get_by_role("button", name="Replay the code on this grid").click()
    expect(report.locator(".gridlib-suspect")).to_contain_text("total = 1")
    expect(added).to_be_visible()
    assert "A change to line" not in str(notebook.save())
    assert notebook.errors == []


@pytest.mark.exhaustive
def test_an_interrupt_leaves_the_kernel_alive_and_no_child(lab):
    notebook = lab.run(
        [
            "import gridlib, psutil, time",
            "def dawdle(grid):\n    time.sleep(0.5)\n    return gridlib.banner.solve(grid)",
            "gridlib.check('banner', dawdle)",
            "f'children: {len(psutil.Process().children())}'",
        ],
        wait=False,
    )
    expect(notebook.output(2)).to_contain_text("Trying small grids")
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.output(2)).to_contain_text("The check was stopped")
    expect(notebook.output(2)).not_to_contain_text("Traceback")
    notebook.page.locator(".jp-Notebook .jp-Cell").nth(3).locator(".cm-content").click()
    notebook.command("notebook:run-cell")
    expect(notebook.output(3)).to_contain_text("children: 0")


def add_left_neighbours(grid):
    total = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            for down, right in [(0, -1), (0, 0)]:
                r, c = row + down, column + right
                total += grid[r][c]
    return total


def test_a_replay_says_where_a_negative_index_lands(page, tmp_path):
    player = gridlib.replay(add_left_neighbours, [[1, 0, 1], [0, 0, 0]])
    (tmp_path / "page.html").write_text(standalone.page("Wrap", player.to_html()), encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    page.get_by_text("total += grid[r][c]").click()
    expect(page.locator(".gridlib-words")).to_contain_text("(0, -1) wraps round to cell (0, 2)")
