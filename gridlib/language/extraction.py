"""Find the messages in Python, JavaScript and templates."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract

PACKAGE = Path(__file__).parents[1]
_METHODS = {".py": "python", ".js": "javascript", ".j2": "jinja2.ext:babel_extract"}
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
_OPTIONS = {"parse_template_string": True, "silent": "false"}


def source_files() -> list[Path]:
    """Every file of the library that can hold a message."""
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix in _METHODS)


def messages_in(path: Path) -> Iterator[tuple[int, str | tuple[str, ...], list[str]]]:
    """Each message of a file with its line and its comments for translators. A plural comes as a pair."""
    found = extract(_METHODS[path.suffix], BytesIO(path.read_bytes()), _KEYWORDS, ["Translators:"], _OPTIONS)
    for line, message, comments, _ in found:
        yield line, message, comments


@cache
def singulars_in(path: Path) -> list[str]:
    """The English singular of each message of a file."""
    return [message if isinstance(message, str) else message[0] for _, message, _ in messages_in(path)]


def template() -> Catalog:
    """All the library's messages, with no translations."""
    catalog = Catalog(project="gridlib", charset="utf-8")
    for path in source_files():
        for line, message, comments in messages_in(path):
            place = path.relative_to(PACKAGE.parent).as_posix(), line
            catalog.add(message, locations=[place], auto_comments=comments)
    return catalog
