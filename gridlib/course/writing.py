"""Write files so that an interruption cannot leave half of one, and nobody's edit is lost."""

import hashlib
import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path`, then take its place in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def signed(html: bytes) -> bytes:
    """The page with its own fingerprint at the end, by which `may_replace` knows it."""
    return html + _signature(html)


def may_replace(path: Path) -> bool:
    """Whether nothing is there, or only a page that is still as `signed` made it."""
    content = path.read_bytes() if path.is_file() else b""
    return content in (b"", signed(content[: -len(_signature(b""))]))


def _signature(html: bytes) -> bytes:
    return f"\n<!-- gridlib {hashlib.sha256(html).hexdigest()} -->\n".encode()
