"""A stalled page, a busy or lost kernel and a reload: a widget either works or says what to do."""

from base64 import b64decode

import pytest
from playwright.sync_api import expect

from gridlib.views.still import without_note

EXPLORER = """
import gridlib
def count(word, times=1):
    return gridlib.Scene([[1]], caption=f"{len(word) * times} letters")
gridlib.explore(count, word="GO", times=[1, 2])
"""
PAINTER = "import gridlib; gridlib.paint([[0]], lambda grid: f'Ink: {grid[0][0]}')"
FLIPBOOK = "import gridlib; gridlib.flipbook([[[2]], [[1]]])"
PLAYER = "import gridlib\ndef first(grid):\n    return grid[0][0]\ngridlib.replay(first, [[0]])"
BUTTON = """
from gridlib.views.next_steps import NextSteps
NextSteps(label="Divide").offer(lambda: 1 / 0)
"""
# anywidget sets a timer as it starts to load a widget's script. Here the page is busy until it is due.
STALL = """() => {
  const timeout = AbortSignal.timeout;
  AbortSignal.timeout = (wait) => {
    const [signal, end] = [timeout.call(AbortSignal, wait), performance.now() + 2100];
    while (performance.now() < end);
    window.stalls = (window.stalls ?? 0) + 1;
    return signal;
  };
}"""
SESSION = "jupyterapp.shell.currentWidget.sessionContext"


def fresh(output):
    """What a widget shows as the answer to its present input."""
    return output.locator(".gridlib-caption:not(.gridlib-stale, .gridlib-stale *)")


@pytest.mark.exhaustive
def test_widgets_that_are_made_on_a_stalled_page_are_live(lab):
    notebook = lab.open(lab.write([EXPLORER, PLAYER]))
    notebook.page.evaluate(STALL)
    notebook.run_all()
    notebook.output(0).get_by_role("textbox").fill("GRID")
    expect(fresh(notebook.output(0))).to_have_text("4 letters")
    notebook.output(1).get_by_role("application").click()
    expect(notebook.output(1).locator(".gridlib-words")).to_contain_text("has run")
    assert notebook.page.evaluate("stalls") == 2


@pytest.mark.parametrize(
    "ending",
    [
        "restartKernel()",
        pytest.param("shutdown()", marks=pytest.mark.exhaustive),
        pytest.param(
            "session.kernel.requestExecute({code: 'import os; os._exit(1)'})", marks=pytest.mark.exhaustive
        ),
    ],
    ids=["restart", "shutdown", "crash"],
)
@pytest.mark.exhaustive
def test_no_old_answer_passes_for_a_new_one(lab, ending):
    notebook = lab.run([EXPLORER, PAINTER, BUTTON, FLIPBOOK])
    page, (explorer, painter, button, flipbook) = notebook.page, map(notebook.output, range(4))
    button.get_by_role("button").click()
    expect(button.get_by_role("alert")).to_contain_text("ZeroDivisionError")

    gate = lab.root / f"{notebook.path.stem}.gate"
    code = f"import os, time\nwhile not os.path.exists({gate.name!r}): time.sleep(0.05)"
    page.evaluate(f"code => void {SESSION}.session.kernel.requestExecute({{code}})", code)
    explorer.get_by_role("textbox").press_sequentially("ABC")
    explorer.get_by_role("combobox").select_option("2")
    painter.get_by_role("application").click()
    for output in explorer, painter:
        expect(output).to_contain_text("Python has not answered yet")
        expect(fresh(output)).to_have_count(0)
    gate.touch()
    expect(fresh(explorer)).to_have_text("10 letters")
    expect(fresh(painter)).to_have_text("Ink: 1")
    expect(page.locator(".gridlib-notice:visible")).to_have_count(0)

    page.evaluate(f"async () => {{ await {SESSION}.{ending} }}")
    for output in explorer, painter, button:
        expect(output).to_contain_text("run this cell again")
    if "exit" in ending:
        page.locator(".jp-Dialog button.jp-mod-accept").click()
        page.wait_for_function(f"{SESSION}.session.kernel.status === 'idle'")
    painter.get_by_role("application").click()
    expect(fresh(explorer)).to_have_count(0)
    expect(painter).not_to_contain_text("Ink")
    expect(button.get_by_role("button")).to_be_disabled()
    flipbook.get_by_role("button", name="Next").click()
    expect(flipbook.locator(".gridlib-reading")).to_have_text("Step 1")
    assert notebook.errors == []


@pytest.mark.exhaustive
def test_shift_enter_runs_cells_from_inside_any_widget_and_a_reload_shows_stills(lab):
    notebook = lab.open(lab.write([PAINTER, EXPLORER, FLIPBOOK, "'The end'", ""]))
    page, (painter, explorer, flipbook, end) = notebook.page, map(notebook.output, range(4))

    def expect_runs(*numbers):
        prompts = page.locator(".jp-InputPrompt")
        expect(prompts).to_have_text([f"[{number}]:" for number in [*numbers, " "]])

    # A reader who tries each widget on the way down keeps their place, and their painting.
    notebook.cell(0).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    painter.get_by_role("application").click()
    page.keyboard.press("Shift+Enter")
    explorer.get_by_role("textbox").click()
    page.keyboard.press("Shift+Enter")
    flipbook.get_by_role("button", name="Next").click()
    page.keyboard.press("Shift+Enter")
    expect(end).to_contain_text("The end")
    expect_runs(1, 2, 3, 4)
    expect(fresh(painter)).to_have_text("Ink: 1")

    # One who comes back to a widget has selected its cell, which then runs.
    painter.get_by_role("button", name="Clear").click()
    page.keyboard.press("Shift+Enter")
    expect_runs(5, 2, 3, 4)
    expect(notebook.cell(1)).to_contain_class("jp-mod-active")
    explorer.get_by_role("textbox").click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect_runs(5, 6, 3, 4)

    expect(page.locator(".gridlib-lesson")).to_have_count(3)
    saved = notebook.save()
    assert "widget-" not in str(saved)
    for cell in saved.cells[:3]:
        png = b64decode(cell.outputs[0].data["image/png"])
        assert without_note(png) != png
    notebook.reopen()
    expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
    expect(page.get_by_alt_text("Ink: 0")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
