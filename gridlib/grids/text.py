"""Turn a file's bytes into text."""

import webencodings


def decode(content: bytes) -> str:
    r"""The text of UTF-8 bytes, or of what their byte-order mark names. A bad byte becomes U+FFFD.

    >>> decode("1 0".encode("utf-16"))
    '1 0'
    """
    text: str = webencodings.decode(content, "utf-8")[0]
    return text
