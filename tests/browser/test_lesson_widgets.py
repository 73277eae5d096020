"""Widgets in a real JupyterLab."""

import random
import zlib

import pytest
from playwright.sync_api import expect

BANNER = """
import gridlib
def count(word, least=1):
    regions = gridlib.label(gridlib.lettering(word), connectivity=8)
    return gridlib.Scene(regions, caption=f"{sum(regions.sizes >= least)} pieces")
gridlib.explore(count, word="GO", least=(1, 5))
"""
PAINTER = """
import gridlib
def verdict(grid):
    return f"Sum {sum(grid[1])}, {1 // (grid[1][3] - 9)}"
gridlib.paint([[0] * 7] * 3, verdict, highest=9, zero_border=True)
"""
FLIPBOOK = "import gridlib; gridlib.flipbook([[[2]], [[1]], [[0]]], label='Year')"
UPLOAD = """
import gridlib, pathlib, zlib
pathlib.Path("sample").write_bytes(b"")
gridlib.explore(
    lambda file: gridlib.Scene([[1]], caption=f"{file.name} {zlib.crc32(file.read_bytes())}"),
    file=pathlib.Path("sample"),
)
"""


def test_typing_sliding_and_painting_get_answers(lab):
    notebook = lab.run([BANNER, PAINTER])
    type_and_slide(notebook.output(0))
    paint_by_mouse_and_keyboard(notebook.output(1), notebook.page.mouse)
    assert notebook.errors == []


def type_and_slide(output):
    caption = output.locator(".gridlib-caption")
    output.get_by_role("textbox").fill("")
    output.get_by_role("textbox").press_sequentially("dig")
    expect(caption).to_have_text("4 pieces")
    output.get_by_role("slider", name="least").press("ArrowRight")
    expect(caption).to_have_text("3 pieces")
    output.get_by_role("textbox").fill("氷")
    expect(output.get_by_role("alert")).to_contain_text("English letters")
    output.get_by_role("textbox").fill("A")
    expect(caption).to_have_text("1 pieces")
    expect(output.get_by_role("alert")).to_have_count(0)


@pytest.mark.exhaustive
def test_a_large_upload_arrives_whole(lab, tmp_path):
    content = random.Random(0).randbytes(11_000_000)
    (tmp_path / "사진.jpg").write_bytes(content)
    output = lab.run([UPLOAD]).output(0)
    output.get_by_label("file").set_input_files(tmp_path / "사진.jpg")
    expect(output.locator(".gridlib-caption")).to_have_text(f"사진.jpg {zlib.crc32(content)}")


def paint_by_mouse_and_keyboard(output, mouse):
    canvas, caption = output.get_by_role("application"), output.locator(".gridlib-caption")
    canvas.hover()
    box = canvas.bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)
    mouse.up()
    expect(caption).to_have_text("Sum 3, -1")
    expect(output.get_by_role("textbox")).to_have_value("0000000/0001110/0000000")
    for key in ["ArrowLeft", "Space", "ArrowLeft", "3"]:
        canvas.press(key)
    expect(caption).to_have_text("Sum 6, -1")
    canvas.press("ArrowLeft")
    canvas.press("9")
    expect(caption).to_contain_text("ZeroDivisionError")
    output.get_by_role("button", name="Start again").click()
    expect(caption).to_have_text("Sum 0, -1")


@pytest.mark.exhaustive
def test_a_slide_keeps_its_place_while_a_widget_has_the_keys(lecture):
    notebook = lecture.run([FLIPBOOK, BANNER, "'The end'"])
    page = notebook.page
    expect(page.locator(".gridlib-lesson")).to_have_count(2)
    page.evaluate(
        """() => {
            const { content } = jupyterapp.shell.currentWidget;
            for (const cell of content.widgets) cell.model.setMetadata("slideshow", { slide_type: "slide" });
            content.activeCellIndex = 0;
        }"""
    )
    notebook.command("deck:start")
    expect(notebook.output(1)).to_be_hidden()
    page.get_by_role("button", name="Play").click(position={"x": 4, "y": 10})
    expect(page.locator(".gridlib-reading")).to_have_text("Year 2")
    page.get_by_role("slider", name="Year").press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".gridlib-reading")).to_have_text("Year 1")
    expect(notebook.output(1)).to_be_hidden()
    notebook.command("deck:forward")
    page.get_by_role("textbox", name="word").fill("i")
    page.get_by_role("slider", name="least").press("ArrowRight")
    expect(notebook.output(1).get_by_text("1 pieces")).to_be_visible()
    expect(notebook.output(2)).to_be_hidden()
