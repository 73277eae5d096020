"""Turn a file's bytes, or what was pasted, into plain text."""

import webencodings

# Web pages use other spaces, joined files keep their byte-order marks, and Korean keyboards have wide digits.
_PLAIN = dict.fromkeys("\xa0\u2009\u202f\u3000", " ") | dict.fromkeys("\u200b\ufeff\x1a", "")
_PLAIN |= zip("０１２３４５６７８９，−", "0123456789,-", strict=True)


def decode(content: bytes) -> str:
    r"""The text of UTF-8 bytes, or of what their byte-order mark names. A bad byte becomes U+FFFD.

    >>> decode("1 0".encode("utf-16"))
    '1 0'
    """
    text: str = webencodings.decode(content, "utf-8")[0]
    return text


def normalised(text: str, *, keep: str = "") -> str:
    r"""The text with plain spaces, digits and signs, and nothing invisible. The characters in `keep` stay.

    >>> normalised("\ufeff１\xa0−1")
    '1 -1'
    """
    for character, plain in _PLAIN.items():
        if character not in keep:
            text = text.replace(character, plain)
    return text
