"""A site has an edition for each language. One is at the top, and each other in a folder such as ko/."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from babel import Locale
from nbformat import NotebookNode

from gridlib.course.shipped import shipped_lessons
from gridlib.language import _, current_language, speaking
from gridlib.language.catalogue import languages
from gridlib.language.sections import RENAMED_LESSONS
from gridlib.teaching.site.folder import ExportError
from gridlib.teaching.site.lesson import Lesson, convert
from gridlib.teaching.site.pages import OWN_PAGES, Files, Twin, page_names, site_files
from gridlib.teaching.site.published import (
    follow_renaming,
    published_editions,
    published_lessons,
    without_edited,
)

Notebooks = Mapping[Path, NotebookNode]
_CHOICE = re.compile(r'^gridlib\.set_language\("(\w+)"\)', re.MULTILINE)


@dataclass
class Edition:
    """What an export is to do with the lessons of one language."""

    language: str
    place: str
    """What the names of its files start with: nothing, or a folder and a slash."""
    has_moved: bool
    notebooks: Notebooks
    kept: list[Lesson]
    removed: list[Lesson]
    renamed: dict[str, str]

    @property
    def names(self) -> list[str]:
        return [*(path.stem for path in self.notebooks), *(lesson.name for lesson in self.kept)]

    @property
    def pages(self) -> list[str]:
        return [*OWN_PAGES, *(page for name in self.names for page in page_names(name))]

    def spoken(self) -> AbstractContextManager[None]:
        """A block in this edition's language. A catalogue of the user's own stands in for English."""
        is_own = self.language == "en" and current_language() not in languages()
        return nullcontext() if is_own else speaking(self.language)

    def new_pages(self) -> list[str]:
        """The pages that must be written, by their names from the top of the site."""
        pages = [*OWN_PAGES, *(page for path in self.notebooks for page in page_names(path.stem))]
        return [self.place + page for page in pages]


def plan_editions(notebooks: Notebooks, folder: Path, *, top: str | None, prune: bool) -> list[Edition]:
    """The editions that the site will have or lose, with the one at the top first.

    Args:
        notebooks: The lessons to export, in any languages.
        folder: The site, which may hold lessons already.
        top: The language at the top. Without one the site keeps its own, and a new site takes the reader's.
        prune: Whether the lessons that are not among the notebooks are to go.

    Raises:
        ExportError: If no lesson is in the language that was asked for, or two pages would have one name.
    """
    places = published_editions(folder)
    wishes = [code for code in (top, *places, current_language(), *languages()) if code in languages()]
    spoken = {path: _language_of(path, notebook) or wishes[0] for path, notebook in notebooks.items()}
    staying = {*spoken.values(), *(() if prune else places)}
    if top and top not in staying:
        raise ExportError(_("none of these lessons is in the language {code}").format(code=top))
    top = next(code for code in wishes if code in staying)
    editions = []
    for language in dict.fromkeys([top, *spoken.values(), *places]):
        own = {path: notebooks[path] for path in notebooks if spoken[path] == language}
        fresh = [path.stem for path in own]
        published = published_lessons(folder, places[language]) if language in places else []
        others = [lesson for lesson in published if lesson.name not in fresh]
        renamed = {old.name: new for old in others if (new := RENAMED_LESSONS.get(old.name)) in fresh}
        others = [lesson for lesson in others if lesson.name not in renamed]
        follow_renaming(others, renamed)
        kept, removed = ([], others) if prune else (others, [])
        place = "" if language == top else f"{language}/"
        editions.append(Edition(language, place, places.get(language) != place, own, kept, removed, renamed))
        _refuse_clash(editions[-1].pages)
    return editions


def edition_files(
    editions: Sequence[Edition], worksheets: Mapping[str, Files], folder: Path, *, bundle_python: bool
) -> Files:
    """Every file of the site, once the notebooks have been run. `worksheets` has those of each language."""
    files: Files = {}
    for edition in editions:
        with edition.spoken():
            fresh = [convert(one, path, names=edition.names) for path, one in edition.notebooks.items()]
            made = site_files(
                [*fresh, *edition.kept],
                worksheets[edition.language],
                bundle_python=bundle_python,
                place=edition.place,
                twins=list(_twins(edition, editions)),
            )
        files |= made if edition.has_moved else without_edited(made, folder, edition.kept, edition.place)
    return files


def _language_of(path: Path, notebook: NotebookNode) -> str | None:
    """A notebook says so itself, or its folder does. One that is neither the course's nor in it has none."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    folder = path.resolve().parent.name
    is_english = folder == "notebooks" or path.name in [lesson.name for lesson in shipped_lessons()]
    signs = [*_CHOICE.findall(code), folder, "en" * is_english]
    return next((sign for sign in signs if sign in languages()), None)


def _twins(edition: Edition, editions: Sequence[Edition]) -> Iterator[Twin]:
    for other in editions:
        if other is not edition:
            name = Locale(other.language).get_display_name() or other.language
            yield Twin(other.language, name, other.place, other.pages)


def _refuse_clash(pages: list[str]) -> None:
    # Windows and macOS take Index.html for index.html.
    pages = [page.casefold() for page in pages]
    if clash := next((page for page in pages if pages.count(page) > 1), None):
        message = _("two pages would be called {name}; rename the notebook of that name")
        raise ExportError(message.format(name=clash))
