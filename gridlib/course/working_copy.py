"""Keep a learner's copy of the course up to date without ever losing their work.

A record in the copy says which version of each file was last delivered. A file that still has that content
is untouched and may be refreshed. Without a record, any file that differs counts as edited.
"""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gridlib.course.shipped import lesson_folder
from gridlib.course.writing import write_whole
from gridlib.language.sections import RENAMED_LESSONS

RECORD = Path(".gridlib", "delivered.json")
RECORD_FORMAT = 2
REPLACED = Path(".gridlib", "replaced")


class Change(NamedTuple):
    """What happened to one file of a working copy."""

    kind: Literal["added", "refreshed", "kept", "moved", "not moved"]
    path: Path
    other: Path | None = None
    """Where the newer version of the learner's file is, or the earlier outputs of one that was replaced."""


class Version(NamedTuple):
    """Fingerprints of a file's bytes, and of the part that a person writes."""

    whole: str
    written: str

    def is_unedited(self, delivered: "Version") -> bool:
        return self.whole == delivered.whole or self.written == delivered.written


def update_copy(course: Path, copy: Path, language: str = "en") -> Iterator[Change]:
    """Bring the lessons and data/ in `copy` up to date with those in `course`, and yield each change.

    The copy gets the lessons in this language, and keeps those that it has in any other.
    """
    record = _read_record(copy)
    held = {Path(name).parent for name in record if name.endswith(".ipynb") and (copy / name).exists()}
    names = _course_files(course, held | {lesson_folder(language)})
    for name in names:
        content = _not_yet_run(name, (course / name).read_bytes())
        last, newest = record.get(name.as_posix()), _version(name, content)
        if change := _deliver(content, copy, name, last, newest):
            yield change
        former = former_path(name)
        is_moving = former not in names and (last is None or (former and former.as_posix() in record))
        if former and is_moving:
            yield from _retire(copy, former, name, record.pop(former.as_posix(), None))
        if last != newest or is_moving:
            # Recorded last, so that an interrupted delivery is simply made again.
            record[name.as_posix()] = newest
            write_whole(copy / RECORD, json.dumps({"format": RECORD_FORMAT, "files": record}).encode())


def former_path(lesson: Path) -> Path | None:
    """Where a lesson was before it got a new number, or None if it has always had this one."""
    return next((lesson.with_stem(old) for old, new in RENAMED_LESSONS.items() if new == lesson.stem), None)


def is_as_delivered(copy: Path, path: Path) -> bool:
    """Whether a file of the copy came from the course, and has not been saved since."""
    last = _read_record(copy).get(path.relative_to(copy).as_posix())
    return last is not None and last.whole == hashlib.sha256(path.read_bytes()).hexdigest()


def _deliver(content: bytes, copy: Path, name: Path, last: Version | None, newest: Version) -> Change | None:
    path = copy / name
    if not path.exists():
        write_whole(path, content)
        return Change("added", path)
    if last == newest:
        return None
    present = path.read_bytes()
    theirs = _version(name, present)
    if theirs == newest:
        return None
    if last and theirs.is_unedited(last):
        earlier = _keep_outputs(copy, name, present, last)
        write_whole(path, content)
        return Change("refreshed", path, earlier)
    if newest.written in (theirs.written, last and last.written):
        return None
    return Change("kept", path, _write_beside(path, "new", content))


def _retire(copy: Path, former: Path, name: Path, last: Version | None) -> Iterator[Change]:
    """Remove a lesson that has just been delivered under a new name, unless the learner has edited it."""
    path = copy / former
    if not path.is_file():
        return
    present = path.read_bytes()
    if last and _version(former, present).is_unedited(last):
        earlier = _keep_outputs(copy, former, present, last)
        path.unlink()
        yield Change("moved", copy / name, earlier)
    else:
        yield Change("not moved", path, copy / name)


def _keep_outputs(copy: Path, name: Path, present: bytes, last: Version) -> Path | None:
    """Running and saving is not editing, but the outputs are still the learner's."""
    if _version(name, present).whole == last.whole:
        return None
    return _write_beside(copy / REPLACED / name, "old", present)


def _write_beside(path: Path, label: str, content: bytes) -> Path:
    """Write to NAME.label.SUFFIX, or to the next name that holds nothing else."""
    endings = (label if number == 1 else f"{label}-{number}" for number in itertools.count(1))
    places = (path.with_stem(f"{path.stem}.{ending}") for ending in endings)
    place = next(place for place in places if not place.exists() or place.read_bytes() == content)
    write_whole(place, content)
    return place


def _course_files(course: Path, lesson_folders: set[Path]) -> list[Path]:
    files = [
        *course.glob("data/**/*"),
        *(path for one in lesson_folders for path in (course / one).glob("*")),
    ]
    names = sorted(path.relative_to(course) for path in files if path.is_file())
    return [name for name in names if not any(part.startswith((".", "__")) for part in name.parts)]


def _not_yet_run(name: Path, content: bytes) -> bytes:
    """A lesson without its run numbers, so that the learner can tell which cells they have run."""
    if name.suffix != ".ipynb":
        return content
    # Inside a JSON string every quote is escaped, so this matches only the key itself.
    return re.sub(rb'("execution_count": *)[0-9]+', rb"\1null", content)


def _version(name: Path, content: bytes) -> Version:
    written = _written_cells(content) if name.suffix == ".ipynb" else content
    return Version(hashlib.sha256(content).hexdigest(), hashlib.sha256(written).hexdigest())


def _written_cells(content: bytes) -> bytes:
    """A notebook without what running it changes: outputs, most metadata and an empty cell at the end."""
    try:
        cells = [
            [cell["cell_type"], source, cell.get("attachments") or {}, *_settings(cell)]
            for cell in json.loads(content)["cells"]
            if (source := "".join(cell["source"]))
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return content
    return json.dumps(cells, sort_keys=True).encode()


def _settings(cell: dict[str, Any]) -> tuple[str, list[str]]:
    """A cell's slide type and tags. Editors write "none" in several ways."""
    metadata = cell.get("metadata", {})
    slide_type = metadata.get("slideshow", {}).get("slide_type") or "-"
    return slide_type, sorted(metadata.get("tags", ()))


def _read_record(copy: Path) -> dict[str, Version]:
    """The record, or an empty one if it is missing, damaged or in a format that this release cannot read."""
    try:
        record = json.loads((copy / RECORD).read_bytes())
        # Format 1 left slide types and tags out of `written`. That now matches no notebook, so a lesson that
        # was saved under format 1 counts as edited, while `whole` still finds an untouched one.
        if record["format"] in (1, RECORD_FORMAT):
            return {name: Version(*version) for name, version in record["files"].items()}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        pass
    return {}
