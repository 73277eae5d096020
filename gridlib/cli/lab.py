"""`gridlib lab`: put a working copy of the course in a folder and open JupyterLab."""

import argparse
import os
import sys
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from gridlib.course.progress import last_notebook
from gridlib.course.shipped import course_folder, lesson_folder, shipped_lessons
from gridlib.course.working_copy import Change, former_path, update_copy
from gridlib.course.writing import write_whole
from gridlib.language import _, choice, current_catalogue, speaking
from gridlib.language.catalogue import languages
from gridlib.views.printable import printable

SETTINGS = Path(__file__).with_name("jupyter")


class SetupError(ValueError):
    """The installed packages cannot show the lessons in JupyterLab."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default="gridlib-course",
        metavar="DIR",
        help=_("default: gridlib-course"),
    )
    parser.add_argument(
        "--language", choices=languages(), help=_("default: the copy's last language, or the system's")
    )
    parser.add_argument("--copy-only", action="store_true", help=_("do not open JupyterLab"))
    parser.add_argument("--no-browser", action="store_true", help=_("only print JupyterLab's address"))
    parser.add_argument("--port", type=port, help=_("the port for JupyterLab to listen on"))
    parser.add_argument(
        "--allow-root", action="store_true", help=_("let JupyterLab run as root, as in a container")
    )


def port(text: str) -> int:
    """argparse puts this function's name in its error."""
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder.expanduser().resolve()
    language = choice.language_for(folder, arguments.language, languages())
    with speaking(language):
        last = _update(folder, language)
        if not arguments.language:
            _offer_system_language(language)
        if arguments.copy_only:
            return 0
        # Version 7 is allowed for Colab's sake, but JupyterLab does not draw its sliders and text boxes.
        if version("ipywidgets").startswith("7."):
            raise SetupError(_("JupyterLab needs ipywidgets 8; first run: pip install --upgrade ipywidgets"))
        if last:
            print(_("You left off in {name}").format(name=printable(last.name)), flush=True)
        print(_("Starting JupyterLab. Leave this window open; press Ctrl-C twice here to stop."), flush=True)
    first = folder / lesson_folder(language) / shipped_lessons()[0].name
    _open_jupyterlab(folder, last or first, arguments)
    return 0


def _update(folder: Path, language: str) -> Path | None:
    """Bring the copy up to date, and return the notebook in which the learner left off."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(_("{folder} is a file; name a folder for the course").format(folder=folder))
    last = last_notebook(folder, language)  # An update may refresh that lesson, so this comes first.
    for change in update_copy(course_folder(), folder, language):
        if change.kind != "added":
            print(_describe(change, folder), flush=True)
        if change.kind == "moved" and former_path(change.path) == last:
            last = change.path
    if choice.remembered(folder) != language:
        write_whole(folder / choice.RECORD, f"{language}\n".encode())
    print(_("Your copy of the course is in {folder}").format(folder=folder), flush=True)
    return last


def _offer_system_language(language: str) -> None:
    preferred = choice.system_languages()[0]
    if language == "en" and preferred in languages()[1:]:
        with speaking(preferred):
            message = _("The lessons are also in your language. To open them, add: --language {code}")
            print(message.format(code=preferred), flush=True)


def _describe(change: Change, folder: Path) -> str:
    name = change.path.relative_to(folder)
    other = change.other and change.other.relative_to(folder)
    if change.kind == "kept":
        message = _("Kept your {name}. The newer version is beside it: {other}")
    elif change.kind == "not moved":
        message = _("Kept your {name}. That lesson has a new number, and its newer version is {other}")
    elif change.kind == "moved" and other:
        message = _("Moved {former} to {name}. The copy that you had saved is now {other}")
    elif change.kind == "moved":
        message = _("Moved {former} to {name}.")
    elif other:
        message = _("Refreshed {name}. The copy that you had saved is now {other}")
    else:
        message = _("Refreshed {name}.")
    return message.format(name=name, other=other, former=former_path(name))


def _open_jupyterlab(folder: Path, notebook: Path, arguments: argparse.Namespace) -> None:
    """Serve the folder from this process, so that Ctrl-C and the exit status are JupyterLab's own."""
    # This Python has gridlib, so its kernel and tools must come before any others of the same name.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    # These are only defaults, so the learner's own settings still win.
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    from jupyterlab.labapp import LabApp

    # Unlike a file argument, this address also leads to the lesson when it is copied from the terminal.
    address = f"/lab/tree/{quote(os.fsencode(notebook.relative_to(folder).as_posix()))}"
    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={address}"]
    options += ["--no-browser"] if arguments.no_browser else []
    options += ["--allow-root"] if arguments.allow_root else []
    options += [] if arguments.port is None else [f"--port={arguments.port}"]
    # The server, its kernels and its terminals each take their language from the folder that they are in.
    if not os.environ.get(choice.VARIABLE, "").endswith(".po"):
        os.environ.pop(choice.VARIABLE, None)
    current_catalogue.cache_clear()
    with chdir(folder):
        LabApp.launch_instance(options)  # type: ignore[no-untyped-call]
