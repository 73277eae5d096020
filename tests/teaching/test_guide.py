"""The teaching guide's lecture plans speak only of what the lessons have."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from gridlib.course.shipped import shipped_lessons
from gridlib.teaching.lessons import read_notebook

GUIDE = (Path(__file__).parents[2] / "docs/teaching/guide.md").read_text(encoding="utf-8")
PLANS = dict(re.findall(r"^## Lecture (\d+):(.*?)(?=^## )", GUIDE, re.MULTILINE | re.DOTALL))
NOT_IN_A_LESSON = {"Last week", "Worksheet"}


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


@pytest.mark.parametrize("number", ["1", "2", "3", "6"])
def test_a_lecture_plan_follows_its_slides(number):
    (path,) = [path for path in shipped_lessons() if path.name.startswith(f"0{number}-")]
    notebook = read_notebook(path)
    headings = [line[3:] for cell in notebook.cells for line in cell.source.splitlines() if line[:3] == "## "]
    on_slides = "\n".join(cell.source for cell in notebook.cells if slide_type(cell) != "skip")
    rows = re.findall(r"^\| (\d+)–(\d+) \| (.*?) \|(.*)\|$", PLANS[number], re.MULTILINE)
    assert all(one[1] == following[0] for one, following in pairwise(rows))
    assert (rows[0][0], int(rows[-1][1])) == ("0", notebook.metadata.gridlib.minutes)
    for _start, _end, sections, steps in rows:
        for section in set(sections.split("; ")) - NOT_IN_A_LESSON:
            assert any(heading.startswith(section) for heading in headings), section
        for code in re.findall(r"(?<!\[)`([^`\]]+)`(?!\])", steps):
            assert code in on_slides, code


@pytest.mark.parametrize("path", shipped_lessons(), ids=lambda path: path.stem)
def test_no_slide_shows_the_folded_answer_to_its_own_question(path):
    has_question = False
    for cell in (cell for cell in read_notebook(path).cells if slide_type(cell) != "skip"):
        has_question &= slide_type(cell) not in ("slide", "subslide", "fragment")
        has_question |= "question" in cell.metadata.get("tags", ())
        assert not (has_question and cell.metadata.get("jupyter", {}).get("outputs_hidden")), cell.source


@pytest.mark.parametrize("path", shipped_lessons(), ids=lambda path: path.stem)
def test_a_saved_output_is_a_result_and_no_advice_to_install(path):
    for cell in read_notebook(path).cells:
        if "saved-output" in cell.metadata.get("tags", ()):
            assert cell.outputs and "pip install" not in str(cell.outputs)
