"""The practice page in Chromium, on a local server: what it downloads, and how long a report takes.

Python comes from the CDN's address, which leads to a local copy, or from the site's own folder. Nothing is
compressed on the way. The copy has NumPy from PyPI, which is 2.5 MB larger than the build on the CDN.

Each visit has an empty cache. A time runs from the press of Run until the report is on the page, and is the
median of three visits. Each later program is run at once, while the search for the last one's line goes on.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import duration, once, progress, require, table
from gridlib.teaching.site.folder import write_site
from gridlib.teaching.site.pages import site_files
from gridlib.teaching.site.workbench import pyodide
from tests.browser.conftest import chromium
from tests.browser.test_workbench import PROGRAMS, copy_in, serving, tab, write

VISITS = 3
# The page's content security policy forbids the `eval` that `wait_for_function` uses.
REPORTED = """async () => {
    while (!document.querySelector(".results [role=status]")) await new Promise((go) => setTimeout(go, 20));
}"""


def cases() -> Iterator[tuple[str, str, str, str, str]]:
    """A title, a problem, a program, words that its report must have, and the target."""
    for number, problem in enumerate(["banner", "iceberg", "walls", "cheese", "banner"]):
        program = next(iter(PROGRAMS[problem].values()))
        slip = next(one for one in program["slips"] if "verdict" not in one and "cells" in one)
        source = program["source"]
        for old, new in slip["changes"]:
            source = source.replace(old, new)
        title = "a later wrong answer" if number else "the first report, with loading Python"
        yield f"{title}: {problem}, {slip['name']}", problem, source, "Wrong", "3 s" if number else "10 s"
    yield "an endless loop", "banner", "while True: pass", "No answer", ""
    yield "a right program: banner", "banner", program["source"], "Accepted", ""


def tables() -> Iterator[str]:
    with chromium() as browser:
        by_default, bundled = (measured(browser, bundle_python) for bundle_python in (False, True))
    rows = [[title, figure, bundled[title, target], target] for (title, target), figure in by_default.items()]
    yield table(["In the browser", "From the CDN's address", "With --bundle-python", "Target"], rows)


def measured(browser, bundle_python: bool) -> dict[tuple[str, str], str]:
    """Each figure, by its title and its target."""
    times, sizes, copy = defaultdict(list), [], pyodide.fetch()
    with TemporaryDirectory() as folder:
        write_site(Path(folder), site_files([], {}, bundle_python=bundle_python))
        for _ in progress(range(VISITS), "visits"):
            with serving(folder) as server, tab(browser, copy_in(copy, from_cdn := [])) as page:
                page.goto(f"{server.url}practice.html")
                report = page.locator(".results [role=status]").first
                for title, problem, source, words, target in cases():
                    page.select_option("#problem", problem)
                    page.locator(f"[data-problem={problem}]").wait_for()
                    write(page.locator("#source"), source)
                    times[title, target].append(once(partial(reported, page)))
                    require(words in report.inner_text(), title)
                    files = [*from_cdn, *(Path(folder, path[1:]) for path in server.asked)]
                    sizes.append(sum(path.stat().st_size for path in files))
    download = {("to download for the first report, with the page", "20 MB"): f"{sizes[0] / 1e6:.2f} MB"}
    return download | {case: duration(median(seconds)) for case, seconds in times.items()}


def reported(page) -> None:
    page.locator(".run").click()
    page.evaluate(REPORTED)
