"""The three forms that code comes in: a function, a Python program, or a command."""

import io
import os
import shlex
import shutil
import sys
import tokenize
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from gridlib.grids.text import decode
from gridlib.language import _
from gridlib.running.java import java_names

LARGEST_PROGRAM = 1_000_000  # bytes
NO_GRIDLIB = 'raise ModuleNotFoundError("a submitted program cannot import gridlib", name="gridlib")\n'
"""What a whole program gets in place of this package, which no judge has."""
STACK_BYTES = 512 * 2**20
"""Room for a recursive fill, as judges give it."""
# On Linux a program inherits the size of its stack. Elsewhere the linker decides.
_STACK = {"win32": f"-Wl,--stack,{STACK_BYTES}", "darwin": f"-Wl,-stack_size,{STACK_BYTES:#x}"}.get(
    sys.platform, ""
)
_CPP = f"g++ -O2 -std=gnu++17 {_STACK} {{file}} -o program.exe", "./program.exe"
LANGUAGES = {
    ".c": (f"gcc -O2 {_STACK} {{file}} -o program.exe -lm", "./program.exe"),
    ".cc": _CPP,
    ".cpp": _CPP,
    ".java": ("javac -encoding UTF-8 -d . {file}", "java -XX:+UseSerialGC -Xshare:auto {stem}"),
}
"""By a file's suffix, the command that builds it and the command that runs it."""

Place = tuple[str, int]
"""A file name and a line number."""


class ProgramError(ValueError):
    """The code cannot be run at all. The message says why."""


@dataclass(frozen=True)
class Script:
    """A Python program. It reads standard input and prints its answer, unless it has an entry."""

    source: str = field(repr=False)
    name: str = "program.py"
    entry: str = ""
    """What to call once the source has run: a function, or a method such as "Solution.numIslands"."""
    pickled: bytes = field(default=b"", repr=False)
    """A dictionary of the global variables that it starts with."""
    recursion_limit: int = 1000

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """The program in a file, in the encoding that it declares, as Python would read it."""
        return cls.of_bytes(_read(Path(path)), Path(path).name)

    @classmethod
    def of_bytes(cls, content: bytes, name: str) -> Self:
        text = decode(content)
        with suppress(SyntaxError, LookupError, UnicodeError):  # What it declares is no encoding of text.
            lines = io.BytesIO(content.decode("ascii", "ignore").encode())
            if (encoding := tokenize.detect_encoding(lines.readline)[0]) != "utf-8":
                text = content.decode(encoding, "replace")
        return cls(io.StringIO(text, newline=None).read(), name)

    @property
    def sources(self) -> dict[str, str]:
        return {self.name: self.source}


@dataclass(frozen=True)
class Function:
    """A function, packed with everything that it uses. Each run unpacks a fresh copy."""

    name: str
    pickled: bytes = field(repr=False)
    sources: dict[str, str] = field(repr=False, hash=False)
    """The text of each file or notebook cell that its code comes from."""
    recursion_limit: int
    script: Script | None = field(default=None, repr=False)
    """The same code as one text that can be changed, where that is possible."""
    places: tuple[Place, ...] = field(default=(), repr=False)
    """Where each line of that text comes from."""

    @classmethod
    def of(cls, function: Callable[..., object]) -> Self:
        from gridlib.running import packing  # A check of a whole program need not wait for cloudpickle.

        if not callable(function):
            message = _("expected a function, got {kind}; pass its name, without brackets")
            raise ProgramError(message.format(kind=type(function).__name__))
        name, limit = getattr(function, "__name__", "function"), sys.getrecursionlimit()
        try:
            pickled, sources = packing.pack(function)
            listing = packing.listing(function)
        except Exception as error:
            message = _(
                "{name} uses something that cannot be sent to another process, "
                "such as an open file or a widget ({error})"
            )
            raise ProgramError(message.format(name=name, error=error)) from None
        if listing is None:
            return cls(name, pickled, sources, limit)
        script = Script(listing.source, name, name, listing.pickled, limit)
        return cls(name, pickled, sources, limit, script, listing.places)


@dataclass(frozen=True)
class Command:
    """A program in any language that reads standard input and prints its answer. No shell is involved."""

    words: tuple[str, ...]
    folder: Path = field(default_factory=Path.cwd)
    """Where relative paths lead, and where Java looks for classes. With `files`, the runner makes one."""
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    """The name and the content of each source file."""
    build: tuple[str, ...] = ()
    """What the runner runs once, in the folder of those files."""

    @classmethod
    def parse(cls, line: str, **placeholders: str) -> Self:
        """A command for a program that is there already."""
        command = cls(split(line, **placeholders))
        return cls(resolve(command.words, command.folder))

    @classmethod
    def of_source(
        cls, name: str, source: str, *, run: str, build: str | None, others: Mapping[str, bytes] | None = None
    ) -> Self:
        """A command for a source file. In both lines, `{file}` is its name, and `{stem}` has no suffix."""
        name, stem = java_names(source) if name.lower().endswith(".java") else (name, Path(name).stem)
        files = {**(others or {}), name: source.encode()}
        names = {"file": f"./{name}", "stem": stem}
        return cls(split(run, **names), Path(), tuple(files.items()), split(build, **names) if build else ())

    @property
    def name(self) -> str:
        return self.files[-1][0] if self.files else Path(self.words[0]).name

    @property
    def sources(self) -> dict[str, str]:
        return {}


Program = Function | Script | Command


def read_program(path: Path) -> Script | Command:
    """The program in a file of Python, C, C++ or Java."""
    suffix = path.suffix.lower()
    if suffix not in LANGUAGES:
        return Script.read(path)
    build, run = LANGUAGES[suffix]
    return Command.of_source(path.stem + suffix, decode(_read(path)), run=run, build=build)


def split(line: str, **placeholders: str) -> tuple[str, ...]:
    """The words of a command line. `{name}` is filled in afterwards, so a file name always stays one word."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = ""  # Windows paths hold backslashes.
    try:
        words = list(lexer)
    except ValueError as error:
        raise ProgramError(
            _("cannot read the command {line!r}: {error}").format(line=line, error=error)
        ) from None
    if not words:
        raise ProgramError(_("the command is empty"))
    if signs := {"&&", "||", ";", "|", "<", ">"}.intersection(words):
        raise ProgramError(
            _("the command runs without a shell, so it cannot use {sign}").format(sign=min(signs))
        )
    for name, value in placeholders.items():
        words = [word.replace(f"{{{name}}}", value) for word in words]
    return tuple(words)


def resolve(words: tuple[str, ...], folder: Path) -> tuple[str, ...]:
    """The words with full paths, because a command starts in a scratch folder."""
    first = str(folder / words[0]) if Path(words[0]).name != words[0] else words[0]
    program = shutil.which(first) or shutil.which(f"{first}.exe")
    if program is None:
        message = _("cannot run {name!r}: there is no such program, or it is not executable")
        raise ProgramError(message.format(name=words[0]))
    paths = (str(folder / word) if word and os.path.lexists(folder / word) else word for word in words[1:])
    return str(Path(program).absolute()), *paths


def _read(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_PROGRAM:
        message = _("{name} is too large for a program: the limit is {most:,} bytes")
        raise ProgramError(message.format(name=path.name, most=LARGEST_PROGRAM))
    return path.read_bytes()
