"""The one version of Pyodide that the site uses, and how a copy of it is fetched for `--bundle-python`."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from gridlib.course.suites import cache_folder
from gridlib.course.writing import write_whole
from gridlib.language import _
from gridlib.teaching.site.folder import ExportError

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
ABI = "2026_0"
PLATFORM = f"pyemscripten_{ABI}_wasm32"
PYPI_NUMPY = "numpy==2.6.0"
PATIENCE_SECONDS = 300


class Pin(NamedTuple):
    """A file on the CDN."""

    name: str
    size: int
    """In bytes, as the CDN has it. No file is refused for its size."""
    checksums: tuple[str, ...]
    """The SHA-256 of each build that is accepted."""


PINS = {
    "loader": Pin(
        "pyodide.mjs", 17_758, ("1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",)
    ),
    "glue": Pin(
        "pyodide.asm.mjs", 1_250_259, ("22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",)
    ),
    "wasm": Pin(
        "pyodide.asm.wasm", 9_597_892, ("e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",)
    ),
    "stdlib": Pin(
        "python_stdlib.zip", 2_545_550, ("2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",)
    ),
    # Pyodide's own build, as its lock file gives it; and NumPy's own on PyPI, since npm has no wheels.
    "numpy": Pin(
        f"numpy-2.4.6-cp314-cp314-{PLATFORM}.whl",
        2_960_568,
        (
            "a292c1f5d7d8a2208cd5e94fc467604c131cabcd2fc14fed6eefde121e7fabdf",
            "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        ),
    ),
}
NOTICE = f"""\
Pyodide {VERSION} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It holds CPython, which is under the Python Software Foundation License: https://docs.python.org/3/license.html
NumPy's licences are inside numpy.zip.
"""


def kept_folder() -> Path:
    return cache_folder() / "pyodide" / VERSION


def bundled_files() -> dict[str, tuple[str, bytes]]:
    """The name and the content of each pinned file, as a site holds it. See `fetch` for the errors."""
    folder = fetch()
    files = {role: (pin.name, (folder / pin.name).read_bytes()) for role, pin in PINS.items()}
    return files | {
        "numpy": ("numpy.zip", _slimmed(files["numpy"][1])),
        # A plain server compresses nothing, and this file shrinks to a third.
        "wasm": (f"{files['wasm'][0]}.deflate", zlib.compress(files["wasm"][1])),
    }


def fetch() -> Path:
    """The folder of the user's cache that holds the pinned files. Any that it lacks are fetched.

    Raises:
        ExportError: If a file cannot be fetched, or is not the pinned one.
    """
    folder = kept_folder()
    if missing_in(folder) and shutil.which("npm"):  # Those clients know a school's mirrors and proxies.
        with suppress(OSError, subprocess.SubprocessError, tarfile.TarError):
            fetch_from_registries(folder)
    for pin in missing_in(folder):
        try:
            with urlopen(CDN + pin.name, timeout=PATIENCE_SECONDS) as response:
                _keep(folder, [response.read()])
        except (OSError, HTTPException) as error:
            message = _("cannot fetch {address} ({cause}). The first --bundle-python needs a network")
            raise ExportError(message.format(address=CDN + pin.name, cause=error)) from None
        if pin in missing_in(folder):
            message = _("{address} is not the expected file. Try again on another network")
            raise ExportError(message.format(address=CDN + pin.name))
    return folder


def missing_in(folder: Path) -> list[Pin]:
    """The pinned files that are not in the folder, or are damaged."""
    return [
        pin
        for pin in PINS.values()
        if not (folder / pin.name).is_file()
        or _checksum((folder / pin.name).read_bytes()) not in pin.checksums
    ]


def fetch_from_registries(folder: Path) -> None:
    """Put Pyodide from npm and NumPy from PyPI in the folder, under the names that the CDN has for them."""
    wheel = [
        "--no-deps",
        "--only-binary=:all:",
        f"--platform={PLATFORM}",
        "--python-version=3.14",
        PYPI_NUMPY,
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for command in (
            [shutil.which("npm") or "npm", "pack", f"pyodide@{VERSION}"],
            [sys.executable, "-m", "pip", "download", *wheel],
        ):
            subprocess.run(command, cwd=scratch, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
        _keep(folder, (path.read_bytes() for path in Path(scratch).glob("*.whl")))
        for path in Path(scratch).glob("*.tgz"):
            with tarfile.open(path) as archive:
                _keep(folder, (file.read() for file in map(archive.extractfile, archive) if file))


def _keep(folder: Path, contents: Iterable[bytes]) -> None:
    """Store those that are pinned files."""
    names = {checksum: pin.name for pin in PINS.values() for checksum in pin.checksums}
    for content in contents:
        if name := names.get(_checksum(content)):
            write_whole(folder / name, content)


def _slimmed(wheel: bytes) -> bytes:
    """Without its tests, headers and type stubs, which are nearly half of it."""
    slim = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(wheel)) as whole, zipfile.ZipFile(slim, "w") as archive:
        for entry in whole.infolist():
            if "/tests/" not in entry.filename and not entry.filename.endswith((".a", ".h", ".pxd", ".pyi")):
                archive.writestr(entry, whole.read(entry))
    return slim.getvalue()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
