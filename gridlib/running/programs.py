"""The three forms that a learner's code comes in: a function, a Python program, or a command."""

import functools
import io
import linecache
import marshal
import os
import shlex
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any, Self

import cloudpickle

from gridlib.grids.text import decode

LARGEST_PROGRAM = 1_000_000  # bytes
_REGISTRY_LOCK = threading.Lock()


class ProgramError(ValueError):
    """The code cannot be run at all. The message says why."""


@dataclass(frozen=True)
class Function:
    """A function of one grid, packed with everything that it uses. Each run unpacks a fresh copy."""

    name: str
    pickled: bytes = field(repr=False)
    sources: dict[str, str] = field(repr=False)
    """The text of each file or notebook cell that the learner's code comes from."""
    recursion_limit: int

    @classmethod
    def of(cls, function: Callable[..., object]) -> Self:
        if not callable(function):
            raise ProgramError(
                f"expected a function, got {type(function).__name__}; pass its name, without brackets"
            )
        name = getattr(function, "__name__", "function")
        packed = io.BytesIO()
        packer = _Packer(packed)
        with ExitStack() as cleanup:
            # By reference, the function's module would keep its globals from one run to the next.
            module = sys.modules.get(getattr(function, "__module__", ""))
            if module and module.__name__.partition(".")[0] != "gridlib":
                cleanup.enter_context(_REGISTRY_LOCK)
                cloudpickle.register_pickle_by_value(module)
                cleanup.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                packer.dump(function)
            except Exception as error:
                raise ProgramError(
                    f"{name} uses something that cannot be sent to another process, "
                    f"such as an open file or a widget ({error})"
                ) from None
        if code := getattr(function, "__code__", None):
            packer.filenames.add(code.co_filename)
        sources = {filename: "".join(linecache.getlines(filename)) for filename in sorted(packer.filenames)}
        return cls(name, packed.getvalue(), sources, sys.getrecursionlimit())


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles a notebook's function, noting where its code comes from."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.filenames: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self.filenames.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)  # cloudpickle would drop the file name
        if isinstance(value, functools._lru_cache_wrapper):  # pickled by name, which the child lacks
            return functools.cache, (value.__wrapped__,)
        if type(value).__module__ == "IPython.core.autocall":  # a notebook's exit and quit
            return getattr, (sys, "exit")
        return super().reducer_override(value)


@dataclass(frozen=True)
class Script:
    """A whole Python program that reads standard input and prints its answer."""

    source: str = field(repr=False)
    name: str = "program.py"

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        file = Path(path)
        if file.stat().st_size > LARGEST_PROGRAM:
            raise ProgramError(
                f"{file.name} is too large for a program: the limit is {LARGEST_PROGRAM:,} bytes"
            )
        return cls(io.StringIO(decode(file.read_bytes()), newline=None).read(), file.name)

    @property
    def sources(self) -> dict[str, str]:
        return {self.name: self.source}


@dataclass(frozen=True)
class Command:
    """A program in any language that reads standard input and prints its answer. No shell is involved."""

    words: tuple[str, ...]
    folder: Path = field(default_factory=Path.cwd)
    """Where Java looks for classes."""

    @classmethod
    def parse(cls, line: str, **placeholders: str) -> Self:
        """Split a command line. `{name}` is filled in afterwards, so a file name always stays one word."""
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.escape = (
            True,
            "",
            "",
        )  # Windows paths hold backslashes
        try:
            words = list(lexer)
        except ValueError as error:
            raise ProgramError(f"cannot read the command {line!r}: {error}") from None
        if not words:
            raise ProgramError("the command is empty")
        if shell_words := {"&&", "||", ";", "|", "<", ">"}.intersection(words):
            raise ProgramError(f"the command runs without a shell, so it cannot use {min(shell_words)}")
        for name, value in placeholders.items():
            words = [word.replace(f"{{{name}}}", value) for word in words]
        program = shutil.which(words[0]) or shutil.which(f"{words[0]}.exe")
        if program is None:
            raise ProgramError(f"cannot run {words[0]!r}: there is no such program, or it is not executable")
        # The command starts in a scratch folder, where relative paths would lead nowhere.
        arguments = [
            str(Path(word).absolute()) if word and os.path.lexists(word) else word for word in words[1:]
        ]
        return cls((str(Path(program).absolute()), *arguments))

    @property
    def name(self) -> str:
        return Path(self.words[0]).name

    @property
    def sources(self) -> dict[str, str]:
        return {}


Program = Function | Script | Command
