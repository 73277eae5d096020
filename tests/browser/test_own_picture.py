"""The upload of the real maps lesson, with the pictures that people have."""

import re

import nbformat
import pytest
from PIL import ExifTags, Image, ImageDraw
from playwright.sync_api import expect

from gridlib.course.shipped import course_folder


def discs(count, *, ground, colour, mode="RGB", size=(1200, 900)):
    picture = Image.new(mode, size, ground)
    width, height = size
    for index in range(1, count + 1):
        ImageDraw.Draw(picture).circle((index * width // (count + 1), height // 2), width // 25, fill=colour)
    return picture


def the_lessons_own_cells():
    cells = nbformat.read(course_folder() / "notebooks/08-real-maps.ipynb", 4).cells
    wanted = ["import gridlib", "def without_specks", "def brightness", "def count_picture", "picture=Path"]
    sources = [next(cell.source for cell in cells if words in cell.source) for words in wanted]
    return [source.replace("../data", (course_folder() / "data").as_posix()) for source in sources]


@pytest.mark.exhaustive
def test_photographs_are_counted_and_other_files_are_refused(lab, tmp_path):
    sideways = Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    discs(3, ground="wheat", colour="darkred").save(tmp_path / "colour.jpg")
    discs(4, ground=(0, 0, 0, 0), colour="navy", mode="RGBA").save(tmp_path / "transparent.png")
    discs(5, ground="white", colour="black", size=(4000, 3000)).save(tmp_path / "phone.jpg", exif=sideways)
    discs(6, ground="darkgreen", colour="silver").save(tmp_path / "on-cloth.jpg")
    (tmp_path / "report.pdf").write_bytes(b"%PDF-1.7\n\x00\x01\x02")

    output = lab.run(the_lessons_own_cells()).output(4)

    def upload(name):
        output.get_by_label("picture").set_input_files(tmp_path / name)

    def expect_objects(count):
        expect(output.get_by_text(f"Objects: {count}", exact=True)).to_be_visible()

    expect_objects(49)
    for _ in range(9):
        output.get_by_role("slider", name="smallest").press("ArrowRight")
    expect_objects(9)
    for name, count in [("colour.jpg", 3), ("transparent.png", 4), ("phone.jpg", 5)]:
        upload(name)
        expect_objects(count)
    expect(output.get_by_label("Objects: 5. A grid of 320 by 240")).to_be_visible()
    upload("report.pdf")
    expect(output.get_by_text(re.compile(r"^report\.pdf: .*JPEG"))).to_be_visible()
    upload("on-cloth.jpg")
    expect_objects(1)
    output.get_by_role("checkbox").check()
    expect_objects(6)
