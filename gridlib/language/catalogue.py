"""One language's translations, read straight from its .po file so that nothing has to be built.

The errors here are in English, because they arise while there is no catalogue to translate them.
"""

from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

FOLDER = Path(__file__).with_name("catalogues")


class Catalogue(GNUTranslations):
    """A compiled catalogue, with what a browser needs to use it too."""

    _catalog: dict[str | tuple[str, int], str]

    def __init__(self, content: bytes) -> None:
        super().__init__(BytesIO(content))
        self.language = self.info().get("language", "und").replace("_", "-")
        self.plural_rule = self.info().get("plural-forms", "plural=n != 1").partition("plural=")[2].strip(";")
        """An expression in `n` that gives the index of a plural form, in C and so in JavaScript too."""
        self.forms: dict[str, list[str]] = {}
        """The translations of each message, under its English singular."""
        for key, text in self._catalog.items():
            self.forms.setdefault(key if isinstance(key, str) else key[0], []).append(text)


def languages() -> list[str]:
    """The codes of the languages that gridlib speaks."""
    return ["en", *sorted({path.stem for path in FOLDER.glob("*.[pm]o")})]


@cache
def load(choice: str) -> Catalogue:
    """The catalogue with this language code, or in this .po file. Raises ValueError."""
    return Catalogue(compiled(choice))


def compiled(choice: str) -> bytes:
    """A catalogue in gettext's .mo format. Saved as FOLDER/CODE.mo, it serves a Python that has no Babel.

    A message that is fuzzy or not fully translated is left out, and so stays in English. Raises ValueError.
    """
    if not choice.endswith(".po") and choice not in languages():
        raise ValueError(f"the language must be a .po file or one of {languages()}, got {choice!r}")
    path = Path(choice) if choice.endswith(".po") else FOLDER / f"{choice}.po"
    if not choice.endswith(".po") and not path.exists():
        return path.with_suffix(".mo").read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        with path.open("rb") as file:
            source = read_po(file, abort_invalid=True)
        for message in list(source)[1:]:  # The first is the header.
            english, translated = forms(message.id), forms(message.string or "")
            if message.fuzzy or not all(translated):
                source.delete(message.id, message.context)
            elif unknown := places(*translated) - places(*english):
                raise ValueError(
                    f"the translation of {english[0]!r} has the unknown place {{{min(unknown)}}}"
                )
        write_mo(content := BytesIO(), source)
        Catalogue(content.getvalue())  # This refuses a plural rule that is more than arithmetic.
    except (OSError, ValueError, PoFileError) as error:
        raise ValueError(f"{path} cannot be used: {error}") from None
    return content.getvalue()


def places(*texts: str) -> set[str]:
    """The names between braces in these messages."""
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def forms(text: str | Iterable[str]) -> list[str]:
    """Babel keeps a message as one text, or as one for each plural form."""
    return [text] if isinstance(text, str) else list(text)
