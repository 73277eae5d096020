"""A short walk in Firefox, through Selenium: a page from the disk, then a lesson in JupyterLab."""

import shutil

import nbformat
import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import gridlib
from gridlib.cli import main
from gridlib.views import standalone
from gridlib.views.palette import SYMBOLS

PATIENCE = 120
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"


class Firefox(webdriver.Firefox):
    def until(self, condition):
        passing = ElementNotInteractableException, StaleElementReferenceException
        return WebDriverWait(self, PATIENCE, 0.1, passing).until(lambda driver: condition())

    def shown(self, selector, words=""):
        """Wait for an element that is on show with these words in it."""

        def find():
            found = self.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if one.is_displayed() and words in one.text), None)

        return self.until(find)

    def shift_enter(self):
        ActionChains(self).key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(Keys.SHIFT).perform()


@pytest.fixture(scope="module")
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("no Firefox: put firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # It can reach nothing but 127.0.0.1.
    with Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1280, 1400)
        yield firefox


def corner(grid):
    return grid[0][0] + 41


def test_a_page_from_the_disk(firefox, tmp_path):
    widgets = gridlib.flipbook([["#."], ["S."]], label="Year"), gridlib.replay(corner, [[1]])
    html = standalone.page("Firefox", "".join(widget.to_html() for widget in widgets))
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    firefox.get((tmp_path / "page.html").as_uri())
    firefox.shown(".gridlib-lesson [aria-label=Next]").click()
    assert firefox.shown(".gridlib-reading").text == "Year 1"
    pixel = "return [...document.querySelector('canvas').getContext('2d').getImageData(25, 25, 1, 1).data]"
    assert f"#{bytes(firefox.execute_script(pixel)[:3]).hex()}" == SYMBOLS["S"]
    firefox.shown(".gridlib-pane").send_keys(Keys.END)
    assert "42" in firefox.shown(".gridlib-words").text


@pytest.mark.exhaustive
def test_a_lesson_in_jupyterlab(firefox, notebooks, small_lesson):
    path = notebooks.write(
        ["import gridlib; gridlib.paint([[0]], lambda grid: f'Ink: {grid[0][0]}')", "6 * 7"]
    )
    notebook = nbformat.read(path, 4)
    notebook.cells.append(small_lesson.cells[2])
    nbformat.write(notebook, path)
    firefox.get(notebooks.address(path))
    ready = f"{SESSION}?.session?.kernel?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
    firefox.until(lambda: firefox.execute_script(f"return {ready}"))

    question = firefox.shown(".jp-MarkdownCell p", "How many?")
    ActionChains(firefox).double_click(question).send_keys(Keys.ENTER).perform()
    firefox.shown("summary", "A. One").click()
    assert "Well seen" not in firefox.shown(".jp-MarkdownCell", "Count again").text

    firefox.shown(".cm-content", "paint").click()
    firefox.shift_enter()
    firefox.shown("canvas[role=application]").click()
    firefox.shown(".gridlib-caption:not(.gridlib-stale)", "Ink: 1")
    firefox.shift_enter()
    firefox.shown(".jp-OutputArea-output", "42")
    assert firefox.shown(".gridlib-caption").text == "Ink: 1"
    firefox.execute_script(f"return {SESSION}.shutdown()")
    assert "run this cell again" in firefox.shown(".gridlib-notice").text


@pytest.mark.exhaustive
def test_a_slide_of_the_site(firefox, tmp_path):
    source = "import gridlib; gridlib.point_at([[1, 0, 1]], lambda row, column: f'At {row}, {column}')"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), tmp_path / "a.ipynb")
    assert main(["export", str(tmp_path / "site"), "--lessons", str(tmp_path / "a.ipynb")]) == 0
    firefox.get((tmp_path / "site/a.slides.html").as_uri())
    canvas = firefox.shown("canvas")
    firefox.until(lambda: firefox.execute_script("return arguments[0].currentCSSZoom", canvas) == 2)
    ActionChains(firefox).move_to_element_with_offset(canvas, 10, 10).perform()
    firefox.shown(".gridlib-caption", "At 0, 1")
    ActionChains(firefox).send_keys(Keys.F5, Keys.PAGE_DOWN).perform()
    firefox.shown(".gridlib-caption", "At 0, 2")
