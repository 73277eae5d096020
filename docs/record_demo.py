"""Record the README's animation in a real JupyterLab: `python -m docs.record_demo`. It needs Chromium."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import Lab, Notebook, chromium, jupyterlab

WIDTH, HEIGHT = 940, 660
CELL = """\
STEPS = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def count_letters(grid):
    rows, columns, letters = len(grid), len(grid[0]), 0
    for row, column in product(range(rows), range(columns)):
        if grid[row][column] == 1:
            letters += 1
            grid[row][column] = 0
            queue = [(row, column)]
            while queue:
                y, x = queue.pop(0)
                for dy, dx in STEPS:
                    r, c = y + dy, x + dx
                    if 0 <= r < rows and 0 <= c < columns and grid[r][c]:
                        grid[r][c] = 0
                        queue.append((r, c))
    return letters

gridlib.check("banner", count_letters)"""


def frames(notebook: Notebook) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, with the milliseconds for which it is shown."""
    page, output = notebook.page, notebook.output(1)

    def picture(top: str) -> Image.Image:
        box, start = notebook.cell(1).bounding_box(), notebook.cell(1).locator(top).first.bounding_box()
        clip = {"x": box["x"] + 64, "y": start["y"] - 8, "width": WIDTH, "height": HEIGHT}
        return Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB")

    page.set_viewport_size({"width": WIDTH + 150, "height": 1800})
    page.add_style_tag(content=".jp-cell-toolbar, .jp-Notebook-footer { display: none !important }")
    yield picture(".jp-InputArea-editor"), 1500
    notebook.run_all()
    expect(output.get_by_text("makes every test pass")).to_be_visible()
    yield picture(".jp-InputArea-editor"), 4000
    output.get_by_text("Show the change").click()
    yield picture(".jp-OutputArea-output"), 2500
    output.get_by_role("button", name="Replay the code").click()
    player = output.locator(".gridlib-player")
    slider = player.locator("input").first
    while slider.input_value() != slider.get_attribute("max"):
        player.get_by_label("Next change").click()
        yield picture(".gridlib-repair"), 700
    yield picture(".gridlib-repair"), 2500


def main() -> None:
    with chromium() as browser, TemporaryDirectory() as home, jupyterlab(Path(home)) as server:
        lab = Lab(browser, server)
        notebook = lab.open(lab.write(["from itertools import product\nimport gridlib", CELL]))
        pictures, durations = zip(*frames(notebook), strict=True)
        lab.close()
    path = Path(__file__).with_name("demo.gif")
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
