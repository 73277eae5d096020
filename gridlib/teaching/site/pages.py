"""Every file of the site, made in memory."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridlib.teaching.site.lesson import Lesson
from gridlib.teaching.site.outputs import TEMPLATES, Assets
from gridlib.teaching.site.workbench import practice
from gridlib.teaching.site.workbench.files import make_workbench
from gridlib.views import modules
from gridlib.views.templates import render

STATIC = Path(__file__).with_name("static")
OWN_PAGES = ("index.html", practice.PAGE)
Files = dict[str, bytes]


class Twin(NamedTuple):
    """Another language's edition, to which the pages of the same names link."""

    language: str
    name: str
    place: str
    pages: Collection[str]


def page_names(name: str) -> tuple[str, str]:
    """Where the page and the slides of the lesson of this name go."""
    return f"{name}.html", f"{name}.slides.html"


def site_files(
    lessons: Iterable[Lesson],
    worksheets: Files,
    *,
    bundle_python: bool = False,
    place: str = "",
    twins: Sequence[Twin] = (),
) -> Files:
    """An edition in the present language, with the lessons in the order of their names.

    The name of each file starts with `place`, apart from the workbench's, which all editions share.
    """
    lessons = sorted(lessons, key=lambda lesson: lesson.name)
    shared = Assets()
    sheets = [*STATIC.glob("*.css"), modules.STATIC / "lab/show.css"]
    static = {path.name: shared.add(path.read_bytes(), ".css") for path in sheets}
    static["deck.js"] = shared.add(modules.link(STATIC / "deck.js").encode(), ".js")
    workbench = make_workbench(bundle_python=bundle_python)

    def filled(template: str, page: str, **values: object) -> bytes:
        values |= {"workbench": workbench, "root": "../" if place else "", "page": page, "twins": twins}
        return render(
            TEMPLATES / template, static=static, lessons=lessons, worksheets=worksheets, **values
        ).encode()

    files = shared | worksheets
    files[practice.PAGE] = filled(f"{practice.PAGE}.j2", practice.PAGE, topics=practice.topics())
    for lesson in lessons:
        page, slides = page_names(lesson.name)
        files |= lesson.assets
        files[page] = filled("lesson.html.j2", page, lesson=lesson)
        files[slides] = filled("slides.html.j2", slides, lesson=lesson)
    files["index.html"] = filled("index.html.j2", "index.html")
    return {place + name: content for name, content in files.items()} | workbench.files
