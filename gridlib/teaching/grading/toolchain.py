"""The commands that build and run the students' programs."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gridlib.language import _
from gridlib.running import Command, Limits, ProgramError, Runner
from gridlib.running.programs import LANGUAGES, resolve, split
from gridlib.teaching.grading import GradingError


@dataclass(frozen=True)
class Toolchain:
    """How to build and run every submission. With no commands, each file's suffix decides."""

    command: str | None = None
    build: str | None = None

    def check(self) -> None:
        """Refuse commands that could work for no student."""
        if self.build is not None:
            if self.command is None:
                raise GradingError(_('--build needs a --command that runs the result, such as "./program"'))
            with tempfile.TemporaryDirectory() as empty:
                resolve(split(self.build), Path(empty))
        elif self.command is not None:
            if "{file}" not in self.command:
                raise GradingError(
                    _("--command must hold {file}, or every student would get the same verdict")
                )
            if not self.command.lstrip("\"' ").startswith("{file}"):
                Command.parse(self.command)

    def tools(self) -> list[Path]:
        """The programs and files that the commands name, which must be shown to an isolated submission."""
        lines = (
            [self.command, self.build] if self.command else [one for two in LANGUAGES.values() for one in two]
        )
        found = []
        with tempfile.TemporaryDirectory() as empty:
            folder = Path.cwd() if self.command and not self.build else Path(empty)
            for words in map(split, filter(None, lines)):
                with suppress(ProgramError):  # It is not installed, or the build will make it.
                    words = resolve(words, folder)
                found += [Path(word) for word in words if Path(word).is_absolute() and os.path.isfile(word)]  # noqa: PTH113
        return found


def require_compiler(program: Command, runner: Runner) -> None:
    """A compiler that needs files outside the sandbox would otherwise cost every student their points."""
    empty = _empty_program(program)
    if empty and (outcome := runner.run(empty, "", limits=Limits(seconds=20))).ending != "finished":
        message = _("{compiler} does not work here, even for an empty program: {cause}")
        raise ProgramError(message.format(compiler=empty.build[0], cause=outcome.stderr[-300:]))


def _empty_program(like: Command) -> Command | None:
    """A program that does nothing, if `like` is built in the usual way for its language."""
    suffix = PurePosixPath(like.name).suffix
    if suffix not in LANGUAGES or like.build[:1] != split(LANGUAGES[suffix][0])[:1]:
        return None
    source = "#include <stdio.h>\nint main(void) { return 0; }\n"
    if suffix == ".java":
        source = "public class Main { public static void main(String[] words) {} }\n"
    return Command.of_source(f"empty{suffix}", source, run=LANGUAGES[suffix][1], build=LANGUAGES[suffix][0])
