"""The Korean edition says what the English one says now. `gridlib translate ko` shows what is left to do."""

import ast
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager

from gridlib.cli import main
from gridlib.course.shipped import shipped_lessons
from gridlib.course.worksheets import worksheet_files
from gridlib.language import _, speaking
from gridlib.language.sections import SECTIONS
from gridlib.problems import find_problem, problem_names
from gridlib.teaching.lessons import read_notebook
from gridlib.teaching.translation import manual
from gridlib.teaching.translation.proofreading import faults
from gridlib.teaching.translation.translations import Translation
from gridlib.teaching.translation.twins import lesson_of, make_twin

ROOT = Path(__file__).parents[1]
TWINS = {path.stem: path.parent / "ko" / path.name for path in shipped_lessons()}
each_twin = pytest.mark.parametrize("name", TWINS)
each_part = pytest.mark.parametrize("name", ["messages", "manual", *TWINS])
notebook = cache(read_notebook)


@cache
def translation(name):
    if name == "manual":
        return Translation.of_manual(ROOT, "ko")
    return Translation.of_twin(TWINS[name]) if name in TWINS else Translation.of_messages("ko")


def words_to_avoid():
    glossary = (ROOT / "docs/contributing/korean.md").read_text(encoding="utf-8").partition("## Glossary")[2]
    return [
        word for row in re.findall(r"(?m)^\|.*\|.*\| ([가-힣].*) \|$", glossary) for word in row.split(", ")
    ]


def skeleton(source):
    """The syntax tree of a cell without its words. Python's own parser decides what is a word."""
    magic, _, rest = source.partition("\n") if source.startswith("%%") else ("", "", source)
    if magic.startswith("%%writefile"):
        return magic, re.sub(r'(//|#) .*|"[^"]*"', "", rest)
    tree = ast.parse(TransformerManager().transform_cell(rest.replace('gridlib.set_language("ko")', "")))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = "words" if re.search("[A-Za-z가-힣]|^[0-9a-f]{8}$", node.value) else node.value
        elif isinstance(node, ast.JoinedStr):  # Korean may put the places in another order.
            places = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            node.values = sorted(places, key=lambda place: re.sub(r"'[^']*'", "", ast.unparse(place)))
    return magic, ast.dump(tree)


def code_of(cell):
    return [cell.source] if cell.cell_type == "code" else re.findall(r"(?s)```python\n(.*?)```", cell.source)


def test_each_twin_has_a_lesson_and_each_lesson_a_twin():
    assert shipped_lessons("ko") == list(TWINS.values())


@each_part
def test_nothing_is_new_or_has_changed_since_it_was_translated(name):
    assert [passage.english for passage in translation(name).missing()] == []


@each_part
def test_it_keeps_its_places_and_links_and_its_particles_fit(name):
    texts = translation(name).texts
    done = [passage for passage in translation(name).passages if passage.english in texts]
    assert [fault for passage in done for fault in faults(passage, texts[passage.english], "ko")] == []


@each_part
def test_it_uses_the_terms_of_the_glossary(name):
    text = " ".join(translation(name).texts.values())
    assert "그리드" in words_to_avoid()
    assert [word for word in words_to_avoid() if word in text] == []


@each_twin
def test_a_twin_is_what_tidy_makes_of_its_lesson(name):
    made = make_twin(notebook(lesson_of(TWINS[name])), "ko", translation(name).translate)
    saved = notebook(TWINS[name])
    assert [(cell.source, cell.metadata) for cell in saved.cells] == [
        (cell.source, cell.metadata) for cell in made.cells
    ]
    assert saved.metadata == made.metadata


@each_twin
def test_a_twin_has_the_code_of_its_lesson(name):
    for english, korean in zip(
        notebook(lesson_of(TWINS[name])).cells, notebook(TWINS[name]).cells, strict=True
    ):
        assert list(map(skeleton, code_of(korean))) == list(map(skeleton, code_of(english)))


@each_twin
def test_a_twin_speaks_korean_and_its_links_lead_somewhere(name):
    cells = notebook(TWINS[name]).cells
    assert 'gridlib.set_language("ko")' in next(cell.source for cell in cells if cell.cell_type == "code")
    pictures = [
        output
        for cell in cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    assert all(re.search("[가-힣]", picture.metadata["image/png"]["alt"]) for picture in pictures)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (TWINS[name].parent / link).exists()] == []


@pytest.mark.parametrize("page", manual.PAGES, ids=str)
def test_a_korean_page_is_current_and_is_linked_with_its_english_one(page):
    twin = ROOT / manual.twin_page(page, "ko")
    text = twin.read_text(encoding="utf-8")
    assert text == manual.make_page(ROOT, page, "ko", translation("manual").translate)
    assert f"]({page.name})" in text and f"]({twin.name})" in (ROOT / page).read_text(encoding="utf-8")


def test_every_text_of_a_problem_is_a_message():
    texts = set()
    for problem in map(find_problem, problem_names()):
        texts |= {problem.statement, problem.schema.promise}
        texts |= {mistake.explanation for mistake in problem.mistakes}
        texts |= {family.description for family in problem.families}
    assert texts - {"", *(passage.english for passage in translation("messages").passages)} == set()


def test_no_english_sentence_is_left_in_a_worksheet_or_in_what_the_command_says(capsys):
    with speaking("ko"):
        pages = worksheet_files(seed=1, variants=1, keys=True).values()
        for words in (
            ["problems"],
            ["solve", "banner", "no-file"],
            ["solve"],
            ["--help"],
            ["lab", "--port=x"],
        ):
            with suppress(SystemExit):
                main(words)
    said = [*capsys.readouterr(), *(BeautifulSoup(page, "html.parser").body.text for page in pages)]
    assert re.findall(r"\b(?:the|of|and|or|is|are|usage|error|invalid)\b(?!-)", " ".join(said)) == []
    assert ": gridlib lab [-h]" in said[1]


def test_a_report_names_a_heading_that_the_twin_has():
    with speaking("ko"):
        for section in SECTIONS.values():
            lines = [
                line for cell in notebook(TWINS[section.lesson]).cells for line in cell.source.splitlines()
            ]
            assert f"## {_(section.heading)}" in lines
