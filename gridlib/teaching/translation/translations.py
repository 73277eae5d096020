"""The translation of the library's messages, of one lesson or of the manual, kept in a .po file."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Self

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from gridlib.course.writing import write_whole
from gridlib.language import _, catalogue, extraction
from gridlib.teaching.lessons import LessonError, read_notebook
from gridlib.teaching.translation import manual, twins
from gridlib.teaching.translation.passages import Kind, Translate

FORM_BREAK = "\n||\n"
"""Parts the plural forms of a message, in a language that has several."""


class Passage(NamedTuple):
    """An English text that is translated as a whole."""

    english: str
    kind: Kind
    plural: str = ""
    notes: tuple[str, ...] = ()
    """Where a message is used, and its comments for translators."""


@dataclass
class Translation:
    path: Path
    language: str
    passages: list[Passage]
    """What the English has now, in order."""
    texts: dict[str, str]
    """Each translation under its English, which may since have changed."""

    @classmethod
    def of_messages(cls, language: str) -> Self:
        found = []
        for message in list(extraction.template())[1:]:
            english, *plural = catalogue.forms(message.id)
            files = dict.fromkeys(file.removeprefix("gridlib/") for file, line in message.locations)
            found.append(Passage(english, "message", "".join(plural), (*files, *message.auto_comments)))
        path = catalogue.FOLDER / f"{language}.po"
        return cls(path, language, found, read_texts(path))

    @classmethod
    def of_twin(cls, twin: Path) -> Self:
        language, lesson = twins.language_of(twin), read_notebook(twins.lesson_of(twin))
        return cls._of(
            twins.translation_of(twin), language, lambda note: twins.make_twin(lesson, language, note)
        )

    @classmethod
    def of_manual(cls, root: Path, language: str) -> Self:
        return cls._of(
            root / "docs" / f"{language}.po",
            language,
            lambda note: [manual.make_page(root, page, language, note) for page in manual.PAGES],
        )

    @classmethod
    def _of(cls, path: Path, language: str, make: Callable[[Translate], object]) -> Self:
        """The passages are those that `make` asks to have translated."""
        found: dict[str, Passage] = {}

        def note(kind: Kind, english: str) -> str:
            return found.setdefault(english, Passage(english, kind)).english

        make(note)
        return cls(path, language, list(found.values()), read_texts(path))

    def translate(self, kind: Kind, english: str) -> str:
        """A passage that is new or has changed stays in English, since its old translation may be false."""
        return self.texts.get(english, english)

    def missing(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.english not in self.texts]

    def outdated(self) -> list[str]:
        """The English texts that have a translation, and are no longer in use."""
        return sorted(self.texts.keys() - {passage.english for passage in self.passages})

    def id_of(self, passage: Passage) -> str:
        return hashlib.sha256(f"{self.path.name}:{passage.english}".encode()).hexdigest()[:7]

    def save(self) -> None:
        """Outdated translations are kept as long as they may help to translate what took their place."""
        catalog = Catalog(self.language, fuzzy=False)
        for english, _kind, plural, notes in self.passages:
            text = self.texts.get(english, "")
            message = catalog.add(
                (english, plural) if plural else english,
                tuple(text.split(FORM_BREAK)) if plural else text,
                auto_comments=notes,
            )
            message.flags.clear()  # Babel takes any % or brace for a format.
        for english in self.outdated() if self.missing() else ():
            catalog.add(english, self.texts[english]).flags.clear()
        write_po(body := BytesIO(), catalog, width=0, omit_header=True)
        # Babel's own header holds the time, and so would change with every save.
        header = (
            f'msgid ""\nmsgstr ""\n"Language: {self.language}\\n"\n'
            f'"Content-Type: text/plain; charset=utf-8\\n"\n"Plural-Forms: {catalog.plural_forms}\\n"\n\n'
        )
        write_whole(self.path, header.encode() + body.getvalue().rstrip() + b"\n")


def read_texts(path: Path) -> dict[str, str]:
    """The finished translations in a .po file, under their English. A file that is missing has none."""
    try:
        catalog = read_po(BytesIO(path.read_bytes() if path.exists() else b""), abort_invalid=True)
    except (ValueError, PoFileError) as error:
        raise LessonError(_("{path} cannot be read: {cause}").format(path=path, cause=error)) from None
    return {
        catalogue.forms(message.id)[0]: FORM_BREAK.join(texts)
        for message in list(catalog)[1:]
        if all(texts := catalogue.forms(message.string or "")) and not message.fuzzy
    }
