"""`gridlib export`: write the lessons as a site, slides and worksheets."""

import argparse
import re
from pathlib import Path

from nbformat import NotebookNode

from gridlib.course.shipped import course_folder
from gridlib.course.worksheets import worksheet_files
from gridlib.language import _
from gridlib.language.sections import RENAMED_LESSONS
from gridlib.teaching.lessons import LessonError, read_notebook, run_notebook
from gridlib.teaching.site.folder import ExportError, check_free, check_no_keys_stay, write_site
from gridlib.teaching.site.lesson import convert
from gridlib.teaching.site.pages import Files, page_names, site_files
from gridlib.teaching.site.plan import read_plan
from gridlib.teaching.site.published import (
    follow_renaming,
    published_lessons,
    published_seeds,
    without_edited,
)
from gridlib.teaching.site.workbench import practice, pyodide
from gridlib.teaching.site.workbench.files import is_bundled

OWN_PAGES = ("index.html", practice.PAGE)
# `gridlib lab` puts these beside a lesson that was edited.
NEWER_VERSION = re.compile(r".*\.new(-\d+)?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("where to write the site"))
    lessons = _("your working copy, a folder of notebooks or one notebook (default: the lessons as shipped)")
    parser.add_argument("--lessons", type=Path, metavar="PATH", help=lessons)
    parser.add_argument("--prune", action="store_true", help=_("take all other lessons off the site"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("the worksheets' first seed (default: 1)"))
    parser.add_argument("--variants", type=int, metavar="N", help=_("pages in each worksheet (default: 1)"))
    parser.add_argument("--keys", action="store_true", help=_("include the worksheets' keys"))
    parser.add_argument(
        "--bundle-python",
        action=argparse.BooleanOptionalAction,
        help=_("put Python in the site, for a class with no network (default: as the site has it now)"),
    )


def run(arguments: argparse.Namespace) -> int:
    folder, source = arguments.folder.expanduser(), (arguments.lessons or course_folder()).expanduser()
    notebooks = {path: read_notebook(path) for path in _find_lessons(source)}
    for path, notebook in notebooks.items():
        read_plan(notebook.metadata.get("gridlib"), name=path.name)  # Refuse a wrong one before the long run.
    fresh = [path.stem for path in notebooks]
    others = [lesson for lesson in published_lessons(folder) if lesson.name not in fresh]
    renamed = {old.name: new for old in others if (new := RENAMED_LESSONS.get(old.name)) in fresh}
    others = [lesson for lesson in others if lesson.name not in renamed]
    follow_renaming(others, renamed)
    kept, removed = ([], others) if arguments.prune else (others, [])
    names = [*fresh, *(lesson.name for lesson in kept)]
    worksheets = _worksheets(arguments, published_seeds(folder))

    _refuse_clash(names)
    check_free(folder, [*OWN_PAGES, *(page for name in fresh for page in page_names(name)), *worksheets])
    check_no_keys_stay(folder, worksheets)
    bundle_python = is_bundled(folder) if arguments.bundle_python is None else arguments.bundle_python
    if bundle_python:
        print(_("Fetching Python for the browser, unless this computer has it already"), flush=True)
        pyodide.fetch()
    _run_lessons(notebooks)
    lessons = [convert(notebook, path, names=names) for path, notebook in notebooks.items()]
    files = site_files([*lessons, *kept], worksheets, bundle_python=bundle_python)
    write_site(folder, without_edited(files, folder, kept))

    for old, new in sorted(renamed.items()):
        print(_("{old} has a new number, and is now {new}.").format(old=old, new=new))
    for name in sorted(lesson.name for lesson in removed):
        message = _("{name} is no longer in the index, since {path} has no such lesson.")
        print(message.format(name=name, path=source))
    if kept and source.is_dir():
        message = _("These lessons are not in {path}, and stay on the site. --prune removes them: {names}")
        print(message.format(path=source, names=", ".join(sorted(lesson.name for lesson in kept))))
    print(_("Open {path}").format(path=folder / "index.html"))
    print(
        _("To run code in its pages, publish the folder, or serve it from there with: python -m http.server")
    )
    if arguments.keys:
        print(_("The worksheets' keys are in worksheets/keys, for anyone to read."))
    else:
        print(_("The worksheets' keys are left out; --keys adds them."))
    return 0


def _find_lessons(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    folder = place / "notebooks" if (place / "notebooks").is_dir() else place
    paths = sorted(path for path in folder.glob("[!.]*.ipynb") if not NEWER_VERSION.fullmatch(path.stem))
    if not paths:
        message = _("--lessons takes a notebook or a folder that has some, and {path} is neither")
        raise ExportError(message.format(path=place))
    return paths


def _worksheets(arguments: argparse.Namespace, present_seeds: list[int]) -> Files:
    """A class may hold printed copies of the present sheets, so those stay unless others are asked for."""
    seeds = present_seeds or [1]
    seed = seeds[0] if arguments.seed is None else arguments.seed
    variants = len(seeds) if arguments.variants is None else arguments.variants
    sheets = worksheet_files(seed=seed, variants=variants, keys=arguments.keys)
    return {f"worksheets/{name}": content for name, content in sheets.items()}


def _refuse_clash(names: list[str]) -> None:
    # Windows and macOS take Index.html for index.html.
    pages = [*OWN_PAGES, *(page.casefold() for name in names for page in page_names(name))]
    if clash := next((page for page in pages if pages.count(page) > 1), None):
        message = _("two pages would be called {name}; rename the notebook of that name")
        raise ExportError(message.format(name=clash))


def _run_lessons(notebooks: dict[Path, NotebookNode]) -> None:
    print(_("Running the lessons in {folder}").format(folder=next(iter(notebooks)).parent), flush=True)
    for number, (path, notebook) in enumerate(notebooks.items(), start=1):
        print(f"{number}/{len(notebooks)} {path.name}", flush=True)
        try:
            run_notebook(notebook, path, for_site=True)
        except LessonError as error:
            message = _("nothing was written, because a lesson failed. {cause}")
            raise ExportError(message.format(cause=error)) from None
