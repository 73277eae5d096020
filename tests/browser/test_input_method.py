"""Typing Korean. Chromium makes the same composition events for these calls as for a real input method."""

from playwright.sync_api import expect

import gridlib
from gridlib.views import standalone

# The function is slow, so that its answers come back while the next syllable is being composed.
BANNER = """
import time, gridlib
def count(word):
    time.sleep(0.05)
    return gridlib.Scene(grid := gridlib.lettering(word), caption=f"{word}: {gridlib.banner.solve(grid)}")
gridlib.explore(count, word="")
"""
WATCH = """(box) => {
  window.seen = [];
  box.addEventListener("compositionend", ({ data }) => seen.push(data));
  const alert = document.querySelector(".gridlib-error");
  new MutationObserver(() => seen.push("error")).observe(alert, { childList: true });
}"""
KEYS = {"현": ("GUS", "ㅎ혀현"), "수": ("TN", "ㅅ수"), "막": ("AKR", "ㅁ마막")}


def press(session, key, code, **more):
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code, **more})


def compose(session, letter, text):
    press(session, "Process", f"Key{letter}", windowsVirtualKeyCode=229)
    session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})


def test_a_word_is_composed_undisturbed_while_the_widget_answers(lab):
    notebook = lab.run([BANNER])
    box, caption = notebook.output(0).get_by_role("textbox"), notebook.output(0).locator(".gridlib-caption")
    expect(caption).to_have_text(": 0")
    box.click()
    box.evaluate(WATCH)
    session = notebook.page.context.new_cdp_session(notebook.page)
    for syllable, keys in KEYS.items():
        for letter, text in zip(*keys, strict=True):
            compose(session, letter, text)
            if text == "ㅅ":
                expect(caption).to_have_text("현ㅅ: 6")
        # macOS sends this Shift+Enter, which only ends the syllable.
        press(session, "Enter", "Enter", windowsVirtualKeyCode=229, modifiers=8)
        session.send("Input.insertText", {"text": syllable})
    expect(caption).to_have_text("현수막: 10")
    expect(box).to_have_value("현수막")
    expect(box).to_be_focused()
    assert notebook.page.evaluate("seen") == ["현", "수", "막"]
    assert [cell.execution_count for cell in notebook.save().cells] == [1]
    assert notebook.errors == []


def test_a_symbol_is_painted_while_the_keyboard_is_korean(page, tmp_path):
    html = standalone.page("", gridlib.paint([".."], values=".FJ").to_html())
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    page.get_by_role("application").focus()
    session = page.context.new_cdp_session(page)
    for key, code in [("ㄹ", "KeyF"), ("ArrowRight", "ArrowRight"), ("Process", "KeyJ")]:
        press(session, key, code)
    expect(page.get_by_role("textbox")).to_have_value("FJ")
