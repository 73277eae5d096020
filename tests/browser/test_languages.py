"""Widgets in the pseudo-language, which writes each message as ⟦message⟧."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import gridlib
from gridlib.course.shipped import shipped_lessons
from gridlib.language import ngettext, set_language
from gridlib.views import standalone
from gridlib.views.modules import STATIC, link

WORDS = """(root) => [...root.querySelectorAll("*")].flatMap((element) => [
  element.ariaLabel ?? "",
  [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join(""),
])"""


def outside_messages(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", "", text)) != text:
        text = shorter
    return text


def test_every_word_of_a_widget_is_translated(pseudo_language, page, tmp_path):
    widgets = [
        gridlib.flipbook([[[1]], [[0]]]),
        gridlib.point_at([[0, 1]], lambda row, column: None),
        gridlib.paint(["###", "#.#", "###"], values=".#*", border="#"),
    ]
    set_language("en")
    widgets.append(gridlib.paint([[0]]))
    html = standalone.page("", "".join(widget.to_html() for widget in widgets))
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator(".gridlib")).to_have_count(4)
    page.get_by_role("application").first.press("ArrowRight")
    *translated, english = (" ".join(root.evaluate(WORDS)) for root in page.locator(".gridlib").all())
    for words in translated:
        assert "⟦" in words
        assert re.findall("[A-Za-z]+", outside_messages(words)) == []
    assert "Start again" in english and "⟦" not in english


def test_the_browser_and_python_choose_the_same_plural(pseudo_language, page, tmp_path):
    forms = "{count:,} cell", "{count:,} cells"  # Any plural of the library's own would do.
    language = Path(os.path.relpath(STATIC / "language.js", tmp_path)).as_posix()
    (tmp_path / "cells.js").write_text(
        f'import {{ ngettext }} from "{language}";\n'
        f'export const cells = (count) => ngettext("{forms[0]}", "{forms[1]}", count);',
        encoding="utf-8",
    )
    said = page.evaluate(f"{link(tmp_path / 'cells.js')}.then(([{{ cells }}]) => {[*range(30)]}.map(cells))")
    assert said == [ngettext(*forms, count) for count in range(30)]
    assert len(set(said)) == 3


@pytest.mark.exhaustive
def test_jupyterlab_and_its_kernels_follow_the_environment(pseudo_language, own_lab, small_lesson):
    nbformat.write(small_lesson, own_lab.root / "small.ipynb")
    notebook = own_lab.open(own_lab.root / "small.ipynb")
    notebook.run_all()
    expect(notebook.output(5).get_by_role("button", name="⟦Play⟧")).to_be_visible()
    notebook.page.locator("p", has_text="How many?").click(button="right")
    expect(notebook.page.get_by_role("menuitem", name="⟦Edit This Cell")).to_be_visible()


@pytest.mark.exhaustive
def test_a_korean_lesson_speaks_korean_in_an_english_jupyterlab(lab):
    notebook = lab.open(shipped_lessons("ko")[0])
    question = notebook.page.locator(".jp-RenderedMarkdown p", has_text="예상해 보세요.").first
    expect(question).to_have_css("word-break", "keep-all")
    question.click(button="right")
    expect(notebook.page.get_by_role("menuitem", name="이 셀 편집하기")).to_be_visible()
