"""The font in which Hangul is drawn, so that pictures need none from the computer. See LICENSE.txt."""

import re
from pathlib import Path

HANGUL_FONT = Path(__file__).with_name("NanumGothicCoding.ttf")


def has_hangul(text: str) -> bool:
    """Whether the text holds a Hangul syllable, or a consonant or vowel by itself."""
    return bool(re.search("[가-힣ㄱ-ㅣ]", text))
