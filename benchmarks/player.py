"""The player: recording a run, and in JupyterLab a step and a repaint. Those two need Chromium.

Recording is the median of five calls of `gridlib.replay` in a kernel. The first call also starts the child
process. A step is the median of 100, with the page's layout. A stroke is the median of seven, from painting a
cell until the new run is drawn.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from benchmarks.notebooks import in_a_kernel
from benchmarks.timing import duration, progress, table
from tests.browser.conftest import Lab, chromium, jupyterlab

SET_UP = """\
import gridlib, random
from gridlib.problems.banner.plain import count_letters
from gridlib.problems.iceberg.plain import years_to_split
from gridlib.problems.walls.plain import break_each_wall
random.seed(1)
def noise(side, share):
    return [[int(random.random() < share) for _ in range(side)] for _ in range(side)]
block = [[3 * (0 < row < 19 and 0 < column < 19) for column in range(20)] for row in range(20)]
"""
CASES = {
    "banner 5×5": "count_letters, noise(5, 0.5)",
    "banner 20×20, half full": "count_letters, noise(20, 0.5)",
    "banner 20×20, solid": "count_letters, noise(20, 1)",
    "walls 20×20, half full": "break_each_wall, noise(20, 0.5), look='walls'",
    "iceberg 20×20, solid": "years_to_split, block",
    "banner 50×50, solid": "count_letters, noise(50, 1)",
}
# Reading a size makes the browser lay the page out, so that is timed too.
STEP = """player => {
    const slider = player.querySelector("input"), next = player.querySelector("[aria-label='Next line']");
    slider.value = slider.max / 2;
    slider.dispatchEvent(new Event("input"));
    return Array.from({ length: 100 }, () => {
        const start = performance.now();
        next.click();
        player.offsetHeight;
        return performance.now() - start;
    });
}"""
PAINT = """async player => {
    const start = performance.now();
    player.querySelector(".gridlib-paint").dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
    await new Promise((done) => new MutationObserver(() => player.ariaBusy === "false" && done())
        .observe(player, { attributeFilter: ["aria-busy"] }));
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def in_jupyterlab(calls: list[str]) -> Iterator[list[str]]:
    with chromium() as browser, TemporaryDirectory() as home, jupyterlab(Path(home)) as server:
        lab = Lab(browser, server)
        notebook = lab.run([SET_UP, *calls])
        expect(notebook.page.locator(".gridlib-player")).to_have_count(len(CASES))
        for index, name in progress(enumerate(CASES, 1), "player"):
            player = notebook.output(index).locator(".gridlib-player")
            step = median(player.evaluate(STEP))
            player.locator(".gridlib-paint").focus()
            for key in ["ArrowDown", "ArrowRight"]:
                notebook.page.keyboard.press(key)
            steps = int(player.locator("input").get_attribute("max") or 0)
            paint = median(player.evaluate(PAINT) for _ in range(7))
            notebook.page.wait_for_timeout(2500)  # A long run is now recorded in full.
            yield [name, f"{steps:,}", f"{step:.1f} ms", f"{paint:.0f} ms"]
        lab.close()


def tables() -> Iterator[str]:
    calls = [f"gridlib.replay({arguments})" for arguments in CASES.values()]
    seconds = in_a_kernel(SET_UP, calls)
    rows = [[name, duration(median(runs))] for name, runs in zip(CASES, seconds, strict=True)]
    yield table(["Run", "Recording"], [["the first in a kernel, 5×5", duration(seconds[0][0])], *rows])
    try:
        yield table(["Run", "Steps", "One step", "From a stroke to the new run"], in_jupyterlab(calls))
    except (pytest.skip.Exception, pytest.fail.Exception) as reason:
        yield f"Stepping and painting were not timed; {reason}."
