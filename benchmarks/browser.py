"""The practice page in Chromium, on a local server: what it downloads, and how long a report takes.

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
from tests.browser.conftest import chromium
from tests.browser.test_workbench import PROGRAMS, serving, tab, write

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
    times = defaultdict(list)
    with TemporaryDirectory() as folder, chromium() as browser:
        write_site(Path(folder), site_files([], {}, bundle_python=True))
        for _ in progress(range(VISITS), "visits"):
            with serving(folder) as server, tab(browser, lambda route: route.abort()) as page:
                page.goto(f"{server.url}practice.html")
                report = page.locator(".results [role=status]").first
                for title, problem, source, words, target in cases():
                    page.select_option("#problem", problem)
                    page.locator(f"[data-problem={problem}]").wait_for()
                    write(page.locator("#source"), source)
                    times[title, target].append(once(partial(reported, page)))
                    require(words in report.inner_text(), title)
                size = sum(Path(folder, path[1:]).stat().st_size for path in server.asked)
    rows = [[title, duration(median(seconds)), target] for (title, target), seconds in times.items()]
    download = ["to download, from a server that compresses nothing", f"{size / 1e6:.1f} MB", "20 MB"]
    yield table(["In the browser", "Measured", "Target"], [download, *rows])


def reported(page) -> None:
    page.locator(".run").click()
    page.evaluate(REPORTED)
