"""`gridlib tidy`: run lessons again in place and tidy them."""

import argparse
from pathlib import Path

from gridlib.language import _, ngettext
from gridlib.teaching.lessons import LessonError
from gridlib.teaching.tidying import tidy_file
from gridlib.teaching.translation.translations import Translation
from gridlib.teaching.translation.twins import translation_of, twins_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help=_("default: all in ./notebooks")
    )


def run(arguments: argparse.Namespace) -> int:
    paths = arguments.notebooks or sorted(Path("notebooks").glob("*.ipynb"))
    if not paths:
        raise LessonError(_("there are no lessons in ./notebooks; name the notebooks to tidy"))
    for path in dict.fromkeys(one for lesson in paths for one in (lesson, *twins_of(lesson))):
        message = _("{path}: updated") if tidy_file(path) else _("{path}: unchanged")
        print(message.format(path=path), flush=True)
        if translation_of(path).is_file() and (missing := len(Translation.of_twin(path).missing())):
            message = ngettext(
                "{path}: {count} passage is still in English; see gridlib translate --help",
                "{path}: {count} passages are still in English; see gridlib translate --help",
                missing,
            )
            print(message.format(path=path, count=missing), flush=True)
    return 0
