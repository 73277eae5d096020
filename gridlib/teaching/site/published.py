"""What a site already holds, for an export that updates some lessons and keeps the others.

Their notebooks may be elsewhere or edited since, so each is taken from its own page. The index and the links
between the lessons can then be made afresh.
"""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from gridlib.language.catalogue import languages
from gridlib.teaching.site.folder import own_files
from gridlib.teaching.site.lesson import Lesson
from gridlib.teaching.site.outputs import Assets
from gridlib.teaching.site.pages import Files, page_names
from gridlib.teaching.site.plan import Plan, read_plan

_ASSET = re.compile(r'(?:src|href)="(assets/[0-9a-f]+\.\w+)"')
_WORKBENCH_FILE = re.compile(r'"(?:\.\./)?(python/[^"]+)"')


def published_editions(folder: Path) -> dict[str, str]:
    """The place of each language's edition, starting with the one at the top."""
    places, own = {}, own_files(folder)
    if slides := min(folder.glob("*.slides.html"), default=None):
        said = [code for code in languages() if f'<html lang="{code}"' in _text(slides)]
        places[said[0] if said else "en"] = ""
    for code in languages():
        if any(name.startswith(f"{code}/") for name in own):
            places.setdefault(code, f"{code}/")
    return places


def published_lessons(folder: Path, place: str) -> list[Lesson]:
    """The lessons that earlier exports put in an edition, also those whose page was edited since."""
    own, lessons = own_files(folder), []
    for path in (folder / place).glob("*.html"):
        if place + path.name not in own and not path.with_name(page_names(path.stem)[1]).exists():
            continue
        text = _text(path)
        if main := BeautifulSoup(text, "html.parser").select_one("body.lesson main"):
            # The first file that a page names is the site's own style sheet.
            assets = _read_assets(folder / place, _ASSET.findall(text)[1:])
            lessons.append(Lesson(path.stem, main, assets, _plan(main)))
    return lessons


def follow_renaming(lessons: list[Lesson], renamed: dict[str, str]) -> None:
    """Point the lessons' links at the new names of the lessons that have been renamed."""
    for lesson in lessons:
        for link in lesson.html.select("a[href]"):
            page, mark, place = str(link["href"]).partition("#")
            if new := renamed.get(page.removesuffix(".html")):
                link["href"] = f"{page_names(new)[0]}{mark}{place}"


def published_seeds(folder: Path) -> list[int]:
    """The seed of each page of the site's worksheets."""
    for path in sorted(folder.glob("worksheets/*.html")):
        headings = BeautifulSoup(_text(path), "html.parser").select("article > header > b")
        if seeds := [int(seed) for heading in headings for seed in re.findall(r"-?\d+", heading.text)]:
            return seeds
    return []


def without_edited(files: Files, folder: Path, kept: list[Lesson], place: str) -> Files:
    """The files to write, so that an edited file of a kept lesson stays as it is and has all that it uses."""
    own = own_files(folder)
    names = {place + name for lesson in kept for name in (*page_names(lesson.name), *lesson.assets)}
    edited = {name for name in names if name not in own and (folder / name).is_file()}
    text = "".join(_text(folder / name) for name in edited)
    named = (*(place + name for name in _ASSET.findall(text)), *_WORKBENCH_FILE.findall(text))
    used = [name for name in own if name.startswith(named)]  # The suites are named by their folder.
    return {name: files[name] for name in files if name not in edited} | _read_assets(folder, used)


def _plan(main: Tag) -> Plan | None:
    try:
        return read_plan(json.loads(str(main.get("data-plan"))), name="")
    except ValueError:  # The page has no plan, or an edit has spoilt it.
        return None


def _read_assets(folder: Path, names: list[str]) -> Assets:
    return Assets({name: (folder / name).read_bytes() for name in names if (folder / name).is_file()})


def _text(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")
