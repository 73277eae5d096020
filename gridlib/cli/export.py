"""`gridlib export`: write the lessons as a site, slides and worksheets."""

import argparse
import re
from contextlib import nullcontext
from pathlib import Path

from gridlib.course.shipped import course_folder
from gridlib.course.worksheets import worksheet_files
from gridlib.language import _, speaking
from gridlib.language.catalogue import languages
from gridlib.teaching.lessons import LessonError, read_notebook, run_notebook
from gridlib.teaching.site.editions import Edition, edition_files, plan_editions
from gridlib.teaching.site.folder import ExportError, check_free, check_no_keys_stay, write_site
from gridlib.teaching.site.pages import Files
from gridlib.teaching.site.plan import read_plan
from gridlib.teaching.site.published import published_seeds
from gridlib.teaching.site.workbench import pyodide
from gridlib.teaching.site.workbench.files import is_bundled

# `gridlib lab` puts these beside a lesson that was edited.
NEWER_VERSION = re.compile(r".*\.new(-\d+)?")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("where to write the site"))
    lessons = _("your working copy, a folder of notebooks or one notebook (default: the lessons as shipped)")
    parser.add_argument("--lessons", type=Path, metavar="PATH", help=lessons)
    language = _("the language at the top of the site; another goes in a subfolder (default: as it is now)")
    parser.add_argument("--language", choices=languages(), help=language)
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
    with speaking(arguments.language) if arguments.language else nullcontext():
        _export(arguments)
    return 0


def _export(arguments: argparse.Namespace) -> None:
    folder, source = arguments.folder.expanduser(), (arguments.lessons or course_folder()).expanduser()
    notebooks = {path: read_notebook(path) for path in _find_lessons(source)}
    for path, notebook in notebooks.items():
        read_plan(notebook.metadata.get("gridlib"), name=path.name)  # Refuse a wrong one before the long run.
    planned = plan_editions(notebooks, folder, top=arguments.language, prune=arguments.prune)
    editions = [edition for edition in planned if edition.names]
    seeds = published_seeds(folder)
    worksheets = {edition.language: _worksheets(arguments, seeds, edition) for edition in editions}

    sheet_names = [edition.place + name for edition in editions for name in worksheets[edition.language]]
    check_free(folder, [*(page for edition in editions for page in edition.new_pages()), *sheet_names])
    check_no_keys_stay(folder, sheet_names)
    bundle_python = is_bundled(folder) if arguments.bundle_python is None else arguments.bundle_python
    if bundle_python:
        print(_("Fetching Python for the browser, unless this computer has it already"), flush=True)
        pyodide.fetch()
    for edition in editions:
        _run_lessons(edition)
    write_site(folder, edition_files(editions, worksheets, folder, bundle_python=bundle_python))

    for edition in planned:
        _tell_of_other_lessons(edition, source)
    print(_("Open {path}").format(path=folder / "index.html"))
    print(
        _("To run code in its pages, publish the folder, or serve it from there with: python -m http.server")
    )
    if arguments.keys:
        print(_("The worksheets' keys are in worksheets/keys, for anyone to read."))
    else:
        print(_("The worksheets' keys are left out; --keys adds them."))


def _tell_of_other_lessons(edition: Edition, source: Path) -> None:
    for old, new in sorted(edition.renamed.items()):
        print(_("{old} has a new number, and is now {new}.").format(old=edition.place + old, new=new))
    for name in sorted(edition.place + lesson.name for lesson in edition.removed):
        message = _("{name} is no longer in the index, since {path} has no such lesson.")
        print(message.format(name=name, path=source))
    if edition.kept and source.is_dir():
        names = sorted(edition.place + lesson.name for lesson in edition.kept)
        message = _("These lessons are not in {path}, and stay on the site. --prune removes them: {names}")
        print(message.format(path=source, names=", ".join(names)))


def _find_lessons(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    folder = place / "notebooks" if (place / "notebooks").is_dir() else place
    found = [path for name in (".", *languages()) for path in (folder / name).glob("[!.]*.ipynb")]
    paths = sorted(path for path in found if not NEWER_VERSION.fullmatch(path.stem))
    if not paths:
        message = _("--lessons takes a notebook or a folder that has some, and {path} is neither")
        raise ExportError(message.format(path=place))
    return paths


def _worksheets(arguments: argparse.Namespace, present_seeds: list[int], edition: Edition) -> Files:
    """A class may hold printed copies of the present sheets, so those stay unless others are asked for."""
    seeds = present_seeds or [1]
    seed = seeds[0] if arguments.seed is None else arguments.seed
    variants = len(seeds) if arguments.variants is None else arguments.variants
    with edition.spoken():
        sheets = worksheet_files(seed=seed, variants=variants, keys=arguments.keys)
    return {f"worksheets/{name}": content for name, content in sheets.items()}


def _run_lessons(edition: Edition) -> None:
    for number, (path, notebook) in enumerate(edition.notebooks.items(), start=1):
        if number == 1:
            print(_("Running the lessons in {folder}").format(folder=path.parent), flush=True)
        print(f"{number}/{len(edition.notebooks)} {path.name}", flush=True)
        try:
            with edition.spoken():
                run_notebook(notebook, path, for_site=True)
        except LessonError as error:
            message = _("nothing was written, because a lesson failed. {cause}")
            raise ExportError(message.format(cause=error)) from None
