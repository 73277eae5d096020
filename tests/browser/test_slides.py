"""Every slide fits, and nothing on it is under 20 pixels at 1920 by 1080, on the site and in JupyterLab.

With GRIDLIB_PICTURES set to a folder, pictures of all the slides go there, nine to a sheet.
"""

import os
import re
import shutil
from copy import deepcopy
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from gridlib.course.shipped import course_folder, shipped_lessons
from gridlib.language import speaking
from gridlib.teaching.lessons import read_notebook, run_notebook
from gridlib.teaching.site.folder import write_site
from gridlib.teaching.site.lesson import convert
from gridlib.teaching.site.pages import site_files

MEASURE = Path(__file__).with_name("measure_slide.js")
PROJECTOR, LEAST_TYPE = {"width": 1920, "height": 1080}, 20
# A picture is only pixels by the time that it is on a slide, so its type is measured as it is drawn.
MEASURE_PICTURES = """
def measure_pictures():
    from unittest import mock
    from matplotlib.backends.backend_agg import RendererAgg
    from gridlib.views.still import Picture

    def of(figure, *, alt, text="", make=Picture.of, draw=RendererAgg.draw_text):
        sizes = []

        def draw_text(renderer, context, x, y, words, font, *others, **options):
            sizes.append(renderer.points_to_pixels(font.get_size_in_points()))
            draw(renderer, context, x, y, words, font, *others, **options)

        with mock.patch.object(RendererAgg, "draw_text", draw_text):
            png = make(figure, alt=alt).png
        return Picture(png, f"{alt} smallest type: {min(sizes, default=0)}", text)

    Picture.of = of

measure_pictures()
"""
VERDICT = re.compile(r"^(Right|No|정답입니다|아닙니다)\. ")
WAITING = "[data-gridlib-kind], [data-mime-type$='widget-view+json']:not(:has(.gridlib))"
LAB_CELLS = ".jp-deck-mod-onscreen"
LESSONS = {path.stem: path for path in shipped_lessons()}
LESSONS |= {f"ko-{path.stem}": path for path in shipped_lessons("ko")}
each_lesson = pytest.mark.parametrize("path", LESSONS.values(), ids=LESSONS)
# A live show is slow, and a twin has its lesson's code. So one twin stands for all of them there.
IN_JUPYTERLAB = {name: path for name, path in LESSONS.items() if name[:3] != "ko-" or name[3:5] == "00"}


def measuring(notebook):
    """A copy of the notebook that measures its pictures, from a cell that is on no slide."""
    copy = deepcopy(notebook)
    cell = nbformat.v4.new_code_cell(MEASURE_PICTURES, metadata={"slideshow": {"slide_type": "skip"}})
    copy.cells.insert(1, cell)
    return copy


def present(lecture, notebook, name):
    """Start the show as a lecturer would, straight after Run All."""
    nbformat.write(measuring(notebook), lecture.root / name)
    opened = lecture.open(lecture.root / name)
    opened.page.evaluate(MEASURE.read_text(encoding="utf-8") + "; 0")
    opened.page.set_viewport_size(PROJECTOR)
    opened.run_all()
    opened.command("deck:start")
    return opened.page


@pytest.mark.exhaustive
def test_a_slide_is_the_same_on_any_screen_and_the_back_row_can_read_it(lecture, small_lesson):
    page = present(lecture, small_lesson, "sizes.ipynb")
    go_through(small_lesson, Path("small"), page, "lab", cells=LAB_CELLS)
    for key in ["Home", "PageDown", "PageDown"]:
        page.keyboard.press(key)
    slide, player = page.locator(".gridlib-slide"), page.locator(".gridlib-player")
    places = []
    for width, height in [(1920, 1080), (1280, 720), (1024, 768), (3440, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        assert slide.evaluate("slide => measureSlide(slide, 0)") == []
        unit, box = min(width / 1280, height / 720), player.bounding_box()
        box["x"], box["y"] = box["x"] - width / 2, box["y"] - height / 2
        places.append({side: length / unit for side, length in box.items()})
        assert places[-1] == pytest.approx(places[0], abs=1)
    assert places[0]["width"] > 1100
    assert player.evaluate("player => player.currentCSSZoom") > 1.2


@pytest.mark.exhaustive
@each_lesson
def test_the_site_shows_each_slide_whole(path, page, tmp_path):
    notebook = measuring(read_notebook(path))
    run_notebook(notebook, path, for_site=True)
    with speaking("ko" if path.parent.name == "ko" else "en"):
        write_site(tmp_path, site_files([convert(notebook, path, names=[])], {}))
    page.add_init_script(path=MEASURE)
    page.set_viewport_size(PROJECTOR)
    page.goto((tmp_path / f"{path.stem}.slides.html").as_uri())
    expect(page.locator("#place")).not_to_be_empty()
    go_through(notebook, path, page, "site", cells=".cell")


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", IN_JUPYTERLAB.values(), ids=IN_JUPYTERLAB)
def test_jupyterlab_shows_each_slide_whole(path, lecture):
    shutil.copytree(course_folder() / "data", lecture.root.with_name("data"), dirs_exist_ok=True)
    notebook = read_notebook(path)
    go_through(notebook, path, present(lecture, notebook, path.name), "lab", cells=LAB_CELLS)


def go_through(notebook, path, page, show, *, cells):
    folder, faults, pictures = os.environ.get("GRIDLIB_PICTURES"), [], []
    frame, slides = page.locator(".gridlib-slide:visible"), convert(notebook, path, names=[]).slides
    for number, slide in enumerate(slides, start=1):
        words = " ".join(slide[0].get_text().split()[:7])
        on_screen = frame.locator(cells)
        place = f'{path.stem} ({show}), slide {number}, "{words}"'
        expect(page.locator("nav output"), place).to_have_text(f"{number} / {len(slides)}")
        expect(on_screen, place).to_have_count(len(slide))
        expect(on_screen.locator(WAITING), f"{place}: a widget is dead").to_have_count(0)
        expect(on_screen.locator("p:visible", has_text=VERDICT), f"{place}: an answer shows").to_have_count(0)
        faults += [
            f"{place}: {fault}" for fault in frame.evaluate("(...both) => measureSlide(...both)", LEAST_TYPE)
        ]
        if folder:
            pictures.append(Image.open(BytesIO(page.screenshot())))
        for _ in range(1 + sum(cell["data-slide"] == "fragment" for cell in slide)):
            page.keyboard.press("PageDown")
    if folder:
        save_sheets(
            pictures, Path(folder), f"{path.parent.name}-{path.stem}-{show}".removeprefix("notebooks-")
        )
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def save_sheets(pictures, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(pictures), 9):
        sheet = Image.new("RGB", (3 * 644, 3 * 364), "grey")
        for index, picture in enumerate(pictures[first : first + 9]):
            sheet.paste(picture.reduce(3), (2 + index % 3 * 644, 2 + index // 3 * 364))
        sheet.save(folder / f"{name}-{first + 1:02}.png")
