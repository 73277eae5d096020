"""`gridlib translate`: write what has yet to be translated as a draft, and read the draft back."""

import argparse
import sys
from pathlib import Path

from gridlib.course.writing import write_whole
from gridlib.language import _
from gridlib.language.catalogue import languages
from gridlib.teaching.lessons import LessonError
from gridlib.teaching.translation import manual
from gridlib.teaching.translation.drafts import read_draft, write_draft
from gridlib.teaching.translation.translations import Translation

MESSAGES, MANUAL = "messages", "manual"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", choices=languages()[1:])
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=_("messages, manual, or the number of a lesson in ./notebooks; default: all of them"),
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", type=Path, metavar="DRAFT", help=_("write a draft to fill in"))
    action.add_argument("--read", type=Path, metavar="DRAFT", help=_("check a draft, and store it"))
    parser.add_argument("--all", action="store_true", help=_("also write what is translated, to revise it"))


def run(arguments: argparse.Namespace) -> int:
    lessons = sorted(Path("notebooks").glob("*.ipynb"))
    parts = arguments.parts or [MESSAGES, MANUAL, *(lesson.stem for lesson in lessons)]
    translations = [_translation(part, arguments.language, lessons) for part in parts]
    refused = []
    if arguments.read:
        try:
            refused = read_draft(arguments.read.read_text("utf-8-sig"), translations)
        except UnicodeDecodeError:
            raise LessonError(_("{path} must be saved as UTF-8").format(path=arguments.read)) from None
    elif arguments.write:
        entries = [
            entry
            for one in translations
            for entry in write_draft(one, one.passages if arguments.all else one.missing())
        ]
        with arguments.write.open("x", encoding="utf-8") as draft:  # An existing draft may hold work.
            draft.writelines(f"{entry}\n" for entry in entries)
    if MANUAL in parts and not arguments.write:
        _write_manual(translations[parts.index(MANUAL)])
    for line in refused:
        print(line, file=sys.stderr)
    for part, one in zip(parts, translations, strict=True):
        message = _("{name}: {missing} of {all} left to translate")
        print(message.format(name=part, missing=len(one.missing()), all=len(one.passages)))
    return int(bool(refused))


def _write_manual(translation: Translation) -> None:
    for page in manual.PAGES if translation.texts else ():
        text = manual.make_page(Path(), page, translation.language, translation.translate)
        write_whole(manual.twin_page(page, translation.language), text.encode())


def _translation(part: str, language: str, lessons: list[Path]) -> Translation:
    if part == MESSAGES:
        return Translation.of_messages(language)
    if part == MANUAL:
        return Translation.of_manual(Path(), language)
    for lesson in lessons:
        if Path(part).stem in (lesson.stem, lesson.stem.partition("-")[0]):
            return Translation.of_twin(lesson.parent / language / lesson.name)
    raise LessonError(_("there is no lesson {name} in ./notebooks").format(name=part))
