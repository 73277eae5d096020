"""Every slide of every lesson fits 1280 by 720, on the site and in JupyterLab.

With GRIDLIB_PICTURES set to a folder, pictures of all the slides go there, nine to a sheet.
"""

import os
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from PIL import Image
from playwright.sync_api import expect

from gridlib.course.lessons import read_notebook, run_notebook
from gridlib.course.shipped import shipped_lessons
from gridlib.course.site.folder import write_site
from gridlib.course.site.lesson import convert
from gridlib.course.site.pages import site_files

MEASURE = """async ([frameSelector, cellSelector]) => {
  const frame = document.querySelector(frameSelector);
  const all = (selector) => [...frame.querySelectorAll(`${cellSelector} ${selector}`)];
  async function settle() {
    await Promise.all(all("img:not(.still *)").map((image) => image.decode()));
    for (let count = 0; count < 4; count++) await new Promise(requestAnimationFrame);
  }
  const faults = [];
  async function measure(state) {
    await settle();
    const below = frame.scrollHeight - frame.clientHeight;
    const boxes = [frame, ...all(":is(pre, table, .output, .cm-scroller, .jp-OutputArea-output)")];
    const beside = Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
    if (below > 1) faults.push(`${below} px too tall${state}`);
    if (beside > 1) faults.push(`${beside} px too wide${state}`);
  }
  await measure("");
  for (const summary of faults.length ? [] : all("summary")) {
    summary.click();
    await measure(` with "${summary.textContent.slice(0, 20)}" open`);
  }
  return faults;
}"""


@pytest.fixture(scope="module", params=shipped_lessons(), ids=lambda path: path.stem)
def lesson(request):
    """The path and the notebook, run once for both shows."""
    notebook = read_notebook(request.param)
    run_notebook(notebook, request.param, keep_widgets=True)
    return request.param, notebook


def test_the_site_shows_each_slide_whole(lesson, page, tmp_path):
    path, notebook = lesson
    write_site(tmp_path, site_files({path: notebook}, {}))
    page.goto((tmp_path / f"{path.stem}.slides.html").as_uri())
    expect(page.locator("[data-gridlib-kind]")).to_have_count(0)
    go_through(lesson, page, "site", frame=".slide:not([hidden]) > div", cells=".cell")


def test_jupyterlab_shows_each_slide_whole(lesson, lecture):
    path, notebook = lesson
    # JupyterLab brings the widgets of a trusted notebook back to life from their saved state.
    NotebookNotary(data_dir=str(lecture.root.with_name("jupyter-data"))).sign(notebook)
    nbformat.write(notebook, lecture.root / path.name)
    opened = lecture.open(lecture.root / path.name)
    opened.command("deck:start")
    expect(opened.page.locator(".jp-Deck[data-gridlib-lesson]")).to_be_visible()
    go_through(
        lesson, opened.page, "lab", frame=".jp-Deck .jp-WindowedPanel-outer", cells=".jp-deck-mod-onscreen"
    )


def go_through(lesson, page, show, *, frame, cells):
    path, notebook = lesson
    folder, faults, pictures = os.environ.get("GRIDLIB_PICTURES"), [], []
    for number, slide in enumerate(convert(notebook, path, names=[]).slides, start=1):
        words = " ".join(slide[0].get_text().split()[:7])
        on_screen = page.locator(f"{frame} {cells}")
        expect(on_screen, f'slide {number}, "{words}"').to_have_count(len(slide))
        widgets = sum(len(cell.select(".live")) for cell in slide)
        page.wait_for_function(
            "([selector, least]) => document.querySelectorAll(selector).length >= least",
            arg=[f"{frame} {cells} .gridlib", widgets],
        )
        for fault in page.evaluate(MEASURE, [frame, cells]):
            faults.append(f'{path.stem} ({show}), slide {number}, "{words}": {fault}')
        if folder:
            pictures.append(Image.open(BytesIO(page.screenshot())))
        for _ in range(1 + sum(cell["data-slide"] == "fragment" for cell in slide)):
            page.keyboard.press("ArrowRight")
    if folder:
        save_sheets(pictures, Path(folder), f"{path.stem}-{show}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def save_sheets(pictures, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(pictures), 9):
        sheet = Image.new("RGB", (3 * 644, 3 * 364), "grey")
        for index, picture in enumerate(pictures[first : first + 9]):
            sheet.paste(picture.reduce(2), (2 + index % 3 * 644, 2 + index // 3 * 364))
        sheet.save(folder / f"{name}-{first + 1:02}.png")
