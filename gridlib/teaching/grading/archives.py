"""List the files of a folder or a zip. Nothing is unpacked onto the disk, and only what is needed is read."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from gridlib.language import _

MOST_MEGABYTES, MOST_FILES, DEEPEST = 100, 10_000, 3
"""For all the archives of one student, unpacked."""
# What archivers, file managers and editors leave behind. Names that start with a dot are clutter too.
CLUTTER = re.compile(
    r"\.(?!\.$).*|~\$.*|__macosx|__pycache__|thumbs\.db|desktop\.ini|venv|node_modules|cmake-build-.*",
    re.IGNORECASE | re.DOTALL,
)
_IS_UTF8, _IS_ENCRYPTED = 0x800, 0x1
_HANGUL_IN_CP949 = re.compile(rb"[\xb0-\xc8][\xa1-\xfe]")
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError, OverflowError


class ArchiveError(ValueError):
    """A student's files are refused. The message says why."""


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    """Its place in the download. A zip inside that counts as a folder."""
    size: int = 0
    read: Callable[[], bytes] = bytes
    is_folder: bool = False
    points_outside: bool = False

    @property
    def clutter(self) -> PurePosixPath | None:
        """The file or folder that makes it nobody's work, if there is one."""
        places = [*reversed(self.path.parents), self.path]
        return next((place for place in places if CLUTTER.fullmatch(place.name)), None)


@contextmanager
def files_in(download: Path) -> Iterator[list[File]]:
    """All that a folder or a zip holds. The files can be read until the block ends.

    Raises:
        ArchiveError: If it is a file, and no zip.
    """
    if download.is_dir():
        yield list(_walk(download))
        return
    with download.open("rb") as content:
        yield _members(content, PurePosixPath(), download.name)


def unpacked(files: list[File]) -> list[File]:
    """One student's files, with the contents of each zip in its place.

    Raises:
        ArchiveError: If an archive is too large or is damaged, or if a path leads out of its folder.
    """
    waiting, found, size, count = [(file, 0) for file in files], [], 0, 0
    for file, depth in waiting:
        if file.points_outside and (not file.clutter or ".." in file.path.parts):
            raise ArchiveError(_("{file} points outside its folder.").format(file=file.path))
        if file.path.suffix.lower() != ".zip" or file.is_folder or file.clutter:
            found.append(file)
            continue
        if depth == DEEPEST:
            message = _("{file} is a zip inside too many others: the limit is {most}.")
            raise ArchiveError(message.format(file=file.path, most=DEEPEST))
        is_readable = file.size <= MOST_MEGABYTES * 2**20
        members = _members(io.BytesIO(file.read()), file.path, str(file.path)) if is_readable else [file]
        size, count = size + sum(member.size for member in members), count + len(members)
        if size > MOST_MEGABYTES * 2**20 or count > MOST_FILES:
            message = _("{file} is too large: the limits are {megabytes} MB and {count:,} files, unpacked.")
            raise ArchiveError(message.format(file=file.path, megabytes=MOST_MEGABYTES, count=MOST_FILES))
        waiting += [(member, depth + 1) for member in members]
    return sorted((file for file in found if not file.is_folder), key=lambda file: file.path)


def composed(name: object) -> str:
    r"""macOS stores a Hangul syllable as separate letters, which Windows shows apart.

    >>> composed("\u1100\u1175\u11b7")
    '김'
    """
    return unicodedata.normalize("NFC", str(name))


def _walk(folder: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(folder):
        for path in (Path(parent, name) for name in folders + names):
            parts = (composed(_decoded(os.fsencode(part))) for part in path.relative_to(folder).parts)
            file = File(PurePosixPath(*parts), read=partial(_read_file, path), is_folder=path.is_dir())
            students_own = folder.resolve() / path.relative_to(folder).parts[0]
            if not Path(os.path.realpath(path)).is_relative_to(students_own):
                yield replace(file, points_outside=True)
            else:
                yield replace(file, size=path.stat().st_size) if path.is_file() else file
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]


def _read_file(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # A pipe would never end.
            return path.read_bytes()
    raise ArchiveError(_("{file} cannot be read.").format(file=path.name))


def _members(content: io.BufferedIOBase, place: PurePosixPath, name: str) -> list[File]:
    try:
        archive = zipfile.ZipFile(content)
    except _DAMAGE:
        raise ArchiveError(_("{file} is not a zip, or it is damaged.").format(file=name)) from None
    files = []
    for member in archive.infolist():
        text = member.orig_filename
        text = composed(text if member.flag_bits & _IS_UTF8 else _decoded(text.encode("cp437")))
        text = text.replace("\\", "/")
        path = place / text.lstrip("/")
        is_outside = bool(re.match("/|[A-Za-z]:/", text)) or ".." in path.parts
        read = partial(_read_member, archive, member, path)
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if path != place:
            files.append(File(path, member.file_size, read, text.endswith("/"), is_outside or is_link))
    return files


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: PurePosixPath) -> bytes:
    """Only these two methods can be stopped at the size that the archive declares."""
    if member.flag_bits & _IS_ENCRYPTED:
        raise ArchiveError(_("{file} needs a password.").format(file=path))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ArchiveError(_("{file} is packed in an unusual way; use an ordinary zip.").format(file=path))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _DAMAGE:
        raise ArchiveError(_("{file} is damaged.").format(file=path)) from None


def _decoded(name: bytes) -> str:
    r"""A name with no stated encoding. macOS means UTF-8, Korean Windows CP949, and the zip format CP437.

    >>> _decoded("숙제".encode()), _decoded("숙제".encode("cp949")), _decoded("Müller".encode("cp437"))
    ('숙제', '숙제', 'Müller')
    """
    for encoding in ["utf-8", *(["cp949"] if _HANGUL_IN_CP949.search(name) else [])]:
        with suppress(UnicodeDecodeError):
            return name.decode(encoding)
    return name.decode("cp437")
