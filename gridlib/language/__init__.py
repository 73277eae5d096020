"""Messages in the reader's language. Each is a whole sentence, with named places for `str.format` to fill.

English needs no catalogue, so for English neither gettext nor Babel is loaded.
See docs/contributing/messages.md.
"""

import os
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from gridlib.language.choice import RECORD, VARIABLE, code_of, language_here

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from pathlib import Path

    from gridlib.language.catalogue import Catalogue


class LanguageError(ValueError):
    """There is no catalogue for a language, or it cannot be used."""


def _(message: str) -> str:
    """The message in the reader's language."""
    catalogue = current_catalogue()
    return catalogue.gettext(message) if catalogue and message else message  # "" would give the header.


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that suits the count, in the reader's language."""
    if catalogue := current_catalogue():
        return catalogue.ngettext(singular, plural, int(count))
    return singular if count == 1 else plural


def N_(message: str) -> str:
    """Mark a message that is defined now, and passed to `_` when it is shown."""
    return message


def set_language(language: str) -> None:
    """Choose the language of later messages and widgets, also in processes that this one starts.

    Args:
        language: A code such as "en" or "ko_KR", or the path of a .po file.

    Raises:
        LanguageError: If there is no such catalogue, or it has a fault. The language then stays as it was.

    Example:
        >>> set_language("en")
    """
    choice = os.path.abspath(language) if language.endswith(".po") else language  # noqa: PTH100
    _load(choice)
    os.environ[VARIABLE] = choice
    current_catalogue.cache_clear()


@contextmanager
def speaking(language: str) -> "Iterator[None]":
    """Choose a language for the length of a `with` block."""
    before = os.environ.get(VARIABLE, "")
    set_language(language)
    try:
        yield
    finally:
        os.environ[VARIABLE] = before
        current_catalogue.cache_clear()


def current_language() -> str:
    """The code of the reader's language as HTML writes it, such as "en"."""
    catalogue = current_catalogue()
    return catalogue.language if catalogue else "en"


def translations_in(paths: "Iterable[Path]") -> dict[str, list[str]]:
    """The translated forms of the messages in these files, and of no others, to be sent to a browser."""
    if not (catalogue := current_catalogue()):
        return {}
    from gridlib.language.extraction import singulars_in

    wanted = (singular for path in paths for singular in singulars_in(path))
    return {singular: catalogue.forms[singular] for singular in wanted if singular in catalogue.forms}


@cache
def current_catalogue() -> "Catalogue | None":
    """The catalogue that GRIDLIB_LANGUAGE or the working copy names, or None for English."""
    named = os.environ.get(VARIABLE)
    try:
        return _load(named or language_here())
    except LanguageError as error:  # A wrong name must not stop any work.
        import logging

        logging.getLogger("gridlib").warning(
            "gridlib: %s is ignored: %s", VARIABLE if named else RECORD, error
        )
        return None


def _load(choice: str) -> "Catalogue | None":
    if not choice.endswith(".po"):
        choice = code_of(choice)
    if choice in ("", "en"):
        return None
    from gridlib.language.catalogue import load

    try:
        return load(choice)
    except ValueError as error:
        raise LanguageError(str(error)) from None
