"""Put the site in a folder without touching anybody else's files.

A record there has a fingerprint of each file that an export wrote. Only a file that still matches is replaced
or removed.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from gridlib.course.writing import write_whole
from gridlib.language import _

RECORD = ".gridlib-export"
KEYS = "worksheets/keys/"


class ExportError(ValueError):
    """The site cannot be written as asked."""


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse if a file of one of these names is there, and is not as an export left it."""
    if folder.exists() and not folder.is_dir():
        raise ExportError(_("{folder} is a file; name a folder for the site").format(folder=folder))
    own = own_files(folder)
    if taken := [name for name in names if (folder / name).exists() and name not in own]:
        message = _(
            "{folder} has files that no export wrote, or that were edited since: {names}. "
            "Nothing was changed. Move them, or name another folder"
        )
        raise ExportError(message.format(folder=folder, names=", ".join(taken)))


def check_no_keys_stay(folder: Path, names: Iterable[str]) -> None:
    """Refuse if these files include no keys, and the folder has a key that an export may not remove."""
    if any(KEYS in name for name in names):
        return
    found = folder.glob(f"**/{KEYS}**/[!.]*")
    keys = {path.relative_to(folder).as_posix() for path in found if path.is_file()}
    if staying := sorted(keys - own_files(folder).keys()):
        message = _(
            "these keys were edited or added by hand, and would be published with {folder}: {names}. "
            "Nothing was changed. Move them out of that folder, or name another"
        )
        raise ExportError(message.format(folder=folder, names=", ".join(staying)))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and remove those of an earlier export that are no longer wanted."""
    changed = [name for name, content in files.items() if _read(folder / name) != content]
    check_free(folder, changed)
    check_no_keys_stay(folder, files)
    own, new = own_files(folder), {name: _fingerprint(content) for name, content in files.items()}
    # Both versions are recorded first, so that an interrupted export can simply be made again.
    _record(folder, [*own.items(), *new.items()])
    for name in changed:
        write_whole(folder / name, files[name])
    for name in own.keys() - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # unless it is empty
            (folder / name).parent.rmdir()
    _record(folder, list(new.items()))


def own_files(folder: Path) -> dict[str, str]:
    """The fingerprint of each file that is still as an export left it."""
    try:
        return {
            name: fingerprint
            for name, fingerprint in json.loads((folder / RECORD).read_bytes())
            if (folder / name).resolve().is_relative_to(folder.resolve())
            and (content := _read(folder / name)) is not None
            and _fingerprint(content) == fingerprint
        }
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return {}


def _record(folder: Path, entries: list[tuple[str, str]]) -> None:
    write_whole(folder / RECORD, json.dumps(entries).encode())


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
