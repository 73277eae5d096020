"""The workbench's files in a site, and what a page needs to know of them."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gridlib.course.suites import SHIPPED
from gridlib.language import current_language
from gridlib.problems import problem_names
from gridlib.teaching.site.workbench import codemirror, pyodide
from gridlib.teaching.site.workbench.library import library_archive
from gridlib.views.modules import link
from gridlib.views.widget import style

STATIC = Path(__file__).resolve().with_name("static")
FOLDER = "python/"
BUNDLE = f"{FOLDER}pyodide-{pyodide.VERSION}/"


@dataclass(frozen=True)
class Workbench:
    files: dict[str, bytes]
    """By their names from the top of the site. All editions share them."""
    style: str
    script: str
    editor: str
    python: Mapping[str, tuple[str, int, str]]
    """By its role, each file that Python needs: its name or its address, its size and its checksums."""
    suites: str
    """The folder that has each problem's suite."""
    host: str
    """Where a page may fetch from, beside its own site."""

    def settings(self, root: str) -> dict[str, object]:
        """What static/python.js reads. `root` leads from the page to the top of the site."""
        files = {
            role: {"address": root * (name in self.files) + name, "size": size, "integrity": integrity}
            for role, (name, size, integrity) in self.python.items()
        }
        return {
            "files": files,
            "suites": root + self.suites,
            "problems": problem_names(),
            "language": current_language(),
        }


def make_workbench(*, bundle_python: bool = False) -> Workbench:
    """The workbench in the present language.

    Args:
        bundle_python: Whether the site holds Pyodide. If not, pages fetch it from its CDN.

    Raises:
        ExportError: If Pyodide is to be bundled, and cannot be fetched.
    """
    files = {f"{FOLDER}editor-licences.txt": codemirror.licences().encode()}

    def add(name: str, content: bytes) -> str:
        """The name changes with the content, so that no browser keeps a stale file."""
        name = FOLDER + name.replace(".", f"-{_version(content)}.", 1)
        files[name] = content
        return name

    suites = f"{FOLDER}suites-{_version(b''.join(_suites().values()))}/"
    files |= {suites + name: content for name, content in _suites().items()}
    own = {"library": add("gridlib.tar.xz", library_archive())}
    if bundle_python:
        for role, (name, content) in pyodide.bundled_files().items():
            own[role], files[BUNDLE + name] = BUNDLE + name, content
        files[f"{BUNDLE}NOTICE.txt"] = pyodide.NOTICE.encode()
    python = {
        role: (pyodide.CDN + pin.name, pin.size, _integrity(pin.checksums))
        for role, pin in pyodide.PINS.items()
    }
    for role, name in own.items():
        python[role] = name, len(files[name]), _integrity([hashlib.sha256(files[name]).hexdigest()])
    sheets = style("player.css", "lessons.css", "next-steps.css") + _text("workbench.css")
    return Workbench(
        files,
        style=add("workbench.css", sheets.encode()),
        script=add("workbench.js", _script().encode()),
        editor=add("editor.js", _editor().encode()),
        python=python,
        suites=suites,
        host="" if bundle_python else pyodide.CDN,
    )


def is_bundled(folder: Path) -> bool:
    """Whether the site in this folder holds a Pyodide of its own."""
    return any(folder.glob(f"{FOLDER}pyodide-*/*.wasm*"))


@cache
def _suites() -> dict[str, bytes]:
    return {
        f"{path.name}.deflate": zlib.compress(path.read_bytes()) for path in sorted(SHIPPED.glob("*.json"))
    }


def _script() -> str:
    """The sandbox can load no file of the site, so the page holds its two scripts as text."""
    values = {"FRAME": _text("frame.js"), "WORKER": _text("worker.js"), "ABI": pyodide.ABI}
    module = "".join(f"export const {name} = {json.dumps(value)};" for name, value in values.items())
    return _compressed(link(STATIC / "page.js", sources={STATIC / "constants.js": module}))


@cache
def _editor() -> str:
    entry = STATIC / "editor.js"
    loading = _compressed(link(entry, sources=codemirror.modules(entry)))
    return f"// This is CodeMirror. See editor-licences.txt.\nglobalThis.gridlibEditor = {loading};"


def _compressed(expression: str) -> str:
    """A shorter JavaScript expression, with a promise of the same value. A plain host compresses nothing."""
    module = zlib.compress(f"export default {expression};".encode(), 9)
    return f'({_text("unpack.js")})("{b64encode(module).decode()}")'


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _integrity(checksums: Iterable[str]) -> str:
    return " ".join(f"sha256-{b64encode(bytes.fromhex(checksum)).decode()}" for checksum in checksums)
