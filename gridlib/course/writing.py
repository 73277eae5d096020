"""Write files so that an interruption cannot leave half of one, and nobody's edit is lost."""

import hashlib
import os
from pathlib import Path

from gridlib.language import _


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path`, then take its place in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_signed(path: Path, content: bytes) -> None:
    """Write a page or a Python file with its own fingerprint at the end, by which `may_replace` knows it."""
    write_whole(path, _signed(path, content))


def may_replace(path: Path) -> bool:
    """Whether nothing is there, or only a file that is still as `write_signed` left it."""
    content = path.read_bytes() if path.is_file() else b""
    return content in (b"", _signed(path, content[: -len(_signed(path, b""))]))


def check_replaceable(path: Path) -> None:
    """Raise a `FileExistsError` if writing there could destroy somebody's work."""
    if path.is_dir() or not may_replace(path):
        message = _(
            "{name} is there already, and may hold somebody's work; choose another name, or delete it first"
        )
        raise FileExistsError(message.format(name=path))


def _signed(path: Path, content: bytes) -> bytes:
    comment = "# gridlib {}" if path.suffix == ".py" else "<!-- gridlib {} -->"
    return content + f"\n{comment.format(hashlib.sha256(content).hexdigest())}\n".encode()
