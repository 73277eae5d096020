"""The player in Chromium: as a page of its own, and in JupyterLab with a kernel."""

import pytest
from playwright.sync_api import expect

import gridlib
from gridlib.course.replaying import replay_given
from gridlib.running import Script
from gridlib.views.standalone import page as whole_page

COUNT = """\
def count(grid):
    pieces = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == 1:
                pieces += 1
                grid[row][column] = 0
                queue = [(row, column)]
                while queue:
                    here, there = queue.pop(0)
                    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                        r, c = here + down, there + right
                        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 1:
                            grid[r][c] = 0
                            queue.append((r, c))
    return pieces
"""
MAIN = """\
rows, columns = map(int, input().split())
print(count([list(map(int, input().split())) for _ in range(rows)]))
"""
PROGRAM = Script(COUNT + MAIN + "# Filler.\n" * 7)
GRID = [[1, 1, 0], [1, 0, 1]]


def opened(page, player):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_content(whole_page("A test", player.to_html()))
    page.locator(".gridlib-pane").first.focus()
    assert not errors
    return page.locator(".gridlib-words")


def everything_shown(page):
    picture = page.locator(".gridlib-grid canvas").evaluate("canvas => canvas.toDataURL()")
    return page.locator(".gridlib-player").inner_text(), picture


def test_keys_step_by_change_and_by_line(page):
    words = opened(page, gridlib.replay(PROGRAM, GRID))
    expect(words).to_contain_text("Nothing has run yet")
    for said in ["pieces becomes 1.", "Cell (0, 0) goes from 1 to 0.", "(0, 0) joins the queue."]:
        page.keyboard.press("ArrowDown")
        expect(words).to_contain_text(said)
    expect(page.locator(".gridlib-frontier code")).to_have_text(["(0, 0)"])
    expect(page.locator("[aria-current]")).to_contain_text("queue = [(row, column)]")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[aria-current]")).to_contain_text("while queue:")
    page.keyboard.press("End")
    expect(words).to_have_text("It prints 2.")
    expect(page.locator(".gridlib-printed")).to_have_text("2")


def test_a_step_looks_the_same_from_either_side(page):
    opened(page, gridlib.replay(PROGRAM, GRID))
    seen = []
    for _ in range(12):
        page.keyboard.press("ArrowDown")
        seen.append(everything_shown(page))
    assert len(set(seen)) == len(seen)
    for expected in reversed(seen[:-1]):
        page.keyboard.press("ArrowUp")
        assert everything_shown(page) == expected


def test_it_plays_scrubs_and_goes_to_a_clicked_line(page):
    words = opened(page, gridlib.replay(PROGRAM, GRID))
    page.get_by_label("Speed").select_option("1000")
    page.get_by_role("button", name="Play").click()
    expect(words).to_have_text("It prints 2.")
    page.get_by_role("slider").fill("0")
    expect(words).to_contain_text("Nothing has run yet")
    page.get_by_text("queue.append((r, c))").click()
    expect(words).to_have_text("Line 15: (0, 1) joins the queue.")


def test_compare_opens_at_the_difference(page):
    wrong = Script(PROGRAM.source.replace("(1, 0), ", ""), "wrong.py")
    words = opened(page, gridlib.compare(PROGRAM, wrong, GRID))
    expect(page.locator(".gridlib-difference")).to_contain_text(
        "Cell (1, 0) is reached by search 1 in program.py"
    )
    expect(words).to_have_text(["Line 15: (1, 0) joins the queue.", "Line 8: (1, 0) joins the queue."])


@pytest.mark.parametrize("programs", [[PROGRAM], [PROGRAM, PROGRAM]], ids=["replay", "compare"])
def test_it_fits_a_slide_and_a_phone(page, programs):
    opened(page, (gridlib.replay if len(programs) == 1 else gridlib.compare)(*programs, [[1] * 9] * 9))
    assert page.locator(".gridlib-player").bounding_box()["height"] <= 620
    page.set_viewport_size({"width": 360, "height": 720})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")


LAYERS = """\
rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]
far = [[[0, 0] for _ in row] for row in maze]
far[0][0][0], todo = 1, [(0, 0, 0)]
while todo:
    r, c, broken = todo.pop(0)
    for u, v in (r + 1, c), (r, c + 1):
        if u < rows and v < columns and (now := broken + (maze[u][v] == "#")) < 2 and not far[u][v][now]:
            far[u][v][now] = far[r][c][broken] + 1
            todo.append((u, v, now))
"""


def test_symbols_layers_and_the_line_to_change_are_drawn(page):
    opened(page, gridlib.replay(Script(LAYERS), ["S#.", "..E"], suspect=("program.py", 7)))
    expect(page.locator(".gridlib-suspect")).to_contain_text("for u, v in")
    page.get_by_text("todo.append").click()
    page.get_by_text("todo.append").click()
    expect(page.locator(".gridlib-title")).to_have_text(["maze", "far[·][·][0]", "far[·][·][1]"])
    for canvas, said in zip(
        page.locator(".gridlib-grid canvas").all(),
        [
            "3 visited and 2 waiting: S # . / . . E",
            "2 visited and 1 waiting: 1 0 0 / 2 0 0",
            "1 waiting: 0 2 0 / 0 0 0",
        ],
        strict=True,
    ):
        assert canvas.get_attribute("aria-label").endswith(said)


@pytest.mark.parametrize(("loop", "remarks"), [("while n < 2:", 1), ("for row in 'a while', 2:", 0)])
def test_a_missing_queue_is_said_only_of_code_that_may_search(page, loop, remarks):
    opened(page, replay_given(Script(f"n = 0\n{loop}\n    n += 1"), "1\n"))
    expect(page.locator(".gridlib-remark")).to_have_count(remarks)


def test_a_long_value_is_cut_only_between_its_items(page):
    steps = [(down, right) for down in range(-2, 3) for right in range(-2, 3)]
    opened(page, replay_given(Script(f"STEPS = {steps}\nprint(len(STEPS))"), "1\n"))
    page.locator(".gridlib-pane").press("End")
    constant = page.locator(".gridlib-constant")
    *items, last = constant.locator(".gridlib-item").all_text_contents()
    assert [item.lstrip("[") for item in items] == [f"{step}, " for step in steps[:8]]
    assert last == "…"
    assert constant.bounding_box()["height"] < 2 * constant.locator("b").first.bounding_box()["height"]


def test_the_board_follows_several_cases(page):
    source = "r = 0\nfor n in map(int, open(0)):\n    g = [[0] * n for _ in range(n)]\n    g[r][r] += 1"
    opened(page, replay_given(Script(source), "1\n2\n"))
    canvas = page.locator(".gridlib-grid canvas")
    expect(canvas).to_be_hidden()
    for values in ["1", "1 0 / 0 0"]:
        page.get_by_text("g[r][r] += 1", exact=False).last.click()
        assert canvas.get_attribute("aria-label").endswith(f": {values}")


def test_the_learners_text_stays_text(page):
    markup = "</script><img src=x onerror=document.title='run'>"
    opened(page, gridlib.replay(Script(f'a = "{markup}"\nprint(a)', "<b>.py"), GRID))
    page.keyboard.press("End")
    expect(page.locator(".gridlib-printed")).to_have_text(markup)
    expect(page.locator(".gridlib-code")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_painting_runs_again_and_an_endless_loop_leaves_the_kernel_alive(lab):
    endless = COUNT.replace("queue.pop(0)", "queue[0]")
    notebook = lab.run(
        [f"import gridlib\n{endless}gridlib.replay(count, {GRID})", COUNT, f"gridlib.replay(count, {GRID})"]
    )
    page, output = notebook.page, notebook.output(2)
    words, canvas = output.locator(".gridlib-words"), output.locator(".gridlib-grid canvas")
    output.get_by_role("button", name="Go to the end").click()
    expect(words).to_have_text("It returns 2.")
    canvas.click(position={"x": 20 + 48 * 2.5, "y": 20 + 48 * 0.5})
    expect(words).to_have_text("On this grid: It returns 1.")
    expect(canvas).not_to_be_focused()  # so that Space plays
    canvas.focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("0")
    page.keyboard.press("ArrowDown")
    expect(words).to_have_text("On this grid: It returns 2.")
    page.keyboard.press("Space")
    expect(words).to_have_text("On this grid: It returns 1.")
    output.get_by_role("button", name="Restore the grid").click()
    expect(words).to_have_text("On this grid: It returns 2.")

    notebook.output(0).get_by_role("button", name="Go to the end").click()
    expect(notebook.output(0).locator(".gridlib-words")).to_contain_text("endless loop")
    assert not notebook.errors


@pytest.mark.exhaustive
def test_a_long_run_is_recorded_in_full_after_painting_and_keys_stay_in_the_player(lab):
    long = "def long(grid):\n    for turn in range(8000 * grid[0][0]):\n        pass\n    return grid[0][0]"
    notebook = lab.run([f"import gridlib\n{long}\ngridlib.replay(long, [[0]])", "'below'"])
    output = notebook.output(0)
    output.locator(".gridlib-grid canvas").click(position={"x": 40, "y": 40})
    expect(output.locator(".gridlib-counter")).to_have_text("0/16004")
    output.locator(".gridlib-words").click()
    for key in ["ArrowDown", "ArrowLeft", "d", "d"]:
        notebook.page.keyboard.press(key)
    expect(output.locator(".gridlib-counter")).to_have_text("16003/16004")
    expect(notebook.page.locator(".jp-Notebook .jp-Cell.jp-mod-active")).to_contain_text("def long")


@pytest.mark.exhaustive
def test_after_a_restart_painting_says_what_to_do_and_keeps_the_old_grid(lab):
    notebook = lab.run([f"import gridlib\n{COUNT}gridlib.replay(count, {GRID})"])
    output = notebook.output(0)
    canvas = output.locator(".gridlib-grid canvas")
    before = canvas.get_attribute("aria-label")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    canvas.click(position={"x": 20 + 48 * 2.5, "y": 20 + 48 * 0.5})
    expect(output.locator(".gridlib-notice")).to_contain_text("run this cell again")
    expect(canvas).to_have_attribute("aria-label", before)
    output.get_by_role("button", name="Go to the end").click()
    expect(output.locator(".gridlib-words")).to_have_text("It returns 2.")


@pytest.mark.exhaustive
def test_symbols_are_painted_on_a_grid_that_the_program_pads(lab):
    padded = (
        "def walls(maze):\n    padded = [['#'] * 5, ['#', *maze[0], '#'], ['#'] * 5]\n"
        "    row, column = 1, 2\n    return padded[row][column], maze[0]"
    )
    output = lab.run([f"import gridlib\n{padded}\ngridlib.replay(walls, ['S.#'])"]).output(0)
    output.get_by_role("button", name="Go to the end").click()
    output.locator(".gridlib-paint").click(position={"x": 20 + 48 * 2.5, "y": 20 + 48 * 1.5})
    expect(output.locator(".gridlib-words")).to_have_text("On this grid: It returns ('#', ['S', '#', '#']).")
