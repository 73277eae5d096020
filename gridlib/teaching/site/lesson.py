"""Turn a notebook that has been run into the HTML of its cells, by way of nbconvert."""

import copy
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from gridlib.language import _
from gridlib.teaching.site.outputs import TEMPLATES, Assets, exercise_html, output_html
from gridlib.teaching.site.plan import Plan, read_plan, shipped_plan

IMAGES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
PREFERRED = ["text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg", "text/plain"]


@dataclass(frozen=True)
class Lesson:
    """A lesson's cells as HTML, with the files that they use."""

    name: str
    html: Tag
    assets: Assets
    own_plan: Plan | None

    @cached_property
    def plan(self) -> Plan:
        return self.own_plan or shipped_plan(self.name, self.title)

    @property
    def title(self) -> str:
        return self.html.h1.get_text() if self.html.h1 else self.name

    @property
    def cells(self) -> list[Tag]:
        return self.html.select("[data-slide]")

    @property
    def slides(self) -> list[list[Tag]]:
        """The cells of each slide. A notebook with no slide metadata is one long slide."""
        slides: list[list[Tag]] = []
        for cell in self.cells:
            if cell["data-slide"] in ("skip", "notes"):
                continue
            if cell["data-slide"] in ("slide", "subslide") or not slides:
                slides.append([])
            slides[-1].append(_unfolded(cell))
        return slides


def convert(notebook: NotebookNode, path: Path, *, names: Collection[str]) -> Lesson:
    """A notebook as a lesson of the site. A relative link can lead only to a lesson that is in `names`."""
    notebook, assets = copy.deepcopy(notebook), Assets()
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _outputs(cell, notebook, assets)
    exporter = HTMLExporter(
        config=Config(NbConvertBase=Config(display_data_priority=PREFERRED)),
        template_name="basic",
        template_file=str(TEMPLATES / "cells.html.j2"),
        exclude_anchor_links=True,
        # One stray tag must not swallow the cells that follow.
        filters={"balance": lambda html: BeautifulSoup(html, "html.parser").decode()},
    )
    words = {"unnamed_picture": _("A picture"), "unfold": _("Show the result")}
    text = exporter.from_notebook_node(notebook, words)[0]
    html = BeautifulSoup(text, "html.parser")
    for heading in html.select("h1, h2, h3, h4, h5, h6"):
        heading["id"] = heading.get_text().replace(" ", "-")  # as in Jupyter
    for scroller in html.select("pre, .markdown table"):
        scroller["tabindex"] = "0"
    for link in html.select("a[href]"):
        _redirect(link, names)
    # nbconvert's own embed_images would close each <details> early, and so give every answer away.
    for image in html.select(".markdown img[src]"):
        _bring_along(image, path.parent, assets)
    return Lesson(path.stem, html, assets, read_plan(notebook.metadata.get("gridlib"), name=path.name))


def _unfolded(cell: Tag) -> Tag:
    """A reader opens a folded output after the question above it. In a show, turning the slide does that."""
    cell = copy.copy(cell)
    for summary in cell.select("details.folded > summary"):
        summary.decompose()
    for folded in cell.select("details.folded"):
        folded.unwrap()
    return cell


def _outputs(cell: NotebookNode, notebook: NotebookNode, assets: Assets) -> list[NotebookNode]:
    if "exercise" in cell.metadata.get("tags", ()):
        return [_html_output(exercise_html())]
    return [
        _html_output(html) if (html := output_html(output, notebook, assets)) else output
        for output in cell.outputs
        if output.get("data") != {"text/plain": ""}  # the place of a progress line
    ]


def _html_output(html: str) -> NotebookNode:
    output: NotebookNode = new_output("display_data", {"text/html": html})
    return output


def _redirect(link: Tag, names: Collection[str]) -> None:
    address = urlsplit(str(link["href"]))
    if address.scheme or address.netloc or not address.path:
        return
    if unquote(address.path).removeprefix("./").removesuffix(".ipynb") in names:
        link["href"] = address._replace(path=address.path.removesuffix(".ipynb") + ".html").geturl()
    else:
        link.unwrap()


def _bring_along(image: Tag, folder: Path, assets: Assets) -> None:
    file = folder / unquote(str(image["src"]))
    if file.suffix.lower() in IMAGES and not urlsplit(str(image["src"])).scheme and file.is_file():
        image["src"] = assets.add(file.read_bytes(), file.suffix.lower())
