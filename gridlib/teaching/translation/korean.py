"""Find the slips in a Korean text that a rule can find. docs/contributing/korean.md gives the style."""

import re
from collections.abc import Iterator

from gridlib.language import _

_AFTER_CONSONANT = "은|이|을|과|과는|과의|으로[가-힣]*"
_AFTER_VOWEL = "는|가|를|와|와는|와의|로|로[는도만의서써]|로부터|나|라|라[는고면서]|면|였[가-힣]+"
_PARTICLE = (
    rf"""[`'"’”*)]*(?:</\w+>)?(?:(?P<consonant>{_AFTER_CONSONANT})|(?P<vowel>{_AFTER_VOWEL}))(?![가-힣])"""
)
# After a remark in brackets, the particle belongs to the word before the remark.
_REMARK = re.compile(r"(?<=[가-힣*`])\([^()]*\)")


def slips(text: str) -> Iterator[str]:
    """A sentence about each particle that may not fit, and each ending that is not in the polite style."""
    plain = _REMARK.sub("", text)
    for found in re.finditer(rf"\{{[^{{}}]*\}}{_PARTICLE}", plain):
        yield _("{text}: the particle depends on the value; put a noun between them").format(text=found[0])
    for found in re.finditer(rf"(?<![\w/.,])[\d.,]*(?P<digit>\d){_PARTICLE}", plain):
        if not _fits(found):
            yield _("{text}: the particle does not fit the number").format(text=found[0])
    for found in re.finditer(r"\S*(?:을\(를\)|이\(가\)|은\(는\)|[과와]\([과와]\)|\(으\)로)", text):
        yield _("{text}: choose one particle, or avoid it").format(text=found[0])
    for found in re.finditer(
        r"\S*(?:[^니시바마]다\.|[어아해예에네군]요[.?]|죠[.?]|[하되]?시오\.)(?!\S)", text
    ):
        yield _("{text}: end the sentence in the style of 합니다, 하세요 or 할까요").format(text=found[0])


def _fits(found: re.Match[str]) -> bool:
    """일, 칠 and 팔 end in ㄹ, which takes 로. A last 0 is read 영, 십, 백, 천 or 만."""
    particle = found["consonant"] or found["vowel"]
    consonants = "036" if particle.removeprefix("으").startswith("로") else "013678"
    return (found["digit"] in consonants) == bool(found["consonant"])
