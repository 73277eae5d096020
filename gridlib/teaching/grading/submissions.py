"""Find each student's program in a download."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gridlib.running import Command, Script
from gridlib.teaching.grading.archives import ArchiveError, File, files_in, unpacked
from gridlib.teaching.grading.names import MOODLE, Student, owners
from gridlib.teaching.grading.programs import Chooser, Handed, NoProgramError


@dataclass(frozen=True)
class Submission:
    student: Student
    file: str = ""
    """Where the program was found."""
    program: Script | Command | None = None
    fault: str = ""
    """Why there is no program."""
    is_refused: bool = False


def find_submissions(
    download: Path, chooser: Chooser, *, is_ours: Callable[[str], bool]
) -> tuple[list[Submission], list[PurePosixPath]]:
    """A submission for each student, in order of name, and the paths that are nobody's work.

    Args:
        download: A folder or a zip.
        chooser: Finds the program among a student's files.
        is_ours: Whether a name at the top is one of the teacher's own files.

    Raises:
        ArchiveError: If the download is a file, and no zip.
    """
    with files_in(download) as files:
        depth = 0 if download.is_dir() else _wrapping(files)
        left_out, tops = set[PurePosixPath](), defaultdict[str, list[File]](list)
        for file in (file for file in files if len(file.path.parts) > depth):
            top = PurePosixPath(*file.path.parts[: depth + 1])
            if top.name == "..":  # It is in nobody's folder, so it gets a row of its own.
                tops[str(file.path).replace("/", " ")].append(file)
            elif is_ours(top.name) or (file.clutter and len(file.clutter.parts) <= depth + 1):
                left_out.add(file.clutter or top)
            else:
                tops[top.name].append(file)
        owner = owners({name: _is_folder(some[0], depth) for name, some in tops.items()})
        students = defaultdict[Student, list[File]](list)
        for name, some in tops.items():
            students[owner[name].student] += some

        def submission(student: Student) -> Submission:
            try:
                all_files = unpacked(students[student])
                left_out.update(file.clutter for file in all_files if file.clutter)
                handed = [
                    Handed(file.path.name if _is_folder(file, depth) else owner[file.path.name].file, file)
                    for file in all_files
                    if not file.clutter
                ]
                return Submission(student, *chooser.choice(handed))
            except (ArchiveError, NoProgramError) as error:
                return Submission(student, fault=str(error), is_refused=isinstance(error, ArchiveError))

        return list(map(submission, sorted(students))), sorted(left_out)


def _is_folder(file: File, depth: int) -> bool:
    """Whether the name at the top of its path is that of a folder."""
    return file.is_folder or len(file.path.parts) > depth + 1


def _wrapping(files: list[File]) -> int:
    """1 if a zip holds just one folder with the whole class in it, as when a teacher has zipped that."""
    tops = {(file.path.parts[0], _is_folder(file, 0)) for file in files if not file.clutter}
    return int(len(tops) == 1 and all(is_folder and not MOODLE.fullmatch(name) for name, is_folder in tops))
