"""What an isolated program may see and use, as a command line for bubblewrap."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from gridlib.language import _

MOST_TASKS = 128
"""Processes and threads together. Java starts about 20."""
MOST_OPEN_FILES = 128
SCRATCH_BYTES = 64 * 2**20
SHARED_MEMORY_BYTES = 4 * 2**20
LARGEST_FILE = 257 * 2**20
"""Just past the most that may go to standard error."""
SPARE_USERS = range(60578, 61184)
"""Numbers that Linux distributions give to nobody."""

_RUNNING = Path(__file__).parent
_SYSTEM = "usr bin sbin lib lib32 lib64 etc/alternatives etc/ld.so.cache etc/java* etc/crypto-policies"
_INSTALLED = "bin conf include lib lib64 libexec *-linux-gnu pyvenv.cfg"
_OTHER_COPIES = "lib*/python*/*-packages/gridlib local/lib*/python*/*-packages/gridlib"


class IsolationError(ValueError):
    """Programs cannot be isolated on this machine. The message says why, and what to do."""


@dataclass(frozen=True)
class Sandbox:
    """The files that isolated programs can read. Each has the same path inside as outside."""

    view: tuple[str, ...]
    """As arguments for bubblewrap."""

    @classmethod
    def of(cls, *, tools: Iterable[Path] = (), secrets: Iterable[Path] = ()) -> Self:
        """The system's programs and libraries, this Python with its packages, and nothing of the course.

        Args:
            tools: Further programs and files to show. A program in a `bin` folder comes with its libraries.
            secrets: Files and folders to hide, even if they lie inside something that is shown.
        """
        home = Path.home()
        programs = {stop for tool in [Path(sys.executable), *tools] for stop in _stops(tool)}
        prefixes = {path.parents[1] for path in programs if path.parent.name == "bin"}
        prefixes -= {Path("/"), home, home / ".local"}  # These hold much besides one program.
        prefixes |= {Path(sys.prefix), Path(sys.base_prefix)}
        shown = {*_matching(Path("/"), _SYSTEM), *programs, _RUNNING}
        shown |= {part for prefix in prefixes for part in _matching(prefix, _INSTALLED)}
        packages = {path for path in map(Path, sys.path) if path.match("*-packages") and path.is_dir()}
        shown |= packages
        copies = [copy for prefix in {Path("/usr"), *prefixes} for copy in _matching(prefix, _OTHER_COPIES)]
        copies += [folder / "gridlib" for folder in packages]
        private = {path.resolve() for path in [_RUNNING.parent, home, *copies, *secrets] if path.exists()}
        # A private path can be reached through each shown folder that really holds it.
        hidden = {
            top / path.relative_to(top.resolve())
            for top in shown
            for path in private
            if top.resolve() in path.parents
        }
        return cls(tuple(_mounts(dict.fromkeys(hidden, False) | dict.fromkeys(shown, True))))

    def command(self, words: Sequence[str], *, mounts: Sequence[str], work: Path, rules: int) -> list[str]:
        """The command line that runs `words` inside, with an empty scratch folder at `work`.

        `mounts` are further arguments for bubblewrap, and the descriptor `rules` holds `system_call_rules()`.
        """
        user = own_user()
        # Linux lets root start any number of processes, so under root the program runs as somebody else.
        powers = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] if user else ["--unshare-user"]
        becoming = [_found("setpriv"), f"--reuid={user}", f"--regid={user}", "--clear-groups"] if user else []
        devices = [f"/dev/{name}" for name in ("null", "random", "urandom")]
        links = {"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"}
        return [
            _found("bwrap", None),
            *("--die-with-parent", "--seccomp", str(rules), "--cap-drop", "ALL", *powers),
            *(f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try")),
            *self.view,
            *("--dir", "/dev"),
            *(word for device in devices for word in ("--dev-bind", device, device)),
            *(w for name, end in links.items() for w in ("--symlink", f"/proc/self/fd{end}", f"/dev/{name}")),
            *("--perms", "0777", "--size", str(SHARED_MEMORY_BYTES), "--tmpfs", "/dev/shm"),
            *mounts,
            *("--perms", "0777", "--size", str(SCRATCH_BYTES), "--tmpfs", str(work), "--chdir", str(work)),
            *("--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/", "--"),
            *becoming,
            *(_found("prlimit"), f"--nproc={MOST_TASKS}", f"--nofile={MOST_OPEN_FILES}"),
            *(f"--fsize={LARGEST_FILE}", "--core=0", "--msgqueue=0", "--"),
            *words,
        ]


def own_user() -> int | None:
    """Under root, the user whom programs run as. Each grading process has its own, and so its own limits."""
    return SPARE_USERS[os.getpid() % len(SPARE_USERS)] if os.getuid() == 0 else None


def _found(name: str, folders: str | None = os.defpath) -> str:
    """What runs inside must be in the system's folders."""
    if path := shutil.which(name, path=folders):
        return path
    raise IsolationError(_("{name} is not installed").format(name=name))


def _matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in sorted(folder.glob(pattern)) if path.exists()]


def _stops(path: Path) -> Iterator[Path]:
    """A path, and each stop on the way from there to the file itself."""
    yield from (path := path.absolute(), path.resolve())
    while path.is_symlink():
        yield (path := Path(os.path.normpath(path.parent / path.readlink())))


def _mounts(is_shown: dict[Path, bool]) -> Iterator[str]:
    """Arguments for bubblewrap. A path follows the nearest folder above it, unless it is listed itself."""
    links, covers = list[Path](), list[Path]()
    for path in sorted(is_shown):
        is_visible = next((is_shown[parent] for parent in path.parents if parent in is_shown), False)
        if is_shown[path] == is_visible or any(link in path.parents for link in links):
            continue
        if not is_visible:
            yield from ("--dir", str(path.parent))  # Left to itself, bubblewrap would let only its user in.
        if not is_shown[path]:
            covers += [path] * path.is_dir()
            yield from ("--tmpfs", str(path)) if path.is_dir() else ("--ro-bind", os.devnull, str(path))
        elif path.is_symlink() and any(map(is_shown.get, [path.resolve(), *path.resolve().parents])):
            links.append(path)
            yield from ("--symlink", str(path.resolve()), str(path))
        else:
            yield from ("--ro-bind", str(path), str(path))
    for path in covers:
        yield from ("--remount-ro", str(path))
