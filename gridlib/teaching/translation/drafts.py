"""A draft is plain text in which to write translations, with no quoting or escaping.

@@ 3fa9c1d prose
en> The English, on lines that are ignored when the draft is read, and so may be left out.
The translation, on as many lines as it needs, or = to keep the English.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from gridlib.language import _
from gridlib.teaching.translation.proofreading import faults
from gridlib.teaching.translation.translations import Passage, Translation


def write_draft(translation: Translation, passages: Sequence[Passage]) -> Iterator[str]:
    """An entry for each passage. One that has changed also shows its old English and translation."""
    outdated = {tuple(english.split()): english for english in translation.outdated()}
    for passage in passages:
        label = ", ".join(passage.notes) or passage.kind
        lines = [
            f"@@ {translation.id_of(passage)} {label}",
            *_quoted("en", passage.plural or passage.english),
        ]
        if passage.english in translation.texts:
            lines.append(translation.texts[passage.english])
        else:
            for words in get_close_matches(tuple(passage.english.split()), outdated, n=1, cutoff=0.5):
                old = outdated[tuple(words)]
                lines += [*_quoted("was", old), *_quoted("was", translation.texts[old])]
        yield "\n".join(lines)


def read_draft(draft: str, translations: Sequence[Translation]) -> list[str]:
    """Save the draft's sound entries, and return a line about each fault in the others."""
    parts = re.split(r"(?m)^@@ (\w+).*\n?", re.sub(r"(?m)^(en|was)>.*\n?", "", draft))
    entries = {
        name: text.strip() for name, text in zip(parts[1::2], parts[2::2], strict=True) if text.strip()
    }
    refused = []
    for translation in translations:
        before = dict(translation.texts)
        for passage in translation.passages:
            if text := entries.pop(name := translation.id_of(passage), ""):
                english = passage.plural or passage.english
                text = english if text == "=" else english.replace(english.strip(), text)  # with its spaces
                if found := list(faults(passage, text, translation.language)):
                    refused += [f"@@ {name}: {fault}" for fault in found]
                else:
                    translation.texts[passage.english] = text
        if translation.texts != before:
            translation.save()
    unknown = _("no passage has this id; its English may have changed")
    return refused + [f"@@ {name}: {unknown}" for name in entries]


def _quoted(mark: str, text: str) -> list[str]:
    return [f"{mark}> {line}".rstrip() for line in text.split("\n")]
