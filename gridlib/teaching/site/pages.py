"""Every file of the site, made in memory."""

from collections.abc import Iterable
from pathlib import Path

from gridlib.teaching.site.lesson import Lesson
from gridlib.teaching.site.outputs import TEMPLATES, Assets
from gridlib.teaching.site.workbench import practice
from gridlib.teaching.site.workbench.files import make_workbench
from gridlib.views import modules
from gridlib.views.templates import render

STATIC = Path(__file__).with_name("static")
Files = dict[str, bytes]


def page_names(name: str) -> tuple[str, str]:
    """Where the page and the slides of the lesson of this name go."""
    return f"{name}.html", f"{name}.slides.html"


def site_files(lessons: Iterable[Lesson], worksheets: Files, *, bundle_python: bool = False) -> Files:
    """The whole site, with the lessons in the order of their names."""
    lessons = sorted(lessons, key=lambda lesson: lesson.name)
    shared = Assets()
    sheets = [*STATIC.glob("*.css"), modules.STATIC / "lab/show.css"]
    static = {path.name: shared.add(path.read_bytes(), ".css") for path in sheets}
    static["deck.js"] = shared.add(modules.link(STATIC / "deck.js").encode(), ".js")
    workbench = make_workbench(bundle_python=bundle_python)

    def filled(template: str, **values: object) -> bytes:
        path, values = TEMPLATES / template, values | {"workbench": workbench, "root": ""}
        return render(path, static=static, lessons=lessons, worksheets=worksheets, **values).encode()

    files = shared | worksheets | workbench.files
    files[practice.PAGE] = filled(f"{practice.PAGE}.j2", topics=practice.topics())
    for lesson in lessons:
        page, slides = page_names(lesson.name)
        files |= lesson.assets
        files[page] = filled("lesson.html.j2", lesson=lesson)
        files[slides] = filled("slides.html.j2", lesson=lesson)
    return files | {"index.html": filled("index.html.j2")}
