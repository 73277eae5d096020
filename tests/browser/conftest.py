"""One real JupyterLab and one Chromium for all the browser tests."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

import nbformat
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from gridlib.views.modules import STATIC

PATIENCE = 120
"""Seconds to wait for anything. Only a failing test waits so long."""
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


class Notebook:
    """A notebook that is open in JupyterLab."""

    def __init__(self, page, url, path):
        self.page, self.url, self.path = page, url, path
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.reopen()

    def reopen(self):
        self.page.goto(self.url)
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus"
            " === 'connected'"
        )
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self, *, wait=True):
        if wait:
            self.command("notebook:run-all-cells")
        else:
            self.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        return nbformat.read(self.path, 4)

    def cell(self, index):
        """The notebook's cell number `index`, counted from 0."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")


class Lab:
    """Opens notebooks in a running JupyterLab."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.root = Path(server["root_dir"])
        self.pages = []

    def open(self, path, *, dark=False):
        """Open a notebook, without running it. One from elsewhere is copied in first."""
        if not Path(path).is_relative_to(self.root):
            path = shutil.copy(path, self.root)
        page = shared_context(self.browser).new_page()
        page.emulate_media(color_scheme="dark" if dark else "light")
        self.pages.append(page)
        return Notebook(page, self.address(path), Path(path))

    def address(self, path):
        """Where a notebook opens, in a workspace of its own."""
        name = quote(Path(path).relative_to(self.root).as_posix())
        workspace = f"{self.server['url']}lab/workspaces/{secrets.token_hex(4)}"
        return f"{workspace}/tree/{name}?token={self.server['token']}"

    def write(self, sources):
        """Make a notebook of these code cells, and return its path."""
        path = self.root / f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), path)
        return path

    def run(self, sources, *, dark=False, wait=True):
        """Make a notebook of these code cells, open it and run it."""
        notebook = self.open(self.write(sources), dark=dark)
        notebook.run_all(wait=wait)
        return notebook

    def close(self):
        for page in self.pages:
            page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
            page.close()


@cache
def shared_context(browser):
    """Pages share one cache, so that JupyterLab's scripts are fetched and compiled once."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(PATIENCE * 1000)
    return context


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        setting = os.environ.get("GRIDLIB_CHROMIUM")
        names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, [setting] if setting else names)), None)
        if path is None:
            pytest.skip("no Chromium: run `playwright install chromium`, or set GRIDLIB_CHROMIUM to its path")
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@contextmanager
def jupyterlab(home, overrides=SETTINGS):
    """Start JupyterLab as a learner would, but with none of this user's settings. Yields its details."""
    folders = {name: home / f"jupyter-{name.lower()}" for name in ["CONFIG", "DATA", "RUNTIME"]}
    for name, settings in overrides.items():
        path = folders["CONFIG"] / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    (home / "notebooks").mkdir(exist_ok=True)
    environment = {f"JUPYTER_{name}_DIR": str(folder) for name, folder in folders.items()}
    # Even an editable install holds a copy of the plug-in, which may be older than its source.
    shutil.copytree(STATIC / "lab", home / "plug-in/labextensions/gridlib")
    environment["JUPYTER_PATH"] = str(home / "plug-in")
    environment["IPYTHONDIR"] = str(home / "ipython")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly"]
    with (home / "log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterlab", str(home / "notebooks"), *options]
        process = psutil.Popen(command, env=os.environ | environment, stdout=log, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + PATIENCE
        while b"is running at" not in (logged := (home / "log").read_bytes()):
            assert process.poll() is None and time.monotonic() < deadline, logged.decode(errors="replace")
            time.sleep(0.1)
        yield json.loads(next(folders["RUNTIME"].glob("jpserver-*.json")).read_bytes())
    finally:
        process.terminate()
        process.wait(PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, server)
    yield lab
    lab.close()


@pytest.fixture
def notebooks(server):
    """Writes notebooks for a browser other than Chromium to open."""
    return Lab(None, server)


@pytest.fixture
def own_lab(browser, tmp_path):
    """A JupyterLab that starts with this test's environment."""
    with jupyterlab(tmp_path) as server:
        lab = Lab(browser, server)
        yield lab
        lab.close()


@pytest.fixture(scope="session")
def lecture_server(browser, tmp_path_factory):
    """A slide show is a saved setting, so it has its own server. That one draws cells in the default way."""
    overrides = {name: settings for name, settings in SETTINGS.items() if "windowingMode" not in settings}
    with jupyterlab(tmp_path_factory.mktemp("lecture"), overrides) as server:
        yield server


@pytest.fixture
def lecture(browser, lecture_server):
    lab = Lab(browser, lecture_server)
    yield lab
    for page in lab.pages:
        if not page.locator("body[data-jp-deck-mode]").count():
            continue
        with page.expect_response(lambda response: "jupyterlab-deck:plugin" in response.url):
            page.evaluate("jupyterapp.commands.execute('deck:stop')")
    lab.close()


@pytest.fixture(scope="session")
def small_lesson():
    """A notebook, not yet run, with one of each thing that a lesson can hold. It has six slides."""
    option = "<details><summary>{}</summary>\n\n> {}\n\n</details>\n".format
    question = (
        f"How many?\n\n{option('A. One', '**No.** Count again.')}{option('B. Two', '**Right.** Well seen.')}"
    )
    solution = (
        "<details><summary>Worked solution</summary>\n\n```python\ndef solved(): ...\n```\n\n</details>"
    )
    total = "def total(grid):\n    ink = sum(map(sum, grid))\n    return ink\n"
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    output_only = {"tags": ["output-only"]}
    cells = [
        ("slide", text("# 01 Small\n\n| Lesson | Idea | Time |\n|-|-|-|\n| 01 Small | ink | 5 min |")),
        ("", code("import gridlib\ngridlib.show([[1, 0]], title='Two cells')", metadata=output_only)),
        ("slide", text(f"<div>\n\n{question}\n</div>")),
        ("skip", text("Only for readers: [on](02-next.ipynb#Later-on), [data](../data/coins.jpg).")),
        ("slide", code(f"{total}gridlib.replay(total, [[1, 1]])")),
        ("slide", code("gridlib.flipbook([[[1]], [[0]]], label='Year')")),
        ("skip", code("gridlib.flipbook([[[2]], [[3]]], label='Hour')")),
        ("slide", code("gridlib.point_at([[1, 0]], lambda row, column: f'At {row}, {column}')")),
        ("skip", code("gridlib.paint([[1, 0]], total)")),
        ("skip", code("gridlib.check('banner', total)")),
        ("skip", code("gridlib.exercise('banner', lambda grid: ...)", metadata={"tags": ["exercise"]})),
        ("skip", text(solution)),
        ("slide", text("## The end")),
        ("fragment", text("One more thing.")),
    ]
    for slide_type, cell in cells:
        cell.metadata["slideshow"] = {"slide_type": slide_type}
    return nbformat.v4.new_notebook(cells=[cell for _, cell in cells], metadata=KERNEL)


@pytest.fixture
def page(browser):
    """A page with no network, for standalone HTML."""
    page = shared_context(browser).new_page()
    yield page
    page.close()
