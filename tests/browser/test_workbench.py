"""The site as a place to work, served by a plain local server.

Pyodide comes from npm and NumPy from PyPI. The CDN's address leads to that copy, and never to the CDN.
"""

import ast
import re
import shutil
import ssl
import subprocess
import threading
import tomllib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import nbformat
import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import gridlib
from gridlib.cli import main
from gridlib.course.shipped import shipped_lessons
from gridlib.language import speaking
from gridlib.running import Script
from gridlib.teaching.lessons import read_notebook, run_notebook
from gridlib.teaching.site.folder import write_site
from gridlib.teaching.site.lesson import convert
from gridlib.teaching.site.pages import site_files
from gridlib.teaching.site.workbench import pyodide
from gridlib.teaching.solutions import worked_solutions

exhaustive = pytest.mark.exhaustive
PATIENCE = 120
REPORT = ".results [role=status], .bench .error:not(:empty)"
OTHER_HOST = "https://cdn.jsdelivr.net/**"
PROGRAMS = tomllib.loads((Path(__file__).parents[1] / "judge/programs.toml").read_text(encoding="utf-8"))
RIGHT = PROGRAMS["banner"]["visited-lists"]["source"]
WRONG = RIGHT.replace("range(8)", "range(4)")
EXERCISE = "def count(grid):\n    return ...\n\n\ngridlib.exercise('banner', count)"
CELLS = [
    "import matplotlib\nimport gridlib\nFIRST = 0\ngridlib.show([[1]])",
    "def ink(grid):\n    return FIRST + sum(map(sum, grid))\n\n\ngridlib.replay(ink, [[1, 0]])",
    "gridlib.paint_to_break('banner', ink, '10')",
    "%%check banner\nprint(0)",
    EXERCISE,
]


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        if isinstance(self.connection, ssl.SSLSocket):  # It stands for the CDN.
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_request(self, *_details):
        self.server.asked.append(self.path)

    def log_message(self, *_details):
        pass


@contextmanager
def serving(folder, tls=None):
    """A static host that sends no special header. It notes each path that is asked for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True) if tls else server.socket
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def notebook_of(*sources):
    cells = [nbformat.v4.new_markdown_cell("# Small"), *map(nbformat.v4.new_code_cell, sources)]
    return nbformat.v4.new_notebook(cells=cells)


def publish(folder, notebook, name="01-small"):
    write_site(folder, site_files([convert(notebook, folder / f"{name}.ipynb", names=[])], {}))


@contextmanager
def tab(browser, cdn):
    """A page with storage of its own. `cdn` answers for the CDN."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route(OTHER_HOST, cdn)
        yield context.new_page()


def copy_in(folder, asked):
    """An answer for the CDN, from the files in a folder. It notes each of them in `asked`."""

    def answer(route):
        asked.append(folder / route.request.url.removeprefix(pyodide.CDN))
        route.fulfill(path=asked[-1], headers={"Access-Control-Allow-Origin": "*"})

    return answer


def write(place, text):
    place.locator(".cm-content").fill(text)


def run(page, source, problem="banner"):
    """Check a program on the practice page, and give the report or the error."""
    page.select_option("#problem", problem)
    expect(page.locator(f"[data-problem={problem}]")).to_be_visible()
    write(page.locator("#source"), source)
    page.get_by_role("button", name="Run").click()
    return page.locator(REPORT).first.inner_text()


# ---- With no Python


@pytest.fixture
def host(tmp_path):
    publish(tmp_path, notebook_of(EXERCISE))
    with serving(tmp_path) as server:
        yield server


@pytest.fixture
def reader(browser):
    """A page on a network that blocks the CDN."""
    asked = []
    with tab(browser, lambda route: (asked.append(route.request.url), route.abort())) as page:
        page.asked_of_cdn = asked
        yield page


def test_work_outlasts_a_reload_and_a_new_export_and_can_be_downloaded(reader, host, tmp_path):
    reader.goto(f"{host.url}01-small.html")
    write(reader, "def count(grid):")
    reader.keyboard.press("Enter")
    reader.keyboard.type("return 1")
    mine = ["def count(grid):", "    return 1"]
    assert reader.locator(".cm-line").all_text_contents() == mine
    expect(reader.locator(".tok-keyword")).to_have_text(["def", "return"])

    publish(tmp_path, notebook_of("x = 1", EXERCISE.replace("...", "... + 1")), name="02-small")
    reader.goto(f"{host.url}02-small.html")
    expect(reader.locator(".cm-line")).to_have_text(mine)
    expect(reader.locator(".draft .notice")).to_contain_text("Your code is kept")
    reader.once("dialog", lambda dialog: dialog.accept())
    reader.get_by_role("button", name="Start again").click()
    expect(reader.locator(".cm-content")).to_contain_text("... + 1")
    reader.locator(".cm-content").press("ControlOrMeta+z")

    publish(tmp_path, notebook_of("x = 1"), name="03-small")
    reader.goto(f"{host.url}03-small.html")
    expect(reader.locator(".leftovers pre")).to_have_text("\n".join(mine))
    with reader.expect_download() as download:
        reader.get_by_role("button", name="Download my work").click()
    assert Path(download.value.path()).read_text(encoding="utf-8").splitlines() == ["# %% Small", *mine]
    assert not reader.asked_of_cdn and not [path for path in host.asked if ".tar" in path]


def test_a_link_runs_nothing_and_leaves_the_friends_own_work_alone(reader, host):
    program = 'print("빙산 & 100% #1 + *")\n'
    reader.goto(f"{host.url}practice.html#problem=walls")
    write(reader, program)
    reader.get_by_role("button", name="Make a link").click()
    link = reader.locator("#link input").input_value()
    write(reader, "mine")
    friend = reader.context.new_page()
    friend.goto(link)
    expect(friend.locator("#problem")).to_have_value("walls")
    expect(friend.locator(".cm-line")).to_have_text(program.split("\n"))
    write(friend, "changed")
    friend.get_by_role("button", name="Back to my own work").click()
    expect(friend.locator(".cm-content")).to_have_text("mine")
    write(friend, "from the other tab")
    expect(reader.locator(".cm-content")).to_have_text("from the other tab")
    assert not reader.asked_of_cdn and not [path for path in host.asked if ".tar" in path or "print" in path]


def test_the_page_says_when_work_cannot_be_stored_or_python_cannot_load(reader, host):
    reader.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    reader.goto(f"{host.url}practice.html")
    assert "--bundle-python" in run(reader, "print(1)")
    expect(reader.locator(".draft .notice")).to_contain_text("does not store")
    sign_in = {"body": "<p>Sign in</p>", "headers": {"Access-Control-Allow-Origin": "*"}}
    reader.route(OTHER_HOST, lambda route: route.fulfill(**sign_in))
    assert "was changed on its way" in run(reader, "print(1)")
    expect(reader.locator("iframe")).to_have_count(0)
    expect(reader.get_by_text("too old")).to_be_hidden()
    reader.add_init_script("delete window.DecompressionStream")
    reader.goto(f"{host.url}01-small.html")
    expect(reader.get_by_text("too old")).to_be_visible()


# ---- With Python


@pytest.fixture(scope="module")
def local_copy():
    if not shutil.which("npm"):
        pytest.skip("needs npm, to fetch Pyodide")
    pyodide.fetch_from_registries(folder := pyodide.kept_folder())
    assert pyodide.missing_in(folder) == []
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, notebook = tmp_path_factory.mktemp("site"), notebook_of(*CELLS)
    run_notebook(notebook, folder / "01-small.ipynb", for_site=True)
    publish(folder, notebook)
    with serving(folder) as server:
        yield server


@pytest.fixture(scope="module")
def cdn(local_copy):
    return copy_in(local_copy, [])


@pytest.fixture(scope="module")
def practice(browser, site, cdn):
    """One practice page, so that Python starts once."""
    with tab(browser, cdn) as page:
        page.goto(f"{site.url}practice.html")
        yield page


@exhaustive
def test_a_lesson_is_painted_broken_and_solved(browser, site, cdn):
    with tab(browser, cdn) as page:
        page.goto(f"{site.url}01-small.html")
        player, painter, program, exercise = page.locator(".cell.code").all()[1:]
        player.get_by_role("application").press("0")
        expect(player.locator(".gridlib-words")).to_contain_text("It has run on this grid")
        player.locator(".gridlib-pane").press("End")
        expect(player.locator(".gridlib-words")).to_contain_text("returns 0")
        painter.get_by_role("application").press("ArrowRight")
        painter.get_by_role("application").press("1")
        expect(painter.locator(".gridlib-caption")).to_contain_text("You broke it")

        write(program, f"%%check banner\n{WRONG}")
        program.locator(".cm-content").press("Shift+Enter")
        line = 2 + WRONG.splitlines().index("        for k in range(4):")
        expect(program.locator(".results")).to_contain_text(f"A change to line {line} ")
        program.get_by_role("button", name="Replay the code").click()
        expect(program.locator(".gridlib-suspect")).to_contain_text("range(4)")

        for source, words in [
            (EXERCISE, "Not attempted yet"),
            ("import matplotlib", "not in the browser"),
            ("print(ink([[5]]))\nwhile True: pass", "ran for too long"),
            ("def lonely(grid):\n    return ink(grid)\ngridlib.exercise('lonely-cells', lonely)", "Wrong"),
            ("gridlib.check('banner', gridlib.banner.solve)", "Accepted"),
        ]:
            write(exercise, source)
            exercise.get_by_role("button", name="Run").click()
            expect(exercise.locator(".bench")).to_contain_text(words)
        page.reload()
        expect(page.locator(".badge")).to_have_text(["tried", "passed"])
        page.get_by_role("link", name="All lessons").click()
        expect(page.locator(".passed")).to_contain_text("passed 1 check")


def solved_exercises(notebook):
    """By its index, each exercise's cell with the worked solution put in."""
    for index, code in worked_solutions(notebook):
        while "exercise" not in notebook.cells[index].metadata.get("tags", ()):
            index -= 1
        *solution, check, _assertion = ast.parse(code).body
        if (given := notebook.cells[index].source).startswith("%%"):
            yield index, "%%{} {}\n{}".format(*map(ast.literal_eval, check.value.args))
        else:
            yield index, "\n".join(map(ast.unparse, [*ast.parse(given).body[:-1], *solution, check.value]))


def gist(report):
    """Its first sentence, without the size at which a slow program was stopped, and the mistake's name."""
    first = re.sub(r"\d+×\d+", "", re.split(r"\.\s", report.strip() + " ")[0])
    return first, re.findall(r"Likely mistake: ([\w-]+)", report)


@exhaustive
@pytest.mark.parametrize(
    "path",
    [*shipped_lessons(), shipped_lessons()[1].parent / "ko" / shipped_lessons()[1].name],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_each_check_of_a_lesson_reports_as_in_jupyter_and_each_solution_passes(browser, cdn, tmp_path, path):
    notebook = read_notebook(path)
    solved, differences = dict(solved_exercises(notebook)), []
    with speaking("ko" if path.parent.name == "ko" else "en"):
        publish(tmp_path, notebook)
    with serving(tmp_path) as server, tab(browser, cdn) as page:
        page.goto(f"{server.url}01-small.html")
        page.locator(".download").wait_for()
        for index, cell in enumerate(notebook.cells):
            shown = page.locator("main > .cell").nth(index)
            if index not in solved and not cell.source.startswith("%%") and not shown.locator(".run").count():
                continue
            shown.locator(".run").click()
            native = [one.data["text/plain"] for one in cell.outputs if "text/html" in one.get("data", ())]
            if not native:  # It shows something else than its report.
                expect(shown.locator(".bench")).to_have_attribute("aria-busy", "false")
                differences += shown.locator(".bench .error:not(:empty)").all_text_contents()
            elif gist(report := shown.locator(REPORT).first.inner_text()) != gist(native[0]):
                differences.append((index, report, native[0]))
            if index in solved:
                write(shown, solved[index])
                shown.locator(".run").click()
                report = shown.locator(REPORT).first.inner_text()
                if shown.locator(".badge").get_attribute("data-state") != "passed":
                    differences.append((index, report))
    assert differences == []


@exhaustive
def test_a_check_downloads_only_its_own_suite_and_under_20_megabytes(browser, cdn, tmp_path):
    write_site(tmp_path, site_files([], {}))
    with serving(tmp_path) as server, tab(browser, cdn) as page:
        page.goto(f"{server.url}practice.html")
        page.route("**/banner.json*", lambda route: route.abort(), times=1)
        assert "this site did not send" in run(page, WRONG)
        assert "four-directions" in run(page, WRONG)
    files = [tmp_path / path[1:] for path in server.asked]
    assert [path.name for path in files if ".json" in path.name] == ["banner.json.deflate"]
    assert sum(path.stat().st_size for path in files) + sum(pin.size for pin in pyodide.PINS.values()) < 20e6


def judges_programs():
    for problem, styles in PROGRAMS.items():
        for style, program in styles.items():
            for slip in [{}, *program.get("slips", [])] if style not in ("cpp", "java") else []:
                source = program["source"]
                for old, new in slip.get("changes", ()):
                    source = source.replace(old, new)
                yield pytest.param(problem, source, slip, id=f"{problem}-{style}-{slip.get('name', 'right')}")


HEADLINES = {
    "accepted": "Accepted",
    "wrong": "Wrong answer",
    "slow": ("Too slow", "No answer", "Too much memory"),
}


@exhaustive
@pytest.mark.parametrize(("problem", "source", "slip"), list(judges_programs()))
def test_verdicts_and_names_are_the_native_checkers(practice, problem, source, slip):
    """judge/test_verdicts.py holds the native checker to this table. Where it allows two names, ask that."""
    words = run(practice, source, problem)
    verdict = next((name for name, start in HEADLINES.items() if words.startswith(start)), "error")
    assert verdict == (slip.get("verdict", "wrong") if slip else "accepted"), words
    assert practice.locator(".bench .error").text_content() == ""
    name = slip.get("name", "")
    if " or " in name:
        name = gridlib.check(problem, Script(source)).mistake or ""
    assert words.partition("Likely mistake: ")[2].partition(".")[0] == name, words


@exhaustive
@pytest.mark.parametrize(
    ("source", "headline"),
    [
        ("while True:\n try:\n  while True: pass\n except: pass", "No answer on a 1×1"),
        ("import sys\nsys.setrecursionlimit(10**5)\ndef f(): f()\nf()", "RecursionError on a 1×1"),
        ("cells = [0] * 400_000_000", "Too much memory on a 1×1"),
        ("while True: print('x' * 9999)", "The program printed without end"),
        (
            "import os, threading\nthreading.Thread(target=open(0).read).start()\nos._exit(0)",
            "Wrong",
        ),
        # These cost the page its worker.
        ("sum(range(10**15))", "No answer"),
        (
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(): return sum(f() for _ in 'a')\nf()",
            "RecursionError",
        ),
        ("import sys\nsys.setrecursionlimit(10**6)\ndef f(): return eval('f()')\nf()", "RecursionError"),
    ],
)
def test_a_runaway_program_gets_a_verdict(practice, source, headline):
    assert run(practice, source).startswith(headline)


RECURSIVE = """\
import functools, sys
sys.setrecursionlimit({limit})
rows, columns = map(int, input().split())
ink = {{(row, column) for row in range(rows) for column, cell in enumerate(input().split()) if cell == "1"}}
{decorator}
def erase(cell):
    ink.remove(cell)
    near = [(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    {calls}
    return 1
print(sum(erase(cell) for cell in sorted(ink) if cell in ink))
"""


@exhaustive
@pytest.mark.parametrize(
    ("limit", "decorator", "calls", "headline"),
    [
        (10**6, "", "sum(erase(one) for one in near if one in ink)", "Accepted"),
        (10**6, "@functools.cache", "all(map(lambda one: one not in ink or erase(one), near))", "Accepted"),
        (5000, "", "max((erase(one) for one in near if one in ink), default=0)", "RecursionError"),
        (10**6, "", "list(erase(one) for one in near if one in ink)", "There is no verdict"),
    ],
)
def test_a_browsers_small_stack_rejects_no_program(practice, limit, decorator, calls, headline):
    words = run(practice, RECURSIVE.format(limit=limit, decorator=decorator, calls=calls))
    assert words.startswith(headline) and ("recursion-depth" in words) == (limit == 5000), words


@exhaustive
@pytest.mark.parametrize(
    ("source", "is_python_kept"), [("while True: pass", True), ("sum(range(10**15))", False)]
)
def test_stop_ends_any_run(practice, source, is_python_kept):
    run(practice, "(")
    frame = practice.locator("iframe").element_handle()
    write(practice, source)
    practice.get_by_role("button", name="Run").click()
    expect(practice.locator(".status")).to_have_text("Running ...")
    practice.wait_for_timeout(300)  # Let it get into the loop.
    practice.get_by_role("button", name="Stop").click()
    expect(practice.locator(".status")).to_have_text("Stopped.")
    assert "four-directions" in run(practice, WRONG)
    assert frame.evaluate("frame => frame.isConnected") == is_python_kept


@exhaustive
def test_a_stress_test_finds_the_difference(practice):
    practice.select_option("#problem", "stress")
    write(practice.locator("#reference"), RIGHT)
    write(practice.locator("#samples"), "2 3\n1 0 1\n0 0 1\n---\n3 2\n1 1\n0 0\n1 0\n")
    assert run(practice, WRONG, "stress").startswith("The two programs differ")
    write(practice.locator("#reference"), "1 / 0")
    assert "ZeroDivisionError" in run(practice, WRONG, "stress")


# It tries the site's own server and the page's storage, and then sends the page a report with markup in it.
CURIOUS = """\
import importlib, json, sys
page = sys.modules["gridlib.running.stopwatch"].page
worker = page.post.constructor
try:
    worker("return 1")()
    found = ["eval"]
except Exception:
    found = []
js = importlib.import_module("js")
found += [name for name in ("document", "localStorage", "indexedDB", "fetch") if hasattr(js, name)]
html = '<p>Found: %s<img src="/marker"><script>localStorage.marker=1</script><b onclick=1>.</b></p>'
page.post(json.dumps({"type": "output", "place": "mine", "html": html % found}))
"""


@exhaustive
def test_a_program_reaches_neither_the_page_nor_a_server(practice, site):
    # The search for the line runs changed copies, which would report false finds. It cannot change a text.
    run(practice, f"exec({CURIOUS!r}, {{}})")
    assert practice.locator(".results p", has_text="Found").inner_html() == "Found: []<b>.</b>"
    # Even code that got hold of the worker's own JavaScript could do no more than this.
    attempts = """async (address) => {
        const attempts = {
            request() { const one = new XMLHttpRequest(); one.open("GET", address, false); one.send(); },
            fetch: () => WorkerGlobalScope.prototype.fetch.call(self, address, { mode: "no-cors" }),
            module: () => import(address),
            database: () => indexedDB.open("marker"),
            cache: () => caches.open("marker"),
        };
        const allowed = [];
        for (const [name, attempt] of Object.entries(attempts)) {
            try { await attempt(); allowed.push(name); } catch {}
        }
        return [origin, allowed];
    }"""
    run(practice, "(")  # The worker must be idle.
    assert practice.workers[-1].evaluate(attempts, f"{site.url}marker") == ["null", []]
    assert "/marker" not in site.asked and practice.evaluate("localStorage.marker") is None


@exhaustive
def test_a_bundled_site_in_korean_needs_no_other_host(reader, local_copy, tmp_path, restored_language):
    nbformat.write(notebook_of("1"), tmp_path / "01-small.ipynb")
    gridlib.set_language("ko")
    words = ["export", str(tmp_path / "site"), "--lessons", str(tmp_path), "--language", "ko"]
    assert main([*words, "--bundle-python"]) == main(words) == 0  # A second export keeps the bundle.
    with serving(tmp_path / "site") as server:
        reader.goto(f"{server.url}practice.html#{urlencode({'problem': 'banner', 'source': WRONG})}")
        reader.locator(".run").click()
        expect(reader.locator(".results")).to_contain_text(
            gridlib.check("banner", Script(WRONG)).message[:12]
        )
        assert sum((tmp_path / "site" / path[1:]).stat().st_size for path in server.asked) < 20e6
    assert not reader.asked_of_cdn


@pytest.fixture
def firefox(local_copy, tmp_path):
    """A Firefox in which every name leads to this machine, and port 443 to a local copy of the CDN."""
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver and shutil.which("openssl")):
        pytest.skip("put firefox, geckodriver and openssl on the PATH")
    certificate = [
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=local",
        "-keyout",
        "key",
        "-out",
        "cert",
    ]
    subprocess.run(["openssl", "req", *certificate], cwd=tmp_path, check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(tmp_path / "cert", tmp_path / "key")
    shutil.copytree(local_copy, tmp_path / "cdn" / pyodide.CDN.split("/", 3)[3])
    with serving(tmp_path / "cdn", tls) as copy:
        options = webdriver.FirefoxOptions()
        options.binary_location, options.accept_insecure_certs = program, True
        options.add_argument("-headless")
        options.set_preference("network.proxy.type", 0)
        options.set_preference("network.dns.forceResolve", "127.0.0.1")
        options.set_preference("network.socket.forcePort", f"443={copy.server_port};80={copy.server_port}")
        with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
            yield firefox


@exhaustive
def test_firefox_checks_replays_and_stops(firefox, site):
    def shown(selector, words=""):
        script = """const [selector, words] = arguments;
            return [...document.querySelectorAll(selector)].find((one) => one.innerText.includes(words))"""
        return WebDriverWait(firefox, PATIENCE, 0.1).until(
            lambda _: firefox.execute_script(script, selector, words)
        )

    def start(source):
        shown(".cm-content").click()
        shown(".cm-content").send_keys(Keys.CONTROL, "a")
        firefox.execute_script("document.execCommand('insertText', false, arguments[0])", source)
        shown(".run").click()

    firefox.get(f"{site.url}practice.html#problem=banner")
    start(WRONG)
    assert "four-directions" in shown(REPORT).text
    shown(".gridlib-repair", "A change to line")
    shown(".gridlib-button button").click()
    assert "range(4)" in shown(".gridlib-suspect").text
    frame = firefox.find_element(By.TAG_NAME, "iframe")
    start("while True: pass")
    shown(".controls button", "Stop").click()
    start(RIGHT)
    shown(".results", "Accepted")
    assert firefox.find_element(By.TAG_NAME, "iframe") == frame
    start("sum(range(10**15))")
    shown(".results", "No answer")
