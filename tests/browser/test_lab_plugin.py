"""What gridlib adds to JupyterLab: alt text, questions by keyboard, and slides with a live kernel."""

import nbformat
import pytest
from playwright.sync_api import expect

from gridlib.course.shipped import shipped_lessons


@pytest.fixture
def path(small_lesson, tmp_path):
    nbformat.write(small_lesson, tmp_path / "small.ipynb")
    return tmp_path / "small.ipynb"


def answer_the_question(page):
    """By keyboard from the question's own cell, and then by an over-eager mouse."""
    for _ in range(12):  # The cell's toolbar may or may not be there yet, and is a stop of its own.
        page.keyboard.press("Tab")
        if page.locator("summary:focus", has_text="B. Two").count():
            break
    page.keyboard.press("Enter")
    expect(page.locator("blockquote", has_text="Well seen.")).to_be_visible()
    page.keyboard.press("Space")
    page.locator("summary", has_text="A. One").dblclick()
    expect(page.locator("details[open]")).to_have_count(0)
    expect(page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)")).to_have_count(0)


@pytest.mark.exhaustive
def test_a_saved_lesson_has_alt_text_before_it_is_trusted_or_run(lab):
    notebook = lab.open(shipped_lessons()[0])
    outputs = [output for cell in nbformat.read(notebook.path, 4).cells for output in cell.get("outputs", ())]
    pictures = [output.metadata["image/png"] for output in outputs if "image/png" in output.get("data", ())]
    for index, picture in enumerate(pictures):
        expect(notebook.page.locator(".jp-RenderedImage img").nth(index)).to_have_attribute(
            "alt", picture.alt
        )
    assert pictures


def test_a_question_never_opens_its_source_by_accident(lab, path):
    notebook = lab.open(path)
    page, sentence = notebook.page, notebook.page.locator("p", has_text="How many?")
    source = "jupyterapp.shell.currentWidget.content.widgets[2].model.sharedModel.source"
    before = page.evaluate(source)

    def expect_no_answer():
        expect(notebook.cell(2)).to_contain_class("jp-mod-active")
        expect(sentence).to_be_visible()
        assert "Right." not in notebook.cell(2).inner_text()
        assert page.evaluate(source) == before

    sentence.dblclick()
    expect_no_answer()
    for key in ["Enter", "y", "r", "1", "6", "Shift+M", "Control+Backspace"]:
        page.keyboard.press(key)
        expect_no_answer()
    notebook.cell(1).locator(".cm-line").last.click()
    page.keyboard.press("ArrowDown")
    expect_no_answer()
    sentence.click()
    answer_the_question(page)
    notebook.cell(0).locator("h1").click()
    notebook.command("documentsearch:start")
    page.locator(".jp-DocumentSearch-input").first.fill("many")
    expect(page.locator(".jp-DocumentSearch-index-counter")).to_contain_text("/1")
    page.keyboard.press("Enter")
    expect_no_answer()
    page.keyboard.press("Escape")

    sentence.click(button="right")
    page.get_by_role("menuitem", name="Edit This Cell").click()
    expect(notebook.cell(2).locator(".cm-content")).to_be_focused()
    expect(notebook.cell(2).get_by_text("<summary>").first).to_be_visible()
    assert notebook.errors == []


@pytest.mark.exhaustive
def test_a_lecture_by_keyboard_and_mouse(lecture, path):
    notebook = lecture.open(path)
    page, slide = notebook.page, notebook.page.locator(".jp-deck-mod-onscreen")
    notebook.run_all()
    page.locator("[data-command='deck:toggle']").click()
    expect(slide.get_by_role("img", name="Two cells")).to_be_visible()
    expect(slide.get_by_text("import")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text(["How many?"])
    page.keyboard.press("Enter")
    answer_the_question(page)
    page.keyboard.press("ArrowRight")
    slide.get_by_role("button", name="Go to the end").click()
    slide.get_by_role("button", name="Go to the start").click()  # where the prompt's overlay would be
    page.keyboard.press("ArrowRight")
    expect(slide.locator(".gridlib-counter")).to_contain_text("1/")
    slide.get_by_role("application").press("Space")
    page.keyboard.press("End")
    expect(slide.get_by_role("application", name="0 1")).to_be_visible()
    expect(slide.get_by_role("button", name="Restore the grid")).to_be_enabled()
    page.keyboard.press("PageDown")
    expect(slide.get_by_role("slider", name="Year")).to_be_visible()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(slide).to_contain_text(["How many?"])
    place, sources = page.locator("nav output"), [cell.source for cell in nbformat.read(path, 4).cells]
    for key in [*"1bxadd", "y", "m", "Shift+M", "Control+Shift+ArrowUp", "Alt+Enter", "Shift+Enter"]:
        page.keyboard.press(key)
    expect(place).to_have_text("2 / 6")
    assert "Right." not in slide.inner_text()
    page.get_by_role("button", name="Next slide").click()
    page.keyboard.press("PageDown")
    expect(place).to_have_text("4 / 6")
    for key in ["End", "Space", "Shift+Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("One more thing.").last).to_be_visible()
    assert [cell.source for cell in notebook.save().cells] == sources
    page.get_by_role("button", name="Leave the slides").click()
    expect(page.locator("#jp-menu-panel")).to_be_visible()
    expect(page.locator(".gridlib-slide, .gridlib-bar")).to_have_count(0)
    assert notebook.errors == []


@pytest.mark.exhaustive
def test_a_rehearsal_leaves_no_answer_open_and_a_reload_keeps_the_slide(lecture, path):
    notebook = lecture.open(path)
    page, slide = notebook.page, notebook.page.locator(".jp-deck-mod-onscreen")
    page.locator("summary", has_text="B. Two").click()
    page.locator("p", has_text="How many?").click(button="right")
    page.get_by_role("menuitem", name="Edit This Cell").click()
    expect(notebook.cell(2).locator(".cm-content")).to_be_focused()
    with page.expect_response(lambda response: response.request.method == "PUT" and "deck" in response.url):
        notebook.command("deck:start")
    for _ in range(2):
        expect(page.locator("nav output")).to_have_text("2 / 6")
        expect(slide.locator("p", has_text="How many?")).to_have_css("font-size", "28px")
        assert "Right." not in slide.inner_text()
        page.reload()
    expect(page.locator("nav output")).to_have_text("2 / 6")
    page.keyboard.press("PageDown")
    expect(page.locator("nav output")).to_have_text("3 / 6")


@pytest.mark.exhaustive
def test_a_magnified_slide_takes_edits_also_where_jupyterlab_draws_few_cells(lecture):
    notebook = lecture.open(lecture.write(["111 + 222"] + ["pass\n" * 20] * 20))
    page = notebook.page
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.evaluate(
        """() => {
            const { content } = jupyterapp.shell.currentWidget;
            for (const cell of content.widgets) cell.model.setMetadata("slideshow", { slide_type: "slide" });
            content.widgets[1].model.sharedModel.source = "import gridlib";
            content.notebookConfig = { ...content.notebookConfig, windowingMode: "full" };
        }"""
    )
    notebook.run_all()
    notebook.command("deck:start")
    slide = page.locator(".jp-deck-mod-onscreen")
    expect(slide).to_be_in_viewport(ratio=1)
    slide.get_by_text("222", exact=True).click(position={"x": 1, "y": 5})
    page.keyboard.type("0b1 * ")
    page.keyboard.press("Shift+Enter")
    expect(slide.locator(".jp-OutputArea-output")).to_have_text("333")
    expect(slide.locator(".cm-line")).to_have_text("111 + 0b1 * 222")


@pytest.mark.exhaustive
def test_a_remote_control_moves_each_control_of_an_explorer(lecture):
    source = (
        "import gridlib\n"
        "def scene(size=1, name='a', on=False): return gridlib.Scene([[1]], title=f'{size} {name} {on}')\n"
        "gridlib.explore(scene, size=(1, 5), name=['a', 'b'], on=False)"
    )
    notebook = lecture.run([source])
    notebook.command("deck:start")
    for title in ["2 a False", "2 b False", "2 b True"]:
        expect(notebook.page.locator(".gridlib-slide .gridlib-title")).to_be_visible()
        for key in ["F5", "PageDown", "Escape"]:
            notebook.page.keyboard.press(key)
        expect(notebook.page.locator(".gridlib-title")).to_have_text(title)


@pytest.mark.exhaustive
def test_row_numbers_follow_a_change_of_theme(lab):
    notebook = lab.run(["import gridlib; gridlib.flipbook([[[1]]])"])
    expect(notebook.page.locator(".gridlib canvas")).to_be_visible()
    red = """Math.max(...document.querySelector(".gridlib canvas").getContext("2d")
        .getImageData(0, 20, 18, 48).data.filter((_, at) => at % 4 === 0))"""
    assert 0 < notebook.page.evaluate(red) < 128
    notebook.page.emulate_media(color_scheme="dark")
    notebook.page.wait_for_function(f"{red} > 128")
