"""Choose the program among a student's files, and make it one that the judge can run."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gridlib.grids.text import decode
from gridlib.language import _
from gridlib.running import Command, ProgramError, Script
from gridlib.running.programs import LANGUAGES, LARGEST_PROGRAM, resolve, split
from gridlib.teaching.grading.archives import MOST_MEGABYTES, File, composed
from gridlib.teaching.grading.notebooks import answer_in
from gridlib.teaching.grading.toolchain import Toolchain

NEVER_PROGRAMS = ".txt .md .pdf .docx .hwp .html .csv .png .jpg .zip .ipynb .class .o .h .hpp".split()  # noqa: SIM905
HEADERS = ".h", ".hpp"
MOST_BYTES_BESIDE = 4 * LARGEST_PROGRAM
_MAIN = re.compile(rb"\bmain\s*\(")
_IMPORTS_GRIDLIB = re.compile(r"^(import|from) gridlib\b", re.MULTILINE)
_DEFINES_A_PROBLEM = re.compile(rb"^PROBLEM = (gridlib\.Problem|Handout)\(", re.MULTILINE)


class NoProgramError(ValueError):
    """It is not clear which file is the student's program."""


class Handed(NamedTuple):
    """A file, under the name that the student gave it."""

    name: str
    file: File

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


class Choice(NamedTuple):
    place: str
    program: Script | Command | None
    fault: str = ""
    """Why the file is no program."""


@dataclass(frozen=True)
class Chooser:
    """Finds the program among a student's files."""

    toolchain: Toolchain
    pattern: str | None
    """What its name must match."""
    is_the_problem: Callable[[str], bool]

    def choice(self, handed: list[Handed]) -> Choice:
        """The one program. Raises a `NoProgramError` if there is none, or if several are as likely."""
        candidates = list(filter(self._may_be_program, handed))
        if (
            sum(one.file.size for one in candidates if one.file.size <= _largest(one))
            > MOST_MEGABYTES * 2**20
        ):
            raise NoProgramError(_("The programs are larger than {most} MB.").format(most=MOST_MEGABYTES))
        if len(candidates) > 1 and not self.toolchain.command:
            candidates = _preferring(_can_start, candidates)
        choices = {one: choice for one in candidates if (choice := self._as_program(one, handed))}
        likely = _preferring(lambda one: choices[one].program is not None, list(choices))
        likely = _preferring(lambda one: self.is_the_problem(PurePosixPath(one.name).stem), likely)
        if len({_code(choices[one]) for one in likely}) == 1:  # Copies of one program count as one.
            return choices[likely[0]]
        if likely:
            message = _("Several files could be the program: {files}. Choose with --files.")
        elif notebooks := [one for one in candidates if one.suffix == ".ipynb"]:
            message, likely = (
                _("No cell in {files} checks the student's own code on this problem."),
                notebooks,
            )
        else:
            message = _("No program was found among: {files}.") if handed else _("No files were handed in.")
        raise NoProgramError(message.format(files=", ".join(str(one.file.path) for one in likely or handed)))

    def _may_be_program(self, one: Handed) -> bool:
        if self.pattern is not None:
            names = one.name, one.file.path.name
            return any(fnmatchcase(name.lower(), composed(self.pattern).lower()) for name in names)
        if self.toolchain.command:
            return one.suffix not in NEVER_PROGRAMS
        return one.suffix in (".py", ".ipynb", *LANGUAGES)

    def _as_program(self, one: Handed, handed: list[Handed]) -> Choice | None:
        """None for a notebook that does not check this problem."""
        place = str(one.file.path)
        try:
            if one.file.size > _largest(one):
                message = _("{name} is too large for a program: the limit is {most:,} bytes")
                raise ProgramError(message.format(name=one.name, most=_largest(one)))
            if one.suffix != ".ipynb" or self.toolchain.command:
                return Choice(place, self._program(one, handed))
        except ProgramError as error:
            return Choice(place, None, str(error))
        content = one.file.read()
        try:
            answer = answer_in(content, one.name, self.is_the_problem)
        except (ValueError, RecursionError):
            raise NoProgramError(
                _("{file} is not a notebook, or it holds too much code.").format(file=place)
            ) from None
        if answer and _IMPORTS_GRIDLIB.search(answer[0].source):  # It may be right, and would get no points.
            message = _(
                "The code in {file} uses gridlib, which holds the solutions and is hidden in grading."
            )
            raise NoProgramError(message.format(file=place))
        return answer and Choice(_("{file}, cell {number}").format(file=place, number=answer[1]), answer[0])

    def _program(self, one: Handed, handed: list[Handed]) -> Script | Command:
        command, build = self.toolchain.command, self.toolchain.build
        name = _file_name(one)
        if command and not build:
            # The student's file may be a compiled one. Other relative paths mean the teacher's folder.
            words = split(command)
            words = words if words[0] == "{file}" else resolve(words, Path.cwd())
            stem = PurePosixPath(name).stem
            named = tuple(word.replace("{stem}", stem).replace("{file}", f"./{name}") for word in words)
            return Command(named, files=((name, one.file.read()),))
        source = _source(one)
        if not command and one.suffix not in LANGUAGES:
            return Script(source, one.name)
        beside = [
            other for other in handed if other != one and other.file.path.parent == one.file.path.parent
        ]
        if command:
            return Command.of_source(name, source, run=command, build=build, others=_contents(beside))
        # The rest of a project goes to the compiler too, but for files that are included or have a `main`.
        others = _contents([other for other in beside if other.suffix in (one.suffix, *HEADERS)])
        build, command = LANGUAGES[one.suffix]
        program = Command.of_source(name, source, run=command, build=build, others=others)
        parts = [
            f"./{other}"
            for other, text in others.items()
            if other.endswith(one.suffix) and not _MAIN.search(text)
            if other != program.name and f'"{other}"' not in source
        ]
        after = program.build.index(f"./{program.name}") + 1
        return replace(program, build=(*program.build[:after], *parts, *program.build[after:]))


def _preferring(is_better: Callable[[Handed], bool], some: list[Handed]) -> list[Handed]:
    return list(filter(is_better, some)) or some


def _largest(one: Handed) -> int:
    """A notebook holds its pictures too."""
    return LARGEST_PROGRAM * (50 if one.suffix == ".ipynb" else 1)


def _can_start(one: Handed) -> bool:
    """It is false for the other parts of a project, and for a copy of the problem's own file."""
    if one.file.size > LARGEST_PROGRAM or one.suffix == ".ipynb":
        return True
    text = decode(one.file.read()).encode()
    return bool(_MAIN.search(text)) if one.suffix in LANGUAGES else not _DEFINES_A_PROBLEM.search(text)


def _code(choice: Choice) -> object:
    program = choice.program
    return (
        program.source if isinstance(program, Script) else program.files[-1][1] if program else choice.place
    )


def _file_name(one: Handed) -> str:
    """A name that any file system takes, with a suffix that a compiler knows."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", PurePosixPath(one.name).stem)[:60] + one.suffix[:12]


def _contents(some: list[Handed]) -> dict[str, bytes]:
    """The small files among these, as UTF-8."""
    contents, room = {}, MOST_BYTES_BESIDE
    for one in sorted(some, key=lambda one: one.file.size):
        if one.file.size <= LARGEST_PROGRAM and (room := room - one.file.size) >= 0:
            contents[_file_name(one)] = decode(one.file.read()).encode()
    return contents


def _source(one: Handed) -> str:
    source = Script.of_bytes(one.file.read(), one.name).source
    if not source.strip():
        raise ProgramError(_("The file is empty."))
    if "\0" in source:
        raise ProgramError(_("The file is not text: it must be source code, saved as UTF-8."))
    return source
