"""What a translation must keep of its English, and what Markdown or Python would misread in it."""

import re
from collections.abc import Iterator

from gridlib.language import _
from gridlib.language.catalogue import places
from gridlib.teaching.translation import korean
from gridlib.teaching.translation.passages import FIELD
from gridlib.teaching.translation.translations import Passage

_STYLE_CHECKS = {"ko": korean.slips}


def faults(passage: Passage, text: str, language: str) -> Iterator[str]:
    """A sentence about each fault in the translation of a passage."""
    english = passage.plural or passage.english
    if text == english:
        if passage.kind in ("prose", "message") and len(re.findall(r"\b[a-z]+ ", english)) > 5:
            yield _("it is still in English")
        return
    if passage.kind == "message":
        yield from _message_faults(passage, text)
    elif passage.kind == "string":
        if _fields(text) != _fields(english):
            yield _("it must have the same places in braces as the English")
        if text.count('"') > english.count('"'):
            yield _("a straight quotation mark would end the string; use ‘ and ’")
    elif passage.kind not in ("comment", "listing"):
        yield from _markdown_faults(english, text)
    if passage.kind not in ("prose", "message", "listing") and "\n" in text and "\n" not in english:
        yield _("it must be one line")
    if check := _STYLE_CHECKS.get(language):
        yield from check(text)


def _message_faults(passage: Passage, text: str) -> Iterator[str]:
    """A place that only one plural form has, such as the count, may be left out."""
    forms = [places(form) for form in (passage.english, passage.plural) if form]
    try:
        is_right = set.intersection(*forms) <= places(text) <= set.union(*forms)
    except ValueError:
        is_right = False
    percent = re.compile(r"%(?:\(\w+\))?[sr]")  # argparse's own kind of place
    if not is_right or sorted(percent.findall(text)) != sorted(percent.findall(passage.english)):
        yield _("it must have the same places in braces as the English")


def _fields(text: str) -> set[str]:
    """The code in each place. Its width may change, since other words need other room."""
    return {re.sub(r":[<>^]?\d*(?=[,.\w%]*$)", ":", code).rstrip(":") for code in FIELD.findall(text)}


def _markdown_faults(english: str, text: str) -> Iterator[str]:
    link = re.compile(r"\]\(([^)#]+)")
    if set(link.findall(text)) != set(link.findall(english)):
        yield _("it must have the same links as the English")
    plain = re.sub(r"`[^`]*`", "``", text)
    for found in re.finditer(r"(\*\*?)[^*\s][^*]*\1(\w?)", plain):
        if found[2] and not found[0][: -len(found[1]) - 1][-1].isalnum():
            message = _("{text}: Markdown shows these stars, since a sign is before them and a letter after")
            yield message.format(text=found[0])
    if re.search(r"(?<!\\)~", plain):
        yield _("Markdown strikes out the text between two ~ signs; use words or a dash")
